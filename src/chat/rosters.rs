//! A saved force: its card, its form, its files, and the list of them all.

use itertools::Itertools;

use super::button::{ButtonId, RosterTap, RosterTool};
use super::message::{Button, Field, Form, Look, Message, Reply};
use crate::dragon_dice::{Edition, roster};
use crate::game::{Line, Refusal, Sheet, text};
use crate::library::{RosterStanding, SavedRoster};
use crate::store::BelongingId;

/// The most that a form's field holds.
pub(super) const LONGEST_IN_FORM: usize = 4000;
const MOST_MENDED: usize = 3;

pub(super) fn tool(roster: BelongingId, tool: RosterTool) -> ButtonId {
    ButtonId::Roster(roster, RosterTap::Tool(tool))
}

pub fn sheet(saved: &SavedRoster) -> Message {
    Message::showing(roster::describe(&saved.roster, saved.edition.into(), None))
}

/// A row for each of the first lines that could not be read.
fn with_mends(mut message: Message, saved: &SavedRoster) -> Message {
    for leftover in saved.roster.leftovers.iter().unique_by(|leftover| leftover.mark()).take(MOST_MENDED) {
        let id = |offer: Option<usize>| ButtonId::Roster(saved.id, RosterTap::Mend { mark: leftover.mark(), offer });
        let mend = |(offer, text): (usize, &String)| Button::new(&id(Some(offer)), text, Look::Main);
        // A line with no count is kept with a count of 1.
        let written = leftover.written.strip_prefix("1 ").unwrap_or(&leftover.written);
        let drop = Button::quiet(&id(None), format!("Drop “{}”", text::clip(written, 30)));
        message = message.with_buttons(leftover.offers.iter().enumerate().map(mend).chain([drop]));
    }
    message
}

pub fn card(saved: &SavedRoster) -> Message {
    let mut message = with_mends(sheet(saved), saved);
    if let (Some(sheet), Some(collection)) = (&mut message.sheet, &saved.collection) {
        sheet.lines.extend(collection.shortfall(&saved.roster.force).map(Line::plain));
    }
    let uses = [
        (RosterTool::Play, "Play"),
        (RosterTool::Tonight, "Use tonight"),
        (RosterTool::Compare, "Compare"),
        (RosterTool::Export, "Export"),
    ];
    let button = |(which, label): (RosterTool, &str)| {
        Button::new(&tool(saved.id, which), label, if which == RosterTool::Play { Look::Main } else { Look::Quiet })
    };
    message.with_buttons(uses.map(button)).with_buttons([
        Button::quiet(&tool(saved.id, RosterTool::Edit), "Edit"),
        Button::quiet(&tool(saved.id, RosterTool::Text), "Edit as text"),
        Button::quiet(&tool(saved.id, RosterTool::Share), "Show to the channel"),
        Button::quiet(&tool(saved.id, RosterTool::Switch), format!("Switch to {}", saved.edition.other())),
    ])
}

pub fn imported(saved: &SavedRoster) -> Reply {
    Reply::Private(Message { lines: vec![Line::plain("Saved.")], ..card(saved) })
}

fn form(id: ButtonId, name: &str, list: &str) -> Reply {
    let fields = vec![
        Field { label: "Name", hint: "Mud and Wolves", value: text::clip(name, 60), long: false, is_required: false },
        Field {
            label: "Your list",
            hint: "Home army: 2 Ambusher, Troll",
            value: list.to_owned(),
            long: true,
            is_required: true,
        },
    ];
    Reply::Form(Form { id, title: "Roster".to_owned(), fields })
}

pub fn blank_form(name: &str) -> Reply {
    form(ButtonId::NewRoster, name, "")
}

pub fn filled_form(saved: &SavedRoster) -> Result<Reply, Refusal> {
    if saved.text.chars().count() > LONGEST_IN_FORM {
        return Err(Refusal::new("It is too long for a form. Export it, edit the file, and import that."));
    }
    let (_name, list) = saved.text.split_once('\n').unwrap_or_default();
    Ok(form(tool(saved.id, RosterTool::Save), &saved.name, list))
}

pub fn list(rosters: &[(String, RosterStanding)], edition: Edition) -> Reply {
    let mut sheet = Sheet { footer: format!("{edition} rules"), ..Sheet::titled("Your rosters") };
    for (name, standing) in rosters {
        sheet.lines.push(Line::plain(match standing {
            RosterStanding::Legal { points } => format!("{name}: {}", text::plural(*points, "point")),
            RosterStanding::NotLegal { points } => format!("{name}: {}, not legal yet", text::plural(*points, "point")),
            RosterStanding::Unreadable => format!("{name}: it cannot be read. /roster show says why"),
        }));
    }
    if rosters.is_empty() {
        sheet.lines.push(Line::plain("You have none. Make one with /roster new or /roster import."));
    }
    Reply::Private(Message::showing(sheet))
}

pub fn as_text(saved: &SavedRoster) -> Reply {
    Reply::Private(Message::plain(format!("Here is {}.", saved.name)).with_file("roster.txt", &saved.text))
}

pub fn as_deck(saved: &SavedRoster) -> Result<Reply, Refusal> {
    if !saved.roster.unread.is_empty() {
        return Err(Refusal::new(
            "It has lines that are not dice, which a deck would lose. Mend them first, or export it as text.",
        ));
    }
    let deck = roster::write_deck(&saved.roster.force);
    Ok(Reply::Private(Message::plain(format!("Here is {}.", saved.name)).with_file("roster.o8d", deck)))
}

pub fn confirm_deletion(roster: BelongingId, name: &str) -> Reply {
    Reply::Private(Message::plain(format!("Delete {name}? That cannot be taken back.")).with_buttons([
        Button::new(&tool(roster, RosterTool::Delete), "Delete", Look::Danger),
        Button::quiet(&tool(roster, RosterTool::Keep), "Keep it"),
    ]))
}

pub fn deleted(name: &str) -> Reply {
    Reply::update(format!("{name} is deleted."))
}
