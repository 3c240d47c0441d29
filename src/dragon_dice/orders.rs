//! Standing orders: answers that a player has given in advance, so that a turn takes one visit.

use super::catalog::{Effect, Kind};
use super::opponent::{self, losing_first, unit_worth};
use super::rules::{About, Ask, Board, Choice, PieceId, State};
use super::{Source, names};
use crate::game::{Level, Order, OrderKind, Ordered, Orders, Picks, Seat, Setting, Stream, text};

pub const KINDS: [OrderKind; 5] = [
    OrderKind {
        order: Order::Contest,
        title: "Oppose maneuvers",
        settings: &[(Setting::Ask, "Ask me"), (Setting::Always, "Always"), (Setting::Never, "Never")],
        fast: Setting::Always,
    },
    OrderKind {
        order: Order::Counter,
        title: "Counter-attack",
        settings: &[(Setting::Ask, "Ask me"), (Setting::Always, "Always"), (Setting::Never, "Never")],
        fast: Setting::Always,
    },
    OrderKind {
        order: Order::Casualties,
        title: "Casualties",
        settings: &[
            (Setting::Ask, "Ask me"),
            (Setting::Smallest, "Smallest first"),
            (Setting::Magicians, "Keep magicians"),
            (Setting::Strongest, "Keep the strongest"),
            (Setting::Own, "My own order of dice"),
        ],
        fast: Setting::Strongest,
    },
    OrderKind {
        order: Order::Usual,
        title: "Defensive SAIs, abilities and promotions",
        settings: &[(Setting::Ask, "Ask me"), (Setting::Usual, "Take the usual choice")],
        fast: Setting::Usual,
    },
    OrderKind {
        order: Order::Safety,
        title: "If an order could lose the game",
        settings: &[(Setting::Ask, "Ask me instead"), (Setting::Follow, "Follow it anyway")],
        fast: Setting::Ask,
    },
];

/// A choice that seldom needs thought, whoever's turn it is.
pub(super) fn is_small_choice(ask: &Ask) -> bool {
    match ask.topic.about {
        About::Growth(_)
        | About::Raise(_)
        | About::StandIn(_)
        | About::Restore
        | About::Reroll
        | About::Use(_)
        | About::NextSai
        | About::Totals
        | About::ItemsAlong(_)
        | About::Rollers
        | About::Benched
        | About::OwnArmy
        | About::Doubled => true,
        // A champion's Logo, and the order of breaths.
        About::Dragon | About::DragonsFirst => matches!(ask.topic.source, Some(Source::Sai(_) | Source::Dragon(_))),
        _ => false,
    }
}

/// A small choice, or any that comes in another player's turn and has no order of its own.
fn has_usual_choice(board: &Board, ask: &Ask) -> bool {
    match ask.topic.about {
        About::Contest(_) | About::CounterAttack { .. } | About::Casualties { .. } => false,
        _ => is_small_choice(ask) || (board.turn > 0 && ask.seat != board.marcher),
    }
}

pub(super) fn usual_choice(state: &State, seat: Seat) -> Option<Picks> {
    opponent::choose(state, seat, Level::Easy, 0, &mut Stream::seeded(0, 0))
}

pub(super) fn shortcuts(state: &State, ask: &Ask) -> &'static [(&'static str, Order, Setting)] {
    match ask.topic.about {
        About::Contest(_) => {
            &[("Always oppose", Order::Contest, Setting::Always), ("Never oppose", Order::Contest, Setting::Never)]
        }
        About::CounterAttack { .. } => {
            &[("Always counter", Order::Counter, Setting::Always), ("Never counter", Order::Counter, Setting::Never)]
        }
        About::Casualties { .. } => &[
            ("Always lose smallest", Order::Casualties, Setting::Smallest),
            ("Always keep strongest", Order::Casualties, Setting::Strongest),
        ],
        _ if has_usual_choice(&state.board, ask) => &[("Always do the usual", Order::Usual, Setting::Usual)],
        _ => &[],
    }
}

pub(super) fn fast_play() -> Orders {
    Orders { settings: KINDS.iter().map(|kind| (kind.order, kind.fast)).collect(), casualty_order: None }
}

