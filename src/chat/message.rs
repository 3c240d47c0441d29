//! A message as the bot means it. The front end turns it into its own markup, within its own limits.
//!
//! Format 1 kept messages in the outbox, so they must still be readable.

use itertools::Itertools;

use serde::Deserialize;

use super::button::ButtonId;
use crate::game::menu::BUTTONS_A_ROW;
use crate::game::{Line, Picture, Seat, Sheet, Span};
use crate::store::{PromptId, UserId};

pub const ROWS: usize = 5;
pub const OPTIONS_A_LIST: usize = 25;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Message {
    pub lines: Vec<Line>,
    /// Who must do what. It ends the text.
    pub call: Option<Call>,
    #[serde(skip)]
    pub card: Option<Card>,
    pub sheet: Option<Sheet>,
    /// It takes the place of the sheet and the pictures, where they cannot be sent.
    #[serde(skip)]
    pub spare_sheet: Option<Sheet>,
    pub pictures: Vec<Picture>,
    /// A name, and text.
    pub file: Option<(String, String)>,
    pub rows: Vec<Row>,
}

/// A part of a game's story, perhaps with the board. Whoever makes one keeps it within one message.
#[derive(Clone, Debug, Default)]
pub struct Card {
    /// Whose colour it has.
    pub seat: Option<Seat>,
    pub lines: Vec<Line>,
    pub picture: Option<Picture>,
    /// The board in words.
    pub sheet: Option<Sheet>,
    /// The sheet is only for where the picture cannot be shown.
    pub is_sheet_spare: bool,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Call {
    pub users: Vec<UserId>,
    pub notifies: bool,
    pub text: String,
    pub details: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Row {
    Buttons(Vec<Button>),
    List { id: String, placeholder: String, options: Vec<ListOption>, ticks: (usize, usize) },
}

#[derive(Clone, Debug, Deserialize)]
pub struct Button {
    pub id: String,
    pub label: String,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    Main,
    /// A main button that rolls dice.
    Rolls,
    Quiet,
    Danger,
}

#[derive(Clone, Debug, Deserialize)]
pub struct ListOption {
    pub value: String,
    pub label: String,
    pub note: Option<String>,
}

impl Button {
    pub fn new(id: &ButtonId, label: impl Into<String>, look: Look) -> Self {
        Self { id: id.to_string(), label: label.into(), look }
    }

    pub fn quiet(id: &ButtonId, label: impl Into<String>) -> Self {
        Self::new(id, label, Look::Quiet)
    }
}

impl ListOption {
    pub fn new(value: impl std::fmt::Display, label: impl std::fmt::Display) -> Self {
        Self { value: value.to_string(), label: label.to_string(), note: None }
    }
}

impl Message {
    pub fn plain(text: impl Into<String>) -> Self {
        Self::of([Line::plain(text)])
    }

    pub fn of(lines: impl IntoIterator<Item = Line>) -> Self {
        Self { lines: lines.into_iter().collect(), ..Self::default() }
    }

    pub fn showing(sheet: Sheet) -> Self {
        Self { sheet: Some(sheet), ..Self::default() }
    }

    pub fn calling(call: Call) -> Self {
        Self { call: Some(call), ..Self::default() }
    }

    pub fn on_card(card: Card) -> Self {
        Self { card: Some(card), ..Self::default() }
    }

    /// Starts a new row, and more rows as needed.
    pub fn with_buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        let buttons: Vec<Button> = buttons.into_iter().collect();
        self.rows.extend(buttons.chunks(BUTTONS_A_ROW).map(|row| Row::Buttons(row.to_vec())));
        self
    }

    /// It joins the last row, or starts another. In a message with all its rows, it takes the last free place.
    pub fn with_last_button(mut self, button: Button) -> Self {
        let rows_to_try = if self.rows.len() < ROWS { 1 } else { ROWS };
        let with_room = self.rows.iter_mut().rev().take(rows_to_try).find_map(|row| match row {
            Row::Buttons(row) if row.len() < BUTTONS_A_ROW => Some(row),
            _ => None,
        });
        if let Some(row) = with_room {
            row.push(button);
        } else if self.rows.len() < ROWS {
            self.rows.push(Row::Buttons(vec![button]));
        }
        self
    }

    /// A list to pick one from. An empty one is left out.
    pub fn with_list(
        self,
        id: &ButtonId,
        placeholder: impl Into<String>,
        options: impl IntoIterator<Item = ListOption>,
    ) -> Self {
        self.with_ticks(id, placeholder, options, (1, 1))
    }

    /// As many lists as the options need. `id` is given the number of each.
    pub fn with_lists(mut self, id: impl Fn(usize) -> ButtonId, placeholder: &str, options: &[ListOption]) -> Self {
        let is_several = options.len() > OPTIONS_A_LIST;
        for (number, options) in options.chunks(OPTIONS_A_LIST).enumerate() {
            let placeholder =
                if is_several { format!("{placeholder}: {}…", options[0].label) } else { placeholder.to_owned() };
            self = self.with_list(&id(number), placeholder, options.to_vec());
        }
        self
    }

    pub fn with_ticks(
        mut self,
        id: &ButtonId,
        placeholder: impl Into<String>,
        options: impl IntoIterator<Item = ListOption>,
        (least, most): (usize, usize),
    ) -> Self {
        // Discord refuses a value that comes twice, and a stored book can have two entries of one name.
        let options: Vec<ListOption> = options.into_iter().unique_by(|option| option.value.clone()).collect();
        if !options.is_empty() {
            let ticks = (least, most.min(options.len()));
            self.rows.push(Row::List { id: id.to_string(), placeholder: placeholder.into(), options, ticks });
        }
        self
    }

    pub fn with_file(self, name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { file: Some((name.into(), text.into())), ..self }
    }
}

/// One thing to be done in a table's channel.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outgoing {
    Post {
        message: Message,
        prompt: Option<PromptId>,
    },
    /// A direct message, which goes to the channel if it is refused.
    Direct {
        user: UserId,
        message: Message,
        link: String,
    },
    /// Takes the buttons off a prompt's messages.
    Retire(PromptId),
}

