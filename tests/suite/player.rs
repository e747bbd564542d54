//! The HTML player. Those tests that run its script need Chromium.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{AWKWARD, folder, run, run_on};

/// What a user would see: the row that is marked, the caption, and the labels of the figure.
const LOOK: &str = r#"
const seen = [];
const look = () => seen.push({
  turn: document.querySelector("tr.now td").textContent,
  caption: document.querySelector("nav p:not([hidden])").textContent,
  labels: [...document.querySelectorAll("svg text")].filter((text) => text.getBoundingClientRect().width > 0).map((text) => text.textContent),
  overflows: document.documentElement.scrollWidth > innerWidth,
});
const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
"#;

fn play(page: &str, width: u32, actions: &str) -> Vec<Value> {
    let script = format!(
        "<script>{LOOK}{actions}; document.title = '@' + '@' + JSON.stringify(seen) + '@' + '@'</script></body>"
    );
    let work = folder(&[("page.html", page.replace("</body>", &script).as_bytes())]);
    let output = Command::new("chromium")
        // The page is ours, and CI runs as root, where the sandbox cannot start.
        .args([
            "--headless",
            "--no-sandbox",
            "--disable-background-networking",
            "--dump-dom",
        ])
        .arg(format!("--window-size={width},800"))
        .arg(format!(
            "--user-data-dir={}",
            work.path().join("profile").display()
        ))
        .arg(work.path().join("page.html"))
        .output()
        .unwrap();
    let dom = String::from_utf8(output.stdout).unwrap();
    let title = dom.split("@@").nth(1).unwrap();
    serde_json::from_str(
        &title
            .replace("&amp;", "&")
            .replace("&lt;", "<")
            .replace("&gt;", ">"),
    )
    .unwrap()
}

#[test]
#[ignore = "needs chromium"]
fn buttons_keys_and_slider_keep_the_figure_the_table_and_the_caption_in_step() {
    let actions = r#"
        look();
        press("Home"); look();
        document.querySelector("button[value='1']").click(); look();
        press("ArrowRight"); look();
        press("End"); press("ArrowRight"); look();
        const range = document.querySelector("input"); range.value = 3; range.dispatchEvent(new Event("input")); look();
        press("ArrowLeft"); look();
    "#;
    let mut seen = play(
        &run("astar senegal --format html --lang en").ok(),
        1280,
        actions,
    );
    assert_eq!(seen.remove(0)["turn"], "6");
    assert_eq!(
        seen.iter().map(|view| &view["turn"]).collect::<Vec<_>>(),
        ["0", "1", "2", "6", "3", "2"]
    );
    // The lecture's A* pops Dakar first and Touba sixth.
    assert!(seen[1]["caption"].as_str().unwrap().contains("Dakar"));
    assert!(seen[3]["caption"].as_str().unwrap().contains("Touba"));
    let shows = |view: usize, rank: &str| {
        seen[view]["labels"]
            .as_array()
            .unwrap()
            .contains(&json!(rank))
    };
    assert!(shows(2, "2") && !shows(2, "3") && shows(4, "3") && !shows(4, "4") && shows(3, "6"));
    assert_eq!(seen[2], seen[5]);
}

#[test]
#[ignore = "needs chromium"]
fn it_fits_a_narrow_screen_and_names_stay_text() {
    let seen = play(
        &run_on(AWKWARD, "ucs - --format html").ok(),
        500,
        "press('End'); look()",
    );
    assert_eq!(seen[0]["overflows"], false);
    assert!(
        seen[0]["labels"]
            .as_array()
            .unwrap()
            .contains(&json!("<i>x</i>"))
    );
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
