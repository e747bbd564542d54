//! A class list as an office or a platform gives it, or as one name a line; and as an exam keeps it.

use std::collections::BTreeMap;

use super::{Entry, Roster};
use crate::base::diagnostic::{Result, diagnostics};
use crate::base::message::Message;
use crate::base::name;
use crate::mark::class::Owner;
use crate::mark::class::table::{self, Reading, Record, at_line, column};

const MOST_STUDENTS: usize = 5000;
const LONGEST_NAME: usize = 120;

// Of two headings for one column, the earlier in its list wins.
const FULL_NAME: &str = "full name, nom complet, student name, nom et prenom, prenom et nom, nom prenom, \
                         prenom nom, nom de l etudiant, student, etudiant, etudiante, etudiant e, eleve";
const LAST_NAME: &str = "last name, lastname, surname, family name, nom de famille, nom, name";
const FIRST_NAME: &str = "first name, firstname, given name, prenom";
const ID: &str = "identifier, identifiant, id, student id, id number, student number, matricule, n matricule, \
                  n etudiant, no etudiant, num etudiant, numero etudiant, numero d etudiant, n d etudiant, \
                  code etudiant, numero d identification, n carte, n de carte, numero de carte, ine, numero, n, no";
const CODE: &str = "code, variant, sujet";
/// What a line that names no student starts with.
const NO_NAMES: &str = "total, effectif, moyenne, average, points possible, liste, list, classe, class, \
                        groupe, group, licence, master";

diagnostics! {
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
        "no heading says which column holds the names", "aucun en-tête ne dit quelle colonne contient les noms"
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

struct Header {
    /// The columns that make up the name.
    name: Vec<usize>,
    id: Option<usize>,
    code: Option<usize>,
}

impl Roster {
    /// `file` is what messages call it.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        let roster = Self::read_kept(file, bytes)?;
        if roster.entries.is_empty() {
            Err(nobody().about(file))
        } else {
            Ok(roster)
        }
    }

    /// The roster in an exam's folder, which names nobody if the exam was set for a number of students.
    pub fn read_kept(file: &str, bytes: &[u8]) -> Result<Self> {
        let readings = table::readings(bytes).ok_or_else(|| not_a_table().about(file))?;
        let starts = readings.iter().flat_map(|reading| {
            (0..reading.records.len().min(50)).map(|at| &reading.records[at..])
        });
        let headed = starts.filter_map(|records| Some((records, Header::of(records)?)));
        // A title may look like a heading, and under the wrong separator `Nom;Prénom` is one.
        let fullness = |(records, header): &(&[Record], Header)| {
            std::cmp::Reverse((
                header.name.len() + header.id.iter().count(),
                records[0].cells.len(),
            ))
        };
        let entries = match headed.min_by_key(fullness) {
            Some((records, header)) => header.entries(file, records)?,
            None => bare_entries(file, &readings)?,
        };
        check(file, &entries)?;
        Ok(Self { entries })
    }

    /// As `student,id,code`.
    pub fn csv(&self) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let rows = self.entries.iter().map(|Entry { owner, code, .. }| {
            [Some(&owner.name), owner.id.as_ref(), code.as_ref()]
                .map(|cell| inert(cell.map_or("", String::as_str)))
        });
        for row in [["student", "id", "code"].map(String::from)]
            .into_iter()
            .chain(rows)
        {
            // Writing to memory cannot fail.
            let _ = writer.write_record(row);
        }
        writer.into_inner().unwrap_or_default()
    }
}

const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn inert(cell: &str) -> String {
    if cell.starts_with(FORMULA_SIGNS) {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}

fn cell(record: &Record, column: Option<usize>) -> Option<&str> {
    let cell = record.cells.get(column?)?.as_str();
    let cell = cell
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(FORMULA_SIGNS))
        .unwrap_or(cell);
    if cell.is_empty() { None } else { Some(cell) }
}

