//! Putting a spell or another lasting effect on an army by hand, and ending one.

use itertools::Itertools;

use super::card::{asking, back, effect_lines, effect_name, words};
use super::wishes::{list_id, tool};
use crate::chat::force_taps::ForceTool;
use crate::chat::message::{ListOption, Message, OPTIONS_A_LIST};
use crate::dragon_dice::Source;
use crate::dragon_dice::aid::{ENEMY, KeptForce, OWN, castable_by_hand};
use crate::dragon_dice::rules::{Lasting, Subject, Until};
use crate::library::ForceCard;

const LISTS: [&str; 3] = ["A spell on this army", "On its terrain", "A breath, an SAI or a minor terrain"];

fn value(verb: &str, source: Source) -> String {
    format!("{verb} {}", serde_json::to_string(&source).unwrap_or_default())
}

fn list_of(effect: &Lasting) -> usize {
    match (effect.on, effect.source) {
        (Subject::Terrain(_), _) => 1,
        (_, Source::Spell(_)) => 0,
        _ => 2,
    }
}

pub(super) fn spells(card: &ForceCard) -> Message {
    let list = |number: usize| list_id(card.at(card.place), ForceTool::Spells, "", number);
    let mut message = asking(card, effect_lines(card), "What is put on it? Pick one again to add to it.");
    let castable = castable_by_hand(card.place);
    for (number, placeholder) in LISTS.into_iter().enumerate() {
        let option = |effect: &Lasting| ListOption {
            note: Some(words(card).effect(effect)),
            ..ListOption::new(value("cast", effect.source), effect.source)
        };
        let is_here = |effect: &&Lasting| list_of(effect) == number;
        message = message.with_list(
            &list(number),
            placeholder,
            castable.iter().filter(is_here).map(option).take(OPTIONS_A_LIST),
        );
    }
    let in_force =
        card.board.effects_around(KeptForce::army(card.place)).unique_by(|effect| effect.source).collect_vec();
    let swap = |effect: &&Lasting| {
        match (effect.source, effect.until) {
            (Source::Spell(_), Until::TurnOf(OWN)) => Some(format!("The enemy cast {}", effect.source)),
            (Source::Spell(_), Until::TurnOf(_)) => Some(format!("I cast {}", effect.source)),
            _ => None,
        }
        .map(|label| ListOption::new(value("swap", effect.source), label))
    };
    let ends = in_force
        .iter()
        .map(|effect| ListOption::new(value("end", effect.source), format!("End {}", effect_name(effect))));
    let message = message.with_list(
        &list(LISTS.len()),
        "End one, or say who cast it",
        ends.chain(in_force.iter().filter_map(swap)).take(OPTIONS_A_LIST),
    );
    let has_enemys = card.board.effects.iter().any(|effect| effect.until == Until::TurnOf(ENEMY));
    message.with_buttons(
        has_enemys.then(|| tool(card, ForceTool::EnemysTurn, "End the enemy's spells")).into_iter().chain([back(card)]),
    )
}
