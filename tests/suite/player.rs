//! The HTML player, as markup. `web/tests` plays it in a browser.

use crate::support::{run, run_on};

#[test]
fn each_played_row_has_its_caption() {
    for line in [
        "ids cheikh --tree",
        "ids cheikh --tree --explain",
        "rbfs romania --tree",
        "astar senegal --tree --turns 2..4",
        "lpastar corridor",
        "lpastar corridor-sequence",
        "dstar-lite robot",
        "annealing queens8",
        "annealing queens8 --turns 5..9",
    ] {
        let page = run(&format!("{line} --format html")).ok();
        let (_, captions) = page.split_once("<section class=\"captions\"").expect(line);
        let (captions, _) = captions.split_once("</section>").unwrap();
        // A table of rounds ends with its total, which is no frame.
        let rows =
            page.matches("<tr data-played").count() - usize::from(line == "ids cheikh --tree");
        assert!(
            rows > 1 && captions.matches("</p>").count() == rows,
            "{line}"
        );
    }
}

#[test]
fn without_its_script_the_page_holds_the_whole_table_and_fetches_nothing() {
    let page = run("astar senegal --format html").ok();
    assert_eq!(page.matches("<tr data-played").count(), 7);
    assert!(page.contains("<nav hidden"));
    assert!(
        ["src=", "href=", "url(", "@import"]
            .iter()
            .all(|fetch| !page.contains(fetch))
    );
}

#[test]
fn a_long_run_makes_a_small_page() {
    let grid = "kind = 'grid'\nwidth = 60\nheight = 60\nstart = [0, 0]\ngoal = [59, 59]";
    let size = run_on(grid, "bfs - --format html").ok().len();
    assert!(size < 500_000, "{size}");
}

/// What a page says that it leaves out, and the turns that it offers.
fn omission(line: &str) -> Option<(String, String)> {
    let page = run(&format!("{line} --lang en --format html")).ok();
    let (offered, rest) = page.split_once("data-turns=\"")?.1.split_once("\">")?;
    Some((rest.split_once("</div>")?.0.to_owned(), offered.to_owned()))
}

#[test]
fn a_whole_run_leaves_nothing_out() {
    for line in [
        "astar senegal",
        "astar senegal --summary",
        "astar senegal --blank --turns 0..2",
        "ids cheikh --explain",
        "rbfs romania",
        "bidirectional romania",
        "hill-climbing queens8",
        "hill-climbing queens4 --restarts",
        "annealing queens8 --turns all",
        "dstar-lite robot",
    ] {
        assert_eq!(omission(line), None, "{line}");
    }
}

/// The lecture's A* takes six turns.
#[test]
fn skipped_turns_are_said_and_offered() {
    let said = |text: &str, offered: &str| Some((text.to_owned(), offered.to_owned()));
    assert_eq!(
        omission("astar senegal --turns 2..5"),
        said("Turns 0 to 1 are skipped. Turn 6 is skipped.", "6..6")
    );
    assert_eq!(
        omission("astar senegal --turns 4..6"),
        said("Turns 0 to 3 are skipped.", "0..3")
    );
    assert_eq!(
        omission("annealing queens8 --turns 0..9").unwrap().1,
        "10..29"
    );
}

#[test]
fn the_turns_that_are_offered_can_be_played() {
    for line in [
        "bfs taquin",
        "ucs corridor --tree",
        "ids cheikh",
        "lpastar corridor",
    ] {
        let (_, offered) = omission(line).expect(line);
        let page = run(&format!("{line} --turns {offered} --format html")).ok();
        assert!(page.contains("<div class=\"player"), "{line}");
    }
}
