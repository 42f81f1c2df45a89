//! The set of squares, as Python or TypeScript writes it or as a person types it.
//!
//! An input is a set, a call around one, or bare squares. A set is `set()` or a list of squares in
//! brackets. A square may be in quotes.

use chess_core::judge::{Error, Input, Line, Token};
use chess_core::{Bitboard, Square};

const MOST_PAWNS: usize = 8;
const BRACKETS: [(&str, &str); 3] = [("{", "}"), ("[", "]"), ("(", ")")];
/// Double and single quotes. Word processors curl them either way round.
const QUOTES: [&[&str]; 2] = [&["\"", "\u{201c}", "\u{201d}"], &["'", "\u{2018}", "\u{2019}"]];

/// The squares of the pawns.
pub fn pawns(input: &mut Input, strict: bool) -> Result<Bitboard, Error> {
    let lines = input.all_lines()?;
    let tokens: Vec<Token> = lines.iter().flat_map(|line| line.tokens(is_mark)).collect();
    let mut parser = Parser { input, tokens: &tokens, squares: Vec::new() };
    parser.whole_input()?;
    if strict {
        require_contest_form(&lines, &parser.squares)?;
    }
    Ok(parser.squares.into_iter().collect())
}

fn is_mark(character: char) -> bool {
    let mut quotes = QUOTES.iter().copied().flatten();
    "{}[](),".contains(character) || quotes.any(|quote| quote.starts_with(character))
}

fn require_contest_form(lines: &[Line], squares: &[Square]) -> Result<(), Error> {
    if !(1..=MOST_PAWNS).contains(&squares.len()) {
        let wanted = format!("1 to {MOST_PAWNS} pawns under --strict");
        return Err(lines[0].error(&wanted, &squares.len().to_string()));
    }
    if let Some(i) = (1..squares.len()).find(|&i| squares[..i].contains(&squares[i])) {
        let found = format!("{} twice", squares[i]);
        return Err(lines[0].error("each square once under --strict", &found));
    }
    let names: Vec<String> = squares.iter().map(|name| format!("\"{name}\"")).collect();
    lines[0].require_exactly(&format!("{{{}}}", names.join(", ")))?;
    match lines.get(1) {
        Some(extra) => Err(extra.error("one line under --strict", "another")),
        None => Ok(()),
    }
}

struct Parser<'a, 'source> {
    input: &'a Input<'source>,
    /// Those not yet read.
    tokens: &'a [Token<'a>],
    squares: Vec<Square>,
}

impl Parser<'_, '_> {
    fn whole_input(&mut self) -> Result<(), Error> {
        if self.take_any(&["safe_pawns", "safePawns"]) {
            self.require("(")?;
            if !self.set()? {
                return Err(self.unexpected("a set of squares in brackets"));
            }
            self.take(",");
            self.require(")")?;
        } else if !self.set()? {
            self.bare_squares()?;
        }
        match self.tokens.first() {
            Some(extra) => Err(extra.unexpected("the end of the input after one set")),
            None => Ok(()),
        }
    }

    /// Reads a set, if one starts here.
    fn set(&mut self) -> Result<bool, Error> {
        if self.take("set") {
            self.require("(")?;
            self.require(")")?;
            return Ok(true);
        }
        let Some(&(_, close)) = BRACKETS.iter().find(|pair| self.take(pair.0)) else {
            return Ok(false);
        };
        while !self.take(close) {
            self.square()?;
            if !self.take(",") && !self.next_is(close) {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
        }
        Ok(true)
    }

    /// All on one line or one a line: anything between could be several sets.
    fn bare_squares(&mut self) -> Result<(), Error> {
        let mut starts: Vec<Token> = Vec::new();
        while starts.is_empty() || !self.tokens.is_empty() {
            starts.extend(self.tokens.first());
            self.square()?;
            self.take(",");
        }
        let share_a_line = |pair: &[Token]| pair[0].line_number() == pair[1].line_number();
        let changes_layout = |three: &&[Token]| share_a_line(three) != share_a_line(&three[1..]);
        match starts.windows(3).find(changes_layout) {
            Some(three) => Err(three[2].unexpected("one set, all on one line or a square a line")),
            None => Ok(()),
        }
    }

    fn square(&mut self) -> Result<(), Error> {
        let quotes = QUOTES.iter().find(|kind| self.take_any(kind));
        let Some(Ok(square)) = self.tokens.first().map(|token| token.text().parse()) else {
            return Err(self.unexpected("a square from a1 to h8"));
        };
        self.squares.push(square);
        self.tokens = &self.tokens[1..];
        match quotes {
            Some(kind) if !self.take_any(kind) => Err(self.unexpected("the closing quote")),
            _ => Ok(()),
        }
    }

    fn take_any(&mut self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.take(text))
    }

    fn require(&mut self, text: &str) -> Result<(), Error> {
        if self.take(text) {
            return Ok(());
        }
        Err(self.unexpected(&format!("`{text}`")))
    }

    fn next_is(&self, text: &str) -> bool {
        let next = self.tokens.first();
        next.is_some_and(|token| token.text().eq_ignore_ascii_case(text))
    }

    fn take(&mut self, text: &str) -> bool {
        let is_next = self.next_is(text);
        self.tokens = &self.tokens[usize::from(is_next)..];
        is_next
    }

    fn unexpected(&self, wanted: &str) -> Error {
        match self.tokens.first() {
            Some(token) => token.unexpected(wanted),
            None => self.input.error(wanted, "the end of the input"),
        }
    }
}
