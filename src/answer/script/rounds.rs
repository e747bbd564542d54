//! The rounds of a deepening search, written as lines: `Limit 2: S, A, C, B`.

use super::ScriptPiece;
use crate::answer::Section;
use crate::answer::chain::{Chain, Sentence};
use crate::answer::fragment::Fragment;
use crate::answer::heading::{Column, Role};
use crate::answer::lexicon::Lexicon;
use crate::answer::token::{Token, Tokens};
use crate::answer::words;
use crate::base::cost::Cost;
use crate::problem::State;

/// In one round.
const MOST_LINES: usize = 5000;
const LONGEST_LINE: usize = 400;
const LONGEST_LABEL: usize = 60;
/// A line that gives one node.
const LONGEST_NODE: usize = 40;
/// A label may give the round's number, its bound and its count of nodes.
const MOST_NUMBERS: usize = 3;

struct RoundLine {
    /// What stands before the order, on its line or on the one above.
    label: Fragment,
    numbers: Vec<(Cost, Fragment)>,
    order: Vec<State>,
    names: Fragment,
    lines: usize,
}

/// Replaces each run of such lines by a table of rounds.
pub(super) fn with_rounds(pieces: Vec<ScriptPiece>, lexicon: &Lexicon) -> Vec<ScriptPiece> {
    let (mut rest, mut done) = (pieces.into_iter(), Vec::new());
    while let Some(first) = rest.as_slice().first() {
        let at = first.line().map(|line| line.at.clone());
        let rounds = run_of_rounds(rest.as_slice(), lexicon);
        let length: usize = rounds.iter().map(|round| round.lines).sum();
        let lines = Vec::from_iter(rest.by_ref().take(length.max(1)));
        match section(&rounds, lexicon) {
            Some(section) => done.push(ScriptPiece::Section(Section { at, ..section }.into())),
            None => done.extend(lines),
        }
    }
    done
}

/// The rounds that `pieces` open with.
fn run_of_rounds(mut pieces: &[ScriptPiece], lexicon: &Lexicon) -> Vec<RoundLine> {
    let mut rounds = Vec::new();
    while let Some(round) = RoundLine::read(pieces, lexicon) {
        pieces = &pieces[round.lines..];
        rounds.push(round);
    }
    // "Goal found at depth 3: S, A, G" is the result, and no further round.
    if let [first, .., before, last] = &rounds[..]
        && lexicon.ends_at_goal(&before.order)
        && wording(&last.label) != wording(&first.label)
    {
        rounds.pop();
    }
    rounds
}

impl RoundLine {
    fn read(pieces: &[ScriptPiece], lexicon: &Lexicon) -> Option<Self> {
        let mut lines = pieces.iter().map_while(|piece| Some(&piece.line()?.text));
        let first = lines.next().filter(|line| {
            line[..line.floor_char_boundary(LONGEST_LABEL)].contains(char::is_numeric)
        })?;
        if let Some(round) = Self::of_line(first, lexicon) {
            return Some(round);
        }
        let is_named = names_bound(first);
        if first.len() > LONGEST_LABEL || (lexicon.numeric && !is_named) {
            return None;
        }
        let next = lines
            .next()
            .filter(|next| Self::of_line(next, lexicon).is_none())?;
        let mut round = Self::of_line(&Fragment::join([first, next], " : "), lexicon)?;
        round.lines += 1;
        if is_named {
            round.extend(next, lines, lexicon);
        }
        Some(round)
    }

    /// A program prints a line for each node, labelled as `first` is, and others for those that it cuts off.
    fn extend<'a>(
        &mut self,
        first: &str,
        lines: impl Iterator<Item = &'a Fragment>,
        lexicon: &Lexicon,
    ) {
        let label = |line: &str| line.split_once(':').map(|(label, _)| wording(label));
        let (mut asides, mut goal) = (0, None);
        for line in lines.take(MOST_LINES) {
            if line.len() > LONGEST_LINE {
                break;
            } else if names_bound(line) {
                self.lines += asides;
                goal = None;
                break;
            }
            let Sentence { tokens, chains } = Sentence::read(line, lexicon);
            let states: Vec<_> = tokens.states().take(2).collect();
            let name = tokens.names(chains.first().map_or(&[], |chain| &chain.heads), lexicon);
            if label(line).is_some() && label(line) != label(first) {
                asides += 1;
                if matches!(states[..], [only] if lexicon.is_goal(only)) {
                    goal = Some((states[0], name));
                }
            } else if states.len() > 1 || line.len() > LONGEST_NODE {
                break;
            } else {
                self.names.add(" ; ", &name);
                self.order.extend(states);
                self.lines += 1 + std::mem::take(&mut asides);
            }
        }
        // The last round may name the goal under a label of its own.
        if let Some((goal, name)) = goal.filter(|(goal, _)| self.order.last() != Some(goal)) {
            self.order.push(goal);
            self.names.add(" ; ", &name);
        }
    }

    fn of_line(line: &Fragment, lexicon: &Lexicon) -> Option<Self> {
        let sentence = Sentence::read(line, lexicon);
        let tokens = &sentence.tokens;
        let chain = order_in(&sentence, lexicon)?;
        let number =
            |index: usize| Some((tokens.number(index)?.value, tokens.text(index..index + 1)));
        let numbers: Vec<_> = (0..chain.lexemes.start).filter_map(number).collect();
        // A label that names another state is that of a turn, whose list happens to open with the start.
        let mut named = (0..chain.lexemes.start).filter(|&index| tokens.is_plain_name(index));
        let is_turn = named.any(|index| {
            number(index).is_none() && tokens.token(index) != lexicon.start().map(Token::State)
        });
        (!is_turn && (1..=MOST_NUMBERS).contains(&numbers.len())).then(|| Self {
            label: tokens.text(0..chain.lexemes.start),
            numbers,
            order: chain.states.clone(),
            names: entries(tokens, chain, lexicon),
            lines: 1,
        })
    }
}

