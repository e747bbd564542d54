//! The class list: reading it, and holding the papers against it.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{assert_holds, folder, run_in};

struct Class(TempDir);

impl Class {
    fn set(roster: &[u8], options: &str) -> Self {
        let work = folder(&[("class", roster)]);
        run_in(
            work.path(),
            &format!("generate ucs --seed 9 {options}"),
            b"",
        )
        .ok();
        Self(work)
    }

    fn of(roster: &str) -> Self {
        Self::set(roster.as_bytes(), "--roster class")
    }

    /// Each row of the exam's roster.
    fn rows(&self) -> Vec<Vec<String>> {
        let mut reader = csv::Reader::from_path(self.0.path().join("exam/roster.csv")).unwrap();
        assert!(
            reader
                .headers()
                .unwrap()
                .iter()
                .take(3)
                .eq(["student", "id", "code"])
        );
        reader
            .records()
            .map(|row| row.unwrap().iter().map(str::to_owned).collect())
            .collect()
    }

    /// Hands in, as `name`, the key of the student of this row.
    fn key(&self, row: usize, name: &str) {
        let key = self
            .0
            .path()
            .join(format!("exam/keys/{}.html", self.rows()[row][2]));
        self.hand_in(name, &std::fs::read_to_string(key).unwrap());
    }

    /// The same with a bare table, which has no code.
    fn table(&self, row: usize, name: &str) {
        let line = format!(
            "ucs exam/problems/{}.toml --format tsv",
            self.rows()[row][2]
        );
        self.hand_in(name, &run_in(self.0.path(), &line, b"").ok());
    }

    fn hand_in(&self, name: &str, text: &str) {
        let path = self.0.path().join("answers").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn students(&self, options: &str) -> Value {
        run_in(
            self.0.path(),
            &format!("check exam answers --format json {options}"),
            b"",
        )
        .json()["students"]
            .clone()
    }
}

#[test]
fn a_class_list_is_read_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}ID\tName\n7\tÉlève Un\n8\tÉlève Deux\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let lists: [&[u8]; 7] = [
        "student,id\nÉlève Un,7\nÉlève Deux,8".as_bytes(),
        b"Licence 3\r\n\r\nN\xb0;Matricule;Nom;Pr\xe9nom(s)\r\n1;7;Un;\xc9l\xe8ve\r\n;;;\r\n2;8;Deux;\xc9l\xe8ve\r\nTotal : 2;;;\r\n",
        "\u{feff}Identifiant,\"Nom complet\",Note\nParticipant7,\"Élève Un\",\nParticipant8,\"Élève Deux\",\n".as_bytes(),
        "First name,Last name,ID number,Email address\nÉlève,Un,7,a@example.org\nÉlève,Deux,8,\n".as_bytes(),
        "7;Élève;Un\n8;Élève;Deux\n".as_bytes(),
        "sep=;\nNOM ET PRÉNOMS ; N° étudiant\n Élève  Un ; 7,0\nÉlève Deux;8\n".as_bytes(),
        &utf16,
    ];
    for list in lists {
        let rows = Class::set(list, "--roster class").rows();
        assert_eq!(
            // Moodle's numbers have a column of their own.
            rows.iter()
                .map(|row| [&row[0], row.get(3).unwrap_or(&row[1])])
                .collect::<Vec<_>>(),
            [["Élève Un", "7"], ["Élève Deux", "8"]]
        );
    }
    let rows = Class::of("Student 1\n\nStudent 2\n=1+1\n").rows();
    assert_eq!(
        rows.iter().map(|row| &row[0]).collect::<Vec<_>>(),
        ["Student 1", "Student 2", "'=1+1"]
    );
}

#[test]
fn a_class_list_that_cannot_be_right_is_refused_at_its_line() {
    let lists: [(&str, &[&str]); 4] = [
        (
            "name,id\nStudent 1,7\nStudent 2,7\n",
            &["class, line 3", "line 2"],
        ),
        ("name,id\nStudent 1,7\n,8\n", &["class, line 3", "no name"]),
        ("a,b,c\nd,e,f\n", &["line 1", "headings"]),
        ("\n\n", &["no student"]),
    ];
    for (list, words) in lists {
        run_in(
            folder(&[("class", list.as_bytes())]).path(),
            "generate ucs --roster class",
            b"",
        )
        .refused(words);
    }
}

const FOUR: &str = "name,id\nÉlève Un,21\nÉlève Deux,22\nÉlève Trois,23\nÉlève Quatre,24\n";

#[test]
fn each_sheet_carries_its_students_name() {
    let class = Class::of(FOUR);
    for row in class.rows() {
        let sheet =
            std::fs::read_to_string(class.0.path().join(format!("exam/sheets/{}.html", row[2])))
                .unwrap();
        assert!(sheet.contains(&row[0]) && sheet.matches("Élève").count() == 1);
    }
}

#[test]
fn a_paper_is_marked_against_its_students_variant_and_the_roll_is_called() {
    let class = Class::of(FOUR);
    class.table(0, "UN eleve_901_assignsubmission_file/a.txt");
    class.key(0, "Élève Deux_902_assignsubmission_file/a.html");
    class.table(2, "Eleve Trois/a.txt");
    class.table(3, "Autre Personne_905_assignsubmission_file/a.txt");
    let students = json!([
        { "student": "Autre Personne", "mark": null, "flags": ["not-on-roster"] },
        { "id": "902", "mark": null, "flags": ["other-code"] },
        { "id": "24", "mark": null, "flags": ["absent"] },
        { "student": "Élève Trois", "id": "23", "mark": 20, "flags": [] },
        { "id": "901", "mark": 20, "flags": [] },
    ]);
    assert_holds(&class.students(""), students);

    std::fs::write(class.0.path().join("marks.csv"), "student;mark\n24;11,5\n").unwrap();
    assert_holds(
        &class.students("--marks marks.csv")[2],
        json!({ "mark": 11.5 }),
    );
}

