use chess_core::judge::Input;
use chess_core::testing::{answer, refusal, Parser, Pieces, Rng};
use pretty_assertions::assert_eq;

const PARSER: Parser = Parser { solve: crate::solve, spellings, is_contest_format };
const CASE: &str = "1 2 3 4 5 6 7 8\n";

fn spellings(rng: &mut Rng) -> (String, String) {
    let (mut contest, mut typed) = (String::new(), String::new());
    for _ in 0..=rng.below(6) {
        let rows = [(); 8].map(|()| (1 + rng.below(8)).to_string());
        let spaces = rng.spaces();
        if !typed.is_empty() {
            typed += rng.pick(&["\n", "\n", spaces, ", "]);
        }
        typed += &rows.join(rng.pick(&[" ", spaces, ",", ", ", " , "]));
        contest += &(rows.join(" ") + "\n");
    }
    (contest, typed)
}

fn is_contest_format(text: &str) -> bool {
    let shape = text.replace(|c| matches!(c, '1'..='8'), "1");
    !text.is_empty() && shape.split_inclusive('\n').all(|line| line == "1 1 1 1 1 1 1 1\n")
}

#[test]
fn has_the_properties_of_every_parser() {
    PARSER.check_properties();
}

#[test]
fn the_fast_path_takes_every_plain_line_behind_the_first() {
    let rng = &mut Rng(1);
    for end in ["\n", " \n", "\r\n", " \r\n"] {
        let line = |_| [(); 8].map(|()| (1 + rng.below(8)).to_string()).join(" ") + end;
        let text: String = (0..1000).map(line).collect();
        let cases = crate::parse::next_cases(&mut Input::new(&mut text.as_bytes()), false, 0);
        assert_eq!(cases.unwrap().unwrap().len(), 1000, "{end:?}");
    }
}

#[test]
fn the_fast_path_agrees_with_the_general_one_whatever_byte_is_changed() {
    for rows in ["1 1 1 1 1 1 1 1", "8 8 8 8 8 8 8 8", "1 5 8 6 3 7 2 4"] {
        for line in ["\n", " \n", "\r\n", " \r\n"].map(|end| format!("{rows}{end}")) {
            for (at, byte) in (0..line.len()).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
                let mut input = (line.repeat(4) + "oops").into_bytes();
                input[2 * line.len() + at] = byte;
                // With one byte a read, no line is ever ready for the fast path.
                let general = PARSER.solve_from(&mut Pieces(&input, || 1), false, false);
                assert_eq!(PARSER.lenient(&input), general, "byte {byte} at {at} of {line:?}");
            }
        }
    }
}

#[test]
fn any_number_of_cases_is_answered_but_not_under_strict() {
    let answers =
        |count| (1..=count).map(|n| format!("Case {n}: 7\n")).collect::<Vec<_>>().concat();
    assert_eq!(PARSER.lenient(""), answer(""));
    assert_eq!(PARSER.lenient(CASE.repeat(12_345)), answer(&answers(12_345)));
    let message = "line 1: expected a case under --strict, found the end of the input";
    assert_eq!(PARSER.strict(""), refusal(message));
    let message = "line 1000: expected fewer than 1000 cases under --strict, found another";
    assert_eq!(PARSER.strict(CASE.repeat(1000)), (answers(999), Some(message.to_string())));
}

#[test]
fn a_refusal_follows_the_answers_to_every_earlier_line_and_none_from_its_own() {
    let row =
        |column, found| format!(", column {column}: expected a row from 1 to 8, found {found}");
    let count = |found| format!(": expected 8 numbers a case, found {found}");
    for (line, message) in [
        ("2", count(1)),
        ("1 2 3 4 5 6 7 8 1", count(9)),
        ("1 2 3 4 5 6 7 8 9", row(17, "`9`")),
        ("0 1 2 3 4 5 6 7", row(1, "`0`")),
        ("11 2 3 4 5 6 7", row(1, "`11`")),
        ("1 -2", row(3, "`-2`")),
        (",1", row(1, "`,`")),
        ("1,,2", row(3, "`,`")),
        ("1,2,3,4,5,6,7,8,", row(16, "`,`")),
        ("\x1b[2J", row(1, "`\\u{1b}[2J`")),
        (&"1234567890".repeat(9), row(1, "`12345678901234567890`...")),
    ] {
        let expected = ("Case 1: 7\nCase 2: 7\n".to_string(), Some(format!("line 3{message}")));
        assert_eq!(PARSER.lenient(format!("{CASE}{CASE}{line}\n{CASE}")), expected);
    }
}

#[test]
fn a_line_may_be_exactly_one_mib() {
    let padded = |size: usize| " ".repeat(size - 15) + CASE;
    assert_eq!(PARSER.lenient(padded(1 << 20).repeat(2)), answer("Case 1: 7\nCase 2: 7\n"));
    let message = "line 1: expected a line of at most 1 MiB, found a longer one";
    assert_eq!(PARSER.lenient(padded((1 << 20) + 1)), refusal(message));
}
