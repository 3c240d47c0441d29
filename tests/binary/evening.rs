//! An evening at a real table: kept forces, exchanges between them, the pad, and lines that are mended by a tap.

use itertools::Itertools;
use serde_json::Value;

use crate::loopback::{Discord, Posted};

/// Both are of 36 health, with 12 in each army.
const GOBLINS: &str = "Home terrain: Swampland City\nDragons: Earth Drake\nHome army:\n3 Death Mage\nHedge Wizard\nThug\n\
                       Campaign army:\n4 Marauder\nHorde army:\n3 Wolf Rider\n3 Cutthroat";
const DWARVES: &str = "Home terrain: Highland Tower\nHome army:\n3 Wizard\nThaumaturgist\nFootman\n\
                       Campaign army:\n4 Warlord\nHorde army:\n3 Lizard Rider\n3 Sergeant";

impl Discord {
    pub fn start_force(&self, user: u64, list: &str) {
        self.slash(user, &format!("/roster import name:Mine file:{list}"));
        self.slash(user, "/army");
        self.press(user, "Mine");
    }

    /// The user's newest card, even if it shows one of its other screens.
    fn card_of(&self, user: u64) -> Posted {
        self.latest(|message| message.only_for == Some(user) && !message.choices().is_empty()).unwrap()
    }

    /// Gives what the last tap showed.
    pub fn tap(&self, user: u64, labels: &[&str]) -> String {
        labels.iter().map(|label| self.press_on(user, &self.card_of(user), label)).collect_vec().pop().unwrap()
    }

    /// For a tap that first edits its own message, and only then posts a new one.
    pub fn posted_after(&self, tap: impl FnOnce() -> String) -> String {
        let before = self.world().messages.len();
        tap();
        self.wait("a new message", |world| world.messages.len() > before);
        self.last().text()
    }

    fn tick_all(&self, user: u64) -> String {
        let card = self.card_of(user);
        let (ids, values): (Vec<_>, Vec<_>) =
            card.choices().into_iter().filter_map(|(_, id, value)| Some((id, value?))).unzip();
        self.press_id(user, &card, &ids[0], &values)
    }

    fn open_question(&self) -> Option<(u64, Posted)> {
        let newest = || self.latest(|message| message.only_for.is_none()).unwrap();
        self.poll("the other player's question", || !newest().choices().is_empty());
        let message = newest();
        let user = message.text().strip_prefix("<@")?.split('>').next()?.parse().ok()?;
        (!message.offers("My force")).then_some((user, message))
    }

    /// Each player takes their first choice. Gives all that was told.
    fn play_exchange(&self, mut last_to_tap: u64) -> String {
        for _ in 0..100 {
            let Some((user, message)) = self.open_question() else {
                return self.latest(|message| message.only_for.is_none()).unwrap().text();
            };
            if user != last_to_tap {
                assert_eq!(message.body["allowed_mentions"]["users"][0], user.to_string(), "{}", message.text());
            }
            let (_, id, value) = &message.choices()[0];
            self.press_id(user, &message, id, value.as_slice());
            last_to_tap = user;
        }
        panic!("the exchange does not end");
    }

    /// The stored dice of tonight's force, wherever they are.
    fn dice_kept(&self, user: u64) -> Vec<String> {
        let row: String =
            self.ask_database(&format!("SELECT body FROM belongings WHERE shelf = 'force' AND owner = {user}"));
        let row: Value = serde_json::from_str(&row).unwrap();
        let pieces = row["force"]["board"]["pieces"].as_array().unwrap().iter();
        pieces.filter(|piece| piece["place"] != "gone").map(|piece| piece["die"].to_string()).sorted().collect()
    }
}

fn two_forces() -> Discord {
    let discord = Discord::new();
    discord.start_force(1, GOBLINS);
    discord.start_force(2, DWARVES);
    discord
}

/// Brings all the dead back to the Frontier, so that no roll can end the evening early.
fn regroup(discord: &Discord, user: u64) {
    if discord.tap(user, &["Frontier"]).contains("Dead:") {
        discord.tap(user, &["Recruit"]);
        assert!(!discord.tick_all(user).contains("Dead:"));
    }
}

