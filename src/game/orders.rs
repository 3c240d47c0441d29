//! Standing orders: answers that a player gives in advance. They are stored, and posted buttons name them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::prompt::Picks;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Order {
    Contest,
    Counter,
    Casualties,
    Usual,
    Safety,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Setting {
    #[default]
    Ask,
    Always,
    Never,
    Smallest,
    Magicians,
    Strongest,
    Own,
    Usual,
    Follow,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Orders {
    /// The player's own list of dice, first to die first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub casualty_order: Option<String>,
    #[serde(flatten)]
    pub settings: BTreeMap<Order, Setting>,
}

/// One change to a player's orders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OrderChange {
    Set(Order, Setting),
    Clear(Order),
    CasualtyOrder(Option<String>),
}

impl Orders {
    pub fn setting(&self, order: Order) -> Setting {
        self.settings.get(&order).copied().unwrap_or_default()
    }

    pub fn apply(&mut self, changes: &[OrderChange]) {
        for change in changes {
            match change {
                OrderChange::Set(order, setting) => _ = self.settings.insert(*order, *setting),
                OrderChange::Clear(order) => _ = self.settings.remove(order),
                OrderChange::CasualtyOrder(list) => self.casualty_order.clone_from(list),
            }
        }
    }

    /// These orders, with `others` in their place wherever those say anything.
    pub fn overridden_by(mut self, others: &Self) -> Self {
        self.settings.extend(&others.settings);
        Self { casualty_order: others.casualty_order.clone().or(self.casualty_order), ..self }
    }
}

/// What a player's orders make of a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ordered {
    Answer(Picks),
    Ask,
    /// An order covers it, but following it could lose the game.
    Withheld(&'static str),
}

/// One standing order that a game lets a player give.
pub struct OrderKind {
    pub order: Order,
    pub title: &'static str,
    /// Each setting with its label. The first is the default.
    pub settings: &'static [(Setting, &'static str)],
    /// The setting in fast play.
    pub fast: Setting,
}

impl OrderKind {
    pub fn label(&self, setting: Setting) -> Option<&'static str> {
        self.settings.iter().find(|(known, _)| *known == setting).map(|(_, label)| *label)
    }

    pub fn fast_play(kinds: &[Self]) -> Vec<OrderChange> {
        kinds.iter().map(|kind| OrderChange::Set(kind.order, kind.fast)).collect()
    }
}
