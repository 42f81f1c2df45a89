//! The set of squares, as Python or TypeScript writes it or as a person types it.
//!
//! An input is a set, a call or an argument list around one, or bare squares. A set is `set()` or a
//! list of squares in brackets. A square may be in quotes.

use chess_core::judge::{Error, Input, Line, Token};
use chess_core::{Bitboard, Square};

const MOST_PAWNS: usize = 8;
const BRACKETS: [(&str, &str); 3] = [("{", "}"), ("[", "]"), ("(", ")")];
/// Double and single quotes. Word processors curl them either way round.
const QUOTES: [&[&str]; 2] = [&["\"", "\u{201c}", "\u{201d}"], &["'", "\u{2018}", "\u{2019}"]];

/// The squares of the pawns.
pub fn pawns(input: &mut Input, strict: bool) -> Result<Bitboard, Error> {
    let text = input.text()?;
    let mut tokens = text.tokens(is_mark);
    let (next, rest) = (tokens.next(), Box::new(tokens));
    let mut parser = Parser { input, next, rest, squares: Vec::new() };
    parser.whole_input()?;
    if strict {
        require_contest_form(&text.lines().take(2).collect::<Vec<_>>(), &parser.squares)?;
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
    next: Option<Token<'a>>,
    rest: Box<dyn Iterator<Item = Token<'a>> + 'a>,
    squares: Vec<Square>,
}

impl Parser<'_, '_> {
    fn whole_input(&mut self) -> Result<(), Error> {
        if self.take_any(&["safe_pawns", "safePawns"]) {
            self.require("(")?;
            if !self.argument(")")? {
                return Err(self.unexpected("a set of squares in brackets"));
            }
        } else if self.take("[") {
            if !self.argument("]")? {
                self.squares_until("]")?;
            }
        } else if !self.set()? {
            self.bare_squares()?;
        }
        match self.next {
            Some(extra) => Err(extra.unexpected("the end of the input after one set")),
            None => Ok(()),
        }
    }

    /// Reads a set, if one starts here, and the end of the argument list that it is in.
    fn argument(&mut self, close: &str) -> Result<bool, Error> {
        let is_set = self.set()?;
        if is_set {
            self.take(",");
            self.require(close)?;
        }
        Ok(is_set)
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
        self.squares_until(close)?;
        Ok(true)
    }

    fn squares_until(&mut self, close: &str) -> Result<(), Error> {
        while !self.take(close) {
            self.square()?;
            if !self.take(",") && !self.next_is(close) {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
        }
        Ok(())
    }

    /// All on one line or one a line: anything between could be several sets.
    fn bare_squares(&mut self) -> Result<(), Error> {
        let mut lines = Vec::new();
        while lines.is_empty() || self.next.is_some() {
            let start = self.next;
            self.square()?;
            self.take(",");
            lines.extend(start.map(|token| token.line_number()));
            if let (Some(start), [.., first, second, third]) = (start, &lines[..]) {
                if (first == second) != (second == third) {
                    return Err(start.unexpected("one set, all on one line or a square a line"));
                }
            }
        }
        Ok(())
    }

    fn square(&mut self) -> Result<(), Error> {
        let quotes = QUOTES.iter().find(|kind| self.take_any(kind));
        let Some(Ok(square)) = self.next.map(|token| token.text().parse()) else {
            return Err(self.unexpected("a square from a1 to h8"));
        };
        self.squares.push(square);
        self.next = self.rest.next();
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
        self.next.is_some_and(|token| token.text().eq_ignore_ascii_case(text))
    }

    fn take(&mut self, text: &str) -> bool {
        let is_next = self.next_is(text);
        if is_next {
            self.next = self.rest.next();
        }
        is_next
    }

    fn unexpected(&self, wanted: &str) -> Error {
        match self.next {
            Some(token) => token.unexpected(wanted),
            None => self.input.error(wanted, "the end of the input"),
        }
    }
}
