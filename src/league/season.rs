//! One season: its divisions, who meets whom, and the results. This is a file format.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::dragon_dice::roster::Squad;
use crate::game::{Recorded, text};
use crate::store::{ChannelId, TableId, UserId};
use crate::table::{Actor, Export, LONGEST_NAME, Seed};

const LARGEST_DIVISION: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    /// None once they have deleted their data.
    pub user: Option<UserId>,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Season {
    pub number: u32,
    /// Its squads were dealt from it, slot by slot. None in another format.
    pub seed: Option<Seed>,
    pub last_day: i64,
    /// When its open games will be judged. It is set when their players are warned.
    pub judged_at: Option<i64>,
    /// From the top of the first division down.
    pub slots: Vec<Slot>,
    pub fixtures: Vec<Fixture>,
    pub is_over: bool,
}

/// A place in a division. Its results stay with it, whoever plays there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slot {
    pub division: usize,
    /// The last person who had it.
    pub person: Person,
    pub holder: SlotHolder,
    /// Those who had it before, the earliest first.
    pub former: Vec<Person>,
    pub kit: Option<String>,
    pub squad: Option<Squad>,
    /// The last answer in any of its games that have ended.
    pub answered_at: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SlotHolder {
    Person,
    Computer,
    /// It forfeits its games.
    Nobody,
}

/// One game between two slots, which sit in this order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fixture {
    pub slots: [usize; 2],
    pub table: Option<TableId>,
    pub thread: Option<ChannelId>,
    pub verdict: Option<Verdict>,
    /// What each side held when it ended.
    pub captures: [u8; 2],
    pub corrected_by: Option<Person>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// By this side.
    Won(usize),
    Drawn,
    /// It gives nobody a point.
    Unplayed,
}

impl Verdict {
    pub fn points(self) -> [u8; 2] {
        match self {
            Self::Won(0) => [2, 0],
            Self::Won(_) => [0, 2],
            Self::Drawn => [1, 1],
            Self::Unplayed => [0, 0],
        }
    }
}

impl Person {
    pub fn named(user: UserId, name: &str) -> Self {
        Self { user: Some(user), name: text::tidy_name(name, LONGEST_NAME) }
    }

    pub fn of(actor: &Actor) -> Self {
        Self::named(actor.user, &actor.name)
    }

    pub(super) fn former() -> Self {
        Self { user: None, name: "Former player".to_owned() }
    }
}

impl Slot {
    pub fn player(&self) -> Option<UserId> {
        if self.holder == SlotHolder::Person { self.person.user } else { None }
    }

    pub fn has_been(&self, user: UserId) -> bool {
        self.former.iter().chain([&self.person]).any(|person| person.user == Some(user))
    }
}

/// As few divisions as will do, as even as can be, with the larger ones on top. Gives each player's.
pub(super) fn divisions_for(players: usize) -> impl Iterator<Item = usize> {
    let count = players.div_ceil(LARGEST_DIVISION);
    (0..count).flat_map(move |division| {
        std::iter::repeat_n(division, players / count + usize::from(division < players % count))
    })
}

/// Everyone meets each other player of their division once. Threads open in this order, so every division gets its
/// first game before any gets a second.
pub(super) fn round_robin(slots: &[Slot]) -> Vec<Fixture> {
    let mut pairs = Vec::new();
    for (_, division) in &(0..slots.len()).chunk_by(|&slot| slots[slot].division) {
        let members = division.collect_vec();
        let of_division = members.iter().copied().array_combinations::<2>();
        // Those who are furthest apart meet first, which spreads the first games over all the players.
        pairs.extend(
            of_division
                .sorted_by_key(|[upper, lower]| (upper + lower).abs_diff(members[0] + members[members.len() - 1]))
                .enumerate(),
        );
    }
    pairs.sort_by_key(|&(place, _)| place);
    let fixture =
        |(_, slots)| Fixture { slots, table: None, thread: None, verdict: None, captures: [0; 2], corrected_by: None };
    pairs.into_iter().map(fixture).collect()
}

impl Season {
    pub fn divisions(&self) -> usize {
        self.slots.last().map_or(0, |slot| slot.division + 1)
    }

    pub fn slot_of(&self, user: UserId) -> Option<usize> {
        self.slots.iter().position(|slot| slot.player() == Some(user))
    }

    pub fn sides(&self, fixture: &Fixture) -> [&Slot; 2] {
        fixture.slots.map(|slot| &self.slots[slot])
    }

    /// The deal, as a log that can be verified.
    pub fn deal(&self) -> Option<Export> {
        let seed = self.seed.clone()?;
        let mut dice = Recorded { stream: seed.stream(), draws: Vec::new() };
        let squad = |place: usize| {
            Squad::deal(&mut dice);
            (format!("The squad of place {place}"), std::mem::take(&mut dice.draws))
        };
        Some(Export::of_draws(seed, (1..=self.slots.len()).map(squad).collect()))
    }

    pub fn ends_at(&self) -> i64 {
        self.judged_at.unwrap_or(self.last_day)
    }

    /// What a game comes to with no play, if one side has gone or no person is left in it.
    pub(super) fn walkover(&self, fixture: &Fixture) -> Option<Verdict> {
        match self.sides(fixture).map(|slot| slot.holder) {
            [SlotHolder::Nobody, SlotHolder::Nobody] | [SlotHolder::Computer, SlotHolder::Computer] => {
                Some(Verdict::Unplayed)
            }
            [SlotHolder::Nobody, _] => Some(Verdict::Won(1)),
            [_, SlotHolder::Nobody] => Some(Verdict::Won(0)),
            _ => None,
        }
    }

    /// Whether each number in it names something that it has. A damaged one would otherwise be a panic.
    pub(super) fn is_sound(&self) -> bool {
        let is_sound = |fixture: &Fixture| {
            fixture.slots.iter().all(|&slot| slot < self.slots.len())
                && !matches!(fixture.verdict, Some(Verdict::Won(2..)))
        };
        self.fixtures.iter().all(is_sound)
            && self.slots.iter().map(|slot| slot.division).eq(divisions_for(self.slots.len()))
    }
}
