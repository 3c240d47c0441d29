//! Units that roll alone, one after another, and then meet their fates together.

use super::referee::{Flow, Halt, Referee};
use super::step::{Death, Trial};
use super::{Choice, Event, Lasting, PieceId, Pieces, Place, Roll, Step, Subject, Until};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Fate, Icon, Kind, Modifier, Test, UnitOutcome};
use crate::dragon_dice::roll::{Purpose, Situation};

/// What comes next for a unit on trial.
enum Next {
    Rolls(Purpose),
    Settled(UnitOutcome),
}

impl Referee<'_> {
    pub(super) fn put_on_trial(&mut self, trial: Trial) {
        if !trial.units.is_empty() {
            self.tell(|| Event::Targeted { units: trial.units.clone(), source: trial.death.source });
            self.then(Step::Trial(Box::new(trial)));
        }
    }

    pub(super) fn trial(&mut self, trial: &Trial) -> Flow {
        let mut trial = trial.clone();
        let source = trial.death.source;
        while let Some(&unit) = trial.units.get(trial.outcomes.len()) {
            let can_roll = self.board.rolls_alone(unit);
            let next = match trial.fate.test {
                _ if matches!(self.board[unit].place, Place::Buried | Place::Gone) => {
                    Next::Settled(UnitOutcome::Spared)
                }
                Test::None => Next::Settled(trial.fate.fail),
                Test::Unsavable => Next::Settled(trial.judged(!self.hurt(unit, trial.damage))),
                Test::Damage if self.is_harmless(unit, trial.damage, source) => Next::Settled(trial.fate.pass),
                Test::Id | Test::NotId => {
                    let shows_id = can_roll && self.rolls_its_id(unit, source);
                    Next::Settled(trial.judged(can_roll && shows_id == (trial.fate.test == Test::Id)))
                }
                Test::Save | Test::Damage | Test::Scare => Next::Rolls(Purpose::Alone(Kind::Save)),
                Test::Maneuver => Next::Rolls(Purpose::Alone(Kind::Maneuver)),
                Test::Melee | Test::Hug => Next::Rolls(Purpose::Alone(Kind::Melee)),
                Test::Coil => Next::Rolls(Purpose::AnswerCoil),
            };
            match next {
                Next::Settled(outcome) => trial.outcomes.push(outcome),
                Next::Rolls(purpose) => {
                    let threat = trial.damage;
                    self.roll(Roll { threat, ..Roll::new(self.board.army_of(unit), purpose).by(source).of([unit]) });
                    self.then(Step::Verdict(Box::new(trial)));
                    return Ok(());
                }
            }
        }
        self.apply_outcomes(&trial)
    }

    /// A spell's damage needs no save roll if it cannot kill the unit, and no later spell is aimed there.
    fn is_harmless(&self, unit: PieceId, damage: u16, source: Source) -> bool {
        let is_aimed_there =
            |step: &Step| matches!(step, Step::Cast { casting, .. } if casting.target == Choice::Piece(unit));
        matches!(source, Source::Spell(_))
            && damage + self.board.wounds_of(Subject::Unit(unit)) < self.board.die(unit).health
            && !self.steps_ahead().any(is_aimed_there)
    }

    /// A one-element champion's Logo is an ID too, except in the DUA, where only SAIs that give saves work.
    fn rolls_its_id(&mut self, unit: PieceId, source: Source) -> bool {
        let is_in_play = self.board[unit].place.in_play();
        let no_save_roll = Situation::new(self.board.rules, Purpose::Alone(Kind::Maneuver));
        self.rolls_face(unit, source, |throw| {
            throw.shown().icon == Icon::Id || (is_in_play && no_save_roll.shows_id(throw))
        })
    }

    pub(super) fn verdict(&mut self, trial: &Trial) -> Flow {
        let roll = self.take_roll()?;
        let mut trial = trial.clone();
        let unit = *trial.units.get(trial.outcomes.len()).ok_or(Halt::Broken("a unit rolled that was not on trial"))?;
        let outcome = match trial.fate.test {
            Test::Scare if roll.throws.iter().any(|throw| throw.shown().icon == Icon::Id) => UnitOutcome::Dies,
            Test::Damage | Test::Coil | Test::Hug => {
                trial.judged(!self.hurt(unit, trial.damage.saturating_sub(roll.totals[Kind::Save])))
            }
            _ => trial.judged(roll.totals.0.iter().any(|&total| total > 0)),
        };
        trial.outcomes.push(outcome);
        let blow = if matches!(trial.fate.test, Test::Coil | Test::Hug) { roll.totals[Kind::Melee] } else { 0 };
        let (slain, death) = (trial.striker.filter(|&striker| self.hurt(striker, blow)), Death::by(trial.death.source));
        self.then(Step::Trial(Box::new(trial)));
        if let Some(striker) = slain {
            self.then(Step::Kill { units: [striker].into_iter().collect(), death });
        }
        Ok(())
    }

    fn apply_outcomes(&mut self, trial: &Trial) -> Flow {
        let (death, source) = (trial.death, trial.death.source);
        for (at, &outcome) in trial.outcomes.iter().enumerate() {
            if trial.outcomes[..at].contains(&outcome) {
                continue;
            }
            let units: Pieces =
                trial.units.iter().zip(&trial.outcomes).filter(|pair| *pair.1 == outcome).map(|pair| *pair.0).collect();
            match outcome {
                UnitOutcome::Spared => self.tell(|| Event::Spared { units, source }),
                UnitOutcome::Buried => self.then(Step::Bury { units, death }),
                UnitOutcome::Flees => self.then(Step::Move { units, to: Place::Reserve, source }),
                UnitOutcome::FleesUnlessSaved => self.then(Step::Trial(Box::new(Trial::new(
                    units,
                    Fate::new(Test::Save, UnitOutcome::Flees),
                    death,
                    trial.by,
                )))),
                UnitOutcome::Held | UnitOutcome::Stunned => {
                    let modifier = if outcome == UnitOutcome::Held { Modifier::Held } else { Modifier::Stunned };
                    for unit in units.into_iter().filter(|&unit| self.board[unit].place.in_play()).collect::<Pieces>() {
                        self.begin(Lasting::new(source, modifier, Subject::Unit(unit), Until::TurnOf(trial.by.seat)));
                    }
                }
                UnitOutcome::Charmed => {
                    let army = self.board.army_of(trial.units[at]);
                    let attack = self.top_roll_mut()?;
                    let fresh: Pieces = units.into_iter().filter(|unit| !attack.charmed.contains(unit)).collect();
                    attack.charmed.extend_from_slice(&fresh);
                    self.roll(Roll::new(army, Purpose::Apart(Kind::Melee)).by(source).of(fresh));
                    self.then(Step::Charmed);
                }
                UnitOutcome::Dies
                | UnitOutcome::DiesBuried
                | UnitOutcome::DiesBuriedUnlessSaved
                | UnitOutcome::DiesBuriedOnId => {
                    self.then(Step::Kill {
                        units,
                        death: Death { burial: outcome.death().unwrap_or_default(), ..death },
                    });
                }
            }
        }
        Ok(())
    }
}
