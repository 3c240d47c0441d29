//! The real binary under 200 interactions a second, through the tests' loopback Discord.
//!
//! Each interaction has a table of its own, which is read from disk. It is timed to the last message that it leads to.

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/binary/loopback/mod.rs"]
mod loopback;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/binary/players.rs"]
mod players;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use itertools::Itertools;
use loopback::Discord;

const FIRST_CHANNEL: u64 = 1_000_000;
const GAP: Duration = Duration::from_millis(5);

/// Plays one game to a turn, and stores copies of it. In each, the channel's number is the id of the player to move.
fn stocked(games: u64, turn: usize) -> Discord {
    let mut discord = Discord::new();
    discord.begin("size:36");
    for _ in 1..turn {
        discord.slash(discord.prompt().unwrap().0, "/pass turn:true");
    }
    let seat = discord.prompt().unwrap().0 - 1;
    discord.kill();
    let copies = format!(
        "WITH RECURSIVE n(id) AS (SELECT {FIRST_CHANNEL} UNION ALL SELECT id + 1 FROM n LIMIT {games})
         INSERT INTO tables SELECT n.id, 1, n.id, 1, due_at, json_set(record, '$.chairs[{seat}].occupant.person', n.id), game FROM n, tables t WHERE t.id = 1;
         INSERT INTO players SELECT id, id FROM tables WHERE id > 1;
         INSERT INTO log SELECT t.id, number, body FROM tables t, log WHERE t.id > 1 AND t.id < {FIRST_CHANNEL} + 4000 AND table_id = 1"
    );
    discord.database().execute_batch(&copies).unwrap();
    discord
}

fn measure(games: u64, turn: usize, interactions: u32) {
    let mut discord = stocked(games, turn);
    let began = Instant::now();
    discord.start();
    println!("{games} stored games at turn {turn}: ready in {:.0?}", began.elapsed());
    discord.world().drops_files = true;
    let commands = [
        ("answers", "/answer choice:Maneuver at Frontier"),
        ("rolls and look-ups", "/roll kind:melee army:3 Thug, 2 Troll, Wizard"),
        ("rolls and look-ups", "/spell name:Lightning Strike"),
        ("pictures", "/board"),
    ];
    let (commands, began) = (commands.map(|(sort, line)| (sort, discord.command_data(line))), Instant::now());
    let mut sent = Vec::new();
    for count in 0..interactions {
        std::thread::sleep((began + GAP * count).saturating_duration_since(Instant::now()));
        let (sort, data) = &commands[[60, 79, 98].partition_point(|&share| share <= count * 37 % 100)];
        discord.channel = FIRST_CHANNEL + u64::from(count);
        sent.push((*sort, discord.send(discord.channel, 2, data.clone(), None).0));
    }
    discord.wait("every response", |world| sent.iter().all(|(_, id)| world.interactions[id].answered.is_some()));
    discord.settle();
    let moved: i64 = discord
        .ask_database("SELECT count(*) FROM tables WHERE id > 1 AND game != (SELECT game FROM tables WHERE id = 1)");
    assert_eq!(moved, i64::from(interactions) * 6 / 10, "an answer was no move: {}", discord.response(sent[0].1));

    let world = discord.world();
    let last_posted: HashMap<u64, Instant> =
        world.messages.iter().filter_map(|message| Some((message.channel, message.at?))).into_grouping_map().max();
    let took = |&(sort, id): &(&'static str, u64)| {
        let interaction = &world.interactions[&id];
        (sort, last_posted.get(&interaction.channel).copied().max(interaction.answered).unwrap() - interaction.sent)
    };
    for (sort, times) in sent.iter().map(took).into_group_map().into_iter().sorted() {
        let times = times.into_iter().sorted().collect_vec();
        let at = |percent: usize| times[(times.len() - 1) * percent / 100];
        println!("  {sort}: median {:.1?}, 99th percentile {:.1?}, slowest {:.1?}", at(50), at(99), at(100));
    }
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", discord.bot.as_ref().unwrap().id())).unwrap_or_default();
    println!(
        "  peak memory: {}",
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim()
    );
}

fn main() {
    measure(10_000, 2, 4000);
    measure(100_000, 2, 4000);
    measure(10_000, 200, 2000);
}
