//! `--explain`: which pawns are safe, and who guards each.

use std::io::{self, Write};

use chess_core::{diagram, pawn_guards, safe_pawns, Bitboard};

pub fn guards(pawns: Bitboard, output: &mut dyn Write) -> io::Result<()> {
    let board = diagram(&[('S', safe_pawns(pawns)), ('p', pawns)]);
    writeln!(output, "Safe pawns (S) and unguarded ones (p)\n{board}")?;
    for pawn in pawns {
        let guards = pawn_guards(pawn, pawns).squares();
        let names: Vec<String> = guards.map(|guard| guard.to_string()).collect();
        if names.is_empty() {
            writeln!(output, "{pawn} is unguarded")?;
        } else {
            writeln!(output, "{pawn} is safe, guarded by {}", names.join(" and "))?;
        }
    }
    writeln!(output)
}
