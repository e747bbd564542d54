//! The eight ways to a neighbouring cell.

use crate::base::diagnostic::{Result, diagnostics};
use crate::base::keyword::{Keyword, keywords};
use crate::base::lang::{Lang, Phrase};
use crate::base::message::Message;
use crate::base::toml::TomlTable;

keywords! {
    /// In reading order.
    pub enum Direction { UpLeft, Up, UpRight, Left, Right, DownLeft, Down, DownRight }
}

impl Direction {
    pub const STRAIGHT: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// A file's `order`, which must list each of `directions` once.
    pub(super) fn read_order(top: &TomlTable, directions: &[Self]) -> Result<Vec<Self>> {
        let Some(list) = top.get("order") else {
            return Ok(directions.to_vec());
        };
        let all = Message::list(directions.iter().map(|direction| direction.word()));
        let mut order = Vec::new();
        for value in list.list(r#"order = ["up", "left", "right", "down"]"#)? {
            let direction: Self = value.keyword()?;
            if order.contains(&direction) || !directions.contains(&direction) {
                return Err(one_too_many(direction.word(), all).at(value));
            }
            order.push(direction);
        }
        match directions
            .iter()
            .find(|direction| !order.contains(direction))
        {
            Some(absent) => Err(one_lacking(absent.word(), all).at(list)),
            None => Ok(order),
        }
    }

    /// As reports write it.
    pub fn name(self, lang: Lang) -> &'static str {
        let french = match self {
            Self::UpLeft => "haut-gauche",
            Self::Up => "haut",
            Self::UpRight => "haut-droite",
            Self::Left => "gauche",
            Self::Right => "droite",
            Self::DownLeft => "bas-gauche",
            Self::Down => "bas",
            Self::DownRight => "bas-droite",
        };
        lang.pick(Phrase(self.word(), french))
    }

    /// The change in x and in y, with y growing downwards.
    pub fn step(self) -> (i32, i32) {
        match self {
            Self::UpLeft => (-1, -1),
            Self::Up => (0, -1),
            Self::UpRight => (1, -1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::DownLeft => (-1, 1),
            Self::Down => (0, 1),
            Self::DownRight => (1, 1),
        }
    }
}

diagnostics! {
    one_too_many(direction, all) {
        "`{direction}` is one direction too many", "`{direction}` est une direction de trop"
        => "list each of these once: {all}", "donnez une fois chacune de celles-ci : {all}"
    }
    one_lacking(direction, all) {
        "`order` lacks `{direction}`", "il manque `{direction}` dans `order`"
        => "list each of these once: {all}", "donnez une fois chacune de celles-ci : {all}"
    }
}
