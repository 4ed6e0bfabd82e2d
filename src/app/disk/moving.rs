//! Writes an output for a caller that does not plan its outputs yet.

pub fn write_output(path: &std::path::Path, bytes: &[u8]) -> anyhow::Result<()> {
    crate::desktop::disk::Outputs::default().write(path, bytes)
}
