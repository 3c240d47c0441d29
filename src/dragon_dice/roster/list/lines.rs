//! A line that is no row of a table: a heading, dice, a total or a note.

use itertools::Itertools;

use super::entry::{self, Beside, ListEntry, without_brackets};
use super::markup::{ends_in_strokes, is_crossed_off, undecorated};
use super::{Item, ListReader, numbers_in};
use crate::dragon_dice::names::{self, Thing};
use crate::dragon_dice::roster::heading::{Heading, describes, is_description};
use crate::dragon_dice::roster::written::{MAX_ENTRY_CHARS, stray_count};
use crate::dragon_dice::roster::{Role, SIZES};
use crate::game::text;

const LONGEST_LABEL: usize = 80;
/// A heading may give its points, and its number of dice.
const MOST_TOTALS: usize = 2;
/// That of a monster.
const MOST_HEALTH: usize = 4;
const AFTER_A_LABEL: [&str; 7] = [":", "：", " - ", " – ", " — ", "\t", "="];

/// A line's heading as it is written, and whatever follows it.
struct Labelled<'a> {
    heading: Heading,
    label: &'a str,
    rest: &'a str,
}

fn bare(label: &str) -> String {
    match without_brackets(label) {
        (outside, mut inside) if text::words(&outside).is_empty() && inside.len() == 1 => inside.remove(0),
        (outside, _) => outside,
    }
}

/// Each way to take a label off the line. An army needs no mark before a count, as in `horde 3 Thug`.
fn labels(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let unmarked = line.split_once(' ').filter(|(label, rest)| {
        matches!(Heading::named(label), Some(Heading::Army(_))) && rest.starts_with(|c: char| c.is_ascii_digit())
    });
    let splits = AFTER_A_LABEL.iter().filter_map(|mark| line.split_once(mark)).chain([(line, "")]).chain(unmarked);
    splits.filter(|(label, _)| label.len() <= LONGEST_LABEL && text::count(label.trim()).is_none())
}

/// The number of a line that is only `2 health` or `4pts`, if one die can have that much.
fn health_of_a_die(line: &str) -> Option<usize> {
    let words = text::words(&line.replace(|c: char| c.is_ascii_digit(), " "));
    match (&numbers_in(line)[..], &words[..]) {
        (&[health @ 1..=MOST_HEALTH], [word]) if entry::COST_WORDS.contains(&word.as_str()) => Some(health),
        _ => None,
    }
}

/// Whether it could be a die's name with a slip or two of the finger, or with a word left out.
fn is_near_a_die(name: &str) -> bool {
    let typed = names::plain_words(name).concat();
    let is_near = |thing: &Thing| {
        strsim::damerau_levenshtein(&typed, &names::plain_words(thing.name()).concat()) <= typed.len().div_ceil(4)
    };
    let words = text::words(name);
    let is_short_for = |thing: Thing| {
        let own = text::words(thing.name());
        typed.len() >= 5
            && own.len() == words.len()
            && own.iter().zip(&words).all(|(own, word)| word.len() >= 3 && own.starts_with(word))
    };
    match names::find(name, |_| true) {
        Ok(_) | Err(names::Miss::Shared(_)) => true,
        Err(names::Miss::Near(things)) => things.iter().any(is_near) || Thing::all().any(is_short_for),
    }
}

fn mentions_a_die(line: &str) -> bool {
    let words = text::words(&text::clip(line, MAX_ENTRY_CHARS));
    (1..=3).any(|length| words.windows(length).any(|name| names::exactly(&name.join(" ")).is_some()))
}

impl ListReader {
    /// `Heavy Melee`, `Monsters` or `Goblins`. A size with a class is one die of some species, and no heading.
    fn is_group(label: &str) -> bool {
        is_description(label) && !names::is_size_and_class(label) && !mentions_a_die(label)
    }

