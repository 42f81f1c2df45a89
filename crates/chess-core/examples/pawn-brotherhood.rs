//! Pawn Brotherhood (CheckiO): how many white pawns another one guards.

use std::io::{self, Read};

use chess_core::{safe_pawns, Square};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).expect("expected UTF-8 text");
    let items = between('{', text.trim(), '}').expect("expected a set in braces").split(',');
    let pawns = items.map(|item| square(item).expect("expected a square from a1 to h8, in quotes"));
    println!("{}", safe_pawns(pawns.collect()).len());
}

fn square(item: &str) -> Option<Square> {
    let quoted = item.trim();
    between('"', quoted, '"').or(between('\'', quoted, '\''))?.parse().ok()
}

fn between(open: char, text: &str, close: char) -> Option<&str> {
    text.strip_prefix(open)?.strip_suffix(close)
}
