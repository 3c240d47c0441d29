//! Attacks, abilities and items, as a book describes them. These are a file format.

use serde::{Deserialize, Deserializer, Serialize};
use strum::Display;

use super::rolls::DiceRoll;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
pub enum Stat {
    Armor,
    Speed,
    MaxHealth,
    MaxMana,
    HitDice,
    DamageDice,
    CheckDice,
    RerollOnes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum AbilityEffect {
    Damage(DiceRoll),
    Heal(DiceRoll),
    Change {
        stat: Stat,
        by: i8,
    },
    Push(u8),
    Dash(u8),
    /// The target's space hurts whoever starts a turn or ends a move there.
    Hazard(DiceRoll),
}

/// A Training, a Spell and an item can each be used once a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
pub enum AbilityKind {
    Attack,
    Always,
    Training,
    Spell,
    Item,
    #[default]
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    #[default]
    Main,
    Bonus,
    /// At the start of the creature's turn.
    Automatic,
    /// An item that rolls a missed attack again.
    AfterAMiss,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AbilityTarget {
    #[default]
    #[serde(rename = "self")]
    Own,
    Ally,
    Enemy,
    /// Every enemy in range, each rolled for separately.
    Enemies,
}

fn one() -> u8 {
    1
}

/// A count, or `2d6` as a sheet has it.
#[derive(Deserialize)]
#[serde(untagged, expecting = "the dice to hit must be a number from 0 to 255, or such as \"2d6\"")]
enum HitDice {
    Count(u8),
    Written(String),
}

impl HitDice {
    fn count<E: serde::de::Error>(self) -> Result<u8, E> {
        match self {
            Self::Count(count) => Ok(count),
            Self::Written(roll) => DiceRoll::try_from(roll).and_then(DiceRoll::to_hit).map_err(E::custom),
        }
    }
}

fn dice_to_hit<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    HitDice::deserialize(from)?.count()
}

fn some_dice_to_hit<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u8>, D::Error> {
    Option::<HitDice>::deserialize(from)?.map(HitDice::count).transpose()
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an ability")]
pub struct FlagonAbility {
    pub name: String,
    #[serde(default)]
    pub kind: AbilityKind,
    #[serde(default)]
    pub action: Timing,
    #[serde(default)]
    pub mana: u8,
    #[serde(default)]
    pub health: u8,
    #[serde(default)]
    pub target: AbilityTarget,
    #[serde(default = "one")]
    pub range: u8,
    /// The dice to hit, if it must.
    #[serde(default, deserialize_with = "some_dice_to_hit")]
    pub hit: Option<u8>,
    pub effects: Vec<AbilityEffect>,
    #[serde(default = "one")]
    pub rounds: u8,
    #[serde(default)]
    pub stacks: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub name: String,
    #[serde(deserialize_with = "dice_to_hit")]
    pub hit: u8,
    pub damage: DiceRoll,
    #[serde(default = "one")]
    pub range: u8,
}

impl From<&Attack> for FlagonAbility {
    fn from(attack: &Attack) -> Self {
        let Attack { name, hit, damage, range } = attack.clone();
        Self {
            name,
            kind: AbilityKind::Attack,
            action: Timing::Main,
            mana: 0,
            health: 0,
            target: AbilityTarget::Enemy,
            range,
            hit: Some(hit),
            effects: vec![AbilityEffect::Damage(damage)],
            rounds: 1,
            stacks: false,
        }
    }
}

impl FlagonAbility {
    /// Why it cannot be used between fights, where there are no enemies, spaces or turns.
    pub fn needs_a_fight(&self) -> Option<&'static str> {
        let is_on_the_grid = |effect: &AbilityEffect| {
            matches!(effect, AbilityEffect::Push(_) | AbilityEffect::Dash(_) | AbilityEffect::Hazard(_))
        };
        match (self.kind, self.action, self.target) {
            (AbilityKind::Always, ..) => Some("is always on"),
            (_, Timing::Automatic, _) => Some("works by itself, at the start of each turn of a fight"),
            (_, Timing::AfterAMiss, _) => Some("needs a missed attack"),
            (.., AbilityTarget::Enemy | AbilityTarget::Enemies) => Some("needs an enemy"),
            _ if self.effects.iter().all(is_on_the_grid) => Some("needs the spaces of a fight"),
            _ => None,
        }
    }

    /// The rules that it breaks, each as the end of a sentence that begins with its name.
    pub(super) fn broken_rules(&self) -> Vec<&'static str> {
        let mut broken = Vec::new();
        if self.rounds == 0 || self.range == 0 {
            broken.push("needs rounds and range of at least 1");
        }
        if self.action == Timing::AfterAMiss && self.kind != AbilityKind::Item {
            broken.push("can be used after a miss only if it is an item");
        }
        let is_passive = self.kind == AbilityKind::Always || self.action == Timing::Automatic;
        if is_passive && (self.target != AbilityTarget::Own || self.hit.is_some() || self.mana > 0 || self.health > 0) {
            broken.push("is always on or automatic, so it can have no target, roll to hit or cost");
        }
        let only_changes = self.effects.iter().all(|effect| matches!(effect, AbilityEffect::Change { .. }));
        if self.kind == AbilityKind::Always && !only_changes {
            broken.push("is always on, so its effects must all be changes");
        }
        broken
    }
}
