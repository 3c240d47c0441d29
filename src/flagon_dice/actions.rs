//! What an attack, an ability or an item does, and who is left standing afterwards.

use super::ability::{AbilityEffect, FlagonAbility, Stat};
use super::adventure::Adventure;
use super::coinciding::strikes;
use super::creature::{Condition, Creature, MOST_CONDITIONS};
use super::event::{AdventureEvent, FightEnd, FightPart, FightSummary};
use super::fight::{FightTally, Hazard, MOST_HAZARDS};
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
            // The Main Action ignores the limit of once a turn, so it does not count toward it.
            if !needs_main && !fight.turn.used.contains(&ability.kind) {
                fight.turn.used.push(ability.kind);
            }
        }
        self.creatures[user].pay(ability);
        let price = if ability.health > 0 { format!(" (−{} Health)", ability.health) } else { String::new() };
        let (who, what) = (self.creatures[user].name.clone(), format!("{}{price}", ability.name));
        events.push(AdventureEvent::Used { who, what });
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
        self.work_through(user, vec![strikes(ability, targets)], None, dice, events);
    }

    /// Rolls to hit, if the ability must.
    pub(super) fn hits(
        &self,
        user: usize,
        target: usize,
        ability: &FlagonAbility,
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) -> bool {
        // Between fights the target is a friend, who does not dodge.
        if self.fight.is_none() {
            return true;
        }
        let Some((roll, armor)) = self.to_hit(user, target, ability) else { return true };
        let ones = self.creatures[user].ones();
        let (rolled, chance) = (roll.throw(ones, dice), roll.chance(armor, ones));
        let hits = rolled.result >= armor;
        events.push(AdventureEvent::Attacked { target: self.creatures[target].name.clone(), rolled, armor, chance });
        hits
    }

    pub(super) fn affect(
        &mut self,
        user: usize,
        target: usize,
        ability: &FlagonAbility,
        effect: AbilityEffect,
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) {
        let (ones, rounds) = (self.creatures[user].ones(), ability.rounds);
        match effect {
            AbilityEffect::Damage(roll) => {
                let rolled = roll.with_extra(self.creatures[user].bonus(Stat::DamageDice)).throw(ones, dice);
                let left = self.damage(user, target, rolled.result);
                events.push(AdventureEvent::Damaged { who: self.creatures[target].name.clone(), rolled, left });
            }
            AbilityEffect::Heal(roll) => self.heal(user, target, roll.throw(ones, dice), events),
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

    /// Gives the Health that is left.
    fn damage(&mut self, causer: usize, target: usize, amount: u8) -> u8 {
        let is_hostile = self.creatures.get(causer).is_some_and(|causer| !causer.is_ally_of(&self.creatures[target]));
        if is_hostile && let Some(tally) = self.tally() {
            credit(&mut tally.dealt, causer, amount);
        }
        let health = &mut self.creatures[target].health;
        *health = health.saturating_sub(amount);
        *health
    }

    fn tally(&mut self) -> Option<&mut FightTally> {
        self.fight.as_mut()?.tally.as_mut()
    }

    pub(super) fn burn(&mut self, who: usize, hazard: &Hazard, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) {
        let rolled = hazard.damage.throw(Ones::Kept, dice);
        let left = self.damage(hazard.causer, who, rolled.result);
        events.push(AdventureEvent::Burnt { who: self.creatures[who].name.clone(), rolled, left });
    }

    /// Healing that rolls no dice and mends nothing is not told.
    fn heal(&mut self, healer: usize, target: usize, rolled: Rolled, events: &mut Vec<AdventureEvent>) {
        let patient = &mut self.creatures[target];
        let before = patient.health;
        patient.heal(rolled.result);
        let gained = patient.health.saturating_sub(before);
        if gained > 0 || rolled.roll.dice > 0 {
            events.push(AdventureEvent::Healed { who: patient.name.clone(), rolled, gained, left: patient.health });
        }
        if let Some(tally) = self.tally() {
            credit(&mut tally.healed, healer, gained);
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
            events.push(AdventureEvent::Pushed { who: self.creatures[target].name.clone(), to: end });
            self.arrive(target, end, dice, events);
        }
    }

    pub(super) fn arrive(&mut self, who: usize, to: Space, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) {
        self.creatures[who].at = Some(to);
        let here = self.fight.iter().flat_map(|fight| &fight.hazards).filter(|hazard| hazard.at == to);
        for hazard in here.cloned().collect::<Vec<_>>() {
            self.burn(who, &hazard, dice, events);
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
        let Some(fight) = self.fight.take() else { return };
        let part_of = |(at, hero): (usize, &Creature)| FightPart {
            hero: Creature { conditions: Vec::new(), ..hero.clone() },
            dealt: fight.tally.as_ref().map(|tally| tally.dealt.get(at).copied().unwrap_or(0)),
            healed: fight.tally.as_ref().and_then(|tally| tally.healed.get(at).copied()).unwrap_or(0),
        };
        let heroes =
            self.creatures.iter().enumerate().filter(|(_, creature)| creature.is_hero() && creature.at.is_some());
        let beaten = self.creatures.iter().filter(|creature| creature.has_left());
        let summary = FightSummary {
            end,
            rounds: fight.round,
            beaten: beaten.map(|enemy| enemy.class.name.clone()).collect(),
            party: heroes.map(part_of).collect(),
        };
        self.steps.clear();
        self.creatures.retain(Creature::is_hero);
        for hero in &mut self.creatures {
            hero.at = None;
            hero.conditions.clear();
        }
        events.push(AdventureEvent::FightOver(summary));
    }
}

fn credit(sums: &mut Vec<u32>, creature: usize, amount: u8) {
    sums.resize(sums.len().max(creature + 1), 0);
    sums[creature] = sums[creature].saturating_add(amount.into());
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
