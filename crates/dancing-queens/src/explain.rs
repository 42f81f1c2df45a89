//! `--explain`: where each queen can go, and the sum of their moves.

use std::cmp::Reverse;
use std::io::{self, Write};

use chess_core::{diagram, queen_moves, total_queen_moves, Bitboard, Square};

pub fn moves(queens: Bitboard, output: &mut dyn Write) -> io::Result<()> {
    if queens.is_empty() {
        writeln!(output, "No queens\n{}\n", diagram(&[]))?;
    }
    let mut terms = Vec::new();
    for queen in in_reading_order(queens) {
        let reached = queen_moves(queen, queens);
        terms.push(reached.len().to_string());
        let board = diagram(&[('Q', queen.into()), ('q', queens), ('*', reached)]);
        write!(output, "Queen on {queen} (Q)\n{board}\nMoves (*): {}", reached.len())?;
        for (i, square) in in_reading_order(reached).iter().enumerate() {
            write!(output, "{}{square}", if i == 0 { ", to " } else { " " })?;
        }
        writeln!(output, "\n")?;
    }
    let sum = if terms.len() > 1 { terms.join(" + ") + " = " } else { String::new() };
    writeln!(output, "Moves in all: {sum}{}", total_queen_moves(queens))
}

fn in_reading_order(set: Bitboard) -> Vec<Square> {
    let mut squares: Vec<Square> = set.squares().collect();
    squares.sort_by_key(|square| Reverse(square.rank()));
    squares
}
