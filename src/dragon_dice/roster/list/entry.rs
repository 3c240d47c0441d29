//! One entry of a list: a name, its count, and any number or remark beside it.

use itertools::Itertools;

use crate::dragon_dice::names::{self, Thing};
use crate::dragon_dice::roster::heading::Heading;
use crate::dragon_dice::roster::points;
use crate::dragon_dice::roster::written::MAX_ENTRY_CHARS;
use crate::game::text;

pub const COST_WORDS: [&str; 9] = ["pts", "pt", "points", "point", "health", "hp", "h", "p", "each"];
/// Tried in this order, on whatever does not name a die as it stands.
const JOINERS: [&[&str]; 3] =
    [&[" and ", " And ", " AND ", " plus ", "+", "&", "·", "•"], &[" - ", " – ", " — ", "  ", ". "], &["/"]];

/// How a number stands beside a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beside {
    /// `Yeti (4)`
    Brackets,
    /// `Yeti - 4`, `Yeti = 4`
    Sign,
    /// `Yeti 4 pts`
    Cost,
}

#[derive(Clone, Debug, Default)]
pub struct ListEntry {
    pub count: Option<usize>,
    pub name: String,
    pub thing: Option<Thing>,
    pub number: Option<(Beside, usize)>,
    /// What else was in brackets.
    pub remarks: Vec<String>,
}

/// The text outside brackets, and that in each pair.
pub fn without_brackets(entry: &str) -> (String, Vec<String>) {
    let (mut bare, mut inside, mut depth) = (String::new(), Vec::<String>::new(), 0_u32);
    for c in entry.chars() {
        match (c, inside.last_mut()) {
            ('(' | '[' | '{', _) => {
                inside.extend((depth == 0).then(String::new));
                depth += 1;
            }
            (')' | ']' | '}', _) if depth > 0 => {
                depth -= 1;
                bare.push(' ');
            }
            (_, Some(open)) if depth > 0 => open.push(c),
            _ => bare.push(c),
        }
    }
    (bare.trim().to_owned(), inside)
}

/// Takes a number off the end, if a sign or a word such as `pts` shows that it is no plain count.
fn without_number(entry: &str) -> (&str, Option<(Beside, usize)>) {
    let before_words = entry.trim_end_matches(|c: char| !c.is_ascii_digit());
    let words = text::words(&entry[before_words.len()..]);
    let before = before_words.trim_end_matches(|c: char| c.is_ascii_digit());
    let Some(number) = text::count(&before_words[before.len()..]) else { return (entry, None) };
    let name = before.trim_end_matches([' ', '-', '–', '—', '=', ':', '@']);
    let has_sign = !before[name.len()..].trim().is_empty();
    match words.is_empty() {
        false if words.iter().all(|word| COST_WORDS.contains(&word.as_str())) => (name, Some((Beside::Cost, number))),
        true if has_sign && !name.is_empty() => (name, Some((Beside::Sign, number))),
        _ => (entry, None),
    }
}

impl ListEntry {
    pub fn read(written: &str) -> Self {
        let (bare, inside) = without_brackets(written);
        let bare = text::clip(&bare, MAX_ENTRY_CHARS);
        let (bare, number) = without_number(bare.trim_matches(|c: char| c.is_whitespace() || "\"“”_`.".contains(c)));
        let (count, name) = text::count_and_name(bare);
        let is_counted = count != 1 || text::words(&name).len() < text::words(bare).len();
        let mut entry = Self { count: is_counted.then_some(count), name, number, ..Self::default() };
        for inside in inside {
            entry.read_brackets(text::clip(inside.trim(), MAX_ENTRY_CHARS));
        }
        entry.find();
        entry
    }

