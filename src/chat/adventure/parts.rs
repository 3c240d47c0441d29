//! What several of an adventure's screens have.

use itertools::Itertools;

use crate::chat::adventure_taps::{AdventureTap, AdventureTool, mark};
use crate::chat::button::ButtonId;
use crate::chat::message::{Button, ListOption, Look};
use crate::flagon_dice::book::Class;
use crate::flagon_dice::creature::Creature;
use crate::flagon_dice::vitals;

pub(super) fn id(tap: AdventureTap) -> ButtonId {
    ButtonId::Adventure(tap)
}

pub(super) fn tool(tool: AdventureTool, label: &str, look: Look) -> Button {
    Button::new(&id(AdventureTap::Plain(tool)), label, look)
}

pub(super) fn creature_option(creature: &Creature) -> ListOption {
    ListOption { note: Some(vitals(creature)), ..ListOption::new(mark(&creature.name), &creature.name) }
}

pub(super) fn figures(class: &Class) -> String {
    let mana = if class.mana > 0 { format!(", Mana {}", class.mana) } else { String::new() };
    format!("Health {}, Armor {}, Speed {}{mana}", class.health, class.armor, class.speed)
}

pub(super) fn attacks(class: &Class) -> String {
    let range = |range: u8| if range > 1 { format!(" at Range {range}") } else { String::new() };
    class.attacks.iter().map(|attack| format!("{} {}{}", attack.name, attack.damage, range(attack.range))).join(", ")
}

pub(super) fn enemy_option(enemy: &Class) -> ListOption {
    let note = format!("{} {}", enemy.role, attacks(enemy));
    let label = format!("{} · Health {}, Armor {}", enemy.name, enemy.health, enemy.armor);
    ListOption { note: Some(note), ..ListOption::new(&enemy.name, label) }
}
