//! `/army`: armies kept through an evening at a real table.

use itertools::Itertools;

use super::options::{edition_of, terrains};
use super::rolls::{Request, game_here};
use super::*;
use crate::dragon_dice::aid::{self, KeptArmy, Rolling};
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::lookup::{self, Shelf};
use crate::dragon_dice::view::Words;
use crate::game::Line;
use crate::table::{Button, ListOption, Look, Message, read_kept};

const SHELF: &str = "army";

pub(super) fn commands() -> Vec<Command> {
    vec![army()]
}

/// A kept army, an army of a saved roster, or a typed list.
pub(super) fn named_army(tx: &Tx<'_>, caller: &Caller, typed: &str) -> Result<KeptArmy> {
    if let Some(kept) = tx.kept(caller.user, SHELF, typed.trim())? {
        let army: KeptArmy = read_kept(&kept)?;
        return if army.dice.is_empty() { refuse(format!("{} has no dice left.", kept.name)) } else { Ok(army) };
    }
    let dice = rosters::army_of_roster(tx, caller, typed)?.map_or_else(|| aid::read_army(typed), Ok)?;
    Ok(KeptArmy { dice, ..KeptArmy::default() })
}

/// Armies by name, or else the list so far with its last die completed.
pub(super) async fn armies(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let (typed, is_odds) = (typed.to_owned(), context.command().name == "odds");
    suggest(context, move |bot, caller| {
        let in_game = game_here(bot, caller)
            .filter(|_| is_odds)
            .map(|(state, names)| Words { board: &state.board, names: &names }.army_names())
            .unwrap_or_default();
        let of_rosters = names_on(bot, caller, rosters::SHELF, "")?
            .into_iter()
            .cartesian_product(["Home", "Campaign", "Horde"])
            .map(|(name, role)| format!("{name} {role}"));
        let named = in_game
            .into_iter()
            .chain(names_on(bot, caller, SHELF, "")?)
            .chain(of_rosters)
            .filter(|name| fits(name, &typed));
        let last = typed.rsplit([',', ';']).next().unwrap_or_default().trim_start_matches(|c: char| !c.is_alphabetic());
        let start = &typed[..typed.len() - last.len()];
        let completed = lookup::search(Some(Shelf::Unit), last)
            .into_iter()
            .filter(|_| !last.is_empty())
            .map(|entry| format!("{start}{}", entry.name()));
        Ok(named.chain(completed).collect())
    })
    .await
}

async fn kept_armies(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.to_owned();
    suggest(context, move |bot, caller| names_on(bot, caller, SHELF, &typed)).await
}

struct Open {
    id: i64,
    name: String,
    army: KeptArmy,
}

impl Open {
    fn of(tx: &Tx<'_>, caller: &Caller, kept: Belonging) -> Result<Self> {
        let mut army: KeptArmy = read_kept(&kept)?;
        army.scene.edition = edition_of(tx, caller)?;
        Ok(Self { id: kept.id, name: kept.name, army })
    }

    fn save(&mut self, tx: &Tx<'_>, caller: &Caller) -> Result<()> {
        self.army.version = self.army.version.wrapping_add(1);
        self.id = keep(tx, caller, SHELF, &self.name, &serde_json::to_string(&self.army)?)?;
        Ok(())
    }

    fn action(&self, action: impl std::fmt::Display) -> String {
        format!("army:{}:{}:{action}", self.id, self.army.version)
    }

    fn card(&self) -> Message {
        let rolls = Rolling::ALL.map(|kind| {
            Button::new(self.action(format!("roll:{kind}")), text::capitalized(&kind.to_string()), Look::Rolls)
        });
        let capture = if self.army.scene.captured { "Lose the capture" } else { "Capture" };
        let tools = [
            ("damage", "Take damage"),
            ("restore", "Restore"),
            ("promote", "Promote"),
            ("move", "Move dice"),
            ("capture", capture),
        ];
        Message::showing(self.army.sheet(&self.name))
            .with_buttons(rolls)
            .with_buttons(tools.map(|(action, label)| Button::new(self.action(action), label, Look::Quiet)))
    }

    /// The card, with lists to pick from in place of its buttons.
    fn asking(&self, question: &str, action: &str, options: Vec<ListOption>) -> Result<Message> {
        if options.is_empty() {
            return refuse(
                "There is nothing to choose from. A promotion needs a dead unit of the same species and one more health; a move needs another /army.",
            );
        }
        let message = Message { lines: vec![Line::strong(question)], ..Message::showing(self.army.sheet(&self.name)) };
        let lists = options.chunks(25).enumerate().fold(message, |message, (n, options)| {
            message.with_list(self.action(format!("{action}:{n}")), "Choose", options.to_vec())
        });
        Ok(lists.with_buttons([Button::new(self.action("show"), "Back", Look::Quiet)]))
    }

    fn wound(&mut self, tx: &Tx<'_>, caller: &Caller, damage: u16) -> Result<Message> {
        let (left, choices) = self.army.take_damage(damage)?;
        self.save(tx, caller)?;
        if left == 0 {
            Ok(self.card())
        } else {
            self.asking(
                &format!("{left} health to lose. Which die goes next?"),
                &format!("kill:{left}"),
                dice_options(&choices),
            )
        }
    }
}

fn dice_options(dice: &[DieId]) -> Vec<ListOption> {
    dice.iter().unique().map(|die| ListOption::new(die.key(), die)).collect()
}

fn die_keyed(key: &str) -> Result<DieId> {
    serde_json::from_value(key.into()).or_else(|_| stale())
}

