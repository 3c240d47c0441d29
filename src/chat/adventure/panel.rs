//! The game master's private panel: the party, checks and overrides.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::parts::{creature_option, id, tool};
use crate::chat::adventure_taps::{
    ANY_ONE, AdventureTap, AdventureTool, CheckDraft, CheckTool, CreatureTool, EACH, mark,
};
use crate::chat::message::{Button, Field, Form, ListOption, Look, Message, OPTIONS_A_LIST};
use crate::flagon_dice::ability::FlagonAbility;
use crate::flagon_dice::adventure::{Adventure, CalledCheck};
use crate::flagon_dice::book::Skill;
use crate::flagon_dice::creature::Creature;
use crate::flagon_dice::overrides::{NUMBERS, number_in_words};
use crate::flagon_dice::{character_sheet, describe, skills_of, vitals};
use crate::game::{Line, Sheet, text};

const DIFFICULTIES: [(u8, &str); 5] = [(2, "2"), (3, "3, easy"), (4, "4"), (5, "5, hard"), (6, "6")];

fn hero_lines(hero: &Creature) -> [Line; 2] {
    let items = if hero.items.is_empty() {
        "No items".to_owned()
    } else {
        text::counted(hero.items.iter().map(|item| &item.name))
    };
    [Line::plain(vitals(hero)), Line::plain(format!("{}. {items}.", skills_of(hero)))]
}

/// `note` says what has just been done.
pub fn panel(adventure: &Adventure, note: Option<&str>) -> Message {
    let mut sheet = Sheet::titled("Game master");
    let (party, enemies): (Vec<_>, Vec<_>) = adventure.present().partition(|creature| creature.is_hero());
    if party.is_empty() {
        sheet.lines.push(Line::plain("Nobody has joined yet. Players tap Join, or use /flagon join."));
    }
    for hero in &party {
        let outside = if adventure.fight.is_some() && hero.at.is_none() { ", to be placed" } else { "" };
        sheet.section(format!("{}, {}{outside}", hero.name, hero.class.name), hero_lines(hero));
    }
    sheet.section("Enemies", enemies.iter().map(|enemy| Line::plain(format!("{}: {}", enemy.name, vitals(enemy)))));
    let waiting = |check: &CalledCheck| {
        let slow = party.iter().filter(|hero| hero.seat.is_some_and(|seat| check.to_roll.contains(&seat)));
        Line::plain(format!("{}: {}", check.in_words(), slow.map(|hero| &hero.name).join(", ")))
    };
    sheet.section("Still to roll", adventure.called.iter().map(waiting));

    let first = CheckDraft { who: ANY_ONE.to_owned(), skill: Skill::Notice };
    let mut buttons = vec![Button::new(&id(AdventureTap::Check(first, CheckTool::Show)), "Call a check", Look::Main)];
    if adventure.fight.is_some() {
        buttons.push(tool(AdventureTool::Stop, "Stop the fight", Look::Danger));
    } else {
        buttons.extend([
            tool(AdventureTool::Plan, "Plan a fight", Look::Main),
            tool(AdventureTool::Rest, "Rest", Look::Main),
        ]);
    }
    let mut others = Vec::new();
    if !adventure.called.is_empty() {
        let call_off = if adventure.called.len() > 1 { "Call them all off" } else { "Call it off" };
        others.extend([
            tool(AdventureTool::RollChecks, "Roll for them", Look::Rolls),
            tool(AdventureTool::CallOff, call_off, Look::Quiet),
        ]);
    }
    others.push(if adventure.bot_runs_enemies {
        tool(AdventureTool::MasterRuns, "Run the enemies myself", Look::Quiet)
    } else {
        tool(AdventureTool::BotRuns, "Let the bot run the enemies", Look::Quiet)
    });
    others.push(tool(AdventureTool::Panel, "Refresh", Look::Quiet));
    Message { lines: note.map(Line::plain).into_iter().collect(), ..Message::showing(sheet) }
        .with_buttons(buttons)
        .with_list(
            &id(AdventureTap::Plain(AdventureTool::Creatures)),
            "See a sheet, or override…",
            adventure.present().map(creature_option),
        )
        .with_buttons(others)
}

