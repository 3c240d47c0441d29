//! Pages of the reference, with links to others.

use itertools::Itertools;

use super::button::ButtonId;
use super::message::{Button, ListOption, Message, OPTIONS_A_LIST, Reply};
use crate::dragon_dice::aid::Scene;
use crate::dragon_dice::catalog::{Element, FIVE_ELEMENTS, Species};
use crate::dragon_dice::lookup::{self, Category, Entry, Page};
use crate::dragon_dice::names;
use crate::game::{Line, Refusal, Sheet, text};
use crate::library::SmallRule;
use crate::store::BelongingId;

const MOST_BUTTONS: usize = 8;
const MOST_LISTS: usize = 3;
const MOST_QUOTED: usize = 3;
const LONGEST_QUOTE: usize = 400;

/// A few links are buttons, and many are lists.
fn linked(mut message: Message, links: &[Entry]) -> Message {
    let links = links.iter().unique_by(|entry| entry.key()).collect_vec();
    if links.len() <= MOST_BUTTONS {
        let link = |entry: &Entry| Button::quiet(&ButtonId::Look { key: entry.key(), switch: None }, entry.name());
        return message.with_buttons(links.into_iter().map(link));
    }
    for (list, links) in links.chunks(OPTIONS_A_LIST).take(MOST_LISTS).enumerate() {
        let options = links.iter().map(|entry| ListOption::new(entry.key(), entry.name()));
        message = message.with_list(&ButtonId::Links { list }, format!("Look up: {}…", links[0].name()), options);
    }
    message
}

/// `kept_as` is the number under which the scene is kept, or 0.
pub fn page(entry: Entry, scene: &Scene, kept_as: BelongingId) -> Message {
    let Page { sheet, links } = entry.page(scene);
    let other = scene.edition.other();
    let switch = ButtonId::Look { key: entry.key(), switch: Some((other, kept_as)) };
    linked(Message::showing(sheet), &links).with_buttons([Button::quiet(&switch, format!("Switch to {other}"))])
}

/// The entry that is meant, or else some to pick from.
pub fn find(category: Category, name: Option<&str>) -> Result<Entry, Box<Message>> {
    let name = match name {
        Some(name) => name,
        None if category == Category::Rule => "Rule sets",
        None => {
            let all = Entry::all().filter(|entry| entry.category() == category).collect_vec();
            return Err(linked(Message::plain("Pick one, or type a name."), &all).into());
        }
    };
    lookup::find(Some(category), name)
        .map_err(|near| linked(Message::plain(lookup::not_found(name, &near).to_string()), &near).into())
}

pub fn species_called(name: &str) -> Result<Species, Refusal> {
    names::species_named(name).ok_or_else(|| lookup::not_found(name, &lookup::search(Some(Category::Species), name)))
}

pub fn element_called(name: &str) -> Result<Element, Refusal> {
    match names::plain_words(name).concat().parse() {
        Ok(element) if FIVE_ELEMENTS.contains(element) => Ok(element),
        _ => Err(Refusal::new(
            "The colours are air (blue), death (black), earth (gold or yellow), fire (red) and water (green).",
        )),
    }
}

pub fn list(page: Page) -> Reply {
    Reply::Public(linked(Message::showing(page.sheet), &page.links))
}

/// The best is given whole, the next are begun, and all are linked.
pub fn answers(question: &str, found: &[Entry], scene: &Scene) -> Message {
    let mut sheet = Sheet { footer: format!("{} rules", scene.edition), ..Sheet::titled(text::clip(question, 200)) };
    for (rank, entry) in found.iter().take(MOST_QUOTED).enumerate() {
        let start = || vec![Line::plain(text::abridge(&entry.gist(scene), LONGEST_QUOTE))];
        sheet.section(entry.name(), if rank == 0 { entry.page(scene).sheet.lines } else { start() });
    }
    linked(Message::showing(sheet), &found[..found.len().min(MOST_BUTTONS)])
}

pub(super) fn small_sheet(rule: SmallRule) -> Sheet {
    let lines = rule.page.lines.iter().map(Line::plain).collect();
    Sheet { lines, footer: rule.rules.title().to_owned(), ..Sheet::titled(&rule.page.name) }
}

/// A page of a smaller game, with all its others a tap away.
pub fn small_page(rule: SmallRule) -> Message {
    let others = SmallRule::all_of(rule.rules).map(|other| ListOption::new(other.key(), &other.page.name));
    Message::showing(small_sheet(rule)).with_list(&ButtonId::Links { list: 0 }, "Another rule…", others)
}
