//! Brings a stored game up to today's format. It works on the JSON, since the old types are gone.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::dragon_dice::RuleSet;
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::roll::{Purpose, Situation, Throw};
use crate::game::Fault;
use crate::game::stored::{Upgrades, objects_in};

pub(super) const UPGRADES: Upgrades = [from_format_1];

fn from_format_1(game: &mut Value) -> Result<(), Fault> {
    let board = game["board"].clone();
    for roll in objects_in(game, "rolls") {
        name_faces(roll)?;
        note_what_held_at_the_roll(roll, &board);
    }
    let mut steps = Vec::<Value>::deserialize(&game["steps"])?;
    let top = steps.len().saturating_sub(1);
    for (at, step) in steps.iter_mut().enumerate() {
        if let Some(roll) = step.get_mut("throw").filter(|roll| roll.is_object()) {
            note_what_held_at_the_roll(roll, &board);
        } else if let Some(riposte) = step.get_mut("riposte").filter(|riposte| riposte.is_object()) {
            count_stench(riposte, &board, at == top);
        } else if let Some(Value::Object(purse)) = step.pointer_mut("/announce/purse") {
            purse.insert("doubles_divide".to_owned(), json!(board["rules"]["edition"] == "v4"));
        }
    }
    choose_again_after_mire(&mut steps);
    split_off_the_acting_sai(game, &mut steps);
    game["steps"] = steps.into();
    Ok(())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// How many of a player's dice in a place have a key that starts so.
fn count(board: &Value, seat: &Value, place: &Value, key: &str) -> u64 {
    let is_counted = |piece: &&Value| {
        piece["owner"] == *seat
            && piece["place"] == *place
            && piece["die"].as_str().is_some_and(|die| die.starts_with(key))
    };
    list(&board["pieces"]).iter().filter(is_counted).count() as u64
}

/// The dead count of Foul Stench and Cursed Bullets, whose cap is 3.
fn dead_count(board: &Value, seat: &Value, species: &str) -> u64 {
    let size = board["players"][seat.as_u64().unwrap_or(0) as usize]["size"].as_u64().unwrap_or(0);
    let is_deadland = |minor: &&Value| {
        let in_play = minor["place"].get("at").is_some();
        minor["owner"] == *seat && in_play && minor["die"].as_str().is_some_and(|die| die.starts_with("deadland"))
    };
    let (shares, deadlands) = (size.div_ceil(24), list(&board["minors"]).iter().filter(is_deadland).count() as u64);
    (count(board, seat, &json!("dead"), species) + deadlands * shares).min(3 * shares)
}

/// Format 1 looked these up when it needed them. The board as it stands is the nearest that there is.
fn note_what_held_at_the_roll(roll: &mut Value, board: &Value) {
    let (army, kind) = (roll["army"].clone(), roll["purpose"]["attack"]["kind"].clone());
    let rolled_a_goblin =
        list(&roll["throws"]).iter().any(|throw| throw["die"].as_str().is_some_and(|die| die.starts_with("goblins/")));
    let has_a_goblin = rolled_a_goblin || count(board, &army["seat"], &army["place"], "goblins/") > 0;
    let is_cursed = kind == "missile" && roll["foe"]["place"] == army["place"];
    roll["stinks"] = json!(kind == "melee" && has_a_goblin);
    roll["cursed"] = json!(if is_cursed { dead_count(board, &army["seat"], "lava-elves/") } else { 0 });
    roll["counted"] = json!(list(&roll["totals"]).iter().any(|total| total != 0));
}

/// Format 1 stored how many units Foul Stench left free. A question that is already asked stays as it was put.
fn count_stench(riposte: &mut Value, board: &Value, is_asked: bool) {
    let (army, free) = (&riposte["army"], riposte["free"].as_u64().unwrap_or(0));
    let stench = if free == u64::from(u16::MAX) {
        0
    } else if is_asked {
        let dice = |key: &str| count(board, &army["seat"], &army["place"], key);
        (dice("") - dice("items/")).saturating_sub(free)
    } else {
        dead_count(board, &riposte["foe"]["seat"], "goblins/")
    };
    riposte["stench"] = json!(stench);
}

/// Format 1 had a mired army choose its deed before the roll.
fn choose_again_after_mire(steps: &mut [Value]) {
    for at in 1..steps.len() {
        if let Some(army) = steps[at].get("mired") {
            steps[at - 1] = json!({ "choose_deed": army });
        }
    }
}

/// Format 1 picked an SAI and resolved it in one step, so a game could be paused between the two.
fn split_off_the_acting_sai(game: &mut Value, steps: &mut Vec<Value>) {
    let is_ordering = |asked: &Value| asked["topic"]["about"] == "next_sai";
    let queue = match steps.last().and_then(Value::as_str) {
        Some("delayed") => "delayed",
        Some("next_sai") if !list(&game["open"]).iter().any(is_ordering) => "pending",
        _ => return,
    };
    let (orders, replies): (Vec<Value>, Vec<Value>) = list(&game["replies"]).iter().cloned().partition(is_ordering);
    game["replies"] = replies.into();
    let last_roll = objects_in(game, "rolls").last();
    let Some(waiting) = last_roll.and_then(|roll| roll.get_mut(queue)).and_then(Value::as_array_mut) else { return };
    let Some(first) = waiting.first() else { return };
    let (sai, together) = match orders.first().map(|reply| &reply["picked"][0]["sai"]) {
        Some(chosen) => (chosen["sai"].clone(), chosen["together"] == true),
        None => {
            (first["sai"].clone(), first["effect"]["delayed"] == "confuse" || first["effect"]["delayed"] == "kill_ids")
        }
    };
    let copies = waiting.extract_if(.., |pending| pending["sai"] == sai);
    let acting: Vec<Value> = copies.take(if together { usize::MAX } else { 1 }).collect();
    steps.push(json!({ "resolve": acting }));
}

/// Format 1 stored a face as a place on its die, and the use of an SAI as a place among its uses.
fn name_faces(roll: &mut Value) -> Result<(), Fault> {
    let situation = Situation::new(RuleSet::default(), Purpose::deserialize(&roll["purpose"])?);
    for throw in objects_in(roll, "throws") {
        let die = DieId::deserialize(&throw["die"])?;
        let place = u8::deserialize(&throw["face"])?;
        let face = die.faces.get(usize::from(place)).ok_or_else(|| Fault::new(format!("{die} has no face {place}")))?;
        throw["face"] = json!(face);
        if let Some(branch) = Option::<usize>::deserialize(&throw["branch"])? {
            let uses = situation.uses(&Throw::showing(0, die, place));
            throw["used_as"] = json!(uses.get(branch).map(|way| way.name));
        }
    }
    Ok(())
}
