//! The pieces that a league's messages share.

use crate::chat::button::{ButtonId, LeagueTap};
use crate::chat::message::{Button, Look};
use crate::chat::table::bank_rule;
use crate::game::Line;
use crate::league::{DropOuts, Fixture, Hindrance, League, Season, Slot, SlotHolder, Terms, Verdict};
use crate::store::LeagueId;

pub(super) fn button(league: LeagueId, tap: LeagueTap, label: impl Into<String>, look: Look) -> Button {
    Button::new(&ButtonId::League(league, tap), label, look)
}

pub(super) fn name(slot: &Slot) -> String {
    match slot.holder {
        SlotHolder::Computer => format!("Computer for {}", slot.person.name),
        SlotHolder::Person | SlotHolder::Nobody => slot.person.name.clone(),
    }
}

pub(super) fn pairing(season: &Season, fixture: &Fixture) -> String {
    season.sides(fixture).map(name).join(" v ")
}

/// None while it has no result. It keeps the names that the slots have now.
pub(super) fn result(season: &Season, fixture: &Fixture) -> Option<String> {
    let names = season.sides(fixture).map(|slot| &slot.person.name);
    Some(match fixture.verdict? {
        Verdict::Won(side) => format!("{} beat {}", names[side], names[1 - side]),
        Verdict::Drawn => format!("{} and {} drew", names[0], names[1]),
        Verdict::Unplayed => format!("{} v {} counts for neither", names[0], names[1]),
    })
}

pub(super) fn division_title(season: &Season, division: usize) -> String {
    if season.divisions() > 1 { format!("Division {}", division + 1) } else { format!("Season {}", season.number) }
}

pub(super) fn drop_out_rule(drop_outs: DropOuts) -> &'static str {
    match drop_outs {
        DropOuts::Substitute => "A player who drops out is replaced by a substitute, or else by the computer.",
        DropOuts::Computer => "The computer plays on for a player who drops out.",
        DropOuts::Forfeit => "A player who drops out forfeits the rest of their games.",
    }
}

pub(super) fn hindrance(hindrance: Hindrance) -> &'static str {
    match hindrance {
        Hindrance::Permission => {
            "I cannot open the games' threads. I need the permission Create Public Threads here, and to post. No game is lost, and I keep trying."
        }
        Hindrance::ThreadLimit => {
            "This server is at Discord's limit on active threads. Close some old ones. No game is lost, and I keep trying."
        }
    }
}

/// What someone who joins is in for.
pub(super) fn terms(league: &League) -> Vec<Line> {
    let Terms { rules, size, each_turn, days, drop_outs } = league.terms;
    let gist = rules.format.map(|format| format!(" {}", format.row().gist)).unwrap_or_default();
    vec![
        Line::plain(format!("{size} health, {rules}.{gist}")),
        Line::plain(format!(
            "You play each other player of your division once: up to five games, all at the same time, within {days} days."
        )),
        Line::detail(format!("{} {} Hints are off.", bank_rule(each_turn), drop_out_rule(drop_outs))),
    ]
}
