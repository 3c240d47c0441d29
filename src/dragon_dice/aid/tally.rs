//! Counting faces that were rolled on a real table.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

use super::rolling::bench_dragonkin;
use super::{Counted, Rolling, Scene};
use crate::dragon_dice::catalog::{DieId, Icon, Species};
use crate::dragon_dice::names::{self, Thing};
use crate::dragon_dice::roll::{Situation, Throw};
use crate::game::{Refusal, text};

const MOST_RESULTS: usize = 200;
const MOST_ENTRIES: usize = 2 * super::MAX_DICE;

/// One entry of the list: `7 melee`, `ID Troll`, `Rend 3`, `5 maneuver coral elves`.
struct Said {
    written: String,
    count: Option<usize>,
    /// Every Logo is written alike.
    icons: &'static [Icon],
    die: Option<DieId>,
    species: Option<Species>,
}

/// The icons that are written so.
fn icons_called(words: &str) -> Option<&'static [Icon]> {
    static ICONS: LazyLock<HashMap<String, Vec<Icon>>> = LazyLock::new(|| {
        let icons = DieId::all().flat_map(|die| die.row().faces.iter().map(|face| face.icon)).unique();
        icons.into_group_map_by(|icon| names::plain_words(&icon.to_string()).concat())
    });
    ICONS.get(&names::plain_words(words).concat()).map(Vec::as_slice)
}

