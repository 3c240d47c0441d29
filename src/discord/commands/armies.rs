//! `/army`: a force that is kept through an evening at a real table.

use super::advice::forces;
use super::options::terrains;
use super::serving::{Context, Served, SlashCommand, Suggestions, names_on, reply, suggest, suggest_among};
use crate::chat::force::{self, ForceScreen, ForceWish};
use crate::chat::{self, Message, Pressed, Reply};
use crate::discord::exchange::{Cost, Exchange};
use crate::dragon_dice::aid::Rolling;
use crate::dragon_dice::roster::USUAL_SIZE;
use crate::game::{Refusal, text};
use crate::library::{ArmyAt, ArmyRequest, Declined, Error, Result, RollRequest};
use crate::store::{BelongingId, Shelf};

const LONGEST_NAME: usize = 40;

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![army()]
}

pub(super) async fn armies(context: Context<'_>, typed: &str) -> Suggestions {
    let is_for_odds = context.command().name == "odds";
    suggest(context, typed, move |exchange, typed| {
        let mut named =
            if is_for_odds { exchange.library().armies_in_game(exchange.actor.channel)? } else { Vec::new() };
        named.extend(exchange.library().army_names(exchange.actor.user)?);
        if is_for_odds {
            named.extend(exchange.library().rivals_army_names(exchange.actor.user)?);
        }
        Ok(force::suggestions(named, &names_on(exchange, Shelf::Roster)?, typed))
    })
    .await
}

async fn kept_armies(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| exchange.library().army_names(exchange.actor.user)).await
}

/// The card, or the ways to start one.
fn tonights(exchange: &Exchange) -> Result<Message> {
    let (library, actor) = (exchange.library(), &exchange.actor);
    Ok(match library.tonights_card(actor)? {
        Some(card) => force::card(&card),
        None => force::start(&library.starts(actor)?, USUAL_SIZE, None),
    })
}

/// The card is shown afresh if it is out of date, or if `must_show` is set.
fn post_roll(
    exchange: &Exchange,
    at: ArmyAt,
    request: RollRequest,
    rolling: Rolling,
    must_show: bool,
) -> Result<Reply> {
    let (library, actor) = (exchange.library(), &exchange.actor);
    let roll = chat::rolls::answer(&library.roll(actor, request, rolling, None, actor.entropy.number())?);
    let card = library.card(actor, at.force, at.place)?;
    Ok(if must_show || card.version != at.version {
        Reply::UpdateAndPost(force::card(&card).into(), roll)
    } else {
        Reply::Public(roll)
    })
}

fn grant(exchange: &Exchange, at: ArmyAt, wish: ForceWish) -> Result<Reply> {
    let (library, actor, pressed) = (exchange.library(), &exchange.actor, exchange.pressed);
    let was_warned = at.force != BelongingId::default();
    let message = match wish {
        ForceWish::Roll(rolling) => {
            if rolling == Rolling::Dragon
                && let Some(attack) = library.face_dragons(actor, at)?
            {
                return Ok(force::tended(&attack, ForceScreen::Card, actor.user, pressed));
            }
            return post_roll(exchange, at, library.request_for(actor, at)?, rolling, false);
        }
        ForceWish::PostPad(rolling) => {
            return post_roll(exchange, at, library.take_pad(actor, at, rolling)?, rolling, true);
        }
        ForceWish::Change(change, next) => {
            return Ok(force::tended(&library.change_force(actor, at, &change)?, next, actor.user, pressed));
        }
        ForceWish::OpenForm => return Ok(Reply::Form(force::typing_form(at, &[]))),
        ForceWish::Show(at, screen) => force::screen(&library.card(actor, at.force, at.place)?, screen)?,
        ForceWish::Tonights => match library.card(actor, at.force, at.place) {
            Ok(card) => force::card(&card),
            // The button is on another player's roll, or names no army.
            Err(_) => tonights(exchange)?,
        },
        ForceWish::Pad(rolling, tap) => force::pad(&library.tap_pad(actor, at, rolling, &tap)?),
        ForceWish::Arrange(how) => force::card(&library.arrange(actor, at, &how)?),
        ForceWish::Undo(entry) => {
            let undone = library.undo(actor, at, entry)?;
            let message = match &undone.card {
                Some(card) => force::card(card),
                None => force::start(&library.starts(actor)?, USUAL_SIZE, Some(undone.news)),
            };
            if let (Some((what, partner)), Pressed::Private) = (undone.shared, pressed)
                && let Some(notice) = force::taken_back(&actor.short_name(), &what, partner)
            {
                return Ok(Reply::UpdateAndPost(message.into(), notice));
            }
            message
        }
        ForceWish::ChooseStart(size) => force::start(&library.starts(actor)?, size, None),
        ForceWish::Start(name) => force::army_kept(&library.start_force(actor, &name, was_warned)?),
        ForceWish::StartTyped(lists) => force::army_kept(&library.start_typed(actor, &lists, was_warned)?),
    };
    Ok(Reply::in_private(message, pressed))
}

