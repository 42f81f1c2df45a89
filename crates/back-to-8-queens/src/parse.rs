//! The cases: eight rows each, any whole number of them on a line.

use std::convert::TryInto;

use chess_core::judge::{Error, Input, Line};
use chess_core::{Placement, Rank};

use super::fast_reader;

const MOST_CASES: usize = 999;

/// The cases that follow `earlier` ones, or `None` at the end. It waits for one line at most.
pub fn next_cases(
    input: &mut Input,
    strict: bool,
    earlier: usize,
) -> Result<Option<Vec<Placement>>, Error> {
    let Some(line) = input.next_line()? else {
        if strict && earlier == 0 {
            return Err(input.error("a case under --strict", "the end of the input"));
        }
        return Ok(None);
    };
    let mut cases = cases_on(&line)?;
    if strict {
        require_contest_form(&line, &cases, earlier)?;
    } else {
        fast_reader::take_plain_lines(input, &mut cases);
    }
    Ok(Some(cases))
}

fn cases_on(line: &Line) -> Result<Vec<Placement>, Error> {
    let mut rows = Vec::with_capacity(8);
    let mut tokens = line.tokens(|c| c == ',');
    while let Some(mut token) = tokens.next() {
        // One comma may stand between two numbers. Anywhere else it hints at a missing one.
        if token.text() == "," && !rows.is_empty() {
            token = tokens.next().unwrap_or(token);
        }
        let row = token.character().and_then(Rank::from_digit);
        rows.push(row.ok_or_else(|| token.unexpected("a row from 1 to 8"))?);
    }
    let not_whole = |_| line.error("8 numbers a case", &rows.len().to_string());
    rows.chunks(8).map(|case| case.try_into().map(Placement::new).map_err(not_whole)).collect()
}

fn require_contest_form(line: &Line, cases: &[Placement], earlier: usize) -> Result<(), Error> {
    let Some(case) = cases.first() else {
        return Err(line.error("a case under --strict", "a blank line"));
    };
    if earlier == MOST_CASES {
        let wanted = format!("fewer than {} cases under --strict", MOST_CASES + 1);
        return Err(line.error(&wanted, "another"));
    }
    line.require_exactly(&case.to_string())
}
