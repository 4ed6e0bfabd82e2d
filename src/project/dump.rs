//! Loads the user's replacements for the default art and palettes (`--assets`). Each file is named after the
//! bank or palette that it replaces.

use super::Reader;
use super::read::{self};
use crate::assets::{Assets, BankName, PaletteName};
use crate::files::{Area, Resource, ResourceSlot, Side};
use crate::message::{Context, Result, ensure, message};
use crate::value::CompactSort;
use std::path::Path;

impl Reader {
    /// The built-in assets, where each file in `folder` replaces the bank or palette that it is named after.
    pub fn assets(&self, folder: &Path) -> Result<Assets> {
        self.files().list(folder).context(message!(
            "option-with-path",
            option = "--assets",
            path = folder
        ))?;
        let paths = self.files().visible_entries(&self.unwrapped(folder)).into_iter();
        let files = paths.filter(|path| self.files().about(path).is_ok_and(|metadata| metadata.is_file()));
        let named = files.filter_map(|path| Some((ResourceSlot::parse(read::stem(&path).as_bytes())?, path)));
        let mut files: Vec<_> = named.collect();
        // Both screens start with the same art. If a dump has files for both, the upper screen's is applied
        // last, and so wins.
        files.compact_sort_by_key(|(slot, _)| slot.side != Some(Side::Lower));
        let (mut assets, mut replaced) = (Assets::builtin(), 0);
        for (slot, path) in files {
            let Some(target) = target(slot) else { continue };
            // A dump often holds a preview beside each file.
            let read::Contents::Document(document) = self.contents(&path)? else { continue };
            self.admit(&document, &path)?;
            match (target, document.resource) {
                (Target::Bank(name), Resource::Chr(bank)) => assets.replace_bank(name, *bank),
                (Target::Palette(name), Resource::Col(palette)) => assets.replace_palette(name, *palette),
                (_, other) => {
                    return Err(message!(
                        "slot-needs-other-type",
                        slot,
                        kind = slot.kind(),
                        found = other.kind()
                    )
                    .about(path));
                }
            }
            replaced += 1;
        }
        ensure!(replaced > 0, "assets-none-found", path = folder);
        Ok(assets)
    }
}

enum Target {
    Bank(BankName),
    Palette(PaletteName),
}

fn target(ResourceSlot { area, number, .. }: ResourceSlot) -> Option<Target> {
    Some(match area {
        Area::Bgf => Target::Bank(BankName::Bgf),
        Area::Bgu => Target::Bank(BankName::Bgu(number)),
        Area::Bgd => Target::Bank(BankName::Bgd(number)),
        Area::Spu => Target::Bank(BankName::Spu(number)),
        Area::Sps => Target::Bank(BankName::Sps(number)),
        Area::Spd => Target::Bank(BankName::Spd(number)),
        Area::Col => {
            Target::Palette([PaletteName::Bg, PaletteName::Sp, PaletteName::Grp][usize::from(number)])
        }
        Area::Prg | Area::Mem | Area::Grp | Area::Scu => return None,
    })
}
