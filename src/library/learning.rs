//! A player's way through the course and the puzzles.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Declined, Library, Result};
use crate::dragon_dice::learn::{self, Bookmark, Chosen, HARDEST, Lesson, Puzzle, PuzzleId, PuzzleKind};
use crate::store::{Shelf, UserId};
use crate::table::Actor;

const POINTS_A_LEVEL: u8 = 2;

/// This is a file format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Studies {
    pub bookmark: Bookmark,
    /// The chapters whose last screen has been passed.
    pub finished: BTreeSet<u8>,
    scores: BTreeMap<PuzzleKind, Score>,
    /// Only its first answer counts, and no other puzzle's.
    unanswered: Option<PuzzleId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// A right answer adds one, and a wrong one takes one away.
    points: u8,
    pub right: u32,
    pub tried: u32,
}

impl Score {
    pub fn level(self) -> u8 {
        (1 + self.points / POINTS_A_LEVEL).min(HARDEST)
    }

    fn count(&mut self, is_right: bool) {
        let points = if is_right { self.points.saturating_add(1) } else { self.points.saturating_sub(1) };
        self.points = points.min(HARDEST * POINTS_A_LEVEL - 1);
        self.right += u32::from(is_right);
        self.tried += 1;
    }
}

impl Studies {
    pub fn score(&self, kind: PuzzleKind) -> Score {
        self.scores.get(&kind).copied().unwrap_or_default()
    }
}

/// What a step in the course leads to.
pub enum Studied {
    Lesson(Box<Lesson>),
    Mistake(Box<Lesson>),
    TheEnd(Studies),
}

pub struct Solved {
    pub id: PuzzleId,
    pub puzzle: Puzzle,
    pub given: usize,
    /// None if this answer did not count.
    pub score: Option<Score>,
}

impl Library {
    pub fn studies(&self, user: UserId) -> Result<Studies> {
        Ok(self.store.read(|db| db.setting(user, Shelf::Learning))?)
    }

    fn advance<T: Send>(&self, user: UserId, change: impl FnOnce(&mut Studies) -> T + Send) -> Result<T> {
        self.store.write(|tx| {
            let mut studies: Studies = tx.setting(user, Shelf::Learning)?;
            let outcome = change(&mut studies);
            tx.save_setting(user, Shelf::Learning, &studies)?;
            Ok(outcome)
        })
    }

    /// True once, and only for a player who has never opened the course.
    pub fn take_offer_to_learn(&self, user: UserId) -> Result<bool> {
        let is_new = self.store.read(|db| db.kept(user, Shelf::Learning, ""))?.is_none();
        if is_new {
            self.advance(user, |_| ())?;
        }
        Ok(is_new)
    }

    /// With no bookmark, it goes on where the player stopped.
    pub fn study(&self, actor: &Actor, at: Option<Bookmark>) -> Result<Studied> {
        let studies = self.advance(actor.user, |studies| {
            studies.bookmark = at.unwrap_or(studies.bookmark);
            studies.clone()
        })?;
        self.lesson_of(actor, studies)
    }

    pub fn read_on(&self, actor: &Actor, from: Bookmark) -> Result<Studied> {
        let studies = self.advance(actor.user, |studies| {
            studies.bookmark = from.next();
            if studies.bookmark.chapter > from.chapter {
                studies.finished.insert(from.chapter);
            }
            studies.clone()
        })?;
        self.lesson_of(actor, studies)
    }

    fn lesson_of(&self, actor: &Actor, studies: Studies) -> Result<Studied> {
        Ok(match learn::lesson_at(studies.bookmark, self.edition(actor, None)?, &actor.short_name())? {
            Some(lesson) => Studied::Lesson(Box::new(lesson)),
            None => Studied::TheEnd(studies),
        })
    }

    pub fn choose_in_lesson(&self, actor: &Actor, at: Bookmark, code: &str) -> Result<Studied> {
        match learn::choose(at, code, self.edition(actor, None)?, &actor.short_name())?.ok_or(Declined::Stale)? {
            Chosen::Rightly => self.read_on(actor, at),
            Chosen::Wrongly(lesson) => Ok(Studied::Mistake(lesson)),
        }
    }

    pub fn set_puzzle(&self, actor: &Actor, kind: PuzzleKind) -> Result<(PuzzleId, Puzzle)> {
        let level = self.studies(actor.user)?.score(kind).level();
        let id = PuzzleId { kind, level, edition: self.edition(actor, None)?, seed: actor.entropy.number() };
        let puzzle = id.puzzle(&actor.short_name())?;
        self.advance(actor.user, |studies| studies.unanswered = Some(id))?;
        Ok((id, puzzle))
    }

    pub fn solve(&self, actor: &Actor, id: PuzzleId, given: usize) -> Result<Solved> {
        let puzzle = id.puzzle(&actor.short_name())?;
        if given >= puzzle.answers.len() {
            return Err(Declined::Stale.into());
        }
        let score = self.advance(actor.user, |studies| {
            studies.unanswered.take_if(|open| *open == id)?;
            let score = studies.scores.entry(id.kind).or_default();
            score.count(given == puzzle.best());
            Some(*score)
        })?;
        Ok(Solved { id, puzzle, given, score })
    }
}
