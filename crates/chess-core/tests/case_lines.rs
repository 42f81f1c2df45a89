//! The fast numbering against `format!`.

#[allow(dead_code)] // The parsers' tests use the rest.
#[path = "../src/testing/rng.rs"]
mod rng;

use chess_core::judge::CaseLines;
use pretty_assertions::assert_eq;

#[test]
fn any_mix_of_calls_numbers_every_answer() {
    let (mut lines, mut rng) = (CaseLines::default(), rng::Rng(1));
    while lines.count() < 200_000 {
        let (bound, most) = (rng.pick(&[10, 10, 11, 256]), rng.pick(&[3, 300]));
        let answers: Vec<u8> = (0..rng.below(most)).map(|_| rng.below(bound) as u8).collect();
        let numbered = (lines.count() + 1..).zip(&answers);
        let expected: Vec<_> =
            numbered.map(|(n, answer)| format!("Case {n}: {answer}\n")).collect();

        let mut output = Vec::new();
        match answers[..] {
            [only] => lines.write(only, &mut output).unwrap(),
            _ => lines.write_numbers(&answers, &mut output).unwrap(),
        }
        assert_eq!(String::from_utf8(output).unwrap(), expected.concat());
    }
}
