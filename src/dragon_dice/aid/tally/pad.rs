//! The keys of a pad on which a player taps what their real dice show. Each writes an entry of a tally.

use itertools::Itertools;

use crate::dragon_dice::aid::rolling::Counted;
use crate::dragon_dice::catalog::{DieId, Effect, Icon, Species};
use crate::dragon_dice::roll::{Counter, Situation, Throw, chains};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PadKey {
    pub label: String,
    pub entry: String,
    /// It is the same whatever else has been tapped.
    pub code: String,
    /// No die is left that could show it.
    pub is_spent: bool,
}

/// Finds a die for one more face, if need be by moving earlier faces to other dice that have them.
/// `showers` has the dice that could show each face, and `shown` the face that each die has been given.
fn find_die(face: usize, showers: &[Vec<usize>], shown: &mut [Option<usize>], tried: &mut [bool]) -> bool {
    for &die in &showers[face] {
        let was_tried = std::mem::replace(&mut tried[die], true);
        if !was_tried && shown[die].is_none_or(|other| find_die(other, showers, shown, tried)) {
            shown[die] = Some(face);
            return true;
        }
    }
    false
}

/// The keys, and the die that must now roll again. While one must, they are its faces alone.
pub fn pad_keys(situation: &Situation, army: &[DieId], so_far: Option<&Counted>) -> (Vec<PadKey>, Option<DieId>) {
    let counter = Counter::for_species(situation, army.iter().filter_map(|die| die.species).collect());
    let matters = |throw: &Throw| {
        let takes_part = situation.purpose.admits_dragonkin() || !throw.die.is(Species::Dragonkin);
        takes_part && (counter.is_favorable(throw) || situation.does(throw, Effect::NoAutomaticSaves))
    };
    // Faces that count alike share a key.
    let sort = |throw: &Throw| {
        let is_its_own = situation.owes_reroll(&Throw { chained: false, ..*throw }) || throw.die.is(Species::Dragonkin);
        (throw.face.count, throw.face.icon, throw.die.species, throw.die.elements, is_its_own.then_some(throw.die))
    };
    let tapped =
        so_far.iter().flat_map(|counted| chains(&counted.throws)).filter(|chain| chain[0].sum.is_none()).collect_vec();
    let owing = tapped
        .iter()
        .filter_map(|chain| chain.last())
        .find(|throw| situation.owes_reroll(throw))
        .map(|throw| throw.die);
    let dice = owing.map_or_else(|| army.to_vec(), |die| vec![die]);

    let order = |throw: &Throw| match throw.face.icon {
        Icon::Id => (0, String::new(), throw.face.count),
        Icon::Result(kind) => (1, kind.to_string(), throw.face.count),
        Icon::Sai(sai) => (2, sai.to_string(), throw.face.count),
    };
    let faces = dice
        .iter()
        .flat_map(|&die| Throw::faces_of(die))
        .filter(matters)
        .unique_by(sort)
        .sorted_by_key(order)
        .collect_vec();
    let has_face = |die: DieId, throw: &Throw| Throw::faces_of(die).any(|other| sort(&other) == sort(throw));
    let all_faces = tapped.iter().map(|chain| &chain[0]).chain(&faces);
    let showers = all_faces.map(|throw| army.iter().positions(|&die| has_face(die, throw)).collect()).collect_vec();
    let mut shown = vec![None; army.len()];
    let mut unnamed = army.to_vec();
    for (face, chain) in tapped.iter().enumerate() {
        find_die(face, &showers, &mut shown, &mut vec![false; army.len()]);
        if let Some(at) = unnamed.iter().position(|&die| die == chain[0].die) {
            unnamed.remove(at);
        }
    }

    let key = |(number, throw): (usize, &Throw)| {
        let alike = faces.iter().filter(|other| other.face.to_string() == throw.face.to_string());
        let label = match (alike.clone().count(), throw.die.species) {
            (1, _) => throw.face.to_string(),
            (_, Some(species)) if alike.filter(|other| other.die.species == Some(species)).count() == 1 => {
                format!("{} ({species})", throw.face)
            }
            _ => format!("{} ({})", throw.face, throw.die),
        };
        let has_a_die = find_die(tapped.len() + number, &showers, &mut shown.clone(), &mut vec![false; army.len()]);
        let die = owing.or(unnamed.iter().copied().find(|&die| has_face(die, throw))).unwrap_or(throw.die);
        let face = throw.die.faces.iter().position(|face| *face == throw.face).unwrap_or(0);
        PadKey {
            label,
            entry: format!("{}{die} {}", if owing.is_some() { "reroll " } else { "" }, throw.face),
            code: format!("{}.{face}", throw.die.key()),
            is_spent: owing.is_none() && !has_a_die,
        }
    };
    let blank = |_| PadKey {
        label: "Nothing".to_owned(),
        entry: "reroll blank".to_owned(),
        code: "blank".to_owned(),
        is_spent: false,
    };
    (faces.iter().enumerate().map(key).chain(owing.map(blank)).collect(), owing)
}