    fn read_brackets(&mut self, inside: String) {
        match (text::count(&inside.replace(' ', "")), without_number(&inside)) {
            (Some(number), _) if self.number.is_none() && inside.bytes().all(|byte| byte.is_ascii_digit()) => {
                self.number = Some((Beside::Brackets, number));
            }
            (Some(count), _) if self.count.is_none() => self.count = Some(count),
            (_, ("", Some(cost))) if self.number.is_none() => self.number = Some(cost),
            _ if inside.is_empty() => {}
            _ => self.remarks.push(inside),
        }
    }

    fn find(&mut self) {
        self.thing = names::exactly(&self.name);
        if self.thing.is_some() {
            return;
        }
        // `2 Duelist 4`
        if let (Some((name, last)), Some(_), None) = (self.name.rsplit_once(' '), self.count, self.number)
            && let (Some(thing), Some(number)) = (names::exactly(name), text::count(last))
        {
            (self.thing, self.number) = (Some(thing), Some((Beside::Sign, number)));
            self.name = thing.to_string();
        } else if let Some(thing) =
            self.remarks.first().and_then(|rest| names::exactly(&format!("{} {rest}", self.name)))
        {
            // `Highland (Tower)`
            (self.thing, self.name) = (Some(thing), thing.to_string());
            self.remarks.remove(0);
        }
    }

    /// Whether the number is what so many of its die cost, or their health.
    fn costs(&self, count: usize, number: usize) -> bool {
        match self.thing {
            Some(Thing::Die(die)) if u8::try_from(count).is_ok() => {
                number == usize::from(points(&vec![die; count])) || number == count * usize::from(die.health)
            }
            Some(Thing::Dragon(dragon)) => number == count * 5 * usize::from(dragon.multiplier()),
            _ => false,
        }
    }
}

fn names_a_die(written: &str) -> bool {
    ListEntry::read(written).thing.is_some()
}

fn split_at_any<'a>(cell: &'a str, joiners: &[&str]) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_u32);
    for (at, c) in cell.char_indices() {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if depth > 0 || at < start => {}
            _ => {
                if let Some(joiner) = joiners.iter().find(|joiner| cell[at..].starts_with(**joiner)) {
                    parts.push(&cell[start..at]);
                    start = at + joiner.len();
                }
            }
        }
    }
    parts.into_iter().chain([&cell[start..]]).map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// `2 Duelist 1 Adept`, or `Duelist x2 Adept x1`.
fn split_at_counts(cell: &str) -> Vec<String> {
    let words = cell.split_whitespace().collect_vec();
    let is_count = |word: &&str| !word.starts_with(['(', '[']) && text::count(word).is_some();
    let is_times = |word: &&str| word.starts_with(['x', 'X', '×']) && is_count(word);
    let counts_last =
        (words.last().is_some_and(is_count) || words.iter().any(is_times)) && !words.first().is_some_and(is_count);
    let is_one_entry = |word: &&str, next: &&str| if counts_last { !is_count(word) } else { !is_count(next) };
    words.chunk_by(is_one_entry).map(|entry| entry.join(" ")).collect()
}

fn split_further(cell: &str, joiners: &[&[&str]], cells: &mut Vec<String>) {
    if names_a_die(cell) {
        return cells.push(cell.to_owned());
    }
    let mut parts = Vec::new();
    match joiners.split_first() {
        Some((first, others)) => {
            for part in split_at_any(cell, first) {
                split_further(part, others, &mut parts);
            }
        }
        None => parts = split_at_counts(cell),
    }
    if parts.iter().any(|part| names_a_die(part)) {
        cells.extend(parts);
    } else {
        cells.push(cell.to_owned());
    }
}

/// The cells of a line, whatever parts them.
pub fn cells(line: &str) -> Vec<String> {
    // An arrow to anything but an army may be a swap, and is not read.
    let is_to_an_army = |(_, to): &(&str, &str)| matches!(Heading::named(to), Some(Heading::Army(_)));
    let sent = ["->", "=>", "→"].into_iter().find_map(|arrow| line.rsplit_once(arrow).filter(is_to_an_army));
    let line = sent.map_or(line.to_owned(), |(dice, army)| format!("{dice};{army}"));
    let (line, mut cells) = (line.replace('|', ";"), Vec::new());
    for cell in text::split_list(&line) {
        let cell = cell.trim_matches('"');
        let after_and = cell.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("and"));
        split_further(after_and.map_or(cell, |(_, rest)| rest), &JOINERS, &mut cells);
    }
    cells
}

