//! What a tap on a card does to its force.

use super::card::{ArmyAt, ForceCard, Sides};
use super::clashes::{self, ClashRow, Combatant, Tended};
use super::journal::{self, Doing, Partner, TheirPart, Undone};
use crate::dragon_dice::aid::{Clash, ForceChange, KeptForce};
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::rules::{Chore, Place};
use crate::library::saved_force::SavedForce;
use crate::library::{Library, Result, refuse};
use crate::store::{BelongingId, Tx};
use crate::table::Actor;

const OUT_OF_DATE: &str = "That card was out of date, so I did nothing. Here it is afresh.";

/// A change to how armies are kept, in which no rule has a part.
#[derive(Clone, Debug, PartialEq)]
pub enum Arrangement {
    JoinForce,
    SetApart,
    /// To another army that is kept apart.
    Send(Vec<DieId>, BelongingId),
    AddTerrain,
    LeaveRival,
}

pub struct TakenBack {
    /// What is left to show.
    pub card: Option<ForceCard>,
    pub news: String,
    /// What it was, if it had changed another player's card too.
    pub shared: Option<(String, Partner)>,
}

/// Gives the row that its card should then show, where, and what to say.
fn arrange(
    tx: &Tx<'_>,
    mut saved: SavedForce,
    place: Place,
    how: &Arrangement,
) -> Result<(BelongingId, Option<Place>, String)> {
    let (user, title, doing) = (saved.owner, saved.title(place), Doing::new("the change of armies"));
    let (place, news) = match how {
        Arrangement::JoinForce if saved.apart_as.is_some() => {
            let mut tonights =
                SavedForce::tonights(tx, user)?.unwrap_or_else(|| SavedForce::new(user, None, KeptForce::empty()));
            let place = tonights.row.force.take_in(&saved.side_name(), &saved.row.force)?;
            tonights.row.player.clone_from(&saved.row.player);
            doing.save(tx, &mut tonights, true, None)?;
            doing.discard(tx, user, saved.id)?;
            return Ok((tonights.id, Some(place), format!("{title} is now part of your force, and shares its dead.")));
        }

        Arrangement::SetApart => {
            if SavedForce::apart(tx, user, &title)?.is_some() {
                return refuse(format!("You keep an army called {title} apart already. Forget that one first."));
            }
            let mut apart = SavedForce::new(user, Some(title.clone()), saved.row.force.give_up(place)?);
            doing.save(tx, &mut saved, true, None)?;
            doing.save(tx, &mut apart, true, None)?;
            return Ok((apart.id, None, format!("{title} is now kept apart, with dead of its own.")));
        }
        Arrangement::Send(dice, to) if *to != saved.id => {
            let mut other = SavedForce::own(tx, user, *to)?;
            saved.row.force.hand_over(place, dice, &mut other.row.force)?;
            doing.save(tx, &mut other, false, None)?;
            (place, format!("Moved to {}.", other.side_name()))
        }
        Arrangement::JoinForce | Arrangement::Send(..) => return Ok((saved.id, Some(place), OUT_OF_DATE.to_owned())),
        Arrangement::AddTerrain => {
            (Place::At(saved.row.force.add_terrain(None)?), "There is one more terrain.".to_owned())
        }
        Arrangement::LeaveRival => {
            saved.row.rival = None;
            (place, "Your card no longer follows theirs.".to_owned())
        }
    };
    doing.save(tx, &mut saved, true, None)?;
    Ok((saved.id, Some(place), news))
}

impl Library {
    fn begin_on_card(
        &self,
        actor: &Actor,
        sides: &Sides,
        place: Place,
        clash: Clash,
        what: String,
        is_public: bool,
    ) -> Result<Tended> {
        let nobody = Combatant { user: actor.user, kept: None };
        let parties = [Combatant::of(&sides.own), sides.rival.as_ref().map_or(nobody, Combatant::of)];
        let row = ClashRow { card: Some(place), is_public, ..ClashRow::new(clash, parties, Doing::new(what)) };
        self.begin_clash(actor, row, &format!("{:x}", rand::random::<u64>()))
    }

