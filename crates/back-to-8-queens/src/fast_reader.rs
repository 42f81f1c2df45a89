//! Reads a plain line in a few instructions. Every other line, and every error, is left to `parse`.
//!
//! Each half of a line is eight bytes, so it fits a `u64`. Take `1 5 8 6 3 7 2 4`, lowest byte
//! first:
//!
//! ```text
//!                      left half                  right half
//! the line             31 20 35 20 38 20 36 20    33 20 37 20 32 20 34 0a
//! a line of ones       31 20 31 20 31 20 31 20    31 20 31 20 31 20 31 0a
//! their difference     00 00 04 00 07 00 05 00    02 00 06 00 01 00 03 00
//! ROW_BITS             07 00 07 00 07 00 07 00    07 00 07 00 07 00 07 00
//! gathered, in octal   0o5740                     0o3162
//! ```
//!
//! Any byte but the right one leaves a bit outside `ROW_BITS`. Here none does, so the differences
//! are the rows from 0, and side by side they are the placement's index: `0o3162_5740`.

use std::convert::TryInto;

use chess_core::judge::Input;
use chess_core::Placement;

const ROW_BITS: u64 = 0x0007_0007_0007_0007;

/// Adds the cases of the plain lines that are ready, with any line end that judges' data has.
pub fn take_plain_lines(input: &mut Input, cases: &mut Vec<Placement>) {
    input.take_ready_lines(cases, |line| recognise(line, b"1 1 1 1 1 1 1 1\n"));
    input.take_ready_lines(cases, |line| recognise(line, b"1 1 1 1 1 1 1 1 \n"));
    input.take_ready_lines(cases, |line| recognise(line, b"1 1 1 1 1 1 1 1\r\n"));
    input.take_ready_lines(cases, |line| recognise(line, b"1 1 1 1 1 1 1 1 \r\n"));
}

/// The placement on `line`, if that is `ones` with any rows in place of the 1s.
fn recognise<const N: usize>(line: &[u8; N], ones: &[u8; N]) -> Option<Placement> {
    let left = eight_bytes(line, 0).wrapping_sub(eight_bytes(ones, 0));
    let right = eight_bytes(line, 8).wrapping_sub(eight_bytes(ones, 8));
    if (left | right) & !ROW_BITS != 0 || line[16..] != ones[16..] {
        return None;
    }
    Placement::from_index(gathered(left) + (gathered(right) << 12))
}

fn eight_bytes(line: &[u8], start: usize) -> u64 {
    u64::from_le_bytes(line[start..start + 8].try_into().expect("eight bytes"))
}

/// Four rows as four octal digits. The product has bits 0, 16, 32 and 48 at 52, 55, 58 and 61.
fn gathered(rows: u64) -> u32 {
    (rows.wrapping_mul(0x0010_0080_0400_2000) >> 52) as u32
}
