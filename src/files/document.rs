//! What a file holds, whatever its form.

use super::bitmap::Bitmap;
use super::listing::{self, Notation};
use super::{Damage, Form, Name, Resource, first, qr, raw, sd};
use crate::value::Model;
use encoding_rs::Encoding;

/// One resource, and how its file held it.
#[derive(Clone, Debug)]
pub struct Document {
    pub form: Form,
    /// The name inside the file, if its form has one.
    pub name: Option<Name>,
    pub resource: Resource,
    pub warning: Option<String>,
    /// The device that wrote it, if the file shows that.
    pub model: Option<Model>,
    /// The raw form as it was read, if it is the first Petitcom's, which we do not write ourselves.
    original: Option<Vec<u8>>,
}

/// What a file holds.
pub enum Contents {
    Document(Document),
    Image(Bitmap),
}

/// Reads a file of any form. `encoding` and `notation` matter only to a listing.
pub fn decode(
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
    notation: Option<Notation>,
) -> Result<Contents, Damage> {
    let form = Form::of(bytes);
    Ok(Contents::Document(match form {
        Form::Image => return Bitmap::decode(bytes).map(Contents::Image),
        Form::Raw => Document::new(form, None, raw::decode(bytes)?).read_from(bytes),
        Form::Sd => {
            let file = sd::decode(bytes)?;
            let warning = "the checksum (MD5) is wrong: the file may be damaged, and a DSi would refuse it";
            let warning = (!file.checksum_matches).then(|| warning.to_owned());
            Document { warning, ..Document::new(form, file.name, file.resource) }
                .read_from(&bytes[sd::HEADER..])
        }
        Form::Listing => {
            let listing = listing::decode_in(bytes, encoding, notation)?;
            Document { warning: listing.warning, ..Document::new(form, None, Resource::Prg(listing.program)) }
        }
    }))
}

impl Document {
    pub fn new(form: Form, name: Option<Name>, resource: Resource) -> Document {
        Document { form, name, resource, warning: None, model: None, original: None }
    }

    /// The file that a QR set holds.
    pub fn from_set(set: &qr::Set) -> Result<Document, Damage> {
        let raw = set.raw()?;
        Ok(Document::new(Form::Image, set.identify().1, raw::decode(&raw)?).read_from(&raw))
    }

    /// The raw form, for a copy in another container. A first Petitcom's program stays one.
    pub fn to_raw(&self) -> Vec<u8> {
        self.original.clone().unwrap_or_else(|| raw::encode(&self.resource))
    }

    fn read_from(self, raw: &[u8]) -> Document {
        if raw.starts_with(first::TAG) {
            Document { model: Some(Model::First), original: Some(raw.to_vec()), ..self }
        } else {
            self
        }
    }
}
