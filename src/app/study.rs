//! `search heuristic`, `search info` and `search growth`.

use super::options::groups::ROUTE;
use super::options::{Opt, Options, or_default};
use super::presentation::{Format, Presentation};
use super::question_kind::AUDITED;
use super::session::Session;
use super::source::OpenedProblem;
use super::{Output, Report, errors};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::lang::Lang;
use crate::base::message::Message;
use crate::engine::trace::Audience;
use crate::problem::file::Query;
use crate::problem::{self, Kind, Problem};
use crate::report::audit::{self, AuditReport, Detail, MOST_ROWS};
use crate::report::{Length, charts, facts, growth, json};
use crate::study::audit::{HeuristicAudit, MAX_STATES, NoTrueCosts, Truth};
use crate::study::exercise::review::Review;
use crate::study::facts::Facts;
use crate::study::growth::{Growth, Machine};

/// The most states whose tables a spreadsheet gets.
const MOST_ROWS_IN_A_SHEET: usize = 20_000;

/// One problem under each heuristic that is checked.
struct Audited {
    loaded: OpenedProblem,
    options: Options,
    lang: Lang,
    problems: Vec<Problem>,
    names: Vec<String>,
    truth: Option<Truth>,
}

impl Audited {
    fn new(loaded: OpenedProblem, options: &Options, lang: Lang) -> Result<Self> {
        let asked: Vec<_> = match (&options.heuristics[..], loaded.file.table_names().count()) {
            ([], 0) => vec![None],
            ([], _) => loaded.file.heuristics().into_iter().map(Some).collect(),
            (names, _) => names.iter().cloned().map(Some).collect(),
        };
        let informed = |heuristic| {
            loaded.file.informed(&Query {
                heuristic,
                ..options.query()
            })
        };
        let (mut problems, names): (Vec<_>, Vec<_>) =
            asked.into_iter().map(informed).collect::<Result<_>>()?;
        if !problems[0].has_goal() {
            return Err(problem::errors::needs_goal(errors::an_audit()));
        }
        let truth = match Truth::new(&problems[0]) {
            Ok(truth) => Some(truth),
            Err(NoTrueCosts::TooManyStates) => None,
            Err(NoTrueCosts::CostOverflow) => {
                return Err(
                    Diagnostic::new(errors::true_costs_overflow(), errors::larger_unit()).stopped(),
                );
            }
        };
        // A formula is slower than a table, and must fail now, not while the JSON is being written.
        if let (Some(truth), Kind::Space) = (&truth, loaded.file.kind()) {
            for problem in &mut problems {
                problem.heuristic = problem.heuristic.remembered(&truth.states);
            }
        }
        Ok(Self {
            loaded,
            options: options.clone(),
            lang,
            problems,
            names,
            truth,
        })
    }

    /// How much a document shows: as much as was asked for, if the states are few enough.
    fn detail(&self, presentation: Presentation) -> Result<Detail> {
        let most_rows = match presentation.format.audience() {
            Audience::Sheet => MOST_ROWS_IN_A_SHEET,
            _ => MOST_ROWS,
        };
        let states = self
            .truth
            .as_ref()
            .map_or(usize::MAX, |truth| truth.states.len());
        let is_worked =
            self.loaded.is_worked_map(&self.options, presentation) && states <= audit::MOST_ACROSS;
        let has_tables = states <= most_rows && !self.options.summary;
        match (self.options.blank, has_tables) {
            (true, true) => Ok(Detail::Blank),
            (true, false) => Err(errors::too_many_to_fill().stopped()),
            (false, true) if is_worked => Ok(Detail::Worked),
            (false, true) => Ok(Detail::Tables),
            (false, false) => Ok(Detail::Summary),
        }
    }

    fn reports(&self, detail: Detail) -> Vec<AuditReport<'_>> {
        let methods = AUDITED.map(|algorithm| self.loaded.method(algorithm, &self.options));
        let report = |(problem, name)| {
            let audit = HeuristicAudit::new(self.truth.as_ref()?, problem);
            let best_nodes = (detail != Detail::Summary).then(|| audit.best_nodes(methods));
            Some(AuditReport {
                notation: self.loaded.notation(problem, self.lang, &self.options),
                name,
                audit,
                best_nodes: best_nodes.flatten(),
            })
        };
        self.problems
            .iter()
            .zip(self.names.iter().map(String::as_str))
            .filter_map(report)
            .collect()
    }
}

