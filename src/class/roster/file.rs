//! A class list as an office or a platform gives it, or as one name a line;
//! and as an exam keeps it.

use std::collections::BTreeMap;

use super::{Roster, RosterEntry};
use crate::answer::atom::among;
use crate::base::diagnostic::{Diagnostic, Result, diagnostics, listing};
use crate::base::lang::Lang;
use crate::base::message::Message;
use crate::base::{csv, name};
use crate::class::table::{self, Split, TableRow, at_line, column};
use crate::class::{Account, OfficeId, Owner};

const MOST_STUDENTS: usize = 5000;
const LONGEST_NAME: usize = 120;

// Of two headings for one column, the earlier in its list wins.
const FULL_NAME: &str = "full name, nom complet, student name, nom et prenom, prenom et nom, \
                         nom prenom, prenom nom, nom de l etudiant, student, etudiant, etudiante, \
                         etudiant e, eleve";
const LAST_NAME: &str = "last name, lastname, surname, family name, nom de famille";
/// The last name beside a first one, and the first beside a last one.
const NAME: &str = "nom, name";
const FIRST_NAME: &str = "first name, firstname, given name, forename, prenom";
const ID: &str = "id, student id, id number, student number, matricule, n matricule, \
                  n etudiant, no etudiant, num etudiant, numero etudiant, numero d etudiant, \
                  n d etudiant, code etudiant, numero d identification, n carte, n de carte, \
                  numero de carte, ine, identifier, identifiant, numero, n, no";
const CODE: &str = "code, variant, sujet";
/// What a line that names no student starts with.
const NO_NAMES: &str = "total, effectif, moyenne, average, points possible, liste, list, classe, \
                        class, groupe, group, licence, master";

const AFTER_A_TITLE: &str = "de des du of generale general nominative alphabetique";

diagnostics! {
    no_students(lines) {
        "these lines are not taken for students: {lines}",
        "ces lignes ne sont pas prises pour des étudiants : {lines}"
        => "if one is a student, put it under the headings, with an id",
            "si l’une est un étudiant, placez-la sous les en-têtes, avec un identifiant"
    }
    not_a_table() {
        "it cannot be read as a class list", "ce fichier ne se lit pas comme une liste de classe"
        => "save it as CSV or as .xlsx", "enregistrez-le en CSV ou en .xlsx"
    }
    nobody() {
        "it names no student", "il ne nomme aucun étudiant"
        => "write one name a line, or a table with a column headed `name`",
        "écrivez un nom par ligne, ou un tableau avec une colonne intitulée `nom`"
    }
    no_heading() {
        "no heading says which column holds the names",
        "aucun en-tête ne dit quelle colonne contient les noms"
        => "add a first line of headings, such as: id,last name,first name",
        "ajoutez une première ligne d’en-têtes, par exemple : matricule;nom;prénom"
    }
    no_name(id) {
        "the student {id} has no name", "l’étudiant {id} n’a pas de nom"
        => "write the name, or remove the line", "écrivez son nom, ou retirez la ligne"
    }
    long_name(most) {
        "this name has more than {most} characters", "ce nom dépasse {most} caractères"
        => "keep one student on each line, and close any open quote",
        "gardez un étudiant par ligne, et fermez tout guillemet ouvert"
    }
    same_id(id, line) {
        "the id {id} is also on line {line}", "l’identifiant {id} figure aussi à la ligne {line}"
        => "give each student one line, and an id of their own",
        "donnez à chaque étudiant une seule ligne, et un identifiant à lui"
    }
    too_many(most) {
        "it lists more than {most} students", "il compte plus de {most} étudiants"
        => "make a list for each group", "faites une liste par groupe"
    }
}

struct RosterHeader {
    /// The columns that make up the name.
    name: Vec<usize>,
    id: Option<usize>,
    /// That of a platform's numbers.
    account: Option<usize>,
    is_of_canvas: bool,
    code: Option<usize>,
}

