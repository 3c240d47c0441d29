//! Lists of dice as people write them. Every line and every column is accounted for: it is a die, a heading, a total
//! that agrees, or a note. Whatever else holds a number, or is near a die's name, is a problem with its line.

mod entry;
mod lines;
mod markup;
mod rows;
mod saved;
mod table;

use itertools::Itertools;

use self::entry::ListEntry;
use self::table::ListTable;
use super::heading::{self, Heading};
use super::written::Mention;
use super::{Roster, points};
use crate::dragon_dice::catalog::{DieId, Species};
use crate::dragon_dice::names;
use crate::game::{Mend, Refusal, text};

/// A quoted cell of a spreadsheet may run over so many.
const MOST_LINES_A_ROW: usize = 20;
/// Each is held against every die's name, which takes time.
const MOST_STRANGE_LINES: usize = 200;

enum Item {
    Dice(ListEntry),
    /// With whether it can only be of points, and not of dice.
    Total(usize, bool),
    /// `2 health`, on a line of its own. It heads the dice of that size, or is a total.
    Health(usize),
    /// A class or a species heads the dice below, perhaps with their totals, or with the health of each.
    Group(Vec<usize>),
    /// The dice above a total go back no further than this.
    Break,
    Fault {
        written: String,
        why: String,
    },
    /// A line of a saved roster that was not read then, with what it would give now.
    Held {
        written: String,
        offer: Option<String>,
    },
}

/// It first gathers the items, since what a number means can depend on the whole list.
struct ListReader {
    roster: Roster,
    items: Vec<(usize, Heading, Item)>,
    line: usize,
    heading: Heading,
    /// For dice that are only described, such as `rare cavalry`.
    species: Option<Species>,
    is_begun: bool,
    /// The bot wrote the list itself.
    is_saved: bool,
    strange_lines: usize,
}

fn numbers_in(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(text::count).collect()
}

/// Whether these counts, each with its line, run 1, 2, 3 down the list. They may start again.
fn may_number_lines(counts: &[(usize, usize)]) -> bool {
    let follows = |((before, above), (count, line)): (&(usize, usize), &(usize, usize))| {
        above < line && (*count == 1 || before.checked_add(1) == Some(*count))
    };
    matches!(counts, [(1, _), ..])
        && counts.iter().any(|&(count, _)| count == 3)
        && counts.iter().tuple_windows().all(follows)
}

impl ListReader {
    fn new(roster: Roster) -> Self {
        Self {
            roster,
            items: Vec::new(),
            line: 0,
            heading: Heading::None,
            species: None,
            is_begun: false,
            is_saved: false,
            strange_lines: 0,
        }
    }

    fn push(&mut self, heading: Heading, item: Item) {
        self.items.push((self.line, heading, item));
    }

    fn begin(&mut self, heading: Heading) {
        self.heading = heading;
        self.push(heading, Item::Break);
        if let Heading::Army(role) = heading {
            self.roster.mark(Mention::Army(role), self.line);
        }
    }

    fn add_entry(&mut self, mut heading: Heading, mut entry: ListEntry) {
        // `Highland City (frontier)`
        let place_in = |remark: &String| {
            Heading::named(remark)
                .filter(|found| matches!(found, Heading::Army(_) | Heading::HomeTerrain | Heading::Frontier))
        };
        if let Some((at, found)) =
            entry.remarks.iter().enumerate().find_map(|(at, remark)| Some((at, place_in(remark)?)))
        {
            entry.remarks.remove(at);
            heading = found;
        }
        if let (None, Some(species)) = (entry.thing, self.species) {
            entry.thing = names::exactly(&format!("{species} {}", entry.name));
        }
        if let (Some(thing), Some(stated)) = (entry.thing, self.species)
            && let Some(own) = thing.species().filter(|own| ![stated, Species::Dragonkin].contains(own))
        {
            self.roster.remark(format!("Line {}: {thing} is a die of the {own}, and not of the {stated}.", self.line));
        }
        self.is_begun = true;
        self.push(heading, Item::Dice(entry));
    }

    fn read_totals(&mut self, text: &str, heading: Heading) {
        let (numbers, letters) = (numbers_in(text), text.replace(|c: char| c.is_ascii_digit(), " "));
        let is_points =
            numbers.len() == 1 && text::words(&letters).iter().any(|word| entry::COST_WORDS.contains(&word.as_str()));
        for number in numbers {
            self.push(heading, Item::Total(number, is_points));
        }
    }

