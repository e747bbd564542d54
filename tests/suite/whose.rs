//! Each mark reaches its own student, in made-up classes with namesakes, colliding ids, strangers, absentees and groups.
//!
//! Each paper has a mark of its own, so a mark tells whose paper it came from.

use std::collections::BTreeMap;
use std::io::Read;

use serde_json::Value;
use tempfile::TempDir;

use crate::styles::dice::Dice;
use crate::support::{folder, run, run_in};

const CLASSES: u64 = 30;
const FIRST_NAMES: [&str; 3] = ["Alpha", "Bêta", "Gamma Delta"];
const SURNAMES: [&str; 4] = ["One", "List", "Master", "Two"];

#[derive(Debug)]
struct Person {
    name: String,
    /// Both are small numbers, so that they often collide.
    office_id: Option<usize>,
    participant: usize,
    group: Option<&'static str>,
    /// The index of their paper, or of their group's.
    paper: Option<usize>,
}

struct Class {
    people: Vec<Person>,
    files: Vec<(String, String)>,
}

/// The right table, cut short at each turn.
fn papers() -> Vec<(String, f64)> {
    let table = run("ucs cheikh --format tsv").ok();
    let lines: Vec<_> = table.lines().collect();
    let paper = |length: usize| {
        let text = lines[..length].join("\n") + "\n";
        let work = folder(&[("a.tsv", text.as_bytes())]);
        let report = run_in(work.path(), "check ucs cheikh a.tsv --format json", b"").json();
        Some((text, report["students"][0]["mark"].as_f64()?))
    };
    let mut papers: Vec<_> = (3..=lines.len()).filter_map(paper).collect();
    papers.dedup_by_key(|(_, mark)| *mark);
    assert!(papers.len() >= 4, "{papers:?}");
    papers
}

impl Class {
    fn draw(dice: &mut Dice, papers: &[(String, f64)]) -> Self {
        let size = papers.len() + 1;
        let [mut ids, mut participants] = [(); 2].map(|()| Vec::from_iter(1..=size));
        dice.shuffle(&mut ids);
        dice.shuffle(&mut participants);
        let (has_groups, is_from_moodle) = (dice.below(4) == 0, dice.below(3) > 0);
        let mut class = Self {
            people: Vec::new(),
            files: Vec::new(),
        };
        for index in 0..size {
            let group = has_groups.then(|| dice.below(3));
            let person = Person {
                name: format!("{} {}", dice.any(&FIRST_NAMES), dice.any(&SURNAMES)),
                office_id: (index == 0 || dice.below(6) > 0).then_some(ids[index]),
                participant: participants[index],
                group: group.map(|group| ["Groupe A", "Lions", "B2"][group]),
                paper: group
                    .or((index < papers.len() && (index == 0 || dice.below(5) > 0))
                        .then_some(index)),
            };
            if let Some(paper) = person.paper {
                let path = match person.group {
                    Some(group) => format!("{group}_{}_assignsubmission_file/a.tsv", paper + 1),
                    None if is_from_moodle => format!(
                        "{}_{}_assignsubmission_file/a.tsv",
                        person.name, person.participant
                    ),
                    None => format!("{} ({index}).tsv", person.name),
                };
                class
                    .files
                    .push((format!("answers/{path}"), papers[paper].0.clone()));
            }
            class.people.push(person);
        }
        class
    }

    fn save(&self) -> TempDir {
        let mut roster = "id,name\n".to_owned();
        let mut worksheet =
            "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n".to_owned();
        for Person {
            name,
            office_id,
            participant,
            group,
            ..
        } in &self.people
        {
            roster.extend(office_id.map(|id| format!("{id},{name}\n")));
            worksheet += &format!(
                "Participant {participant},{name},{},,20.00,-\n",
                group.unwrap_or_default()
            );
        }
        let lists = [
            ("roster.csv", roster.as_bytes()),
            ("grades.csv", worksheet.as_bytes()),
        ];
        let answers = self
            .files
            .iter()
            .map(|(path, text)| (path.as_str(), text.as_bytes()));
        folder(&Vec::from_iter(answers.chain(lists)))
    }

