//! Which part of a table's work each request is.

use super::deed::Cause;
use super::error::Result;
use super::request::{Actor, Request, Response};
use super::session::Session;

const ENTRIES_A_PAGE: u32 = 12;
/// More than one message ever tells of.
const MOST_DETAILED: u32 = 300;

impl Session<'_> {
    pub fn handle(&mut self, actor: &Actor, request: &Request) -> Result<Response> {
        // A changed nickname is saved with the player's next move.
        if self.table.is_open()
            && let Some(seat) = self.table.seat_of(actor.user)
        {
            self.rename(seat, &actor.short_name());
        }
        match request {
            Request::Join { kit } => self.join(actor, kit.clone()),
            Request::SeatComputer => self.seat_computer(actor),
            Request::Leave => self.leave(actor),
            Request::AskToConcede => self.ask_to_concede(actor),
            Request::Concede => self.concede(self.own_seat(actor)?, Cause::Concession),

            Request::Pick { prompt, codes, is_confirmed } => self.pick(actor, *prompt, codes, *is_confirmed),
            Request::PickShared(code) => self.pick_shared(actor, code),
            Request::Say(typed) => self.say(actor, typed),
            Request::PassTurn => self.pass_turn(actor),
            Request::CommandOrAct(_, command) if !self.has_turn_to_take(actor) => self.act(actor, command),
            Request::Command(command) | Request::CommandOrAct(command, _) => self.command(actor, command),
            Request::Act(command) => self.act(actor, command),

            Request::SetOrders(changes) => self.set_orders(actor, changes),
            Request::FastPlay => self.fast_play(actor),
            Request::Always { prompt, order, setting } => self.always(actor, *prompt, *order, *setting),
            Request::Hint(prompt) => self.hint(actor, *prompt),
            Request::FollowHint(prompt) => self.follow_hint(actor, *prompt),
            Request::Snooze(prompt) => self.snooze(actor, *prompt),

            Request::Undo(prompt) => self.undo(actor, *prompt),
            Request::Rewind { at_entry } => self.ask_to_rewind(actor, *at_entry),
            Request::Vote { prompt, agrees } => self.vote(actor, *prompt, *agrees),
            Request::Manage { options, control } => self.manage(actor, *options, control.as_ref()),
            Request::AskToEnd => self.ask_to_end(actor),
            Request::End => self.end(actor),

            Request::ShowQuestion => self.show_question(actor),
            Request::ShowBoard => {
                Ok(Response::Board(self.table.seat_of(actor.user).and_then(|seat| self.asking(seat))))
            }
            Request::ShowDetails { entries, with_moves } => {
                let end = entries.end().min(&entries.start().saturating_add(MOST_DETAILED)).saturating_add(1);
                let seat = if *with_moves { self.playing_seat(actor).ok() } else { None };
                Ok(Response::Details { entries: self.table.log(self.store, *entries.start()..end)?, seat })
            }
            Request::ShowLog(page) => {
                let pages = self.table.record.entries.div_ceil(ENTRIES_A_PAGE).max(1);
                let page = page.unwrap_or(pages).clamp(1, pages);
                let entries = self.table.log(self.store, (page - 1) * ENTRIES_A_PAGE..page * ENTRIES_A_PAGE)?;
                Ok(Response::Log { page, pages, entries })
            }
        }
    }
}
