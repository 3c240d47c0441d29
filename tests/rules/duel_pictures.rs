//! The pictures of Dungeon Dice Monsters: what is in them, where, and how large on a phone.

use std::collections::BTreeSet;

use dragon_dice_bot::dungeon_dice::drawn_dice;
use dragon_dice_bot::dungeon_dice::offers::DuelChoice;
use dragon_dice_bot::dungeon_dice::piece::DuelPiece;
use dragon_dice_bot::dungeon_dice::rules::{Duel, DuelStep};
use dragon_dice_bot::dungeon_dice::set::Set;
use dragon_dice_bot::game::art::{Collage, FAINT};
use dragon_dice_bot::game::{Game, Level, Picture, Seat};
use itertools::Itertools;

use crate::duel_screens::{menu, names, positions};
use crate::dungeon_dice::{A, B, corridor};
use crate::pictures::{collage, rasterised};

/// The texts of a picture that are not on a piece, in the order of their drawing.
fn written_in(picture: &Picture) -> Vec<&str> {
    let texts = collage(picture).scraps.iter().filter_map(|scrap| scrap.svg.strip_prefix("<text "));
    texts.filter_map(|text| text.split(['>', '<']).nth(1)).collect()
}

/// The squares that have one of these colours, read off the coordinates as a player would: left, and then down.
fn squares_in(picture: &Picture, colours: &[&str]) -> Vec<String> {
    let scraps = &collage(picture).scraps;
    let coordinates = scraps.iter().filter(|scrap| scrap.svg.contains(FAINT) && scrap.svg.contains("text-anchor"));
    let coordinates = coordinates.map(|scrap| (scrap.at, scrap.svg.split(['>', '<']).nth(2).unwrap())).collect_vec();
    let read = |(x, y): (i32, i32), svg: &str| {
        let side = svg.split('"').nth(1).unwrap().parse::<i32>().unwrap();
        let rows = coordinates.iter().filter(|(at, _)| at.0 < x && (y..y + side).contains(&at.1));
        let columns = coordinates.iter().filter(|(at, _)| at.1 > y && (x..x + side).contains(&at.0));
        let columns = columns.filter(|(_, text)| text.parse::<u8>().is_err());
        format!("{}{}", columns.min_by_key(|(at, _)| at.1).unwrap().1, rows.max_by_key(|(at, _)| at.0).unwrap().1)
    };
    let squares = scraps.iter().filter(|scrap| colours.iter().any(|colour| scrap.svg.contains(colour)));
    squares.map(|square| read(square.at, &square.svg)).collect()
}

#[test]
fn a_cropped_picture_has_every_square_of_the_dungeons_and_of_a_net_at_its_coordinates() {
    let (dungeon, new_net, mut widths) = (["#3d6a94", "#7a4f33"], ["#8a7430"], BTreeSet::new());
    for duel in positions(1, Level::Easy).into_iter().chain(positions(2, Level::Easy)) {
        let picture = duel.picture(&names()).unwrap();
        if let DuelStep::ChooseSite(_) = duel.step() {
            let on_sheet = |choice| if let DuelChoice::Adjust(net) = choice { Some(net) } else { None };
            let nets = duel.prompt().unwrap().offers.into_iter().filter_map(|offer| on_sheet(offer.choice));
            assert_eq!(squares_in(&picture, &new_net), nets.flatten().map(|square| square.to_string()).collect_vec());
            continue;
        }
        let laid = duel.field.dungeon.iter().flat_map(|(_, net)| net);
        assert_eq!(squares_in(&picture, &dungeon), laid.map(ToString::to_string).collect_vec());
        let Collage { scraps, size, .. } = collage(&picture);
        if let DuelStep::PreviewNet(_, net) = duel.step() {
            assert_eq!(squares_in(&picture, &new_net), net.map(|square| square.to_string()));
        } else {
            assert_eq!(scraps.iter().filter(|scrap| scrap.label.is_some()).count(), duel.pieces.len());
            widths.insert(size.0);
        }
    }
    assert!(widths.len() > 2, "the field widens as the dungeons do: {widths:?}");
}

