//! LaTeX that pdflatex compiles with the packages of a basic installation.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use super::layout::{self, PageFit};
use super::leaves::{self, Breaks};
use super::{elastic, joined};
use crate::base::name::printable;
use crate::document::{Document, DocumentBlock, Table, Text, TextRole, exponents};

const PACKAGES: &str = "\\usepackage[T1]{fontenc} \\usepackage{array,longtable}";

/// LuaLaTeX and XeLaTeX lose letters such as œ under T1.
const UNICODE_FONTS: &str = r"\ifdefined\Umathchar\def\encodingdefault{TU}\normalfont\fi";

/// longtable refuses columns. There it is set in a box, as if on an empty page, and its rows are
/// then poured into them.
const IN_COLUMNS: &str = r"\ifdim\columnwidth<\textwidth\let\LTopen\longtable\let\LTclose\endlongtable
\def\longtable{\par\setbox0\vbox\bgroup\csname @twocolumnfalse\endcsname\let\multicols\undefined
\expandafter\chardef\csname LT@end@pen\endcsname=0 \def\pagetotal{0pt}\LTopen}
\def\endlongtable{\LTclose\egroup\unvbox0\relax}\fi";

/// longtable breaks pages only between rows, so a taller row is cut into several.
const TALLEST_ROW: usize = 24;

const BREAKS: Breaks = Breaks {
    opening: r"\setlength{\LTpre}{4pt}\setlength{\LTpost}{4pt}",
    page: r"\clearpage",
    blank: r"\null",
    leaf: r"\clearpage\ifodd\value{page}\else\null\newpage\fi",
};

pub fn render(document: &Document, standalone: bool) -> String {
    let block = |block: &DocumentBlock| match block {
        DocumentBlock::Heading(text) => format!("\\subsubsection*{{{}}}", inline(text)),
        DocumentBlock::Paragraph(text) => {
            format!("{{\\raggedright\\noindent {}\\par}}", inline(text))
        }
        DocumentBlock::List(items) => {
            let items = joined(items, "", |item| format!("\\item {}\n", inline(item)));
            format!(
                "\\begin{{itemize}}\\raggedright\\setlength{{\\itemsep}}{{0pt}}\n{items}\\end{{itemize}}"
            )
        }
        DocumentBlock::Table(table) => self::table(table, standalone),
        DocumentBlock::Figure(figure) => super::picture::latex(figure),
        DocumentBlock::Page(title) => format!("\\subsection*{{{}}}", inline(title)),
        DocumentBlock::Lines(lines) => self::lines(lines, standalone),
    };
    let body = leaves::set(document, &BREAKS, block).join("\n\n");
    let body = transliterated(&body);
    let has_figure = document
        .blocks
        .iter()
        .any(|block| matches!(block, DocumentBlock::Figure(_)));
    let mut packages = PACKAGES.to_owned();
    if has_figure {
        packages += " \\usepackage{graphicx,color}";
    }
    if standalone {
        let page = "\\documentclass[a4paper]{article}\n\\usepackage[margin=2cm]{geometry}\n\\usepackage{lmodern}";
        format!(
            "{page}\n{packages}\n{UNICODE_FONTS}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"
        )
    } else {
        format!(
            "% Needs, in the preamble: {packages}\n\\begingroup{UNICODE_FONTS}\n{IN_COLUMNS}\n\n{body}\n\\endgroup\n"
        )
    }
}

fn lines(lines: &[Text], standalone: bool) -> String {
    let size = if lines
        .iter()
        .all(|line| layout::width(line) <= super::PRINTED_LINE)
    {
        "small"
    } else {
        "tiny"
    };
    let line = |line: &Text| {
        format!(
            "\\mbox{{{}}}\\par\n",
            escape(line.to_string().trim_end()).replace(' ', "\\ ")
        )
    };
    let body: String = lines.iter().map(line).collect();
    let smaller = if standalone {
        String::new()
    } else {
        elastic::lines(lines.iter().map(layout::width).max().unwrap_or(0), size)
    };
    format!(
        "{{\\{size}\\ttfamily{smaller}\\frenchspacing\\setlength{{\\parindent}}{{0pt}}\\setlength{{\\parskip}}{{0pt}}\\medskip\n{body}\\medskip}}"
    )
}

