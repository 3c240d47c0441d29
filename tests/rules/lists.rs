//! Army lists in the shapes that people post. Every line is accounted for, and nothing is misread in silence.

use dragon_dice_bot::dragon_dice::aid;
use dragon_dice_bot::dragon_dice::roster::{self, Force, Roster};
use dragon_dice_bot::game::Stream;
use itertools::Itertools;

const REST: &str = "Home terrain: Swampland City\nFrontier terrain: Highland Tower\nDragons: Earth Drake\n";
const ARMIES: &str = "Home army:\n2 Ambusher\n1 Death Mage\nCampaign army:\n1 Troll\n1 Deadeye\n1 Pelter\nHorde army:\n3 Wolf Rider\n1 Leopard Rider";

/// Each follows `REST`, and is the same as `ARMIES`.
const SPLIT: [&str; 23] = [
    "home 2 Ambushers + Death Mage\ncampaign 1 Troll + Deadeye + Pelter\nhorde 3 Wolf Riders + Leopard Rider",
    "2 Ambusher, Death Mage -> Home\nTroll, Deadeye, Pelter => Campaign\n3 Wolf Rider, Leopard Rider → Horde",
    "Home: Ambusher x2 Death Mage\nCampaign: Troll, ~~Harpies~~ Deadeye, Pelter\nHorde: Wolf Rider x3 Leopard Rider",
    "2 Ambusher - home\nDeath Mage, Home\nTroll, Deadeye, Pelter - Campaign\n3 Wolf Rider - horde\nLeopard Rider - horde",
    "Army 1:\n2 Ambusher\nDeath Mage\nArmy 2: Troll, Deadeye, Pelter\nArmy 3\n3 Wolf Rider\nLeopard Rider",
    "Unit,Home,Campaign,Horde\nAmbusher,2,,\nDeath Mage,1,0,0\nTroll,,1,\nDeadeye,,1,\nPelter,,1,\nWolf Rider,,,3\nLeopard Rider,-,-,1",
    "[Home]\n2 Ambusher\nDeath Mage\n[Campaign]\nTroll\nDeadeye\nPelter\n[Horde]\n3 Wolf Rider\nLeopard Rider",
    "🏠 Home\n🔸 2 Ambusher\n🔸 Death Mage\n:crossed_swords: Campaign\n▶️ Troll, Deadeye, Pelter\n== Horde ==\n3 Wolf Rider\nLeopard Rider",
    "[b]Home[/b]\n[list][*]2 Ambusher[*]Death Mage[/list]\n[color=red]Campaign[/color]\n[list][*]Troll[*]Deadeye[*]Pelter[/list]\n[u]Horde[/u]\n[*]3 Wolf Rider[*]Leopard Rider",
    "Home: two Ambushers and a Death Mage\nFrontier: a Troll, a Deadeye, and a Pelter\nHorde: 3 Wolf Riders + 1 Leopard Rider",
    "Home: 2 Ambusher / Death Mage\nCampaign: Troll · Deadeye & Pelter\nHorde: Wolf Rider x3 Leopard Rider x1",
    "Home (7 pts)\n2 Ambusher - 4\n1 Death Mage - 3\nCampaign\n1 Troll - 4\nDeadeye - 3\nPelter - 1\nSubtotal: 8\nHorde\n3 Wolf Rider = 6\nLeopard Rider 3 pts\nTotal: 24",
    "Home:\n2 x Ambusher (4)\nDeath Mage (3)\nCampaign:\nTroll (4)\nDeadeye (3)\nPelter (1)\nHorde:\n3 x Wolf Rider (6)\nLeopard Rider (3)",
    "Home:\nAmbusher (2)\nDeath Mage (1)\nCampaign:\nTroll (1)\nDeadeye\nPelter\nHorde:\nWolf Rider (3)\nLeopard Rider",
    "Home:\n2x Ambusher - uncommon light melee\nDeath Mage - rare mage\nCampaign:\nTroll (monster)\nDeadeye, rare, missile\nPelter\nHorde:\n3 Wolf Rider\nLeopard Rider",
    "Species: Goblins\nHome:\n2 uncommon light melee\nrare mage\nCampaign:\nTroll\n1 missile rare\n1 common missile\nHorde:\n3 uncommon goblin cavalry\nrare cavalry",
    "Home\nLight Melee\n2 Ambusher\nMages\nDeath Mage\nCampaign\nMonsters\nTroll\nMissile: Deadeye, Pelter\nHorde\n2 health: 3 Wolf Rider\n3 health: Leopard Rider",
    "| Army | Qty | Unit | Health |\n|---|:-:|---|--:|\n| Home | 2 | Ambusher | 4 |\n| | 1 | Death Mage | 3 |\n| Campaign | 1 | Troll | 4 |\n| | 1 | Deadeye | 3 |\n| | 1 | Pelter | 1 |\n| Horde | 3 | Wolf Rider | 6 |\n| | 1 | Leopard Rider | 3 |\n| **Total** | 10 | | 24 |",
    "## Home\n| Unit | Qty |\n|-|-|\n| Ambusher | 2 |\n| Death Mage | 1 |\n\n## Campaign\n| Qty | Unit |\n|-|-|\n| 1 | Troll |\n| 1 | Deadeye |\n| 1 | Pelter |\n\n## Horde\n3 Wolf Rider\nLeopard Rider",
    "Home          Campaign    Horde\n2 Ambusher    Troll       3 Wolf Rider\nDeath Mage    Deadeye     Leopard Rider\n              Pelter",
    "Army      Unit            Count\nHome      Ambusher        2\n          Death Mage      1\nCampaign  Troll           1\n          Deadeye         1\n          Pelter          1\nHorde     Wolf Rider      3\n          Leopard Rider   1",
    "#,Army,Creature,No. of dice\n1,Home,Ambusher,2\n2,Home,Death Mage,1\n3,Campaign,Troll,1\n4,Campaign,Deadeye,1\n5,Campaign,Pelter,1\n6,Horde,Wolf Rider,3\n7,Horde,Leopard Rider,1",
    "Home: 2 Ambusher 1 Death Mage Campaign army: 1 Troll 1 Deadeye 1 Pelter Horde: 3 Wolf Rider 1 Leopard Rider",
];

