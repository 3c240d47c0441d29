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
    /// Whether the order for casualties holds in the player's own turn too.
    OwnCasualties,
    Sais,
    Cantrips,
    Promotions,
    /// The three above as one switch. Stored orders and posted buttons name it, and it is never kept.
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
    /// The usual choice, in every turn.
    Usual,
    /// The usual choice, in other players' turns.
    Theirs,
    Follow,
}

const FAST_PLAY: [(Order, Setting); 8] = [
    (Order::Contest, Setting::Always),
    (Order::Counter, Setting::Always),
    (Order::Casualties, Setting::Strongest),
    (Order::OwnCasualties, Setting::Ask),
    (Order::Sais, Setting::Theirs),
    (Order::Cantrips, Setting::Theirs),
    (Order::Promotions, Setting::Theirs),
    (Order::Safety, Setting::Ask),
];

/// Fast play as it was stored while it also answered in the player's own turn.
const FORMER_FAST_PLAY: [(Order, Setting); 5] = [
    (Order::Contest, Setting::Always),
    (Order::Counter, Setting::Always),
    (Order::Casualties, Setting::Strongest),
    (Order::Usual, Setting::Usual),
    (Order::Safety, Setting::Ask),
];

impl Order {
    /// Whether setting it sets that one.
    pub fn covers(self, other: Self) -> bool {
        self == other || (self == Self::Usual && matches!(other, Self::Sais | Self::Cantrips | Self::Promotions))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredOrders")]
pub struct Orders {
    /// The player's own list of dice, first to die first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub casualty_order: Option<String>,
    /// These were the former fast play, and the player has not changed them since.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub were_converted: bool,
    #[serde(flatten)]
    pub settings: BTreeMap<Order, Setting>,
}

#[derive(Deserialize)]
struct StoredOrders {
    casualty_order: Option<String>,
    #[serde(default)]
    were_converted: bool,
    #[serde(flatten)]
    settings: BTreeMap<Order, Setting>,
}

impl From<StoredOrders> for Orders {
    fn from(StoredOrders { casualty_order, were_converted, settings }: StoredOrders) -> Self {
        let holds = |&(order, setting): &(Order, Setting)| settings.get(&order).copied().unwrap_or_default() == setting;
        if FORMER_FAST_PLAY.iter().all(holds) {
            return Self { casualty_order, were_converted: true, ..Self::fast_play() };
        }
        let mut orders = Self { casualty_order, were_converted, settings: BTreeMap::new() };
        for (order, setting) in settings {
            orders.set(order, setting);
        }
        orders
    }
}

/// One change to a player's orders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OrderChange {
    Set(Order, Setting),
    Clear(Order),
    CasualtyOrder(Option<String>),
}

impl OrderChange {
    pub fn fast_play() -> Vec<Self> {
        FAST_PLAY.map(|(order, setting)| Self::Set(order, setting)).into()
    }

    /// An order given at a question, which must then hold for that question, whoever's turn it is.
    pub fn always(order: Order, setting: Setting) -> Vec<Self> {
        let mut changes = vec![Self::Set(order, setting)];
        if order == Order::Casualties {
            changes.push(Self::Set(Order::OwnCasualties, Setting::Follow));
        }
        changes
    }
}

impl Orders {
    pub fn fast_play() -> Self {
        Self { settings: FAST_PLAY.into(), ..Self::default() }
    }

    pub fn setting(&self, order: Order) -> Setting {
        self.settings.get(&order).copied().unwrap_or_default()
    }

    fn set(&mut self, order: Order, setting: Setting) {
        match order {
            Order::Usual => {
                let cantrips = if setting == Setting::Usual { Setting::Theirs } else { setting };
                self.settings.extend([
                    (Order::Sais, setting),
                    (Order::Cantrips, cantrips),
                    (Order::Promotions, setting),
                ]);
            }
            // It holds in every turn, unless the player has said otherwise.
            Order::Casualties => {
                self.settings.insert(order, setting);
                self.settings.entry(Order::OwnCasualties).or_insert(Setting::Follow);
            }
            _ => _ = self.settings.insert(order, setting),
        }
    }

    pub fn apply(&mut self, changes: &[OrderChange]) {
        for change in changes {
            self.were_converted = false;
            match change {
                OrderChange::Set(order, setting) => self.set(*order, *setting),
                OrderChange::Clear(order) => _ = self.settings.remove(order),
                OrderChange::CasualtyOrder(list) => self.casualty_order.clone_from(list),
            }
        }
    }

    /// These orders, with `others` in their place wherever those say anything.
    pub fn overridden_by(mut self, others: &Self) -> Self {
        self.settings.extend(&others.settings);
        self.were_converted |= others.were_converted;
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
}

impl OrderKind {
    pub fn label(&self, setting: Setting) -> Option<&'static str> {
        self.settings.iter().find(|(known, _)| *known == setting).map(|(_, label)| *label)
    }

    /// The label of its setting in fast play.
    pub fn in_fast_play(&self) -> Option<&'static str> {
        self.label(Orders::fast_play().setting(self.order))
    }
}
