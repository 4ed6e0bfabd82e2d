//! The QR sets in a folder's images. An image must be scanned to learn what it holds, so each is scanned on
//! demand.

use super::index::{Entry, Index};
use crate::files::bitmap::Bitmap;
use crate::files::qr::{Part, Set, Sets};
use crate::files::{Form, Kind, Name};
use crate::message::message;
use crate::project::{Metadata, Reader};
use crate::value::CompactSort;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The budget, in pixels, for scanning images that turn out to hold no part of a set.
const QUICK_BUDGET: u64 = 16_000_000;
/// The larger budget for a folder that is expected to hold QR codes.
const FULL_BUDGET: u64 = 100_000_000;
/// The least that one image costs from the budget, in pixels.
const SMALLEST: u64 = 40_000;

pub struct Sheets {
    reader: Reader,
    sets: Sets,
    /// For each set, the images that hold a part of it.
    origins: Vec<Vec<PathBuf>>,
    /// The images that have been scanned, each with the sets found in it.
    seen: BTreeMap<PathBuf, (Metadata, Vec<usize>)>,
    /// The images that a search has yet to try, the next one last. Absent until the first search.
    waiting: Option<Vec<Entry>>,
    /// The images that were scanned without enlarging and gave no part. Enlarging might still find one.
    glanced_at: BTreeSet<PathBuf>,
    /// The pixels scanned without finding a part. Limiting this keeps a folder of photographs from stalling a
    /// LOAD.
    wasted: u64,
    /// Whether an image that gives no part at its own size is enlarged and scanned again, which is slow.
    is_thorough: bool,
    /// How many images were skipped because the budget did not cover them.
    pub passed_over: usize,
}

impl Sheets {
    pub fn new(reader: &Reader) -> Sheets {
        Sheets {
            reader: reader.clone(),
            sets: Sets::default(),
            origins: Vec::new(),
            seen: BTreeMap::new(),
            waiting: None,
            glanced_at: BTreeSet::new(),
            wasted: 0,
            is_thorough: false,
            passed_over: 0,
        }
    }

    /// Adds the parts found in an image, and returns the indices of the sets that they belong to.
    pub fn add(&mut self, path: &Path, parts: Vec<Part>) -> Vec<usize> {
        let mut sets: Vec<usize> = parts.into_iter().map(|part| self.sets.add(part)).collect();
        sets.compact_sort_by(Ord::cmp);
        sets.dedup();
        self.origins.resize(self.sets.all().len(), Vec::new());
        for &at in &sets {
            self.origins[at].push(path.to_owned());
        }
        if let Ok(metadata) = self.reader.files().about(path) {
            self.seen.insert(path.to_owned(), (metadata, sets.clone()));
        }
        sets
    }

    /// Switches to the larger budget and allows enlarging. Call this when the folder is expected to hold QR
    /// codes.
    pub fn be_thorough(&mut self) {
        if !std::mem::replace(&mut self.is_thorough, true) {
            self.seen.retain(|path, _| !self.glanced_at.remove(path));
            self.wasted = 0;
            self.expect_more();
        }
    }

    /// The sets in an image that was asked for by name. Such an image is always scanned fully, and enlarged
    /// if needed.
    pub fn look_closely(&mut self, entry: &Entry, bitmap: &Bitmap) -> Vec<usize> {
        let known = self.sets_in(entry).filter(|_| !self.glanced_at.remove(&entry.path));
        known.unwrap_or_else(|| self.add(&entry.path, self.reader.scan(bitmap, &entry.path).parts))
    }

    /// The sets found in an image, if it has been scanned and has not changed since.
    pub fn sets_in(&self, entry: &Entry) -> Option<Vec<usize>> {
        self.seen
            .get(&entry.path)
            .filter(|(metadata, _)| *metadata == entry.metadata)
            .map(|(_, sets)| sets.clone())
    }

    /// A set, and an image that holds some of it.
    pub fn set(&self, at: usize) -> (&Set, &Path) {
        (&self.sets.all()[at], &self.origins[at][0])
    }

