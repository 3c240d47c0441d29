//! Looking over tables: a player's games, a server's, a table's log, and all that is stored about a player.

use itertools::Itertools;

use super::record::{Entry, Record};
use super::time::span;
use super::*;
use crate::game::{Line, Sheet, text};

const ENTRIES_A_PAGE: u32 = 12;

pub(super) fn link(row: &TableRow) -> String {
    format!("https://discord.com/channels/{}/{}", row.guild, row.channel)
}

impl Tables {
    fn summary(&self, row: &TableRow, viewer: UserId) -> (bool, Vec<Line>) {
        let Ok(record) = Record::read(&row.record) else {
            return (false, vec![Line::plain("A damaged table. Close it there with /table."), Line::link(link(row))]);
        };
        let title = self.games.iter().find(|rules| rules.key() == record.game).map_or("A game", |rules| rules.title());
        let waited = record.chairs.iter().filter_map(|chair| Some((chair, chair.asked.as_ref()?.since))).collect_vec();
        let is_my_move = waited.iter().any(|(chair, _)| chair.user() == Some(viewer));
        let state = match waited.first() {
            _ if record.paused => "paused".to_owned(),
            _ if record.chairs.iter().any(|chair| chair.is_vacant()) => "has a free seat".to_owned(),
            Some((chair, since)) => format!(
                "waiting {} for {}",
                span(self.clock.now() - since),
                if is_my_move { "you" } else { &chair.name }
            ),
            None => "under way".to_owned(),
        };
        let text = format!(
            "{title}, {}: {state}",
            text::listed(record.chairs.iter().filter(|chair| !chair.is_vacant()).map(|chair| &chair.name), "and")
        );
        (is_my_move, vec![if is_my_move { Line::strong(text) } else { Line::plain(text) }, Line::link(link(row))])
    }

    fn list(&self, title: &str, rows: &[TableRow], viewer: UserId) -> Reply {
        let summaries = rows.iter().map(|row| self.summary(row, viewer)).sorted_by_key(|(is_my_move, _)| !is_my_move);
        let mut sheet = Sheet { lines: summaries.flat_map(|(_, lines)| lines).collect(), ..Sheet::titled(title) };
        sheet.lines.extend(rows.is_empty().then(|| Line::plain("There are none. Start one with /setup.")));
        Reply::Private(Message::showing(sheet))
    }

    pub fn games_of(&self, user: UserId) -> Result<Reply> {
        let mut rows = self.store.transact(|tx| tx.tables_of(user, true))?;
        rows.retain(|row| Record::read(&row.record).map_or(true, |record| record.seat_of(user).is_some()));
        Ok(self.list("Your games", &rows, user))
    }

    pub fn games_in(&self, caller: &Caller) -> Result<Reply> {
        Ok(self.list(
            "Open tables on this server",
            &self.store.transact(|tx| tx.open_tables_in(caller.guild))?,
            caller.user,
        ))
    }

    /// Everything stored about a user, but for other players' secrets and live seeds.
    pub fn data_of(&self, user: UserId) -> Result<String> {
        self.store.transact(|tx| {
            let table = |row: TableRow| {
                let record = Record::read(&row.record).ok();
                let chair = record.as_ref().and_then(|record| Some(&record[record.seat_of(user)?]));
                let seat = chair.map(
                    |chair| serde_json::json!({ "name": chair.name, "brought": chair.kit, "orders": chair.orders }),
                );
                serde_json::json!({ "where": link(&row), "open": row.is_open, "seat": seat })
            };
            let tables =
                [tx.tables_of(user, true)?, tx.tables_of(user, false)?].concat().into_iter().map(table).collect_vec();
            Ok(serde_json::to_string_pretty(
                &serde_json::json!({ "user": user.to_string(), "kept": tx.belongings(user)?, "tables": tables }),
            )?)
        })
    }

    /// Deletes a user's belongings, and the closed tables whose logs name them.
    pub fn forget(&self, user: UserId) -> Result<()> {
        self.store.transact(|tx| {
            if let Some(row) = tx.tables_of(user, true)?.first() {
                return refuse(format!(
                    "You are, or were, at a table that is still open: {} Your data can be deleted once it has closed.",
                    link(row)
                ));
            }
            tx.belongings(user)?.iter().try_for_each(|kept| tx.discard(user, kept.id))?;
            Ok(tx.tables_of(user, false)?.iter().try_for_each(|row| tx.delete_table(row.id))?)
        })
    }
}

impl Session<'_> {
    fn entries(&self, first: u32, end: u32) -> Result<Vec<Entry>> {
        self.tx.log(self.row.id, first, end)?.iter().map(|body| Ok(serde_json::from_str(body)?)).collect()
    }

    /// With no page, the last.
    pub fn log_page(&self, page: Option<u32>) -> Result<Reply> {
        let pages = self.record.entries.div_ceil(ENTRIES_A_PAGE).max(1);
        let page = page.unwrap_or(pages).clamp(1, pages);
        let mut sheet = Sheet {
            footer: "Faces and arithmetic are in the export.".to_owned(),
            ..Sheet::titled(format!("Log, page {page} of {pages}"))
        };
        for entry in self.entries((page - 1) * ENTRIES_A_PAGE, page * ENTRIES_A_PAGE)? {
            sheet.lines.push(Line::strong(format!("#{} {}", entry.number, entry.deed)));
            // A log that is read later must not pass for the message that ends the game.
            let told = entry.lines.into_iter().filter(|line| line.tone != crate::game::Tone::Detail);
            sheet.lines.extend(told.map(|line| {
                Line::plain(line.text.replace("Game over", "The end").replace("Fight over", "The fight ends"))
            }));
        }
        let turns = [(page > 1, page - 1, "Earlier"), (page < pages, page + 1, "Later")]
            .into_iter()
            .filter(|(exists, ..)| *exists);
        let buttons = turns.map(|(_, page, label)| self.button(page, "log", label, Look::Quiet)).chain([self.button(
            0,
            "export",
            "Export",
            Look::Quiet,
        )]);
        let message = Message::showing(sheet).with_buttons(buttons);
        Ok(if self.caller()?.pressed.is_some() { Reply::Update(message) } else { Reply::Private(message) })
    }

    pub fn export_log(&self) -> Result<Reply> {
        let export = Export::new(
            self.rules.key(),
            self.names(),
            &self.record.seed,
            !self.row.is_open,
            self.entries(0, self.record.entries)?,
        );
        let note = if self.row.is_open {
            "The seed is left out until the table closes."
        } else {
            "Check its dice with: dragon-dice-bot verify log.json"
        };
        Ok(Reply::Private(
            Message::plain(format!("The whole log. {note}"))
                .with_file("log.json", serde_json::to_string(&export)?.replace("{\"number\"", "\n{\"number\"")),
        ))
    }
}
