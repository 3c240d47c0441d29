//! Every change to a force or an army goes through here, so that it can be undone.

use serde::{Deserialize, Serialize};

use crate::game::stored;
use crate::library::saved_force::{ForceRow, SavedForce};
use crate::library::shelves::keep;
use crate::library::{Result, refuse};
use crate::store::{Belonging, BelongingId, Reader, Shelf, Tx, UserId};

const MOST_UNDOS: usize = 40;

/// One thing that a player did, which may change several rows. This is a file format.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Doing {
    number: u64,
    /// It names nobody.
    pub what: String,
}

/// A row as it was before something was done. This is a file format.
#[derive(Serialize, Deserialize)]
struct Former {
    doing: Doing,
    id: BelongingId,
    shelf: String,
    name: String,
    /// None if there was no such row.
    body: Option<String>,
    /// Another player's row that changed with it.
    partner: Option<BelongingId>,
}

fn latest(db: &Reader<'_>, user: UserId) -> Result<Vec<(BelongingId, Former)>> {
    // Nothing changes more than two of one player's rows.
    db.latest(user, Shelf::Undo, 2)?.iter().map(|kept| Ok((kept.id, kept.read(Shelf::Undo)?))).collect()
}

/// A doing goes whole, since half of one could double a die.
fn forget_the_oldest(tx: &Tx<'_>, user: UserId) -> Result<()> {
    let mut entries = tx.names_on(user, Shelf::Undo)?;
    entries.sort();
    let doings = entries.chunk_by(|(_, one), (_, next)| one.split(' ').next() == next.split(' ').next());
    for (entry, _) in doings.rev().skip(MOST_UNDOS).flatten() {
        tx.discard(user, *entry)?;
    }
    Ok(())
}

impl Doing {
    pub fn new(what: impl Into<String>) -> Self {
        Self { number: rand::random(), what: what.into() }
    }

    fn note(&self, tx: &Tx<'_>, user: UserId, former: &Former) -> Result<()> {
        let mut of_this = latest(tx, user)?.into_iter().take_while(|(_, old)| old.doing == *self);
        if of_this.any(|(_, old)| old.id == former.id) {
            return Ok(());
        }
        let name = format!("{:x} {:x}", self.number, rand::random::<u64>());
        tx.keep(user, Shelf::Undo, &name, &serde_json::to_string(former)?)?;
        forget_the_oldest(tx, user)
    }

    /// `is_tap` if it was done on this row's own card.
    pub fn save(&self, tx: &Tx<'_>, saved: &mut SavedForce, is_tap: bool, partner: Option<BelongingId>) -> Result<()> {
        if saved.row.force.check_shape().is_err() {
            return refuse("The card has changed since that began, and it no longer fits. Nothing was done.");
        }
        saved.row.version = saved.row.version.saturating_add(1);
        if is_tap {
            saved.row.last_tap = saved.row.version;
        }
        let (shelf, name) = saved.shelf_and_name();
        let (body, name) = (tx.kept(saved.owner, shelf, name)?.map(|kept| kept.body), name.to_owned());
        saved.id = keep(tx, saved.owner, shelf, &name, &stored::write(&saved.row)?)?;
        self.note(
            tx,
            saved.owner,
            &Former { doing: self.clone(), id: saved.id, shelf: shelf.to_string(), name, body, partner },
        )
    }

    /// It works on a row that cannot be read.
    pub fn discard(&self, tx: &Tx<'_>, user: UserId, id: BelongingId) -> Result<()> {
        let Some((_, Belonging { shelf, name, body, .. })) = tx.anyones(id)?.filter(|(owner, _)| *owner == user) else {
            return Ok(());
        };
        tx.discard(user, id)?;
        self.note(tx, user, &Former { doing: self.clone(), id, shelf, name, body: Some(body), partner: None })
    }
}

/// The number of what an undo would take back.
pub(super) fn next_undo(db: &Reader<'_>, user: UserId) -> Result<Option<BelongingId>> {
    Ok(db.latest(user, Shelf::Undo, 1)?.pop().map(|kept| kept.id))
}

pub(super) struct Undone {
    pub doing: Doing,
    /// A row that it brought back.
    pub row: Option<BelongingId>,
    pub partner: Option<Partner>,
    /// No part of it is left, behind something that was done later.
    pub is_whole: bool,
}

/// Another player whose card it had changed too.
#[derive(Clone, Copy)]
pub struct Partner {
    pub user: UserId,
    pub part: TheirPart,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TheirPart {
    TakenBack,
    /// They have done something since.
    Stands,
    UndoneBefore,
}

/// Takes back a player's latest doing, if it is this one.
fn take_back(tx: &Tx<'_>, user: UserId, doing: &Doing) -> Result<Vec<Former>> {
    let mut taken = Vec::new();
    for (entry, former) in latest(tx, user)?.into_iter().take_while(|(_, former)| former.doing == *doing) {
        tx.discard(user, entry)?;
        let Some(mut body) = former.body.clone() else {
            tx.discard(user, former.id)?;
            taken.push(former);
            continue;
        };
        if let Ok(mut row) = ForceRow::read(&body) {
            // The version never goes back, or an old card would look fresh.
            let present = SavedForce::numbered(tx, former.id).ok().flatten().map_or(0, |saved| saved.row.version);
            row.version = row.version.max(present).saturating_add(1);
            row.last_tap = row.version;
            body = stored::write(&row)?;
        }
        tx.put_back(user, &Belonging { id: former.id, shelf: former.shelf.clone(), name: former.name.clone(), body })?;
        taken.push(former);
    }
    Ok(taken)
}

/// None if `entry` is no longer the latest.
pub(super) fn undo(tx: &Tx<'_>, user: UserId, entry: BelongingId) -> Result<Option<Undone>> {
    let Some((_, Former { doing, partner, .. })) =
        latest(tx, user)?.into_iter().next().filter(|(latest, _)| *latest == entry)
    else {
        return Ok(None);
    };
    let row = take_back(tx, user, &doing)?.into_iter().find(|former| former.body.is_some()).map(|former| former.id);
    let other = partner.map(|partner| tx.anyones(partner)).transpose()?.flatten().map(|(other, _)| other);
    let is_noted_by = |user: UserId| -> Result<bool> {
        let is_it = |kept: &Belonging| kept.read::<Former>(Shelf::Undo).is_ok_and(|former| former.doing == doing);
        Ok(tx.shelf(user, Shelf::Undo)?.iter().any(is_it))
    };
    let partner = match other {
        Some(other) if other != user => {
            let is_taken_back = !take_back(tx, other, &doing)?.is_empty();
            let part = match (is_noted_by(other)?, is_taken_back) {
                (true, _) => TheirPart::Stands,
                (false, true) => TheirPart::TakenBack,
                (false, false) => TheirPart::UndoneBefore,
            };
            Some(Partner { user: other, part })
        }
        _ => None,
    };
    let is_whole = !is_noted_by(user)? && partner.is_none_or(|partner| partner.part != TheirPart::Stands);
    Ok(Some(Undone { doing, row, partner, is_whole }))
}
