//! The messages that tell a game's story: the live one, with the board and a question, and those that it leaves behind.

use std::collections::HashSet;

use itertools::Itertools;

use super::news::{News, Passage};
use super::question;
use super::taps::{button, quiet};
use crate::chat::button::{ButtonId, ReviewTap};
use crate::chat::button::{PlainTap, Tap};
use crate::chat::message::{
    Button, Call, Card, Look, Message, TEXT_ROOM, WHOLE_ROOM, weight_of_line, weight_of_sheet, weight_of_text,
};
use crate::game::{Beat, Game, Line, Question, Seat, Sort};
use crate::table::{Asking, Occupant, OpenQuestion, Pictures, Table};

/// What is kept for the story, however large the board is in words.
const LEAST_STORY_ROOM: usize = 300;

impl Passage {
    fn weight(&self) -> usize {
        match &self.beat {
            Beat::Title(_, text) | Beat::Score { alone: text, .. } => weight_of_text(text),
            Beat::Line(line) => weight_of_line(line),
        }
    }

    fn begins_exchange(&self) -> bool {
        matches!(self.beat, Beat::Title(..)) || self.beat.is_heading()
    }
}

/// Cuts a story into pages, between exchanges where it can. The last has at most this much, and may be empty.
pub(super) fn pages(mut story: &[Passage], last_room: usize) -> Vec<&[Passage]> {
    let mut pages = Vec::new();
    while story.iter().map(Passage::weight).sum::<usize>() > last_room {
        let mut weight = 0;
        let fitting = story.iter().take_while(|passage| {
            weight += passage.weight();
            weight <= TEXT_ROOM
        });
        let most = fitting.count().max(1);
        let end = (1..=most).rfind(|&at| story.get(at).is_some_and(Passage::begins_exchange)).unwrap_or(most);
        let (page, rest) = story.split_at(end);
        pages.push(page);
        story = rest;
    }
    pages.push(story);
    pages
}

fn lines(story: &[Passage]) -> Vec<Line> {
    Beat::lines(story.iter().map(|passage| &passage.beat))
}

/// The first and the last entry of the log that it tells of.
fn entries(story: &[Passage]) -> Option<(u32, u32)> {
    story.iter().filter_map(|passage| passage.entry).minmax().into_option()
}

fn details(table: &Table, story: &[Passage]) -> Option<Button> {
    let (first, last) = entries(story)?;
    Some(button(table, Tap::Details { first, last }, "Details", Look::Quiet))
}

/// With no story yet, it tells of what happened last.
fn more(table: &Table, story: &[Passage]) -> Button {
    let latest = table.entries().saturating_sub(1);
    let (first, last) = entries(story).unwrap_or((latest, latest));
    button(table, Tap::More { first, last }, "More", Look::Quiet)
}

/// A message that has stopped being live keeps only its story.
pub(super) fn told(table: &Table, story: &[Passage], seat: Option<Seat>) -> Message {
    if story.is_empty() {
        return Message::of([Line::detail("✓")]);
    }
    Message::on_card(Card { seat, lines: lines(story), ..Card::default() }).with_buttons(details(table, story))
}

/// Pings those who are to hear of their question now. With none, it names all who are asked.
fn call_on_all(news: &News, text: String) -> Call {
    let asked = news.table.asked();
    let notified = news.asked.iter().filter(|asking| asking.notifies).map(|asking| asking.seat);
    let notified = notified.filter(|seat| asked.contains(seat)).collect_vec();
    let notifies = !notified.is_empty();
    let occupants = news.table.occupants().map(|(occupant, _)| occupant).collect_vec();
    let seats = if notifies { notified } else { asked };
    let users = seats.into_iter().filter_map(|seat| occupants[seat.index()].user()).collect();
    Call { users, notifies, text, details: Vec::new() }
}

/// One for each choice, however many have it. It names the player if it is for only one of several.
fn shared_buttons(table: &Table, questions: &[Question]) -> Vec<Button> {
    let (mut buttons, mut seen) = (Vec::new(), HashSet::new());
    for question in questions {
        for (pick, offer) in question.offers.iter().enumerate().filter(|(_, offer)| seen.insert(&offer.choice.key)) {
            let has_it = |other: &&Question| other.offers.iter().any(|own| own.choice.key == offer.choice.key);
            let mut label = offer.choice.text.clone();
            if questions.len() > 1 && questions.iter().filter(has_it).count() == 1 {
                label = format!("{label} · {}", table.name(question.seat));
            }
            buttons.push(button(table, Tap::Shared(question.entry(vec![pick]).code), label, Look::Rolls));
        }
    }
    buttons
}

/// A message that lacks only its story, which will go above the rest.
pub(super) struct Frame {
    call: Option<Call>,
    card: Card,
    rest: Message,
}