fn cast_stone_skin(discord: &Discord, user: u64) {
    let mut rolled = discord.tap(user, &["Home", "Magic"]);
    for _ in 0..50 {
        if rolled.contains("Stone Skin (2)") {
            break;
        }
        rolled = discord.press(user, "Again");
    }
    discord.press(user, "Cast spells");
    discord.press(user, "Stone Skin on my army at Frontier");
    if discord.open_question().is_some() {
        discord.press_on(user, &discord.open_question().unwrap().1, "Cast");
    }
    assert!(discord.open_question().is_none());
}

#[test]
fn two_kept_forces_play_five_turns_by_taps_alone_across_a_restart() {
    let mut discord = two_forces();
    let dice = [1, 2].map(|user| discord.dice_kept(user));
    assert_eq!([dice[0].len(), dice[1].len()], [15, 15]);
    let players = [(1, 2, "Thug", "Cutthroat"), (2, 1, "Footman", "Sergeant")];
    for (turn, (user, enemy, small, medium)) in (1..=5).cartesian_product(players) {
        assert!(!discord.tap(user, &["Frontier", "Start my turn"]).contains("✨"), "their own spells end");
        let has_cast = (turn, user) != (1, 1);
        assert_eq!(discord.tap(enemy, &["Frontier"]).contains("✨ Stone Skin"), has_cast, "the enemy's stay");

        if (turn, user) == (4, 2) {
            assert!(discord.tap(1, &["Summon", "Earth Drake"]).contains("🐉 Earth Drake at Frontier"));
            assert!(discord.tap(2, &["Frontier"]).contains("🐉 Earth Drake at Frontier"), "both cards have it");
            assert!(discord.posted_after(|| discord.tap(2, &["Dragon"])).contains("Earth Drake"));
            discord.play_exchange(2);
            regroup(&discord, user);
        }

        assert!(discord.tap(user, &["Melee"]).contains("melee"));
        discord.press(enemy, "Defend");
        if turn == 3 {
            discord.restart();
        }
        discord.play_exchange(enemy);
        assert_eq!(discord.press(enemy, "Defend"), "That roll has been answered.");
        regroup(&discord, user);
        regroup(&discord, enemy);
        cast_stone_skin(&discord, user);

        if turn == 2 {
            // One army's loss promotes a unit of another.
            assert!(discord.tap(user, &["Enemy home", "Take damage", "2", medium]).contains("Enemy home: 10 health"));
            let promoted = discord.tap(user, &["Home", "Promote", &format!("{small} → {medium}")]);
            assert!(promoted.contains("Home: 13 health") && promoted.contains(&format!("Dead: {small}")), "{promoted}");
        }
        assert_eq!([1, 2].map(|user| discord.dice_kept(user)), dice, "no die is lost or doubled");
    }
}

#[test]
fn a_tapped_total_is_saved_against_by_the_rules_and_one_undo_takes_it_back_for_both() {
    let discord = Discord::new();
    discord.slash(1, "/army name:Frontier dice:Leopard Rider, Marauder");
    // A Wolf Rider has no SAI, and at most 2 saves.
    discord.slash(2, "/army name:Frontier dice:2 Wolf Rider");
    assert!(discord.tap(1, &["Tally", "Melee", "3 Rend"]).contains("Roll your Leopard Rider again"));
    assert!(discord.tap(1, &["4 Melee", "3 ID"]).contains("10 melee"));
    assert!(discord.tap(1, &["Take one back"]).contains("7 melee"));
    assert!(discord.posted_after(|| discord.tap(1, &["3 ID", "Post the total"])).contains("10 melee"));
    assert!(discord.press(3, "Defend").contains("You keep no army"));
    discord.press(2, "Defend");
    assert!(discord.play_exchange(2).contains("loses 2 Wolf Rider"));
    assert!(discord.tap(2, &["Frontier"]).contains("Dead: 2 Wolf Rider"));
    let undone = discord.posted_after(|| discord.tap(1, &["Frontier", "Undo"]));
    assert!(undone.contains("player1 takes back the melee"), "{undone}");
    assert!(discord.tap(2, &["Frontier"]).contains("Frontier: 4 health"));
    discord.press(2, "Defend");
    assert!(discord.play_exchange(2).contains("loses 2 Wolf Rider"), "the roll is open again");
}