const AN_EMOJI: usize = 34;
/// Discord allows 4,096 characters in a card's text.
pub const TEXT_ROOM: usize = 4000;
/// Discord allows 6,000 characters in a card with the sheet beside it.
pub const WHOLE_ROOM: usize = 5700;

/// The most that it can come to in Discord's markup, where any sign may need an escape.
pub fn weight_of_text(text: &str) -> usize {
    text.encode_utf16().count() + text.chars().filter(char::is_ascii_punctuation).count() + 8
}

pub fn weight_of_line(line: &Line) -> usize {
    weight_of_text(&line.text) + AN_EMOJI * line.spans.iter().filter(|span| matches!(span, Span::Face(_))).count()
}

pub fn weight_of_sheet(sheet: &Sheet) -> usize {
    let lines = sheet.sections.iter().flat_map(|section| &section.lines).chain(&sheet.lines);
    let titles = sheet.sections.iter().map(|section| &section.title).chain([&sheet.title, &sheet.footer]);
    lines.map(weight_of_line).chain(titles.map(|title| 2 * weight_of_text(title))).sum()
}

/// The sort of message that a request was made on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressed {
    /// It is a command.
    Nothing,
    Public,
    Private,
}

/// What the one who asked gets back.
#[derive(Debug)]
pub enum Reply {
    Private(Message),
    Public(Message),
    /// Takes the place of the message that was pressed.
    Update(Message),
    /// The first takes the place of the message that was pressed, and the second is posted for all to see.
    UpdateAndPost(Box<Message>, Message),
    /// It is done, and the table's letters say the rest.
    Spent,
    Form(Form),
}

impl Reply {
    pub fn private(text: impl Into<String>) -> Self {
        Self::Private(Message::plain(text))
    }

    pub fn update(text: impl Into<String>) -> Self {
        Self::Update(Message::plain(text))
    }

    /// It takes the place of a private message, and leaves a public one for the others.
    pub fn in_private(message: Message, pressed: Pressed) -> Self {
        if pressed == Pressed::Private { Self::Update(message) } else { Self::Private(message) }
    }
}

#[derive(Debug)]
pub struct Form {
    pub id: ButtonId,
    pub title: String,
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub struct Field {
    pub label: &'static str,
    pub hint: &'static str,
    pub value: String,
    pub long: bool,
    pub is_required: bool,
}
