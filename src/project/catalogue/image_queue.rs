//! A queue of one folder's images, which are scanned one at a time. The parts of a QR set may be spread over
//! several of them.

use super::WorkDone;
use crate::files::Name;
use crate::files::document::Document;
use crate::project::Reader;
use crate::project::folder::{Entry, Sheets};
use crate::project::start::Candidate;
use crate::value::CompactSort;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub struct ImageQueue {
    pub shown_in: PathBuf,
    /// Whether the remaining images are all named after files beside them, and so are probably copies of
    /// those files.
    pub has_only_copies: bool,
    /// The images still to be read, with the smallest file last.
    images: Vec<Entry>,
    sheets: Sheets,
    /// How many QR sets were found in each image.
    set_counts: BTreeMap<PathBuf, usize>,
    /// The sets that `read` has already returned.
    given: BTreeSet<usize>,
}

impl ImageQueue {
    pub fn new(shown_in: &Path, mut images: Vec<Entry>, reader: &Reader) -> ImageQueue {
        images.compact_sort_by(|a, b| (b.metadata.size, &b.path).cmp(&(a.metadata.size, &a.path)));
        let mut sheets = Sheets::new(reader);
        sheets.be_thorough();
        let (set_counts, given) = Default::default();
        ImageQueue { shown_in: shown_in.into(), has_only_copies: false, images, sheets, set_counts, given }
    }

    /// Removes and returns the next image to read. Likely copies are skipped until [`ImageQueue::deferred`] is
    /// called.
    pub fn next(&mut self, is_copy: impl Fn(Name) -> bool) -> Option<Entry> {
        let at = self.images.iter().rposition(|image| self.has_only_copies || !is_copy(image.name()))?;
        Some(self.images.remove(at))
    }

    /// Returns a queue of the likely copies that were skipped, to be read later, or `None` if there are none.
    pub fn deferred(self) -> Option<ImageQueue> {
        (!self.images.is_empty()).then_some(ImageQueue { has_only_copies: true, ..self })
    }

    /// Scans an image, and returns the files whose QR sets it completes. Each comes with a flag that says
    /// whether the image in its path holds other sets too.
    pub fn read(&mut self, image: Entry, work_done: &mut WorkDone) -> Vec<(Candidate, bool)> {
        let wasted = self.sheets.wasted();
        self.sheets.read(&image);
        let mut sets = self.sheets.sets_in(&image).unwrap_or_default();
        work_done.wasted_pixels += self.sheets.wasted() - wasted;
        work_done.bytes += if sets.is_empty() { 0 } else { image.metadata.size };
        self.set_counts.insert(image.path, sets.len());
        sets.retain(|&at| self.sheets.set(at).0.is_complete() && self.given.insert(at));
        let file = |at| {
            let (set, origin) = self.sheets.set(at);
            let candidate = Candidate::new(origin, Document::from_set(set).ok()?);
            Some((candidate, self.set_counts.get(origin) != Some(&1)))
        };
        sets.into_iter().filter_map(file).collect()
    }
}
