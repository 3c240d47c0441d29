//! The board's picture: its shape, its weight, and that every die is in it.
//!
//! `PICTURES=some/folder cargo test --test rules pictures` keeps the files, to be looked at.

use std::collections::BTreeMap;

use dragon_dice_bot::discord::raster;
use dragon_dice_bot::dragon_dice::catalog::{DieId, Species};
use dragon_dice_bot::dragon_dice::roster::{self, Force};
use dragon_dice_bot::dragon_dice::rules::{Entrant, Place, State};
use dragon_dice_bot::dragon_dice::{RuleSet, opponent};
use dragon_dice_bot::game::art::{Collage, Drawing};
use dragon_dice_bot::game::{Game, Level, Picture, Play, Story, Stream};
use itertools::Itertools;

use crate::staging::staged;

const MOST_BYTES: usize = 80_000;

pub fn names(count: usize) -> Vec<String> {
    ["Ann", "Bo", "Cyrus the Unreasonably Long", "Di", "Ed", "Flo"].into_iter().take(count).map(str::to_owned).collect()
}

/// A game between the computer's easy players, at the start of a turn or at its end.
pub fn played(forces: &[Force], turns: u32, seed: u64) -> State {
    let mut luck = Stream::seeded(seed, 0);
    let seats = forces.iter().map(|force| (force.points(), Entrant::Ready(force))).collect_vec();
    let mut state = State::new(RuleSet::default(), &seats, &mut luck, None).unwrap();
    while state.board.turn < turns
        && let Some(&seat) = state.waiting_for().first()
    {
        let picks = opponent::choose(&state, seat, Level::Easy, 0, &mut luck).unwrap();
        state.answer(seat, &picks, &mut luck, None).unwrap();
    }
    state
}

pub fn starters(size: u16) -> Vec<Force> {
    roster::starter_species().map(|species| roster::starter(species, size).unwrap()).collect()
}

/// Forces of any dice at all, with items, Dragonkin and minor terrains.
pub fn motley(count: usize, size: u16, seed: u64) -> Vec<Force> {
    let mut luck = Stream::seeded(seed, 1);
    let dice = DieId::all().filter(|die| !die.is(Species::Dragonkin) && !die.is(Species::Dracolem)).collect_vec();
    std::iter::repeat_with(|| roster::random_force(&dice, size, true, &mut luck)).flatten().take(count).collect()
}

pub fn collage(picture: &Picture) -> &Collage {
    let Drawing::Collage(collage) = &picture.drawing else { panic!("a whole document") };
    collage
}

fn svg_of(picture: &Picture) -> String {
    collage(picture).scraps.iter().map(|scrap| &scrap.svg).join("")
}

/// Checks that it is light enough at the first drawing, and gives its height over its width.
pub fn rasterised(picture: &Picture, name: &str) -> f64 {
    let png = raster::png(&picture.drawing).unwrap();
    if let Some(folder) = std::env::var_os("PICTURES") {
        std::fs::write(std::path::Path::new(&folder).join(format!("{name}.png")), &png).unwrap();
    }
    assert!(png.len() < MOST_BYTES, "{name} weighs {} bytes", png.len());
    let number = |at: usize| f64::from(u32::from_be_bytes(png[at..at + 4].try_into().unwrap()));
    let Collage { size: (width, _), percent, .. } = collage(picture);
    assert_eq!(number(16) as u32, width * percent / 100, "{name} was redrawn");
    number(20) / number(16)
}

/// How many of each die the picture shows.
pub fn dice_in(picture: &Picture) -> BTreeMap<String, usize> {
    let mut dice = BTreeMap::new();
    for label in collage(picture).scraps.iter().filter_map(|scrap| scrap.label.as_ref()) {
        let (count, name) = label.split_once(" × ").unwrap();
        *dice.entry(name.to_owned()).or_default() += count.parse::<usize>().unwrap();
    }
    dice
}

/// Checks that the board's picture has every die and no other, and gives its height over its width.
fn drawn(state: &State, name: &str) -> f64 {
    let board = &state.board;
    let picture = state.picture(&names(board.players.len())).unwrap();
    let pieces = board.pieces.iter().map(|piece| (piece.place, piece.die.to_string()));
    let dragons = board.dragons.iter().map(|dragon| (dragon.place, dragon.die.to_string()));
    let minors = board.minors.iter().map(|minor| (minor.place, minor.die.to_string()));
    let in_the_game = pieces.chain(dragons).chain(minors).filter(|die| die.0 != Place::Gone).map(|die| die.1);
    let all = in_the_game
        .chain(board.terrains.iter().filter(|_| board.turn > 0).map(|terrain| terrain.die.to_string()))
        .counts();
    assert_eq!(dice_in(&picture), all.into_iter().collect(), "{name}");
    rasterised(&picture, name)
}

