//! The save folder, which is the only folder that a program may change.
//!
//! Every path here is the folder joined with a [`Name`], or an entry found directly in it. Only SD files are
//! ever replaced or removed. A symbolic link is itself replaced or removed, and never followed.
//!
//! Another instance of petit may be saving here too. So a file is checked again before it is changed, and
//! creating a file never overwrites an existing one.

mod claims;

pub use claims::{Ownership, SaveContext};

use super::folder::{Entry, Folder, Loaded, Origin};
use super::game::{ContentHash, Game};
use super::read::is_device_on_windows;
use super::{Files, Reader, earlier};
use crate::files::{Form, Kind, Name, Resource, ResourceSlot, sd};
use crate::message::{Context, Result, bail, ensure, message};
use crate::value::CompactSort;
use claims::Claims;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// The most file names that are tried for one new save.
const MOST_ATTEMPTS: usize = 1000;

pub struct SaveFolder {
    pub folder: Folder,
    /// Absent if the user named the folder. All programs then share its files, as on a DSi.
    claims: Option<Claims>,
    /// The real path of the running program's file, which is never changed even if it is in this folder.
    program: Option<PathBuf>,
    /// The files that have been loaded. A game that saves over an unclaimed one of these becomes its owner.
    loaded: BTreeSet<PathBuf>,
    /// The files that have been written or removed since this was last emptied.
    pub changed: Vec<PathBuf>,
}

impl SaveFolder {
    /// A folder in which each game's files are kept apart.
    pub fn usual(root: &Path, program: Option<PathBuf>, reader: &Reader) -> SaveFolder {
        SaveFolder {
            claims: Some(Claims::new(root, reader.options())),
            ..SaveFolder::chosen(root, program, reader)
        }
    }

    pub fn chosen(root: &Path, program: Option<PathBuf>, reader: &Reader) -> SaveFolder {
        SaveFolder {
            folder: Folder::new(root, reader),
            claims: None,
            program,
            loaded: [].into(),
            changed: vec![],
        }
    }

    /// Whether this folder tracks which game owns each file.
    pub fn keeps_games_apart(&self) -> bool {
        self.claims.is_some()
    }

    /// The files that may match a type and name, the likeliest first.
    pub fn candidates(&mut self, kind: Kind, name: Name) -> Vec<Entry> {
        // Check the likely files one by one: the folder's timestamp misses another instance's changes if they
        // come between ours.
        self.folder.refresh();
        let known = self.folder.index.candidates(kind, name).into_iter().map(|entry| entry.path);
        for path in BTreeSet::from_iter(known.chain(self.paths_for(kind, name).take(2))) {
            self.folder.look_again(&path);
        }
        self.folder.index.candidates(kind, name)
    }

    pub fn ownership(
        &mut self,
        file: &Path,
        kind: Kind,
        name: Name,
        player: Option<&SaveContext>,
    ) -> Ownership {
        let claims = self.claims.as_mut().zip(player);
        claims.map_or(Ownership::Unclaimed, |(claims, player)| claims.ownership(file, kind, name, player))
    }

    /// Reads the first usable file among `candidates`.
    pub fn load(&mut self, candidates: &[Entry], slot: ResourceSlot, name: Name) -> Option<Loaded> {
        let loaded = self.folder.first_of(candidates, slot, name)?;
        self.loaded.extend(loaded.sources.iter().cloned());
        Some(Loaded { origin: Origin::Saves, ..loaded })
    }

    /// Updates the record of a game that has saved here before, so that it keeps its saves after being edited
    /// or renamed.
    pub fn follow(&mut self, game: &Game) {
        // Errors are ignored here. The first SAVE reports a folder that cannot be written to.
        let is_usable = self.check_folder().is_ok();
        if let Some(claims) = self.claims.as_mut().filter(|_| is_usable) {
            _ = claims.follow(game);
        }
    }

