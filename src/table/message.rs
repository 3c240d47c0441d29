//! A message as the bot means it. The front end turns it into its own markup, within its own limits.

use serde::{Deserialize, Serialize};

use super::UserId;
use crate::game::{Line, Picture, Sheet};

/// Messages wait in the outbox, so this is a file format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    pub lines: Vec<Line>,
    /// Who must do what. It ends the text.
    pub call: Option<Call>,
    pub sheet: Option<Sheet>,
    pub pictures: Vec<Picture>,
    /// A name, and text.
    pub file: Option<(String, String)>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    pub users: Vec<UserId>,
    pub notifies: bool,
    pub text: String,
    pub details: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Row {
    Buttons(Vec<Button>),
    List { id: String, placeholder: String, options: Vec<ListOption>, ticks: (usize, usize) },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Button {
    pub id: String,
    pub label: String,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    Main,
    /// A main button that rolls dice.
    Rolls,
    Quiet,
    Danger,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ListOption {
    pub value: String,
    pub label: String,
    pub note: Option<String>,
}

impl Button {
    pub fn new(id: impl Into<String>, label: impl Into<String>, look: Look) -> Self {
        Self { id: id.into(), label: label.into(), look }
    }
}

impl ListOption {
    pub fn new(value: impl ToString, label: impl ToString) -> Self {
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

    /// Starts a new row, and more rows as needed.
    pub fn with_buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        let buttons: Vec<Button> = buttons.into_iter().collect();
        self.rows.extend(buttons.chunks(5).map(|row| Row::Buttons(row.to_vec())));
        self
    }

    /// A list to pick one from. An empty one is left out.
    pub fn with_list(
        self,
        id: impl Into<String>,
        placeholder: impl Into<String>,
        options: impl IntoIterator<Item = ListOption>,
    ) -> Self {
        self.with_ticks(id, placeholder, options, (1, 1))
    }

    pub fn with_ticks(
        mut self,
        id: impl Into<String>,
        placeholder: impl Into<String>,
        options: impl IntoIterator<Item = ListOption>,
        ticks: (usize, usize),
    ) -> Self {
        let options: Vec<ListOption> = options.into_iter().collect();
        let ticks = (ticks.0, ticks.1.min(options.len()));
        self.rows.extend((!options.is_empty()).then(|| Row::List {
            id: id.into(),
            placeholder: placeholder.into(),
            options,
            ticks,
        }));
        self
    }

    pub fn with_file(self, name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { file: Some((name.into(), text.into())), ..self }
    }
}

/// One letter of the outbox.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outgoing {
    Post {
        message: Message,
        prompt: Option<u32>,
    },
    /// A direct message, which goes to the channel if it is refused.
    Direct {
        user: UserId,
        message: Message,
        link: String,
    },
    /// Takes the buttons off a prompt's messages.
    Retire(u32),
}

/// What the one who asked gets back.
#[derive(Debug)]
pub enum Reply {
    Private(Message),
    Public(Message),
    /// Takes the place of the message that was pressed.
    Update(Message),
    /// It is done, and the table's letters will say so. The pressed message is spent.
    Done(String),
    /// The pressed message can show the next question itself, which saves posting these letters.
    Continue {
        message: Message,
        prompt: u32,
        letters: Vec<i64>,
    },
    Form(Form),
}

#[derive(Debug)]
pub struct Form {
    pub id: String,
    pub title: String,
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub struct Field {
    pub label: &'static str,
    pub hint: &'static str,
    pub value: String,
    pub long: bool,
}