fn read(text: &str) -> Roster {
    roster::read_text(text).unwrap_or_else(|why| panic!("{why}\n{text}"))
}

fn force(text: &str) -> Force {
    let roster = read(text);
    assert_eq!(roster.unread, [], "{text}");
    Force { name: String::new(), ..roster.force }
}

fn problems(text: &str) -> String {
    match roster::read_text(text) {
        Ok(roster) => roster.unread.iter().join("\n"),
        Err(why) => why.to_string(),
    }
}

#[test]
fn each_shape_and_each_respelling_of_it_gives_the_same_force() {
    let clean = force(&format!("{REST}{ARMIES}"));
    assert_eq!(clean.points(), 24);
    for shape in SPLIT {
        let list = format!("{REST}{shape}");
        for text in [
            list.to_uppercase(),
            list.replace('2', "２").replace('T', "Ｔ").replace(": ", "：\u{3000}"),
            list.to_lowercase(),
            list.replace('\n', " \r\n\r\n"),
            format!("{shape}\n{REST}"),
            list,
        ] {
            assert_eq!(force(&text), clean, "{text}");
        }
    }
    let on_one_line = roster::write_text(&Force { name: "Mud".to_owned(), ..clean.clone() }.into()).replace('\n', " ");
    assert_eq!((force(&on_one_line), read(&on_one_line).force.name.as_str()), (clean.clone(), "Mud"));
    let in_headings = ARMIES
        .replace("Home army:", "Home Army (Swampland City)")
        .replace("Campaign army:", "Campaign (at Highland Tower)");
    assert_eq!(force(&format!("Gold Drake\n{in_headings}")), clean);
    assert_eq!(
        force("Home terrain: Swampland (City)\nGreen / Black Hybrid Wyrm x 1"),
        force("Swampland City, Death/Water Wyrm")
    );
}

