//! Moodle's grading worksheet. Only the cells of marks change: an emptied comment would erase the teacher's.
//!
//! See `mod/assign/feedback/offline/importgradeslib.php` in Moodle's source.

use super::roster::{Entry, Roster, id_in};
use super::table::{self, SEPARATORS, at_line, column};
use super::{Owner, Student};
use crate::base::decode;
use crate::base::diagnostic::{Diagnostic, Result, diagnostics};
use crate::base::message::Message;

const MARK_OF_UTF8: &str = "\u{feff}";

diagnostics! {
    not_a_worksheet() {
        "it lacks the columns Identifier, Grade and Last modified (grade) of Moodle’s worksheet",
        "il lui manque les colonnes Identifiant, Note et Dernière modification (note) du formulaire de Moodle"
        => "in the assignment, in English or French, choose “Download grading worksheet”, and give that CSV file",
        "dans le devoir, en français ou en anglais, téléchargez le formulaire d’évaluation, et donnez ce fichier CSV"
    }
    no_maximum() {
        "this assignment is not marked in points", "ce devoir n’est pas noté en points"
        => "in its settings, set the type of grade to Point, then download the worksheet again",
        "dans ses paramètres, choisissez le type de note Point, puis téléchargez à nouveau le formulaire"
    }
    other_maximum(theirs, ours) {
        "Moodle’s maximum grade is {theirs}, but the exam is out of {ours}",
        "la note maximale de Moodle est {theirs}, mais l’examen est sur {ours}"
        => "set the assignment’s maximum grade to {ours} and download the worksheet again, or scale the marks with --out-of {theirs}",
        "mettez la note maximale du devoir à {ours} et téléchargez à nouveau le formulaire, ou ramenez les notes avec --out-of {theirs}"
    }
    short_row() {
        "this line has fewer cells than the headings", "cette ligne a moins de cellules que les en-têtes"
        => "download the worksheet again", "téléchargez à nouveau le formulaire"
    }
    without_row(names) {
        "the worksheet has no row that is surely theirs, so these marks are not in it: {names}",
        "le formulaire n’a pas de ligne qui soit sûrement la leur, et ces notes n’y sont donc pas : {names}"
        => "check that it is this assignment’s, or enter them in Moodle",
        "vérifiez que c’est celui de ce devoir, ou saisissez-les dans Moodle"
    }
    locked(names) {
        "Moodle does not let these grades change, so they are left alone: {names}",
        "Moodle interdit de modifier ces notes, qui restent donc telles quelles : {names}"
        => "unlock them in the gradebook, then download the worksheet again",
        "déverrouillez-les dans le carnet de notes, puis téléchargez à nouveau le formulaire"
    }
    replaced(names) {
        "these students had another grade in the worksheet: {names}",
        "ces étudiants avaient une autre note dans le formulaire : {names}"
        => "to keep it, give it with --marks", "pour la garder, donnez-la avec --marks"
    }
}

pub struct Worksheet {
    /// Whether the file starts with the mark of UTF-8.
    is_marked: bool,
    rows: Vec<Row>,
    columns: Columns,
    /// The students, and the index of each one's row.
    participants: Roster,
    places: Vec<usize>,
}

/// Its cells are as the file has them, quotes included.
#[derive(Clone, Default)]
struct Row {
    line: usize,
    cells: Vec<String>,
    end: String,
}

struct Columns {
    id: usize,
    name: Option<usize>,
    grade: usize,
    maximum: Option<usize>,
    may_change: Option<usize>,
}

impl Worksheet {
    /// `file` is what messages call it. The exam is out of `out_of`.
    pub fn read(file: &str, bytes: &[u8], out_of: f64) -> Result<Self> {
        // Decoding would change the ends of lines.
        let text = str::from_utf8(bytes).map_or_else(|_| decode::text(bytes), str::to_owned);
        let headed = |separator| {
            let rows = rows(text.trim_start_matches(MARK_OF_UTF8), char::from(separator));
            let (at, columns) = rows
                .iter()
                .enumerate()
                .find_map(|(at, row)| Some((at, Columns::of(row)?)))?;
            // Moodle takes the first line for the headings.
            Some((rows[at..].to_vec(), columns))
        };
        let (rows, columns) = SEPARATORS
            .into_iter()
            .find_map(headed)
            .ok_or_else(|| not_a_worksheet().about(file))?;
        let (mut participants, mut places) = (Roster::default(), Vec::new());
        for (place, row) in rows
            .iter()
            .enumerate()
            .skip(1)
            .filter(|(_, row)| !row.text(columns.id).is_empty())
        {
            let fault = match columns.maximum.and_then(|column| number(&row.text(column))) {
                _ if row.cells.len() < rows[0].cells.len() => Some(short_row()),
                Some(maximum) if (maximum - out_of).abs() > 0.005 => {
                    Some(other_maximum(maximum, out_of))
                }
                Some(_) => None,
                None => Some(no_maximum()),
            };
            if let Some(fault) = fault {
                return Err(at_line(fault, file, row.line));
            }
            let name = row.text(columns.name.unwrap_or(columns.id));
            let owner = Owner {
                name,
                id: Some(id_in(&row.text(columns.id))),
            };
            participants.entries.push(Entry::new(owner, None, row.line));
            places.push(place);
        }
        Ok(Self {
            is_marked: bytes.starts_with(MARK_OF_UTF8.as_bytes()),
            rows,
            columns,
            participants,
            places,
        })
    }