/// `7melee` becomes `7 melee`.
fn spaced(entry: &str) -> String {
    let mut spaced = String::new();
    for c in entry.chars() {
        if spaced.ends_with(|before: char| before.is_ascii_digit()) && c.is_alphabetic() && c != 'x' {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced
}

impl Said {
    fn read(entry: &str) -> Result<Self, Refusal> {
        let (counts, words): (Vec<String>, Vec<String>) =
            text::words(&text::clip(&spaced(entry), 80)).into_iter().partition(|word| text::count(word).is_some());
        let written = text::clip(entry, 60);
        let no_face = Refusal::new(format!(
            "“{written}” is not a face. Write entries such as “7 melee”, “ID Troll” or “Rend 3”, with commas between."
        ));
        if counts.len() > 1 {
            return Err(no_face);
        }
        let splits = (0..=words.len()).flat_map(|at| [(&words[..at], &words[at..]), (&words[at..], &words[..at])]);
        let readings =
            splits.filter_map(|(icon, rest)| Some((icons_called(&icon.join(" "))?, rest.join(" ")))).collect_vec();
        for (icons, rest) in &readings {
            let die = if let Some(Thing::Die(die)) = names::exactly(rest) { Some(die) } else { None };
            let species = names::species_named(rest);
            if rest.is_empty() || die.is_some() || species.is_some() {
                return Ok(Self {
                    written,
                    count: counts.first().and_then(|word| text::count(word)),
                    icons,
                    die,
                    species,
                });
            }
        }
        if let Some((_, rest)) = readings.first() {
            names::find_die(rest)?;
        }
        Err(no_face)
    }

    fn faces_on(&self, die: DieId) -> impl Iterator<Item = u8> + '_ {
        (0..).zip(&die.row().faces).filter(|(_, face)| self.icons.contains(&face.icon)).map(|(at, _)| at)
    }

    /// As one face of this die.
    fn on(&self, piece: u16, die: DieId) -> Result<Throw, Refusal> {
        let count = |face: u8| usize::from(die.faces[usize::from(face)].count);
        let fitting = self
            .faces_on(die)
            .filter(|&face| self.count.is_none_or(|said| said == count(face)))
            .unique_by(|&face| count(face))
            .collect_vec();
        let faces = die.faces.iter().map(ToString::to_string).unique().join(", ");
        match fitting[..] {
            [face] => Ok(Throw::showing(piece, die, face)),
            [] => Err(Refusal::new(format!("{die} has no face “{}”. Its faces are: {faces}.", self.written))),
            _ => Err(Refusal::new(format!(
                "{die} has several faces like “{}”, so give the count. Its faces are: {faces}.",
                self.written
            ))),
        }
    }

    /// As a sum over any number of dice.
    fn summed(&self, piece: u16, army: &[DieId]) -> Result<Throw, Refusal> {
        if let Some(die) = self.die {
            return self.on(piece, die);
        }
        let among = if army.is_empty() {
            DieId::all().filter(|die| !die.is(Species::Dracolem)).collect_vec()
        } else {
            army.to_vec()
        };
        let of_species = among.into_iter().filter(|die| self.species.is_none_or(|species| die.is(species)));
        let throws = of_species
            .flat_map(|die| self.faces_on(die).map(move |face| Throw::showing(piece, die, face)))
            .collect_vec();
        let Some(&throw) = throws.first() else {
            return Err(Refusal::new(format!("No die of that army or species has a face like “{}”.", self.written)));
        };
        let is_one_face = matches!(throw.shown().icon, Icon::Id | Icon::Sai(_));
        let only_count =
            if is_one_face { throws.iter().map(|throw| throw.shown().count).all_equal_value().ok() } else { None };
        match self.count.or(only_count.map(usize::from)) {
            Some(count @ ..=MOST_RESULTS) if throws.iter().map(|throw| throw.shown().icon).all_equal() => {
                let nameless = !throws.iter().map(|throw| (throw.die.species, throw.die.elements)).all_equal()
                    || throw.die.is(Species::Dragonkin);
                Ok(Throw { sum: Some(count as u16), nameless, ..throw })
            }
            Some(..=MOST_RESULTS) | None => {
                Err(Refusal::new(format!("“{}” needs its count or its die, as in “4 ID” or “ID Troll”.", self.written)))
            }
            Some(_) => Err(Refusal::new(format!("One entry may count at most {MOST_RESULTS} results."))),
        }
    }
}

fn read_all(list: &str) -> Result<Vec<Said>, Refusal> {
    match &super::entries(list)?[..] {
        [] => Err(Refusal::new("There are no faces in that list. Write one such as “7 melee, ID Troll, Rend 3”.")),
        entries if entries.len() > MOST_ENTRIES => {
            Err(Refusal::new(format!("A list may have at most {MOST_ENTRIES} faces.")))
        }
        entries => entries.iter().map(|entry| Said::read(entry)).collect(),
    }
}

/// One face for each die in order, then the rerolls. Those still owed are left unmade.
fn in_order(situation: &Situation, army: &[DieId], said: &[Said]) -> Result<Vec<Throw>, Refusal> {
    if let Some(die) = army.get(said.len()) {
        return Err(Refusal::new(format!(
            "There are {} dice but only {}. The next is for {die}.",
            army.len(),
            text::plural(said.len() as u64, "face")
        )));
    }
    let mut throws: Vec<Throw> =
        (0..).zip(army).zip(said).map(|((piece, &die), said)| said.on(piece, die)).collect::<Result<_, _>>()?;
    bench_dragonkin(situation, &mut throws);
    for said in &said[army.len()..] {
        let at = throws.iter().position(|throw| situation.owes_reroll(throw));
        let at = at.ok_or_else(|| {
            Refusal::new(format!("“{}” is one face too many: no die is left to roll again.", said.written))
        })?;
        throws[at].chained = true;
        throws.insert(at + 1, said.on(throws[at].piece, throws[at].die)?);
    }
    Ok(throws)
}

fn owed(situation: &Situation, throws: &[Throw]) -> Option<String> {
    let name = |throw: &Throw| {
        if throw.sum.is_some() {
            format!("the die that shows {}", throw.shown().icon)
        } else {
            format!("{} ({})", throw.die, throw.shown().icon)
        }
    };
    let owed = text::counted(throws.iter().filter(|throw| situation.owes_reroll(throw)).map(name));
    if owed.is_empty() { None } else { Some(owed) }
}

/// A whole roll from its faces. One that is short of a reroll is refused.
pub fn from_faces(scene: &Scene, rolling: Rolling, army: &[DieId], list: &str) -> Result<Counted, Refusal> {
    let situation = scene.situation(rolling);
    let throws = in_order(&situation, army, &read_all(list)?)?;
    match owed(&situation, &throws) {
        Some(owed) => Err(Refusal::new(format!("The list is too short. Add the reroll of: {owed}."))),
        None => Counted::new(situation, throws).accepted(),
    }
}

/// Takes a face for each die of the army in order, or else sums in any order, with or without an army.
pub fn tally(scene: &Scene, rolling: Rolling, army: &[DieId], list: &str) -> Result<Counted, Refusal> {
    let (situation, said) = (scene.situation(rolling), read_all(list)?);
    let by_die = !army.is_empty()
        && said.len() >= army.len()
        && said.iter().all(|said| said.die.is_none() && said.species.is_none());
    let mut throws = if by_die {
        in_order(&situation, army, &said)?
    } else {
        (0..).zip(&said).map(|(piece, said)| said.summed(piece, army)).collect::<Result<_, _>>()?
    };
    if throws.iter().map(|throw| usize::from(throw.shown().count)).sum::<usize>() > 6 * MOST_RESULTS {
        return Err(Refusal::new(format!("That is more than {} dice could roll.", super::MAX_DICE)));
    }
    bench_dragonkin(&situation, &mut throws);
    let again = owed(&situation, &throws)
        .map(|owed| format!("Roll again, and add the new face to your list if you have not: {owed}."));
    let unnamed = !situation.ground.is_empty() || rolling == Rolling::Magic;
    let unnamed = (unnamed && throws.iter().any(|throw| throw.nameless)).then(|| {
        "Sums with no species get no ability or colour. Name it, as in “5 maneuver coral elves”, or give the army."
            .to_owned()
    });
    let mut counted = Counted::new(situation, throws).accepted()?;
    counted.notes.extend(again.into_iter().chain(unnamed));
    Ok(counted)
}
