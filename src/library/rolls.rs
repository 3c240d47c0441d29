//! Rolls, tallies and odds for armies that are typed, kept, or in the game at hand.

use serde::{Deserialize, Serialize};

use super::{Library, Result, refuse};
use crate::dragon_dice::aid::{self, Chances, Counted, Rolling, Scene};
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::rules::{Roll, State};
use crate::dragon_dice::view::Words;
use crate::dragon_dice::{DragonDice, Edition};
use crate::game::{Sheet, Stream};
use crate::store::{BelongingId, ChannelId, Shelf, UserId};
use crate::table::{Actor, Address, Table};

/// What was asked for, kept so that it can be asked for again. This is a file format.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RollRequest {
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
pub enum Task {
    #[default]
    Roll,
    Tally(String),
    Odds {
        against: Option<String>,
        at_least: Option<usize>,
    },
}

pub struct Answered {
    pub id: BelongingId,
    pub request: RollRequest,
    pub rolling: Rolling,
    pub seed: u64,
    /// With the rule set, and with what a kept army remembers.
    pub scene: Scene,
    pub rolled: RollResult,
}

pub enum RollResult {
    Army(Box<Counted>),
    /// Dragons and terrains.
    Others(Sheet),
    Odds(Chances),
}

impl Library {
    fn army_in_scene(&self, user: UserId, typed: &str, mut scene: Scene) -> Result<(Vec<DieId>, Scene)> {
        let army = self.army_named(user, typed)?;
        if scene.terrain.is_none() && !scene.in_reserve {
            scene.terrain = army.scene.terrain;
            scene.in_reserve = army.scene.in_reserve;
            scene.captured |= army.scene.captured;
        }
        if scene.dead.is_empty() {
            scene.dead = army.scene.dead;
        }
        scene.effects.splice(..0, army.scene.effects);
        Ok((army.dice, scene))
    }

    /// `seed` fixes the dice, so that switching the rule set counts the same faces again.
    pub fn roll(
        &self,
        actor: &Actor,
        request: RollRequest,
        rolling: Rolling,
        edition: Option<Edition>,
        seed: u64,
    ) -> Result<Answered> {
        let bare = Scene { edition: self.edition_here(actor, edition)?, ..request.scene.clone() };
        let with_army = || self.army_in_scene(actor.user, &request.army, bare.clone());
        let mut dice = Stream::seeded(seed, 0);
        let (rolled, scene) = match &request.task {
            Task::Roll => {
                if let Some(things) = aid::read_others(&request.army) {
                    (RollResult::Others(aid::roll_others(&things, &mut dice).sheet(&bare)), bare)
                } else {
                    let (army, scene) = with_army()?;
                    (RollResult::Army(aid::roll(&scene, rolling, &army, &mut dice).into()), scene)
                }
            }
            Task::Tally(faces) => {
                let (army, scene) = if request.army.is_empty() { (Vec::new(), bare) } else { with_army()? };
                (RollResult::Army(aid::tally(&scene, rolling, &army, faces)?.into()), scene)
            }
            Task::Odds { against, .. } => {
                let foe = against.as_ref().map(|foe| self.army_named(actor.user, foe)).transpose()?;
                let (army, scene) = with_army()?;
                let opposed = scene.opposed(rolling);
                let foe = foe.as_ref().map(|foe| (&opposed, &foe.dice[..]));
                (RollResult::Odds(aid::chances(rolling, (&scene.situation(rolling), &army), foe)?), scene)
            }
        };
        Ok(Answered { id: self.stash(actor.user, &request)?, request, rolling, seed, scene, rolled })
    }

    /// The game in a channel, once its armies are on the board, and its table.
    fn game_in(&self, channel: ChannelId) -> Result<Option<(State, Table)>> {
        let Some(table) = self.tables.look(Address::Playing(&DragonDice), channel)? else { return Ok(None) };
        let (true, Some(saved)) = (table.is_open(), table.saved_game()) else { return Ok(None) };
        let (state, _) = State::load(saved)?;
        Ok((state.board.turn > 0).then_some((state, table)))
    }

    pub fn armies_in_game(&self, channel: ChannelId) -> Result<Vec<String>> {
        Ok(match self.game_in(channel)? {
            Some((state, table)) => Words { board: &state.board, names: &table.names() }.army_names(),
            None => Vec::new(),
        })
    }

    /// Odds for armies of the game here, with all that is in force on them, and a caption. None if `army` names none.
    pub fn odds_in_game(
        &self,
        actor: &Actor,
        rolling: Rolling,
        army: &str,
        against: Option<&str>,
    ) -> Result<Option<(Chances, String)>> {
        let Some((state, table)) = self.game_in(actor.channel)? else { return Ok(None) };
        let names = table.names();
        let (board, words) = (&state.board, Words { board: &state.board, names: &names });
        // An army that the player keeps under the name of a place is still theirs to ask about.
        let is_kept = self.store.read(|db| db.kept(actor.user, Shelf::Army, army.trim()))?.is_some();
        let viewer = if is_kept { None } else { table.seat_of(actor.user) };
        let Some(army) = words.army_named(army, viewer) else { return Ok(None) };
        let scene = Scene { edition: board.rules.edition, ..Scene::default() };
        let foe = against.and_then(|name| words.foe_named(name, army));
        let mut caption = format!("{} · {}", board.rules, words.army(army));
        match foe {
            Some(foe) if foe.seat == army.seat => {
                let (army, name) = (words.army(army), words.name(army.seat));
                return refuse(format!(
                    "Both of those are {name}'s, and the first is {army}. Pick two players' armies from the lists."
                ));
            }
            Some(foe) => caption = format!("{caption}, against {}", words.army(foe)),
            None => {}
        }
        let own = board.prospect(&Roll { foe, ..Roll::new(army, scene.purpose(rolling)) });
        let opposed = scene.opposed(rolling);
        let foe = match (foe, against) {
            (Some(foe), _) => Some(board.prospect(&Roll::new(foe, opposed.purpose))),
            (None, Some(list)) => Some((opposed, aid::read_army(list)?)),
            (None, None) => None,
        };
        let foe = foe.as_ref().map(|(situation, dice)| (situation, &dice[..]));
        let chances = aid::chances(rolling, (&own.0, &own.1), foe)?;
        Ok(Some((chances, caption)))
    }
}
