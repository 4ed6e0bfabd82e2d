//! The one folder that a program may change.
//!
//! Every path here is the folder joined with a [`Name`], or an entry found directly in it. Only SD files
//! are ever replaced or removed, and a link is replaced or removed itself, never followed.

use super::folder::Folder;
use super::read::{self, shown};
use super::write;
use crate::files::{Form, Kind, Name, Resource, sd};
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct SaveFolder {
    pub folder: Folder,
    /// Whether the user named the folder. If not, it must not be a link, which a download could bring along.
    pub is_chosen: bool,
    /// The real path of the running program's file, which stays as it is even if it lies here.
    pub program: Option<PathBuf>,
}

impl SaveFolder {
    pub fn save(&mut self, name: Name, resource: &Resource) -> Result<()> {
        let kind = resource.kind();
        self.check_folder()?;
        fs::create_dir_all(&self.folder.root).with_context(|| shown(&self.folder.root))?;
        let path =
            self.files(kind, name, false).into_iter().next().unwrap_or_else(|| self.free_path(kind, name));
        self.check_file(&path)?;
        let bytes = sd::encode(name, resource);
        // Some programs save every frame; an unchanged file need not wait for the disk.
        if read::bytes(&path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        let written = write::replace(&path, &bytes);
        self.folder.update(&path);
        written.with_context(|| shown(&path))
    }

    /// Says whether there was such a file.
    pub fn delete(&mut self, kind: Kind, name: Name) -> Result<bool> {
        let paths = self.changeable(kind, name)?;
        self.remove(&paths)?;
        Ok(!paths.is_empty())
    }

    /// Says whether there was such a file, and the new name was free. The old file goes last.
    pub fn rename(&mut self, kind: Kind, from: Name, to: Name) -> Result<bool> {
        let paths = self.changeable(kind, from)?;
        let Some(path) = paths.first().filter(|_| self.files(kind, to, true).is_empty()) else {
            return Ok(false);
        };
        self.save(to, &read::document(path, None)?.resource)?;
        self.remove(&paths)?;
        Ok(true)
    }

    /// The SD files with this type and name inside; failing those, if `by_file_name`, with this file name.
    fn files(&mut self, kind: Kind, name: Name, by_file_name: bool) -> Vec<PathBuf> {
        self.folder.refresh();
        let mut found = self.folder.index.candidates(kind, name);
        found.retain(|entry| entry.form == Form::Sd && entry.kind == Some(kind));
        if !by_file_name || found.iter().any(|entry| entry.inner_name == Some(name)) {
            found.retain(|entry| entry.inner_name == Some(name));
        }
        found.into_iter().map(|entry| entry.path).collect()
    }

    fn changeable(&mut self, kind: Kind, name: Name) -> Result<Vec<PathBuf>> {
        self.check_folder()?;
        let paths = self.files(kind, name, true);
        paths.iter().try_for_each(|path| self.check_file(path))?;
        Ok(paths)
    }

    fn remove(&mut self, paths: &[PathBuf]) -> Result<()> {
        for path in paths {
            fs::remove_file(path).with_context(|| shown(path))?;
            self.folder.update(path);
        }
        Ok(())
    }

    /// The first of `NAME.PTC`, `NAME-TYPE.PTC`, `NAME-TYPE.2.PTC` and so on that nothing has taken.
    fn free_path(&self, kind: Kind, name: Name) -> PathBuf {
        let path = |attempt: usize| match attempt {
            0 => self.folder.root.join(format!("{name}.PTC")),
            1 => self.folder.root.join(format!("{name}-{kind}.PTC")),
            _ => self.folder.root.join(format!("{name}-{kind}.{attempt}.PTC")),
        };
        let mut attempt = usize::from(is_device_on_windows(name));
        while fs::symlink_metadata(path(attempt)).is_ok() {
            attempt += 1;
        }
        path(attempt)
    }

    fn check_folder(&self) -> Result<()> {
        let root = &self.folder.root;
        ensure!(
            self.is_chosen || !root.is_symlink(),
            "{} is a symbolic link; to use the folder that it leads to, name it with --save-dir",
            shown(root)
        );
        Ok(())
    }

    fn check_file(&self, path: &Path) -> Result<()> {
        if self.program.is_some() && fs::canonicalize(path).ok() == self.program {
            bail!("{} is the program that was opened, which is never changed", shown(path));
        }
        Ok(())
    }
}

/// Whether `NAME.PTC` would be a device on Windows. Avoided everywhere, so that saves can be carried over.
fn is_device_on_windows(name: Name) -> bool {
    match name.as_str().as_bytes() {
        b"CON" | b"PRN" | b"AUX" | b"NUL" => true,
        [port @ .., b'0'..=b'9'] => port == b"COM" || port == b"LPT",
        _ => false,
    }
}
