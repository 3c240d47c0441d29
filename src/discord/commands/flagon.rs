//! `/flagon`.

use poise::ChoiceParameter;
use strum::IntoEnumIterator;

use super::play::{choices, cue};
use super::*;
use crate::flagon_dice::adventure::Adventure;
use crate::flagon_dice::book::{Book, Skill, Skills};
use crate::flagon_dice::creature::{Character, Creature};
use crate::game::{Sort, Verb};

use crate::flagon_dice::overrides::NUMBERS;

use crate::flagon_dice::{FlagonDice, Settings, character_sheet, free_roll, skill_called};
use crate::game::{FreeRoll, GameCommand, Override, PartyCheck, Seat, Stream};
use crate::table::{Message, Occupant, Opening, Options};

const SHELF: &str = "character";

pub(super) fn commands() -> Vec<Command> {
    vec![flagon()]
}

/// The adventure in this channel, and the caller's seat at it.
fn here(bot: &Bot, caller: &Caller) -> Option<(Adventure, Option<Seat>)> {
    let read = |table: &Session<'_>| {
        Some((table.game_as::<Adventure>().filter(|_| table.is_open())?.clone(), table.seat_of(caller.user)))
    };
    bot.tables.peek(caller.channel, read).ok().flatten().flatten()
}

async fn complete(
    context: Context<'_>,
    typed: &str,
    names: fn(&Adventure) -> Vec<String>,
) -> CreateAutocompleteResponse {
    let typed = typed.to_owned();
    suggest(context, move |bot, caller| {
        Ok(names(&here(bot, caller).map_or_else(|| Adventure::new(None), |(adventure, _)| adventure))
            .into_iter()
            .filter(|name| fits(name, &typed))
            .collect())
    })
    .await
}

macro_rules! completions {
    ($($name:ident: $names:expr;)*) => {$(
        async fn $name(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
            complete(context, typed, $names).await
        }
    )*};
}

completions! {
    classes: |adventure| adventure.book().classes.iter().map(|class| class.name.clone()).collect();
    bestiary: |adventure| adventure.book().enemies.iter().map(|enemy| enemy.name.clone()).collect();
    items: |adventure| adventure.book().items.iter().map(|item| item.name.clone()).collect();
    creatures: |adventure| adventure.creatures.iter().map(|creature| creature.name.clone()).collect();
    numbers: |_| NUMBERS.map(str::to_owned).into();
    skill_names: |_| Skill::iter().map(|skill| skill.to_string()).collect();
}

fn saved_character(tx: &Tx<'_>, caller: &Caller) -> Result<Character> {
    crate::table::setting(tx, caller.user, SHELF)
}

fn kit(character: &Character) -> Result<Option<String>> {
    toml::to_string(character).map(Some).or_else(|_| refuse("That character cannot be saved."))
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
        "gm"
    ),
    subcommand_required
)]
async fn flagon(_: Context<'_>) -> Outcome {
    Ok(())
}

/// Open an adventure in this channel, with you as its game master
#[poise::command(slash_command)]
async fn setup(
    context: Context<'_>,
    #[description = "More classes, items and enemies, as a TOML file"] file: Option<Attachment>,
    #[description = "Open the table in a thread of its own"] thread: Option<bool>,
) -> Outcome {
    let file = download(file).await;
    let plan = move |_: &Bot, _: &Caller| {
        let book = file.clone().map(|bytes| Book::standard().with(&text::decode(&bytes?))).transpose()?;
        Ok(Opening {
            rules: &FlagonDice,
            settings: serde_json::json!(Settings { has_game_master: true, book }),
            options: Options::default(),
            seats: vec![Occupant::Nobody],
            kit: None,
        })
    };
    super::setup::open(context, thread == Some(true), plan).await
}

