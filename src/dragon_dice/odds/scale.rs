//! What a die adds to a total that is still being made.
//!
//! Most results simply add. Those that a penalty or a halving can reach do not, so a little of them is
//! held back: just enough that whatever is added later has a known effect.

use std::ops::Add;

use crate::dragon_dice::catalog::{ByKind, Kind, Kinds};
use crate::dragon_dice::roll::{Counter, Pool, Throw, Worth};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Held {
    /// By kind: normal results that count once, and those that an ID doubler covers.
    normal: ByKind<(u16, u16)>,
    bones: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Subtotal {
    pub held: Held,
    pub settled: u16,
}

impl Add for Subtotal {
    type Output = Self;
    fn add(mut self, other: Self) -> Self {
        for (own, more) in self.held.normal.0.iter_mut().zip(other.held.normal.0) {
            *own = (own.0 + more.0, own.1 + more.1);
        }
        self.held.bones += other.held.bones;
        self.settled += other.settled;
        self
    }
}

/// How the dice of one roll count toward one kind.
pub(super) struct Scale<'a> {
    counter: &'a Counter<'a>,
    kind: Kind,
    penalties: ByKind<u16>,
    /// The kinds that a penalty or a halving reaches.
    reduced: Kinds,
}

impl<'a> Scale<'a> {
    pub fn new(counter: &'a Counter<'a>, kind: Kind) -> Self {
        let mut penalties = ByKind::default();
        for from in Kinds::all() {
            penalties[from] = counter.penalty(from, kind);
        }
        let reduced =
            Kinds::all().iter().filter(|&from| penalties[from] > 0 || counter.halver(from).is_some()).collect();
        Self { counter, kind, penalties, reduced }
    }

    /// The steps of a budget that it takes to value one part, which looks through every effect in force.
    pub fn cost(&self) -> usize {
        (1 + self.reduced.len()) * (60 + 10 * self.counter.situation.adjustments.len())
    }

    /// What one face adds. A die's automatic saves come with its last face.
    pub fn part(&self, throw: &Throw) -> Subtotal {
        let is_last = !self.counter.situation.owes_reroll(throw);
        let worth = self.counter.face_worth(throw, self.kind);
        let automatic = if is_last && self.kind == Kind::Save { self.counter.automatic_saves(&[*throw]) } else { 0 };
        let mut part = Subtotal {
            held: Held { bones: worth.bones.min(self.counter.situation.undead_count), ..Held::default() },
            settled: automatic + self.counter.lasting_bonus(throw, self.kind),
        };
        for from in Kinds::all().iter().filter(|&from| worth.pools[from].rolled() > 0) {
            let mut pool = worth.pools[from];
            if self.reduced.contains(from) {
                let doubles = |probe: Pool| self.counter.doubles(probe, from);
                let singled_out = doubles(Pool { sais: 0, ..pool }) && !doubles(Pool { plain: 1, ..Pool::default() });
                part.held.normal[from] = if singled_out { (0, pool.ids) } else { (pool.plain + pool.ids, 0) };
                pool = Pool { sais: pool.sais, ..Pool::default() };
            }
            part.settled += self.counter.modified(pool, from, 0);
        }
        part
    }

    fn value(&self, from: Kind, (plain, ids): (u16, u16)) -> u16 {
        self.counter.modified(Pool { plain, ids, favoured: ids, ..Pool::default() }, from, self.penalties[from])
    }

    /// IDs go to the kind that is rolled for, so results that only count as it have none.
    fn doubles_only_ids(&self, from: Kind) -> bool {
        from == self.kind
            && self.counter.doubles(Pool { ids: 1, favoured: 1, ..Pool::default() }, from)
            && !self.counter.doubles(Pool { plain: 1, ..Pool::default() }, from)
    }

    /// Settles all that no later die can change the worth of.
    pub fn settle(&self, Subtotal { mut held, mut settled }: Subtotal) -> Subtotal {
        for from in self.reduced {
            let (before @ (plain, ids), penalty) = (held.normal[from], self.penalties[from]);
            let spare = plain.saturating_sub(penalty);
            let after = match self.counter.halver(from) {
                None if plain >= penalty => (penalty, 0),
                None => (plain, ids.min(penalty)),
                Some(_) if self.doubles_only_ids(from) => (plain - spare.min(ids), ids - spare.min(ids)),
                Some(_) => (plain - spare / 2 * 2, ids),
            };
            held.normal[from] = after;
            settled += self.value(from, before) - self.value(from, after);
        }
        held.bones = held.bones.min(self.counter.situation.undead_count);
        Subtotal { held, settled }
    }

    /// What the held results and the roll's bonuses add at the end.
    pub fn closing_value(&self, held: Held) -> u16 {
        let bonuses = self.counter.total(&Worth { bones: held.bones, ..Worth::default() }, self.kind);
        self.reduced.iter().map(|from| self.value(from, held.normal[from])).fold(bonuses, u16::saturating_add)
    }
}
