//! Rosters saved from a spreadsheet, with a header row that names the columns.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::Roster;
use super::text_form::read_entry;
use super::written::Heading;
use crate::dragon_dice::names;
use crate::game::{Refusal, text};

/// The rows above this many cannot be a title.
const HEADER_WITHIN: usize = 30;

enum Layout {
    /// A row for each sort of die.
    Rows { name: usize, count: Option<usize>, army: Option<usize> },
    /// A column for each army.
    Columns(Vec<Option<Heading>>),
}

impl Layout {
    fn of(header: &StringRecord) -> Option<Self> {
        let cells: Vec<String> = header
            .iter()
            .map(|cell| if cell == "#" { "count".to_owned() } else { names::plain_words(cell).concat() })
            .collect();
        let column = |titles: &[&str]| titles.iter().find_map(|title| cells.iter().position(|cell| cell == title));
        let name = column(&["unitname", "diename", "name", "die", "unit", "dice", "card", "item"]);
        let count = column(&["count", "qty", "quantity", "number", "no", "num", "amount", "copy", "n", "howmany"]);
        let army = column(&["army", "section", "group", "location", "role", "where"]);
        let headings: Vec<Option<Heading>> = header.iter().map(Heading::named).collect();
        match name {
            Some(name) if count.is_some() || army.is_some() => Some(Self::Rows { name, count, army }),
            _ => (headings.iter().filter(|heading| matches!(heading, Some(Heading::Army(_)))).count() == 3)
                .then_some(Self::Columns(headings)),
        }
    }
}

/// None if the text has no header row.
pub(super) fn read(text: &str) -> Option<Result<Roster, Refusal>> {
    [b',', b';', b'\t', b'|'].into_iter().find_map(|delimiter| {
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .trim(Trim::All)
            .from_reader(text.as_bytes());
        let mut rows = reader.into_records().map_while(Result::ok);
        let mut title = None;
        let layout = rows.by_ref().take(HEADER_WITHIN).find_map(|row| {
            let layout = Layout::of(&row);
            let first = row.iter().find(|cell| !cell.is_empty() && !cell.starts_with("sep=") && layout.is_none());
            title = title.take().or(first.map(str::to_owned));
            layout
        })?;
        let mut roster = Roster::default();
        roster.set_name(&title.unwrap_or_default());
        Some(read_rows(&mut roster, &layout, rows, text).map(|()| roster))
    })
}

fn read_rows(
    roster: &mut Roster,
    layout: &Layout,
    rows: impl Iterator<Item = StringRecord>,
    text: &str,
) -> Result<(), Refusal> {
    let mut heading = Heading::None;
    for row in rows.filter(|row| Layout::of(row).is_none()) {
        // The reader counts the blank lines before a row as part of it.
        let blanks = |start: usize| text.as_bytes().iter().skip(start).take_while(|&&byte| byte == b'\n').count();
        let line = row.position().map_or(0, |at| at.line() as usize + blanks(at.byte() as usize));
        let cell = |column: Option<usize>| {
            column
                .and_then(|column| row.get(column))
                .map(|cell| cell.trim_matches(|c: char| c == '"' || c.is_whitespace()))
                .unwrap_or_default()
        };
        match *layout {
            Layout::Columns(ref headings) => {
                for (heading, cell) in
                    headings.iter().zip(&row).filter(|(_, cell)| !cell.is_empty() && Heading::named(cell).is_none())
                {
                    let (count, name) = read_entry(cell);
                    roster.add_named(line, heading.unwrap_or_default(), count, &name)?;
                }
            }
            Layout::Rows { name, count, army } => {
                let (name, count, army) = (cell(Some(name)), cell(count), cell(army));
                let is_total =
                    |cell: &str| cell.contains(char::is_alphabetic) && Heading::named(cell) == Some(Heading::Total);
                match (Heading::named(army), Heading::named(name)) {
                    _ if [name, count, army].into_iter().any(is_total) => continue,
                    (Some(Heading::Name), _) => {
                        roster.set_name(name);
                        continue;
                    }
                    (_, Some(found)) => {
                        heading = found;
                        continue;
                    }
                    (Some(found), _) => heading = found,
                    // An empty cell continues the one above, as merged cells do.
                    (None, _) if army.is_empty() || name.is_empty() => {}
                    (None, _) => {
                        let text = format!("“{}” is not an army. Write Home, Campaign or Horde.", text::clip(army, 40));
                        roster.fail(line, Heading::None, &format!("{count} {name}"), text)?;
                        continue;
                    }
                }
                read_row(roster, line, heading, count, name)?;
            }
        }
    }
    Ok(())
}

fn read_row(roster: &mut Roster, line: usize, heading: Heading, count: &str, name: &str) -> Result<(), Refusal> {
    let (in_name, bare) = read_entry(name);
    match text::count(&count.trim_start_matches(['+', '\'']).replace(',', ".")) {
        _ if text::words(name).is_empty() => Ok(()),
        Some(count) => roster.add_named(line, heading, count, &bare),
        None if count.is_empty() => roster.add_named(line, heading, in_name, &bare),
        None => roster.fail(
            line,
            heading,
            &format!("? {name}"),
            format!("“{}” is not a count. Write a whole number.", text::clip(count, 40)),
        ),
    }
}
