//! Tallies as people write them. Each total is counted by hand from the dice's faces.

use dragon_dice_bot::dragon_dice::aid::{self, Counted, Rolling, Scene};
use dragon_dice_bot::game::Refusal;
use itertools::Itertools;

fn tally(rolling: Rolling, army: &str, at: Option<&str>, list: &str) -> Result<Counted, Refusal> {
    let mut scene = Scene::default();
    scene.describe(at, None, None).unwrap();
    aid::tally(&scene, rolling, &if army.is_empty() { Vec::new() } else { aid::read_army(army).unwrap() }, list)
}

/// The label of each mend, and the total that it gives.
fn mended(rolling: Rolling, army: &str, why: &Refusal) -> Vec<(String, u16)> {
    let total = |text: &str| tally(rolling, army, None, text).unwrap_or_else(|why| panic!("{text}: {why}")).total;
    why.mends().iter().map(|mend| (mend.label.clone(), total(&mend.text))).collect()
}

#[test]
fn honest_wordings_are_counted() {
    use Rolling::{Magic, Maneuver, Melee, Missile, Save};
    let cases = [
        (Save, "", "6 saves", 6),
        (Save, "", "2 sav, 3 SV", 5),
        (Save, "", "no saves", 0),
        (Save, "", "3 shields, 1 id", 4),
        (Maneuver, "", "3 feet and 2 id", 5),
        (Melee, "", "I got 6", 6),
        (Melee, "", "2 swords 3 swords", 5),
        (Melee, "", "7 mel", 7),
        (Melee, "", "7", 7),
        (Melee, "", "3+2+2", 7),
        (Melee, "", "5 hits and 2 id", 7),
        (Melee, "", "7mel 2id", 9),
        (Melee, "", "7 melee 2 id", 9),
        (Melee, "", "melee 7 id 2", 9),
        (Melee, "", "melee - 7", 7),
        (Melee, "", "- 7 melee\n- 2 id", 9),
        (Melee, "", "seven melee and two id", 9),
        (Melee, "", "7 melee + 2 id + 3 trample", 12),
        (Melee, "", "2 melee x3, melee x2", 8),
        (Melee, "", "4 melee troll id", 8),
        (Melee, "", "smite", 0),
        (Melee, "", "3 melee, 2 smites", 3),
        (Melee, "Troll", "smite", 0),
        (Missile, "", "3 mis, 2 missiles", 5),
        (Missile, "", "6 missile, -1 missile", 5),
        (Missile, "", "6 missile -1", 5),
        (Missile, "", "6 missile minus 2 missile", 4),
        (Missile, "", "1 missile, −3 missile", 0),
        (Maneuver, "", "4 man 1 move", 5),
        (Magic, "Death Mage", "3 mag", 3),
        (Melee, "3 Marauder", "2 ids, 3 melee", 9),
        (Melee, "3 Marauder", "id x2, 3 melee", 9),
        (Melee, "3 Marauder", "id id 3 melee", 9),
        (Melee, "3 Marauder", "2 marauder ids", 6),
        (Melee, "Troll, Deadeye", "3 id, 4 melee", 7),
        (Melee, "Troll, Deadeye", "2 ids", 7),
        (Melee, "Troll, Deadeye", "4 ids", 4),
        (Melee, "Troll, Deadeye", "blank, id", 3),
        // Each has as many automatic saves as health, shown or not.
        (Save, "Thug, Air Dragonfoal, Air Dragonhero", "1 save", 4),
    ];
    for (rolling, army, list, total) in cases {
        let counted = tally(rolling, army, None, list).unwrap_or_else(|why| panic!("{list}: {why}"));
        assert_eq!(counted.total, total, "{list}");
    }
}

