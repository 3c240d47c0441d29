//! Steps 5 to 10 in a game, with what the roller decides in a combination roll.

use itertools::Itertools;

use super::referee::{Flow, Halt, Referee};
use super::{About, Choice, DragonAttack, Event, PieceId, Roll, Step, Topic};
use crate::dragon_dice::budget::{Budget, OverBudget};
use crate::dragon_dice::catalog::{ByKind, Kind};
use crate::dragon_dice::roll::{Counter, Purpose, Situation, Throw, best_splits, chains, unit_doublers};

/// What one step may spend on leaving out units that are not worth doubling. Past it, the roller is offered all.
const WEIGHING_STEPS: usize = 100_000_000;

/// What one way of sharing out results comes to.
#[derive(Clone, Copy, Debug)]
struct Share {
    totals: ByKind<u16>,
    /// What its player may want or not: dragons slain, or the flood stopped.
    brings_about: (u16, u16),
    dealt: u16,
    saved: u16,
}

impl Share {
    fn is_as_good_as(&self, other: &Self) -> bool {
        self.brings_about == other.brings_about && self.dealt >= other.dealt && self.saved >= other.saved
    }
}

/// Leaves out each that another is as good as. Of equals, the first stays.
fn unbeaten<T>(all: Vec<T>, is_as_good_as: impl Fn(&T, &T) -> bool) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for next in all {
        if !kept.iter().any(|earlier| is_as_good_as(earlier, &next)) {
            kept.retain(|earlier| !is_as_good_as(&next, earlier));
            kept.push(next);
        }
    }
    kept
}

