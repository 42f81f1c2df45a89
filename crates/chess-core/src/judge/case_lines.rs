//! The numbered lines, `Case N: ANSWER`, that many contests ask for.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes answers as `Case 1: ...`, `Case 2: ...` and so on, a line each.
///
/// ```
/// let (mut answers, mut output) = (chess_core::judge::CaseLines::default(), Vec::new());
/// answers.write("impossible", &mut output)?;
/// answers.write_numbers(&[7, 12], &mut output)?;
/// assert_eq!(output, b"Case 1: impossible\nCase 2: 7\nCase 3: 12\n");
/// assert_eq!(answers.count(), 3);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct CaseLines {
    count: usize,
    page: Page,
}

impl CaseLines {
    /// How many cases have been answered.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Answers the next case.
    pub fn write(&mut self, answer: impl Display, output: &mut dyn Write) -> io::Result<()> {
        self.count += 1;
        writeln!(output, "Case {}: {answer}", self.count)
    }

    /// Answers the next cases. For single digits this is much faster than one at a time.
    pub fn write_numbers(&mut self, mut answers: &[u8], output: &mut dyn Write) -> io::Result<()> {
        let all_digits = answers.iter().copied().max() < Some(10);
        while !answers.is_empty() {
            let next = self.count + 1;
            let (now, later) = answers.split_at(answers.len().min(100 - next % 100));
            if all_digits && next >= 100 {
                output.write_all(self.page.filled(next, now))?;
                self.count += now.len();
            } else {
                now.iter().try_for_each(|answer| self.write(answer, output))?;
            }
            answers = later;
        }
        Ok(())
    }
}

/// A hundred lines, ready but for their answers: say `Case 4200: ?` to `Case 4299: ?`.
///
/// Formatting a number can cost more than solving its case. Here an answer fills in one byte, and
/// turning to the next hundred changes one more a line, the 2 to a 3.
#[derive(Debug, Default)]
struct Page {
    hundreds: usize,
    text: Vec<u8>,
}

impl Page {
    /// The lines from case `first` on, with these answers. They must all be in one hundred.
    fn filled(&mut self, first: usize, digits: &[u8]) -> &[u8] {
        if self.hundreds != first / 100 {
            self.turn_to(first / 100);
        }
        let width = self.text.len() / 100;
        let lines = &mut self.text[first % 100 * width..][..digits.len() * width];
        for (line, digit) in lines.chunks_exact_mut(width).zip(digits) {
            line[width - "?\n".len()] = b'0' + digit;
        }
        lines
    }

    fn turn_to(&mut self, hundreds: usize) {
        self.hundreds = hundreds;
        let columns = "Case ".len().."Case ".len() + hundreds.ilog10() as usize + 1;
        let width = columns.end + "00: ?\n".len();
        if self.text.len() != 100 * width {
            let line = |units| format!("Case {hundreds}{units:02}: ?\n");
            self.text = (0..100).map(line).collect::<String>().into_bytes();
        }
        let mut rest = hundreds;
        for column in columns.rev() {
            let digit = b'0' + (rest % 10) as u8;
            if self.text[column] != digit {
                self.text.chunks_exact_mut(width).for_each(|line| line[column] = digit);
            }
            rest /= 10;
        }
    }
}
