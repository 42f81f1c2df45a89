//! Eight queens, one on each file, and the 92 ways to keep them at peace.

use std::convert::TryInto;
use std::error::Error;
use std::fmt;
use std::str::FromStr;

use super::{match_table, Bitboard, File, Rank, Square};

/// One queen on each file. As text it is the eight ranks, from file `a` to file `h`.
///
/// ```
/// let placement: chess_core::Placement = "1 5 8 6 3 7 4 4".parse()?;
/// assert_eq!(placement.fewest_moves(), 1);
///
/// let nearest = placement.nearest_arrangement();
/// assert_eq!(nearest.to_string(), "1 5 8 6 3 7 2 4");
/// assert_eq!(nearest.queens().to_string(), "\
/// 8 . . x . . . . .
/// 7 . . . . . x . .
/// 6 . . . x . . . .
/// 5 . x . . . . . .
/// 4 . . . . . . . x
/// 3 . . . . x . . .
/// 2 . . . . . . x .
/// 1 x . . . . . . .
///   a b c d e f g h");
/// # Ok::<(), chess_core::ParsePlacementError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placement(u32);

/// The 92 placements in which no two queens attack each other, in dictionary order.
pub const ARRANGEMENTS: [Placement; 92] = Search::START.extend(0, 0, [0; 3]).found;

impl Placement {
    /// The placement with these ranks on files `a` to `h`.
    pub fn new(ranks: [Rank; 8]) -> Placement {
        let digits = ranks.iter().rev().map(|rank| u32::from(rank.0));
        Placement(digits.fold(0, |index, digit| 8 * index + digit))
    }

    /// The placement whose [`index`](Placement::index) this is, if it is below 8^8.
    #[inline]
    pub fn from_index(index: u32) -> Option<Placement> {
        (index < 1 << 24).then_some(Placement(index))
    }

    /// A number whose octal digits are the ranks from 0, with file `a` lowest.
    pub const fn index(self) -> u32 {
        self.0
    }

    /// The square of the queen on `file`.
    pub const fn queen(self, file: File) -> Square {
        Square::new(file, Rank((self.0 >> (3 * file.index())) as u8 % 8))
    }

    /// The squares of all eight queens.
    pub fn queens(self) -> Bitboard {
        File::all().map(|file| self.queen(file)).collect()
    }

    /// The fewest queens that must move along their files to make the placement peaceful.
    #[inline]
    pub fn fewest_moves(self) -> u8 {
        8 - match_table::most_matches(self)
    }

    /// The first of the [`ARRANGEMENTS`] that is [`fewest_moves`](Placement::fewest_moves) away.
    pub fn nearest_arrangement(self) -> Placement {
        let nearest = ARRANGEMENTS.iter().copied().min_by_key(|&other| self.moves_to(other));
        nearest.expect("there are 92 arrangements")
    }

    /// On how many files the two differ.
    fn moves_to(self, other: Placement) -> u32 {
        let changed = self.0 ^ other.0;
        let one_bit_a_file = (changed | changed >> 1 | changed >> 2) & 0o1111_1111;
        one_bit_a_file.count_ones()
    }
}

impl FromStr for Placement {
    type Err = ParsePlacementError;

    fn from_str(text: &str) -> Result<Placement, ParsePlacementError> {
        let rank = |word: &str| word.parse().ok().and_then(Rank::from_digit);
        let ranks: Option<Vec<Rank>> = text.split_whitespace().map(rank).collect();
        let eight = ranks.and_then(|ranks| ranks.try_into().ok());
        eight.map(Placement::new).ok_or(ParsePlacementError)
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranks = File::all().map(|file| self.queen(file).rank().to_string());
        f.pad(&ranks.collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text is not a placement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParsePlacementError;

impl fmt::Display for ParsePlacementError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected 8 ranks from 1 to 8, with spaces between them")
    }
}

impl Error for ParsePlacementError {}

/// Backtracking at compile time. A `const fn` cannot borrow mutably, so it hands this on.
struct Search {
    found: [Placement; 92],
    count: usize,
}

impl Search {
    const START: Search = Search { found: [Placement(0); 92], count: 0 };

    /// Tries each safe rank on `file`, after the queens that are the digits of `index`.
    /// The three masks are where those attack it along ranks and each kind of diagonal.
    const fn extend(mut self, file: u32, index: u32, [level, rising, falling]: [u8; 3]) -> Search {
        if file == 8 {
            self.found[self.count] = Placement(index);
            self.count += 1;
        }
        let mut safe = !(level | rising | falling);
        while safe != 0 {
            let rank = safe.trailing_zeros();
            let queen = 1 << rank;
            let attacked = [level + queen, (rising + queen) << 1, (falling + queen) >> 1];
            self = self.extend(file + 1, index + (rank << (3 * file)), attacked);
            safe -= queen;
        }
        self
    }
}