impl Referee<'_> {
    pub(super) fn total(&mut self) -> Flow {
        let roll = self.top_roll()?;
        let (army, purpose) = (roll.army, roll.purpose);
        let situation = self.board.situation(roll);
        if let Ok(kind) = purpose.kinds().iter().exactly_one() {
            let counter = Counter::new(&situation, &roll.throws);
            let worth = counter.worth(&roll.throws, kind);
            let roll = self.top_roll_mut()?;
            (roll.totals[kind], roll.counted) = (counter.total(&worth, kind), true);
            self.tell(|| Event::Total { army, purpose, kind, sum: counter.sum(&worth, kind) });
            return Ok(());
        }
        let doubled = self.ask_doubled(roll, &situation)?;
        let totals = self.ask_totals(roll, &situation, &doubled)?;
        let roll = self.top_roll_mut()?;
        (roll.totals, roll.counted) = (totals, true);
        self.tell(|| Event::Totals { army, purpose, totals });
        Ok(())
    }

    fn ask_totals(&self, roll: &Roll, situation: &Situation, doubled: &[u16]) -> Flow<ByKind<u16>> {
        let mut failure = Halt::Broken("the results cannot be shared out");
        let choices = || match self.shares(roll, situation, doubled, self.budget) {
            Ok(shares) => shares.into_iter().map(|share| Choice::Totals(share.totals)).collect(),
            Err(over) => {
                failure = over.into();
                Vec::new()
            }
        };
        match self.ask_among(roll.army.seat, Topic { about: About::Totals, source: roll.source }, choices)? {
            Choice::Totals(totals) => Ok(totals),
            _ => Err(failure),
        }
    }

    /// The unit that each Wilding and Elevate helps. In a roll for one kind the best is plain, and nobody is asked.
    fn ask_doubled(&self, roll: &Roll, situation: &Situation) -> Flow<Vec<u16>> {
        let (mut doubled, budget) = (Vec::new(), Budget::of(WEIGHING_STEPS));
        for (source, _) in unit_doublers(situation, &roll.throws) {
            self.budget.spend(500 * roll.throws.len())?;
            let worth_doubling = || {
                let before = budget.spent().min(WEIGHING_STEPS);
                let units = self.worth_doubling(roll, situation, &doubled, &budget);
                // Counted at once, since the step ends here if it has to ask.
                self.budget.record(budget.spent().min(WEIGHING_STEPS) - before);
                units.into_iter().map(PieceId).map(Choice::Piece)
            };
            match self.ask_among(roll.army.seat, About::Doubled.by(source), worth_doubling)? {
                Choice::Piece(unit) => doubled.push(unit.0),
                _ => break,
            }
        }
        Ok(doubled)
    }

    /// The units whose doubling could give something that no other's can.
    fn worth_doubling(&self, roll: &Roll, situation: &Situation, doubled: &[u16], budget: &Budget) -> Vec<u16> {
        let likeness = |chain: &&[Throw]| {
            let faces =
                chain.iter().map(|throw| (throw.face.count, throw.face.icon, throw.used_as, throw.spent, throw.void));
            (chain[0].die, faces.collect_vec(), doubled.contains(&chain[0].piece).then_some(chain[0].piece))
        };
        let units = chains(&roll.throws).filter(|chain| !chain[0].die.is_item());
        let units = units.unique_by(likeness).map(|chain| chain[0].piece).collect_vec();
        let with = |&unit: &u16| {
            let shares = self.shares(roll, situation, &[doubled, &[unit]].concat(), budget)?;
            budget.spend(units.len() * shares.len().pow(2))?;
            Ok::<_, OverBudget>((unit, shares))
        };
        let covers = |(_, own): &(u16, Vec<Share>), (_, others): &(u16, Vec<Share>)| {
            others.iter().all(|other| own.iter().any(|share| share.is_as_good_as(other)))
        };
        match units.iter().map(with).collect() {
            Ok(weighed) => unbeaten(weighed, covers).into_iter().map(|(unit, _)| unit).collect(),
            Err(_) => units,
        }
    }

    /// One for each outcome that the roller could prefer, those that bring most about first.
    fn shares(
        &self,
        roll: &Roll,
        situation: &Situation,
        doubled: &[u16],
        budget: &Budget,
    ) -> Result<Vec<Share>, OverBudget> {
        let can_stop_the_tide = roll.purpose == Purpose::AnswerTide && self.tide_would_lower_the_terrain();
        let judge = |totals: ByKind<u16>| {
            let (brings_about, dealt) = match (roll.purpose, self.dragon_attack.as_ref()) {
                (Purpose::AnswerDragons, Some(dragon_attack)) => {
                    let (slain, toughest) = (
                        dragon_attack.slayable(&self.board, &totals),
                        dragon_attack.toughest_slayable(&self.board, &totals),
                    );
                    // A dragon is worth sparing for its own sake where it will attack an enemy next.
                    if self.board.facing(roll.army).next().is_some() { ((slain, toughest), 0) } else { ((0, 0), slain) }
                }
                (Purpose::AnswerTide, _) => {
                    ((u16::from(can_stop_the_tide && totals[Kind::Maneuver] >= roll.threat), 0), 0)
                }
                // No unit has more health than this.
                (Purpose::AnswerCoil, _) => ((0, 0), totals[Kind::Melee].min(4)),
                _ => ((0, 0), totals[Kind::Melee]),
            };
            Share { totals, brings_about, dealt, saved: totals[Kind::Save].min(roll.threat) }
        };
        // Each doubler that has no unit yet looks through all the dice, and asks of each whether another covers it.
        let doublers = unit_doublers(situation, &roll.throws).len();
        budget.spend((1 + doublers.saturating_sub(doubled.len())) * roll.throws.len() * (300 + 8 * doublers))?;
        let splits = best_splits(&Counter::doubling_units(situation, &roll.throws, doubled), &roll.throws, budget)?;
        budget.spend(splits.len() * self.dragon_attack.as_ref().map_or(200, DragonAttack::slayable_cost))?;
        let shares = splits.into_iter().map(judge);
        let ranked = shares.sorted_by_key(|share| std::cmp::Reverse((share.brings_about, share.dealt, share.saved)));
        Ok(unbeaten(ranked.collect(), Share::is_as_good_as))
    }

    /// Whether the terrain can drop, and no army that has rolled already has stopped it.
    fn tide_would_lower_the_terrain(&self) -> bool {
        let stops = |roll: &Roll| {
            roll.purpose == Purpose::AnswerTide && roll.counted && roll.totals[Kind::Maneuver] >= roll.threat
        };
        let can_drop = self.steps_ahead().find_map(|step| match *step {
            Step::Flood { terrain, spell, .. } => Some(self.board.can_lower(terrain, spell)),
            _ => None,
        });
        can_drop == Some(true) && !self.rolls.iter().any(stops)
    }
}