pub fn audit(session: &Session) -> Result<Report> {
    let (loaded, options, lang) = (session.problem()?, &session.options, session.lang());
    let presentation = session.presentation(if options.blank { &[] } else { &[Format::Svg] })?;
    options.check_rules(&AUDITED)?;
    let audited = Audited::new(loaded, options, lang)?;
    let too_large = Message::worded(|lang| lang.too_large_to_check(lang.count(MAX_STATES)));
    let stop = audited
        .truth
        .is_none()
        .then(|| Diagnostic::new(too_large, errors::smaller_problem()));

    if presentation.format == Format::Json {
        options.refuse(&[Opt::Blank], errors::on("json"))?;
        let detail = if options.summary {
            Detail::Summary
        } else {
            Detail::Tables
        };
        let write = move |out: &mut dyn std::io::Write| {
            json::analysis::audits(&audited.names, &audited.reports(Detail::Summary), detail)
                .write(out)
        };
        return Ok(Report::unless_stopped(Output::stream(write), stop));
    }

    let detail = audited.detail(presentation)?;
    let reports = audited.reports(detail);
    let mut document = audit::document(lang, audited.loaded.title(lang), &reports, detail);
    if detail == Detail::Summary {
        presentation.add_summary(&mut document, || audit::summary_table(lang, &reports));
    }
    let output = match detail {
        Detail::Blank => presentation.document(document),
        _ => presentation.illustrated(document, || charts::audits(&reports))?,
    };
    Ok(Report::unless_stopped(output, stop))
}

pub fn info(session: &Session) -> Result<Report> {
    let (loaded, options, lang) = (session.problem()?, &session.options, session.lang());
    let (presentation, file) = (session.presentation(&[])?, &loaded.file);
    if file.kind() == Kind::Queens {
        options.refuse(ROUTE, errors::on_queens())?;
        let (size, _) = file.queens(None)?;
        let document = || facts::queens(lang, loaded.title(session.lang()), size);
        return Ok(Report::new(
            presentation.either(document, || json::analysis::queens(size)),
        ));
    }
    let problem = file.blind(&options.query())?;
    let _progress = session.progress(errors::measuring(), None);
    let facts = Facts::new(&problem);
    let informed = file
        .informed(&options.query())
        .ok()
        .map(|(problem, _)| problem);
    let method = |algorithm| loaded.method(algorithm, options);
    let review = Review::new(
        informed.as_ref().unwrap_or(&problem),
        informed.is_some(),
        &method,
    );
    let length = if presentation.format.audience() == Audience::Reader {
        Length::Readable
    } else {
        Length::Whole
    };
    let notation = loaded.notation(&problem, lang, options);
    let document = || {
        facts::document(
            notation,
            loaded.title(lang),
            &facts,
            review.as_ref(),
            length,
        )
    };
    Ok(Report::new(presentation.either(document, || {
        json::analysis::facts(&problem, &facts, review.as_ref())
    })))
}

pub fn growth(session: &Session) -> Result<Report> {
    let (options, lang) = (&session.options, session.lang());
    let machine = Machine {
        nodes_per_second: options.rate.unwrap_or(1_000_000) as f64,
        bytes_per_node: options.node_size.unwrap_or(1000).max(1) as f64,
    };
    let branching = or_default(&options.branching, &[10]);
    let depths = or_default(&options.levels, &[4, 6, 8, 10, 12, 14]);
    let trees: Vec<_> = branching
        .iter()
        .flat_map(|&b| depths.iter().map(move |&d| Growth::new(b, d)))
        .collect();
    let output = session.presentation(&[Format::Svg])?.any(
        || growth::document(lang, &trees, machine),
        || Ok(charts::growth(lang, &trees)),
        || json::analysis::growth(&trees, machine),
    )?;
    Ok(Report::new(output))
}
