//! A box of dice, and pools drawn from it. Games store their dice, so `Die` is a file format.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use super::ability::{Crest, DungeonAbility, Type};
use crate::game::{FaceIcon, Refusal, Rollable, ShownFace, text};

pub const POOL_SIZE: usize = 15;
const MOST_DICE: usize = 300;
const MOST_STARTERS: usize = 25;
const LONGEST_DIE_NAME: usize = 24;
const LONGEST_STARTER_NAME: usize = 100;
const LONGEST_CRESTS: usize = 200;
const LONGEST_LIST: usize = 2000;
const MOST_FAULTS_TOLD: usize = 8;

/// The faces that are not summons, written `2 movement, 1 attack`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Crests(pub(super) Vec<(u8, Crest)>);

impl TryFrom<String> for Crests {
    type Error = String;
    fn try_from(list: String) -> Result<Self, String> {
        if list.chars().count() > LONGEST_CRESTS {
            return Err(format!("a die's crests may have at most {LONGEST_CRESTS} characters"));
        }
        let face = |entry: &str| {
            let (count, crest) = text::count_and_name(entry);
            match (count, crest.parse()) {
                (1..=9, Ok(crest)) => Ok((count as u8, crest)),
                _ => Err(format!(
                    "“{entry}” is not a face. Write a count from 1 to 9, then movement, attack, defence, magic or trap"
                )),
            }
        };
        text::split_list(&list).into_iter().map(face).collect::<Result<_, _>>().map(Self)
    }
}

