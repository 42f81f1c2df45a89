//! Pawn Brotherhood (CheckiO): how many white pawns another one guards.

mod explain;
mod parse;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::process::ExitCode;

use chess_core::judge::{self, Error, Input, Options};
use chess_core::safe_pawns;

const ABOUT: &str = r#"Counts the safe pawns: those with another one rank lower on an adjacent file.

Input: one line with a set of 1 to 8 squares, as CheckiO prints it.
Also read: [] or (), any quotes or none, several lines, safe_pawns(...) or
[...] around the set, bare squares on one line or one a line, any number of pawns.

Example:
  $ echo '{"b4", "d4", "f4", "c3", "e3", "g5", "d2"}' | pawn-brotherhood
  6"#;

fn main() -> ExitCode {
    judge::run("pawn-brotherhood", ABOUT, solve)
}

fn solve(input: &mut Input, output: &mut dyn Write, options: Options) -> Result<(), Error> {
    let pawns = parse::pawns(input, options.strict)?;
    if options.explain {
        explain::guards(pawns, output)?;
    }
    Ok(writeln!(output, "{}", safe_pawns(pawns).len())?)
}