#[test]
fn ids_that_could_be_faces_or_a_value_are_asked_about() {
    // Two faces are worth 3 or 4, and one Cutthroat's is worth 2.
    let army = "2 Cutthroat, Thug";
    let why = tally(Rolling::Melee, army, None, "2 ids").err().unwrap();
    let offers = [("Worth 2", 2), ("2 faces, worth 3", 3), ("2 faces, worth 4", 4)]
        .map(|(label, total)| (label.to_owned(), total));
    assert_eq!(mended(Rolling::Melee, army, &why), offers);

    let counted = tally(Rolling::Melee, army, None, "2 id").unwrap();
    assert_eq!((counted.total, mended(Rolling::Melee, army, &counted.doubt.unwrap())), (2, offers[1..].to_vec()));
    // The 7 melee take two of the three dice, so the IDs cannot be two faces.
    assert!(tally(Rolling::Melee, army, None, "7 melee, 2 id").unwrap().doubt.is_none());

    let why = tally(Rolling::Melee, "", None, "2 ids").err().unwrap();
    assert_eq!(mended(Rolling::Melee, "", &why).into_iter().map(|mend| mend.1).collect_vec(), [2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn magic_with_no_colour_is_asked_about_and_then_adds_up() {
    let why = tally(Rolling::Magic, "", Some("Swampland"), "6 magic, id death mage, 4 cantrip").err().unwrap();
    assert!(why.to_string().starts_with("Whose are “6 magic” and “4 cantrip”?"), "{why}");
    assert_eq!(why.mends()[0].label, "Goblins");
    // The ID of 3 is doubled in earth, which the Swampland has.
    let sheet = tally(Rolling::Magic, "", Some("Swampland"), &why.mends()[0].text)
        .unwrap()
        .sheet(&Scene::default(), true)
        .to_string();
    assert!(sheet.starts_with("16 magic\nUp to 13 death or 16 earth"), "{sheet}");
}

#[test]
fn a_slip_is_offered_a_mend_of_the_whole_line() {
    for (army, list, label, total) in [
        ("", "2 id, 7 meele", "Melee", 9),
        ("", "3 melee id trol", "Troll", 7),
        ("Troll", "1 melee, troll 3 id", "4 ID", 5),
        ("Troll, 2 Thug", "id, 2 melee", "Troll 4 ID", 6),
    ] {
        let why = tally(Rolling::Melee, army, None, list).err().unwrap();
        assert!(
            mended(Rolling::Melee, army, &why).contains(&(label.to_owned(), total)),
            "{list}: {why} {:?}",
            why.mends()
        );
    }
    assert!(tally(Rolling::Missile, "", None, "3 miss").is_err(), "a miss is no missile");
    assert!(tally(Rolling::Melee, "", None, "4 melee, -2 id").is_err());
}

#[test]
fn a_reroll_is_added_by_its_mend_and_then_no_longer_asked_for() {
    for (army, list) in
        [("Leopard Rider, Thug", "rend, 2 melee"), ("Leopard Rider, 2 Thug", "2 melee, rend"), ("", "2 melee, 3 rend")]
    {
        let owed = tally(Rolling::Melee, army, None, list).unwrap().doubt.unwrap();
        let id = owed.mends().iter().find(|mend| mend.label == "3 ID").unwrap();
        let whole = tally(Rolling::Melee, army, None, &id.text).unwrap();
        assert_eq!((whole.total, whole.doubt), (8, None), "{}", id.text);
        let nothing = tally(Rolling::Melee, army, None, &owed.mends().last().unwrap().text).unwrap();
        assert_eq!((nothing.total, nothing.doubt), (5, None), "{list}");
    }
}

#[test]
fn a_die_that_is_not_in_the_army_is_pointed_out() {
    let is_told = |army: &str| {
        let counted = tally(Rolling::Melee, army, None, "2 melee, ID Troll").unwrap();
        counted.sheet(&Scene::default(), true).to_string().contains("No Troll rolls with this army.")
    };
    assert_eq!(["3 Wolf Rider", "3 Wolf Rider, Troll", ""].map(is_told), [true, false, false]);
    let benched = tally(Rolling::Missile, "Pelter", None, "1 missile, ID Fire Dragonfoal").unwrap();
    let sheet = benched.sheet(&Scene::default(), true).to_string();
    assert!(sheet.contains("Dragonkin sit out") && !sheet.contains("I counted it"), "{sheet}");
}
