//! What a person sees in typed text, whatever its headings say. All of these are made up.

use crate::files::{
    self, Block, Body, Content, GridCell, Location, STRIKE_OFF, STRIKE_ON, Unreadable, plain,
};
use proptest::prelude::*;

use crate::tests::support::{run, seeded};

/// One line for each line of the page, and `[a¦b]` for each row. Struck text stands in `‹›`.
fn sketch(page: &Body) -> String {
    let cell = |cell: &GridCell| match cell {
        GridCell::Text(text) => text.replace('\n', "⏎"),
        GridCell::MergedLeft => "<".to_owned(),
        GridCell::MergedUp => "^".to_owned(),
    };
    let row =
        |row: &Vec<GridCell>| format!("[{}]", row.iter().map(cell).collect::<Vec<_>>().join("¦"));
    let block = |block: &Block| match &block.content {
        Content::Line(line) => line.clone(),
        Content::Grid(rows) | Content::Guess(rows, _) => rows.iter().map(row).collect(),
        Content::Data(data) => data.to_string(),
        Content::Picture => "PICTURE".to_owned(),
        Content::Drawing => "DRAWING".to_owned(),
        Content::Unseen(text) => format!("UNSEEN {text}"),
    };
    page.blocks
        .iter()
        .map(block)
        .collect::<Vec<_>>()
        .join("\n")
        .replace(STRIKE_ON, "‹")
        .replace(STRIKE_OFF, "›")
}

/// Without what is unseen, which has tests of its own.
fn open(text: &str) -> Body {
    let mut page = files::open(text.as_bytes()).unwrap();
    page.blocks
        .retain(|block| !matches!(block.content, Content::Unseen(_)));
    page
}

