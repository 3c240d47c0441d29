//! Standing orders: answers that a player has given in advance, so that a turn takes one visit.

use super::catalog::{Effect, Kind};
use super::opponent::{self, losing_first, unit_worth};
use super::rules::{About, Ask, Board, Choice, PieceId, State, Step};
use super::{Source, names};
use crate::game::{Level, Order, OrderKind, Ordered, Orders, Picks, Seat, Setting, Stream, text};

const BY_TURN: &[(Setting, &str)] = &[
    (Setting::Ask, "Ask me"),
    (Setting::Theirs, "Choose for me in others' turns"),
    (Setting::Usual, "Choose for me in every turn"),
];

pub const KINDS: [OrderKind; 8] = [
    OrderKind {
        order: Order::Contest,
        title: "Oppose maneuvers",
        settings: &[(Setting::Ask, "Ask me"), (Setting::Always, "Always"), (Setting::Never, "Never")],
    },
    OrderKind {
        order: Order::Counter,
        title: "Counter-attack",
        settings: &[(Setting::Ask, "Ask me"), (Setting::Always, "Always"), (Setting::Never, "Never")],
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
    },
    OrderKind {
        order: Order::OwnCasualties,
        title: "Casualties in my own turn",
        settings: &[(Setting::Ask, "Ask me"), (Setting::Follow, "As in others' turns")],
    },
    OrderKind { order: Order::Sais, title: "Defensive SAIs and abilities", settings: BY_TURN },
    OrderKind { order: Order::Cantrips, title: "Cantrips", settings: BY_TURN },
    OrderKind { order: Order::Promotions, title: "Promotions and recruits", settings: BY_TURN },
    OrderKind {
        order: Order::Safety,
        title: "If an order could lose the game",
        settings: &[(Setting::Ask, "Ask me instead"), (Setting::Follow, "Follow it anyway")],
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

fn is_anothers_turn(board: &Board, seat: Seat) -> bool {
    board.turn > 0 && seat != board.marcher
}

/// The order that can answer a question. Whatever else comes in another player's turn counts with the SAIs.
fn order_for(state: &State, ask: &Ask) -> Option<Order> {
    Some(match (ask.topic.about, state.steps().last()) {
        (About::Contest(_), _) => Order::Contest,
        (About::CounterAttack { .. }, _) => Order::Counter,
        (About::Casualties { .. }, _) => Order::Casualties,
        (_, Some(Step::Announce(list))) if list.cantrip => Order::Cantrips,
        (About::Raise(_) | About::Restore, _) | (_, Some(Step::Grow { .. } | Step::GrowEach { .. })) => {
            Order::Promotions
        }
        _ if is_small_choice(ask) || is_anothers_turn(&state.board, ask.seat) => Order::Sais,
        _ => return None,
    })
}

pub(super) fn usual_choice(state: &State, seat: Seat) -> Option<Picks> {
    opponent::choose(state, seat, Level::Easy, 0, &mut Stream::seeded(0, 0))
}

/// The orders that a question offers, to answer it and its like from now on.
pub(super) fn offered(state: &State, ask: &Ask) -> &'static [(&'static str, Order, Setting)] {
    const USUAL: &str = "Always do the usual";
    let Some(order) = order_for(state, ask) else { return &[] };
    match (order, is_anothers_turn(&state.board, ask.seat)) {
        (Order::Contest, _) => {
            &[("Always oppose", Order::Contest, Setting::Always), ("Never oppose", Order::Contest, Setting::Never)]
        }
        (Order::Counter, _) => {
            &[("Always counter", Order::Counter, Setting::Always), ("Never counter", Order::Counter, Setting::Never)]
        }
        (Order::Casualties, _) => &[
            ("Always lose smallest", Order::Casualties, Setting::Smallest),
            ("Always keep strongest", Order::Casualties, Setting::Strongest),
        ],
        (Order::Sais, true) => &[(USUAL, Order::Sais, Setting::Theirs)],
        (Order::Sais, false) => &[(USUAL, Order::Sais, Setting::Usual)],
        (Order::Cantrips, true) => &[(USUAL, Order::Cantrips, Setting::Theirs)],
        (Order::Promotions, true) => &[(USUAL, Order::Promotions, Setting::Theirs)],
        (Order::Promotions, false) => &[(USUAL, Order::Promotions, Setting::Usual)],
        _ => &[],
    }
}

pub(super) fn follow(state: &State, ask: &Ask, orders: &Orders) -> Ordered {
    let Some(order) = order_for(state, ask) else { return Ordered::Ask };
    let is_theirs = is_anothers_turn(&state.board, ask.seat);
    let say = |choice: Choice| ask.offers.iter().position(|offer| offer.choice == choice).map(|pick| vec![pick]);
    let picks = match (order, orders.setting(order)) {
        (Order::Casualties, _) if is_theirs || orders.setting(Order::OwnCasualties) == Setting::Follow => {
            casualties(&state.board, ask, orders)
        }
        (Order::Contest | Order::Counter, Setting::Always) => say(Choice::Yes),
        (Order::Contest | Order::Counter, Setting::Never) => say(Choice::Pass),
        (_, Setting::Usual) => usual_choice(state, ask.seat),
        (_, Setting::Theirs) if is_theirs => usual_choice(state, ask.seat),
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
