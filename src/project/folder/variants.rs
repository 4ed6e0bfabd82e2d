//! One file in several forms, such as `GAME.PRG` and the `GAME.PTC` that was made from it.
//!
//! The most recently changed form is used, with one exception: a listing is preferred to a newer SD file that
//! has the same content or was made by `pack`, because the listing is the one that will be edited next.

use super::Entry;
use crate::files::{Form, Name, Program, Resource};
use crate::message::message;
use crate::project::{Reader, packed, read};
use crate::value::CompactSort;
use std::cmp::Reverse;

/// The most forms of one file that are compared.
const MOST: usize = 4;

/// The first of the `ranked` files and its other forms, sorted with the newest first.
pub fn newest_first(ranked: &[Entry]) -> Vec<Entry> {
    let Some((first, others)) = ranked.split_first() else { return Vec::new() };
    // The times of files in an archive's `ptc`, `raw` and `qr` folders only show the order of unpacking. So a
    // file in another folder is a variant only if it is of a form that people edit.
    let is_edited = |entry: &Entry| {
        entry.is_named_listing() || entry.form == Form::Image && !read::folder_of(&entry.path).ends_with("qr")
    };
    let is_variant = |other: &&Entry| {
        other.file_name.is_some()
            && other.file_name == first.file_name
            && !other.is_copy()
            && (other.form != Form::Listing || other.is_named_listing())
            && (other.path.parent() == first.path.parent() || is_edited(other))
    };
    let mut variants = Vec::from_iter([first].into_iter().chain(others.iter().filter(is_variant)).cloned());
    variants.compact_sort_by_key(|entry| Reverse(entry.metadata.time()));
    variants.truncate(MOST);
    variants
}

/// Compares a newer and an older form of a file, and returns whether to use the older. If they differ, the
/// user is told.
///
/// A listing without a package folder is given the package of its other form.
pub fn prefers_older(
    name: Name,
    (newer, newer_resource): (&Entry, &mut Resource),
    (older, older_resource): (&Entry, &mut Resource),
    reader: &Reader,
) -> bool {
    let (mut takes_older, mut differ) = (false, newer_resource != older_resource);
    if let (Resource::Prg(newer_program), Resource::Prg(older_program)) =
        (&mut *newer_resource, older_resource)
    {
        let is_packed = packed::is_packed(newer_program);
        let bare = |program: &Program| packed::without_packed_files(program.clone()).package;
        match (newer.form, older.form) {
            (Form::Listing, _) if newer_program.package.is_empty() => {
                newer_program.package = bare(older_program)
            }
            (_, Form::Listing) if older_program.package.is_empty() => {
                older_program.package = bare(newer_program)
            }
            _ => {}
        }
        differ = packed::own_text(&newer_program.text) != packed::own_text(&older_program.text)
            || bare(newer_program) != bare(older_program);
        takes_older = older.form == Form::Listing && newer.form != Form::Listing && (!differ || is_packed);
    }
    if differ {
        let (taken, other) =
            if takes_older { (&older.path, &newer.path) } else { (&newer.path, &older.path) };
        let is_newer = !takes_older && newer.metadata.time() > older.metadata.time();
        reader.note(message!("file-taken", kind = newer_resource.kind(), name, taken, other, is_newer));
    }
    takes_older
}
