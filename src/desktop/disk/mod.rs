//! The real disk.

mod outputs;
mod real;
mod target;
mod temporary;

pub use outputs::{Outputs, write_outputs, write_outputs_with_folders};
pub use target::{is_a_file, is_standard_output, replaces_a_file};

use super::terminal;
use crate::project::{self, Files, Options, Reader};
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

/// This computer's files, with zips as folders.
pub fn files() -> Files {
    static FILES: LazyLock<Files> = LazyLock::new(|| project::with_zips(Arc::new(real::RealFiles)));
    FILES.clone()
}

/// The options of a command in a terminal: this computer's files, and notes on standard error.
pub fn options() -> Options {
    let named = std::env::var_os("PETIT_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let data_folder = named.or_else(|| Some(dirs::data_dir()?.join("petit"))).unwrap_or_default();
    Options {
        data_folder,
        progress: terminal::tell,
        listener: Some(terminal::pass_on),
        ..Options::new(files())
    }
}

/// A reader with the default options, for a command that has no file options of its own.
pub fn reader() -> Reader {
    Reader::new(&options())
}

#[cfg(all(test, unix))]
mod tests {
    use crate::project::catalogue::Search;
    use std::fs;
    use std::os::unix::fs::symlink;

    #[test]
    fn a_search_goes_round_no_loop_of_links() {
        let top = tempfile::tempdir().unwrap();
        let path = |name: &str| top.path().join(name);
        fs::create_dir(path("a")).unwrap();
        fs::write(path("a/A.PRG"), "?1").unwrap();
        for (target, link) in
            [("..", "a/up"), (".", "a/here"), ("a", "b"), ("self", "self"), ("gone", "B.PRG")]
        {
            symlink(target, path(link)).unwrap();
        }
        let mut search = Search::new(top.path(), super::options());
        let steps: Vec<_> = std::iter::from_fn(|| search.step()).take(100).collect();
        assert!(steps.len() < 10 && !search.is_cut_short());
        assert_eq!(Vec::from_iter(steps.into_iter().flatten().map(|found| found.path)), [path("a/A.PRG")]);
    }
}
