//! Abilities, creatures and the position in words.

use itertools::Itertools;

use super::ability::{AbilityEffect, AbilityKind, AbilityTarget, FlagonAbility, Stat, Timing};
use super::adventure::Adventure;
use super::creature::{Condition, Creature};
use super::fight::Fight;
use super::fight::Hazard;
use crate::game::{Line, Sheet, text};

pub(super) fn describe_effect(effect: AbilityEffect, ability: &FlagonAbility) -> String {
    let lasting = match (ability.kind, ability.rounds) {
        (AbilityKind::Always, _) | (_, 1) => String::new(),
        (_, rounds) => format!(" for {rounds} rounds"),
    };
    match effect {
        AbilityEffect::Damage(roll) => format!("{roll} damage"),
        AbilityEffect::Heal(roll) => format!("heals {roll}"),
        AbilityEffect::Change { stat, by } => format!("{}{lasting}", change(stat, by)),
        AbilityEffect::Push(spaces) => format!("pushes {spaces}"),
        AbilityEffect::Dash(spaces) => format!("{spaces} more spaces"),
        AbilityEffect::Hazard(roll) => format!("{roll} fire on its space{lasting}"),
    }
}

pub(super) fn change(stat: Stat, by: i8) -> String {
    let dice = if by.unsigned_abs() == 1 { "die" } else { "dice" };
    match stat {
        Stat::RerollOnes if by > 0 => "rerolls 1s".to_owned(),
        Stat::RerollOnes => "no rerolls".to_owned(),
        Stat::HitDice => format!("{by:+} {dice} to hit"),
        Stat::DamageDice => format!("{by:+} damage {dice}"),
        Stat::CheckDice => format!("{by:+} check {dice}"),
        Stat::Armor | Stat::Speed | Stat::MaxHealth | Stat::MaxMana => format!("{by:+} {stat}"),
    }
}

/// Effects that last equally long say so once.
pub fn effects(ability: &FlagonAbility) -> String {
    let lasts = |effect: &AbilityEffect| matches!(effect, AbilityEffect::Change { .. } | AbilityEffect::Hazard(_));
    let (last, for_a_round) = (ability.effects.iter().rposition(lasts), FlagonAbility { rounds: 1, ..ability.clone() });
    let each = ability.effects.iter().enumerate();
    each.map(|(at, &effect)| describe_effect(effect, if Some(at) == last { ability } else { &for_a_round })).join(", ")
}

pub fn cost(ability: &FlagonAbility) -> Option<String> {
    let costs = [(ability.mana, "Mana"), (ability.health, "Health")].into_iter().filter(|&(amount, _)| amount > 0);
    Some(costs.map(|(amount, what)| format!("{amount} {what}")).join(", ")).filter(|cost| !cost.is_empty())
}

/// Its cost and each effect in the fewest letters, and without how long they last.
pub(super) fn gist(ability: &FlagonAbility) -> Vec<String> {
    let in_short = |&effect: &AbilityEffect| match effect {
        AbilityEffect::Damage(roll) => format!("{roll} dmg"),
        AbilityEffect::Change { stat: Stat::HitDice, by } => format!("{by:+} hit"),
        AbilityEffect::Change { stat, by } => change(stat, by),
        AbilityEffect::Hazard(roll) => format!("{roll} fire"),
        AbilityEffect::Heal(_) | AbilityEffect::Push(_) | AbilityEffect::Dash(_) => describe_effect(effect, ability),
    };
    let parts = cost(ability).into_iter().chain(ability.effects.iter().map(in_short));
    parts.map(|part| part.replace("Health", "HP")).collect()
}

pub fn describe(ability: &FlagonAbility) -> String {
    let mut parts = vec![match (ability.kind, ability.action) {
        (AbilityKind::Always, _) => "Always".to_owned(),
        (_, Timing::Automatic) => "Each turn".to_owned(),
        (_, Timing::AfterAMiss) => return "Item: rolls a missed attack again".to_owned(),
        (AbilityKind::Other, action) => action.to_string(),
        (kind, action) => format!("{kind}, {action}"),
    }];
    parts.extend(cost(ability));
    match ability.target {
        AbilityTarget::Own => {}
        AbilityTarget::Ally => parts.push(format!("an ally in Range {}", ability.range)),
        AbilityTarget::Enemy => parts.push(format!("Range {}", ability.range)),
        AbilityTarget::Enemies => parts.push(format!("all enemies in Range {}", ability.range)),
    }
    if let Some(dice) = ability.hit {
        parts.push(format!("{dice}d6 to hit"));
    }
    parts.push(effects(ability));
    parts.join("; ")
}

pub fn vitals(creature: &Creature) -> String {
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

pub fn skills_of(creature: &Creature) -> String {
    let skills = creature.class.skills.iter().filter(|&(_, &points)| points > 0);
    skills.map(|(skill, points)| format!("{skill} {points}")).join(", ")
}

pub(super) fn condition_in_words(Condition { name, stat, by, rounds, .. }: &Condition) -> String {
    format!("{name}: {}, {}", change(*stat, *by), text::plural(*rounds, "round"))
}

pub fn character_sheet(creature: &Creature) -> Sheet {
    let (name, class, skills) = (&creature.name, &creature.class.name, skills_of(creature));
    let mut sheet = Sheet::titled(if name.starts_with(class) { name.clone() } else { format!("{name}, {class}") });
    sheet.lines.extend([creature.class.role.clone(), vitals(creature)].map(Line::plain));
    if !skills.is_empty() {
        sheet.lines.push(Line::plain(format!("Skills: {skills}")));
    }
    let entry = |ability: FlagonAbility| [Line::strong(&ability.name), Line::detail(describe(&ability))];
    let moves = creature.moves().into_iter().flat_map(entry);
    sheet.section("Attacks, abilities and items", moves);
    sheet.section("Effects", creature.conditions.iter().map(|condition| Line::plain(condition_in_words(condition))));
    sheet
}

fn creature_lines(creature: &Creature) -> Vec<Line> {
    let place = match creature.at {
        Some(space) => format!(" on {space}"),
        None => String::new(),
    };
    let mut lines = vec![Line::plain(format!("{}{place}: {}", creature.name, vitals(creature)))];
    lines.extend(
        creature.conditions.iter().map(|condition| Line::detail(format!("↳ {}", condition_in_words(condition)))),
    );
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

pub(super) fn fire_warning(name: &str, fire: &Hazard) -> String {
    format!("{name} stands in fire, which burns for {} as a turn begins there.", fire.damage)
}

impl Adventure {
    pub fn present(&self) -> impl Iterator<Item = &Creature> {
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
