//! The real process, through its standard input and output.

use chess_core::testing::{answered, Binary};
use pretty_assertions::assert_eq;

const BINARY: Binary = Binary {
    name: "pawn-brotherhood",
    path: env!("CARGO_BIN_EXE_pawn-brotherhood"),
    scratch: env!("CARGO_TARGET_TMPDIR"),
    example: "{\"b4\", \"d4\", \"f4\", \"c3\", \"e3\", \"g5\", \"d2\"}\n",
    answer: "6\n",
};

#[test]
fn has_the_command_line_of_every_binary() {
    BINARY.check_command_line();
}

#[test]
fn explains_each_pawn() {
    let explanation = "\
Safe pawns (S) and unguarded ones (p)
8 . . . . . . . .
7 . . . . . . . .
6 . . . . . . . .
5 . . . . . . S .
4 . S . S . S . .
3 . . S . S . . .
2 . . . p . . . .
1 . . . . . . . .
  a b c d e f g h
d2 is unguarded
c3 is safe, guarded by d2
e3 is safe, guarded by d2
b4 is safe, guarded by c3
d4 is safe, guarded by c3 and e3
f4 is safe, guarded by e3
g5 is safe, guarded by f4

6
";
    assert_eq!(BINARY.run(&["--explain"], BINARY.example), answered(explanation));
}
