//! The one rule for dice: roll several, keep the highest.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::game::{Dice, FaceIcon, Numbered, ShownFace, text};

const MOST_DICE: u8 = 20;
const MOST_BONUS: u8 = 99;

/// `2d6`, `1d3+1`, or a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DiceRoll {
    /// Zero for a plain number.
    pub dice: u8,
    pub sides: u8,
    pub bonus: u8,
}

/// What becomes of a die that shows 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ones {
    Kept,
    Rerolled,
}

impl TryFrom<String> for DiceRoll {
    type Error = String;
    fn try_from(written: String) -> Result<Self, String> {
        Self::read(&written.to_lowercase().replace(' ', "")).ok_or_else(|| {
            let shown = text::clip(&written, 30);
            format!("“{shown}” is not a roll. Write one such as 2d6, 1d3+1 or 2, with at most {MOST_DICE} dice")
        })
    }
}

impl From<DiceRoll> for String {
    fn from(roll: DiceRoll) -> Self {
        roll.to_string()
    }
}

impl fmt::Display for DiceRoll {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.dice, self.bonus) {
            (0, bonus) => write!(out, "{bonus}"),
            (dice, 0) => write!(out, "{dice}d{}", self.sides),
            (dice, bonus) => write!(out, "{dice}d{}+{bonus}", self.sides),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rolled {
    pub roll: DiceRoll,
    pub faces: Vec<u8>,
    pub result: u8,
}

impl Rolled {
    /// The die that is kept is bright. A d3 is shown by its result.
    pub(super) fn shown(&self) -> impl Iterator<Item = ShownFace> {
        let kept = self.faces.iter().position_max();
        let shown = move |(at, &face): (usize, &u8)| ShownFace {
            icon: FaceIcon::Pips,
            count: face.into(),
            counts: Some(at) == kept,
        };
        self.faces.iter().enumerate().map(shown).sorted_by_key(|face| !face.counts)
    }
}

impl fmt::Display for Rolled {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.faces.is_empty() {
            write!(out, "{}", self.result)
        } else {
            write!(out, "{} ({}: {})", self.result, self.roll, self.faces.iter().join(" "))
        }
    }
}

impl DiceRoll {
    fn read(written: &str) -> Option<Self> {
        let Some((dice, rest)) = written.split_once('d') else {
            let bonus = written.parse().ok()?;
            return (bonus <= MOST_BONUS).then_some(Self { dice: 0, sides: 6, bonus });
        };
        let (sides, bonus) = rest.split_once('+').unwrap_or((rest, "0"));
        let dice = if dice.is_empty() { 1 } else { dice.parse().ok()? };
        let roll = Self { dice, sides: sides.parse().ok()?, bonus: bonus.parse().ok()? };
        let is_legal = (1..=MOST_DICE).contains(&dice) && matches!(roll.sides, 3 | 6) && roll.bonus <= MOST_BONUS;
        is_legal.then_some(roll)
    }

    /// How many dice it is as a roll to hit. A plain number is that many.
    pub(super) fn to_hit(self) -> Result<u8, String> {
        match self {
            Self { dice: 0, bonus: dice @ 1..=MOST_DICE, .. } | Self { dice: dice @ 1.., sides: 6, bonus: 0 } => {
                Ok(dice)
            }
            _ => Err(format!(
                "a roll to hit is 1 to {MOST_DICE} six-sided dice with no bonus, such as 2d6, and not {self}"
            )),
        }
    }

    /// Never fewer than one die, whatever is taken away.
    pub fn d6(dice: i16) -> Self {
        Self { dice: 1, sides: 6, bonus: 0 }.with_extra(dice - 1)
    }

    pub fn with_extra(self, dice: i16) -> Self {
        if self.dice == 0 {
            self
        } else {
            Self { dice: (i16::from(self.dice) + dice).clamp(1, MOST_DICE.into()) as u8, ..self }
        }
    }

    /// A d3 is a d6 halved, rounding up.
    fn face(self, dice: &mut dyn Dice) -> u8 {
        (dice.roll(&Numbered("d6", 6)) + 1).div_ceil(6 / self.sides)
    }

    /// A die that is rolled again keeps its new face.
    pub fn throw(self, ones: Ones, dice: &mut dyn Dice) -> Rolled {
        let throw_one = |_| match self.face(dice) {
            1 if ones == Ones::Rerolled => self.face(dice),
            face => face,
        };
        let faces = (0..self.dice).map(throw_one).collect_vec();
        Rolled { roll: self, result: faces.iter().max().unwrap_or(&0) + self.bonus, faces }
    }

    pub fn chance(self, difficulty: u8, ones: Ones) -> f64 {
        if self.dice == 0 {
            return f64::from(self.bonus >= difficulty);
        }
        let sides = f64::from(self.sides);
        let low_faces = f64::from(difficulty.saturating_sub(self.bonus).saturating_sub(1)).min(sides);
        let one_fails = if ones == Ones::Rerolled && low_faces > 0.0 {
            (low_faces - 1.0 + low_faces / sides) / sides
        } else {
            low_faces / sides
        };
        1.0 - one_fails.powi(self.dice.into())
    }
}
