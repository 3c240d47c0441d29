//! Putting other words in the place of a player's names, wherever a table has stored them.

use std::cmp::Reverse;

use itertools::Itertools;

use super::deed::{Cause, Change, LogEntry, Successor, TableDeed};
use super::fact::Fact;
use super::record::Record;
use super::settings::Occupant;
use crate::game::{Beat, Line, Orders, SHORT_NAME, Span, text};
use crate::store::UserId;

pub(super) struct Alias {
    user: UserId,
    stand_in: String,
    /// The longest first, and whether each is the user's. Another's name may have the user's inside it.
    names: Vec<(String, bool)>,
}

impl Alias {
    /// `names` are the user's, besides those that the record has noted.
    pub fn new(user: UserId, record: Option<&Record>, names: &[String]) -> Self {
        let mut all = names.iter().map(|name| (name.clone(), true)).collect_vec();
        let mut stand_in = "Former player".to_owned();
        if let Some(record) = record {
            all.extend(record.named.iter().map(|(named, name)| (name.clone(), *named == user)));
            let seat = record.seats().find(|&seat| record.names_of(user).contains(&record[seat].name));
            stand_in.extend(seat.map(|seat| format!(" {}", seat.0 + 1)));
            let others = record.seats().filter(|&other| Some(other) != seat);
            all.extend(others.map(|other| (record[other].name.clone(), false)));
        }
        let forms =
            all.into_iter().flat_map(|(name, is_own)| [(text::clip(&name, SHORT_NAME), is_own), (name, is_own)]);
        // Of two people with one name, the other keeps it.
        let names =
            forms.filter(|(name, _)| !name.is_empty()).sorted_by_key(|(name, is_own)| (Reverse(name.len()), *is_own));
        Self { user, stand_in, names: names.collect() }
    }

    /// Only whole words are taken for a name.
    pub fn applied_to(&self, text: &str) -> String {
        let joins = |one: Option<char>, other: Option<char>| {
            one.zip(other).is_some_and(|(one, other)| one.is_alphanumeric() && other.is_alphanumeric())
        };
        let (mut changed, mut rest, mut before) = (String::new(), text, None);
        while let Some(first) = rest.chars().next() {
            let is_here = |name: &str| {
                let after = rest.strip_prefix(name).map(|after| after.chars().next());
                after.is_some_and(|after| !joins(before, Some(first)) && !joins(name.chars().next_back(), after))
            };
            let found = self.names.iter().find(|(name, _)| is_here(name));
            let (passed, after) = rest.split_at(found.map_or(first.len_utf8(), |(name, _)| name.len()));
            changed += if found.is_some_and(|(_, is_own)| *is_own) { &self.stand_in } else { passed };
            (rest, before) = (after, passed.chars().next_back());
        }
        changed
    }

    /// For what is too damaged to be read as what it is.
    pub fn applied_to_damage(&self, text: &str) -> String {
        self.applied_to(text).replace(&self.user.to_string(), "0")
    }

