//! Reading numbered lines in bounded memory.

use std::convert::TryInto;
use std::fmt;
use std::io::{BufRead, BufReader, Read};

use super::error::{Cause, Error};
use super::{Line, Text};

const MIB: usize = 1 << 20;
pub const BUFFER_BYTES: usize = 64 * 1024;

/// A source of [`Line`]s, each of at most 1 MiB before its line feed.
pub struct Input<'a> {
    reader: BufReader<&'a mut dyn Read>,
    lines_read: usize,
}

impl<'a> Input<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: &'a mut dyn Read) -> Input<'a> {
        Input { reader: BufReader::with_capacity(BUFFER_BYTES, source), lines_read: 0 }
    }

    /// The next line, or `None` at the end of the input.
    pub fn next_line(&mut self) -> Result<Option<Line>, Error> {
        let bytes = self.read_line(MIB)?;
        if bytes.is_empty() {
            return Ok(None);
        }
        if bytes.strip_suffix(b"\n").unwrap_or(&bytes).len() > MIB {
            return Err(self.error("a line of at most 1 MiB", "a longer one"));
        }
        Line::decode(self.lines_read, bytes).map(Some)
    }

    /// All that is left, which may come to 1 MiB.
    pub fn text(&mut self) -> Result<Text, Error> {
        let mut text = Text { first_line: self.lines_read + 1, raw: String::new() };
        loop {
            let room = MIB - text.raw.len();
            let bytes = self.read_line(room)?;
            if bytes.is_empty() {
                return Ok(text);
            }
            if bytes.len() > room {
                return Err(self.error("an input of at most 1 MiB", "a larger one"));
            }
            text.raw += &Line::decode(self.lines_read, bytes)?.raw;
        }
    }

    /// The lines of the [`text`](Input::text), all at once.
    pub fn all_lines(&mut self) -> Result<Vec<Line>, Error> {
        Ok(self.text()?.lines().collect())
    }

    /// A fast path: takes lines straight from the buffer for as long as `recognise` knows them.
    ///
    /// `recognise` sees `N` bytes at a time, and must refuse any that are not one whole line.
    ///
    /// ```
    /// let mut text = "first\n1\n2\nlast\n".as_bytes();
    /// let mut input = chess_core::judge::Input::new(&mut text);
    /// input.next_line()?; // Fills the buffer.
    ///
    /// let mut digits = Vec::new();
    /// input.take_ready_lines(&mut digits, |&[digit, end]| (end == b'\n').then_some(digit));
    /// assert_eq!(digits, b"12");
    /// assert!(input.has_ready_line());
    /// let last = input.next_line()?.unwrap();
    /// assert_eq!(last.error("a digit", "a word").to_string(), "line 4: expected a digit, found a word");
    /// # Ok::<(), chess_core::judge::Error>(())
    /// ```
    pub fn take_ready_lines<T, const N: usize>(
        &mut self,
        values: &mut Vec<T>,
        recognise: impl Fn(&[u8; N]) -> Option<T>,
    ) {
        let earlier = values.len();
        for line in self.reader.buffer().chunks_exact(N) {
            match line.try_into().ok().and_then(&recognise) {
                Some(value) => values.push(value),
                None => break,
            }
        }
        let taken = values.len() - earlier;
        self.reader.consume(taken * N);
        self.lines_read += taken;
    }

    /// Whether a whole line is in the buffer, so that asking for it will not wait.
    pub fn has_ready_line(&self) -> bool {
        self.reader.buffer().contains(&b'\n')
    }

    /// An error on the last line read, for a fault that shows only at the end.
    pub fn error(&self, wanted: &str, found: &str) -> Error {
        Error::bad_input(self.lines_read.max(1), None, wanted, found)
    }

    /// Reads through the next line feed, but gives up one byte past `limit`.
    fn read_line(&mut self, limit: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let mut limited = self.reader.by_ref().take(limit as u64 + 1);
        let read = limited.read_until(b'\n', &mut bytes);
        read.map_err(|error| Error(Cause::Read(error)))?;
        self.lines_read += usize::from(!bytes.is_empty());
        Ok(bytes)
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("lines_read", &self.lines_read).finish_non_exhaustive()
    }
}
