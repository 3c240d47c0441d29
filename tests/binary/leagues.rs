//! Leagues from their opening to a champion, through kills and refusals.

use std::time::Duration;

use dragon_dice_bot::game::Stream;
use itertools::Itertools;

use crate::loopback::{Discord, Fault, MODERATOR, Posted};
use crate::privacy::LEAVER;

/// A thread has the number of a message, and none gets as far as this.
pub const HALL: u64 = 1_000_000;

impl Discord {
    /// A league that these players have joined. Its organiser is player 1.
    pub fn with_league(options: &str, players: &[u64]) -> Self {
        let mut discord = Self::new();
        discord.channel = HALL;
        discord.slash(1, format!("/league create name:Cup {options}").trim_end());
        for &user in players {
            discord.press(user, "Join");
        }
        discord
    }

    pub fn standings(&self) -> Posted {
        let is_it =
            |message: &&Posted| message.only_for.is_none() && !message.deleted && message.text().contains("### Cup");
        self.world()
            .messages
            .iter()
            .filter(|message| message.channel == HALL)
            .filter(is_it)
            .exactly_one()
            .ok()
            .unwrap()
            .clone()
    }

    /// Each thread, with the two who were paired in it.
    pub fn games_of_season(&self, season: u32) -> Vec<(u64, [u64; 2])> {
        let pair = |name: &str| {
            let names = name.strip_suffix(&format!(" (S{season})"))?.split(" v ");
            names.map(|name| name.split("player").nth(1).unwrap().parse().unwrap()).collect_array()
        };
        self.world().threads.iter().filter_map(|(&thread, name)| Some((thread, pair(name)?))).collect()
    }

    pub fn go_to_game(&mut self, mut players: [u64; 2]) {
        players.sort_unstable();
        let is_it = |(_, pair): &(u64, [u64; 2])| pair.iter().sorted().eq(&players);
        self.channel = self.games_of_season(1).into_iter().rfind(is_it).unwrap().0;
    }

    /// Takes the game in this channel to its first march. Gives who is to move.
    pub fn deploy(&self) -> u64 {
        let record: serde_json::Value = serde_json::from_str(&self.ask_database::<String>(&format!(
            "SELECT record FROM tables WHERE channel = {} ORDER BY id DESC",
            self.channel
        )))
        .unwrap();
        for user in record["chairs"].as_array().unwrap().iter().filter_map(|chair| chair["occupant"]["person"].as_u64())
        {
            self.slash(user, "/answer choice:keep");
        }
        loop {
            let (user, prompt) = self.prompt().unwrap();
            if self.turn() > 0 {
                return user;
            }
            self.move_by_button(user, &prompt);
        }
    }

    pub fn give_up(&self, user: u64) -> String {
        self.slash(user, "/concede");
        self.press(user, "Concede")
    }

    /// Kills the bot a moment after it has answered, while it is still at work.
    fn and_kill(&mut self, user: u64, kind: u8, data: serde_json::Value, source: Option<&Posted>, luck: &mut Stream) {
        self.response(self.send(user, kind, data, source).0);
        std::thread::sleep(Duration::from_millis(luck.below(120) as u64));
        self.restart();
    }

    fn start_through_kills(&mut self, threads: usize, luck: &mut Stream) {
        self.channel = HALL;
        self.and_kill(1, 2, self.command_data("/league start"), None, luck);
        // Each kill comes just as a call arrives, which is when a pairing could be lost or doubled.
        while self.world().threads.len() < threads {
            let calls = self.world().requests.len() + 1 + luck.below(5);
            self.wait("more calls", |world| world.requests.len() >= calls || world.threads.len() == threads);
            self.restart();
        }
        self.settle();
    }

    /// The player with the higher number gives up.
    fn decide_through_kills(&mut self, games: &[(u64, [u64; 2])], luck: &mut Stream) {
        for &(thread, [one, other]) in games {
            self.channel = thread;
            self.slash(one.max(other), "/concede");
            let sure = self.last();
            self.and_kill(one.max(other), 3, Self::press_data(&sure.choices()[0].1, &[]), Some(&sure), luck);
        }
        self.channel = HALL;
        self.settle();
    }

    /// From the picture's description: each division's players from the top, with their points.
    pub fn divisions(&self) -> Vec<Vec<(String, u32)>> {
        let alt = self.standings().body["attachments"][0]["description"].as_str().unwrap().to_owned();
        let row =
            |row: &str| row.rsplit_once(' ').map(|(name, points)| (name.to_owned(), points.parse().unwrap())).unwrap();
        alt.split_terminator('.')
            .map(|division| division.split_once(": ").unwrap().1.split(", ").map(row).collect())
            .collect()
    }

