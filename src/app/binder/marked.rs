//! A binder's class, marked by the tool, and then with the teacher's decisions over it.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::decision::{StoredDecision, Who};
use super::settlement::Settlement;
use super::{Binder, CLASS_LIST, OUT_OF, PAPERS, SHEETS, SOURCE, WORKSHEET};
use crate::answer::doubt::{Cause, Doubt};
use crate::app::check::{self, AskedWork};
use crate::app::exam::PosedQuestion;
use crate::app::options::Opt;
use crate::app::presentation::Format;
use crate::app::session::Session;
use crate::app::{Host, Report, Request, errors};
use crate::base::diagnostic::{Diagnostic, Result, diagnostics, listing};
use crate::base::lang::Lang;
use crate::class::pile::{AllPapers, digest};
use crate::class::worksheet::Worksheet;
use crate::class::{self, Bytes, FileNode, Marker, Student};
use crate::judge::Task;
use crate::judge::scheme::Scheme;

diagnostics! {
    replaced(files) {
        "a later download has replaced these files: {files}", "un téléchargement plus récent a remplacé ces fichiers : {files}"
        => "to mark them instead, remove that download", "pour les corriger plutôt, retirez ce téléchargement"
    }
    unplaced(names) {
        "some of your marks do not count, since their student or their question is no longer there: {names}",
        "certaines de vos notes ne comptent pas, car leur étudiant ou leur question n’est plus là : {names}"
        => "they are kept, and will count again if that comes back", "elles sont conservées, et compteront de nouveau à son retour"
    }
}

pub struct MarkedClass {
    pub title: Option<String>,
    pub scheme: Scheme,
    /// What the paper is out of before it is scaled.
    pub own_out_of: f64,
    /// The questions of each variant.
    pub posed: Vec<Vec<Arc<PosedQuestion>>>,
    pub pile: AllPapers,
    /// With the tool's marks alone.
    pub students: Vec<Student>,
    /// The digest of each one's files.
    works: Vec<String>,
}

/// A student, and a question or else the whole paper.
pub type Target = (usize, Option<usize>);

/// Where each decision stands.
pub struct Decided<'a> {
    pub students: Vec<Student>,
    pub on: BTreeMap<Target, Vec<PlacedDecision<'a>>>,
    /// A note on the decisions that match no student or no question.
    pub note: Option<Diagnostic>,
}

pub struct PlacedDecision<'a> {
    pub path: &'a str,
    pub decision: &'a StoredDecision,
    /// It was made on the work that is there now.
    pub counts: bool,
}

impl Binder {
    /// Does what a request for `check` asks, with this binder for its exam.
    /// It also gives the class as it marked it.
    pub(in crate::app) fn check(
        &self,
        host: &dyn Host,
        request: &Request,
    ) -> Result<(Report, Option<MarkedClass>)> {
        let (root, late) = match &request.arguments[..] {
            [root, late @ ..] => (root.as_path(), late),
            [] => (Path::new(""), &[][..]),
        };
        let (host, request) = (self.mounted(host, root), self.request(root, request));
        let marked = OnceCell::new();
        let check = |session: &Session| self.mark(session, late, &marked);
        let report = crate::app::in_session(&host, &request, check)?;
        Ok((report, marked.into_inner()))
    }

    /// An option that was typed comes before the binder's.
    fn request(&self, root: &Path, typed: &Request) -> Request {
        let exam = if self.paths(SHEETS).next().is_some() {
            SHEETS
        } else {
            SOURCE
        };
        let mut request = typed.clone();
        request.arguments = vec![root.join(exam), root.join(PAPERS)];
        let path = |folder| Some(root.join(self.paths(folder).next()?).into_os_string());
        // With a file to write, a worksheet would take the gradebook's place.
        let needs_worksheet = typed.output().is_none() && typed.value(Opt::Feedback).is_some();
        for (option, value) in [
            (Opt::Roster, path(CLASS_LIST)),
            (Opt::OutOf, self.text(OUT_OF).map(Into::into)),
            (Opt::Worksheet, path(WORKSHEET).filter(|_| needs_worksheet)),
        ] {
            if let (None, Some(value)) = (typed.value(option), value) {
                request.options.push((option, value));
            }
        }
        request
    }

