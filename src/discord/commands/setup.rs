//! `/setup` and `/join`.

use poise::serenity_prelude::{ChannelId, User};
use serde_json::json;

use super::options::{Often, Rules, Strength, server_edition};
use super::rosters::{force_text, forces};
use super::*;
use crate::dragon_dice::roster::SIZES;
use crate::dragon_dice::{DragonDice, RuleSet, Settings};
use crate::game::Rules as _;
use crate::game::{Level, Line, Seat};
use crate::table::{Message, Occupant, Opening, Options, time};

pub(super) fn commands() -> Vec<Command> {
    vec![setup(), join()]
}

async fn usual_sizes(_: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.trim().parse().ok().filter(|size| SIZES.contains(size));
    let sizes = itertools::Itertools::unique(typed.into_iter().chain([18, 24, 36, 60]));
    CreateAutocompleteResponse::new()
        .set_choices(sizes.map(|size: u16| AutocompleteChoice::new(format!("{size} health"), size)).collect())
}

/// The host's seat first, then one kept for an opponent, and the computer's last.
pub(super) fn seats(
    count: usize,
    host: &Caller,
    opponent: Option<&User>,
    computer: Option<Level>,
    computers: usize,
) -> Result<Vec<Occupant>> {
    if opponent.is_some_and(|user| user.bot || i64::from(user.id) == host.user) {
        return refuse("The opponent must be another person. To play the computer, use the computer option.");
    }
    let kept = opponent.map(|user| Occupant::KeptFor(user.id.into()));
    let machines = computer.into_iter().flat_map(|level| std::iter::repeat_n(Occupant::Computer(level), computers));
    let Some(free) = count.checked_sub(1 + usize::from(kept.is_some()) + machines.clone().count()) else {
        return refuse(format!("That is more than {count} players. Raise the number of players, or leave one out."));
    };
    Ok([Occupant::Nobody]
        .into_iter()
        .chain(kept)
        .chain(std::iter::repeat_n(Occupant::Nobody, free))
        .chain(machines)
        .collect())
}

/// Opens a table, in a new thread if one is asked for.
pub(super) async fn open(
    context: Context<'_>,
    in_thread: bool,
    plan: impl Fn(&Bot, &Caller) -> Result<Opening> + Send + 'static,
) -> Outcome {
    let runtime = tokio::runtime::Handle::current();
    serve(context, move |bot, exchange| {
        let (opening, mut caller) = (exchange.may_post().and_then(|()| plan(bot, &exchange.caller))?, exchange.caller.clone());
        if !in_thread {
            return bot.tables.open(&caller, opening);
        }
        let thread = json!({ "name": format!("{} with {}", opening.rules.title(), text::tidy_name(&caller.name, 24)), "type": 11, "auto_archive_duration": 10080 });
        let made = runtime.block_on(delivery::attempt(bot.http.create_thread(ChannelId::new(caller.channel as u64), &thread, None)));
        caller.channel = made.or_else(|_| refuse("I could not open a thread. I need the permission Create Public Threads, and this must not be a thread itself."))?.id.into();
        let link = Line::link(format!("<#{}>", caller.channel));
        Ok(Handled { reply: Reply::Public(Message::of([Line::plain("A table is open in its own thread:"), link])), ..bot.tables.open(&caller, opening)? })
    })
    .await
}

