//! Forces that the bot makes: a starter for each species and size, and random ones.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::check::has_room_for;
use super::{Force, Roster, SIZES, check, dragons_needed, points, suggest_split};
use crate::dragon_dice::catalog::{DieId, DragonDieId, EighthFace, MinorDieId, Species, TerrainDieId};
use crate::dragon_dice::{Edition, Format, RuleSet, names};
use crate::game::Stream;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    advice: String,
    home: TerrainDieId,
    frontier: TerrainDieId,
    dragons: Vec<DragonDieId>,
    picks: Vec<DieId>,
}

static RECIPES: LazyLock<BTreeMap<Species, Recipe>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../data/starters.toml"))
        .unwrap_or_else(|fault| panic!("the built-in starters are broken: {fault}"))
});

pub fn starter_species() -> impl Iterator<Item = Species> {
    RECIPES.keys().copied()
}

/// What its species is good at, and how to play it.
pub fn starter_advice(species: Species) -> Option<&'static str> {
    RECIPES.get(&species).map(|recipe| recipe.advice.as_str())
}

/// Adds the offered dice that there is room for, until the force is full. It is then legal under either rule set.
fn fill(size: u16, format: Option<Format>, offered: impl Iterator<Item = DieId>) -> Vec<DieId> {
    // A format that only lifts a limit has the usual starters.
    let format = format.filter(|format| !format.row().lifts_magic_cap);
    let (rules, mut dice) = (RuleSet { format, ..Edition::Classic.into() }, Vec::new());
    for die in offered {
        if has_room_for(die, &dice, rules, size) {
            dice.push(die);
        }
        if points(&dice) == size {
            break;
        }
    }
    dice
}

pub fn starter(species: Species, size: u16) -> Option<Force> {
    starter_in(None, species, size)
}

pub fn starter_in(format: Option<Format>, species: Species, size: u16) -> Option<Force> {
    if !SIZES.contains(&size) {
        return None;
    }
    let recipe = RECIPES.get(&species)?;
    // Under caps on copies, the picks may run out.
    let others = DieId::all().filter(|die| die.is(species)).sorted_by_key(|die| std::cmp::Reverse(die.health));
    let offered = (0..size).flat_map(|_| recipe.picks.iter().copied()).chain(others.flat_map(|die| [die; 4]));
    Some(Force {
        name: format!("{species} starter"),
        home: Some(recipe.home),
        frontier: Some(recipe.frontier),
        dragons: recipe.dragons.iter().copied().cycle().take(dragons_needed(size).into()).collect(),
        armies: suggest_split(&fill(size, format, offered), size),
        ..Force::default()
    })
}

/// `goblins-24`, or just `goblins` at the usual size.
pub fn starter_named(name: &str, usual_size: u16) -> Option<Force> {
    starter_named_in(None, name, usual_size)
}

pub fn starter_named_in(format: Option<Format>, name: &str, usual_size: u16) -> Option<Force> {
    let name = name.trim();
    let species = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let size = if species.len() == name.len() { usual_size } else { name[species.len()..].parse().ok()? };
    starter_in(format, names::species_named(species.trim_end_matches("starter"))?, size)
}

/// A legal force of these dice. `extras` adds Dragonkin and minor terrains. None if the dice allow none.
pub fn random_force(dice: &[DieId], size: u16, extras: bool, luck: &mut Stream) -> Option<Force> {
    let terrains = TerrainDieId::all().collect_vec();
    let homes = terrains.iter().copied().filter(|terrain| EighthFace::BASIC.contains(&terrain.eighth)).collect_vec();
    let kin = DieId::all().filter(|die| extras && die.is(Species::Dragonkin)).collect_vec();
    let minors = if extras { MinorDieId::all().collect() } else { Vec::new() };
    let mut attempt = || {
        let mut force = Force {
            name: "Random force".to_owned(),
            home: luck.pick(&homes),
            frontier: luck.pick(&terrains),
            ..Force::default()
        };
        force.armies = suggest_split(&fill(size, None, (0..10 * size).filter_map(|_| luck.pick(dice))), size);
        let mut room = dragons_needed(size);
        while let Some(dragon) =
            luck.pick(&DragonDieId::all().filter(|dragon| dragon.multiplier() <= room).collect_vec())
        {
            force.dragons.push(dragon);
            room -= dragon.multiplier();
        }
        let mut room = size / 3;
        while let Some(die) = luck.pick(&kin).filter(|die| die.health <= room) {
            force.dragonkin.push(die);
            room -= die.health;
        }
        force.minors = (0..4).filter_map(|_| luck.pick(&minors)).collect();
        Roster::from(force)
    };
    (0..100)
        .map(|_| attempt())
        .find(|roster| check(roster, RuleSet::default(), Some(size), 2).is_empty())
        .map(|roster| roster.force)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_species_has_a_legal_starter_at_every_size() {
        assert_eq!(starter_species().count(), 12);
        for (species, size) in starter_species().cartesian_product(SIZES) {
            let force = starter(species, size).unwrap();
            assert!(force.dice().iter().all(|die| die.is(species)));
            assert_eq!(check(&force.into(), RuleSet::default(), Some(size), 2), [], "{species} {size}");
        }
    }

    #[test]
    fn a_starter_is_named_for_species_and_size() {
        assert_eq!(starter_named("coral-elves-36", 24).unwrap().points(), 36);
        assert_eq!(starter_named("Goblins", 18).unwrap().points(), 18);
        assert_eq!(starter_named("goblins-11", 24), None);
    }
}
