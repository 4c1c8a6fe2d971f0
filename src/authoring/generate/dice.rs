//! Random numbers that are the same on every platform.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng as _};

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number from `low` to `high`, both included. They are less than 2³² apart.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + ((u64::from(self.0.next_u32()) * (high - low + 1) as u64) >> 32) as i64
    }

    /// A number from 0 up to `count`, which is not included.
    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i64 - 1) as usize
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// True `wanted` times in `total`.
    pub fn chance(&mut self, wanted: usize, total: usize) -> bool {
        self.between(1, total as i64) <= wanted as i64
    }
}
