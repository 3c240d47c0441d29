//! The buttons that mend what was typed, and go on.

use super::rolls::answer_cost;
use crate::chat::{self, Message, Pressed, Reply, force};
use crate::discord::exchange::{Cost, Exchange};
use crate::library::{ArmyAt, Declined, Redo, Result};
use crate::store::BelongingId;

fn go_on(exchange: &Exchange, redo: Redo) -> Result<Reply> {
    let (library, actor) = (exchange.library(), &exchange.actor);
    let message = match redo {
        Redo::Roll { request, rolling, edition } => {
            return Ok(
                match (
                    chat::rolls::reply(&library.roll(actor, *request, rolling, edition, actor.entropy.number())?),
                    exchange.pressed,
                ) {
                    (Reply::Public(message), Pressed::Private) => {
                        Reply::UpdateAndPost(Message::plain("✓").into(), message)
                    }
                    (Reply::Public(message), _) | (Reply::Private(message), Pressed::Private) => Reply::Update(message),
                    (reply, _) => reply,
                },
            );
        }
        Redo::Retype(lists) => return Ok(Reply::Form(force::typing_form(ArmyAt::default(), &lists))),
        Redo::Army(request) => force::army_kept(&library.keep_army(actor, &request)?),
        Redo::Start(name) => force::army_kept(&library.start_force(actor, &name, true)?),
        Redo::StartTyped { lists, may_replace } => {
            force::army_kept(&library.start_typed(actor, &lists, may_replace)?)
        }
    };
    Ok(Reply::in_private(message, exchange.pressed))
}

pub(super) async fn press(exchange: &Exchange, offers: BelongingId, number: Option<usize>) -> Result<Reply> {
    let number = number.ok_or(Declined::Stale)?;
    let redo =
        exchange.run(Cost::Quick, move |exchange| exchange.library().redo(exchange.actor.user, offers, number)).await?;
    let cost =
        if let Redo::Roll { request, rolling, .. } = &redo { answer_cost(request, *rolling) } else { Cost::Quick };
    exchange.run(cost, |exchange| go_on(exchange, redo)).await
}