/// What a file gives: each of its lines is in one of the two lists.
#[derive(Default)]
struct RosterLines<'a> {
    entries: Vec<RosterEntry>,
    skipped: Vec<&'a TableRow>,
}

impl Roster {
    /// The roster, and notes on what was left out of it. `file` is what messages call it.
    pub fn read(file: &str, bytes: &[u8]) -> Result<(Self, Vec<Diagnostic>)> {
        let read = Self::read_kept(file, bytes)?;
        if read.0.entries.is_empty() {
            Err(nobody().about(file))
        } else {
            Ok(read)
        }
    }

    /// The roster in an exam's folder,
    /// which names nobody if the exam was set for a number of students.
    pub fn read_kept(file: &str, bytes: &[u8]) -> Result<(Self, Vec<Diagnostic>)> {
        const LOWEST_HEADER: usize = 50;
        let readings = table::readings(bytes).ok_or_else(|| not_a_table().about(file))?;
        let starts = readings.iter().flat_map(|reading| {
            (0..reading.records.len().min(LOWEST_HEADER)).map(move |at| (reading, at))
        });
        let headed = starts.filter_map(|(reading, at)| {
            Some((reading, at, RosterHeader::of(&reading.records[at..])?))
        });
        // A title may look like a heading, and under the wrong separator `Nom;Prénom` is one.
        let fullness = |(reading, at, header): &(&Split, usize, RosterHeader)| {
            std::cmp::Reverse((
                header.name.len() + header.id.iter().count(),
                reading.records[*at].cells.len(),
            ))
        };
        let cells = |reading: &&Split| {
            reading
                .records
                .iter()
                .map(|record| record.cells.len())
                .sum::<usize>()
        };
        let (reading, header) = match headed.min_by_key(fullness) {
            Some((reading, at, header)) => (reading, Some((at, header))),
            None => (
                readings
                    .iter()
                    .max_by_key(cells)
                    .ok_or_else(|| nobody().about(file))?,
                None,
            ),
        };
        if let Some(line) = reading.open_quote() {
            return Err(at_line(table::open_quote(), file, line));
        }
        let lines = match header {
            Some((at, header)) => header.lines(file, &reading.records, at)?,
            None => bare_lines(file, &reading.records)?,
        };
        check(file, &lines.entries)?;
        let notes = lines.note().into_iter().chain(reading.note());
        let notes = notes.map(|note| note.about(file)).collect();
        let entries = lines.entries;
        Ok((Self { entries }, notes))
    }

    /// As `student,id,code`. A platform's numbers have a last column.
    fn rows(&self) -> Vec<Vec<String>> {
        let mut accounts = self.entries.iter().flat_map(|entry| &entry.owner.account);
        let has_accounts = accounts.clone().next().is_some();
        let is_of_canvas = accounts.any(|account| matches!(account, Account::Canvas(_)));
        let platform = if is_of_canvas { "canvas" } else { "moodle" };
        let header = ["student", "id", "code", platform].map(String::from);
        let row = |RosterEntry { owner, code, .. }: &RosterEntry| {
            let account = owner.platform_id();
            [
                Some(owner.name.as_str()),
                owner.roster_id(),
                code.as_deref(),
                account,
            ]
            .map(|cell| cell.unwrap_or_default().to_owned())
        };
        let rows = std::iter::once(header).chain(self.entries.iter().map(row));
        rows.map(|row| row[..3 + usize::from(has_accounts)].to_vec())
            .collect()
    }

    pub fn csv(&self, lang: Lang) -> Vec<u8> {
        csv::for_excel(lang, |separator| csv::write(self.rows(), separator)).into_bytes()
    }
}

impl RosterLines<'_> {
    fn note(&self) -> Option<Diagnostic> {
        let texts = self
            .skipped
            .iter()
            .map(|record| (record.line, name::tidy(&record.cells.join(" "))));
        let quoted = |(line, text): (usize, String)| format!("{line} ({})", name::excerpt(&text));
        let lines: Vec<_> = texts
            .filter(|(_, text)| !text.is_empty() && !text.starts_with("# "))
            .map(quoted)
            .collect();
        listing(lines, no_students).map(Diagnostic::note)
    }
}

