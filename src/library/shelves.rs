//! What is the same for every shelf: limits, names, and the rule set in which things are shown.

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{Declined, Library, Result};
use crate::dragon_dice::{DragonDice, Edition, Settings};
use crate::store::{Belonging, BelongingId, Reader, Shelf, Tx, UserId};
use crate::table::Actor;

const MOST_KEPT: usize = 100;
const MOST_BYTES: usize = 32 << 10;
/// A reply's buttons work until their user has made this many different requests since.
const MOST_RECENT: u32 = 500;

/// Keeps something under a name, within the limits for a shelf.
pub(super) fn keep(tx: &Tx<'_>, user: UserId, shelf: Shelf, name: &str, body: &str) -> Result<BelongingId> {
    if name.is_empty() {
        return Err(Declined::Nameless.into());
    }
    let former = tx.kept(user, shelf, name)?;
    // One that was kept before there was a limit can still be mended.
    if body.len() > MOST_BYTES.max(former.as_ref().map_or(0, |former| former.body.len())) {
        return Err(Declined::TooLarge { most_bytes: MOST_BYTES }.into());
    }
    if former.is_none() && tx.names_on(user, shelf)?.len() >= MOST_KEPT {
        return Err(Declined::ShelfFull { most: MOST_KEPT }.into());
    }
    Ok(tx.keep(user, shelf, name, body)?)
}

/// One of the user's own things, by its number.
pub(super) fn own(db: &Reader<'_>, user: UserId, shelf: Shelf, id: BelongingId) -> Result<Belonging> {
    Ok(db.kept_as(user, shelf, id)?.ok_or(Declined::Stale)?)
}

/// The rule set that a user last chose, or else their server's.
pub(super) fn edition_of(db: &Reader<'_>, actor: &Actor) -> Result<Edition> {
    match db.setting(actor.user, Shelf::Rules)? {
        Some(chosen) => Ok(chosen),
        None => Ok(db.setting(actor.guild, Shelf::ServerRules)?),
    }
}

impl Library {
    pub fn names_on(&self, user: UserId, shelf: Shelf) -> Result<Vec<(BelongingId, String)>> {
        Ok(self.store.read(|db| db.names_on(user, shelf))?)
    }

    /// Gives the name as it was kept.
    pub fn forget(&self, user: UserId, shelf: Shelf, name: &str) -> Result<String> {
        self.store.write(|tx| {
            let kept = tx.kept(user, shelf, name)?.ok_or_else(|| Declined::NotKept { shelf, name: name.to_owned() })?;
            tx.discard(user, kept.id)?;
            Ok(kept.name)
        })
    }

    pub fn discard(&self, user: UserId, id: BelongingId) -> Result<()> {
        Ok(self.store.write(|tx| tx.discard(user, id))?)
    }

    /// A rule set that is named is remembered.
    pub fn edition(&self, actor: &Actor, named: Option<Edition>) -> Result<Edition> {
        let usual = self.store.read(|db| edition_of(db, actor))?;
        let edition = named.unwrap_or(usual);
        if edition != usual {
            self.store.write(|tx| tx.save_setting(actor.user, Shelf::Rules, &edition))?;
        }
        Ok(edition)
    }

    /// For rolls and look-ups. In a table's channel, its rule set comes before the one that is remembered.
    pub fn edition_here(&self, actor: &Actor, named: Option<Edition>) -> Result<Edition> {
        if named.is_none()
            && let Some(settings) = self.tables.settings_in(actor.channel, &DragonDice)?
        {
            return Ok(Settings::of(&settings)?.rules.edition);
        }
        self.edition(actor, named)
    }

    pub fn set_server_edition(&self, actor: &Actor, edition: Edition) -> Result<()> {
        if !actor.is_moderator {
            return Err(Declined::NotModerator.into());
        }
        Ok(self.store.write(|tx| tx.save_setting(actor.guild, Shelf::ServerRules, &edition))?)
    }

    /// Keeps what is too long for a button's id. The same thing again costs no write.
    pub fn stash(&self, user: UserId, value: &impl Serialize) -> Result<BelongingId> {
        let body = serde_json::to_string(value)?;
        if body.len() > MOST_BYTES {
            return Err(Declined::TooLarge { most_bytes: MOST_BYTES }.into());
        }
        let name = hex::encode(&Sha256::digest(&body)[..12]);
        if let Some(kept) = self.store.read(|db| db.kept(user, Shelf::Recent, &name))? {
            return Ok(kept.id);
        }
        self.store.write_unsynced(|tx| {
            tx.trim_shelf(user, Shelf::Recent, MOST_RECENT)?;
            Ok(tx.keep(user, Shelf::Recent, &name, &body)?)
        })
    }

    /// None if it is another user's, or is no longer kept.
    pub fn stashed<T: serde::de::DeserializeOwned>(&self, user: UserId, id: BelongingId) -> Result<Option<T>> {
        let kept = self.store.read(|db| db.kept_as(user, Shelf::Recent, id))?;
        Ok(kept.map(|kept| kept.read(Shelf::Recent)).transpose()?)
    }
}
