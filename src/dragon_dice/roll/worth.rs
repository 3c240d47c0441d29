//! Results that have been rolled, before any modifier.

use std::ops::{Add, AddAssign};

use crate::dragon_dice::catalog::ByKind;

/// Which steps can reach a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Plain,
    Id,
    Sai,
}

/// Results of one kind, sorted by the steps that can reach them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pool {
    pub plain: u16,
    pub ids: u16,
    pub sais: u16,
    /// The part of `plain` and `ids` that a doubler of certain dice covers.
    pub favoured: u16,
    pub favoured_sais: u16,
}

impl Pool {
    pub fn rolled(self) -> u16 {
        self.plain + self.ids + self.sais
    }
}

impl Add for Pool {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            plain: self.plain + other.plain,
            ids: self.ids + other.ids,
            sais: self.sais + other.sais,
            favoured: self.favoured + other.favoured,
            favoured_sais: self.favoured_sais + other.favoured_sais,
        }
    }
}

/// What faces give toward one kind of result. The worth of a roll is the sum of its faces' worths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Worth {
    /// Under the kind counted, its own results. Under another, those that will count as it.
    pub pools: ByKind<Pool>,
    pub automatic_saves: u16,
    /// Undead that qualify for Bone Magic.
    pub bones: u16,
}

impl Worth {
    pub fn rolled(&self) -> u16 {
        self.pools.0.iter().map(|pool| pool.rolled()).sum()
    }
}

impl AddAssign for Worth {
    fn add_assign(&mut self, other: Self) {
        for (pool, more) in self.pools.0.iter_mut().zip(other.pools.0) {
            *pool = *pool + more;
        }
        self.automatic_saves += other.automatic_saves;
        self.bones += other.bones;
    }
}