fn cell(record: &TableRow, column: Option<usize>) -> Option<&str> {
    Some(csv::as_typed(record.cell(column))).filter(|cell| !cell.is_empty())
}

/// `#N/A` and `#DIV/0!` stand where a formula has failed.
fn is_error(cell: &str) -> bool {
    cell.starts_with('#')
        && !cell.contains(' ')
        && (cell.ends_with(['!', '?']) || cell.eq_ignore_ascii_case("#N/A"))
}

/// None for a cell that only says that there is no id.
fn id_in(cell: &str) -> Option<String> {
    let is_none =
        is_error(cell) || cell.eq_ignore_ascii_case("n/a") || !cell.contains(char::is_alphanumeric);
    (!is_none).then(|| table::without_decimals(cell).to_owned())
}

/// `Participant 123` is Moodle's number, in whichever column it stands.
fn owner(name: String, id: Option<&str>) -> Owner {
    let account = id.and_then(Account::of_participant);
    Owner {
        office_id: id
            .filter(|_| account.is_none())
            .and_then(id_in)
            .map(OfficeId),
        account: account.or(Account::of_participant(&name)),
        name,
        group: None,
    }
}

/// `1. Awa Diop`, `2) Moussa Fall` or `- Fatou Sow`, in a typed list.
fn without_rank(line: &str) -> &str {
    let rest = line
        .trim_start_matches(|sign: char| sign.is_ascii_digit())
        .trim_start();
    rest.strip_prefix(['.', ')', '-', '–', '•'])
        .filter(|name| name.starts_with(' '))
        .map_or(line, str::trim_start)
}

/// A title or a total.
/// `List` and `Master` are surnames too, so the first word alone does not make one.
fn is_a_remark(text: &str) -> bool {
    let folded = name::fold(text);
    let goes_on_as_one = |rest: &str| {
        let next = rest.split_whitespace().next();
        !rest.starts_with(char::is_alphanumeric)
            && (rest.contains(|sign: char| sign.is_numeric() || sign == ':')
                || next.is_none_or(|next| next.len() == 1 || among(next, AFTER_A_TITLE)))
    };
    folded.starts_with("# ")
        || NO_NAMES
            .split(", ")
            .any(|word| folded.strip_prefix(word).is_some_and(goes_on_as_one))
}

fn moodle_column(records: &[TableRow]) -> Option<usize> {
    records
        .get(1)?
        .cells
        .iter()
        .position(|cell| Account::of_participant(cell).is_some())
}

impl RosterHeader {
    /// That of the first of `records`, if it is one.
    fn of(records: &[TableRow]) -> Option<Self> {
        let record = records.first()?;
        if record.cell(Some(0)).parse::<u64>().is_ok() {
            return None;
        }
        let headings = record.headings();
        let find = |names| column(&headings, names);
        let (first, last) = match (find(FIRST_NAME), find(LAST_NAME)) {
            (None, last @ Some(_)) if find(FULL_NAME).is_none() => (find(NAME), last),
            (first, last) => (first, last.or(find(NAME))),
        };
        let name = match (first, last, find(FULL_NAME)) {
            (Some(first), Some(last), _) => vec![first, last],
            (_, _, Some(only)) | (_, Some(only), _) | (Some(only), ..) => vec![only],
            // An anonymous worksheet has nothing but `Participant 123`.
            _ => vec![find("identifier, identifiant")?],
        };
        let counts_rows = |&column: &usize| {
            let numbers = records[1..]
                .iter()
                .filter_map(|record| cell(record, Some(column))?.parse::<usize>().ok());
            ["n", "no", "numero"].contains(&headings[column].as_str()) && numbers.min() == Some(1)
        };
        // In Canvas's gradebook, `ID` is its own number, and the office's is beside it.
        let office_id = find("si user id");
        Some(Self {
            name,
            id: office_id.or(find(ID).filter(|column| !counts_rows(column))),
            account: find("moodle, canva")
                .or(office_id.and(find("id")))
                .or(moodle_column(records)),
            is_of_canvas: office_id.or(find("canva")).is_some(),
            code: find(CODE),
        })
    }