    fn numbers_by_division(&self) -> Vec<Vec<u64>> {
        let number = |(name, _): (String, u32)| name["player".len()..].parse().unwrap();
        self.divisions().into_iter().map(|division| division.into_iter().map(number).collect()).collect()
    }
}

fn pairs(games: &[(u64, [u64; 2])]) -> Vec<Vec<u64>> {
    games.iter().map(|(_, pair)| pair.iter().copied().sorted().collect()).sorted().collect()
}

fn round_robins(divisions: &[Vec<u64>]) -> Vec<Vec<u64>> {
    divisions.iter().flat_map(|players| players.iter().copied().sorted().combinations(2)).sorted().collect()
}

#[test]
fn two_seasons_of_two_divisions_with_a_drop_out_come_to_a_champion_through_kills() {
    let (mut discord, mut luck) =
        (Discord::with_league("size:12 turns:1", &[1, 2, 3, 4, 5, 6, 7]), Stream::seeded(21, 0));
    discord.start_through_kills(9, &mut luck);
    let (mut divisions, mut games) = (discord.numbers_by_division(), discord.games_of_season(1));
    assert_eq!(divisions.iter().map(Vec::len).collect_vec(), [4, 3]);
    assert_eq!(pairs(&games), round_robins(&divisions));
    for (thread, pair) in &games {
        let pinged = discord
            .world()
            .messages
            .iter()
            .filter(|message| message.channel == *thread)
            .flat_map(|message| message.pings.clone())
            .collect_vec();
        assert_eq!(pinged.iter().sorted().collect_vec(), pair.iter().sorted().collect_vec());
        assert!(discord.standings().text().contains(&format!("<#{thread}> waits for both")));
    }

    let leaver = *divisions[1].iter().max().unwrap();
    assert!(discord.press(8, "Join").contains("you are a substitute"));
    assert!(discord.slash(leaver, "/league leave").contains("cannot be taken back"));
    let sure = discord.last();
    discord.and_kill(leaver, 3, Discord::press_data(&sure.choices()[0].1, &[]), Some(&sure), &mut luck);
    discord.settle();
    assert_eq!(discord.count(&format!("player{leaver} has left the league. player8 takes over")), 1);
    for player in
        games.iter_mut().flat_map(|(_, pair)| pair).chain(&mut divisions[1]).filter(|player| **player == leaver)
    {
        *player = 8;
    }
    discord.decide_through_kills(&games, &mut luck);
    for players in &mut divisions {
        players.sort_unstable();
    }
    assert_eq!(discord.numbers_by_division(), divisions);
    assert_eq!(discord.divisions()[0].iter().map(|(_, points)| *points).collect_vec(), [6, 4, 2, 0]);
    assert_eq!(discord.count(&format!("player{} is the champion of Cup, season 1!", divisions[0][0])), 1);
    assert_eq!(
        discord.count(&format!("Going up: player{}.\nGoing down: player{}.", divisions[1][0], divisions[0][3])),
        1
    );

    discord.start_through_kills(18, &mut luck);
    let first_champion = divisions[0][0];
    (divisions[0][3], divisions[1][0]) = (divisions[1][0], divisions[0][3]);
    assert_eq!(discord.numbers_by_division(), divisions);
    let games = discord.games_of_season(2);
    assert_eq!(pairs(&games), round_robins(&divisions));
    // One game of the lower division is played out to its cap.
    let (lower, upper): (Vec<_>, Vec<_>) = games.into_iter().partition(|(_, pair)| divisions[1].contains(&pair[0]));
    discord.channel = lower[0].0;
    discord.play_out(Discord::move_by_button, |_| luck.below(4) == 0);
    assert_eq!(discord.ending()["cause"]["played"], "turn_cap");
    discord.decide_through_kills(&[&lower[1..], &upper].concat(), &mut luck);
    assert_eq!(discord.divisions()[1].iter().map(|(_, points)| points).sum::<u32>(), 6);
    assert_eq!(discord.count("player1 is the champion of Cup, season 2!"), 1);
    assert!(discord.standings().text().contains(&format!("Earlier champions: player{first_champion} (1)")));
    assert_eq!((discord.duplicates(), discord.ask_database::<i64>("SELECT count(*) FROM tables")), (0, 18));
}

