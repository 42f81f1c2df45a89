//! The command line that every binary shares.

use std::ffi::OsString;

use super::error::quoted;

pub const SYNOPSIS: &str = "[--strict] [--explain] [FILE]";

pub const OPTIONS_HELP: &str = "\
Reads FILE, or standard input without FILE or when it is -. Ctrl-D ends typed input.
CRLF, a byte-order mark, blank lines and extra spaces make no difference.

Options:
  --strict       accept only the contest's format and bounds, byte for byte
  --explain      draw the board and show where the answer comes from
  -h, --help     print this help
  -V, --version  print the version

Exit status: 0 answered, 1 bad input or failed I/O, 2 bad usage.";

/// How the user wants the input read and the answer shown.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Accept only the contest's format and bounds.
    pub strict: bool,
    /// Show where each answer comes from.
    pub explain: bool,
}

pub enum Request {
    Help,
    Version,
    /// Solve the file, or else standard input.
    Solve(Options, Option<OsString>),
}

pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Request, String> {
    let (mut options, mut file, mut options_ended) = (Options::default(), None, false);
    for argument in arguments {
        let text = argument.to_string_lossy().into_owned();
        if options_ended || text == "-" || !text.starts_with('-') {
            if file.replace(argument).is_some() {
                return Err(format!("expected one FILE, found also {}", quoted(&text)));
            }
            continue;
        }
        match text.as_str() {
            "--" => options_ended = true,
            "--strict" => options.strict = true,
            "--explain" => options.explain = true,
            "-h" | "--help" => return Ok(Request::Help),
            "-V" | "--version" => return Ok(Request::Version),
            _ => return Err(format!("unknown option {}", quoted(&text))),
        }
    }
    Ok(Request::Solve(options, file.filter(|file| file != "-")))
}
