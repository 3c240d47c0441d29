//! `/roster`. A roster is stored in its text form, with any lines that could not be read.

use itertools::Itertools;

use super::lookup::{species_called, species_names};
use super::options::edition_of;
use super::*;
use crate::dragon_dice::catalog::{DieId, Species};
use crate::dragon_dice::roster::{self, Force, Roster};
use crate::dragon_dice::rules::Role;
use crate::game::{Line, Sheet, Stream};
use crate::table::{Button, Field, Form, Look, Message};

pub(super) const SHELF: &str = "roster";

pub(super) fn commands() -> Vec<Command> {
    vec![roster()]
}

async fn saved(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.to_owned();
    suggest(context, move |bot, caller| names_on(bot, caller, SHELF, &typed)).await
}

/// Saved rosters, then starters.
pub(super) async fn forces(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.to_owned();
    suggest(context, move |bot, caller| {
        let starters =
            roster::starter_species().map(|species| format!("{species} starter")).filter(|name| fits(name, &typed));
        Ok(names_on(bot, caller, SHELF, &typed)?.into_iter().chain(starters).collect())
    })
    .await
}

fn find(tx: &Tx<'_>, caller: &Caller, name: &str) -> Result<Belonging> {
    tx.kept(caller.user, SHELF, &text::tidy_name(name, 60))?.map_or_else(
        || {
            let names = tx.shelf(caller.user, SHELF)?.into_iter().map(|kept| kept.name).collect_vec();
            let advice = if names.is_empty() {
                "Make one with /roster new or /roster import.".to_owned()
            } else {
                format!("You have: {}.", text::some_of(&names, 10))
            };
            refuse(format!(
                "You have no roster called “{}”. {advice} A starter is named like goblins-24.",
                text::clip(name, 60)
            ))
        },
        Ok,
    )
}

/// A saved roster or a starter, as text. A table keeps its own copy, so later edits never reach a game.
pub(super) fn force_text(tx: &Tx<'_>, caller: &Caller, name: &str, size: u16) -> Result<String> {
    find(tx, caller, name).map(|kept| kept.body).or_else(|missing| {
        roster::starter_named(name, size).map(|force| roster::write_text(&force.into())).ok_or(missing)
    })
}

/// `Mud and Wolves horde`, or a roster's name alone for all its dice.
pub(super) fn army_of_roster(tx: &Tx<'_>, caller: &Caller, typed: &str) -> Result<Option<Vec<DieId>>> {
    let is_gap = |c: char| !c.is_alphanumeric();
    let lower = typed.trim().to_ascii_lowercase();
    let lower = lower.trim_end_matches(is_gap).trim_end_matches(" army");
    let role = Role::ALL
        .into_iter()
        .find_map(|role| Some((role, lower.strip_suffix(&role.to_string().to_lowercase())?.len())));
    let by_role =
        role.map(|(role, end)| (Some(role), typed.trim()[..end].trim_end_matches([' ', ':', '/', '-', ',', '('])));
    for (role, name) in [(None, typed.trim())].into_iter().chain(by_role) {
        if let Some(kept) = tx.kept(caller.user, SHELF, name)? {
            let force = roster::read_text(&kept.body)?.force;
            let dice = role.map_or_else(|| force.dice(), |role| force.split(force.points())[role as usize].clone());
            return if dice.is_empty() {
                refuse(format!("That army of {} is empty.", kept.name))
            } else {
                Ok(Some(dice))
            };
        }
    }
    Ok(None)
}

/// Saves a new roster. A name that is taken gets a number, so that nothing is overwritten.
fn add(tx: &Tx<'_>, caller: &Caller, name: Option<&str>, mut roster: Roster) -> Result<(i64, Roster)> {
    let wanted = [name.map(|name| text::tidy_name(name, 55)), Some(text::clip(&roster.force.name, 55))]
        .into_iter()
        .flatten()
        .find(|name| !name.is_empty());
    let wanted = wanted.unwrap_or_else(|| "My force".to_owned());
    for number in 1.. {
        roster.force.name = if number == 1 { wanted.clone() } else { format!("{wanted} {number}") };
        if tx.kept(caller.user, SHELF, &roster.force.name)?.is_none() {
            break;
        }
    }
    Ok((keep(tx, caller, SHELF, &roster.force.name, &roster::write_text(&roster))?, roster))
}

pub(super) fn card(tx: &Tx<'_>, caller: &Caller, id: i64, roster: &Roster) -> Result<Message> {
    let edition = edition_of(tx, caller)?;
    let actions = [
        ("edit", "Edit"),
        ("text", "Edit as text"),
        ("share", "Show to the channel"),
        ("switch", &format!("Switch to {}", edition.other())),
    ]
    .map(|(action, label)| Button::new(format!("roster:{id}:{action}"), label, Look::Quiet));
    Ok(Message::showing(roster::describe(roster, edition.into(), None)).with_buttons(actions))
}

