//! Typed squares, bitboards, every piece's attacks, and the eight queens puzzle.
//!
//! The [`judge`] module, which knows no chess, turns a solution into a contest program.
//!
//! ```
//! use chess_core::{safe_pawns, Bitboard, Square};
//!
//! let pawns = Bitboard::from_iter([Square::B4, "c3".parse()?]);
//! assert_eq!(safe_pawns(pawns), Bitboard::from(Square::B4));
//! # Ok::<(), chess_core::ParseSquareError>(())
//! ```

mod attacks;
mod bitboard;
mod eight_queens;
pub mod judge;
mod match_table;
mod names;
mod square;
#[cfg(feature = "testing")]
#[doc(hidden)]
pub mod testing;

pub use self::attacks::{bishop_attacks, king_attacks, knight_attacks, rook_attacks};
pub use self::attacks::{black_pawn_attacks, pawn_attacks, pawn_guards, safe_pawns};
pub use self::attacks::{queen_attacks, queen_moves, total_queen_moves};
pub use self::bitboard::{diagram, Bitboard, Squares};
pub use self::eight_queens::{ParsePlacementError, Placement, ARRANGEMENTS};
pub use self::square::{File, ParseSquareError, Rank, Square};
