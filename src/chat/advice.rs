//! A player's collection, a starter, a suggested force, and a comparison of two.

use super::button::{ButtonId, RosterTool};
use super::message::{Button, Field, Form, ListOption, Look, Message, OPTIONS_A_LIST, Reply};
use super::rosters::{LONGEST_IN_FORM, card, tool};
use crate::dragon_dice::Edition;
use crate::dragon_dice::catalog::Species;
use crate::dragon_dice::roster::{self, Collection, Force};
use crate::game::{Line, Refusal, Sheet, text};
use crate::library::{Comparison, SavedRoster};

/// `former` is the list that it has just replaced.
pub fn collection(collection: Option<&Collection>, former: Option<String>) -> Message {
    let edit = |label: &str| [Button::quiet(&ButtonId::Collection { saves: false }, label)];
    let Some(collection) = collection else {
        return Message::plain(
            "List the dice that you own, in any form that a roster can have. I then suggest forces from them.",
        )
        .with_buttons(edit("Paste a list"));
    };
    let mut message = Message::showing(collection.sheet()).with_buttons(edit("Edit as text"));
    let (note, name, list) = match former {
        Some(former) => {
            ("It takes the place of the list in the file. With add:true it would join it.", "former-dice.txt", former)
        }
        None => ("/roster suggest makes a force from these.", "my-dice.txt", collection.text()),
    };
    message.lines.push(Line::plain(note));
    message.with_file(name, list)
}

pub fn collection_form(collection: Option<&Collection>) -> Result<Reply, Refusal> {
    let value = collection.map(Collection::text).unwrap_or_default();
    if value.chars().count() > LONGEST_IN_FORM {
        return Err(Refusal::new("It is too long for a form. Edit its file, and send that to /roster collection."));
    }
    let fields = vec![Field {
        label: "The dice that you own",
        hint: "4 Thug, 2 Troll, Fire Drake",
        value,
        long: true,
        is_required: true,
    }];
    Ok(Reply::Form(Form { id: ButtonId::Collection { saves: true }, title: "Your collection".to_owned(), fields }))
}

pub fn starter(force: Force, edition: Edition) -> Message {
    let (species, size) = (force.dice().first().and_then(|die| die.species), force.points());
    let mut message = Message::showing(roster::describe(&force.into(), edition.into(), None));
    message.lines.extend(species.and_then(roster::starter_advice).map(Line::plain));
    message.lines.push(Line::detail("Give its name as roster: to /setup, /join or /army."));
    let save = |species: Species| ButtonId::Starter(format!("{}-{size}", species.key()));
    message
        .with_buttons(species.map(|species| Button::new(&save(species), "Save a copy, to play or change", Look::Main)))
}

pub fn suggested(saved: &SavedRoster) -> Message {
    let advice = roster::advice(&saved.roster.force, saved.edition.into());
    Message { lines: vec![Line::plain(advice), Line::detail("It is saved among your rosters.")], ..card(saved) }
}

/// `others` are the player's rosters.
pub fn ask_for_a_rival(saved: &SavedRoster, others: &[String]) -> Message {
    let others = others.iter().filter(|name| **name != saved.name).take(OPTIONS_A_LIST);
    let starters = roster::starter_species().map(|species| ListOption::new(format!("{species} starter"), species));
    Message::plain(format!("What should {} play against?", saved.name))
        .with_list(
            &tool(saved.id, RosterTool::Against),
            "One of your rosters",
            others.map(|name| ListOption::new(name, name)),
        )
        .with_list(&tool(saved.id, RosterTool::AgainstStarter), "A starter of its size", starters)
        .with_buttons([Button::quiet(&tool(saved.id, RosterTool::Show), "Back")])
}

pub fn comparison(Comparison { forces: [first, second], results, edition }: &Comparison) -> Message {
    let ((low, high), share) = (results.interval(0), results.wins[0] as f64 / results.games as f64);
    let mut sheet = Sheet {
        footer: format!("{edition} rules · the computer plays both at level normal, with seats swapped"),
        ..Sheet::titled(format!("{} wins {} against {}", first.name, text::percent(share), second.name))
    };
    // The interval is shown in whole points, and must be seen to leave out 50%.
    let verdict = match (low > 0.505, high < 0.495) {
        (true, _) => format!("{} is the stronger.", first.name),
        (_, true) => format!("{} is the stronger.", second.name),
        _ => "They are too close to tell apart.".to_owned(),
    };
    let (games, [low, high]) = (results.games, [low, high].map(text::percent));
    sheet.lines.push(Line::plain(format!("{verdict} Over {games} games, the 95% interval is {low} to {high}.")));
    if first.points() != second.points() {
        sheet.lines.push(Line::strong(format!("They differ in size: {} against {}.", first.points(), second.points())));
    }
    if results.wins.iter().sum::<u64>() < games {
        sheet.lines.push(Line::detail(format!("{} had no winner.", games - results.wins.iter().sum::<u64>())));
    }
    Message::showing(sheet)
}
