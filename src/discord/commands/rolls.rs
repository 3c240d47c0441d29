//! `/roll`, `/tally` and `/odds`.

use serde::{Deserialize, Serialize};
use sha2::Digest;

use super::armies::{armies, named_army};
use super::options::{RollKind, Rules, Threat, chosen_edition, terrains};
use super::*;
use crate::dragon_dice::aid::{self, Rolling, Scene};
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::rules::{Roll, State};
use crate::dragon_dice::view::Words;
use crate::game::{Line, Stream, art};
use crate::table::{Button, Look, Message, read_kept};

pub(super) const SHELF: &str = "recent";
/// A reply's buttons work until their user has made this many different requests since.
const MOST_RECENT: u32 = 500;

pub(super) fn commands() -> Vec<Command> {
    vec![roll(), tally(), odds()]
}

/// What was asked for, kept so that buttons can ask for it again. This is a file format.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Request {
    /// A list, or the name of a kept army, which is looked up afresh each time.
    pub army: String,
    pub task: Task,
    pub scene: Scene,
    pub label: Option<String>,
    pub private: bool,
    pub total_only: bool,
    pub picture: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Task {
    #[default]
    Roll,
    Tally(String),
    Odds {
        against: Option<String>,
        at_least: Option<usize>,
    },
}

/// Keeps what is too long for a button's id. The same thing again costs no write.
pub(super) fn stash(tx: &Tx<'_>, caller: &Caller, value: &impl Serialize) -> Result<i64> {
    let body = serde_json::to_string(value)?;
    let name = hex::encode(&sha2::Sha256::digest(&body)[..12]);
    if let Some(kept) = tx.kept(caller.user, SHELF, &name)? {
        return Ok(kept.id);
    }
    tx.trim_shelf(caller.user, SHELF, MOST_RECENT)?;
    Ok(tx.keep(caller.user, SHELF, &name, &body)?)
}

impl Request {
    /// The army's dice, and the scene with what a kept army remembers filled in.
    fn army(&self, tx: &Tx<'_>, caller: &Caller) -> Result<(Vec<DieId>, Scene)> {
        let (army, scene) = (named_army(tx, caller, &self.army)?, self.scene.clone());
        let place = if scene.terrain.is_some() || scene.in_reserve { &scene } else { &army.scene };
        let (terrain, in_reserve, captured) = (place.terrain, place.in_reserve, scene.captured || place.captured);
        let dead = if scene.dead.is_empty() { army.scene.dead.clone() } else { scene.dead.clone() };
        Ok((
            army.dice,
            Scene {
                terrain,
                in_reserve,
                captured,
                dead,
                effects: [&army.scene.effects[..], &scene.effects].concat(),
                ..scene
            },
        ))
    }

    /// `seed` fixes the dice, so that switching the rule set counts the same faces again.
    pub fn answer(
        mut self,
        bot: &Bot,
        caller: &Caller,
        rolling: Rolling,
        switch: Option<crate::dragon_dice::Edition>,
        seed: u64,
    ) -> Result<Message> {
        let others = aid::read_others(&self.army).filter(|_| matches!(self.task, Task::Roll));
        let (id, (army, scene), foe) = bot.tables.store.transact(|tx| -> Result<_> {
            let id = stash(tx, caller, &self)?;
            self.scene.edition = chosen_edition(tx, caller, switch)?;
            let foe = if let Task::Odds { against: Some(foe), .. } = &self.task {
                Some(named_army(tx, caller, foe)?.dice)
            } else {
                None
            };
            let no_army = others.is_some() || (self.army.is_empty() && matches!(self.task, Task::Tally(_)));
            Ok((id, if no_army { (Vec::new(), self.scene.clone()) } else { self.army(tx, caller)? }, foe))
        })?;
        let mut dice = Stream::seeded(seed, 0);
        let mut message = match (&self.task, &others) {
            (_, Some(things)) => Message::showing(aid::roll_others(things, &mut dice).sheet(&scene)),
            (Task::Tally(faces), _) => {
                Message::showing(aid::tally(&scene, rolling, &army, faces)?.sheet(&scene, self.total_only))
            }
            (Task::Roll, _) => {
                let counted = aid::roll(&scene, rolling, &army, &mut dice);
                let pictures = self.picture.then(|| art::rolls(&[counted.art()])).flatten().into_iter().collect();
                Message { pictures, ..Message::showing(counted.sheet(&scene, self.total_only)) }
            }
            (Task::Odds { at_least, .. }, _) => {
                let opposed = scene.opposed(rolling);
                charted(
                    &aid::chances(
                        rolling,
                        (&scene.situation(rolling), &army),
                        foe.as_deref().map(|foe| (&opposed, foe)),
                    )?,
                    scene.caption(),
                    *at_least,
                )
            }
        };
        message.lines.extend(self.label.as_deref().map(|label| Line::strong(text::tidy_name(label, 100))));
        let is_roll = matches!(self.task, Task::Roll);
        let kind = |kind: Rolling| {
            let label = if kind == rolling { "Again".to_owned() } else { text::capitalized(&kind.to_string()) };
            Button::new(
                format!("roll:{id}:{kind}"),
                label,
                if is_roll && kind == rolling { Look::Rolls } else { Look::Quiet },
            )
        };
        let offered = |&kind: &Rolling| {
            if kind == rolling {
                is_roll
            } else {
                others.is_none() && foe.is_none() && !matches!(self.task, Task::Tally(_))
            }
        };
        let other = scene.edition.other();
        let switch =
            Button::new(format!("roll:{id}:{rolling}:{other}:{seed:x}"), format!("Switch to {other}"), Look::Quiet);
        Ok(message.with_buttons(Rolling::ALL.into_iter().filter(offered).map(kind).chain([switch])))
    }

