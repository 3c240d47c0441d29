//! What an attack, an ability or an item does, and who is left standing afterwards.

use super::ability::{AbilityEffect, FlagonAbility, Stat};
use super::adventure::Adventure;
use super::creature::{Condition, Creature, MOST_CONDITIONS};
use super::event::{AdventureEvent, FightEnd};
use super::fight::{FightStep, Hazard, MOST_HAZARDS};
use super::grid::Space;
use super::rolls::{DiceRoll, Ones, Rolled};
use crate::game::Dice;

impl Adventure {
    /// The dice to hit, and the Armor that they must meet.
    pub(super) fn to_hit(&self, user: usize, target: usize, ability: &FlagonAbility) -> Option<(DiceRoll, u8)> {
        let dice = i16::from(ability.hit?) + self.creatures[user].bonus(Stat::HitDice);
        Some((DiceRoll::d6(dice), self.creatures[target].stat(Stat::Armor)))
    }

    pub(super) fn spend(&mut self, user: usize, ability: &FlagonAbility, events: &mut Vec<AdventureEvent>) {
        let needs_main = self.needs_main(ability);
        if let Some(fight) = &mut self.fight {
            fight.turn.main_used |= needs_main;
            if !fight.turn.used.contains(&ability.kind) {
                fight.turn.used.push(ability.kind);
            }
        }
        self.creatures[user].pay(ability);
        events.push(AdventureEvent::Used { who: self.creatures[user].name.clone(), what: ability.name.clone() });
    }

    pub(super) fn act(
        &mut self,
        user: usize,
        ability: &FlagonAbility,
        targets: &[usize],
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) {
        self.spend(user, ability, events);
        self.resolve(user, ability, targets, dice, events);
    }

    /// Rolls for each target in turn. A miss stops here to offer an item, if there is one.
    pub(super) fn resolve(
        &mut self,
        user: usize,
        ability: &FlagonAbility,
        targets: &[usize],
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) {
        for (done, &target) in targets.iter().enumerate() {
            if let Some((roll, armor)) = self.to_hit(user, target, ability) {
                let ones = self.creatures[user].ones();
                let (rolled, chance) = (roll.throw(ones, dice), roll.chance(armor, ones));
                let misses = rolled.result < armor;
                let target = self.creatures[target].name.clone();
                events.push(AdventureEvent::Attacked { target, rolled, armor, chance });
                if misses {
                    self.steps =
                        vec![FightStep::AfterAMiss { ability: ability.clone(), targets: targets[done..].to_vec() }];
                    return;
                }
            }
            self.affect(user, target, ability, dice, events);
        }
        self.judge(events);
    }

    /// Damage comes first, and the other effects after it.
    pub(super) fn affect(
        &mut self,
        user: usize,
        target: usize,
        ability: &FlagonAbility,
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) {
        let (ones, rounds) = (self.creatures[user].ones(), ability.rounds);
        let (damage, others): (Vec<AbilityEffect>, Vec<AbilityEffect>) =
            ability.effects.iter().partition(|effect| matches!(effect, AbilityEffect::Damage(_)));
        for effect in damage.into_iter().chain(others) {
            match effect {
                AbilityEffect::Damage(roll) => {
                    let roll = roll.with_extra(self.creatures[user].bonus(Stat::DamageDice));
                    self.damage(target, roll.throw(ones, dice), events);
                }
                AbilityEffect::Heal(roll) => self.heal(target, roll.throw(ones, dice), events),
                AbilityEffect::Change { stat, by } => {
                    let condition = Condition { name: ability.name.clone(), stat, by, causer: user, rounds };
                    self.add_condition(target, condition, ability, events);
                }
                AbilityEffect::Dash(spaces) => {
                    if let Some(fight) = &mut self.fight {
                        fight.turn.dashed = fight.turn.dashed.saturating_add(spaces);
                    }
                }
                AbilityEffect::Push(spaces) => self.push(user, target, spaces, dice, events),
                AbilityEffect::Hazard(damage) => {
                    if let Some(at) = self.creatures[target].at {
                        self.add_hazard(Hazard { at, damage, causer: user, rounds }, ability, events);
                    }
                }
            }
        }
    }

    fn damage(&mut self, target: usize, rolled: Rolled, events: &mut Vec<AdventureEvent>) {
        let victim = &mut self.creatures[target];
        victim.health = victim.health.saturating_sub(rolled.result);
        events.push(AdventureEvent::Damaged { who: victim.name.clone(), rolled, left: victim.health });
    }

