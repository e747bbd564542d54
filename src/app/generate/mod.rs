//! `search generate`.

mod sheets;
mod variants;

use std::path::Path;

use self::variants::Drawn;
use super::exam::folder::{self, ROSTER};
use super::exam::{self, Exam, QuestionKind};
use super::options::groups::{RULES, TUNING};
use super::options::{Opt, Options};
use super::presentation::Format;
use super::session::Session;
use super::{Folder, Host, Output, Purpose, Report, errors};
use crate::base::diagnostic::Result;
use crate::base::message::Message;
use crate::class::roster::Roster;
use crate::class::table::at_line;
use crate::study::exercise::{MAX_VARIANTS, Requirement, Seed, VERDICTS};

pub fn run(session: &Session) -> Result<Report> {
    let (options, argument) = (&session.options, &session.arguments()[0]);
    let kinds = QuestionKind::list(session.host, argument)?;
    let mut exam = match &kinds {
        Some(kinds) => Exam::short(session, kinds)?,
        None => {
            let exam = Exam::open(session, argument)?;
            options.refuse(&[TUNING, RULES].concat(), exam::errors::on_an_exam())?;
            exam
        }
    };
    let format = options.sheet_format.unwrap_or(Format::Html);
    let path = options.out.clone().unwrap_or("exam".into());
    sheets::check_format(format, &exam)?;
    refuse_taken(session.host, &path)?;
    let roster = folder::given_roster(session)?;
    let default_count = (kinds.is_some() || exam.own().next().is_none()).then_some(1);
    let order = order(session, &exam, roster.as_ref(), default_count)?;
    // The record must give the same maps again, each to the same student.
    let students = roster.as_ref().map_or(0, |roster| roster.entries.len());
    exam.is_shared = order.count.is_some_and(|count| (count as usize) < students);
    exam.mixes_verdicts = Some(mixes_verdicts(&exam, &order));

    let Drawn {
        variants,
        mut files,
        requirements,
        notes,
    } = variants::draw(session, &exam, &order)?;
    let codes: Vec<_> = variants
        .iter()
        .map(|variant| variant.code.clone())
        .collect();
    let roster = roster.unwrap_or_default().deal(&codes).map_err(|entry| {
        let error =
            exam::errors::other_code(Message::typed(entry.code.as_deref().unwrap_or_default()));
        let file = options.roster.clone().unwrap_or_default();
        at_line(error, &file.display().to_string(), entry.line)
    })?;
    let posed = exam.pose(variants)?;
    files.extend(sheets::files(
        session, &exam, &roster, &codes, &posed, format,
    ));
    files.push((ROSTER.to_owned(), roster.csv(session.lang())));
    files.extend(exam.record(session, &order)?);

    let done = summary(&exam, posed.len(), &requirements, &path);
    let folder = Some(Folder {
        path,
        purpose: Purpose::Exam,
        files,
    });
    Ok(Report {
        folder,
        notes,
        ..Report::new(Output::bytes(done.word(session.lang()) + ".\n"))
    })
}

/// What was written, and what its variants have in common.
fn summary(exam: &Exam, variants: usize, requirements: &[Requirement], path: &Path) -> Message {
    let mut done = exam::errors::wrote(variants, path);
    if !requirements.is_empty() {
        done = exam::errors::each_with(done, Message::words(requirements));
    }
    if exam.mixes_verdicts == Some(true) && variants >= VERDICTS.len() {
        done = exam::errors::and_mixed(done);
    }
    done
}

/// Whether the variants get heuristics of different verdicts. That would change the maps of a file
/// that holds its seed, so such a file must ask for it.
fn mixes_verdicts(exam: &Exam, order: &Options) -> bool {
    let is_wanted = exam
        .mixes_verdicts
        .unwrap_or(exam.variants.exam_seed.is_none());
    exam.asks(QuestionKind::Heuristic) && is_wanted && order.require.is_empty()
}

/// What is asked of the variants: the command line comes before the file.
fn order(
    session: &Session,
    exam: &Exam,
    roster: Option<&Roster>,
    default_count: Option<u32>,
) -> Result<Options> {
    let (typed, mut order) = (&session.options, exam.variants.clone());
    if exam
        .own()
        .all(|question| question.kind == QuestionKind::HillClimbing)
    {
        typed.refuse(&[Opt::Nodes, Opt::Require], exam::errors::without_maps())?;
    }
    // An exam that is made again keeps all its variants, even if a student has left.
    let kept = order
        .count
        .filter(|_| order.exam_seed.is_some() && roster.is_some_and(Roster::has_codes));
    let students = roster.map(|roster| (roster.entries.len() as u32).max(kept.unwrap_or(0)));
    let count = typed
        .count
        .or(order.count.filter(|_| exam.is_shared))
        .or(students)
        .or(order.count)
        .or(default_count)
        .ok_or_else(exam::errors::needs_class)?;
    if count > MAX_VARIANTS {
        return Err(exam::errors::large_class(count, MAX_VARIANTS).stopped());
    }
    let draw_seed = || session.host.seed().map(Seed).map_err(errors::no_seed);
    let seed = typed.exam_seed.or(order.exam_seed);
    order.exam_seed = Some(seed.map_or_else(draw_seed, Ok)?);
    (order.count, order.nodes) = (Some(count), typed.nodes.or(order.nodes));
    if !typed.require.is_empty() {
        order.require.clone_from(&typed.require);
    }
    Ok(order)
}

fn refuse_taken(host: &dyn Host, folder: &Path) -> Result<()> {
    if host.file(folder).is_ok() {
        return Err(errors::not_a_folder(folder));
    }
    let earlier = host
        .list(folder)
        .into_iter()
        .flatten()
        .filter(|path| folder::is_entry(path))
        .min();
    earlier.map_or(Ok(()), |earlier| {
        Err(errors::earlier_exam(earlier.as_path()))
    })
}
