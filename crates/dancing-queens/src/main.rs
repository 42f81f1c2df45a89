//! Dancing Queens (codegolf.com): how many moves the queens on a board have.

mod explain;
mod parse;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::process::ExitCode;

use chess_core::judge::{self, Error, Input, Options};
use chess_core::total_queen_moves;

const ABOUT: &str = "\
Counts the moves of all queens on a board. A queen stops before another and never
captures; a square that two queens reach counts twice.

Input: 8 lines of 8 cells, Q for a queen and _ for an empty square; 1 to 11 queens.
Also read: q, dots, spaced cells, all eight rows on one line, any number of queens.

Example:
  $ echo Q_______ _Q______ ________ ________ ________ ________ ________ ________ | dancing-queens
  36";

fn main() -> ExitCode {
    judge::run("dancing-queens", ABOUT, solve)
}

fn solve(input: &mut Input, output: &mut dyn Write, options: Options) -> Result<(), Error> {
    let queens = parse::board(input, options.strict)?;
    if options.explain {
        explain::moves(queens, output)?;
    }
    Ok(writeln!(output, "{}", total_queen_moves(queens))?)
}
