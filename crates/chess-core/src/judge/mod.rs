//! Runs a solution as a contest program: options, input, error messages and exit codes.
//!
//! ```no_run
//! use std::{io::Write, process::ExitCode};
//! use chess_core::judge::{self, Error, Input, Options};
//!
//! fn solve(input: &mut Input, output: &mut dyn Write, _: Options) -> Result<(), Error> {
//!     Ok(writeln!(output, "{}", input.text()?.lines().count())?)
//! }
//!
//! fn main() -> ExitCode {
//!     judge::run("count-lines", "Counts the lines of its input.", solve)
//! }
//! ```

mod case_lines;
mod error;
mod input;
mod line;
mod options;
mod text;

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::process::ExitCode;

use self::error::{escaped, Cause};
use self::input::BUFFER_BYTES;
use self::options::{Request, OPTIONS_HELP, SYNOPSIS};

pub use self::case_lines::CaseLines;
pub use self::error::Error;
pub use self::input::Input;
pub use self::line::{Line, Token};
pub use self::options::Options;
pub use self::text::Text;

/// Reads one contest's format and writes its answers.
pub type Solver = fn(&mut Input<'_>, &mut dyn Write, Options) -> Result<(), Error>;

/// Runs `solve` as the command line asks. `about` is the problem's own part of `--help`.
///
/// The exit code is 0 when answered, 1 for bad input or failed I/O, and 2 for bad usage.
pub fn run(name: &str, about: &str, solve: Solver) -> ExitCode {
    let usage = || format!("Usage: {name} {SYNOPSIS}");
    let request = match options::parse(env::args_os().skip(1)) {
        Ok(request) => request,
        Err(mistake) => return fail(2, &format!("{name}: {mistake}\n{}", usage())),
    };

    let mut output = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    let outcome = match &request {
        Request::Help => print(&mut output, &[&usage(), about, OPTIONS_HELP].join("\n\n")),
        Request::Version => print(&mut output, &[name, env!("CARGO_PKG_VERSION")].join(" ")),
        Request::Solve(options, file) => open(file.as_deref())
            .and_then(|mut source| solve(&mut Input::new(&mut source), &mut output, *options)),
    };
    // The answers before a bad line still go out, ahead of the message.
    let flushed = output.flush().map_err(Error::from);

    let Err(error) = outcome.and(flushed) else {
        return ExitCode::SUCCESS;
    };
    match (&error.0, request) {
        // Whoever was reading, `head` for one, has all that it wanted.
        (Cause::Write(cause), _) if cause.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        (Cause::BadInput(_) | Cause::Read(_), Request::Solve(_, Some(file))) => {
            let file = escaped(&file.to_string_lossy());
            fail(1, &format!("{name}: {file}: {error}"))
        }
        _ => fail(1, &format!("{name}: {error}")),
    }
}

fn open(file: Option<&OsStr>) -> Result<Box<dyn Read>, Error> {
    match file.map(File::open) {
        None => Ok(Box::new(io::stdin().lock())),
        Some(Ok(file)) => Ok(Box::new(file)),
        Some(Err(error)) => Err(Error(Cause::Read(error))),
    }
}

fn print(output: &mut dyn Write, text: &str) -> Result<(), Error> {
    Ok(writeln!(output, "{text}")?)
}

fn fail(code: u8, message: &str) -> ExitCode {
    // Not `eprintln!`, which panics when standard error is itself full or closed.
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::from(code)
}
