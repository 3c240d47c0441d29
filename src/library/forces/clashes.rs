//! Chores in progress between taps: each answer is stored, and the forces follow it at once.

use serde::{Deserialize, Serialize};

use super::card::ForceCard;
use super::journal::{Doing, Undone};
use crate::dragon_dice::aid::Clash;
use crate::dragon_dice::rules::Place;
use crate::game::menu::{Draft, Move};
use crate::game::stored::{self, Upgrades};
use crate::game::{Beat, Question, Seat};
use crate::library::saved_force::SavedForce;
use crate::library::{Declined, Error, Library, Result, refuse};
use crate::store::{Belonging, BelongingId, Reader, Shelf, Tx, UserId};
use crate::table::{Actor, KeptDraft};

/// Format 1 had none.
const UPGRADES: Upgrades = [stored::UNCHANGED];
const MOST_CLASHES: u32 = 20;
/// A message has room for fewer.
const MOST_BEATS: usize = 200;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Combatant {
    /// Who answers for it.
    pub user: UserId,
    /// Its row, and when that force began. A typed army has none.
    pub kept: Option<(BelongingId, u32)>,
}

impl Combatant {
    pub fn of(saved: &SavedForce) -> Self {
        Self { user: saved.owner, kept: Some((saved.id, saved.row.began)) }
    }
}

/// The first party keeps it. This is a file format.
#[derive(Serialize, Deserialize)]
pub(super) struct ClashRow {
    pub clash: Clash,
    pub parties: [Combatant; 2],
    pub doing: Doing,
    /// Raised by each tap, so that a second tap changes nothing.
    pub step: u32,
    /// What its present message tells.
    pub story: Vec<Beat>,
    pub draft: KeptDraft,
    pub is_public: bool,
    /// Where the card was open, if it began on one.
    pub card: Option<Place>,
    /// Its two forces have the terrains of one game, so they can become rivals.
    pub is_one_game: bool,
    /// It is magic with no other force to aim at, and nothing has been decided. One with a target may take its place.
    pub lacks_a_target: bool,
    /// Some of it is undone, and some stands. It asks no more, and its roll stays answered.
    #[serde(default)]
    pub is_half_undone: bool,
}

pub struct ClashShown {
    pub id: BelongingId,
    pub step: u32,
    pub story: Vec<Beat>,
    /// With whoever must answer it.
    pub question: Option<(UserId, Question, Draft)>,
    pub is_public: bool,
    pub goes: Goes,
    /// The card that it began on, for its own player.
    pub card: Option<ForceCard>,
    /// A roller who is answered by someone other than their opponent, and must hear of it.
    pub warned: Option<UserId>,
}

/// Where its message goes, given the one that was pressed.
pub enum Goes {
    InPlace,
    /// What was pressed is the roll, and stays as it is.
    Beside,
    /// Someone else must answer, and only a new message can call them. The old one keeps this story.
    After(Vec<Beat>),
}

pub enum Tended {
    Card(Box<ForceCard>),
    Clash(Box<ClashShown>),
}

impl ClashRow {
    pub fn new(clash: Clash, parties: [Combatant; 2], doing: Doing) -> Self {
        Self {
            clash,
            parties,
            doing,
            step: 0,
            story: Vec::new(),
            draft: KeptDraft::default(),
            is_public: false,
            card: None,
            is_one_game: false,
            lacks_a_target: false,
            is_half_undone: false,
        }
    }

    fn numbered(db: &Reader<'_>, id: BelongingId) -> Result<(Belonging, Self)> {
        let Some((_, kept)) = db.anyones(id)?.filter(|(_, kept)| kept.is_on(Shelf::Clash)) else {
            return refuse("That has been undone, or is too old to go on with. /army shows how things stand.");
        };
        let row: Self = stored::read(&kept.body, &UPGRADES).map_err(|cause| kept.unreadable(Shelf::Clash, cause))?;
        if row.is_half_undone {
            return refuse(
                "That was undone only in part, so it cannot go on. Undo the rest, or mend the cards by hand.",
            );
        }
        Ok((kept, row))
    }