fn form(id: &str, name: &str, text: String) -> Reply {
    let fields = vec![
        Field { label: "Name", hint: "Mud and Wolves", value: name.to_owned(), long: false },
        Field { label: "Your list", hint: "Home army: 2 Ambusher, Troll", value: text, long: true },
    ];
    Reply::Form(Form { id: format!("roster:{id}:save"), title: "Roster".to_owned(), fields })
}

fn import_bytes(bot: &Bot, caller: &Caller, name: Option<&str>, bytes: &[u8]) -> Result<Reply> {
    let roster = costly(bot, caller).and_then(|()| Ok(roster::read(bytes)?))?;
    bot.tables.store.transact(|tx| {
        let (id, roster) = add(tx, caller, name, roster)?;
        Ok(Reply::Private(Message { lines: vec![Line::plain("Saved.")], ..card(tx, caller, id, &roster)? }))
    })
}

pub(super) fn press(bot: &Bot, caller: &Caller, id: &[&str], values: &[String]) -> Result<Reply> {
    let [id, action @ ..] = id else { return stale() };
    if let ("new", [name, list]) = (*id, values) {
        return import_bytes(bot, caller, Some(name), list.as_bytes());
    }
    bot.tables.store.transact(|tx| {
        let kept = own(tx, caller, SHELF, id)?;
        let roster = roster::read_text(&kept.body)?;
        Ok(match (action, values) {
            (["text"], _) if kept.body.chars().count() > 4000 => {
                return refuse("It is too long for a form. Export it, edit the file, and import that.");
            }
            (["text"], _) => form(id, &kept.name, kept.body.split_once('\n').map_or("", |(_, rest)| rest).to_owned()),
            (["save"], [name, list]) => {
                let edited = roster::read_text(list)?;
                tx.discard(caller.user, kept.id)?;
                let (id, edited) =
                    add(tx, caller, Some(if name.trim().is_empty() { &kept.name } else { name }), edited)?;
                Reply::Update(card(tx, caller, id, &edited)?)
            }
            (["share"], _) => {
                Reply::Public(Message::showing(roster::describe(&roster, edition_of(tx, caller)?.into(), None)))
            }
            (["switch"], _) => options::chosen_edition(tx, caller, Some(edition_of(tx, caller)?.other()))
                .and_then(|_| card(tx, caller, kept.id, &roster))
                .map(Reply::Update)?,
            (["show"], _) => Reply::Update(card(tx, caller, kept.id, &roster)?),
            (["delete"], _) => tx
                .discard(caller.user, kept.id)
                .map(|()| Reply::Update(Message::plain(format!("{} is deleted.", kept.name))))?,
            (["keep"], _) => Reply::Update(Message::plain("It is kept.")),
            (action, _) => Reply::Update(roster_editor::edit(tx, caller, kept.id, roster, action, values)?),
        })
    })
}

/// Your saved forces
#[poise::command(
    slash_command,
    subcommands("new", "import", "edit", "show", "list", "export", "delete"),
    subcommand_required
)]
async fn roster(_: Context<'_>) -> Outcome {
    Ok(())
}

/// Build a force with menus, or start from a random legal one
#[poise::command(slash_command)]
async fn new(
    context: Context<'_>,
    #[description = "What to call it"] name: Option<String>,
    #[description = "Start from a random legal force of this species"]
    #[autocomplete = "species_names"]
    species: Option<String>,
    #[description = "The size of the random force"]
    #[min = 12]
    #[max = 120]
    size: Option<u16>,
) -> Outcome {
    reply(context, move |bot, caller| {
        let mut luck = Stream::seeded(rand::random(), 0);
        let species = species
            .as_deref()
            .map(species_called)
            .transpose()?
            .or_else(|| size.and_then(|_| luck.pick(&roster::starter_species().collect_vec())));
        let force = match species {
            Some(species @ (Species::Dragonkin | Species::Dracolem)) => {
                return refuse(format!("{species} cannot make up a force. Pick another species."));
            }
            Some(species) => {
                let force = roster::random_force(
                    &DieId::all().filter(|die| die.is(species)).collect_vec(),
                    size.unwrap_or(24).clamp(12, 120),
                    false,
                    &mut luck,
                );
                Force {
                    name: format!("Random {species}"),
                    ..force.ok_or_else(|| Refusal::new("I found no legal force this time. Try again."))?
                }
            }
            None => Force::default(),
        };
        bot.tables.store.transact(|tx| {
            let (id, roster) = add(tx, caller, name.as_deref(), force.into())?;
            if species.is_some() {
                card(tx, caller, id, &roster)
            } else {
                roster_editor::edit(tx, caller, id, roster, &["edit"], &[])
            }
            .map(Reply::Private)
        })
    })
    .await
}

