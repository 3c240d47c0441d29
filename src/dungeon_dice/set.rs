//! A box of dice, and pools drawn from it. Games store their dice, so `Die` is a file format.

use std::sync::LazyLock;

use enumset::EnumSetType;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::game::{Refusal, Rollable, text};

pub const POOL_SIZE: usize = 15;
const MOST_DICE: usize = 300;

#[derive(Debug, EnumSetType, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Crest {
    Movement,
    Attack,
    #[serde(alias = "defense")]
    #[strum(to_string = "defence", serialize = "defense")]
    Defence,
    Magic,
    Trap,
}

/// Each of the first five beats the next, and Warrior beats Dragon.
#[derive(Debug, EnumSetType, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(ascii_case_insensitive)]
pub enum Type {
    Dragon,
    Spellcaster,
    Zombie,
    Beast,
    Warrior,
    Item,
}

impl Type {
    pub fn beats(self, other: Self) -> bool {
        self != Self::Item && (self as u8 + 1) % 5 == other as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Ability {
    Flies,
    Tunnels,
    Archer,
    Swift(u8),
    Rally(Type),
    Grounds,
    Bounty { crest: Crest, count: u8 },
    Mend(u8),
    Limb,
    Head,
    Fury(u8),
    Ward { crest: Crest, cost: u8, amount: u8 },
    Bolt { cost: u8, range: u8, amount: u8 },
    Heal { cost: u8, range: u8, amount: u8 },
    Grow { cost: u8, amount: u8 },
    Destroy { cost: u8, range: u8 },
    Restores(u8),
    Harms(u8),
    Sharpens(u8),
    Repels,
    Drains(Crest),
    Slows,
    Explodes,
}

impl Ability {
    fn is_for_items(self) -> bool {
        matches!(
            self,
            Self::Restores(_)
                | Self::Harms(_)
                | Self::Sharpens(_)
                | Self::Repels
                | Self::Drains(_)
                | Self::Slows
                | Self::Explodes
        )
    }

    pub fn text(self) -> String {
        match self {
            Self::Flies => {
                "Flies: a step costs 2, it passes over walkers, and only flyers and archers can attack it.".to_owned()
            }
            Self::Tunnels => "Tunnels under any monster.".to_owned(),
            Self::Archer => "Can attack flyers.".to_owned(),
            Self::Swift(steps) => format!("Takes {steps} steps for each crest."),
            Self::Rally(kind) => format!("Every {kind} on the field, on either side, has 10 more ATK."),
            Self::Grounds => "While it stands, nothing flies.".to_owned(),
            Self::Bounty { crest, count } => format!("When summoned, gives {count} {crest}."),
            Self::Mend(amount) => format!("When summoned, heals each ally by {amount}."),
            Self::Limb => "One of the four limbs of the five-part set.".to_owned(),
            Self::Head => "Summoning it while four different limbs of yours stand wins the game.".to_owned(),
            Self::Fury(most) => format!("Each extra attack crest adds 10 to its attack, up to {most} of them."),
            Self::Ward { crest, cost, amount } => {
                format!("When attacked, may pay {cost} {crest} to take {amount} less, in place of guarding.")
            }
            Self::Bolt { cost, range, amount } => {
                format!("Once a turn, for {cost} magic, deals {amount} to an enemy within {range} squares.")
            }
            Self::Heal { cost, range, amount } => {
                format!("Once a turn, for {cost} magic, heals an ally within {range} squares by {amount}.")
            }
            Self::Grow { cost, amount } => format!("Once a turn, for {cost} magic, gains {amount} ATK."),
            Self::Destroy { cost, range } => {
                format!("Once a turn, for {cost} magic, destroys an enemy piece within {range} squares.")
            }
            Self::Restores(amount) => format!("Heals the monster that steps on it by {amount}."),
            Self::Harms(amount) => format!("Deals {amount} to the monster that steps on it."),
            Self::Sharpens(amount) => format!("The monster that steps on it gains {amount} ATK."),
            Self::Repels => "Sends the monster that steps on it back to where its move began.".to_owned(),
            Self::Drains(crest) => format!("The owner of the monster that steps on it loses 1 {crest} crest."),
            Self::Slows => "Until something steps on it, all movement costs double.".to_owned(),
            Self::Explodes => "When something steps on it, every monster and item is destroyed.".to_owned(),
        }
    }
}

/// The faces that are not summons, written `2 movement, 1 attack`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Crests(pub Vec<(u8, Crest)>);

impl TryFrom<String> for Crests {
    type Error = String;
    fn try_from(list: String) -> Result<Self, String> {
        let face = |entry: &str| {
            let (count, crest) = text::count_and_name(entry);
            let face = u8::try_from(count).ok().filter(|count| (1..=9).contains(count)).zip(crest.parse().ok());
            face.ok_or(format!(
                "“{entry}” is not a face. Write a count from 1 to 9, then movement, attack, defence, magic or trap"
            ))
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
pub struct Die {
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
    pub ability: Option<Ability>,
}

impl Die {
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

    fn fault(&self) -> Option<&'static str> {
        let is_item = self.kind == Type::Item;
        let faults = [
            (
                text::words(&self.name).is_empty()
                    || self.name != text::tidy_name(&self.name, 24)
                    || self.name.contains([',', ';', '(', ')']),
                "needs a name of 1 to 24 characters, with no commas or brackets",
            ),
            (!(1..=4).contains(&self.level), "needs a level from 1 to 4"),
            (
                self.crests.0.len() != usize::from(self.level) + 1,
                "needs one more crest face than its level; the rest of its six are summons",
            ),
            (!is_item && self.hp == 0, "needs some hp"),
            (
                self.ability.is_some_and(Ability::is_for_items) != is_item,
                "must have an item's ability if it is an item, and not otherwise",
            ),
            (
                matches!(self.ability, Some(Ability::Swift(0) | Ability::Fury(4..))),
                "needs a swift of at least 1, or a fury of at most 3",
            ),
        ];
        faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
    }
}

impl Rollable for Die {
    fn name(&self) -> &str {
        &self.name
    }
    fn sides(&self) -> u8 {
        6
    }
    fn face_name(&self, face: u8) -> String {
        self.face(face).map_or("summon".to_owned(), |(count, crest)| format!("{count} {crest}"))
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
    pub dice: Vec<Die>,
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
        let set: Self =
            text::from_toml(file).map_err(|why| Refusal::new(format!("That set cannot be read: {why}.")))?;
        if set.dice.len() > MOST_DICE || set.starters.is_empty() {
            return Err(Refusal::new(format!("A set has at most {MOST_DICE} dice, and at least one starter pool.")));
        }
        let twins = set
            .dice
            .iter()
            .duplicates_by(|die| text::words(&die.name))
            .map(|die| format!("{} is there twice.", die.name));
        let faults = set
            .dice
            .iter()
            .filter_map(|die| Some(format!("“{}” {}.", text::clip(&die.name, 30), die.fault()?)))
            .chain(twins);
        let faults =
            faults
                .chain(set.starters.iter().filter_map(|starter| {
                    Some(format!("Starter {}: {}", starter.name, set.pool(&starter.dice).err()?))
                }))
                .take(8)
                .join("\n");
        if faults.is_empty() { Ok(set) } else { Err(Refusal::new(faults)) }
    }

    pub fn die(&self, name: &str) -> Result<&Die, Refusal> {
        text::find_named(&self.dice, name, |die| &die.name, "die")
    }

    /// Any number of dice up to a pool's.
    pub fn list(&self, list: &str) -> Result<Vec<Die>, Refusal> {
        let mut dice = Vec::new();
        for (count, name) in text::split_list(list)
            .into_iter()
            .map(|entry| text::count_and_name(entry.trim_start_matches(['-', '•', ' '])))
        {
            if count > POOL_SIZE - dice.len() {
                return Err(Refusal::new(format!("A pool has exactly {POOL_SIZE} dice, and that is more.")));
            }
            dice.extend(std::iter::repeat_n(self.die(&name)?.clone(), count));
        }
        Ok(dice)
    }

    pub fn pool(&self, list: &str) -> Result<Vec<Die>, Refusal> {
        let dice = self.list(list)?;
        if dice.len() == POOL_SIZE {
            Ok(dice)
        } else {
            Err(Refusal::new(format!(
                "A pool has exactly {POOL_SIZE} dice, and that has {}. Add more with /dungeon pool.",
                dice.len()
            )))
        }
    }
}