#[test]
fn a_missing_permission_the_limit_on_threads_and_lost_answers_lose_no_pairing_and_double_none() {
    let mut discord = Discord::with_league("size:12", &[1, 2, 3]);
    discord.inject("/threads", Fault::Refuse(403, 50013), usize::MAX);
    let said = discord.slash(1, "/league start");
    assert!(
        said.contains("Create Public Threads") && discord.standings().text().contains("is about to open"),
        "{said}"
    );
    discord.skip(60);
    assert_eq!(discord.count("<@1> **When that is mended"), 1);
    discord.world().faults[0].1 = Fault::Refuse(400, 160_006);
    assert!(discord.skip(600).contains("limit on active threads") && discord.world().threads.is_empty());

    // A moderator has tidied away the message that the first thread was to start from.
    let anchor = discord.latest(|message| message.text().starts_with("-# Season 1: ")).unwrap();
    discord.world().messages[anchor.id as usize - 1].deleted = true;
    discord.world().faults.clear();
    discord.inject("/threads", Fault::Lost, 3);
    discord.inject(&format!("POST channels/{HALL}/messages"), Fault::Lost, 2);
    discord.slash(2, "/league standings");
    assert_eq!(pairs(&discord.games_of_season(1)), round_robins(&[vec![1, 2, 3]]));
    assert_eq!((discord.duplicates(), discord.ask_database::<i64>("SELECT count(*) FROM tables")), (0, 3));
    assert!(!discord.standings().text().contains('⚠'));

    discord.go_to_game([1, 2]);
    discord.inject(&format!("channels/{}/", discord.channel), Fault::Refuse(404, 10003), usize::MAX);
    discord.slash(1, "/answer choice:keep");
    discord.slash(2, "/answer choice:keep");
    assert_eq!((discord.count("so that game starts again"), discord.games_of_season(1).len()), (1, 4));
}

#[test]
fn a_league_of_64_opens_its_games_at_discords_pace_while_another_table_plays() {
    let mut discord = Discord::with_league("", &[]);
    // Each sign of these needs an escape.
    discord.nickname = Some("*_~|".repeat(8));
    for user in 1..=64 {
        discord.response(discord.send(user, 2, discord.command_data("/league join"), None).0);
    }
    assert!(discord.slash(65, "/league join").contains("64 players, which is the limit"));
    discord.nickname = None;
    discord.channel = HALL + 1;
    let (mover, _) = discord.begin("");
    discord.channel = HALL;
    discord.response(discord.send(1, 2, discord.command_data("/league start"), None).0);
    discord.wait("the first thread", |world| !world.threads.is_empty());
    discord.channel = HALL + 1;
    discord.send(mover, 2, discord.command_data("/pass turn:true"), None);
    discord.wait("the other table", |world| world.messages.iter().any(|message| message.text().contains("Turn 2")));
    discord.wait("a game in each division", |world| world.threads.len() >= 11);
    // Nine divisions of six and two of five have 155 games.
    assert!(discord.world().threads.len() < 155 && discord.standings().text().contains("155 games are open"));
    let is_posted = |message: &&Posted| message.channel == HALL && message.only_for.is_none();
    let times = discord.world().messages.iter().filter(is_posted).filter_map(|message| message.at).collect_vec();
    assert!(times.windows(6).all(|six| six[5] - six[0] >= Duration::from_secs(5)) && times.len() > 11);
    assert_eq!(discord.world().violations, [""; 0]);
}

#[test]
fn rosters_are_held_to_the_format_and_stay_secret_until_a_game_reveals_them() {
    let mut discord = Discord::with_league("format:no-magic", &[1, 2]);
    assert!(discord.slash(1, "/league start").contains("needs 3 players"));
    let list =
        |dice: &str| format!("Home terrain: Swampland City\nFrontier terrain: Highland Tower\n2 Earth Drake\n{dice}");
    discord.slash(3, &format!("/roster import name:Mages file:{}", list("33 Thug\nDeath Mage")));
    discord.slash(3, &format!("/roster import name:Hidden file:{}", list("18 Cutthroat")));
    assert!(discord.slash(3, "/league join roster:Mages").contains("allows no magic users"));
    assert!(discord.slash(3, "/league join roster:Hidden").contains("Your force: Hidden"));
    assert!(discord.slash(2, "/league start").contains("Only the organiser"));
    discord.slash(MODERATOR, "/league start");
    discord.go_to_game([1, 3]);
    discord.slash(3, "/answer choice:keep");
    assert_eq!(discord.count("Cutthroat") + discord.count("Hidden"), 0);
    assert!(!discord.slash(1, "/board").contains("Cutthroat") && !discord.exported_log(1).contains("Cutthroat"));
    discord.give_up(1);
    assert!(discord.is_over() && !discord.slash(1, "/board").contains("Cutthroat"));
    assert!(!discord.exported_log(1).to_lowercase().contains("cutthroat"), "player 3 has another game to play");
    let record = discord.slash(1, "/record player:3");
    assert!(record.contains("1 won, 0 lost") && !record.contains("Hidden") && !record.contains("Goblins"), "{record}");
    discord.go_to_game([2, 3]);
    discord.deploy();
    assert!(discord.exported_log(2).contains("Cutthroat"));
}

