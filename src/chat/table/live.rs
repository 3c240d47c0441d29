//! One live message for each visit. A player's taps edit it, and a new one is posted when someone else must act.

use serde::{Deserialize, Serialize};

use super::cards::{Frame, pages, told};
use super::news::{News, Passage};
use super::question;
use crate::chat::adventure;
use crate::chat::message::{Button, Message, Outgoing, Row, TEXT_ROOM};
use crate::game::{Beat, Seat, Sort, Strand, art};
use crate::store::PromptId;

/// What a table's live message shows. This is a file format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Live {
    shows: Shows,
    story: Vec<Passage>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Shows {
    /// There is no message. Any story waits for the rest of the computer's turn.
    #[default]
    Nothing,
    Setup,
    /// Checks that several have had to roll, and any that were called before those were done.
    Check,
    Question(Seat, PromptId),
}

/// How the edit of the live message has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editing {
    Works,
    /// The message stays as it was, so the news must be told in a new one.
    Refused,
    /// Its story must be told again too.
    Deleted,
}

/// What to do about some news, in this order.
#[derive(Default)]
pub struct Plan {
    /// Of the live message.
    pub edit: Option<Message>,
    pub before: Vec<Outgoing>,
    /// It becomes the live message.
    pub fresh: Option<Message>,
    pub after: Vec<Outgoing>,
    /// What the former live message should become, if it could not be edited before.
    pub tidy: Option<Message>,
    pub live: Live,
    /// The live message stays the one that it is.
    pub keeps_message: bool,
}

fn post(message: Message) -> Outgoing {
    Outgoing::Post { message, prompt: None }
}

impl News {
    /// The live message that it calls for, if it calls for any.
    fn wanted(&self, shown: Shows) -> Option<(Shows, Frame)> {
        let (table, asked) = (&self.table, self.table.asked());
        if !table.has_begun() {
            let is_news = !self.story.is_empty() || !self.spent.is_empty() || !self.asked.is_empty();
            return (!asked.is_empty() && is_news).then(|| (Shows::Setup, Frame::setting_up(self)));
        }
        if self.shares_a_check(shown) {
            let is_news = !self.spent.is_empty() || !self.asked.is_empty();
            return is_news.then(|| (Shows::Check, Frame::checking(self)));
        }
        let ([asking], [_]) = (&self.asked[..], &asked[..]) else { return None };
        let open = table.open_question(asking.seat)?;
        let is_secret = open.question.topic.in_public.is_some();
        (!is_secret).then(|| (Shows::Question(asking.seat, open.posted_as), Frame::asking(self, &open, asking)))
    }

    /// The message of them all serves until no check is left, though only one player may be.
    fn shares_a_check(&self, shown: Shows) -> bool {
        (shown == Shows::Check || self.table.asked().len() > 1) && self.is_everyone_asked(Sort::Check)
    }

    fn ends(&self, shows: Shows) -> bool {
        match shows {
            Shows::Nothing => true,
            Shows::Setup => self.table.has_begun() || self.table.asked().is_empty(),
            Shows::Check => !self.shares_a_check(shows),
            Shows::Question(_, prompt) => self.spent.contains(&prompt),
        }
    }

    /// Whether the one who acted was looking at this message.
    fn was_tapped_on(&self, shows: Shows) -> bool {
        match shows {
            Shows::Question(seat, _) => self.tapper == Some(seat),
            Shows::Check => self.tapper.is_some(),
            Shows::Nothing | Shows::Setup => false,
        }
    }

    fn goes_on(&self, shown: Shows, wanted: Shows) -> bool {
        match (shown, wanted) {
            // Only a new message can ping.
            (Shows::Setup, Shows::Setup) | (Shows::Check, Shows::Check) => {
                !self.asked.iter().any(|asking| asking.notifies)
            }
            (Shows::Question(seat, _), Shows::Question(next, _)) => {
                let is_new_turn = self.story.iter().any(|passage| passage.beat.is_heading());
                seat == next && self.was_tapped_on(shown) && !is_new_turn && self.rolls.is_empty()
            }
            _ => false,
        }
    }

    /// The old story and the new, less whatever a player has taken back before anyone else could care.
    fn stories(&self, live: &Live, goes_on: bool) -> (Vec<Passage>, Vec<Passage>) {
        let (mut old, mut new) = (live.story.clone(), self.story.clone());
        if let Some(first) = self.undone_from {
            let is_all_here = old.iter().any(|passage| passage.entry.is_some_and(|entry| entry <= first));
            old.retain(|passage| passage.entry.is_none_or(|entry| entry < first));
            if goes_on && is_all_here && new.len() == 1 {
                new.clear();
            }
        }
        (old, new)
    }
}

/// A turn starts a message, and an exchange that is still open goes to whoever must answer in it.
fn hand_over_at(story: &[Passage], new_from: usize, is_asking: bool) -> usize {
    let heading = (new_from..story.len()).find(|&at| story[at].beat.is_heading());
    let exchange = story.iter().rposition(|passage| matches!(passage.beat, Beat::Title(Strand::Main, _)));
    match (heading, exchange) {
        (Some(at), _) => at,
        (None, Some(at)) if is_asking => at,
        _ => story.len(),
    }
}

