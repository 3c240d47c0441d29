//! Units that roll alone, one after another, and then meet their fates together.

use serde::{Deserialize, Serialize};

use super::death::Death;
use super::referee::{Flow, Halt, Referee};
use super::*;
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Doom, Fate, Icon, Kind, Modifier, Test};
use crate::dragon_dice::roll::{Purpose, Situation};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub units: Pieces,
    /// One for each unit that has been tried.
    pub dooms: Vec<Doom>,
    pub fate: Fate,
    pub death: Death,
    pub by: Army,
    pub damage: u16,
    /// The unit that Coil or Hug exposes to a blow in return.
    pub striker: Option<PieceId>,
}

impl Trial {
    pub fn new(units: Pieces, fate: Fate, death: Death, by: Army) -> Self {
        let death = Death { sequel: fate.then.map(|sequel| (sequel, by)), ..death };
        Self { units, dooms: Vec::new(), fate, death, by, damage: 0, striker: None }
    }

    fn judged(&self, passed: bool) -> Doom {
        if passed { self.fate.pass } else { self.fate.fail }
    }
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
        while let Some(&unit) = trial.units.get(trial.dooms.len()) {
            let can_roll = self.board.rolls_alone(unit);
            let purpose = match trial.fate.test {
                _ if matches!(self.board[unit].place, Place::Buried | Place::Gone) => Err(Doom::Spared),
                Test::None => Err(trial.fate.fail),
                Test::Unsavable => Err(trial.judged(!self.hurt(unit, trial.damage))),
                Test::Damage if self.is_harmless(unit, trial.damage, source) => Err(trial.fate.pass),
                Test::Id | Test::NotId => {
                    let shows_id = can_roll && self.rolls_its_id(unit, source);
                    Err(trial.judged(can_roll && shows_id == (trial.fate.test == Test::Id)))
                }
                Test::Save | Test::Damage | Test::Scare => Ok(Purpose::Alone(Kind::Save)),
                Test::Maneuver => Ok(Purpose::Alone(Kind::Maneuver)),
                Test::Melee | Test::Hug => Ok(Purpose::Alone(Kind::Melee)),
                Test::Coil => Ok(Purpose::AnswerCoil),
            };
            match purpose {
                Err(doom) => trial.dooms.push(doom),
                Ok(purpose) => {
                    let threat = trial.damage;
                    self.roll(Roll { threat, ..Roll::new(self.board.army_of(unit), purpose).by(source).of([unit]) });
                    self.then(Step::Verdict(Box::new(trial)));
                    return Ok(());
                }
            }
        }
        self.pass_sentence(&trial)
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
        let throw = self.bare_throw(unit, source);
        let no_save_roll = Situation::new(self.board.rules, Purpose::Alone(Kind::Maneuver));
        throw.shown().icon == Icon::Id || (self.board[unit].place.in_play() && no_save_roll.shows_id(&throw))
    }

    pub(super) fn verdict(&mut self, trial: &Trial) -> Flow {
        let roll = self.take_roll()?;
        let mut trial = trial.clone();
        let unit = *trial.units.get(trial.dooms.len()).ok_or(Halt::Broken("a unit rolled that was not on trial"))?;
        let doom = match trial.fate.test {
            Test::Scare if roll.throws.iter().any(|throw| throw.shown().icon == Icon::Id) => Doom::Dies,
            Test::Damage | Test::Coil | Test::Hug => {
                trial.judged(!self.hurt(unit, trial.damage.saturating_sub(roll.totals[Kind::Save])))
            }
            _ => trial.judged(roll.totals.0.iter().any(|&total| total > 0)),
        };
        trial.dooms.push(doom);
        let blow = if matches!(trial.fate.test, Test::Coil | Test::Hug) { roll.totals[Kind::Melee] } else { 0 };
        let (slain, death) = (trial.striker.filter(|&striker| self.hurt(striker, blow)), Death::by(trial.death.source));
        self.then(Step::Trial(Box::new(trial)));
        if let Some(striker) = slain {
            self.then(Step::Kill { units: [striker].into_iter().collect(), death });
        }
        Ok(())
    }

    fn pass_sentence(&mut self, trial: &Trial) -> Flow {
        let (death, source) = (trial.death, trial.death.source);
        for (at, &doom) in trial.dooms.iter().enumerate() {
            if trial.dooms[..at].contains(&doom) {
                continue;
            }
            let units: Pieces =
                trial.units.iter().zip(&trial.dooms).filter(|pair| *pair.1 == doom).map(|pair| *pair.0).collect();
            match doom {
                Doom::Spared => self.tell(|| Event::Spared { units, source }),
                Doom::Buried => self.then(Step::Bury { units, death }),
                Doom::Flees => self.then(Step::Move { units, to: Place::Reserve, source }),
                Doom::FleesUnlessSaved => self.then(Step::Trial(Box::new(Trial::new(
                    units,
                    Fate::new(Test::Save, Doom::Flees),
                    death,
                    trial.by,
                )))),
                Doom::Held | Doom::Stunned => {
                    let modifier = if doom == Doom::Held { Modifier::Held } else { Modifier::Stunned };
                    for unit in units.into_iter().filter(|&unit| self.board[unit].place.in_play()).collect::<Pieces>() {
                        self.begin(Lasting::new(source, modifier, Subject::Unit(unit), Until::TurnOf(trial.by.seat)));
                    }
                }
                Doom::Charmed => {
                    let army = self.board.army_of(trial.units[at]);
                    let attack = self.top_roll_mut()?;
                    let fresh: Pieces = units.into_iter().filter(|unit| !attack.charmed.contains(unit)).collect();
                    attack.charmed.extend_from_slice(&fresh);
                    self.roll(Roll::new(army, Purpose::Apart(Kind::Melee)).by(source).of(fresh));
                    self.then(Step::Charmed);
                }
                Doom::Dies | Doom::DiesBuried | Doom::DiesBuriedUnlessSaved | Doom::DiesBuriedOnId => {
                    self.then(Step::Kill { units, death: Death { burial: doom.death().unwrap_or_default(), ..death } });
                }
            }
        }
        Ok(())
    }
}