    fn gather(&mut self, text: &str) -> Result<(), Refusal> {
        // What is typed in a command has no line ends. What the bot saved has.
        let is_one_line = !text.contains('\n');
        let (mut lines, mut table) = ((1..).zip(text.lines()), None::<ListTable>);
        while let Some((number, line)) = lines.next() {
            let (mut line, mut rest) = (line.to_owned(), lines.clone().take(MOST_LINES_A_ROW));
            self.line = number;
            if self.is_saved
                && let Some(held) = saved::held(&line)
            {
                self.push(self.heading, held);
                continue;
            }
            let has_open_quote = |line: &str| line.matches('"').count() % 2 == 1;
            if table.as_ref().is_some_and(ListTable::has_quoting)
                && has_open_quote(&line)
                && let Some(last) = rest.position(|(_, line)| has_open_quote(line))
            {
                line.extend(lines.by_ref().take(last + 1).flat_map(|(_, more)| [" ", more]));
            }
            // A roster's name may hold anything.
            let is_name = line.starts_with("Name: ");
            if !is_name {
                let (rest, struck) = markup::without_struck(&text::narrowed(&line));
                for part in struck {
                    self.roster.note(number, &part);
                }
                line = rest;
            }
            if self.strange_lines > MOST_STRANGE_LINES {
                return Err(Refusal::new(format!(
                    "More than {MOST_STRANGE_LINES} lines name no die, so this does not look like a list. Send just the dice."
                )));
            }
            if !is_name && let Some(header) = ListTable::headed_by(&line) {
                (table, self.is_begun) = (Some(header?), true);
            } else if let Some((table, row)) = table.as_ref().and_then(|table| Some((table, table.row(&line)?))) {
                self.read_row(table, &row)?;
            } else {
                let parts = markup::at_headings(&line);
                let is_whole = is_name && (!is_one_line || parts.len() < 3);
                for part in if is_whole { vec![line.as_str()] } else { parts } {
                    self.read_line(part);
                }
            }
        }
        Ok(())
    }

    fn settle_counts(&mut self) -> Vec<&'static str> {
        let entries = self
            .items
            .iter_mut()
            .filter_map(|(line, _, item)| if let Item::Dice(entry) = item { Some((*line, entry)) } else { None });
        let (lines, mut entries): (Vec<_>, Vec<_>) = entries.unzip();
        let mut readings = Vec::new();
        let counts = entries.iter().zip(lines).filter_map(|(entry, line)| Some((entry.count?, line))).collect_vec();
        if may_number_lines(&counts) && !self.is_saved {
            readings.push("I took 1, 2, 3 as counts. If they only number the lines, write “1. Yeti”.");
        }
        readings.extend(entry::settle_counts(&mut entries));
        readings
    }

    fn finish(mut self) -> Result<Roster, Refusal> {
        let readings = self.settle_counts();
        let Self { mut roster, items, .. } = self;
        for reading in readings {
            roster.remark(reading.to_owned());
        }
        let (mut above, mut totals, mut follows_a_total) = (Vec::<DieId>::new(), Vec::new(), false);
        // Each with the dice below it, as far as the next.
        let mut groups = Vec::<(usize, Heading, Vec<usize>, Vec<DieId>)>::new();
        let (mut items, mut is_by_health) = (items.into_iter().peekable(), false);
        while let Some((line, heading, item)) = items.next() {
            // A subtotal follows its dice, so a list that is sorted by health has such a heading before its first die.
            if let (Item::Health(health), Some((.., Item::Dice(next)))) = (&item, items.peek())
                && next.has_health(*health)
                && (above.is_empty() || is_by_health)
            {
                is_by_health = true;
                continue;
            }
            if matches!(item, Item::Break) || (follows_a_total && matches!(item, Item::Dice(_))) {
                above.clear();
            }
            follows_a_total = matches!(item, Item::Total(..) | Item::Health(_));
            match item {
                Item::Dice(entry) => {
                    let dice = add(&mut roster, line, heading, &entry)?;
                    if let Some((_, under, _, below)) = groups.last_mut()
                        && (*under == heading || !matches!(under, Heading::Army(_)))
                    {
                        below.extend(&dice);
                    }
                    above.extend(dice);
                }
                Item::Total(number, is_points) => totals.push((line, heading, (number, is_points), above.clone())),
                Item::Health(number) => totals.push((line, heading, (number, true), above.clone())),
                Item::Group(numbers) => groups.push((line, heading, numbers, Vec::new())),
                Item::Fault { written, why } => roster.fail(line, heading, &written, why, Vec::new())?,
                Item::Held { written, offer } => {
                    let why = format!("“{}” could not be read when this roster was saved.", text::clip(&written, 60));
                    roster.fail(line, heading, &written, why, offer.into_iter().collect())?;
                }
                Item::Break => {}
            }
        }
        // A line that is not read is reason enough for a total to be out.
        if roster.unread.is_empty() {
            for (line, heading, numbers, below) in groups {
                // `Monsters: 4 health`
                let is_health = |number: usize| below.iter().any(|die| usize::from(die.health) == number);
                let sums = numbers.into_iter().filter(|&number| !is_health(number));
                totals.extend(sums.map(|number| (line, heading, (number, false), below.clone())));
            }
            for (line, heading, total, near) in totals {
                check_total(&mut roster, (line, heading), total, &near)?;
            }
        }
        Ok(roster)
    }
}