#[test]
fn what_holds_a_number_or_is_near_a_die_is_a_problem_with_its_line() {
    for (text, problem) in [
        ("2 Ambushr\nHome terrain: Swampland City", "Line 1: No die is called “Ambushr”. Did you mean Ambusher"),
        ("Trlol\nHome: Thug", "Line 1: No die is called “Trlol”"),
        ("Thug\nwe won 3 games with it", "Line 2: "),
        ("Thug\nperhaps a Troll as well", "Line 2: "),
        ("Thug\nLeo Rider", "Line 2: No die is called “Leo Rider”"),
        (&"fast and cheap\n".repeat(300), "More than 200 lines name no die"),
        ("Thug\nrare cavalry", "Line 2: Whose is the rare cavalry?"),
        ("2 Troll\nTotal: 12", "Line 2: It says 12, but the dice come to 8 points"),
        ("Mud, my 24 point list\n2 Troll", "Line 1: It says 24"),
        ("Home (9 pts)\n2 Troll", "Line 1: It says 9"),
        ("Thug\n2 Troll - 12 pts", "Line 2: 2 Troll does not come to 12"),
        ("Thug, Troll, 3", "Line 1: I cannot tell what “3” counts"),
        ("Species: Dwarves\nHeavy melee: 2/1/1\n3 Wizard", "Line 2: I cannot tell which dice “Heavy melee: 2/1/1”"),
        ("Heavy melee (2/1/1)\n3 Wizard", "Line 1: I cannot tell which dice “Heavy melee (2/1/1)”"),
        ("3 Troll\nThug -> Cutthroat", "Line 2: No die is called"),
        ("3 Wizard\nMonsters: 2", "Line 2: It says 2"),
        ("Ambusher 3 x 2 = 6", "Line 1: I cannot tell what"),
        ("Troll - common cavalry", "Line 1: Whose is the common cavalry?"),
        ("Unit,Health\nTroll,8", "Line 2: 1 Troll does not come to 8"),
        ("Army,Unit,Stück\nHome,Troll,2", "The column “Stück” holds numbers"),
        ("Army,Count\nHome,2", "No column holds the names of dice"),
        ("{\"home\": [\"troll\"]}", "JSON is not read"),
    ] {
        assert!(problems(text).starts_with(problem), "{text}: {}", problems(text));
    }
}

#[test]
fn notes_and_readings_are_told() {
    for (text, points, remark) in [
        ("Mud\nTroll\nfast and cheap", 4, "Line 3: “fast and cheap” is taken as a note."),
        ("```text\nMud\nTroll\n```", 4, "Line 2 is taken as its name."),
        ("Troll\n# 2 Thug", 4, "Line 2: “2 Thug” is taken as a note."),
        ("Hrode army:\nTroll", 4, "Line 1: I took “Hrode army” for the heading “horde army”."),
        ("Unit,Qty,Painted\nTroll,2,\"yes,\nat last\"", 8, "The column “Painted” is taken as notes."),
        ("Yeti (4), 2 x Magi (6)", 10, "I took the numbers in brackets as health."),
        ("Troll\n-1 Thug", 5, "I took a dash before a count as a bullet"),
        ("Troll\nSideboard:\nThug", 5, "Line 2: “Sideboard:” is no heading that I know. The dice under it count"),
        ("Deadeye 3\nAmbusher 2\nWolf Rider 2", 17, "Each number is also its die's health."),
        ("Name,Owned,In army\nTroll,3,1", 4, "The column “Owned” is taken as notes."),
        ("Troll\n**Archers:**\n2 Bowman", 6, "Line 2: “Archers:” is no heading that I know."),
        ("Wolf Riders\n=====\nTroll", 6, "Line 1: I took “Wolf Riders” as 1 Wolf Rider."),
        ("Troll - 4\nAmbusher - 4\nPelter - 1", 25, "I took the numbers after the names as counts."),
        ("1 - Troll\n2 - Deadeye\n3 - Pelter", 13, "I took 1, 2, 3 as counts."),
        ("✅ 2 Troll\n❌ 1 Harpies", 8, "Line 2: “❌ 1 Harpies” is taken as a note."),
        ("Troll\nPelter |||", 5, "Line 2: strokes are not counted."),
        ("Home: 2 Thug, Troll ❌", 6, "Line 1: a cross takes out only"),
        ("1 Troll\n2 Cutthroat\n3 Thug\nPelter (2)", 13, "I took the numbers in brackets as counts."),
        ("Yeti (4)", 16, "I took the numbers in brackets as counts."),
        ("Yeti (4), Magi (2)", 22, "I took the numbers in brackets as counts."),
    ] {
        let roster = read(text);
        assert_eq!((roster.force.points(), &roster.unread[..]), (points, &[][..]), "{text}");
        assert!(roster.remarks.iter().any(|told| told.starts_with(remark)), "{text}: {:?}", roster.remarks);
    }
}

