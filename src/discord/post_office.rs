//! What is on its way to Discord just now. All of it may be forgotten in a restart.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::store::{LetterId, MessageId, RequestId, TableId};

const MOST_REMEMBERED: usize = 8192;

#[derive(Default)]
pub(super) struct PostOffice {
    /// The tables whose letters are going out, and whether more have come meanwhile.
    rounds: Mutex<HashMap<TableId, bool>>,
    /// Requests that are still being replied to. A reply may be able to show its own letter.
    replying: Mutex<HashSet<RequestId>>,
    /// Messages whose buttons a reply has already taken off.
    bare: Mutex<HashSet<MessageId>>,
    /// Letters whose edit of the live message a reply has already made.
    edited: Mutex<HashSet<LetterId>>,
    /// The hash of the picture on each of some messages.
    pictures: Mutex<HashMap<MessageId, u64>>,
}

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While it lives, the letter of its request waits.
pub(super) struct Hold<'a>(&'a PostOffice, RequestId);

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        locked(&self.0.replying).remove(&self.1);
    }
}

impl PostOffice {
    pub fn hold(&self, request: RequestId) -> Hold<'_> {
        locked(&self.replying).insert(request);
        Hold(self, request)
    }

    pub fn is_held(&self, request: RequestId) -> bool {
        locked(&self.replying).contains(&request)
    }

    /// Says whether the caller is to deliver. If someone else is, they will go round again.
    pub fn ask_for_round(&self, table: TableId) -> bool {
        locked(&self.rounds).insert(table, true).is_none()
    }

    /// Says whether a round has been asked for. If not, the caller is no longer delivering.
    pub fn begin_round(&self, table: TableId) -> bool {
        let mut rounds = locked(&self.rounds);
        let is_wanted = rounds.insert(table, false) == Some(true);
        if !is_wanted {
            rounds.remove(&table);
        }
        is_wanted
    }

    pub fn tables_in_hand(&self) -> HashSet<TableId> {
        locked(&self.rounds).keys().copied().collect()
    }

    pub fn note_bare(&self, message: MessageId) {
        let mut bare = locked(&self.bare);
        // This only saves an edit, so forgetting is harmless.
        if bare.len() > MOST_REMEMBERED {
            bare.clear();
        }
        bare.insert(message);
    }

    pub fn note_edited(&self, letter: LetterId) {
        locked(&self.edited).insert(letter);
    }

    pub fn take_edited(&self, letter: LetterId) -> bool {
        locked(&self.edited).remove(&letter)
    }

    /// Forgetting costs only a second drawing.
    pub fn note_picture(&self, message: MessageId, picture: Option<u64>) {
        let mut pictures = locked(&self.pictures);
        if pictures.len() > MOST_REMEMBERED {
            pictures.clear();
        }
        match picture {
            Some(hash) => pictures.insert(message, hash),
            None => pictures.remove(&message),
        };
    }

    pub fn picture_on(&self, message: MessageId) -> Option<u64> {
        locked(&self.pictures).get(&message).copied()
    }

    pub fn take_bare(&self, message: MessageId) -> bool {
        locked(&self.bare).remove(&message)
    }
}
