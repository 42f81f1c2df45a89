//! The real process, through its standard input and output.

use std::fmt::Write as _;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use chess_core::testing::{answered, Binary};
use chess_core::Placement;
use pretty_assertions::assert_eq;

const BINARY: Binary = Binary {
    name: "back-to-8-queens",
    path: env!("CARGO_BIN_EXE_back-to-8-queens"),
    scratch: env!("CARGO_TARGET_TMPDIR"),
    example: "1 2 3 4 5 6 7 8\n1 1 1 1 1 1 1 1\n",
    answer: "Case 1: 7\nCase 2: 7\n",
};

#[test]
fn has_the_command_line_of_every_binary() {
    BINARY.check_command_line();
}

#[test]
fn explains_the_moves() {
    let explanation = "\
Placement             Nearest arrangement
  1 5 8 6 3 7 8 8       1 5 8 6 3 7 2 4
8 . . Q . . . q q     8 . . Q . . . . .
7 . . . . . Q . .     7 . . . . . Q . .
6 . . . Q . . . .     6 . . . Q . . . .
5 . Q . . . . . .     5 . Q . . . . . .
4 . . . . . . . .     4 . . . . . . . q
3 . . . . Q . . .     3 . . . . Q . . .
2 . . . . . . . .     2 . . . . . . q .
1 Q . . . . . . .     1 Q . . . . . . .
  a b c d e f g h       a b c d e f g h
Column 7: move g8 to g2
Column 8: move h8 to h4
";
    let twice = format!("{explanation}Case 1: 2\n\n{explanation}Case 2: 2\n");
    assert_eq!(BINARY.run(&["--explain"], "1 5 8 6 3 7 8 8\n".repeat(2)), answered(&twice));
}

#[test]
fn answers_a_line_before_the_next_is_finished() {
    let mut child = BINARY.command(&[]).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|l| sender.send(l.unwrap())));
    for (typed, answer) in
        [("1 2 3 4 5 6 7 8\n\n1 5", "Case 1: 7"), (" 8 6 3 7 2 4\n", "Case 2: 0")]
    {
        stdin.write_all(typed.as_bytes()).unwrap();
        // The wait only turns a hang into a failure.
        assert_eq!(answers.recv_timeout(Duration::from_secs(30)).as_deref(), Ok(answer));
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

/// Carries the library's proof through the fast parser and the numbering, to the bytes printed.
#[test]
fn every_placement_streams_through_in_under_8_mb() {
    let mut child = BINARY.command(&[]).spawn().unwrap();
    let mut stdin = BufWriter::new(child.stdin.take().unwrap());
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    #[cfg(target_os = "linux")]
    let status = format!("/proc/{}/status", child.id());
    let writer = thread::spawn(move || {
        let mut line = *b"1 1 1 1 1 1 1 1\n";
        for index in 0..1 << 24 {
            (0..8).for_each(|file| line[2 * file] = b"12345678"[(index >> (3 * file)) % 8]);
            stdin.write_all(&line).unwrap();
        }
        stdin.flush().unwrap();
        // Only now, with its input still open, is the process sure to be there.
        #[cfg(target_os = "linux")]
        {
            let status = std::fs::read_to_string(status).unwrap();
            let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
            assert!(peak.unwrap().parse::<u32>().unwrap() * 1024 < 8_000_000, "{status}");
        }
    });
    let (mut line, mut expected) = (String::new(), String::new());
    for index in 0..1 << 24 {
        let moves = Placement::from_index(index).unwrap().fewest_moves();
        stdout.read_line(&mut line).unwrap();
        writeln!(expected, "Case {}: {moves}", index + 1).unwrap();
        assert_eq!(line, expected);
        line.clear();
        expected.clear();
    }
    assert_eq!(stdout.read_line(&mut line).unwrap(), 0);
    writer.join().unwrap();
    assert!(child.wait().unwrap().success());
}
