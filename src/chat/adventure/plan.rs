//! A fight that the game master is planning, and how hard it would be.

use itertools::Itertools;

use super::parts::{enemy_option, id, tool};
use crate::chat::adventure_taps::{AdventureTap, AdventureTool, PlanTool};
use crate::chat::message::{Button, ListOption, Look, Message, OPTIONS_A_LIST};
use crate::flagon_dice::encounter::MOST_ENEMIES;
use crate::flagon_dice::forecast::FightForecast;
use crate::flagon_dice::maps::{MAPS, Map};
use crate::game::{Line, text};
use crate::library::PlannedFight;

fn verdict(forecast: FightForecast) -> [Line; 2] {
    let FightForecast { fights, wins, rounds, downed } = forecast;
    let average = |sum: u32| f64::from(sum) / f64::from(fights);
    let is_fair_for_its_price = FightForecast { downed: 0, ..forecast }.danger() != forecast.danger();
    let price = if is_fair_for_its_price { ", but often with a hero Downed" } else { "" };
    [
        Line::strong(format!("{}: this party won {wins} of {fights} trial fights{price}.", forecast.danger())),
        Line::detail(format!(
            "On average they took {:.0} rounds, and ended with {:.1} of the party Downed. I played both sides from the party's present Health.",
            average(rounds),
            average(downed)
        )),
    ]
}

pub fn planned(plan: &PlannedFight, page: usize) -> Message {
    let PlannedFight { adventure, encounter, enemies, bestiary, forecast, .. } = plan;
    let pages = bestiary.len().div_ceil(OPTIONS_A_LIST).max(1);
    let page = page % pages;
    let with = |tool: PlanTool| id(AdventureTap::Plan(plan.id, page, tool));
    let map = encounter.map.as_deref().map_or(Some(&MAPS[0]), Map::called).map_or("Your own map", |map| map.name);
    let list = if enemies.is_empty() {
        "No enemies yet".to_owned()
    } else {
        text::counted(enemies.iter().map(|enemy| &enemy.name))
    };
    let mut message = Message::of([Line::heading(list)]);
    match forecast {
        Ok(forecast) => message.lines.extend(verdict(*forecast)),
        Err(_) if enemies.is_empty() => {}
        Err(why) => message.lines.push(Line::plain(why.to_string())),
    }
    message.pictures.extend(adventure.drawn_encounter(encounter));
    if enemies.len() < MOST_ENEMIES {
        let on_offer = bestiary.iter().skip(page * OPTIONS_A_LIST).take(OPTIONS_A_LIST).map(enemy_option);
        message = message.with_list(&with(PlanTool::Add), "Add an enemy…", on_offer);
    }
    let maps =
        MAPS.iter().map(|map| ListOption { note: Some(map.about.to_owned()), ..ListOption::new(map.name, map.name) });
    let first = match encounter.heroes_first {
        None => "First: by a roll",
        Some(true) => "First: the party",
        Some(false) => "First: the enemies",
    };
    let start = (!enemies.is_empty()).then(|| Button::new(&with(PlanTool::Start), "Start the fight", Look::Main));
    let more =
        (pages > 1).then(|| Button::quiet(&with(PlanTool::Page), format!("More enemies ({}/{pages})", page + 1)));
    let new = Button::quiet(&id(AdventureTap::EnemyForm { typed: None, plan: Some(plan.id) }), "Make an enemy");
    let buttons = start.into_iter().chain([Button::quiet(&with(PlanTool::First), first), new]).chain(more);
    message
        .with_list(
            &with(PlanTool::Remove),
            "Take one away…",
            enemies.iter().unique_by(|enemy| &enemy.name).map(enemy_option),
        )
        .with_list(&with(PlanTool::Map), format!("Map: {map}"), maps)
        .with_buttons(buttons.chain([tool(AdventureTool::Panel, "Back", Look::Quiet)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fight_that_was_won_as_often_as_an_easy_one_says_why_it_is_only_fair() {
        let said = |wins, downed| verdict(FightForecast { fights: 100, wins, rounds: 400, downed })[0].text.clone();
        assert_eq!(said(100, 60), "Fair: this party won 100 of 100 trial fights, but often with a hero Downed.");
        assert_eq!(said(96, 60), "Fair: this party won 96 of 100 trial fights, but often with a hero Downed.");
        assert_eq!(said(100, 5), "Easy: this party won 100 of 100 trial fights.");
        assert_eq!(said(85, 60), "Fair: this party won 85 of 100 trial fights.");
    }
}
