//! A march: an optional maneuver, then an optional action.

use smallvec::SmallVec;

use super::referee::{Flow, Halt, Referee};
use super::{
    About, Army, Board, Choice, Deed, Event, Lasting, Pieces, Place, Roll, Step, Subject, TerrainId, Topic, Until,
};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Ability, EighthFace, Kind, Kinds, MinorFace, Modifier, Species};
use crate::dragon_dice::roll::Purpose;
use crate::game::{Outcome, Prompt, Seat};

impl Board {
    /// The armies that this one may attack with melee or missile.
    pub fn targets(&self, army: Army, kind: Kind) -> SmallVec<[Army; 4]> {
        if kind == Kind::Melee {
            return self.facing(army).collect();
        }
        let tower = self.wields(army, EighthFace::Tower);
        let in_range = |target: &Army| match (army.place, target.place) {
            _ if tower => true,
            (Place::At(from), Place::At(to)) => from.reaches(to),
            (Place::Reserve, Place::At(to)) => to == TerrainId::FRONTIER || to == TerrainId::home_of(army.seat),
            _ => false,
        };
        self.enemy_armies(army.seat)
            .filter(in_range)
            .filter(|&target| self.under(target, Modifier::Hidden).is_none())
            .collect()
    }

    /// The faces that a maneuver can turn a terrain to, the higher first.
    pub(super) fn next_faces(&self, terrain: TerrainId) -> impl Iterator<Item = u8> + use<> {
        let shown = self[terrain].face;
        (1..=8).rev().filter(move |face| shown == 0 || shown.abs_diff(*face) == 1)
    }

    /// The actions that the ground allows, whether or not they have a target.
    pub fn actions(&self, army: Army) -> Kinds {
        let Some(terrain) = army.place.terrain() else {
            let shooters = self.rules.switches().amazons_shoot_from_reserve && self.has(army, Species::Amazons);
            let casters = !shooters || self.units(army).any(|unit| !self.die(unit).is(Species::Amazons));
            return match (shooters, casters) {
                (true, true) => Kind::Missile | Kind::Magic,
                (true, false) => Kind::Missile.into(),
                (false, _) => Kind::Magic.into(),
            };
        };
        let own = match self[terrain].holder {
            Some(holder) if holder == army.seat => Kind::Melee | Kind::Missile | Kind::Magic,
            Some(_) => Kind::Melee.into(),
            None => self.action_on(terrain, self[terrain].face).into_iter().collect(),
        };
        let lent = self.minor_with(army).map(|minor| self[minor].face).filter(|&face| self.rules.has(face));
        own | lent.and_then(MinorFace::action).into_iter().collect::<Kinds>()
    }
}

