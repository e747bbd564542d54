//! An exam of three questions for 300 students, in Word: `cargo bench --bench exam`.
//!
//! Each step is a whole command, and must take under 10 s and 500 MB. Memory is known only on Linux.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Result;

const STUDENTS: usize = 300;
const EXAM: &str = r#"kind = "exam"
title = "Test 1"
seed = "125788583694864734128779804071686045917"
questions = [
  { algorithm = "bfs", points = 4 },
  { algorithm = "ucs", points = 7 },
  { algorithm = "astar", points = 9 },
]
"#;

fn main() -> Result<()> {
    let work = tempfile::tempdir()?;
    let folder = work.path();
    let roster: String = (1..=STUDENTS)
        .map(|number| format!("Student {number},{number}\n"))
        .collect();
    fs::write(folder.join("class.csv"), format!("name,id\n{roster}"))?;
    fs::write(folder.join("test.toml"), EXAM)?;
    let setting = measure(
        folder,
        "generate test.toml --roster class.csv --format docx",
    )?;
    hand_in(folder)?;
    let marking = measure(
        folder,
        "check exam answers -o marks.xlsx --feedback feedback.zip",
    )?;
    assert_eq!(
        zip::ZipArchive::new(File::open(folder.join("feedback.zip"))?)?.len(),
        STUDENTS
    );
    for (seconds, megabytes) in [setting, marking] {
        assert!(cfg!(debug_assertions) || (seconds < 10.0 && megabytes < 500.0));
    }
    Ok(())
}

/// In seconds and in megabytes.
fn measure(folder: &Path, line: &str) -> Result<(f64, f64)> {
    let start = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_search"));
    let mut child = command
        .args(line.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .spawn()?;
    let mut megabytes = 0.0;
    while child.try_wait()?.is_none() {
        megabytes = peak(child.id()).unwrap_or(megabytes);
        std::thread::sleep(Duration::from_millis(2));
    }
    let seconds = start.elapsed().as_secs_f64();
    assert!(matches!(child.wait()?.code(), Some(0 | 1)), "search {line}");
    println!("{seconds:5.2} s {megabytes:4.0} MB  search {line}");
    Ok((seconds, megabytes))
}

fn peak(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: f64 = status
        .split_once("VmHWM:")?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

/// Each student hands in their key, as Moodle names it. Three in four skip a turn in every table.
fn hand_in(folder: &Path) -> Result<()> {
    for (row, rank) in csv::Reader::from_path(folder.join("exam/roster.csv"))?
        .records()
        .zip(0..)
    {
        let row = row?;
        let own = folder.join(format!(
            "answers/{}_{}_assignsubmission_file",
            &row[0], &row[1]
        ));
        fs::create_dir_all(&own)?;
        let mut key = zip::ZipArchive::new(File::open(
            folder.join(format!("exam/keys/{}.docx", &row[2])),
        )?)?;
        let mut paper = zip::ZipWriter::new(File::create(own.join("paper.docx"))?);
        for index in 0..key.len() {
            let part = key.by_index(index)?;
            paper.start_file(
                String::from_utf8_lossy(part.name_raw()),
                zip::write::SimpleFileOptions::default(),
            )?;
            let xml = io::read_to_string(part)?;
            let tables = xml.split_inclusive("</w:tbl>").map(|table| {
                let rows = table.split_inclusive("</w:tr>").enumerate();
                rows.filter(|&(index, _)| rank % 4 == 0 || index != 4)
                    .map(|(_, row)| row)
                    .collect::<String>()
            });
            paper.write_all(tables.collect::<String>().as_bytes())?;
        }
        paper.finish()?;
    }
    Ok(())
}
