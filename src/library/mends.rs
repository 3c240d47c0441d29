//! "Did you mean": a request that could not be read is kept with each of its mends, for a button to go on with.

use serde::{Deserialize, Serialize};

use super::requests::{ArmyRequest, RollRequest};
use super::{Declined, Error, Library, Result};
use crate::dragon_dice::Edition;
use crate::dragon_dice::aid::Rolling;
use crate::game::{Mend, Refusal};
use crate::store::{BelongingId, UserId};
use crate::table;

/// This is a file format.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Redo {
    Roll {
        request: Box<RollRequest>,
        rolling: Rolling,
        edition: Option<Edition>,
    },
    Army(ArmyRequest),
    /// A new force, from a roster or a starter.
    Start(String),
    /// A new force, from what was typed in the form.
    StartTyped {
        lists: Vec<String>,
        may_replace: bool,
    },
    /// That form again.
    Retype(Vec<String>),
}

/// The labels of some requests, in the order in which they are kept.
#[derive(Clone, Debug, Default)]
pub struct Mends {
    pub id: BelongingId,
    pub labels: Vec<String>,
}

impl Library {
    /// A list that is too long to keep so many times over gets fewer.
    pub(super) fn offer(&self, user: UserId, mut offers: Vec<(String, Redo)>) -> Result<Mends> {
        while !offers.is_empty() {
            match self.stash(user, &offers.iter().map(|(_, redo)| redo).collect::<Vec<_>>()) {
                Err(Error::Declined(Declined::TooLarge { .. })) => offers.truncate(offers.len() / 2),
                stashed => {
                    return Ok(Mends { id: stashed?, labels: offers.into_iter().map(|(label, _)| label).collect() });
                }
            }
        }
        Ok(Mends::default())
    }

    /// `redo` makes the request again with a mended text.
    pub(super) fn offer_mends(&self, user: UserId, why: &Refusal, redo: impl Fn(String) -> Redo) -> Result<Mends> {
        self.offer(user, why.mends().iter().map(|Mend { label, text }| (label.clone(), redo(text.clone()))).collect())
    }

    /// Passes on what was read, or else the refusal with its mends.
    pub(super) fn mendable<T>(
        &self,
        user: UserId,
        read: Result<T, impl Into<Error>>,
        redo: impl Fn(String) -> Redo,
    ) -> Result<T> {
        match read.map_err(Into::into) {
            Err(Error::Table(table::Error::Refused(why))) if !why.mends().is_empty() => {
                Err(Declined::Unclear { mends: self.offer_mends(user, &why, redo)?, why: why.to_string() }.into())
            }
            other => other,
        }
    }

    pub fn redo(&self, user: UserId, id: BelongingId, number: usize) -> Result<Redo> {
        let offers: Vec<Redo> = self.stashed(user, id)?.ok_or(Declined::Stale)?;
        Ok(offers.into_iter().nth(number).ok_or(Declined::Stale)?)
    }
}
