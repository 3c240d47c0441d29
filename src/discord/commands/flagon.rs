//! `/flagon`.

use itertools::Itertools;
use poise::ChoiceParameter;
use poise::serenity_prelude::Attachment;
use strum::IntoEnumIterator;

use super::adventure::{self, TABLE};
use super::play::choices;
use super::serving::{
    Context, Served, SlashCommand, Suggestions, cost_of, download, names_on, reply, serve, submit, suggest_among,
};
use super::setup::open;
use crate::chat::{self, Message, Reply};
use crate::discord::exchange::{Cost, Exchange, Handled};
use crate::flagon_dice::ability::{AbilityKind, FlagonAbility, Timing};
use crate::flagon_dice::adventure::Adventure;
use crate::flagon_dice::book::Skill;
use crate::flagon_dice::free_roll;
use crate::flagon_dice::homebrew::EnemyForm;
use crate::flagon_dice::maps::MAPS;
use crate::flagon_dice::overrides::NUMBERS;
use crate::game::{Encounter, FreeRoll, GameCommand, Override, PartyCheck, Refusal, Sort, Verb, text};
use crate::library::{CharacterChanges, Library};
use crate::store::Shelf;
use crate::table::{Request, Spoken};

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![flagon()]
}

macro_rules! completions {
    ($($name:ident: $names:expr;)*) => {$(
        async fn $name(context: Context<'_>, typed: &str) -> Suggestions {
            let names: fn(&Adventure) -> Vec<String> = $names;
            suggest_among(context, typed, move |exchange| Ok(names(&exchange.library().adventure(&exchange.actor)?.0))).await
        }
    )*};
}

completions! {
    classes: |adventure| adventure.book().classes.iter().map(|class| class.name.clone()).collect();
    maps: |_| MAPS.iter().map(|map| map.name.to_owned()).collect();
    items: |adventure| adventure.book().items.iter().map(|item| item.name.clone()).collect();
    creatures: |adventure| adventure.creatures.iter().map(|creature| creature.name.clone()).collect();
    numbers: |_| NUMBERS.map(str::to_owned).into();
    skill_names: |_| Skill::iter().map(|skill| skill.to_string()).collect();
}

async fn bestiary(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| {
        let (library, actor) = (exchange.library(), &exchange.actor);
        let enemies = library.adventure(actor)?.0.book().bestiary(&library.own_enemies(actor.user)?);
        Ok(enemies.into_iter().map(|enemy| enemy.name).collect())
    })
    .await
}

async fn own_enemies(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| names_on(exchange, Shelf::Enemy)).await
}

async fn book_names(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| {
        let (library, actor) = (exchange.library(), &exchange.actor);
        Ok(chat::adventure::book_names(library.adventure(actor)?.0.book(), &library.own_enemies(actor.user)?))
    })
    .await
}

/// In a fight, the choices of the turn. Between fights, whatever fits.
async fn abilities(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| {
        let (adventure, seat) = exchange.library().adventure(&exchange.actor)?;
        let user = adventure.actor().or_else(|| adventure.hero_of(seat?).ok());
        let moves = user.map(|user| adventure.creatures[user].moves()).unwrap_or_default().into_iter();
        let fits = |ability: &FlagonAbility| match adventure.fight {
            Some(_) => {
                !matches!(ability.kind, AbilityKind::Attack | AbilityKind::Always)
                    && ability.action != Timing::Automatic
            }
            None => ability.needs_a_fight().is_none(),
        };
        Ok(moves.filter(fits).map(|ability| ability.name).unique().collect())
    })
    .await
}

/// Flagon Dice, a light role-playing game
#[poise::command(
    slash_command,
    subcommands(
        "setup",
        "join",
        "character",
        "check",
        "roll",
        "fight",
        "walk",
        "attack",
        "employ",
        "end",
        "rest",
        "gm",
        "book",
        "enemy"
    ),
    subcommand_required
)]
#[expect(clippy::unused_async, reason = "poise awaits it")]
async fn flagon(_: Context<'_>) -> Served {
    Ok(())
}

