//! Opens the program that the user named: a file in any form, a project folder, or a built-in one.

use super::folder::Folder;
use super::game::Game;
#[cfg(not(target_arch = "wasm32"))]
use super::package_folder;
use super::read::{self, Contents, Document};
use super::start::{self, Candidate, Pick};
use super::{BuiltinProgram, Disk, Options, PROGRAMS, Reader, WrongChecksum, text};
use crate::files::{Foreign, Form, Name, Program, Resource};
use crate::message::{Context, Message, Result, bail, message};
use crate::value::Model;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A program that is ready to run.
pub struct Opened {
    pub name: Name,
    pub program: Program,
    pub storage: Disk,
    /// The file that it was read from, unless it is built in.
    pub path: Option<PathBuf>,
    /// The model of device that the program was made on, if its file records that.
    pub model: Option<Model>,
    pub builtin: Option<&'static BuiltinProgram>,
    /// If the file's checksum is wrong, the question that the user must answer before the program runs.
    pub question: Option<Message>,
    /// The program as its file held it.
    pub(super) document: Document,
}

/// Opens a program. A file or a project is preferred to a built-in program of the same name.
///
/// To choose one of several programs in a folder or on a QR sheet, append its name to the path:
/// `sheet.png/GAME`.
pub fn open(argument: &Path, options: &Options) -> Result<Opened> {
    let reader = Reader::new(options);
    let found = match reader.files().about(argument) {
        Ok(metadata) if metadata.is_folder => match in_folder(argument, None, &reader) {
            Err(_) if builtin_named(argument).is_some() => None,
            found => Some(found?),
        },
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            picked(argument, &reader)?
        }
        _ => Some(in_file(argument, None, &reader)?),
    };
    let Some((folder, candidate)) = found else { return open_builtin(argument, options) };
    let name = candidate.name();
    let Resource::Prg(program) = candidate.document.resource.clone() else {
        return Err(
            message!("file-is-no-program", kind = candidate.document.resource.kind()).about(candidate.path)
        );
    };
    let question = match reader.admit(&candidate.document, &candidate.path) {
        Err(question) if options.wrong_checksum == WrongChecksum::Ask => Some(question),
        admitted => admitted.map(|()| None)?,
    };
    let mut storage = Disk::for_program(folder, &candidate.path)?;
    storage.begin(name, &program, Some(&candidate));
    let Candidate { path, document, .. } = candidate;
    Ok(Opened {
        name,
        program,
        storage,
        path: Some(path),
        model: document.model,
        builtin: None,
        question,
        document,
    })
}

/// The storage that a program in this file would load from. The file itself is not read, and need not exist.
#[cfg(not(target_arch = "wasm32"))]
pub fn beside(program: &Path, options: &Options) -> Result<Disk> {
    let reader = Reader::new(options);
    let mut storage = Disk::for_program(start::around(program, &reader), program)?;
    storage.in_package =
        package_folder::members(program, &reader).iter().map(|(_, slot, _)| slot.kind()).collect();
    Ok(storage)
}

impl Opened {
    /// The program's own file, and each file that its code may load.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn files_needed(&mut self) -> Vec<PathBuf> {
        self.storage.files_needed(self.name, &self.program)
    }

    pub fn game(&mut self) -> Arc<Game> {
        self.storage.game()
    }

    /// The files that the game loads by name, does not save itself, and cannot find.
    #[cfg(target_arch = "wasm32")]
    pub fn files_lacking(&mut self) -> std::collections::BTreeSet<(crate::files::Kind, Name)> {
        let (unresolved, game) =
            (super::needs::Needs::of(self.name, &self.program, &mut self.storage).unresolved, self.game());
        let named = unresolved.iter().filter_map(|load| load.request.kind.zip(load.request.name()));
        named.filter(|&(kind, name)| !game.may_save(kind, name)).collect()
    }
}

fn in_folder(root: &Path, pick: Option<Pick>, reader: &Reader) -> Result<(Folder, Candidate)> {
    reader.files().list(root).context(root)?;
    start::open(root, pick, reader)
}

fn in_file(path: &Path, pick: Option<Pick>, reader: &Reader) -> Result<(Folder, Candidate)> {
    let mut folder = start::around(path, reader);
    let bytes = reader.bytes(path).context(path)?;
    let is_text = Form::of(&bytes) == Form::Listing && Foreign::of(&bytes).is_none();
    if is_text && !read::has_listing_extension(path) && !text::is_listing(&bytes, reader.options().encoding) {
        return Err(message!("text-is-no-program").about(path));
    }
    let candidate = match reader.decode(&bytes, path)? {
        Contents::Document(document) => Candidate::new(path, document),
        Contents::Image(bitmap) => {
            let parts = reader.scan(&bitmap, path).parts;
            if parts.is_empty() {
                return Err(message!("image-has-no-code").about(path));
            }
            folder.sheets.be_thorough();
            // Build the path as the folder's index does, so that the image is not scanned twice.
            let sets = folder.sheets.add(&folder.root.join(path.file_name().unwrap_or_default()), parts);
            start::among_sets(&mut folder, &sets, pick, path)?
        }
    };
    Ok((folder, candidate))
}

/// Opens a path such as `sheet.png/GAME`, whose last component names a program in the folder or image before
/// it.
fn picked(argument: &Path, reader: &Reader) -> Result<Option<(Folder, Candidate)>> {
    let pick = argument.file_name().and_then(|name| name.to_str()).and_then(Pick::parse);
    let Some(place) = argument.parent().filter(|_| pick.is_some()) else { return Ok(None) };
    match reader.files().about(place) {
        Ok(metadata) if metadata.is_folder => Ok(in_folder(place, pick, reader).ok()),
        Ok(metadata)
            if metadata.is_file() && reader.head(place).is_ok_and(|head| Form::of(&head) == Form::Image) =>
        {
            in_file(place, pick, reader).map(Some)
        }
        _ => Ok(None),
    }
}

fn builtin_named(argument: &Path) -> Option<&'static BuiltinProgram> {
    argument.to_str().and_then(BuiltinProgram::named)
}

fn open_builtin(argument: &Path, options: &Options) -> Result<Opened> {
    let Some(builtin) = builtin_named(argument) else {
        let could_be_builtin = Name::new(argument.as_os_str().as_encoded_bytes()).is_some();
        if !could_be_builtin {
            return Err(message!("system-not-found").about(argument));
        }
        let names: Vec<&str> = PROGRAMS.iter().map(|program| program.name).collect();
        bail!("program-not-found", path = argument, names);
    };
    let (program, mut storage) = (builtin.program()?, Disk::for_prompt(options)?);
    storage.begin(Name::nearest(builtin.name), &program, None);
    Ok(Opened {
        name: Name::nearest(builtin.name),
        document: Document::new(Form::Listing, None, Resource::Prg(program.clone())),
        program,
        storage,
        path: None,
        model: None,
        builtin: Some(builtin),
        question: None,
    })
}
