//! The ways in which a player gives an answer. Picked or typed, it ends in the same place.

use super::deed::{By, TableDeed};
use super::error::{Denial, Result, deny};
use super::record::KeptDraft;
use super::request::{Actor, Cue, Done, Response, Spoken};
use super::session::Session;
use crate::game::menu::{self, Draft, Move};
use crate::game::{
    Consequence, GameCommand, Order, OrderChange, Picks, Question, Refusal, Seat, Setting, Sort, TypedMove, Verb, text,
};
use crate::store::PromptId;

/// No run of passes is this long, but a bound costs nothing.
const MOST_PASSES: usize = 8;
/// How many choices a denial names.
const EXAMPLES: usize = 13;
const EXAMPLES_OF_SEVERAL: usize = 3;
const MOST_ENTRIES: usize = 30;

/// A whole move that is typed while a list of squares is open closes that list. The next question is of another sort.
fn way_back(question: &Question, command: &Spoken) -> Option<usize> {
    let is_another_move = match (question.topic.sort, command.verb, &command.which) {
        (Sort::Space | Sort::Square, Verb::Attack | Verb::Use, _) => true,
        (Sort::Square, Verb::Move, Some(_)) => !command.cues.is_empty(),
        _ => false,
    };
    if is_another_move { question.with_verb(Verb::Pass).first().copied() } else { None }
}