    fn has_namesake(&self, person: &Person) -> bool {
        self.people
            .iter()
            .filter(|other| other.name == person.name)
            .count()
            > 1
    }

    /// Nothing can tell a stranger from an absent student of the very same name.
    fn has_double(&self, person: &Person) -> bool {
        self.people.iter().any(|other| {
            other.name == person.name && other.office_id.is_none() && other.paper.is_some()
        })
    }
}

fn each_class(check: impl Fn(&Class, &TempDir, &dyn Fn(&Person) -> Option<f64>)) {
    let papers = papers();
    for seed in 0..CLASSES {
        let class = Class::draw(&mut Dice::new(seed), &papers);
        check(&class, &class.save(), &|person| {
            Some(papers[person.paper?].1)
        });
    }
}

const CHECK: &str = "check ucs cheikh answers --roster roster.csv --worksheet grades.csv --lang en";

#[test]
fn a_row_of_the_worksheet_gets_its_own_mark_or_none() {
    each_class(|class, work, due| {
        run_in(work.path(), &format!("{CHECK} -o filled.csv"), b"");
        let mut filled = csv::Reader::from_path(work.path().join("filled.csv")).unwrap();
        let marks: Vec<_> = filled
            .records()
            .map(|row| row.unwrap()[3].parse::<f64>().ok())
            .collect();
        assert_eq!(marks.len(), class.people.len());
        for (person, mark) in class.people.iter().zip(marks) {
            let may_wait =
                mark.is_none() && (class.has_namesake(person) || person.office_id.is_none());
            assert!(
                mark == due(person) || may_wait,
                "{mark:?} for {person:?} in {:#?}",
                class.people
            );
        }
    });
}

#[test]
fn each_row_of_the_roster_and_each_file_is_in_the_report() {
    each_class(|class, work, due| {
        let report = run_in(work.path(), &format!("{CHECK} --format json"), b"").json();
        let students = report["students"].as_array().unwrap();
        for person in &class.people {
            let Some(id) = person.office_id.map(|id| id.to_string()) else {
                continue;
            };
            let rows: Vec<&Value> = students
                .iter()
                .filter(|row| row["roster_id"] == id)
                .collect();
            assert!(
                !rows.is_empty() || class.has_namesake(person) && class.has_double(person),
                "{person:?} is not in {students:#?}"
            );
            for mark in rows.iter().filter_map(|row| row["mark"].as_f64()) {
                assert!(
                    Some(mark) == due(person) || class.has_double(person),
                    "{mark} for {person:?} in {:#?}",
                    class.people
                );
            }
        }
        let handed_in: Vec<_> = report["answers"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|answer| answer["handed_in"].as_array().unwrap())
            .collect();
        for (path, _) in &class.files {
            assert!(
                handed_in
                    .iter()
                    .any(|place| path.starts_with(place.as_str().unwrap())),
                "{path}"
            );
        }
    });
}

#[test]
fn a_page_goes_to_its_own_participant_and_names_no_other() {
    each_class(|class, work, due| {
        let ran = run_in(work.path(), &format!("{CHECK} --feedback pages.zip"), b"");
        let Ok(file) = std::fs::File::open(work.path().join("pages.zip")) else {
            return ran.refused(&["Moodle"]);
        };
        let mut archive = zip::ZipArchive::new(file).unwrap();
        let people: BTreeMap<_, _> = class
            .people
            .iter()
            .map(|person| (person.participant.to_string(), person))
            .collect();
        for index in 0..archive.len() {
            let (mut entry, mut page) = (archive.by_index(index).unwrap(), String::new());
            entry.read_to_string(&mut page).unwrap();
            let person = people[entry.name().unwrap().split('_').nth(1).unwrap()];
            let is_own = due(person).is_some_and(|mark| page.contains(&format!(" {mark}/20")));
            assert!(is_own || !page.contains("/20"), "{person:?} gets {page}");
            for other in class
                .people
                .iter()
                .filter(|other| other.name != person.name)
            {
                assert!(!page.contains(&other.name), "{person:?} reads of {other:?}");
            }
        }
    });
}

