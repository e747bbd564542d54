//! `search generate`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::options::{self, Options};
use super::presentation::Format;
use super::session::Session;
use super::trace::too_long;
use super::{Folder, Host, Output, Purpose, Report, faults};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::Keyword;
use crate::base::lang::{Lang, Style};
use crate::base::message::Message;
use crate::document::format::{self, Markup, moodle, svg};
use crate::document::quiz::Question;
use crate::document::{Document, Figure};
use crate::engine::rules::{Algorithm, Choices};
use crate::engine::trace::{self, Audience, Request, Trace};
use crate::engine::{self, Limits, Method, Run};
use crate::problem::file::{self, Query};
use crate::problem::{Kind, Problem};
use crate::report::Notation;
use crate::report::exam::{self, Paper};
use crate::report::scenery::{Labels, Scenery};
use crate::report::search::SearchReport;
use crate::study::exercise::{self, Brief, Requirement, Seed, Unmet, Variant};

/// What an exam puts in its folder, whatever the extension.
const ENTRIES: [&str; 5] = ["problems", "sheets", "keys", "all-sheets", "moodle"];
/// The file that keeps the seed.
const RECORD: &str = "exam.toml";

/// One search of one variant, done from its problem file as anyone would do it.
type Solved = (Problem, Method, Run, Trace);

pub fn run(session: &Session) -> Result<Report> {
    let (options, lang) = (&session.options, session.lang());
    let (format, path) = (
        options.sheet_format.unwrap_or(Format::Html),
        options.out.clone().unwrap_or("exam".into()),
    );
    if !matches!(
        format,
        Format::Html | Format::Markdown | Format::Latex | Format::Typst | Format::Moodle
    ) {
        return Err(faults::not_a_sheet(format.word()));
    }
    refuse_taken(session.host, &path)?;
    let brief = brief(session)?;
    let _progress = session.progress(faults::making_maps(), None);
    let variants = exercise::generate(&brief).map_err(|unmet| refusal(&unmet, brief.nodes))?;
    let solved = variants
        .par_iter()
        .map(|one| solve(one, &brief, options, format))
        .collect::<Result<Vec<_>>>()?;
    let papers: Vec<_> = variants
        .par_iter()
        .zip(&solved)
        .map(|(variant, solved)| paper(variant, solved, lang))
        .collect();
    let problems = variants.iter().map(|variant| {
        (
            format!("problems/{}.toml", variant.code),
            variant.toml.clone(),
        )
    });
    let files = problems
        .chain(pages(&papers, format, lang))
        .chain([(RECORD.to_owned(), record(brief.seed))]);
    let files = files
        .map(|(name, text)| (name, text.into_bytes()))
        .collect();

    let names: Vec<_> = brief
        .requirements
        .iter()
        .map(|requirement| requirement.word())
        .collect();
    let each = if names.is_empty() {
        String::new()
    } else {
        format!(", each with: {}", names.join(", "))
    };
    // Scripts read this line, so it is the same in every language.
    let done = format!(
        "Wrote {} variant(s) to {}{each}.\n",
        variants.len(),
        path.display()
    );
    let folder = Some(Folder {
        path,
        purpose: Purpose::Exam,
        files,
    });
    Ok(Report {
        folder,
        ..Report::new(Output::bytes(done))
    })
}

fn refuse_taken(host: &dyn Host, folder: &Path) -> Result<()> {
    if host.file(folder).is_ok() {
        return Err(faults::not_a_folder(folder));
    }
    let is_ours = |path: &PathBuf| {
        let (name, stem) = (
            path.file_name().unwrap_or_default(),
            path.file_stem().unwrap_or_default(),
        );
        name.eq_ignore_ascii_case(RECORD)
            || ENTRIES.iter().any(|entry| stem.eq_ignore_ascii_case(entry))
    };
    let earlier = host
        .list(folder)
        .into_iter()
        .flatten()
        .filter(is_ours)
        .min();
    earlier.map_or(Ok(()), |earlier| {
        Err(faults::earlier_exam(earlier.as_path()))
    })
}

/// The seed is a string, since a TOML integer has only 64 bits.
fn record(seed: Seed) -> String {
    format!(
        "# Keep this file from students: the seed gives every map and every key.\nseed = \"{seed}\"\n"
    )
}

