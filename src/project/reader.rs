//! Reads one file of any form, within the limits on size, and reports notes and warnings to the user.

#[cfg(not(target_arch = "wasm32"))]
use super::folder::{Entry, Index};
use super::read::{self, Contents, Document};
use super::{Files, Options, package_folder};
use crate::files::bitmap::Bitmap;
use crate::files::qr::{self, Scan};
use crate::files::{Damage, Foreign, Form, Resource, document};
use crate::message::{Context, Message, Note, Result, bail, message};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The most notes that one run reports. A program could otherwise cause any number, by trying name after
/// name.
const MOST_NOTES: usize = 40;

/// Reads files according to its [`Options`]. Clones share one set of notes.
#[derive(Clone)]
pub struct Reader {
    options: Arc<Options>,
    notes: Arc<Mutex<Notes>>,
}

#[derive(Default)]
struct Notes {
    told: BTreeSet<Note>,
    waiting: Vec<Note>,
}

impl Reader {
    pub fn new(options: &Options) -> Reader {
        Reader { options: Arc::new(options.clone()), notes: Arc::default() }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn files(&self) -> &Files {
        &self.options.files
    }

    /// Reads a file. An error names the file; a warning is left to the caller.
    pub fn contents(&self, path: &Path) -> Result<Contents> {
        self.decode(&self.bytes(path).context(path)?, path)
    }

    /// Like [`Reader::contents`], but for bytes that have already been read.
    pub fn decode(&self, bytes: &[u8], path: &Path) -> Result<Contents> {
        let mut contents =
            document::decode(bytes, self.options.encoding, self.options.notation).context(path)?;
        if let Contents::Document(Document {
            form: Form::Listing,
            resource: Resource::Prg(program),
            model,
            ..
        }) = &mut contents
        {
            program.package = package_folder::read(path, self)?;
            *model = package_folder::model(path, self);
        }
        Ok(contents)
    }

    /// The files that a document was read from: its own, and those of a listing's package.
    pub fn sources(&self, path: &Path) -> Vec<PathBuf> {
        let members = package_folder::members(path, self).into_iter().map(|(.., member)| member);
        [path.to_owned()].into_iter().chain(members).collect()
    }

    /// Reads a file that is not an image. An error names the file; a warning is left to the caller.
    pub fn document(&self, path: &Path) -> Result<Document> {
        match self.contents(path)? {
            Contents::Document(document) => Ok(document),
            Contents::Image(_) => Err(message!("file-is-image").about(path)),
        }
    }

    /// Reads a file's bytes. A file over the size limit for its form is refused without being read in full. A
    /// stream, whose length is unknown, is read only up to the largest limit.
    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let metadata = self.files().about(path)?;
        let largest_form = if metadata.is_stream { Form::Image } else { Form::of(&self.head(path)?) };
        if let Err(too_large) = largest_form.check_size(metadata.size) {
            let head = self.files().read_part(path, 0, Foreign::HEAD as u64)?;
            let foreign = Foreign::of(&head).filter(|_| largest_form == Form::Listing);
            return Err(foreign.map_or(too_large, Damage::Foreign).into());
        }
        let bytes = self.files().read_part(path, 0, largest_form.limit() as u64 + 1)?;
        Form::of(&bytes).check_size(bytes.len() as u64)?;
        // An empty listing is a program; any other empty file has lost its contents.
        if bytes.is_empty() && !read::has_listing_extension(path) {
            return Err(Damage::Empty.into());
        }
        if bytes.starts_with(b"PK\x03\x04") {
            bail!("file-is-unnamed-zip");
        }
        Ok(bytes)
    }

    /// The first bytes of a file: enough to tell its form, type and name.
    pub(super) fn head(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        self.files().read_part(path, 0, Form::HEAD as u64)
    }

