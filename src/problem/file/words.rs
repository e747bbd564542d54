//! What a problem calls its states and its moves.

use crate::base::diagnostic::Result;
use crate::base::toml::TomlValue;

#[derive(Clone, Debug, Default)]
pub struct Words {
    pub state: Option<String>,
    pub a_move: Option<String>,
    pub moves: Option<String>,
    /// The gender of the state's word.
    pub feminine: bool,
}

impl Words {
    pub(super) fn read(value: TomlValue) -> Result<Self> {
        let table = value.table(r#"{ state = "ville", move = "route", moves = "routes" }"#)?;
        table.allow(&["state", "move", "moves", "feminine"])?;

        Ok(Self {
            state: table.label("state")?,
            a_move: table.label("move")?,
            moves: table.label("moves")?,
            feminine: table.read("feminine", TomlValue::boolean)?.unwrap_or(false),
        })
    }
}
