use chess_core::testing::{answer, refusal, Parser, Rng};
use pretty_assertions::assert_eq;

const PARSER: Parser = Parser { solve: crate::solve, spellings, is_contest_format };
const EMPTY_ROW: &str = "________\n";

fn spellings(rng: &mut Rng) -> (String, String) {
    let count = 1 + rng.below(11);
    let mut rows = [["_"; 8]; 8];
    rng.squares(count).into_iter().for_each(|(file, rank)| rows[rank][file] = "Q");
    let (spaces, empty) = (rng.spaces(), rng.pick(&["_", "."]));
    let (between_cells, between_rows) = (rng.pick(&["", spaces]), rng.pick(&["\n", spaces]));
    let typed = rows.map(|row| row.join(between_cells)).join(between_rows);
    (rows.map(|row| row.concat() + "\n").concat(), typed.replace('_', empty))
}

fn is_contest_format(text: &str) -> bool {
    text.replace('Q', "_") == EMPTY_ROW.repeat(8) && (1..=11).contains(&text.matches('Q').count())
}

#[test]
fn has_the_properties_of_every_parser() {
    PARSER.check_properties();
}

#[test]
fn any_number_of_queens_is_answered_but_not_under_strict() {
    let border = format!("QQQQQQQQ\n{}QQQQQQQQ\n", "Q______Q\n".repeat(6));
    let twelve = format!("QQQQQQQQ\nQQQQ____\n{}", EMPTY_ROW.repeat(6));
    assert_eq!(PARSER.lenient(border), answer("288\n")); // OEIS A275815
    assert_eq!(PARSER.lenient("QQQQQQQQ\n".repeat(8)), answer("0\n"));
    assert_eq!(PARSER.lenient(EMPTY_ROW.repeat(8)), answer("0\n"));
    for (board, count) in [(EMPTY_ROW.repeat(8), 0), (twelve, 12)] {
        let message = format!("line 8: expected 1 to 11 queens under --strict, found {count}");
        assert_eq!(PARSER.strict(board), refusal(&message));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let (seven_rows, one_line) = (EMPTY_ROW.repeat(7), "________ ".repeat(8));
    for (input, message) in [
        ("", "line 1: expected 8 rows, found the end of the input after 0"),
        (&seven_rows, "line 7: expected 8 rows, found the end of the input after 7"),
        ("\n_______\n", "line 2: expected a row of 8 cells, found 7"),
        ("________ ________", "line 1: expected a row of 8 cells, found 16"),
        (&format!("{EMPTY_ROW}{one_line}"), "line 2: expected a row of 8 cells, found 64"),
        (&"_".repeat(64), "line 1, column 9: expected a space after a row of 8 cells, found `_`"),
        ("\u{feff}\u{a0}__K_____", "line 1, column 4: expected `Q` or `_`, found `K`"),
        ("\n\u{feff}", "line 2, column 1: expected `Q` or `_`, found `\\u{feff}`"),
        (
            &EMPTY_ROW.repeat(16),
            "line 9, column 1: expected the end of the input after 8 rows, found `________`",
        ),
    ] {
        assert_eq!(PARSER.lenient(input), refusal(message));
    }
}

#[test]
fn strict_points_at_the_first_byte_that_differs() {
    for (input, message) in [
        ("Q.______\n", "line 1, column 2: expected `_` under --strict, found `.`"),
        ("Q _______\n", "line 1, column 2: expected `_` under --strict, found a space"),
        (
            "Q_______\r\n",
            "line 1, column 9: expected a line feed under --strict, found a carriage return",
        ),
        (
            "Q_______",
            "line 1, column 9: expected a line feed under --strict, found the end of the input",
        ),
        ("\n", "line 1: expected the board alone under --strict, found a blank line"),
    ] {
        assert_eq!(PARSER.strict(input), refusal(message));
    }
}

#[test]
fn the_input_may_be_exactly_one_mib() {
    let padded = |size: usize| EMPTY_ROW.repeat(8) + &" ".repeat(size - 72);
    assert_eq!(PARSER.lenient(padded(1 << 20)), answer("0\n"));
    let message = "line 9: expected an input of at most 1 MiB, found a larger one";
    assert_eq!(PARSER.lenient(padded((1 << 20) + 1)), refusal(message));
}
