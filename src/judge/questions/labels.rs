//! Cutting a student's files at the lines that name a question, such as `Question 2` or `(d)`.

use crate::answer::title;
use crate::base::name;
use crate::files::{Block, Body, Content};
use crate::judge::paper::File;
use crate::judge::scheme::Scheme;

const QUESTION: [&str; 3] = ["questions", "question", "q"];
/// These may as well number the whole exercise, so they count only where nothing says `Question`.
const EXERCISE: [&str; 6] = ["exercice", "exercise", "exo", "ex", "partie", "part"];

/// The most words that may spell a question's id.
const LONGEST_ID: usize = 6;

/// After `Question`, a word as short as this is an id, even if the exam has no such question.
const SHORT_ID: usize = 2;

/// What stands under one label, or under none.
pub struct LabelledText {
    pub question: Option<usize>,
    pub file: File,
    /// It is what is left of a file that has labels: most often the top of the sheet.
    pub is_remainder: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Question(usize),
    /// It names a question that the exam does not have.
    Other,
}

/// One piece for each question that has a label in `file`, and one for the rest of it.
pub fn cut(file: &File, scheme: &Scheme) -> Vec<LabelledText> {
    let ids = Vec::from_iter(scheme.questions.iter().map(|question| words(&question.id)));
    let whole = |question| {
        vec![LabelledText {
            question,
            file: file.clone(),
            is_remainder: false,
        }]
    };
    let Ok(Body { blocks }) = &file.page else {
        return whole(None);
    };
    let Some(labels) = labels_of(blocks, &ids) else {
        return whole(in_name(&file.name, &ids));
    };

    let remainder = ids.len();
    let (mut bodies, mut current) = (vec![Body::default(); remainder + 1], remainder);
    for (block, label) in blocks.iter().zip(labels) {
        match label {
            Some(Label::Question(question)) => current = question,
            Some(Label::Other) => current = remainder,
            None => {}
        }
        bodies[current].blocks.push(block.clone());
    }
    let piece = |(index, body)| LabelledText {
        question: (index != remainder).then_some(index),
        file: File {
            path: file.path.clone(),
            name: file.name.clone(),
            page: Ok(body),
        },
        is_remainder: index == remainder,
    };
    let bodies = bodies.into_iter().enumerate();
    bodies
        .filter(|(_, body)| !body.blocks.is_empty())
        .map(piece)
        .collect()
}

/// The label of each block, in the first style of label that names a question of the exam.
fn labels_of(blocks: &[Block], ids: &[Vec<String>]) -> Option<Vec<Option<Label>>> {
    let in_style = |read: &dyn Fn(&str) -> Option<Label>| {
        let label = |block: &Block| match &block.content {
            Content::Line(line) => read(line),
            _ => None,
        };
        let labels = Vec::from_iter(blocks.iter().map(label));
        let names_question = labels.iter().flatten().any(|&own| own != Label::Other);
        names_question.then_some(labels)
    };
    let opening_with =
        |openings| in_style(&|line| after(openings, &words(before_colon(line)), ids));
    opening_with(&QUESTION)
        .or_else(|| in_style(&|line| bare(line, ids)))
        .or_else(|| opening_with(&EXERCISE).filter(|labels| labels.iter().flatten().count() > 1))
}

/// In `Question 1: A*`, the label is not `1a`.
fn before_colon(line: &str) -> &str {
    match line.split_once(':') {
        Some((label, _)) if words(label).len() > 1 && words(label)[0] != "q" => label,
        _ => line,
    }
}

/// The runs of letters and the runs of digits, in lower case: `Q2` gives `q` and `2`.
pub fn words(text: &str) -> Vec<String> {
    let signs: Vec<_> = name::fold(text).chars().collect();
    let runs = signs.chunk_by(|a, b| {
        (a.is_alphabetic(), a.is_numeric()) == (b.is_alphabetic(), b.is_numeric())
    });
    runs.filter(|run| run[0].is_alphanumeric())
        .map(String::from_iter)
        .collect()
}

/// The label of a line that starts with one of `openings`. `Questions a et b` is the question `ab`.
fn after(openings: &[&str], words: &[String], ids: &[Vec<String>]) -> Option<Label> {
    let (first, rest) = words.split_first()?;
    if !openings.contains(&first.as_str()) {
        return None;
    }
    let rest = rest
        .iter()
        .map(String::as_str)
        .filter(|word| !["n", "no", "et", "and"].contains(word));
    let rest: Vec<_> = rest.take(LONGEST_ID).collect();
    let is_number = |word: &&str| word.starts_with(char::is_numeric);
    let spells = |start: &[&str], id: &[String]| {
        // `Question 1, 2 points` is not the twelfth.
        start == id
            || (start.concat() == id.concat()
                && !start.windows(2).any(|pair| pair.iter().all(is_number)))
    };
    let named = (1..=rest.len())
        .rev()
        .find_map(|end| ids.iter().position(|id| spells(&rest[..end], id)));
    // Q may be a state, as in `Q 3, A 5`, or the queue.
    if first == "q" && words.len() > 2 && title::algorithm(&words.join(" ")).is_none() {
        return None;
    }
    match named {
        Some(question) => Some(Label::Question(question)),
        None if first != "q" && rest.first().is_some_and(|word| word.len() <= SHORT_ID) => {
            Some(Label::Other)
        }
        None => None,
    }
}

/// `(d)` or `2.`, alone or before the name of a search. Anywhere else it may number a step.
fn bare(line: &str, ids: &[Vec<String>]) -> Option<Label> {
    let (label, rest) = line.split_once([')', '.'])?;
    let question = ids.iter().position(|id| *id == words(label))?;
    let is_title =
        rest.trim().is_empty() || (title::is_title(rest) && title::algorithm(rest).is_some());
    is_title.then_some(Label::Question(question))
}

/// As in `q2.docx` or `Student 1 question 2.pdf`.
fn in_name(file_name: &str, ids: &[Vec<String>]) -> Option<usize> {
    // The letters and digits of a variant's code are no label.
    let stem = file_name
        .rsplit_once('.')
        .map_or(file_name, |(stem, _)| stem);
    let parts = stem
        .split([' ', '_', '-'])
        .map(words)
        .filter(|words| words.len() <= 2);
    let words: Vec<_> = parts.flatten().collect();
    let labels: Vec<_> = words
        .windows(2)
        .filter_map(|pair| after(&QUESTION, pair, ids))
        .collect();
    if let [Label::Question(only)] = labels[..] {
        Some(only)
    } else {
        None
    }
}
