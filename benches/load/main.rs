//! The real binary under 200 interactions a second, through the tests' loopback Discord.
//!
//! Each interaction has a table of its own, which is read from disk. It is timed to the last message that it leads to.

mod costly;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/binary/loopback/mod.rs"]
mod loopback;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/binary/players.rs"]
mod players;
mod stock;

use std::time::{Duration, Instant};

use dragon_dice_bot::game::Stream;
use itertools::Itertools;
use loopback::Discord;
use stock::{Position, Stocked};

const GAMES: u64 = 10_000;
const INTERACTIONS: u32 = 6000;
const GAP: Duration = Duration::from_millis(5);
/// Of every hundred interactions. The rest are rolls and look-ups.
const TAPS: usize = 60;
const BOARDS: usize = 2;
const LEAGUE_CHANNEL: u64 = 301;
const AIDS: [&str; 3] =
    ["/roll kind:melee army:3 Thug, 2 Troll, Wizard", "/spell name:Lightning Strike", "/unit name:Leopard Rider"];

struct Sent {
    id: u64,
    is_tap: bool,
    /// The hard computer thinks after the tap has been answered, and that is not timed.
    against_hard: bool,
}

fn send(discord: &mut Discord, table: &Stocked, luck: &mut Stream) -> Sent {
    discord.channel = table.prompt.channel;
    let share = luck.below(100);
    let (id, _) = if share < TAPS {
        let (id, values) = stock::any_answer(&table.prompt, luck);
        discord.send(table.user, 3, Discord::press_data(&id, &values), Some(&table.prompt))
    } else {
        let line = if share < TAPS + BOARDS { "/board" } else { AIDS[share % AIDS.len()] };
        discord.send(table.user, 2, discord.command_data(line), None)
    };
    Sent { id, is_tap: share < TAPS, against_hard: table.against_hard }
}

fn report(discord: &Discord, sent: &[Sent]) {
    let world = discord.world();
    let posts =
        world.messages.iter().filter(|message| message.at.is_some()).into_group_map_by(|message| message.channel);
    let timed = |sent: &Sent| {
        let interaction = &world.interactions[&sent.id];
        let mut posts = posts.get(&interaction.channel).cloned().unwrap_or_default();
        for post in &posts {
            assert!(post.only_for.is_none() || !sent.is_tap, "a tap was no move: {}", post.text());
        }
        if sent.against_hard {
            posts.clear();
        }
        let has_picture = interaction.response.as_ref().is_some_and(|sent| sent["data"]["attachments"][0].is_object())
            || posts.iter().any(|post| !post.files.is_empty());
        // When drawing falls behind, a board goes out in words: a second embed beside the story.
        let has_words = |body: &serde_json::Value| body["embeds"][1].is_object();
        let is_in_words = interaction.response.as_ref().is_some_and(|sent| has_words(&sent["data"]))
            || posts.iter().any(|post| has_words(&post.body));
        let sort = match (has_picture, sent.is_tap) {
            (true, _) => "with a picture",
            (false, true) if is_in_words => "taps whose board came in words",
            (false, true) => "taps",
            (false, false) => "rolls and look-ups",
        };
        (sort, posts.iter().filter_map(|post| post.at).chain(interaction.answered).max().unwrap() - interaction.sent)
    };
    for (sort, times) in sent.iter().map(timed).into_group_map().into_iter().sorted() {
        let times = times.into_iter().sorted().collect_vec();
        let at = |percent: usize| times[(times.len() - 1) * percent / 100];
        println!(
            "  {} {sort}: median {:.1?}, 99th percentile {:.1?}, slowest {:.1?}",
            times.len(),
            at(50),
            at(99),
            at(100)
        );
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", discord.bot.as_ref().unwrap().id()));
    let peak = status.unwrap_or_default().lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()));
    println!("  peak memory: {}", peak.as_deref().unwrap_or("unknown"));
}

/// The largest, whose games then open throughout the run.
fn start_league(discord: &mut Discord) {
    discord.channel = LEAGUE_CHANNEL;
    let joinings = (900..964).map(|user| (user, "/league join"));
    for (user, line) in
        [(900, "/league create name:Cup format:squad")].into_iter().chain(joinings).chain([(900, "/league start")])
    {
        discord.response(discord.send(user, 2, discord.command_data(line), None).0);
    }
}

fn measure(positions: &[Position], costly: &[String]) {
    let mut luck = Stream::seeded(1, 0);
    let (mut discord, mut tables) = stock::stocked(positions, GAMES);
    luck.shuffle(&mut tables);
    let began = Instant::now();
    discord.start();
    println!("{GAMES} stored games, and {} sorts of costly request: ready in {:.0?}", costly.len(), began.elapsed());
    discord.world().drops_files = true;
    if !costly.is_empty() {
        start_league(&mut discord);
    }

    let costly = costly.iter().map(|line| discord.command_data(line)).collect_vec();
    let mut costly = costly.iter().cycle();
    let (began, mut sent) = (Instant::now(), Vec::new());
    for (count, table) in (0..INTERACTIONS).zip(&tables) {
        std::thread::sleep((began + GAP * count).saturating_duration_since(Instant::now()));
        sent.push(send(&mut discord, table, &mut luck));
        // Bursts of four of a sort, twice a second. That is far more than its ration, so some are refused.
        if count % 100 == 0
            && let Some(data) = costly.next()
        {
            discord.channel = costly::CHANNEL;
            (0..4).for_each(|_| _ = discord.send(costly::USER, 2, data.clone(), None));
        }
    }
    discord.wait("every response", |world| world.interactions.values().all(|sent| sent.answered.is_some()));
    std::thread::sleep(Duration::from_secs(3));
    assert_eq!(discord.world().violations, [""; 0]);
    report(&discord, &sent);
    let world = discord.world();
    let replies = world.messages.iter().filter(|message| message.channel == costly::CHANNEL);
    let (rationed, served): (Vec<_>, Vec<_>) = replies.partition(|reply| reply.text().contains("Try again"));
    println!("  the costly user: {} requests worked on, and {} turned away", served.len(), rationed.len());
    println!("  a league of 64 has opened {} games", world.threads.len());
}

fn main() {
    let positions = stock::positions();
    println!("{} positions, from {} games", positions.len(), stock::SETUPS.len());
    measure(&positions, &[]);
    measure(&positions, &costly::requests());
}
