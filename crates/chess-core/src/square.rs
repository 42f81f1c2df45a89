//! Coordinates. A value of these types is always on the board.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

/// A column of the board, `a` to `h` from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct File(pub(super) u8);

impl File {
    /// The files from `a` to `h`.
    pub fn all() -> impl DoubleEndedIterator<Item = File> + ExactSizeIterator + Clone {
        (0..8).map(File)
    }

    /// The file with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<File> {
        let letter = letter.to_ascii_lowercase();
        matches!(letter, 'a'..='h').then(|| File(letter as u8 - b'a'))
    }

    /// The file whose [`index`](File::index) this is, if it is below 8.
    pub fn from_index(index: usize) -> Option<File> {
        (index < 8).then_some(File(index as u8))
    }

    /// 0 for file `a`, up to 7 for file `h`.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(b'a' + self.0).fmt(f)
    }
}

/// A row of the board, `1` to `8` from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(pub(super) u8);

impl Rank {
    /// The ranks from `1` to `8`.
    pub fn all() -> impl DoubleEndedIterator<Item = Rank> + ExactSizeIterator + Clone {
        (0..8).map(Rank)
    }

    /// The rank with this digit.
    pub fn from_digit(digit: char) -> Option<Rank> {
        matches!(digit, '1'..='8').then(|| Rank(digit as u8 - b'1'))
    }

    /// The rank whose [`index`](Rank::index) this is, if it is below 8.
    pub fn from_index(index: usize) -> Option<Rank> {
        (index < 8).then_some(Rank(index as u8))
    }

    /// 0 for rank `1`, up to 7 for rank `8`.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(b'1' + self.0).fmt(f)
    }
}

/// One of the 64 squares, ordered `a1`, `b1`, ... `h8`.
///
/// ```
/// use chess_core::Square;
///
/// let square: Square = "E4".parse()?;
/// assert_eq!(square, Square::E4);
/// assert_eq!(square.to_string(), "e4");
/// assert_eq!((square.file().index(), square.rank().index(), square.index()), (4, 3, 28));
/// assert!("i4".parse::<Square>().is_err());
/// # Ok::<(), chess_core::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(super) u8);

impl Square {
    /// The squares from `a1` to `h8`.
    pub fn all() -> impl DoubleEndedIterator<Item = Square> + ExactSizeIterator + Clone {
        (0..64).map(Square)
    }

    /// The square where `file` and `rank` cross.
    pub const fn new(file: File, rank: Rank) -> Square {
        Square(8 * rank.0 + file.0)
    }

    /// The square whose [`index`](Square::index) this is, if it is below 64.
    pub fn from_index(index: usize) -> Option<Square> {
        (index < 64).then_some(Square(index as u8))
    }

    /// The square's column.
    pub const fn file(self) -> File {
        File(self.0 % 8)
    }

    /// The square's row.
    pub const fn rank(self) -> Rank {
        Rank(self.0 / 8)
    }

    /// 0 for `a1`, 1 for `b1`, up to 63 for `h8`.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The square so many files to the right and ranks up, unless that is off the board.
    pub fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        let file = (self.0 % 8).wrapping_add(files as u8);
        let rank = (self.0 / 8).wrapping_add(ranks as u8);
        (file < 8 && rank < 8).then(|| Square(8 * rank + file))
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(name: &str) -> Result<Square, ParseSquareError> {
        let mut chars = name.chars();
        let file = chars.next().and_then(File::from_letter);
        let rank = chars.next().and_then(Rank::from_digit);
        match (file, rank, chars.next()) {
            (Some(file), Some(rank), None) => Ok(Square::new(file, rank)),
            _ => Err(ParseSquareError),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.file(), self.rank()))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text is not the name of a square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseSquareError;

impl fmt::Display for ParseSquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a square from a1 to h8")
    }
}

impl Error for ParseSquareError {}