    fn run(self, bot: &Bot, caller: &Caller, rolling: Rolling, rules: Option<Rules>) -> Result<Reply> {
        if self.picture || matches!(self.task, Task::Odds { .. }) {
            costly(bot, caller)?;
        }
        let private = self.private;
        self.answer(bot, caller, rolling, rules.map(Into::into), rand::random()).map(if private {
            Reply::Private
        } else {
            Reply::Public
        })
    }
}

fn charted(chances: &aid::Chances, caption: String, at_least: Option<usize>) -> Message {
    Message { pictures: vec![chances.chart()], ..Message::showing(chances.sheet(caption, at_least)) }
}

pub(super) fn press(bot: &Bot, caller: &Caller, id: &[&str]) -> Result<Reply> {
    let [id, rolling, switch @ ..] = id else { return stale() };
    let request: Request = read_kept(&bot.tables.store.transact(|tx| own(tx, caller, SHELF, id))?)?;
    match (rolling.parse(), switch) {
        (Ok(rolling), []) => request.run(bot, caller, rolling, None),
        (Ok(rolling), [edition, seed]) => {
            costly(bot, caller)?;
            request
                .answer(bot, caller, rolling, edition.parse().ok(), u64::from_str_radix(seed, 16).unwrap_or(0))
                .map(Reply::Update)
        }
        _ => stale(),
    }
}

/// The three commands take the same options for the situation.
macro_rules! with_situation {
    (#[doc = $description:literal] async fn $name:ident($context:ident, $($options:tt)*) |$bot:ident, $caller:ident, $request:ident, $kind:ident, $rules:ident| $body:expr) => {
        #[doc = $description]
        #[poise::command(slash_command)]
        #[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
        async fn $name(
            $context: Context<'_>,
            #[description = "What is rolled for. dragon is an army's answer to a dragon attack"] $kind: RollKind,
            $($options)*,
            #[description = "Where the army stands"] #[autocomplete = "terrains"] terrain: Option<String>,
            #[description = "It holds the eighth face"] captured: Option<bool>,
            #[description = "A counter-attack or counter-maneuver, or the saves against one"] counter: Option<bool>,
            #[description = "What the saves are against"] save_against: Option<Threat>,
            #[description = "Spells and effects in force, such as: Stone Skin x2, Air breath"] effects: Option<String>,
            #[description = "The units in your DUA"] dead: Option<String>,
            #[description = "The force's size, which caps the count of the dead"] #[min = 12] #[max = 120] size: Option<u16>,
            #[description = "One unit rolls alone"] alone: Option<bool>,
            #[description = "The rule set. It is remembered"] $rules: Option<Rules>,
            #[description = "A title for the reply"] label: Option<String>,
            #[description = "Only you see the reply"] private: Option<bool>,
        ) -> Outcome {
            reply($context, move |$bot, $caller| {
                let is = |flag: Option<bool>| flag == Some(true);
                let mut scene = Scene { captured: is(captured), counter: is(counter), alone: is(alone), against: save_against.map(Into::into), size, ..Scene::default() };
                scene.describe(terrain.as_deref(), effects.as_deref(), dead.as_deref())?;
                let $request = Request { scene, label: label.map(|label| text::clip(&label, 100)), private: is(private), ..Request::default() };
                $body
            })
            .await
        }
    };
}

