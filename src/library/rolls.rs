//! Rolls, tallies and odds for armies that are typed, kept, or in the game at hand.

use sha2::{Digest, Sha256};

use super::mends::{Mends, Redo};
use super::requests::{RollRequest, Task};
use super::saved_force::SavedForce;
use super::{Error, Library, Result, refuse};
use crate::dragon_dice::aid::{self, Chances, Counted, KeptForce, Matchup, Roller, Rolling, Scene};
use crate::dragon_dice::rules::Place;
use crate::dragon_dice::rules::State;
use crate::dragon_dice::view::Words;
use crate::dragon_dice::{DragonDice, Edition};
use crate::game::{Sheet, Stream, text};
use crate::store::{BelongingId, ChannelId, UserId};
use crate::table::{Actor, Address, Table};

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
    Army {
        counted: Box<Counted>,
        /// For a roll that something can follow from.
        challenge: Option<Challenge>,
        /// What else a tally may have meant, or may still need.
        mends: Mends,
    },
    /// Dragons and terrains.
    Others(Sheet),
    Odds {
        chances: Box<Chances>,
        caption: String,
        is_of_a_game: bool,
    },
}

/// All that it takes to make a posted roll again, face for face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub owner: UserId,
    pub request: BelongingId,
    pub rolling: Rolling,
    pub edition: Edition,
    pub seed: u64,
    /// It tells whether the army's dice or its total have changed since.
    pub army: u16,
}

impl Challenge {
    pub(super) fn mark_of(roller: &Roller, rolling: Rolling, counted: &Counted) -> u16 {
        let keys: Vec<&str> = roller.prospect(rolling).1.iter().map(|die| die.key()).collect();
        let hash = Sha256::digest(format!("{} {}", keys.join(" "), counted.total));
        u16::from_be_bytes([hash[0], hash[1]])
    }

    pub(super) fn key(self) -> String {
        format!("{:x}", self.seed)
    }
}

/// Reads the parts of one request, and offers to mend whichever cannot be read.
struct RequestReader<'a> {
    library: &'a Library,
    user: UserId,
    request: &'a RollRequest,
    rolling: Rolling,
    edition: Edition,
}

/// Puts a mended text in its place.
type Put = fn(&mut RollRequest, String);

const TERRAIN: Put = |request, name| request.typed.terrain = Some(name);
const EFFECTS: Put = |request, list| request.typed.effects = Some(list);
const DEAD: Put = |request, list| request.typed.dead = Some(list);
const FACES: Put = |request, faces| request.task = Task::Tally(faces);
const AGAINST: Put = |request, army| {
    if let Task::Odds { against, .. } = &mut request.task {
        *against = Some(army);
    }
};

