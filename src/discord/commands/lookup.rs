//! `/spell`, `/sai`, `/unit`, `/terrain`, `/species` and `/rule`.

use super::options::terrains;
use super::serving::{Context, Served, SlashCommand, Suggestions, reply, suggest};
use crate::chat::{self, Reply};
use crate::discord::exchange::{Cost, Exchange};
use crate::dragon_dice::Edition;
use crate::dragon_dice::aid::Scene;
use crate::dragon_dice::lookup::{self, Category, Entry};
use crate::library::{Declined, Result};
use crate::store::BelongingId;

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![spell(), sai(), unit(), terrain(), species(), rule()]
}

async fn entries(context: Context<'_>, typed: &str) -> Suggestions {
    let category = context.command().name.parse().ok();
    suggest(context, typed, move |_, typed| Ok(lookup::search(category, typed).into_iter().map(Entry::name).collect()))
        .await
}

pub(super) async fn species_names(context: Context<'_>, typed: &str) -> Suggestions {
    suggest(context, typed, |_, typed| {
        let found = lookup::search(Some(Category::Species), typed).into_iter();
        Ok(found.filter(|entry| matches!(entry, Entry::Species(_))).map(Entry::name).collect())
    })
    .await
}

fn look(exchange: &Exchange, category: Category, name: Option<&str>, scene: Scene) -> Result<Reply> {
    let entry = match chat::lookup::find(category, name) {
        Ok(entry) => entry,
        Err(others) => return Ok(Reply::Private(*others)),
    };
    let (library, actor) = (exchange.library(), &exchange.actor);
    let kept_as = if scene == Scene::default() { BelongingId::default() } else { library.stash(actor.user, &scene)? };
    Ok(Reply::Public(chat::lookup::page(
        entry,
        &Scene { edition: library.edition_here(actor, None)?, ..scene },
        kept_as,
    )))
}

pub(super) async fn press(exchange: &Exchange, key: &str, switch: Option<(Edition, BelongingId)>) -> Result<Reply> {
    let key = key.to_owned();
    let work = move |exchange: &Exchange| {
        let (library, actor) = (exchange.library(), &exchange.actor);
        let entry = Entry::keyed(&key).ok_or(Declined::Stale)?;
        let (named, kept_as) = switch.unzip();
        let kept_as = kept_as.unwrap_or_default();
        let scene = library.stashed(actor.user, kept_as)?.unwrap_or_default();
        let page = chat::lookup::page(entry, &Scene { edition: library.edition_here(actor, named)?, ..scene }, kept_as);
        Ok(if switch.is_some() { Reply::Update(page) } else { Reply::in_private(page, exchange.pressed) })
    };
    exchange.run(Cost::Quick, work).await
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
) -> Served {
    reply(context, Cost::Quick, move |exchange| match name {
        Some(name) => look(exchange, Category::Spell, Some(&name), Scene::default()),
        None => Ok(chat::lookup::spell_list(colour.as_deref(), species.as_deref(), cost)?),
    })
    .await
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
) -> Served {
    reply(context, Cost::Quick, move |exchange| {
        let mut scene = Scene { captured: captured == Some(true), counter: counter == Some(true), ..Scene::default() };
        scene.describe(terrain.as_deref(), effects.as_deref(), None)?;
        look(exchange, Category::Unit, Some(&name), scene)
    })
    .await
}

macro_rules! plain_lookup {
    ($(#[doc = $description:literal] $command:ident: $category:ident),*) => {$(
        #[doc = $description]
        #[poise::command(slash_command)]
        async fn $command(context: Context<'_>, #[description = "Its name"] #[autocomplete = "entries"] name: Option<String>) -> Served {
            reply(context, Cost::Quick, move |exchange| look(exchange, Category::$category, name.as_deref(), Scene::default())).await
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
