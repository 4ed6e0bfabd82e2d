//! Bytes to text, as the WHATWG Encoding Standard has it.

use encoding_rs::Encoding;
use std::borrow::Cow;

/// The text, the encoding that was used, and whether any bytes were malformed. A byte order mark
/// outranks `encoding`.
#[cfg(not(target_arch = "wasm32"))]
pub fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> (Cow<'a, str>, &'static Encoding, bool) {
    encoding.decode(bytes)
}

/// The same with the browser's own decoder, which saves it a download of the tables.
#[cfg(target_arch = "wasm32")]
pub fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> (Cow<'a, str>, &'static Encoding, bool) {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        type TextDecoder;

        #[wasm_bindgen(constructor)]
        fn new(label: &str, options: JsValue) -> TextDecoder;

        #[wasm_bindgen(method, catch)]
        fn decode(this: &TextDecoder, bytes: &[u8]) -> Result<String, JsValue>;
    }

    #[derive(serde::Serialize)]
    struct Options {
        fatal: bool,
    }

    let encoding = Encoding::for_bom(bytes).map_or(encoding, |(marked, _)| marked);
    let read = |fatal| {
        let options = serde_wasm_bindgen::to_value(&Options { fatal }).ok()?;
        TextDecoder::new(encoding.name(), options).decode(bytes).ok()
    };
    match read(true) {
        Some(text) => (text.into(), encoding, false),
        None => (read(false).unwrap_or_default().into(), encoding, true),
    }
}