fn flags(roster: &str, file: &str) -> Vec<Value> {
    let key = run("ucs cheikh --format markdown").ok();
    let work = folder(&[
        ("roster.csv", roster.as_bytes()),
        (&format!("answers/{file}.md"), key.as_bytes()),
    ]);
    let report = run_in(
        work.path(),
        "check ucs cheikh answers --roster roster.csv --format json",
        b"",
    )
    .json();
    report["students"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|student| student["flags"].as_array().unwrap().clone())
        .collect()
}

#[test]
fn a_garbled_or_partial_name_is_uncertain_and_not_absent() {
    for (listed, file) in [
        ("Étudiant Zéro", "╔tudiant ZΘro"),
        ("Etudiant Zero", "Etudiant ZΘro"),
        ("Étudiant Zéro", "Ã‰tudiant ZÃ©ro"),
        ("طالب أول", "لوأ بلاط"),
        ("Student One", "Other Student One"),
        ("Student Middle One", "Student One"),
    ] {
        assert_eq!(
            flags(&format!("name\n{listed}\n"), file),
            ["uncertain"; 2],
            "{file}"
        );
    }
    assert_eq!(
        flags(
            "id,name\n2001,Student One\n2002,Student Two\n",
            "Student One 2002"
        ),
        ["uncertain"; 3]
    );
    assert_eq!(
        flags("id,name\n2027,Student One\n", "exam_2027"),
        ["uncertain"; 2]
    );
    assert!(flags("name\nStudent One\n", "devoir_ONE_student_ex1").is_empty());
}

#[test]
fn a_mark_whose_scale_is_in_doubt_is_refused_until_its_heading_says() {
    let key = run("ucs cheikh --format markdown").ok();
    let worksheet = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\nParticipant 1,Student One,,100.00,-\n";
    let fill = |heading: &str| {
        let marks = format!("student,{heading}\nStudent One,11\n");
        let work = folder(&[
            ("Student One.md", key.as_bytes()),
            ("grades.csv", worksheet.as_bytes()),
            ("marks.csv", marks.as_bytes()),
        ]);
        let line = "check ucs cheikh . --worksheet grades.csv --marks marks.csv --out-of 100 --format json --lang en";
        run_in(work.path(), line, b"")
    };
    fill("mark").refused(&["out of 20 or out of 100"]);
    assert_eq!(fill("mark /20").json()["students"][0]["mark"], 55.0);
    assert_eq!(fill("mark /100").json()["students"][0]["mark"], 11.0);
}

#[test]
fn another_students_id_on_the_sheet_or_in_the_marks_file_is_a_contradiction() {
    let paper = "Matricule : 20232\n\n".to_owned() + &run("ucs cheikh --format markdown").ok();
    let worksheet = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n\
        Participant 11,Student One,,20.00,-\nParticipant 12,Student One,,20.00,-\n";
    let work = folder(&[
        (
            "a/Student One_11_assignsubmission_file/a.md",
            paper.as_bytes(),
        ),
        (
            "roster.csv",
            b"id,name\n20231,Student One\n20232,Student Two\n",
        ),
        ("grades.csv", worksheet.as_bytes()),
        ("by-id.csv", b"student,id,mark\nStudent One,12,4\n"),
        ("by-name.csv", b"student,mark\nStudent One,4\n"),
    ]);
    let check = |options: &str| {
        run_in(
            work.path(),
            &format!("check ucs cheikh a {options} --format json --lang en"),
            b"",
        )
    };
    let report = check("--roster roster.csv").json();
    assert!(
        report["students"]
            .as_array()
            .unwrap()
            .iter()
            .all(|student| student["flags"][0] == "uncertain" && student["mark"].is_null()),
        "{report}"
    );
    check("--worksheet grades.csv --marks by-id.csv").refused(&["Student One (12)"]);
    check("--worksheet grades.csv --marks by-name.csv").refused(&["several students"]);
}