#[test]
fn nobody_gains_by_a_control_and_a_result_is_corrected_in_public() {
    let mut discord = Discord::with_league("size:12 dropouts:forfeit", &[1, 2, 3, 4]);
    discord.slash(1, "/league start");
    discord.go_to_game([2, 3]);
    discord.deploy();
    assert!(!discord.prompt().unwrap().1.offers("Hint"));
    for control in ["action:pause", "action:end", "action:claim", "hints:true", "deadline:48", "player:3 computer:easy"]
    {
        for user in [2, MODERATOR] {
            assert!(discord.slash(user, &format!("/table {control}")).contains("This is a league game"), "{control}");
        }
    }
    discord.give_up(3);
    discord.channel = HALL;
    assert!(discord.slash(2, "/league manage player:3 against:4 result:won").contains("Only the organiser"));
    assert!(discord.slash(1, "/league manage player:2 against:1 result:lost").contains("your own game"));
    assert!(discord.slash(1, "/league manage action:remove player:2").contains("your own division"));
    assert!(discord.slash(1, "/league manage action:remove days:2").contains("do not make one request"));
    discord.slash(1, "/league manage player:3 against:2 result:not played");
    assert!(discord.slash(3, "/record").contains("no finished game"));
    discord.slash(1, "/league manage player:3 against:2 result:won");
    assert_eq!(discord.count("player1 has corrected a result: player3 beat player2."), 1);
    assert!(discord.slash(3, "/record").contains("1 won, 0 lost"));
    // The first is of a game that is still open.
    discord.slash(MODERATOR, "/league manage player:1 against:2 result:drawn");
    assert!(discord.slash(1, "/record").contains("0 won, 1 drawn, 0 lost"));
    discord.slash(MODERATOR, "/league manage action:remove player:4");
    assert_eq!(
        (discord.count("The league has ruled it a draw"), discord.count("player4 has dropped out, and forfeits")),
        (1, 3)
    );
    let points = discord.divisions()[0].iter().map(|(name, points)| format!("{name} {points}")).collect_vec();
    assert_eq!((points[0].as_str(), points[3].as_str()), ("player3 4", "player4 0"));

    assert!(discord.press(4, "Join").contains("You were taken out"));
    discord.slash(1, "/league manage action:readmit player:4");
    assert!(discord.press(4, "Join").contains("from season 2 on"));
    assert!(discord.slash(1, "/league manage action:remove player:4").contains("player4 has been taken out"));
    discord.slash(1, "/league manage action:close");
    discord.press(1, "Close the league");
    assert!(discord.standings().text().contains("This league is closed") && discord.standings().choices().is_empty());
    assert_eq!(
        discord.ask_database::<i64>("SELECT (SELECT count(*) FROM leagues) + (SELECT sum(is_open) FROM tables)"),
        0
    );
}

