//! What this version offers to programs and players, one fact a line.

use std::collections::BTreeSet;

use dragon_dice_bot::dragon_dice::catalog::{DieId, DragonDieId, MinorDieId, SaiId, SpellId, TerrainDieId};
use dragon_dice_bot::dragon_dice::lookup::Entry;
use itertools::Itertools;
use serde_json::Value;

use crate::command_line::run;
use crate::loopback::{Discord, items};

/// Every slash command and option, flag, JSON field and config key.
pub fn interface(discord: &Discord) -> BTreeSet<String> {
    let mut facts = BTreeSet::new();
    for command in &discord.world().commands {
        slash_command("slash ", command, &mut facts);
    }
    flags(&[], &mut facts);
    json_fields(discord, &mut facts);
    let config = discord.path("unknown.toml");
    std::fs::write(&config, "unknown = 1").unwrap();
    let refusal = run(&["--config", config.to_str().unwrap()], "").1;
    let keys = refusal.split_once("expected one of").unwrap().1.split('`').skip(1).step_by(2);
    facts.extend(keys.map(|key| format!("config {key}")));
    facts
}

fn slash_command(above: &str, command: &Value, facts: &mut BTreeSet<String>) {
    let path = format!("{above}/{}", command["name"].as_str().unwrap());
    let (options, choices) = (items(&command["options"]), items(&command["choices"]));
    match command["type"].as_u64() {
        None | Some(1) => {
            // A new option that must be given would break every use of the command.
            let required = options.iter().filter(|option| option["required"] == true);
            facts.insert(format!("{path} needs [{}]", required.map(|option| &option["name"]).join(", ")));
        }
        Some(kind) => drop(facts.insert(format!("{path} has type {kind}"))),
    }
    facts.extend(choices.iter().map(|choice| format!("{path} takes {} as {}", choice["name"], choice["value"])));
    facts.extend(items(&command["contexts"]).iter().map(|context| format!("{path} works in context {context}")));
    for option in options {
        slash_command(&path, option, facts);
    }
}

fn flags(command: &[&str], facts: &mut BTreeSet<String>) {
    let help = run(&[command, &["--help"]].concat(), "").1;
    let section = |title: &str| {
        let lines = help.lines().skip_while(|line| *line != title).skip(1);
        lines.take_while(|line| !line.is_empty()).collect_vec()
    };
    let path = ["cli"].iter().chain(command).join(" ");
    facts.insert(path.clone());
    for (n, line) in (1..).zip(section("Arguments:")) {
        let name = line.split_whitespace().next().unwrap();
        // One that may be left out can still be given. The reverse would be a break.
        let as_given = name.replace('[', "<").replace(']', ">");
        facts.extend([name, &as_given].map(|name| format!("{path} argument {n} {name}")));
    }
    for line in section("Options:") {
        let names = line.split([' ', ',']).filter(|word| !word.is_empty()).take_while(|word| word.starts_with('-'));
        facts.extend(names.map(|flag| format!("{path} {flag}")));
    }
    for name in section("Commands:").iter().filter_map(|line| line.split_whitespace().next()) {
        if name != "help" {
            flags(&[command, &[name]].concat(), facts);
        }
    }
}

fn json_fields(discord: &Discord, facts: &mut BTreeSet<String>) {
    let file = |name: &str, text: &str| {
        std::fs::write(discord.path(name), text).unwrap();
        discord.path(name).to_str().unwrap().to_owned()
    };
    let scenario = file("scenario.txt", "scenario: x\nA at frontier: Thug\nB at home: Thug\nexpect frontier: 5");
    let roster = file("roster.txt", "Home: Thug\nCampaign: Thug\nHorde: Thug");
    let loose = file("loose.txt", "2 Thug");
    let log = r#"{"format":1,"game":"dragon","players":[],"seed_hash":"","seed":"","joinings":[],"draws":0,"draws_hash":"","entries":[]}"#;
    let (log, config) =
        (file("log.json", log), file("backup.toml", &format!("database = '{}'", discord.path("bot.db").display())));
    let copy = discord.path("copy.db");
    let runs: [&[&str]; 14] = [
        &["roll", "melee", "Warlord, Sergeant", "--faces", "smite, 3 melee"],
        &["roll", "dragon", "Troll", "--faces", "id"],
        &["roll", "magic", "Wizard", "--faces", "id"],
        &["odds", "melee", "Troll"],
        &["odds", "melee", "Troll", "--against", "Thug"],
        &["odds", "maneuver", "Troll", "--against", "Thug"],
        &["stats", "Troll"],
        &["lookup", "Path"],
        &["roster", "check", &roster],
        &["roster", "check", &loose],
        &["simulate", "goblins-12", "feral-12", "--games", "1", "--seed", "1", "--levels", "easy,easy"],
        &["scenario", &scenario],
        &["verify", &log],
        &["backup", copy.to_str().unwrap(), "--config", &config],
    ];
    for arguments in runs {
        let printed = run(&[arguments, &["--json"]].concat(), "").1;
        let value = serde_json::from_str(&printed).unwrap_or_else(|_| panic!("{arguments:?}: {printed}"));
        fields(&format!("json {} ", arguments[0]), &value, facts);
    }
}

fn fields(path: &str, value: &Value, facts: &mut BTreeSet<String>) {
    let sort = match value {
        Value::Object(object) => {
            object.iter().for_each(|(name, inner)| fields(&format!("{path}.{name}"), inner, facts));
            "an object"
        }
        Value::Array(list) => {
            for inner in list {
                fields(&format!("{path}[]"), inner, facts);
            }
            "a list"
        }
        Value::String(_) => "text",
        Value::Number(_) => "a number",
        Value::Bool(_) => "true or false",
        Value::Null => "there",
    };
    facts.insert(format!("{path} is {sort}"));
}

/// A line for each row: its sort, its key, its name, and for a die its faces in order.
pub fn catalog() -> Vec<String> {
    let dice = DieId::all().map(|die| format!("die\t{}\t{die}\t{}", die.key(), die.faces.iter().join(", ")));
    dice.chain(SaiId::all().map(|sai| format!("sai\t{}\t{sai}", sai.key())))
        .chain(SpellId::all().map(|spell| format!("spell\t{}\t{spell}", spell.key())))
        .chain(TerrainDieId::all().map(|die| format!("terrain\t{}\t{die}", die.key())))
        .chain(MinorDieId::all().map(|die| format!("minor\t{}\t{die}", die.key())))
        .chain(DragonDieId::all().map(|die| format!("dragon\t{}\t{die}", die.key())))
        .chain(Entry::all().map(|entry| format!("page\t{}\t{}", entry.key(), entry.name())))
        .collect()
}