/// Open a Dragon Dice table in this channel
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
async fn setup(
    context: Context<'_>,
    #[description = "Health of each force: 18, 24, 36, 60, or any from 12 to 120"]
    #[autocomplete = "usual_sizes"]
    size: Option<i32>,
    #[description = "The rule set, if not this server's usual one"] rules: Option<Rules>,
    #[description = "From 2 to 6"]
    #[min = 2]
    #[max = 6]
    players: Option<u8>,
    #[description = "Keep a seat for this person"] opponent: Option<User>,
    #[description = "Seat the computer, at this level"] computer: Option<Strength>,
    #[description = "Your saved roster or a starter. Leave it out to pick by button"]
    #[autocomplete = "forces"]
    roster: Option<String>,
    #[description = "How many seats the computer takes, if more than one"]
    #[min = 1]
    #[max = 5]
    computers: Option<u8>,
    #[description = "Open the table in a thread of its own"] thread: Option<bool>,
    #[description = "Hours after which the bot answers for a silent player"]
    #[min = 1]
    #[max = 720]
    deadline: Option<u16>,
    #[description = "How often pictures are posted"] pictures: Option<Often>,
    #[description = "Allow the Hint button"] hints: Option<bool>,
    #[description = "House rule: a size for each seat, yours first, such as 24, 36"] sizes: Option<String>,
    #[description = "House rule: all terrains show missile on 1-2, magic on 3-4, melee on 5-7"] plain_terrain: Option<
        bool,
    >,
    #[description = "House rule for classic: any number of magic users"] no_magic_limit: Option<bool>,
    #[description = "House rule for classic: roll a Royalty die each turn"] royalty: Option<bool>,
) -> Outcome {
    let plan = move |bot: &Bot, caller: &Caller| {
        bot.tables.store.transact(|tx| {
            let edition = rules.map_or_else(|| server_edition(tx, caller), |rules| Ok(rules.into()))?;
            let rules = RuleSet {
                plain_terrain: plain_terrain == Some(true),
                no_magic_limit: no_magic_limit == Some(true),
                royalty: royalty == Some(true),
                ..edition.into()
            };
            if rules.royalty && edition != crate::dragon_dice::Edition::Classic {
                return refuse("The Royalty die is a house rule for classic only.");
            }
            let uneven: Option<Vec<i32>> = sizes.as_deref().map(|list| {
                text::words(list).iter().filter(|word| *word != "v").map(|word| word.parse().unwrap_or(0)).collect()
            });
            let computers = usize::from(computers.unwrap_or(1));
            let least = 1 + usize::from(opponent.is_some()) + computer.map_or(0, |_| computers);
            let count = players.map(usize::from).or(uneven.as_ref().map(Vec::len)).unwrap_or(least).clamp(2, 6);
            let own_size = roster
                .as_deref()
                .and_then(|name| force_text(tx, caller, name, 24).ok())
                .and_then(|text| crate::dragon_dice::roster::read_text(&text).ok());
            let usual = size
                .or(own_size.map(|roster| roster.force.points().into()).filter(|size| (12..=120).contains(size)))
                .unwrap_or(24);
            let sizes: Vec<u16> = uneven
                .unwrap_or(vec![usual; count])
                .into_iter()
                .filter_map(|size| u16::try_from(size).ok().filter(|size| SIZES.contains(size)))
                .collect();
            if sizes.len() != count {
                return refuse(format!(
                    "Each of the {count} players needs a size from {} to {}.",
                    SIZES.start(),
                    SIZES.end()
                ));
            }
            let kit = roster.as_deref().map(|name| force_text(tx, caller, name, sizes[0])).transpose()?;
            let usual = Options::default();
            let options = Options {
                deadline: deadline.map_or(0, |hours| i64::from(hours) * time::HOUR),
                pictures: pictures.map_or(usual.pictures, Into::into),
                hints: hints != Some(false),
                ..usual
            };
            let seats = seats(count, caller, opponent.as_ref(), computer.map(Into::into), computers)?;
            let settings = json!(Settings { rules, sizes });
            kit.iter().try_for_each(|kit| crate::game::Rules::check_kit(&DragonDice, &settings, Seat(0), kit))?;
            Ok(Opening { rules: &DragonDice, settings, options, seats, kit })
        })
    };
    open(context, thread == Some(true), plan).await
}

/// Take a seat at the table in this channel
#[poise::command(slash_command)]
async fn join(
    context: Context<'_>,
    #[description = "Your saved roster or a starter. Leave it out to pick by button"]
    #[autocomplete = "forces"]
    roster: Option<String>,
) -> Outcome {
    at_table(context, move |table| {
        let kit = |name: String| {
            if table.game_key() != DragonDice.key() {
                return refuse("This table is not playing Dragon Dice.");
            }
            force_text(table.tx(), table.caller()?, &name, Settings::of(table.settings())?.size(table.seat_to_be()?))
        };
        table.join(roster.map(kit).transpose()?)
    })
    .await
}