/// Join the adventure, with your saved character or a ready-made one
#[poise::command(slash_command)]
async fn join(
    context: Context<'_>,
    #[description = "Leave it out for your saved class, or a ready-made one"]
    #[autocomplete = "classes"]
    class: Option<String>,
) -> Outcome {
    at_table_of(&FlagonDice, context, move |table| {
        let saved = saved_character(table.tx(), table.caller()?)?;
        table.join(kit(&Character { class: class.or(saved.class.clone()), ..saved })?)
    })
    .await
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
) -> Outcome {
    serve(context, move |bot, Exchange { caller, .. }| {
        let (adventure, seat) = here(bot, caller).unwrap_or_else(|| (Adventure::new(None), None));
        let playing = seat.and_then(|seat| adventure.hero_of(seat).ok()).map(|hero| &adventure.creatures[hero]);
        let mut character = bot.tables.store.transact(|tx| saved_character(tx, caller))?;
        if let Some(hero) = playing.filter(|_| [&name, &class, &skills, &rename].iter().all(|change| change.is_none()))
        {
            return Ok(Reply::Private(Message::showing(character_sheet(hero))).into());
        }
        let readable = |name: String| {
            Some(text::tidy_name(&name, 24))
                .filter(|name| !text::words(name).is_empty())
                .ok_or_else(|| Refusal::new("Give a name with a letter in it."))
        };
        let class = class.or(playing.map(|hero| hero.class.name.clone())).or(character.class.clone());
        let class = class.map_or(Ok(&adventure.book().classes[0]), |name| adventure.book().class(&name))?;
        let point = |(points, name): (usize, String)| Ok((skill_called(&name)?, points.min(9) as u8));
        let skills: Option<Skills> = skills
            .map(|list| {
                text::split_list(&list).into_iter().map(text::count_and_name).map(point).collect::<Result<_, Refusal>>()
            })
            .transpose()?;
        (character.name, character.class, character.skills) =
            (name.map(readable).transpose()?.or(character.name), Some(class.name.clone()), skills.or(character.skills));
        if let Some(old) = rename {
            let own = class
                .attacks
                .iter()
                .map(|attack| &attack.name)
                .chain(class.abilities.iter().map(|ability| &ability.name));
            let names: Vec<(&String, String)> =
                own.map(|name| (name, character.renamed.get(name).unwrap_or(name).clone())).collect();
            let (original, _) = text::find_named(&names, &old, |(_, shown)| shown, "attack or ability of yours")?;
            let new = readable(to.unwrap_or_else(|| (*original).clone()))?;
            if names.iter().any(|(other, shown)| other != original && text::words(shown) == text::words(&new)) {
                return refuse("Another of your attacks or abilities has that name.");
            }
            character.renamed.insert((*original).clone(), new);
        }
        let shown = Reply::Private(Message::showing(character_sheet(&Creature::of(
            &character,
            Seat(0),
            &caller.name,
            0,
            adventure.book(),
        )?)));
        let save = |tx: &Tx<'_>| crate::table::save_setting(tx, caller.user, SHELF, &character);
        match playing {
            Some(_) => bot
                .tables
                .here(caller, |table| save(table.tx()).and_then(|()| table.join(kit(&character)?)).map(|_| shown)),
            None => bot.tables.store.transact(save).map(|()| shown.into()),
        }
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

/// A skill check, for one character or for the party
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
) -> Outcome {
    at_table_of(&FlagonDice, context, move |table| {
        let party = party.map(|party| match party {
            Party::AnyOne => PartyCheck::OneMustSucceed,
            Party::Each => PartyCheck::EachMustSucceed,
        });
        table.act(&GameCommand::Check { skill, difficulty, who, party })
    })
    .await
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
) -> Outcome {
    serve(context, move |bot, exchange| {
        let (caller, asked) =
            (&exchange.caller, FreeRoll { dice, difficulty, rerolls_ones: reroll_ones == Some(true) });
        if !matches!(here(bot, caller), Some((_, Some(_)))) {
            let line = free_roll(&text::tidy_name(&caller.name, 24), &asked, &mut Stream::seeded(rand::random(), 0))?;
            return Ok(Reply::Public(Message::of([line])).into());
        }
        exchange.may_post()?;
        bot.tables.here(caller, |table| table.act(&GameCommand::Roll(asked)))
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
    #[description = "Rows of . and #, with / between"]
    #[max_length = 300]
    map: Option<String>,
    #[description = "Who goes first. Leave it out to roll"] first: Option<Side>,
    #[description = "Whether the bot runs the enemies, or you do"] bot: Option<bool>,
) -> Outcome {
    let command =
        GameCommand::Fight { enemies, map, heroes_first: first.map(|side| side == Side::Party), bot_runs_enemies: bot };
    at_table_of(&FlagonDice, context, move |table| table.act(&command)).await
}

/// Move, in whole or in part
#[poise::command(slash_command, rename = "move")]
async fn walk(
    context: Context<'_>,
    #[description = "A space, such as c4. Leave it out to choose"] to: Option<String>,
) -> Outcome {
    at_table_of(&FlagonDice, context, move |table| table.command(Verb::Move, None, &cue(Sort::Space, to))).await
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
) -> Outcome {
    at_table_of(&FlagonDice, context, move |table| {
        table.command(Verb::Attack, with.as_deref(), &cue(Sort::Target, target))
    })
    .await
}

/// Use an ability or an item
#[poise::command(slash_command, rename = "use")]
async fn employ(
    context: Context<'_>,
    #[description = "Which"]
    #[autocomplete = "choices"]
    ability: Option<String>,
    #[description = "On whom"]
    #[autocomplete = "creatures"]
    target: Option<String>,
) -> Outcome {
    at_table_of(&FlagonDice, context, move |table| {
        match ability
            .as_deref()
            .filter(|_| table.game_as::<Adventure>().is_some_and(|adventure| adventure.fight.is_none()))
        {
            Some(name) => table.act(&GameCommand::Heal { ability: name.to_owned(), target }),
            None => table.command(Verb::Use, ability.as_deref(), &cue(Sort::Target, target)),
        }
    })
    .await
}

/// End your turn
#[poise::command(slash_command)]
async fn end(context: Context<'_>) -> Outcome {
    at_table_of(&FlagonDice, context, |table| table.pass_turn()).await
}

/// Game master: the party rests, and all Health and Mana come back
#[poise::command(slash_command)]
async fn rest(context: Context<'_>) -> Outcome {
    at_table_of(&FlagonDice, context, move |table| table.act(&GameCommand::Rest)).await
}

/// Game master: override a number, place or equip a creature, or stop the fight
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
) -> Outcome {
    let file = download(file).await;
    at_table_of(&FlagonDice, context, move |table| {
        let usage = || Refusal::new("Say what to change: who with a number and its value, with a place or with an item to give; or bot, end_fight or file.");
        let whom = || who.clone().ok_or_else(usage);
        let changes = [
            file.map(|bytes| Ok(Override::Book(text::decode(&bytes?)))),
            number.map(|number| Ok(Override::Number { who: whom()?, number, value: value.ok_or_else(usage)? })),
            place.map(|space| Ok(Override::Place { who: whom()?, space })),
            give.map(|item| Ok(Override::Give { who: whom()?, item })),
            bot.map(|by_bot| Ok(Override::BotRunsEnemies(by_bot))),
            (end_fight == Some(true)).then_some(Ok(Override::EndFight)),
        ];
let changes: Vec<Override> = changes.into_iter().flatten().collect::<Result<_, Refusal>>()?;
 changes.first().ok_or_else(usage)?;
 table.act(&GameCommand::Overrule(changes))
    })
    .await
}
