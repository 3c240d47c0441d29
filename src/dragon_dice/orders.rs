//! Standing orders: answers that a player has given in advance, so that a turn takes one visit.

use super::catalog::{Effect, Kind};
use super::opponent::{self, losing_first, unit_worth};
use super::rules::{About, Ask, Board, Choice, PieceId, State};
use super::{Source, names};
use crate::game::{Level, OrderKind, Ordered, Orders, Picks, Seat, Stream, text};

/// The order whose setting is the player's own list of dice, first to die first.
pub const OWN_ORDER: &str = "casualty_order";

pub const KINDS: [OrderKind; 5] = [
    OrderKind {
        name: "contest",
        title: "Oppose maneuvers",
        settings: &[("ask", "Ask me"), ("always", "Always"), ("never", "Never")],
        fast: "always",
    },
    OrderKind {
        name: "counter",
        title: "Counter-attack",
        settings: &[("ask", "Ask me"), ("always", "Always"), ("never", "Never")],
        fast: "always",
    },
    OrderKind {
        name: "casualties",
        title: "Casualties",
        settings: &[
            ("ask", "Ask me"),
            ("smallest", "Smallest first"),
            ("magicians", "Keep magicians"),
            ("strongest", "Keep the strongest"),
            ("own", "My own order of dice"),
        ],
        fast: "strongest",
    },
    OrderKind {
        name: "usual",
        title: "Defensive SAIs, abilities and promotions",
        settings: &[("ask", "Ask me"), ("usual", "Take the usual choice")],
        fast: "usual",
    },
    OrderKind {
        name: "safety",
        title: "If an order could lose the game",
        settings: &[("ask", "Ask me instead"), ("follow", "Follow it anyway")],
        fast: "ask",
    },
];

/// A choice that seldom needs thought, whoever's turn it is.
pub fn is_small_choice(ask: &Ask) -> bool {
    use About::*;
    match ask.topic.about {
        Growth(_) | Raise(_) | StandIn(_) | Restore | Reroll | Use(_) | NextSai | Totals | Luggage(_) | Rollers
        | Benched | OwnArmy | Doubled => true,
        // A champion's Logo, and the order of breaths.
        Dragon | DragonsFirst => matches!(ask.topic.source, Some(Source::Sai(_) | Source::Dragon(_))),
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

pub fn usual_choice(state: &State, seat: Seat) -> Option<Picks> {
    opponent::choose(state, seat, Level::Easy, 0, &mut Stream::seeded(0, 0))
}

pub fn shortcuts(state: &State, ask: &Ask) -> &'static [(&'static str, &'static str, &'static str)] {
    match ask.topic.about {
        About::Contest(_) => &[("Always oppose", "contest", "always"), ("Never oppose", "contest", "never")],
        About::CounterAttack { .. } => {
            &[("Always counter", "counter", "always"), ("Never counter", "counter", "never")]
        }
        About::Casualties { .. } => {
            &[("Always lose smallest", "casualties", "smallest"), ("Always keep strongest", "casualties", "strongest")]
        }
        _ if has_usual_choice(&state.board, ask) => &[("Always do the usual", "usual", "usual")],
        _ => &[],
    }
}

pub fn fast_play() -> Orders {
    KINDS.iter().map(|kind| (kind.name.to_owned(), kind.fast.to_owned())).collect()
}

pub fn follow(state: &State, ask: &Ask, orders: &Orders) -> Ordered {
    let board = &state.board;
    let setting = |name: &str| orders.get(name).map_or("ask", String::as_str);
    let say = |choice: Choice| ask.offers.iter().position(|offer| offer.choice == choice).map(|pick| vec![pick]);
    let yes_or_no = |name: &str| match setting(name) {
        "always" => say(Choice::Yes),
        "never" => say(Choice::Pass),
        _ => None,
    };
    let picks = match ask.topic.about {
        About::Contest(_) => yes_or_no("contest"),
        About::CounterAttack { .. } => yes_or_no("counter"),
        About::Casualties { .. } => casualties(board, ask, setting("casualties"), setting(OWN_ORDER)),
        _ if setting("usual") == "usual" && has_usual_choice(board, ask) => usual_choice(state, ask.seat),
        _ => None,
    };
    let Some(picks) = picks else { return Ordered::Ask };
    let choice = picks.first().map_or(Choice::Pass, |&pick| ask.offers[pick].choice);
    danger(state, ask, choice).filter(|_| setting("safety") == "ask").map_or(Ordered::Answer(picks), Ordered::Withheld)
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

pub fn smallest_first(board: &Board, ask: &Ask) -> Picks {
    losing_first(ask, |unit| board.die(unit).health.into())
}

fn casualties(board: &Board, ask: &Ask, policy: &str, own_order: &str) -> Option<Picks> {
    let health = |unit: PieceId| f32::from(board.die(unit).health);
    Some(match policy {
        "smallest" => smallest_first(board, ask),
        "magicians" => {
            losing_first(ask, |unit| health(unit) + if board.die(unit).is_magic_user() { 10.0 } else { 0.0 })
        }
        "strongest" => losing_first(ask, |unit| unit_worth(board, unit)),
        "own" => {
            let listed: Vec<_> = text::split_list(own_order).into_iter().filter_map(names::exactly).collect();
            let place = |unit: PieceId| listed.iter().position(|&thing| thing == names::Thing::Die(board[unit].die));
            losing_first(ask, |unit| place(unit).map_or(1000.0 + health(unit), |place| place as f32))
        }
        _ => return None,
    })
}