pub(super) fn press(bot: &Bot, caller: &Caller, id: &[&str], values: &[String]) -> Result<Reply> {
    let [id, version, action @ ..] = id else { return stale() };
    if let ["roll", kind] = action {
        let army = bot.tables.store.transact(|tx| own(tx, caller, SHELF, id))?.name;
        let request = Request { label: Some(army.clone()), army, ..Request::default() };
        return request
            .answer(bot, caller, kind.parse().or_else(|_| stale())?, None, rand::random())
            .map(Reply::Public);
    }
    let value = values.first().map_or("", String::as_str);
    bot.tables.store.transact(|tx| {
        let mut open = Open::of(tx, caller, own(tx, caller, SHELF, if *id == "any" { value } else { id })?)?;
        let action = if *version == open.army.version.to_string() { action } else { &["show"] };
        let others = || {
            Ok::<_, crate::table::Error>(tx.shelf(caller.user, SHELF)?.into_iter().filter(|kept| kept.id != open.id))
        };
        let message = match *action {
            ["damage"] => open.asking(
                "How much damage got past the saves?",
                "wound",
                (1..=open.army.health().min(75)).map(|damage| ListOption::new(damage, damage)).collect(),
            )?,
            ["wound", _] => open.wound(tx, caller, value.parse().unwrap_or(0))?,
            ["kill", left, _] => {
                let die = die_keyed(value)?;
                open.army.kill(die)?;
                open.wound(tx, caller, left.parse().unwrap_or(0_u16).saturating_sub(die.health))?
            }
            ["restore"] => open.asking("Which die comes back?", "revive", dice_options(&open.army.scene.dead))?,
            ["promote"] => open.asking(
                "Which promotion?",
                "swap",
                open.army
                    .promotions()
                    .iter()
                    .map(|(from, to)| ListOption::new(format!("{} {}", from.key(), to.key()), format!("{from} → {to}")))
                    .collect(),
            )?,
            ["move"] => open.asking(
                "To which army?",
                "to",
                others()?.map(|kept| ListOption::new(kept.id, kept.name)).collect(),
            )?,
            ["to", _] => open.asking("Which die goes?", &format!("send:{value}"), dice_options(&open.army.dice))?,
            ["send", to, _] => {
                let mut other = Open::of(tx, caller, own(tx, caller, SHELF, to)?)?;
                open.army.send(die_keyed(value)?, &mut other.army)?;
                other.save(tx, caller).and_then(|()| open.save(tx, caller))?;
                open.asking(
                    &format!("Moved to {}. Another?", other.name),
                    &format!("send:{to}"),
                    dice_options(&open.army.dice),
                )
                .unwrap_or_else(|_| open.card())
            }
            [change @ ("revive" | "swap" | "capture"), ..] => {
                match (change, value.split_once(' ')) {
                    ("swap", Some((from, to))) => open
                        .army
                        .restore(die_keyed(to)?)
                        .and_then(|()| open.army.kill(die_keyed(from).map_err(|why| Refusal::new(why.to_string()))?))?,
                    ("capture", _) => open.army.scene.captured ^= true,
                    _ => open.army.restore(die_keyed(value)?)?,
                }
                open.save(tx, caller).map(|()| open.card())?
            }
            _ => open.card(),
        };
        Ok(Reply::Update(message))
    })
}

/// Keep an army for tonight's game, with buttons to roll it and track its losses
#[poise::command(slash_command)]
async fn army(
    context: Context<'_>,
    #[description = "Its name. Leave it out to list your armies"]
    #[autocomplete = "kept_armies"]
    name: Option<String>,
    #[description = "Its dice, such as: 3 Wolf Rider, Troll. Or a roster's army"]
    #[autocomplete = "armies"]
    dice: Option<String>,
    #[description = "Where it stands"]
    #[autocomplete = "terrains"]
    terrain: Option<String>,
    #[description = "Spells and effects on it, or: none"] effects: Option<String>,
    #[description = "Forget this army"] delete: Option<bool>,
) -> Outcome {
    reply(context, move |bot, caller| {
        bot.tables.store.transact(|tx| {
            let Some(name) = name
                .or(dice.as_ref().map(|_| "Army".to_owned()))
                .map(|name| text::tidy_name(&name, 40))
                .filter(|name| !name.is_empty())
            else {
                let options = tx
                    .shelf(caller.user, SHELF)?
                    .into_iter()
                    .map(|kept| ListOption::new(kept.id, kept.name))
                    .collect_vec();
                let intro = Message::plain("Keep an army with /army name: dice:. From then on a roll is one tap.");
                return Ok(Reply::Private(options.chunks(25).enumerate().fold(intro, |message, (n, options)| {
                    message.with_list(format!("army:any:{n}:show"), "Your armies", options.to_vec())
                })));
            };
            let mut open = match (tx.kept(caller.user, SHELF, &name)?, &dice) {
                _ if delete == Some(true) => return forget(tx, caller, SHELF, &name),
                (Some(kept), _) => Open::of(tx, caller, kept)?,
                (None, Some(_)) => Open { id: 0, name, army: KeptArmy::default() },
                (None, None) => match rosters::army_of_roster(tx, caller, &name)? {
                    Some(dice) => Open { id: 0, name, army: KeptArmy { dice, ..KeptArmy::default() } },
                    None => return refuse(format!("You keep no army called “{name}”. Give its dice too, to make it.")),
                },
            };
            if let Some(dice) = &dice {
                (open.army.dice, open.army.scene.dead) = (named_army(tx, caller, dice)?.dice, Vec::new());
            }
            open.army.scene.edition = edition_of(tx, caller)?;
            open.army.scene.describe(terrain.as_deref(), effects.as_deref(), None)?;
            open.save(tx, caller)?;
            Ok(Reply::Private(open.card()))
        })
    })
    .await
}
