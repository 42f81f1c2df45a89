//! Why a run stopped, in words that are safe to print.

use std::{error, fmt, io};

/// Bad input or failed I/O. It prints as one line.
#[derive(Debug)]
pub struct Error(pub(super) Cause);

#[derive(Debug)]
pub enum Cause {
    BadInput(String),
    Read(io::Error),
    Write(io::Error),
}

impl Error {
    pub(super) fn bad_input(
        line: usize,
        column: Option<usize>,
        wanted: &str,
        found: &str,
    ) -> Error {
        let column = column.map_or(String::new(), |column| format!(", column {column}"));
        let message = format!("line {line}{column}: expected {wanted}, found {found}");
        Error(Cause::BadInput(message))
    }
}

/// A solution reads through [`Input`](super::Input), so its own I/O errors are writes.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error(Cause::Write(error))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::BadInput(message) => f.write_str(message),
            Cause::Read(error) => write!(f, "cannot read the input: {error}"),
            Cause::Write(error) => write!(f, "cannot write the output: {error}"),
        }
    }
}

impl error::Error for Error {}

/// `text` with everything invisible, or able to drive a terminal, as an escape.
pub fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\'' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(escape).collect()
}

/// The start of `text`, escaped and in backticks.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(20) {
        Some((cut, _)) => format!("`{}`...", escaped(&text[..cut])),
        None => format!("`{}`", escaped(text)),
    }
}