pub fn corrected(mut state: State, change: &str) -> State {
    let play = &mut Play { dice: &mut Stream::seeded(0, 0), names: &names(2), story: &mut Story::default() };
    Game::correct(&mut state, change, play).unwrap();
    state
}

#[test]
fn a_board_for_two_is_about_square_for_every_species() {
    for (seed, pair) in (0..).zip(starters(36).chunks(2)) {
        let shape = drawn(&played(pair, 1 + 2 * seed as u32, seed), &format!("two-{seed}"));
        assert!((0.8..=1.3).contains(&shape), "{} is {shape} times as tall as wide", pair[0].name);
    }
}

#[test]
fn a_board_for_up_to_six_is_at_most_twice_as_tall_as_wide() {
    for (players, size) in [(3, 24), (4, 36), (5, 36), (6, 36), (6, 60)] {
        let state = played(&starters(size)[players..][..players], 9, 1);
        assert!(drawn(&state, &format!("players-{players}-{size}")) <= 2.0);
    }
}

#[test]
fn the_largest_and_most_mixed_forces_keep_to_the_shape_and_the_weight() {
    for (players, size, tallest) in [(2, 36, 1.31), (2, 120, 1.31), (6, 120, 2.0)] {
        let state = played(&motley(players, size, 3), 7, 3);
        assert!(drawn(&state, &format!("motley-{players}-{size}")) <= tallest);
    }
}

#[test]
fn an_armys_averages_count_the_spells_on_it() {
    let state = played(&starters(36)[..2], 1, 0);
    let before = svg_of(&state.picture(&names(2)).unwrap());
    let change = "effect: Stone Skin x40 on A at home; effect: Stone Skin x30 on A at home";
    let after = corrected(state, change).picture(&names(2)).unwrap();
    let has_saves = |svg: &str| (70..90).any(|saves| svg.contains(&format!(">{saves}</text>")));
    assert!(!has_saves(&before) && has_saves(&svg_of(&after)));
    assert!(svg_of(&after).contains(">Stone Skin +70<") && after.alt.contains("Stone Skin +70"));
}

#[test]
fn the_alt_text_names_species_captures_and_dice_and_is_whole_for_six() {
    let state = corrected(played(&starters(24)[..2], 1, 0), "A home: 8 held by A");
    let alt = state.picture(&names(2)).unwrap().alt;
    for part in ["Ann plays Amazons", "Bo plays Coral Elves", "captured by Ann", "Javelineer"] {
        assert!(alt.contains(part), "{alt}");
    }
    let long_names = (1..=6).map(|number| format!("{number}{}", "x".repeat(31))).collect_vec();
    let alt = played(&starters(60)[..6], 1, 0).picture(&long_names).unwrap().alt;
    assert!(alt.ends_with("plays Frostwings."), "{alt}");
}

#[test]
fn a_species_in_several_colours_counts_as_one() {
    // Three and three of Eldarim are more than the four of a Troll.
    let game = staged("A at home: Troll, Air Trog Disciple, Fire Trog Disciple; B at home: Thug");
    let alt = game.state.picture(&game.names).unwrap().alt;
    assert!(alt.contains("Ann plays Eldarim and Goblins"), "{alt}");
}

#[test]
fn a_name_that_the_font_lacks_gives_way_in_the_picture_and_stays_in_the_alt_text() {
    let names = ["山田太郎".to_owned(), "🐉 <Bo> & 🐉".to_owned()];
    let picture = played(&starters(24)[..2], 1, 0).picture(&names).unwrap();
    assert!(svg_of(&picture).contains(">Player 1<") && svg_of(&picture).contains(">&lt;Bo&gt; &amp;<"));
    assert!(!svg_of(&picture).contains(['山', '🐉']) && picture.alt.contains("山田太郎"));
    rasterised(&picture, "names");
}

#[test]
fn the_forces_are_drawn_as_soon_as_they_are_revealed() {
    for (players, size) in [(2, 24), (3, 36), (6, 60)] {
        let mut state = played(&starters(size)[..players], 0, 0);
        while state.board.turn == 0 {
            drawn(&state, &format!("muster-{players}"));
            let seat = state.waiting_for()[0];
            state.answer(seat, &[0], &mut Stream::seeded(0, 0), None).unwrap();
        }
    }
}
