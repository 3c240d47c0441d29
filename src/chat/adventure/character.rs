//! Joining an adventure, and a player's own sheet.

use itertools::Itertools;

use super::panel::panel;
use super::parts::{attacks, creature_option, figures, id, tool};
use crate::chat::adventure_taps::{AdventureTap, AdventureTool, CreatureTool, ON, mark};
use crate::chat::message::{Button, ListOption, Look, Message, OPTIONS_A_LIST};
use crate::flagon_dice::ability::FlagonAbility;
use crate::flagon_dice::adventure::Adventure;
use crate::flagon_dice::book::Class;
use crate::flagon_dice::creature::Creature;
use crate::flagon_dice::{FlagonDice, character_sheet, cost, effects};
use crate::game::{Line, Sheet};
use crate::library::CharacterShown;
use crate::table::Table;

/// More are only in the list.
const MOST_DESCRIBED: usize = 8;

/// The ways in, for a public message. There are none while anybody is asked something, or at another game.
pub fn between_fights(table: &Table) -> Vec<Button> {
    if !table.is_open() || !table.plays(&FlagonDice) {
        return Vec::new();
    }
    let adventure = table.saved_game().and_then(|saved| Adventure::load(saved).ok());
    let Some(adventure) = adventure.filter(|adventure| adventure.fight.is_none() && adventure.called.is_empty()) else {
        return Vec::new();
    };
    let rest = adventure.needs_rest().then(|| tool(AdventureTool::Rest, "Rest", Look::Main));
    let join = tool(AdventureTool::Classes, "Join", if rest.is_some() { Look::Quiet } else { Look::Main });
    let own = (!adventure.creatures.is_empty()).then(|| tool(AdventureTool::Character, "My sheet", Look::Quiet));
    rest.into_iter().chain([join]).chain(own).chain([tool(AdventureTool::Panel, "Game master", Look::Quiet)]).collect()
}

fn described(class: &Class) -> [Line; 3] {
    let skills = class.skills.keys().join(", ");
    let abilities = class.abilities.iter().map(|ability| format!(", {}", ability.name)).join("");
    [
        Line::plain(&class.role),
        Line::plain(format!("{}. Good at {skills}.", figures(class))),
        Line::plain(format!("{}{abilities}.", attacks(class))),
    ]
}

fn with_classes(message: Message, adventure: &Adventure, placeholder: &str) -> Message {
    let option =
        |class: &Class| ListOption { note: Some(class.role.clone()), ..ListOption::new(&class.name, &class.name) };
    let options = adventure.book().classes.iter().rev().take(OPTIONS_A_LIST).rev().map(option);
    message.with_list(&id(AdventureTap::Plain(AdventureTool::TakeClass)), placeholder, options)
}

/// `own` is the class that the reader plays here already.
pub fn classes(adventure: &Adventure, own: Option<&str>) -> Message {
    let mut sheet = Sheet::titled("The classes");
    for class in adventure.book().classes.iter().take(MOST_DESCRIBED) {
        sheet.section(&class.name, described(class));
    }
    "/flagon book has every ability, and /flagon character gives your own name and skills."
        .clone_into(&mut sheet.footer);
    sheet.lines.extend(own.map(|own| Line::strong(format!("You play the {own}."))));
    with_classes(Message::showing(sheet), adventure, if own.is_some() { "Change to…" } else { "Join as…" })
}

pub fn character(shown: &CharacterShown) -> Message {
    match shown {
        CharacterShown::InParty(adventure, hero) => in_party(adventure, *hero),
        CharacterShown::GameMaster(adventure) => {
            panel(adventure, Some("You are the game master, and have no character. To have one too, use /flagon join."))
        }
        CharacterShown::Outside { saved: Some(hero), adventure, can_join: true } => {
            with_classes(saved_character(hero), adventure, "Join as…")
        }
        CharacterShown::Outside { saved: Some(hero), .. } => saved_character(hero),
        CharacterShown::Outside { saved: None, adventure, can_join } => {
            let message =
                Message { lines: vec![Line::plain("You have no character yet.")], ..classes(adventure, None) };
            if *can_join { message } else { Message { rows: Vec::new(), ..message } }
        }
    }
}

pub fn saved_character(hero: &Creature) -> Message {
    let note = Line::plain("This character is saved for when you join an adventure, and is in no party here.");
    Message { lines: vec![note], ..Message::showing(character_sheet(hero)) }
}

fn in_party(adventure: &Adventure, hero: usize) -> Message {
    let message = Message::showing(character_sheet(&adventure.creatures[hero]));
    if adventure.fight.is_some() {
        return message;
    }
    let option = |ability: FlagonAbility| {
        // Nothing more is asked if it would help only one, so the label says whom.
        let name = &ability.name;
        let option = match adventure.helped_by(hero, &ability)[..] {
            [only] => {
                let target = &adventure.creatures[only].name;
                let label = if only == hero { name.clone() } else { format!("{name} on {target}") };
                ListOption::new(format!("{}{ON}{}", mark(name), mark(target)), label)
            }
            _ => ListOption::new(mark(name), name),
        };
        let note = cost(&ability).into_iter().chain([effects(&ability)]).join(" · ");
        ListOption { note: Some(note), ..option }
    };
    let options = adventure.useful_between_fights(hero).into_iter().map(option);
    message.with_list(&id(AdventureTap::Plain(AdventureTool::Abilities)), "Use now…", options).with_buttons([tool(
        AdventureTool::Classes,
        "Change class",
        Look::Quiet,
    )])
}

pub fn targets(ability: &FlagonAbility, helped: &[&Creature]) -> Message {
    let list = id(AdventureTap::On(mark(&ability.name), CreatureTool::UseOn));
    Message::plain(format!("{}: {}. On whom?", ability.name, effects(ability)))
        .with_list(&list, "Choose", helped.iter().copied().map(creature_option))
        .with_buttons([tool(AdventureTool::Character, "Back", Look::Quiet)])
}
