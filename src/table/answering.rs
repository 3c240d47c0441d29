//! The ways in which a player gives an answer. A command and a button end in the same place.

use super::record::KeptDraft;
use super::session::By;
use super::*;
use crate::game::menu::{Draft, Move};
use crate::game::{
    Consequence, GameCommand, Line, Order, OrderChange, OrderKind, Picks, Question, Seat, Setting, Sort, Verb, text,
};

/// A typed answer to a later question, used only if that sort of question comes.
#[derive(Clone, Debug)]
pub struct Cue {
    pub sort: Sort,
    pub text: String,
}

/// No run of passes is this long, but a bound costs nothing.
const MOST_PASSES: usize = 8;

impl Session<'_> {
    fn answer_as_player(&mut self, seat: Seat, question: &Question, picks: &[usize]) -> Result<Reply> {
        self.answer(seat, question, picks, By::Player)?;
        if let Some(asked) = &mut self.record[seat].asked {
            asked.draft = KeptDraft::default();
        }
        Ok(Reply::Done(question.describe(picks)))
    }

    /// The caller's question, if `prompt` is still the way to answer it.
    pub(super) fn live_question(&self, prompt: u32) -> Result<(Seat, Question, Draft)> {
        let (seat, question) = self.own_question()?;
        match &self.record[seat].asked {
            Some(asked) if asked.prompt == prompt => {
                let draft = asked.draft.on(&question);
                Ok((seat, question, draft))
            }
            _ => refuse(format!(
                "That message is out of date, or was meant for someone else. {} Use /board to see your buttons.",
                self.status()
            )),
        }
    }

    pub(super) fn press(&mut self, prompt: u32, codes: &[String], confirmed: bool) -> Result<Reply> {
        let (seat, question, draft) = self.live_question(prompt)?;
        match question.read_codes(codes, &draft) {
            Some(Move::Answer(picks)) if self.spent.contains(&seat) && question.check(&picks).is_err() => {
                Ok(choices_changed())
            }
            Some(Move::Answer(picks)) => {
                let is_weighty = |&pick: &usize| {
                    matches!(question.offers[pick].choice.consequence, Consequence::Rolls | Consequence::EndsTurn)
                };
                if let ([code], false) = (codes, confirmed)
                    && picks.iter().any(is_weighty)
                    && self.profile(seat)?.is_some_and(|profile| profile.confirm_taps)
                {
                    let confirm = self.button(
                        prompt,
                        &format!("sure.{code}"),
                        format!("Yes: {}", question.describe(&picks)),
                        Look::Main,
                    );
                    return Ok(Reply::Private(
                        Message::plain("That rolls dice or ends your turn. Go ahead?").with_buttons([confirm]),
                    ));
                }
                self.answer_as_player(seat, &question, &picks)
            }
            Some(Move::Redraft(draft)) => {
                if let Some(asked) = &mut self.record[seat].asked {
                    asked.draft = KeptDraft::of(draft, &question);
                }
                self.spent.push(seat);
                self.changed = true;
                Ok(Reply::Done("Noted".to_owned()))
            }
            None if self.spent.contains(&seat) => Ok(choices_changed()),
            None => refuse(format!(
                "That is no longer one of the choices. {} Use /board to see your buttons.",
                self.status()
            )),
        }
    }

    pub(super) fn show_question(&self, seat: Seat) -> Result<Reply> {
        self.prompt_message(seat, true)?.map_or_else(|| refuse(self.status()), |message| Ok(Reply::Private(message)))
    }

    /// `/answer`. With no text, it shows the question.
    pub fn answer_in_words(&mut self, typed: Option<&str>) -> Result<Reply> {
        let (seat, question) = self.own_question()?;
        let Some(typed) = typed else { return self.show_question(seat) };
        let picks = match question.menu(&Draft::default()).read(&[typed.to_owned()]) {
            Some(Move::Answer(picks)) => picks,
            _ => question.read(typed)?,
        };
        self.answer_as_player(seat, &question, &picks)
    }

    /// The caller's choices that a command can make and that fit what is typed, as labels.
    pub fn suggestions(&self, user: UserId, verb: Option<Verb>, typed: &str) -> Vec<String> {
        let Some(question) = self.record.seat_of(user).and_then(|seat| self.question(seat)) else { return Vec::new() };
        let is_fit = |label: &String| {
            text::words(typed).iter().all(|word| text::words(label).iter().any(|own| own.starts_with(word)))
        };
        let answers = match verb {
            Some(verb) if question.is_single() => {
                with_verb(&question, verb).into_iter().map(|pick| vec![pick]).collect()
            }
            Some(verb) if with_verb(&question, verb).is_empty() => Vec::new(),
            _ => question.answers(2000),
        };
        let typed_whole = (!question.is_single()).then(|| question.read(typed).ok()).flatten();
        let everything = (!question.is_single()).then(|| question.read("all").ok().map(|_| "All".to_owned())).flatten();
        let labels = typed_whole.iter().chain(&answers).map(|picks| question.describe(picks));
        itertools::Itertools::unique(
            everything.into_iter().chain(labels).filter(|label| label.chars().count() <= 100 && is_fit(label)),
        )
        .take(25)
        .collect()
    }

    /// A command such as `/melee`. `which` narrows its choices, and the cues answer what follows.
    pub fn command(&mut self, verb: Verb, which: Option<&str>, cues: &[Cue]) -> Result<Reply> {
        let (seat, question) = self.own_question()?;
        let all = with_verb(&question, verb);
        if !question.is_single() && !all.is_empty() {
            return self.answer_in_words(which);
        }
        let fitting = which.map_or_else(|| all.clone(), |typed| question.matching(&all, typed));
        let cued = cues.iter().any(|cue| cue.sort == question.topic.sort) && which.is_none();
        let drawn = self.record.seed.draws;
        let mut reply = match fitting[..] {
            _ if cued => Reply::Done("Done".to_owned()),
            [] if verb == Verb::Pass && question.min == 0 => self.answer_as_player(seat, &question, &[])?,
            [] => {
                let choices: Vec<String> = question.answers(13).iter().map(|picks| question.describe(picks)).collect();
                let asked = &question.topic.text;
                let tried = which.map(|typed| format!(" with “{}”", text::clip(typed, 60))).unwrap_or_default();
                return refuse(format!(
                    "You cannot /{verb}{tried} now. You are asked: “{asked}” Your choices include: {}.",
                    choices.join("; ")
                ));
            }
            [pick] => self.answer_as_player(seat, &question, &[pick])?,
            _ => {
                let prompt = self.record[seat].asked.as_ref().map_or(0, |asked| asked.prompt);
                let fits_one_menu = fitting.len() <= crate::game::menu::PAGE;
                return if fits_one_menu {
                    Ok(Reply::Private(self.with_menu(
                        Message::plain("Which one?"),
                        prompt,
                        &question.menu_of(&fitting, &Draft::default()),
                    )))
                } else {
                    self.show_question(seat)
                };
            }
        };
        let mut cues = cues.iter();
        loop {
            self.give_automatic_answers()?;
            // A cue is passed over when its question had only one answer, and so was never asked.
            let Some(question) = self.question(seat) else { break };
            let Some(cue) = cues.find(|cue| cue.sort == question.topic.sort) else { break };
            match question.read(&cue.text) {
                Ok(picks) => reply = self.answer_as_player(seat, &question, &picks)?,
                // Dice that have been rolled stand, so the command is kept as far as it went.
                Err(refusal) if self.record.seed.draws > drawn => {
                    return Ok(Reply::Private(Message::of([
                        Line::plain(refusal.to_string()),
                        Line::plain("Go on with the buttons."),
                    ])));
                }
                Err(refusal) => return Err(refusal.into()),
            }
        }
        Ok(reply)
    }

    /// Passes until the turn ends, or something must be chosen.
    pub fn pass_turn(&mut self) -> Result<Reply> {
        let (seat, _) = self.own_question()?;
        let mut reply = None;
        for _ in 0..MOST_PASSES {
            let Some(question) = self.question(seat).filter(|_| !self.story.new_turn) else { break };
            let Some(&pick) = with_verb(&question, Verb::End).first().or(with_verb(&question, Verb::Pass).first())
            else {
                break;
            };
            reply = Some(self.answer_as_player(seat, &question, &[pick])?);
        }
        reply.map_or_else(|| self.command(Verb::Pass, None, &[]), Ok)
    }

    /// Something that a game lets a player do with no prompt.
    pub fn act(&mut self, command: &GameCommand) -> Result<Reply> {
        let seat = self.playing_seat()?;
        self.play(seat, By::Player, format!("{}: {}", self.record[seat].name, command.name()), |game, play| {
            game.command(seat, command, play)
        })?;
        Ok(Reply::Done(text::capitalized(command.name())))
    }

    /// Sets some of the caller's orders for this table, and lets them answer at once if they can.
    pub fn set_orders(&mut self, changes: &[OrderChange]) -> Result<()> {
        let seat = self.own_seat()?;
        self.record[seat].orders.apply(changes);
        self.changed = true;
        Ok(())
    }

    pub fn orders_here(&self, user: UserId) -> Option<&crate::game::Orders> {
        self.record.seat_of(user).filter(|_| self.row.is_open).map(|seat| &self.record[seat].orders)
    }

    pub(super) fn fast_play(&mut self) -> Result<Reply> {
        self.set_orders(&OrderKind::fast_play(self.rules.order_kinds()))?;
        let chosen = |kind: &OrderKind| Some(Line::plain(format!("{}: {}", kind.title, kind.label(kind.fast)?)));
        let intro = Line::strong("Fast play is on for you at this table. Change it with /orders.");
        Ok(Reply::Private(Message::of([intro].into_iter().chain(self.rules.order_kinds().iter().filter_map(chosen)))))
    }

    pub(super) fn always(&mut self, prompt: u32, name: Order, setting: Setting) -> Result<Reply> {
        let (seat, question, _) = self.live_question(prompt)?;
        if !question.topic.orders.iter().any(|order| (order.1, order.2) == (name, setting)) {
            return refuse("That order does not fit this question.");
        }
        self.set_orders(&[OrderChange::Set(name, setting)])?;
        self.record[seat].silent_since = None;
        self.spent.push(seat);
        Ok(Reply::Done("That is now your standing order at this table. Change it with /orders".to_owned()))
    }

    pub(super) fn hint(&self, prompt: u32) -> Result<Reply> {
        let (seat, question, _) = self.live_question(prompt)?;
        let game = self.started()?;
        match game
            .advise(seat, crate::game::Level::Normal, &mut self.computer_luck())
            .filter(|_| self.record.options.hints)
        {
            Some(picks) => Ok(Reply::Private(Message::of([
                Line::strong(format!("I would pick: {}", question.describe(&picks))),
                Line::plain(game.reason(seat, &picks)),
            ]))),
            None => refuse("This table plays without hints."),
        }
    }
}

/// It is no refusal, which would roll back the message that has today's choices.
fn choices_changed() -> Reply {
    Reply::Private(Message::plain(
        "The bot has been updated, and that is no longer a choice. The question is asked again below.",
    ))
}

fn with_verb(question: &Question, verb: Verb) -> Picks {
    (0..question.offers.len()).filter(|&pick| question.offers[pick].choice.verbs.contains(&verb)).collect()
}
