//! The builder: a force so far, what is left to do, and a box of dice to pick from.

use enumset::EnumSet;
use itertools::Itertools;

use super::button::{ButtonId, EditorTap, RosterTap, RosterTool};
use super::message::{Button, Card, ListOption, Look, Message, OPTIONS_A_LIST};
use super::rosters::tool;
use crate::dragon_dice::aid::{KeptForce, OWN};
use crate::dragon_dice::catalog::{Elements, Species, TerrainDieId, first_name, slug};
use crate::dragon_dice::lookup::{faces_in_short, faces_line};
use crate::dragon_dice::names::{self, Thing};
use crate::dragon_dice::roster::{self, Role};
use crate::dragon_dice::rules::TerrainId;
use crate::dragon_dice::view::{Words, average_results, of_die};
use crate::game::{Line, text};
use crate::library::{Cursor, MOST_COPIES, OTHER_BOXES, SavedRoster};

const USUAL_SIZES: [u16; 5] = [24, 36, 60, 18, 30];
const LONGEST_LIST: usize = 400;
const MOST_TASKS: usize = 4;

/// What a tap in the editor asks for.
pub enum Edit {
    Browse,
    Add(Vec<Thing>),
    Set(Thing, usize),
    Finish,
}

/// It moves the cursor too.
pub fn read_tap(cursor: &mut Cursor, tap: &EditorTap, values: &[String]) -> Edit {
    let value = values.first().map_or("", String::as_str);
    match tap {
        EditorTap::Box => (cursor.open_box, cursor.page) = (text::clip(&slug(value), 20), 0),
        EditorTap::Page => cursor.page = cursor.page.wrapping_add(1),
        EditorTap::Army => cursor.army = Role::ALL.into_iter().find(|role| role.to_string() == value),
        EditorTap::NextArmy => cursor.army = Role::ALL.get(cursor.army.map_or(0, |role| role as usize + 1)).copied(),
        EditorTap::NextSize => {
            let next = USUAL_SIZES.into_iter().skip_while(|&size| size != cursor.size).nth(1);
            cursor.size = next.unwrap_or(USUAL_SIZES[0]);
        }
        EditorTap::Owned => cursor.only_owned = !cursor.only_owned,
        EditorTap::Pick => {
            let things = values.iter().filter_map(|value| names::exactly(value)).collect_vec();
            cursor.in_hand = things.last().copied().filter(|thing| !matches!(thing, Thing::Terrain(_)));
            return Edit::Add(things);
        }
        EditorTap::Hold => {
            let (army, name) = value.split_once(' ').unwrap_or_default();
            cursor.in_hand = names::exactly(name);
            cursor.army = Role::ALL.into_iter().find(|role| role.to_string() == army);
        }
        EditorTap::Count(name) => {
            if let (Some(thing), Ok(count)) = (names::exactly(name), value.parse()) {
                return Edit::Set(thing, count);
            }
        }
        EditorTap::Copies(count) => return cursor.in_hand.map_or(Edit::Browse, |thing| Edit::Set(thing, *count)),
        EditorTap::Finish => return Edit::Finish,
        EditorTap::Back => {}
    }
    Edit::Browse
}

fn id(saved: &SavedRoster, cursor: &Cursor, tap: EditorTap) -> ButtonId {
    ButtonId::Roster(saved.id, RosterTap::Editor(cursor.clone(), tap))
}

fn option(thing: Thing) -> ListOption {
    let (label, note) = match thing {
        Thing::Die(die) => {
            let label = [die.to_string(), average_results(&[die], Elements::empty(), 2)];
            let size = if die.is_item() { die.size.to_string() } else { format!("{} health", die.health) };
            (label.iter().filter(|part| !part.is_empty()).join(" · "), Some(format!("{size}: {}", faces_in_short(die))))
        }
        Thing::Terrain(terrain) => (terrain.to_string(), Some(text::listed(terrain.elements, "and"))),
        Thing::Dragon(_) | Thing::Minor(_) => (thing.to_string(), None),
    };
    ListOption { note, ..ListOption::new(slug(thing.name()), label) }
}

