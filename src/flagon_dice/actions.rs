//! What an attack, an ability or an item does, and who is left standing afterwards.

use super::adventure::{Adventure, Event};
use super::book::{Ability, Effect, Stat};
use super::creature::Condition;
use super::fight::{Hazard, Step};
use super::grid::Space;
use super::rolls::{Roll, Rolled};
use crate::game::Dice;

impl Adventure {
    /// The dice to hit, and the Armor that they must meet.
    pub fn to_hit(&self, user: usize, target: usize, ability: &Ability) -> Option<(Roll, u8)> {
        ability.hit.map(|dice| {
            (
                Roll::d6(i16::from(dice) + self.creatures[user].bonus(Stat::HitDice)),
                self.creatures[target].stat(Stat::Armor),
            )
        })
    }

    pub(super) fn spend(&mut self, user: usize, ability: &Ability, events: &mut Vec<Event>) {
        let needs_main = self.needs_main(ability);
        if let Some(turn) = self.turn_mut() {
            turn.main_used |= needs_main;
            turn.used.push(ability.kind);
        }
        self.creatures[user].pay(ability);
        events.push(Event::Used { who: self.creatures[user].name.clone(), what: ability.name.clone() });
    }

    pub(super) fn act(
        &mut self,
        user: usize,
        ability: &Ability,
        targets: Vec<usize>,
        dice: &mut dyn Dice,
        events: &mut Vec<Event>,
    ) {
        self.spend(user, ability, events);
        self.resolve(user, ability.clone(), targets, dice, events);
    }

    /// Rolls for each target in turn. A miss stops here to offer an item, if there is one.
    pub(super) fn resolve(
        &mut self,
        user: usize,
        ability: Ability,
        targets: Vec<usize>,
        dice: &mut dyn Dice,
        events: &mut Vec<Event>,
    ) {
        for (done, &target) in targets.iter().enumerate() {
            if let Some((roll, armor)) = self.to_hit(user, target, &ability) {
                let rerolls = self.creatures[user].rerolls_ones();
                let rolled = roll.throw(rerolls, dice);
                let hits = rolled.result >= armor;
                events.push(Event::Attacked {
                    target: self.creatures[target].name.clone(),
                    rolled,
                    armor,
                    chance: roll.chance(armor, rerolls),
                });
                if !hits {
                    self.steps = vec![Step::AfterAMiss { ability, targets: targets[done..].to_vec() }];
                    return;
                }
            }
            self.affect(user, target, &ability, dice, events);
        }
        self.judge(events);
    }

    fn damage(&mut self, target: usize, rolled: Rolled, events: &mut Vec<Event>) {
        let victim = &mut self.creatures[target];
        victim.health = victim.health.saturating_sub(rolled.result);
        events.push(Event::Damaged { who: victim.name.clone(), rolled, left: victim.health });
    }

