//! Tables and belongings made by commands alone, with a message for each family of buttons.

use std::collections::BTreeMap;

use crate::leagues::HALL;
use crate::loopback::{Discord, Fault, MODERATOR};
use crate::players::HOUR;

type Named = BTreeMap<String, u64>;
type Write<'a> = &'a dyn Fn(&str, &str);

const MUD: &str = "Name: Mud\nHome terrain: Swampland City\nFrontier terrain: Highland Tower\nDragons: Earth Drake\nHome: 2 Ambusher\nCampaign: Troll\nHorde: 2 Wolf Rider";

/// Names the newest message that offers this label.
fn name(discord: &Discord, named: &mut Named, name: &str, label: &str) {
    let message = discord.latest(|message| message.offers(label)).unwrap_or_else(|| panic!("nothing offers {label}"));
    named.insert(name.to_owned(), message.id);
}

fn attached(discord: &Discord) -> String {
    String::from_utf8(discord.last().files[0].clone()).unwrap()
}

/// A game in a channel of its own, with user 1 to march.
fn begin(discord: &mut Discord, setup: &str) {
    discord.channel += 1;
    if discord.begin(&format!("size:12 {setup}")).0 == 2 {
        discord.slash(2, "/pass turn:true");
    }
}

pub fn play(discord: &mut Discord, named: &mut Named, write: Write<'_>) {
    league(discord, named);
    tables(discord, named, write);
    small_games(discord, named);
    discord.channel = 99;
    belongings(discord, named, write);
}

/// In mid-season, with a result, a substitute, a game that has begun and one that has not.
fn league(discord: &mut Discord, named: &mut Named) {
    discord.channel = HALL;
    discord.slash(21, "/league create name:Cup format:squad turns:15");
    for user in 21..=23 {
        discord.press(user, "Join");
    }
    discord.slash(21, "/league start");
    discord.slash(24, "/league join");
    for pair in [[21, 22], [22, 23]] {
        discord.go_to_game(pair);
        discord.deploy();
    }
    discord.give_up(23);
    discord.channel = HALL;
    discord.slash(23, "/league leave");
    discord.press(23, "Leave the league");
    name(discord, named, "league", "My games");
    discord.channel = 100;
}

fn tables(discord: &mut Discord, named: &mut Named, write: Write<'_>) {
    begin(discord, "");
    discord.slash(1, "/table remind:1");
    discord.skip(HOUR + 60);
    name(discord, named, "reminder", "Snooze");
    name(discord, named, "march", "End turn");
    discord.slash(1, "/table");
    name(discord, named, "panel", "Pause");
    discord.slash(1, "/log");
    name(discord, named, "log", "Export");
    discord.slash(1, "/concede");
    name(discord, named, "concede", "Concede");

    begin(discord, "");
    discord.press(1, "Reserves");
    name(discord, named, "undo", "Undo");
    discord.slash(1, "/table action:end");
    name(discord, named, "end", "End it");

    begin(discord, "");
    discord.slash(1, "/maneuver army:frontier");
    name(discord, named, "contest", "Always oppose");

    begin(discord, "");
    discord.slash(1, "/maneuver army:frontier");
    discord.press(2, "Oppose");
    discord.slash(1, "/undo");
    name(discord, named, "rewind", "Ask everyone");

    begin(discord, "");
    discord.slash(1, "/maneuver army:frontier");
    discord.press(2, "Oppose");
    discord.slash(1, "/undo");
    discord.press(1, "Ask everyone");
    name(discord, named, "proposed undo", "Agree");

    for proposal in ["proposed correction", "unwanted correction"] {
        begin(discord, "");
        discord.slash(1, "/table correct:frontier: 7");
        name(discord, named, proposal, "Agree");
    }

    begin(discord, "");
    discord.slash(1, "/orders confirm:true");
    discord.press(1, "End turn");
    name(discord, named, "confirm", "Yes: End turn");
    discord.slash(1, "/orders confirm:false");

    begin(discord, "");
    discord.slash(1, "/table action:pause");
    discord.slash(1, "/table");
    name(discord, named, "paused", "Resume");

    begin(discord, "rules:v4");
    discord.correct("frontier: 6; A home: 6; B home: 6");
    discord.slash(1, "/melee army:frontier");
    discord.slash(1, "/table action:scenario");
    write("position.txt", &attached(discord));
    discord.slash(2, "/concede");
    discord.press(2, "Concede");
    name(discord, named, "game over", "Rematch");
    discord.slash(1, "/log export:true");
    write("log.json", &attached(discord));

    for lobby in ["lobby", "lobby for the computer", "lobby to leave"] {
        discord.channel += 1;
        discord.slash(1, "/setup size:12 pictures:only on request");
        name(discord, named, lobby, "Join");
    }

    discord.channel += 1;
    discord.slash(1, "/setup size:12 roster:goblins computer:easy pictures:only on request");
    name(discord, named, "secret armies", "Open in private");
}

