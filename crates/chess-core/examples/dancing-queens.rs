//! Dancing Queens (codegolf.com): how many moves the queens on a board have.

use std::io::{self, Read};

use chess_core::{total_queen_moves, Square};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).expect("expected UTF-8 text");
    let rows: Vec<&str> = text.split_whitespace().collect();
    assert!(rows.len() == 8 && rows.iter().all(|row| row.len() == 8), "expected 8 rows of 8 cells");

    // Taking the top row for rank 1 mirrors the board, which changes no count.
    let cells = rows.concat();
    assert!(cells.chars().all(|cell| cell == 'Q' || cell == '_'), "expected only `Q` and `_`");
    let queens = cells.match_indices('Q').filter_map(|(index, _)| Square::from_index(index));
    println!("{}", total_queen_moves(queens.collect()));
}