#[test]
fn five_damage_is_three_taps_and_every_change_can_be_undone() {
    let discord = Discord::new();
    discord.slash(1, "/army name:Home dice:2 Marauder, Cutthroat, 2 Thug terrain:Swampland");
    let hurt = discord.tap(1, &["Take damage", "5", "Marauder, Cutthroat"]);
    assert!(hurt.contains("Home: 5 health") && hurt.contains("Dead: Marauder, Cutthroat"), "{hurt}");
    assert!(discord.tap(1, &["Bury", "Marauder (dead)"]).contains("Dead: Cutthroat"));
    assert!(discord.tap(1, &["Terrain", "Capture"]).contains("you hold it"));
    assert!(discord.tap(1, &["Spells", "Stone Skin", "Stone Skin", "Back"]).contains("Stone Skin ×2"));
    assert!(discord.tap(1, &["Move dice", "Reserve", "Marauder"]).contains("Home: 2 health"));
    assert!(discord.tap(1, &["Undo"]).contains("Home: 5 health"));
    assert!(!discord.tap(1, &["Undo", "Undo"]).contains("✨"));
    assert!(!discord.tap(1, &["Undo"]).contains("you hold it"));
    assert!(discord.tap(1, &["Undo", "Undo"]).contains("Home: 10 health"));
}

#[test]
fn damage_that_kills_nobody_is_told_and_a_second_tap_does_nothing() {
    let discord = Discord::new();
    discord.slash(1, "/army name:Home dice:Marauder, Troll");
    let unhurt = discord.tap(1, &["Take damage", "2"]);
    assert!(
        unhurt.contains("2 damage") && unhurt.contains("too little") && unhurt.contains("Home: 7 health"),
        "{unhurt}"
    );
    discord.tap(1, &["Take damage"]);
    let stale = discord.card_of(1);
    assert!(discord.press_on(1, &stale, "4").contains("Home: 3 health"));
    let again = discord.press_on(1, &stale, "4");
    assert!(again.contains("out of date") && again.contains("Home: 3 health"), "{again}");
}

#[test]
fn typing_overwrites_nothing_unasked_adds_spells_and_leaves_a_capture_behind() {
    let discord = Discord::new();
    discord.slash(1, "/army name:Horde dice:2 Thug terrain:Swampland effects:Stone Skin x2");
    let more = discord.slash(1, "/army name:Horde effects:Palsy, Stone Skin");
    assert!(more.contains("Stone Skin ×3") && more.contains("Palsy"), "{more}");
    discord.tap(1, &["Terrain", "Capture"]);
    assert!(!discord.slash(1, "/army name:Horde terrain:Highland").contains("you hold it"));
    assert!(discord.slash(1, "/army name:Horde dice:Troll").contains("Nothing has changed yet"));
    assert!(discord.press(1, "Replace them").contains("Horde: 4 health"));
    assert!(discord.slash(1, "/army roster:goblins-24").contains("Nothing has changed yet"));
}

#[test]
fn an_army_kept_apart_has_its_own_dead_until_it_joins_the_force() {
    let discord = Discord::new();
    discord.slash(1, "/army name:Home dice:Thug");
    discord.slash(1, "/army name:Theirs dice:Cutthroat, Marauder apart:true");
    discord.tap(1, &["Take damage", "2"]);
    assert!(!discord.slash(1, "/army name:Home").contains("Dead:"));
    discord.slash(1, "/army name:Theirs");
    assert!(discord.tap(1, &["Add to my force"]).contains("Dead: Cutthroat"));
    assert!(discord.tap(1, &["Home", "Promote", "Thug → Cutthroat"]).contains("Home: 2 health"));
}

