//! Fonts that show a sign in the place of a letter.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Font {
    #[default]
    Letters,
    Symbol,
    Wingdings,
    Wingdings2,
    Wingdings3,
}

/// A sign that is seen, though we cannot tell which.
const UNKNOWN: char = '\u{fffd}';

impl Font {
    /// From a name, or the first of a list of names.
    pub fn named(names: &str) -> Self {
        let first = names.split(',').next().unwrap_or_default();
        match first
            .trim_matches([' ', '"', '\''])
            .to_ascii_lowercase()
            .as_str()
        {
            "symbol" | "symbol1" => Self::Symbol,
            "wingdings" | "wingdings1" => Self::Wingdings,
            "wingdings 2" => Self::Wingdings2,
            "wingdings 3" => Self::Wingdings3,
            _ => Self::Letters,
        }
    }

    pub fn shows(self, letter: char) -> char {
        // Office stores the signs of these fonts from U+F000 up.
        let code = match letter {
            '\u{f020}' if self != Self::Letters => return ' ',
            '\u{f021}'..='\u{f0ff}' => letter as u32 - 0xf000,
            '!'..='~' | '¡'..='ÿ' => letter as u32,
            _ => return letter,
        };
        match self {
            Self::Letters => letter,
            Self::Symbol => symbol(code as u8),
            Self::Wingdings => wingdings(code as u8),
            Self::Wingdings2 => wingdings_2(code as u8),
            Self::Wingdings3 => wingdings_3(code as u8),
        }
    }
}

fn symbol(code: u8) -> char {
    let among = |signs: &str, first: u8| {
        signs
            .chars()
            .nth(usize::from(code - first))
            .unwrap_or(UNKNOWN)
    };
    match code {
        b'"' => '∀',
        b'$' => '∃',
        b'A'..=b'Z' => among("ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", b'A'),
        b'a'..=b'z' => among("αβχδεφγηιϕκλμνοπθρστυϖωξψζ", b'a'),
        b'^' => '⊥',
        0xa2..=0xbc => among("′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", 0xa2),
        0xbe => '—',
        0xc6..=0xcf => among("∅∩∪⊃⊇⊄⊂⊆∈∉", 0xc6),
        0xd6..=0xe1 => among("√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨", 0xd6),
        0xf1 => '⟩',
        ..=b'~' => char::from(code),
        _ => UNKNOWN,
    }
}

fn wingdings(code: u8) -> char {
    match code {
        0x4a => '☺',
        0x6c | 0x6e | 0x9f | 0xa7 => '•',
        0x6f | 0x71 | 0xa8 => '☐',
        0xd7 | 0xdf | 0xe7 | 0xef => '←',
        // Word makes 0xE0 of a typed `-->`, and 0xE8 of `==>`.
        0xd8 | 0xe0 | 0xe8 | 0xf0 => '→',
        0xe1 | 0xe9 | 0xf1 => '↑',
        0xe2 | 0xea | 0xf2 => '↓',
        0xf3 => '↔',
        0xfb => '✗',
        0xfc => '✓',
        0x78 | 0xfd => '☒',
        0xfe => '☑',
        _ => UNKNOWN,
    }
}

fn wingdings_2(code: u8) -> char {
    match code {
        0x4f => '✗',
        0x50 => '✓',
        0x52 => '☑',
        0x51 | 0x53 | 0x54 => '☒',
        0xa3 => '☐',
        _ => UNKNOWN,
    }
}

fn wingdings_3(code: u8) -> char {
    match code {
        0x21 | 0x66 => '←',
        0x22 | 0x67 => '→',
        0x23 | 0x68 => '↑',
        0x24 | 0x69 => '↓',
        _ => UNKNOWN,
    }
}