#[test]
fn a_roll_reads_its_army_in_the_same_way() {
    for (list, dice) in [
        ("Archer = 3", 3),
        ("Yeti (4), 2 x Magi (6)", 3),
        ("Yeti (4)", 4),
        ("2 Thug 1 Troll", 3),
        ("a Thug & two Trolls", 3),
    ] {
        assert_eq!(aid::read_army(list).unwrap().len(), dice, "{list}");
    }
    assert!(aid::read_army("2 Troll - 12 pts").is_err() && aid::read_army("Troll, fast and cheap").is_err());
}

#[test]
fn what_is_not_read_is_still_a_problem_once_it_is_saved() {
    for text in
        ["Trlol\nHome: Thug", "2 Troll\nTotal: 12", "Horde: 2 Troll - 12 pts", "Thug, Troll, 3", "Unit,Qty\nTroll,?"]
    {
        let (first, saved) = (read(text), read(&roster::write_text(&read(text))));
        assert_eq!((saved.unread.len(), &saved.force), (1, &first.force), "{text}");
        assert_eq!(saved.leftovers[0].mark(), first.leftovers[0].mark(), "{text}");
    }
}

/// A slip of the finger, or a word that is nothing like it.
fn misspelt(word: &str, luck: &mut Stream) -> String {
    let mut letters = word.chars().collect_vec();
    let at = luck.pick(&(0..letters.len()).collect_vec()).unwrap();
    match luck.pick(&[0, 1, 2, 3]).unwrap() {
        0 => letters[at] = 'q',
        1 => letters.insert(at, 'j'),
        2 if letters.len() > 4 => letters.swap(at.max(2), at.max(2) - 1),
        _ => return "zqjv".to_owned(),
    }
    letters.into_iter().collect()
}

#[test]
fn no_misspelt_word_gives_another_force_in_silence() {
    let mut luck = Stream::seeded(19, 0);
    for list in
        SPLIT.into_iter().chain([ARMIES]).flat_map(|shape| [format!("{REST}{shape}"), format!("{shape}\n{REST}")])
    {
        let clean = read(&list);
        let is_letter = |&(_, c): &(usize, char)| c.is_ascii_alphabetic();
        let letters = list.char_indices().filter(is_letter).map(|(at, _)| at).collect_vec();
        for word in letters.chunk_by(|at, next| at + 1 == *next) {
            let (start, end) = (word[0], word[word.len() - 1] + 1);
            let text = format!("{}{}{}", &list[..start], misspelt(&list[start..end], &mut luck), &list[end..]);
            let Ok(roster) = roster::read_text(&text) else { continue };
            let is_told = !roster.unread.is_empty() || roster.remarks != clean.remarks;
            assert!(is_told || roster.force == clean.force, "{text}");
        }
    }
}

#[test]
fn a_health_on_a_line_of_its_own_heads_dice_of_that_size_or_is_a_total() {
    let clean = force("4 Mugger\n4 Ambusher\n4 Leopard Rider");
    for heading in ["N health:", "N health", "N-health:", "**N Health**", "Nhp", "N pts:", "[N health]", "Health N:"] {
        let [one, two, three] = ["1", "2", "3"].map(|health| heading.replace('N', health));
        let list = format!("{one}\n4 Mugger\n{two}\n4 Ambusher\n{three}\n4 Leopard Rider");
        assert_eq!(force(&list), clean, "{heading}");
    }
    assert_eq!(force("4 Mugger\n4 Ambusher\n4 Leopard Rider\n4 health:"), clean, "it has no monsters");
    for colon in [":", ""] {
        let heavy = format!("Heavy Melee (8 pts)\n1 health{colon}\n4 Thug\n2 health{colon}\n2 Cutthroat");
        assert_eq!(problems(&format!("{heavy}\nCavalry (3 pts)\n3 health{colon}\nLeopard Rider")), "");
    }
    for word in ["health", "pts"] {
        let subtotals = format!("Ambusher\n4 {word}\n2 Troll\n8 {word}\n2 Leopard Rider\n6 {word}");
        assert_eq!(problems(&format!("2 {subtotals}")), "");
        assert!(problems(&format!("1 {subtotals}")).contains("It says 4"), "a die is missing");
    }
}