with_situation! {
    /// Roll an army, dragons or a terrain die
    async fn roll(
        context,
        #[description = "Such as: 3 Wolf Rider, Troll. Or a kept army, a roster's army, dragons or a terrain"] #[autocomplete = "armies"] army: String,
        #[description = "Show only the total"] total_only: Option<bool>,
        #[description = "Draw the dice too"] picture: Option<bool>
    ) |bot, caller, request, kind, rules| {
        Request { army, total_only: total_only == Some(true), picture: picture == Some(true), ..request }.run(bot, caller, kind.into(), rules)
    }
}

with_situation! {
    /// Count faces that you rolled on a real table
    async fn tally(
        context,
        #[description = "Sums in any order, such as: 7 melee, ID Troll, Rend 3. Or a face for each die"] faces: String,
        #[description = "The army, if you give a face for each die or want its abilities counted"] #[autocomplete = "armies"] army: Option<String>
    ) |bot, caller, request, kind, rules| {
        Request { army: army.unwrap_or_default(), task: Task::Tally(faces), ..request }.run(bot, caller, kind.into(), rules)
    }
}

with_situation! {
    /// The exact chances of a roll, alone or against another army
    async fn odds(
        context,
        #[description = "A list, a kept army, or an army of the game in this channel"] #[autocomplete = "armies"] army: String,
        #[description = "The army that saves, opposes the maneuver, or attacks"] #[autocomplete = "armies"] against: Option<String>,
        #[description = "Also give the chance of at least this many"] at_least: Option<u16>
    ) |bot, caller, request, kind, rules| {
        let at_least = at_least.map(usize::from);
        match odds_in_game(bot, caller, kind.into(), &army, against.as_deref(), at_least)? {
            Some(message) => Ok(if request.private { Reply::Private(message) } else { Reply::Public(message) }),
            None => Request { army, task: Task::Odds { against, at_least }, ..request }.run(bot, caller, kind.into(), rules),
        }
    }
}

/// The game in the caller's channel, once its armies are on the board, and its players' names.
pub(super) fn game_here(bot: &Bot, caller: &Caller) -> Option<(State, Vec<String>)> {
    let game = bot.tables.peek(caller.channel, |table| {
        Some((table.game_as::<State>().filter(|state| state.board.turn > 0 && table.is_open())?.clone(), table.names()))
    });
    game.ok().flatten().flatten()
}

/// Odds for armies of the game here, with all that is in force on them. None if `army` names none.
fn odds_in_game(
    bot: &Bot,
    caller: &Caller,
    rolling: Rolling,
    army: &str,
    against: Option<&str>,
    at_least: Option<usize>,
) -> Result<Option<Message>> {
    let Some((state, names)) = game_here(bot, caller) else { return Ok(None) };
    let (board, words) = (&state.board, Words { board: &state.board, names: &names });
    let Some(army) = words.army_named(army) else { return Ok(None) };
    costly(bot, caller)?;
    let (scene, foe) =
        (Scene { edition: board.rules.edition, ..Scene::default() }, against.and_then(|name| words.army_named(name)));
    let own = board.prospect(&Roll { foe, ..Roll::new(army, scene.purpose(rolling)) });
    let opposed = scene.opposed(rolling);
    let foe = match (foe, against) {
        (Some(foe), _) => Some(board.prospect(&Roll::new(foe, opposed.purpose))),
        (None, Some(list)) => Some((opposed, aid::read_army(list)?)),
        (None, None) => None,
    };
    let chances =
        aid::chances(rolling, (&own.0, &own.1), foe.as_ref().map(|(situation, dice)| (situation, &dice[..])))?;
    Ok(Some(charted(&chances, format!("{} · {}", board.rules, words.army(army)), at_least)))
}
