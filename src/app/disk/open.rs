//! Opens the program that the user named: a file in any form, a project folder, or a built-in one.

use super::folder::Folder;
use super::project::{self, Candidate};
use super::read::{self, Contents, shown};
use super::{BuiltinProgram, Disk, Options, PROGRAMS};
use crate::files::{Name, Program, Resource};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// A program that is ready to run.
#[derive(Debug)]
pub struct Opened {
    pub name: Name,
    pub program: Program,
    pub storage: Disk,
    /// The file that it was read from, unless it is built in.
    pub path: Option<PathBuf>,
}

/// Opens a program. A file or a project is preferred to a built-in program of the same name.
pub fn open(argument: &Path, options: &Options) -> Result<Opened> {
    let is_absent = argument.try_exists().is_ok_and(|exists| !exists);
    if is_absent {
        return open_builtin(argument, options);
    }
    let (folder, candidate) = if argument.is_dir() {
        let mut folder = project::folder(argument, options.encoding);
        match project::main_program(&mut folder, options.encoding) {
            Ok(candidate) => (folder, candidate),
            Err(_) if builtin_named(argument).is_some() => return open_builtin(argument, options),
            Err(error) => return Err(error),
        }
    } else {
        let mut folder = project::around(argument, options.encoding);
        let candidate = read_file(argument, &mut folder, options)?;
        (folder, candidate)
    };
    let name = candidate.name();
    let Candidate { path, document } = candidate;
    let program = match document.reporting(&path).resource {
        Resource::Prg(program) => program,
        other => bail!("{}: this is a {} file, not a program", shown(&path), other.kind()),
    };
    let storage = Disk::for_program(folder, &path, options)?;
    Ok(Opened { name, program, storage, path: Some(path) })
}

fn read_file(path: &Path, folder: &mut Folder, options: &Options) -> Result<Candidate> {
    match read::contents(path, options.encoding)? {
        Contents::Document(document) => Ok(Candidate { path: path.to_owned(), document }),
        Contents::Image(bitmap) => {
            let parts = read::scan(&bitmap, path).parts;
            ensure!(
                !parts.is_empty(),
                "{}: no QR code of Petit Computer can be read in this image",
                shown(path)
            );
            folder.sheets.be_thorough();
            // Spelt as the folder's index spells it, so that the image is not read twice.
            let sets = folder.sheets.add(&folder.root.join(path.file_name().unwrap_or_default()), parts);
            project::among_sets(folder, &sets, path)
        }
    }
}

fn builtin_named(argument: &Path) -> Option<&'static BuiltinProgram> {
    argument.to_str().and_then(BuiltinProgram::named)
}

fn open_builtin(argument: &Path, options: &Options) -> Result<Opened> {
    let Some(builtin) = builtin_named(argument) else {
        let could_be_builtin = Name::new(argument.as_os_str().as_encoded_bytes()).is_some();
        ensure!(could_be_builtin, "{}: no such file or folder", shown(argument));
        let names: Vec<&str> = PROGRAMS.iter().map(|program| program.name).collect();
        bail!("{}: no such file or folder; the built-in programs are {}", shown(argument), names.join(", "));
    };
    Ok(Opened {
        name: Name::nearest(builtin.name),
        program: builtin.program()?,
        storage: Disk::for_prompt(options)?,
        path: None,
    })
}