    /// A tap on a card that an earlier tap has outdated only shows the card again.
    pub fn change_force(&self, actor: &Actor, at: ArmyAt, change: &ForceChange) -> Result<Tended> {
        let sides = self.sides(actor, at.force)?;
        if at.version < sides.own.row.last_tap {
            return Ok(Tended::Card(self.card(actor, at.force, at.place)?.telling(OUT_OF_DATE).into()));
        }
        let (place, mut dice) = (sides.own.place(at.place), actor.entropy.dice());
        let clash = Clash::of_change(sides.meeting(), sides.names(), (change, place), &mut dice)?;
        Ok(match self.begin_on_card(actor, &sides, place, clash, change.title(), false)? {
            Tended::Card(card) if card.news.is_empty() && *change == ForceChange::BeginTurn => {
                Tended::Card(card.telling("Your turn begins. No spell of yours was in force.").into())
            }
            tended => tended,
        })
    }

    /// The whole attack, in public. None if no dragon is there.
    pub fn face_dragons(&self, actor: &Actor, at: ArmyAt) -> Result<Option<Tended>> {
        let sides = self.sides(actor, at.force)?;
        let (place, meeting) = (sides.own.place(at.place), sides.meeting());
        if meeting.board.dragons_at(place).next().is_none() || !meeting.board.exists(KeptForce::army(place)) {
            return Ok(None);
        } else if at.version < sides.own.row.last_tap {
            return Ok(Some(Tended::Card(self.card(actor, at.force, at.place)?.telling(OUT_OF_DATE).into())));
        }
        let (chore, mut dice) = (Chore::DragonAttack(KeptForce::army(place)), actor.entropy.dice());
        let clash = Clash::of_roll(meeting, sides.names(), chore, false, &mut dice)?;
        self.begin_on_card(actor, &sides, place, clash, "the dragon attack".to_owned(), true).map(Some)
    }

    pub fn arrange(&self, actor: &Actor, at: ArmyAt, how: &Arrangement) -> Result<ForceCard> {
        let (id, place, news) = self.store.write(|tx| {
            let mut saved = SavedForce::own(tx, actor.user, at.force)?;
            saved.row.player = actor.short_name();
            let place = saved.place(at.place);
            if at.version < saved.row.last_tap {
                Ok((saved.id, at.place, OUT_OF_DATE.to_owned()))
            } else {
                arrange(tx, saved, place, how)
            }
        })?;
        Ok(self.card(actor, id, place)?.telling(news))
    }

    pub fn undo(&self, actor: &Actor, at: ArmyAt, entry: BelongingId) -> Result<TakenBack> {
        let undone = self.store.write(|tx| -> Result<_> {
            let undone = journal::undo(tx, actor.user, entry)?;
            undone.iter().try_for_each(|undone| clashes::close(tx, actor.user, undone))?;
            Ok(undone)
        })?;
        let news = match &undone {
            Some(Undone { doing, partner: Some(Partner { part: TheirPart::Stands, .. }), .. }) => format!(
                "Undone: {}, for your force only. The other player has done something since, so what it did to their dice and dragons stands.",
                doing.what
            ),
            Some(undone) => format!("Undone: {}.", undone.doing.what),
            None => OUT_OF_DATE.to_owned(),
        };
        let shared = undone.as_ref().and_then(|undone| Some((undone.doing.what.clone(), undone.partner?)));
        let id = undone.and_then(|undone| undone.row).unwrap_or(at.force);
        let card = match self.store.read(|db| SavedForce::numbered(db, id))? {
            Some(saved) if saved.owner == actor.user => {
                let place = if id == at.force { at.place } else { None };
                Some(self.card(actor, id, place)?)
            }
            _ => self.tonights_card(actor)?,
        };
        Ok(TakenBack { card: card.map(|card| card.telling(&news)), news, shared })
    }
}