    /// Every image that holds some of a set.
    pub fn images_of(&self, at: usize) -> &[PathBuf] {
        &self.origins[at]
    }

    pub fn sets(&self) -> &[Set] {
        self.sets.all()
    }

    /// The set with this type and name inside; a complete one if there is one.
    pub fn named(&self, kind: Kind, name: Name) -> Option<usize> {
        let named =
            self.sets().iter().enumerate().filter(|(_, set)| set.identify() == (Some(kind), Some(name)));
        named.min_by_key(|(_, set)| !set.is_complete()).map(|(at, _)| at)
    }

    /// How many pixels have been scanned without finding a part.
    pub fn wasted(&self) -> u64 {
        self.wasted
    }

    /// The folder has changed: the next search looks for new images.
    pub fn expect_more(&mut self) {
        self.waiting = None;
    }

    /// Scans more images until `is_done` returns true or none is left. The smallest files go first. If `near`
    /// is given, the images next to it in name order go before those, as the parts of a set usually have
    /// consecutive names.
    pub fn search(&mut self, index: &Index, near: Option<&Path>, is_done: impl Fn(&Sheets) -> bool) {
        /// Progress is reported each time this many images with codes have been read.
        const PROGRESS_EVERY: usize = 25;
        let mut waiting = self.waiting.take().unwrap_or_else(|| {
            let mut images: Vec<Entry> =
                index.entries().filter(|entry| entry.form == Form::Image).cloned().collect();
            images.compact_sort_by(|a, b| (b.metadata.size, &b.path).cmp(&(a.metadata.size, &a.path)));
            self.passed_over = 0;
            images
        });
        if let Some((near, size)) = near.and_then(|near| Some((near, self.seen.get(near)?.0.size))) {
            let mut paths: Vec<PathBuf> = waiting.iter().map(|entry| entry.path.clone()).collect();
            paths.compact_sort_by(Ord::cmp);
            let place = |path: &Path| paths.partition_point(|other| other < path);
            waiting.compact_sort_by_key(|entry| {
                let is_alike = entry.metadata.size / 4 <= size;
                is_alike.then(|| Reverse(place(&entry.path).abs_diff(place(near))))
            });
        }
        let mut with_codes = 0;
        while !is_done(self)
            && let Some(entry) = waiting.pop()
        {
            if self.sets_in(&entry).is_none() && self.read(&entry) {
                with_codes += 1;
                if with_codes % PROGRESS_EVERY == 0 {
                    let left = waiting.len();
                    (self.reader.options().progress)(&message!("scan-progress", count = with_codes, left));
                }
            }
        }
        self.waiting = Some(waiting);
    }

    /// Scans an image if the budget covers it, and returns whether it held any part. Only an image without
    /// parts is charged to the budget.
    pub fn read(&mut self, entry: &Entry) -> bool {
        let allowance = if self.is_thorough { FULL_BUDGET } else { QUICK_BUDGET };
        let mut left = allowance - self.wasted;
        let mut spend = |pixels: u64| left.checked_sub(pixels).map(|rest| left = rest).is_some();
        // Reading its bytes costs too, even if it then proves too large.
        let bytes = spend(entry.metadata.size.max(SMALLEST))
            .then(|| self.reader.bytes(&entry.path).unwrap_or_default());
        let bytes = bytes.filter(|bytes| spend(Bitmap::search_cost(bytes).unwrap_or(0)));
        self.passed_over += usize::from(bytes.is_none());
        let bitmap = bytes.and_then(|bytes| Bitmap::decode(&bytes).ok());
        let scan = bitmap.map(|bitmap| {
            self.reader.scan_sparingly(&bitmap, &entry.path, |area| self.is_thorough && spend(area))
        });
        let has_parts = scan.is_some_and(|scan| !self.add(&entry.path, scan.parts).is_empty());
        if !has_parts {
            self.wasted = allowance - left;
            self.glanced_at.extend((!self.is_thorough).then(|| entry.path.clone()));
        }
        has_parts
    }
}
