//! Putting other words in the place of a player's names, wherever a table has stored them.

use std::cmp::Reverse;

use itertools::Itertools;

use super::deed::{Cause, Change, LogEntry, Successor, TableDeed};
use super::fact::Fact;
use super::record::Record;
use super::request::Actor;
use super::settings::Occupant;
use crate::game::{Beat, Line, Orders, SHORT_NAME, Span, text};
use crate::store::UserId;

pub(super) struct Alias {
    user: UserId,
    stand_in: String,
    /// The longest first, since another's name may have the user's inside it.
    names: Vec<KnownName>,
}

struct KnownName {
    text: String,
    is_users: bool,
}

/// Whether the text starts with the name, as a whole word. `before` is the character before the text.
fn starts_with_word(text: &str, name: &str, before: Option<char>) -> bool {
    let is_letter = |end: Option<char>| end.is_some_and(char::is_alphanumeric);
    let Some(rest) = text.strip_prefix(name) else { return false };
    let runs_in = is_letter(before) && is_letter(name.chars().next());
    let runs_on = is_letter(name.chars().next_back()) && is_letter(rest.chars().next());
    !runs_in && !runs_on
}

impl Alias {
    pub fn new(actor: &Actor, record: Option<&Record>) -> Self {
        let user = actor.user;
        let (mut own, mut others, mut stand_in) = (Vec::new(), Vec::new(), "Former player".to_owned());
        if let Some(record) = record {
            own.extend(record.names_of(user).cloned());
            others.extend(record.named.iter().filter(|(named, _)| *named != user).map(|(_, name)| name.clone()));
            for (number, chair) in (1..).zip(&record.chairs) {
                let could_be_theirs = [Occupant::Person(user), Occupant::Departed].contains(&chair.occupant);
                if could_be_theirs && own.contains(&chair.name) {
                    stand_in = format!("Former player {number}");
                } else {
                    others.push(chair.name.clone());
                }
            }
        }
        // Format 1 noted nobody who had left, and logged a host's name in full. Today's name is no use for more than that.
        if own.is_empty() || own.contains(&actor.short_name()) {
            own.extend([actor.name.clone(), actor.short_name()]);
        }
        // Of two people with one name, the other keeps it: the sort leaves theirs first.
        let forms = |names: Vec<String>, is_users: bool| {
            let forms = names
                .into_iter()
                .filter(|name| !name.is_empty())
                .flat_map(|name| [text::clip(&name, SHORT_NAME), name]);
            forms.map(move |text| KnownName { text, is_users })
        };
        let names = forms(others, false).chain(forms(own, true)).sorted_by_key(|name| Reverse(name.text.len()));
        Self { user, stand_in, names: names.collect() }
    }

    pub fn applied_to(&self, text: &str) -> String {
        let (mut changed, mut rest, mut before) = (String::new(), text, None);
        while let Some(first) = rest.chars().next() {
            let found = self.names.iter().find(|name| starts_with_word(rest, &name.text, before));
            let (passed, after) = rest.split_at(found.map_or(first.len_utf8(), |name| name.text.len()));
            changed += if found.is_some_and(|name| name.is_users) { &self.stand_in } else { passed };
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
            | TableDeed::Forfeited { name, .. }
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
            | TableDeed::TimeCalled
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
            | Fact::LastCall(_)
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
        for former in &mut record.former_players {
            former.take_if(|user| *user == self.user);
        }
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
        let mut record =
            Record::new("", serde_json::Value::Null, Options::default(), UserId(1), Actor::default().entropy, 0, 0);
        let names = [(1, "Ann"), (2, "Ann Marie"), (1, "🐉 of the Long Night")];
        record.named = names.map(|(user, name)| (UserId(user), name.to_owned())).into();
        // That name was never used at this table.
        let alias = Alias::new(&Actor { user: UserId(1), name: "beat".to_owned(), ..Actor::default() }, Some(&record));
        assert_eq!(
            alias.applied_to("Ann's Annie and JoAnn beat Ann Marie, 🐉 of the Long… and Ann."),
            "Former player's Annie and JoAnn beat Ann Marie, Former player and Former player."
        );
    }

    #[test]
    fn a_seat_that_has_taken_the_users_old_name_is_not_theirs() {
        let mut record =
            Record::new("", serde_json::Value::Null, Options::default(), UserId(1), Actor::default().entropy, 2, 0);
        record.named = [(1, "Sam"), (1, "Ann"), (2, "Sam")].map(|(user, name)| (UserId(user), name.to_owned())).into();
        for (chair, (user, name)) in record.chairs.iter_mut().zip([(2, "Sam"), (1, "Ann")]) {
            (chair.occupant, chair.name) = (Occupant::Person(UserId(user)), name.to_owned());
        }
        let alias = Alias::new(&Actor { user: UserId(1), ..Actor::default() }, Some(&record));
        assert_eq!(alias.applied_to("Ann beats Sam"), "Former player 2 beats Sam");
    }
}
