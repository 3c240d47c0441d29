//! All the dice that a player owns.

use std::collections::HashMap;

use itertools::Itertools;

use super::read::read_into;
use super::{Force, Roster, write_text};
use crate::dragon_dice::names::Thing;
use crate::game::{Line, Refusal, Sheet, text};

const LONGEST_LIST: usize = 300;

#[derive(Clone, Debug)]
pub struct Collection {
    roster: Roster,
    counts: HashMap<Thing, usize>,
}

fn things_of(force: &Force) -> impl Iterator<Item = Thing> + '_ {
    force.holdings().map(|(_, thing)| thing).chain(force.home.into_iter().chain(force.frontier).map(Thing::Terrain))
}

impl Collection {
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        let mut roster = read_into(bytes, Roster::for_a_collection())?;
        // Dice of one sort are then saved on one line.
        roster.force.loose.sort();
        roster.force.dragonkin.sort();
        roster.set_name("My dice");
        let counts = things_of(&roster.force).chain(roster.spare_terrains.iter().copied().map(Thing::Terrain)).counts();
        Ok(Self { roster, counts })
    }

    pub fn text(&self) -> String {
        write_text(&self.roster)
    }

    pub fn count(&self, thing: Thing) -> usize {
        self.counts.get(&thing).copied().unwrap_or(0)
    }

    /// Many list only their units. Such a collection sets no limit on terrains or dragons.
    pub fn limit(&self, thing: Thing) -> Option<usize> {
        let is_of_its_sort = |other: &Thing| std::mem::discriminant(other) == std::mem::discriminant(&thing);
        (matches!(thing, Thing::Die(_)) || self.counts.keys().any(is_of_its_sort)).then(|| self.count(thing))
    }

    /// A sentence on what the force has that it does not.
    pub fn shortfall(&self, force: &Force) -> Option<String> {
        let beyond = |(thing, needed): (Thing, usize)| {
            std::iter::repeat_n(thing, self.limit(thing).map_or(0, |owned| needed.saturating_sub(owned)))
        };
        let lacks = text::counted(text::tallied(things_of(force)).into_iter().flat_map(beyond));
        (!lacks.is_empty())
            .then(|| format!("Beyond the dice that you own, it needs {}.", text::clip(&lacks, LONGEST_LIST)))
    }

    /// The lines that could not be read.
    pub fn problems(&self) -> Vec<String> {
        self.roster.unread.iter().map(ToString::to_string).collect()
    }

    pub fn sheet(&self) -> Sheet {
        let mut sheet = Sheet::titled(format!("Your dice: {} in all", self.counts.values().sum::<usize>()));
        sheet.lines.extend(self.problems().into_iter().take(10).map(Line::strong));
        sheet.lines.extend(self.roster.remarks.iter().map(Line::detail));
        let group = |thing: &Thing| match thing {
            Thing::Die(die) => die.species.map_or("Items".to_owned(), |species| species.to_string()),
            Thing::Dragon(_) => "Dragons".to_owned(),
            Thing::Terrain(_) | Thing::Minor(_) => "Terrains".to_owned(),
        };
        let owned = Thing::all().flat_map(|thing| std::iter::repeat_n(thing, self.count(thing)));
        for (title, things) in owned.into_group_map_by(group).into_iter().sorted_by(|a, b| a.0.cmp(&b.0)) {
            let list = text::clip(&text::counted(&things), LONGEST_LIST * 2 / 3);
            sheet.section(format!("{title} ({})", things.len()), [Line::plain(list)]);
        }
        sheet
    }
}
