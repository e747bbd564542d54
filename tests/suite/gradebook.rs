//! Doubts in the report and the gradebook, and the teacher's marks that settle them.

use serde_json::json;

use crate::class::{bfs, photo, saved, ucs, wrong_ucs};
use crate::support::{Ran, assert_holds, run_in};

/// Trois has a photo, Quatre an unconfirmed draft, and two students are called Etudiant Un.
fn class(marks: &[u8]) -> tempfile::TempDir {
    saved(&vec![
        (
            "class/Etudiant Un_11_assignsubmission_file/a.txt",
            [bfs(), b"\n".into(), ucs()].concat(),
        ),
        (
            "class/Etudiant Un_12_assignsubmission_file/a.txt",
            [bfs(), b"\n".into(), wrong_ucs()].concat(),
        ),
        (
            "class/Étudiant Trois_13_assignsubmission_file/a.jpg",
            photo(),
        ),
        (
            "class/Working files/=Quatre/TD/a.txt",
            [bfs(), b"\n".into(), wrong_ucs()].concat(),
        ),
        ("class/decisions.csv", marks.into()),
    ])
}

fn decided(marks: impl AsRef<[u8]>, flags: &str) -> Ran {
    let line = format!("check bfs,ucs cheikh class --marks class/decisions.csv --lang en {flags}");
    run_in(class(marks.as_ref()).path(), &line, b"")
}

const HEADER: &str = "student,question,mark,comment\n";

fn rows(ran: &Ran) -> Vec<Vec<&str>> {
    ran.out
        .lines()
        .map(|row| row.split('\t').collect())
        .collect()
}

#[test]
fn a_doubted_mark_stays_out_of_the_gradebook() {
    let ran = decided(HEADER, "--format tsv");
    let rows = rows(&ran);
    assert_eq!((ran.exit, rows.len()), (2, 5));
    let released = "Student,Score /20,BFS /20,BFS Verdict,UCS /20,UCS Verdict,Likely causes,To look at yourself,File";
    assert_eq!(rows[0][..10].join(","), format!("{released},ID"));
    assert_eq!(
        rows[1][..7],
        ["'=Quatre", "", "", "to confirm", "", "to confirm", ""]
    );
    assert_eq!(
        rows[2][..6],
        ["Étudiant Trois", "", "", "unreadable", "", "unreadable"]
    );
    assert_eq!(
        [&rows[3][..3], &rows[3][9..]].concat(),
        ["Etudiant Un", "20", "20", "", "", "11"]
    );
}

#[test]
fn doubts_come_first_in_the_report_with_the_way_to_settle_them() {
    let report = decided(HEADER, "").out;
    let (doubts, _) = report.split_once('┌').unwrap();
    for words in [
        "BFS, proposed mark 20/20",
        "=Quatre/TD/a.txt",
        "not turned it in",
        "a.jpg",
        "--marks",
    ] {
        assert!(doubts.contains(words), "no {words} in {report}");
    }
    let model = doubts
        .lines()
        .map(str::trim)
        .filter(|line| line.ends_with(",,"));
    let filled: String = model.map(|line| line.replace(",,", ",10,\n")).collect();
    assert_eq!(decided(format!("{HEADER}{filled}"), "").exit, 1);
}

#[test]
fn the_teachers_marks_replace_the_tools_everywhere() {
    let marks = format!(
        "{HEADER}trois etudiant,,11,On paper\nQuatre,bfs,20,\nQuatre,Dijkstra,12.3,Seen\n12,2,20,\n"
    );
    let ran = decided(&marks, "--format json");
    let answer = |score: f64| json!({"score": score, "sure": true, "doubts": []});
    let answers = [1.0, 0.615, 0.55, 0.55, 1.0, 1.0, 1.0, 1.0].map(answer);
    let students = [16.15, 11.0, 20.0, 20.0].map(|mark| json!({ "mark": mark }));
    assert_holds(
        &ran.json(),
        json!({"answers": answers, "students": students}),
    );
    assert!(ran.exit == 1 && !ran.out.contains("unreadable"));

    let gradebook = decided(&marks, "--format tsv");
    let rows = rows(&gradebook);
    assert_eq!(
        [rows[1][1], rows[1][4], rows[1][10]],
        ["16.15", "12.3", "UCS: Seen"]
    );
    assert_eq!([rows[2][1], rows[2][10]], ["11", "On paper"]);
    let report = decided(&marks, "").out;
    assert!(
        report.contains("On paper") && !report.contains("confirm"),
        "{report}"
    );
}