/// Moodle writes `Participant 123`, and a spreadsheet may give a number decimals.
pub(in crate::mark::class) fn id_in(cell: &str) -> String {
    let number = cell.strip_prefix("Participant").unwrap_or(cell).trim();
    number
        .strip_suffix(".0")
        .or(number.strip_suffix(",0"))
        .unwrap_or(number)
        .to_owned()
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

fn is_a_remark(text: &str) -> bool {
    let folded = name::fold(text);
    let is_word = |rest: &str| !rest.starts_with(char::is_alphanumeric);
    folded.starts_with('#')
        || NO_NAMES
            .split(", ")
            .any(|word| folded.strip_prefix(word).is_some_and(is_word))
}

impl Header {
    /// That of the first of `records`, if it is one.
    fn of(records: &[Record]) -> Option<Self> {
        let record = records.first()?;
        if record
            .cells
            .first()
            .is_some_and(|cell| cell.parse::<u64>().is_ok())
        {
            return None;
        }
        // `Student 1` is a name.
        let heading = |cell: &String| {
            if cell.contains(char::is_numeric) {
                String::new()
            } else {
                table::heading(cell)
            }
        };
        let headings: Vec<_> = record.cells.iter().map(heading).collect();
        let find = |names| column(&headings, names);
        let name = match (find(FIRST_NAME), find(LAST_NAME), find(FULL_NAME)) {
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
        Some(Self {
            name,
            id: find(ID).filter(|column| !counts_rows(column)),
            code: find(CODE),
        })
    }

    fn entries(&self, file: &str, records: &[Record]) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for record in records
            .iter()
            .filter(|record| record.cells != records[0].cells)
        {
            let parts: Vec<_> = self
                .name
                .iter()
                .filter_map(|&column| cell(record, Some(column)))
                .collect();
            let (name, id) = (parts.join(" "), cell(record, self.id).map(id_in));
            let is_remark = record
                .cells
                .iter()
                .find(|cell| !cell.is_empty())
                .is_none_or(|first| is_a_remark(first));
            match &id {
                _ if is_remark
                    && (id.is_none() || parts.len() < self.name.len() || self.id == Some(0)) => {}
                Some(id) if name.is_empty() && !id.contains(' ') => {
                    return Err(at_line(no_name(Message::typed(id)), file, record.line));
                }
                _ if name.is_empty() => {}
                _ => {
                    let code = cell(record, self.code).map(str::to_uppercase);
                    entries.push(Entry::new(Owner { name, id }, code, record.line));
                }
            }
        }
        Ok(entries)
    }
}

/// With no headings, a line is a name, perhaps in two cells and with a number or an address.
fn bare_entries(file: &str, readings: &[Reading]) -> Result<Vec<Entry>> {
    let cells = |reading: &&Reading| {
        reading
            .records
            .iter()
            .map(|record| record.cells.len())
            .sum::<usize>()
    };
    let mut entries = Vec::new();
    for record in readings
        .iter()
        .max_by_key(cells)
        .iter()
        .flat_map(|reading| &reading.records)
    {
        let filled = record
            .cells
            .iter()
            .map(String::as_str)
            .filter(|cell| !cell.is_empty() && !cell.contains('@'));
        let is_number = |cell: &&str| cell.contains(char::is_numeric) && !cell.contains(' ');
        let (mut numbers, mut parts): (Vec<_>, Vec<_>) = filled.partition(is_number);
        if parts.is_empty() {
            std::mem::swap(&mut numbers, &mut parts);
        }
        if parts.len() > 2 || numbers.len() > 1 {
            return Err(at_line(no_heading(), file, record.line));
        }
        let name = parts.join(" ");
        let name = without_rank(&name).to_owned();
        if !name.is_empty() && !is_a_remark(&name) {
            entries.push(Entry::new(
                Owner {
                    name,
                    id: numbers.pop().map(id_in),
                },
                None,
                record.line,
            ));
        }
    }
    Ok(entries)
}

fn check(file: &str, entries: &[Entry]) -> Result<()> {
    if entries.len() > MOST_STUDENTS {
        return Err(too_many(Message::count(MOST_STUDENTS))
            .about(file)
            .stopped());
    }
    let mut lines = BTreeMap::new();
    for Entry { owner, line, .. } in entries {
        if owner.name.chars().count() > LONGEST_NAME {
            return Err(at_line(long_name(LONGEST_NAME), file, *line));
        }
        if let Some(id) = &owner.id
            && let Some(first) = lines.insert(id, *line)
        {
            return Err(at_line(same_id(Message::typed(id), first), file, *line));
        }
    }
    Ok(())
}