/// The states of an order, with their numbers if each has its own: `S(8), A(9)`.
fn entries(tokens: &Tokens, chain: &Chain, lexicon: &Lexicon) -> Fragment {
    let end_of_value = |&head: &usize| {
        let is_bracketed = tokens.is_open(head + 1);
        let end = if is_bracketed {
            tokens.closing(head + 1)
        } else {
            head + 1
        };
        let is_value = tokens.is_number(head + 1 + usize::from(is_bracketed));
        (is_value && !(head..=end).any(|index| tokens.is_word(index))).then_some(end + 1)
    };
    let ends = Option::<Vec<_>>::from_iter(chain.heads.iter().map(end_of_value));
    match ends.as_deref() {
        Some([_, .., end]) if !lexicon.numeric => {
            tokens.text(chain.lexemes.start..*end.min(&tokens.lexemes.len()))
        }
        _ => tokens.names(&chain.heads, lexicon),
    }
}

/// The chain that follows a colon or an arrow and opens with the start.
fn order_in<'a>(sentence: &'a Sentence, lexicon: &Lexicon) -> Option<&'a Chain> {
    let tokens = &sentence.tokens;
    let mut orders = sentence.chains.iter().filter(|chain| {
        let start = chain.lexemes.start;
        let mut before = (start.saturating_sub(3)..start).map(|index| tokens.token(index));
        start > 1
            && chain.starts(lexicon)
            && before.any(|token| matches!(token, Some(Token::Colon | Token::Link)))
    });
    // The start is also named in `bound = h(S) = 9`.
    let is_argument = |chain: &Chain| {
        chain.states.len() == 1
            && matches!(tokens.token(chain.lexemes.end), Some(Token::Number(number)) if number.label.is_some())
    };
    let plain = orders.clone().find(|chain| !is_argument(chain));
    plain.or(orders.next())
}

/// The words of a label, without its numbers.
fn wording(label: &str) -> Vec<String> {
    let mut words = words(label);
    words.retain(|word| !word.starts_with(char::is_numeric));
    words
}

fn names_bound(label: &str) -> bool {
    const STEMS: &str = "limit seuil threshold bound borne profond depth";
    let is_bound = |word: &String| STEMS.split(' ').any(|stem| word.contains(stem));
    words(&label[..label.floor_char_boundary(LONGEST_LABEL)])
        .iter()
        .take(4)
        .any(is_bound)
}

fn section(rounds: &[RoundLine], lexicon: &Lexicon) -> Option<Section> {
    let [first, _, ..] = rounds else { return None };
    let is_named = names_bound(&first.label);
    // A list that only grows, or a path, starts with the start on each line too.
    let starts_again = rounds
        .windows(2)
        .any(|pair| !pair[1].order.starts_with(&pair[0].order));
    let are_paths = rounds.iter().all(|round| lexicon.is_path(&round.order));
    let grows = rounds
        .windows(2)
        .all(|pair| pair[0].order.len() <= pair[1].order.len() + 2);
    if !(is_named || starts_again && !are_paths && grows && first.order.len() == 1) {
        return None;
    }
    // Of `Round 2 (bound 10)`, the bound is the number that does not count the rounds.
    let counts = |place: usize| {
        (1..).zip(rounds).all(|(count, round)| {
            round
                .numbers
                .get(place)
                .is_some_and(|(number, _)| *number == Cost::whole(count))
        })
    };
    let bound = (0..first.numbers.len())
        .find(|&place| !counts(place))
        .or(is_named.then(|| first.numbers.len() - 1));
    // Where the labels differ, no place is the bound's in all of them.
    let is_alike = |round: &RoundLine| round.numbers.len() == first.numbers.len();
    let are_alike = rounds.iter().all(is_alike);
    let row = |round: &RoundLine| {
        let own = if are_alike {
            bound.map(|place| &round.numbers[place])
        } else {
            round.numbers.last()
        };
        let bound = own.map(|(_, text)| text.clone()).unwrap_or_default();
        vec![bound, round.names.clone()]
    };
    Some(Section {
        columns: vec![
            Column::new(&first.label, Role::Bound),
            Column::new("", Role::Order),
        ],
        rows: rounds.iter().map(row).collect(),
        ..Section::default()
    })
}
