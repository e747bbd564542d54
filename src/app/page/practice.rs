//! A search done by hand. The host keeps the moves, and gets back where they lead.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::answer::lexicon::Lexicon;
use crate::app::commands::Command;
use crate::app::session::Session;
use crate::app::source::OpenedProblem;
use crate::app::trace::{pose, too_long};
use crate::app::{Host, Request, Result, errors};
use crate::base::cost::Cost;
use crate::base::diagnostic::diagnostics;
use crate::base::message::Message;
use crate::document::figure::Focus;
use crate::document::format::{html, svg};
use crate::engine::Limits;
use crate::engine::trace::{self, TurnRange};
use crate::judge::practice::{self, Practice, Stage};
use crate::judge::{AskedColumn, Exercise, Marking, Prices, Terms};
use crate::problem::Problem;
use crate::report::EACH_ROUND;
use crate::report::practice::PracticeReport;
use crate::report::scenery::{Labels, ProblemPicture};

/// A search of more turns is too long to do by hand.
const MOST_TURNS: u64 = 300;

diagnostics! {
    cannot_practise(command) {
        "{command} cannot be practised turn by turn", "on ne peut pas s’exercer tour par tour à {command}"
        => "choose a search that has one frontier, such as bfs or astar",
           "choisissez une recherche à une seule frontière, comme bfs ou astar",
    }
    too_long_by_hand(most) {
        "this search takes more than {most} turns, too many to do by hand",
        "cette recherche prend plus de {most} tours, trop pour la faire à la main"
        => "choose a smaller problem, a nearer goal or another algorithm",
           "choisissez un problème plus petit, un but plus proche ou un autre algorithme",
    }
    not_a_number(typed) {
        "`{typed}` is not a number", "`{typed}` n’est pas un nombre"
        => "write it like 12 or 7.5", "écrivez par exemple 12 ou 7,5",
    }
    out_of_turn() {
        "this move does not answer the question", "ce coup ne répond pas à la question"
        => "start again", "recommencez",
    }
}

/// States go by their names, and numbers are as the student typed them.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "move", rename_all = "lowercase")]
pub enum TypedMove {
    Pop { state: String, g: Option<String> },
    Enter { entries: Vec<TypedSuccessor> },
    Stop,
    Bound { bound: String },
    Result { path: Vec<String>, cost: String },
}

#[derive(Clone, Debug, Deserialize)]
pub struct TypedSuccessor {
    pub state: String,
    /// One for each of the board's `fields`.
    pub numbers: Vec<String>,
}

/// Where a practice stands. `figure`, `record` and `mark` are markup, and the rest is text.
#[derive(Serialize)]
pub struct Board {
    /// The move that is asked for, or `done`.
    pub stage: &'static str,
    pub is_begun: bool,
    pub may_stop: bool,
    /// What the last turn did.
    pub told: String,
    /// The limit, the threshold or the width that is in force.
    pub bound: Option<String>,
    pub question: String,
    pub hint: String,
    /// What is wrong with the last move, which is to be tried again.
    pub mistakes: Vec<String>,
    pub choices: Vec<Choice>,
    /// The letters of the numbers that an entry takes.
    pub fields: Vec<&'static str>,
    figure: Option<String>,
    focus: Option<[[i32; 2]; 4]>,
    spots: Vec<PagePoint>,
    /// The rules, and the table so far.
    pub record: String,
    pub mark: Option<String>,
    /// From 0 to 1, once it is done.
    pub score: Option<f64>,
}

#[derive(Serialize)]
pub struct Choice {
    pub state: String,
    pub detail: String,
    pub g: Option<String>,
}

/// Where a state is in the figure.
#[derive(Serialize)]
struct PagePoint {
    state: String,
    x: f64,
    y: f64,
    radius: f64,
}

/// Plays `moves`, right and wrong, from the start of the search that `request` names.
///
/// ```
/// use search::app::page::{TypedMove, practise};
/// use search::app::{Files, Request};
///
/// let request = Request::new("bfs", ["senegal"])?.with("lang", "en")?;
/// let pop = TypedMove::Pop { state: "Touba".into(), g: None };
/// let board = practise(&Files::default(), &request, &[pop])?;
/// assert_eq!(board.mistakes, ["Touba is not in the frontier, so it cannot leave it."]);
/// # Ok::<(), search::app::Diagnostic>(())
/// ```
pub fn practise(host: &dyn Host, request: &Request, moves: &[TypedMove]) -> Result<Board> {
    Session::run(host, request, |session| {
        replay(session, &request.command, moves)
    })
}

