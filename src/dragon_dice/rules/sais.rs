//! Steps 2 and 4 of a roll: the SAIs that do more than give results.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::death::Death;
use super::growth::Growth;
use super::referee::{Flow, Halt, Referee};
use super::trial::Trial;
use super::*;
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::*;
use crate::dragon_dice::roll::{Adjustment, Counter, Situation, Throw, chains};

/// One effect of one face, waiting for its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pending {
    pub sai: SaiId,
    pub effect: Effect,
    pub x: u16,
    pub piece: PieceId,
}

/// The roller's order matters only among the hostile. Moves come last, so that passengers act first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Helpful,
    Hostile,
    Departing,
}

impl Pending {
    fn urgency(&self) -> Urgency {
        use Effect::*;
        match self.effect {
            Smite(_) | Ambush | StrikeBack | BashUnit | Defenders(_) | OneDefender(_) | OneEnemyHere(_) => {
                Urgency::Hostile
            }
            Carry | Vanish | Wayfare => Urgency::Departing,
            _ => Urgency::Helpful,
        }
    }

    /// Summing copies of these never does less than using them apart.
    fn always_combines(&self) -> bool {
        use Effect::*;
        matches!(self.effect, Smite(_) | Ambush | StrikeBack | Cantrip | Raise | Grow)
    }
}

/// The relic faces that no other relic cancels, each with the points left and the elements helped.
pub(super) fn working_relics(situation: &Situation, throws: &[Throw]) -> Vec<(Throw, u16, Elements)> {
    let relic = |throw: &Throw| match situation.effects(throw) {
        (x, [Effect::Relic(elements)]) => Some((*throw, x.saturating_sub(throw.spent), *elements)),
        _ => None,
    };
    let relics = throws.iter().filter(|throw| throw.die.is_burden()).filter_map(relic).collect_vec();
    let stands = |own: &&(Throw, u16, Elements)| relics.iter().filter(|other| !other.2.is_disjoint(own.2)).count() == 1;
    relics.iter().filter(stands).copied().collect()
}

