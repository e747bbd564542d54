//! `search example`.

use super::session::Session;
use super::{Output, Report, errors};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::lang::Lang;
use crate::problem::bundled;

pub fn run(session: &Session) -> Result<Report> {
    let Some(name) = session.arguments().first() else {
        return Ok(Report::new(Output::bytes(list(session.lang()))));
    };
    let name = name.to_string_lossy();
    let name = name.strip_suffix(".toml").unwrap_or(&name);
    let text = bundled::find(name)
        .ok_or_else(|| Diagnostic::unknown(errors::unknown_example(), name, bundled::names()))?;
    Ok(Report::new(Output::bytes(text.replace("\r\n", "\n"))))
}

fn list(lang: Lang) -> String {
    let width = bundled::names().map(str::len).max().unwrap_or(0);
    let mut list = String::new();
    for (name, text) in bundled::ALL {
        let title = bundled::title(text, lang);
        list += &format!("{name:width$}  {}\n", title.unwrap_or_default());
    }
    list
}
