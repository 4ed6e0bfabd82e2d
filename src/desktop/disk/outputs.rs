//! Writes a command's output files, all under the same safety rule.
//!
//! An output never replaces a file that the command reads or that the program loads, a read-only file, or
//! another output. A file is replaced atomically, and a command that is refused changes nothing.

use super::target::Target;
use super::{files, temporary};
use crate::app::workspace::Workspace;
use crate::message::{Context, Result, message};
use crate::project::read::cannot_write;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Seek;
use std::path::{Path, PathBuf};
use tempfile::{NamedTempFile, TempPath};

/// The outputs of one command.
#[derive(Default)]
pub struct Outputs {
    /// The real path of each existing file that an output would replace, with the output's path as it was
    /// given.
    replacing: Vec<(PathBuf, PathBuf)>,
    /// The real paths of the files that must stay as they are.
    protected: BTreeSet<PathBuf>,
    streams: Vec<(PathBuf, Stream)>,
}

/// An output that is written while the command runs.
enum Stream {
    /// A new file is written in place, so that it survives even if the run is killed.
    New(TempPath),
    /// A temporary file, and the file that it will replace.
    Temporary(NamedTempFile, PathBuf),
    /// A temporary file that is copied to its target at the end. Our writers need to seek, which a pipe does
    /// not allow.
    Held(File, Target),
}

