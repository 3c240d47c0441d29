//! `/spell`, `/sai`, `/unit`, `/terrain`, `/species` and `/rule`.

use super::options::{chosen_edition, terrains};
use super::*;
use crate::dragon_dice::aid::Scene;
use crate::dragon_dice::catalog::{Element, FIVE_ELEMENTS};
use crate::dragon_dice::lookup::{self, Entry, Page, Shelf};
use crate::dragon_dice::{Edition, names};
use crate::table::{Button, ListOption, Look, Message};

pub(super) fn commands() -> Vec<Command> {
    vec![spell(), sai(), unit(), terrain(), species(), rule()]
}

async fn entries(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let (typed, shelf) = (typed.to_owned(), context.command().name.parse().ok());
    suggest(context, move |_, _| Ok(lookup::search(shelf, &typed).into_iter().map(Entry::name).collect())).await
}

pub(super) async fn species_names(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let found =
        lookup::search(Some(Shelf::Species), typed).into_iter().filter(|entry| matches!(entry, Entry::Species(_)));
    suggest(context, move |_, _| Ok(found.map(Entry::name).collect())).await
}

/// A few links are buttons, and many are lists.
fn linked(message: Message, links: &[Entry]) -> Message {
    let links: Vec<Entry> = itertools::Itertools::unique_by(links.iter().copied(), |entry| entry.key()).collect();
    if links.len() <= 8 {
        return message.with_buttons(
            links.iter().map(|entry| Button::new(format!("look:{}", entry.key()), entry.name(), Look::Quiet)),
        );
    }
    let option = |entry: &Entry| ListOption::new(entry.key(), entry.name());
    links.chunks(25).take(3).enumerate().fold(message, |message, (n, links)| {
        message.with_list(format!("look:list{n}"), format!("Look up: {}…", links[0].name()), links.iter().map(option))
    })
}

/// `scene` is the number under which the circumstances of a die's statistics are kept, or 0.
fn shown(entry: Entry, scene: &Scene, kept_as: i64) -> Message {
    let Page { sheet, links } = entry.page(scene);
    let other = scene.edition.other();
    linked(Message::showing(sheet), &links).with_buttons([Button::new(
        format!("look:{}:{other}:{kept_as}", entry.key()),
        format!("Switch to {other}"),
        Look::Quiet,
    )])
}

fn look(bot: &Bot, caller: &Caller, shelf: Shelf, name: Option<&str>, mut scene: Scene) -> Result<Reply> {
    let name = match name {
        Some(name) => name,
        None if shelf == Shelf::Rule => "Rule sets",
        None => {
            return Ok(Reply::Private(linked(
                Message::plain("Pick one, or type a name."),
                &Entry::all().filter(|entry| entry.shelf() == shelf).collect::<Vec<_>>(),
            )));
        }
    };
    match lookup::find(Some(shelf), name) {
        Ok(entry) => bot.tables.store.transact(|tx| {
            let kept_as = if scene == Scene::default() { 0 } else { rolls::stash(tx, caller, &scene)? };
            scene.edition = chosen_edition(tx, caller, None)?;
            Ok(Reply::Public(shown(entry, &scene, kept_as)))
        }),
        Err(near) => Ok(Reply::Private(linked(Message::plain(lookup::not_found(name, &near).to_string()), &near))),
    }
}

pub(super) fn press(bot: &Bot, caller: &Caller, id: &[&str], values: &[String]) -> Result<Reply> {
    let Some(entry) = values.first().map(String::as_str).or(id.first().copied()).and_then(Entry::keyed) else {
        return stale();
    };
    let switch: Option<Edition> = id.get(1).and_then(|edition| edition.parse().ok());
    bot.tables.store.transact(|tx| {
        let kept = id.get(2).and_then(|id| own(tx, caller, rolls::SHELF, id).ok());
        let scene = kept.as_ref().map(crate::table::read_kept).transpose()?.unwrap_or_default();
        let message = shown(
            entry,
            &Scene { edition: chosen_edition(tx, caller, switch)?, ..scene },
            kept.map_or(0, |kept| kept.id),
        );
        // A link in a public reply opens for the one who pressed it, and leaves the reply for the others.
        Ok(if switch.is_some() || caller.pressed == Some(crate::table::Pressed::Private) {
            Reply::Update(message)
        } else {
            Reply::Private(message)
        })
    })
}

/// Look up a spell, or list spells by colour, species and cost
#[poise::command(slash_command)]
async fn spell(
    context: Context<'_>,
    #[description = "Leave it out for a list"]
    #[autocomplete = "entries"]
    name: Option<String>,
    #[description = "air, death, earth, fire or water; or blue, black, gold, red or green"] colour: Option<String>,
    #[description = "Only those that this species can cast"]
    #[autocomplete = "species_names"]
    species: Option<String>,
    #[description = "Only those that cost at most this"] cost: Option<u16>,
) -> Outcome {
    reply(context, move |bot, caller| {
        if name.is_some() {
            return look(bot, caller, Shelf::Spell, name.as_deref(), Scene::default());
        }
        let element = |typed: String| {
            let element = names::plain_words(&typed)
                .concat()
                .parse::<Element>()
                .ok()
                .filter(|&element| FIVE_ELEMENTS.contains(element));
            element.ok_or_else(|| {
                Refusal::new(
                    "The colours are air (blue), death (black), earth (gold or yellow), fire (red) and water (green).",
                )
            })
        };
        let page = lookup::spell_list(
            colour.map(element).transpose()?,
            species.as_deref().map(species_called).transpose()?,
            cost,
        );
        Ok(Reply::Public(linked(Message::showing(page.sheet), &page.links)))
    })
    .await
}

pub(super) fn species_called(name: &str) -> Result<crate::dragon_dice::catalog::Species, Refusal> {
    names::species_named(name).ok_or_else(|| lookup::not_found(name, &lookup::search(Some(Shelf::Species), name)))
}

/// Look up a unit, item or dragon, with its statistics
#[poise::command(slash_command)]
async fn unit(
    context: Context<'_>,
    #[description = "Its name"]
    #[autocomplete = "entries"]
    name: String,
    #[description = "Count the abilities that work at this terrain"]
    #[autocomplete = "terrains"]
    terrain: Option<String>,
    #[description = "Count the doubling of an eighth face"] captured: Option<bool>,
    #[description = "Such as: Double Saves, Air breath"] effects: Option<String>,
    #[description = "Count it as a counter-attack"] counter: Option<bool>,
) -> Outcome {
    reply(context, move |bot, caller| {
        let mut scene = Scene { captured: captured == Some(true), counter: counter == Some(true), ..Scene::default() };
        scene.describe(terrain.as_deref(), effects.as_deref(), None)?;
        look(bot, caller, Shelf::Unit, Some(&name), scene)
    })
    .await
}

macro_rules! plain_lookup {
    ($(#[doc = $description:literal] $command:ident: $shelf:ident),*) => {$(
        #[doc = $description]
        #[poise::command(slash_command)]
        async fn $command(context: Context<'_>, #[description = "Its name"] #[autocomplete = "entries"] name: Option<String>) -> Outcome {
            reply(context, move |bot, caller| look(bot, caller, Shelf::$shelf, name.as_deref(), Scene::default())).await
        }
    )*};
}

plain_lookup! {
    /// Look up a special action icon: when it applies, and which dice have it
    sai: Sai,
    /// Look up a major or minor terrain
    terrain: Terrain,
    /// Look up a species or one of its abilities
    species: Species,
    /// Look up a rule, and how the two rule sets differ on it
    rule: Rule
}
