//! What a player types about a kept army, and whole armies that join a force or leave it.

use itertools::Itertools;

use super::changes::lasting;
use super::kept::{KeptForce, OWN, unknown_terrain};
use crate::dragon_dice::catalog::{DieId, TerrainDieId};
use crate::dragon_dice::roll::Adjustment;
use crate::dragon_dice::roster;
use crate::dragon_dice::rules::{Lasting, Place, Subject, Terrain, TerrainId};
use crate::dragon_dice::scene::Scene;
use crate::game::Refusal;

const MOST_EFFECTS: usize = 60;
pub(super) const MOST_TIMES: u16 = 400;

impl KeptForce {
    /// An army by itself, and where it is.
    pub fn in_scene(dice: &[DieId], scene: &Scene) -> Result<(Self, Place), Refusal> {
        let (mut kept, start) = (Self::apart(), Place::At(TerrainId(0)));
        kept.add_dice(dice, start)?;
        let place = kept.overlay(start, scene)?;
        Ok((kept, place))
    }

    /// Lays what was stated for one roll over what is kept. Gives where the army then is.
    pub(in crate::dragon_dice::aid) fn overlay(&mut self, mut place: Place, scene: &Scene) -> Result<Place, Refusal> {
        if scene.terrain.is_some() || scene.in_reserve {
            place = self.send_to(place, scene.terrain)?;
        }
        if let (true, Place::At(terrain)) = (scene.captured, place) {
            (self.board[terrain].face, self.board[terrain].holder) = (8, Some(OWN));
        }
        if !scene.dead.is_empty() {
            self.replace_dice(Place::Dead, &scene.dead)?;
        }
        // They are stated for this army, so they stay on it even if they are a terrain's.
        let on = Subject::Army(Self::army(place));
        self.board.effects.extend(scene.effects.iter().map(|&effect| Lasting { on, ..lasting(effect, place) }));
        self.board.rules = scene.edition.into();
        self.board[OWN].size = scene.size.unwrap_or(self.board[OWN].size);
        Ok(place)
    }

    /// What a roll's caption tells of an army.
    pub(in crate::dragon_dice::aid) fn scene_at(&self, place: Place) -> Scene {
        let (board, army) = (&self.board, Self::army(place));
        let stated =
            |effect: &Lasting| Adjustment { source: effect.source, modifier: effect.modifier, times: effect.times };
        Scene {
            edition: board.rules.edition,
            terrain: place.terrain().map(|terrain| board[terrain].die).filter(|die| die.is_known()),
            in_reserve: place == Place::Reserve,
            captured: board.power_of(army).is_some(),
            effects: board.effects_on(army).map(stated).collect(),
            ..Scene::default()
        }
    }

    pub fn replace_dice(&mut self, place: Place, dice: &[DieId]) -> Result<(), Refusal> {
        for piece in self.board.members(Self::army(place)).collect_vec() {
            self.remove(piece);
        }
        self.add_dice(dice, place)
    }

    /// A force that was typed is as large as all its dice.
    pub fn count_size(&mut self) {
        let dice = self.board.pieces.iter().filter(|piece| piece.place != Place::Gone).map(|piece| piece.die);
        self.board[OWN].size = self.board[OWN].size.max(roster::points(&dice.collect_vec()));
    }

    /// Where a new army of this name goes: the place of that name, or else a terrain of its own.
    pub fn make_place(&mut self, name: &str) -> Result<Place, Refusal> {
        let place = match self.place_called(name) {
            Some(place) => place,
            None => Place::At(self.free_terrain(name)?),
        };
        if self.armies.iter().all(|(_, named)| *named != place) {
            self.armies.push((name.to_owned(), place));
        }
        Ok(place)
    }

    fn free_terrain(&mut self, name: &str) -> Result<TerrainId, Refusal> {
        let is_free =
            |&place: &Place| self.dice_at(place).is_empty() && self.armies.iter().all(|(_, named)| *named != place);
        let free = self.places().into_iter().filter(is_free).filter_map(Place::terrain);
        match free.into_iter().find(|&terrain| !self.board[terrain].die.is_known()) {
            Some(terrain) => {
                name.clone_into(&mut self.board.terrain_names[usize::from(terrain.0)]);
                Ok(terrain)
            }
            None => self.add_terrain(Some(name)),
        }
    }

