//! Steps 2 and 4 of a roll: what an SAI does when its turn comes, beyond giving results.

use itertools::Itertools;

use super::referee::{Flow, Halt, Referee, UpTo};
use super::step::{Death, Growth, Pending, Trial};
use super::{About, Army, Choice, Lasting, PieceId, Pieces, Place, Roll, Step, Subject, Until};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{
    Burial, Delayed, Effect, Elements, FIVE_ELEMENTS, Fate, Icon, Kind, Modifier, Reach, Species, Test, UnitOutcome,
};
use crate::dragon_dice::roll::{Counter, Situation, Throw, chains};

/// What the X of a Wild Growth can buy.
pub(super) fn wild_growth(face: Pending) -> Growth {
    Growth { recruits: false, from_saves: true, ..Growth::of(face.x, face.sai.into()) }
}

/// The relic faces that no other relic cancels, each with the points left and the elements helped.
pub(super) fn working_relics(situation: &Situation, throws: &[Throw]) -> Vec<(Throw, u16, Elements)> {
    let relic = |throw: &Throw| {
        let (x, effects) = situation.effects(throw);
        effects.iter().find_map(|effect| match effect {
            Effect::Relic(elements) => Some((*throw, x.saturating_sub(throw.spent), *elements)),
            _ => None,
        })
    };
    let relics = throws.iter().filter(|throw| throw.die.takes_whole_carrier()).filter_map(relic).collect_vec();
    let stands = |own: &&(Throw, u16, Elements)| relics.iter().filter(|other| !other.2.is_disjoint(own.2)).count() == 1;
    relics.iter().filter(stands).copied().collect()
}

impl Referee<'_> {
    /// Resolves copies of one SAI as a single effect.
    pub(super) fn resolve(&mut self, parts: &[Pending]) -> Flow {
        let &first = parts.first().ok_or(Halt::Broken("no SAI is waiting"))?;
        let Pending { sai, effect, piece, .. } = first;
        let &Roll { army, foe, .. } = self.top_roll()?;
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
                let charmed = &self.top_roll()?.charmed;
                let targets = defenders().filter(|unit| fate.fail != UnitOutcome::Charmed || !charmed.contains(unit));
                let units = self.ask_pieces(self.by_health(seat, victims, x, targets).in_full())?;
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
            Effect::Grow => self.then(Step::Grow { armies: vec![army], growth: wild_growth(Pending { x, ..first }) }),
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
            Effect::Carry | Effect::Vanish | Effect::Wayfare => self.depart(army, first)?,
            Effect::SummonDragon => self.summon_by_item(seat, first)?,
            Effect::ShiftDragon => self.shift_dragon(seat, first)?,
            Effect::SlayJaws(_) => self.slay_jaws(seat, first)?,
            Effect::BashDragon => self.bash_dragon(seat, sai)?,
            Effect::Master(mastery) => self.master_in_response(seat, first, mastery)?,
            Effect::Delayed(delayed) => self.act_on_saves(delayed, Pending { x, ..first })?,
            Effect::Results(_)
            | Effect::AnyOf(_)
            | Effect::Id
            | Effect::Reroll
            | Effect::NoAutomaticSaves
            | Effect::DoubleUnit(_)
            | Effect::DoubleFeral
            | Effect::Succeeds
            | Effect::Charge
            | Effect::Surprise
            | Effect::Hinder(_) => return Err(Halt::Broken("this effect never waits for its turn")),
        }
        Ok(())
    }

    fn bash(&mut self, army: Army, source: Source) -> Flow {
        let [.., attack, _] = &self.rolls[..] else { return Err(Halt::Broken("Bash answers no attack")) };
        let situation = self.board.situation(attack);
        let counter = Counter::new(&situation, &attack.throws);
        let blow = |chain: &[Throw]| (PieceId(chain[0].piece), counter.chain_worth(chain, Kind::Melee).rolled());
        let blows = chains(&attack.throws)
            .filter(|chain| !chain[0].die.is_item() && self.board.army_of(PieceId(chain[0].piece)) == attack.army)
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
            let fate = Fate::new(Test::Damage, UnitOutcome::Dies);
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
        let unit = self.ask_pieces(self.by_face(seat, About::Attuned.by(source), UpTo::Units(1), plain))?;
        let attuned = |throw: &&mut Throw| throw.piece == crown.0 || unit.contains(&PieceId(throw.piece));
        self.top_roll_mut()?.throws.iter_mut().filter(attuned).for_each(|throw| throw.attuned = Some(element));
        Ok(())
    }

    /// The units of a roll that show an ID. A glare voids their results, and does not hide their faces.
    pub(super) fn ids_showing<'r>(&self, roll: &'r Roll) -> Vec<&'r Throw> {
        let situation = self.board.situation(roll);
        let is_there = |throw: &Throw| self.board.army_of(PieceId(throw.piece)) == roll.army;
        let last_faces = chains(&roll.throws).filter_map(<[Throw]>::last);
        last_faces.filter(|throw| !throw.die.is_item() && is_there(throw) && situation.shows_id(throw)).collect()
    }

    /// One of the attacker's delayed SAIs acts on the dice of the save roll.
    fn act_on_saves(&mut self, delayed: Delayed, Pending { sai, x, piece, .. }: Pending) -> Flow {
        let roll = self.top_roll()?;
        let attackers = roll.foe.ok_or(Halt::Broken("a delayed SAI has no attacker"))?;
        let (seat, topic) = (attackers.seat, About::Victims { own: false }.by(sai));
        let ids = self.ids_showing(roll).into_iter();
        match delayed {
            Delayed::Confuse => {
                let units = self.ask_pieces(self.by_face(seat, topic, UpTo::Health(x), roll.standing()).in_full())?;
                self.replace_faces(&units, sai.into())?;
            }
            Delayed::KillIds | Delayed::KillOneId => {
                let most = if delayed == Delayed::KillIds { UpTo::Health(x) } else { UpTo::Units(1) };
                let units = self.ask_pieces(self.by_face(seat, topic, most, ids).in_full())?;
                self.top_roll_mut()?.void(&units);
                self.then(Step::Kill { units, death: Death::by(sai) });
            }
            Delayed::Hypnotize if self.board.army_of(piece) == attackers => {
                let units: Pieces = ids.map(|throw| PieceId(throw.piece)).collect();
                self.top_roll_mut()?.void(&units);
                for unit in units {
                    let glare = Lasting::new(sai, Modifier::Hypnotized, Subject::Unit(unit), Until::TurnOf(seat));
                    self.begin(Lasting { tether: Some(piece), ..glare });
                }
            }
            // The glaring unit has gone.
            Delayed::Hypnotize => {}
        }
        Ok(())
    }
}
