//! A whole input, for formats that pay little heed to lines.

use super::line::{self, Line, Token};

/// Lines of UTF-8 text in one buffer, so that a million blank ones cost only their bytes.
#[derive(Debug)]
pub struct Text {
    pub(super) first_line: usize,
    pub(super) raw: String,
}

impl Text {
    /// The lines, each made when it is asked for.
    pub fn lines(&self) -> impl Iterator<Item = Line> + '_ {
        self.numbered().map(|(number, raw)| Line { number, raw: raw.to_string() })
    }

    /// The [`tokens`](Line::tokens) of every line.
    pub fn tokens(&self, stands_alone: fn(char) -> bool) -> impl Iterator<Item = Token<'_>> {
        self.numbered().flat_map(move |(number, raw)| line::tokens(number, raw, stands_alone))
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.first_line..).zip(self.raw.split_inclusive('\n'))
    }
}