/// Open an adventure in this channel, with you as its game master
#[poise::command(slash_command)]
async fn setup(
    context: Context<'_>,
    #[description = "More classes, items and enemies, as a TOML file"] file: Option<Attachment>,
    #[description = "Open the table in a thread of its own"] thread: Option<bool>,
) -> Served {
    serve(context, |exchange| async move {
        let bytes = download(file.as_ref()).await?;
        open(&exchange, cost_of(file.as_ref()), thread, move |_| Library::plan_flagon_dice(bytes.as_deref())).await
    })
    .await
}

/// Join the adventure, with your saved character or a ready-made one
#[poise::command(slash_command)]
async fn join(
    context: Context<'_>,
    #[description = "Leave it out for your saved class, or a ready-made one"]
    #[autocomplete = "classes"]
    class: Option<String>,
) -> Served {
    reply(context, Cost::Quick, move |exchange| adventure::join(exchange, class)).await
}

/// See your character, or change it. It is saved for later adventures
#[poise::command(slash_command)]
async fn character(
    context: Context<'_>,
    #[description = "What they are called"] name: Option<String>,
    #[description = "Their class"]
    #[autocomplete = "classes"]
    class: Option<String>,
    #[description = "Three points, such as: 2 Sneak, Notice"] skills: Option<String>,
    #[description = "An attack or ability to rename"] rename: Option<String>,
    #[description = "Its new name"] to: Option<String>,
) -> Served {
    let changes = CharacterChanges { name, class, skills, rename: rename.map(|old| (old, to)) };
    reply(context, Cost::Quick, move |exchange| {
        if changes == CharacterChanges::default() {
            return Ok(Reply::Private(adventure::character(exchange)?).into());
        }
        let (hero, accepted) = exchange.library().change_character(&exchange.actor, &changes)?;
        let screen =
            if accepted.is_some() { adventure::character(exchange)? } else { chat::adventure::saved_character(&hero) };
        Ok(Handled::after(accepted.as_ref(), Reply::Private(screen)))
    })
    .await
}

#[derive(Clone, Copy, ChoiceParameter)]
enum Party {
    #[name = "one must succeed"]
    AnyOne,
    #[name = "each must succeed"]
    Each,
}

/// Roll a skill check, or as game master call for one
#[poise::command(slash_command)]
async fn check(
    context: Context<'_>,
    #[description = "Athletics, Sneak, Notice, Convince or Expertise"]
    #[autocomplete = "skill_names"]
    skill: String,
    #[description = "From 2 to 6. By default 4"]
    #[min = 2]
    #[max = 6]
    difficulty: Option<u8>,
    #[description = "Game master: who rolls. By default your own character, or the party"]
    #[autocomplete = "creatures"]
    who: Option<String>,
    #[description = "Game master: the whole party rolls"] party: Option<Party>,
) -> Served {
    let party = party.map(|party| match party {
        Party::AnyOne => PartyCheck::OneMustSucceed,
        Party::Each => PartyCheck::EachMustSucceed,
    });
    submit(context, TABLE, Request::Act(GameCommand::Check { skill, difficulty, who, party })).await
}

/// Roll some dice and keep the highest
#[poise::command(slash_command)]
async fn roll(
    context: Context<'_>,
    #[description = "Such as 2d6 or 1d3+1. By default 1d6"] dice: Option<String>,
    #[description = "The number to meet"]
    #[min = 2]
    #[max = 6]
    difficulty: Option<u8>,
    #[description = "Roll each 1 again. The new face stands"] reroll_ones: Option<bool>,
) -> Served {
    let asked = FreeRoll { dice, difficulty, rerolls_ones: reroll_ones == Some(true) };
    reply(context, Cost::Quick, move |exchange| {
        if let (_, Some(_seat)) = exchange.library().adventure(&exchange.actor)? {
            return exchange.submit(TABLE, &Request::Act(GameCommand::Roll(asked)));
        }
        let line = free_roll(&exchange.actor.short_name(), &asked, &mut exchange.actor.entropy.dice())?;
        Ok(Reply::Public(Message::of([line])).into())
    })
    .await
}

