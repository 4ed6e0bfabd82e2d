//! The bindings for wasm32. The page that uses them is in `web/`.
