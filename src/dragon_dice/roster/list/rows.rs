//! The rows of a table, column by column.

use super::entry::{Beside, ListEntry};
use super::table::{Column, ListTable};
use super::{Item, ListReader};
use crate::dragon_dice::roster::heading::Heading;
use crate::game::{Refusal, text};

impl ListReader {
    pub(super) fn read_row(&mut self, table: &ListTable, row: &[String]) -> Result<(), Refusal> {
        if row.iter().all(|cell| text::words(cell).is_empty()) {
            return Ok(());
        }
        let cell = |wanted: Column| {
            table.columns.iter().zip(row).find(|(column, _)| **column == wanted).map_or("", |(_, cell)| cell.as_str())
        };
        let is_total = |cell: &str| cell.contains(char::is_alphabetic) && Heading::named(cell) == Some(Heading::Total);
        if matches!(table.columns[0], Column::Under(_)) {
            self.read_side_by_side(table, row);
        } else if [Column::Name, Column::Count, Column::Army].into_iter().any(|column| is_total(cell(column))) {
            self.read_totals(&[cell(Column::Count), cell(Column::Cost)].join(" "), self.heading);
        } else {
            self.account_for_others(table, row)?;
            if !table.columns.iter().any(|column| matches!(column, Column::CountIn(_))) {
                self.read_die([Column::Army, Column::Count, Column::Name, Column::Cost].map(cell));
            }
            for (column, count) in table.columns.iter().zip(row).filter(|(_, count)| !text::words(count).is_empty()) {
                if let Column::CountIn(Heading::Army(role)) = column {
                    self.read_die([&role.to_string(), count, cell(Column::Name), ""]);
                }
            }
        }
        Ok(())
    }

    fn read_side_by_side(&mut self, table: &ListTable, row: &[String]) {
        for (at, cell) in row.iter().enumerate().filter(|(_, cell)| !text::words(cell).is_empty()) {
            let heading =
                if let Some(&Column::Under(heading)) = table.columns.get(at) { heading } else { Heading::None };
            match Heading::named(cell) {
                Some(Heading::Total) => self.read_totals(cell, heading),
                Some(_) => {}
                None => self.add_entry(heading, ListEntry::read(cell)),
            }
        }
    }

    /// A column that is not read is a note, unless it may hold the counts.
    fn account_for_others(&mut self, table: &ListTable, row: &[String]) -> Result<(), Refusal> {
        for (at, cell) in row.iter().enumerate().filter(|(_, cell)| !text::words(cell).is_empty()) {
            let title = match table.columns.get(at) {
                Some(Column::Other(title)) if !title.is_empty() => format!("The column “{title}”"),
                Some(Column::Other(_)) | None => format!("Column {}", at + 1),
                Some(_) => continue,
            };
            if text::count(cell).is_some()
                && !table.columns.iter().any(|column| matches!(column, Column::Count | Column::CountIn(_)))
            {
                return Err(Refusal::new(format!(
                    "{title} holds numbers, and I do not know what they are. If they are counts, give it the title Count. If not, remove it."
                )));
            }
            self.roster.remark(format!("{title} is taken as notes."));
        }
        Ok(())
    }

    fn read_die(&mut self, [army, count, name, cost]: [&str; 4]) {
        match (Heading::named(army), Heading::named(name)) {
            (Some(Heading::Name), _) => return self.roster.set_name(name),
            (_, Some(found)) => return self.begin(found),
            (Some(found), _) if found != self.heading => self.begin(found),
            // An empty cell continues the one above, as merged cells do.
            (Some(_), _) => {}
            (None, _) if army.is_empty() => {}
            (None, _) if name.is_empty() => return self.roster.note(self.line, army),
            (None, _) => {
                let why = format!("“{}” is not an army. Write Home, Campaign or Horde.", text::clip(army, 40));
                return self.push(Heading::None, Item::Fault { written: format!("{count} {name}"), why });
            }
        }
        let mut entry = ListEntry::read(name);
        if let Some(cost) = text::count(cost) {
            entry.number = Some((Beside::Cost, cost));
        }
        match text::count(&count.trim_start_matches(['+', '\'']).replace(',', ".")) {
            Some(1..) if text::words(name).is_empty() => {
                let why = format!("There is a count of {} with no die.", text::clip(count, 40));
                self.push(self.heading, Item::Fault { written: format!("{count} unnamed"), why });
            }
            _ if text::words(name).is_empty() => {}
            Some(0) => self.add_entry(self.heading, ListEntry { count: Some(0), number: None, ..entry }),
            Some(count) => self.add_entry(self.heading, ListEntry { count: Some(count), ..entry }),
            None if count.is_empty() => self.add_entry(self.heading, entry),
            None => {
                let why = format!("“{}” is not a count. Write a whole number.", text::clip(count, 40));
                self.push(self.heading, Item::Fault { written: format!("1 uncounted {name}"), why });
            }
        }
    }
}
