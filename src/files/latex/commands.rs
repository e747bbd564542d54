//! What LaTeX's commands and environments show.

/// The sign that a command stands for.
pub fn symbol(command: &str) -> Option<&'static str> {
    Some(match command {
        "to" | "rightarrow" | "Rightarrow" | "longrightarrow" | "Longrightarrow" | "mapsto"
        | "implies" | "textrightarrow" | "leadsto" | "rightsquigarrow" | "hookrightarrow"
        | "xrightarrow" => "→",
        "gets" | "leftarrow" | "Leftarrow" | "longleftarrow" | "textleftarrow" => "←",
        "leftrightarrow" | "Leftrightarrow" | "iff" => "↔",
        "uparrow" => "↑",
        "downarrow" => "↓",
        "emptyset" | "varnothing" | "empty" => "∅",
        "infty" | "infin" => "∞",
        "dots" | "ldots" | "cdots" | "dotsc" | "dotsb" | "vdots" | "textellipsis" => "…",
        "langle" => "⟨",
        "rangle" => "⟩",
        "lbrace" | "textbraceleft" => "{",
        "rbrace" | "textbraceright" => "}",
        "lbrack" => "[",
        "rbrack" => "]",
        "lfloor" => "⌊",
        "rfloor" => "⌋",
        "cup" => "∪",
        "cap" => "∩",
        "in" => "∈",
        "notin" => "∉",
        "setminus" | "backslash" | "textbackslash" => "\\",
        "times" | "cdot" | "texttimes" => "×",
        "bullet" | "textbullet" => "•",
        "le" | "leq" | "leqslant" => "≤",
        "ge" | "geq" | "geqslant" => "≥",
        "ne" | "neq" => "≠",
        "approx" | "simeq" => "≈",
        "lt" | "textless" => "<",
        "gt" | "textgreater" => ">",
        "sqrt" | "surd" => "√",
        "ast" | "star" | "textasteriskcentered" => "*",
        "prime" => "′",
        "circ" | "degree" | "textdegree" => "°",
        "no" => "n°",
        "No" | "textnumero" => "N°",
        "checkmark" | "cmark" | "Checkmark" => "✓",
        "xmark" => "✗",
        "bot" | "perp" => "⊥",
        "square" | "Box" => "□",
        "colon" => ":",
        "slash" => "/",
        "vert" | "lvert" | "rvert" | "mid" | "textbar" => "|",
        "textendash" | "textemdash" => "–",
        "textasciitilde" | "sim" => "~",
        "textasciicircum" => "^",
        "textasciigrave" => "`",
        "textquotedbl" => "\"",
        "textquotesingle" => "'",
        "textunderscore" => "_",
        "og" | "guillemotleft" => "«",
        "fg" | "guillemotright" => "»",
        "ell" => "ℓ",
        "Delta" => "Δ",
        "Sigma" | "sum" => "Σ",
        "alpha" => "α",
        "beta" => "β",
        "delta" => "δ",
        "epsilon" | "varepsilon" => "ε",
        "lambda" => "λ",
        "mu" => "μ",
        "pi" => "π",
        "phi" | "varphi" => "φ",
        "min" => "min",
        "max" => "max",
        "quad" | "qquad" | "enspace" | "hfill" | "space" | "thinspace" | "enskip" | "dotfill"
        | "and" => " ",
        _ => return None,
    })
}

/// A letter that stands within a word, so that the space after its command is not shown.
pub fn letter(command: &str) -> Option<&'static str> {
    Some(match command {
        "oe" => "œ",
        "OE" => "Œ",
        "ae" => "æ",
        "ss" => "ß",
        "o" => "ø",
        "O" => "Ø",
        "l" => "ł",
        "i" => "i",
        "ng" => "ŋ",
        _ => return None,
    })
}

/// The combining mark that a command puts on the next letter.
pub fn accent(command: &str) -> Option<char> {
    Some(match command {
        "`" => '\u{300}',
        "'" => '\u{301}',
        "^" => '\u{302}',
        "~" => '\u{303}',
        "u" => '\u{306}',
        "\"" => '\u{308}',
        "v" => '\u{30c}',
        "c" => '\u{327}',
        _ => return None,
    })
}

/// How many of a command's first arguments are settings, which do not show.
pub fn settings(command: &str) -> Option<usize> {
    Some(match command {
        "toprule" | "midrule" | "bottomrule" | "addlinespace" | "hdashline" | "makecell"
        | "thead" | "shortstack" | "makebox" | "framebox" | "operatorname" | "pagebreak" | "hl" => {
            0
        }
        "cline" | "hhline" | "Xhline" | "arrayrulecolor" | "label" | "ref" | "cite" | "noalign"
        | "parbox" | "raisebox" | "rotatebox" | "usepackage" | "documentclass" | "pagestyle"
        | "thispagestyle" | "geometry" | "captionsetup" | "lstset" | "tikzset"
        | "usetikzlibrary" | "selectlanguage" | "SetCell" | "SetRow" | "require" | "ding"
        | "date" | "bbox" | "hypersetup" | "tag" => 1,
        "rule"
        | "setlength"
        | "addtolength"
        | "setcounter"
        | "resizebox"
        | "newcolumntype"
        | "DeclareMathOperator"
        | "let" => 2,
        "specialrule" | "rowcolors" | "newenvironment" | "renewenvironment" => 3,
        _ => return None,
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Environment {
    /// With the number of arguments that describe its columns.
    Table(usize),
    /// With the number of its settings.
    Text(usize),
    Numbered,
    Verbatim,
    Drawing,
    Comment,
    Document,
}

impl Environment {
    pub fn named(name: &str) -> Self {
        match name {
            "tabular" | "array" | "longtable" | "tblr" | "longtblr" | "supertabular"
            | "xtabular" | "tabu" | "NiceTabular" | "NiceArray" => Self::Table(1),
            "tabular*" | "tabularx" | "tabulary" | "xltabular" => Self::Table(2),
            _ if name.ends_with("matrix") => Self::Table(0),
            "minipage" | "multicols" | "adjustbox" | "subtable" | "subfigure" | "alignat"
            | "alignat*" => Self::Text(1),
            "enumerate" => Self::Numbered,
            "verbatim" | "verbatim*" | "Verbatim" | "lstlisting" | "minted" | "alltt" => {
                Self::Verbatim
            }
            "tikzpicture" | "picture" | "forest" | "pspicture" | "tikzcd" => Self::Drawing,
            "comment" => Self::Comment,
            "document" => Self::Document,
            _ => Self::Text(0),
        }
    }
}