impl RequestReader<'_> {
    fn redo(&self, put: Put, text: String) -> Redo {
        let mut request = Box::new(self.request.clone());
        put(&mut request, text);
        Redo::Roll { request, rolling: self.rolling, edition: Some(self.edition) }
    }

    fn part<T>(&self, read: Result<T, impl Into<Error>>, put: Put) -> Result<T> {
        self.library.mendable(self.user, read, |text| self.redo(put, text))
    }

    fn scene(&self) -> Result<Scene> {
        let (typed, mut scene) = (&self.request.typed, Scene { edition: self.edition, ..self.request.scene.clone() });
        self.part(scene.describe(typed.terrain.as_deref(), None, None), TERRAIN)?;
        self.part(scene.describe(None, typed.effects.as_deref(), None), EFFECTS)?;
        self.part(scene.describe(None, None, typed.dead.as_deref()), DEAD)?;
        Ok(scene)
    }

    fn roller(&self) -> Result<(Roller, Option<SavedForce>)> {
        let (RollRequest { army, kept, task, .. }, scene) = (self.request, self.scene()?);
        if let &Some((id, place)) = kept {
            let saved = self.library.store.read(|db| SavedForce::own(db, self.user, id))?;
            Ok((saved.roller(saved.place(Some(place)), &scene)?, Some(saved)))
        } else if army.is_empty() && matches!(task, Task::Tally(_)) {
            Ok((Roller::typed(Vec::new(), scene)?, None))
        } else if matches!(task, Task::Odds { .. })
            && let Some(rivals) = self.rivals_army(army, &scene)?
        {
            Ok((rivals, None))
        } else {
            self.part(self.library.roller_named(self.user, army, &scene), |request, army| request.army = army)
        }
    }

    fn count(&self, seed: u64) -> Result<(Roller, Option<SavedForce>, Counted)> {
        let (roller, kept) = self.roller()?;
        let counted = match &self.request.task {
            Task::Tally(faces) => self.part(roller.tally(self.rolling, faces), FACES)?,
            Task::Roll | Task::Odds { .. } => roller.roll(self.rolling, &mut Stream::seeded(seed, 0)),
        };
        Ok((roller, kept, counted))
    }

    /// `Ann's Frontier`, or `Ann Frontier`.
    fn rivals_army(&self, name: &str, scene: &Scene) -> Result<Option<Roller>> {
        let is_it = |(full, saved, place): &(String, SavedForce, Place)| {
            let unowned = format!("{} {}", saved.row.player, saved.title(*place));
            [full, &unowned].into_iter().any(|known| text::words(known) == text::words(name))
        };
        let found = self.library.rivals_armies(self.user)?.into_iter().find(is_it);
        found.map(|(_, saved, place)| saved.roller(place, scene)).transpose()
    }

    fn foe(&self, against: &str) -> Result<Roller> {
        let typed = &self.request.typed;
        let mut scene = Scene { edition: self.edition, captured: typed.against_captured, ..Scene::default() };
        let effects = scene.describe(None, typed.against_effects.as_deref(), None);
        self.part(effects, |request, list| request.typed.against_effects = Some(list))?;
        // `Frontier` against `Frontier` is against the rival's, if there is one.
        let is_same = text::words(against) == text::words(&self.request.army);
        let name = if is_same && let Some((_, saved, _)) = self.library.rivals_armies(self.user)?.pop() {
            format!("{} {against}", saved.row.player)
        } else {
            against.to_owned()
        };
        match self.rivals_army(&name, &scene)? {
            Some(rivals) => Ok(rivals),
            None => Ok(self.part(self.library.roller_named(self.user, against, &scene), AGAINST)?.0),
        }
    }

    /// For a roll against dragons, `against` names them.
    fn matchup(&self, own: Roller, against: Option<&str>) -> Result<Matchup> {
        let typed = &self.request.typed;
        Ok(match against {
            None if typed.against_captured || typed.against_effects.is_some() => {
                return refuse("Say which army is against it, too.");
            }
            None => Matchup::alone(own),
            Some(dragons) if self.rolling == Rolling::Dragon => {
                Matchup::alone(own).facing(&self.part(aid::read_dragons(dragons), AGAINST)?)?
            }
            Some(army) => Matchup::of(own, self.foe(army)?, self.rolling),
        })
    }

    /// For armies of the game in a channel, with all that is in force on them. None if the request names none.
    fn matchup_in_game(&self, channel: ChannelId, against: Option<&str>) -> Result<Option<Matchup>> {
        let (library, name) = (self.library, &self.request.army);
        let Some((state, table)) = library.game_in(channel)? else { return Ok(None) };
        let names = table.names();
        let words = Words { board: &state.board, names: &names };
        // An army to which the player has given the name of a place is still theirs to ask about.
        let is_named =
            |(saved, _): &(SavedForce, _)| saved.apart_as.is_some() || saved.row.force.army_called(name).is_some();
        let is_kept = library.store.read(|db| SavedForce::called(db, self.user, name))?.as_ref().is_some_and(is_named);
        let Some(army) = words.army_named(name, if is_kept { None } else { table.seat_of(self.user) }) else {
            return Ok(None);
        };
        let scene = Scene { edition: state.board.rules.edition, ..self.scene()? };
        match (against, against.and_then(|name| words.foe_named(name, army))) {
            (_, Some(foe)) if foe.seat == army.seat => refuse(format!(
                "Both of those are {}'s, and the first is {}. Pick two players' armies from the lists.",
                words.name(army.seat),
                words.army(army)
            )),
            (Some(_), None) => {
                let own = KeptForce::cut_from(&state.board, army)?;
                let place = own.first_place();
                self.matchup(Roller::kept(own, place, &scene)?, against).map(Some)
            }
            (_, foe) => Ok(Some(Matchup::in_game(words, army, foe, scene))),
        }
    }
}

impl Library {
    pub(super) fn count(
        &self,
        user: UserId,
        request: &RollRequest,
        rolling: Rolling,
        edition: Edition,
        seed: u64,
    ) -> Result<(Roller, Option<SavedForce>, Counted)> {
        RequestReader { library: self, user, request, rolling, edition }.count(seed)
    }

    /// `seed` fixes the dice, so that switching the rule set counts the same faces again.
    pub fn roll(
        &self,
        actor: &Actor,
        mut request: RollRequest,
        rolling: Rolling,
        edition: Option<Edition>,
        seed: u64,
    ) -> Result<Answered> {
        request.player = actor.short_name();
        let (user, edition) = (actor.user, self.edition_here(actor, edition)?);
        let reading = RequestReader { library: self, user, request: &request, rolling, edition };
        let (id, mut scene) = (self.stash(user, &request)?, reading.scene()?);
        let rolled = match (&request.task, aid::read_others(&request.army)) {
            (Task::Roll, Some(things)) => {
                RollResult::Others(aid::roll_others(&things, &mut Stream::seeded(seed, 0)).sheet(&scene))
            }
            (Task::Odds { against, .. }, _) => {
                let of_a_game = reading.matchup_in_game(actor.channel, against.as_deref())?;
                let is_of_a_game = of_a_game.is_some();
                let matchup = match of_a_game {
                    Some(matchup) => matchup,
                    None => reading.matchup(reading.roller()?.0, against.as_deref())?,
                };
                RollResult::Odds { chances: matchup.chances(rolling)?.into(), caption: matchup.caption, is_of_a_game }
            }
            _ => {
                let (roller, _, counted) = reading.count(seed)?;
                let can_go_on = match rolling {
                    Rolling::Melee | Rolling::Missile | Rolling::Magic => !scene.alone,
                    Rolling::Maneuver => !scene.alone && !scene.counter,
                    Rolling::Save | Rolling::Dragon => false,
                };
                let army = Challenge::mark_of(&roller, rolling, &counted);
                let challenge = Challenge { owner: user, request: id, rolling, edition, seed, army };
                let is_empty = counted.throws.is_empty() || (rolling == Rolling::Magic && counted.total == 0);
                let challenge = (can_go_on && !is_empty).then_some(challenge);
                let mends = counted
                    .doubt
                    .as_ref()
                    .map(|doubt| self.offer_mends(user, doubt, |faces| reading.redo(FACES, faces)));
                scene = roller.scene;
                RollResult::Army { counted: counted.into(), challenge, mends: mends.transpose()?.unwrap_or_default() }
            }
        };
        Ok(Answered { id, request, rolling, seed, scene, rolled })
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
}
