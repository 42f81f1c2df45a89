//! What the pieces attack.

use super::{Bitboard, Square};

/// Files to the right, and ranks up.
type Step = (i8, i8);

const ROOK_STEPS: [Step; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const BISHOP_STEPS: [Step; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];
const KNIGHT_STEPS: [Step; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = 0x8080_8080_8080_8080;

/// What a knight on `from` attacks.
///
/// ```
/// use chess_core::{diagram, knight_attacks, Square};
///
/// let attacked = knight_attacks(Square::B4);
/// assert_eq!(diagram(&[('N', Square::B4.into()), ('*', attacked)]), "\
/// 8 . . . . . . . .
/// 7 . . . . . . . .
/// 6 * . * . . . . .
/// 5 . . . * . . . .
/// 4 . N . . . . . .
/// 3 . . . * . . . .
/// 2 * . * . . . . .
/// 1 . . . . . . . .
///   a b c d e f g h");
/// ```
pub fn knight_attacks(from: Square) -> Bitboard {
    KNIGHT_STEPS.iter().filter_map(|&(files, ranks)| from.offset(files, ranks)).collect()
}

/// What a king on `from` attacks.
///
/// ```
/// use chess_core::{diagram, king_attacks, Square};
///
/// let attacked = king_attacks(Square::H5);
/// assert_eq!(diagram(&[('K', Square::H5.into()), ('*', attacked)]), "\
/// 8 . . . . . . . .
/// 7 . . . . . . . .
/// 6 . . . . . . * *
/// 5 . . . . . . * K
/// 4 . . . . . . * *
/// 3 . . . . . . . .
/// 2 . . . . . . . .
/// 1 . . . . . . . .
///   a b c d e f g h");
/// ```
pub fn king_attacks(from: Square) -> Bitboard {
    let steps = ROOK_STEPS.iter().chain(&BISHOP_STEPS);
    steps.filter_map(|&(files, ranks)| from.offset(files, ranks)).collect()
}

/// What a bishop on `from` attacks: each diagonal up to and including its first piece.
///
/// ```
/// use chess_core::{bishop_attacks, diagram, Bitboard, Square};
///
/// let occupied = Bitboard::from_iter([Square::F6, Square::C3]);
/// let attacked = bishop_attacks(Square::D4, occupied);
/// let layers = [('B', Square::D4.into()), ('x', attacked & occupied), ('*', attacked)];
/// assert_eq!(diagram(&layers), "\
/// 8 . . . . . . . .
/// 7 * . . . . . . .
/// 6 . * . . . x . .
/// 5 . . * . * . . .
/// 4 . . . B . . . .
/// 3 . . x . * . . .
/// 2 . . . . . * . .
/// 1 . . . . . . * .
///   a b c d e f g h");
/// ```
pub fn bishop_attacks(from: Square, occupied: Bitboard) -> Bitboard {
    rays(from, BISHOP_STEPS, occupied)
}

/// What a rook on `from` attacks: its rank and file, up to and including the first piece.
///
/// ```
/// use chess_core::{diagram, rook_attacks, Bitboard, Square};
///
/// let occupied = Bitboard::from_iter([Square::D6, Square::B4]);
/// let attacked = rook_attacks(Square::D4, occupied);
/// let layers = [('R', Square::D4.into()), ('x', attacked & occupied), ('*', attacked)];
/// assert_eq!(diagram(&layers), "\
/// 8 . . . . . . . .
/// 7 . . . . . . . .
/// 6 . . . x . . . .
/// 5 . . . * . . . .
/// 4 . x * R * * * *
/// 3 . . . * . . . .
/// 2 . . . * . . . .
/// 1 . . . * . . . .
///   a b c d e f g h");
/// ```
pub fn rook_attacks(from: Square, occupied: Bitboard) -> Bitboard {
    rays(from, ROOK_STEPS, occupied)
}

/// What a queen on `from` attacks: each ray up to and including its first piece.
pub fn queen_attacks(from: Square, occupied: Bitboard) -> Bitboard {
    rook_attacks(from, occupied) | bishop_attacks(from, occupied)
}

fn rays(from: Square, steps: [Step; 4], occupied: Bitboard) -> Bitboard {
    let mut attacked = Bitboard::EMPTY;
    for (files, ranks) in steps {
        let mut square = from;
        while let Some(next) = square.offset(files, ranks) {
            attacked.insert(next);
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
/// use chess_core::{diagram, queen_moves, Bitboard, Square};
///
/// let queens = Bitboard::from_iter([Square::B7, Square::E4]);
/// assert_eq!(diagram(&[('Q', queens), ('*', queen_moves(Square::B7, queens))]), "\
/// 8 * * * . . . . .
/// 7 * Q * * * * * *
/// 6 * * * . . . . .
/// 5 . * . * . . . .
/// 4 . * . . Q . . .
/// 3 . * . . . . . .
/// 2 . * . . . . . .
/// 1 . * . . . . . .
///   a b c d e f g h");
/// ```
pub fn queen_moves(from: Square, occupied: Bitboard) -> Bitboard {
    queen_attacks(from, occupied) - occupied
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

/// The squares that black `pawns` attack: one rank down, on an adjacent file.
///
/// ```
/// use chess_core::{black_pawn_attacks, diagram, Bitboard, Square};
///
/// let pawns = Bitboard::from_iter([Square::A7, Square::E5, Square::H2]);
/// assert_eq!(diagram(&[('p', pawns), ('*', black_pawn_attacks(pawns))]), "\
/// 8 . . . . . . . .
/// 7 p . . . . . . .
/// 6 . * . . . . . .
/// 5 . . . . p . . .
/// 4 . . . * . * . .
/// 3 . . . . . . . .
/// 2 . . . . . . . p
/// 1 . . . . . . * .
///   a b c d e f g h");
/// ```
pub fn black_pawn_attacks(pawns: Bitboard) -> Bitboard {
    Bitboard((pawns.0 & !FILE_A) >> 9) | Bitboard((pawns.0 & !FILE_H) >> 7)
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
