//! Which lasting effects touch an army or a unit, and what they keep it from.

use super::{Army, Board, Lasting, PieceId, Place, Subject, Until};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{EighthFace, Element, Modifier, Species, SpellId};
use crate::game::Seat;

impl Board {
    /// Whether a Temple keeps this player's spell off an army and its units.
    pub fn shields(&self, army: Army, spell: SpellId, caster: Seat) -> bool {
        caster != army.seat && spell.element == Some(Element::Death) && self.wields(army, EighthFace::Temple)
    }

    /// The effects on an army, and those on its terrain, that touch it now.
    pub fn effects_on(&self, army: Army) -> impl Iterator<Item = &Lasting> + '_ {
        self.effects.iter().filter(move |effect| {
            let covers = match effect.on {
                Subject::Army(other) => other == army,
                Subject::Terrain(terrain) => army.place == Place::At(terrain),
                Subject::Unit(_) => false,
            };
            // A spell lasts until its caster's turn, which is how the caster is known.
            match (effect.source, effect.until) {
                (Source::Spell(spell), Until::TurnOf(caster)) => covers && !self.shields(army, spell, caster),
                _ => covers,
            }
        })
    }

    pub fn under(&self, army: Army, modifier: Modifier) -> Option<Source> {
        self.effects_on(army).find(|effect| effect.modifier == modifier).map(|effect| effect.source)
    }

    pub fn conditions(&self, unit: PieceId) -> impl Iterator<Item = &Lasting> + '_ {
        self.effects.iter().filter(move |effect| effect.on == Subject::Unit(unit))
    }

    /// It is also what a unit needs to roll by its owner's choice, as for Dispel Magic.
    pub fn rolls_with_army(&self, unit: PieceId) -> bool {
        self.conditions(unit).next().is_none()
    }

    /// Whether it rolls when an effect makes it, as a stunned unit does.
    pub fn rolls_alone(&self, unit: PieceId) -> bool {
        !self.conditions(unit).any(|effect| matches!(effect.modifier, Modifier::Held | Modifier::Hypnotized))
    }

    pub fn can_leave(&self, unit: PieceId) -> bool {
        !self.die(unit).is(Species::Dragonkin) && !self.conditions(unit).any(|effect| effect.modifier == Modifier::Held)
    }

    pub fn movable(&self, army: Army) -> impl Iterator<Item = PieceId> + Clone + '_ {
        self.units(army).filter(|&unit| self.can_leave(unit))
    }
}