fn replay(session: &Session, command: &Command, moves: &[TypedMove]) -> Result<Board> {
    let (loaded, exercise) = exercise(session, command)?;
    let (problem, method) = (&exercise.marking.problem, exercise.method);
    problem.try_formulas()?;
    session.settle_formulas()?;
    let mut practice = Practice::new(&exercise);
    for typed in moves {
        let played = typed.read(problem, &practice)?;
        practice.play(&played).map_err(|_| out_of_turn())?;
    }
    let turns = Some(TurnRange::ALL);
    let request = trace::TraceRequest {
        turns,
        ..EACH_ROUND
    };
    let trace = trace::record(problem, method, Limits::default(), &exercise.run, request);
    let report = PracticeReport {
        notation: loaded.notation(problem, session.lang(), &session.options),
        title: loaded.title(session.lang()),
        method,
        practice: &practice,
        trace: &trace.map_err(too_long)?,
    };
    Ok(Board {
        is_begun: !moves.is_empty(),
        ..Board::of(&report)
    })
}

fn exercise(session: &Session, command: &Command) -> Result<(OpenedProblem, Exercise)> {
    let algorithm = match *command {
        Command::Search(algorithm) if !algorithm.has_own_loop() => algorithm,
        _ => return Err(cannot_practise(command.name())),
    };
    let loaded = session.problem()?;
    let options = session.options.tuned_like(&loaded.tuning);
    options.check_rules(&[algorithm])?;
    options.check_tuning(&[algorithm])?;
    let method = options.sized(loaded.method(algorithm, &options))?;
    let problem = options.posed_to(pose(session, &loaded, method)?.0, algorithm)?;
    if problem.is_hopeless() {
        return Err(errors::hopeless());
    }
    let marking = Marking {
        lexicon: Lexicon::of(&problem, loaded.file.unit.as_deref()),
        problem,
        terms: Terms {
            columns: AskedColumn::VARIANTS.to_vec(),
            any_ties: false,
            prices: Prices::default(),
        },
    };
    match Exercise::new(Arc::new(marking), method) {
        Ok(exercise) if exercise.run.counts.turns <= MOST_TURNS => Ok((loaded, exercise)),
        _ => Err(too_long_by_hand(MOST_TURNS).stopped()),
    }
}

fn number(typed: &str) -> Result<Cost> {
    let number = typed.trim().replace(',', ".").parse();
    number.map_err(|_| not_a_number(Message::typed(typed)))
}

impl TypedMove {
    fn read(&self, problem: &Problem, practice: &Practice) -> Result<practice::PracticeMove> {
        let named = |name: &String| problem.space.state(name);
        let letters = practice.numbers();
        let entry = |entry: &TypedSuccessor| {
            if entry.numbers.len() != letters.len() {
                return Err(out_of_turn());
            }
            let numbers = letters.iter().zip(&entry.numbers);
            let numbers = numbers.map(|(&letter, typed)| Ok((letter, number(typed)?)));
            Ok(practice::AdmittedSuccessor {
                state: named(&entry.state)?,
                numbers: numbers.collect::<Result<_>>()?,
            })
        };
        Ok(match self {
            Self::Pop { state, g } => {
                practice::PracticeMove::Pop(named(state)?, g.as_deref().map(number).transpose()?)
            }
            Self::Enter { entries } => {
                practice::PracticeMove::Enter(entries.iter().map(entry).collect::<Result<_>>()?)
            }
            Self::Stop => practice::PracticeMove::Stop,
            Self::Bound { bound } => practice::PracticeMove::Bound(number(bound)?),
            Self::Result { path, cost } => {
                let states = path.iter().map(named).collect::<Result<_>>()?;
                practice::PracticeMove::Result(states, number(cost)?)
            }
        })
    }
}

impl Board {
    fn of(report: &PracticeReport) -> Self {
        let (practice, problem) = (report.practice, report.notation.problem);
        let (question, hint) = report.question();
        let is_done = practice.stage == Stage::Done;
        let choices = report.choices().into_iter().map(|choice| Choice {
            state: problem.name(choice.state),
            detail: choice.detail.to_string(),
            g: choice.g.map(|g| g.to_string()),
        });
        let mut board = Self {
            stage: practice.stage.into(),
            is_begun: false,
            may_stop: practice.may_stop(),
            told: report.told().to_string(),
            bound: report.bound().map(|bound| bound.to_string()),
            question: question.to_string(),
            hint: hint.to_string(),
            mistakes: report.mistakes().iter().map(ToString::to_string).collect(),
            choices: choices.collect(),
            fields: practice.numbers().iter().map(|one| one.letter()).collect(),
            figure: None,
            focus: None,
            spots: Vec::new(),
            record: html::fragment(&report.record()),
            mark: is_done.then(|| html::fragment(&report.mark())),
            score: is_done.then(|| practice.sum().score()),
        };
        if let Some(scenery) =
            ProblemPicture::light(report.notation, Labels::for_method(report.method))
        {
            board.draw(report, &scenery);
        }
        board
    }

    fn draw(&mut self, report: &PracticeReport, scenery: &ProblemPicture) {
        let figure = scenery.frame(&report.scene());
        self.figure = Some(svg::still(&figure, &report.task().to_string()).into_string());
        self.focus = figure.focus.map(Focus::numbers);
        let spots = scenery.spots().into_iter().map(|spot| PagePoint {
            state: report.notation.problem.name(spot.state),
            x: spot.centre.x,
            y: spot.centre.y,
            radius: spot.radius,
        });
        self.spots = spots.collect();
    }
}