#[test]
fn a_button_mends_a_line_and_goes_on() {
    let discord = Discord::new();
    discord.slash(1, "/tally kind:melee faces:2 ids, 3 mellee army:3 Maruder");
    discord.press(1, "Marauder");
    assert!(discord.posted_after(|| discord.press(1, "Melee")).contains("9 melee"));
    assert!(
        discord
            .slash(1, "/tally kind:magic faces:6 magic, id death mage, 4 cantrip terrain:Swampland")
            .contains("Whose")
    );
    // At a Swampland the Death Mage's ID of 3 doubles for earth.
    assert!(discord.posted_after(|| discord.press(1, "Goblins")).contains("Up to 13 death or 16 earth"));
    discord.slash(1, "/odds kind:save army:Thug effects:Stoan Skin x2");
    assert!(discord.posted_after(|| discord.press(1, "Stone Skin")).contains("Stone Skin ×2"));
    discord.slash(1, "/army name:Home dice:2 Trol");
    assert!(discord.press(1, "Troll").contains("Home: 8 health"));
}

#[test]
fn the_odds_of_a_fight_are_the_same_from_either_side_kept_or_typed() {
    let discord = Discord::new();
    discord.slash(1, "/army name:Keep dice:3 Warlord terrain:Highland City effects:Stone Skin x3");
    discord.tap(1, &["Terrain", "Capture"]);
    let typed = "against:3 Warlord terrain:Highland City against_captured:true against_effects:Stone Skin x3";
    for asked in [
        "melee army:3 Marauder against:Keep",
        "save army:Keep against:3 Marauder",
        &format!("melee army:3 Marauder {typed}"),
    ] {
        let odds = discord.slash(1, &format!("/odds kind:{asked}"));
        assert!(
            odds.contains("2.8 on average") && odds.contains("0.8 gets past the saves, and Smite adds 2.0"),
            "{odds}"
        );
        assert!(odds.contains("The defenders lose") && odds.contains("counter-attack") && odds.contains('±'), "{odds}");
    }
}

/// The attacker has one Marauder, which shows its Smite.
fn smite(discord: &Discord, attacker: u64) {
    discord.slash(attacker, "/tally kind:melee army:Frontier faces:smite");
}

#[test]
fn casualties_picked_after_another_change_are_undone_first_and_an_undo_closes_the_question() {
    let discord = Discord::new();
    discord.slash(1, "/army name:Frontier dice:Marauder");
    discord.slash(2, "/army name:Frontier dice:Troll, 2 Cutthroat");
    smite(&discord, 1);
    discord.press(2, "Defend");
    let (_, question) = discord.open_question().unwrap();
    assert!(discord.press(3, "Defend").contains("waits for player2"), "a bystander pings nobody");
    discord.slash(2, "/army name:Frontier effects:Stone Skin");
    discord.press_on(2, &question, "Troll");
    let undone = discord.tap(2, &["Frontier", "Undo"]);
    assert!(undone.contains("Frontier: 8 health") && undone.contains("✨ Stone Skin"), "{undone}");
    discord.press_on(2, &question, "2 Cutthroat");
    assert!(discord.slash(2, "/army name:Frontier").contains("Frontier: 8 health"));
}

#[test]
fn a_card_shows_another_force_only_once_both_players_have_answered_each_other() {
    let discord = Discord::new();
    let maneuver = |mover: u64, opposer: u64| {
        discord.slash(mover, "/tally kind:maneuver army:Frontier faces:0");
        discord.press(opposer, "Oppose it");
        discord.play_exchange(opposer);
    };
    let follows = |user: u64| discord.complete(user, "/odds kind:melee army:Frontier against:player");
    for (user, land) in [(1, "Swampland City"), (2, "Highland Tower"), (3, "Swampland City")] {
        discord.slash(user, &format!("/army name:Frontier dice:Thug terrain:{land} effects:Wind Walk"));
    }
    maneuver(1, 2);
    assert!(!follows(2).iter().any(|army| army.contains("player1's")));
    maneuver(2, 1);
    maneuver(1, 3);
    maneuver(3, 1);
    assert!(follows(1).contains(&"player2's Frontier".to_owned()), "{:?}", follows(1));
    assert!(!follows(3).iter().any(|army| army.contains("player1's")));
    assert!(discord.slash(2, "/army").contains("Highland Tower"), "a card keeps its own terrain");
    let odds = discord.slash(1, "/odds kind:melee army:Frontier against:player2's Frontier");
    assert!(odds.contains("the other army: player2's Frontier"), "{odds}");
}

