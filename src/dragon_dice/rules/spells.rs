//! Resolving a spell that has been announced and not dispelled.

use itertools::Itertools;

use super::referee::{Flow, Halt, Referee};
use super::step::{Death, Growth, Trial};
use super::{
    Army, Board, Casting, Choice, Event, Lasting, PieceId, Pieces, Place, Roll, Step, Subject, TerrainId, Until,
};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Aim, Kind, Modifier, SpellEffect, SpellId};
use crate::dragon_dice::roll::Purpose;
use crate::game::Seat;

/// A flood can lower a terrain only once in a turn.
fn lowered(terrain: TerrainId, spell: SpellId) -> Lasting {
    Lasting::new(spell, Modifier::Lowered, Subject::Terrain(terrain), Until::EndOfTurn)
}

impl Board {
    pub fn can_lower(&self, terrain: TerrainId, spell: SpellId) -> bool {
        self[terrain].face > 1 && !self.effects.contains(&lowered(terrain, spell))
    }
}

impl Referee<'_> {
    /// The units that the spell is aimed at, and that are still there.
    fn remaining_units(&self, caster: Seat, casting: &Casting) -> Pieces {
        let still_there = |&unit: &PieceId| match (casting.target, casting.spell.target) {
            (Choice::Army(army), _) => self.board.army_of(unit) == army,
            (_, Some(Aim::OwnDead)) => self.board[unit].place == Place::Dead,
            (_, Some(Aim::PooledDragonkin)) => self.board[unit].place == Place::Pool,
            _ => {
                self.board[unit].place.in_play() && !self.board.shields(self.board.army_of(unit), casting.spell, caster)
            }
        };
        casting.units.iter().copied().chain(casting.target.piece()).filter(still_there).collect()
    }

    pub(super) fn cast(&mut self, caster: Army, casting: &Casting) -> Flow {
        let Casting { spell, times, target, .. } = *casting;
        let (source, effect) =
            (Source::Spell(spell), spell.does.ok_or(Halt::Broken("a spell with no effect was announced"))?);
        let units = self.remaining_units(caster.seat, casting);
        let gone = match target {
            _ if effect == SpellEffect::Join && !self.board.exists(caster) => true,
            Choice::Army(army) if casting.units.is_empty() => army.place.in_play() && !self.board.exists(army),
            Choice::Army(_) | Choice::Piece(_) => units.is_empty(),
            _ => false,
        };
        if gone || !self.board.rules.has(spell) {
            self.tell(|| Event::Wasted(source));
            return Ok(());
        }
        self.tell(|| Event::Used(source));
        let terrain = target.place().and_then(Place::terrain);
        let armies_there = |referee: &Self, terrain: TerrainId| {
            let seats = [caster.seat].into_iter().chain(referee.board.rivals(caster.seat));
            seats.map(|seat| Army::at(seat, terrain)).filter(|&army| referee.board.exists(army)).collect_vec()
        };
        match (effect, terrain) {
            (SpellEffect::Lasting(modifier), _) => self.enchant(caster.seat, casting, modifier)?,
            (SpellEffect::Damage(damage), _) => {
                let armies = match terrain {
                    Some(terrain) => armies_there(self, terrain),
                    None => target.army().into_iter().collect(),
                };
                for army in armies {
                    self.strike(army, damage * times, source);
                }
            }
            (SpellEffect::Trial(fate), _) => {
                self.put_on_trial(Trial { damage: times, ..Trial::new(units, fate, Death::by(spell), caster) });
            }
            (SpellEffect::Flood(needed), Some(terrain)) => {
                let enemies = self.board.facing(Army::at(caster.seat, terrain)).collect_vec();
                for &army in &enemies {
                    self.roll(Roll::new(army, Purpose::Plain(Kind::Maneuver)).by(spell));
                }
                self.then(Step::Flood { terrain, spell, needed: needed * times, rolls: enemies.len() as u8 });
            }
            (SpellEffect::Tide(needed), Some(terrain)) => {
                let armies = armies_there(self, terrain);
                for &army in &armies {
                    self.roll(Roll { threat: needed * times, ..Roll::new(army, Purpose::AnswerTide).by(spell) });
                }
                self.then(Step::Flood { terrain, spell, needed: needed * times, rolls: armies.len() as u8 });
            }
            (SpellEffect::Flood(_) | SpellEffect::Tide(_), None) => return Err(Halt::Broken("a flood has no terrain")),
            (SpellEffect::Move, _) => self.then(Step::Move {
                units,
                to: casting.to.ok_or(Halt::Broken("a move has no destination"))?,
                source,
            }),
            (SpellEffect::Join, _) => self.shift(&units, caster.place, source),
            (SpellEffect::Promote, _) => {
                let growth = Growth { recruits: false, unit: units.first().copied(), ..Growth::of(times, source) };
                self.then(Step::Grow { armies: units.iter().map(|&unit| self.board.army_of(unit)).collect(), growth });
            }
            (SpellEffect::Summon, _) => self.move_dragon(
                target.dragon().ok_or(Halt::Broken("a summons has no dragon"))?,
                casting.to.ok_or(Halt::Broken("a summons has no destination"))?,
                source,
            ),
            (SpellEffect::RecoverMinor, _) => self.restore(target, caster, source),
        }
        Ok(())
    }

    fn enchant(&mut self, caster: Seat, casting: &Casting, modifier: Modifier) -> Flow {
        let on = match casting.target {
            Choice::Army(army) => Subject::Army(army),
            Choice::Place(Place::At(terrain)) => Subject::Terrain(terrain),
            _ => return Err(Halt::Broken("a lasting spell has no army or terrain")),
        };
        self.begin(Lasting {
            times: casting.times,
            ..Lasting::new(casting.spell, modifier, on, Until::TurnOf(caster))
        });
        Ok(())
    }

    pub(super) fn flood(&mut self, terrain: TerrainId, spell: SpellId, needed: u16, rolls: u8) -> Flow {
        let first = self.rolls.len().checked_sub(rolls.into()).ok_or(Halt::Broken("a flood has lost its rolls"))?;
        let soaked = self.rolls[first..].iter().filter(|roll| roll.purpose == Purpose::AnswerTide);
        for (army, saves) in soaked.map(|roll| (roll.army, roll.totals[Kind::Save])).collect_vec() {
            self.harm_after_saves(army, needed.saturating_sub(saves), spell.into());
        }
        if self.best_maneuver(rolls)? < needed && self.board.can_lower(terrain, spell) {
            self.set_face(terrain, self.board[terrain].face - 1, Some(spell.into()));
            self.board.effects.push(lowered(terrain, spell));
        } else {
            self.tell(|| Event::Withstood { terrain, source: spell.into() });
        }
        Ok(())
    }
}
