//! `/dungeon`.

use enumset::EnumSet;
use poise::serenity_prelude::User;

use super::options::Strength;
use super::play::{choices, cue};
use super::*;
use crate::dungeon_dice::set::{Die, POOL_SIZE, Set, Type, summon_chance};
use crate::dungeon_dice::{DungeonDice, Settings, die_sheet};
use crate::game::{Line, Rules, Sheet};
use crate::game::{Sort, Verb};
use crate::table::{ListOption, Message, Opening, Options};

const SHELF: &str = "pool";

pub(super) fn commands() -> Vec<Command> {
    vec![dungeon()]
}

/// The box of the table here, which is usually the standard one.
fn settings_here(bot: &Bot, caller: &Caller) -> Result<Settings> {
    let here = bot.tables.peek(caller.channel, |table| {
        (table.is_open() && table.game_key() == DungeonDice.key()).then(|| Settings::of(table.settings()))
    })?;
    Ok(here.flatten().transpose()?.unwrap_or_default())
}

async fn pools(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.to_owned();
    suggest(context, move |bot, caller| {
        let starters = settings_here(bot, caller)?
            .set()
            .starters
            .clone()
            .into_iter()
            .map(|starter| starter.name)
            .filter(|name| fits(name, &typed));
        Ok(names_on(bot, caller, SHELF, &typed)?.into_iter().chain(starters).collect())
    })
    .await
}

async fn dice_names(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.to_owned();
    suggest(context, move |bot, caller| {
        Ok(settings_here(bot, caller)?
            .set()
            .dice
            .iter()
            .map(|die| die.name.clone())
            .filter(|name| fits(name, &typed))
            .collect())
    })
    .await
}

/// A saved pool or a starter, as a list.
fn pool_list(tx: &Tx<'_>, caller: &Caller, set: &Set, name: &str) -> Result<String> {
    match tx.kept(caller.user, SHELF, name.trim())? {
        Some(kept) => Ok(kept.body),
        None => {
            Ok(text::find_named(&set.starters, name, |starter| &starter.name, "saved pool or starter")?.dice.clone())
        }
    }
}

/// Dungeon Dice Monsters
#[poise::command(
    slash_command,
    subcommands("setup", "join", "pool", "roll", "summon", "walk", "attack", "end", "board", "die"),
    subcommand_required
)]
async fn dungeon(_: Context<'_>) -> Outcome {
    Ok(())
}

/// Open a table of Dungeon Dice Monsters in this channel
#[poise::command(slash_command)]
async fn setup(
    context: Context<'_>,
    #[description = "Your saved pool. Leave it out for a starter"]
    #[autocomplete = "pools"]
    pool: Option<String>,
    #[description = "Keep the seat for this person"] opponent: Option<User>,
    #[description = "Play the computer. Every level but random plays alike"] computer: Option<Strength>,
    #[description = "Put two obstacles in the middle"] obstacles: Option<bool>,
    #[description = "Another box of dice, as a TOML file"] set: Option<Attachment>,
    #[description = "Open the table in a thread of its own"] thread: Option<bool>,
) -> Outcome {
    let file = download(set).await;
    let plan = move |bot: &Bot, caller: &Caller| {
        let set = file.clone().map(|bytes| Set::read(&text::decode(&bytes?))).transpose()?;
        let settings = Settings { obstacles: obstacles == Some(true), set };
        let kit = pool
            .as_deref()
            .map(|name| bot.tables.store.transact(|tx| pool_list(tx, caller, settings.set(), name)))
            .transpose()?;
        let seats = super::setup::seats(2, caller, opponent.as_ref(), computer.map(Into::into), 1)?;
        Ok(Opening {
            rules: &DungeonDice,
            settings: serde_json::json!(settings),
            options: Options::default(),
            seats,
            kit,
        })
    };
    super::setup::open(context, thread == Some(true), plan).await
}

/// Take the free seat
#[poise::command(slash_command)]
async fn join(
    context: Context<'_>,
    #[description = "Your saved pool. Leave it out for a starter"]
    #[autocomplete = "pools"]
    pool: Option<String>,
) -> Outcome {
    at_table_of(&DungeonDice, context, move |table| {
        let kit = pool
            .map(|name| pool_list(table.tx(), table.caller()?, Settings::of(table.settings())?.set(), &name))
            .transpose()?;
        table.join(kit)
    })
    .await
}

/// Saves a pool, and shows it with the box open at one type.
fn builder(tx: &Tx<'_>, caller: &Caller, set: &Set, name: &str, dice: &[Die], kind: Type) -> Result<Message> {
    let list = text::counted(dice.iter().map(|die| &die.name));
    let id = keep(tx, caller, SHELF, name, &list)?;
    let mut sheet = Sheet::titled(format!("{name}: {} of {POOL_SIZE} dice", dice.len()));
    sheet.lines.extend(
        text::tallied(dice)
            .into_iter()
            .map(|(die, count)| Line::plain(format!("{count} {}: {}", die.name, die.summary()))),
    );
    let option = |die: &Die| ListOption {
        note: Some(format!("{}. {}", die.summary(), die.ability.map(|ability| ability.text()).unwrap_or_default())),
        ..ListOption::new(&die.name, &die.name)
    };
    // The count is in the id, so that a second tap finds it out of date.
    let action = |action: &str| format!("pool:{id}:{kind}:{}:{action}", dice.len());
    let on_offer: Vec<ListOption> =
        set.dice.iter().filter(|die| die.kind == kind && dice.len() < POOL_SIZE).map(option).collect();
    let message = Message::showing(sheet).with_list(
        action("type"),
        format!("Browsing: {kind}"),
        EnumSet::<Type>::all().iter().map(|kind| ListOption::new(kind, kind)),
    );
    let message = on_offer.chunks(25).enumerate().fold(message, |message, (n, options)| {
        message.with_list(action(&format!("add:{n}")), "Add a die", options.to_vec())
    });
    Ok(message.with_list(action("remove"), "Remove a die", text::tallied(dice).into_iter().map(|(die, _)| option(die))))
}