    /// Healing that rolls no dice and mends nothing is not told.
    fn heal(&mut self, target: usize, rolled: Rolled, events: &mut Vec<AdventureEvent>) {
        let patient = &mut self.creatures[target];
        let before = patient.health;
        patient.heal(rolled.result);
        if patient.health > before || rolled.roll.dice > 0 {
            events.push(AdventureEvent::Healed { who: patient.name.clone(), rolled, left: patient.health });
        }
    }

    fn add_condition(
        &mut self,
        target: usize,
        new: Condition,
        cause: &FlagonAbility,
        events: &mut Vec<AdventureEvent>,
    ) {
        let Creature { name, conditions, .. } = &mut self.creatures[target];
        let (who, Condition { stat, by, rounds, .. }) = (name.clone(), &new);
        let renews = |old: &Condition| !cause.stacks && old.name == new.name && old.stat == new.stat;
        if conditions.len() >= MOST_CONDITIONS && !conditions.iter().any(renews) {
            events.push(AdventureEvent::TooManyConditions(who));
            return;
        }
        events.push(AdventureEvent::Changed { who, stat: *stat, by: *by, rounds: *rounds });
        conditions.retain(|old| !renews(old));
        conditions.push(new);
    }

    fn add_hazard(&mut self, new: Hazard, cause: &FlagonAbility, events: &mut Vec<AdventureEvent>) {
        let Some(fight) = &mut self.fight else { return };
        let renews = |old: &Hazard| !cause.stacks && old.at == new.at;
        if fight.hazards.len() >= MOST_HAZARDS && !fight.hazards.iter().any(renews) {
            events.push(AdventureEvent::TooManyHazards);
            return;
        }
        events.push(AdventureEvent::Hazard { at: new.at, rounds: new.rounds });
        fight.hazards.retain(|old| !renews(old));
        fight.hazards.push(new);
    }

    /// Straight away from the pusher, until something is in the way.
    fn push(&mut self, user: usize, target: usize, spaces: u8, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) {
        let (Some(fight), Some(from), Some(start)) = (&self.fight, self.creatures[user].at, self.creatures[target].at)
        else {
            return;
        };
        let way = ((start.0 - from.0).signum(), (start.1 - from.1).signum());
        let mut end = start;
        for _ in 0..spaces {
            match fight.grid.step(end, way) {
                Some(next) if self.occupant(next).is_none() => end = next,
                _ => break,
            }
        }
        if end != start {
            self.arrive(target, end, dice, events);
        }
    }

    pub(super) fn arrive(&mut self, who: usize, to: Space, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) {
        self.creatures[who].at = Some(to);
        events.push(AdventureEvent::Moved { who: self.creatures[who].name.clone(), to });
        self.suffer_hazards(who, dice, events);
    }

    pub(super) fn suffer_hazards(&mut self, who: usize, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) {
        let (Some(fight), Some(space)) = (&self.fight, self.creatures[who].at) else { return };
        let here = fight.hazards.iter().filter(|hazard| hazard.at == space);
        for damage in here.map(|hazard| hazard.damage).collect::<Vec<_>>() {
            self.damage(who, damage.throw(Ones::Kept, dice), events);
        }
    }

    /// After an action: lowered maximums take effect, creatures fall or rise, and the fight may be over.
    pub(super) fn judge(&mut self, events: &mut Vec<AdventureEvent>) {
        for creature in &mut self.creatures {
            fall_or_rise(creature, events);
        }
        if self.fight.is_none() {
            return;
        }
        let standing = || self.creatures.iter().filter(|creature| creature.at.is_some() && !creature.downed);
        if !standing().any(Creature::is_hero) {
            self.end_fight(FightEnd::Lost, events);
        } else if standing().all(Creature::is_hero) {
            self.end_fight(FightEnd::Won, events);
        }
    }

    pub(super) fn end_fight(&mut self, end: FightEnd, events: &mut Vec<AdventureEvent>) {
        self.fight = None;
        self.steps.clear();
        self.creatures.retain(Creature::is_hero);
        for hero in &mut self.creatures {
            hero.at = None;
            hero.conditions.clear();
        }
        events.push(AdventureEvent::FightOver(end));
    }
}

fn fall_or_rise(creature: &mut Creature, events: &mut Vec<AdventureEvent>) {
    creature.health = creature.health.min(creature.stat(Stat::MaxHealth));
    creature.mana = creature.mana.min(creature.stat(Stat::MaxMana));
    if creature.health == 0 && !creature.downed {
        creature.downed = true;
        events.push(AdventureEvent::Downed(creature.name.clone()));
    } else if creature.health > 0 && creature.downed {
        creature.downed = false;
        events.push(AdventureEvent::Raised(creature.name.clone()));
    }
    if creature.has_left() {
        creature.at = None;
    }
}
