//! The board: eight rows, the top one first.

use chess_core::judge::{Error, Input, Line};
use chess_core::Bitboard;

const MOST_QUEENS: usize = 11;

/// The squares of the queens.
pub fn board(input: &mut Input, strict: bool) -> Result<Bitboard, Error> {
    let mut rows = Vec::new();
    for line in input.text()?.lines() {
        match line.tokens(|_| false).next() {
            None if strict => {
                return Err(line.error("the board alone under --strict", "a blank line"))
            }
            None => continue,
            Some(extra) if rows.len() == 8 => {
                return Err(extra.unexpected("the end of the input after 8 rows"));
            }
            Some(_) => {}
        }
        let new_rows = rows_on(&line, rows.is_empty())?;
        if strict {
            line.require_exactly(&contest_form(new_rows[0]))?;
        }
        rows.extend(new_rows);
    }
    if rows.len() != 8 {
        let found = format!("the end of the input after {}", rows.len());
        return Err(input.error("8 rows", &found));
    }

    let bits = rows.iter().fold(0, |bits, &row| 256 * bits + u64::from(row));
    let queens = Bitboard(bits);
    if strict && !(1..=MOST_QUEENS).contains(&queens.len()) {
        let wanted = format!("1 to {MOST_QUEENS} queens under --strict");
        return Err(input.error(&wanted, &queens.len().to_string()));
    }
    Ok(queens)
}

/// One row, or on the first line perhaps all eight. Bit 0 of a row is file `a`.
fn rows_on(line: &Line, is_first: bool) -> Result<Vec<u8>, Error> {
    let mut cells = Vec::new();
    for cell in line.tokens(|_| true) {
        cells.push(match cell.text() {
            "Q" | "q" => 1,
            "_" | "." => 0,
            _ => return Err(cell.unexpected("`Q` or `_`")),
        });
    }
    if cells.len() != 8 && !(is_first && cells.len() == 64) {
        return Err(line.error("a row of 8 cells", &cells.len().to_string()));
    }
    let mut later_row_starts = line.tokens(|_| true).step_by(8).skip(1);
    if let Some(cell) = later_row_starts.find(|cell| !cell.follows_space()) {
        return Err(cell.unexpected("a space after a row of 8 cells"));
    }
    let bits = |row: &[u8]| row.iter().rev().fold(0, |bits, cell| 2 * bits + cell);
    Ok(cells.chunks(8).map(bits).collect())
}

fn contest_form(row: u8) -> String {
    let cell = |file: u8| if (row >> file) & 1 == 1 { 'Q' } else { '_' };
    (0..8).map(cell).collect()
}
