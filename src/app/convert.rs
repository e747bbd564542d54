//! `search convert`.

use super::session::Session;
use super::{Output, Report};
use crate::base::diagnostic::Result;
use crate::base::path::extension;
use crate::problem::file::ProblemFile;
use crate::problem::graph::Vertex;
use crate::problem::import::write::Export;
use crate::problem::import::{GraphSyntax, errors};
use crate::problem::{Packed, State, World};

pub fn run(session: &Session) -> Result<Report> {
    let (loaded, options) = (session.problem()?, &session.options);
    let file: &ProblemFile = &loaded.file;
    let Ok(World::Graph(graph)) = file.world().map(|world| &**world) else {
        return Err(errors::only_graphs());
    };
    let (start, goals, h) = file.as_asked(&options.query())?;
    let vertex = |state: State| -> Vertex { Packed::pack(state) };
    let export = Export {
        graph,
        title: loaded.title(session.lang()),
        unit: file.unit.as_deref(),
        start: start.map(vertex),
        goals: goals.into_iter().map(vertex).collect(),
        h: graph
            .vertices()
            .iter()
            .filter_map(|&own| Some((own, h.as_ref()?.h(own.unpack()))))
            .collect(),
    };
    let path = options.output.as_deref().unwrap_or("problem.toml".as_ref());
    let text = match extension(path).as_str() {
        "toml" => export.toml(),
        "txt" => export.written(GraphSyntax::Lines)?,
        "py" => export.written(GraphSyntax::Python)?,
        "dot" | "gv" => export.written(GraphSyntax::Dot)?,
        _ => return Err(errors::unknown_notation(path)),
    };
    let has_rules = loaded.rules.say_anything();
    session.tell((has_rules || file.holds_more_than_a_graph()).then(|| errors::left_out().note()));
    Ok(Report::new(Output::bytes(text)))
}
