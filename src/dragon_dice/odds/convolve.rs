//! Adding up the chances of many dice.
//!
//! Most results simply add. Those that a penalty or a halving can reach do not, so a little of them is
//! held back as state: just enough that whatever is added later has a known effect.

use std::collections::BTreeMap;
use std::ops::Add;

use itertools::Itertools;

use super::Distribution;
use crate::dragon_dice::catalog::{ByKind, DieId, Kind, Kinds, Species};
use crate::dragon_dice::roll::{Counter, Pool, Situation, Throw, Worth};

/// A chain of rerolls is followed until the chance that it goes on is below this.
const REROLL_TAIL: f64 = 1e-12;
/// Totals this unlikely are dropped from the ends, which keeps 200 dice quick.
const NEGLIGIBLE: f64 = 1e-18;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Held {
    /// By kind: normal results that count once, and those that an ID doubler covers.
    normal: ByKind<(u16, u16)>,
    bones: u16,
}

/// Results held back, and results that are settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Part(Held, u16);

impl Add for Part {
    type Output = Self;
    fn add(mut self, other: Self) -> Self {
        for (own, more) in self.0.normal.0.iter_mut().zip(other.0.normal.0) {
            *own = (own.0 + more.0, own.1 + more.1);
        }
        Self(Held { bones: self.0.bones + other.0.bones, ..self.0 }, self.1 + other.1)
    }
}

struct Scale<'a> {
    counter: &'a Counter<'a>,
    kind: Kind,
    penalties: ByKind<u16>,
    /// The kinds that a penalty or a halving reaches.
    bent: Kinds,
}

impl<'a> Scale<'a> {
    fn new(counter: &'a Counter<'a>, kind: Kind) -> Self {
        let mut penalties = ByKind::default();
        Kinds::all().iter().for_each(|from| penalties[from] = counter.penalty(from, kind));
        let bent = Kinds::all().iter().filter(|&from| penalties[from] > 0 || counter.halver(from).is_some()).collect();
        Self { counter, kind, penalties, bent }
    }

    fn part(&self, throw: &Throw, is_last: bool) -> Part {
        let worth = self.counter.face_worth(throw, self.kind);
        let automatic = if is_last && self.kind == Kind::Save { self.counter.automatic_saves(&[*throw]) } else { 0 };
        let mut part = Part(
            Held { bones: worth.bones.min(self.counter.situation.undead_count), ..Held::default() },
            automatic + self.counter.lasting_bonus(throw, self.kind),
        );
        for from in Kinds::all().iter().filter(|&from| worth.pools[from].rolled() > 0) {
            let mut pool = worth.pools[from];
            if self.bent.contains(from) {
                let doubles = |probe: Pool| self.counter.doubles(probe, from);
                let singled_out = doubles(Pool { sais: 0, ..pool }) && !doubles(Pool { plain: 1, ..Pool::default() });
                part.0.normal[from] = if singled_out { (0, pool.ids) } else { (pool.plain + pool.ids, 0) };
                pool = Pool { sais: pool.sais, ..Pool::default() };
            }
            part.1 += self.counter.modified(pool, from, 0);
        }
        part
    }

    fn value(&self, from: Kind, (plain, ids): (u16, u16)) -> u16 {
        self.counter.modified(Pool { plain, ids, favoured: ids, ..Pool::default() }, from, self.penalties[from])
    }

    /// Settles all that no later die can change the worth of.
    fn settle(&self, Part(mut held, mut settled): Part) -> Part {
        for from in self.bent {
            let (before @ (plain, ids), penalty) = (held.normal[from], self.penalties[from]);
            let spare = plain.saturating_sub(penalty);
            let after = match self.counter.halver(from) {
                None if plain >= penalty => (penalty, 0),
                None => (plain, ids.min(penalty)),
                Some(_)
                    if self.counter.doubles(Pool { ids: 1, favoured: 1, ..Pool::default() }, from)
                        && !self.counter.doubles(Pool { plain: 1, ..Pool::default() }, from) =>
                {
                    (plain - spare.min(ids), ids - spare.min(ids))
                }
                Some(_) => (plain - spare / 2 * 2, ids),
            };
            held.normal[from] = after;
            settled += self.value(from, before) - self.value(from, after);
        }
        Part(Held { bones: held.bones.min(self.counter.situation.undead_count), ..held }, settled)
    }

    /// What the held results and the roll's bonuses add at the end.
    fn last_word(&self, held: Held) -> u16 {
        let bonuses = self.counter.total(&Worth { bones: held.bones, ..Worth::default() }, self.kind);
        self.bent.iter().map(|from| self.value(from, held.normal[from])).fold(bonuses, u16::saturating_add)
    }
}

fn merged<T: Ord + Copy>(mut outcomes: Vec<(T, f64)>) -> Vec<(T, f64)> {
    outcomes.sort_unstable_by_key(|outcome| outcome.0);
    outcomes.dedup_by(|later, kept| {
        later.0 == kept.0 && {
            kept.1 += later.1;
            true
        }
    });
    outcomes
}

