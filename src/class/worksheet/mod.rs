//! Moodle's grading worksheet.
//! Its comments are left out: Moodle would save them as plain text, without their links.
//!
//! See `mod/assign/feedback/offline/importgradeslib.php` in Moodle's source.

mod dates;
mod rows;

use std::collections::BTreeSet;

use self::dates::Date;
use self::rows::{CsvRow, rows};
use super::roster::{Name, Roster, RosterEntry, Seat};
use super::table::{self, SEPARATORS, at_line, column};
use super::{Account, OfficeId, Owner, Student};
use crate::base::csv::quoted;
use crate::base::decode;
use crate::base::diagnostic::{Diagnostic, Result, diagnostics, listing};

const MARK_OF_UTF8: &str = "\u{feff}";

/// Marks are written with two decimals.
const TOLERANCE: f64 = 0.005;

diagnostics! {
    no_participant() {
        "this line has no identifier such as `Participant 12`", "cette ligne n’a pas d’identifiant tel que `Participant12`"
        => "download the worksheet again", "téléchargez à nouveau le formulaire"
    }
    unknown_date(names) {
        "Moodle may skip these rows, since it cannot read the date of their last grade: {names}",
        "Moodle risque d’ignorer ces lignes, faute de savoir lire la date de leur dernière note : {names}"
        => "download the worksheet again, and do not save it from a spreadsheet",
        "téléchargez à nouveau le formulaire, sans l’enregistrer depuis un tableur"
    }
    without_paper(names) {
        "no paper is surely for these rows of the worksheet, so their grades stay as they are: {names}",
        "aucune copie ne correspond sûrement à ces lignes du formulaire, dont les notes restent telles quelles : {names}"
        => "if they handed something in, look for it in the report", "s’ils ont rendu un travail, cherchez-le dans le rapport"
    }
    comments_left_out(names) {
        "the comments to these students are left out of the file, so that Moodle keeps its own: {names}",
        "les commentaires à ces étudiants sont retirés du fichier, pour que Moodle garde les siens : {names}"
        => "if you typed any of them in the worksheet, give them with --marks",
        "si vous en avez saisi dans le formulaire, donnez-les avec --marks"
    }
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
    rows: Vec<CsvRow>,
    columns: WorksheetColumns,
    /// The students, and the index of each one's row.
    pub(super) participants: Roster,
    places: Vec<usize>,
}

