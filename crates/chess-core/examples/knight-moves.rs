//! Knight Moves (UVa 439): the fewest moves that take a knight from one square to another.

use std::io;

use chess_core::{knight_attacks, Bitboard, Square};

fn main() {
    let lines = io::stdin().lines().map(|line| line.expect("expected UTF-8 text"));
    for line in lines.filter(|line| !line.trim().is_empty()) {
        let squares: Vec<_> = line.split_whitespace().map(str::parse::<Square>).collect();
        let (from, to) = match squares[..] {
            [Ok(from), Ok(to)] => (from, to),
            _ => panic!("expected two squares from a1 to h8, found {:?}", line),
        };
        println!("To get from {from} to {to} takes {} knight moves.", fewest_moves(from, to));
    }
}

/// A breadth-first search, in which a whole layer is one set.
fn fewest_moves(from: Square, to: Square) -> usize {
    let (mut layer, mut seen, mut moves) = (Bitboard::from(from), Bitboard::EMPTY, 0);
    while !layer.contains(to) {
        seen |= layer;
        layer = layer.squares().flat_map(knight_attacks).collect::<Bitboard>() - seen;
        moves += 1;
    }
    moves
}
