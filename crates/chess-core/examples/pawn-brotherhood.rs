//! Pawn Brotherhood (CheckiO): how many white pawns another one guards.

use std::io;

use chess_core::{safe_pawns, Square};

fn main() {
    let mut set = String::new();
    io::stdin().read_line(&mut set).unwrap();
    let quoted = set.split('"').skip(1).step_by(2);
    let pawns = quoted.map(|name| name.parse::<Square>().unwrap());
    println!("{}", safe_pawns(pawns.collect()).len());
}
