//! Flagon Dice in words: sheets, and what has happened.

use itertools::Itertools;

use super::ability::{AbilityEffect, AbilityKind, AbilityTarget, FlagonAbility, Stat, Timing};
use super::adventure::Adventure;
use super::creature::{Condition, Creature, MOST_CONDITIONS};
use super::event::{AdventureEvent, FightEnd};
use super::fight::{Fight, MOST_HAZARDS};
use super::turns::MOST_EVENTS;
use crate::game::{Line, Sheet, Story, Tone, text};

fn describe_effect(effect: AbilityEffect, ability: &FlagonAbility) -> String {
    let rounds = text::plural(ability.rounds, "round");
    match effect {
        AbilityEffect::Damage(roll) => format!("{roll} damage"),
        AbilityEffect::Heal(roll) => format!("heals {roll}"),
        AbilityEffect::Change { stat: Stat::RerollOnes, .. } => "rerolls 1s".to_owned(),
        AbilityEffect::Change { stat, by } if ability.kind == AbilityKind::Always => format!("{by:+} {stat}"),
        AbilityEffect::Change { stat, by } => format!("{by:+} {stat} for {rounds}"),
        AbilityEffect::Push(spaces) => format!("pushes {spaces}"),
        AbilityEffect::Dash(spaces) => format!("{spaces} more spaces this turn"),
        AbilityEffect::Hazard(roll) => format!("its space burns for {roll}, {rounds}"),
    }
}

fn describe(ability: &FlagonAbility) -> String {
    let mut parts = vec![match (ability.kind, ability.action) {
        (AbilityKind::Always, _) => "Always".to_owned(),
        (_, Timing::Automatic) => "Each turn".to_owned(),
        (_, Timing::AfterAMiss) => "Item: rolls a missed attack again".to_owned(),
        (AbilityKind::Other, action) => action.to_string(),
        (kind, action) => format!("{kind}, {action}"),
    }];
    if ability.mana > 0 {
        parts.push(format!("{} Mana", ability.mana));
    }
    if ability.health > 0 {
        parts.push(format!("{} Health", ability.health));
    }
    match ability.target {
        AbilityTarget::Own => {}
        AbilityTarget::Ally | AbilityTarget::Enemy => parts.push(format!("Range {}", ability.range)),
        AbilityTarget::Enemies => parts.push(format!("all in Range {}", ability.range)),
    }
    if let Some(dice) = ability.hit {
        parts.push(format!("{dice}d6 to hit"));
    }
    parts.extend(ability.effects.iter().map(|&effect| describe_effect(effect, ability)));
    parts.join("; ")
}

pub(super) fn vitals(creature: &Creature) -> String {
    let mut parts = vec![format!("Health {}/{}", creature.health, creature.stat(Stat::MaxHealth))];
    if creature.class.mana > 0 {
        parts.push(format!("Mana {}/{}", creature.mana, creature.stat(Stat::MaxMana)));
    }
    parts.push(format!("Armor {}, Speed {}", creature.stat(Stat::Armor), creature.stat(Stat::Speed)));
    if creature.downed {
        parts.push("Downed".to_owned());
    }
    parts.join(", ")
}

pub fn character_sheet(creature: &Creature) -> Sheet {
    let skills = creature.class.skills.iter().map(|(skill, points)| format!("{skill} {points}")).join(", ");
    let lines = [creature.class.role.clone(), vitals(creature), format!("Skills: {skills}")];
    let mut sheet = Sheet {
        lines: lines.map(Line::plain).into(),
        ..Sheet::titled(format!("{}, {}", creature.name, creature.class.name))
    };
    sheet.section(
        "Attacks, abilities and items",
        creature.moves().iter().map(|ability| Line::plain(format!("{}: {}", ability.name, describe(ability)))),
    );
    sheet
}

pub(super) fn tell(events: &[AdventureEvent], story: &mut Story) {
    for event in events {
        story.preview |= matches!(event, AdventureEvent::FightBegan { .. });
        story.new_turn |= matches!(event, AdventureEvent::TurnBegan { is_a_persons: true, .. });
        let line = line_for(event);
        if line.tone == Tone::Strong {
            story.headlines.push(line.text.clone());
        }
        story.lines.push(line);
    }
}