#[test]
fn a_total_on_a_species_or_in_points_is_held_against_the_dice() {
    for heading in ["Goblins (36 pts)", "Goblins - 36 points", "Goblins (36)", "Feral 36"] {
        assert!(problems(&format!("{heading}\n{ARMIES}")).contains("It says 36, but the dice come to 24"), "{heading}");
        assert_eq!(problems(&format!("{}\n{ARMIES}", heading.replace("36", "24"))), "", "{heading}");
    }
    assert_eq!(problems("Goblins (8)\n2 Troll\nDwarves (6)\n2 Warlord\nMonsters (4 health)\n2 Gargoyle"), "");
    assert_eq!(problems("Small (1)\nHeavy Melee (1/2/3 health)\n2 Cutthroat\nMonsters (4):"), "");
    // As counts these are 8 dice, which is not what it says.
    assert!(problems("Home - 8 pts\nTroll 4\nCutthroat 2\nHedge Wizard 2").contains("It says 8"));
}

#[test]
fn a_place_in_brackets_a_pair_and_a_die_of_another_species_are_not_passed_over() {
    let read_so = force("Highland City (frontier)\nSwampland Tower (home)\na pair of Trolls (home)\nEnemy home: Thug");
    assert_eq!(
        read_so,
        force("Frontier terrain: Highland City\nHome terrain: Swampland Tower\nHome: 2 Troll\nHorde: Thug")
    );
    let remarks = read("Species: Undead\nSkeleton, Knight").remarks;
    assert_eq!(remarks, ["Line 2: Knight is a die of the Coral Elves, and not of the Undead."]);
}

#[test]
fn a_saved_name_stays_whole_and_a_stray_number_under_an_empty_army_is_a_note() {
    let name = "🚫 Home: 2 Troll Horde: Thug";
    assert_eq!(read(&format!("Name: {name}\n")).force.name, name);
    let stray = read(&format!("{REST}Dice:\n6 Troll\nHorde army:\n7\n"));
    assert!(stray.unread.is_empty() && stray.force.points() == 24);
}

/// The first release stored each line that it could not read after the dice of its army, with a count before it.
#[test]
fn a_line_that_the_first_release_saved_unread_adds_no_dice_until_its_owner_says_so() {
    let lines = [
        ("2 Ambushers and a Death Mage", Some("2 Ambusher, 1 Death Mage")),
        ("1 Troll · Deadeye & Pelter", Some("1 Troll, 1 Deadeye, 1 Pelter")),
        ("2 Ambusher - 4", Some("2 Ambusher")),
        ("3 uncommon goblin cavalry", Some("3 Wolf Rider")),
        ("2 each of bog adept and marsh mage", None),
        ("1 Pelter - Campaign", None),
        ("1 Black / Green Hybrid Wyrm", None),
    ];
    let saved = |line: &str| format!("{REST}\nHome army:\n1 Thug\n{line}\n\nHorde army:\n2 Thug\n");
    for (line, offer) in lines {
        let mut roster = roster::read_saved(&saved(line)).unwrap();
        assert_eq!((&roster.force, roster.unread.len()), (&force(&saved("")), 1), "{line}");
        assert_eq!(roster::write_text(&roster), saved(line));
        assert_eq!(roster.leftovers[0].offers, Vec::from_iter(offer), "{line}");
        if offer.is_some() {
            roster.mend(roster.leftovers[0].mark(), Some(0));
            let mended = roster::read_saved(&roster::write_text(&roster)).unwrap();
            assert_eq!((mended.force, mended.unread), (force(&saved(line)), Vec::new()));
        }
    }
}
