//! Turns what a request did into letters. One message tells the exchange, and ends with who must do what.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::record::{Asked, KeptDraft};
use super::time::MINUTE;
use super::*;
use crate::game::menu::{Menu, MenuItem};
use crate::game::{Consequence, Line, Ordered, Outcome, Question, Seat, art};

const HELD_PING: i64 = 2 * MINUTE;
const MOST_MISSED: usize = 8;
/// How long letters wait for the pressed message to show the next question in their place.
const GRACE_MS: i64 = 4000;

pub(super) fn fingerprint(question: &Question) -> String {
    let keys = question.offers.iter().map(|offer| &offer.choice.key).join("|");
    hex::encode(&Sha256::digest(format!("{} {} {} {keys}", question.topic.sort, question.min, question.max))[..8])
}

impl Session<'_> {
    pub(super) fn button(&self, prompt: u32, code: &str, label: impl Into<String>, look: Look) -> Button {
        Button::new(Tap::id(self.row.id, prompt, code), label, look)
    }

    pub(super) fn with_menu(&self, message: Message, prompt: u32, menu: &Menu) -> Message {
        let option = |entry: &MenuItem| ListOption {
            value: entry.code.clone(),
            label: entry.label.clone(),
            note: entry.note.clone(),
        };
        let look = |entry: &MenuItem| match entry.consequence {
            Consequence::Slight => Look::Main,
            Consequence::Rolls => Look::Rolls,
            Consequence::Declines | Consequence::EndsTurn => Look::Quiet,
        };
        let placeholder = if menu.ticks.is_some() { "Tick your choices" } else { "Choose" };
        message
            .with_ticks(
                Tap::id(self.row.id, prompt, "list"),
                placeholder,
                menu.list.iter().map(option),
                menu.ticks.unwrap_or((1, 1)),
            )
            .with_buttons(menu.buttons.iter().map(|entry| self.button(prompt, &entry.code, &entry.label, look(entry))))
    }

    /// A seat's question with everything that can be pressed. In public, a secret one is only a way in.
    pub(super) fn prompt_message(&self, seat: Seat, private: bool) -> Result<Option<Message>> {
        let chair = &self.record[seat];
        let (Some(question), Some(asked), Some(user), Some(game)) =
            (self.question(seat), &chair.asked, chair.user(), &self.game)
        else {
            return Ok(None);
        };
        let call = |text: &str, details: Vec<String>| Message {
            call: Some(Call { users: vec![user], notifies: false, text: text.to_owned(), details }),
            ..Message::default()
        };
        let fast = (!game.has_begun() && !self.rules.order_kinds().is_empty())
            .then(|| self.button(0, "fast", "Fast play", Look::Quiet));
        if let Some(text) = question.topic.in_public.as_ref().filter(|_| !private) {
            return Ok(Some(
                call(text, Vec::new())
                    .with_buttons([self.button(0, "open", "Open in private", Look::Main)].into_iter().chain(fast)),
            ));
        }
        let mut details = question.topic.details.clone();
        if let Ordered::Withheld(why) = game.by_orders(seat, &self.orders(seat)?) {
            details.push(format!("This is too important to leave to a standing order: {why}"));
        }
        let draft = asked.draft.on(&question);
        if !draft.picks.is_empty() {
            details.push(format!(
                "So far: {} ({} of {})",
                question.describe(&draft.picks),
                question.weight_of(&draft.picks),
                question.max
            ));
        }
        let always = question.topic.orders.iter().map(|(label, name, setting)| {
            self.button(asked.prompt, &format!("always.{name}.{setting}"), *label, Look::Quiet)
        });
        let can_undo = self.record.marks.last().is_some_and(|mark| mark.free && mark.seat == seat);
        let undo = can_undo.then(|| self.button(asked.prompt, "undo", "Undo", Look::Quiet));
        let hint = (self.record.options.hints && game.has_begun())
            .then(|| self.button(asked.prompt, "hint", "Hint", Look::Quiet));
        let message = self.with_menu(call(&question.topic.text, details), asked.prompt, &question.menu(&draft));
        Ok(Some(message.with_buttons(undo.into_iter().chain(hint).chain(always).chain(fast))))
    }

    /// Gives a new prompt to each seat whose question has changed. Returns those seats, and the prompts now spent.
    fn renew_prompts(&mut self, unfinished: bool) -> (Vec<Seat>, Vec<u32>) {
        let waiting = if unfinished { Vec::new() } else { self.waiting_for() };
        let (mut renewed, mut retired) = (Vec::new(), Vec::new());
        for seat in self.record.seats() {
            let question =
                self.question(seat).filter(|_| waiting.contains(&seat) && self.record[seat].user().is_some());
            let mark = question.as_ref().map(fingerprint);
            let old = self.record[seat].asked.take();
            let same = old.as_ref().map(|old| &old.fingerprint) == mark.as_ref();
            if same && !self.spent.contains(&seat) {
                self.record[seat].asked = old;
                continue;
            }
            let secret = question.is_some_and(|question| question.topic.in_public.is_some());
            let kept = old.as_ref().filter(|old| old.secret && secret).map(|old| old.posted_as);
            retired.extend(old.as_ref().filter(|_| kept.is_none()).map(|old| old.posted_as));
            let Some(fingerprint) = mark else { continue };
            let prompt = self.record.next_prompt();
            let draft = old.filter(|_| same).map_or_else(KeptDraft::default, |old| old.draft);
            let chair = &mut self.record[seat];
            chair.silent_since.get_or_insert(self.now);
            let posted_as = kept.unwrap_or(prompt);
            chair.asked = Some(Asked {
                prompt,
                posted_as,
                fingerprint,
                secret,
                draft,
                since: self.now,
                reminders: 0,
                reminded_at: None,
                snoozed_until: None,
                ping_at: None,
            });
            renewed.extend(kept.is_none().then_some(seat));
        }
        (renewed, retired)
    }

    /// Decides when the player hears of a new question, and adds what they missed and what they have yet to learn.
    fn address(&mut self, seat: Seat, call: &mut Call) -> Result<()> {
        let Some(user) = self.record[seat].user() else { return Ok(()) };
        let Some(mut profile) = self.profile(seat)? else {
            call.details
                .push("Your saved orders and quiet hours cannot be read, so none is followed. See /orders.".to_owned());
            call.notifies = true;
            return Ok(());
        };
        let against_computer = self.record.chairs.iter().any(|chair| matches!(chair.occupant, Occupant::Computer(_)));
        if let Some(sort) = self.question(seat).map(|question| question.topic.sort).filter(|_| against_computer)
            && let Some(lesson) = self.rules.lesson(sort)
            && profile.lessons.insert(format!("{}/{sort}", self.rules.key()))
        {
            call.details.push(format!("💡 {lesson}"));
            profile.save(self.tx, user)?;
        }
        if !self.record[seat].missed.is_empty() {
            call.details.push(format!("Since you last acted: {}", self.record[seat].missed.join(" ")));
        }
        let at = profile.reachable(self.now + if profile.hold_pings { HELD_PING } else { 0 });
        let is_present = self.caller.is_some_and(|caller| caller.user == user);
        call.notifies = at <= self.now && !profile.direct_messages;
        if let Some(asked) = self.record[seat].asked.as_mut().filter(|_| !call.notifies && !is_present) {
            asked.ping_at = Some(at);
        }
        Ok(())
    }

    /// The story so far, with the position if a turn has begun.
    fn report(&mut self, is_over: bool) -> Message {
        let mut message = Message::of(std::mem::take(&mut self.story.lines));
        let pictures = self.record.options.pictures;
        if pictures == Pictures::Always {
            message.pictures.extend(art::rolls(&self.story.rolls));
        }
        if let Some(game) = self.game.as_ref().filter(|_| self.story.new_turn || is_over) {
            message.sheet = Some(game.board(&self.names()));
            message.pictures.extend((pictures != Pictures::OnRequest).then(|| game.picture(&self.names())).flatten());
        } else if self.story.preview && self.waiting_for().iter().any(|&seat| self.record[seat].user().is_some()) {
            message.pictures.extend(self.game.as_ref().and_then(|game| game.picture(&self.names())));
        }
        message
    }

    pub(super) fn write_letters(&mut self, mut reply: Reply, unfinished: bool) -> Result<Reply> {
        for luck in std::mem::take(&mut self.story.luck) {
            let sum = &mut self.record[luck.seat].luck;
            (sum.got, sum.expected, sum.variance) =
                (sum.got + luck.got, sum.expected + luck.expected, sum.variance + luck.variance);
        }
        let outcome = self.game.as_ref().and_then(|game| game.outcome()).filter(|_| self.row.is_open);
        if let Some(outcome) = outcome {
            let verdict = match outcome {
                Outcome::Won(seat) => format!("{} wins!", self.record[seat].name),
                Outcome::Drawn => "It is a draw.".to_owned(),
            };
            self.close(&verdict)?;
        }
        let (renewed, mut retired) = self.renew_prompts(unfinished);
        let lapsed = self.record.proposal.take_if(|proposal| proposal.at_entry != self.record.entries);
        retired.extend(lapsed.map(|proposal| proposal.prompt));
        let mut report = Some(self.report(outcome.is_some()))
            .filter(|report| !report.lines.is_empty() || report.sheet.is_some() || !report.pictures.is_empty());
        let is_quiet = report.is_none() && self.letters.is_empty();
        let mut posts = Vec::new();
        for &seat in &renewed {
            let Some(mut asking) = self.prompt_message(seat, false)? else { continue };
            asking.call.as_mut().map(|call| self.address(seat, call)).transpose()?;
            let message = Message { call: asking.call, rows: asking.rows, ..report.take().unwrap_or_default() };
            posts.push(Outgoing::Post {
                message,
                prompt: self.record[seat].asked.as_ref().map(|asked| asked.posted_as),
            });
        }
        let rematch = (outcome.is_some()).then(|| {
            [self.button(0, "rematch", "Rematch", Look::Quiet), self.button(0, "export", "Export the log", Look::Quiet)]
        });
        posts.extend(report.map(|report| Outgoing::Post {
            message: report.with_buttons(rematch.into_iter().flatten()),
            prompt: None,
        }));
        self.note_missed();

        let own =
            self.caller.and_then(|caller| self.record.seat_of(caller.user)).filter(|seat| self.spent.contains(seat));
        let pressed = self.caller.and_then(|caller| caller.pressed);
        let goes_on = match (&reply, &posts[..]) {
            (Reply::Done(_), [Outgoing::Post { message, prompt: Some(prompt) }])
                if is_quiet && pressed == Some(Pressed::Public) && own.as_slice() == renewed =>
            {
                Some((message.clone(), *prompt))
            }
            _ => None,
        };
        if let Some(seat) = own.filter(|&seat| {
            matches!(reply, Reply::Done(_)) && self.record[seat].asked.as_ref().is_some_and(|asked| asked.secret)
        }) && let Some(message) = self.prompt_message(seat, true)?
        {
            reply = if pressed == Some(Pressed::Private) { Reply::Update(message) } else { Reply::Private(message) };
        }
        let goes_on = goes_on.filter(|_| matches!(reply, Reply::Done(_)));
        let due_ms = if goes_on.is_some() { self.now * 1000 + GRACE_MS } else { 0 };
        // New messages go first: in an archived thread, only a new message makes an edit possible.
        let all =
            posts.into_iter().chain(std::mem::take(&mut self.letters)).chain(retired.into_iter().map(Outgoing::Retire));
        let store = |letter: Outgoing| {
            Ok(self.tx.add_letter(self.row.id, self.row.channel, self.now, due_ms, &serde_json::to_string(&letter)?)?)
        };
        let letters = all.map(store).collect::<Result<Vec<i64>>>()?;
        Ok(goes_on.map_or(reply, |(message, prompt)| Reply::Continue { message, prompt, letters }))
    }

    fn note_missed(&mut self) {
        let acting = self.caller.map(|caller| caller.user);
        for chair in self.record.chairs.iter_mut().filter(|chair| chair.user().is_some() && chair.user() != acting) {
            chair.missed.extend_from_slice(&self.story.headlines);
            chair.missed.drain(..chair.missed.len().saturating_sub(MOST_MISSED));
        }
    }

    /// Ends the table for good, which frees its channel and reveals its seed.
    pub(super) fn close(&mut self, verdict: &str) -> Result<()> {
        self.row.is_open = false;
        self.letters.extend(self.record.notice.take().map(Outgoing::Retire));
        self.record.marks.clear();
        self.tx.drop_snapshots_before(self.row.id, u32::MAX)?;
        if self.game.is_none() {
            return self.announce(format!("The table is closed. {verdict}"));
        }
        let mut lines = vec![Line::heading(format!("Game over. {verdict}"))];
        for chair in self.record.chairs.iter().filter(|chair| chair.luck.variance > 0.0) {
            let (got, expected) = (chair.luck.got, chair.luck.expected);
            let spread = (got - expected) / chair.luck.variance.sqrt();
            let word = [(2.0, "very lucky"), (1.0, "lucky"), (-1.0, "ordinary luck"), (-2.0, "unlucky")]
                .into_iter()
                .find(|(from, _)| spread >= *from);
            lines.push(Line::plain(format!(
                "{} rolled {got:.0} results where {expected:.0} were expected: {}.",
                chair.name,
                word.map_or("very unlucky", |(_, word)| word)
            )));
        }
        let seed = &self.record.seed;
        lines.push(Line::detail(format!("Dice seed: {}", seed.secret())));
        lines.extend((seed.draws > 0).then(|| {
            Line::detail(format!(
                "{} dice were rolled, with the hash {}. Export the log to verify them.",
                seed.draws, seed.digest
            ))
        }));
        self.logged("The table closes.".to_owned(), |_, play| {
            play.story.lines.extend(lines);
            Ok(())
        })?;
        Ok(())
    }

    /// The position and the open prompts, for anyone who asks.
    pub fn board(&mut self) -> Result<Reply> {
        let Some(game) = &self.game else {
            return Ok(Reply::Private(if self.row.is_open { self.notice() } else { Message::plain(self.status()) }));
        };
        let own = self.caller.and_then(|caller| self.record.seat_of(caller.user));
        let asking = own.map(|seat| self.prompt_message(seat, true)).transpose()?.flatten();
        let message = asking.unwrap_or_else(|| Message::plain(self.status()));
        let pictures = game.picture(&self.names()).into_iter().collect();
        Ok(Reply::Private(Message { sheet: Some(game.board(&self.names())), pictures, ..message }))
    }
}
