//! Sets of squares.

use std::cmp::Ordering;
use std::fmt;
use std::iter::FromIterator;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign};
use std::ops::{Not, Sub, SubAssign};

use super::{File, Rank, Square};

/// A set of squares: bit [`Square::index`] is set for each.
///
/// ```
/// let corners = chess_core::Bitboard(0x8100_0000_0000_0081);
/// assert_eq!(corners.to_string(), "\
/// 8 x . . . . . . x
/// 7 . . . . . . . .
/// 6 . . . . . . . .
/// 5 . . . . . . . .
/// 4 . . . . . . . .
/// 3 . . . . . . . .
/// 2 . . . . . . . .
/// 1 x . . . . . . x
///   a b c d e f g h");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// The set with no squares.
    pub const EMPTY: Bitboard = Bitboard(0);

    /// The set with all 64 squares.
    pub const FULL: Bitboard = Bitboard(u64::MAX);

    /// How many squares the set holds.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no square.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `square`.
    pub fn contains(self, square: Square) -> bool {
        self.0 & (1 << square.index()) != 0
    }

    /// Adds `square`, and says whether it is new to the set.
    pub fn insert(&mut self, square: Square) -> bool {
        let is_new = !self.contains(square);
        self.0 |= 1 << square.index();
        is_new
    }

    /// Takes `square` out, and says whether the set held it.
    pub fn remove(&mut self, square: Square) -> bool {
        let was_held = self.contains(square);
        self.0 &= !(1 << square.index());
        was_held
    }

    /// The squares of the set, from `a1` to `h8`.
    pub fn squares(self) -> Squares {
        Squares(self.0)
    }
}

/// The squares of a [`Bitboard`], from `a1` to `h8`.
#[derive(Clone, Debug)]
pub struct Squares(u64);

impl Iterator for Squares {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let lowest = self.0.trailing_zeros() as u8;
        self.0 &= self.0.checked_sub(1)?;
        Some(Square(lowest))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = Bitboard(self.0).len();
        (left, Some(left))
    }
}

impl DoubleEndedIterator for Squares {
    fn next_back(&mut self) -> Option<Square> {
        let highest = 63_u32.checked_sub(self.0.leading_zeros())?;
        self.0 ^= 1 << highest;
        Some(Square(highest as u8))
    }
}

impl ExactSizeIterator for Squares {}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    fn into_iter(self) -> Squares {
        Squares(self.0)
    }
}

impl From<Square> for Bitboard {
    fn from(square: Square) -> Bitboard {
        Bitboard(1 << square.index())
    }
}

/// The eight squares of a file.
impl From<File> for Bitboard {
    fn from(file: File) -> Bitboard {
        Bitboard(0x0101_0101_0101_0101 << file.index())
    }
}

/// The eight squares of a rank.
impl From<Rank> for Bitboard {
    fn from(rank: Rank) -> Bitboard {
        Bitboard(0xff << (8 * rank.index()))
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        Bitboard(squares.into_iter().fold(0, |bits, square| bits | (1 << square.index())))
    }
}

impl Extend<Square> for Bitboard {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        self.0 |= Bitboard::from_iter(squares).0;
    }
}

// Not derived, so that a bundle can leave it out.
/// Orders sets as numbers, so that boards can be sorted or kept in a `BTreeSet`.
///
/// `a <= b` does not mean that `a` is a subset of `b`. That is `(a - b).is_empty()`.
impl Ord for Bitboard {
    fn cmp(&self, other: &Bitboard) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Bitboard {
    fn partial_cmp(&self, other: &Bitboard) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl BitAnd for Bitboard {
    type Output = Bitboard;

    fn bitand(self, other: Bitboard) -> Bitboard {
        Bitboard(self.0 & other.0)
    }
}

impl BitOr for Bitboard {
    type Output = Bitboard;

    fn bitor(self, other: Bitboard) -> Bitboard {
        Bitboard(self.0 | other.0)
    }
}

impl BitXor for Bitboard {
    type Output = Bitboard;

    fn bitxor(self, other: Bitboard) -> Bitboard {
        Bitboard(self.0 ^ other.0)
    }
}

/// The squares of the first set that are not in the second.
impl Sub for Bitboard {
    type Output = Bitboard;

    fn sub(self, other: Bitboard) -> Bitboard {
        Bitboard(self.0 & !other.0)
    }
}

impl BitAndAssign for Bitboard {
    fn bitand_assign(&mut self, other: Bitboard) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for Bitboard {
    fn bitor_assign(&mut self, other: Bitboard) {
        self.0 |= other.0;
    }
}

impl BitXorAssign for Bitboard {
    fn bitxor_assign(&mut self, other: Bitboard) {
        self.0 ^= other.0;
    }
}

impl SubAssign for Bitboard {
    fn sub_assign(&mut self, other: Bitboard) {
        self.0 &= !other.0;
    }
}

impl Not for Bitboard {
    type Output = Bitboard;

    fn not(self) -> Bitboard {
        Bitboard(!self.0)
    }
}

/// Draws the set as a board.
impl fmt::Display for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&diagram(&[('x', *self)]))
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}

/// Draws a labelled board, with no final newline.
///
/// Each square shows the symbol of the first layer that holds it, or else a dot.
pub fn diagram(layers: &[(char, Bitboard)]) -> String {
    let mut text = String::new();
    for rank in Rank::all().rev() {
        text += &rank.to_string();
        for square in File::all().map(|file| Square::new(file, rank)) {
            let layer = layers.iter().find(|layer| layer.1.contains(square));
            text.push(' ');
            text.push(layer.map_or('.', |layer| layer.0));
        }
        text.push('\n');
    }
    text + "  a b c d e f g h"
}
