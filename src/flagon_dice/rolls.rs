//! The one rule for dice: roll several, keep the highest.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::game::{Dice, Numbered};

const MOST_DICE: u8 = 20;

/// `2d6`, `1d3+1`, or a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Roll {
    /// Zero for a plain number.
    pub dice: u8,
    pub sides: u8,
    pub bonus: u8,
}

impl TryFrom<String> for Roll {
    type Error = String;
    fn try_from(written: String) -> Result<Self, String> {
        let text = written.to_lowercase().replace(' ', "");
        let read = || {
            let Some((dice, rest)) = text.split_once('d') else {
                return Some(Self { dice: 0, sides: 6, bonus: text.parse().ok()? });
            };
            let (sides, bonus) = rest.split_once('+').unwrap_or((rest, "0"));
            let dice =
                if dice.is_empty() { 1 } else { dice.parse().ok().filter(|dice| (1..=MOST_DICE).contains(dice))? };
            Some(Self {
                dice,
                sides: sides.parse().ok().filter(|sides| matches!(sides, 3 | 6))?,
                bonus: bonus.parse().ok()?,
            })
        };
        read().filter(|roll| roll.bonus < 100).ok_or(format!(
            "“{}” is not a roll. Write one such as 2d6, 1d3+1 or 2, with at most {MOST_DICE} dice",
            crate::game::text::clip(&written, 30)
        ))
    }
}

impl From<Roll> for String {
    fn from(roll: Roll) -> Self {
        roll.to_string()
    }
}

impl fmt::Display for Roll {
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
    pub roll: Roll,
    pub faces: Vec<u8>,
    pub result: u8,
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

impl Roll {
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

    /// A die that is rolled again keeps its new face. A d3 is a d6 halved, rounding up.
    pub fn throw(self, rerolls_ones: bool, dice: &mut dyn Dice) -> Rolled {
        let mut once = || (dice.roll(&Numbered("d6", 6)) + 1).div_ceil(6 / self.sides);
        let faces = (0..self.dice)
            .map(|_| Some(once()).filter(|&face| face > 1 || !rerolls_ones).unwrap_or_else(&mut once))
            .collect_vec();
        Rolled { roll: self, result: faces.iter().max().unwrap_or(&0) + self.bonus, faces }
    }

    pub fn chance(self, difficulty: u8, rerolls_ones: bool) -> f64 {
        let sides = f64::from(self.sides);
        let low_faces = f64::from(difficulty.saturating_sub(self.bonus).saturating_sub(1)).min(sides);
        let fails = if rerolls_ones && low_faces > 0.0 {
            (low_faces - 1.0 + low_faces / sides) / sides
        } else {
            low_faces / sides
        };
        if self.dice == 0 { f64::from(self.bonus >= difficulty) } else { 1.0 - fails.powi(self.dice.into()) }
    }
}