    /// Only a player's own tap names their rival, and it never displaces one.
    fn let_forces_follow(&mut self, tx: &Tx<'_>, tapper: UserId) -> Result<()> {
        let mut sides = Vec::new();
        for (seat, party) in Seat::first(2).zip(self.parties) {
            let Some((id, began)) = party.kept else { continue };
            let Some(mut saved) = SavedForce::numbered(tx, id)?.filter(|saved| saved.row.began == began) else {
                return refuse("One of those armies is no longer kept, so this cannot go on.");
            };
            let (before, partner) = (saved.row.clone(), self.parties[1 - seat.index()].kept.map(|(id, _)| id));
            self.clash.follow(seat, &mut saved.row.force)?;
            if self.is_one_game && party.user == tapper && saved.rival(tx).is_none() {
                saved.row.rival = partner;
            }
            if self.is_one_game && saved.row.rival == partner && (self.step == 0 || before.rival != partner) {
                self.clash.learn_terrains(seat, &mut saved.row.force)?;
            }
            let is_tap = seat == Seat(0) && self.card.is_some();
            // Even if it does no harm, so that either player can undo it, and two taps roll no dragon twice.
            let is_rolled = self.is_public && self.step == 0;
            let is_changed = saved.row.force != before.force || saved.row.rival != before.rival || is_rolled;
            self.is_public |= !is_tap && saved.row.force.board.pieces != before.force.board.pieces;
            sides.push((saved, is_changed, is_tap, partner));
        }
        // Whoever changes only the other card must be able to undo that too.
        let changes_any = sides.iter().any(|&(_, is_changed, ..)| is_changed);
        for (mut saved, is_changed, is_tap, partner) in sides {
            if is_changed || (changes_any && saved.owner == tapper) {
                self.doing.save(tx, &mut saved, is_tap, partner)?;
            }
        }
        Ok(())
    }
}

/// An exchange that is undone takes no more answers. Its roll is open again, unless some of its losses stand.
pub(super) fn close(tx: &Tx<'_>, user: UserId, undone: &Undone) -> Result<()> {
    for keeper in [user].into_iter().chain(undone.partner.map(|partner| partner.user)) {
        for kept in tx.shelf(keeper, Shelf::Clash)? {
            let Ok(row) = stored::read::<ClashRow>(&kept.body, &UPGRADES) else { continue };
            if row.doing != undone.doing {
                continue;
            }
            if undone.is_whole {
                tx.discard(keeper, kept.id)?;
            } else {
                tx.keep(keeper, Shelf::Clash, &kept.name, &stored::write(&ClashRow { is_half_undone: true, ..row })?)?;
            }
        }
    }
    Ok(())
}

/// The clash that a roll has begun, if it has.
pub(super) fn of_roll(db: &Reader<'_>, owner: UserId, key: &str) -> Result<Option<BelongingId>> {
    let is_it = |(_, name): &(BelongingId, String)| name.split_once(' ').is_some_and(|(_, known)| known == key);
    Ok(db.names_on(owner, Shelf::Clash)?.into_iter().find(is_it).map(|(id, _)| id))
}

impl Library {
    /// `key` tells it from its player's other clashes.
    pub(super) fn begin_clash(&self, actor: &Actor, mut row: ClashRow, key: &str) -> Result<Tended> {
        let ([own, other], question) = (row.parties, row.clash.question());
        row.story = std::mem::take(&mut row.clash.news);
        row.lacks_a_target &= question.is_some();
        row.is_public |=
            question.as_ref().is_some_and(|question| row.parties[question.seat.index()].user != actor.user);
        let id = self.store.write(|tx| {
            if let Some(begun) = of_roll(tx, own.user, key)? {
                if row.lacks_a_target || !ClashRow::numbered(tx, begun)?.1.lacks_a_target {
                    return refuse("Someone has just answered that roll.");
                }
                tx.discard(own.user, begun)?;
            }
            row.let_forces_follow(tx, actor.user)?;
            if question.is_none() && row.card.is_some() {
                return Ok(BelongingId::default());
            }
            let id = tx.keep(own.user, Shelf::Clash, &format!("{} {key}", other.user), &stored::write(&row)?)?;
            tx.trim_shelf(own.user, Shelf::Clash, MOST_CLASHES)?;
            Ok(id)
        })?;
        self.show_clash(actor, id, row, question, Goes::Beside)
    }

