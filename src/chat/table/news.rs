//! What one request did, sorted into its story, its questions and its notices.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::taps::button;
use super::{deeds, question, standing};
use crate::chat::button::{PromptTap, Tap};
use crate::chat::message::{Call, Look, Message, Outgoing};
use crate::chat::words::dated;
use crate::game::{Beat, Line, RollArt, Seat, Sort};
use crate::store::{PromptId, UserId};
use crate::table::{Asking, Change, Fact, Table, TableDeed};

/// A beat of the story, with the entry of the log that has its full account. This is a file format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Passage {
    pub entry: Option<u32>,
    pub beat: Beat,
}

pub struct News {
    /// As the facts left it.
    pub(super) table: Table,
    pub(super) story: Vec<Passage>,
    /// The first entry that its player has taken back, with nobody's consent needed.
    pub(super) undone_from: Option<u32>,
    pub(super) rolls: Vec<RollArt>,
    pub(super) asked: Vec<Asking>,
    /// These come after the story and the question.
    pub(super) notices: Vec<Outgoing>,
    pub(super) spent: Vec<PromptId>,
    pub(super) tapper: Option<Seat>,
    pub(super) has_result: bool,
    /// Who must be told that the game has ended.
    pub(super) absent: Vec<UserId>,
    pub(super) has_new_position: bool,
    pub(super) needs_picture: bool,
    pub(super) is_more_to_come: bool,
}

fn vote(table: &Table, prompt: PromptId, name: &str, change: &Change, voters: Vec<UserId>) -> Outgoing {
    let call = Call { users: voters, notifies: true, text: "Do you agree?".to_owned(), details: Vec::new() };
    let message = Message { call: Some(call), ..Message::plain(deeds::proposal(name, change)) }.with_buttons([
        button(table, Tap::On(prompt, PromptTap::Agree), "Agree", Look::Main),
        button(table, Tap::On(prompt, PromptTap::Object), "Refuse", Look::Quiet),
    ]);
    Outgoing::Post { message, prompt: Some(prompt) }
}

fn last_call(table: &Table, at: i64) -> Outgoing {
    let users = table.occupants().filter_map(|(occupant, _)| occupant.user()).collect();
    let details = vec!["It would go to more captures, then more health in play, then less buried.".to_owned()];
    let call =
        Call { users, notifies: true, text: "Finish this game, or it is judged as it stands.".to_owned(), details };
    let message = Message { call: Some(call), ..Message::of([dated("Time is called on ", at, ".")]) };
    Outgoing::Post { message, prompt: None }
}

impl News {
    pub fn of(facts: Vec<Fact>, table: Table) -> Self {
        let mut news = Self {
            table,
            story: Vec::new(),
            undone_from: None,
            rolls: Vec::new(),
            asked: Vec::new(),
            notices: Vec::new(),
            spent: Vec::new(),
            tapper: None,
            has_result: false,
            absent: Vec::new(),
            has_new_position: false,
            needs_picture: false,
            is_more_to_come: false,
        };
        for fact in facts {
            news.add(fact);
        }
        news
    }

    /// Whether somebody is asked, and every open question is of this sort.
    pub(super) fn is_everyone_asked(&self, sort: Sort) -> bool {
        let sorts = self.table.asked().into_iter().filter_map(|seat| self.table.open_question(seat));
        sorts.map(|open| open.question.topic.sort).dedup().eq([sort])
    }

    fn say(&mut self, text: String) {
        self.story.push(Passage { entry: None, beat: Beat::Line(Line::plain(text)) });
    }

    fn add(&mut self, fact: Fact) {
        let table = &self.table;
        match fact {
            Fact::Done { entry, deed, beats, rolls } => {
                match &deed {
                    TableDeed::Closed { ending, .. } => self.has_result = ending.is_result(),
                    TableDeed::Undone { first, was_free: true, .. } => self.undone_from = Some(*first),
                    _ => {}
                }
                let beats = deeds::told(&deed).into_iter().map(Beat::Line).chain(beats);
                self.story.extend(beats.map(|beat| Passage { entry: Some(entry), beat }));
                self.rolls.extend(rolls);
            }
            Fact::ByTap(seat) => self.tapper = Some(seat),
            Fact::EndedWithout(absent) => self.absent = absent,
            Fact::MoreToCome => self.is_more_to_come = true,
            Fact::NewPosition => self.has_new_position = true,
            Fact::Preview => self.needs_picture = true,
            Fact::TimeUp(seat) => self.say(format!("{}'s time is up, so the bot answers for them.", table.name(seat))),
            Fact::LastCall(at) => self.notices.push(last_call(table, at)),
            Fact::QuestionChanged => self.say("The bot has been updated, and its question has changed.".to_owned()),
            Fact::Asked(asking) => self.asked.push(asking),
            Fact::Nudged(nudge) => self.notices.extend(question::nudge(table, &nudge)),
            Fact::SeatsFree(prompt) => {
                let mut message = standing::free_seats(table);
                message.lines.splice(..0, Beat::lines(self.story.iter().map(|passage| &passage.beat)));
                self.story.clear();
                self.notices.push(Outgoing::Post { message, prompt: Some(prompt) });
            }
            Fact::VoteCalled { prompt, name, change, voters } => {
                self.notices.push(vote(table, prompt, &name, &change, voters));
            }
            Fact::Spent(prompt) => self.spent.push(prompt),
        }
    }
}
