//! What dice are good at, in a few words.

use itertools::Itertools;

use crate::dragon_dice::catalog::{DieId, Elements, Icon, Kind, Kinds};
use crate::dragon_dice::opponent::strength;

/// Less than this is not worth a player's reading.
const LEAST_AVERAGE: f32 = 0.05;

/// `1.8 melee, 0.7 save`: the average results of these dice together, the `most` best first.
pub fn average_results(dice: &[DieId], ground: Elements, most: usize) -> String {
    let average = |kind: Kind| (kind, dice.iter().map(|&die| strength(die, ground)[kind]).sum::<f32>());
    let best = Kinds::all().iter().map(average).sorted_by(|a, b| b.1.total_cmp(&a.1));
    let told = best.take(most).filter(|(_, average)| *average >= LEAST_AVERAGE);
    told.map(|(kind, average)| format!("{average:.1} {kind}")).join(", ")
}

/// `3 health · 2.3 melee, 0.8 save · Smite`.
pub fn of_die(die: DieId, ground: Elements) -> String {
    let size = if die.is_item() { format!("{} item", die.size) } else { format!("{} health", die.health) };
    let sais = die.sais().map(|sai| Icon::Sai(sai).to_string()).unique().join(", ");
    [size, average_results(&[die], ground, 2), sais].into_iter().filter(|part| !part.is_empty()).join(" · ")
}

/// `2 health · 1.8 melee, 0.7 save (was 1.0 magic, 0.3 save)`.
pub fn of_promotion(leaving: DieId, joining: DieId, ground: Elements) -> String {
    format!("{} (was {})", of_die(joining, ground), average_results(&[leaving], ground, 2))
}