    fn labelled(line: &str) -> Option<Labelled<'_>> {
        labels(line).find_map(|(label, rest)| {
            let heading = Heading::named(&bare(label)).or(Self::is_group(&bare(label)).then_some(Heading::Group))?;
            // `Trogs: Thug` is one die, and so is `Gold - Drake`.
            (heading != Heading::Group || ListEntry::read(line).thing.is_none()).then_some(Labelled {
                heading,
                label,
                rest,
            })
        })
    }

    fn misspelt_heading<'a>(&mut self, line: &'a str) -> Option<Labelled<'a>> {
        let is_a_die =
            |label: &str| ListEntry::read(label).thing.is_some() || label.starts_with(|c: char| c.is_ascii_digit());
        let near = |(label, rest)| Heading::near(&bare(label)).map(|(heading, mended)| (heading, mended, label, rest));
        let (heading, mended, label, rest) = labels(line).filter(|(label, _)| !is_a_die(label)).find_map(near)?;
        self.roster.remark(format!("Line {}: I took “{}” for the heading “{mended}”.", self.line, label.trim()));
        Some(Labelled { heading, label, rest })
    }

    pub(super) fn read_line(&mut self, raw: &str) {
        let line = undecorated(raw);
        let is_comment = raw.trim_start().starts_with("//");
        if text::words(&line).is_empty() || raw.starts_with("sep=") {
            return;
        }
        if raw.trim_start().strip_prefix(['-', '−']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        {
            self.roster.remark("I took a dash before a count as a bullet, so those dice are added.".to_owned());
        }
        if is_crossed_off(raw) && !raw.starts_with("Name: ") {
            if Self::labelled(&line).is_none() && entry::cells(&line).len() == 1 {
                return self.roster.note(self.line, raw);
            }
            self.roster.remark(format!("Line {}: a cross takes out only a die that has a line to itself.", self.line));
        }
        if ends_in_strokes(raw) {
            self.roster.remark(format!("Line {}: strokes are not counted. Write the count as a number.", self.line));
        }
        match Self::labelled(&line).or_else(|| self.misspelt_heading(&line)) {
            _ if is_comment => self.roster.note(self.line, raw),
            Some(Labelled { heading: Heading::Name, .. }) => {
                self.roster.set_name(raw.split_once([':', '：', '=', '\t']).map_or("", |(_, name)| name));
            }
            Some(Labelled { heading: Heading::Total, .. }) if let Some(health) = health_of_a_die(&line) => {
                // With a colon it can only be a heading, and one that changes nothing.
                if !line.ends_with(':') {
                    self.push(self.heading, Item::Health(health));
                }
            }
            Some(labelled) => self.read_labelled(&labelled),
            None if raw.trim_start().starts_with('#') || without_brackets(&line).0.is_empty() => self.read_note(&line),
            // `Archers:` heads the dice below it.
            None if line.ends_with(':') && names::exactly(&bare(&line)).is_some() => self.read_note(&line),
            None => self.read_unlabelled(&line),
        }
    }

    fn read_labelled(&mut self, &Labelled { heading, label, rest }: &Labelled<'_>) {
        let has_dice = entry::cells(rest).iter().any(|cell| Heading::named(cell) != Some(Heading::Total));
        let species = names::species_named(if heading == Heading::Species { rest } else { label });
        self.species = species.or(self.species);
        match heading {
            Heading::Species if species.is_some() => return,
            // `2 health: Duelist` heads a group.
            Heading::Total if has_dice => {}
            Heading::Total => return self.read_totals(&format!("{label} {rest}"), self.heading),
            Heading::Species | Heading::Group => {
                let (in_label, after) = (numbers_in(label), numbers_in(if has_dice { "" } else { rest }));
                let all = [&in_label[..], &after].concat();
                if all.len() > MOST_TOTALS && !has_dice && !(after.is_empty() && all.is_sorted_by(|a, b| a < b)) {
                    let written = [label.trim(), rest.trim()].into_iter().filter(|part| !part.is_empty()).join(": ");
                    let why = format!("I cannot tell which dice “{}” means. Name each.", text::clip(&written, 40));
                    return self.push(self.heading, Item::Fault { written, why });
                }
                // In the label, a number up to 4 is the health of each, as in `Monsters (4)`.
                let totals = in_label.into_iter().filter(|&number| number > MOST_HEALTH).chain(after);
                self.push(self.heading, Item::Group(totals.collect()));
            }
            // A line that names the frontier does not begin the Campaign army.
            Heading::Army(Role::Campaign)
                if Heading::named(&format!("proposed {}", bare(label))) == Some(Heading::Frontier)
                    && !names::plain_words(label).contains(&"army".to_owned())
                    && matches!(ListEntry::read(rest).thing, Some(Thing::Terrain(_))) =>
            {
                self.begin(Heading::Frontier);
            }
            _ => self.begin(heading),
        }
        self.is_begun = true;
        if matches!(heading, Heading::Army(_)) {
            self.read_army_label(label, if has_dice { "" } else { rest });
        }
        if has_dice {
            let entries = self.entries(rest);
            self.add_entries(entries);
        }
    }

    /// `Home Army (Highland Tower)`, or `Horde (9 pts)`.
    fn read_army_label(&mut self, label: &str, total: &str) {
        let (outside, inside) = without_brackets(label);
        let is_numbered = outside.to_lowercase().starts_with("army");
        self.read_totals(&format!("{} {total}", if is_numbered { "" } else { &outside }), self.heading);
        for cell in inside.iter().flat_map(|inside| text::split_list(inside)) {
            let entry = ListEntry::read(cell.strip_prefix("at ").unwrap_or(cell));
            match Heading::named(cell) {
                Some(_) => self.read_totals(cell, self.heading),
                None if is_near_a_die(&entry.name) => self.add_entry(self.heading, entry),
                None => self.roster.note(self.line, cell),
            }
        }
    }

    fn read_unlabelled(&mut self, line: &str) {
        let entries = self.entries(line);
        self.strange_lines += usize::from(entries.iter().any(|(_, entry)| entry.thing.is_none()));
        let may_be_dice = |entry: &ListEntry| {
            let is_near = || names::species_named(&entry.name).is_none() && is_near_a_die(&entry.name);
            entry.thing.is_some() || names::is_size_and_class(&entry.name) || is_near()
        };
        if let [(_, ListEntry { count: None, number: None, thing: Some(thing), name, .. })] = &entries[..]
            && name.ends_with(['s', 'S'])
            && !thing.name().ends_with('s')
        {
            let taken = format!("Line {}: I took “{name}” as 1 {thing}.", self.line);
            self.roster.remark(format!("{taken} If it is a heading, end it with a colon."));
        }
        if entries.is_empty() || entries.iter().any(|(_, entry)| may_be_dice(entry)) {
            return self.add_entries(entries);
        }
        let numbers = numbers_in(line);
        let is_a_size = |&number: &usize| u16::try_from(number).is_ok_and(|number| SIZES.contains(&number));
        if self.may_be_title() && numbers.iter().all(is_a_size) {
            self.read_totals(line, Heading::None);
            self.read_note(line);
        } else if numbers.is_empty() && entries.iter().all(|(_, entry)| entry.count.is_none()) && !mentions_a_die(line)
        {
            self.read_note(line);
        } else {
            self.add_entries(entries);
        }
    }

    fn may_be_title(&self) -> bool {
        !self.is_begun && self.roster.force.name.is_empty()
    }

    fn read_note(&mut self, line: &str) {
        if self.may_be_title() && !without_brackets(line).0.is_empty() {
            self.roster.set_name(without_brackets(line).0.trim_end_matches([',', ';', '"']));
            self.roster.remark(format!("Line {} is taken as its name.", self.line));
        } else if line.ends_with(':') {
            let line = format!("Line {}: “{}”", self.line, text::clip(line, 40));
            self.roster.remark(format!("{line} is no heading that I know. The dice under it count, with those above."));
        } else {
            self.roster.note(self.line, line);
        }
    }

    fn add_entries(&mut self, entries: Vec<(Heading, ListEntry)>) {
        for (heading, entry) in entries {
            self.add_entry(heading, entry);
        }
    }

    /// The dice on a line. A spreadsheet's row with no header, such as `Home, 2, Thug`, is one entry.
    pub(super) fn entries(&mut self, line: &str) -> Vec<(Heading, ListEntry)> {
        let (mut numbers, mut entries, mut heading) = (Vec::new(), Vec::<(Heading, ListEntry)>::new(), self.heading);
        let mut last_heading = None;
        for cell in entry::cells(line).iter().filter(|cell| !text::words(cell).is_empty()) {
            let last_die = entries.last().and_then(|(_, entry)| entry.thing);
            match (text::count(cell), Heading::named(&without_brackets(cell).0), last_die) {
                (Some(number), ..) => numbers.push(number),
                (_, Some(Heading::Total), Some(_)) => numbers.extend(numbers_in(cell)),
                (_, Some(Heading::Total), None) => self.read_totals(cell, heading),
                (_, Some(found), _) => (heading, last_heading) = (found, Some(entries.len())),
                (_, _, Some(Thing::Die(die)))
                    if is_description(cell) && describes(cell, die) && names::exactly(cell).is_none() => {}
                (.., None) if Self::is_group(cell) => self.species = names::species_named(cell).or(self.species),
                _ => entries.push((heading, ListEntry::read(cell))),
            }
        }
        // `Troll, Deadeye - Campaign`
        if last_heading == Some(entries.len()) {
            for (under, _) in entries.iter_mut().filter(|(under, _)| *under == self.heading) {
                *under = heading;
            }
        }
        match (&mut entries[..], &numbers[..]) {
            (_, []) => {}
            ([(_, entry @ ListEntry { count: None, .. })], [count, cost @ ..]) if cost.len() <= 1 => {
                entry.count = Some(*count);
                entry.number = cost.first().map(|&cost| (Beside::Cost, cost)).or(entry.number);
            }
            ([(_, entry @ ListEntry { number: None, .. })], [cost]) => entry.number = Some((Beside::Sign, *cost)),
            ([], _) => self.read_totals(&numbers.iter().join(" "), heading),
            _ => {
                let (written, why) = stray_count(&numbers.iter().join(" "));
                self.push(heading, Item::Fault { written, why });
            }
        }
        entries
    }
}