/// Save a force from text, CSV or an OCTGN deck. With no file, a form opens to paste into
#[poise::command(slash_command)]
async fn import(
    context: Context<'_>,
    #[description = "Text, CSV, TSV or .o8d, up to 256 KiB"] file: Option<Attachment>,
    #[description = "Or the list itself"] text: Option<String>,
    #[description = "What to call it"] name: Option<String>,
) -> Outcome {
    let stem =
        file.as_ref().map(|file| file.filename.rsplit_once('.').map_or(&*file.filename, |(stem, _)| stem).to_owned());
    let bytes = download(file).await.or(text.map(|text| Ok(text.into_bytes())));
    reply(context, move |bot, caller| {
        let Some(bytes) = bytes.transpose()? else {
            return Ok(form("new", &crate::game::text::clip(&name.unwrap_or_default(), 60), String::new()));
        };
        let name = name.or(stem.filter(|_| roster::read(&bytes).is_ok_and(|roster| roster.force.name.is_empty())));
        import_bytes(bot, caller, name.as_deref(), &bytes)
    })
    .await
}

async fn with_roster(
    context: Context<'_>,
    name: String,
    work: impl FnOnce(&Tx<'_>, &Caller, Belonging, Roster) -> Result<Reply> + Send + 'static,
) -> Outcome {
    reply(context, move |bot, caller| {
        bot.tables.store.transact(|tx| {
            let kept = find(tx, caller, &name)?;
            let roster = roster::read_text(&kept.body)?;
            work(tx, caller, kept, roster)
        })
    })
    .await
}

/// Change a saved force. Games in progress keep their own copy
#[poise::command(slash_command)]
async fn edit(
    context: Context<'_>,
    #[description = "Which roster"]
    #[autocomplete = "saved"]
    name: String,
) -> Outcome {
    with_roster(context, name, |tx, caller, kept, roster| {
        roster_editor::edit(tx, caller, kept.id, roster, &["edit"], &[]).map(Reply::Private)
    })
    .await
}

/// See a force, its averages and whether it is legal
#[poise::command(slash_command)]
async fn show(
    context: Context<'_>,
    #[description = "Which roster"]
    #[autocomplete = "saved"]
    name: String,
) -> Outcome {
    with_roster(context, name, |tx, caller, kept, roster| card(tx, caller, kept.id, &roster).map(Reply::Private)).await
}

/// List your saved forces
#[poise::command(slash_command)]
async fn list(context: Context<'_>) -> Outcome {
    reply(context, |bot, caller| {
        costly(bot, caller)?;
        let (kept, edition) = bot
            .tables
            .store
            .transact(|tx| Ok::<_, crate::table::Error>((tx.shelf(caller.user, SHELF)?, edition_of(tx, caller)?)))?;
        let line = |kept: &Belonging| {
            let roster = roster::read_text(&kept.body).unwrap_or_default();
            Line::plain(format!(
                "{}: {} points{}",
                kept.name,
                roster.force.points(),
                if roster::check(&roster, edition.into(), None, 2).is_empty() { "" } else { ", not legal yet" }
            ))
        };
        let none = kept.is_empty().then(|| Line::plain("You have none. Make one with /roster new or /roster import."));
        Ok(Reply::Private(Message::showing(Sheet {
            lines: kept.iter().map(line).chain(none).collect(),
            footer: format!("{edition} rules"),
            ..Sheet::titled("Your rosters")
        })))
    })
    .await
}

#[derive(poise::ChoiceParameter)]
enum Format {
    #[name = "text"]
    Text,
    #[name = "o8d"]
    Deck,
}

/// Get a force as a file
#[poise::command(slash_command)]
async fn export(
    context: Context<'_>,
    #[description = "Which roster"]
    #[autocomplete = "saved"]
    name: String,
    #[description = "Text, or an OCTGN deck"] format: Option<Format>,
) -> Outcome {
    with_roster(context, name, move |_, _, kept, roster| {
        let message = Message::plain(format!("Here is {}.", kept.name));
        Ok(Reply::Private(match format {
            Some(Format::Deck) if !roster.unread.is_empty() => {
                return refuse(
                    "It has lines that are not dice, which a deck would lose. Mend them first, or export it as text.",
                );
            }
            Some(Format::Deck) => message.with_file("roster.o8d", roster::write_deck(&roster.force)),
            Some(Format::Text) | None => message.with_file("roster.txt", kept.body),
        }))
    })
    .await
}

/// Delete a saved force
#[poise::command(slash_command)]
async fn delete(
    context: Context<'_>,
    #[description = "Which roster"]
    #[autocomplete = "saved"]
    name: String,
) -> Outcome {
    reply(context, move |bot, caller| {
        let kept = bot.tables.store.transact(|tx| find(tx, caller, &name))?;
        let buttons = [
            Button::new(format!("roster:{}:delete", kept.id), "Delete", Look::Danger),
            Button::new(format!("roster:{}:keep", kept.id), "Keep it", Look::Quiet),
        ];
        Ok(Reply::Private(
            Message::plain(format!("Delete {}? That cannot be taken back.", kept.name)).with_buttons(buttons),
        ))
    })
    .await
}
