//! What the pieces attack.

use super::{Bitboard, Square};

/// Each is (files to the right, ranks up).
const QUEEN_STEPS: [(i8, i8); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = 0x8080_8080_8080_8080;

/// What a queen on `from` attacks: each ray up to and including its first piece.
pub fn queen_attacks(from: Square, occupied: Bitboard) -> Bitboard {
    let mut attacked = Bitboard::EMPTY;
    for (files, ranks) in QUEEN_STEPS {
        let mut square = from;
        while let Some(next) = square.offset(files, ranks) {
            attacked |= next.into();
            if occupied.contains(next) {
                break;
            }
            square = next;
        }
    }
    attacked
}

/// The squares that a queen on `from` can move to without capturing.
///
/// ```
/// use chess_core::{diagram, queen_moves, Bitboard};
///
/// let (b7, e4) = ("b7".parse()?, "e4".parse()?);
/// let queens = Bitboard::from_iter([b7, e4]);
/// assert_eq!(diagram(&[('Q', queens), ('*', queen_moves(b7, queens))]), "\
/// 8 * * * . . . . .
/// 7 * Q * * * * * *
/// 6 * * * . . . . .
/// 5 . * . * . . . .
/// 4 . * . . Q . . .
/// 3 . * . . . . . .
/// 2 . * . . . . . .
/// 1 . * . . . . . .
///   a b c d e f g h");
/// # Ok::<(), chess_core::ParseSquareError>(())
/// ```
pub fn queen_moves(from: Square, occupied: Bitboard) -> Bitboard {
    queen_attacks(from, occupied) & !occupied
}

/// How many moves `queens` have in all. A square that two of them reach counts twice.
pub fn total_queen_moves(queens: Bitboard) -> usize {
    let moves = queens.squares().map(|queen| queen_moves(queen, queens));
    moves.map(Bitboard::len).sum()
}

/// The squares that white `pawns` attack: one rank up, on an adjacent file.
pub fn pawn_attacks(pawns: Bitboard) -> Bitboard {
    // Without the masks, a shift would carry a pawn from one edge to the other.
    Bitboard((pawns.0 & !FILE_A) << 7) | Bitboard((pawns.0 & !FILE_H) << 9)
}

/// Those of the white `pawns` that attack `square`.
pub fn pawn_guards(square: Square, pawns: Bitboard) -> Bitboard {
    let guards = |&pawn: &Square| pawn_attacks(pawn.into()).contains(square);
    pawns.squares().filter(guards).collect()
}

/// Those of the white `pawns` that another one guards.
///
/// ```
/// use chess_core::{diagram, safe_pawns, Bitboard};
///
/// let pawns: Bitboard = "h2 a3 b4 c4 a5".split(' ').flat_map(str::parse).collect();
/// assert_eq!(diagram(&[('S', safe_pawns(pawns)), ('p', pawns)]), "\
/// 8 . . . . . . . .
/// 7 . . . . . . . .
/// 6 . . . . . . . .
/// 5 S . . . . . . .
/// 4 . S p . . . . .
/// 3 p . . . . . . .
/// 2 . . . . . . . p
/// 1 . . . . . . . .
///   a b c d e f g h");
/// ```
pub fn safe_pawns(pawns: Bitboard) -> Bitboard {
    pawns & pawn_attacks(pawns)
}
