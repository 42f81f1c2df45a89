//! Seeded randomness, the same on every platform.

/// A 64-bit linear congruential generator, of which only the high bits are used.
#[derive(Debug)]
pub struct Rng(pub u64);

impl Rng {
    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    /// One of the `choices`.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// `count` different squares as (file, rank) from 0, in any order.
    pub fn squares(&mut self, count: usize) -> Vec<(usize, usize)> {
        let mut free: Vec<_> = (0..64).map(|square| (square % 8, square / 8)).collect();
        (0..count).map(|_| free.swap_remove(self.below(free.len()))).collect()
    }

    /// A run of the spaces that people type and paste.
    pub fn spaces(&mut self) -> &'static str {
        self.pick(&[" ", " ", "   ", "\t", "\u{a0}", " \u{202f}\u{2007}"])
    }
}