#[test]
fn a_file_with_no_name_goes_by_its_sheet_but_a_strangers_does_not() {
    let class = Class::of(FOUR);
    class.key(0, "devoir.html");
    class.key(1, "Autre Élève 2.html");
    let students = class.students("");
    assert_holds(
        &students[0],
        json!({ "mark": null, "flags": ["not-on-roster", "other-code"] }),
    );
    assert_holds(&students[1], json!({ "id": "22", "flags": ["absent"] }));
    assert_holds(
        &students[4],
        json!({ "student": "Élève Un", "mark": 20, "flags": [] }),
    );
}

#[test]
fn namesakes_are_told_apart_by_their_code_or_are_not_sure() {
    let class = Class::of("name,id\nÉlève Un,21\nÉlève Un,22\n");
    class.key(1, "Eleve Un_901_assignsubmission_file/a.html");
    class.table(0, "Eleve Un_902_assignsubmission_file/a.txt");
    assert_holds(
        &class.students(""),
        json!([{ "roster_id": "21", "flags": ["uncertain"] }, { "id": "901", "roster_id": "22", "mark": 20 }, { "id": "902", "mark": null }]),
    );
}

#[test]
fn with_no_roster_a_code_that_two_students_use_is_doubted() {
    let class = Class::set(b"", "--count 3");
    class.key(0, "a.html");
    class.key(0, "b.html");
    class.key(1, "c.html");
    let shared = json!({ "mark": null, "flags": ["shared-code"] });
    assert_holds(&class.students(""), json!([shared, shared, { "mark": 20 }]));
    // With more students than variants, some must share.
    class.key(2, "d.html");
    assert_holds(&class.students("")[0], json!({ "mark": 20, "flags": [] }));
}

#[test]
fn the_name_of_a_workbooks_tab_is_no_student() {
    let row = |name| {
        format!(
            "<table:table-row><table:table-cell><text:p>{name}</text:p></table:table-cell></table:table-row>"
        )
    };
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name='Feuille1'>{}</table:table>\
         </office:spreadsheet></office:body></office:document-content>",
        ["Student 1", "Student 2"].map(row).concat()
    );
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive
        .start_file("content.xml", zip::write::SimpleFileOptions::default())
        .unwrap();
    std::io::Write::write_all(&mut archive, content.as_bytes()).unwrap();
    let rows = Class::set(&archive.finish().unwrap().into_inner(), "--roster class").rows();
    assert_eq!(
        rows.iter().map(|row| &row[0]).collect::<Vec<_>>(),
        ["Student 1", "Student 2"]
    );
}

#[test]
fn ranks_and_the_titles_of_groups_are_no_part_of_a_class_list() {
    for list in [
        "1. Élève Un\n2) Élève Deux\nMoyenne\n",
        "Groupe 1\nnom\nÉlève Un\n\nGroupe 2\nnom\nÉlève Deux\n",
    ] {
        let rows = Class::of(list).rows();
        assert_eq!(
            rows.iter().map(|row| &row[0]).collect::<Vec<_>>(),
            ["Élève Un", "Élève Deux"]
        );
    }
}

#[test]
fn a_teacher_may_name_a_student_by_the_rosters_id() {
    let class = Class::of("name,id\nÉlève Un,21\n");
    class.key(0, "Élève Un_907_assignsubmission_file/a.html");
    std::fs::write(class.0.path().join("marks.csv"), "student,mark\n21,12.5\n").unwrap();
    assert_holds(
        &class.students("--marks marks.csv"),
        json!([{ "id": "907", "mark": 12.5 }]),
    );
}

#[test]
fn a_file_that_is_named_after_nobody_goes_by_its_sheet() {
    let class = Class::of("name,id\nÉlève Un,21\n");
    class.key(0, "IMG_2031 contrôle IA.html");
    assert_holds(
        &class.students(""),
        json!([{ "id": "21", "mark": 20, "flags": [] }]),
    );
}

#[test]
fn a_sheet_that_bears_another_name_is_not_sure() {
    let class = Class::of(FOUR);
    let sign = |row, file: &str, name: &str| {
        class.table(row, file);
        let path = class.0.path().join("answers").join(file);
        let table = std::fs::read_to_string(&path).unwrap();
        std::fs::write(path, format!("Nom : {name}\n\n{table}")).unwrap();
    };
    sign(0, "Eleve Un_901_assignsubmission_file/a.txt", "Un, Élève");
    sign(1, "Eleve Deux_902_assignsubmission_file/a.txt", "Élève Un");
    sign(2, &format!("{}.txt", class.rows()[2][2]), "Autre Personne");
    let students = class.students("");
    let with_id = |id: &str| {
        students
            .as_array()
            .unwrap()
            .iter()
            .find(|student| student["id"] == id)
            .unwrap()
    };
    assert_holds(with_id("901"), json!({ "mark": 20 }));
    assert_holds(with_id("902"), json!({ "mark": null }));
    assert_holds(with_id("23"), json!({ "flags": ["absent"] }));
}