#[derive(Clone, Copy, PartialEq, ChoiceParameter)]
enum Side {
    #[name = "party"]
    Party,
    #[name = "enemies"]
    Enemies,
}

/// Game master: start a fight. With no options it is a ready-made one
#[poise::command(slash_command)]
async fn fight(
    context: Context<'_>,
    #[description = "In their order, such as: 2 Footpad, Toll Ogre"]
    #[autocomplete = "bestiary"]
    enemies: Option<String>,
    #[description = "A map's name, or rows of . and # with / between"]
    #[autocomplete = "maps"]
    #[max_length = 300]
    map: Option<String>,
    #[description = "Who goes first. Leave it out to roll"] first: Option<Side>,
    #[description = "Whether the bot runs the enemies, or you do"] bot: Option<bool>,
    #[description = "First tell me in private how hard it is, and let me change it"] plan: Option<bool>,
) -> Served {
    let heroes_first = first.map(|side| side == Side::Party);
    let encounter = Encounter { enemies, map, heroes_first, bot_runs_enemies: bot, own_enemies: Vec::new() };
    if plan == Some(true) {
        return reply(context, Cost::Odds, move |exchange| {
            Ok(Reply::Private(adventure::plan(exchange, encounter, 0)?))
        })
        .await;
    }
    reply(context, Cost::Quick, move |exchange| {
        let encounter = exchange.library().with_own_enemies(exchange.actor.user, encounter)?;
        exchange.submit(TABLE, &Request::Act(GameCommand::Fight(encounter)))
    })
    .await
}

/// Browse the classes, enemies, items and maps
#[poise::command(slash_command)]
async fn book(
    context: Context<'_>,
    #[description = "Leave it out for lists"]
    #[autocomplete = "book_names"]
    name: Option<String>,
) -> Served {
    reply(context, Cost::Rationed, move |exchange| Ok(Reply::Private(adventure::book(exchange, name.as_deref())?)))
        .await
}

/// Make or change an enemy in a form. It is kept for all your adventures
#[poise::command(slash_command)]
async fn enemy(
    context: Context<'_>,
    #[description = "One of yours to change, or a new name"]
    #[autocomplete = "own_enemies"]
    #[max_length = 100]
    name: Option<String>,
    #[description = "Forget this enemy"] delete: Option<bool>,
) -> Served {
    reply(context, Cost::Quick, move |exchange| {
        let (library, user, name) = (exchange.library(), exchange.actor.user, name.unwrap_or_default());
        if delete == Some(true) {
            return Ok(chat::help::forgotten(&library.forget(user, Shelf::Enemy, name.trim())?));
        }
        let kept = library.own_enemies(user)?.into_iter().find(|enemy| text::words(&enemy.name) == text::words(&name));
        let typed = kept.as_ref().map_or(EnemyForm { name, ..EnemyForm::default() }, EnemyForm::of);
        Ok(Reply::Form(chat::adventure::enemy_form(typed, None)))
    })
    .await
}

/// Move, in whole or in part
#[poise::command(slash_command, rename = "move")]
async fn walk(
    context: Context<'_>,
    #[description = "A space, such as c4. Leave it out to choose"] to: Option<String>,
) -> Served {
    submit(context, TABLE, Spoken::new(Verb::Move, None).then(Sort::Space, to).into()).await
}

