//! `search example`.

use anyhow::Result;

use super::{Exit, output};
use crate::problem::file::{self, Fault, bundled};

pub fn run(name: Option<&str>) -> Result<Exit> {
    let text = match name {
        Some(name) => {
            let name = name.strip_suffix(".toml").unwrap_or(name);
            bundled::find(name)
                .ok_or_else(|| Fault::unknown("bundled problem", name, bundled::names()))?
                .replace("\r\n", "\n")
        }
        None => list()?,
    };
    output::to_stdout(|out| out.write_all(text.as_bytes()))?;
    Ok(Exit::Done)
}

fn list() -> Result<String> {
    let width = bundled::names().map(str::len).max().unwrap_or(0);
    let mut list = String::new();
    for (name, text) in bundled::ALL {
        list += &format!("{name:width$}  {}\n", load::parse(text)?.title.unwrap_or_default());
    }
    Ok(list)
}
