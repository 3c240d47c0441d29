//! `/roster`.

use poise::serenity_prelude::Attachment;

use super::advice::{collection, compare, forces, suggest};
use super::lookup::species_names;
use super::serving::{Context, Served, SlashCommand, Suggestions, download, names_on, reply, serve, suggest_among};
use crate::chat::button::{EditorTap, RosterTap, RosterTool};
use crate::chat::editor::{self, Edit};
use crate::chat::{self, Message, Reply, advice, force, rosters};
use crate::discord::exchange::{Cost, Exchange};
use crate::dragon_dice::roster::{self, Role, Roster, USUAL_SIZE, read_text, starter_named};
use crate::library::{Cursor, Declined, Error, Result, SavedRoster};
use crate::store::{BelongingId, Shelf};

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![roster()]
}

async fn saved(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| names_on(exchange, Shelf::Roster)).await
}

pub(super) async fn press(exchange: &Exchange, id: BelongingId, tap: RosterTap, values: Vec<String>) -> Result<Reply> {
    match tap {
        RosterTap::Tool(RosterTool::Save) => save_form(exchange, Some(id), values).await,
        RosterTap::Tool(RosterTool::Against | RosterTool::AgainstStarter) => {
            let work = move |exchange: &Exchange| {
                let (library, actor) = (exchange.library(), &exchange.actor);
                let saved = library.roster(actor, id)?;
                Ok(Reply::Private(advice::comparison(&library.compare(actor, [&saved.name, &values.concat()])?)))
            };
            exchange.run(Cost::Odds, work).await
        }
        RosterTap::Tool(tool) => exchange.run(Cost::Quick, move |exchange| use_tool(exchange, id, tool)).await,
        RosterTap::Mend { mark, offer } => {
            let work = move |exchange: &Exchange| {
                let (library, actor) = (exchange.library(), &exchange.actor);
                Ok(rosters::card(&library.mend_roster(actor, library.roster(actor, id)?, mark, offer)?))
            };
            exchange.run(Cost::Quick, work).await.map(Reply::Update)
        }
        RosterTap::Editor(cursor, tap) => {
            let cost = if tap == EditorTap::Finish { Cost::Files } else { Cost::Quick };
            let work = move |exchange: &Exchange| in_editor(exchange, id, cursor, &tap, &values);
            exchange.run(cost, work).await.map(Reply::Update)
        }
    }
}

pub(super) async fn save_form(
    exchange: &Exchange,
    replaces: Option<BelongingId>,
    values: Vec<String>,
) -> Result<Reply> {
    let [name, list] = values.try_into().map_err(|_| Declined::Stale)?;
    let work = move |exchange: &Exchange| {
        exchange.library().add_roster(&exchange.actor, Some(&name), read_text(&list)?, replaces)
    };
    let saved = exchange.run(Cost::Files, work).await?;
    Ok(if replaces.is_some() { Reply::Update(rosters::card(&saved)) } else { rosters::imported(&saved) })
}

pub(super) async fn save_starter(exchange: &Exchange, name: String) -> Result<Reply> {
    let work = move |exchange: &Exchange| {
        let starter = starter_named(&name, USUAL_SIZE).ok_or(Declined::Stale)?;
        exchange.library().add_roster(&exchange.actor, None, starter.into(), None)
    };
    Ok(Reply::Update(rosters::card(&exchange.run(Cost::Quick, work).await?)))
}

fn use_tool(exchange: &Exchange, id: BelongingId, tool: RosterTool) -> Result<Reply> {
    let (library, actor) = (exchange.library(), &exchange.actor);
    let open = || library.roster(actor, id);
    Ok(match tool {
        RosterTool::Show | RosterTool::Save | RosterTool::Play | RosterTool::Against | RosterTool::AgainstStarter => {
            Reply::Update(rosters::card(&open()?))
        }
        RosterTool::Tonight => Reply::Private(force::army_kept(&library.start_force(actor, &open()?.name, false)?)),
        RosterTool::Export => rosters::as_text(&open()?),
        RosterTool::Compare => Reply::Update(advice::ask_for_a_rival(&open()?, &names_on(exchange, Shelf::Roster)?)),
        RosterTool::Edit => Reply::Update(editor::opened(&open()?)),
        RosterTool::Text => rosters::filled_form(&open()?)?,
        RosterTool::Share => Reply::Public(rosters::sheet(&open()?)),
        RosterTool::Switch => {
            let saved = open()?;
            let edition = library.edition(actor, Some(saved.edition.other()))?;
            Reply::Update(rosters::card(&SavedRoster { edition, ..saved }))
        }
        RosterTool::Delete => rosters::deleted(&library.delete_roster(actor.user, id)?),
        RosterTool::Keep => Reply::update("It is kept."),
    })
}

