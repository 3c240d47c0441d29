//! Where rolls come from. A game takes its dice as a parameter, and never holds them.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;
use serde::{Deserialize, Serialize};

/// Something with faces. The names let a test or a player say which face came up.
pub trait Rollable {
    fn name(&self) -> &str;
    fn sides(&self) -> u8;
    fn face_name(&self, face: u8) -> String;
}

/// An ordinary die, numbered from 1.
pub struct Numbered(pub &'static str, pub u8);

impl Rollable for Numbered {
    fn name(&self) -> &str {
        self.0
    }
    fn sides(&self) -> u8 {
        self.1
    }
    fn face_name(&self, face: u8) -> String {
        (face + 1).to_string()
    }
}

pub trait Dice {
    /// The position of a face, from 0.
    fn roll(&mut self, die: &dyn Rollable) -> u8;
}

/// Fair dice: `ChaCha20`, sampled by a method that is fixed here so that old logs still verify.
pub struct Stream(ChaCha20Rng);

impl Stream {
    pub fn at(seed: [u8; 32], position: u64) -> Self {
        let mut words = ChaCha20Rng::from_seed(seed);
        words.set_word_pos(position.into());
        Self(words)
    }

    /// One of many independent streams for a short seed.
    pub fn seeded(seed: u64, lane: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&lane.to_le_bytes());
        Self::at(key, 0)
    }

    pub fn position(&self) -> u64 {
        self.0.get_word_pos() as u64
    }

    /// A number below `bound`. Words past the last whole multiple are skipped, as they would be a bias.
    /// At most half of all words are, whatever the bound.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound.clamp(1, u32::MAX as usize) as u32;
        let limit = u32::MAX - u32::MAX % bound;
        loop {
            let word = self.0.next_u32();
            if word < limit {
                return (word % bound) as usize;
            }
        }
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn next_seed(&mut self) -> u64 {
        self.0.next_u64()
    }
}

impl Dice for Stream {
    fn roll(&mut self, die: &dyn Rollable) -> u8 {
        self.below(die.sides().into()) as u8
    }
}

/// One die rolled at a table, as the log keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draw {
    pub die: String,
    pub sides: u8,
    /// From 1.
    pub face: u8,
    pub shows: String,
}

/// A stream that remembers what it gave.
pub struct Recorded {
    pub stream: Stream,
    pub draws: Vec<Draw>,
}

impl Dice for Recorded {
    fn roll(&mut self, die: &dyn Rollable) -> u8 {
        let face = self.stream.roll(die);
        let (name, shows) = (die.name().to_owned(), die.face_name(face));
        self.draws.push(Draw { die: name, sides: die.sides(), face: face + 1, shows });
        face
    }
}

#[cfg(test)]
mod tests {
    use super::Stream;

    #[test]
    fn the_stream_is_chacha20_modulo_the_sides() {
        // RFC 8439, appendix A.1, vector 1: the first words for a key of zeros.
        let words: [usize; 4] = [0xade0_b876, 0x903d_f1a0, 0xe56a_5d40, 0x28bd_8653];
        let mut stream = Stream::at([0; 32], 0);
        assert_eq!(words.map(|_| stream.below(6)), words.map(|word| word % 6));
    }

    #[test]
    fn a_stream_resumes_where_it_stopped() {
        let mut whole = Stream::at([7; 32], 0);
        for _ in 0..100 {
            let mut resumed = Stream::at([7; 32], whole.position());
            assert_eq!(resumed.below(1000), whole.below(1000));
        }
    }
}