    fn in_texts<'a>(&self, texts: impl IntoIterator<Item = &'a mut String>) {
        for text in texts {
            *text = self.applied_to(text);
        }
    }

    fn in_line(&self, line: &mut Line) {
        let spans =
            line.spans.iter_mut().filter_map(|span| if let Span::Text(text) = span { Some(text) } else { None });
        self.in_texts(spans.chain([&mut line.text]));
    }

    /// Its draws are hashed, and name nobody.
    pub fn in_entry(&self, entry: &mut LogEntry) {
        self.in_deed(&mut entry.deed);
        entry.lines.iter_mut().for_each(|line| self.in_line(line));
    }

    fn in_deed(&self, deed: &mut TableDeed) {
        match deed {
            TableDeed::Opened { name, .. }
            | TableDeed::Seated { name }
            | TableDeed::BroughtKit { name }
            | TableDeed::Left { name }
            | TableDeed::Acted { name, .. }
            | TableDeed::Conceded { name }
            | TableDeed::Paused { name }
            | TableDeed::Resumed { name }
            | TableDeed::ChangedOptions { name, .. }
            | TableDeed::Voted { name, .. }
            | TableDeed::Corrected { change: name }
            | TableDeed::Worded(name) => self.in_texts([name]),
            TableDeed::Answered { name, choice, .. } => self.in_texts(choice.iter_mut().chain([name])),
            TableDeed::Claimed { name, silent } | TableDeed::FreedSeat { name, silent } => {
                self.in_texts([name, silent]);
            }
            TableDeed::Replaced { name, former, successor } => {
                self.in_texts([name, former]);
                self.in_successor(successor);
            }
            TableDeed::Proposed { name, change } => {
                self.in_texts([name]);
                self.in_change(change);
            }
            TableDeed::Undone { before, .. } => self.in_deed(before),
            TableDeed::Closed { ending, winner, reckoning } => {
                self.in_cause(&mut ending.cause);
                let lucky = reckoning.iter_mut().flat_map(|reckoning| &mut reckoning.luck).map(|(name, _)| name);
                self.in_texts(lucky.chain(winner));
            }
            TableDeed::ComputerSeated
            | TableDeed::Filled
            | TableDeed::PauseRanOut
            | TableDeed::CaughtUp
            | TableDeed::Unreadable => {}
        }
    }

    fn in_successor(&self, successor: &mut Successor) {
        if let Successor::Named(name) = successor {
            self.in_texts([name]);
        }
    }

    fn in_cause(&self, cause: &mut Cause) {
        if let Cause::EndedByHost { name } | Cause::EndedByModerator { name } = cause {
            self.in_texts([name]);
        }
    }

    fn in_change(&self, change: &mut Change) {
        match change {
            Change::Undo(deed) => self.in_deed(deed),
            Change::Correct(change) => self.in_texts([change]),
            Change::Replace { former, successor } => {
                self.in_texts([former]);
                self.in_successor(successor);
            }
            Change::Pause | Change::End | Change::Options { .. } => {}
        }
    }

    pub fn in_fact(&self, fact: &mut Fact) {
        match fact {
            Fact::Done { deed, beats, rolls, .. } => {
                self.in_deed(deed);
                self.in_texts(rolls.iter_mut().map(|roll| &mut roll.caption));
                for beat in beats {
                    match beat {
                        Beat::Title(_, text) => self.in_texts([text]),
                        Beat::Score { suffix, alone, .. } => self.in_texts([suffix, alone]),
                        Beat::Line(line) => self.in_line(line),
                    }
                }
            }
            Fact::Asked(asking) => self.in_texts(&mut asking.missed),
            Fact::Nudged(nudge) => self.in_texts(&mut nudge.missed),
            Fact::VoteCalled { name, change, voters, .. } => {
                self.in_texts([name]);
                self.in_change(change);
                voters.retain(|&voter| voter != self.user);
            }
            Fact::EndedWithout(users) => users.retain(|&user| user != self.user),
            Fact::ByTap(_)
            | Fact::MoreToCome
            | Fact::NewPosition
            | Fact::Preview
            | Fact::TimeUp(_)
            | Fact::QuestionChanged
            | Fact::SeatsFree(_)
            | Fact::Spent(_) => {}
        }
    }

    /// It takes the user's id out too.
    pub fn in_record(&self, record: &mut Record) {
        for chair in &mut record.chairs {
            if chair.occupant.invited_or_seated() == Some(self.user) {
                (chair.occupant, chair.kit, chair.orders) = (Occupant::Departed, None, Orders::default());
            }
            self.in_texts(chair.missed.iter_mut().chain([&mut chair.name]));
        }
        record.ending.iter_mut().for_each(|ending| self.in_cause(&mut ending.cause));
        record.named.retain(|(named, _)| *named != self.user);
        record.proposal = None;
        if record.host == self.user {
            let heir = record.users().next();
            record.host = heir.unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Options;

    #[test]
    fn a_name_goes_only_where_it_is_whole_and_not_part_of_anothers() {
        let mut record = Record::new("", serde_json::Value::Null, Options::default(), UserId(1), 0, 0);
        record.named = vec![(UserId(1), "Ann".to_owned()), (UserId(2), "Ann Marie".to_owned())];
        let alias = Alias::new(UserId(1), Some(&record), &["🐉 of the Long Northern Night".to_owned()]);
        assert_eq!(
            alias.applied_to("Ann's Annie and JoAnn beat Ann Marie, 🐉 of the Long… and Ann."),
            "Former player's Annie and JoAnn beat Ann Marie, Former player and Former player."
        );
    }
}
