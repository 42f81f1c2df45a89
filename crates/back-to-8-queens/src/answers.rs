//! The `Case N: M` lines.
//!
//! Formatting a number would cost more than solving its case. So the lines of a hundred cases are
//! kept as a page of text: an answer fills in one byte, and the next hundred change a digit a line.

use std::io::{self, Write};

pub struct Answers {
    page: Vec<u8>,
    /// The bytes in each line of the page.
    width: usize,
    /// The bytes of the page that have been written out.
    written: usize,
}

impl Answers {
    pub fn new() -> Answers {
        Answers::from_power_of_ten(1)
    }

    /// The first two pages are short, 1 to 9 and 10 to 99, so that a page has only one width.
    fn from_power_of_ten(first: u64) -> Answers {
        let line = |number| format!("Case {number}: M\n");
        let page: String = (first..10 * first).take(100).map(line).collect();
        Answers { page: page.into_bytes(), width: line(first).len(), written: 0 }
    }

    /// Writes a line for each count of `moves`, numbered on from the last call.
    pub fn write(&mut self, mut moves: &[u8], output: &mut dyn Write) -> io::Result<()> {
        while !moves.is_empty() {
            let (blank, width) = (&mut self.page[self.written..], self.width);
            let (now, later) = moves.split_at(moves.len().min(blank.len() / width));
            for (line, count) in blank.chunks_exact_mut(width).zip(now) {
                line[width - "M\n".len()] = b'0' + count;
            }
            output.write_all(&blank[..now.len() * width])?;
            self.written += now.len() * width;
            if self.written == self.page.len() {
                self.turn_page();
            }
            moves = later;
        }
        Ok(())
    }

    /// Adds a hundred to every case number, carrying as one does on paper.
    fn turn_page(&mut self) {
        self.written = 0;
        let number = "Case ".len()..self.width - ": M\n".len();
        for column in number.clone().rev().skip(2) {
            let digit = match self.page[column] {
                b'9' => b'0',
                digit => digit + 1,
            };
            for line in self.page.chunks_exact_mut(self.width) {
                line[column] = digit;
            }
            if digit != b'0' {
                return;
            }
        }
        *self = Answers::from_power_of_ten(10_u64.pow(number.len() as u32));
    }
}
