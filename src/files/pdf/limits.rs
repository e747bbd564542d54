//! Refusing a small file that unfolds into a huge one.
//! The interpreter cannot be stopped once it has begun.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::DeflateDecoder;
use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::content::ops::TypedInstruction;
use hayro_interpret::hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_interpret::hayro_syntax::page::{Page, Resources};
use hayro_interpret::hayro_syntax::{Filter, Pdf};

use crate::files::Unreadable::{self, TooLarge};

const MAX_PAGES: usize = 200;
/// Glyphs, and pieces of lines and shapes, on one page and in the file.
pub const MAX_PAGE_MARKS: usize = 100_000;
pub const MAX_MARKS: usize = 1_000_000;
/// Rules in each direction on one page, once their pieces are joined.
pub const MAX_RULES: usize = 2_000;

/// One stream, inflated.
/// It also bounds the instructions of all pages, a form counting each time it is drawn.
const MAX_STREAM: usize = 64 << 20;
const MAX_INFLATED: usize = 512 << 20;
/// What opening a stream counts for, however short it is.
const OVERHEAD: usize = 1 << 10;
const MAX_NESTING: usize = 32;

struct BytesLeft(usize);

impl BytesLeft {
    fn spend(&mut self, bytes: usize) -> Result<(), Unreadable> {
        self.0 = self
            .0
            .checked_sub(bytes.saturating_add(OVERHEAD))
            .ok_or(TooLarge)?;
        Ok(())
    }
}

/// Loading a file already inflates some of its streams, so they are first found by their keyword.
pub fn check_bytes(bytes: &[u8]) -> Result<(), Unreadable> {
    const KEYWORD: &[u8] = b"stream";
    let mut budget = BytesLeft(MAX_INFLATED);
    for (at, window) in bytes.windows(KEYWORD.len()).enumerate() {
        if window == KEYWORD && !bytes[..at].ends_with(b"end") {
            let mut data = inflate(bytes[at + KEYWORD.len()..].trim_ascii_start(), &mut budget)?;
            while has_zlib_header(&data) {
                data = inflate(&data, &mut budget)?;
            }
        }
    }
    Ok(())
}

fn has_zlib_header(data: &[u8]) -> bool {
    let &[method, flags, ..] = data else {
        return false;
    };
    method & 0x0f == 8 && u16::from_be_bytes([method, flags]) % 31 == 0
}

fn inflate(data: &[u8], budget: &mut BytesLeft) -> Result<Vec<u8>, Unreadable> {
    let body = if has_zlib_header(data) {
        &data[2..]
    } else {
        data
    };
    let mut decoder = DeflateDecoder::new(body);
    let mut inflated = Vec::new();
    // Of a damaged stream, the interpreter too keeps what came before the damage.
    let _ = decoder
        .by_ref()
        .take(MAX_STREAM as u64 + 1)
        .read_to_end(&mut inflated);
    budget.spend(inflated.len() + decoder.total_in() as usize)?;
    if inflated.len() > MAX_STREAM {
        Err(TooLarge)
    } else {
        Ok(inflated)
    }
}

pub fn check_document(pdf: &Pdf) -> Result<(), Unreadable> {
    if pdf.pages().len() > MAX_PAGES {
        return Err(TooLarge);
    }
    let mut budget = BytesLeft(MAX_INFLATED);
    for object in pdf.objects() {
        // Images are never decoded.
        if let Object::Stream(stream) = object
            && !is_image(&stream)
        {
            check_filters(&stream, &mut budget)?;
        }
    }
    let mut budget = BytesLeft(MAX_STREAM);
    pdf.pages()
        .iter()
        .try_for_each(|page| check_page(page, &mut budget))
}

fn is_image(stream: &Stream) -> bool {
    stream.dict().get::<Name>(b"Subtype").as_deref() == Some(b"Image")
}

/// For the streams that [`check_bytes`] cannot see into: encrypted ones,
/// and those with rarer filters.
fn check_filters(stream: &Stream, budget: &mut BytesLeft) -> Result<(), Unreadable> {
    let data = stream.raw_data();
    let (mut most, others) = match (&stream.filters()[..], &data) {
        ([] | [Filter::FlateDecode], Cow::Borrowed(_)) => return Ok(()),
        ([Filter::FlateDecode, others @ ..], _) => (inflate(&data, budget)?.len(), others.to_vec()),
        (all, _) => (data.len(), all.to_vec()),
    };
    for filter in others {
        let best_ratio = match filter {
            Filter::FlateDecode => 1032,
            Filter::LzwDecode => 2731,
            Filter::RunLengthDecode => 64,
            _ => 1,
        };
        most = most.saturating_mul(best_ratio);
    }
    if most > MAX_STREAM {
        Err(TooLarge)
    } else {
        Ok(())
    }
}

fn check_page(page: &Page, budget: &mut BytesLeft) -> Result<(), Unreadable> {
    let array = |key: &[u8]| page.raw().get::<Array>(key).unwrap_or_default();
    let mut contents: Vec<Stream> = array(b"Contents").filter_iter().collect();
    contents.extend(page.raw().get::<Stream>(b"Contents"));
    for annotation in array(b"Annots").filter_iter::<Dict>() {
        contents.extend(
            annotation
                .get::<Dict>(b"AP")
                .and_then(|looks| looks.get::<Stream>(b"N")),
        );
    }
    contents
        .iter()
        .try_for_each(|stream| check_instructions(stream, page.resources(), 0, budget))
}

/// A form may draw another ten times, which draws a third ten times, and so on.
fn check_instructions<'a>(
    stream: &Stream<'a>,
    inherited: &Resources<'a>,
    depth: usize,
    budget: &mut BytesLeft,
) -> Result<(), Unreadable> {
    if depth > MAX_NESTING {
        return Err(TooLarge);
    }
    let instructions = stream.decoded_data().unwrap_or_default();
    budget.spend(instructions.len())?;
    if !instructions.windows(2).any(|pair| pair == b"Do") {
        return Ok(());
    }
    let own = stream.dict().get::<Dict>(b"Resources").map(Resources::new);
    let resources = own.as_ref().unwrap_or(inherited);
    let mut instructions = TypedIter::new(&instructions);
    while let Some(instruction) = instructions.next() {
        if let TypedInstruction::XObject(drawn) = instruction
            && let Some(form) = resources.get_x_object(drawn.0)
            && !is_image(&form)
        {
            check_instructions(&form, resources, depth + 1, budget)?;
        }
    }
    Ok(())
}
