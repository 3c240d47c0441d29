//! `/review`, and its buttons.

use super::serving::{Context, Served, SlashCommand, reply};
use crate::chat::button::ReviewTap;
use crate::chat::{self, Reply, review};
use crate::discord::exchange::{Cost, Exchange};
use crate::discord::raster;
use crate::game::Refusal;
use crate::library::{Result, Reviewed};
use crate::store::TableId;
use crate::table::{Address, Denial};

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![review()]
}

fn answer(exchange: &Exchange, address: Address, tap: ReviewTap) -> Result<Reply> {
    let (tables, actor) = (exchange.tables(), &exchange.actor);
    let table = tables.look(address, actor.channel)?.ok_or(Denial::NoTable)?;
    let reviewed = Reviewed::of(tables.history(&table, chat::table::exported_entry)?)?;
    Ok(match tap {
        ReviewTap::Open => Reply::Public(review::opening(&reviewed, table.id())),
        ReviewTap::Turn(number) => Reply::Private(review::turning_point(&reviewed, number)?),
        ReviewTap::Choices(rank) => {
            let seat =
                table.seat_of(actor.user).ok_or_else(|| Refusal::new("Only those who played have choices to see."))?;
            Reply::in_private(review::choice(&reviewed, table.id(), seat, rank), exchange.pressed)
        }
        ReviewTap::Report => {
            review::report_file(review::report(&reviewed, reviewed.review.fortunes().as_deref(), raster::png))
        }
    })
}

pub(super) async fn press(exchange: &Exchange, table: TableId, tap: ReviewTap) -> Result<Reply> {
    exchange.run(Cost::Long, move |exchange| answer(exchange, Address::Table(table), tap)).await
}

/// The story of the game that has ended here: its turning points, its luck, and your choices
#[poise::command(slash_command)]
async fn review(context: Context<'_>) -> Served {
    reply(context, Cost::Long, |exchange| answer(exchange, Address::Here, ReviewTap::Open)).await
}