impl Referee<'_> {
    fn action_deeds(&self, army: Army) -> impl Iterator<Item = Deed> + '_ {
        let possible = move |&kind: &Kind| kind == Kind::Magic || !self.board.targets(army, kind).is_empty();
        self.board.actions(army).iter().filter(possible).map(Deed::Act)
    }

    fn ask_target(&self, army: Army, deed: Deed) -> Flow<Option<Army>> {
        let Deed::Act(kind @ (Kind::Melee | Kind::Missile)) = deed else { return Ok(None) };
        let targets = || self.board.targets(army, kind).into_iter().map(Choice::Army);
        Ok(self.ask_among(army.seat, About::Target(army, kind), targets)?.army())
    }

    pub(super) fn march(&mut self, first: Option<Place>) -> Flow {
        let seat = self.board.marcher;
        let choices = || {
            let mut choices = Vec::with_capacity(12);
            for army in self.board.armies(seat).filter(|army| Some(army.place) != first) {
                if self.board.under(army, Modifier::Mire).is_some() {
                    choices.push(Choice::Do(army.place, Deed::March));
                } else {
                    let deeds = self.opening_deeds(army).into_iter().chain(self.action_deeds(army));
                    choices.extend(deeds.map(|deed| Choice::Do(army.place, deed)));
                }
            }
            let any_march = !choices.is_empty();
            choices.push(Choice::Pass);
            choices.extend(any_march.then_some(Choice::EndTurn));
            choices
        };
        let reserves = Step::Reserves { retreating: false, flown: Pieces::new(), arrived: Pieces::new() };
        let (army, deed) = match self.ask_among(seat, About::March { second: first.is_some() }, choices)? {
            Choice::Do(place, deed) => (Army { seat, place }, deed),
            Choice::EndTurn => return Ok(()),
            _ => {
                self.then(reserves);
                return Ok(());
            }
        };
        let target = self.ask_target(army, deed)?;
        self.clear_disaster(army);
        self.then(Step::Deed { army, deed, target });
        self.then(Step::Tidy);
        self.then(if first.is_none() { Step::March(Some(army.place)) } else { reserves });
        Ok(())
    }

    pub(super) fn mired(&mut self, army: Army) -> Flow {
        let roll = self.top_roll()?;
        let (source, health) =
            (roll.source.ok_or(Halt::Broken("the roll is not for Mire"))?, roll.totals[Kind::Maneuver]);
        let prompt = self.by_health(army.seat, About::Rollers.by(source), health, self.board.units(army));
        let free = self.ask_rollers(prompt)?;
        self.rolls.pop();
        for unit in self.board.units(army).filter(|unit| !free.contains(unit)).collect::<Pieces>() {
            self.begin(Lasting::new(source, Modifier::Mired, Subject::Unit(unit), Until::EndOfMarch));
        }
        Ok(())
    }

    pub(super) fn choose_deed(&mut self, army: Army) -> Flow {
        let source = self.board.under(army, Modifier::Mire);
        self.offer_deeds(army, source, self.opening_deeds(army))
    }

    pub(super) fn action(&mut self, army: Army, may_maneuver: bool) -> Flow {
        self.offer_deeds(army, None, may_maneuver.then_some(Deed::Maneuver))
    }

    /// The army does one of `opening`, or takes an action, or does nothing.
    fn offer_deeds(&mut self, army: Army, source: Option<Source>, opening: impl IntoIterator<Item = Deed>) -> Flow {
        if !self.board.exists(army) {
            return Ok(());
        }
        let deeds = opening.into_iter().chain(self.action_deeds(army));
        if let Choice::Do(_, deed) = self.may_pick(
            army.seat,
            Topic { about: About::Action(army), source },
            deeds.map(|deed| Choice::Do(army.place, deed)),
        )? {
            let target = self.ask_target(army, deed)?;
            self.then(Step::Deed { army, deed, target });
        }
        Ok(())
    }

    pub(super) fn deed(&mut self, army: Army, deed: Deed, target: Option<Army>) -> Flow {
        if matches!(deed, Deed::Act(_)) {
            // What Wall of Thorns left over is no part of the action.
            self.board.wounds.clear();
        }
        match (deed, target) {
            _ if !self.board.exists(army) => {}
            (Deed::March, _) => {
                let source = self.board.under(army, Modifier::Mire).ok_or(Halt::Broken("the army is under no Mire"))?;
                self.tell(|| Event::Marched { army, deed, target });
                self.roll(Roll::new(army, Purpose::Plain(Kind::Maneuver)).by(source));
                self.then(Step::Mired(army));
                self.then(Step::ChooseDeed(army));
            }
            (Deed::Maneuver, _) => self.maneuver(army)?,
            (Deed::Act(Kind::Magic), _) => {
                self.tell(|| Event::Marched { army, deed, target });
                self.magic_action(Roll::magic(&self.board, army));
            }
            (Deed::Act(kind), Some(foe)) => {
                self.tell(|| Event::Marched { army, deed, target });
                self.attack(Roll::attack(&self.board, army, foe, kind));
            }
            (Deed::Act(_), None) => {}
            (Deed::BringMinor | Deed::RerollMinor | Deed::BuryMinor | Deed::Charge(_), _) => {
                self.minor_deed(army, deed)?;
            }
        }
        Ok(())
    }

    fn maneuver(&mut self, army: Army) -> Flow {
        let rivals: Vec<Army> = self.board.facing(army).collect();
        let contest = |rival: &Army| Prompt::one(rival.seat, About::Contest(army).into(), [Choice::Yes, Choice::Pass]);
        let answers = self.ask_each(rivals.iter().map(contest))?;
        let opposing: Vec<Army> = rivals
            .iter()
            .zip(answers)
            .filter(|(_, picked)| picked[..] == [Choice::Yes])
            .map(|(&rival, _)| rival)
            .collect();
        self.tell(|| Event::Marched { army, deed: Deed::Maneuver, target: None });
        self.tell(|| Event::Contested { by: opposing.iter().map(|rival| rival.seat).collect() });
        if opposing.is_empty() {
            self.then(Step::TurnTerrain(army));
        } else {
            self.contest(Roll::new(army, Purpose::Maneuver), &opposing);
        }
        self.then(Step::Action { army, may_maneuver: false });
        Ok(())
    }

    pub(super) fn contest(&mut self, roll: Roll, opposing: &[Army]) {
        let army = roll.army;
        self.roll(roll);
        for &rival in opposing {
            self.roll(Roll::new(rival, Purpose::CounterManeuver));
        }
        self.then(Step::JudgeManeuver { army, rivals: opposing.len() as u8 });
    }

    pub(super) fn judge_maneuver(&mut self, army: Army, rivals: u8) -> Flow {
        let best = self.best_maneuver(rivals)?;
        let own = self.take_roll()?.totals[Kind::Maneuver];
        let icy = self.board.effects_on(army).any(|effect| matches!(effect.modifier, Modifier::Ice(_)));
        if own > best || (own == best && !icy) {
            self.then(Step::TurnTerrain(army));
        } else {
            self.tell(|| Event::ManeuverFailed(army));
        }
        Ok(())
    }

    /// Takes the top rolls, and gives the most maneuvers among them.
    pub(super) fn best_maneuver(&mut self, rolls: u8) -> Flow<u16> {
        (0..rolls).try_fold(0, |best, _| Ok(self.take_roll()?.totals[Kind::Maneuver].max(best)))
    }

    pub(super) fn turn_terrain(&mut self, army: Army) -> Flow {
        let Some(terrain) = army.place.terrain() else { return Ok(()) };
        if !self.board.exists(army) {
            return Ok(());
        }
        let die = self.board[terrain].die;
        let mut faces: SmallVec<[u8; 2]> = self.board.next_faces(terrain).collect();
        if let Some(chosen) = self.chosen_face.filter(|chosen| chosen.army == army && faces.contains(&chosen.face)) {
            faces.retain(|face| *face == chosen.face);
        }
        let faces = faces.into_iter().map(Choice::Face);
        let Choice::Face(face) = self.ask_one(army.seat, About::Direction(terrain), faces)? else {
            return Err(Halt::Broken("the terrain has no face to turn to"));
        };
        let wins = face == 8 && self.board.captures(army.seat) > 0;
        let is_castle = die.is_known() && die.eighth == EighthFace::Castle && self.board.rules.has(die.eighth);
        let is_castle = is_castle && face == 8 && !wins;
        let powers: &[EighthFace] = if is_castle { &EighthFace::BASIC } else { &[] };
        let power =
            self.ask_one(army.seat, About::Castle.by(EighthFace::Castle), powers.iter().copied().map(Choice::Power))?;

        self.turn(terrain, face, (face == 8).then_some(army.seat));
        if let Choice::Power(power) = power {
            self.board[terrain].castle = Some(power);
            self.tell(|| Event::CastleBecame(power));
        }
        if wins {
            self.finish(Outcome::Won(army.seat));
        }
        self.thorns(army);
        Ok(())
    }

    /// What a maneuver does to a terrain.
    pub(super) fn turn(&mut self, terrain: TerrainId, face: u8, captor: Option<Seat>) {
        self.set_face(terrain, face, None);
        self.expire(|effect| effect.until == Until::TerrainTurns && effect.on == Subject::Terrain(terrain));
        if let Some(seat) = captor {
            let army = Army::at(seat, terrain);
            self.board[terrain].holder = captor;
            self.tell(|| Event::Captured(army));
            if let Some(minor) = self.board.minor_with(army) {
                self.move_minor(minor, Place::Buried);
            }
        }
    }

    fn thorns(&mut self, army: Army) {
        let wall = |effect: &Lasting| match effect.modifier {
            Modifier::Thorns(damage) => Some((effect.source, damage.saturating_mul(effect.times))),
            _ => None,
        };
        if let Some((source, damage)) =
            self.board.effects_on(army).filter_map(wall).reduce(|all, more| (all.0, all.1.saturating_add(more.1)))
        {
            self.roll(Roll::new(army, Purpose::Plain(Kind::Melee)).by(source));
            self.then(Step::Wound { damage, source });
        }
    }
}

impl Deed {
    pub fn charge_ability(kind: Kind) -> Ability {
        if kind == Kind::Missile { Ability::JavelinCharge } else { Ability::KukriCharge }
    }
}
