//! An exam in a room: shared variants, keys to mark with, questions by hand, and marks from a spreadsheet.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::office::{convert, program};
use crate::support::{Ran, assert_holds, folder, run_in};

const CLASS: &str =
    "id,name\n14,Student D\n11,Student A\n13,Student C\n12,Student B\n15,Student E\n";
const QUESTIONS: &str = r#"
[[questions]]
algorithm = "ucs"
problem = "cheikh"
points = 8
[[questions]]
by-hand = true
points = 4
lines = 3
text = "Why does A* pop fewer nodes?"
answer = "It skips those whose f is above C*."
[[questions]]
algorithm = "astar"
points = 8
"#;
const HEURISTIC: &str = "[[questions]]\nalgorithm = \"heuristic\"\npoints = 10\n";
const PHOTO: &[u8] = b"\xff\xd8\xff\xe0\0\x10JFIF\0";

struct Room(TempDir);

impl Room {
    fn with(questions: &str) -> Self {
        let exam = format!("kind = \"exam\"\ntitle = \"Test\"\nround = 0.5\n{questions}");
        Self(folder(&[
            ("t.toml", exam.as_bytes()),
            ("class.csv", CLASS.as_bytes()),
        ]))
    }

    fn set(questions: &str, options: &str) -> Self {
        let room = Self::with(questions);
        room.run(&format!(
            "generate t.toml --seed 7 --format markdown {options}"
        ))
        .ok();
        room
    }

    fn of_class() -> Self {
        Self::set(QUESTIONS, "--roster class.csv")
    }

    fn run(&self, line: &str) -> Ran {
        run_in(self.0.path(), line, b"")
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// In the order of an exam's roster.
    fn codes(&self, exam: &str) -> Vec<String> {
        let roster = self.read(&format!("{exam}/roster.csv"));
        let code = |line: &str| line.rsplit(',').next().unwrap().to_owned();
        roster.lines().skip(1).map(code).collect()
    }

    fn marked(&self, marks: &str) -> Ran {
        self.write("m.csv", marks);
        self.run("check exam --marks m.csv --format json")
    }
}

/// The cells of each row of the Markdown tables in `text`.
fn rows(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().filter(|line| line.starts_with("| "));
    lines
        .map(|line| line[2..line.len() - 2].split(" | ").collect())
        .collect()
}

fn marks(report: &Value) -> Value {
    let students = report["students"].as_array().unwrap();
    students
        .iter()
        .map(|student| student["mark"].clone())
        .collect()
}

#[test]
fn a_class_takes_a_few_variants_in_turn_and_the_record_deals_them_again() {
    let room = Room::set(QUESTIONS, "--roster class.csv --count 2");
    let codes = room.codes("exam");
    assert_ne!(codes[0], codes[1]);
    assert_eq!(codes, [0, 1, 0, 1, 0].map(|turn| codes[turn].clone()));
    let keys = room.read("exam/all-keys.md");
    let heads = keys
        .lines()
        .filter(|line| line.starts_with("## ") || line.starts_with("Given"));
    assert_eq!(
        Vec::from_iter(heads),
        [
            format!("## Test — Key to variant {}", codes[0]),
            "Given to: Student D (14), Student C (13), Student E (15)".to_owned(),
            format!("## Test — Key to variant {}", codes[1]),
            "Given to: Student A (11), Student B (12)".to_owned(),
        ]
    );
    assert!(
        !room
            .read(&format!("exam/sheets/{}.md", codes[0]))
            .contains("Student")
    );

    room.write("late.csv", room.read("exam/roster.csv") + "Student F,16,\n");
    room.run("generate exam/exam.toml --roster late.csv --out again")
        .ok();
    assert_eq!(room.codes("again"), [&codes[..], &codes[1..2]].concat());
    assert_eq!(
        room.read("again/all-sheets.html").matches("<h1>").count(),
        6
    );
}

#[test]
fn a_key_gives_the_points_of_each_row() {
    let question = "[[questions]]\nalgorithm = \"bfs\"\nproblem = \"g.toml\"\npoints = 20\n";
    let room = Room::with(question);
    room.write(
        "g.toml",
        r#"kind = "graph"
start = "S"
goal = "G"
edges = [["S", "A", 1], ["S", "B", 1], ["B", "G", 1]]
rules = { goal-test = "pop" }"#,
    );
    room.run("generate t.toml --format markdown").ok();
    let key = room.read("exam/all-keys.md");
    // Four pops and three entries share 85% of the points: S makes two entries, and B one.
    let points = rows(&key).into_iter().skip(2).take(5).map(|row| row[4]);
    assert_eq!(
        Vec::from_iter(points),
        ["–", "7.29", "2.43", "4.86", "2.43"],
        "{key}"
    );
    assert!(key.contains("Result: 3 points"), "{key}");
}

#[test]
fn a_key_gives_what_check_gives_to_a_student_with_each_misconception() {
    let question = "[prices]\nno-update = 45\n[[questions]]\nalgorithm = \"astar\"\npoints = 10\n";
    let room = Room::set(question, "--count 4");
    let keys = room.read("exam/all-keys.md");
    for (code, key) in room.codes("exam").iter().zip(keys.split("\n---\n")) {
        let rows = rows(key);
        let row = |name: &str| rows.iter().find(|row| row[0].contains(name)).unwrap();
        for (name, rule) in [
            ("too early", "--goal-test generation"),
            ("not updating", "--duplicates reached"),
        ] {
            let search = format!("astar exam/problems/{code}.toml {rule}");
            let trace = room.run(&format!("{search} --format markdown")).ok();
            room.write(&format!("{code}.md"), &trace);
            let marked = room
                .run(&format!("check exam {code}.md --format json"))
                .json();
            let [_, _, path, cost, mark] = row(name)[..] else {
                panic!("{key}")
            };
            assert!(
                trace.contains(&format!("Path: {path}\n- Cost: {cost}\n")),
                "{trace}{key}"
            );
            assert_eq!(
                mark.parse().ok(),
                marked["answers"][0]["points"].as_f64(),
                "{key}"
            );
        }
        // The manual's price for these two is half the points.
        assert_eq!(
            [row("edge’s cost")[4], row("adding h")[4]],
            ["5", "5"],
            "{key}"
        );
    }
}

#[test]
fn a_question_by_hand_waits_and_its_prose_costs_the_others_nothing() {
    let room = Room::of_class();
    let code = &room.codes("exam")[0];
    let sheet = room.read(&format!("exam/sheets/{code}.md"));
    assert!(sheet.contains("fewer nodes") && !sheet.contains("It skips"));
    assert_eq!(sheet.lines().filter(|&line| line == "|  |").count(), 3);
    let key = room.read(&format!("exam/keys/{code}.md"));
    room.write(
        "in/Student D.md",
        key.replace("It skips", "From P 7 to M 99, the cost is 3. It skips"),
    );
    let ran = room.run("check exam in --format json");
    assert_eq!(ran.exit, 2);
    let right = json!({"points": 8.0, "sure": true});
    let waiting = json!({"verdict": "by-hand", "score": null, "sure": false});
    assert_holds(&ran.json()["answers"], json!([right, waiting, right]));

    room.write("m.csv", "id,Q2\n14,2.5\n");
    let ran = room.run("check exam in --marks m.csv --feedback out --format markdown");
    assert_eq!(ran.exit, 1);
    let page = room.read("out/Student D.md");
    let lines = page
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("<!--"));
    assert_eq!(
        Vec::from_iter(lines.skip(1)),
        [
            "### Score /20: 18.5",
            "### 1. UCS: correct, 8/8",
            "### 2. Open question: marked by hand, 2.5/4",
            "### 3. A\\*: correct, 8/8",
        ]
    );
}