/// Gives the units and items that it adds.
fn add(roster: &mut Roster, line: usize, heading: Heading, entry: &ListEntry) -> Result<Vec<DieId>, Refusal> {
    let count = entry.count.unwrap_or(1);
    for remark in &entry.remarks {
        let describes = |die: DieId| heading::is_description(remark) && heading::describes(remark, die);
        if !matches!(entry.thing, Some(names::Thing::Die(die)) if describes(die)) {
            roster.note(line, remark);
        }
    }
    match (entry.thing, entry.wrong_cost(), entry.number) {
        (_, Some((why, offers)), Some((_, cost))) => {
            roster.fail(line, heading, &format!("{count} {} = {cost} points", entry.name), why, offers)?;
        }
        (Some(thing), ..) => {
            roster.add(line, heading, count, thing)?;
            return Ok(if let names::Thing::Die(die) = thing { vec![die; count] } else { Vec::new() });
        }
        (None, ..) => roster.add_named(line, heading, count, &entry.name)?,
    }
    Ok(Vec::new())
}

/// It may count points or dice: of the lines `near` it, of its army, of one species, or of the whole force.
fn check_total(
    roster: &mut Roster,
    (line, heading): (usize, Heading),
    (number, is_points): (usize, bool),
    near: &[DieId],
) -> Result<(), Refusal> {
    let (force, whole) = (&roster.force, roster.force.dice());
    let own = if let Heading::Army(role) = heading { &force.armies[role as usize] } else { &whole };
    let with_kin = [&whole[..], &force.dragonkin].concat();
    let by_species = whole.iter().copied().into_group_map_by(|die| die.species);
    let agrees = |dice: &[DieId]| number == usize::from(points(dice)) || (!is_points && number == dice.len());
    let is_a_sum = [near, own, &whole, &with_kin].into_iter().chain(by_species.values().map(Vec::as_slice)).any(agrees);
    if is_a_sum || (!is_points && number == roster.dice_listed()) {
        return Ok(());
    }
    if own.is_empty() && !is_points {
        roster.note(line, &number.to_string());
        return Ok(());
    }
    let has = if number > usize::from(points(&whole)) * 2 / 3 { points(&whole) } else { points(own) };
    let why = format!("It says {number}, but the dice come to {has} points. Check for a missing die or a wrong count.");
    roster.fail(line, heading, &format!("Total: {number}{}", if is_points { " points" } else { "" }), why, Vec::new())
}

/// Reads into a roster that is empty.
pub(super) fn read(text: &str, roster: Roster) -> Result<Roster, Refusal> {
    let mut reader = ListReader::new(roster);
    reader.gather(text)?;
    reader.finish()
}

/// Reads what `write_text` wrote, in this release or an earlier one.
pub fn read_saved(text: &str) -> Result<Roster, Refusal> {
    let mut reader = ListReader { is_saved: true, ..ListReader::new(Roster::default()) };
    reader.gather(text)?;
    reader.finish()
}

/// An army as it is typed in a command, where there is no room for a note.
pub struct TypedList {
    /// Each count and name, or why that entry is wrong. A refusal's mends are for the entry.
    pub entries: Vec<(usize, String, Option<Refusal>)>,
    /// How it took numbers that can be read in two ways.
    pub readings: Vec<&'static str>,
}

pub fn read_typed(list: &str) -> TypedList {
    let mut reader = ListReader::new(Roster::default());
    for line in list.lines() {
        for (heading, entry) in reader.entries(&markup::undecorated(&text::narrowed(line))) {
            reader.add_entry(heading, entry);
        }
    }
    let readings = reader.settle_counts();
    let typed = |(.., item): (usize, Heading, Item)| match item {
        Item::Dice(entry) => {
            let fault = entry.wrong_cost().map(|(why, offers)| Refusal::new(why).offering(offers.iter().map(Mend::to)));
            Some((entry.count.unwrap_or(1), entry.thing.map_or(entry.name, |thing| thing.to_string()), fault))
        }
        Item::Fault { written, why } => Some((1, written, Some(Refusal::new(why)))),
        Item::Total(..) | Item::Health(_) | Item::Group(_) | Item::Break | Item::Held { .. } => None,
    };
    TypedList { entries: reader.items.into_iter().filter_map(typed).collect(), readings }
}
