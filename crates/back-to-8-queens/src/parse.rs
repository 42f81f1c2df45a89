//! The cases: eight rows each, any whole number of them on a line.

use std::convert::TryInto;

use chess_core::judge::{Error, Input, Line};
use chess_core::{Placement, Rank};

const MOST_CASES: usize = 999;

/// Reads cases in batches, waiting for no more than one line at a time.
pub struct Cases {
    strict: bool,
    count: usize,
    batch: Vec<Placement>,
}

impl Cases {
    pub fn new(strict: bool) -> Cases {
        Cases { strict, count: 0, batch: Vec::new() }
    }

    /// The cases of the next line, and of the plain lines that are ready behind it.
    pub fn next_batch(&mut self, input: &mut Input) -> Result<Option<&[Placement]>, Error> {
        let Some(line) = input.next_line()? else {
            if self.strict && self.count == 0 {
                return Err(input.error("a case under --strict", "the end of the input"));
            }
            return Ok(None);
        };
        let batch = &mut self.batch;
        batch.clear();
        any_line(&line, batch)?;
        if self.strict {
            require_contest_form(&line, batch, self.count)?;
        } else {
            plain_lines(input, b"1 1 1 1 1 1 1 1\n", batch);
            plain_lines(input, b"1 1 1 1 1 1 1 1 \n", batch);
            plain_lines(input, b"1 1 1 1 1 1 1 1\r\n", batch);
            plain_lines(input, b"1 1 1 1 1 1 1 1 \r\n", batch);
        }
        self.count += batch.len();
        Ok(Some(batch))
    }
}

fn any_line(line: &Line, cases: &mut Vec<Placement>) -> Result<(), Error> {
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
    for case in rows.chunks(8) {
        let not_whole = |_| line.error("8 numbers a case", &rows.len().to_string());
        cases.push(Placement::new(case.try_into().map_err(not_whole)?));
    }
    Ok(())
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

/// The fast path: takes the ready lines that are `ones` with any rows in place of the 1s.
///
/// It stops at any other line and leaves it to `any_line`, which alone reports errors.
fn plain_lines<const N: usize>(input: &mut Input, ones: &[u8; N], cases: &mut Vec<Placement>) {
    // Read eight bytes as a number and take `ones` from it: four rows leave only these bits.
    const ROW_BITS: u64 = 0x0007_0007_0007_0007;
    // Multiplying by this moves bits 0, 16, 32 and 48 to 52, 55, 58 and 61: four octal digits.
    const GATHER: u64 = 0x0010_0080_0400_2000;

    let halves = |line: &[u8; N]| {
        let bytes = u128::from_le_bytes(line[..16].try_into().expect("16 bytes"));
        (bytes as u64, (bytes >> 64) as u64)
    };
    let (ones, lowest) = (*ones, halves(ones));
    let octal = |rows: u64| (rows.wrapping_mul(GATHER) >> 52) as u32;
    input.take_ready_lines(cases, move |line: &[u8; N]| {
        let (left, right) = halves(line);
        let (left, right) = (left.wrapping_sub(lowest.0), right.wrapping_sub(lowest.1));
        if (left | right) & !ROW_BITS != 0 || line[16..] != ones[16..] {
            return None;
        }
        Placement::from_index(octal(left) + (octal(right) << 12))
    });
}
