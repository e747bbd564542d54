//! The photos in a student's file, for the teacher to look at.

use std::io::{Cursor, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use zip::ZipArchive;

use crate::files::{JPEG, MAX_BYTES, find, is_picture};

const MOST_PICTURES: usize = 40;

/// Those that a browser can show: the file itself, or what a document holds.
pub fn pictures(bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut pictures = if is_picture(bytes) {
        vec![bytes.to_vec()]
    } else if bytes.starts_with(b"PK") {
        in_archive(bytes).unwrap_or_default()
    } else if bytes.starts_with(b"%PDF") {
        in_pdf(bytes)
    } else {
        in_text(&String::from_utf8_lossy(bytes))
    };
    pictures.retain(|picture| is_picture(picture));
    pictures
}

/// Word and Excel keep them in `media`, and LibreOffice in `Pictures`.
fn in_archive(bytes: &[u8]) -> Option<Vec<Vec<u8>>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let (mut pictures, mut room) = (Vec::new(), MAX_BYTES);
    for index in 0..archive.len() {
        let Ok(file) = archive.by_index(index) else {
            continue;
        };
        let is_wanted = |name: &str| name.contains("media/") || name.starts_with("Pictures/");
        if pictures.len() < MOST_PICTURES && file.name().is_ok_and(|name| is_wanted(&name)) {
            let mut picture = Vec::new();
            room -= file.take(room).read_to_end(&mut picture).ok()? as u64;
            pictures.push(picture);
        }
    }
    Some(pictures)
}

/// A scanner puts each page in a stream, as a JPEG file.
fn in_pdf(mut bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut pictures = Vec::new();
    while let Some(at) = find(bytes, b"stream")
        && pictures.len() < MOST_PICTURES
    {
        bytes = bytes[at + b"stream".len()..].trim_ascii_start();
        if bytes.starts_with(JPEG) {
            let (picture, rest) = bytes.split_at(find(bytes, b"endstream").unwrap_or(bytes.len()));
            pictures.push(picture.to_vec());
            bytes = rest;
        }
    }
    pictures
}

/// A web page, Markdown and a notebook hold them in Base64.
fn in_text(text: &str) -> Vec<Vec<u8>> {
    let is_digit = |sign: char| sign.is_ascii_alphanumeric() || "+/=".contains(sign);
    // How a JPEG and a PNG file start.
    let is_encoded = |run: &&str| run.starts_with("/9j/") || run.starts_with("iVBORw0K");
    let runs = text.split(|sign| !is_digit(sign)).filter(is_encoded);
    runs.filter_map(|run| BASE64_STANDARD.decode(run).ok())
        .take(MOST_PICTURES)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scan_and_a_page_give_their_pictures() {
        let scan = b"%PDF-1.4 stream\nq Q\nendstream stream\r\n\xff\xd8\xff-1-endstream";
        assert_eq!(pictures(scan), [b"\xff\xd8\xff-1-"]);
        let page = b"<img src=\"data:image/png;base64,iVBORw0KGgo=\">";
        assert_eq!(pictures(page), [b"\x89PNG\r\n\x1a\n"]);
    }
}
