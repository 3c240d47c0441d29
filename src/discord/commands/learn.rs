//! `/learn`, and its buttons.

use super::serving::{Context, Served, SlashCommand, reply};
use super::setup;
use crate::chat::learn_taps::LearnTap;
use crate::chat::{self, Reply, errors};
use crate::discord::exchange::{Cost, Exchange, Handled, Venue};
use crate::dragon_dice::learn::Bookmark;
use crate::game::Fault;
use crate::library::{Declined, Result};

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![learn()]
}

/// `picked` is the value of a list.
fn answer(exchange: &Exchange, tap: LearnTap, picked: &str) -> Result<Reply> {
    let (library, actor) = (exchange.library(), &exchange.actor);
    let message = match tap {
        LearnTap::Resume => chat::learn::studied(library.study(actor, None)?),
        LearnTap::Show(at) => chat::learn::studied(library.study(actor, Some(at))?),
        LearnTap::ReadOn(at) => chat::learn::studied(library.read_on(actor, at)?),
        LearnTap::Choose(at, code) => {
            chat::learn::studied(library.choose_in_lesson(actor, at, code.as_deref().unwrap_or(picked))?)
        }
        LearnTap::Chapter => {
            let chapter = picked.parse().map_err(|_| Declined::Stale)?;
            chat::learn::studied(library.study(actor, Some(Bookmark::start_of(chapter)))?)
        }
        LearnTap::Contents => chat::learn::contents(&library.studies(actor.user)?),
        LearnTap::Practice => return Err(Fault::new("a table is opened by `practice`").into()),
        LearnTap::Puzzles => chat::learn::puzzle_kinds(&library.studies(actor.user)?),
        LearnTap::Puzzle(kind) => {
            let (id, puzzle) = library.set_puzzle(actor, kind)?;
            chat::learn::puzzle(id, puzzle)
        }
        LearnTap::Solve(id, given) => chat::learn::solved(library.solve(actor, id, given)?),
    };
    Ok(Reply::in_private(message, exchange.pressed))
}

pub(super) async fn press(exchange: &Exchange, tap: LearnTap, picked: String) -> Result<Handled> {
    let cost = match tap {
        LearnTap::Practice => return practice(exchange).await,
        LearnTap::Puzzle(_) | LearnTap::Solve(..) => Cost::Odds,
        _ => Cost::Quick,
    };
    exchange.run(cost, move |exchange| answer(exchange, tap, &picked).map(Handled::from)).await
}

/// In a server's channel that has a table already, it opens in a thread.
async fn practice(exchange: &Exchange) -> Result<Handled> {
    if exchange.venue == Venue::Elsewhere {
        return Err(errors::no_table_here().into());
    }
    let is_taken =
        exchange.run(Cost::Quick, |exchange| Ok(exchange.tables().is_taken(exchange.actor.channel)?)).await?;
    let thread = is_taken && exchange.venue == Venue::Channel;
    setup::open(exchange, Cost::Quick, Some(thread), |exchange| exchange.library().plan_practice(&exchange.actor)).await
}

/// Learn Dragon Dice in a guided battle, and try puzzles
#[poise::command(slash_command)]
async fn learn(context: Context<'_>) -> Served {
    reply(context, Cost::Quick, |exchange| answer(exchange, LearnTap::Resume, "")).await
}
