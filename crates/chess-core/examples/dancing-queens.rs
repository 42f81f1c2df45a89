//! Dancing Queens (codegolf.com): how many moves the queens on a board have.

use std::io::{self, Read};

use chess_core::{total_queen_moves, Square};

fn main() {
    let mut board = String::new();
    io::stdin().read_to_string(&mut board).unwrap();
    // Taking the top row for rank 1 mirrors the board, which changes no count.
    let cells: String = board.split_whitespace().collect();
    let queens = cells.match_indices('Q').filter_map(|(index, _)| Square::from_index(index));
    println!("{}", total_queen_moves(queens.collect()));
}
