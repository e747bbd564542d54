use super::*;
use crate::base::diagnostic::Result;
use crate::base::rng::Random;

const PYTHON: &str = include_str!("../../../../tests/formulas/python.tsv");

/// The value of `formula` in the state that the table was made in.
fn evaluate(formula: &str) -> Result<String> {
    let mut compiler = Compiler::default();
    let mut state = vec![7.into(), (-3).into(), 0.into(), compiler.names.add("B")];
    for (part, word) in ["a", "b", "zero", "p"].into_iter().enumerate() {
        compiler.define(word.to_owned(), Expression::Part(part));
    }
    state.extend([3, 1, 4, 1, 5].map(Value::from));
    compiler.define("x".to_owned(), Expression::Parts(4..9));
    let source = format!("'''{formula}'''");
    let parsed = compiler.parse(&FormulaText::new(formula, &source, 0..source.len())?)?;
    let expr = compiler.compile(&parsed)?;
    let value = Evaluator::new(&state, &compiler.names, MAX_STEPS).value(&expr);
    Ok(compiler.names.show(&value.map_err(|error| *error)?))
}

#[test]
fn results_are_those_of_python() {
    assert!(PYTHON.lines().count() > 500);
    for (formula, python) in PYTHON.lines().filter_map(|line| line.split_once('\t')) {
        let ours = evaluate(formula);
        assert_eq!(
            ours.as_deref().unwrap_or("error"),
            python,
            "{formula}: {ours:?}"
        );
    }
}

#[test]
fn a_fault_points_at_its_cause_and_says_how_to_mend_it() {
    for (formula, culprit, help) in [
        ("a = 2", "=", "`==`"),
        ("all(v = 2 for v in x)", "=", "`==`"),
        ("a > 0 && b > 0", "&&", "`and`"),
        ("a > 0 et b > 0", "et", "`and`"),
        ("!a", "!", "`not`"),
        ("a ≤ 3", "≤", "`<=`"),
        ("a ^ 2", "^", "`**`"),
        ("a == true", "true", "`True`"),
        ("zéro + 1", "zéro", "`zero`"),
        ("p == B", "B", "'B'"),
        ("mxa(a, b)", "mxa", "`max`"),
        ("2a", "a", "2 * x"),
        ("0,5", ",", "0.5"),
        ("a in (1, 2)", ",", "square brackets"),
        ("a in 1..3", ".", "range("),
        ("min(a, b", "(", ")"),
        ("1 if a", "if", "else"),
        ("max(x, default=0)", "default", "[0] +"),
        ("x.count(1)", ".", "a formula has"),
        ("a // (zero * 2)", "(zero * 2)", "when"),
        ("x[a]", "a", "start at 0"),
        ("[nothing for i in []]", "nothing", "use one of"),
    ] {
        let error = evaluate(formula).unwrap_err();
        let place = &error.spans[0];
        assert_eq!(
            &formula[place.start - 3..place.end - 3],
            culprit,
            "{formula}"
        );
        assert!(error.to_string().contains(help), "{formula}: {error}");
    }
}

#[test]
fn what_passes_a_limit_is_refused() {
    for (formula, cause) in [
        ("2 ** 63".to_owned(), "18 digits"),
        ("9 ** 9 ** 9".to_owned(), "18 digits"),
        ("(-9223372036854775807 - 1) // -1".to_owned(), "18 digits"),
        ("sum(1 / i for i in range(1, 99))".to_owned(), "18 digits"),
        ("1e999".to_owned(), "18 digits"),
        ("[0] * 10 ** 12".to_owned(), "1,000,000 steps"),
        (
            "sum(1 for i in range(10 ** 12))".to_owned(),
            "1,000,000 steps",
        ),
        (
            "[[[a] * 999] * 999] * 999 == [[[a] * 999] * 999] * 999".to_owned(),
            "1,000,000 steps",
        ),
        ("(".repeat(5000), "50 deep"),
        ("-".repeat(5000), "50 deep"),
        ("not ".repeat(2000), "50 deep"),
        (format!("x{}", "[:]".repeat(2000)), "50 deep"),
        (format!("[1 {}]", "for i in x ".repeat(500)), "50 deep"),
        ("1+".repeat(5001), "10,000 characters"),
    ] {
        let error = evaluate(&formula).unwrap_err().to_string();
        assert!(error.contains(cause), "{formula}: {error}");
    }
    assert_eq!(evaluate(&("a+".repeat(4999) + "a")).unwrap(), "35000");
    assert_eq!(
        evaluate(&format!("{}a{}", "abs(".repeat(49), ")".repeat(49))).unwrap(),
        "7"
    );
}

#[test]
fn a_place_allows_for_the_escapes_of_toml() {
    let source = "when = \"\"\"\n\\\"\\u00e9\\\" == \\\n   oops\"\"\"";
    let text = FormulaText::new("\"é\" == oops", source, 7..source.len()).unwrap();
    assert_eq!(&source[text.place(8..12)], "oops");
    assert_eq!(&source[text.place(1..3)], "\\u00e9");
}

#[test]
fn a_damaged_formula_gives_a_value_or_a_fault_with_a_place() {
    let formulas: Vec<_> = PYTHON
        .lines()
        .filter_map(|line| Some(line.split_once('\t')?.0))
        .collect();
    let pieces: Vec<_> =
        "( ) [ ] , : ' \" . .. - ** // not in for if else é ∞ \u{301} \\ 0 1e 9223372036854775807 x p range( = "
            .split(' ')
            .collect();
    let (mut random, mut values) = (Random::new(13), 0);
    for _ in 0..10_000 {
        let mut letters: Vec<_> = random.choice(&formulas).unwrap().chars().collect();
        for _ in 0..=random.below(2) {
            let start = random.below(letters.len() + 1);
            let end = letters.len().min(start + random.below(3));
            letters.splice(start..end, random.choice(&pieces).unwrap().chars());
        }
        let formula: String = letters.into_iter().collect();
        match evaluate(&formula) {
            Ok(_) => values += 1,
            Err(error) => {
                let place = &error.spans[0];
                assert!(error.help.is_some(), "{formula}");
                assert!(
                    formula.get(place.start - 3..place.end - 3).is_some(),
                    "{formula}: {place:?}"
                );
            }
        }
    }
    assert!(
        values > 100,
        "the damage never leaves a formula to evaluate"
    );
}
