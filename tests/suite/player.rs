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