/// All that one die can give, rerolls included.
fn outcomes<T: Ord + Copy>(
    situation: &Situation,
    die: DieId,
    worth: impl Fn(&Throw, bool) -> T,
    add: impl Fn(T, T) -> T,
) -> Vec<(T, f64)> {
    let each = 1.0 / die.faces.len() as f64;
    let (again, last): (Vec<Throw>, Vec<Throw>) = (0..die.faces.len() as u8)
        .map(|face| Throw::showing(0, die, face))
        .partition(|throw| situation.owes_reroll(throw));
    let weighed =
        |throws: &[Throw], is_last: bool| merged(throws.iter().map(|throw| (worth(throw, is_last), each)).collect());
    let (again, last) = (weighed(&again, false), weighed(&last, true));
    let then = |first: &[(T, f64)], next: &[(T, f64)]| {
        merged(first.iter().cartesian_product(next).map(|(a, b)| (add(a.0, b.0), a.1 * b.1)).collect())
    };
    let (mut all, mut rolling) = (last.clone(), again.clone());
    while rolling.iter().map(|outcome| outcome.1).sum::<f64>() >= REROLL_TAIL {
        all.extend(then(&rolling, &last));
        rolling = then(&rolling, &again);
    }
    merged(all)
}

/// The chances of the totals from `first` up.
#[derive(Default)]
struct Band {
    first: usize,
    chances: Vec<f64>,
}

impl Band {
    fn add(&mut self, other: &Self, shift: u16, weight: f64) {
        let start = other.first + usize::from(shift);
        if self.chances.is_empty() {
            self.first = start;
        } else if start < self.first {
            self.chances.splice(..0, std::iter::repeat_n(0.0, self.first - start));
            self.first = start;
        }
        let at = start - self.first;
        self.chances.resize(self.chances.len().max(at + other.chances.len()), 0.0);
        for (sum, chance) in self.chances[at..].iter_mut().zip(&other.chances) {
            *sum += chance * weight;
        }
    }

    fn trim(&mut self) -> bool {
        let end = self.chances.iter().rposition(|&chance| chance > NEGLIGIBLE).map_or(0, |last| last + 1);
        self.chances.truncate(end);
        let start = self.chances.iter().position(|&chance| chance > NEGLIGIBLE).unwrap_or(0);
        self.chances.drain(..start);
        self.first += start;
        end > 0
    }
}

fn counter_for<'a>(situation: &'a Situation, dice: &[DieId]) -> Counter<'a> {
    Counter::for_species(situation, dice.iter().filter_map(|die| die.species).collect())
}

/// The chances of each total of `kind`, with everything that can count toward it doing so.
pub fn distribution(situation: &Situation, dice: &[DieId], kind: Kind) -> Distribution {
    let counter = counter_for(situation, dice);
    let scale = Scale::new(&counter, kind);
    let mut bands = BTreeMap::from([(Held::default(), Band { first: 0, chances: vec![1.0] })]);
    let takes_part = |die: &DieId| situation.purpose.admits_dragonkin() || !die.is(Species::Dragonkin);
    for (count, die) in dice.iter().copied().filter(takes_part).sorted().dedup_with_count() {
        let outcomes = outcomes(situation, die, |throw, is_last| scale.part(throw, is_last), Part::add);
        for _ in 0..count {
            let mut next = BTreeMap::<Held, Band>::new();
            for ((&held, band), &(part, chance)) in bands.iter().cartesian_product(&outcomes) {
                let Part(held, settled) = scale.settle(Part(held, 0) + part);
                next.entry(held).or_default().add(band, settled, chance);
            }
            next.retain(|_, band| band.trim());
            bands = next;
        }
    }
    let mut totals = Band { first: 0, chances: vec![0.0] };
    bands.iter().for_each(|(&held, band)| totals.add(band, scale.last_word(held), 1.0));
    Distribution(totals.chances)
}

/// The chance of `needed` melee or `needed` missile against a dragon, with every ID given to whichever gets there.
pub fn slaying_chance(situation: &Situation, dice: &[DieId], needed: u16) -> f64 {
    let counter = counter_for(situation, dice);
    let scales = [Kind::Melee, Kind::Missile].map(|kind| Scale::new(&counter, kind));
    let add = |one: [Part; 2], other: [Part; 2]| [one[0] + other[0], one[1] + other[1]];
    let slays = |parts: &[Part; 2]| {
        scales.iter().zip(parts).any(|(scale, part)| part.1.saturating_add(scale.last_word(part.0)) >= needed)
    };
    // Only the rolls that have not yet got there need following.
    type Chance = ([Part; 2], f64);
    let mut short: Vec<Chance> = vec![([Part::default(); 2], 1.0)];
    for &die in dice {
        let outcomes =
            outcomes(situation, die, |throw, _| scales.each_ref().map(|scale| scale.part(throw, false)), add);
        let step = |(state, outcome): (&Chance, &Chance)| {
            let [melee, missile] = add(state.0, outcome.0);
            ([scales[0].settle(melee), scales[1].settle(missile)], state.1 * outcome.1)
        };
        short = merged(
            short.iter().cartesian_product(&outcomes).map(step).filter(|(_, chance)| *chance > NEGLIGIBLE).collect(),
        );
        short.retain(|(parts, _)| !slays(parts));
    }
    (1.0 - short.iter().map(|(_, chance)| chance).sum::<f64>()).max(0.0)
}
