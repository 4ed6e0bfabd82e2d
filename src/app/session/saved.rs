//! The file that holds a saved state. `docs/formats.md` describes it.
//!
//! Every later release must read what this one writes. A new field needs `#[serde(default)]`; any
//! other change needs a new version, with a reader kept for the old one.

use std::io::{Read, Write};

use crate::message::{Message, Result, bail, ensure, message};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::app::editor::SavedEditor;
use crate::vm::SavedComputer;

const SIGNATURE: &str = "petit state ";
const VERSION: u32 = 1;
/// The size limit of a state in bytes, both compressed and uncompressed.
pub const LARGEST: u64 = 128 << 20;

/// The summary of a state, which the list of slots shows.
#[derive(Clone, Serialize, Deserialize)]
pub struct StateSummary {
    /// The name of the program that was opened.
    pub program: String,
    /// The MD5 sum of that program's text, in hexadecimal.
    pub fingerprint: String,
    /// Local time, as `YYYY-MM-DD HH:MM:SS`.
    pub time: String,
    /// How many frames had passed since power-on.
    #[serde(default)]
    pub frames: Option<u64>,
    /// The upper screen, as a PNG.
    pub picture: ByteBuf,
}

#[derive(Serialize, Deserialize)]
pub struct Saved {
    pub about: StateSummary,
    /// The speed, in the syntax of `--speed`.
    pub speed: String,
    /// Whether the program has stopped with an error.
    pub failed: bool,
    /// What the program has saved in memory, as SD files. Files on disk are not part of a state.
    pub files: Vec<ByteBuf>,
    pub computer: SavedComputer,
    /// Absent if the editor has not been used.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub editor: Option<SavedEditor>,
}

impl Saved {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let plain = minicbor_serde::to_vec(self).map_err(|_| message!("system-out-of-memory"))?;
        ensure!(plain.len() as u64 <= LARGEST, "state-too-large", limit = LARGEST >> 20);
        pack(&plain)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Saved> {
        read(bytes)
    }
}

impl StateSummary {
    pub fn from_bytes(bytes: &[u8]) -> Result<StateSummary> {
        #[derive(Deserialize)]
        struct Part {
            about: StateSummary,
        }
        read(bytes).map(|Part { about }| about)
    }
}

/// Reads only the program's text from a state file.
pub fn program_text(bytes: &[u8]) -> Result<Vec<u8>> {
    #[derive(Deserialize)]
    struct Part {
        computer: Computer,
    }
    #[derive(Deserialize)]
    struct Computer {
        text: ByteBuf,
    }
    read(bytes).map(|Part { computer }| computer.text.into_vec())
}

pub(super) fn damaged() -> Message {
    message!("state-is-damaged")
}

/// Makes a state file from CBOR, by adding the signature and compressing it.
pub fn pack(plain: &[u8]) -> Result<Vec<u8>> {
    let mut packer = GzEncoder::new(format!("{SIGNATURE}{VERSION}\n").into_bytes(), Compression::fast());
    packer.write_all(plain)?;
    Ok(packer.finish()?)
}

/// Checks and decompresses a state file, and returns its CBOR.
pub fn unpack(bytes: &[u8]) -> Result<Vec<u8>> {
    let rest = bytes.strip_prefix(SIGNATURE.as_bytes()).ok_or_else(|| message!("state-is-none"))?;
    let (version, packed) =
        rest.split_at(rest.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    match String::from_utf8_lossy(version).trim_end().parse::<u32>() {
        Ok(VERSION) => {}
        Ok(version) if version > VERSION => bail!("state-is-newer", version),
        _ => return Err(damaged()),
    }
    let mut plain = Vec::new();
    GzDecoder::new(packed).take(LARGEST + 1).read_to_end(&mut plain).map_err(|_| damaged())?;
    ensure!(plain.len() as u64 <= LARGEST, "state-too-large", limit = LARGEST >> 20);
    Ok(plain)
}

fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    minicbor_serde::from_slice(&unpack(bytes)?).map_err(|_| damaged())
}