#[test]
fn a_target_can_step_forward_after_the_caster_has_begun() {
    let discord = two_forces();
    discord.slash(1, "/tally kind:magic army:Home faces:Death Mage 4 cantrip");
    discord.press(1, "Cast spells");
    assert!(!discord.last().offers("Palsy"));
    discord.press(2, "Be the target");
    assert!(discord.last().offers("Palsy on player2"));
}

#[test]
fn a_total_that_no_longer_holds_cannot_be_answered() {
    let discord = two_forces();
    discord.slash(1, "/tally kind:melee army:Frontier faces:9 melee");
    discord.slash(1, "/army name:Frontier effects:Palsy");
    assert!(discord.press(2, "Defend").contains("has changed since it rolled"));
}

#[test]
fn a_spell_on_a_terrain_that_was_undone_meanwhile_leaves_the_force_whole() {
    let discord = Discord::new();
    discord.slash(1, "/army name:Home dice:2 Death Mage");
    discord.tap(1, &["More", "Add a terrain"]);
    discord.slash(1, "/tally kind:magic army:Home faces:8 magic");
    discord.press(1, "Cast spells");
    discord.press(1, "Soiled Ground");
    discord.press(1, "Terrain 4");
    discord.tap(1, &["Undo"]);
    discord.press(1, "Cast these");
    assert!(discord.slash(1, "/army").contains("Home: 6 health"));
}

#[test]
fn setting_an_army_apart_and_joining_it_again_doubles_nothing() {
    let discord = Discord::new();
    discord.start_force(1, GOBLINS);
    discord.tap(1, &["Summon", "Earth Drake", "Spells", "Ash Storm", "Back", "More", "Keep this army apart"]);
    let joined = discord.tap(1, &["Add to my force"]);
    assert!(joined.contains("🐉 Earth Drake at Home") && joined.matches("✨").count() == 1, "{joined}");
}

#[test]
fn the_pad_gives_no_die_two_faces() {
    let discord = Discord::new();
    discord.slash(1, "/army name:Home dice:Troll, Marauder, Thug");
    // Either large die could show the first two, but only the Troll has an ID of 4.
    assert!(discord.tap(1, &["Tally", "Melee", "4 Melee", "4 ID"]).contains("8 melee"));
    let third = discord.tap(1, &["4 Smite"]);
    assert!(third.contains("8 melee") && third.contains("No die is left that could show 4 Smite"), "{third}");
}

#[test]
fn a_start_screen_that_gave_no_warning_asks_before_it_replaces_a_force() {
    let discord = Discord::new();
    discord.slash(1, "/army");
    let unwarned = discord.last();
    discord.slash(1, "/army name:Home dice:Thug");
    assert!(discord.press_on(1, &unwarned, "Goblins").contains("Nothing has changed yet"));
    discord.slash(1, "/army");
    assert!(discord.tap(1, &["More", "New force", "Goblins"]).contains("Home: 9 health"));
}

#[test]
fn a_die_that_has_rolled_again_is_spent_on_the_pad() {
    let discord = Discord::new();
    discord.slash(1, "/army name:Home dice:Leopard Rider, Wardog Rider");
    assert!(discord.tap(1, &["Tally", "Melee", "3 Rend", "3 Rend", "3 ID", "1 ID"]).contains("10 melee"));
    assert!(discord.tap(1, &["3 ID"]).contains("No die is left that could show 3 ID"));
}

