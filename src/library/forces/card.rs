//! All that a force's card shows.

use super::journal;
use crate::dragon_dice::aid::{KeptForce, Meeting};
use crate::dragon_dice::rules::{Board, Place};
use crate::game::{Beat, Line};
use crate::library::saved_force::SavedForce;
use crate::library::{Library, Result};
use crate::store::{BelongingId, Shelf};
use crate::table::Actor;

/// The army that a card was open at, and the version that it showed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ArmyAt {
    pub force: BelongingId,
    pub version: u32,
    /// None for its first.
    pub place: Option<Place>,
}

pub struct ForceCard {
    pub id: BelongingId,
    pub version: u32,
    pub place: Place,
    pub title: String,
    pub is_apart: bool,
    pub force: KeptForce,
    /// With the rival's dice, if it has a rival.
    pub board: Board,
    pub names: [String; 2],
    pub has_rival: bool,
    /// The player's other armies that are kept apart.
    pub others: Vec<(BelongingId, String)>,
    pub undo: Option<BelongingId>,
    /// What has just happened.
    pub news: Vec<Beat>,
}

impl ForceCard {
    pub fn at(&self, place: Place) -> ArmyAt {
        ArmyAt { force: self.id, version: self.version, place: Some(place) }
    }

    pub(super) fn telling(mut self, news: impl Into<String>) -> Self {
        self.news.push(Beat::Line(Line::plain(news)));
        self
    }
}

/// A force with its rival, under the rule set that holds where its player is.
pub(super) struct Sides {
    pub own: SavedForce,
    pub rival: Option<SavedForce>,
}

impl Sides {
    pub fn meeting(&self) -> Meeting {
        Meeting::of_rivals(&self.own.row.force, self.rival.as_ref().map(|rival| &rival.row.force))
    }

    pub fn names(&self) -> [String; 2] {
        [self.own.side_name(), self.rival.as_ref().map_or_else(|| "the enemy".to_owned(), SavedForce::side_name)]
    }
}

impl Library {
    pub(super) fn sides(&self, actor: &Actor, id: BelongingId) -> Result<Sides> {
        let edition = self.edition_here(actor, None)?;
        self.store.read(|db| {
            let mut own = SavedForce::own(db, actor.user, id)?;
            (own.row.force.board.rules, own.row.player) = (edition.into(), actor.short_name());
            Ok(Sides { rival: own.rival(db), own })
        })
    }

    pub fn card(&self, actor: &Actor, id: BelongingId, place: Option<Place>) -> Result<ForceCard> {
        let sides = self.sides(actor, id)?;
        let (mut others, undo) = self.store.read(|db| -> Result<_> {
            Ok((db.names_on(actor.user, Shelf::Army)?, journal::next_undo(db, actor.user)?))
        })?;
        others.retain(|(other, _)| *other != id);
        let (own, place) = (&sides.own, sides.own.place(place));
        Ok(ForceCard {
            id,
            version: own.row.version,
            place,
            title: own.title(place),
            is_apart: own.apart_as.is_some(),
            board: sides.meeting().board,
            names: sides.names(),
            has_rival: sides.rival.is_some(),
            force: sides.own.row.force,
            others,
            undo,
            news: Vec::new(),
        })
    }

    pub fn tonights_card(&self, actor: &Actor) -> Result<Option<ForceCard>> {
        let saved = self.store.read(|db| SavedForce::tonights(db, actor.user))?;
        saved.map(|saved| self.card(actor, saved.id, None)).transpose()
    }
}
