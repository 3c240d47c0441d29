use dragon_dice_bot::dragon_dice::catalog::DieId;
use dragon_dice_bot::dragon_dice::roster::{self, Force};
use dragon_dice_bot::dragon_dice::{Edition, aid, scenario};
use dragon_dice_bot::game::Stream;
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const CLEAN: &str = include_str!("../../examples/mud-and-wolves.txt");
const SHEET: &str = include_str!("../../examples/mud-and-wolves.csv");

fn force(bytes: impl AsRef<[u8]>) -> Force {
    let roster = roster::read(bytes.as_ref()).unwrap();
    assert_eq!(roster.unread, []);
    Force { name: String::new(), ..roster.force }
}

fn problems(text: &str, edition: Edition) -> (Vec<String>, Option<String>) {
    roster::verdict(&roster::read_text(text).unwrap(), edition.into(), None, 2)
}

#[test]
fn a_list_as_people_write_it_gives_the_same_force() {
    let forum = "[b]Mud & Wolves — my 24 pt list[/b]\n\n**Home Terrain** - swampland city\nFrontier: Highland Tower (never the Grove!)\n\n\
                 ## Home Army (7 pts)\n* two Ambushers - 4 pts\n* Goblin Death Mage [was 2 Trickster]\nSubtotal: 7\n\n\
                 CAMPAIGN:\n1. Troll\n2. Deadeye x1\n3. Pelter (1)\n\nHorde army - 9 health\n• 3x wolf rider; a Leopard Rider\nTotal 24\nDragons\n- Gold Drake";
    let headerless = "Home terrain,1,Swampland City\nFrontier,1,Highland Tower\nDragons,1,Earth Drake\nHome,2,Ambusher\nHome,1,Death Mage\n\
                      Campaign,1,Troll\nCampaign,1,Deadeye\nCampaign,1,Pelter\nHorde,3,Wolf Rider\nHorde,1,Leopard Rider";
    let reordered = SHEET.lines().map(|row| row.split(',').rev().join("\t")).join("\r\n\t\t\r\n").to_uppercase();
    let titled = format!("My army;;\n\n{}", SHEET.replace(',', ";"));
    for text in
        [forum, headerless, SHEET, &reordered, &titled, &CLEAN.replace('\n', "\r"), &CLEAN.replace(' ', "\u{a0}")]
    {
        assert_eq!(force(text), force(CLEAN), "{text}");
    }
    assert_eq!(problems(CLEAN, Edition::Classic), (vec![], None));
}

#[test]
fn any_usual_encoding_gives_the_same_force() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(to_bytes).collect_vec();
    let marked = format!("\u{feff}{CLEAN}");
    for bytes in [
        marked.clone().into_bytes(),
        utf16(u16::to_le_bytes, &marked),
        utf16(u16::to_be_bytes, &marked),
        utf16(u16::to_le_bytes, CLEAN),
    ] {
        assert_eq!(force(bytes), force(CLEAN));
    }
    assert_eq!(force(b"\x95 2 Will o\x92 Wisp"), force("2 Will o' Wisp"));
}

#[test]
fn a_deck_is_read_by_id_then_by_name_and_entities_are_not_expanded() {
    let deck = |card: &str| {
        format!("<!DOCTYPE deck [<!ENTITY x \"Troll\">]><deck><section name=\"Horde Army\">{card}</section></deck>")
    };
    assert_eq!(
        force(deck("<card qty=\"2\" id=\"87d46ff2-616e-410a-af91-5160e0b620ef\">Troll</card>")),
        force("Horde: 2 Bog Runner")
    );
    assert_eq!(force(deck("<card qty=\"2\" id=\"?\">Troll </card>")), force("Horde: 2 Troll"));
    assert!(roster::read_text(&deck("<card>&x;</card>")).unwrap().unread[0].text.contains("&x;"));
    assert!(roster::read_text("<deck><section>").is_err());
}

#[test]
fn the_check_reports_every_problem_with_its_line() {
    let text = "Home terrain: Feyland Grove\nHome:\n5 Death Mage\nCampaign:\nBronze Draco-Tank\nWolf Ridr\nAir Eyebiter\nHorde:\nDragons: White Drake\n4 Fire Dragonhero\n5 Deadland Woods";
    let found = problems(text, Edition::Classic).0;
    let expected = [
        "Line 6: No die is called “Wolf Ridr”. Did you mean Wolf Rider",
        "Line 5: Bronze Draco-Tank is a Dracolem",
        "Line 3: 15 points are magic users",
        "Line 2: The Home army has 15 points",
        "Line 4: The Campaign army cannot carry",
        "Line 8: The Horde army is empty",
        "Line 9: The force needs exactly 1 dragon",
        "Line 1: Feyland Grove can only be a frontier",
        "There is no frontier",
        "Line 10: There is 8 health of Dragonkin",
        "Line 11: There are 5 minor terrains",
    ];
    assert!(
        found.len() == expected.len()
            && found.iter().zip(expected).all(|(found, expected)| found.starts_with(expected)),
        "{found:#?}"
    );
    let mages = CLEAN.replace("3 Wolf Rider", "3 Hedge Wizard").replace("Troll", "Death Naga");
    assert_eq!(problems(&mages, Edition::Classic).1.as_deref(), Some("It is legal under the v4 rules."));
}