impl Frame {
    fn new(news: &News, seat: Option<Seat>, mut lines: Vec<Line>, call: Option<Call>, rest: Message) -> Self {
        let (table, names) = (&news.table, news.table.names());
        let mut room = 0;
        lines.retain(|line| {
            room += weight_of_line(line);
            room <= TEXT_ROOM - LEAST_STORY_ROOM
        });
        let mut card = Card { seat, lines, ..Card::default() };
        if let Some(game) = table.game().filter(|game| game.has_begun()) {
            if table.options().pictures != Pictures::OnRequest || news.needs_picture {
                card.picture = game.picture(&names);
            }
            card.is_sheet_spare = card.picture.is_some() && table.rules().draws_whole_board();
            let sheet = game.board(&names);
            if room + weight_of_sheet(&sheet) + LEAST_STORY_ROOM <= WHOLE_ROOM {
                card.sheet = Some(sheet);
            } else if card.picture.is_none() {
                card.lines.push(Line::detail("The position is too long for this message. /board shows it."));
            }
        }
        Self { call, card, rest }
    }

    /// A question that only one person has.
    pub fn asking(news: &News, open: &OpenQuestion, asking: &Asking) -> Self {
        let mut rest = question::live(&news.table, open, &Asking { missed: Vec::new(), ..asking.clone() });
        let asked = rest.call.take().into_iter();
        let lines = asked
            .flat_map(|call| [Line::strong(call.text)].into_iter().chain(call.details.into_iter().map(Line::detail)));
        let is_own_turn = news.table.game().and_then(Game::whose_turn).is_none_or(|seat| seat == asking.seat);
        let greeting = match (asking.is_present, news.has_new_position) {
            (_, true) if is_own_turn => "Your turn.",
            (true, false) => "",
            _ => "Your move.",
        };
        let call = Call {
            users: vec![open.user],
            notifies: asking.notifies,
            text: greeting.to_owned(),
            details: asking.missed.clone(),
        };
        Self::new(news, Some(asking.seat), lines.collect(), Some(call), rest)
    }

    /// Who is ready, while everyone chooses in private.
    pub fn setting_up(news: &News) -> Self {
        let (table, asked) = (&news.table, news.table.asked());
        let mut lines = Vec::new();
        for (seat, (occupant, name)) in (0..).map(Seat).zip(table.occupants()) {
            lines.push(Line::plain(match occupant {
                Occupant::Person(_) if asked.contains(&seat) => format!("⏳ {name} is choosing"),
                _ => format!("✅ {name} is ready"),
            }));
        }
        let text = if news.is_everyone_asked(Sort::Armies) {
            "Set out your armies. They are secret until all are ready."
        } else {
            "Choose your force. It is secret until all are ready."
        };
        let call = call_on_all(news, text.to_owned());
        let way_in = button(table, Tap::Plain(PlainTap::Open), "Open in private", Look::Main);
        let rest = Message::default().with_buttons([way_in].into_iter().chain(question::fast_play(table)));
        Self::new(news, None, lines, Some(call), rest)
    }

    /// Who has yet to roll, when checks are called on several.
    pub fn checking(news: &News) -> Self {
        let table = &news.table;
        let questions = table.asked().into_iter().filter_map(|seat| table.question(seat)).collect_vec();
        let waiting = |question: &Question| {
            let rolls = (0..question.offers.len()).map(|pick| question.entry(vec![pick]).label).join("; ");
            Line::plain(format!("⏳ {}: {rolls}", table.name(question.seat)))
        };
        let details = questions.iter().flat_map(|question| &question.topic.details).unique().map(Line::detail);
        let lines = questions.iter().map(waiting).chain(details).collect();
        let order = match questions.iter().map(|question| &question.topic.text).all_equal_value() {
            Ok(same) => same,
            Err(_) => "Each of you rolls what is beside your name.",
        };
        let call = call_on_all(news, order.to_owned());
        Self::new(news, None, lines, Some(call), Message::default().with_buttons(shared_buttons(table, &questions)))
    }

    /// The position with no question: at a game's end, or where several are asked or nobody is.
    pub fn position(news: &News) -> Self {
        let mut buttons = Vec::new();
        if news.has_result {
            let review = Button::new(&ButtonId::Review(news.table.id(), ReviewTap::Open), "Review", Look::Main);
            buttons.extend((news.table.rules().has_review() && news.table.has_begun()).then_some(review));
            let again = if news.table.charter().is_some() { "Play a friendly" } else { "Rematch" };
            buttons.push(quiet(&news.table, PlainTap::Rematch, again));
            buttons.push(quiet(&news.table, PlainTap::Export, "Export the log"));
        }
        let call = (!news.absent.is_empty()).then(|| Call {
            users: news.absent.clone(),
            notifies: true,
            text: "The game has ended.".to_owned(),
            details: Vec::new(),
        });
        Self::new(news, None, Vec::new(), call, Message::default().with_buttons(buttons))
    }

    /// How much story it has room for.
    pub fn room(&self) -> usize {
        let own: usize = self.card.lines.iter().map(weight_of_line).sum();
        let beside = self.card.sheet.as_ref().map_or(0, weight_of_sheet);
        TEXT_ROOM.min(WHOLE_ROOM.saturating_sub(beside)).saturating_sub(own)
    }

    pub fn around(&self, table: &Table, story: &[Passage]) -> Message {
        let card = Card { lines: [lines(story), self.card.lines.clone()].concat(), ..self.card.clone() };
        let message = Message { call: self.call.clone(), card: Some(card), ..self.rest.clone() };
        let last = if self.card.seat.is_some() { Some(more(table, story)) } else { details(table, story) };
        match last {
            Some(last) if table.has_begun() => message.with_last_button(last),
            _ => message,
        }
    }
}
