//! Starting against a Discord that is not as expected, and the host's tools: status, doctor, backup and restore.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::loopback::{Discord, Fault, TOKEN};
use crate::players::DAY;

/// Its exit status, and all that it printed.
fn run(mut command: Command, arguments: &[&str]) -> (i32, String) {
    let output = command.args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn get(address: SocketAddr, path: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    stream.write_all(format!("GET {path} HTTP/1.1\r\n\r\n").as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn commands_are_registered_only_when_they_have_changed_and_a_refusal_stops_nothing() {
    let mut discord = Discord::new();
    discord.restart();
    assert_eq!(discord.world().commands_version, 1);
    assert!(discord.slash(1, "/help").contains("</setup:"), "their ids are still learnt");

    discord.world().is_user_install_off = true;
    discord.restart();
    assert_eq!(discord.world().commands_version, 2);
    assert!(discord.world().commands.iter().all(|command| command["integration_types"] == json!([0])));

    // Another program has changed them.
    discord.world().commands_version += 1;
    discord.inject("PUT applications", Fault::Refuse(429, 0), usize::MAX);
    discord.restart();
    assert!(discord.slash(1, "/help").contains("Dragon Dice") && discord.log().contains("could not be registered"));

    discord.kill();
    discord.world().commands.clear();
    let (status, said) = run(discord.command(), &[]);
    assert!(status == 2 && said.contains("cannot register the commands: status 429"), "{said}");
}

#[test]
fn a_failure_to_reach_discord_is_named() {
    let discord = Discord::without_bot();
    let said = |url: String| {
        let mut command = discord.command();
        command.env("DISCORD_API_URL", url);
        run(command, &[]).1
    };
    let url = discord.world().url.clone();
    let tls = said(url.replace("http:", "https:"));
    assert!(tls.contains("TLS failed"), "{tls}");
    discord.inject("GET oauth2", Fault::Garbled, 1);
    assert!(said(url).contains("could not be decoded"));
}

#[test]
fn an_event_that_cannot_be_parsed_is_logged_without_its_token() {
    let discord = Discord::new();
    let event = json!({ "op": 0, "t": "INTERACTION_CREATE", "d": { "token": "a-secret" } });
    discord.world().gateway.as_ref().unwrap().send(event).unwrap();
    discord.poll("the warning", || discord.log().contains("could not be parsed"));
    assert!(discord.log().contains("INTERACTION_CREATE") && !discord.log().contains("a-secret"));
}

#[test]
fn a_crash_loop_waits_before_it_uses_up_the_days_identifies() {
    let mut discord = Discord::without_bot();
    discord.world().identifies_used = 920;
    let log = std::fs::File::create(discord.path("bot.log")).unwrap();
    discord.bot = Some(discord.command().stdout(Stdio::null()).stderr(log).spawn().unwrap());
    // Of the 80 that are left, 20 are spared, and the others are spread over the hour.
    discord.poll("the wait", || discord.log().contains("seconds=60"));
    assert!(discord.world().gateway.is_none());
}

#[test]
fn a_cut_gateway_shows_in_the_health_and_is_nobodys_silence() {
    let mut discord = Discord::without_bot();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    std::fs::write(discord.path("config.toml"), format!("status_address = '{address}'")).unwrap();
    discord.start();
    discord.begin_with_move_of(1, "");
    assert!(get(address, "/health").contains("200 OK"));
    assert!(get(address, "/metrics").contains("dragon_dice_open_tables 1\n"));
    discord.world().is_gateway_down = true;
    discord.world().gateway = None;
    discord.poll("bad health", || get(address, "/health").contains("503"));
    discord.set_clock(30 * DAY);
    discord.poll("the outage to be noted", || discord.ask_database::<i64>("SELECT down_for FROM bot") >= 30 * DAY);
    discord.world().is_gateway_down = false;
    discord.poll("good health", || get(address, "/health").contains("200 OK"));
    assert!(discord.slash(2, "/table action:claim").contains("still has 7 days"));
}

#[test]
fn the_doctor_checks_six_things_changes_nothing_and_says_how_to_mend_each() {
    let mut discord = Discord::without_bot();
    discord.world().emojis = Some(Vec::new());
    let (status, said) = run(discord.command(), &["doctor"]);
    assert!(status == 1 && !discord.path("bot.db").exists() && discord.world().commands.is_empty());
    for expected in ["Set privacy_url and contact", "first start makes it", "none is registered", "are missing"] {
        assert!(said.contains(expected), "{expected}: {said}");
    }

    std::fs::write(discord.path("config.toml"), "privacy_url = 'https://example.org'\ncontact = 'Ann'").unwrap();
    discord.start();
    discord.poll("the emojis", || run(discord.command(), &["doctor"]).1.lines().all(|line| line.starts_with("ok ")));
    let (status, said) = run(discord.command(), &["doctor", "--json"]);
    let report: serde_json::Value = serde_json::from_str(&said).unwrap();
    assert!(status == 0 && report["findings"].as_array().unwrap().len() == 6 && !said.contains(TOKEN));

    let with = |name: &str, value: &str| {
        let mut command = discord.command();
        command.env(name, value);
        run(command, &["doctor"]).1
    };
    assert!(with("DISCORD_TOKEN", "wrong").contains("choose Reset Token"));
    assert!(with("DRAGON_DICE_DATABASE", "config.toml").contains("problem  database"));
    assert!(with("DRAGON_DICE_STATUS_ADDRESS", "9100").contains("problem  config"));
    assert!(with("DRAGON_DICE_STATUS_ADDRESS", "0.0.0.0:9100").contains("Outside a container"));
    discord.world().is_user_install_off = true;
    assert!(run(discord.command(), &["doctor"]).1.contains("User Install is off"));
}

#[test]
fn a_backup_is_made_while_running_and_restores_the_game() {
    let mut discord = Discord::new();
    let (first, _) = discord.begin("");
    let (before, prompt) = (discord.saved_game(), discord.prompt().unwrap().1);
    assert_eq!(run(discord.command(), &["backup", "copy.db"]).0, 0);
    discord.slash(first, "/pass turn:true");
    let after = discord.saved_game();
    assert!(run(discord.command(), &["restore", "copy.db"]).1.contains("Stop it first"));
    discord.kill();
    for wrong in ["bot.log", "nothing.db"] {
        assert_eq!(run(discord.command(), &["restore", wrong]).0, 2);
    }

    let (status, said) = run(discord.command(), &["restore", "copy.db"]);
    assert!(status == 0 && said.contains("bot.db.before-restore-1"), "{said}");
    let former = rusqlite::Connection::open(discord.path("bot.db.before-restore-1")).unwrap();
    assert_eq!(former.query_row("SELECT game FROM tables", [], |row| row.get::<_, String>(0)).unwrap(), after);
    discord.start();
    assert_eq!(discord.saved_game(), before);
    assert!(discord.press_on(first, &prompt, "Reserves").contains("Reserve phase"));
}

#[cfg(unix)]
#[test]
fn a_restored_database_belongs_to_the_owner_of_its_folder() {
    use std::os::unix::fs::{MetadataExt, chown};
    let mut discord = Discord::new();
    run(discord.command(), &["backup", "copy.db"]);
    discord.kill();
    // Only root can do this, and only root can get it wrong.
    let _ = chown(discord.folder.path(), Some(61234), Some(61234));
    let owner = |name: &str| discord.path(name).metadata().unwrap().uid();
    assert_eq!(run(discord.command(), &["doctor"]).1.contains("is root's"), owner("bot.db") != owner("."));
    assert_eq!(run(discord.command(), &["restore", "copy.db"]).0, 0);
    assert_eq!([owner("bot.db"), owner("bot.db.lock")], [owner("."); 2]);
}

#[test]
fn quiet_hours_take_a_named_zone_and_an_offset_still_works() {
    let discord = Discord::new();
    assert!(discord.complete(1, "/orders time_zone:new yo").contains(&"America/New_York".to_owned()));
    assert!(discord.slash(1, "/orders quiet_hours:22-7 time_zone:new york").contains("7:00 (America/New_York)"));
    for (typed, zone) in
        [("São Paulo", "America/Sao_Paulo"), ("Pacific Time", "America/Los_Angeles"), ("CET", "Europe/Berlin")]
    {
        assert!(discord.slash(1, &format!("/orders time_zone:{typed}")).contains(zone), "{typed}");
    }
    for wrong in ["Narnia", "GMT+2", "IST"] {
        assert!(discord.slash(1, &format!("/orders time_zone:{wrong}")).contains("cannot tell which time zone"));
    }
    assert!(discord.slash(1, "/orders utc_offset:5.5").contains("7:00 (UTC+5.5)"));
}
