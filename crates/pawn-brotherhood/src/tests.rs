use chess_core::testing::{answer, refusal, Parser, Rng};
use pretty_assertions::assert_eq;

const PARSER: Parser = Parser { solve: crate::solve, spellings, is_contest_format };

fn spellings(rng: &mut Rng) -> (String, String) {
    let count = 1 + rng.below(8);
    let squares = rng.squares(count);
    let list = |(open, close): (&str, &str), separator: &str| {
        let name = |&(file, rank): &(usize, usize)| {
            format!("{open}{}{}{close}", &"abcdefgh"[file..=file], rank + 1)
        };
        squares.iter().map(name).collect::<Vec<_>>().join(separator)
    };
    let contest = format!("{{{}}}\n", list(("\"", "\""), ", "));

    let quotes =
        rng.pick(&[("\"", "\""), ("'", "'"), ("“", "”"), ("”", "”"), ("‘", "’"), ("", "")]);
    let spaces = rng.spaces();
    if rng.below(4) == 0 {
        return (contest, list(quotes, rng.pick(&[spaces, "\n", ",", ",\n"])));
    }
    let gap = rng.pick(&["", spaces, "\n"]);
    let once = list(quotes, &format!(",{gap}"));
    let items = rng.pick(&[&once, &format!("{once},"), &format!("{once}{gap},{once}")]).clone();
    let (open, close) = rng.pick(&[("{", "}"), ("[", "]"), ("(", ")")]);
    let calls = [("", ""), ("safe_pawns(", ")"), ("safePawns (", ",)"), ("[", "]")];
    let (call, call_end) = rng.pick(&calls);
    (contest, [call, open, &items, close, call_end].join(gap))
}

fn is_contest_format(text: &str) -> bool {
    let inside = text.strip_prefix("{\"").and_then(|text| text.strip_suffix("\"}\n"));
    let names: Vec<&str> = inside.unwrap_or_default().split("\", \"").collect();
    let is_square = |name: &str| matches!(name.as_bytes(), [b'a'..=b'h', b'1'..=b'8']);
    names.len() <= 8 && names.iter().all(|name| is_square(name) && text.matches(name).count() == 1)
}

#[test]
fn has_the_properties_of_every_parser() {
    PARSER.check_properties();
}

#[test]
fn any_number_of_pawns_is_answered_but_not_under_strict() {
    for (input, output, count) in [
        ("set()", "0\n", 0),
        ("{}", "0\n", 0),
        ("safe_pawns(SET())", "0\n", 0),
        ("safePawns([])", "0\n", 0),
        ("a2 b2 c2 d2 e2 f2 g2 h2 c3", "1\n", 9),
    ] {
        assert_eq!(PARSER.lenient(input), answer(output));
        let message = format!("line 1: expected 1 to 8 pawns under --strict, found {count}");
        assert_eq!(PARSER.strict(input), refusal(&message));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let mixed = "expected one set, all on one line or a square a line";
    for (input, message) in [
        ("", "line 1: expected a square from a1 to h8, found the end of the input"),
        ("{'b2', 'i4'}", "line 1, column 9: expected a square from a1 to h8, found `i4`"),
        ("{\"\"}", "line 1, column 3: expected a square from a1 to h8, found `\"`"),
        ("[b2,,c3]", "line 1, column 5: expected a square from a1 to h8, found `,`"),
        ("[“b2’]", "line 1, column 5: expected the closing quote, found `’`"),
        ("{b2 c3}", "line 1, column 5: expected `,` or `}`, found `c3`"),
        ("[b2}", "line 1, column 4: expected `,` or `]`, found `}`"),
        ("{b2,\nc3\n", "line 2: expected `,` or `}`, found the end of the input"),
        ("set(b2)", "line 1, column 5: expected `)`, found `b2`"),
        ("safe_pawns {b2}", "line 1, column 12: expected `(`, found `{`"),
        ("safe_pawns()", "line 1, column 12: expected a set of squares in brackets, found `)`"),
        ("{b2}\n{c3}", "line 2, column 1: expected the end of the input after one set, found `{`"),
        ("[{b2}, {c3}]", "line 1, column 8: expected `]`, found `{`"),
        ("[[[b2]]]", "line 1, column 3: expected a square from a1 to h8, found `[`"),
        ("b4 c3\nd5 e6", &format!("line 2, column 1: {mixed}, found `d5`")),
        ("b4\nc3 d5", &format!("line 2, column 4: {mixed}, found `d5`")),
    ] {
        assert_eq!(PARSER.lenient(input), refusal(message));
    }
}

#[test]
fn strict_wants_one_line_of_different_squares() {
    let message = "line 1: expected each square once under --strict, found b2 twice";
    assert_eq!(PARSER.strict("{\"b2\", \"c3\", \"b2\"}\n"), refusal(message));
    let message = "line 2: expected one line under --strict, found another";
    assert_eq!(PARSER.strict("{\"b2\"}\n\n"), refusal(message));
}