/// Their cards follow each other, and a third player keeps a force too.
fn rivals() -> Discord {
    let discord = Discord::new();
    for (user, dice) in [(1, "Marauder, Death Mage"), (2, "2 Troll"), (3, "Wolf Rider")] {
        discord.slash(user, &format!("/army name:Frontier dice:{dice}"));
    }
    for (mover, opposer) in [(1, 2), (2, 1)] {
        discord.slash(mover, "/tally kind:maneuver army:Frontier faces:0");
        discord.press(opposer, "Oppose it");
        discord.play_exchange(opposer);
    }
    discord
}

#[test]
fn a_tap_that_changed_only_the_other_card_is_undone_by_whoever_made_it() {
    let discord = rivals();
    discord.slash(1, "/tally kind:magic army:Frontier faces:2 magic goblins");
    discord.press(1, "Cast spells");
    discord.press(1, "Palsy on player2");
    if let Some((_, question)) = discord.open_question() {
        discord.press_on(1, &question, "Cast");
    }
    assert!(discord.slash(2, "/army").contains("✨ Palsy"));
    discord.slash(1, "/army");
    discord.tap(1, &["Start my turn"]);
    assert!(!discord.slash(2, "/army").contains("✨ Palsy"));
    let undone = discord.posted_after(|| discord.tap(1, &["Undo"]));
    assert!(undone.contains("the start of the turn, on both cards") && undone.contains("<@2>"), "{undone}");
    assert!(discord.slash(2, "/army").contains("✨ Palsy"));
}

#[test]
fn an_undo_that_cannot_reach_the_other_card_is_told_and_leaves_the_roll_answered() {
    let discord = rivals();
    discord.slash(1, "/tally kind:melee army:Frontier faces:smite");
    let roll = discord.last();
    discord.press(2, "Defend");
    assert!(discord.slash(2, "/army name:Frontier effects:Stone Skin").contains("Dead: Troll"));
    discord.slash(1, "/army");
    let undone = discord.posted_after(|| discord.tap(1, &["Undo"]));
    assert!(undone.contains("on their own card only") && undone.contains("<@2>"), "{undone}");
    assert!(discord.press_on(2, &roll, "Defend").contains("only in part"));
    assert!(discord.slash(2, "/army").contains("Frontier: 4 health"), "one Smite of 4 kills one Troll");
    assert!(discord.tap(2, &["Undo", "Undo"]).contains("Frontier: 8 health"));
    assert!(discord.press_on(2, &roll, "Defend").contains("loses Troll"), "once both have undone it, the roll is open");
}

#[test]
fn a_roller_is_pinged_when_a_third_player_answers() {
    let discord = rivals();
    discord.slash(1, "/tally kind:melee army:Frontier faces:1 melee");
    assert!(discord.press(3, "Defend").contains("player3 answers, and not player2"));
    assert!(discord.last().body["allowed_mentions"]["users"].as_array().unwrap().contains(&"1".into()));
}

#[test]
fn the_odds_take_the_rivals_army_on_either_side() {
    let discord = rivals();
    let theirs = discord.slash(2, "/odds kind:melee army:Frontier against:player1's Frontier");
    let headline = theirs.lines().find(|line| line.contains("on average")).unwrap();
    assert!(discord.slash(2, "/odds kind:melee army:Frontier against:Frontier").contains(headline));
    assert!(discord.slash(1, "/odds kind:melee army:player2 Frontier against:Frontier").contains(headline));
}

#[test]
fn losses_that_stand_behind_a_later_change_keep_the_roll_answered() {
    let discord = Discord::new();
    discord.slash(1, "/army name:Frontier dice:Marauder");
    discord.slash(2, "/army name:Frontier dice:Troll, 2 Cutthroat");
    smite(&discord, 1);
    let roll = discord.last();
    discord.press(2, "Defend");
    let (_, question) = discord.open_question().unwrap();
    discord.slash(2, "/army name:Frontier effects:Stone Skin");
    discord.press_on(2, &question, "Troll");
    discord.slash(1, "/army");
    assert!(discord.posted_after(|| discord.tap(1, &["Undo"])).contains("on their own card only"));
    assert!(discord.press_on(2, &roll, "Defend").contains("only in part"));
}
