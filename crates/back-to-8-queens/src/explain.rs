//! `--explain`: the placement beside one nearest arrangement, and the moves between them.

use std::io::{self, Write};

use chess_core::judge::CaseLines;
use chess_core::{diagram, File, Placement};

pub fn cases(
    cases: &[Placement],
    answers: &mut CaseLines,
    output: &mut dyn Write,
) -> io::Result<()> {
    for &case in cases {
        if answers.count() > 0 {
            writeln!(output)?;
        }
        moves(case, output)?;
        answers.write(case.fewest_moves(), output)?;
    }
    Ok(())
}

fn moves(placement: Placement, output: &mut dyn Write) -> io::Result<()> {
    let nearest = placement.nearest_arrangement();
    let staying = placement.queens() & nearest.queens();
    let draw = |side: Placement| diagram(&[('Q', staying), ('q', side.queens())]);

    writeln!(output, "{:22}Nearest arrangement", "Placement")?;
    writeln!(output, "  {placement:22}{nearest}")?;
    for (left, right) in draw(placement).lines().zip(draw(nearest).lines()) {
        writeln!(output, "{left:22}{right}")?;
    }
    for file in File::all() {
        let (from, to) = (placement.queen(file), nearest.queen(file));
        if from != to {
            writeln!(output, "Column {}: move {from} to {to}", file.index() + 1)?;
        }
    }
    Ok(())
}