impl Referee<'_> {
    pub(super) fn gather_sais(&mut self) -> Flow {
        if self.top_roll()?.throws.iter().all(|throw| throw.shown().sai().is_none()) {
            return Ok(());
        }
        let mut roll = self.take_roll()?;
        let situation = self.board.situation(&roll);
        for throw in roll.throws.iter().filter(|throw| !throw.void) {
            let (Some(sai), (x, effects @ [_, ..])) = (throw.shown().sai(), situation.effects(throw)) else { continue };
            self.tell(|| Event::Used(sai.into()));
            for &effect in effects.iter().filter(|_| !situation.results_only) {
                let pending = Pending { sai, effect, x, piece: PieceId(throw.piece) };
                match effect {
                    Effect::Results(_) | Effect::AnyOf(_) | Effect::Id | Effect::Reroll | Effect::NoAutomaticSaves => {}
                    Effect::DoubleUnit(_) | Effect::DoubleFeral | Effect::Succeeds => {}
                    Effect::Charge | Effect::Surprise => self.tell(|| Event::Invoked(sai.into())),
                    Effect::Hinder(kind) => roll
                        .hindrances
                        .push(Adjustment::once(sai, Modifier::Subtract { kinds: kind.into(), amount: x })),
                    Effect::Delayed(_) => roll.delayed.push(pending),
                    _ => roll.pending.push(pending),
                }
            }
        }
        roll.pending.sort_by_key(Pending::urgency);
        roll.delayed.sort_by_key(|pending| pending.effect != Effect::Delayed(Delayed::Confuse));
        if !roll.pending.is_empty() {
            self.then(Step::NextSai);
        }
        self.rolls.push(roll);
        Ok(())
    }

    pub(super) fn next_sai(&mut self) -> Flow {
        let roll = self.top_roll()?;
        let Some(&first) = roll.pending.first() else { return Ok(()) };
        let (sai, together) = if first.urgency() == Urgency::Hostile {
            self.ask_order(roll)?
        } else {
            (first.sai, first.always_combines())
        };
        let matches = |pending: &Pending| {
            pending.sai == sai || (first.effect == Effect::Cantrip && pending.effect == Effect::Cantrip)
        };
        let taken = roll.pending.iter().positions(matches).take(if together { usize::MAX } else { 1 }).collect_vec();
        let parts = taken.iter().map(|&at| roll.pending[at]).collect_vec();
        let (army, foe) = (roll.army, roll.foe);
        self.resolve(&parts, army, foe)?;
        for &at in taken.iter().rev() {
            self.top_roll_mut()?.pending.remove(at);
        }
        self.then(Step::NextSai);
        Ok(())
    }

    fn ask_order(&self, roll: &Roll) -> Flow<(SaiId, bool)> {
        let mut choices = Vec::new();
        for pending in
            roll.pending.iter().filter(|pending| pending.urgency() == Urgency::Hostile).unique_by(|pending| pending.sai)
        {
            let sai = pending.sai;
            let copies = roll.pending.iter().filter(|other| other.sai == sai).count();
            if copies > 1 && matches!(pending.effect, Effect::Defenders(_)) {
                choices.push(Choice::Sai { sai, together: true });
            }
            choices.push(Choice::Sai { sai, together: copies > 1 && pending.always_combines() });
        }
        if roll.foe.is_some_and(|foe| !self.board.exists(foe)) {
            choices.truncate(1);
        }
        match self.ask_one(roll.army.seat, About::NextSai, choices)? {
            Choice::Sai { sai, together } => Ok((sai, together)),
            _ => Err(Halt::Broken("no SAI is waiting")),
        }
    }

    /// Resolves copies of one SAI as a single effect.
    fn resolve(&mut self, parts: &[Pending], army: Army, foe: Option<Army>) -> Flow {
        let &Pending { sai, effect, piece, .. } = parts.first().ok_or(Halt::Broken("no SAI is waiting"))?;
        let (x, seat, source) = (parts.iter().map(|part| part.x).sum::<u16>(), army.seat, Source::Sai(sai));
        let victims = About::Victims { own: false }.by(sai);
        let defenders = || foe.into_iter().flat_map(|foe| self.board.units(foe));
        let trial = |units: Pieces, fate: Fate| Trial {
            damage: x,
            striker: Some(piece),
            ..Trial::new(units, fate, Death::by(sai), army)
        };
        match effect {
            Effect::Smite(burial) => self.harm(foe, x, Death { burial, ..Death::by(sai) }),
            Effect::StrikeBack => self.harm_past_spells(foe, x, source),
            Effect::Ambush => {
                let target =
                    self.ask_one(seat, About::EnemyArmy.by(sai), self.board.facing(army).map(Choice::Army))?.army();
                self.harm(target, x, Death { burial: Burial::OnlyDragonkin, ..Death::by(sai) });
            }
            Effect::Defenders(fate) => {
                let units = self.ask_pieces(self.by_health(seat, victims, x, defenders()).in_full())?;
                self.put_on_trial(trial(units, fate));
            }
            Effect::OneDefender(fate) => {
                let unit = self.ask_piece(seat, victims, defenders())?;
                self.put_on_trial(trial(unit.into_iter().collect(), fate));
            }
            Effect::OneEnemyHere(fate) => {
                let unit =
                    self.ask_piece(seat, victims, self.board.facing(army).flat_map(|enemy| self.board.units(enemy)))?;
                self.put_on_trial(trial(unit.into_iter().collect(), fate));
            }
            Effect::BashUnit => self.bash(army, source)?,
            Effect::Lasting { on, modifier } => self.lasting_sai(army, source, on, modifier, x)?,
            Effect::Raise => self.then(Step::Raise { army, health: x, source }),
            Effect::Grow => self.then(Step::Grow {
                armies: vec![army],
                growth: Growth { recruits: false, from_saves: true, ..Growth::of(x, source) },
            }),
            Effect::Relic(_) => {
                let roll = self.top_roll()?;
                let relic = working_relics(&self.board.situation(roll), &roll.throws)
                    .into_iter()
                    .find(|(throw, ..)| throw.piece == piece.0);
                if let Some((_, points, elements)) = relic {
                    self.then(Step::Grow {
                        armies: vec![army],
                        growth: Growth { elements: Some(elements), ..Growth::of(points, source) },
                    });
                }
            }
            Effect::Salvage => self.salvage(army, source)?,
            Effect::Cantrip => self.cantrip(parts)?,
            Effect::Attune => self.attune(piece, source)?,
            Effect::Carry | Effect::Vanish | Effect::Wayfare => self.depart(army, parts[0])?,
            Effect::SummonDragon
            | Effect::ShiftDragon
            | Effect::SlayJaws(_)
            | Effect::BashDragon
            | Effect::Master(_) => self.dragon_sai(seat, parts[0])?,
            _ => {}
        }
        Ok(())
    }

    fn bash(&mut self, army: Army, source: Source) -> Flow {
        let [.., attack, _] = &self.rolls[..] else { return Err(Halt::Broken("Bash answers no attack")) };
        let situation = self.board.situation(attack);
        let counter = Counter::new(&situation, &attack.throws);
        let blow = |chain: &[Throw]| (PieceId(chain[0].piece), counter.chain_worth(chain, Kind::Melee).rolled());
        let blows = chains(&attack.throws)
            .filter(|chain| !chain[0].void && !chain[0].die.is_item())
            .map(blow)
            .filter(|blow| blow.1 > 0);
        let blows = blows.unique_by(|&(unit, melee)| (self.board.likeness(unit), melee)).collect_vec();
        let chosen = self.ask_one(
            army.seat,
            About::Victims { own: false }.by(source),
            blows.iter().map(|blow| Choice::Piece(blow.0)),
        )?;
        if let Some(&(unit, damage)) = blows.iter().find(|blow| Some(blow.0) == chosen.piece()) {
            self.top_roll_mut()?.bashed += damage;
            let fate = Fate::new(Test::Damage, Doom::Dies);
            self.put_on_trial(Trial {
                damage,
                ..Trial::new([unit].into_iter().collect(), fate, Death::by(source), army)
            });
        }
        Ok(())
    }

    fn lasting_sai(&mut self, army: Army, source: Source, reach: Reach, modifier: Modifier, times: u16) -> Flow {
        let seat = army.seat;
        let pick = |about: About, armies: Vec<Army>| -> Flow<Option<Subject>> {
            Ok(self.ask_one(seat, about.by(source), armies.into_iter().map(Choice::Army))?.army().map(Subject::Army))
        };
        let subject = match reach {
            Reach::OwnArmy => Some(Subject::Army(army)),
            Reach::AnyOwnArmy => pick(About::OwnArmy, self.board.armies(seat).collect())?,
            Reach::EnemyHere => pick(About::EnemyArmy, self.board.facing(army).collect())?,
            Reach::EnemyAtAnyTerrain => pick(
                About::EnemyArmy,
                self.board.enemy_armies(seat).filter(|enemy| enemy.place != Place::Reserve).collect(),
            )?,
            Reach::ThisTerrain => army.place.terrain().map(Subject::Terrain),
        };
        let until = if reach == Reach::ThisTerrain { Until::TerrainTurns } else { Until::TurnOf(seat) };
        if let Some(subject) = subject {
            self.begin(Lasting { times, ..Lasting::new(source, modifier, subject, until) });
        }
        Ok(())
    }

    fn salvage(&mut self, army: Army, source: Source) -> Flow {
        let growth = Growth { species: Some(Species::Dragonkin), ..Growth::one(source) };
        let can_grow = army.place.terrain().is_some() && !self.growth_choices(army, growth, &[]).is_empty();
        let choices = self.salvageable(army).into_iter().chain(can_grow.then_some(Choice::Yes));
        match self.may_pick(army.seat, About::Restore.by(source), choices)? {
            Choice::Yes => self.then(Step::Grow { armies: vec![army], growth }),
            choice => self.restore(choice, army, source),
        }
        Ok(())
    }

    fn attune(&mut self, crown: PieceId, source: Source) -> Flow {
        let roll = self.top_roll()?;
        let seat = roll.army.seat;
        let Choice::Element(element) =
            self.ask_one(seat, About::Colour.by(source), FIVE_ELEMENTS.iter().map(Choice::Element))?
        else {
            return Err(Halt::Broken("Attune has no element"));
        };
        let plain =
            roll.standing().filter(|throw| throw.shown().icon == Icon::Result(Kind::Magic) && throw.attuned.is_none());
        let unit = self.ask_pieces(self.by_face(seat, About::Attuned.by(source), 1, false, plain))?;
        let attuned = |throw: &&mut Throw| throw.piece == crown.0 || unit.contains(&PieceId(throw.piece));
        self.top_roll_mut()?.throws.iter_mut().filter(attuned).for_each(|throw| throw.attuned = Some(element));
        Ok(())
    }

    /// Step 2: one of the attacker's delayed SAIs acts on the save roll. Copies act as one where they can.
    pub(super) fn delayed(&mut self) -> Flow {
        let roll = self.top_roll()?;
        let Some(&Pending { sai, effect: Effect::Delayed(delayed), piece, .. }) = roll.delayed.first() else {
            return Ok(());
        };
        let attacker = roll.foe.ok_or(Halt::Broken("a delayed SAI has no attacker"))?.seat;
        let combines = matches!(delayed, Delayed::Confuse | Delayed::KillIds);
        let health = roll.delayed.iter().filter(|pending| pending.sai == sai).map(|pending| pending.x).sum();
        let situation = self.board.situation(roll);
        let ids = || roll.standing().filter(|throw| situation.shows_id(throw));
        let topic = About::Victims { own: false }.by(sai);
        let units: Pieces = match delayed {
            Delayed::Confuse => {
                self.ask_pieces(self.by_face(attacker, topic, health, true, roll.standing()).in_full())?
            }
            Delayed::KillIds => self.ask_pieces(self.by_face(attacker, topic, health, true, ids()).in_full())?,
            Delayed::KillOneId => self.ask_pieces(self.by_face(attacker, topic, 1, false, ids()).in_full())?,
            Delayed::Hypnotize => ids().map(|throw| PieceId(throw.piece)).collect(),
        };
        let roll = self.top_roll_mut()?;
        roll.delayed.remove(0);
        roll.delayed.retain(|pending| !combines || pending.sai != sai);
        if delayed == Delayed::Confuse {
            self.replace_faces(&units, sai.into())?;
        } else {
            roll.throws
                .iter_mut()
                .filter(|throw| units.contains(&PieceId(throw.piece)))
                .for_each(|throw| throw.void = true);
        }
        match delayed {
            Delayed::Hypnotize if self.board[piece].place.in_play() => {
                for unit in units {
                    let glare = Lasting::new(sai, Modifier::Hypnotized, Subject::Unit(unit), Until::TurnOf(attacker));
                    self.begin(Lasting { tether: Some(piece), ..glare });
                }
            }
            Delayed::KillIds | Delayed::KillOneId => self.then(Step::Kill { units, death: Death::by(sai) }),
            Delayed::Confuse | Delayed::Hypnotize => {}
        }
        self.then(Step::Delayed);
        Ok(())
    }
}
