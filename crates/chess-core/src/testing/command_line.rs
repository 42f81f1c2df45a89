//! What every binary must do as a process.

use std::fs;
use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::thread;

use pretty_assertions::assert_eq;

/// The exit code, standard output and standard error.
type Outcome = (i32, String, String);

/// A built contest program.
#[derive(Debug)]
pub struct Binary {
    /// What it calls itself.
    pub name: &'static str,
    /// Where Cargo put it.
    pub path: &'static str,
    /// A folder that tests may write in.
    pub scratch: &'static str,
    /// An input in the contest's format.
    pub example: &'static str,
    /// The output for that input.
    pub answer: &'static str,
}

impl Binary {
    /// Panics unless it behaves as every binary must.
    pub fn check_command_line(&self) {
        answers_from_standard_input_or_a_file(self);
        strict_refuses_what_is_otherwise_accepted(self);
        prints_its_version(self);
        the_example_in_the_help_is_true(self);
        bad_usage_exits_2(self);
        an_error_in_a_file_names_the_file(self);
        other_encodings_and_line_ends_are_named(self);
        a_line_that_goes_on_and_on_is_refused(self);
        a_closed_pipe_ends_quietly(self);
        if cfg!(target_os = "linux") {
            a_mib_of_tiny_lines_or_tokens_fits_in_16_mb(self);
            a_full_disk_exits_1(self);
        }
    }

    /// A command with all three streams piped.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(self.path);
        command.args(arguments).current_dir(self.scratch);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs it to its end.
    pub fn run(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
        finish(self.command(arguments).spawn().unwrap(), input.as_ref())
    }

    fn failed(&self, code: i32, message: &str) -> Outcome {
        (code, String::new(), format!("{}: {message}\n", self.name))
    }

    fn scratch_file(&self, name: &str) -> String {
        format!("{}/{name}", self.scratch)
    }
}

/// The outcome of a run that went well.
pub fn answered(output: &str) -> Outcome {
    (0, output.to_string(), String::new())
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

fn answers_from_standard_input_or_a_file(binary: &Binary) {
    let name = binary.name;
    let file = format!("-{name}.in");
    fs::write(binary.scratch_file(&file), binary.example).unwrap();
    assert_eq!(binary.run(&[], binary.example), answered(binary.answer));
    assert_eq!(binary.run(&["-", "--strict"], binary.example), answered(binary.answer));
    assert_eq!(binary.run(&["--", &file], ""), answered(binary.answer));
}

fn strict_refuses_what_is_otherwise_accepted(binary: &Binary) {
    let example = binary.example;
    let marked = format!("\u{feff}{example}");
    assert_eq!(binary.run(&[], &marked), answered(binary.answer));
    let (code, _, message) = binary.run(&["--strict"], &marked);
    assert_eq!(code, 1);
    assert!(message.ends_with("under --strict, found a byte-order mark\n"), "{message}");
}

fn prints_its_version(binary: &Binary) {
    let name = binary.name;
    let version = answered(&format!("{name} {}\n", env!("CARGO_PKG_VERSION")));
    assert_eq!(binary.run(&["--version"], ""), version);
    assert_eq!(binary.run(&["-V"], ""), version);
}

fn the_example_in_the_help_is_true(binary: &Binary) {
    let name = binary.name;
    let (code, help, _) = binary.run(&["--help"], "");
    assert_eq!((code, &help), (0, &binary.run(&["-h"], "").1));
    let (_, example) = help.split_once("$ echo ").unwrap();
    let (input, rest) = example.split_once(&format!(" | {name}\n  ")).unwrap();
    let promised = rest.split_inclusive('\n').next().unwrap();
    assert_eq!(binary.run(&[], input.trim_matches('\'')), answered(promised));
}

fn bad_usage_exits_2(binary: &Binary) {
    let name = binary.name;
    let usage = |mistake| format!("{mistake}\nUsage: {name} [--strict] [--explain] [FILE]");
    assert_eq!(
        binary.run(&["--\x1b[2J"], ""),
        binary.failed(2, &usage("unknown option `--\\u{1b}[2J`"))
    );
    assert_eq!(
        binary.run(&["a", "b"], ""),
        binary.failed(2, &usage("expected one FILE, found also `b`"))
    );
}

fn an_error_in_a_file_names_the_file(binary: &Binary) {
    let name = binary.name;
    let bad = binary.scratch_file(&format!("{name}-bad.in"));
    fs::write(&bad, "[package]\n").unwrap();
    for (file, start) in [
        ("no\nsuch", "no\\nsuch: cannot read the input: ".to_string()),
        (".", ".: cannot read the input: ".to_string()),
        (&bad, format!("{}: line 1, column ", bad.escape_debug())),
    ] {
        let (code, _, message) = binary.run(&[file], "");
        assert_eq!(code, 1);
        assert!(message.starts_with(&format!("{name}: {start}")), "{message}");
    }
}

fn other_encodings_and_line_ends_are_named(binary: &Binary) {
    let example = binary.example;
    let utf16 = format!("\u{feff}{example}");
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let message = "line 1: expected UTF-8 text, found the byte 0xFF; save the input as UTF-8";
    assert_eq!(binary.run(&[], utf16), binary.failed(1, message));
    let message = "line 1: expected LF or CRLF line ends, found a carriage return alone";
    assert_eq!(binary.run(&[], example.repeat(2).replace('\n', "\r")), binary.failed(1, message));
}

fn a_line_that_goes_on_and_on_is_refused(binary: &Binary) {
    let mut spaces = io::repeat(b' ').take(1 << 26);
    let (code, _, message) = finish(binary.command(&[]).spawn().unwrap(), &mut spaces);
    assert_eq!(code, 1);
    assert!(message.contains("line 1") && message.contains("at most 1 MiB"), "{message}");
    assert!(spaces.limit() > 1 << 25, "it read on past the limit");
}

fn a_mib_of_tiny_lines_or_tokens_fits_in_16_mb(binary: &Binary) {
    for unit in ["\n", ",", "_", "a1\n", "a1 ", "1 "] {
        let mut limited = Command::new("sh");
        limited.args(["-c", "ulimit -v 15625 && exec \"$0\"", binary.path]);
        limited.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let input = unit.repeat((1 << 20) / unit.len());
        let (code, _, message) = finish(limited.spawn().unwrap(), input.as_bytes());
        assert!(code == 0 || message.contains(": expected "), "{unit:?}: {message}");
    }
}

fn a_closed_pipe_ends_quietly(binary: &Binary) {
    let mut child = binary.command(&[]).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(finish(child, binary.example.as_bytes()), answered(""));
}

fn a_full_disk_exits_1(binary: &Binary) {
    let full = || fs::File::create("/dev/full").unwrap();
    let outcome =
        finish(binary.command(&[]).stdout(full()).spawn().unwrap(), binary.example.as_bytes());
    let message = "cannot write the output: No space left on device (os error 28)";
    assert_eq!(outcome, binary.failed(1, message));
    let silenced = binary.command(&[]).stdout(full()).stderr(full()).spawn().unwrap();
    assert_eq!(finish(silenced, binary.example.as_bytes()).0, 1);
}