fn in_editor(
    exchange: &Exchange,
    id: BelongingId,
    mut cursor: Cursor,
    tap: &EditorTap,
    values: &[String],
) -> Result<Message> {
    let (library, actor) = (exchange.library(), &exchange.actor);
    let saved = library.roster(actor, id)?;
    let saved = match editor::read_tap(&mut cursor, tap, values) {
        Edit::Browse => saved,
        Edit::Add(things) => {
            let saved = library.add_to_roster(actor, saved, &cursor, &things)?;
            cursor.move_on(&saved.roster.force);
            saved
        }
        Edit::Set(thing, count) => library.edit_roster(actor, saved, &cursor, thing, count)?,
        Edit::Finish => {
            let finished = library.finish_roster(actor, saved, &cursor)?;
            let advice = roster::advice(&finished.roster.force, finished.edition.into());
            return Ok(editor::browse(
                &finished,
                &Cursor { army: Some(Role::Home), in_hand: None, ..cursor },
                Some(advice),
            ));
        }
    };
    Ok(editor::browse(&saved, &cursor, None))
}

async fn with_roster(
    context: Context<'_>,
    name: String,
    show: impl FnOnce(&SavedRoster) -> Result<Reply> + Send + 'static,
) -> Served {
    reply(context, Cost::Quick, move |exchange| show(&exchange.library().roster_named(&exchange.actor, &name)?)).await
}

/// Your saved forces
#[poise::command(
    slash_command,
    subcommands("new", "import", "edit", "show", "list", "export", "delete", "collection", "suggest", "compare"),
    subcommand_required
)]
#[expect(clippy::unused_async, reason = "poise awaits it")]
async fn roster(_: Context<'_>) -> Served {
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
) -> Served {
    let cost = if species.is_some() || size.is_some() { Cost::Files } else { Cost::Quick };
    reply(context, cost, move |exchange| {
        let (library, actor, name) = (exchange.library(), &exchange.actor, name.as_deref());
        let species = species.as_deref().map(chat::lookup::species_called).transpose()?;
        Ok(Reply::Private(match (species, size) {
            (None, None) => editor::opened(&library.add_roster(actor, name, Roster::default(), None)?),
            _ => rosters::card(&library.add_random_roster(actor, name, species, size)?),
        }))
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
) -> Served {
    serve(context, |exchange| async move {
        let Some(bytes) = download(file.as_ref()).await?.or(text.map(String::into_bytes)) else {
            return Ok(rosters::blank_form(&name.unwrap_or_default()).into());
        };
        let work = move |exchange: &Exchange| {
            let stem = file.as_ref().and_then(|file| std::path::Path::new(&file.filename).file_stem()?.to_str());
            let saved = exchange.library().import_roster(&exchange.actor, name.as_deref(), stem, &bytes)?;
            Ok(rosters::imported(&saved).into())
        };
        exchange.run(Cost::Files, work).await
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
) -> Served {
    with_roster(context, name, |saved| Ok(Reply::Private(editor::opened(saved)))).await
}

/// See a force, its averages and whether it is legal
#[poise::command(slash_command)]
async fn show(
    context: Context<'_>,
    #[description = "Which roster or starter"]
    #[autocomplete = "forces"]
    name: String,
) -> Served {
    reply(context, Cost::Quick, move |exchange| {
        let (library, actor) = (exchange.library(), &exchange.actor);
        Ok(Reply::Private(match (library.roster_named(actor, &name), starter_named(&name, USUAL_SIZE)) {
            (Err(Error::Declined(Declined::NoRoster { .. })), Some(force)) => {
                advice::starter(force, library.edition(actor, None)?)
            }
            (saved, _) => rosters::card(&saved?),
        }))
    })
    .await
}

/// List your saved forces
#[poise::command(slash_command)]
async fn list(context: Context<'_>) -> Served {
    reply(context, Cost::Files, |exchange| {
        let (standings, edition) = exchange.library().rosters(&exchange.actor)?;
        Ok(rosters::list(&standings, edition))
    })
    .await
}

#[derive(poise::ChoiceParameter)]
enum FileForm {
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
    #[description = "Text, or an OCTGN deck"] format: Option<FileForm>,
) -> Served {
    with_roster(context, name, move |saved| match format {
        Some(FileForm::Deck) => Ok(rosters::as_deck(saved)?),
        Some(FileForm::Text) | None => Ok(rosters::as_text(saved)),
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
) -> Served {
    reply(context, Cost::Quick, move |exchange| {
        let (id, name) = exchange.library().roster_id(exchange.actor.user, &name)?;
        Ok(rosters::confirm_deletion(id, &name))
    })
    .await
}
