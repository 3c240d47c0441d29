//! A starter force, before it is picked.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::dice;
use crate::dragon_dice::catalog::{Ability, Kinds, Species};
use crate::dragon_dice::lookup::Entry;
use crate::dragon_dice::names::Thing;
use crate::dragon_dice::odds::distribution;
use crate::dragon_dice::roll::{Purpose, Situation};
use crate::dragon_dice::{RuleSet, roster};
use crate::game::{Inspection, Line, Sheet, text};

fn abilities(species: Species) -> impl Iterator<Item = Ability> {
    Ability::iter().filter(move |ability| ability.row().species == species)
}

fn elements(species: Species) -> String {
    text::capitalized(&text::listed(species.elements(), "and"))
}

pub(super) fn note(species: Species) -> String {
    format!("{}: {}", elements(species), abilities(species).map(|ability| &ability.row().name).join(", "))
}

pub(super) fn inspect(species: Species, size: u16, rules: RuleSet) -> Option<Inspection> {
    let force = roster::starter_in(rules.format, species, size)?;
    let (dice, home, frontier) = (force.dice(), force.home?, force.frontier?);
    let mut sheet = Sheet { footer: rules.to_string(), ..Sheet::titled(&force.name) };
    sheet.lines = vec![
        Line::strong(format!("{size} health. {}.", elements(species))),
        Line::plain(format!("Home: {home}. Frontier: {frontier}. Dragons: {}.", text::counted(&force.dragons))),
    ];
    sheet.lines.extend(roster::starter_advice(species).map(Line::plain));
    let average = |kind| {
        let chances = distribution(&Situation::new(rules, Purpose::usual(kind)), &dice, kind).ok()?;
        Some(dice::average(kind, &chances))
    };
    sheet.section("Average rolls of all its dice, with no terrain", Kinds::all().iter().filter_map(average));
    sheet.section("Abilities", abilities(species).filter(|&ability| rules.has(ability)).map(dice::ability));
    let others =
        [home, frontier].map(Thing::Terrain).into_iter().chain(force.dragons.iter().copied().map(Thing::Dragon));
    Some(dice::laid_open(sheet, &dice, [Entry::Species(species)].into_iter().chain(others.map(Entry::Thing))))
}