fn line_for(event: &AdventureEvent) -> Line {
    match event {
        AdventureEvent::Joined(hero) => {
            Line::plain(format!("{} the {}: {}.", hero.name, hero.class.name, vitals(hero)))
        }
        AdventureEvent::Checked { who, skill, rolled, chance, passed } => {
            let (chance, verdict) = (text::percent(*chance), if *passed { "Success!" } else { "Failure." });
            Line::plain(format!("{who} tries {skill}, with a chance of {chance}: {rolled}. {verdict}"))
        }
        AdventureEvent::PartyChecked(true) => Line::strong("The party succeeds."),
        AdventureEvent::PartyChecked(false) => Line::strong("The party fails."),
        AdventureEvent::Rested => Line::strong("The party rests. All Health and Mana come back."),
        AdventureEvent::FightBegan { heroes_first: true } => Line::heading("A fight begins. The party goes first."),
        AdventureEvent::FightBegan { heroes_first: false } => Line::heading("A fight begins. The enemies go first."),
        AdventureEvent::TurnBegan { who, round, .. } => Line::heading(format!("Round {round}: {who}")),
        AdventureEvent::Moved { who, to } => Line::plain(format!("{who} is now on {to}.")),
        AdventureEvent::Used { who, what } => Line::strong(format!("{who} uses {what}.")),
        AdventureEvent::Attacked { target, rolled, armor, chance } => {
            let (chance, verdict) =
                (text::percent(*chance), if rolled.result >= *armor { "A hit!" } else { "A miss." });
            Line::plain(format!("To hit {target}, Armor {armor}, with a chance of {chance}: {rolled}. {verdict}"))
        }
        AdventureEvent::Damaged { who, rolled, left } => {
            Line::plain(format!("{who} takes {rolled} damage, and has {left} Health."))
        }
        AdventureEvent::Healed { who, rolled, left } => {
            Line::plain(format!("{who} heals {rolled}, and has {left} Health."))
        }
        AdventureEvent::Changed { who, stat, by, rounds } => {
            Line::plain(format!("{who} has {by:+} {stat} for {}.", text::plural(*rounds, "round")))
        }
        AdventureEvent::Hazard { at, rounds } => {
            Line::plain(format!("The space {at} burns for {}.", text::plural(*rounds, "round")))
        }
        AdventureEvent::Downed(who) => Line::strong(format!("{who} is Downed.")),
        AdventureEvent::Raised(who) => Line::strong(format!("{who} is back up.")),
        AdventureEvent::TooManyConditions(who) => {
            Line::plain(format!("{who} may have at most {MOST_CONDITIONS} effects at once, so that one is lost."))
        }
        AdventureEvent::TooManyHazards => {
            Line::plain(format!("A fight may have at most {MOST_HAZARDS} hazards at once, so that one is lost."))
        }
        AdventureEvent::StandOff(who) => Line::plain(format!(
            "Once again {who} can only end the turn. The game master can place a creature or stop the fight."
        )),
        AdventureEvent::BotPaused => Line::strong(format!(
            "The bot stops after {MOST_EVENTS} events in one go. The game master can let it carry on."
        )),
        AdventureEvent::FightOver(FightEnd::Won) => Line::heading("Fight over. The party wins."),
        AdventureEvent::FightOver(FightEnd::Lost) => {
            Line::heading("Fight over. The party is Downed, and must fall back.")
        }
        AdventureEvent::FightOver(FightEnd::Stopped) => Line::heading("Fight over."),
        AdventureEvent::Overridden(what) => Line::strong(format!("The game master {what}.")),
    }
}

fn creature_lines(creature: &Creature) -> Vec<Line> {
    let place = match creature.at {
        Some(space) => format!(" on {space}"),
        None => String::new(),
    };
    let mut lines = vec![Line::plain(format!("{}{place}: {}", creature.name, vitals(creature)))];
    for Condition { name, stat, by, rounds, .. } in &creature.conditions {
        lines.push(Line::detail(format!("↳ {name}: {by:+} {stat}, {}", text::plural(*rounds, "round"))));
    }
    lines
}

fn ground_lines(fight: &Fight) -> Vec<Line> {
    let mut lines = Vec::new();
    if !fight.grid.walls.is_empty() {
        lines.push(Line::plain(format!("Walls: {}", fight.grid.walls.iter().join(" "))));
    }
    if !fight.hazards.is_empty() {
        lines.push(Line::plain(format!("Burning: {}", fight.hazards.iter().map(|hazard| hazard.at).join(" "))));
    }
    lines
}

impl Adventure {
    pub(super) fn present(&self) -> impl Iterator<Item = &Creature> {
        self.creatures.iter().filter(|creature| !creature.has_left())
    }

    pub(super) fn headline(&self) -> String {
        match &self.fight {
            Some(fight) if fight.round > 0 => format!("Round {}: {}", fight.round, self.creatures[fight.actor()].name),
            _ => "Flagon Dice".to_owned(),
        }
    }

    pub(super) fn sheet(&self) -> Sheet {
        let mut sheet = Sheet::titled(self.headline());
        let (party, enemies): (Vec<_>, Vec<_>) = self.present().partition(|creature| creature.is_hero());
        sheet.section("The party", party.into_iter().flat_map(creature_lines));
        sheet.section("Enemies", enemies.into_iter().flat_map(creature_lines));
        if let Some(fight) = &self.fight {
            sheet.section(format!("The ground, {} by {}", fight.grid.columns, fight.grid.rows), ground_lines(fight));
        }
        sheet
    }
}