fn small_games(discord: &mut Discord, named: &mut Named) {
    discord.channel += 1;
    discord.slash(1, "/dungeon setup obstacles:true");
    discord.slash(1, "/table pictures:only on request");
    discord.slash(2, "/dungeon join");
    name(discord, named, "dungeon", "Hint");

    discord.channel += 1;
    discord.slash(1, "/flagon setup");
    discord.slash(1, "/table pictures:only on request");
    discord.slash(3, "/flagon join class:hexer");
    discord.slash(3, "/flagon character name:Brin skills:2 Sneak, Notice");
    discord.slash(1, "/flagon fight first:party");
    name(discord, named, "fight", "End turn");

    discord.channel = 299;
    discord.slash(1, "/flagon setup");
    discord.slash(2, "/flagon join class:lantern");
    discord.slash(3, "/flagon join");
    discord.slash(1, "/flagon check skill:notice party:each must succeed");
    discord.press(3, "Roll");
    name(discord, named, "party check", "Roll");

    discord.channel = 300;
    discord.slash(1, "/flagon setup");
    discord.slash(2, "/flagon join class:lantern");
    discord.slash(1, "/flagon enemy");
    discord.submit(1, &["Cave Bear", "9", "3", "3", "Claws, 2d6, 1d6"]);
    discord.slash(1, "/flagon fight enemies:Cave Bear map:Taproom plan:true");
    name(discord, named, "plan", "Start the fight");
    discord.slash(1, "/flagon check skill:notice who:player2");
    name(discord, named, "check", "Roll Notice");
    discord.slash(1, "/flagon gm");
    name(discord, named, "game master", "Plan a fight");
}

fn belongings(discord: &mut Discord, named: &mut Named, write: Write<'_>) {
    discord.slash(MODERATOR, "/table server_rules:v4");
    discord.slash(4, "/orders fast_play:true casualty_order:Thug, Troll quiet_hours:22-7 utc_offset:2 hold_pings:true");
    name(discord, named, "orders", "Reset");
    discord.slash(4, "/roster import name:Spare text:2 Thug");
    discord.slash(4, "/roster delete name:Spare");
    name(discord, named, "roster to delete", "Keep it");
    discord.slash(4, &format!("/roster import file:{MUD}"));
    name(discord, named, "roster", "Edit as text");
    for format in ["text", "o8d"] {
        discord.slash(4, &format!("/roster export name:Mud format:{format}"));
        write(&format!("roster.{}", if format == "text" { "txt" } else { format }), &attached(discord));
    }
    discord.slash(4, "/roster new name:Trolls");
    discord.press(4, "Goblins");
    discord.press(4, "Troll");
    discord.press(4, "+ Troll");
    name(discord, named, "roster editor", "+ Troll");

    discord.slash(4, "/army name:Guard dice:Pelter");
    name(discord, named, "army", "Take damage");
    discord.slash(
        4,
        "/army name:Horde dice:Marauder, Cutthroat, Wolf Rider, Thug terrain:Swampland effects:Stone Skin x2",
    );
    discord.press(4, "Take damage");
    discord.press(4, "2");
    name(discord, named, "army taking damage", "Cutthroat");
    discord.slash(4, "/army");
    name(discord, named, "armies", "Guard");

    discord.slash(4, "/roll kind:melee army:2 Troll rules:classic");
    name(discord, named, "roll", "Again");
    discord.slash(4, "/tally kind:save faces:id army:Troll captured:true effects:Stone Skin x2");
    name(discord, named, "tally", "Switch to v4");
    discord.slash(4, "/odds kind:melee army:Thug");
    name(discord, named, "odds", "Save");
    discord.slash(4, "/sai name:Rend");
    name(discord, named, "look-up", "Leopard Rider");
    discord.slash(4, "/unit name:Knight terrain:Coastland");
    name(discord, named, "die at a terrain", "Switch to v4");
    discord.slash(4, "/species name:Goblins");
    name(discord, named, "look-up list", "Troll");
    discord.slash(4, "/dungeon pool name:Herd dice:10 Mud Boar, 4 Pike Sister");
    name(discord, named, "pool", "Ember Newt");

    discord.slash(4, "/learn");
    discord.press(4, "Next");
    name(discord, named, "lesson", "Next");
    discord.slash(4, "/learn");
    for label in ["Chapters", "Puzzles", "Count this roll"] {
        discord.press(4, label);
    }
    name(discord, named, "puzzle", "Other puzzles");

    discord.slash(7, "/army name:Frontier dice:Marauder");
    discord.slash(8, "/army name:Frontier dice:Troll, 2 Cutthroat");
    discord.slash(7, "/tally kind:melee army:Frontier faces:smite");
    discord.press(8, "Defend");
    name(discord, named, "exchange", "2 Cutthroat");

    discord.slash(5, "/army name:Gone dice:Thug");
    discord.slash(5, "/mydata");
    name(discord, named, "data", "Delete it all");
    discord.press(5, "Delete it all");
    name(discord, named, "data to delete", "Yes, delete it all");
}

/// In channel 200 the letters are parked, and in 201 they wait behind a slow post. This ends by killing the bot.
pub fn leave_messages_unposted(discord: &mut Discord) {
    // A second league cannot open its threads.
    discord.channel = HALL + 1;
    discord.slash(31, "/league create name:Shield");
    for user in 31..=33 {
        discord.press(user, "Join");
    }
    discord.inject("/threads", Fault::Refuse(403, 50013), usize::MAX);
    discord.slash(31, "/league start");

    discord.channel = 199;
    begin(discord, "");
    discord.inject("channels/200/messages", Fault::Refuse(403, 50013), usize::MAX);
    discord.slash(1, "/pass turn:true");

    begin(discord, "");
    discord.slash(1, "/table pictures:every turn");
    discord.slash(2, "/orders direct_messages:true");
    // A refusal would stop the table's timers, and so the ping.
    discord.inject("channels/201/messages", Fault::Slow(std::time::Duration::from_mins(1)), usize::MAX);
    discord.response(discord.send(1, 2, discord.command_data("/pass turn:true"), None).0);
    let pings = "SELECT count(*) FROM outbox WHERE body LIKE '%\"nudged\"%'";
    discord.poll("the ping", || discord.ask_database::<i64>(pings) > 0);
    discord.kill();
}
