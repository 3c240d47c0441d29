//! Rosters as text: the form that is exported, and the lists that people write on forums.

use std::fmt::Write;

use itertools::Itertools;

use super::Roster;
use super::written::{Heading, MAX_ENTRY_CHARS, Mention};
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::names;

use super::Role;
use crate::game::{Refusal, text};

pub fn write_text(roster: &Roster) -> String {
    let force = &roster.force;
    let mut out = String::new();
    let mut field = |label: &str, value: String| {
        if !value.is_empty() {
            let _ = writeln!(out, "{label}: {value}");
        }
    };
    field("Name", force.name.clone());
    field("Home terrain", force.home.iter().join(""));
    field("Frontier terrain", force.frontier.iter().join(""));
    field("Dragons", force.dragons.iter().join(", "));
    let runs = |names: Vec<String>| {
        names.into_iter().dedup_with_count().map(|(count, name)| format!("{count} {name}")).collect_vec()
    };
    let dice = |dice: &[DieId]| runs(dice.iter().map(DieId::to_string).collect());
    let unread = |army: Option<Role>| {
        let is_here = move |heading: Heading| match heading {
            Heading::Army(role) => army == Some(role),
            _ => army.is_none(),
        };
        roster
            .leftovers
            .iter()
            .filter(move |(heading, _)| is_here(*heading))
            .map(|(_, written)| written.clone())
            .collect_vec()
    };
    let armies = Role::ALL
        .into_iter()
        .zip(&force.armies)
        .map(|(role, army)| (format!("{role} army"), [dice(army), unread(Some(role))].concat()));
    let others = [
        ("Units", [dice(&force.loose), unread(None)].concat()),
        ("Dragonkin", dice(&force.dragonkin)),
        ("Minor terrains", runs(force.minors.iter().map(ToString::to_string).collect())),
    ];
    for (heading, lines) in armies.chain(others.map(|(heading, lines)| (heading.to_owned(), lines))) {
        if !lines.is_empty() {
            let _ = write!(out, "\n{heading}:\n{}\n", lines.join("\n"));
        }
    }
    out
}

/// Takes out notes in brackets. One that holds just a count is given back.
fn without_notes(entry: &str) -> (String, Option<usize>) {
    let (mut bare, mut note, mut count, mut depth) = (String::new(), String::new(), None, 0_u32);
    for c in entry.chars() {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth > 0 => {
                depth -= 1;
                count = count.or(text::count(&std::mem::take(&mut note).replace(' ', "")));
                bare.push(' ');
            }
            _ if depth > 0 => note.push(c),
            _ => bare.push(c),
        }
    }
    (bare.trim().to_owned(), count)
}

/// Drops a price at the end, such as `- 4 pts` or `= 6`.
fn without_price(entry: &str) -> &str {
    let is_price =
        |tail: &str| tail.contains(|c: char| c.is_alphabetic()) && Heading::named(tail) == Some(Heading::Total);
    let entry = entry.split_once('=').map_or(entry, |(before, _)| before);
    let starts = entry
        .char_indices()
        .filter(|&(at, c)| c.is_ascii_digit() && entry[..at].ends_with([' ', '-', '–', '—', ':', '@']));
    match starts.take(8).find(|&(at, _)| is_price(&entry[at..])) {
        Some((at, _)) => &entry[..at],
        None => entry,
    }
}

/// A count and a name, from one entry of a list.
pub fn read_entry(entry: &str) -> (usize, String) {
    let (bare, bracketed) = without_notes(entry);
    let bare = text::clip(&bare, MAX_ENTRY_CHARS);
    let bare = without_price(&bare)
        .trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '“' | '”' | '_' | '`' | '.'));
    let (count, name) = text::count_and_name(bare);
    let counted = text::words(&name).len() < text::words(bare).len() || count != 1;
    match bracketed {
        Some(bracketed) if !counted => (bracketed, name),
        _ => (count, name),
    }
}

