//! The classes, enemies, items and maps, to browse; and the form for an enemy of one's own.

use itertools::Itertools;

use super::parts::{enemy_option, id};
use crate::chat::adventure_taps::AdventureTap;
use crate::chat::message::{Button, Field, Form, ListOption, Look, Message, OPTIONS_A_LIST};
use crate::flagon_dice::book::{Book, Class};
use crate::flagon_dice::creature::Creature;
use crate::flagon_dice::homebrew::EnemyForm;
use crate::flagon_dice::maps::{MAPS, Map};
use crate::flagon_dice::{character_sheet, describe, drawn_map};
use crate::game::{Line, Refusal, Sheet, text};
use crate::store::BelongingId;

const LISTS_OF_ENEMIES: usize = 2;

pub fn book_names(book: &Book, own: &[Class]) -> Vec<String> {
    let creatures = book.bestiary(own).into_iter().chain(book.classes.iter().cloned()).map(|class| class.name);
    let things = MAPS.iter().map(|map| map.name.to_owned()).chain(book.items.iter().map(|item| item.name.clone()));
    creatures.chain(things).unique().collect()
}

/// The entry that has such a name, or else an attack or ability of that name.
pub fn entry_with(book: &Book, is_called: impl Fn(&String) -> bool) -> Option<String> {
    let mut creatures = book.classes.iter().cloned().chain(book.bestiary(&[]));
    let has_it = |class: &Class| class.moves().any(|ability| is_called(&ability.name));
    book_names(book, &[]).into_iter().find(&is_called).or_else(|| Some(creatures.find(has_it)?.name))
}

fn class_sheet(class: &Class, book: &Book) -> Sheet {
    character_sheet(&Creature::new(class.name.clone(), None, class, book))
}

fn page(book: &Book, bestiary: &[Class], name: &str) -> Result<Message, Refusal> {
    if let Some(class) = bestiary.iter().chain(&book.classes).find(|class| class.name == name) {
        return Ok(Message::showing(class_sheet(class, book)));
    }
    let Some(map) = Map::called(name) else {
        return Ok(Message::showing(Sheet {
            lines: vec![Line::plain(describe(book.item(name)?))],
            ..Sheet::titled(name)
        }));
    };
    let lines = vec![Line::plain(format!("{} The party starts at the bottom.", map.about))];
    Ok(Message { pictures: vec![drawn_map(name)?], ..Message::showing(Sheet { lines, ..Sheet::titled(name) }) })
}

/// With no name, only the lists.
pub fn book(book: &Book, own: &[Class], name: Option<&str>) -> Result<Message, Refusal> {
    let (bestiary, names) = (book.bestiary(own), book_names(book, own));
    let are_all_listed = bestiary.len() <= LISTS_OF_ENEMIES * OPTIONS_A_LIST;
    let unlisted =
        if are_all_listed { "" } else { ". For one that the lists have no room for, use /flagon book name:" };
    let message = match name {
        Some(name) => match text::find_named(&names, name, |name| name, "class, enemy, item or map") {
            Ok(name) => page(book, &bestiary, name)?,
            Err(unknown) => {
                let owner = entry_with(book, |ability| text::words(ability) == text::words(name));
                page(book, &bestiary, &owner.ok_or(unknown)?)?
            }
        },
        None => Message::plain(format!(
            "The book has {} enemies and {} maps. Pick anything to see it{unlisted}.",
            bestiary.len(),
            MAPS.len()
        )),
    };
    let noted = |name: &str, note: String| ListOption { note: Some(note), ..ListOption::new(name, name) };
    let enemies = bestiary.iter().take(LISTS_OF_ENEMIES * OPTIONS_A_LIST).map(enemy_option).collect_vec();
    let classes = book.classes.iter().map(|class| noted(&class.name, class.role.clone()));
    let items = book.items.iter().map(|item| noted(&item.name, describe(item)));
    let for_heroes = classes.chain(items).take(OPTIONS_A_LIST);
    let list = |number: usize| id(AdventureTap::Book(number));
    Ok(message
        .with_lists(list, "Enemies", &enemies)
        .with_list(&list(LISTS_OF_ENEMIES), "Maps", MAPS.iter().map(|map| noted(map.name, map.about.to_owned())))
        .with_list(&list(LISTS_OF_ENEMIES + 1), "Classes and items", for_heroes)
        .with_buttons([Button::quiet(&id(AdventureTap::EnemyForm { typed: None, plan: None }), "Make an enemy")]))
}

pub fn enemy_form(typed: EnemyForm, plan: Option<BelongingId>) -> Form {
    let field = |label: &'static str, hint: &'static str, value: String| Field {
        label,
        hint,
        value,
        long: false,
        is_required: true,
    };
    let attacks = field("Attacks, one on each line", "Spear, 2d6 to hit, 1d6+1 damage, range 2", typed.attacks);
    Form {
        id: id(AdventureTap::SaveEnemy { plan }),
        title: "An enemy of your own".to_owned(),
        fields: vec![
            field("Name", "Such as Cave Bear", typed.name),
            field("Health", "A minion has 1 to 3, an ordinary enemy 4 to 7", typed.health),
            field("Armor", "From 2 to 6. Most have 3 or 4", typed.armor),
            field("Speed", "Most have 3", typed.speed),
            Field { long: true, ..attacks },
        ],
    }
}

pub fn enemy_kept(enemy: &Class, typed: BelongingId) -> Message {
    let note = Line::plain("It is kept for all your adventures, and is first in the list when you plan a fight.");
    let change = Button::quiet(&id(AdventureTap::EnemyForm { typed: Some(typed), plan: None }), "Change it");
    Message { lines: vec![note], ..Message::showing(class_sheet(enemy, Book::standard())) }.with_buttons([change])
}

/// What was typed is kept under `typed`.
pub fn enemy_refused(why: &Refusal, typed: BelongingId, plan: Option<BelongingId>) -> Message {
    let again = Button::new(&id(AdventureTap::EnemyForm { typed: Some(typed), plan }), "Put it right", Look::Main);
    Message::plain(why.to_string()).with_buttons([again])
}