#[test]
fn medium_items_pair_across_armies() {
    assert_eq!(
        [
            "Air Eyebiter",
            "2 Air Eyebiter",
            "Air Eyebiter, 2 Air Dawn Blade",
            "Air Mantlet, Earthfang, Air Vorpal Sword"
        ]
        .map(|list| force(list).points()),
        [2, 3, 5, 9]
    );
    let text = "Swampland City, Highland Tower, Earth Drake\nHome: Troll, Thug, Earth Eyebiter\nCampaign: Marauder, Earth Eyebiter\nHorde: Thug";
    assert_eq!(problems(text, Edition::Classic).0, Vec::<String>::new());
}

#[test]
fn a_file_of_too_many_lines_is_refused_and_a_long_entry_is_not_kept_whole() {
    let refusal = roster::read_text(&"0 Thug\n".repeat(20_001)).unwrap_err().to_string();
    assert!(refusal.contains("at most 20000 lines"), "{refusal}");
    let roster = roster::read_text(&format!("Home: Thug\n{}", "x ".repeat(100_000))).unwrap();
    assert!(roster::write_text(&roster).len() < 300);
}

#[test]
fn a_suggested_force_is_legal_at_any_size_and_keeps_to_a_collection() {
    let mut luck = Stream::seeded(1, 0);
    for ((species, size), edition) in roster::starter_species()
        .zip([12, 13, 17, 24, 25, 36, 47, 60, 15, 18, 30, 120])
        .cartesian_product([Edition::Classic, Edition::V4])
    {
        let wanted = roster::ForceWanted { species: Some(species), collection: None, size, rules: edition.into() };
        let force = wanted.suggest(&mut luck).unwrap();
        assert!(force.dice().iter().all(|die| die.is(species)));
        assert_eq!(roster::check(&force.into(), edition.into(), Some(size), 2), []);
    }
    let list = "9 Death Mage, 2 Troll, 5 Thug, Knight, White Drake, Fire Wyrm, Feyland Grove, Highland Tower";
    let collection = roster::Collection::read(list.as_bytes()).unwrap();
    let wanted =
        roster::ForceWanted { species: None, collection: Some(&collection), size: 24, rules: Edition::Classic.into() };
    let suggested = wanted.suggest(&mut luck).unwrap();
    assert_eq!(collection.shortfall(&suggested), None);
    assert_eq!((suggested.home, suggested.dragons), (force("Highland Tower").home, force("Fire Wyrm").dragons));
}

fn scraps() -> impl Strategy<Value = String> {
    let words = [
        "Home army:",
        "Name:",
        "Thug",
        "99999999999999999999",
        "3x",
        "(",
        ")",
        ",",
        "\n",
        "\"",
        "<deck>",
        "<card qty='",
        "é",
        "😀",
        "army,count,name\n",
        "scenario: x\n",
        "A at frontier:",
        "roll:",
        "id",
        "effect: Palsy on ",
        "-",
        " ",
        "1.",
        "=",
        "2 pts",
    ];
    prop::collection::vec(
        prop_oneof![4 => prop::sample::select(words.to_vec()).prop_map(str::to_owned), 1 => ".{0,3}"],
        0..16,
    )
    .prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_reader_panics(text in scraps(), bytes in prop::collection::vec(any::<u8>(), 0..40)) {
        for roster in [roster::read_text(&text), roster::read(&bytes)].into_iter().flatten() {
            prop_assert!(!roster::describe(&roster, Edition::Classic.into(), None).title.is_empty());
        }
        let _ = (aid::read_army(&text), aid::tally(&aid::Scene::default(), aid::Rolling::Melee, &[], &text).map(|counted| counted.total));
        let _ = scenario::parse(&text).map(|scenarios| scenarios[0].run(&mut Vec::new()));
    }

    #[test]
    fn export_then_import_is_the_identity(seed: u64, size in 12_u16..=120, loose: bool, name in "[a-zA-Z0-9@*=<>&:(\\[#é]([ -~]{0,20}[!-~])?") {
        let dice = DieId::all().take(240).chain(DieId::all().filter(|die| die.is_item()).step_by(9)).collect_vec();
        let Some(mut force) = roster::random_force(&dice, size, true, &mut Stream::seeded(seed, 0)) else { return Ok(()) };
        force.name = name.split_whitespace().join(" ");
        if loose {
            (force.loose, force.armies) = (force.dice(), Default::default());
        }
        prop_assert_eq!(&roster::read_text(&roster::write_text(&force.clone().into())).unwrap().force, &force);
        prop_assert_eq!(&roster::read_text(&roster::write_deck(&force)).unwrap().force, &force);
    }
}