fn table(table: &Table, standalone: bool) -> String {
    let fit = PageFit::new(table);
    let (size, widths) = if standalone {
        let size = if fit.is_tight { "scriptsize" } else { "small" };
        let width = |share: &f64| {
            format!(
                "{:.3}\\linewidth-2\\tabcolsep-2\\arrayrulewidth",
                share - 0.0005
            )
        };
        (
            format!("\\{size}\\setlength{{\\tabcolsep}}{{4pt}}"),
            fit.shares.iter().map(width).collect(),
        )
    } else {
        elastic::columns(&fit, table.is_form)
    };
    let column = |width: &String| {
        format!("\n  >{{\\raggedright\\arraybackslash}}p{{\\dimexpr{width}\\relax}}|")
    };
    let columns: String = widths.iter().map(column).collect();
    let heading = |cell| format!("\\textbf{{{}}}", inline(cell));
    let header = joined(&table.header, " & ", heading);
    let stretch = if table.is_form { "1.85" } else { "1.25" };
    let mut out = format!(
        "{{{size}\\renewcommand{{\\arraystretch}}{{{stretch}}}\n\\begin{{longtable}}{{|{columns}}}\n\\hline\n"
    );
    out += &format!("{header} \\\\ \\hline\n\\endhead\n");
    for row in &table.rows {
        let cells = fit.wrap(row);
        let parts = layout::tallest(&cells).div_ceil(TALLEST_ROW);
        for part in 0..parts {
            out += &joined(&cells, " & ", |lines| {
                let lines = lines.iter().skip(part * TALLEST_ROW).take(TALLEST_ROW);
                inline(&Text::join(lines.cloned(), ""))
            });
            out += if part + 1 == parts {
                " \\\\ \\hline\n"
            } else {
                " \\\\\n"
            };
        }
    }
    out + "\\end{longtable}}"
}

fn inline(text: &Text) -> String {
    let mut out = String::new();
    for span in text.spans() {
        out += &match span.role {
            TextRole::Plain => escape(&span.text),
            TextRole::New | TextRole::Wrong => format!("\\textbf{{{}}}", escape(&span.text)),
            TextRole::Math => format!("${}$", math(&span.text)),
            TextRole::Blank => format!("\\rule{{{}ex}}{{0.4pt}}", span.text.len()),
        };
    }
    out
}

fn math(formula: &str) -> String {
    let piece = |letter| match letter {
        ',' => "{,}".to_owned(),
        '*' => "{}^*".to_owned(),
        '%' => "\\%".to_owned(),
        '×' => "\\times ".to_owned(),
        '\u{a0}' => "\\,".to_owned(),
        _ => symbol(letter).map_or(letter.to_string(), |name| format!("{name} ")),
    };
    let part = |(part, is_exponent): (&str, bool)| {
        let part: String = part.chars().map(piece).collect();
        if is_exponent {
            format!("^{{{part}}}")
        } else {
            part
        }
    };
    exponents(formula).into_iter().map(part).collect()
}

pub(super) fn escape(text: &str) -> String {
    let composed: String = printable(text).nfc().collect();
    let mut letters = layout::with_breaks(&composed).peekable();
    let mut out = String::new();
    while let Some((letter, may_break)) = letters.next() {
        out += if may_break { "\\allowbreak{}" } else { "" };
        push_escaped(letter, &mut out);
        // The font would join these pairs into another sign.
        if letters
            .peek()
            .is_some_and(|&(next, _)| next == letter && "-,'".contains(letter))
        {
            out += "{}";
        }
    }
    out
}