/// One creature's sheet, with what the game master can change.
pub fn creature(adventure: &Adventure, creature: &Creature) -> Message {
    let on = |tool: CreatureTool| id(AdventureTap::On(mark(&creature.name), tool));
    let numbers =
        NUMBERS.iter().enumerate().map(|(at, number)| ListOption::new(at, text::capitalized(number_in_words(number))));
    let item =
        |item: &FlagonAbility| ListOption { note: Some(describe(item)), ..ListOption::new(&item.name, &item.name) };
    let items = adventure.book().items.iter().rev().take(OPTIONS_A_LIST).rev().map(item);
    let place = adventure.fight.is_some().then(|| Button::quiet(&on(CreatureTool::AskPlace), "Put on a space"));
    Message::showing(character_sheet(creature))
        .with_list(&on(CreatureTool::Numbers), "Set a number…", numbers)
        .with_list(&on(CreatureTool::Give), "Give an item…", items)
        .with_buttons(place.into_iter().chain([tool(AdventureTool::Panel, "Back", Look::Quiet)]))
}

pub fn number_form(creature: &Creature, number: usize) -> Option<Form> {
    Some(Form {
        id: id(AdventureTap::Number(mark(&creature.name), number)),
        title: text::clip(&format!("{}: {}", creature.name, number_in_words(NUMBERS.get(number)?)), 44),
        fields: vec![Field {
            label: "The new value",
            hint: "A number from 0 to 255",
            value: String::new(),
            long: false,
            is_required: true,
        }],
    })
}

pub fn place_form(creature: &Creature) -> Form {
    Form {
        id: id(AdventureTap::On(mark(&creature.name), CreatureTool::Place)),
        title: format!("Put {} on…", creature.name),
        fields: vec![Field {
            label: "An empty space",
            hint: "Such as c4",
            value: String::new(),
            long: false,
            is_required: true,
        }],
    }
}

/// Each difficulty's button has the chance that the check succeeds.
pub fn check(adventure: &Adventure, draft: &CheckDraft) -> Message {
    let standing = || adventure.present().filter(|creature| creature.is_hero() && !creature.downed);
    let is_party = draft.who == ANY_ONE || draft.who == EACH;
    let rollers = standing().filter(|hero| is_party || mark(&hero.name) == draft.who).collect_vec();
    let whom = match (draft.who.as_str(), rollers.first()) {
        (_, None) => return panel(adventure, Some("A check needs a character who is not Downed.")),
        (ANY_ONE, _) => "The party: one must succeed",
        (EACH, _) => "The party: each must succeed",
        (_, Some(hero)) => &hero.name,
    };
    let chance = |difficulty: u8| {
        let chances = rollers.iter().map(|hero| hero.check_chance(draft.skill, difficulty));
        if draft.who == ANY_ONE { 1.0 - chances.map(|chance| 1.0 - chance).product::<f64>() } else { chances.product() }
    };
    let with = |tool: CheckTool| id(AdventureTap::Check(draft.clone(), tool));
    let call = |(difficulty, name): (u8, &str)| {
        Button::new(
            &with(CheckTool::Call { difficulty }),
            format!("{name} · {}", text::percent(chance(difficulty))),
            Look::Main,
        )
    };
    let dice = rollers.iter().map(|hero| format!("{} rolls {}", hero.name, hero.check_roll(draft.skill))).join(", ");
    let party = [
        ListOption::new(ANY_ONE, "The party: one must succeed"),
        ListOption::new(EACH, "The party: each must succeed"),
    ];
    let lines = [
        Line::strong(format!("A check of {}", draft.skill)),
        Line::plain(format!("{dice}. Tap a difficulty to call for it: each has its chance of success.")),
    ];
    Message::of(lines)
        .with_list(&with(CheckTool::Who), whom, party.into_iter().chain(standing().map(creature_option)))
        .with_list(
            &with(CheckTool::Skill),
            draft.skill.to_string(),
            Skill::iter().map(|skill| ListOption::new(skill, skill)),
        )
        .with_buttons(DIFFICULTIES.map(call))
        .with_buttons([tool(AdventureTool::Panel, "Back", Look::Quiet)])
}