#[test]
fn a_table_with_no_label_is_not_lost_under_a_question_by_hand() {
    let room = Room::of_class();
    let table = room.run("ucs cheikh --format markdown").ok();
    room.write(
        "in/14.md",
        format!("Question 2\n\nIt is informed.\n\n{table}"),
    );
    let report = room.run("check exam in --format json").json();
    assert_holds(&report["answers"][0], json!({"points": 8.0}));
}

#[test]
fn a_question_by_hand_has_its_own_keys() {
    for (keys, words) in [
        (
            "by-hand = true\ntext = \"Why?\"\nalgorithm = \"ucs\"",
            "has no `algorithm`",
        ),
        ("by-hand = true", "text"),
        (
            "algorithm = \"ucs\"\nlines = 3",
            "`lines` is for a question",
        ),
    ] {
        let room = Room::with(&format!("[[questions]]\npoints = 2\n{keys}\n"));
        room.run("generate t.toml --count 1").refused(&[words]);
    }
}

#[test]
fn marks_have_a_column_for_each_question_and_an_empty_cell_waits() {
    let room = Room::of_class();
    for header in [
        "student;1;2;3",
        "Nom;Q1;Q2;Q3",
        "étudiant;Question 1 /8;2 (4 points);A* sur 8",
    ] {
        let report = room
            .marked(&format!(
                "{header}\nStudent A;8;3,5;6\n12;5;;\nStudent C;0;0;0\n"
            ))
            .json();
        assert_eq!(
            marks(&report),
            json!([17.5, null, 0.0, null, null]),
            "{header}"
        );
        let flags = [0, 1, 3].map(|index| report["students"][index]["flags"].clone());
        assert_eq!(flags, [json!([]), json!([]), json!(["absent"])]);
    }
    assert!(
        room.marked("id,1,2,3,Total\n11,1,1,1,3\n")
            .err
            .contains("not read: Total")
    );
    let with_total =
        "id;Question 1 /8;Question 2 /4;Question 3 /8;Note\n11;2;1;1;4\n12;ABS;abs;Absent;0\n";
    assert_eq!(
        marks(&room.marked(with_total).json()),
        json!([4.0, null, null, null, null])
    );
    room.marked(&with_total.replace(";4\n", ";5\n"))
        .refused(&["line 2", "not the sum"]);
    room.marked("id,1,2,3\n11,8,3,5,6\n")
        .refused(&["line 2", "6.5"]);
    room.marked("id,1,2,3,comment\n11,8,3,5,6\n")
        .refused(&["line 2", "6.5"]);
    room.marked("id;1;2;3\n11;8;5;6\n")
        .refused(&["line 2", "0 to 4"]);
    room.marked("id;1 /10;2;3\n11;8;1;6\n")
        .refused(&["not out of 8"]);
    room.marked("id;1;2;3\n19;8;1;6\n")
        .refused(&["unknown student"]);
    room.run("check exam --marks exam/marks.xlsx")
        .refused(&["no mark yet"]);
    room.run("check exam").refused(&["ANSWERS"]);
}