/// Each text shows as its sketch.
#[track_caller]
fn show(cases: &[(&str, &str)]) {
    let fault = |(text, expected): &(&str, &str)| {
        let seen = sketch(&open(text));
        if seen == *expected {
            None
        } else {
            Some(format!(
                "{text}\n-- shows as\n{seen}\n-- and not as\n{expected}\n"
            ))
        }
    };
    let faults: Vec<String> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

const TABLE: &str = "[n¦Knoten¦Offen][0¦¦P][1¦P¦L, M][2¦L¦M, C, O]";

#[test]
fn one_table_in_every_style() {
    let styles = [
        "| n | Knoten | Offen |\n|:-|:-:|-:|\n| 0 | | P |\n| 1 | P | L, M |\n| 2 | L | M, C, O |",
        "n | Knoten | Offen\n0 | | P\n1 | P | L, M\n2 | L | M, C, O",
        "n|Knoten|Offen\n-|-|-\n0||P\n1|P|L, M\n2|L|M, C, O",
        "> > | n | Knoten | Offen |\n> > | 0 | | P |\n> > | 1 | P | L, M |\n> > | 2 | L | M, C, O |",
        "- | n | Knoten | Offen |\n  |---+---+---|\n  | 0 | | P |\n  | 1 | P | L, M |\n  | 2 | L | M, C, O |",
        "```text\nn | Knoten | Offen\n0 | | P\n1 | P | L, M\n2 | L | M, C, O\n```",
        "+--+--+\n| n | Knoten | Offen |\n+==+==+\n| 0 | | P |\n+--+\n| 1 | P | L, M |\n+--+\n| 2 | L | M, C |\n| | | , O |\n+--+",
        "╔═╦═╗\n║ n ║ Knoten ║ Offen ║\n╠═╬═╣\n║ 0 ║ ║ P ║\n║ 1 ║ P ║ L, M ║\n║ 2 ║ L ║ M, C, ║\n║ ║ ║ O ║\n╚═╩═╝",
        "n\tKnoten\tOffen\n0\t\tP\n1\tP\tL, M\n2\tL\tM, C, O",
        "n\tKnoten\tOffen\n\n0\t\tP\n\n1\tP\tL, M\n\n2\tL\tM, C, O",
        "n\tKnoten\tOffen\n0\t\t\tP\n1\tP\t\tL, M\n2\tL\t\tM, C, O",
        "n\t\tKnoten\t\tOffen\n0\t\t\t\tP\n1\t\tP\t\tL, M\n2\t\tL\t\tM, C, O",
        "n;Knoten;Offen\n0;;P\n1;P;L, M\n\n2;L;M, C, O",
        "n; Knoten; Offen\n0; ; P\n1; P; L, M\n2; L; M, C, O",
        "n,Knoten,Offen\n0,,P\n1,P,\"L, M\"\n2,L,\"M, C, O\"",
        "sep=:\nn:Knoten:Offen\n0::P\n1:P:L, M\n2:L:M, C, O",
        "n  Knoten  Offen\n0          P\n1  P       L, M\n2  L       M, C, O",
        "n Knoten Offen\n0        P\n1 P      L, M\n2 L      M, C, O",
        "  n  Knoten    Offen\n---  --------  -------\n  0            P\n  1  P         L, M\n  2  L         M, C,\n               O",
        "n  Knoten    Offen\n0                P\n1       P     L, M\n2       L  M, C, O",
        "\x1b[1mn  Knoten  Offen\x1b[0m\n0          P\n1  \x1b[1;32mP       \x1b[0mL, M\n2  L       M, C, O",
        "$$\n\\begin{array}{c|cl} n & \\text{Knoten} & Offen \\\\ \\hline 0 & & P \\\\ 1 & P & L, M \\\\\n2 & L & M,\\ C,\\ O \\end{array}\n$$",
        "#table(columns: 3, [*n*], [Knoten], \"Offen\", [0], [], $P$, [1], [P], [L, M], [2], [L], [M, C, O])",
    ];
    for style in styles {
        assert_eq!(sketch(&open(style)).replace(" ,", ","), TABLE, "{style}");
    }
}

#[test]
fn sentences_and_lists_are_lines() {
    let texts = [
        "Step 0: start; open = [P:0]; closed = []\nStep 1: expand P; open = [M:3, L:7]; closed = [P]\nStep 2: expand M; open = [L:7]; closed = [P, M]",
        "Tour 1 | sort : P | file : L, M\nTour 2 | sort : L | file : M, C",
        "pop=P;open=[L,M]\npop=L;open=[M,C]\npop=M;open=[C]",
        "1  pop: P  open: L M\n2  pop: L  open: M C\n3  pop: M  open: C",
        "P, M, C\nM, C, O\nC, O, F",
        "P,M,C,L,F,O",
        "L,M\nM,C,O\nC,O,F",
        "1 P [L, M] [P]\n2 L [M, C] [P, L]\n3 M [C] [P, L, M]",
        "Chemin :   P, M, C\nCoût :     11\nNœuds :    6",
        "On part de P.  Puis on va en M.  Enfin C.\nLe tas est vide.  On arrête.  Fin.",
        "h(P) = |9-7| + |1-2|\nh(M) = |3-7| + |1-1|",
        "A* et h* : 3_P, S_1, 1.4*149 + 2*3, [M 3](P), <S> et <B 3>",
        "P\n│   ├── M\n│   └── L",
    ];
    show(&texts.map(|text| (text, text)));
}

#[test]
fn bars_that_end_no_cell() {
    show(&[
        (
            "| a | b |\n| \\| | |9-7| = 2 |\n| $|x|$ | `p|q` |",
            "[a¦b][|¦|9-7| = 2][|x|¦p|q]",
        ),
        (
            "| a | b |\n| 1 | P |\nChemin : P | M \\",
            "[a¦b][1¦P]\nChemin : P | M",
        ),
        (
            "a | b | c\n1 | [M | L] | P\n2 | (M, 3 | P)",
            "[a¦b¦c][1¦[M | L]¦P][2¦(M, 3¦P)]",
        ),
        ("a | b | c\n  | P | P\nP | L |", "[a¦b¦c][¦P¦P][P¦L]"),
        ("a\tb\tc\n|\t3\t|9-7|\n|\t|\t2", "[a¦b¦c][|¦3¦|9-7|][|¦|¦2]"),
    ]);
}

#[test]
fn what_spreadsheets_save() {
    show(&[
        (
            "Titre;;;\n;;;\n;a;;b\n;1;;P\n;;;\n;2;;L\n;;;",
            "[Titre][][¦a¦¦b][¦1¦¦P][][¦2¦¦L]",
        ),
        (
            "Titre, suite\na;b;c\n1;\"L\nM\";\"x \"\"y\"\"\"\n2;\";\"\nCoût : 3 ; fin",
            "Titre, suite\n[a¦b¦c][1¦L⏎M¦x \"y\"][2¦\"¦\"]\nCoût : 3 ; fin",
        ),
        (
            "a,b,c\n1,P,[(L,7),(M,3)]\n2,M,[(L,7)]",
            "[a¦b¦c][1¦P¦[(L,7),(M,3)]][2¦M¦[(L,7)]]",
        ),
        ("\ta\tb\n0\t\tP\n\tP\tL\n2\tL", "[¦a¦b][0¦¦P][¦P¦L][2¦L]"),
        (
            "a;b\n1;P\n2;L\n\na;b\n1;M\n2;C",
            "[a¦b][1¦P][2¦L]\n[a¦b][1¦M][2¦C]",
        ),
    ]);
}

#[test]
fn columns_lined_up_with_spaces() {
    show(&[
        (
            "    a   b\n0   -   P\n1   P   L, M",
            "[¦a¦b][0¦-¦P][1¦P¦L, M]",
        ),
        // As pandas prints.
        (
            "   tour sorti  file\n0     0     -     P\n1     1     P  L, M\n2     2     L     M",
            "[¦tour¦sorti¦file][0¦0¦-¦P][1¦1¦P¦L, M][2¦2¦L¦M]",
        ),
        (
            "n  a  b          c\n1  P  L 7  M 3   P\n2     L 7  C 6   P M",
            "[n¦a¦b¦c][1¦P¦L 7 M 3¦P][2¦¦L 7 C 6¦P M]",
        ),
        (
            "n  a       b       c\n1  Dakar   Mbour   x\n2  Saint-Louis  Louga   y\n3  Kaolack Fatick  z\n4  Tivaouane Thiès   w",
            "[n¦a¦b¦c][1¦Dakar¦Mbour¦x][2¦Saint-Louis¦Louga¦y][3¦Kaolack¦Fatick¦z][4¦Tivaouane¦Thiès¦w]",
        ),
        (
            "Nom :\tX\tGroupe :\t2\na\tb\n1\tP\nChemin : P\tCoût : 0",
            "Nom :\tX\tGroupe :\t2\n[a¦b][1¦P]\nChemin : P\tCoût : 0",
        ),
        (
            "Open    Closed\nP\nL, M    P\nM       P, L\n3 nœuds en tout",
            "[Open¦Closed][P][L, M¦P][M¦P, L]\n3 nœuds en tout",
        ),
        (
            "0       P\n1   P   L M\n2   L   M C\n3   M   C",
            "[0¦¦P][1¦P¦L M][2¦L¦M C][3¦M¦C]",
        ),
        (
            "TD 3   exercice 1\nn    a    b    c\n1    P    L    x\n2    L    M    y\nCoût : 3",
            "TD 3   exercice 1\n[n¦a¦b¦c][1¦P¦L¦x][2¦L¦M¦y]\nCoût : 3",
        ),
    ]);
}

#[test]
fn what_markdown_shows() {
    show(&[
        (
            "## Titre ##\n- **Sort :** *P* `L`\n2. [voir](https://example.org) \\* &lt;",
            "Titre\nSort : P L\n2. voir * <",
        ),
        (
            "F<sub>9</sub> ~~F 13~~ <s>a</s> <del>b</del><!-- x --> c\n<!--\nnon\n-->",
            "F_9 ‹F 13› ‹a› ‹b› c",
        ),
        ("a | b\n~~1 | P~~\n2 | L<br>M", "[a¦b][‹1›¦‹P›][2¦L⏎M]"),
        (
            "a \x1b[9mF 13\x1b[29m b \x1b[1;9mO\x1b[0m c",
            "a ‹F 13› b ‹O› c",
        ),
        (
            "a\n![arbre](x.png)\n```mermaid\nP --> M\n```\nb",
            "a\nPICTURE\nDRAWING\nb",
        ),
        (
            "# a\n<table><tr><td>1<td>P</table>\n\nx | y\n1 | 2",
            "a\n[1¦P]\n[x¦y][1¦2]",
        ),
        (
            "# a\n$\\{P_{9}, \\mathbf{M}^x\\} \\cup \\emptyset$, \\(h^* \\to \\cancel{F_{13}}\\), P \\to M, 5 $",
            "a\n{P_9, M^x} ∪ ∅, h* → ‹F_13›, P → M, 5 $",
        ),
    ]);
}

#[test]
fn what_latex_shows() {
    let document = |body: &str| {
        let preamble = "\\documentclass{article}\n\\newcommand{\\e}[2]{$#1_{#2}$}\\def\\v{vide}";
        format!("{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}} non")
    };
    let cases = [
        (
            "Thi\\`es \\c{c}a n\\oe ud % non\n\\phantom{non}\\iffalse non\\fi\\e{F}{9} \\v",
            "Thiès ça nœud F_9 vide",
        ),
        (
            "\\section*{A}un\ndeux\\\\ trois\nCo\\^ut : \\textcolor{red}{3}",
            "A\nun deux\ntrois\nCoût : 3",
        ),
        (
            "\\begin{enumerate}\\item \\sout{P} M\\item L\\end{enumerate}",
            "1. ‹P› M\n2. L",
        ),
        (
            "\\begin{tabular}{lll}\\toprule \\multirow{2}{*}{a} & \\multicolumn{2}{c}{b}\\\\[2pt]\\cmidrule(lr){2-3} & c & d\\\\\n\
             1 & \\makecell[l]{L\\\\M} & \\begin{tabular}{l}x\\\\y\\end{tabular}\\end{tabular}",
            "[a¦b¦<][^¦c¦d][1¦L⏎M¦x⏎y]",
        ),
        (
            "\\begin{longtable}{ll}\\caption{T}\\\\ a & b\\\\\\endfirsthead a & b\\\\\\endhead suite\\\\\\endfoot 1 & P\\end{longtable}",
            "T\n[a¦b][1¦P]",
        ),
        (
            "\\begin{verbatim}\na  b  c\n1  P  L_%\n\\end{verbatim}",
            "[a¦b¦c][1¦P¦L_%]",
        ),
        (
            "\\begin{tikzpicture}\\node{P};\\end{tikzpicture}\\includegraphics[width=2cm]{a}",
            "DRAWING\nPICTURE",
        ),
    ];
    let documents = cases.map(|(body, expected)| (document(body), expected));
    show(
        &documents
            .each_ref()
            .map(|(text, expected)| (text.as_str(), *expected)),
    );
}

#[test]
fn what_typst_shows() {
    show(&[
        (
            "#set page(margin: 1cm)\n= A*\nun *deux* // non\n#hide[non]/* non */#strike[F] $P_9 -> emptyset$",
            "A\nun deux\n‹F› P_9 → ∅",
        ),
        (
            "#figure(grid(columns: (auto,) * 3, fill: (x, y) => if y == 0 { red },\n  table.cell(rowspan: 2)[a], table.cell(colspan: 2)[b],\n  table.hline(), [c], [d \\ e]), caption: [T])",
            "[a¦b¦<][^¦c¦d⏎e]\nT",
        ),
        (
            "#let e(s, g) = [#s (#g)]\n#let r = ((\"1\", e([P], 0)), (\"2\", [L]))\n#table(columns: 2, ..r.flatten())",
            "[1¦P (0)][2¦L]",
        ),
        (
            "#set text(size: 9pt)\n#for x in (1, 2) [#x]\n#image(\"a.png\")",
            "PICTURE\nPICTURE",
        ),
    ]);
}

#[test]
fn each_block_has_its_line() {
    let lines = |text: &str| {
        open(text)
            .blocks
            .into_iter()
            .map(|block| block.at)
            .collect::<Vec<_>>()
    };
    let markdown = "a\n<!--\n-->\n```\nx;y\n1;2\n```\n\n| a | b |\n|--|--|\n| 1 | 2 |\nb";
    assert_eq!(lines(markdown), [1, 5, 9, 12].map(Location::Line));
    assert_eq!(
        lines("% non\n\\section{a}\n\n\\begin{tabular}{ll}\n1 & 2\n\\end{tabular}\n\nb"),
        [2, 4, 8].map(Location::Line)
    );
    assert_eq!(
        lines("// non\n= a\n\n#table(columns: 2,\n[1], [2])\n\nb"),
        [2, 4, 7].map(Location::Line)
    );
}

#[test]
fn a_table_typed_as_paragraphs_keeps_its_spot() {
    let paragraph = |number, text: &str| Block {
        at: Location::Paragraph(number),
        content: Content::Line(text.to_owned()),
    };
    let real = Block {
        at: Location::Table(1),
        content: Content::Grid(vec![vec![GridCell::Text("x".to_owned())]]),
    };
    let blocks = vec![
        real,
        paragraph(1, "*A*"),
        paragraph(2, "a\tb"),
        paragraph(3, "1\tP"),
        paragraph(4, "fin"),
    ];
    let page = plain::with_typed_tables(Body { blocks });
    assert_eq!(sketch(&page), "[x]\n*A*\n[a¦b][1¦P]\nfin");
    let spots: Vec<Location> = page.blocks.into_iter().map(|block| block.at).collect();
    assert_eq!(
        spots,
        [
            Location::Table(1),
            Location::Paragraph(1),
            Location::Paragraph(2),
            Location::Paragraph(4)
        ]
    );
}

#[test]
fn our_own_formats_show_the_same_page() {
    let shown = |format: &str| {
        let page = sketch(&open(&run(&format!(
            "astar senegal --explain --format {format}"
        ))));
        page.replace('\u{a0}', " ")
    };
    let markdown = shown("markdown");
    assert!(
        markdown.contains("[3¦Thiès (f=71+112=183)¦Diourbel 194, Tivaouane 196, Mbour 209¦"),
        "{markdown}"
    );
    for format in [
        "text",
        "latex",
        "typst",
        "latex --standalone",
        "typst --standalone",
    ] {
        assert_eq!(shown(format), markdown, "{format}");
    }
}

#[test]
fn a_source_past_the_limits_is_refused() {
    let sources = [
        format!("{}\n", "a;".repeat(1025)).repeat(3),
        format!("|{}\n", "a|".repeat(1025)).repeat(3),
        "\\documentclass{a}\\def\\a{\\a\\a}\\a".to_owned(),
        "\\documentclass{a}\\def\\a{\\a}\\a".to_owned(),
        format!("\\documentclass{{a}}{}", "{".repeat(100_000)),
        "#let f(x) = [#f(x)#f(x)]\n#f(1)".to_owned(),
        "#let a = (a, a)\n#table(..a)".to_owned(),
        format!("#table({}", "(".repeat(100_000)),
        format!("#set a()\n${}", "_".repeat(100_000)),
        "#table(columns: 1000, table.cell(colspan: 1000, rowspan: 99999999)[a], [b])".to_owned(),
    ];
    for source in sources {
        assert_eq!(
            files::open(source.as_bytes()),
            Err(Unreadable::TooLarge),
            "{source:.80}"
        );
    }
}

const SCRAPS: &str = concat!(
    r#"([aP1é東 ,;|│\t\n"$_^*~&#%<>{}()\[\]\\-]|  |\n|~~|```|<!--|-->|\\\\|\\(begin|end)\{(array|verbatim)\}|"#,
    r#"\\(multirow|multicolumn)\{-?[23]\}|\\(endhead|sout|item|def|caption|iffalse|fi) |#(table|let|strike)|columns: 2){0,60}"#,
);

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_text_gives_whole_lines(start in r"(|\\section|#table\(|#set a\n)", scraps in SCRAPS) {
        let blocks = files::open(format!("{start}{scraps}").as_bytes()).unwrap_or_default().blocks;
        for block in blocks {
            match block.content {
                Content::Line(line) => prop_assert!(!line.is_empty() && !line.contains('\n')),
                Content::Grid(rows) | Content::Guess(rows, _) => prop_assert!(!rows.is_empty()),
                _ => {}
            }
        }
    }

    #[test]
    fn padded_columns_come_back(
        rows in prop::collection::vec(prop::array::uniform3("[A-Z][a-z]{0,8}( [1-9]{1,2})?(, [A-Z]){0,2}"), 3..9),
        gap in 2..6usize,
        to_the_right: bool,
    ) {
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap() + gap;
        let pad = |(column, cell): (usize, &String)| {
            let width = width(column);
            if to_the_right { format!("{cell:>width$}") } else { format!("{cell:width$}") }
        };
        let text: String = rows.iter().map(|row| row.iter().enumerate().map(pad).collect::<String>() + "\n").collect();
        let expected: String = rows.iter().map(|row| format!("[{}]", row.join("¦"))).collect();
        prop_assert_eq!(sketch(&open(&text)), expected, "\n{}", text);
    }
}