    fn mark(
        &self,
        session: &Session,
        late: &[PathBuf],
        kept: &OnceCell<MarkedClass>,
    ) -> Result<Report> {
        if session.options.format == Some(Format::Gradescope) {
            session.options.refuse(&[Opt::Format], errors::on("zip"))?;
        }
        let subject = AskedWork::named(session)?;
        let (decisions, attributions) = (self.decisions()?, self.attributions()?);
        let mut deliveries = self.deliveries();
        if !late.is_empty() {
            deliveries.push(session.host.answers(late, &[])?);
        }
        let (title, posed) = (subject.assignment.title.clone(), subject.posed.clone());
        let own_out_of = subject.assignment.own_out_of;
        let mark = |marker: &Marker| {
            let worksheet = self.worksheet(session, marker);
            let marker = Marker {
                codes: marker.codes.clone(),
                worksheet: marker.worksheet.or(worksheet.as_ref()),
                ..*marker
            };
            let pile = AllPapers::new(deliveries.clone());
            let given = Vec::from_iter(pile.files.iter().filter_map(|file| {
                let (_, attribution) = attributions
                    .iter()
                    .find(|(_, attribution)| attribution.file == file.digest)?;
                Some((file, &attribution.student))
            }));
            let students = pile.mark(&marker, &given, |who, students| who.among(students));
            session.tell(listing(pile.replaced.clone(), replaced).map(Diagnostic::note));
            MarkedClass {
                title: title.clone(),
                scheme: marker.scheme.clone(),
                own_out_of,
                posed: posed.clone(),
                works: students.iter().map(|student| pile.work(student)).collect(),
                students,
                pile,
            }
        };
        let class = |marker: &Marker| {
            let marked = kept.get_or_init(|| mark(marker));
            let decided = marked.with(&decisions);
            session.tell(decided.note);
            (decided.students, marked.pile.loose(&marked.students))
        };
        let mut subject = subject;
        subject.assignment.class = Some(&class);
        check::mark(session, subject)
    }

    /// It says who is in which group, and so plays a part even where it is not filled.
    fn worksheet(&self, session: &Session, marker: &Marker) -> Option<Worksheet> {
        let path = self.paths(WORKSHEET).next()?;
        let read = Worksheet::read(path, self.file(path)?, marker.scheme.out_of);
        read.map_err(|error| session.tell([error.warning()])).ok()
    }

    fn deliveries(&self) -> Vec<Vec<FileNode>> {
        let mut deliveries: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for path in self.paths(PAPERS) {
            let number = path
                .split('/')
                .nth(1)
                .and_then(|part| part.parse::<u64>().ok());
            let name = path.rsplit('/').next().unwrap_or(path);
            let bytes = Bytes::Stored(Arc::new(Arc::clone(&self.0[path])));
            if !class::is_junk(name) {
                let file = FileNode::file(name, path.to_owned(), bytes);
                deliveries.entry(number).or_default().push(file);
            }
        }
        deliveries.into_values().collect()
    }
}

impl MarkedClass {
    /// Changes with the search that a student was set, and not with its wording or its points.
    /// A question that is marked by hand is nothing but its wording.
    fn asked(&self, (student, question): Target) -> String {
        let student = &self.students[student];
        let posed = self.posed[student.variant].iter().enumerate();
        let gist = |(index, posed): (usize, &Arc<PosedQuestion>)| {
            let word = posed.feedback(Lang::En).word();
            let Task::Search(exercise) = &posed.task else {
                let own = &self.scheme.questions[index];
                let stated = if posed.task.is_by_hand() {
                    &own.text
                } else {
                    &own.given
                };
                let code = student.code.as_deref().unwrap_or_default();
                return format!("{word} {code} {}\n", stated.join(" "));
            };
            let (problem, path) = (&exercise.marking.problem, exercise.run.path());
            let states = path.iter().flat_map(|path| &path.states);
            let names = Vec::from_iter(states.map(|&state| problem.name(state))).join(" ");
            let cost = path.map(|path| path.cost.to_string()).unwrap_or_default();
            format!("{word} {names} {cost} {}\n", exercise.run.counts.turns)
        };
        let meant = posed.filter(|(index, _)| question.is_none_or(|only| only == *index));
        digest(String::from_iter(meant.map(gist)))
    }