    /// The army now stands at this die, or with none in the reserve. It takes its own spells along, and no capture.
    pub fn send_to(&mut self, from: Place, die: Option<TerrainDieId>) -> Result<Place, Refusal> {
        let to = match (die, from) {
            (None, _) => Place::Reserve,
            (Some(_), Place::At(_)) => from,
            (Some(_), _) if self.board.terrains.len() == 1 => Place::At(TerrainId(0)),
            (Some(_), _) => Place::At(self.free_terrain(&self.title(from))?),
        };
        if let (Some(die), Place::At(terrain)) = (die, to) {
            if self.board[terrain].die.is_known() && self.board[terrain].die != die {
                self.clear_terrain(terrain);
            }
            self.board[terrain].die = die;
        }
        if to != from {
            self.lose_hold(from);
            for piece in self.board.members(Self::army(from)).collect_vec() {
                self.board[piece].place = to;
            }
            for effect in self.board.effects.iter_mut().filter(|effect| effect.on == Subject::Army(Self::army(from))) {
                effect.on = Subject::Army(Self::army(to));
            }
            self.armies.iter_mut().filter(|(_, place)| *place == from).for_each(|(_, place)| *place = to);
        }
        Ok(to)
    }

    fn lose_hold(&mut self, place: Place) {
        if let Some(terrain) = place.terrain().filter(|&terrain| self.board[terrain].holder.is_some()) {
            self.board[terrain] = Terrain { face: 7, holder: None, castle: None, ..self.board[terrain] };
        }
    }

    fn clear_terrain(&mut self, terrain: TerrainId) {
        self.board[terrain] = unknown_terrain();
        self.board.effects.retain(|effect| effect.on != Subject::Terrain(terrain));
        for dragon in self.board.dragons.iter_mut().filter(|dragon| dragon.place == Place::At(terrain)) {
            (dragon.place, dragon.held) = (if dragon.owner == OWN { Place::Pool } else { Place::Gone }, None);
        }
    }

    /// They join those in force.
    pub fn add_effects(&mut self, place: Place, effects: &[Adjustment]) -> Result<(), Refusal> {
        for effect in effects.iter().map(|&effect| lasting(effect, place)) {
            self.board.add_effect(effect);
        }
        self.check_effects()
    }

    pub(super) fn check_effects(&self) -> Result<(), Refusal> {
        if self.board.effects.len() > MOST_EFFECTS || self.board.effects.iter().any(|effect| effect.times > MOST_TIMES)
        {
            return Err(Refusal::new(format!(
                "A card holds at most {MOST_EFFECTS} effects, each {MOST_TIMES} times over. End some first."
            )));
        }
        Ok(())
    }

    pub fn end_effects(&mut self, place: Place) {
        let ended = self.board.effects_on(Self::army(place)).copied().collect_vec();
        self.board.effects.retain(|effect| !ended.contains(effect));
    }

    /// Takes in an army that was kept apart, with its dead. Gives where it stands.
    pub fn take_in(&mut self, name: &str, other: &Self) -> Result<Place, Refusal> {
        let main = other.first_place();
        let place = if main == Place::Reserve { main } else { self.make_place(name)? };
        self.copy_army(&other.board, Self::army(main), place)?;
        for piece in other.board.pieces.iter().filter(|piece| ![main, Place::Gone].contains(&piece.place)) {
            self.add_dice(&[piece.die], if piece.place.terrain().is_some() { place } else { piece.place })?;
        }
        self.count_size();
        self.check_effects().map(|()| place)
    }

    /// Gives up an army, to be kept apart. The dead stay.
    pub fn give_up(&mut self, place: Place) -> Result<Self, Refusal> {
        let apart = Self::cut_from(&self.board, Self::army(place))?;
        self.replace_dice(place, &[])?;
        self.board.effects.retain(|effect| effect.on != Subject::Army(Self::army(place)));
        self.lose_hold(place);
        self.armies.retain(|(_, named)| *named != place);
        Ok(apart)
    }

    /// Hands dice to an army that is kept by itself.
    pub fn hand_over(&mut self, from: Place, dice: &[DieId], other: &mut Self) -> Result<(), Refusal> {
        for &die in dice {
            let piece = self.board.members(Self::army(from)).find(|&piece| self.board[piece].die == die);
            self.remove(piece.ok_or_else(|| Refusal::new(format!("There is no {die} there any more.")))?);
            other.add_dice(&[die], other.first_place())?;
        }
        if !self.board.exists(Self::army(from)) {
            self.lose_hold(from);
        }
        Ok(())
    }
}