    /// Searches an image for QR codes, and reports progress if the image is large.
    pub fn scan(&self, bitmap: &Bitmap, path: &Path) -> Scan {
        self.scan_sparingly(bitmap, path, |_| true)
    }

    /// Like [`Reader::scan`], but an image in which no part has been found is enlarged only if `may_guess`
    /// allows the number of pixels that this would take.
    pub fn scan_sparingly(
        &self,
        bitmap: &Bitmap,
        path: &Path,
        mut may_guess: impl FnMut(u64) -> bool,
    ) -> Scan {
        /// The pixels of a sheet of about 50 codes.
        const LONG: usize = 2_500_000;
        let (width, height) = bitmap.size();
        let progress = |doing: Message| {
            if width * height >= LONG {
                (self.options.progress)(&doing.about(path));
            }
        };
        progress(message!("scan-started"));
        let scan = qr::find(bitmap, |so_far, area| {
            if !so_far.parts.is_empty() {
                progress(message!("scan-looking-closer", count = so_far.parts.len()));
            }
            !so_far.parts.is_empty() || may_guess(area)
        });
        if let Some(count) = scan.cut_short_at {
            self.note(message!("scan-cut-short", count).about(path));
        }
        scan
    }

    /// The images in a folder, in order.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn images_in(&self, folder: &Path) -> Vec<PathBuf> {
        self.paths_in(folder, |entry| entry.form == Form::Image)
    }

    /// The files in a folder that may be Petit Computer's, in order.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        self.paths_in(folder, |entry| entry.form != Form::Listing || entry.is_named_listing())
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn paths_in(&self, folder: &Path, is_wanted: fn(&Entry) -> bool) -> Vec<PathBuf> {
        let mut index = Index::new(vec![self.unwrapped(folder)], self);
        index.refresh();
        index.entries().filter(|entry| is_wanted(entry)).map(|entry| entry.path.clone()).collect()
    }

    /// If `folder` is a zip that holds nothing but one folder, returns that inner folder. Otherwise returns
    /// `folder`.
    pub fn unwrapped(&self, folder: &Path) -> PathBuf {
        let mut folder = folder.to_owned();
        if self.files().about(&folder).is_ok_and(|metadata| metadata.is_zip) {
            while let [only] = &self.files().visible_entries(&folder)[..]
                && self.files().is_folder(only)
            {
                folder = only.clone();
            }
        }
        folder
    }

    /// The file on disk that holds a path: the outermost zip that contains it, or else the path itself.
    pub fn outermost<'a>(&self, path: &'a Path) -> &'a Path {
        let is_zip = |path: &&Path| self.files().about(path).is_ok_and(|metadata| metadata.is_zip);
        path.ancestors()
            .filter(|outer| read::has_extension(outer, &["zip"]))
            .filter(is_zip)
            .last()
            .unwrap_or(path)
    }

    /// Tells the user of a document's warning, if it has one.
    pub fn warn(&self, document: &Document, path: &Path) {
        document.warnings().for_each(|warning| self.note(warning.about(path)));
    }

    /// Shows the user a notice, unless it has been shown already.
    pub fn note(&self, note: Message) {
        self.tell(Note::Notice(note));
    }

    /// Sends a note to the listener, or queues it. Repeats are dropped, as are all notes after
    /// [`MOST_NOTES`].
    pub fn tell(&self, note: Note) {
        let mut notes = self.notes();
        if notes.told.len() == MOST_NOTES || !notes.told.insert(note.clone()) {
            return;
        }
        let last = (notes.told.len() == MOST_NOTES).then(|| Note::Notice(message!("notes-cut-short")));
        for note in std::iter::once(note).chain(last) {
            match self.options.listener {
                Some(listener) => listener(&note),
                None => notes.waiting.push(note),
            }
        }
    }

    /// Takes the queued notes. There are none if the options have a listener.
    pub fn take_notes(&self) -> Vec<Note> {
        std::mem::take(&mut self.notes().waiting)
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
