//! The commands of a turn. Each gives the same answers as the buttons do.

use super::*;
use crate::game::{Sort, Verb};
use crate::table::Cue;

pub(super) fn commands() -> Vec<Command> {
    vec![maneuver(), melee(), missile(), magic(), reserve(), pass(), answer(), board(), undo(), concede(), log()]
}

/// The choices of the open question that the command being typed can make.
pub(super) async fn choices(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let (typed, verb) = (typed.to_owned(), context.command().name.parse().ok());
    suggest(context, move |bot, caller| {
        Ok(bot.tables.peek(caller.channel, |table| table.suggestions(caller.user, verb, &typed))?.unwrap_or_default())
    })
    .await
}

pub(super) fn cue(sort: Sort, text: Option<String>) -> Vec<Cue> {
    text.map(|text| Cue { sort, text }).into_iter().collect()
}

#[derive(poise::ChoiceParameter)]
enum Direction {
    #[name = "up"]
    Up,
    #[name = "down"]
    Down,
}

/// Try to turn a terrain, or oppose another player's try
#[poise::command(slash_command)]
async fn maneuver(
    context: Context<'_>,
    #[description = "Where. Leave it out to choose by button"]
    #[autocomplete = "choices"]
    army: Option<String>,
    #[description = "Which way, if it succeeds at once"] direction: Option<Direction>,
) -> Outcome {
    let way = direction.map(|way| poise::ChoiceParameter::name(&way).to_owned());
    at_table(context, move |table| table.command(Verb::Maneuver, army.as_deref(), &cue(Sort::Direction, way))).await
}

/// Attack an army at your terrain, or counter-attack
#[poise::command(slash_command)]
async fn melee(
    context: Context<'_>,
    #[description = "Your army. Leave it out to choose by button"]
    #[autocomplete = "choices"]
    army: Option<String>,
    #[description = "Whose army, if there are several"] target: Option<String>,
) -> Outcome {
    at_table(context, move |table| table.command(Verb::Melee, army.as_deref(), &cue(Sort::Target, target))).await
}

/// Shoot at an army in range
#[poise::command(slash_command)]
async fn missile(
    context: Context<'_>,
    #[description = "Your army. Leave it out to choose by button"]
    #[autocomplete = "choices"]
    army: Option<String>,
    #[description = "Which army, such as: frontier"] target: Option<String>,
) -> Outcome {
    at_table(context, move |table| table.command(Verb::Missile, army.as_deref(), &cue(Sort::Target, target))).await
}

/// `Stone Skin x2 on my army at frontier, Palsy`, as answers to the questions that each spell raises.
fn spell_cues(list: &str) -> Vec<Cue> {
    let spell = |entry: &str| {
        let (spell, target) =
            entry.split_once(" on ").map_or((entry, None), |(spell, target)| (spell, Some(target.to_owned())));
        let (times, name) = text::count_and_name(spell);
        let first = Cue { sort: Sort::Spell, text: name };
        [vec![first], cue(Sort::SpellTarget, target), cue(Sort::SpellTimes, Some(format!("×{times}")))].concat()
    };
    text::split_list(list).into_iter().take(30).flat_map(spell).collect()
}

/// Roll for magic, and cast spells
#[poise::command(slash_command)]
async fn magic(
    context: Context<'_>,
    #[description = "Your army, or once you have rolled, a spell"]
    #[autocomplete = "choices"]
    army: Option<String>,
    #[description = "Such as: Stone Skin x2 on my army at frontier, Palsy. Then /pass casts them"] spells: Option<
        String,
    >,
) -> Outcome {
    at_table(context, move |table| {
        table.command(Verb::Magic, army.as_deref(), &spells.as_deref().map(spell_cues).unwrap_or_default())
    })
    .await
}

/// Go to the reserve phase, to reinforce and retreat
#[poise::command(slash_command)]
async fn reserve(
    context: Context<'_>,
    #[description = "Such as: retreat frontier"]
    #[autocomplete = "choices"]
    #[rename = "move"]
    movement: Option<String>,
    #[description = "Such as: 2 Thug, Mugger. Or: all"] units: Option<String>,
) -> Outcome {
    let movement = movement.filter(|words| !text::words(words).contains(&"phase".to_owned()));
    at_table(context, move |table| {
        table.command(Verb::Reserve, None, &[cue(Sort::Reserves, movement), cue(Sort::Movers, units)].concat())
    })
    .await
}

/// Skip the step that you are asked about
#[poise::command(slash_command)]
async fn pass(context: Context<'_>, #[description = "Skip the rest of your turn"] turn: Option<bool>) -> Outcome {
    at_table(
        context,
        move |table| if turn == Some(true) { table.pass_turn() } else { table.command(Verb::Pass, None, &[]) },
    )
    .await
}

/// Answer whatever you are being asked
#[poise::command(slash_command)]
async fn answer(
    context: Context<'_>,
    #[description = "Your choice. Leave it out to see the question"]
    #[autocomplete = "choices"]
    choice: Option<String>,
) -> Outcome {
    at_table(context, move |table| table.answer_in_words(choice.as_deref())).await
}

pub(super) async fn show_board(context: Context<'_>) -> Outcome {
    serve(context, |bot, exchange| {
        costly(bot, &exchange.caller).and_then(|()| bot.tables.here(&exchange.caller, |table| table.board()))
    })
    .await
}

/// Show the position, and what the game is waiting for
#[poise::command(slash_command)]
async fn board(context: Context<'_>) -> Outcome {
    show_board(context).await
}

/// Take back your last answer
#[poise::command(slash_command)]
async fn undo(context: Context<'_>) -> Outcome {
    at_table(context, |table| table.undo()).await
}

/// Give up the game, or leave a table that has not begun
#[poise::command(slash_command)]
async fn concede(context: Context<'_>) -> Outcome {
    at_table(context, |table| table.ask_to_concede()).await
}

/// Page through this table's history, or export it
#[poise::command(slash_command)]
async fn log(
    context: Context<'_>,
    #[description = "By default, the last"] page: Option<u32>,
    #[description = "Send the whole log as a file"] export: Option<bool>,
) -> Outcome {
    serve(context, move |bot, Exchange { caller, .. }| match export {
        Some(true) => costly(bot, caller).and_then(|()| bot.tables.here(caller, |table| table.export_log())),
        _ => bot.tables.here(caller, |table| table.log_page(page)),
    })
    .await
}
