//! Crests, types and abilities: the words in which a die is described. These are a file format.

use enumset::EnumSetType;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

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
    pub(super) fn beats(self, other: Self) -> bool {
        self != Self::Item && (self as u8 + 1) % 5 == other as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum DungeonAbility {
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

impl DungeonAbility {
    pub(super) fn is_for_items(self) -> bool {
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

    /// What it costs, if it is one that its monster uses once a turn.
    pub(super) fn magic_cost(self) -> Option<u8> {
        match self {
            Self::Bolt { cost, .. }
            | Self::Heal { cost, .. }
            | Self::Grow { cost, .. }
            | Self::Destroy { cost, .. } => Some(cost),
            _ => None,
        }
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
