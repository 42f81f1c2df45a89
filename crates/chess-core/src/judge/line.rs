//! One line of input, its tokens, and errors that point at them.

use std::iter;

use super::error::{quoted, Error};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The space, the tab and the three no-break spaces.
const SPACES: [char; 5] = [' ', '\t', '\u{a0}', '\u{2007}', '\u{202f}'];

/// A line of UTF-8 text that knows its place in the input.
#[derive(Debug)]
pub struct Line {
    pub(super) number: usize,
    /// As it was read, with its line end and any byte-order mark.
    pub(super) raw: String,
}

impl Line {
    pub(super) fn decode(number: usize, bytes: Vec<u8>) -> Result<Line, Error> {
        let raw = String::from_utf8(bytes).map_err(|error| {
            let byte = error.as_bytes()[error.utf8_error().valid_up_to()];
            let found = format!("the byte 0x{byte:02X}; save the input as UTF-8");
            Error::bad_input(number, None, "UTF-8 text", &found)
        })?;
        let line = Line { number, raw };
        if content(number, &line.raw).contains('\r') {
            return Err(line.error("LF or CRLF line ends", "a carriage return alone"));
        }
        Ok(line)
    }

    /// The words between spaces. A character that `stands_alone` is a token of its own.
    pub fn tokens(&self, stands_alone: fn(char) -> bool) -> impl Iterator<Item = Token<'_>> {
        tokens(self.number, &self.raw, stands_alone)
    }

    /// An error about the whole line.
    pub fn error(&self, wanted: &str, found: &str) -> Error {
        Error::bad_input(self.number, None, wanted, found)
    }

    /// Refuses the line unless it is `text` and a line feed, byte for byte.
    pub fn require_exactly(&self, text: &str) -> Result<(), Error> {
        let mut actual = self.raw.chars();
        for (column, wanted) in (1..).zip(text.chars().chain(iter::once('\n'))) {
            let found = actual.next();
            if found != Some(wanted) {
                let wanted = format!("{} under --strict", name(wanted));
                let found = found.map_or("the end of the input".to_string(), name);
                return Err(Error::bad_input(self.number, Some(column), &wanted, &found));
            }
        }
        Ok(())
    }
}

/// A line without its line end, or the byte-order mark that may start the first.
fn content(line_number: usize, raw: &str) -> &str {
    let text = raw.trim_end_matches(['\r', '\n']);
    text.strip_prefix(BYTE_ORDER_MARK).filter(|_| line_number == 1).unwrap_or(text)
}

pub fn tokens(
    line_number: usize,
    raw: &str,
    stands_alone: fn(char) -> bool,
) -> impl Iterator<Item = Token<'_>> {
    let line = content(line_number, raw);
    let mut rest = line;
    iter::from_fn(move || {
        let start = rest.trim_start_matches(SPACES);
        let first = start.chars().next()?;
        let length = match start.find(|c| SPACES.contains(&c) || stands_alone(c)) {
            Some(0) => first.len_utf8(),
            end => end.unwrap_or(start.len()),
        };
        rest = &start[length..];
        Some(Token {
            text: &start[..length],
            line_number,
            before: &line[..line.len() - start.len()],
        })
    })
}

fn name(character: char) -> String {
    match character {
        ' ' => "a space".to_string(),
        '\n' => "a line feed".to_string(),
        '\r' => "a carriage return".to_string(),
        BYTE_ORDER_MARK => "a byte-order mark".to_string(),
        _ => quoted(&character.to_string()),
    }
}

/// A word or a punctuation mark of a [`Line`].
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    text: &'a str,
    line_number: usize,
    /// The part of its line that comes first.
    before: &'a str,
}

impl<'a> Token<'a> {
    /// The token as it was written.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The token's character, if it has only one.
    pub fn character(&self) -> Option<char> {
        self.text.parse().ok()
    }

    /// The number of the token's line, from 1.
    pub fn line_number(&self) -> usize {
        self.line_number
    }

    /// Whether a space comes directly before the token.
    pub fn follows_space(&self) -> bool {
        self.before.ends_with(SPACES)
    }

    /// The error that this token stands where `wanted` should.
    pub fn unexpected(&self, wanted: &str) -> Error {
        let column = self.before.chars().count() + 1;
        Error::bad_input(self.line_number, Some(column), wanted, &quoted(self.text))
    }
}
