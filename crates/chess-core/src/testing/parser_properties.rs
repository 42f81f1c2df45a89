//! What must hold for every parser.

use std::io::{self, Read};

use pretty_assertions::assert_eq;

use super::Rng;
use crate::judge::{Input, Options, Solver};

const RUNS: u64 = 20_000;

/// What was printed, and the error if there was one.
type Outcome = (String, Option<String>);

/// A binary's reading of its input, and what the properties need to know of its format.
#[derive(Debug)]
pub struct Parser {
    /// What the binary hands to `judge::run`.
    pub solve: Solver,
    /// One random input, as the contest writes it and as a person might.
    pub spellings: fn(&mut Rng) -> (String, String),
    /// An independent check of the exact format and bounds.
    pub is_contest_format: fn(&str) -> bool,
}

impl Parser {
    /// Panics unless every property holds.
    pub fn check_properties(&self) {
        any_bytes_give_an_answer_or_a_short_located_error(self);
        every_accepted_spelling_gives_the_same_answer(self);
        strict_accepts_the_contest_format_and_nothing_else(self);
        any_split_across_reads_gives_the_same_outcome(self);
    }

    /// Solves with these options.
    pub fn solve_from(&self, source: &mut dyn Read, strict: bool, explain: bool) -> Outcome {
        let mut output = Vec::new();
        let options = Options { strict, explain };
        let error = (self.solve)(&mut Input::new(source), &mut output, options).err();
        (String::from_utf8(output).unwrap(), error.map(|error| error.to_string()))
    }

    /// Solves with no options.
    pub fn lenient(&self, input: impl AsRef<[u8]>) -> Outcome {
        self.solve_from(&mut input.as_ref(), false, false)
    }

    /// Solves under `--strict`.
    pub fn strict(&self, input: impl AsRef<[u8]>) -> Outcome {
        self.solve_from(&mut input.as_ref(), true, false)
    }
}

/// The outcome of an input that is answered.
pub fn answer(output: &str) -> Outcome {
    (output.to_string(), None)
}

/// The outcome of an input that is refused before any answer.
pub fn refusal(message: &str) -> Outcome {
    (String::new(), Some(message.to_string()))
}

/// Hands out its bytes in pieces, each as long as the closure allows.
#[derive(Debug)]
pub struct Pieces<'a, F>(pub &'a [u8], pub F);

impl<F: FnMut() -> usize> Read for Pieces<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.1() {
            0 => Err(io::ErrorKind::Interrupted.into()),
            most => Read::take(&mut self.0, most as u64).read(buffer),
        }
    }
}

/// `text` as some editor might save it.
fn resaved(text: &str, rng: &mut Rng) -> String {
    let mut saved = rng.pick(&["", "", "\u{feff}", "\n", "\u{feff} \r\n"]).to_string();
    for line in text.lines() {
        saved += rng.pick(&["", "", "", " ", "\t\u{a0}"]);
        saved += rng.pick::<&str>(&[line, &line.to_uppercase(), &line.to_lowercase()]);
        saved += rng.pick(&["\n", "\r\n", " \n", " \r\n", "\n\n", "\r\n\t\r\n"]);
    }
    rng.pick(&[saved.as_str(), saved.trim_end()]).to_string()
}

/// An input with a few bytes added, changed or lost, or now and then nothing but noise.
fn damaged(parser: &Parser, rng: &mut Rng) -> Vec<u8> {
    let (contest, typed) = (parser.spellings)(rng);
    let saved = resaved(&typed, rng);
    let mut bytes = rng.pick::<&str>(&[&contest, &contest, &saved, ""]).as_bytes().to_vec();
    for _ in 0..rng.below(if bytes.is_empty() { 100 } else { 4 }) {
        let noise = rng.below(256) as u8;
        let likely = rng.pick(b"\n\n\r  ,\"'{}()Q_.ahi0189\x1b");
        let start = rng.below(bytes.len() + 1);
        let end = bytes.len().min(start + rng.pick(&[0, 1, 1, 9]));
        bytes.splice(start..end, rng.pick(&[None, Some(noise), Some(likely), Some(likely)]));
    }
    bytes
}

fn any_bytes_give_an_answer_or_a_short_located_error(parser: &Parser) {
    let mut refused = 0;
    for seed in 0..RUNS {
        let rng = &mut Rng(seed);
        let bytes = damaged(parser, rng);
        let (_, error) = parser.solve_from(&mut &bytes[..], rng.below(2) == 0, rng.below(20) == 0);
        let Some(error) = error else { continue };
        refused += 1;

        let (place, rest) = error.split_once(": expected ").expect(&error);
        let place = place.strip_prefix("line ").expect(&error);
        let (line, column) = place.split_once(", column ").unwrap_or((place, "1"));
        let line = bytes.split(|&byte| byte == b'\n').nth(line.parse::<usize>().unwrap() - 1);
        assert!(column.parse::<usize>().unwrap() <= line.expect(&error).len() + 1, "{error}");
        assert!(rest.contains(", found ") && error.len() < 250, "{error}");
        assert!(!error.contains(char::is_control), "{error:?}");
    }
    assert!(RUNS / 4 < refused && refused < RUNS, "the inputs are one-sided: {refused} refused");
}

fn every_accepted_spelling_gives_the_same_answer(parser: &Parser) {
    for seed in 0..RUNS {
        let rng = &mut Rng(seed);
        let (contest, typed) = (parser.spellings)(rng);
        let (expected, saved) = (answer(&parser.strict(&contest).0), resaved(&typed, rng));
        assert_eq!(parser.lenient(&contest), expected, "{contest:?}");
        assert_eq!(parser.lenient(&saved), expected, "{saved:?}");
    }
}

fn strict_accepts_the_contest_format_and_nothing_else(parser: &Parser) {
    for seed in 0..RUNS {
        let bytes = damaged(parser, &mut Rng(seed));
        let text = String::from_utf8_lossy(&bytes);
        assert_eq!(
            parser.strict(&bytes).1.is_none(),
            (parser.is_contest_format)(&text),
            "{text:?}"
        );
    }
}

fn any_split_across_reads_gives_the_same_outcome(parser: &Parser) {
    for seed in 0..RUNS {
        let rng = &mut Rng(seed);
        let (bytes, longest) = (damaged(parser, rng), rng.pick(&[1, 3, 20, 50]));
        let outcome =
            parser.solve_from(&mut Pieces(&bytes, || rng.below(longest + 1)), false, false);
        assert_eq!(outcome, parser.lenient(&bytes), "{:?}", String::from_utf8_lossy(&bytes));
    }
}
