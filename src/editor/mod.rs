//! The servers that editors talk to. They only translate: what a text means is in `analysis`.

pub mod lsp;
