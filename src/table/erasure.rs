//! Taking a user out of every table, and leaving the games to their other players.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::alias::Alias;
use super::deed::{Cause, LogEntry, TableDeed};
use super::error::{Denial, Result, deny};
use super::fact::Fact;
use super::record::Record;
use super::request::{Actor, Done, Response};
use super::session::Session;
use super::tables::Tables;
use crate::store::{LetterText, TableId, Tx, UserId};

const ENTRIES_AT_ONCE: u32 = 200;

impl Session<'_> {
    fn give_up_seat(&mut self, user: UserId) -> Result<Response> {
        let record = &self.table.record;
        let seat = match record.seat_meant_for(user) {
            Some(seat) if self.table.is_open() => seat,
            _ => return Ok(Response::Done(Done::Other)),
        };
        let is_only_invited = record[seat].occupant.is_vacant();
        if is_only_invited || !self.table.has_begun() || self.table.rules.has_game_master() {
            // Nobody loses by it, so the seat is left for another to take.
            if !is_only_invited {
                self.log(TableDeed::Left { name: self.name(seat) })?;
            }
            self.vacate(seat)?;
        } else {
            if self.table.started()?.is_in(seat) {
                self.concede(seat, Cause::Concession)?;
            }
            self.retire_seat(seat)?;
        }
        Ok(Response::Done(Done::Left))
    }
}

impl Tables {
    /// Gives up the actor's open seats, and takes their names and id out of every table. If it fails, it can be done again.
    pub fn forget(&self, actor: &Actor) -> Result<()> {
        for (table, is_open) in self.store.read(|db| db.tables_of(actor.user))? {
            if is_open {
                self.leave_for_good(table, actor)?;
            }
            let Some(row) = self.store.read(|db| db.table_without_game(table))? else { continue };
            let alias = Alias::new(actor, Record::read(&row.record).ok().as_ref());
            // The record goes last, since it holds the names. Entries that came meanwhile go with it.
            let mut next = 0;
            while let Some(end) = self.store.write_unsynced(|tx| rewrite_log(tx, table, next, &alias))? {
                next = end;
            }
            self.store.write(|tx| -> Result<()> {
                rewrite_log(tx, table, next, &alias)?;
                self.rewrite_table(tx, table, &alias)?;
                Ok(tx.remove_player(table, actor.user)?)
            })?;
        }
        Ok(())
    }

    fn leave_for_good(&self, table: TableId, actor: &Actor) -> Result<()> {
        let leave = || self.visit(|db| db.table(table), Some(actor), |session| session.give_up_seat(actor.user));
        // A table that had to catch up with newer rules did nothing else the first time.
        for _ in 0..2 {
            match catch_unwind(AssertUnwindSafe(leave)) {
                Ok(Ok(accepted)) if matches!(accepted.response, Response::QuestionChanged) => {}
                Ok(Ok(_)) => return Ok(()),
                Ok(Err(error)) if !error.is_damage() => return Err(error),
                Ok(Err(_)) | Err(_) => return self.close_if_seated(table, actor.user),
            }
        }
        deny(Denial::Busy)
    }

    /// For a table that is too damaged to be left in the usual way.
    fn close_if_seated(&self, table: TableId, user: UserId) -> Result<()> {
        self.store.write(|tx| {
            let record = tx.table_without_game(table)?.and_then(|row| Record::read(&row.record).ok());
            if record.is_none_or(|record| record.seat_of(user).is_some()) {
                tx.close_table(table, self.now())?;
            }
            Ok(())
        })
    }

    fn rewrite_table(&self, tx: &Tx<'_>, table: TableId, alias: &Alias) -> Result<()> {
        let Some(row) = tx.table(table)? else { return Ok(()) };
        let key = Record::read(&row.record).map(|record| record.game).unwrap_or_default();
        let rewritten_game = |game: Option<String>| game.map(|saved| self.rewritten_game(&key, &saved, alias));
        let game = rewritten_game(row.game.clone());
        if game != row.game {
            tx.drop_snapshots_before(table, u32::MAX)?;
        }
        tx.rewrite_table(table, &rewritten_record(&row.record, alias), game.as_deref())?;
        tx.drop_worded(table)?;
        tx.end_any_stall(table, self.now())?;
        for LetterText { id, facts, record, game } in tx.letter_texts(table)? {
            let (facts, record) = (rewritten_facts(&facts, alias), record.map(|text| rewritten_record(&text, alias)));
            tx.rewrite_letter(&LetterText { id, facts, record, game: rewritten_game(game) })?;
        }
        Ok(())
    }

    fn rewritten_game(&self, key: &str, saved: &str, alias: &Alias) -> String {
        let rewrite = || {
            let mut game = self.games.iter().find(|rules| rules.key() == key)?.load(saved).ok()?.game;
            if game.rename_players(&|name| alias.applied_to(name)) { game.save().ok() } else { Some(saved.to_owned()) }
        };
        rewrite().unwrap_or_else(|| alias.applied_to_damage(saved))
    }
}

fn rewritten_record(text: &str, alias: &Alias) -> String {
    let rewritten = Record::read(text).and_then(|mut record| {
        alias.in_record(&mut record);
        record.write()
    });
    rewritten.unwrap_or_else(|_| alias.applied_to_damage(text))
}

fn rewritten_facts(text: &str, alias: &Alias) -> String {
    let rewritten = Fact::read_all(text).and_then(|mut facts| {
        for fact in &mut facts {
            alias.in_fact(fact);
        }
        Fact::write_all(&facts)
    });
    rewritten.unwrap_or_else(|_| alias.applied_to_damage(text))
}

/// Rewrites some entries, and gives the number to go on from. None if there were none.
fn rewrite_log(tx: &Tx<'_>, table: TableId, first: u32, alias: &Alias) -> Result<Option<u32>> {
    let entries = tx.log(table, first..u32::MAX, ENTRIES_AT_ONCE)?;
    for (number, body) in &entries {
        let rewritten = match serde_json::from_str::<LogEntry>(body) {
            Ok(mut entry) => {
                alias.in_entry(&mut entry);
                serde_json::to_string(&entry)?
            }
            Err(_) => alias.applied_to_damage(body),
        };
        if rewritten != *body {
            tx.rewrite_log(table, *number, &rewritten)?;
        }
    }
    Ok(entries.last().map(|(number, _)| number + 1))
}
