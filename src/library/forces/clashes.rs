//! Chores in progress between taps: each answer is stored, and the forces follow it at once.

use serde::{Deserialize, Serialize};

use super::card::ForceCard;
use super::journal::Doing;
use crate::dragon_dice::aid::Clash;
use crate::dragon_dice::rules::Place;
use crate::game::menu::{Draft, Move};
use crate::game::stored::{self, Upgrades};
use crate::game::{Beat, Question, Seat, Stream};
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
        }
    }

    fn read(kept: &Belonging) -> Result<Self> {
        Ok(stored::read(&kept.body, &UPGRADES).map_err(|cause| kept.unreadable(Shelf::Clash, cause))?)
    }

    /// `begins` is set for its first step, with whether its two forces become rivals.
    fn let_forces_follow(&mut self, tx: &Tx<'_>, begins: Option<bool>) -> Result<()> {
        for (seat, party) in Seat::first(2).zip(self.parties) {
            let Some((id, began)) = party.kept else { continue };
            let Some(mut saved) = SavedForce::numbered(tx, id)?.filter(|saved| saved.row.began == began) else {
                return refuse("One of those armies is no longer kept, so this cannot go on.");
            };
            let (before, partner) = (saved.row.clone(), self.parties[1 - seat.index()].kept.map(|(id, _)| id));
            self.clash.follow(seat, &mut saved.row.force)?;
            if begins == Some(true) {
                self.clash.share_terrains(seat, &mut saved.row.force)?;
                saved.row.rival = partner;
            }
            let is_tap = seat == Seat(0) && self.card.is_some();
            // A dragon attack must not be rolled twice for two taps, even if it does no harm.
            let is_rolled = is_tap && self.is_public && begins.is_some();
            if saved.row.force != before.force || saved.row.rival != before.rival || is_rolled {
                self.is_public |= !is_tap && saved.row.force.board.pieces != before.force.board.pieces;
                self.doing.save(tx, &mut saved, is_tap, partner)?;
            }
        }
        Ok(())
    }
}

/// The clash that a roll has begun, if it has.
pub(super) fn of_roll(db: &Reader<'_>, owner: UserId, key: &str) -> Result<Option<BelongingId>> {
    let is_it = |(_, name): &(BelongingId, String)| name.split_once(' ').is_some_and(|(_, known)| known == key);
    Ok(db.names_on(owner, Shelf::Clash)?.into_iter().find(is_it).map(|(id, _)| id))
}

impl Library {
    /// `key` tells it from its player's other clashes.
    pub(super) fn begin_clash(
        &self,
        actor: &Actor,
        mut row: ClashRow,
        key: &str,
        makes_rivals: bool,
    ) -> Result<Tended> {
        let ([own, other], question) = (row.parties, row.clash.question());
        row.story = std::mem::take(&mut row.clash.news);
        row.is_public |=
            question.as_ref().is_some_and(|question| row.parties[question.seat.index()].user != actor.user);
        let id = self.store.write(|tx| {
            if of_roll(tx, own.user, key)?.is_some() {
                return refuse("Someone has just answered that roll.");
            }
            row.let_forces_follow(tx, Some(makes_rivals))?;
            if question.is_none() && row.card.is_some() {
                return Ok(BelongingId::default());
            }
            let id = tx.keep(own.user, Shelf::Clash, &format!("{} {key}", other.user), &stored::write(&row)?)?;
            tx.trim_shelf(own.user, Shelf::Clash, MOST_CLASHES)?;
            Ok(id)
        })?;
        self.show_clash(actor, id, row, question, Goes::Beside)
    }

    fn clash_numbered(&self, id: BelongingId) -> Result<(Belonging, ClashRow)> {
        let kept = self.store.read(|db| db.anyones(id))?.filter(|(_, kept)| kept.is_on(Shelf::Clash));
        let (_, kept) = kept.ok_or(Declined::Stale)?;
        let row = ClashRow::read(&kept)?;
        Ok((kept, row))
    }

    /// In a new message, for when the old one is lost.
    pub(super) fn show_again(&self, actor: &Actor, id: BelongingId) -> Result<Tended> {
        let (_, row) = self.clash_numbered(id)?;
        match row.clash.question() {
            Some(question) => self.show_clash(actor, id, row, Some(question), Goes::Beside),
            None => refuse("That roll has been answered."),
        }
    }

    pub fn answer_clash(&self, actor: &Actor, id: BelongingId, step: u32, codes: &[String]) -> Result<Tended> {
        let (kept, mut row) = self.clash_numbered(id)?;
        if row.parties.iter().all(|party| party.user != actor.user) {
            return refuse("That is between two other players.");
        }
        let Some(question) = row.clash.question().filter(|_| row.step == step) else {
            let question = row.clash.question();
            return self.show_clash(actor, id, row, question, Goes::InPlace);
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
                row.clash.answer(question.seat, &picks, &mut Stream::seeded(rand::random(), 0))?;
                row.draft = KeptDraft::default();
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
            row.let_forces_follow(tx, None)?;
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
                Tended::Clash(ClashShown { id, step, story, question, is_public, goes, card }.into())
            }
        })
    }
}