    /// `at` is where the headings are.
    fn lines<'a>(&self, file: &str, records: &'a [TableRow], at: usize) -> Result<RosterLines<'a>> {
        let mut lines = RosterLines {
            skipped: records[..at].iter().collect(),
            ..RosterLines::default()
        };
        for record in records[at..]
            .iter()
            .filter(|record| record.cells != records[at].cells)
        {
            let parts = self
                .name
                .iter()
                .filter_map(|&column| cell(record, Some(column)));
            let parts: Vec<_> = parts.filter(|part| !is_error(part)).collect();
            let mut owner = owner(parts.join(" "), cell(record, self.id));
            owner.account = owner.account.or_else(|| self.account(record));
            let code = cell(record, self.code).map(str::to_uppercase);
            let id = owner.shown_id().filter(|id| !is_a_remark(id));
            let has_two_names =
                parts.len() > 1 && parts.iter().all(|part| part.contains(char::is_alphabetic));
            let is_remark =
                id.is_none() && !has_two_names && is_a_remark(record.cells.join(" ").trim());
            match id {
                Some(id) if owner.name.is_empty() && !id.contains(' ') => {
                    return Err(at_line(no_name(Message::typed(id)), file, record.line));
                }
                // A sheet that was given to nobody.
                None if owner.name.is_empty() && code.is_some() => {}
                _ if is_remark || owner.name.is_empty() => lines.skipped.push(record),
                _ => lines
                    .entries
                    .push(RosterEntry::new(owner, code, record.line)),
            }
        }
        Ok(lines)
    }

    fn account(&self, record: &TableRow) -> Option<Account> {
        let text = cell(record, self.account)?;
        if self.is_of_canvas {
            id_in(text).map(Account::Canvas)
        } else {
            Account::of_participant(text).or_else(|| id_in(text).map(Account::Moodle))
        }
    }
}

/// With no headings, a line is a name, perhaps in two cells and with a number or an address.
fn bare_lines<'a>(file: &str, records: &'a [TableRow]) -> Result<RosterLines<'a>> {
    let mut lines = RosterLines::default();
    for record in records {
        let filled = record
            .cells
            .iter()
            .map(String::as_str)
            .filter(|cell| !cell.is_empty() && !cell.contains('@') && !is_error(cell));
        let is_number = |cell: &&str| cell.contains(char::is_numeric) && !cell.contains(' ');
        let (mut numbers, mut parts): (Vec<_>, Vec<_>) = filled.partition(is_number);
        if parts.is_empty() {
            std::mem::swap(&mut numbers, &mut parts);
        }
        if parts.len() > 2 || numbers.len() > 1 {
            return Err(at_line(no_heading(), file, record.line));
        }
        let name = without_rank(&parts.join(" ")).to_owned();
        if name.is_empty() || is_a_remark(&name) {
            lines.skipped.push(record);
        } else {
            let entry = RosterEntry::new(owner(name, numbers.pop()), None, record.line);
            lines.entries.push(entry);
        }
    }
    Ok(lines)
}

fn check(file: &str, entries: &[RosterEntry]) -> Result<()> {
    if entries.len() > MOST_STUDENTS {
        return Err(too_many(Message::count(MOST_STUDENTS))
            .about(file)
            .stopped());
    }
    let mut lines = BTreeMap::new();
    for RosterEntry { owner, line, .. } in entries {
        if owner.name.chars().count() > LONGEST_NAME {
            return Err(at_line(long_name(LONGEST_NAME), file, *line));
        }
        if let Some(id) = owner.shown_id()
            && let Some(first) = lines.insert((&owner.office_id, &owner.account), *line)
        {
            return Err(at_line(same_id(Message::typed(id), first), file, *line));
        }
    }
    Ok(())
}