#[test]
fn marks_from_paper_fill_moodles_worksheet_with_or_without_a_roster() {
    for options in ["--roster class.csv", "--count 2"] {
        let room = Room::set(QUESTIONS, options);
        room.write("m.csv", "student,1,2,3\nStudent A,8,4,1.5\nStudent B,1,,\n");
        room.write(
            "w.csv",
            "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n\
             Participant 71,Student B,,20.00,-\nParticipant 72,Student A,,20.00,-\n",
        );
        room.run("check exam --marks m.csv --worksheet w.csv -o filled.csv");
        let filled = room.read("filled.csv");
        assert!(
            filled.contains("Student B,,") && filled.contains("Student A,13.5"),
            "{filled}"
        );
    }
}

#[test]
fn photos_go_by_their_code_and_a_cameras_name_is_nobody() {
    let room = Room::of_class();
    let codes = room.codes("exam");
    let names = [
        format!("{}-1", codes[0]),
        format!("{}-2", codes[0]),
        codes[1].clone(),
    ];
    for name in names
        .iter()
        .map(String::as_str)
        .chain(["IMG_4001", "20270102_101112"])
    {
        room.write(&format!("in/photos/{name}.jpg"), PHOTO);
    }
    for answers in ["in", "in/photos"] {
        let report = room
            .run(&format!("check exam {answers} --format json"))
            .json();
        let (here, absent) = (json!({"flags": []}), json!({"flags": ["absent"]}));
        assert_holds(
            &report["students"],
            json!([here, absent, absent, here, absent]),
        );
        let unread = report["unread"].as_array().unwrap();
        let nobodys = unread
            .iter()
            .filter(|file| file["cause"].to_string().contains("whose"));
        assert_eq!((unread.len(), nobodys.count()), (5, 2));
    }
}

#[test]
fn the_verdict_on_h_differs_between_variants_unless_the_exam_is_stored_without_that() {
    let verdicts = |room: &Room, exam: &str| {
        let verdict = |code: &String| {
            let report = room
                .run(&format!("heuristic {exam}/problems/{code}.toml --summary"))
                .out;
            ["Not admissible", "Not consistent"].map(|words| report.contains(words))
        };
        BTreeSet::from_iter(room.codes(exam).iter().map(verdict))
    };
    let room = Room::set(HEURISTIC, "--count 3");
    assert_eq!(verdicts(&room, "exam").len(), 3);
    room.run("generate exam/exam.toml --out again").ok();
    assert_eq!(room.codes("again"), room.codes("exam"));

    room.write(
        "old.toml",
        room.read("exam/exam.toml")
            .replace("mixed-verdicts = true", ""),
    );
    room.run("generate old.toml --out old").ok();
    room.run("generate astar --seed 7 --count 3 --out astar")
        .ok();
    assert_eq!(room.codes("old"), room.codes("astar"));
    assert_eq!(verdicts(&room, "old"), [[false; 2]].into());
}

