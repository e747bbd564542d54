//! Cutting a student's files at the lines that name a question, such as `Question 2` or `(d)`.

use crate::answer::title;
use crate::base::name;
use crate::files::{Block, Body, Content};
use crate::judge::paper::File;
use crate::judge::scheme::Scheme;

const QUESTION: [&str; 3] = ["questions", "question", "q"];
/// These may as well number the whole exercise, so they count only where nothing says `Question`.
const EXERCISE: [&str; 6] = ["exercice", "exercise", "exo", "ex", "partie", "part"];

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

pub fn cut(file: &File, scheme: &Scheme) -> Vec<LabelledText> {
    let with = |body| File {
        path: file.path.clone(),
        name: file.name.clone(),
        page: body,
    };
    let ids: Vec<_> = scheme
        .questions
        .iter()
        .map(|question| words(&question.id))
        .collect();
    let Ok(body) = &file.page else {
        return vec![LabelledText {
            question: None,
            file: file.clone(),
            is_remainder: false,
        }];
    };
    let blocks = &body.blocks;
    let labels_by = |read: &dyn Fn(&str) -> Option<Label>| {
        let labels: Vec<_> = blocks.iter().map(|block| read(line_of(block)?)).collect();
        if labels
            .iter()
            .any(|label| matches!(label, Some(Label::Question(_))))
        {
            Some(labels)
        } else {
            None
        }
    };
    let labels = labels_by(&|line| after(&QUESTION, &words(before_colon(line)), &ids))
        .or_else(|| labels_by(&|line| bare(line, &ids)))
        .or_else(|| {
            labels_by(&|line| after(&EXERCISE, &words(before_colon(line)), &ids))
                .filter(|labels| count(labels) > 1)
        });
    let Some(labels) = labels else {
        return vec![LabelledText {
            question: in_name(&file.name, &ids),
            file: file.clone(),
            is_remainder: false,
        }];
    };

    // The last body is for what has no label.
    let mut bodies = vec![Body::default(); ids.len() + 1];
    let mut current = ids.len();
    for (block, label) in blocks.iter().zip(labels) {
        match label {
            Some(Label::Question(question)) => current = question,
            Some(Label::Other) => current = ids.len(),
            None => {}
        }
        bodies[current].blocks.push(block.clone());
    }
    let piece = |(index, body): (usize, Body)| {
        let is_remainder = index == ids.len();
        LabelledText {
            question: if is_remainder { None } else { Some(index) },
            file: with(Ok(body)),
            is_remainder,
        }
    };
    bodies
        .into_iter()
        .enumerate()
        .filter(|(_, body)| !body.blocks.is_empty())
        .map(piece)
        .collect()
}

/// In `Question 1: A*`, the label is not `1a`.
fn before_colon(line: &str) -> &str {
    match line.split_once(':') {
        Some((label, _)) if words(label).len() > 1 && words(label)[0] != "q" => label,
        _ => line,
    }
}

fn count(labels: &[Option<Label>]) -> usize {
    labels.iter().flatten().count()
}

fn line_of(block: &Block) -> Option<&str> {
    if let Content::Line(line) = &block.content {
        Some(line)
    } else {
        None
    }
}

/// In lower case, with `q2` as two.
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
    let rest: Vec<_> = rest.take(6).collect();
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
        None if first != "q" && rest.first().is_some_and(|word| word.len() <= 2) => {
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
    if is_title {
        Some(Label::Question(question))
    } else {
        None
    }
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
