//! `/spell`, `/sai`, `/unit`, `/dice`, `/terrain`, `/species` and `/rule`.

use itertools::Itertools;

use super::options::terrains;
use super::serving::{Context, Served, SlashCommand, Suggestions, reply, suggest, suggest_among};
use crate::chat::{self, Message, Reply};
use crate::discord::exchange::{Cost, Exchange};
use crate::dragon_dice::Edition;
use crate::dragon_dice::aid::Scene;
use crate::dragon_dice::catalog::Kind;
use crate::dragon_dice::lookup::{self, Category, DiceWanted, Entry, SpellsWanted};
use crate::dragon_dice::names;
use crate::dungeon_dice::{DungeonDice, die_sheet};
use crate::flagon_dice::FlagonDice;
use crate::game::{Refusal, Rules, text};
use crate::library::{Declined, Result, SmallRule, answers_to};
use crate::store::BelongingId;

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![spell(), sai(), unit(), dice(), terrain(), species(), rule()]
}

async fn entries(context: Context<'_>, typed: &str) -> Suggestions {
    let category = context.command().name.parse().ok();
    suggest(context, typed, move |exchange, typed| {
        let mut small = Vec::new();
        if category == Some(Category::Rule) {
            small = exchange.library().small_rules(exchange.actor.channel, typed)?;
        }
        let is_question = category == Some(Category::Rule) && !lookup::begins_a_name(Category::Rule, typed);
        let answers = if is_question { answers_to(typed)? } else { Vec::new() };
        let found = if answers.is_empty() { lookup::search(category, typed) } else { answers };
        Ok(small.into_iter().map(SmallRule::name).chain(found.into_iter().map(Entry::name)).unique().collect())
    })
    .await
}

pub(super) async fn species_names(context: Context<'_>, typed: &str) -> Suggestions {
    suggest(context, typed, |_, typed| {
        let found = lookup::search(Some(Category::Species), typed).into_iter();
        Ok(found.filter(|entry| matches!(entry, Entry::Species(_))).map(Entry::name).collect())
    })
    .await
}

/// At the table of a smaller game, its die, or the entry of its book, that has this very name.
fn entry_here(exchange: &Exchange, name: &str) -> Result<Option<Message>> {
    let (library, actor) = (exchange.library(), &exchange.actor);
    let is_called = |own: &String| text::words(own) == text::words(name);
    let here = exchange.tables().game_in(actor.channel)?.map(Rules::key);
    if here == Some(DungeonDice.key()) {
        let settings = library.dungeon_settings(actor.channel)?;
        Ok(settings.set().dice.iter().find(|die| is_called(&die.name)).map(|die| Message::showing(die_sheet(die))))
    } else if here == Some(FlagonDice.key()) {
        let (adventure, _) = library.adventure(actor)?;
        let entry = chat::adventure::entry_with(adventure.book(), is_called);
        Ok(entry.map(|entry| chat::adventure::book(adventure.book(), &[], Some(&entry))).transpose()?)
    } else {
        Ok(None)
    }
}