pub(super) fn follow(state: &State, ask: &Ask, orders: &Orders) -> Ordered {
    let board = &state.board;

    let say = |choice: Choice| ask.offers.iter().position(|offer| offer.choice == choice).map(|pick| vec![pick]);
    let yes_or_no = |order: Order| match orders.setting(order) {
        Setting::Always => say(Choice::Yes),
        Setting::Never => say(Choice::Pass),
        _ => None,
    };
    let picks = match ask.topic.about {
        About::Contest(_) => yes_or_no(Order::Contest),
        About::CounterAttack { .. } => yes_or_no(Order::Counter),
        About::Casualties { .. } => casualties(board, ask, orders),
        _ if orders.setting(Order::Usual) == Setting::Usual && has_usual_choice(board, ask) => {
            usual_choice(state, ask.seat)
        }
        _ => None,
    };
    let Some(picks) = picks else { return Ordered::Ask };
    let choice = picks.first().map_or(Choice::Pass, |&pick| ask.offers[pick].choice);
    match danger(state, ask, choice) {
        Some(why) if orders.setting(Order::Safety) == Setting::Ask => Ordered::Withheld(why),
        _ => Ordered::Answer(picks),
    }
}

/// Why an answer given unseen could throw the game away.
fn danger(state: &State, ask: &Ask, choice: Choice) -> Option<&'static str> {
    let board = &state.board;
    let own_health = || board.armies(ask.seat).map(|army| board.health(board.units(army))).sum::<u16>();
    match (ask.topic.about, choice) {
        (About::Contest(marcher), Choice::Pass) => match marcher.place.terrain().map(|terrain| board[terrain]) {
            Some(terrain) if terrain.face == 7 => Some("this maneuver could capture the terrain."),
            Some(terrain) if terrain.holder == Some(ask.seat) => {
                Some("this maneuver would take your capture from you.")
            }
            _ => None,
        },
        (About::CounterAttack { foe, .. }, Choice::Yes) => {
            let strikes_back = |piece: PieceId| {
                board
                    .die(piece)
                    .sais()
                    .any(|sai| sai.effects().any(|effect| matches!(effect, Effect::StrikeBack | Effect::BashUnit)))
            };
            (4 * board.members(foe).filter(|&piece| strikes_back(piece)).count() >= own_health().into())
                .then_some("their saves could strike back and kill your last units.")
        }
        (About::Totals, Choice::Totals(totals)) if !matches!(ask.topic.source, Some(Source::Sai(_))) => {
            let unsaved = state.rolls().last().map_or(0, |roll| roll.threat.saturating_sub(totals[Kind::Save]));
            (unsaved >= own_health()).then_some("that split would cost your last units.")
        }
        (About::StandIn(unit), Choice::Pass) => {
            (board.die(unit).health >= own_health()).then_some("that is your last unit.")
        }
        _ => None,
    }
}

pub(super) fn smallest_first(board: &Board, ask: &Ask) -> Picks {
    losing_first(ask, |unit| board.die(unit).health.into())
}

fn casualties(board: &Board, ask: &Ask, orders: &Orders) -> Option<Picks> {
    let health = |unit: PieceId| f32::from(board.die(unit).health);
    Some(match orders.setting(Order::Casualties) {
        Setting::Smallest => smallest_first(board, ask),
        Setting::Magicians => {
            losing_first(ask, |unit| health(unit) + if board.die(unit).is_magic_user() { 10.0 } else { 0.0 })
        }
        Setting::Strongest => losing_first(ask, |unit| unit_worth(board, unit)),
        Setting::Own => {
            let listed: Vec<_> = text::split_list(orders.casualty_order.as_deref().unwrap_or_default())
                .into_iter()
                .filter_map(names::exactly)
                .collect();
            let place = |unit: PieceId| listed.iter().position(|&thing| thing == names::Thing::Die(board[unit].die));
            losing_first(ask, |unit| place(unit).map_or(1000.0 + health(unit), |place| place as f32))
        }
        _ => return None,
    })
}
