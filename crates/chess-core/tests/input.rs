//! What the binaries do not reach of `Input`.

use chess_core::judge::Input;
use pretty_assertions::assert_eq;

#[test]
fn the_rest_of_an_input_keeps_its_line_numbers() {
    let mut source = "title\n\n a\r\nb".as_bytes();
    let mut input = Input::new(&mut source);
    input.next_line().unwrap();
    assert_eq!(format!("{input:?}"), "Input { lines_read: 1, .. }");

    let lines = input.all_lines().unwrap();
    let tokens = lines.iter().flat_map(|line| line.tokens(|_| false));
    let places: Vec<_> = tokens.map(|token| (token.line_number(), token.text())).collect();
    assert_eq!((lines.len(), places), (3, vec![(3, "a"), (4, "b")]));
}