pub(super) async fn press(exchange: &Exchange, at: ArmyAt, wish: Option<ForceWish>) -> Result<Reply> {
    let wish = wish.ok_or(Declined::Stale)?;
    let cost = match wish {
        ForceWish::Roll(rolling) | ForceWish::PostPad(rolling) | ForceWish::Pad(rolling @ Rolling::Dragon, _) => {
            Cost::of_roll(rolling)
        }
        _ => Cost::Quick,
    };
    let work = move |exchange: &Exchange| match grant(exchange, at, wish) {
        // Its army has been forgotten, or has joined the force.
        Err(Error::Declined(Declined::Stale)) if exchange.pressed == Pressed::Private => {
            Ok(Reply::Update(force::in_place_of_a_lost_card(tonights(exchange)?)))
        }
        reply => reply,
    };
    exchange.run(cost, work).await
}

/// Keep your force for tonight's game at a real table: roll it, and track its losses and spells
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
async fn army(
    context: Context<'_>,
    #[description = "One army's name. Leave it out to open your force"]
    #[autocomplete = "kept_armies"]
    name: Option<String>,
    #[description = "Its dice, such as: 3 Wolf Rider, Troll. Or a roster's army"]
    #[autocomplete = "armies"]
    dice: Option<String>,
    #[description = "Where it stands"]
    #[autocomplete = "terrains"]
    terrain: Option<String>,
    #[description = "Spells and effects to add to it, or: none"] effects: Option<String>,
    #[description = "Forget this army"] delete: Option<bool>,
    #[description = "Start a whole force from a roster or a starter"]
    #[autocomplete = "forces"]
    roster: Option<String>,
    #[description = "Keep this army apart from your force, as for an opponent's"] apart: Option<bool>,
) -> Served {
    let name = text::tidy_name(name.as_deref().unwrap_or(if dice.is_some() { "Army" } else { "" }), LONGEST_NAME);
    let is_about_an_army = terrain.is_some() || effects.is_some() || delete == Some(true);
    let request = ArmyRequest { name, dice, terrain, effects, is_apart: apart, may_replace: false };
    reply(context, Cost::Quick, move |exchange| {
        let (library, actor) = (exchange.library(), &exchange.actor);
        Ok(Reply::Private(match (roster, request.name.as_str()) {
            (Some(roster), "") if !is_about_an_army => force::army_kept(&library.start_force(actor, &roster, false)?),
            (Some(_), _) => return Err(Refusal::new("A roster starts a whole force, so give it by itself.").into()),
            (None, "") if is_about_an_army => return Err(Refusal::new("Say which army, with name:.").into()),
            (None, "") => tonights(exchange)?,
            (None, name) if delete == Some(true) => {
                let (name, undo) = library.forget_army(actor, name)?;
                force::forgotten(&name, undo)
            }
            (None, _) => force::army_kept(&library.keep_army(actor, &request)?),
        }))
    })
    .await
}