    pub(super) fn lacks_a_target(&self, id: BelongingId) -> Result<bool> {
        Ok(self.store.read(|db| ClashRow::numbered(db, id))?.1.lacks_a_target)
    }

    /// In a new message, for when the old one is lost.
    pub(super) fn show_again(&self, actor: &Actor, id: BelongingId) -> Result<Tended> {
        let (_, row) = self.store.read(|db| ClashRow::numbered(db, id))?;
        match row.clash.question() {
            Some(question) if row.parties[question.seat.index()].user == actor.user => {
                self.show_clash(actor, id, row, Some(question), Goes::Beside)
            }
            Some(question) => refuse(format!(
                "That roll is being answered, and waits for {}.",
                row.clash.names[question.seat.index()]
            )),
            None => refuse("That roll has been answered."),
        }
    }

    pub fn answer_clash(&self, actor: &Actor, id: BelongingId, step: u32, codes: &[String]) -> Result<Tended> {
        let (kept, mut row) = self.store.read(|db| ClashRow::numbered(db, id))?;
        if row.parties.iter().all(|party| party.user != actor.user) {
            return refuse("That is between two other players.");
        }
        let question = match row.clash.question() {
            Some(question) if row.step == step => question,
            now => return self.show_clash(actor, id, row, now, Goes::InPlace),
        };
        if row.parties[question.seat.index()].user != actor.user {
            return refuse(format!("That is for {} to answer.", row.clash.names[question.seat.index()]));
        }
        let draft = row.draft.on(&question);
        match question
            .menu_in_one_go(&draft)
            .read(codes)
            .filter(|read| matches!(read, Move::Answer(_)))
            .or_else(|| question.read_codes(codes, &draft))
        {
            Some(Move::Answer(picks)) => {
                row.clash.answer(question.seat, &picks, &mut actor.entropy.dice())?;
                (row.draft, row.lacks_a_target) = (KeptDraft::default(), false);
            }
            Some(Move::Redraft(draft)) => row.draft = KeptDraft::of(draft, &question),
            None => return Err(Declined::Stale.into()),
        }
        let (question, was_public) = (row.clash.question(), row.is_public);
        let is_handed_over =
            question.as_ref().is_some_and(|question| row.parties[question.seat.index()].user != actor.user);
        let goes = match (is_handed_over, was_public) {
            (true, true) => Goes::After(std::mem::take(&mut row.story)),
            (true, false) => Goes::Beside,
            (false, _) => Goes::InPlace,
        };
        row.story.append(&mut row.clash.news);
        row.story.drain(..row.story.len().saturating_sub(MOST_BEATS));
        (row.step, row.is_public) = (step.wrapping_add(1), was_public || is_handed_over);
        self.store.write(|tx| {
            if tx.anyones(id)?.is_none_or(|(_, now)| now.body != kept.body) {
                return Err(Declined::Stale.into());
            }
            row.let_forces_follow(tx, actor.user)?;
            Ok::<_, Error>(tx.keep(row.parties[0].user, Shelf::Clash, &kept.name, &stored::write(&row)?)?)
        })?;
        self.show_clash(actor, id, row, question, goes)
    }

    fn show_clash(
        &self,
        actor: &Actor,
        id: BelongingId,
        row: ClashRow,
        question: Option<Question>,
        goes: Goes,
    ) -> Result<Tended> {
        let ClashRow { parties, step, story, draft, is_public, card, .. } = row;
        let card = match (parties[0], card) {
            (Combatant { user, kept: Some((force, _)) }, Some(_)) if user == actor.user => {
                Some(self.card(actor, force, card)?)
            }
            _ => None,
        };
        Ok(match (card, question) {
            (Some(card), None) if !is_public => Tended::Card(ForceCard { news: story, ..card }.into()),
            (card, question) => {
                let question = question.map(|question| {
                    let draft = draft.on(&question);
                    (parties[question.seat.index()].user, question, draft)
                });
                Tended::Clash(ClashShown { id, step, story, question, is_public, goes, card, warned: None }.into())
            }
        })
    }
}
