//! How a student spells the states' names.

use super::dice::Dice;
use super::maps::{Map, Names, State};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spelling {
    AsSet,
    NoAccents,
    Capitals,
    Small,
    Tight,
    Short,
    ShortAndSmall,
}

impl Spelling {
    pub fn draw(map: &Map, dice: &mut Dice) -> Self {
        use Spelling::*;
        let whole = [AsSet, AsSet, AsSet, NoAccents, Capitals, Small];
        match map.kind {
            Names::Towns => dice.pick(
                "spelling",
                &[&whole[..], &whole, &[Short, Short, ShortAndSmall]].concat(),
            ),
            Names::Cells => dice.pick("spelling", &[AsSet, Tight]),
            _ => AsSet,
        }
    }

    pub fn names(self, map: &Map) -> Vec<String> {
        let spell = |name: &String| match self {
            Self::AsSet => name.clone(),
            Self::NoAccents => deunicode::deunicode(name),
            Self::Capitals => name.to_uppercase(),
            Self::Small => name.to_lowercase(),
            Self::Tight => name.replace(' ', ""),
            Self::Short => short(map, name),
            Self::ShortAndSmall => short(map, name).to_lowercase(),
        };
        map.names.iter().map(spell).collect()
    }
}

fn starts_with(name: &str, start: &str) -> bool {
    let fold = |text| deunicode::deunicode(text).to_lowercase();
    fold(name).starts_with(&fold(start))
}

/// The first two letters, or as many as tell it from the other names.
fn short(map: &Map, name: &str) -> String {
    let fits = |start: &str| {
        map.names
            .iter()
            .filter(|other| starts_with(other, start))
            .count()
    };
    let mut starts = name.char_indices().skip(2).map(|(end, _)| &name[..end]);
    starts
        .find(|start| fits(start) == 1)
        .unwrap_or(name)
        .to_owned()
}

/// The initial of `to`, if no other road from `from` leads to a name that has it.
pub fn initial(map: &Map, from: State, to: State) -> Option<String> {
    let initial = String::from_iter(map.names[to].chars().take(1));
    let mut others = map.roads[from].iter().filter(|road| road.0 != to);
    (!others.any(|road| starts_with(&map.names[road.0], &initial))).then_some(initial)
}
