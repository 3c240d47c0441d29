//! The dice that a player is dealt in the squad format, and the force that they pick from them.

use std::fmt::Display;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::check::has_room_for;
use super::{Force, points, starter, starter_species, suggest_split};
use crate::dragon_dice::catalog::{DieId, Species};
use crate::dragon_dice::{Edition, Format};
use crate::game::{Dice, Refusal, Rollable, text};

/// Three packs, each of a monster, a large die, two medium and four small: so many of each health.
const PACKS: [(u16, usize); 4] = [(4, 3), (3, 3), (2, 6), (1, 12)];

/// The largest first. This is a file format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Squad(Vec<DieId>);

/// A die with one of these on each face, so that the log names what was dealt.
struct Lottery<T>(Vec<T>);

impl<T: Display> Rollable for Lottery<T> {
    fn name(&self) -> &'static str {
        "the deal"
    }

    fn sides(&self) -> u8 {
        self.0.len() as u8
    }

    fn face_name(&self, face: u8) -> String {
        self.0[usize::from(face)].to_string()
    }
}

fn one_of<T: Copy + Display>(options: impl Iterator<Item = T>, dice: &mut dyn Dice) -> T {
    let lottery = Lottery(options.collect());
    lottery.0[usize::from(dice.roll(&lottery))]
}

fn size() -> u16 {
    Format::Squad.row().size
}

impl Squad {
    /// It has no more magic users than a force may, so any pick of it is legal.
    pub fn deal(dice: &mut dyn Dice) -> Self {
        let (species, mut dealt) = (one_of(starter_species(), dice), Vec::<DieId>::new());
        for health in PACKS.into_iter().flat_map(|(health, count)| std::iter::repeat_n(health, count)) {
            let mages = dealt.iter().copied().filter(|die| die.is_magic_user()).collect_vec();
            let fits =
                |&die: &DieId| die.health == health && has_room_for(die, &mages, Edition::Classic.into(), size());
            dealt.push(one_of(DieId::all().filter(|die| die.is(species)).filter(fits), dice));
        }
        dealt.sort_by_key(|&die| (std::cmp::Reverse(die.health), die));
        Self(dealt)
    }

    pub fn dice(&self) -> &[DieId] {
        &self.0
    }

    pub fn species(&self) -> Option<Species> {
        self.0.first()?.species
    }

    /// How much health sits out each game.
    pub fn spare_health(&self) -> u16 {
        points(&self.0).saturating_sub(size())
    }

    /// All but the dice at these positions, with the terrains and dragons of `last`, or else of the species' starter.
    pub fn without(&self, benched: &[usize], last: Option<Force>) -> Result<Force, Refusal> {
        let kept = self.0.iter().enumerate().filter(|(at, _)| !benched.contains(at)).map(|(_, &die)| die).collect_vec();
        let (left_out, spare) = (points(&self.0) - points(&kept), self.spare_health());
        if left_out != spare {
            return Err(Refusal::new(format!("Those come to {left_out} health. Tick exactly {spare} to sit out.")));
        }
        let (species, rest) = (self.species(), last.or_else(|| starter(self.species()?, size())));
        let name = species.map(|species| format!("{species} squad")).unwrap_or_default();
        Ok(Force { name, armies: suggest_split(&kept, size()), loose: Vec::new(), ..rest.unwrap_or_default() })
    }

    /// For a player who has not picked: a monster, a large die and a medium one sit out.
    pub fn first_pick(&self) -> Result<Force, Refusal> {
        let benched = [4, 3, 2].into_iter().filter_map(|health| self.0.iter().position(|die| die.health == health));
        self.without(&benched.collect_vec(), None)
    }

    pub fn require_to_hold(&self, force: &Force) -> Result<(), Refusal> {
        let (mut left, mut lacking) = (self.0.clone(), Vec::new());
        for die in force.dice() {
            match left.iter().position(|&other| other == die) {
                Some(at) => _ = left.remove(at),
                None => lacking.push(die),
            }
        }
        if lacking.is_empty() {
            return Ok(());
        }
        Err(Refusal::new(format!("Your squad lacks {}. It has: {self}.", text::clip(&text::counted(&lacking), 300))))
    }
}

impl Display for Squad {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&text::counted(&self.0))
    }
}