fn look(exchange: &Exchange, category: Category, name: Option<&str>, scene: Scene) -> Result<Reply> {
    let (library, actor) = (exchange.library(), &exchange.actor);
    if let (Category::Rule, Some(name)) = (category, name)
        && let Some(entry) = entry_here(exchange, name)?
    {
        return Ok(Reply::Private(entry));
    }
    if category == Category::Rule
        && let Some(&rule) = library.small_rules(actor.channel, name.unwrap_or_default())?.first()
    {
        // As for Dragon Dice, a page that is asked for by name is shown to all, and an answer to a question is not.
        let is_named =
            name.is_some_and(|name| [&rule.name(), &rule.page.name].iter().any(|own| own.eq_ignore_ascii_case(name)));
        let page = chat::lookup::small_page(rule);
        return Ok(if is_named { Reply::Public(page) } else { Reply::Private(page) });
    }
    let entry = match (chat::lookup::find(category, name), name) {
        (Ok(entry), _) => entry,
        (Err(others), Some(question)) if category == Category::Rule && !lookup::begins_a_name(category, question) => {
            let (found, scene) =
                (answers_to(question)?, Scene { edition: library.edition_here(actor, None)?, ..scene });
            return Ok(Reply::Private(if found.is_empty() {
                *others
            } else {
                chat::lookup::answers(question, &found, &scene)
            }));
        }
        (Err(others), _) => return Ok(Reply::Private(*others)),
    };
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
        if let Some(rule) = SmallRule::keyed(&key) {
            return Ok(Reply::in_private(chat::lookup::small_page(rule), exchange.pressed));
        }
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
    #[description = "Only those that a reserve can cast"] reserve: Option<bool>,
    #[description = "Only those that Cantrip can buy"] cantrip: Option<bool>,
) -> Served {
    reply(context, Cost::Quick, move |exchange| {
        if let Some(name) = name {
            return look(exchange, Category::Spell, Some(&name), Scene::default());
        }
        let element = colour.as_deref().map(chat::lookup::element_called).transpose()?;
        let species = species.as_deref().map(chat::lookup::species_called).transpose()?;
        Ok(chat::lookup::list(lookup::spell_list(SpellsWanted { element, species, most: cost, reserve, cantrip })))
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

async fn names_in(category: Category, context: Context<'_>, typed: &str) -> Suggestions {
    suggest(context, typed, move |_, typed| {
        Ok(lookup::search(Some(category), typed).into_iter().map(Entry::name).collect())
    })
    .await
}

async fn units(context: Context<'_>, typed: &str) -> Suggestions {
    names_in(Category::Unit, context, typed).await
}

async fn sais(context: Context<'_>, typed: &str) -> Suggestions {
    names_in(Category::Sai, context, typed).await
}

async fn classes(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |_| Ok(lookup::classes().map(str::to_owned).collect())).await
}

#[derive(Clone, Copy, poise::ChoiceParameter)]
enum BestAt {
    #[name = "melee"]
    Melee,
    #[name = "missile"]
    Missile,
    #[name = "magic"]
    Magic,
    #[name = "maneuver"]
    Maneuver,
    #[name = "save"]
    Save,
}

impl From<BestAt> for Kind {
    fn from(best: BestAt) -> Self {
        match best {
            BestAt::Melee => Self::Melee,
            BestAt::Missile => Self::Missile,
            BestAt::Magic => Self::Magic,
            BestAt::Maneuver => Self::Maneuver,
            BestAt::Save => Self::Save,
        }
    }
}

/// Find dice by species, health, class or SAI, rank them, or compare two
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
async fn dice(
    context: Context<'_>,
    #[description = "Only of this species"]
    #[autocomplete = "species_names"]
    species: Option<String>,
    #[description = "Only with this health"]
    #[min = 1]
    #[max = 4]
    health: Option<u16>,
    #[description = "Only of this class, such as cavalry"]
    #[autocomplete = "classes"]
    class: Option<String>,
    #[description = "Only with this SAI"]
    #[autocomplete = "sais"]
    with: Option<String>,
    #[description = "Rank them by their average in this roll"] best: Option<BestAt>,
    #[description = "A die to compare"]
    #[autocomplete = "units"]
    compare: Option<String>,
    #[description = "The die to compare it with"]
    #[autocomplete = "units"]
    against: Option<String>,
) -> Served {
    reply(context, Cost::Quick, move |exchange| {
        let scene = Scene { edition: exchange.library().edition_here(&exchange.actor, None)?, ..Scene::default() };
        let wanted = DiceWanted {
            species: species.as_deref().map(chat::lookup::species_called).transpose()?,
            health,
            class,
            sai: with.as_deref().map(lookup::sai_called).transpose()?,
            best: best.map(Kind::from),
        };
        Ok(chat::lookup::list(match (compare, against) {
            (None, None) => wanted.page(&wanted.find(&scene)?, &scene),
            (Some(one), Some(other)) => {
                lookup::side_by_side([names::find_die(&one)?, names::find_die(&other)?], &scene)?
            }
            _ => return Err(Refusal::new("Name two dice: one as compare:, and one as against:.").into()),
        }))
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
    /// Look up a rule, or ask a question about the rules in your own words
    rule: Rule
}