    pub fn decision(
        &self,
        target: Target,
        score: f64,
        way: Settlement,
        comment: &str,
    ) -> StoredDecision {
        let (student, question) = (&self.students[target.0], target.1);
        StoredDecision {
            student: Who::of(student),
            paper: paper(student).to_owned(),
            question: question.map(|own| self.scheme.questions[own].id.clone()),
            work: self.works[target.0].clone(),
            asked: self.asked(target),
            score,
            comment: comment.trim().to_owned(),
            way,
        }
    }

    /// A student to whom a class list has given another name is still known by their paper.
    fn target(&self, decision: &StoredDecision) -> Option<Target> {
        let has_work = |&index: &usize| {
            let paper = paper(&self.students[index]);
            self.works[index] == decision.work && paper == decision.paper && !paper.is_empty()
        };
        let by_work = || match Vec::from_iter((0..self.works.len()).filter(has_work))[..] {
            [only] => Some(only),
            _ => None,
        };
        let student = decision.student.among(&self.students).or_else(by_work)?;
        let Some(id) = &decision.question else {
            return Some((student, None));
        };
        // Questions are numbered by their place, so a mark follows its question when that moves.
        let questions = 0..self.scheme.questions.len();
        let is_same = |&index: &usize| self.asked((student, Some(index))) == decision.asked;
        let by_id = self.scheme.questions.iter().position(|own| own.id == *id);
        let question = match Vec::from_iter(questions.filter(is_same))[..] {
            [only] => only,
            _ => by_id?,
        };
        Some((student, Some(question)))
    }

    pub fn with<'a>(&self, decisions: &'a [(String, StoredDecision)]) -> Decided<'a> {
        let (mut on, mut lost) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (path, decision) in decisions {
            match self.target(decision) {
                Some(target) => on.entry(target).or_default().push(PlacedDecision {
                    path,
                    decision,
                    counts: decision.work == self.works[target.0]
                        && decision.asked == self.asked(target),
                }),
                None => lost.push(decision.student.name.clone()),
            }
        }
        let mut students = self.students.clone();
        for (&(student, question), standings) in &mut on {
            standings.sort_by_key(|standing| !standing.counts);
            if standings[0].counts {
                record(&mut students[student], question, standings[0].decision);
            }
        }
        students.iter_mut().for_each(Student::sit_on_paper);
        for (&(student, question), standings) in &on {
            self.revise(&mut students[student], question, &standings[0]);
        }
        lost.sort_unstable();
        lost.dedup();
        let note = listing(lost, unplaced).map(Diagnostic::warning);
        Decided { students, on, note }
    }

    /// The mark of the answer as the teacher has settled it replaces the first one. A decision that
    /// no longer counts is a doubt.
    fn revise(&self, student: &mut Student, question: Option<usize>, standing: &PlacedDecision) {
        let answers = student.answers.iter_mut().zip(&self.posed[student.variant]);
        for (index, (answer, posed)) in answers.enumerate() {
            if !standing.counts && question.is_none_or(|only| only == index) {
                let doubt = Doubt::in_file(Cause::WorkChanged, &answer.file);
                answer.mark.doubt(doubt);
            } else if question == Some(index)
                && let Some(mark) = standing.decision.way.mark(posed)
            {
                answer.mark = mark;
            }
        }
    }
}

fn paper(student: &Student) -> &str {
    student.place.rsplit('/').next().unwrap_or_default()
}

fn record(student: &mut Student, question: Option<usize>, decision: &StoredDecision) {
    let given = class::TeacherMark {
        score: Some(decision.score),
        comment: Some(decision.comment.clone()).filter(|comment| !comment.is_empty()),
    };
    student.decide(question, |decision| *decision = given);
}