pub(super) fn press(bot: &Bot, caller: &Caller, id: &[&str], values: &[String]) -> Result<Reply> {
    let (&[id, kind, count, action, ..], [value]) = (id, values) else { return stale() };
    let settings = settings_here(bot, caller)?;
    bot.tables.store.transact(|tx| {
        let (kept, set) = (own(tx, caller, SHELF, id)?, settings.set());
        let mut dice = set.list(&kept.body)?;
        match action {
            _ if count != dice.len().to_string() => {}
            "add" if dice.len() < POOL_SIZE => dice.push(set.die(value)?.clone()),
            "remove" => drop(dice.iter().position(|die| die.name == *value).map(|at| dice.remove(at))),
            _ => {}
        }
        let kind = if action == "type" { value.parse() } else { kind.parse() }.or_else(|_| stale())?;
        builder(tx, caller, set, &kept.name, &dice, kind).map(Reply::Update)
    })
}

/// Build and save a pool of 15 dice, browsing the box by type
#[poise::command(slash_command)]
async fn pool(
    context: Context<'_>,
    #[description = "A pool to open or make. A starter's name copies it"]
    #[autocomplete = "pools"]
    name: Option<String>,
    #[description = "Its dice, such as: 5 Ember Newt, 10 Mud Boar"] dice: Option<String>,
    #[description = "Forget this pool"] delete: Option<bool>,
) -> Outcome {
    reply(context, move |bot, caller| {
        let (settings, name) = (settings_here(bot, caller)?, text::tidy_name(name.as_deref().unwrap_or("My pool"), 40));
        bot.tables.store.transact(|tx| {
            if delete == Some(true) {
                return forget(tx, caller, SHELF, &name);
            }
            let list = dice.or_else(|| pool_list(tx, caller, settings.set(), &name).ok()).unwrap_or_default();
            builder(tx, caller, settings.set(), &name, &settings.set().list(&list)?, Type::Dragon).map(Reply::Private)
        })
    })
    .await
}

/// Roll three dice from your pool
#[poise::command(slash_command)]
async fn roll(
    context: Context<'_>,
    #[description = "Three dice, with commas between. Leave it out to tick them"]
    #[autocomplete = "choices"]
    dice: Option<String>,
    #[description = "Only tell me the chance that they summon"] odds: Option<bool>,
) -> Outcome {
    let Some(list) = dice.clone().filter(|_| odds == Some(true)) else {
        return at_table_of(&DungeonDice, context, move |table| table.command(Verb::Roll, dice.as_deref(), &[])).await;
    };
    reply(context, move |bot, caller| {
        let levels: Vec<u8> = settings_here(bot, caller)?.set().list(&list)?.iter().map(|die| die.level).collect();
        if levels.len() != 3 {
            return refuse("Name exactly three dice.");
        }
        Ok(Reply::Private(Message::plain(format!(
            "Those dice summon {} of the time.",
            text::percent(summon_chance(&levels))
        ))))
    })
    .await
}

/// Summon one of the dice that matched, or lay the net that is shown
#[poise::command(slash_command)]
async fn summon(
    context: Context<'_>,
    #[description = "Which die"]
    #[autocomplete = "choices"]
    die: Option<String>,
    #[description = "The square for it to stand on, such as g3"] at: Option<String>,
) -> Outcome {
    at_table_of(&DungeonDice, context, move |table| table.command(Verb::Summon, die.as_deref(), &cue(Sort::Site, at)))
        .await
}

/// Move one of your monsters
#[poise::command(slash_command, rename = "move")]
async fn walk(
    context: Context<'_>,
    #[description = "Its name or its square"]
    #[autocomplete = "choices"]
    monster: Option<String>,
    #[description = "The square to reach, such as g7"] to: Option<String>,
) -> Outcome {
    at_table_of(&DungeonDice, context, move |table| {
        table.command(Verb::Move, monster.as_deref(), &cue(Sort::Square, to))
    })
    .await
}

/// Attack a neighbouring monster or the Die Master
#[poise::command(slash_command)]
async fn attack(
    context: Context<'_>,
    #[description = "Your monster's name or square"]
    #[autocomplete = "choices"]
    monster: Option<String>,
    #[description = "The target's name or square, or: die master"] target: Option<String>,
) -> Outcome {
    let words = monster.into_iter().chain(target).reduce(|monster, target| format!("{monster} {target}"));
    at_table_of(&DungeonDice, context, move |table| table.command(Verb::Attack, words.as_deref(), &[])).await
}

/// End your turn
#[poise::command(slash_command)]
async fn end(context: Context<'_>) -> Outcome {
    at_table_of(&DungeonDice, context, |table| table.pass_turn()).await
}

/// Show the field
#[poise::command(slash_command)]
async fn board(context: Context<'_>) -> Outcome {
    play::show_board(context).await
}

/// Look up a die of the box
#[poise::command(slash_command)]
async fn die(
    context: Context<'_>,
    #[description = "Its name"]
    #[autocomplete = "dice_names"]
    name: String,
) -> Outcome {
    reply(context, move |bot, caller| {
        Ok(Reply::Public(Message::showing(die_sheet(settings_here(bot, caller)?.set().die(&name)?))))
    })
    .await
}
