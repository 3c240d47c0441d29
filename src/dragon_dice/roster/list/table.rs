//! Tables: saved from a spreadsheet, written in Markdown, or lined up with spaces.

use csv::{ReaderBuilder, Trim};
use itertools::Itertools;

use super::markup::undecorated;
use crate::dragon_dice::names;
use crate::dragon_dice::roster::heading::Heading;
use crate::game::{Refusal, text};

const NAME_TITLES: [&str; 8] = ["unitname", "diename", "name", "die", "unit", "dice", "card", "item"];
const COUNT_WORDS: [&str; 11] =
    ["count", "qty", "quantity", "number", "no", "num", "amount", "copy", "n", "many", "owned"];
const ARMY_TITLES: [&str; 6] = ["army", "section", "group", "location", "role", "where"];
const COST_WORDS: [&str; 7] = ["health", "hp", "point", "pt", "cost", "total", "subtotal"];
const MOST_COLUMNS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    Mark(u8),
    /// Two spaces or more.
    Spaces,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    Name,
    Count,
    Army,
    Cost,
    /// Each of its cells is an entry under this heading.
    Under(Heading),
    /// How many of the row's die are in this army.
    CountIn(Heading),
    /// With its title.
    Other(String),
}

pub struct ListTable {
    parting: Parting,
    pub columns: Vec<Column>,
    /// Where each title begins, in a table of spaces.
    starts: Vec<usize>,
}

/// Each cell with the place where it begins.
fn spaced_cells(line: &str) -> Vec<(usize, String)> {
    let (mut cells, mut start) = (Vec::new(), 0);
    for piece in line.split("  ") {
        if !piece.trim().is_empty() {
            cells.push((start, piece.trim().to_owned()));
        }
        start += piece.chars().count() + 2;
    }
    cells
}

fn marked_cells(line: &str, mark: u8) -> Vec<String> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(mark).has_headers(false).trim(Trim::All).buffer_capacity(line.len() + 1);
    let row = builder.from_reader(line.as_bytes()).into_records().next().and_then(Result::ok).unwrap_or_default();
    row.iter().map(|cell| cell.trim_matches(|c: char| c == '"' || c.is_whitespace()).replace("**", "")).collect()
}

fn columns_of(titles: &[String]) -> Option<Vec<Column>> {
    let words = titles.iter().map(|title| names::plain_words(title)).collect_vec();
    let has_number = |title: &String| text::count(title).is_some();
    let mut columns = titles.iter().map(|title| Column::Other(text::clip(title, 40))).collect_vec();
    let under = |title: &String| Heading::named(&super::entry::without_brackets(title).0);
    if titles.iter().filter_map(under).filter(|heading| matches!(heading, Heading::Army(_))).count() >= 3 {
        let name = words.iter().position(|title| NAME_TITLES.contains(&title.concat().as_str()));
        for (at, title) in titles.iter().enumerate() {
            match (name, under(title)) {
                (None, heading) => columns[at] = Column::Under(heading.unwrap_or_default()),
                (Some(name), _) if name == at => columns[at] = Column::Name,
                (Some(_), Some(army @ Heading::Army(_))) => columns[at] = Column::CountIn(army),
                _ => {}
            }
        }
        return Some(columns);
    } else if titles.iter().any(|title| has_number(title) || names::exactly(title).is_some()) {
        return None;
    }
    let titled =
        |known: &[&str]| known.iter().find_map(|known| words.iter().position(|title| title.concat() == *known));
    let has_any = |at: usize, known: &[&str]| words[at].iter().any(|word| known.contains(&word.as_str()));
    let is_count =
        |&at: &usize| titles[at].starts_with('#') || words[at].concat() == "inarmy" || has_any(at, &COUNT_WORDS);
    let counts = (0..titles.len()).filter(is_count).filter(|&at| !has_any(at, &COST_WORDS[..5]));
    // `#` and `No.` often only number the rows, and a force seldom uses all that is owned.
    let count = counts.min_by_key(|&at| ["", "no", "n", "owned"].contains(&words[at].concat().as_str()));
    for at in (0..titles.len()).filter(|&at| has_any(at, &COST_WORDS)).take(1) {
        columns[at] = Column::Cost;
    }
    for (at, column) in
        [(count, Column::Count), (titled(&ARMY_TITLES), Column::Army), (titled(&NAME_TITLES), Column::Name)]
    {
        if let Some(at) = at {
            columns[at] = column;
        }
    }
    (columns.iter().filter(|column| !matches!(column, Column::Other(_))).count() >= 2).then_some(columns)
}

impl ListTable {
    /// None if the line is no header row.
    pub fn headed_by(line: &str) -> Option<Result<Self, Refusal>> {
        let marked = [b',', b';', b'\t', b'|'].into_iter().filter(|&mark| line.contains(char::from(mark)));
        let partings = marked.map(Parting::Mark).chain(line.trim().contains("  ").then_some(Parting::Spaces));
        let mut table = partings.into_iter().find_map(|parting| {
            let (starts, titles) = match parting {
                Parting::Mark(mark) => (Vec::new(), marked_cells(line, mark)),
                Parting::Spaces => spaced_cells(line).into_iter().unzip(),
            };
            let columns = (titles.len() <= MOST_COLUMNS).then(|| columns_of(&titles))??;
            Some(Self { parting, columns, starts })
        })?;
        if !table.columns.iter().any(|column| matches!(column, Column::Name | Column::Under(_))) {
            let is_titled =
                |column: &&mut Column| matches!(column, Column::Other(title) if !text::words(title).is_empty());
            let Ok(only) = table.columns.iter_mut().filter(is_titled).exactly_one() else {
                return Some(Err(Refusal::new("No column holds the names of dice. Add one with the title Name.")));
            };
            *only = Column::Name;
        }
        Some(Ok(table))
    }

    /// Whether a quoted cell can run over several lines.
    pub fn has_quoting(&self) -> bool {
        !matches!(self.parting, Parting::Spaces | Parting::Mark(b'|'))
    }

    /// A cell for each column, and then any that have none. None if the line is no row of this table.
    pub fn row(&self, line: &str) -> Option<Vec<String>> {
        match self.parting {
            Parting::Mark(mark) => line.contains(char::from(mark)).then(|| marked_cells(line, mark)),
            Parting::Spaces => {
                let (cells, mut row) = (spaced_cells(line), vec![String::new(); self.starts.len()]);
                if cells.len() == row.len() {
                    return Some(cells.into_iter().map(|(_, cell)| cell).collect());
                }
                let is_labelled = line.contains(':') || Heading::named(&undecorated(line)).is_some();
                if cells.len() < 2 && (is_labelled || !matches!(self.columns[0], Column::Under(_))) {
                    return None;
                }
                for (start, cell) in cells {
                    let nearest = self.starts.iter().position_min_by_key(|title| title.abs_diff(start))?;
                    if row[nearest].is_empty() { row[nearest] = cell } else { row.push(cell) }
                }
                Some(row)
            }
        }
    }
}