    /// Writes a save. `hides` is the hash of the user's own file of that name, if there is one.
    pub fn save(
        &mut self,
        name: Name,
        resource: &Resource,
        player: Option<&SaveContext>,
        hides: Option<ContentHash>,
    ) -> Result<()> {
        let (kind, bytes) = (resource.kind(), sd::encode(name, resource));
        self.check_folder()?;
        // A saved program belongs to the game that was opened, such as the prompt, and not to a program
        // loaded since.
        let owner = player
            .map(|player| (if kind == Kind::Prg { &player.opened } else { &player.current }, &player.home));
        let saved = self.saved(kind, name, false, player);
        let labelled = owner.filter(|_| !saved.is_empty());
        let labelled =
            labelled.map(|(game, _)| self.folder.root.join(format!("{name}-{kind}.{}.PTC", game.name)));
        for path in labelled.into_iter().chain(self.paths_for(kind, name)).take(MOST_ATTEMPTS) {
            let mut saved = self.saved(kind, name, false, player);
            saved.retain(|(path, ownership)| match ownership {
                Ownership::Unclaimed => player.is_none() || self.loaded.contains(path),
                other => matches!(other, Ownership::Own { .. }),
            });
            saved.compact_sort_by_key(|(_, ownership)| *ownership == Ownership::Unclaimed);
            if let Some((old, ownership)) = saved.first() {
                // Keep a backup unless the old file is just the game's last save. That is, back up a drawing
                // or a program, a file whose owner is unknown, and a save that a changed file has since been
                // loaded in place of.
                let is_worth_keeping = owner.is_some_and(|(game, _)| {
                    *ownership != Ownership::Own { hides: hides.clone() }
                        || kind == Kind::Prg
                        || kind != Kind::Mem && game.is_built_in()
                });
                self.replace(old, &bytes, is_worth_keeping)?;
                let claims = self.claims.as_mut().zip(owner);
                return claims.map_or(Ok(()), |(claims, (game, home))| claims.renew(old, game, home, hides));
            }
            if let Some((claims, (game, home))) = self.claims.as_mut().zip(owner)
                && (self.folder.reader().files().about(&path).is_ok()
                    || !claims.reserve(&path, game, home, hides.clone())?)
            {
                self.folder.look_again(&path);
                continue;
            }
            match self.files().write_new(&path, &bytes) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => self.folder.look_again(&path),
                written => {
                    self.note_change(&path);
                    return written.context(&path);
                }
            }
        }
        bail!("save-no-free-name")
    }

    fn replace(&mut self, path: &Path, bytes: &[u8], is_worth_keeping: bool) -> Result<()> {
        self.check_file(path)?;
        let old = self.files().read(path, Form::Sd.limit() as u64).context(path)?;
        // Some programs save every frame; an unchanged file need not wait for the disk.
        if old == bytes {
            return Ok(());
        }
        let is_damaged = !sd::decode(&old).is_ok_and(|file| file.checksum_matches);
        if is_damaged || is_worth_keeping {
            let copy = self.keep_earlier(path)?;
            is_damaged.then(|| self.folder.reader().note(message!("save-was-damaged", path, copy)));
        }
        let written = self.files().write(path, bytes);
        self.note_change(path);
        written.context(path)
    }

    /// Deletes a save, and returns whether there was one.
    pub fn delete(&mut self, kind: Kind, name: Name, player: Option<&SaveContext>) -> Result<bool> {
        let files = self.changeable(kind, name, player)?;
        self.remove(&files)?;
        Ok(!files.is_empty())
    }

    /// Renames a save. Returns `false` if there is no such file or the new name is taken. The old file is
    /// removed only after the new one is written.
    pub fn rename(&mut self, kind: Kind, from: Name, to: Name, player: Option<&SaveContext>) -> Result<bool> {
        let files = self.changeable(kind, from, player)?;
        let is_free = self.changeable(kind, to, player).is_ok_and(|taken| taken.is_empty());
        let Some((path, _)) = files.first().filter(|_| is_free) else { return Ok(false) };
        let document = self.folder.reader().document(path)?;
        self.folder.reader().admit(&document, path)?;
        self.save(to, &document.resource, player, None)?;
        self.remove(&files)?;
        Ok(true)
    }

    fn files(&self) -> &Files {
        self.folder.reader().files()
    }

    /// The SD files whose headers have this type and name. If there are none and `by_file_name` is set, those
    /// with this file name. If games are kept apart, the newest is first.
    fn saved(
        &mut self,
        kind: Kind,
        name: Name,
        by_file_name: bool,
        player: Option<&SaveContext>,
    ) -> Vec<(PathBuf, Ownership)> {
        let mut found = self.candidates(kind, name);
        found.retain(|entry| entry.form == Form::Sd && entry.kind == Some(kind));
        if !by_file_name || found.iter().any(|entry| entry.inner_name == Some(name)) {
            found.retain(|entry| entry.inner_name == Some(name));
        }
        found.compact_sort_by_key(|entry| player.map(|_| Reverse(entry.metadata.time())));
        found
            .into_iter()
            .map(|entry| (entry.path.clone(), self.ownership(&entry.path, kind, name, player)))
            .collect()
    }

    /// The files that DELETE and RENAME may act on. Another game's files are included only at the prompt.
    fn changeable(
        &mut self,
        kind: Kind,
        name: Name,
        player: Option<&SaveContext>,
    ) -> Result<Vec<(PathBuf, Ownership)>> {
        self.check_folder()?;
        let mut files = self.saved(kind, name, true, player);
        let is_user = player.is_some_and(|player| player.current.is_prompt());
        files.retain(|(_, ownership)| {
            is_user || matches!(ownership, Ownership::Own { .. } | Ownership::Unclaimed)
        });
        files.iter().try_for_each(|(path, _)| self.check_file(path))?;
        Ok(files)
    }

    fn remove(&mut self, files: &[(PathBuf, Ownership)]) -> Result<()> {
        for (path, ownership) in files {
            if self.keeps_games_apart() && !matches!(ownership, Ownership::Own { .. }) {
                self.keep_earlier(path)?;
            }
            self.files().remove(path).context(path)?;
            self.claims.iter().for_each(|claims| claims.release(path));
            self.note_change(path);
        }
        Ok(())
    }

    fn keep_earlier(&self, path: &Path) -> Result<PathBuf> {
        let folder = self.folder.root.join(earlier::FOLDER);
        ensure!(!self.files().is_link(&folder), "save-folder-is-link", folder);
        earlier::keep(self.files(), path)
    }

    fn note_change(&mut self, path: &Path) {
        self.folder.update(path);
        self.changed.push(path.to_owned());
    }

    /// The paths to try for a new save: `NAME.PTC`, `NAME-TYPE.PTC`, `NAME-TYPE.2.PTC` and so on. Windows'
    /// device names are avoided on every system, so that saves can be copied between systems.
    fn paths_for(&self, kind: Kind, name: Name) -> impl Iterator<Item = PathBuf> + use<> {
        let root = self.folder.root.clone();
        (usize::from(is_device_on_windows(name.as_str()))..).map(move |attempt| match attempt {
            0 => root.join(format!("{name}.PTC")),
            1 => root.join(format!("{name}-{kind}.PTC")),
            _ => root.join(format!("{name}-{kind}.{attempt}.PTC")),
        })
    }

    /// Fails if the save folder or a folder of its records is a symbolic link, which a downloaded game could
    /// include. A folder that the user named is exempt.
    fn check_folder(&self) -> Result<()> {
        let written_to = self.claims.iter().flat_map(|claims| claims.folders());
        for folder in written_to {
            ensure!(!self.files().is_link(&folder), "save-folder-is-link", folder);
        }
        Ok(())
    }

    fn check_file(&self, path: &Path) -> Result<()> {
        let is_program = self.program.is_some() && self.files().real_path(path).ok() == self.program;
        ensure!(!is_program, "save-is-program", path);
        Ok(())
    }
}
