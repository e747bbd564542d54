//! What a host with a screen asks for, besides the commands.

mod catalogue;
mod desk;
pub mod form;
mod pictures;
mod plain;
mod practice;
mod preview;

pub use self::catalogue::{Catalogue, catalogue};
pub use self::desk::{Desk, FileView, check};
pub use self::plain::{advice, cause};
pub use self::practice::{Board, Choice, TypedMove, TypedSuccessor, practise};
pub use self::preview::{Preview, preview};
pub use super::binder::Binder;
pub use super::binder::settlement::Settlement;
use crate::base::decode;
use crate::base::toml::TomlDocument;

/// The text of a file, in whatever encoding it was saved.
pub fn text(bytes: &[u8]) -> String {
    decode::text(bytes)
}

/// The `kind` of a problem's or an exam's file.
fn kind(text: &str) -> Option<String> {
    top_key(text, "kind")
}

fn top_key(text: &str, key: &str) -> Option<String> {
    let document = TomlDocument::parse(text).ok()?;
    let top = document.top(|_| false);
    Some(top.get(key)?.as_text()?.to_owned())
}
