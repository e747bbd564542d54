//! One student's words, drawn from `words.toml`.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::LazyLock;

use super::dice::Dice;

type Vocabulary = BTreeMap<String, String>;

static WORDS: LazyLock<BTreeMap<String, Vocabulary>> =
    LazyLock::new(|| toml::from_str(include_str!("words.toml")).unwrap());

const LANGUAGES: [&str; 16] = [
    "fr", "fr", "fr", "fr", "en", "en", "en", "es", "de", "pt", "tr", "id", "vi", "ru", "ar", "zh",
];

#[derive(Clone)]
pub struct Words(Vocabulary);

impl Words {
    pub fn draw(dice: &mut Dice) -> Self {
        let language = dice.pick("language", &LANGUAGES);
        Self(Vocabulary::new())
            .with("any", dice)
            .with(language, dice)
    }

    /// The same, but for the words that a section of the file gives.
    pub fn with(mut self, section: &str, dice: &mut Dice) -> Self {
        for (key, choices) in &WORDS[section] {
            self.0.insert(
                key.clone(),
                dice.any(&Vec::from_iter(choices.split('|'))).to_owned(),
            );
        }
        self
    }
}

impl Index<&str> for Words {
    type Output = str;

    fn index(&self, key: &str) -> &str {
        &self.0[key]
    }
}

/// Puts each value where the template has `{its name}`.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    values
        .iter()
        .fold(template.to_owned(), |text, (name, value)| {
            text.replace(&format!("{{{name}}}"), value)
        })
}