fn card(saved: &SavedRoster, cursor: &Cursor, news: Option<String>) -> Card {
    let force = &saved.roster.force;
    let mut lines = vec![Line::heading(format!("{}: {} points of {}", saved.name, force.points(), cursor.size))];
    lines.extend(news.map(Line::strong));
    let groups = Role::ALL.into_iter().zip(&force.armies).map(|(role, dice)| (format!("{role}: "), dice));
    for (title, dice) in groups.chain([(String::new(), &force.loose)]).filter(|(_, dice)| !dice.is_empty()) {
        lines.push(Line::plain(text::clip(&format!("{title}{}", text::counted(dice)), LONGEST_LIST)));
    }
    let terrains = force.home.iter().map(|home| format!("home: {home}"));
    let terrains = terrains.chain(force.frontier.iter().map(|frontier| format!("frontier: {frontier}")));
    let rest = terrains.chain([text::counted(&force.dragons)]).filter(|part| !part.is_empty()).join(" · ");
    lines.extend((!rest.is_empty()).then(|| Line::detail(text::clip(&text::capitalized(&rest), LONGEST_LIST))));

    let mut tasks = roster::left_to_do(&saved.roster, saved.edition.into(), cursor.size);
    tasks.extend(cursor.collection(saved).and_then(|owned| owned.shortfall(force)));
    lines.push(Line::strong(if tasks.is_empty() { "It is legal. Tap Done." } else { "Left to do" }));
    lines.extend(
        tasks.iter().take(MOST_TASKS).map(|task| Line::plain(format!("▫️ {}", text::clip(task, LONGEST_LIST)))),
    );
    if let Some(Thing::Die(die)) = cursor.in_hand {
        lines.extend([Line::strong(format!("{die}: {}", of_die(die, Elements::empty()))), faces_line(die)]);
    }
    let names = [saved.name.clone(), String::new()];
    let picture = KeptForce::of(force).ok().map(|KeptForce { mut board, .. }| {
        board[TerrainId::FRONTIER].die = force.frontier.unwrap_or_else(TerrainDieId::unknown);
        Words { board: &board, names: &names }.picture()
    });
    lines
        .extend(picture.is_some().then(|| Line::detail("The picture's averages count the abilities at each terrain.")));
    Card { seat: Some(OWN), lines, picture, ..Card::default() }
}

pub fn opened(saved: &SavedRoster) -> Message {
    browse(saved, &Cursor::first(saved), None)
}

pub fn browse(saved: &SavedRoster, cursor: &Cursor, news: Option<String>) -> Message {
    let id = |tap: EditorTap| id(saved, cursor, tap);
    let species = (EnumSet::all() - Species::Dracolem).iter().map(|species: Species| species.to_string());
    let has_dice = |name: &String| !cursor.things_in(&slug(name), saved).is_empty();
    let boxes = species.chain(OTHER_BOXES.map(str::to_owned)).filter(has_dice).collect_vec();
    let open_box = boxes.iter().find(|name| slug(name) == cursor.open_box);
    let open_box = open_box.map_or("Pick a species, dragons or terrains", String::as_str);

    let things = cursor.things_in(&cursor.open_box, saved);
    let pages = things.len().div_ceil(OPTIONS_A_LIST).max(1);
    let page = cursor.page % pages;
    let (placeholder, most) = match things.first() {
        Some(Thing::Terrain(_)) => ("Pick one", 1),
        _ => ("Tick the dice to add", OPTIONS_A_LIST),
    };
    let dice = things.into_iter().skip(page * OPTIONS_A_LIST).take(OPTIONS_A_LIST).map(option);
    let held = |((army, thing), count): ((Option<Role>, Thing), usize)| {
        let value = format!("{} {}", army.map_or("none".to_owned(), |role| role.to_string()), first_name(thing.key()));
        ListOption::new(value, format!("{count} {thing}{}", army.map(|role| format!(" ({role})")).unwrap_or_default()))
    };

    let mut counts = Vec::new();
    if let Some(thing) = cursor.in_hand {
        let count = cursor.count(&saved.roster.force, thing);
        let button = |count: usize, sign: &str| {
            Button::new(&id(EditorTap::Copies(count)), format!("{sign} {thing}"), Look::Main)
        };
        counts.extend(count.checked_sub(1).map(|fewer| button(fewer, "−")));
        counts.extend((count < MOST_COPIES).then(|| button(count + 1, "+")));
    }
    counts
        .extend((pages > 1).then(|| Button::quiet(&id(EditorTap::Page), format!("Next page ({}/{pages})", page + 1))));
    counts.push(Button::quiet(&id(EditorTap::NextSize), format!("Size: {}", cursor.size)));
    let army = cursor.army.map_or("split at setup".to_owned(), |role| role.to_string());
    counts.push(Button::quiet(&id(EditorTap::NextArmy), format!("Army: {army}")));

    let mut tools = vec![Button::quiet(&id(EditorTap::Finish), "Finish it for me")];
    let whose = if cursor.only_owned { "Dice: mine" } else { "Dice: any" };
    tools.extend(saved.collection.is_some().then(|| Button::quiet(&id(EditorTap::Owned), whose)));
    tools.push(Button::quiet(&tool(saved.id, RosterTool::Text), "Edit as text"));
    tools.push(Button::new(&tool(saved.id, RosterTool::Show), "Done", Look::Main));
    Message::on_card(card(saved, cursor, news))
        .with_list(&id(EditorTap::Box), open_box, boxes.iter().map(|name| ListOption::new(name, name)))
        .with_ticks(&id(EditorTap::Pick), placeholder, dice, (1, most))
        .with_list(
            &id(EditorTap::Hold),
            "Change one that it has",
            text::tallied(saved.roster.force.holdings()).into_iter().take(OPTIONS_A_LIST).map(held),
        )
        .with_buttons(counts)
        .with_buttons(tools)
}
