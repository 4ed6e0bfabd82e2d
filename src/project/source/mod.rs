//! Tracks the file that each of a run's programs came from, so that the user's SAVE can write back to it.

mod spelling;

use super::folder::Origin;
use super::read::{Contents, Document, cannot_write, has_extension};
use super::{Disk, Metadata, Opened, Options, Reader, Saves, earlier, game, text};
use crate::files::{Form, Kind, Name, Program, Resource, ResourceSlot, Storage, raw, sd};
use crate::message::{Context, Message, Result, message};
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A subfolder of the data folder. It has an empty marker file for each read-only program that has an edited
/// copy among the saves.
const EDITED: &str = "edited";

pub struct Sources {
    reader: Reader,
    by_name: BTreeMap<Name, Source>,
    /// If the opened program is read-only: its name, and the path of its marker file in [`EDITED`].
    mark: Option<(Name, PathBuf)>,
}

struct Source {
    /// The program as it was last read or written.
    program: Arc<Program>,
    /// Absent for a program that is built in, or is in a zip, a QR sheet or the save folder.
    file: Option<PathBuf>,
    /// The file's metadata when it was last checked for changes.
    seen: Option<Metadata>,
}

/// The outcome of a SAVE that met no error.
pub enum Written {
    /// Written to the file that the program came from. The message tells the user so.
    ToFile(PathBuf, Message),
    ToSaves,
    /// Not written, because another process has changed this file.
    Refused(PathBuf),
}

impl Sources {
    pub fn new(options: &Options) -> Sources {
        Sources { reader: Reader::new(options), by_name: BTreeMap::new(), mark: None }
    }

    /// Records the program that the user has opened. If its file is read-only and the user has saved an
    /// edited copy, replaces the program in `opened` with that copy and returns `true`.
    pub fn open(&mut self, opened: &mut Opened) -> bool {
        let file = opened.path.clone().filter(|path| self.is_writable(path));
        let mut copy = None;
        if file.is_none() {
            let mark = format!("{}-{}", opened.name, game::sum(&text::content_hash(&opened.program)));
            let mark = self.reader.options().data_folder.join(EDITED).join(mark);
            let found = self
                .reader
                .files()
                .about(&mark)
                .ok()
                .and_then(|_| opened.storage.locate(ResourceSlot::PROGRAM, opened.name));
            if let Some(Resource::Prg(program)) =
                found.filter(|it| it.origin == Origin::Saves).map(|it| it.resource)
            {
                copy = Some(program).filter(|copy| *copy != opened.program);
            }
            self.mark = Some((opened.name, mark));
        }
        let has_copy = copy.map(|copy| opened.program = copy).is_some();
        self.insert(opened.name, opened.program.clone(), file);
        has_copy
    }

    /// Records a program that LOAD or EXEC has found.
    pub fn load(&mut self, name: Name, disk: &mut Disk) {
        let Some(loaded) = disk.locate(ResourceSlot::PROGRAM, name) else { return };
        let file = loaded
            .sources
            .into_iter()
            .next()
            .filter(|path| loaded.origin == Origin::Folder && self.is_writable(path));
        if let Resource::Prg(program) = loaded.resource {
            self.insert(name, program, file);
        }
    }

    fn insert(&mut self, name: Name, program: Program, file: Option<PathBuf>) {
        self.by_name.insert(name, Source { program: Arc::new(program), file, seen: None });
    }

    /// Whether SAVE may overwrite this file. It may not overwrite QR images, files in zips or files in the
    /// first Petitcom's form, nor any file if the run's saves stay in memory.
    fn is_writable(&self, path: &Path) -> bool {
        let is_ours = |head: Vec<u8>| {
            let raw =
                if Form::of(&head) == Form::Sd { head.get(sd::HEADER..).unwrap_or_default() } else { &head };
            Form::of(&head) != Form::Image && !raw.starts_with(b"PETC0100")
        };
        self.reader.options().saves != Saves::Memory
            && self
                .reader
                .files()
                .about(path)
                .is_ok_and(|metadata| metadata.is_file() && !metadata.is_in_zip())
            && self.reader.head(path).is_ok_and(is_ours)
    }

    /// The text of a program as it was last read or written.
    pub fn text(&self, name: Name) -> Option<&[u8]> {
        self.by_name.get(&name).map(|source| &source.program.text[..])
    }