/// Attack, as your Main Action
#[poise::command(slash_command)]
async fn attack(
    context: Context<'_>,
    #[description = "Whom"]
    #[autocomplete = "creatures"]
    target: Option<String>,
    #[description = "Which attack, if you have several"]
    #[autocomplete = "choices"]
    with: Option<String>,
) -> Served {
    submit(context, TABLE, Spoken::new(Verb::Attack, with).then(Sort::Target, target).into()).await
}

/// Use an ability or an item, in your turn or between fights
#[poise::command(slash_command, rename = "use")]
async fn employ(
    context: Context<'_>,
    #[description = "Which"]
    #[autocomplete = "abilities"]
    ability: Option<String>,
    #[description = "On whom"]
    #[autocomplete = "creatures"]
    target: Option<String>,
) -> Served {
    let in_a_fight = Spoken::new(Verb::Use, ability.clone()).then(Sort::Target, target.clone());
    let request = match ability {
        Some(ability) => Request::CommandOrAct(in_a_fight, GameCommand::Use { ability, target }),
        None => in_a_fight.into(),
    };
    reply(context, Cost::Quick, move |exchange| {
        let is_between_fights = exchange.library().adventure(&exchange.actor)?.0.fight.is_none();
        match request {
            Request::Command(_) if is_between_fights => Ok(Reply::Private(adventure::character(exchange)?).into()),
            _ => exchange.submit(TABLE, &request),
        }
    })
    .await
}

/// End your turn
#[poise::command(slash_command)]
async fn end(context: Context<'_>) -> Served {
    submit(context, TABLE, Request::PassTurn).await
}

/// Game master: the party rests, and all Health and Mana come back
#[poise::command(slash_command)]
async fn rest(context: Context<'_>) -> Served {
    submit(context, TABLE, Request::Act(GameCommand::Rest)).await
}

fn usage() -> Refusal {
    Refusal::new(
        "Say what to change: who with a number and its value, with a place or with an item to give; or bot, end_fight or file.",
    )
}

/// Game master: your private panel. Its options override a number, place a creature and more
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
async fn gm(
    context: Context<'_>,
    #[description = "A character or an enemy"]
    #[autocomplete = "creatures"]
    who: Option<String>,
    #[description = "Which of its numbers to set"]
    #[autocomplete = "numbers"]
    number: Option<String>,
    #[description = "The new value"] value: Option<u8>,
    #[description = "A space to put it on"] place: Option<String>,
    #[description = "An item to give it"]
    #[autocomplete = "items"]
    give: Option<String>,
    #[description = "Whether the bot runs the enemies, or you do"] bot: Option<bool>,
    #[description = "Stop the fight"] end_fight: Option<bool>,
    #[description = "More classes, items and enemies, as a TOML file"] file: Option<Attachment>,
) -> Served {
    serve(context, |exchange| async move {
        let whom = || who.clone().ok_or_else(usage);
        let mut changes = Vec::new();
        if let Some(bytes) = download(file.as_ref()).await? {
            changes.push(Override::Book(text::decode(&bytes)));
        }
        if let Some(number) = number {
            changes.push(Override::Number { who: whom()?, number, value: value.ok_or_else(usage)? });
        }
        if let Some(space) = place {
            changes.push(Override::Place { who: whom()?, space });
        }
        if let Some(item) = give {
            changes.push(Override::Give { who: whom()?, item });
        }
        changes.extend(bot.map(Override::BotRunsEnemies));
        if end_fight == Some(true) {
            changes.push(Override::EndFight);
        }
        if changes.is_empty() && (who.is_some() || value.is_some()) {
            return Err(usage().into());
        } else if changes.is_empty() {
            return exchange
                .run(Cost::Quick, |exchange| Ok(Reply::Private(adventure::panel(exchange, None)?).into()))
                .await;
        }
        let request = Request::Act(GameCommand::Overrule(changes));
        exchange.run(cost_of(file.as_ref()), move |exchange: &Exchange| exchange.submit(TABLE, &request)).await
    })
    .await
}