/// Decides what the numbers beside the names are, and gives each entry its count. Says how it took those that can be
/// read in two ways. A number that is left on an entry is a cost that does not agree.
pub fn settle_counts(entries: &mut [&mut ListEntry]) -> Vec<&'static str> {
    let with = |beside: Beside| {
        entries.iter().filter(|entry| entry.thing.is_some()).filter_map(move |entry| match entry.number {
            Some((how, number)) if how == beside => Some((entry, number)),
            _ => None,
        })
    };
    let are_health = entries.len() > 1
        && with(Beside::Brackets).all(|(entry, number)| entry.costs(entry.count.unwrap_or(1), number));
    let signs_are_costs = with(Beside::Sign).any(|(entry, _)| entry.count.is_some());
    let could_differ = with(Beside::Brackets).any(|(entry, number)| entry.count.is_none() && number != 1);
    let is_health = |entry: &&mut ListEntry| entry.count.is_some_and(|count| entry.costs(1, count));
    let counts_are_health = entries.iter().filter(|entry| entry.count > Some(1)).count() > 2
        && entries.iter().filter(|entry| matches!(entry.thing, Some(Thing::Die(_)))).all(is_health);
    let is_a_cost =
        |(entry, number): (&&mut ListEntry, usize)| (1..=number.min(99)).any(|count| entry.costs(count, number));
    let signs_could_be_costs = !signs_are_costs
        && with(Beside::Sign).all(is_a_cost)
        && with(Beside::Sign).any(|(entry, number)| !entry.costs(number, number));
    for entry in entries {
        let is_count = |beside: Beside| match beside {
            Beside::Brackets => !are_health,
            Beside::Sign => !signs_are_costs,
            Beside::Cost => false,
        };
        let count = match (entry.count, entry.number) {
            (None, Some((beside, number))) if is_count(beside) => number,
            (count, _) => count.unwrap_or(1),
        };
        entry.count = Some(count);
        let agrees = |(beside, number): (Beside, usize)| {
            entry.thing.is_none()
                || (number == count && beside != Beside::Cost)
                || entry.costs(count, number)
                || entry.costs(1, number)
        };
        entry.number = entry.number.filter(|&number| !agrees(number));
    }
    let readings = [
        (
            counts_are_health,
            "Each number is also its die's health. I took them as counts. For health, write “Yeti (4)”.",
        ),
        (signs_could_be_costs, "I took the numbers after the names as counts. For points, write “Yeti 4 pts”."),
        (could_differ && are_health, "I took the numbers in brackets as health. For a count, write “4 Yeti”."),
        (could_differ && !are_health, "I took the numbers in brackets as counts."),
    ];
    readings.into_iter().filter(|&(applies, _)| applies).map(|(_, reading)| reading).collect()
}

impl ListEntry {
    pub fn has_health(&self, health: usize) -> bool {
        matches!(self.thing, Some(Thing::Die(die)) if usize::from(die.health) == health)
    }

    /// Why its cost cannot be right, and the entries that it may have meant.
    pub fn wrong_cost(&self) -> Option<(String, Vec<String>)> {
        let ((_, cost), thing, count) = (self.number?, self.thing?, self.count?);
        let paid_for = (1..=cost.min(u8::MAX.into())).find(|&other| self.costs(other, cost));
        let why = format!("{count} {thing} does not come to {cost}. Check the count and the cost.");
        Some((why, [count].into_iter().chain(paid_for).map(|count| format!("{count} {thing}")).collect()))
    }
}
