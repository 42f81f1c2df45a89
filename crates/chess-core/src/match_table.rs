//! Compares a placement with all 92 arrangements at once.
//!
//! A queen that already stands where an arrangement wants it need not move, so the nearest
//! arrangement is the one with the most such matches. The files are taken in four pairs.
//! For each pair, and each of the 64 ways to put its two queens, a row of the table says
//! how many of the two every arrangement matches. Adding a placement's four rows gives all
//! 92 totals. A total is at most 8, so two share a byte and a row is 48 bytes: three vector
//! registers, which the compiler adds and searches without a branch. The table takes 16 KiB
//! and is built at compile time.

use super::{Placement, ARRANGEMENTS};

const ROW_BYTES: usize = 48;

/// A cache line each, so that finding a row is a shift and reading it is one fetch.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u8; ROW_BYTES]);

static TABLE: [[Row; 64]; 4] = [rows(0), rows(1), rows(2), rows(3)];

/// The most queens that `placement` has in common with any one arrangement.
#[inline]
pub fn most_matches(placement: Placement) -> u8 {
    let row = |pair: usize| TABLE[pair][pair_ranks(placement, pair)].0;
    let (ab, cd, ef, gh) = (row(0), row(1), row(2), row(3));
    let mut most = 0;
    for i in 0..ROW_BYTES {
        let totals = ab[i] + cd[i] + ef[i] + gh[i];
        // Bytes compare by their high half first, so each total gets a turn there.
        most = most.max(totals).max(totals << 4);
    }
    most >> 4
}

/// The ranks on one pair of files, as two octal digits.
const fn pair_ranks(placement: Placement, pair: usize) -> usize {
    (placement.index() as usize >> (6 * pair)) % 64
}

const fn rows(pair: usize) -> [Row; 64] {
    let mut rows = [Row([0; ROW_BYTES]); 64];
    let mut arrangement = 0;
    while arrangement < ARRANGEMENTS.len() {
        let wanted = pair_ranks(ARRANGEMENTS[arrangement], pair);
        let (byte, one_match) = (arrangement / 2, [0x01, 0x10][arrangement % 2]);
        // One queen matches wherever the other one stands.
        let mut other = 0;
        while other < 8 {
            rows[8 * other + wanted % 8].0[byte] += one_match;
            rows[8 * (wanted / 8) + other].0[byte] += one_match;
            other += 1;
        }
        arrangement += 1;
    }
    rows
}
