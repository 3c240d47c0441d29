//! Attacks, saves, counter-attacks, and damage to an army.

use super::referee::{Flow, Halt, Referee};
use super::step::Death;
use super::{About, Army, Event, Roll, Step, Subject, Topic};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Ability, Effect, Kind, Modifier, Species};
use crate::dragon_dice::roll::{Adjustment, Against, Counter, Purpose};

impl Referee<'_> {
    pub(super) fn attack(&mut self, mut roll: Roll) {
        let army = roll.army;
        match roll.purpose {
            Purpose::Attack { kind: Kind::Melee, .. } => {
                roll.foul_stench = self.board.can_use(army, Ability::FoulStench);
            }
            _ if roll.foe.is_some_and(|foe| foe.place == army.place)
                && self.board.can_use(army, Ability::CursedBullets) =>
            {
                roll.cursed = self.board.dead_count(army.seat, Species::LavaElves, 3);
            }
            _ => {}
        }
        self.roll(roll);
        self.then(Step::Defend);
    }

    fn rolled(&self, roll: &Roll, effect: Effect) -> bool {
        self.sai_that_does(roll, effect).is_some()
    }

    fn sai_that_does(&self, roll: &Roll, effect: Effect) -> Option<Source> {
        if roll.throws.iter().all(|throw| throw.shown().sai().is_none()) {
            return None;
        }
        let situation = self.board.situation(roll);
        roll.throws.iter().find(|throw| situation.does(throw, effect))?.shown().sai().map(Source::Sai)
    }

    /// The attack has its total, and the defenders answer it.
    pub(super) fn defend(&mut self) -> Flow {
        let attack = self.top_roll()?;
        let (Purpose::Attack { kind, counter, .. }, Some(army)) = (attack.purpose, attack.foe) else {
            return Err(Halt::Broken("the roll to defend against is no attack"));
        };
        let (foe, threat) = (attack.army, attack.totals[kind]);
        let charged = self.rolled(attack, Effect::Charge);
        if (threat > 0 || charged) && self.board.exists(army) {
            let purpose =
                if charged { Purpose::AnswerCharge } else { Purpose::Save(Against::Attack { kind, counter }) };
            let mut saves = Roll {
                threat,
                extra: attack.hindrances.clone(),
                delayed: attack.delayed.clone(),
                ..Roll::new(army, purpose).against(foe)
            };
            if !attack.charmed.is_empty() {
                saves = saves.of(self.board.units(army).filter(|unit| !attack.charmed.contains(unit)));
            }
            self.roll(saves);
            self.then(Step::Exchange);
        } else {
            let attack = self.take_roll()?;
            self.offer_counter_attack(&attack, army, kind);
        }
        Ok(())
    }

    fn offer_counter_attack(&mut self, attack: &Roll, army: Army, kind: Kind) {
        let foe = attack.army;
        if matches!(attack.purpose, Purpose::Attack { counter: true, .. })
            || self.rolled(attack, Effect::Charge)
            || self.rolled(attack, Effect::Surprise)
        {
            return;
        }
        // The dead are counted after the save roll, so a Goblin that Counter has killed is among them.
        let stench = if attack.foul_stench { self.board.dead_count(foe.seat, Species::Goblins, 3) } else { 0 };
        self.then(Step::CounterAttack { army, foe, kind, stench });
    }

    /// The results of one kind that a species rolled, before any modifier.
    fn rolled_by(&self, roll: &Roll, species: Species, kind: Kind) -> u16 {
        let situation = self.board.situation(roll);
        let counter = Counter::new(&situation, &roll.throws);
        roll.throws
            .iter()
            .filter(|throw| throw.die.is(species))
            .map(|throw| counter.face_worth(throw, kind).rolled())
            .sum()
    }

    pub(super) fn exchange(&mut self) -> Flow {
        let (saves, attack) = (self.take_roll()?, self.take_roll()?);
        let Purpose::Attack { kind, counter, .. } = attack.purpose else {
            return Err(Halt::Broken("the saves answer no attack"));
        };
        let (attackers, defenders, total) = (attack.army, saves.army, attack.totals[kind]);
        let mut damage = total.saturating_sub(saves.totals[Kind::Save]);
        if attack.cursed > 0 {
            let cursed = attack.cursed.min(total).min(self.rolled_by(&attack, Species::LavaElves, kind));
            let through = cursed.saturating_sub(self.board.spell_saves(defenders));
            if through > damage {
                damage = through;
                self.tell(|| Event::Invoked(Ability::CursedBullets.into()));
            }
        }
        if kind == Kind::Melee && !counter && self.board.works_for(defenders, Ability::ScorchingTouch) {
            let burn = self.rolled_by(&saves, Species::Scalders, Kind::Save).min(saves.totals[Kind::Save]);
            self.harm_past_spells(Some(attackers), burn, Ability::ScorchingTouch.into());
        }
        let source = if kind == Kind::Melee { Source::Melee } else { Source::Missile };
        self.harm_after_saves(defenders, damage, source);
        if saves.totals[Kind::Melee] > 0 {
            let charge = self.sai_that_does(&attack, Effect::Charge).unwrap_or(Source::Melee);
            self.harm_past_spells(Some(attackers), saves.totals[Kind::Melee], charge);
        }
        self.offer_counter_attack(&attack, defenders, kind);
        Ok(())
    }

    /// A melee counter-attack, or the Coral Elves' Defensive Volley.
    pub(super) fn counter_attack(&mut self, army: Army, foe: Army, kind: Kind, stench: u16) -> Flow {
        let mut roll = Roll::counter_attack(army, foe, kind);
        if kind == Kind::Missile {
            if !self.board.can_use(army, Ability::DefensiveVolley) || self.board.under(foe, Modifier::Hidden).is_some()
            {
                return Ok(());
            }
            roll = roll.by(Ability::DefensiveVolley).of(self.board.kindred(army, Species::CoralElves));
        }

        if !self.board.exists(foe) || self.board.rollers(&roll).is_empty() {
            return Ok(());
        }
        if usize::from(stench) >= self.board.units(army).count() {
            self.tell(|| Event::Invoked(Ability::FoulStench.into()));
            return Ok(());
        }
        let made = self.agrees(army.seat, Topic { about: About::CounterAttack { army, foe }, source: roll.source })?;
        if made && stench > 0 {
            let prompt =
                self.by_count(army.seat, About::Benched.by(Ability::FoulStench), stench, self.board.units(army));
            let benched = self.ask_pieces(prompt.in_full())?;
            roll = roll.of(self.board.units(army).filter(|unit| !benched.contains(unit)));
            self.tell(|| Event::Targeted { units: benched, source: Ability::FoulStench.into() });
        }
        self.tell(|| Event::CounterAttack { army, made });
        if made {
            self.attack(roll);
        }
        Ok(())
    }

    /// Charmed units have rolled, and what they gave joins the attack.
    pub(super) fn charmed(&mut self) -> Flow {
        let roll = self.take_roll()?;
        let bonus = Modifier::Add { kinds: Kind::Melee.into(), amount: roll.totals[Kind::Melee] };
        self.top_roll_mut()?.extra.extend(roll.source.map(|source| Adjustment::once(source, bonus)));
        Ok(())
    }

    /// Damage from a spell, which the army may save against.
    pub(super) fn strike(&mut self, army: Army, damage: u16, source: Source) {
        self.roll(Roll { threat: damage, ..Roll::new(army, Purpose::Save(Against::Spell)).by(source) });
        self.then(Step::Wound { damage, source });
    }

    pub(super) fn wound(&mut self, damage: u16, source: Source) -> Flow {
        let roll = self.take_roll()?;
        match roll.purpose {
            Purpose::Plain(kind) => {
                self.harm(Some(roll.army), damage.saturating_sub(roll.totals[kind]), Death::by(source));
            }
            _ => self.harm_after_saves(roll.army, damage.saturating_sub(roll.totals[Kind::Save]), source),
        }
        Ok(())
    }

    pub(super) fn harm_after_saves(&mut self, army: Army, damage: u16, source: Source) {
        self.harm(Some(army), damage, Death { after_saves: true, ..Death::by(source) });
    }

    /// Damage that only the saves of spells reduce.
    pub(super) fn harm_past_spells(&mut self, army: Option<Army>, damage: u16, source: Source) {
        if damage > 0
            && let Some(army) = army
        {
            self.harm(Some(army), damage.saturating_sub(self.board.spell_saves(army)), Death::by(source));
        }
    }

    pub(super) fn harm(&mut self, army: Option<Army>, damage: u16, death: Death) {
        if let Some(army) = army.filter(|&army| self.board.exists(army)) {
            self.tell(|| Event::Damage { army, damage, source: death.source });
            let (subject, earlier) = (Subject::Army(army), self.board.wounds_of(Subject::Army(army)));
            if damage > 0 && earlier > 0 && death.is_damage() {
                self.tell(|| Event::AddsUp { subject, earlier, total: earlier.saturating_add(damage) });
            }
            if damage > 0 {
                self.then(Step::Casualties { army, damage, death });
            }
        }
    }

    pub(super) fn casualties(&mut self, army: Army, fresh: u16, death: Death) -> Flow {
        let subject = Subject::Army(army);
        let damage = if death.is_damage() { fresh.saturating_add(self.board.wounds_of(subject)) } else { fresh };
        let topic = About::Casualties { army, damage }.by(death.source);
        let units = self.ask_pieces(self.by_health(army.seat, topic, damage, self.board.units(army)).in_full())?;
        if death.is_damage() {
            let left_over = damage - self.board.health(units.iter().copied());
            self.board.set_wounds(subject, left_over);
        }
        if units.is_empty() {
            self.tell(|| Event::NoCasualties { army, damage });
        } else {
            self.then(Step::Kill { units, death });
        }
        Ok(())
    }
}