fn push_escaped(letter: char, out: &mut String) {
    match letter {
        '\\' => *out += "\\textbackslash{}",
        '~' => *out += "\\textasciitilde{}",
        '^' => *out += "\\textasciicircum{}",
        '`' => *out += "\\textasciigrave{}",
        '"' => *out += "\\textquotedbl{}",
        '<' => *out += "\\textless{}",
        '>' => *out += "\\textgreater{}",
        '|' => *out += "\\textbar{}",
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => out.extend(['\\', letter]),
        // After `\\` or `\item`, these would be read as options.
        '[' | ']' | '*' => out.extend(['{', letter, '}']),
        '\u{a0}' | '\u{202f}' => out.push('~'),
        '–' => *out += "--",
        _ if is_in_t1(letter) => out.push(letter),
        _ => match symbol(letter) {
            Some(name) => *out += &format!("${name}$"),
            None => out.push(letter),
        },
    }
}

/// pdflatex stops at a character that it has no glyph for, so those are spelt in ASCII.
/// Words that would then read alike are told apart by a raised number.
fn transliterated(latex: &str) -> String {
    let is_missing = |letter: char| !letter.is_ascii() && !is_in_t1(letter);
    if !latex.contains(is_missing) {
        return latex.to_owned();
    }
    let is_in_word = |letter: char| letter.is_alphanumeric() || is_missing(letter);
    let spelling = |word: &str| {
        let mut out = String::new();
        for letter in word.chars() {
            if is_missing(letter) {
                let plain = deunicode::deunicode_char(letter).unwrap_or("?");
                plain
                    .chars()
                    .filter(char::is_ascii_graphic)
                    .for_each(|plain| push_escaped(plain, &mut out));
            } else {
                out.push(letter);
            }
        }
        out
    };
    let mut alike: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for word in latex.split(|letter| !is_in_word(letter)) {
        alike.entry(spelling(word)).or_default().insert(word);
    }
    let mut spelt = BTreeMap::new();
    for (spelling, words) in &alike {
        for (&word, number) in words
            .iter()
            .filter(|word| word.contains(is_missing))
            .zip(1..)
        {
            let mark = if words.len() > 1 {
                format!("\\textsuperscript{{{number}}}")
            } else {
                String::new()
            };
            spelt.insert(word, format!("{spelling}{mark}"));
        }
    }
    let mut out = String::new();
    for piece in latex.split_inclusive(|letter| !is_in_word(letter)) {
        let word = piece.trim_end_matches(|letter| !is_in_word(letter));
        out += spelt.get(word).map_or(word, String::as_str);
        out += &piece[word.len()..];
    }
    out
}

/// Whether the T1 fonts have this character.
fn is_in_t1(letter: char) -> bool {
    let latin = matches!(letter, ' '..='~' | '\u{a1}'..='\u{17e}') && !"ĦħĸĿŀŉŦŧ".contains(letter);
    latin || "ȘșȚț‘’“”—…€".contains(letter)
}

/// The maths command for a character that text fonts lack.
fn symbol(letter: char) -> Option<String> {
    const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon varphi chi psi omega";
    let name = match letter {
        'ο' => return None,
        'α'..='ω' => GREEK.split(' ').nth(letter as usize - 'α' as usize)?,
        'Γ' => "Gamma",
        'Δ' => "Delta",
        'Σ' => "Sigma",
        'Ω' => "Omega",
        'ℓ' => "ell",
        '∞' => "infty",
        '√' => "surd",
        '≤' => "leq",
        '≥' => "geq",
        '≠' => "neq",
        '→' => "rightarrow",
        '←' => "leftarrow",
        '⌊' => "lfloor",
        '⌋' => "rfloor",
        '↔' => "leftrightarrow",
        '−' => return Some("-".to_owned()),
        '∅' => "emptyset",
        _ => return None,
    };
    Some(format!("\\{name}"))
}
