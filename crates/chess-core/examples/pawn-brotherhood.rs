//! Pawn Brotherhood (CheckiO): how many white pawns another one guards.

use std::io::{self, Read};

use chess_core::{safe_pawns, Square};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).expect("expected UTF-8 text");
    assert!(text.len() <= 1 << 20, "expected at most 1 MiB");
    let lines = text.lines().map(|line| line.trim_matches(' '));
    let sets: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    assert!(sets.len() == 1, "expected one set, on one line");

    let items = between('{', sets[0], '}').expect("expected a set in braces").split(',');
    let pawns = items.map(|item| square(item).expect("expected a square from a1 to h8, in quotes"));
    println!("{}", safe_pawns(pawns.collect()).len());
}

fn square(item: &str) -> Option<Square> {
    let quoted = item.trim_matches(' ');
    between('"', quoted, '"').or(between('\'', quoted, '\''))?.parse().ok()
}

fn between(open: char, text: &str, close: char) -> Option<&str> {
    text.strip_prefix(open)?.strip_suffix(close)
}
