//! The real process, through its standard input and output.

use chess_core::testing::{answered, Binary};
use pretty_assertions::assert_eq;

const BINARY: Binary = Binary {
    name: "dancing-queens",
    path: env!("CARGO_BIN_EXE_dancing-queens"),
    scratch: env!("CARGO_TARGET_TMPDIR"),
    example: "Q_______\n_Q______\n________\n________\n________\n________\n________\n________\n",
    answer: "36\n",
};

#[test]
fn has_the_command_line_of_every_binary() {
    BINARY.check_command_line();
}

#[test]
fn explains_each_queen() {
    let explanation = "\
Queen on a8 (Q)
8 Q * * * * * * *
7 * q . . . . . .
6 * . . . . . . .
5 * . . . . . . .
4 * . . . . . . .
3 * . . . . . . .
2 * . . . . . . .
1 * . . . . . . .
  a b c d e f g h
Moves (*): 14, to b8 c8 d8 e8 f8 g8 h8 a7 a6 a5 a4 a3 a2 a1

Queen on b7 (Q)
8 q * * . . . . .
7 * Q * * * * * *
6 * * * . . . . .
5 . * . * . . . .
4 . * . . * . . .
3 . * . . . * . .
2 . * . . . . * .
1 . * . . . . . *
  a b c d e f g h
Moves (*): 22, to b8 c8 a7 c7 d7 e7 f7 g7 h7 a6 b6 c6 b5 d5 b4 e4 b3 f3 b2 g2 b1 h1

Moves in all: 14 + 22 = 36
36
";
    assert_eq!(BINARY.run(&["--explain"], BINARY.example), answered(explanation));
}

#[test]
fn one_queen_needs_no_sum() {
    let (_, explanation, _) = BINARY.run(&["--explain"], BINARY.example.replace("_Q", "__"));
    assert!(explanation.ends_with("\n\nMoves in all: 21\n21\n"), "{explanation}");
}

#[test]
fn explains_an_empty_board() {
    let explanation = format!("No queens\n{}\n\nMoves in all: 0\n0\n", chess_core::Bitboard::EMPTY);
    assert_eq!(BINARY.run(&["--explain"], "________\n".repeat(8)), answered(&explanation));
}
