//! What a player should know before a choice that is likely to hurt them, or that can do nothing.

use super::Words;
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Ability, Aim, Modifier, Species, SpellEffect, SpellId, Test, UnitOutcome};
use crate::dragon_dice::rules::{About, Army, Ask, Choice, Deed, Place, SpellList, State, Subject, TerrainId};
use crate::game::Seat;

pub(super) const LOSES_CAPTURE: &str = "You would lose your capture";

/// Whether an army is better off under it.
fn is_a_boon(modifier: Modifier) -> bool {
    matches!(
        modifier,
        Modifier::Add { .. }
            | Modifier::DoubleBest(_)
            | Modifier::CountsAs(_)
            | Modifier::SecondChance
            | Modifier::OpenGrave
            | Modifier::Regrowth
            | Modifier::Fog(_)
    )
}

impl Words<'_> {
    pub(super) fn warning(&self, state: &State, ask: &Ask, choice: Choice, budget: &Budget) -> Option<String> {
        let own = |place: Place| Army { seat: ask.seat, place };
        let holds = |place: Place| self.board.power_of(own(place)).is_some();
        match (ask.topic.about, choice) {
            (_, Choice::Do(place, Deed::Maneuver)) if holds(place) => Some(LOSES_CAPTURE.to_owned()),
            // With several units, the warning waits for Retreat all, or for the question of who goes.
            (_, Choice::Retreat(terrain)) if self.board.movable(own(Place::At(terrain))).count() > 1 => None,
            (_, Choice::Retreat(terrain) | Choice::Fly(terrain)) => self.leaving(own(Place::At(terrain))),
            (_, Choice::Reinforce(terrain)) => self.arriving(own(Place::At(terrain))),
            (_, Choice::Ride(dragon)) => self.leaving(own(self.board[dragon].place)),
            (About::Destination, Choice::Place(place)) if state.is_summoning(ask) => {
                self.board.exists(own(place)).then(|| "The dragon would attack your own army there".to_owned())
            }
            (About::Destination, Choice::Place(_)) if matches!(ask.topic.source, Some(Source::Sai(_))) => {
                self.leaving(state.rolls().last()?.army)
            }
            (About::Spell, Choice::Pass) => {
                let list = state.spell_list()?;
                let is_doubtful = (0..list.castings.len()).any(|at| self.listed_warning(list, at).is_some());
                is_doubtful.then(|| "A spell on your list may do nothing, or hurt you".to_owned())
            }
            (About::SpellTarget, target) => {
                let (Source::Spell(spell), list) = (ask.topic.source?, state.spell_list()?) else { return None };
                self.casting_warning(list, spell, target, state.most_castings(spell, target, budget)?)
            }
            (About::Times(spell), Choice::Number(times)) => {
                let (_, target) = state.draft(ask.seat).find(|(topic, _)| topic.about == About::SpellTarget)?;
                self.too_little(state.spell_list()?, spell, target, times)
            }
            _ => None,
        }
    }

    /// For dice that would form a new army.
    pub(super) fn arriving(&self, army: Army) -> Option<String> {
        let wild = self.board.dragons_at(army.place).find(|&dragon| self.board[dragon].held.is_none())?;
        (!self.board.exists(army)).then(|| format!("The {} is there, and may attack them", self.board[wild].die))
    }

    /// A reserve is safe from most things, so a player will not expect this.
    pub(super) fn danger_in_reserve(&self, seat: Seat) -> Option<String> {
        let board = self.board;
        let can_mutate = |&rival: &Seat| {
            board.dead_count(rival, Species::SwampStalkers, 1) > 0
                && board.armies_at_terrains(rival).any(|army| board.can_use(army, Ability::Mutate))
        };
        let rival = board.rivals(seat).find(can_mutate)?;
        Some(format!("⚠️ {}'s Mutate can kill units in your reserve.", self.name(rival)))
    }

    pub(super) fn leaving(&self, army: Army) -> Option<String> {
        self.board.power_of(army)?;
        Some(format!("If every unit leaves, you lose your capture of {}", self.place(army.place)))
    }

    /// For a casting that is on the list, given the others there.
    pub(super) fn listed_warning(&self, list: &SpellList, at: usize) -> Option<String> {
        let casting = &list.castings[at];
        match (casting.target, casting.to) {
            (Choice::Dragon(_), Some(to)) if self.board.exists(list.army.beside(to)) => {
                Some("The dragon would attack your own army there".to_owned())
            }
            _ => self.casting_warning(&list.without(at), casting.spell, casting.target, casting.times),
        }
    }

    /// For a casting that would join the list.
    pub(super) fn casting_warning(
        &self,
        list: &SpellList,
        spell: SpellId,
        target: Choice,
        times: u16,
    ) -> Option<String> {
        let (board, seat) = (self.board, list.army.seat);
        let on = match target {
            Choice::Army(army) => Some(Subject::Army(army)),
            Choice::Place(Place::At(terrain)) => Some(Subject::Terrain(terrain)),
            _ => None,
        };
        let is_in_force = board.effects.iter().any(|effect| effect.source == spell.into() && Some(effect.on) == on);
        let warning = match (spell.does?, target) {
            (SpellEffect::Lasting(_), _) if is_in_force && !spell.stacks => "It is in force there already",
            (SpellEffect::Lasting(modifier), Choice::Army(army)) if is_a_boon(modifier) && army.seat != seat => {
                "It would help an enemy"
            }
            (SpellEffect::Promote, Choice::Piece(unit)) if board[unit].owner != seat => "It would help an enemy",
            (SpellEffect::Trial(_), Choice::Army(army)) if army.seat == seat => "Those are your own units",
            (SpellEffect::Trial(_), Choice::Piece(_)) => return self.too_little(list, spell, target, times),
            (SpellEffect::Move, Choice::Army(army)) => return self.leaving(army),
            (SpellEffect::Move, Choice::Piece(unit)) if board.units(board.army_of(unit)).count() == 1 => {
                return self.leaving(board.army_of(unit));
            }
            (effect, Choice::Place(Place::At(terrain))) => self.terrain_warning(list, spell, effect, terrain)?,
            _ => return None,
        };
        Some(warning.to_owned())
    }

    fn terrain_warning(
        &self,
        list: &SpellList,
        spell: SpellId,
        effect: SpellEffect,
        terrain: TerrainId,
    ) -> Option<&'static str> {
        let (board, own) = (self.board, Army::at(list.army.seat, terrain));
        let (has_own, has_enemy) = (board.exists(own), board.facing(own).next().is_some());
        match effect {
            SpellEffect::Flood(_) if !board.can_lower(terrain, spell) => Some("It cannot turn that terrain any lower"),
            SpellEffect::Flood(_) | SpellEffect::Tide(_) if board.power_of(own).is_some() => {
                Some("It could cost you your capture")
            }
            SpellEffect::Flood(_) if has_own && !has_enemy => Some("Only your own army is there to be set back"),
            SpellEffect::Lasting(modifier) if is_a_boon(modifier) => (!has_own).then_some("You have no army there"),
            SpellEffect::Lasting(_) | SpellEffect::Damage(_) if !has_enemy && has_own => {
                Some("Only your own army is there to suffer")
            }
            SpellEffect::Lasting(_) | SpellEffect::Damage(_) if !has_enemy => Some("No army is there"),
            SpellEffect::Damage(_) | SpellEffect::Tide(_) if has_own => Some("It also strikes your own army there"),
            _ => None,
        }
    }

    /// Damage to one unit that cannot kill it.
    fn too_little(&self, list: &SpellList, spell: SpellId, target: Choice, times: u16) -> Option<String> {
        let (Some(SpellEffect::Trial(fate)), Some(Aim::EnemyUnit), Choice::Piece(unit)) =
            (spell.does, spell.target, target)
        else {
            return None;
        };
        let (damage, health) = (list.damage_to(unit) + times, self.board.die(unit).health);
        let only_kills = matches!(fate.test, Test::Damage | Test::Unsavable) && fate.pass == UnitOutcome::Spared;
        (only_kills && damage < health).then(|| format!("{damage} damage cannot kill a unit of {health} health"))
    }
}