impl Outputs {
    /// Checks the outputs against the rule in this module's header, before any work is spent on them. Writes
    /// nothing.
    ///
    /// A folder among the `inputs` stands for the Petit Computer files in it, and a file in a zip for the zip.
    pub fn plan(
        outputs: impl IntoIterator<Item: AsRef<Path>>,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Outputs> {
        let (mut planned, mut taken) = (Outputs::default(), BTreeSet::new());
        planned.protect(inputs);
        for output in outputs {
            let output = output.as_ref();
            let Target::File { real, exists } = planned.target(output)? else { continue };
            // File names are case-insensitive on Windows and macOS.
            let folds_case = cfg!(any(windows, target_os = "macos"));
            let key = if folds_case { real.as_os_str().to_ascii_lowercase() } else { real.clone().into() };
            if !taken.insert(key) {
                return Err(message!("output-twice").about(cannot_write(output)));
            }
            temporary::begin(&real).with_context(|| cannot_write(output))?;
            planned.replacing.extend(exists.then(|| (real, output.to_owned())));
        }
        Ok(planned)
    }

    /// Adds to the files that no output may replace from now on.
    pub fn protect(&mut self, inputs: impl IntoIterator<Item: AsRef<Path>>) {
        for input in inputs {
            let input = input.as_ref();
            let held = if input.is_dir() { super::reader().files_in(input) } else { Vec::new() };
            for path in held.iter().map(PathBuf::as_path).chain([input]) {
                let real = files().real_path(path).unwrap_or_default();
                self.protected.extend(real.ancestors().find(|outer| outer.is_file()).map(PathBuf::from));
            }
        }
    }

    /// Refuses an output that would replace the program or a file that it would load.
    pub fn protect_program(&mut self, workspace: &mut Workspace) -> Result<()> {
        // Finding a program's files takes time, so skip it unless an existing file would be replaced.
        if !self.replacing.is_empty() {
            self.protect(workspace.files_needed());
        }
        self.replacing.iter().try_for_each(|(_, output)| self.target(output).map(drop))
    }

    /// Writes one output.
    pub fn write(&self, output: &Path, bytes: &[u8]) -> Result<()> {
        self.write_all(&[(output, bytes)])
    }

    /// Writes several outputs. No file is replaced until all the new ones have reached the disk.
    pub fn write_all(&self, outputs: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<()> {
        /// The most temporary files that are kept open. Being open stops other processes from removing one, but
        /// the system limits how many files may be open.
        const MOST_OPEN: usize = 128;
        let (mut temporaries, mut streams) = (Vec::new(), Vec::new());
        for (output, bytes) in outputs.iter().map(|(output, bytes)| (output.as_ref(), bytes.as_ref())) {
            match self.target(output)? {
                Target::File { real, .. } => {
                    let temporary = temporary::holding(&real, bytes).with_context(|| cannot_write(output))?;
                    let (file, temporary) = temporary.into_parts();
                    temporaries.push((
                        output,
                        temporary,
                        real,
                        (temporaries.len() < MOST_OPEN).then_some(file),
                    ));
                }
                target => streams.push((output, target, bytes)),
            }
        }
        for (output, target, mut bytes) in streams {
            target.append(&mut bytes).with_context(|| cannot_write(output))?;
        }
        for (output, temporary, real, _open) in temporaries {
            temporary.persist(real).map_err(|refusal| refusal.error).with_context(|| cannot_write(output))?;
        }
        Ok(())
    }

    /// Opens an empty file for an output that is written incrementally. It is deleted unless
    /// [`Outputs::finish`] is called.
    pub fn stream(&mut self, output: &Path) -> Result<File> {
        let begin = |target: Target| -> std::io::Result<(File, Stream)> {
            Ok(match target {
                Target::File { real, exists: false } => {
                    (File::create_new(&real)?, Stream::New(TempPath::try_from_path(real)?))
                }
                Target::File { real, exists: true } => {
                    let temporary = temporary::begin(&real)?;
                    (temporary.as_file().try_clone()?, Stream::Temporary(temporary, real))
                }
                target => {
                    let held = tempfile::tempfile()?;
                    (held.try_clone()?, Stream::Held(held, target))
                }
            })
        };
        let (file, stream) = begin(self.target(output)?).with_context(|| cannot_write(output))?;
        self.streams.push((output.to_owned(), stream));
        Ok(file)
    }

    /// Abandons a stream whose writer has failed. An existing file is left unchanged, and a new one keeps
    /// what was written.
    pub fn abandon(&mut self, output: &Path) {
        self.streams.retain(|(own, stream)| own != output || matches!(stream, Stream::New(_)));
    }

    /// Moves each stream to its destination. Call it once the writers are done. One failure does not stop the
    /// others.
    pub fn finish(&mut self) -> Result<()> {
        let streams = std::mem::take(&mut self.streams).into_iter();
        let results: Vec<Result<()>> =
            streams.map(|(output, stream)| self.put_in_place(&output, stream)).collect();
        results.into_iter().collect()
    }

    fn put_in_place(&self, output: &Path, stream: Stream) -> Result<()> {
        let done = match stream {
            Stream::New(mut path) => {
                path.disable_cleanup(true);
                Ok(())
            }
            Stream::Temporary(temporary, real) => {
                self.target(output)?;
                temporary.as_file().sync_all().and_then(|()| Ok(temporary.persist(real).map(drop)?))
            }
            Stream::Held(mut held, target) => held.rewind().and_then(|()| target.append(&mut held)),
        };
        done.with_context(|| cannot_write(output))
    }

    /// Resolves an output's path, and fails if it is protected or cannot be written.
    fn target(&self, output: &Path) -> Result<Target> {
        let target = Target::of(output).with_context(|| cannot_write(output))?;
        if matches!(&target, Target::File { real, .. } if self.protected.contains(real)) {
            return Err(message!("output-is-input").about(cannot_write(output)));
        }
        Ok(target)
    }
}

/// Writes all the outputs of a command that has read its `inputs` and is done.
pub fn write_outputs(
    outputs: &[(impl AsRef<Path>, impl AsRef<[u8]>)],
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    Outputs::plan(outputs.iter().map(|(output, _)| output), inputs)?.write_all(outputs)
}

/// Like [`write_outputs`], but creates any missing folders, and removes them again if it fails.
pub fn write_outputs_with_folders(
    outputs: &[(PathBuf, Vec<u8>)],
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    let folders = outputs.iter().flat_map(|(output, _)| output.ancestors().skip(1));
    let missing = BTreeSet::from_iter(folders.filter(|folder| *folder != Path::new("") && !folder.exists()));
    let made = missing
        .iter()
        .try_for_each(|folder| fs::create_dir_all(folder).with_context(|| cannot_write(folder)));
    made.and_then(|()| write_outputs(outputs, inputs)).inspect_err(|_| {
        for folder in missing.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    })
}
