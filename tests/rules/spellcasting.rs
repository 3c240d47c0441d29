//! `expert` has a use for every spell.

use dragon_dice_bot::dragon_dice::catalog::{
    DieId, Element, Icon, Kind, Modifier, Size, Species, SpellEffect, SpellId,
};
use dragon_dice_bot::dragon_dice::opponent::{self, Expert, Network};
use dragon_dice_bot::dragon_dice::rules::{Choice, Deed, Entrant, Place, State, TerrainId};
use dragon_dice_bot::dragon_dice::{Edition, roster};
use dragon_dice_bot::game::{Dice, Level, Rollable, Seat, Stream};
use itertools::Itertools;
use rayon::prelude::*;

use crate::staging::staged;

const BUDGET: u32 = 900;

/// Every die shows the most magic that it has.
struct MostMagic;

impl Dice for MostMagic {
    fn roll(&mut self, die: &dyn Rollable) -> u8 {
        (0..die.sides()).max_by_key(|&face| die.face_name(face).strip_suffix(" Magic").map(str::to_owned)).unwrap()
    }
}

fn most_magic(die: DieId) -> u16 {
    die.faces.iter().filter(|face| face.icon == Icon::Result(Kind::Magic)).map(|face| face.count).max().unwrap_or(0)
}

/// Those of each species that can cast it. The Eldarim are of fire.
fn casters(spell: SpellId) -> Vec<Vec<DieId>> {
    let can_cast = |species: &Species| match spell.species {
        Some(own) => own == *species,
        None => spell.element.is_none_or(|element| species.elements().contains(element)),
    };
    let of = |species: Species| {
        let is_one = |die: &DieId| die.is(species) && (species != Species::Eldarim || die.elements == Element::Fire);
        DieId::all().filter(is_one).filter(|die| die.health < 4).collect()
    };
    roster::starter_species().chain([Species::Eldarim]).filter(can_cast).map(of).collect()
}

/// The spells that it casts with this much magic. Palsy takes off what its mages roll beyond that.
fn cast(network: &Network, situation: &str, dice: &[DieId], points: u16) -> Vec<SpellId> {
    let mages = dice.iter().copied().filter(|&die| die.class.contains("magic")).unique_by(|&die| most_magic(die));
    let armies = (1..=5).flat_map(|count| mages.clone().collect_vec().into_iter().combinations_with_replacement(count));
    let magic = |army: &Vec<DieId>| army.iter().map(|&die| most_magic(die)).sum::<u16>();
    let Some(mages) = armies.filter(|army| magic(army) >= points).min_by_key(magic) else { return Vec::new() };
    let fighter =
        |size: Size| dice.iter().find(|die| die.size == size && die.class.contains("melee")).unwrap().to_string();
    let situation = situation.replace("KIN", &[Size::Large, Size::Medium, Size::Medium].map(fighter).join(", "));
    let (surplus, mages) = (magic(&mages) - points, mages.iter().join(", "));
    let situation = situation
        .replace("SMALL", &fighter(Size::Small))
        .replace("LARGE", &fighter(Size::Large))
        .replace("MAGES", &mages);
    let position = format!("A at home: {mages}; {situation}{}", "; effect: Palsy on A at home".repeat(surplus.into()));

    let (mut state, seat) = (staged(&position).state, Seat(0));
    let magic = Choice::Do(Place::At(TerrainId::home_of(seat)), Deed::Act(Kind::Magic));
    let pick = state.prompts()[0].offers.iter().position(|offer| offer.choice == magic).unwrap();
    state.answer(seat, &[pick], &mut MostMagic, None).unwrap();
    let mut spells = Vec::new();
    while let Some(list) = state.spell_list() {
        spells = list.castings.iter().map(|casting| casting.spell).collect();
        let picks = Expert::new(network, seat, BUDGET).answer(&state, &state.prompts()[0], &mut Stream::seeded(0, 0));
        state.answer(seat, &picks, &mut Stream::seeded(0, 1), None).unwrap();
    }
    spells
}

pub fn never_cast(network: &Network, situations: &str) -> Vec<String> {
    let situations = situations.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect_vec();
    let is_cast = |spell: SpellId| {
        let mut trials = itertools::iproduct!([1, 2], casters(spell), &situations);
        trials.any(|(times, dice, situation)| cast(network, situation, &dice, times * spell.cost).contains(&spell))
    };
    let spells = SpellId::all().filter(|spell| spell.does.is_some()).collect_vec();
    spells.into_par_iter().filter(|&spell| !is_cast(spell)).map(|spell| spell.to_string()).collect()
}

#[test]
fn every_spell_is_cast_in_some_situation_with_magic_for_little_else() {
    assert_eq!(never_cast(Network::trained(), include_str!("situations.txt")), [""; 0]);
}

#[test]
fn it_never_gives_an_enemy_army_a_bonus() {
    let bonuses_in = |seed: u64| {
        let list = "Home terrain: Wasteland Temple\nFrontier terrain: Wasteland Tower\n4 Lich, 3 Heucuva, 6 Apparition";
        let (force, mut dice) = (roster::read_text(list).unwrap().force, Stream::seeded(seed, 0));
        let seats = [(24, Entrant::Ready(&force)), (24, Entrant::Ready(&force))];
        let (mut state, mut bonuses) = (State::new(Edition::V4.into(), &seats, &mut dice, None).unwrap(), 0);
        while let Some(seat) = state.prompts().first().map(|ask| ask.seat).filter(|_| state.board.turn < 16) {
            for casting in state.spell_list().into_iter().flat_map(|list| &list.castings) {
                if let (Some(SpellEffect::Lasting(Modifier::Add { .. })), Choice::Army(army)) =
                    (casting.spell.does, casting.target)
                {
                    assert_eq!(army.seat, state.spell_list().unwrap().army.seat, "{} in game {seed}", casting.spell);
                    bonuses += 1;
                }
            }
            let level = if state.spell_list().is_some() { Level::Expert } else { Level::Normal };
            let picks = opponent::choose(&state, seat, level, BUDGET, &mut dice).unwrap();
            state.answer(seat, &picks, &mut dice, None).unwrap();
        }
        bonuses
    };
    assert!((0..8).into_par_iter().map(bonuses_in).sum::<u32>() > 10);
}
