//! What every binary must do as a process. Each one's `tests/process.rs` includes this file and
//! supplies `BINARY`, an `EXAMPLE` input and its `ANSWER`.

use std::fs;
use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::thread;

use pretty_assertions::assert_eq;

use super::{ANSWER, BINARY, EXAMPLE};

const NAME: &str = env!("CARGO_PKG_NAME");

/// The exit code, standard output and standard error.
pub type Outcome = (i32, String, String);

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments).current_dir(env!("CARGO_TARGET_TMPDIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(mut child: Child, mut input: impl Read + Send) -> Outcome {
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The program may rightly stop before it has read everything.
        scope.spawn(move || io::copy(&mut input, &mut stdin).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().expect("no signal"), text(output.stdout), text(output.stderr))
}

pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    finish(command(arguments).spawn().unwrap(), input.as_ref())
}

pub fn answered(output: &str) -> Outcome {
    (0, output.to_string(), String::new())
}

fn failed(code: i32, message: &str) -> Outcome {
    (code, String::new(), format!("{NAME}: {message}\n"))
}

#[test]
fn answers_from_standard_input_or_a_file() {
    let file = format!("-{NAME}.in");
    fs::write(format!("{}/{file}", env!("CARGO_TARGET_TMPDIR")), EXAMPLE).unwrap();
    assert_eq!(run(&[], EXAMPLE), answered(ANSWER));
    assert_eq!(run(&["-", "--strict"], EXAMPLE), answered(ANSWER));
    assert_eq!(run(&["--", &file], ""), answered(ANSWER));
}

#[test]
fn strict_refuses_what_is_otherwise_accepted() {
    let marked = format!("\u{feff}{EXAMPLE}");
    assert_eq!(run(&[], &marked), answered(ANSWER));
    let (code, _, message) = run(&["--strict"], &marked);
    assert_eq!(code, 1);
    assert!(message.ends_with("under --strict, found a byte-order mark\n"), "{message}");
}

#[test]
fn prints_its_version() {
    let version = answered(&format!("{NAME} {}\n", env!("CARGO_PKG_VERSION")));
    assert_eq!(run(&["--version"], ""), version);
    assert_eq!(run(&["-V"], ""), version);
}

#[test]
fn the_example_in_the_help_is_true() {
    let (code, help, _) = run(&["--help"], "");
    assert_eq!((code, &help), (0, &run(&["-h"], "").1));
    let (_, example) = help.split_once("$ echo ").unwrap();
    let (input, rest) = example.split_once(&format!(" | {NAME}\n  ")).unwrap();
    let promised = rest.split_inclusive('\n').next().unwrap();
    assert_eq!(run(&[], input.trim_matches('\'')), answered(promised));
}

#[test]
fn bad_usage_exits_2() {
    let usage = |mistake| format!("{mistake}\nUsage: {NAME} [--strict] [--explain] [FILE]");
    assert_eq!(run(&["--\x1b[2J"], ""), failed(2, &usage("unknown option `--\\u{1b}[2J`")));
    assert_eq!(run(&["a", "b"], ""), failed(2, &usage("expected one FILE, found also `b`")));
}

#[test]
fn an_error_in_a_file_names_the_file() {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for (file, start) in [
        ("no\nsuch", "no\\nsuch: cannot read the input: ".to_string()),
        (".", ".: cannot read the input: ".to_string()),
        (manifest, format!("{}: line 1, column ", manifest.escape_debug())),
    ] {
        let (code, _, message) = run(&[file], "");
        assert_eq!(code, 1);
        assert!(message.starts_with(&format!("{NAME}: {start}")), "{message}");
    }
}

#[test]
fn other_encodings_and_line_ends_are_named() {
    let utf16 = format!("\u{feff}{EXAMPLE}");
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let message = "line 1: expected UTF-8 text, found the byte 0xFF; save the input as UTF-8";
    assert_eq!(run(&[], utf16), failed(1, message));
    let message = "line 1: expected LF or CRLF line ends, found a carriage return alone";
    assert_eq!(run(&[], EXAMPLE.repeat(2).replace('\n', "\r")), failed(1, message));
}

#[test]
fn a_line_that_goes_on_and_on_is_refused() {
    let mut spaces = io::repeat(b' ').take(1 << 26);
    let (code, _, message) = finish(command(&[]).spawn().unwrap(), &mut spaces);
    assert_eq!(code, 1);
    assert!(message.contains("line 1") && message.contains("at most 1 MiB"), "{message}");
    assert!(spaces.limit() > 1 << 25, "it read on past the limit");
}

#[test]
#[cfg(target_os = "linux")]
fn a_mib_of_tiny_lines_or_tokens_fits_in_16_mb() {
    for unit in ["\n", ",", "_", "a1\n", "a1 ", "1 "] {
        let mut limited = Command::new("sh");
        limited.args(["-c", "ulimit -v 15625 && exec \"$0\"", BINARY]);
        limited.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let input = unit.repeat((1 << 20) / unit.len());
        let (code, _, message) = finish(limited.spawn().unwrap(), input.as_bytes());
        assert!(code == 0 || message.contains(": expected "), "{unit:?}: {message}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command(&[]).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(finish(child, EXAMPLE.as_bytes()), answered(""));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_exits_1() {
    let full = || fs::File::create("/dev/full").unwrap();
    let outcome = finish(command(&[]).stdout(full()).spawn().unwrap(), EXAMPLE.as_bytes());
    let message = "cannot write the output: No space left on device (os error 28)";
    assert_eq!(outcome, failed(1, message));
    let silenced = command(&[]).stdout(full()).stderr(full()).spawn().unwrap();
    assert_eq!(finish(silenced, EXAMPLE.as_bytes()).0, 1);
}