#[test]
fn the_line_for_a_verdict_is_marked() {
    for (lang, yes, no) in [("en", "yes", "no"), ("fr", "oui", "non")] {
        let room = Room::set(
            HEURISTIC,
            &format!("--count 1 --require inconsistent --lang {lang}"),
        );
        let name = crate::support::only_file(&room.0.path().join("exam/problems"));
        let code = name.file_stem().unwrap().to_str().unwrap();
        let key = room.read(&format!("exam/keys/{code}.md"));
        let sheet = room.read(&format!("exam/sheets/{code}.md"));
        for (replies, is_right) in [([yes, no], true), ([yes, yes], false), ([no, no], false)] {
            let (mut rows, mut replies) = (
                key.lines().filter(|line| line.starts_with('|')),
                replies.iter(),
            );
            let fill = |line: &str| match line.split_once("\\_") {
                _ if line.starts_with('|') => rows.next().unwrap().to_owned(),
                Some((label, _)) if line.starts_with('-') => {
                    format!("{label}{}", replies.next().unwrap())
                }
                _ => line.to_owned(),
            };
            room.write(
                "answer.md",
                Vec::from_iter(sheet.lines().map(fill)).join("\n"),
            );
            let report = room.run("check exam answer.md --format json").json();
            let points = if is_right { 10.0 } else { 8.5 };
            assert_holds(
                &report["answers"][0],
                json!({"points": points, "sure": true}),
            );
        }
    }
}

#[test]
fn the_report_counts_each_student_under_the_cause_that_cost_most() {
    let questions = "[[questions]]\nalgorithm = \"ucs\"\npoints = 5\n[[questions]]\nalgorithm = \"astar\"\npoints = 15\n";
    let room = Room::set(questions, "--count 3");
    for code in room.codes("exam") {
        let trace = |line: &str| {
            room.run(&format!(
                "{line} exam/problems/{code}.toml --format markdown"
            ))
            .ok()
        };
        let [first, second] =
            ["ucs --goal-test generation", "astar --duplicates reached"].map(trace);
        room.write(
            &format!("in/{code}.md"),
            format!("Question 1\n\n{first}\nQuestion 2\n\n{second}"),
        );
    }
    let report = room.run("check exam in --format markdown").out;
    let (_, counts) = report.split_once("Cause that cost the most").unwrap();
    assert_eq!(
        rows(counts)[1..],
        [["not updating a cost", "3"]],
        "{report}"
    );
}

#[test]
#[ignore = "needs chromium, LibreOffice, pdflatex and typst"]
fn in_print_each_table_has_its_map_on_its_page_and_a_key_has_one_page() {
    let own = "[[questions]]\nalgorithm = \"ucs\"\npoints = 5\n[[questions]]\nalgorithm = \"astar\"\npoints = 5\n";
    for (format, extension) in [
        ("html", "html"),
        ("docx", "docx"),
        ("latex", "tex"),
        ("typst", "typ"),
    ] {
        let pages = |questions: &str, stem: &str| {
            let room = Room::with(questions);
            room.run(&format!(
                "generate t.toml --seed 7 --count 2 --format {format}"
            ))
            .ok();
            let (folder, file, pdf) = (
                &room.0.path().join("exam"),
                format!("{stem}.{extension}"),
                format!("{stem}.pdf"),
            );
            match format {
                "html" => drop(crate::sheets::chromium(
                    folder,
                    &[
                        "--no-pdf-header-footer",
                        &format!("--print-to-pdf={pdf}"),
                        &file,
                    ],
                )),
                "docx" => convert(folder, &[&file], "pdf"),
                "latex" => drop(program(folder, "pdflatex", &["-halt-on-error", &file])),
                _ => drop(program(folder, "typst", &["compile", &file])),
            }
            let text = program(folder, "pdftotext", &[&pdf, "-"]);
            Vec::from_iter(text.split_terminator('\u{c}').map(str::to_owned))
        };
        assert_eq!(pages(own, "all-keys").len(), 2, "{format}");
        let sheets = pages(&format!("{own}{HEURISTIC}"), "all-sheets");
        let with_tables = sheets
            .iter()
            .filter(|page| page.contains("Popped") || page.contains("Margin"));
        // Only a map says where the start is.
        let have_maps = Vec::from_iter(with_tables.map(|page| page.contains("start")));
        assert_eq!(have_maps, [true; 8], "{format}");
    }
}

#[test]
fn a_code_that_the_roster_contradicts_is_told() {
    let room = Room::of_class();
    // Student D and Student A come first.
    let codes = room.codes("exam");
    let (of_d, of_a) = (&codes[0], &codes[1]);
    for (header, mark) in [("1", "8"), ("question;mark", "1;8")] {
        let marked =
            |code: &str| room.marked(&format!("student;code;{header}\nStudent A;{code};{mark}\n"));
        let told = format!("2 (Student A, {of_d} ≠ {of_a})");
        assert!(marked(of_d).err.contains(&told), "{header}");
        for code in [&of_a.to_lowercase(), ""] {
            assert_eq!(marked(code).err, "");
        }
    }
}
