//! A kept army's card, and the questions that its buttons lead to.

use itertools::Itertools;

use super::button::{ArmyList, ArmyTap, ArmyTool, ButtonId};
use super::message::{Button, ListOption, Look, Message, Reply};
use super::words::fits;
use crate::dragon_dice::aid::Rolling;
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::lookup::{self, Category};
use crate::dragon_dice::rules::Role;
use crate::game::{Line, Refusal, text};
use crate::library::{ArmyChange, ArmyStep, SavedArmy};
use crate::store::BelongingId;

/// As much as three lists can offer.
const MOST_DAMAGE: u16 = 75;

fn id(army: &SavedArmy, tap: ArmyTap) -> ButtonId {
    ButtonId::Army { army: army.id, version: army.kept.version, tap }
}

pub fn card(army: &SavedArmy) -> Message {
    let roll = |rolling: Rolling| {
        Button::new(&id(army, ArmyTap::Roll(rolling)), text::capitalized(&rolling.to_string()), Look::Rolls)
    };
    let tools = [
        (ArmyTool::Damage, "Take damage"),
        (ArmyTool::Restore, "Restore"),
        (ArmyTool::Promote, "Promote"),
        (ArmyTool::Move, "Move dice"),
        (ArmyTool::Capture, if army.kept.scene.captured { "Lose the capture" } else { "Capture" }),
    ];
    Message::showing(army.kept.sheet(&army.name))
        .with_buttons(Rolling::ALL.map(roll))
        .with_buttons(tools.map(|(tool, label)| Button::quiet(&id(army, ArmyTap::Tool(tool)), label)))
}

fn by_name(armies: &[(BelongingId, String)]) -> Vec<ListOption> {
    armies.iter().map(|(id, name)| ListOption::new(id, name)).collect()
}

fn by_die(dice: &[DieId]) -> Vec<ListOption> {
    dice.iter().unique().map(|die| ListOption::new(die.key(), die)).collect()
}

pub fn list(armies: &[(BelongingId, String)]) -> Reply {
    let intro = Message::plain("Keep an army with /army name: dice:. From then on a roll is one tap.");
    Reply::Private(intro.with_lists(|list| ButtonId::Armies { list }, "Your armies", &by_name(armies)))
}

/// The card, with lists to pick from in place of its buttons.
fn asking(army: &SavedArmy, question: &str, list: ArmyList, options: &[ListOption]) -> Result<Message, Refusal> {
    if options.is_empty() {
        return Err(Refusal::new(
            "There is nothing to choose from. A promotion needs a dead unit of the same species and one more health; a move needs another /army.",
        ));
    }
    Ok(Message { lines: vec![Line::strong(question)], ..Message::showing(army.kept.sheet(&army.name)) }
        .with_lists(|number| id(army, ArmyTap::List(list, number)), "Choose", options)
        .with_buttons([Button::quiet(&id(army, ArmyTap::Tool(ArmyTool::Show)), "Back")]))
}

/// The change that a tap makes. None if it only leads to a question.
pub fn change(tap: ArmyTap, value: &str) -> Option<ArmyChange> {
    let die = |key: &str| serde_json::from_value::<DieId>(key.into()).ok();
    Some(match tap {
        ArmyTap::Tool(ArmyTool::Capture) => ArmyChange::ToggleCapture,
        ArmyTap::List(ArmyList::Wound, _) => ArmyChange::Wound(value.parse().ok()?),
        ArmyTap::List(ArmyList::Kill { health }, _) => ArmyChange::Kill { die: die(value)?, of_health: health },
        ArmyTap::List(ArmyList::Revive, _) => ArmyChange::Revive(die(value)?),
        ArmyTap::List(ArmyList::Swap, _) => {
            let (from, to) = value.split_once(' ')?;
            ArmyChange::Promote { from: die(from)?, to: die(to)? }
        }
        ArmyTap::List(ArmyList::Send { to }, _) => ArmyChange::Send { die: die(value)?, to },
        ArmyTap::Roll(_) | ArmyTap::Tool(_) | ArmyTap::List(ArmyList::To, _) => return None,
    })
}

/// What a tap that changes nothing leads to. `others` are the player's other armies.
pub fn question(
    army: &SavedArmy,
    tap: ArmyTap,
    value: &str,
    others: &[(BelongingId, String)],
) -> Result<Message, Refusal> {
    match (tap, value.parse()) {
        (ArmyTap::Tool(ArmyTool::Damage), _) => {
            let amounts = (1..=army.kept.health().min(MOST_DAMAGE)).map(|damage| ListOption::new(damage, damage));
            asking(army, "How much damage got past the saves?", ArmyList::Wound, &amounts.collect_vec())
        }
        (ArmyTap::Tool(ArmyTool::Restore), _) => {
            asking(army, "Which die comes back?", ArmyList::Revive, &by_die(&army.kept.scene.dead))
        }
        (ArmyTap::Tool(ArmyTool::Promote), _) => {
            let option = |(from, to): (DieId, DieId)| {
                ListOption::new(format!("{} {}", from.key(), to.key()), format!("{from} → {to}"))
            };
            asking(
                army,
                "Which promotion?",
                ArmyList::Swap,
                &army.kept.promotions().into_iter().map(option).collect_vec(),
            )
        }
        (ArmyTap::Tool(ArmyTool::Move), _) => asking(army, "To which army?", ArmyList::To, &by_name(others)),
        (ArmyTap::List(ArmyList::To, _), Ok(to)) => {
            asking(army, "Which die goes?", ArmyList::Send { to }, &by_die(&army.kept.dice))
        }
        _ => Ok(card(army)),
    }
}

pub fn after_change(army: &SavedArmy, step: &ArmyStep) -> Message {
    let next = match step {
        ArmyStep::Finished => return card(army),
        ArmyStep::Casualties { health, choices } => {
            let question = format!("{health} health to lose. Which die goes next?");
            asking(army, &question, ArmyList::Kill { health: *health }, &by_die(choices))
        }
        ArmyStep::Sent { to, name } => {
            asking(army, &format!("Moved to {name}. Another?"), ArmyList::Send { to: *to }, &by_die(&army.kept.dice))
        }
    };
    next.unwrap_or_else(|_| card(army))
}

/// Armies by name, or else the list so far with its last die completed.
pub fn suggestions(named: Vec<String>, rosters: &[String], typed: &str) -> Vec<String> {
    let of_rosters = rosters.iter().cartesian_product(Role::ALL).map(|(name, role)| format!("{name} {role}"));
    let mut found = named.into_iter().chain(of_rosters).filter(|name| fits(name, typed)).collect_vec();
    let last = typed.rsplit([',', ';']).next().unwrap_or_default().trim_start_matches(|c: char| !c.is_alphabetic());
    if !last.is_empty() {
        let start = &typed[..typed.len() - last.len()];
        found.extend(
            lookup::search(Some(Category::Unit), last).into_iter().map(|entry| format!("{start}{}", entry.name())),
        );
    }
    found
}
