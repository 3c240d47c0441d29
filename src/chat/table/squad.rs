//! Picking a force from a squad.

use itertools::Itertools;

use crate::chat::button::ButtonId;
use crate::chat::message::{Button, ListOption, Look, Message};
use crate::dragon_dice::roster::Squad;
use crate::dragon_dice::{DragonDice, Settings};
use crate::game::{Line, Sort};
use crate::store::TableId;
use crate::table::Table;

pub(super) fn offer(table: &Table) -> Option<Button> {
    let is_dealt = table.plays(&DragonDice) && Settings::of(table.settings()).ok()?.rules.format_row().is_dealt;
    (is_dealt && !table.has_begun())
        .then(|| Button::new(&ButtonId::Squad(table.id()), "Pick from my squad", Look::Main))
}

/// For a player who is offered a force, and may want another.
pub(super) fn other_forces(table: &Table, asked: Sort) -> Option<&'static str> {
    if offer(table).is_some() {
        Some("You play 36 of your squad's 45 health. Until you pick, a monster, a large and a medium die sit out.")
    } else if table.charter().is_some() && !table.has_begun() {
        Some("To play another force in this game, use /join roster:.")
    } else if asked == Sort::Force {
        Some("Or bring your own with /join roster:.")
    } else {
        None
    }
}

pub fn bench(table: TableId, squad: &Squad) -> Message {
    let spare = squad.spare_health();
    let options = squad.dice().iter().enumerate().map(|(at, die)| ListOption {
        note: Some(
            format!("{} · {}", die.class, die.sais().unique().map(|sai| sai.to_string()).join(", "))
                .trim_end_matches([' ', '·'])
                .to_owned(),
        ),
        ..ListOption::new(at, format!("{die} ({})", die.health))
    });
    Message::of([
        Line::strong(format!("Tick {spare} health to sit this game out. The rest is your force.")),
        Line::detail("For other terrains or dragons, save a roster of these dice and bring it with /join."),
    ])
    .with_ticks(&ButtonId::Squad(table), format!("{spare} health to leave out"), options, (1, spare.into()))
}
