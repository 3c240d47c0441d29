//! Crests, types and abilities: the words in which a die is described. These are a file format.

use enumset::EnumSetType;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::game::FaceIcon;

const TYPE_EDGE: i8 = 10;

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

impl Crest {
    pub(super) fn icon(self) -> FaceIcon {
        match self {
            Self::Movement => FaceIcon::Maneuver,
            Self::Attack => FaceIcon::Melee,
            Self::Defence => FaceIcon::Save,
            Self::Magic => FaceIcon::Magic,
            Self::Trap => FaceIcon::Trap,
        }
    }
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

    /// What it adds to the power of an attack on `other`.
    pub(super) fn edge_over(self, other: Self) -> i8 {
        if self.beats(other) {
            TYPE_EDGE
        } else if other.beats(self) {
            -TYPE_EDGE
        } else {
            0
        }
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
    Gate,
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
                | Self::Gate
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
            Self::Gate => "When summoned, its square becomes a gate, one step from every other gate.".to_owned(),
        }
    }

    /// For an entry of a list, beside the die's crests.
    pub(super) fn gist(self) -> String {
        match self {
            Self::Flies => "flies".to_owned(),
            Self::Tunnels => "tunnels under monsters".to_owned(),
            Self::Archer => "can attack flyers".to_owned(),
            Self::Swift(steps) => format!("{steps} steps a crest"),
            Self::Rally(kind) => format!("+10 ATK for every {kind}"),
            Self::Grounds => "grounds all flyers".to_owned(),
            Self::Bounty { crest, count } => format!("brings {count} {crest}"),
            Self::Mend(amount) => format!("arrives healing {amount}"),
            Self::Limb => "limb of the set".to_owned(),
            Self::Head => "wins with four limbs".to_owned(),
            Self::Fury(most) => format!("up to +{} for attack crests", 10 * u16::from(most)),
            Self::Ward { crest, cost, amount } => format!("wards {amount} for {cost} {crest}"),
            Self::Bolt { cost, amount, .. } => format!("deals {amount} for {cost} magic"),
            Self::Heal { cost, amount, .. } => format!("heals {amount} for {cost} magic"),
            Self::Grow { cost, amount } => format!("+{amount} ATK for {cost} magic"),
            Self::Destroy { cost, .. } => format!("destroys for {cost} magic"),
            Self::Restores(amount) => format!("heals {amount}"),
            Self::Harms(amount) => format!("deals {amount}"),
            Self::Sharpens(amount) => format!("gives +{amount} ATK"),
            Self::Repels => "sends a monster back".to_owned(),
            Self::Drains(crest) => format!("takes 1 {crest}"),
            Self::Slows => "doubles the cost of steps".to_owned(),
            Self::Explodes => "destroys every piece".to_owned(),
            Self::Gate => "opens a gate".to_owned(),
        }
    }
}
