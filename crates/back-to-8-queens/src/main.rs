//! Back to the 8-Queens (UVa 11085): the fewest moves that make eight queens peaceful.

mod explain;
mod fast_reader;
mod parse;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::process::ExitCode;

use chess_core::judge::{self, CaseLines, Error, Input, Options};

const ABOUT: &str = "\
Finds the fewest moves after which no two of eight queens attack each other.
A move takes one queen to any other row of its column.

Input: 1 to 999 cases, each a line of 8 numbers from 1 to 8: the row of the queen
in each column. Also read: commas, several cases on a line, any number of cases.

Example:
  $ echo 1 2 3 4 5 6 7 8 | back-to-8-queens
  Case 1: 7";

fn main() -> ExitCode {
    judge::run("back-to-8-queens", ABOUT, solve)
}

fn solve(input: &mut Input, output: &mut dyn Write, options: Options) -> Result<(), Error> {
    let mut answers = CaseLines::default();
    while let Some(cases) = parse::next_cases(input, options.strict, answers.count())? {
        if options.explain {
            explain::cases(&cases, &mut answers, output)?;
        } else {
            let moves: Vec<u8> = cases.iter().map(|case| case.fewest_moves()).collect();
            answers.write_numbers(&moves, output)?;
        }
        // Someone typing must see these answers before the program waits for more.
        if !input.has_ready_line() {
            output.flush()?;
        }
    }
    Ok(())
}
