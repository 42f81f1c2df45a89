//! Back to the 8-Queens (UVa 11085): the fewest moves that make eight queens peaceful.

use std::io::{self, BufWriter, Write};

use chess_core::Placement;

fn main() {
    let mut output = BufWriter::new(io::stdout());
    let lines = io::stdin().lines().map(|line| line.expect("expected UTF-8 text"));
    let cases = lines.filter(|line| !line.trim().is_empty());
    for (number, case) in (1..).zip(cases) {
        let placement: Placement = case.parse().expect("expected 8 rows from 1 to 8 on each line");
        writeln!(output, "Case {number}: {}", placement.fewest_moves()).unwrap();
    }
    output.flush().unwrap();
}
