//! Back to the 8-Queens (UVa 11085): the fewest moves that make eight queens peaceful.

use std::io::{self, BufWriter, Write};

use chess_core::Placement;

fn main() {
    let mut output = BufWriter::new(io::stdout());
    let lines = io::stdin().lines().map(Result::unwrap);
    for (case, line) in (1..).zip(lines.filter(|line| !line.trim().is_empty())) {
        let placement: Placement = line.parse().unwrap();
        writeln!(output, "Case {case}: {}", placement.fewest_moves()).unwrap();
    }
}
