//! What the inputs of a conversion hold.

use super::{Args, ImageIs, note};
use crate::app::disk::read::{self, Contents, Document, shown};
use crate::app::disk::{self, BuiltinProgram};
use crate::files::bitmap::Bitmap;
use crate::files::qr::{Scan, Sets};
use crate::files::{Form, Kind, Name, Palette, Resource, picture};
use crate::value::MAX_TEXT;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

/// A resource on its way to another form.
pub struct Input {
    /// Absent if its form has none, as a listing and a picture have not.
    pub name: Option<Name>,
    pub resource: Resource,
    /// The palette that it needs, if it was made from a picture.
    pub colours: Option<Box<Palette>>,
}

/// The one resource that the inputs hold.
pub fn one(args: &Args) -> Result<Input> {
    let mut inputs = all(args)?;
    if inputs.len() > 1 {
        let describe = |input: &Input| {
            format!("{}:{}", input.resource.kind(), input.name.as_ref().map_or("", Name::as_str))
        };
        bail!(
            "the images hold {} QR sets ({}); give an existing folder as the output, or pick one with --type",
            inputs.len(),
            inputs.iter().map(describe).collect::<Vec<_>>().join(", ")
        );
    }
    inputs.pop().context("no QR set of that type was found")
}

/// The resources that the inputs hold: more than one only if they are several QR sets.
pub fn all(args: &Args) -> Result<Vec<Input>> {
    let [path] = &args.inputs[..] else { return from_images(args) };
    if path.is_dir() {
        return from_images(args);
    }
    if let Some(builtin) = path.to_str().and_then(BuiltinProgram::named).filter(|_| !path.exists()) {
        let resource = Resource::Prg(builtin.program()?);
        return Ok(vec![Input { name: Some(Name::nearest(builtin.name)), resource, colours: None }]);
    }
    let bitmap = match read::contents(path, args.encoding)? {
        Contents::Document(document) => {
            return Ok(vec![from_document(document.reporting(path), path, args)?]);
        }
        Contents::Image(bitmap) => bitmap,
    };
    let scan = if args.from == Some(ImageIs::Picture) { Scan::default() } else { read::scan(&bitmap, path) };
    match (scan.parts.len(), scan.others) {
        (0, 0) if args.from != Some(ImageIs::Qr) => Ok(vec![from_picture(&bitmap, path, args)?]),
        (0, 0) => bail!("{}: no QR code can be read in this image", shown(path)),
        (0, _) => {
            bail!("{}: its QR code is not Petit Computer's; for a picture, use --from picture", shown(path))
        }
        _ => from_sets(&Sets::from_iter(scan.parts), args).with_context(|| shown(path)),
    }
}

/// A file of a known type that an option names. A picture gives its palette or its characters.
pub fn helper(path: &Path, kind: Kind) -> Result<Resource> {
    let resource = match read::contents(path, None)? {
        Contents::Document(document) => Some(document.reporting(path).resource),
        Contents::Image(bitmap) => match Sets::from_iter(read::scan(&bitmap, path).parts).all() {
            [] => picture::to_kind(&bitmap, kind, None).map(|picture| picture.resource),
            [set, ..] => Some(set.assemble().with_context(|| shown(path))?),
        },
    };
    resource
        .filter(|resource| resource.kind() == kind)
        .with_context(|| format!("{}: not a {kind} file", shown(path)))
}

/// The palette in the file that an option names, if it names one.
pub fn palette(path: Option<&PathBuf>) -> Result<Option<Box<Palette>>> {
    match path.map(|path| helper(path, Kind::Col)).transpose()? {
        Some(Resource::Col(palette)) => Ok(Some(palette)),
        _ => Ok(None),
    }
}

fn from_document(document: Document, path: &Path, args: &Args) -> Result<Input> {
    ensure!(args.from.is_none(), "{}: --from is for images, and this is not one", shown(path));
    let own_name = || Name::new(read::stem(path).as_bytes()).filter(|_| document.form != Form::Listing);
    let name = document.name.or_else(own_name);
    let resource = match (document.resource, args.kind) {
        (Resource::Prg(program), Some(Kind::Mem)) if document.form == Form::Listing => {
            let mut text = program.text;
            text.pop();
            ensure!(
                text.len() <= MAX_TEXT,
                "{}: a MEM holds {MAX_TEXT} characters, not {}",
                shown(path),
                text.len()
            );
            Resource::Mem(text)
        }
        (resource, Some(kind)) if kind != resource.kind() => {
            bail!("{}: a {} cannot become a {kind}", shown(path), resource.kind())
        }
        (resource, _) => resource,
    };
    Ok(Input { name, resource, colours: None })
}

fn from_picture(bitmap: &Bitmap, path: &Path, args: &Args) -> Result<Input> {
    let drawn_from = bitmap.indexed.as_ref().and_then(|indexed| indexed.kind);
    let kind = args.kind.or(drawn_from).unwrap_or(Kind::Grp);
    let Some(picture) = picture::to_kind(bitmap, kind, palette(args.fit_to.as_ref())?.as_deref()) else {
        bail!("{}: a picture cannot become a {kind}; choose --type grp, chr or col", shown(path));
    };
    let why = if args.from.is_none() { "no QR code found, so it is read" } else { "read" };
    let how = match (picture.fitted, kind) {
        (false, _) => "with its colour numbers kept",
        (true, Kind::Chr) => "fitted to 256x64 and 15 colours",
        (true, _) => "fitted to 256x192 and 255 colours",
    };
    note(format_args!("{}: {why} as a picture: a {kind}, {how}", shown(path)));
    Ok(Input { name: None, resource: picture.resource, colours: Some(picture.palette) })
}

fn from_images(args: &Args) -> Result<Vec<Input>> {
    /// After so many images, the user is told how far the work has come.
    const PROGRESS_EVERY: usize = 25;
    ensure!(
        args.from != Some(ImageIs::Picture),
        "--from picture takes one image; several are read as QR codes"
    );
    let expand = |path: &PathBuf| if path.is_dir() { disk::images_in(path) } else { vec![path.clone()] };
    let paths: Vec<PathBuf> = args.inputs.iter().flat_map(expand).collect();
    let mut parts = Vec::new();
    for (done, path) in (1..).zip(&paths) {
        let Contents::Image(bitmap) = read::contents(path, args.encoding)? else {
            bail!("{}: not an image; several inputs must be the parts of a QR set", shown(path));
        };
        let found = read::scan(&bitmap, path).parts;
        if found.is_empty() {
            note(format_args!("{}: no QR code of Petit Computer can be read in this image", shown(path)));
        }
        parts.extend(found);
        if done % PROGRESS_EVERY == 0 {
            note(format_args!("read {done} of {} images...", paths.len()));
        }
    }
    ensure!(!parts.is_empty(), "{}: no QR codes were found", shown(&args.inputs[0]));
    from_sets(&Sets::from_iter(parts), args)
}

fn from_sets(sets: &Sets, args: &Args) -> Result<Vec<Input>> {
    let wanted = sets.all().iter().filter(|set| args.kind.zip(set.identify().0).is_none_or(|(a, b)| a == b));
    wanted.map(|set| Ok(Input { name: set.identify().1, resource: set.assemble()?, colours: None })).collect()
}