    /// Damage comes first, and the other effects after it.
    pub(super) fn affect(
        &mut self,
        user: usize,
        target: usize,
        ability: &Ability,
        dice: &mut dyn Dice,
        events: &mut Vec<Event>,
    ) {
        let (rerolls, rounds, who) =
            (self.creatures[user].rerolls_ones(), ability.rounds, self.creatures[target].name.clone());
        let (damage, others): (Vec<Effect>, Vec<Effect>) =
            ability.effects.iter().partition(|effect| matches!(effect, Effect::Damage(_)));
        for effect in damage.into_iter().chain(others) {
            match effect {
                Effect::Damage(roll) => self.damage(
                    target,
                    roll.with_extra(self.creatures[user].bonus(Stat::DamageDice)).throw(rerolls, dice),
                    events,
                ),
                Effect::Heal(roll) => {
                    let (rolled, before) = (roll.throw(rerolls, dice), self.creatures[target].health);
                    self.creatures[target].heal(rolled.result);
                    let left = self.creatures[target].health;
                    events.extend((left > before || roll.dice > 0).then(|| Event::Healed {
                        who: who.clone(),
                        rolled,
                        left,
                    }));
                }
                Effect::Change { stat, by } => {
                    let conditions = &mut self.creatures[target].conditions;
                    conditions.retain(|old| ability.stacks || (&old.name, old.stat) != (&ability.name, stat));
                    conditions.push(Condition { name: ability.name.clone(), stat, by, causer: user, rounds });
                    events.push(Event::Changed { who: who.clone(), stat, by, rounds });
                }
                Effect::Dash(spaces) => {
                    self.turn_mut().into_iter().for_each(|turn| turn.dashed = turn.dashed.saturating_add(spaces))
                }
                Effect::Push(spaces) => self.push(user, target, spaces, dice, events),
                Effect::Hazard(damage) => {
                    if let Some((fight, at)) = self.fight.as_mut().zip(self.creatures[target].at) {
                        fight.hazards.retain(|old| ability.stacks || old.at != at);
                        fight.hazards.push(Hazard { at, damage, causer: user, rounds });
                        events.push(Event::Hazard { at, rounds });
                    }
                }
            }
        }
    }

    /// Straight away from the pusher, until something is in the way.
    fn push(&mut self, user: usize, target: usize, spaces: u8, dice: &mut dyn Dice, events: &mut Vec<Event>) {
        let (Some(fight), Some(from), Some(start)) = (&self.fight, self.creatures[user].at, self.creatures[target].at)
        else {
            return;
        };
        let way = ((start.0 - from.0).signum(), (start.1 - from.1).signum());
        let path = std::iter::successors(Some(start), |&space| {
            fight.grid.step(space, way).filter(|&next| self.occupant(next).is_none())
        });
        if let Some(to) = path.skip(1).take(spaces.into()).last() {
            self.arrive(target, to, dice, events);
        }
    }

    pub(super) fn arrive(&mut self, who: usize, to: Space, dice: &mut dyn Dice, events: &mut Vec<Event>) {
        self.creatures[who].at = Some(to);
        events.push(Event::Moved { who: self.creatures[who].name.clone(), to });
        self.suffer_hazards(who, dice, events);
    }

    pub(super) fn suffer_hazards(&mut self, who: usize, dice: &mut dyn Dice, events: &mut Vec<Event>) {
        let here = self
            .fight
            .iter()
            .flat_map(|fight| &fight.hazards)
            .filter(|hazard| Some(hazard.at) == self.creatures[who].at);
        for damage in here.map(|hazard| hazard.damage).collect::<Vec<_>>() {
            self.damage(who, damage.throw(false, dice), events);
        }
    }

    /// After an action: maximums bite, creatures fall or rise, and the fight may be over.
    pub(super) fn judge(&mut self, events: &mut Vec<Event>) {
        for creature in &mut self.creatures {
            creature.health = creature.health.min(creature.stat(Stat::MaxHealth));
            creature.mana = creature.mana.min(creature.stat(Stat::MaxMana));
            if creature.downed != (creature.health == 0) {
                creature.downed = !creature.downed;
                events.push(if creature.downed { Event::Downed } else { Event::Raised }(creature.name.clone()));
                creature.at = creature.at.filter(|_| creature.seat.is_some());
            }
        }
        let stands = |heroes: bool| {
            self.creatures
                .iter()
                .any(|creature| creature.seat.is_some() == heroes && creature.at.is_some() && !creature.downed)
        };
        if self.fight.is_some() && !(stands(true) && stands(false)) {
            self.end_fight(Some(stands(true)), events);
        }
    }

    pub(super) fn end_fight(&mut self, won: Option<bool>, events: &mut Vec<Event>) {
        (self.fight, self.steps) = (None, Vec::new());
        self.creatures.retain(|creature| creature.seat.is_some());
        self.creatures.iter_mut().for_each(|hero| (hero.at, hero.conditions) = (None, Vec::new()));
        events.push(Event::FightOver(won));
    }
}