/// Takes off bullets, numbering and emphasis.
fn undecorated(line: &str) -> String {
    let line = line.replace("**", "").replace("__", "");
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || "-–—*•·◦▪‣+>#=|`".contains(c));
    let numbered = line
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .strip_prefix(['.', ')'])
        .filter(|rest| rest.starts_with(' '));
    numbered.unwrap_or(line).trim_end_matches(['*', '=', '#', '-', '|', ' ']).trim().to_owned()
}

/// A heading, and whatever follows it on its line.
fn heading_of(line: &str) -> Option<(Heading, &str)> {
    let named = |label: &str| Heading::named(&without_notes(label).0);
    let labelled = [":", "：", " - ", " – ", " — ", "\t", "="].iter().find_map(|mark| {
        let (label, rest) = line.split_once(mark)?;
        if text::count(label.trim()).is_some() { None } else { Some((named(label)?, rest)) }
    });
    labelled.or_else(|| Some((named(line)?, "")))
}

pub(super) fn read(text: &str) -> Result<Roster, Refusal> {
    let mut roster = Roster::default();
    let has_headings = text
        .lines()
        .any(|line| matches!(heading_of(&undecorated(line)), Some((Heading::Army(_) | Heading::HomeTerrain, _))));
    let (mut heading, mut begun, mut has_title) = (Heading::None, false, false);
    for (number, raw) in (1..).zip(text.lines()) {
        let line = undecorated(raw);
        let (mut here, mut rest) = (heading, line.as_str());
        match heading_of(&line) {
            Some((Heading::Name, _)) => {
                roster.set_name(raw.split_once([':', '：', '=', '\t']).map_or("", |(_, name)| name));
                continue;
            }
            Some((Heading::Total, _)) => continue,
            Some((found, after)) => (heading, here, rest, begun) = (found, found, after, true),
            None if text::words(&without_notes(&line).0).is_empty() => continue,
            None => {}
        }
        if let Heading::Army(role) = heading {
            roster.mark(Mention::Army(role), number);
        }
        let entries = entries(rest, &mut here);
        let known = entries.iter().any(|(_, name)| names::exactly(name).is_some());
        let may_be_title = !has_title && roster.force.name.is_empty();
        if !known && !begun && (has_headings || (may_be_title && is_title(&line))) {
            has_title = true;
            if roster.force.name.is_empty() {
                roster.set_name(&without_notes(&line).0);
            }
        } else if !raw.trim_start().starts_with("//") && (known || !raw.trim_start().starts_with('#') || rest != line) {
            begun = true;
            for (count, name) in entries.into_iter().filter(|(_, name)| names::species_named(name).is_none()) {
                roster.add_named(number, here, count, &name)?;
            }
        }
    }
    Ok(roster)
}

/// Text above a list with no headings is its title, unless it could be a misspelt die.
fn is_title(line: &str) -> bool {
    let (count, name) = read_entry(line);
    let is_near_a_die = || names::find(&name, |_| true).is_err_and(|miss| !miss.candidates().is_empty());
    (count == 1 || count >= 12) && !is_near_a_die()
}

/// The dice on a line. A spreadsheet's row with no header, such as `Home, 2, Thug`, is one entry.
fn entries(line: &str, heading: &mut Heading) -> Vec<(usize, String)> {
    let line = line.replace('|', ";");
    let (mut counts, mut entries) = (Vec::new(), Vec::new());
    for cell in text::split_list(&line).into_iter().map(|cell| cell.trim_matches('"')) {
        match (text::count(cell), Heading::named(&without_notes(cell).0)) {
            (Some(count), _) => counts.push(count),
            (_, Some(Heading::Total)) => {}
            (_, Some(found)) => *heading = found,
            _ => entries.push(read_entry(cell)),
        }
    }
    entries.retain(|(_, name)| !text::words(name).is_empty());
    if let ([count, ..], [entry @ (1, _)]) = (&counts[..], &mut entries[..]) {
        entry.0 = *count;
    }
    entries
}