#[test]
fn deleting_ones_data_leaves_no_trace_and_the_standings_whole() {
    let mut discord = Discord::new();
    discord.channel = HALL;
    discord.slash(LEAVER, "/league create name:Cup size:12");
    // The roster's name is a trace too.
    let list = "Home terrain: Swampland City\nFrontier terrain: Highland Tower\nEarth Drake\n12 Thug";
    discord.slash(LEAVER, &format!("/roster import name:{LEAVER} file:{list}"));
    for (user, roster) in [(2, "goblins"), (3, "goblins"), (LEAVER, &LEAVER.to_string())] {
        discord.slash(user, &format!("/league join roster:{roster}"));
    }
    discord.slash(LEAVER, "/league start");
    discord.slash(LEAVER, "/league manage player:2 against:3 result:drawn");
    discord.go_to_game([2, LEAVER]);
    discord.deploy();
    discord.give_up(2);
    discord.slash(LEAVER, "/league leave");
    discord.press(LEAVER, "Leave the league");
    discord.go_to_game([3, LEAVER]);
    discord.deploy();
    discord.slash(LEAVER, "/mydata");
    let data: serde_json::Value = serde_json::from_slice(&discord.last().files[0]).unwrap();
    assert_eq!((&data["leagues"][0]["league"]["name"], &data["results"][0]["score"]), (&"Cup".into(), &2.into()));

    assert!(discord.delete_data(LEAVER).contains("It is deleted.") && !discord.has_trace_of(LEAVER));
    assert_eq!(discord.divisions()[0][2], ("Former player".to_owned(), 2));
    assert!(discord.slash(2, "/record").contains("0 won, 1 lost"));
    assert!(!discord.is_over() && discord.prompt().unwrap().0 == 3);
    assert!(discord.slash(3, "/table correct:frontier: 8 held by A").contains("only a rival can agree"));
    discord.give_up(3);
    assert_eq!(discord.count("is the champion of Cup"), 1);
    assert!(!discord.has_trace_of(LEAVER));
}

#[test]
fn to_walk_out_of_a_game_is_a_loss_in_the_record_whoever_plays_on() {
    let mut discord = Discord::with_league("size:12", &[1, 2, 3]);
    discord.slash(1, "/league start");
    discord.slash(4, "/league join roster:undead");
    discord.go_to_game([2, 3]);
    discord.deploy();
    discord.slash(3, "/league leave");
    discord.press(3, "Leave the league");
    assert!(!discord.slash(3, "/league join").contains("you are a substitute"));
    discord.give_up(2);
    assert!(discord.slash(3, "/record").contains("0 won, 1 lost"));
    let said = discord.slash(4, "/record");
    assert!(said.contains("1 won, 0 lost") && !said.contains("By roster"), "{said}");
}

#[test]
fn a_squad_lasts_the_season_and_is_picked_from_for_each_game() {
    let mut discord = Discord::with_league("format:squad", &[1, 2, 3]);
    assert!(discord.slash(4, "/league join roster:goblins").contains("Leave the roster out"));
    let sealed = discord.standings().text();
    discord.slash(1, "/league start");
    let deal = discord.latest(|message| message.text().contains("deal.json")).unwrap().files.remove(0);
    std::fs::write(discord.path("deal.json"), &deal).unwrap();
    assert!(discord.command().args(["verify", "deal.json"]).output().unwrap().status.success());
    let deal: serde_json::Value = serde_json::from_slice(&deal).unwrap();
    let (place, own) =
        (discord.numbers_by_division()[0].iter().position(|&user| user == 1).unwrap(), discord.press(1, "My games"));
    let draws = &deal["entries"][place]["draws"].as_array().unwrap()[1..];
    assert!(
        sealed.contains(deal["seed_hash"].as_str().unwrap())
            && draws.iter().all(|draw| own.contains(draw["shows"].as_str().unwrap()))
    );
    let dealt = |message: &Posted| {
        message.text().lines().find(|line| line.starts_with("player1 has a squad")).map(str::to_owned)
    };
    let squads = discord.world().messages.iter().filter_map(dealt).collect_vec();
    assert!(squads.len() == 2 && squads.iter().all_equal(), "{squads:?}");

    discord.go_to_game([1, 2]);
    discord.press(1, "Open in private");
    discord.press(1, "Pick from my squad");
    let list = discord.last();
    let bench = |places: &[usize]| {
        discord.press_id(1, &list, &list.choices()[0].1, &places.iter().map(usize::to_string).collect_vec())
    };
    // The monsters come first, and the small dice last.
    assert!(bench(&[0, 1]).contains("Those come to 8 health. Tick exactly 9"));
    assert!(bench(&[0, 1, 23]).contains("These are your armies"));
    assert!(discord.slash(1, "/join roster:goblins-36").contains("Your squad lacks"));
    discord.deploy();
    let game: String = discord.ask_database(&format!("SELECT game FROM tables WHERE channel = {}", discord.channel));
    let pieces = serde_json::from_str::<serde_json::Value>(&game).unwrap()["board"]["pieces"].as_array().unwrap().len();
    // Each has left three of 24 dice out.
    assert_eq!(pieces, 42);
}