fn brief(session: &Session) -> Result<Brief> {
    let (options, typed) = (&session.options, session.arguments()[0].to_string_lossy());
    let algorithms = typed
        .split(',')
        .map(options::algorithm)
        .collect::<Result<Vec<_>>>()?;
    options.check_tuning(&algorithms)?;
    options.check_rules(&algorithms)?;
    let (rules, nodes) = (options.layer(), options.nodes.unwrap_or(7) as usize);
    let method = |&algorithm: &Algorithm| {
        options.sized(Method::new(
            algorithm,
            Choices::default().resolve(algorithm, Kind::Graph, &rules),
        ))
    };
    let draw_seed = || session.host.seed().map(Seed).map_err(faults::no_seed);
    Ok(Brief {
        methods: algorithms.iter().map(method).collect::<Result<_>>()?,
        weight: options.weight,
        rules,
        requirements: match &options.require[..] {
            [] => Requirement::defaults(&algorithms, nodes),
            asked => asked.to_vec(),
        },
        nodes,
        count: options.count.unwrap_or(1) as usize,
        seed: options.exam_seed.map_or_else(draw_seed, Ok)?,
        lang: session.lang(),
    })
}

fn refusal(unmet: &Unmet, nodes: usize) -> Diagnostic {
    match unmet {
        Unmet::Contradiction(a, b) => faults::contradiction(a.word(), b.word()),
        Unmet::Lacking(lacking) if lacking.is_empty() => faults::no_fit_map(nodes),
        Unmet::Lacking(lacking) => {
            faults::no_map(nodes, Message::list(lacking.iter().map(|one| one.word())))
        }
        Unmet::Repeats(count) => faults::too_few_variants(*count),
    }
}

fn solve(
    variant: &Variant,
    brief: &Brief,
    options: &Options,
    format: Format,
) -> Result<Vec<Solved>> {
    let (file, query, limits) = (
        file::parse(&variant.toml)?,
        Query::default(),
        Limits::default(),
    );
    let problem = file
        .informed(&query)
        .map(|(problem, _)| problem)
        .or_else(|_| file.blind(&query))?;
    let request = Request {
        audience: Audience::Reader,
        turns: None,
        turns_of_rounds: format == Format::Moodle,
    };
    let solve = |&method: &Method| {
        let problem = options.posed_to(problem.clone(), method.algorithm)?;
        let run = engine::solve(&problem, method, limits);
        let trace = trace::record(&problem, method, limits, &run, request).map_err(too_long)?;
        Ok((problem, method, run, trace))
    };
    brief.methods.iter().map(solve).collect()
}

fn paper<'a>(variant: &'a Variant, solved: &'a [Solved], lang: Lang) -> Paper<'a> {
    let report = |(problem, method, run, trace): &'a Solved| {
        SearchReport::new(
            Notation::new(problem, lang, Style::Exercise, None),
            *method,
            run,
            Some(trace),
        )
    };
    let searches: Vec<_> = solved.iter().map(report).collect();
    let shows_h = searches
        .iter()
        .any(|search| search.method.rules.need_h(search.method.algorithm));
    let figure = Scenery::new(
        searches[0].notation,
        if shows_h {
            Labels::WithH
        } else {
            Labels::Names
        },
    )
    .map(|scenery| scenery.figure(None))
    .unwrap_or_default();
    Paper {
        code: &variant.code,
        figure: Figure {
            file: Some(format!("{}.svg", variant.code)),
            ..figure
        },
        searches,
    }
}

/// Each file's path in the exam's folder, and its text.
fn pages(papers: &[Paper], format: Format, lang: Lang) -> Vec<(String, String)> {
    let Some(markup) = format.markup() else {
        let rows = exam::blank_rows(papers, |search| search.run.counts.turns as usize);
        let questions: Vec<_> = papers
            .iter()
            .map(|paper| Question::new(paper, &rows))
            .collect();
        return vec![(
            "moodle.xml".to_owned(),
            moodle::render(&format!("{} {}", lang.exam(), papers[0].code), &questions),
        )];
    };
    let (rows, extension) = (
        exam::blank_rows(papers, exam::rows_needed),
        format.extension(),
    );
    let render = |document: &Document| {
        format::render(
            document,
            markup,
            format::Options {
                standalone: true,
                terminal: None,
            },
        )
    };
    let files = |paper: &Paper| {
        let mut files = Vec::new();
        for (folder, document) in [("sheets", paper.sheet(&rows)), ("keys", paper.key())] {
            files.push((
                format!("{folder}/{}.{extension}", paper.code),
                render(&document),
            ));
            files.extend((markup == Markup::Markdown).then(|| {
                (
                    format!("{folder}/{}.svg", paper.code),
                    svg::file(&paper.figure, paper.code),
                )
            }));
        }
        files
    };
    // Markdown has no pages to print.
    let all = if markup == Markup::Markdown {
        None
    } else {
        exam::bound(papers.iter().map(|paper| paper.sheet(&rows)))
    };
    papers
        .iter()
        .flat_map(files)
        .chain(all.map(|all| (format!("all-sheets.{extension}"), render(&all))))
        .collect()
}
