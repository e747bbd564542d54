//! No text makes a reader panic, and every error points into its text.

use super::{GraphSyntax, ImportOptions};
use crate::base::rng::Random;

const MODELS: [(GraphSyntax, &str); 6] = [
    (
        GraphSyntax::Lines,
        "# é\nstart A\ngoal: Bé\nA - Bé : 2,5\nA->C (3)\nC\tBé\t1\nC-D 4\nh(A) = 1, h(C) = ∞\n",
    ),
    (
        GraphSyntax::Python,
        "G: dict = {'A': {'Bé': 2, \"C\\u00e9\": 1.5}, 'Bé': [('A', 2)]} # é\nh = {'A': 1, 'Bé': math.inf}\nx = '''é'''; start = 'A'\n",
    ),
    (
        GraphSyntax::Dot,
        "strict digraph \"é\" { /* é */ edge [weight=2]; A -> \"Bé\" -> C [label=3, dir=both] subgraph s { A [h=1] } }",
    ),
    (
        GraphSyntax::Mermaid,
        "# é\n```mermaid\nflowchart LR\n A((é)) -->|3| B[\"Bé\"]:::c; B -- 2 --- C\n style A fill\n```",
    ),
    (GraphSyntax::Table, "Titre é\n;A;Bé\nA;;2,5\nBé;\"3\";∞\n"),
    (GraphSyntax::Table, "de,vers,coût\nA,Bé,2\nBé,C,3\n"),
];

#[test]
fn mutated_texts_are_read_or_refused_at_a_place_in_them() {
    let mut random = Random::new(221);
    let signs: Vec<char> = MODELS.iter().flat_map(|(_, text)| text.chars()).collect();
    for (syntax, model) in MODELS {
        let read = |text: &str| {
            syntax
                .read(text, &ImportOptions::default())
                .and_then(|listing| listing.graph())
                .err()
        };
        assert_eq!(read(model), None, "{model}");
        for _ in 0..1500 {
            let mut text: Vec<char> = model.chars().collect();
            for _ in 0..=random.below(4) {
                let at = random.below(text.len());
                let end = text.len().min(at + random.below(6));
                text.splice(
                    at..end,
                    (0..1 + random.below(2))
                        .map(|_| signs[random.below(signs.len())])
                        .collect::<Vec<_>>(),
                );
            }
            let text: String = text.into_iter().collect();
            super::Syntax::of("-".as_ref(), &text, |_| false);
            for span in read(&text).into_iter().flat_map(|error| error.spans) {
                assert!(text.get(span.clone()).is_some(), "{span:?} in {text:?}");
            }
        }
    }
}
