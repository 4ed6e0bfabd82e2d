//! Pictures as the device's graphics: a page, a bank of characters, a BG map with its tiles, or a palette.

mod cells;
mod map;
mod page;
mod quantise;
mod sheet;
#[cfg(test)]
mod tests;

pub use map::to_map;
pub use page::page;
pub use sheet::{Sheet, shrink_to_bank, to_bank};

use super::bitmap::Bitmap;
use super::{Area, Kind, Palette, Resource, Slot};

/// A picture in the device's terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub resource: Resource,
    pub palette: Box<Palette>,
    /// Whether the colour numbers are ours, because the image had none that could be kept.
    pub fitted: bool,
    /// What was made of it, such as `4 sprites of 16x16`.
    pub summary: String,
    /// What its author should be told even when all seems well. It reads on from the file's name and a colon.
    pub hint: Option<String>,
}

/// The colours that a picture is to be shown in.
#[derive(Clone, Copy)]
pub enum Colours<'a> {
    /// Its own. The entries that it does not need stay as in this palette, so that text keeps its colours.
    Own(&'a Palette),
    /// The nearest of these.
    Given(&'a Palette),
}

/// What LOAD makes of a picture for a slot, whose palette at power-on is `usual`; or why it makes nothing.
pub fn load(bitmap: &Bitmap, file_name: &str, slot: Slot, usual: &Palette) -> Result<Picture, String> {
    /// The palette of the graphics pages. The other two are for characters.
    const GRAPHICS: u8 = 2;
    let colours = Colours::Own(usual);
    let chosen = Sheet::chosen_for(bitmap, file_name);
    match slot.kind() {
        Kind::Grp => Ok(page(bitmap, colours)),
        Kind::Chr => {
            let is_for_sprites = matches!(slot.area, Area::Spu | Area::Sps | Area::Spd);
            to_bank(bitmap, chosen?, is_for_sprites, colours)
        }
        Kind::Col => {
            let bank = (slot.number != GRAPHICS).then(|| to_bank(bitmap, chosen.ok()?, false, colours).ok());
            Ok(to_palette(bitmap, bank.flatten(), usual))
        }
        Kind::Scr => {
            Err("a picture is not a BG map; petit convert --type scr makes a map and its tiles".to_owned())
        }
        Kind::Prg | Kind::Mem => Err(format!("it is a picture, with no QR code of a {}", slot.kind())),
    }
}

/// The picture as a COL: the one that it is a chart of, or that of its `bank`, or else that of its page.
pub fn to_palette(bitmap: &Bitmap, bank: Option<Picture>, usual: &Palette) -> Picture {
    let drawn = bitmap.indexed.as_ref().filter(|indexed| matches!(indexed.kind, Some(Kind::Col | Kind::Scr)));
    let (palette, fitted, hint) = match (drawn, bank) {
        (Some(indexed), _) => (indexed.palette_over(usual), false, None),
        (None, bank) => {
            let picture = bank.unwrap_or_else(|| page(bitmap, Colours::Own(usual)));
            (picture.palette, picture.fitted, picture.hint)
        }
    };
    Picture {
        resource: Resource::Col(palette.clone()),
        palette,
        fitted,
        summary: "256 colours".to_owned(),
        hint,
    }
}