#[test]
fn more_pieces_do_not_shrink_the_widest_field_on_a_phone() {
    let is_widest = |duel: &Duel| [0, 12].iter().all(|&edge| duel.field.squares().any(|(_, square)| square.0 == edge));
    let mut played = (1..=20).flat_map(|seed| positions(seed, Level::Easy));
    let mut duel = played.find(|duel| is_widest(duel) && *duel.step() == DuelStep::ChooseDice).unwrap();
    let (owl, squares) = (Set::standard().die("Thunder Owl").unwrap().clone(), duel.field.squares().collect_vec());
    let mut shape_with = |pieces: usize| {
        let placed = [A, B].into_iter().cycle().zip(&squares).take(pieces);
        duel.pieces = placed.map(|(seat, &(_, square))| DuelPiece::new(seat, owl.clone(), square)).collect();
        rasterised(&duel.picture(&names()).unwrap(), &format!("field-of-{pieces}"))
    };
    // A phone gives a picture 290 by 420 points, so one that is no taller than that has the whole width.
    assert!(shape_with(14) <= 420.0 / 290.0);
    assert!(shape_with(20) < 2.0, "ten summons each is the most");
}

#[test]
fn a_piece_is_drawn_with_its_type_hp_and_wings_under_the_name_that_its_buttons_use() {
    let mut duel = corridor(&[(A, "Thunder Owl", 9), (B, "Walking Hill", 10), (B, "Thorn Pit", 4)]);
    duel.pieces[1].hp = 50;
    let picture = duel.picture(&names()).unwrap();
    rasterised(&picture, "field");
    let drawn = format!("{:?}", picture.drawing);
    assert!([">WH<", ">50<"].iter().all(|text| drawn.contains(text)));
    let written = written_in(&picture).join(" ");
    assert!(["Thunder Owl (g9) 20/20/10", "Walking Hill (g10) 50/"].iter().all(|entry| written.contains(entry)));
    assert!(menu(&duel).entries().any(|entry| entry.label.starts_with("Thunder Owl (g9) attacks Walking Hill (g10)")));

    let paths = |name: &str, others: &[(Seat, &str, i8)]| {
        let picture = corridor(&[&[(A, name, 9)], others].concat()).picture(&names()).unwrap();
        let token = collage(&picture).scraps.iter().find(|scrap| scrap.label.as_deref() == Some(name)).unwrap();
        token.svg.split(" d=").skip(1).map(|path| path[..20].to_owned()).collect_vec()
    };
    let (owl, grounded) = (paths("Thunder Owl", &[]), paths("Thunder Owl", &[(B, "Storm Binder", 15)]));
    assert_eq!((owl.len(), &grounded), (2, &paths("Mud Boar", &[])), "a Beast's icon, and wings while it flies");
    assert_ne!(grounded, paths("Pike Sister", &[]));
}

#[test]
fn the_field_and_a_pool_are_drawn_with_a_key_to_the_crests_and_the_field_with_the_order_of_the_types() {
    let key = written_in(&corridor(&[]).picture(&names()).unwrap()).join(" ");
    assert!(key.contains("Dragon › Spellcaster › Zombie › Beast › Warrior ›"), "{key}");
    let pool = Set::standard().pool(&Set::standard().starters[0].dice).unwrap();
    assert!(format!("{:?}", drawn_dice(&pool).drawing).contains(">summon, "));
    for (name, picture) in [("pool", drawn_dice(&pool)), ("corridor", corridor(&[]).picture(&names()).unwrap())] {
        rasterised(&picture, name);
        let drawn = format!("{:?}", picture.drawing);
        assert!([">movement<", ">attack<", ">defence<", ">magic<", ">trap<"].iter().all(|key| drawn.contains(key)));
    }
}