impl Session<'_> {
    fn own_question(&self, actor: &Actor) -> Result<(Seat, Question)> {
        let seat = self.playing_seat(actor)?;
        match self.table.question(seat) {
            Some(question) => Ok((seat, question)),
            None => deny(Denial::NotYourMove(self.table.status())),
        }
    }

    /// A check is no part of a turn.
    pub fn has_turn_to_take(&self, actor: &Actor) -> bool {
        self.own_question(actor).is_ok_and(|(_, question)| question.topic.sort != Sort::Check)
    }

    /// The actor's question, if `prompt` is still the way to answer it.
    pub fn live_question(&self, actor: &Actor, prompt: PromptId) -> Result<(Seat, Question, Draft)> {
        let (seat, question) = self.own_question(actor)?;
        match &self.table.record[seat].asked {
            Some(asked) if asked.prompt == prompt => {
                let draft = asked.draft.on(&question);
                Ok((seat, question, draft))
            }
            _ => deny(Denial::OutOfDate(self.table.status())),
        }
    }

    fn keep_draft(&mut self, seat: Seat, draft: KeptDraft) {
        if let Some(asked) = &mut self.table.record[seat].asked {
            asked.draft = draft;
        }
    }

    pub fn answer_as_player(&mut self, seat: Seat, question: &Question, picks: &[usize]) -> Result<Response> {
        self.answer(seat, question, picks, By::Player)?;
        self.keep_draft(seat, KeptDraft::default());
        Ok(Response::Done(Done::Answered(question.describe(picks))))
    }

    pub fn pick(&mut self, actor: &Actor, prompt: PromptId, codes: &[String], is_confirmed: bool) -> Result<Response> {
        let (seat, question, draft) = self.live_question(actor, prompt)?;
        // Catching up has found other choices. To deny the pick would roll back the question that has them.
        let have_choices_changed = self.spent.contains(&seat);
        match question.read_codes(codes, &draft) {
            Some(Move::Answer(picks)) if have_choices_changed && question.check(&picks).is_err() => {
                Ok(Response::ChoicesChanged)
            }
            Some(Move::Answer(picks)) => match codes {
                [code] if !is_confirmed && self.wants_to_confirm(seat, &question, &picks) => {
                    Ok(Response::Confirm { prompt, code: code.clone(), choice: question.describe(&picks) })
                }
                _ => self.answer_as_player(seat, &question, &picks),
            },
            Some(Move::Redraft(draft)) => {
                self.keep_draft(seat, KeptDraft::of(draft, &question));
                self.spend(seat);
                Ok(Response::Done(Done::Drafted))
            }
            None if have_choices_changed => Ok(Response::ChoicesChanged),
            None => deny(Denial::NoSuchChoice(self.table.status())),
        }
    }

    pub fn pick_shared(&mut self, actor: &Actor, code: &str) -> Result<Response> {
        let (codes, open) = ([code.to_owned()], self.table.open_question(self.playing_seat(actor)?));
        match open {
            Some(open) if open.question.read_codes(&codes, &Draft::default()).is_some() => {
                self.pick(actor, open.prompt, &codes, false)
            }
            _ => deny(Denial::NotYourRoll(self.table.status())),
        }
    }

    fn wants_to_confirm(&self, seat: Seat, question: &Question, picks: &[usize]) -> bool {
        let is_weighty = |&pick: &usize| {
            matches!(question.offers[pick].choice.consequence, Consequence::Rolls | Consequence::EndsTurn)
        };
        picks.iter().any(is_weighty) && self.profile(seat).is_some_and(|profile| profile.confirm_taps)
    }

    pub fn show_question(&self, actor: &Actor) -> Result<Response> {
        let (seat, _) = self.own_question(actor)?;
        match self.asking(seat) {
            Some(asking) => Ok(Response::Question(asking)),
            None => deny(Denial::NotNow(self.table.status())),
        }
    }

    pub fn say(&mut self, actor: &Actor, typed: &str) -> Result<Response> {
        let (seat, question) = self.own_question(actor)?;
        let picks = match question.menu(&Draft::default()).read(&[typed.to_owned()]) {
            Some(Move::Answer(picks)) => picks,
            _ => question.read(typed)?,
        };
        self.answer_as_player(seat, &question, &picks)
    }

    pub fn command(&mut self, actor: &Actor, command: &Spoken) -> Result<Response> {
        let (seat, question) = self.own_question(actor)?;
        if let Some(back) = way_back(&question, command) {
            self.answer_as_player(seat, &question, &[back])?;
            return self.command(actor, command);
        }
        let target = command.cues.iter().find(|cue| matches!(cue.sort, Sort::Target | Sort::Site));
        let typed = TypedMove {
            verb: command.verb,
            which: command.which.as_deref(),
            target: target.map(|cue| cue.text.as_str()),
        };
        let meant = self.table.started()?.offers_meant(seat, typed)?;
        let offers = question.with_verb(command.verb);
        if !question.is_single() && !offers.is_empty() {
            return match &command.which {
                Some(typed) => self.say(actor, typed),
                None => self.show_question(actor),
            };
        }
        let fitting = match (meant, &command.which) {
            (Some(meant), _) => meant,
            (None, Some(typed)) => question.matching(&offers, typed),
            (None, None) => offers,
        };
        let is_cued = command.which.is_none() && command.cues.iter().any(|cue| cue.sort == question.topic.sort);
        let entries: Vec<&str> =
            command.cues.iter().filter(|cue| cue.sort == Sort::Spell).map(|cue| cue.text.as_str()).collect();
        if entries.len() > MOST_ENTRIES {
            return Err(Refusal::new(format!("One command takes at most {MOST_ENTRIES} spells.")).into());
        }
        let (draws_before, entries_before) = (self.table.record.seed.draws, self.table.record.entries);
        let response = match fitting[..] {
            _ if is_cued => Response::Done(Done::Other),
            [] if command.verb == Verb::Pass && question.min == 0 => self.answer_as_player(seat, &question, &[])?,
            [] => {
                let is_ordinary =
                    |picks: &&Picks| picks.iter().all(|&pick| question.offers[pick].choice.shortcut.is_none());
                let choices = question
                    .answers(if question.is_single() { EXAMPLES } else { EXAMPLES_OF_SEVERAL })
                    .iter()
                    .filter(is_ordinary)
                    .map(|picks| question.describe(picks))
                    .collect();
                let (verb, typed) = (command.verb, command.which.clone());
                return deny(Denial::NoSuchVerb { verb, typed, question: question.topic.text, choices });
            }
            [pick] => {
                let sealing = command.cues.iter().find_map(|cue| question.sealing(pick, cue.sort, &cue.text));
                self.answer_as_player(seat, &question, &[sealing.unwrap_or(pick)])?
            }
            // A tap on one of the choices would not bring the spells along.
            _ if !entries.is_empty() => {
                let choices = text::listed(fitting.iter().map(|&pick| question.describe(&[pick])), "or");
                return Err(Refusal::new(format!("Say which, as well as the spells: {choices}.")).into());
            }
            _ if fitting.len() <= menu::PAGE => return Ok(Response::Which { seat, offers: fitting }),
            _ => return self.show_question(actor),
        };
        if entries.is_empty() {
            return Ok(self.follow_cues(seat, &command.cues, draws_before)?.unwrap_or(response));
        }
        let refused = self.add_entries(seat, &entries)?;
        let refusal = Refusal::new(refused.join("\n"));
        if refused.is_empty() {
            Ok(Response::Done(Done::Answered(entries.join(", "))))
        } else if self.table.record.entries == entries_before {
            Err(refusal.into())
        } else {
            Ok(Response::CueRefused(refusal))
        }
    }

    /// Adds each to the seat's list of spells, and says why for each that it could not add.
    ///
    /// One that raises a question goes last, so that it holds up no other.
    fn add_entries(&mut self, seat: Seat, entries: &[&str]) -> Result<Vec<String>> {
        let left_out = |entry: &str, why: &str| format!("“{}” is not on your list. {why}", text::clip(entry, 60));
        self.give_automatic_answers()?;
        if self.table.question(seat).is_none_or(|question| question.topic.sort != Sort::Spell) {
            return Ok(vec![left_out(&entries.join(", "), "You have no magic to spend now.")]);
        }
        let (mut refused, mut put_off) = (Vec::new(), Vec::new());
        for &entry in entries {
            match self.table.started()?.read_entry(entry, &self.table.names()) {
                Ok(read) if read.needs_more => put_off.push(entry),
                Ok(read) => self.answer_by_keys(seat, &read.keys)?,
                Err(why) => refused.push(left_out(entry, &why.to_string())),
            }
        }
        for entry in put_off {
            if let Some(open) = self.table.question(seat).filter(|question| question.topic.sort != Sort::Spell) {
                refused.push(left_out(entry, &format!("Answer this first: {}", open.topic.text)));
                continue;
            }
            match self.table.started()?.read_entry(entry, &self.table.names()) {
                Ok(read) => self.answer_by_keys(seat, &read.keys)?,
                Err(why) => refused.push(left_out(entry, &why.to_string())),
            }
        }
        Ok(refused)
    }

    /// A key is passed over when its question had only that answer, and so was never asked.
    fn answer_by_keys(&mut self, seat: Seat, keys: &[String]) -> Result<()> {
        for key in keys {
            let Some(question) = self.table.question(seat) else { break };
            if let Some(picks) = question.picks_keyed(std::slice::from_ref(key)) {
                self.answer_as_player(seat, &question, &picks)?;
            }
        }
        Ok(())
    }

    /// Gives the response to the last cue that was used.
    fn follow_cues(&mut self, seat: Seat, cues: &[Cue], draws_before: u64) -> Result<Option<Response>> {
        let (mut cues, mut response) = (cues.iter(), None);
        while cues.len() > 0 {
            self.give_automatic_answers()?;
            let Some(question) = self.table.question(seat) else { break };
            // A cue is passed over when its question had only one answer, and so was never asked.
            let Some(cue) = cues.find(|cue| cue.sort == question.topic.sort) else { break };
            match question.read(&cue.text) {
                Ok(picks) => response = Some(self.answer_as_player(seat, &question, &picks)?),
                // Dice that have been rolled stand, so the command is kept as far as it went.
                Err(refusal) if self.table.record.seed.draws > draws_before => {
                    return Ok(Some(Response::CueRefused(refusal)));
                }
                Err(refusal) => return Err(refusal.into()),
            }
        }
        Ok(response)
    }

    pub fn pass_turn(&mut self, actor: &Actor) -> Result<Response> {
        let (seat, _) = self.own_question(actor)?;
        let mut response = None;
        for _ in 0..MOST_PASSES {
            let Some(question) = self.table.question(seat) else { break };
            let ways_out = [question.with_verb(Verb::End), question.with_verb(Verb::Pass)].concat();
            let Some(&pick) = ways_out.first() else { break };
            response = Some(self.answer_as_player(seat, &question, &[pick])?);
            if self.has_turn_passed() {
                break;
            }
        }
        match response {
            Some(response) => Ok(response),
            None => self.command(actor, &Spoken::new(Verb::Pass, None)),
        }
    }

    pub fn act(&mut self, actor: &Actor, command: &GameCommand) -> Result<Response> {
        let seat = self.playing_seat(actor)?;
        let deed = TableDeed::Acted { name: self.name(seat), command: command.name().to_owned() };
        self.play(seat, By::Player, deed, |game, play| game.command(seat, command, play))?;
        Ok(Response::Done(Done::Acted(command.name())))
    }

    /// The orders answer at once if they can.
    pub fn set_orders(&mut self, actor: &Actor, changes: &[OrderChange]) -> Result<Response> {
        let seat = self.own_seat(actor)?;
        self.table.record[seat].orders.apply(changes);
        self.is_changed = true;
        Ok(Response::Done(Done::Other))
    }

    pub fn fast_play(&mut self, actor: &Actor) -> Result<Response> {
        self.set_orders(actor, &OrderChange::fast_play())?;
        Ok(Response::FastPlay)
    }

    pub fn always(&mut self, actor: &Actor, prompt: PromptId, order: Order, setting: Setting) -> Result<Response> {
        let (seat, question, _) = self.live_question(actor, prompt)?;
        let fits = |&(_, offered, as_offered): &(&str, Order, Setting)| {
            order.covers(offered) && setting == if order == offered { as_offered } else { Setting::Usual }
        };
        if !question.topic.orders.iter().any(fits) {
            return deny(Denial::OrderDoesNotFit);
        }
        self.set_orders(actor, &OrderChange::always(order, setting))?;

        self.spend(seat);
        Ok(Response::Done(Done::OrderSet))
    }
}