struct WorksheetColumns {
    id: usize,
    name: Option<usize>,
    office_id: Option<usize>,
    group: Option<usize>,
    grade: usize,
    /// The date of the last grade.
    modified: usize,
    comments: Vec<usize>,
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
                .find_map(|(at, row)| Some((at, WorksheetColumns::of(row)?)))?;
            // Moodle takes the first line for the headings.
            Some((rows[at..].to_vec(), columns))
        };
        let (rows, columns) = SEPARATORS
            .into_iter()
            .find_map(headed)
            .ok_or_else(|| not_a_worksheet().about(file))?;
        let (mut participants, mut places) = (Roster::default(), Vec::new());
        for (place, row) in rows.iter().enumerate().skip(1) {
            if (0..row.cells.len()).all(|column| row.text(column).is_empty()) {
                continue;
            }
            let error = match columns.maximum.and_then(|column| number(&row.text(column))) {
                _ if row.cells.len() < rows[0].cells.len() => Some(short_row()),
                Some(maximum) if (maximum - out_of).abs() > TOLERANCE => {
                    Some(other_maximum(maximum, out_of))
                }
                Some(_) => None,
                None => Some(no_maximum()),
            };
            if let Some(error) = error {
                return Err(at_line(error, file, row.line));
            }
            let owner = columns
                .owner(row)
                .ok_or_else(|| at_line(no_participant(), file, row.line))?;
            participants
                .entries
                .push(RosterEntry::new(owner, None, row.line));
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

    /// The members of the group whose folder bears this name and number.
    /// None if they are a participant's.
    pub(super) fn members(&self, folder: &Owner) -> Option<Vec<Owner>> {
        let name = Name::of(&folder.name);
        let is_in_group = |entry: &&RosterEntry| {
            let group = entry.owner.group.as_deref();
            group.is_some_and(|group| Name::of(group).words() == name.words())
        };
        let members: Vec<_> = self
            .participants
            .entries
            .iter()
            .filter(is_in_group)
            .map(|entry| entry.owner.clone())
            .collect();
        let is_a_participant = || {
            let seat = self.participants.find(folder);
            seat.entries().iter().any(|&index| {
                let listed = &self.participants.entries[index].owner;
                listed.account == folder.account && listed.name == folder.name
            })
        };
        (!members.is_empty() && !is_a_participant()).then_some(members)
    }

    /// For each student, their participant, if the match is sure and no other student has it.
    fn pair(&self, students: &[Student]) -> Vec<Option<usize>> {
        let seats: Vec<_> = students
            .iter()
            .map(|student| self.participants.find(&student.owner))
            .collect();
        let mut claimants = vec![Vec::new(); self.places.len()];
        for (student, seat) in students.iter().zip(&seats) {
            if let Seat::Sure(index) = *seat {
                claimants[index].push(student);
            }
        }
        let pair = |(student, seat): (&Student, &Seat)| {
            let index = seat.sure()?;
            let account = &self.participants.entries[index].owner.account;
            let has_account = |student: &Student| student.owner.account == *account;
            // Between namesakes, the one who also has the participant's number wins.
            let mut rivals = claimants[index]
                .iter()
                .filter(|other| has_account(other) || !has_account(student));
            (rivals.nth(1).is_none() && !student.is_absent()).then_some(index)
        };
        students.iter().zip(&seats).map(pair).collect()
    }

    /// The participants who are none of these students.
    pub fn others(&self, students: &[Student]) -> Vec<Owner> {
        let mut taken = BTreeSet::<usize>::new();
        for student in students {
            let seat = self.participants.find(&student.owner);
            if student.owner.account.is_none() || seat.sure().is_some() {
                taken.extend(seat.entries());
            }
        }
        let entries = self.participants.entries.iter().enumerate();
        entries
            .filter(|(index, _)| !taken.contains(index))
            .map(|(_, entry)| entry.owner.clone())
            .collect()
    }

    /// Gives each student the account of their row.
    pub fn enrol(&self, students: &mut [Student]) {
        for (student, index) in (0..students.len()).zip(self.pair(students)) {
            let account = &mut students[student].owner.account;
            if let (None, Some(index)) = (&account, index) {
                account.clone_from(&self.participants.entries[index].owner.account);
            }
        }
    }

    /// Moodle's number for each student.
    pub fn ids(&self, students: &[Student]) -> Vec<Option<&str>> {
        let id = |index: Option<usize>| self.participants.entries[index?].owner.platform_id();
        self.pair(students).into_iter().map(id).collect()
    }

    /// The file with each sure mark in it, and what the teacher should know of it.
    pub fn fill(
        &self,
        students: &[Student],
        mark: impl Fn(&Student) -> Option<f64>,
    ) -> (Vec<u8>, Vec<Diagnostic>) {
        let (mut rows, pairs) = (self.rows.clone(), self.pair(students));
        let (mut lost, mut kept, mut changed) = (Vec::new(), Vec::new(), Vec::new());
        for (student, participant) in students.iter().zip(&pairs) {
            let Some(mark) = mark(student) else { continue };
            let Some(row) = participant.map(|index| &mut rows[self.places[index]]) else {
                lost.push(student.owner.label());
                continue;
            };
            if self.columns.is_locked(row) {
                kept.push(student.owner.label());
                continue;
            }
            if number(&row.text(self.columns.grade))
                .is_some_and(|earlier| (earlier - mark).abs() > TOLERANCE)
            {
                changed.push(student.owner.label());
            }
            self.columns.write(row, mark);
        }
        let paired: BTreeSet<_> = pairs.into_iter().flatten().collect();
        let unpaired = self.names_of(|index| !paired.contains(&index));
        let undated = self.translate_dates(&mut rows);
        let commented = self.names_of(|index| self.columns.has_comment(&rows[self.places[index]]));
        let notes = [
            listing(lost, without_row).map(Diagnostic::warning),
            listing(kept, locked).map(Diagnostic::warning),
            listing(changed, replaced).map(Diagnostic::warning),
            listing(undated, unknown_date).map(Diagnostic::warning),
            listing(unpaired, without_paper).map(Diagnostic::note),
            listing(commented, comments_left_out).map(Diagnostic::note),
        ];
        (
            self.text(&rows).into_bytes(),
            notes.into_iter().flatten().collect(),
        )
    }

    /// The participants whose index is chosen.
    fn names_of(&self, is_chosen: impl Fn(usize) -> bool) -> Vec<String> {
        let chosen = (0..self.places.len()).filter(|&index| is_chosen(index));
        let name = |index: usize| self.participants.entries[index].owner.label();
        chosen.map(name).collect()
    }

    /// Rewrites the dates that Moodle cannot read. Returns those whose date is not understood.
    fn translate_dates(&self, rows: &mut [CsvRow]) -> Vec<String> {
        let mut undated = Vec::new();
        for (entry, &place) in self.participants.entries.iter().zip(&self.places) {
            match dates::for_moodle(&rows[place].text(self.columns.modified)) {
                Date::Readable => {}
                Date::Translated(date) => rows[place].cells[self.columns.modified] = date,
                Date::Unknown => undated.push(entry.owner.label()),
            }
        }
        undated
    }

    fn text(&self, rows: &[CsvRow]) -> String {
        let line = |row: &CsvRow| {
            let cells = row
                .cells
                .iter()
                .enumerate()
                .filter(|(column, _)| !self.columns.comments.contains(column));
            Vec::from_iter(cells.map(|(_, cell)| cell.as_str())).join(",") + &row.end
        };
        let start = if self.is_marked { MARK_OF_UTF8 } else { "" };
        std::iter::once(start.to_owned())
            .chain(rows.iter().map(line))
            .collect()
    }
}

