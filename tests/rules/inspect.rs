//! Inspect: who may see what, and what they are shown.

use dragon_dice_bot::dragon_dice::RuleSet;
use dragon_dice_bot::dragon_dice::lookup::Entry;
use dragon_dice_bot::dragon_dice::rules::{Entrant, Place, State};
use dragon_dice_bot::game::{Game, Inspection, Seat, Stream};
use itertools::Itertools;

use crate::pictures::{corrected, dice_in, motley, names, played, rasterised, starters};

const ANN: Option<Seat> = Some(Seat(0));
const BO: Option<Seat> = Some(Seat(1));

fn labels(state: &State, viewer: Option<Seat>) -> Vec<String> {
    state.subjects(viewer, &names(2)).into_iter().map(|subject| subject.label).collect()
}

fn all_inspections(state: &State, viewer: Option<Seat>) -> Vec<Inspection> {
    let names = names(state.board.players.len());
    let subjects = state.subjects(viewer, &names);
    assert!(subjects.iter().map(|subject| &subject.key).all_unique());
    subjects.iter().map(|subject| state.inspect(&subject.key, viewer, &names).unwrap()).collect()
}

#[test]
fn during_setup_a_player_sees_the_starters_or_their_own_split_and_nobody_elses() {
    let seats = [(36, Entrant::Force(&starters(36)[0])), (36, Entrant::Nothing)];
    let state = State::new(RuleSet::default(), &seats, &mut Stream::seeded(0, 0), None).unwrap();
    assert_eq!(labels(&state, ANN), ["Ann's Home army", "Ann's Campaign army", "Ann's Horde army"]);
    assert_eq!(labels(&state, None), [""; 0]);
    for subject in state.subjects(ANN, &names(2)) {
        let may_see = [ANN, BO, None].map(|viewer| state.inspect(&subject.key, viewer, &names(2)).is_some());
        assert_eq!(may_see, [true, false, false]);
    }
    let on_offer = all_inspections(&state, BO);
    assert_eq!(on_offer.len(), 12);
    for (inspection, force) in on_offer.iter().zip(starters(36)) {
        let dice = force.dice().iter().map(ToString::to_string).counts();
        assert_eq!(dice_in(inspection.picture.as_ref().unwrap()), dice.into_iter().collect());
    }
    rasterised(on_offer[6].picture.as_ref().unwrap(), "starter");
}

#[test]
fn an_onlooker_can_see_every_die_in_play_or_dead_and_every_link_leads_somewhere() {
    let state = played(&motley(3, 36, 5), 12, 5);
    let inspections = all_inspections(&state, None);
    let shown = inspections
        .iter()
        .flat_map(|inspection| dice_in(inspection.picture.as_ref().unwrap()))
        .into_grouping_map()
        .sum();
    let pieces = state.board.pieces.iter().filter(|piece| piece.place.in_play() || piece.place == Place::Dead);
    assert_eq!(shown, pieces.map(|piece| piece.die.to_string()).counts());
    let keys = Entry::all().map(Entry::key).collect_vec();
    assert!(inspections.iter().flat_map(|inspection| &inspection.links).all(|link| keys.contains(link)));
    rasterised(inspections[0].picture.as_ref().unwrap(), "army");
}

#[test]
fn an_enemy_army_comes_first_with_its_odds_and_the_spells_on_it() {
    let state = played(&starters(36)[..2], 1, 0);
    let spells = ["frontier", "home", "A home"].map(|place| format!("effect: Palsy x2 on B at {place}")).join(";");
    let Inspection { sheet, links, .. } = all_inspections(&corrected(state, &spells), ANN).remove(0);
    let sheet = sheet.to_string();
    assert!(sheet.starts_with("Bo's army"), "{sheet}");
    for part in ["health of Coral Elves", "Melee on Ann's army", "% to win", "Palsy: −2", ", usually "] {
        assert!(sheet.contains(part), "{sheet}");
    }
    assert_eq!(links[0], "spell/palsy");
}