    /// For each student, the participant that is surely they, and no other student.
    fn pair(&self, students: &[Student]) -> Vec<Option<usize>> {
        let find = |student: &Student| {
            let [only] = self.participants.find(&student.owner)[..] else {
                return None;
            };
            // An office's number may be that of another participant.
            let entry = &self.participants.entries[only];
            let is_theirs = student.moodle_id() == entry.owner.id || entry.could_be(&student.owner);
            if is_theirs && !student.is_absent() {
                Some(only)
            } else {
                None
            }
        };
        let found: Vec<_> = students.iter().map(find).collect();
        let keep = |(student, own): (&Student, &Option<usize>)| {
            let is_alone = found.iter().filter(|other| *other == own).count() == 1;
            own.filter(|&index| {
                is_alone || self.participants.entries[index].owner.id == student.owner.id
            })
        };
        students.iter().zip(&found).map(keep).collect()
    }

    /// Moodle's number for each student.
    pub fn ids(&self, students: &[Student]) -> Vec<Option<String>> {
        let id = |index: Option<usize>| self.participants.entries[index?].owner.id.clone();
        self.pair(students).into_iter().map(id).collect()
    }

    /// The file with each sure mark in it, and what the teacher should know of it.
    pub fn fill(
        &self,
        students: &[Student],
        mark: impl Fn(&Student) -> Option<f64>,
    ) -> (Vec<u8>, Vec<Diagnostic>) {
        let mut rows = self.rows.clone();
        let (mut lost, mut kept, mut changed) = (Vec::new(), Vec::new(), Vec::new());
        for (student, participant) in students.iter().zip(self.pair(students)) {
            let Some(mark) = mark(student) else { continue };
            let Some(row) = participant.map(|index| &mut rows[self.places[index]]) else {
                lost.push(student.owner.label());
                continue;
            };
            let is_no =
                |column| ["no", "non"].contains(&table::heading(&row.text(column)).as_str());
            if self.columns.may_change.is_some_and(is_no) {
                kept.push(student.owner.label());
                continue;
            }
            if number(&row.text(self.columns.grade))
                .is_some_and(|earlier| (earlier - mark).abs() > 0.005)
            {
                changed.push(student.owner.label());
            }
            let has_comma = self
                .columns
                .maximum
                .is_some_and(|column| row.text(column).contains(','));
            let grade = format!("{mark:.2}");
            row.cells[self.columns.grade] = if has_comma {
                quoted(&grade.replace('.', ","))
            } else {
                grade
            };
        }
        let mut text = String::from(if self.is_marked { MARK_OF_UTF8 } else { "" });
        text.extend(rows.iter().map(|row| row.cells.join(",") + &row.end));
        let notes = [
            (lost, without_row as fn(Message) -> Diagnostic),
            (kept, locked),
            (changed, replaced),
        ];
        let notes = notes.into_iter().filter(|(names, _)| !names.is_empty());
        (
            text.into_bytes(),
            notes
                .map(|(names, note)| note(Message::list(names)).warning())
                .collect(),
        )
    }
}

impl Columns {
    fn of(row: &Row) -> Option<Self> {
        let headings: Vec<_> = (0..row.cells.len())
            .map(|at| table::heading(&row.text(at)))
            .collect();
        let find = |names| column(&headings, names);
        find("last modified grade, derniere modification note")?;
        Some(Self {
            id: find("identifier, identifiant")?,
            name: find("full name, nom complet"),
            grade: find("grade, note")?,
            maximum: find("maximum grade, note maximale, note maximum"),
            may_change: find("grade can be changed, la note peut etre modifiee"),
        })
    }
}

impl Row {
    fn text(&self, column: usize) -> String {
        let cell = self.cells.get(column).map_or("", String::as_str);
        let inner = cell
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        table::tidy(&inner.map_or(cell.to_owned(), |inner| inner.replace("\"\"", "\"")))
    }
}

/// A reader of CSV would lose how each cell was quoted. Here they come ready to be joined by commas.
fn rows(text: &str, separator: char) -> Vec<Row> {
    let (mut rows, mut row, mut cell) = (
        Vec::new(),
        Row {
            line: 1,
            ..Row::default()
        },
        String::new(),
    );
    let (mut is_quoted, mut line) = (false, 1);
    let close = |cell: String| {
        if cell.contains(',') && !cell.starts_with('"') {
            quoted(&cell)
        } else {
            cell
        }
    };
    let mut signs = text.chars().peekable();
    while let Some(sign) = signs.next() {
        line += usize::from(sign == '\n');
        if sign == '"' && (cell.is_empty() || cell.starts_with('"')) {
            is_quoted = !is_quoted;
        }
        if is_quoted || ![separator, '\r', '\n'].contains(&sign) {
            cell.push(sign);
        } else if sign == separator {
            row.cells.push(close(std::mem::take(&mut cell)));
        } else {
            row.end.push(sign);
            if sign == '\n' || signs.peek() != Some(&'\n') {
                row.cells.push(close(std::mem::take(&mut cell)));
                rows.push(std::mem::replace(
                    &mut row,
                    Row {
                        line,
                        ..Row::default()
                    },
                ));
            }
        }
    }
    if !cell.is_empty() || !row.cells.is_empty() {
        row.cells.push(close(cell));
        rows.push(row);
    }
    rows
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn number(text: &str) -> Option<f64> {
    text.replace(',', ".")
        .replace(' ', "")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}