impl From<Crests> for String {
    fn from(crests: Crests) -> Self {
        crests.0.iter().map(|(count, crest)| format!("{count} {crest}")).join(", ")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DungeonDie {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Type,
    pub level: u8,
    #[serde(default)]
    pub hp: u8,
    #[serde(default)]
    pub atk: u8,
    #[serde(default)]
    pub def: u8,
    pub crests: Crests,
    pub ability: Option<DungeonAbility>,
}

impl DungeonDie {
    /// None is a summon crest.
    pub fn face(&self, face: u8) -> Option<(u8, Crest)> {
        self.crests.0.get(usize::from(face)).copied()
    }

    pub fn summary(&self) -> String {
        let stats = if self.kind == Type::Item {
            String::new()
        } else {
            format!(", HP {} ATK {} DEF {}", self.hp, self.atk, self.def)
        };
        format!("level {} {}{stats}", self.level, self.kind)
    }

    pub(super) fn shown_face(&self, face: u8) -> ShownFace {
        let (count, icon) = match self.face(face) {
            Some((count, crest)) => (count, crest.icon()),
            None => (self.level, FaceIcon::Summon),
        };
        ShownFace { icon, count: count.into(), counts: true }
    }

    /// How many of a crest one roll gives on average.
    pub fn average(&self, wanted: Crest) -> f64 {
        let faces = self.crests.0.iter().filter(|(_, crest)| *crest == wanted);
        f64::from(faces.map(|&(count, _)| count).sum::<u8>()) / 6.0
    }

    /// `L2 Warrior 20/20/10`, with its HP, ATK and DEF.
    pub fn in_short(&self) -> String {
        match self.kind {
            Type::Item => format!("L{} Item", self.level),
            kind => format!("L{} {kind} {}/{}/{}", self.level, self.hp, self.atk, self.def),
        }
    }

    /// Its crests and its ability, for an entry of a list.
    pub fn note(&self) -> String {
        [String::from(self.crests.clone())].into_iter().chain(self.ability.map(DungeonAbility::gist)).join(" · ")
    }

    /// What its ability does, or nothing.
    pub fn ability_text(&self) -> String {
        self.ability.map(DungeonAbility::text).unwrap_or_default()
    }

    /// The first rule that it breaks.
    fn fault(&self) -> Option<String> {
        let is_item = self.kind == Type::Item;
        let name_fault = text::name_fault(&self.name, LONGEST_DIE_NAME);
        let fault = if let Some(fault) = &name_fault {
            fault
        } else if !(1..=4).contains(&self.level) {
            "needs a level from 1 to 4"
        } else if self.crests.0.len() != usize::from(self.level) + 1 {
            "needs one more crest face than its level; the rest of its six are summons"
        } else if !is_item && self.hp == 0 {
            "needs some hp"
        } else if self.ability.is_some_and(DungeonAbility::is_for_items) != is_item {
            "must have an item's ability if it is an item, and not otherwise"
        } else if matches!(self.ability, Some(DungeonAbility::Swift(0) | DungeonAbility::Fury(4..))) {
            "needs a swift of at least 1, or a fury of at most 3"
        } else {
            return None;
        };
        Some(format!("“{}” {fault}.", text::clip(&self.name, 30)))
    }
}

impl Rollable for DungeonDie {
    fn name(&self) -> &str {
        &self.name
    }
    fn sides(&self) -> u8 {
        6
    }
    fn face_name(&self, face: u8) -> String {
        match self.face(face) {
            Some((count, crest)) => format!("{count} {crest}"),
            None => "summon".to_owned(),
        }
    }
}

/// The chance that two or more dice of one level show summons.
pub fn summon_chance(levels: &[u8]) -> f64 {
    let of_level = |(level, dice): (&u8, usize)| {
        let hit = f64::from(5 - level.min(&5)) / 6.0;
        1.0 - (1.0 - hit).powi(dice as i32) - dice as f64 * hit * (1.0 - hit).powi(dice as i32 - 1)
    };
    text::tallied(levels).into_iter().filter(|(_, dice)| *dice > 1).map(of_level).fold(0.0, |sum, chance| sum + chance)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Starter {
    pub name: String,
    pub dice: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    pub dice: Vec<DungeonDie>,
    pub starters: Vec<Starter>,
}

impl Set {
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Set> = LazyLock::new(|| {
            Set::read(include_str!("../../data/dungeon-dice.toml"))
                .unwrap_or_else(|fault| panic!("the built-in set is broken: {fault}"))
        });
        &STANDARD
    }

    pub fn read(file: &str) -> Result<Self, Refusal> {
        text::require_small_toml(file)?;
        let set: Self =
            text::from_toml(file).map_err(|why| Refusal::new(format!("That set cannot be read: {why}.")))?;
        set.check_sizes()?;
        let faults = set.faults().iter().take(MOST_FAULTS_TOLD).join("\n");
        if faults.is_empty() { Ok(set) } else { Err(Refusal::new(faults)) }
    }

    fn check_sizes(&self) -> Result<(), Refusal> {
        if self.dice.len() > MOST_DICE || self.starters.is_empty() {
            return Err(Refusal::new(format!("A set has at most {MOST_DICE} dice, and at least one starter pool.")));
        }
        if self.starters.len() > MOST_STARTERS {
            return Err(Refusal::new(format!("A set has at most {MOST_STARTERS} starter pools.")));
        }
        for starter in &self.starters {
            text::require_short("A starter's name", &starter.name, LONGEST_STARTER_NAME)?;
        }
        Ok(())
    }

    fn faults(&self) -> Vec<String> {
        let mut faults = self.dice.iter().filter_map(DungeonDie::fault).collect_vec();
        // What follows compares names, so it waits until they are all short.
        if self.dice.iter().any(|die| die.name.chars().count() > LONGEST_DIE_NAME) {
            return faults;
        }
        for twin in self.dice.iter().duplicates_by(|die| text::words(&die.name)) {
            faults.push(format!("{} is there twice.", twin.name));
        }
        for starter in &self.starters {
            if let Err(refusal) = self.pool(&starter.dice) {
                faults.push(format!("Starter {}: {refusal}", starter.name));
            }
        }
        faults
    }

    pub fn die(&self, name: &str) -> Result<&DungeonDie, Refusal> {
        text::find_named(&self.dice, name, |die| &die.name, "die")
    }

    /// Any number of dice up to a pool's.
    pub fn list(&self, list: &str) -> Result<Vec<DungeonDie>, Refusal> {
        text::require_short("A list of dice", list, LONGEST_LIST)?;
        self.dice_in(list)
    }

    pub fn pool(&self, list: &str) -> Result<Vec<DungeonDie>, Refusal> {
        whole_pool(self.list(list)?)
    }

    /// A pool that a table has already accepted, perhaps before lists had a limit.
    pub(super) fn stored_pool(&self, list: &str) -> Result<Vec<DungeonDie>, Refusal> {
        whole_pool(self.dice_in(list)?)
    }

    /// It looks up no more names than a pool has dice.
    fn dice_in(&self, list: &str) -> Result<Vec<DungeonDie>, Refusal> {
        let mut dice = Vec::new();
        for (count, name) in text::read_counted(list, self.dice.iter().map(|die| &die.name)) {
            if count > POOL_SIZE - dice.len() {
                return Err(Refusal::new(format!("A pool has exactly {POOL_SIZE} dice, and that is more.")));
            }
            if count > 0 {
                dice.extend(std::iter::repeat_n(self.die(&name)?, count).cloned());
            }
        }
        Ok(dice)
    }
}

fn whole_pool(dice: Vec<DungeonDie>) -> Result<Vec<DungeonDie>, Refusal> {
    match dice.len() {
        POOL_SIZE => Ok(dice),
        count => Err(Refusal::new(format!(
            "A pool has exactly {POOL_SIZE} dice, and that has {count}. Add more with /dungeon pool."
        ))),
    }
}

/// Of the dice that are `showing` a summon crest, those that share a level may be summoned.
pub(super) fn matched(pool: &[DungeonDie], showing: &[usize]) -> impl Iterator<Item = usize> {
    let is_matched = |&at: &usize| showing.iter().any(|&other| other != at && pool[other].level == pool[at].level);
    showing.iter().copied().filter(is_matched)
}
