//! The buttons by which one kept army answers another.

use crate::chat::Reply;
use crate::chat::force::{self, ForceScreen};
use crate::chat::force_taps::MeetTap;
use crate::discord::exchange::{Cost, Exchange};
use crate::library::{Challenge, Met, Result};
use crate::store::BelongingId;

pub(super) async fn meet(exchange: &Exchange, challenge: Challenge, tap: MeetTap, value: &str) -> Result<Reply> {
    let with = force::army_picked(value);
    let work = move |exchange: &Exchange| {
        let (library, actor) = (exchange.library(), &exchange.actor);
        let met = match tap {
            MeetTap::Cast => Met::Begun(library.cast(actor, challenge)?),
            MeetTap::Answer | MeetTap::With => library.meet(actor, challenge, with)?,
        };
        Ok(force::met(&met, challenge, actor.user, exchange.pressed))
    };
    exchange.run(Cost::of_roll(challenge.rolling), work).await
}

pub(super) async fn answer(exchange: &Exchange, clash: BelongingId, step: u32, codes: Vec<String>) -> Result<Reply> {
    let work = move |exchange: &Exchange| {
        let tended = exchange.library().answer_clash(&exchange.actor, clash, step, &codes)?;
        Ok(force::tended(&tended, ForceScreen::Card, exchange.actor.user, exchange.pressed))
    };
    exchange.run(Cost::Quick, work).await
}