impl WorksheetColumns {
    fn owner(&self, row: &CsvRow) -> Option<Owner> {
        let filled =
            |column: Option<usize>| Some(row.text(column?)).filter(|text| !text.is_empty());
        Some(Owner {
            name: row.text(self.name.unwrap_or(self.id)),
            office_id: filled(self.office_id).map(OfficeId),
            account: Some(Account::of_participant(&row.text(self.id))?),
            group: filled(self.group),
        })
    }

    fn is_locked(&self, row: &CsvRow) -> bool {
        self.may_change.is_some_and(|column| {
            ["no", "non"].contains(&table::heading(&row.text(column)).as_str())
        })
    }

    fn has_comment(&self, row: &CsvRow) -> bool {
        self.comments.iter().any(|&at| !row.text(at).is_empty())
    }

    /// Writes a mark with the decimal sign of the row's own maximum.
    fn write(&self, row: &mut CsvRow, mark: f64) {
        let has_comma = self
            .maximum
            .is_some_and(|column| row.text(column).contains(','));
        let grade = format!("{mark:.2}");
        row.cells[self.grade] = if has_comma {
            quoted(&grade.replace('.', ","))
        } else {
            grade
        };
    }

    fn of(row: &CsvRow) -> Option<Self> {
        let headings: Vec<_> = (0..row.cells.len())
            .map(|at| table::heading(&row.text(at)))
            .collect();
        let find = |names| column(&headings, names);
        let is_comment = |&column: &usize| {
            headings[column].starts_with("feedback") || headings[column].contains("comment")
        };
        Some(Self {
            id: find("identifier, identifiant")?,
            name: find("full name, nom complet"),
            office_id: find("id number, numero d identification"),
            group: find("group, groupe"),
            grade: find("grade, note")?,
            modified: find("last modified grade, derniere modification note")?,
            comments: (0..headings.len()).filter(is_comment).collect(),
            maximum: find("maximum grade, note maximale, note maximum"),
            may_change: find("grade can be changed, la note peut etre modifiee"),
        })
    }
}

fn number(text: &str) -> Option<f64> {
    text.replace(',', ".")
        .replace(' ', "")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}
