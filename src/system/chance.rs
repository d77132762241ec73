//! Seeded chance.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A random number generator that gives the same results for a seed in every release.
///
/// Ranges and shuffles are worked out here because `rand` does not promise to keep its own.
///
/// ```
/// let mut chance = beigebox::Chance::new(1);
/// let die = 1 + chance.below(6);
/// assert_eq!(die, 5);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    /// For tests of rules. A guest takes its generator from [`Pc::chance`](super::Pc::chance).
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number from 0 up to, but not including, `limit`; 0 if that is 0.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A seed for another generator.
    pub(crate) fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_for_a_seed_is_pinned() {
        assert_eq!(Chance::new(1).seed(), 0xcfc5_d07f_6f03_c29b);
        let mut cards = [1, 2, 3, 4, 5, 6];
        Chance::new(1).shuffle(&mut cards);
        assert_eq!(cards, [2, 6, 3, 1, 4, 5]);
    }
}