    /// Reads a program's file, and returns its bytes with the result of decoding them. `None` if the file is
    /// gone.
    fn read(&self, path: &Path) -> Result<Option<(Vec<u8>, Result<Document>)>> {
        let bytes = match self.reader.files().read(path, Form::Sd.limit() as u64) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.context(path)?,
        };
        let document = self.reader.decode(&bytes, path).and_then(|contents| match contents {
            Contents::Document(document) if document.resource.kind() == Kind::Prg => Ok(document),
            _ => Err(message!("text-is-no-program").about(path)),
        });
        Ok(Some((bytes, document)))
    }

    /// The program's path and new text, if another process has changed its file. The file is read only when
    /// its metadata changes, so this is cheap to poll, and each change is returned once.
    pub fn take_change(&mut self, name: Name) -> Option<(PathBuf, Vec<u8>)> {
        let source = self.by_name.get_mut(&name)?;
        let (path, before) = (source.file.clone()?, source.program.clone());
        let metadata = self.reader.files().about(&path).ok()?;
        if source.seen.replace(metadata) == Some(metadata) {
            return None;
        }
        let text = self.present_text(name).ok()?;
        (text != before.text).then_some((path, text))
    }

    /// The text that the program's file has now.
    pub fn present_text(&self, name: Name) -> Result<Vec<u8>> {
        let gone = || message!("system-not-found");
        let path = self.by_name.get(&name).and_then(|source| source.file.as_ref()).ok_or_else(gone)?;
        let (_, document) = self.read(path)?.ok_or_else(|| gone().about(path))?;
        Ok(program_in(&document?).text.clone())
    }

    /// Records `text` as the current content of the program's file.
    pub fn accept(&mut self, name: Name, text: Vec<u8>) {
        if let Some(source) = self.by_name.get_mut(&name) {
            Arc::make_mut(&mut source.program).text = text;
        }
    }

    /// The program's listing as it would be with another text, if it came from a listing.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn listing_with(&self, name: Name, text: &[u8]) -> Option<(PathBuf, String)> {
        let path = self.by_name.get(&name)?.file.clone()?;
        let (bytes, document) = self.read(&path).ok()??;
        let (document, options) =
            (document.ok().filter(|it| it.form == Form::Listing)?, self.reader.options());
        let (bytes, _) = spelling::rewrite(&bytes, program_in(&document), text, options);
        let (listing, ..) =
            crate::files::unicode::decode(&bytes, options.encoding.unwrap_or(encoding_rs::UTF_8));
        Some((path, listing.into_owned()))
    }

    /// Saves a program for the user. If `given` has no package, the program keeps the package that it came
    /// with. `may_replace` allows overwriting another process's changes. Returns `None` if `disk` failed to
    /// save, in which case it has reported why.
    pub fn save(
        &mut self,
        name: Name,
        given: &Program,
        may_replace: bool,
        disk: &mut Disk,
    ) -> Result<Option<Written>> {
        let source = self.by_name.get(&name);
        let (mut program, file) = (given.clone(), source.and_then(|source| source.file.clone()));
        let known = source.map(|source| source.program.clone()).unwrap_or_default();
        if given.package.is_empty() {
            program.package.clone_from(&known.package);
        }
        let Some(path) = file else {
            if !disk.save(name, &Resource::Prg(program.clone())) {
                return Ok(None);
            }
            self.insert(name, program, None);
            return self.mark_as_edited(name).map(|()| Some(Written::ToSaves));
        };

        let (old_bytes, old) = self.read(&path)?.unzip();
        let is_changed = old
            .as_ref()
            .is_some_and(|old| old.as_ref().map_or(true, |old| program_in(old).text != known.text));
        let old = old.and_then(Result::ok);
        if is_changed && !may_replace && old.as_ref().is_none_or(|old| program_in(old).text != given.text) {
            return Ok(Some(Written::Refused(path)));
        }
        if let Some(old) = old.as_ref().filter(|_| given.package.is_empty()) {
            program.package.clone_from(&program_in(old).package);
        }
        let form = old_bytes
            .as_deref()
            .map_or(if has_extension(&path, &["ptc"]) { Form::Sd } else { Form::Listing }, Form::of);
        let (resource, mut is_converted) = (Resource::Prg(program.clone()), false);
        let bytes = match form {
            Form::Sd => sd::encode(old.and_then(|old| old.name).unwrap_or(name), &resource),
            Form::Raw => raw::encode(&resource),
            Form::Listing | Form::Image => {
                let nothing = Program::default();
                let (bytes, old) =
                    old_bytes.as_deref().zip(old.as_ref().map(program_in)).unwrap_or((&[], &nothing));
                let rewritten = spelling::rewrite(bytes, old, &program.text, self.reader.options());
                is_converted = rewritten.1;
                rewritten.0
            }
        };
        if old_bytes.as_ref() != Some(&bytes) {
            let files = self.reader.files();
            old_bytes.map(|_| earlier::keep(files, &path)).transpose()?;
            // If the path is a symbolic link, write to its target.
            let target = files.real_path(&path).unwrap_or_else(|_| path.clone());
            files.write(&target, &bytes).with_context(|| cannot_write(&path))?;
        }
        // A listing cannot hold a package. So if SAVE has made one, the whole program also goes to the save
        // folder.
        let is_whole = form != Form::Listing || given.package.is_empty() || disk.save(name, &resource);
        self.insert(name, program, Some(path.clone()));
        let news = message!("source-saved", path, is_converted);
        Ok(is_whole.then_some(Written::ToFile(path, news)))
    }

    fn mark_as_edited(&self, name: Name) -> Result<()> {
        match &self.mark {
            Some((opened, mark)) if *opened == name && self.reader.options().saves != Saves::Memory => {
                self.reader.files().write(mark, &[]).with_context(|| cannot_write(mark))
            }
            _ => Ok(()),
        }
    }
}

fn program_in(document: &Document) -> &Program {
    static NONE: Program = Program { text: Vec::new(), package: Vec::new() };
    if let Resource::Prg(program) = &document.resource { program } else { &NONE }
}
