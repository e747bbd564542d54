//! `words`: what a problem calls its states and its moves.

use crate::base::diagnostic::Result;
use crate::base::lang::Lang;
use crate::base::toml::Value;

#[derive(Clone, Debug, Default)]
pub struct Words {
    /// That of the file. Tables in another language keep to their own words.
    pub lang: Lang,
    pub state: Option<String>,
    pub one_move: Option<String>,
    pub moves: Option<String>,
    /// The gender of the state's word.
    pub is_feminine: bool,
}

pub fn read(value: Value, lang: Lang) -> Result<Words> {
    let table = value.table("words = { state = \"town\", move = \"road\", moves = \"roads\" }")?;
    table.allow(&["state", "move", "moves", "feminine"])?;
    Ok(Words {
        lang,
        state: table.read("state", Value::name)?,
        one_move: table.read("move", Value::name)?,
        moves: table.read("moves", Value::name)?,
        is_feminine: table.read("feminine", Value::boolean)?.unwrap_or(false),
    })
}
