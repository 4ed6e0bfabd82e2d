//! The bytes of a conversion's output.

use super::input::{self, Input};
use super::{Args, Target, note};
use crate::app::disk::read::{self, shown};
use crate::assets::{Assets, BankName, PaletteName};
use crate::files::bitmap::Indexed;
use crate::files::{Bank, Kind, Name, Palette, Program, Resource, limits, listing, preview, qr, raw, sd};
use crate::value::charset::LINE_END;
use anyhow::{Context, Result, bail, ensure};
use image::ImageFormat;
use std::array;
use std::io::Cursor;

pub fn encode(name: Name, input: &Input, target: Target, args: &Args) -> Result<Vec<u8>> {
    let resource = &input.resource;
    if let (Resource::Prg(program), Target::Sd | Target::Raw | Target::Qr) = (resource, target) {
        warn_if_too_long_for_a_dsi(program);
    }
    match target {
        Target::Sd => Ok(sd::encode(name, resource)),
        Target::Raw => Ok(raw::encode(resource)),
        Target::Text => text(resource, args).map(String::into_bytes),
        Target::Picture => Ok(picture(input, args)?.to_png()?),
        Target::Qr => sheet(name, resource, args),
    }
}

fn text(resource: &Resource, args: &Args) -> Result<String> {
    match resource {
        Resource::Prg(program) => {
            if !program.package.is_empty() {
                note(format_args!(
                    "text cannot hold a package: {} resources are left out",
                    program.package.len()
                ));
            }
            Ok(listing::encode(program))
        }
        Resource::Mem(_) if read::has_listing_extension(&args.output) => {
            bail!("a MEM is not a program; to get its string, write a .txt file")
        }
        Resource::Mem(text) => {
            Ok(listing::encode(&Program { text: [text, &[LINE_END][..]].concat(), package: Vec::new() }))
        }
        other => bail!("a {} cannot be written as text; write a .png or a .PTC file", other.kind()),
    }
}

fn picture(input: &Input, args: &Args) -> Result<Indexed> {
    let assets = Assets::builtin();
    let palette = |usual: PaletteName| -> Result<Box<Palette>> {
        let given =
            input.colours.clone().map_or_else(|| input::palette(args.palette.as_ref()), |own| Ok(Some(own)));
        Ok(given?.unwrap_or_else(|| Box::new(*assets.palette(usual))))
    };
    Ok(match &input.resource {
        Resource::Grp(page) => preview::page(page, &*palette(PaletteName::Grp)?),
        Resource::Chr(bank) => preview::bank(bank, &*palette(PaletteName::Sp)?, args.row),
        Resource::Scr(map) => {
            preview::layer(map, tiles(&assets, args)?.each_ref(), &*palette(PaletteName::Bg)?)
        }
        Resource::Col(colours) => preview::swatches(colours),
        other => bail!("a {} is not a picture; for a QR sheet, add --to qr", other.kind()),
    })
}

fn tiles(assets: &Assets, args: &Args) -> Result<[Bank; 4]> {
    let mut banks = array::from_fn(|number| **assets.bank(BankName::Bgu(number as u8)));
    ensure!(args.tiles.len() <= banks.len(), "an SCR has four banks of tiles, not {}", args.tiles.len());
    for (bank, path) in banks.iter_mut().zip(&args.tiles) {
        if let Resource::Chr(given) = input::helper(path, Kind::Chr)? {
            *bank = *given;
        }
    }
    Ok(banks)
}

fn sheet(name: Name, resource: &Resource, args: &Args) -> Result<Vec<u8>> {
    let is_png = args.output.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, "{}: a QR sheet is written as a .png file", shown(&args.output));
    let codes = qr::encode(name, resource).with_context(|| shown(&args.inputs[0]))?;
    let mut png = Cursor::new(Vec::new());
    qr::draw_sheet(name, &codes, Assets::builtin().bank(BankName::Bgf))?
        .write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

fn warn_if_too_long_for_a_dsi(program: &Program) {
    let (most_lines, longest) = (limits::DSI_LINES, limits::DSI_LINE_LENGTH);
    if let Some((number, line)) = (1..).zip(program.lines()).find(|(_, line)| line.len() > longest) {
        note(format_args!("line {number} has {} characters; a DSi's editor holds {longest}", line.len()));
    }
    if program.lines().count() > most_lines {
        note(format_args!("there are {} lines; a DSi's editor holds {most_lines}", program.lines().count()));
    }
}
