//! Each student's code, map and board.

use std::path::Path;

use crate::app::errors;
use crate::app::exam::folder::{BOARDS, MAPS};
use crate::app::exam::{self, Exam, QuestionKind, Variant};
use crate::app::options::Options;
use crate::app::session::Session;
use crate::app::source::OpenedProblem;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::Keyword;
use crate::base::message::Message;
use crate::engine::Method;
use crate::engine::rules::Algorithm;
use crate::problem;
use crate::study::exercise::{self, Requirement, Seed, Specification, Unmet, VERDICTS};

const DEFAULT_NODES: u32 = 7;
const DEFAULT_QUEENS: u32 = 5;

#[derive(Default)]
pub struct Drawn {
    pub variants: Vec<Variant>,
    /// Their problem files.
    pub files: Vec<(String, Vec<u8>)>,
    /// What each map has.
    pub requirements: Vec<Requirement>,
    pub notes: Vec<Diagnostic>,
}

/// `order` has a count and a seed.
pub fn draw(session: &Session, exam: &Exam, order: &Options) -> Result<Drawn> {
    let count = order.count.unwrap_or(1) as usize;
    let seed = order.exam_seed.unwrap_or(Seed(0));
    let mut drawn = Drawn::default();
    let (codes, maps): (Vec<_>, Vec<_>) = match brief(session, exam, order, seed)? {
        Some(brief) => drawn
            .maps(session, brief, order, exam.mixes_verdicts == Some(true))?
            .into_iter()
            .map(|map| (map.code, Some(map.toml)))
            .unzip(),
        None => exercise::codes(count, seed)
            .into_iter()
            .map(|code| (code, None))
            .unzip(),
    };
    let mut boards = Vec::new().into_iter();
    if exam.asks(QuestionKind::HillClimbing) {
        let size = exam.queens.unwrap_or(DEFAULT_QUEENS) as usize;
        boards = exercise::boards(size, count, seed)
            .map_err(exam::errors::too_few_boards)?
            .into_iter();
    }
    for (code, map) in codes.into_iter().zip(maps) {
        let board = boards.next().map(|board| {
            let (lang, size, start) = (session.lang().word(), board.size(), board.rows());
            format!(
                "kind = \"queens\"\ntitle = \"{code}\"\nlang = \"{lang}\"\n\
                 size = {size}\nstart = {start:?}\n"
            )
        });
        // A sheet is made from the problem's file, as its marks will be.
        let mut load = |folder: &str, text: String| {
            let path = format!("{folder}/{code}.toml");
            let loaded =
                OpenedProblem::read(session.host, &text, Path::new(&path), &Default::default());
            drawn.files.push((path, text.into_bytes()));
            loaded
        };
        let map = map.map(|text| load(MAPS, text)).transpose()?;
        let board = board.map(|text| load(BOARDS, text)).transpose()?;
        drawn.variants.push(Variant {
            code: Some(code),
            map,
            board,
        });
    }
    Ok(drawn)
}

impl Drawn {
    /// A default requirement that cannot be met under the rules is dropped, and the teacher is
    /// told.
    fn maps(
        &mut self,
        session: &Session,
        mut brief: Specification,
        order: &Options,
        mixes_verdicts: bool,
    ) -> Result<Vec<exercise::GeneratedMap>> {
        let progress = session.progress(errors::making_maps(), Some(brief.count as u64));
        let generate = if mixes_verdicts {
            brief.requirements.retain(|own| !VERDICTS.contains(own));
            exercise::generate_mixed
        } else {
            exercise::generate
        };
        let mut maps = generate(&brief, &progress);
        if let Err(Unmet::Lacking(lacking)) = &maps
            && order.require.is_empty()
            && (1..brief.requirements.len()).contains(&lacking.len())
        {
            let words = Message::words(lacking);
            self.notes.push(exam::errors::waived(words).warning());
            brief
                .requirements
                .retain(|requirement| !lacking.contains(requirement));
            maps = generate(&brief, &progress);
        }
        self.requirements = brief.requirements;
        maps.map_err(|unmet| refusal(&unmet, brief.nodes))
    }
}

/// None if no question is on the student's own map.
/// The first question on a search decides how it is tried.
fn brief(
    session: &Session,
    exam: &Exam,
    order: &Options,
    seed: Seed,
) -> Result<Option<Specification>> {
    let (mut methods, mut weight) = (Vec::<Method>::new(), None);
    let mut questions: Vec<_> = exam.own().collect();
    questions.sort_by_key(|question| question.kind == QuestionKind::Heuristic);
    for question in questions {
        // The check of a heuristic is worth doing on a map that is fit for A*.
        let algorithm = match question.kind {
            QuestionKind::Search(algorithm) => algorithm,
            QuestionKind::Heuristic => Algorithm::Astar,
            QuestionKind::HillClimbing | QuestionKind::ByHand => continue,
        };
        let rules = exam
            .rules
            .resolve(algorithm, problem::Kind::Graph, &question.options.layer());
        let method = question.options.sized(Method::new(algorithm, rules));
        let method = method.map_err(|error| exam.locate(question, error))?;
        if methods.iter().all(|earlier| earlier.algorithm != algorithm) {
            methods.push(method);
            weight = weight.or(question.options.weight);
        }
    }
    if methods.is_empty() {
        return Ok(None);
    }
    let nodes = order.nodes.unwrap_or(DEFAULT_NODES) as usize;
    let requirements = match &order.require[..] {
        [] => Requirement::defaults(&methods, nodes),
        asked => asked.to_vec(),
    };
    let rules = exam.rules.general.clone();
    let count = order.count.unwrap_or(1) as usize;
    Ok(Some(Specification {
        methods,
        weight,
        rules,
        requirements,
        nodes,
        count,
        seed,
        lang: session.lang(),
    }))
}

fn refusal(unmet: &Unmet, nodes: usize) -> Diagnostic {
    match unmet {
        Unmet::Contradiction(a, b) => errors::contradiction(a.word(), b.word()),
        Unmet::Lacking(lacking) if lacking.is_empty() => errors::no_fit_map(nodes),
        Unmet::Lacking(lacking) => errors::no_map(nodes, Message::words(lacking)),
        // The last of them came by luck, which another seed may not have.
        Unmet::Repeats(count) => errors::too_few_variants(*count, (count * 2 / 3).max(1)),
    }
}
