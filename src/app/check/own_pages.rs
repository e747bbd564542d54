//! Telling the files that `check` wrote from everyone else's.

use strum::VariantArray;

use crate::app::presentation::Format;
use crate::base::lang::Lang;
use crate::judge::Verdict;

const SEAL: &str = "written by search check, checksum ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// A student's page, as it was written.
    Page,
    EditedPage,
    Other,
}

/// Ends a page with a comment that shows whether it has been edited since.
pub fn sealed(page: String, format: Format) -> String {
    let (open, close) = match format {
        Format::Latex => ("%", ""),
        Format::Typst => ("//", ""),
        _ => ("<!--", " -->"),
    };
    let page = format!("{page}\n{open} {SEAL}");
    format!("{page}{}{close}\n", checksum(&page))
}

/// The same whatever line ends a copy has given the text.
fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.replace('\r', "").as_bytes()))
}

pub fn origin(text: &str) -> Origin {
    let Some(at) = text.rfind(SEAL) else {
        return if is_unsealed_page(text) {
            Origin::Page
        } else {
            Origin::Other
        };
    };
    let (page, seal) = text.split_at(at + SEAL.len());
    if seal.trim_end().trim_end_matches(" -->") == checksum(page) {
        Origin::Page
    } else {
        Origin::EditedPage
    }
}

/// A page of the first release has no seal, nor has one written with `-o`. They are recognised by
/// their first and last lines, and by a total or a verdict straight under their title.
fn is_unsealed_page(text: &str) -> bool {
    // How a page starts and ends, and how its title and its first heading start.
    const FRAMES: [[&str; 4]; 4] = [
        [
            "<!DOCTYPE html><html lang=",
            "</main></body></html>\n",
            "</style></head><body><h1>",
            "<main><h2>",
        ],
        ["## ", "\n", "## ", "### "],
        [
            "\\documentclass[a4paper]{article}",
            "\\end{document}\n",
            "\\subsection*{",
            "\\subsubsection*{",
        ],
        [
            "#set page(paper: \"a4\"",
            "\n",
            "#heading(level: 2,",
            "#heading(level: 3,",
        ],
    ];
    FRAMES.into_iter().any(|[start, end, title, heading]| {
        let lines = text.lines().filter(|line| !line.is_empty());
        let mut from_title = lines.skip_while(|line| !line.starts_with(title));
        text.starts_with(start)
            && text.ends_with(end)
            && from_title
                .nth(1)
                .is_some_and(|line| line.starts_with(heading) && gives_a_verdict(line))
    })
}

/// As in `UCS: wrong, 15/20` or `Mark /20: 15`.
fn gives_a_verdict(heading: &str) -> bool {
    let is_total = |lang: &Lang| heading.contains(&lang.score_out_of("").to_string());
    let Some((_, outcome)) = heading.rsplit_once(": ") else {
        return false;
    };
    let is_given = |lang: &Lang, verdict: &Verdict| match outcome
        .strip_prefix(&lang.verdict(*verdict).to_string())
    {
        Some(score) => {
            *verdict == Verdict::Unreadable || (score.starts_with(", ") && score.contains('/'))
        }
        None => false,
    };
    Lang::VARIANTS.iter().any(|lang| {
        is_total(lang)
            || Verdict::VARIANTS
                .iter()
                .any(|verdict| is_given(lang, verdict))
    })
}

/// Whether it is a report or a gradebook, and so no student's answer.
pub fn is_report(text: &str) -> bool {
    let has_class_table = |lang: &Lang| {
        let headings = [lang.likely_causes(), lang.score_out_of("")];
        headings
            .iter()
            .all(|heading| text.contains(&heading.to_string()))
    };
    let has_keys =
        |keys: [&str; 2]| text.starts_with('{') && keys.iter().all(|key| text.contains(key));
    Lang::VARIANTS.iter().any(has_class_table)
        || has_keys(["\"answers\":", "\"first_wrong_turn\":"])
        || has_keys(["\"tests\":", "\"stdout_visibility\":"])
}
