//! Starting a force, and what `/army` answers.

use itertools::Itertools;

use super::card::{card, undo};
use super::wishes::list_id;
use crate::chat::button::ButtonId;
use crate::chat::force_taps::ForceTool;
use crate::chat::mends::with_mends;
use crate::chat::message::{Button, Call, Field, Form, ListOption, Message, OPTIONS_A_LIST};
use crate::dragon_dice::catalog::{Species, slug};
use crate::dragon_dice::lookup::{self, Category};
use crate::dragon_dice::roster::{self, Role};
use crate::game::{Line, text};
use crate::library::{ArmyAt, ArmyKept, Partner, Starts, TheirPart};
use crate::store::BelongingId;

const SIZES: [u16; 3] = [24, 36, 60];

fn id(tool: ForceTool, argument: impl std::fmt::Display) -> ButtonId {
    ButtonId::Force(ArmyAt::default(), tool, argument.to_string())
}

/// The starters are of this size.
pub fn start(starts: &Starts, size: u16, news: Option<String>) -> Message {
    let mut lines = news.into_iter().map(Line::plain).collect_vec();
    lines.push(Line::strong("Which force do you play tonight?"));
    lines.push(Line::detail(if starts.force.is_some() {
        "It takes the place of the one that you are keeping. Undo brings that back."
    } else {
        "I keep track of its armies, its dead and its spells. From then on a roll is one tap."
    }));
    // It names the force that this screen warns of.
    let at = ArmyAt { force: starts.force.unwrap_or_default(), ..ArmyAt::default() };
    let list = |tool: ForceTool, number: usize| list_id(at, tool, "", number);
    let starter = |species: Species| ListOption {
        note: roster::starter_advice(species).map(str::to_owned),
        ..ListOption::new(format!("{}-{size}", slug(&species.to_string())), species)
    };
    let rosters = starts.rosters.iter().take(OPTIONS_A_LIST).map(|name| ListOption::new(name, name));
    let apart = starts.apart.iter().take(OPTIONS_A_LIST).map(|(id, name)| ListOption::new(id, name));
    if starts.rosters.len().max(starts.apart.len()) > OPTIONS_A_LIST {
        lines.push(Line::detail("Not all fit a list. Name any other with /army roster: or /army name:."));
    }
    let mut buttons = vec![Button::quiet(&ButtonId::Force(at, ForceTool::Type, String::new()), "Type my armies")];
    let other_sizes = SIZES.into_iter().filter(|&other| other != size).take(2);
    buttons.extend(other_sizes.map(|size| Button::quiet(&id(ForceTool::Start, size), format!("Starters of {size}"))));
    buttons.extend(if starts.force.is_some() {
        Some(Button::quiet(&id(ForceTool::Mine, ""), "Back"))
    } else {
        undo(ArmyAt::default(), starts.undo)
    });
    Message::of(lines)
        .with_list(&list(ForceTool::Start, 0), "One of your rosters", rosters)
        .with_list(
            &list(ForceTool::Start, 1),
            format!("A starter of {size} health"),
            roster::starter_species().map(starter),
        )
        .with_list(&list(ForceTool::Open, 0), "Your armies", apart)
        .with_buttons(buttons)
}

pub fn typing_form(at: ArmyAt, typed: &[String]) -> Form {
    let fields = [
        ("Home army", "2 Death Mage, Marauder"),
        ("Campaign army, at the Frontier", "Troll, 2 Pelter"),
        ("Horde, at the enemy's home", "3 Wolf Rider"),
        ("Dragons", "Earth Drake"),
    ];
    let field = |(number, (label, hint)): (usize, (&'static str, &'static str))| Field {
        label,
        hint,
        value: typed.get(number).cloned().unwrap_or_default(),
        long: false,
        is_required: false,
    };
    Form {
        id: ButtonId::Force(at, ForceTool::Type, "save".to_owned()),
        title: "Tonight's force".to_owned(),
        fields: fields.into_iter().enumerate().map(field).collect(),
    }
}

pub fn army_kept(kept: &ArmyKept) -> Message {
    match kept {
        ArmyKept::Open(open) => card(open),
        ArmyKept::WouldReplace { what, confirm } => {
            with_mends(Message::plain(format!("That would replace {what}. Nothing has changed yet.")), confirm)
        }
    }
}

/// For a tap on the card of an army that is no longer kept.
pub fn in_place_of_a_lost_card(mut message: Message) -> Message {
    let lines = if let Some(card) = &mut message.card { &mut card.lines } else { &mut message.lines };
    lines.insert(0, Line::plain("That army is no longer kept by itself, so I did nothing."));
    message
}

/// It pings the other player, whose card has changed or is now out of step. None if they had undone it first.
pub fn taken_back(player: &str, what: &str, partner: Partner) -> Option<Message> {
    let (reach, text) = match partner.part {
        TheirPart::Stands => (
            "their own card only",
            "What it did to you before your last change stands. Undo on your card takes that back too.",
        ),
        TheirPart::TakenBack => ("both cards", "Your card is as it was before."),
        TheirPart::UndoneBefore => return None,
    };
    let call = Call { users: vec![partner.user], notifies: true, text: text.to_owned(), details: Vec::new() };
    Some(Message { call: Some(call), ..Message::plain(format!("↩️ {player} takes back {what}, on {reach}.")) })
}

pub fn forgotten(name: &str, entry: Option<BelongingId>) -> Message {
    Message::plain(format!("{name} is forgotten.")).with_buttons(undo(ArmyAt::default(), entry))
}

/// Armies by name, or else the list so far with its last die completed.
pub fn suggestions(named: Vec<String>, rosters: &[String], typed: &str) -> Vec<String> {
    let of_rosters = rosters.iter().cartesian_product(Role::ALL).map(|(name, role)| format!("{name} {role}"));
    let mut found = named.into_iter().chain(of_rosters).filter(|name| text::abbreviates(typed, name)).collect_vec();
    let last = typed.rsplit([',', ';']).next().unwrap_or_default().trim_start_matches(|c: char| !c.is_alphabetic());
    if !last.is_empty() {
        let start = &typed[..typed.len() - last.len()];
        found.extend(
            lookup::search(Some(Category::Unit), last).into_iter().map(|entry| format!("{start}{}", entry.name())),
        );
    }
    found
}