/// The same news and live message always give the same plan, so a delivery can go on where it stopped.
pub fn plan(news: &News, live: &Live, editing: Editing) -> Plan {
    let (table, wanted) = (&news.table, news.wanted(live.shows));
    let mut plan = Plan::default();
    plan.before
        .extend(art::rolls(&news.rolls).map(|dice| post(Message { pictures: vec![dice], ..Message::default() })));
    let goes_on = wanted.as_ref().is_some_and(|(shows, _)| news.goes_on(live.shows, *shows));
    let (old, new) = news.stories(live, goes_on);
    let whole = [&old[..], &new].concat();
    match &wanted {
        Some((shows, frame)) if goes_on && editing == Editing::Works && pages(&whole, frame.room()).len() == 1 => {
            plan.edit = Some(frame.around(table, &whole));
            plan.live = Live { shows: *shows, story: whole };
            plan.keeps_message = true;
        }
        None if !news.ends(live.shows) => {
            plan.live = live.clone();
            plan.keeps_message = true;
            plan.tell(news, &new, None);
        }
        _ => {
            let is_asking = !news.asked.is_empty() && !goes_on;
            let cut = match (live.shows, editing) {
                (Shows::Nothing, _) | (_, Editing::Deleted) => 0,
                (shown, Editing::Works) if news.was_tapped_on(shown) && !goes_on => {
                    let cut = hand_over_at(&whole, old.len(), is_asking);
                    if pages(&whole[..cut], TEXT_ROOM).len() == 1 { cut } else { old.len() }
                }
                _ => old.len(),
            };
            let left = told(table, &whole[..cut], live.shows.seat());
            match (live.shows, editing) {
                (Shows::Nothing, _) | (_, Editing::Deleted) => {}
                (_, Editing::Works) => plan.edit = Some(left),
                (_, Editing::Refused) => plan.tidy = Some(left),
            }
            plan.tell(news, &whole[cut..], wanted.as_ref());
        }
    }
    if wanted.is_none() {
        plan.after.extend(news.asked.iter().filter_map(|asking| {
            let open = table.open_question(asking.seat)?;
            Some(Outgoing::Post { message: question::in_public(table, &open, asking), prompt: Some(open.posted_as) })
        }));
    }
    plan.offer(adventure::between_fights(table));
    // New messages go first: in an archived thread, only a new message makes an edit possible.
    plan.after.extend(news.notices.iter().cloned().chain(news.spent.iter().copied().map(Outgoing::Retire)));
    plan
}

impl Shows {
    fn seat(self) -> Option<Seat> {
        if let Self::Question(seat, _) = self { Some(seat) } else { None }
    }
}

impl Live {
    /// None if there is nothing to keep.
    pub fn write(&self) -> Option<String> {
        if self.shows == Shows::Nothing && self.story.is_empty() { None } else { serde_json::to_string(self).ok() }
    }
}

impl Plan {
    /// For a letter of format 1, or one that cannot be read.
    pub fn of_worded(outgoing: Outgoing, live: Live) -> Self {
        Self { after: vec![outgoing], live, keeps_message: true, ..Self::default() }
    }

    /// Puts up to four buttons on the last message that tells the story, beside its Details.
    fn offer(&mut self, buttons: Vec<Button>) {
        if buttons.is_empty() {
            return;
        }
        let last = match self.before.last_mut() {
            Some(Outgoing::Post { message, .. }) => Some(message),
            _ => self.edit.as_mut(),
        };
        let Some(message) = last else { return };
        match &mut message.rows[..] {
            [Row::Buttons(details)] if details.len() == 1 => _ = details.splice(..0, buttons),
            _ => message.rows.insert(0, Row::Buttons(buttons)),
        }
    }

    /// Posts a story, and ends it with the live message if there is to be one.
    fn tell(&mut self, news: &News, story: &[Passage], wanted: Option<&(Shows, Frame)>) {
        let table = &news.table;
        let has_ended = news.has_result || !news.absent.is_empty();
        let shows_position = table.has_begun() && (has_ended || (news.has_new_position && !news.is_more_to_come));
        let position = (wanted.is_none() && shows_position).then(|| Frame::position(news));
        let frame = wanted.map(|(_, frame)| frame).or(position.as_ref());
        let mut pages = pages(story, frame.map_or(TEXT_ROOM, Frame::room));
        let last = pages.pop().unwrap_or_default();
        self.before.extend(pages.into_iter().map(|page| post(told(table, page, None))));
        let waits = news.is_more_to_come && news.asked.is_empty() && !self.keeps_message;
        match (wanted, frame) {
            (Some((shows, frame)), _) => {
                self.fresh = Some(frame.around(table, last));
                self.live = Live { shows: *shows, story: last.to_vec() };
            }
            (None, Some(frame)) => self.before.push(post(frame.around(table, last))),
            (None, None) if waits => self.live = Live { shows: Shows::Nothing, story: last.to_vec() },
            (None, None) if last.is_empty() => {}
            (None, None) => self.before.push(post(told(table, last, None))),
        }
    }
}