#[test]
fn a_page_says_whether_its_mark_is_proposed_or_the_teachers() {
    let class = class(format!("{HEADER}13,,11,<b>On paper\n").as_bytes());
    run_in(
        class.path(),
        "check bfs,ucs cheikh class --marks class/decisions.csv --lang en --feedback pages",
        b"",
    );
    let page = |name: &str| {
        std::fs::read_to_string(class.path().join(format!("pages/{name}.html"))).unwrap()
    };
    assert!(page("_Quatre").contains("only proposed"));
    let trois = page("Étudiant Trois");
    assert!(
        trois.contains("Score /20: 11")
            && trois.contains("&lt;b&gt;On paper")
            && !trois.contains("photo")
    );
    assert!(!page("Etudiant Un (12)").contains("proposed"));
}

#[test]
fn gradescope_takes_the_teachers_mark() {
    let files = vec![
        ("Un/a.jpg", photo()),
        ("m.csv", format!("{HEADER}Un,,11,On paper\n").into()),
    ];
    let ran = run_in(
        saved(&files).path(),
        "check ucs cheikh Un --marks m.csv --format gradescope",
        b"",
    );
    assert_holds(
        &ran.json(),
        json!({"score": 11, "tests": [{"score": 11, "visibility": "after_published"}]}),
    );
    assert!(ran.out.contains("On paper"));
}

#[test]
fn a_marks_file_reads_the_same_however_it_was_saved() {
    let french = "Notes du TD 1;;\r\n\r\nÉTUDIANT;Groupe;Question;Note /20;Commentaire\r\n;;;;\r\n\
                  Trois, Étudiant;A;UCS;12,5;Vu, merci\r\n";
    let utf16 =
        "\u{feff}mark\tquestion\tstudent\tcomment\n12.5/20\tucs\t13\tVu, merci\n".encode_utf16();
    let saved = [
        encoding_rs::WINDOWS_1252.encode(french).0.into_owned(),
        utf16.flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}sep=,\n{HEADER} Participant13 , Q2 ,\"12,5\",Vu, merci\nNobody,,,\n")
            .into(),
        "Nom;Prénom;Algorithme;Note;Remarques\nTROIS;Etudiant;ucs;12,50 / 20;Vu, merci".into(),
    ];
    for marks in saved {
        let answers = &decided(marks, "--format json").json()["answers"];
        assert_holds(
            &answers[3],
            json!({"id": "13", "score": 0.625, "sure": true, "comment": "Vu, merci"}),
        );
        assert_holds(&answers[2], json!({"sure": false}));
    }
}

#[test]
fn a_line_that_cannot_be_followed_is_named_with_its_mend() {
    let refusals = [
        ("Etudiant Troix,,11,", ["unknown student", "Étudiant Trois"]),
        ("Etudiant Un,,11,", ["several students", "Etudiant Un (12)"]),
        ("13,dfs,11,", ["unknown question", "bfs, ucs"]),
        ("13,,21,", ["out of range", "0 to 20"]),
        ("13,,-1,", ["out of range", "0 to 20"]),
        ("13,,NaN,", ["not a number", "0 to 20"]),
        ("13,,7/10,", ["not out of 20", "--out-of"]),
        ("13,,12,5", ["`12,5`", "12.5"]),
        ("13,12", ["too few columns", "headings"]),
        ("Etudiant Un (11),1,19,", ["line 2", "another mark"]),
    ];
    for (line, [cause, mend]) in refusals {
        decided(format!("{HEADER}11,bfs,18,\n\n{line}\n"), "").refused(&[
            "decisions.csv, line 4",
            cause,
            mend,
        ]);
    }
    decided("13,,11\n", "").refused(&["student,question,mark,comment"]);
    decided("student,exo,mark\n13,ucs,11\n", "").refused(&["line 1", "`question`"]);
    decided(HEADER, "-o class/decisions.csv").refused(&["is an input"]);
}

#[test]
fn the_overview_groups_identical_wrong_answers() {
    let files = vec![
        ("Un.txt", wrong_ucs()),
        ("Deux.txt", wrong_ucs().to_ascii_lowercase()),
        ("Trois.txt", ucs()),
    ];
    let report = run_in(saved(&files).path(), "check ucs cheikh . --lang en", b"").out;
    assert!(
        report.contains("UCS: Deux, Un\n") && report.contains("not updating a cost"),
        "{report}"
    );
}
