//! The dragon phase: targets, the dragons' rolls, breath, the army's answer, and the blows.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::death::Death;
use super::growth::Growth;
use super::referee::{Flow, Halt, Referee};

use super::*;
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::{LONGEST_CHAIN, OverBudget};
use crate::dragon_dice::catalog::*;
use crate::dragon_dice::roll::{Adjustment, Purpose};
use crate::game::{Prompt, Sums};

/// A dragon's health, and its automatic saves, come in fives.
const HIDE: u16 = 5;

/// The dragon attack at one terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Onslaught {
    pub army: Army,
    pub flights: Vec<Flight>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub dragon: DragonId,
    pub prey: Prey,
    pub faces: Vec<DragonFace>,
    /// The damage that it deals.
    pub damage: u16,
    /// The damage that it takes from Bash.
    pub wounds: u16,
    /// An SAI has slain it. It falls when the blows land.
    pub doomed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prey {
    Army,
    Dragon(DragonId),
    /// A controlled dragon, whose damage adds to its army's melee.
    Guarding,
    Nothing,
}

impl Flight {
    /// The damage that slays it, in fives.
    fn toughness(&self, board: &Board) -> u16 {
        board[self.dragon].die.might() + u16::from(!self.shows(board, DragonFace::Belly))
    }

    pub fn shows(&self, board: &Board, face: DragonFace) -> bool {
        self.faces.contains(&face) && board.rules.has(Source::Dragon(face))
    }
}

impl Onslaught {
    /// The dragons that attack the army and are still to be reckoned with.
    pub fn attackers(&self) -> impl Iterator<Item = &Flight> + Clone {
        self.flights.iter().filter(|flight| flight.prey == Prey::Army && !flight.doomed)
    }

    pub fn damage(&self) -> u16 {
        self.flights
            .iter()
            .filter(|flight| flight.prey == Prey::Army)
            .map(|flight| flight.damage)
            .fold(0, u16::saturating_add)
    }

    /// The most toughness that these totals slay. Melee and missile never add up against one dragon.
    pub fn slayable(&self, board: &Board, totals: &ByKind<u16>) -> u16 {
        let counts = self.attackers().map(|flight| flight.toughness(board)).counts().into_iter().collect_vec();
        let slain = |by_melee: Vec<usize>| {
            let melee: u16 =
                counts.iter().zip(&by_melee).map(|(&(toughness, _), &slain)| toughness * slain as u16).sum();
            let rest = counts
                .iter()
                .zip(&by_melee)
                .flat_map(|(&(toughness, all), &slain)| std::iter::repeat_n(toughness, all - slain));
            (melee <= totals[Kind::Melee] / HIDE)
                .then(|| melee + Sums::of(rest).largest_within(totals[Kind::Missile] / HIDE))
        };
        counts.iter().map(|&(_, all)| 0..=all).multi_cartesian_product().filter_map(slain).max().unwrap_or(0)
    }

    /// The steps of a budget that `slayable` may take. A dragon has one of three toughnesses.
    pub(super) fn slayable_cost(&self) -> usize {
        60 * (2 + self.attackers().count() / 3).pow(3)
    }

    /// The toughness of the toughest one that these totals could slay.
    pub fn toughest_slayable(&self, board: &Board, totals: &ByKind<u16>) -> u16 {
        let blow = totals[Kind::Melee].max(totals[Kind::Missile]) / HIDE;
        self.attackers().map(|flight| flight.toughness(board)).filter(|&toughness| toughness <= blow).max().unwrap_or(0)
    }

    pub fn toughness(&self, board: &Board) -> u16 {
        self.attackers().map(|flight| flight.toughness(board)).sum()
    }
}

impl Board {
    pub(super) fn foes_of(&self, dragon: DragonId) -> impl Iterator<Item = DragonId> + '_ {
        self.dragons_at(self[dragon].place)
            .filter(move |&other| other != dragon && self[dragon].die.attacks(&self[other].die))
    }

    /// Whether it would attack this army, with no dragon to fight and no champion to stay it.
    pub fn menaces(&self, dragon: DragonId, army: Army) -> bool {
        let stayed =
            self[dragon].held.is_some_and(|(holder, how)| how == Mastery::Control || self[holder].owner == army.seat);
        self[dragon].place == army.place && !stayed && self.foes_of(dragon).next().is_none()
    }
}

impl Referee<'_> {
    pub(super) fn current_onslaught(&self) -> Flow<&Onslaught> {
        self.onslaught.as_ref().ok_or(Halt::Broken("no dragon attack is in progress"))
    }

    pub(super) fn dragon_phase(&mut self, done: &[Place]) -> Flow {
        let seat = self.board.marcher;
        if self.board.dragons.iter().all(|dragon| !dragon.place.in_play()) {
            return Ok(());
        }
        let places = self.board.armies_at_terrains(seat).map(|army| army.place);
        let waiting = places.filter(|place| !done.contains(place) && self.board.dragons_at(*place).next().is_some());
        let Some(place) = self.ask_one(seat, About::DragonsFirst, waiting.map(Choice::Place))?.place() else {
            return Ok(());
        };
        let army = Army { seat, place };
        self.tell(|| Event::DragonsAttack(army));
        if self.board.rules.champions_roll_before_dragons() {
            for champion in self.board.kindred(army, Species::Eldarim).collect_vec() {
                self.then(Step::Champion(champion));
            }
        }
        self.then(Step::AimDragons(army));
        self.then(Step::Tidy);
        self.then(Step::Dragons([done, &[place]].concat()));
        Ok(())
    }

    fn prey_prompt(&self, dragon: DragonId) -> Ask {
        let board = &*self.board;
        let topic = About::Prey(dragon).into();
        match board[dragon].held {
            Some((holder, Mastery::Control)) => {
                let others = board.dragons_at(board[dragon].place).filter(|&other| other != dragon);
                Prompt::one(board[holder].owner, topic, others.map(Choice::Dragon).chain([Choice::Pass]))
            }
            _ => Prompt::one(board[dragon].owner, topic, board.foes_of(dragon).map(Choice::Dragon)),
        }
    }

    pub(super) fn aim_dragons(&mut self, army: Army) -> Flow {
        let dragons = self.board.dragons_at(army.place).collect_vec();
        let targets = self.ask_each(dragons.iter().map(|&dragon| self.prey_prompt(dragon)))?;
        let menaced = dragons.iter().any(|&dragon| self.board.menaces(dragon, army));
        let mut flights = Vec::new();
        for (dragon, picked) in dragons.into_iter().zip(targets) {
            let prey = match (picked.first(), self.board[dragon].held) {
                (Some(&Choice::Dragon(other)), _) => Prey::Dragon(other),
                _ if self.board.menaces(dragon, army) => Prey::Army,
                (_, Some((holder, Mastery::Control))) if menaced && self.board[holder].owner == army.seat => {
                    Prey::Guarding
                }
                _ => Prey::Nothing,
            };
            flights.push(self.roll_dragon(dragon, prey)?);
        }
        let showing = |face: DragonFace| {
            flights
                .iter()
                .filter(|flight| flight.prey == Prey::Army && flight.shows(&self.board, face))
                .map(|flight| flight.dragon)
                .collect_vec()
        };
        let (breaths, treasures) = (showing(DragonFace::Breath), showing(DragonFace::Treasure));
        self.then(Step::Breaths(breaths));
        for dragon in treasures {
            let growth = Growth::promotions(self.board[dragon].die.might(), Source::Dragon(DragonFace::Treasure));
            self.then(Step::Grow { armies: vec![army], growth });
        }
        *self.onslaught = Some(Onslaught { army, flights });
        self.then(Step::FaceDragons);
        self.then(Step::DragonBlows);
        self.then(Step::DragonsLeave);
        Ok(())
    }

    fn roll_dragon(&mut self, dragon: DragonId, prey: Prey) -> Flow<Flight> {
        let die = self.board[dragon].die.row();
        let (mut faces, mut damage, mut again) = (Vec::new(), 0_u16, prey != Prey::Nothing);
        while again {
            if faces.len() > LONGEST_CHAIN {
                return Err(OverBudget::Chain.into());
            }
            let face = die.faces[usize::from(self.dice.roll(die))];
            let counts =
                self.board.rules.has(Source::Dragon(face)) && !(prey == Prey::Guarding && face == DragonFace::Wing);
            damage = damage.saturating_add(if counts { face.damage(prey != Prey::Army) * die.might() } else { 0 });
            again = counts && face.rolls_again(prey != Prey::Army);
            faces.push(face);
        }
        self.tell(|| Event::DragonRolled { dragon, prey, faces: faces.clone(), damage });
        Ok(Flight { dragon, prey, faces, damage, wounds: 0, doomed: false })
    }

    fn breath_of(&self, dragon: DragonId) -> Elements {
        let Dragon { die, place, .. } = self.board[dragon];
        match place.terrain() {
            Some(terrain) if die.breed == Breed::White => self.board[terrain].die.elements,
            _ => die.elements,
        }
    }

    /// The marcher orders the breaths, where some bury and others do not, or where their sizes can leave other units.
    pub(super) fn next_breath(&mut self, dragons: &[DragonId]) -> Flow {
        let army = self.current_onslaught()?.army;
        let size = |dragon: DragonId| HIDE * self.board[dragon].die.might();
        let healths = self.board.units(army).map(|unit| self.board.die(unit).health).collect_vec();
        let sizes_matter = self.can_differ_apart(&healths, &dragons.iter().copied().map(size).collect_vec(), None);
        let sorts = dragons
            .iter()
            .unique_by(|&&dragon| (self.breath_of(dragon).contains(Element::Fire), sizes_matter.then(|| size(dragon))));
        let topic = About::DragonsFirst.by(Source::Dragon(DragonFace::Breath));
        if let Choice::Dragon(dragon) = self.ask_one(self.board.marcher, topic, sorts.copied().map(Choice::Dragon))? {
            self.then(Step::Breathe(dragon));
            self.then(Step::Breaths(dragons.iter().copied().filter(|&other| other != dragon).collect()));
        }
        Ok(())
    }

    pub(super) fn breathe(&mut self, dragon: DragonId) -> Flow {
        let army = self.current_onslaught()?.army;
        let (die, elements) = (self.board[dragon].die, self.breath_of(dragon));
        let mut death = Death::by(Source::Dragon(DragonFace::Breath));
        for element in elements {
            let source = Source::Breath(element);
            match Modifier::of_breath(element) {
                _ if !self.board.rules.has(source) => {}
                Some(modifier) => {
                    self.begin(Lasting::new(source, modifier, Subject::Army(army), Until::TurnOf(army.seat)))
                }
                None => death = Death { burial: Burial::UnlessSaved, ..Death::by(source) },
            }
        }
        self.harm(Some(army), HIDE * die.might(), death);
        Ok(())
    }

    pub(super) fn face_dragons(&mut self) -> Flow {
        let onslaught = self.current_onslaught()?;
        let army = onslaught.army;
        let mut roll = Roll { threat: onslaught.damage(), ..Roll::new(army, Purpose::AnswerDragons) };
        if onslaught.attackers().next().is_none() || !self.board.exists(army) {
            // The blows are still to land among the dragons, so they get a roll with nothing in it.
            self.rolls.push(roll);
            return Ok(());
        }
        let scares = |flight: &Flight, kin: PieceId| {
            let dragon = self.board[flight.dragon].die;
            !matches!(dragon.breed, Breed::Elemental | Breed::Hybrid)
                || !dragon.elements.is_disjoint(self.board.die(kin).elements)
        };
        let kin = self.board.kindred(army, Species::Dragonkin);
        let afraid: Pieces = kin.filter(|&kin| onslaught.attackers().any(|flight| scares(flight, kin))).collect();
        let courage = if self.board.rules.has(Ability::ResistFear) {
            self.board.health(self.board.kindred(army, Species::Eldarim))
        } else {
            0
        };
        let brave = self.ask_rollers(self.by_health(
            army.seat,
            About::Rollers.by(Ability::ResistFear),
            courage,
            afraid.iter().copied(),
        ))?;
        roll = roll.of(self.board.units(army).filter(|unit| !afraid.contains(unit) || brave.contains(unit)));
        for guard in onslaught.flights.iter().filter(|flight| flight.prey == Prey::Guarding) {
            roll.extra.push(Adjustment::once(
                Source::DragonAttack,
                Modifier::Add { kinds: Kind::Melee.into(), amount: guard.damage },
            ));
        }
        self.roll(roll);
        Ok(())
    }

    fn ask_slain(&self, onslaught: &Onslaught, totals: &ByKind<u16>) -> Flow<Vec<DragonId>> {
        if onslaught.slayable(&self.board, totals) == onslaught.toughness(&self.board) {
            return Ok(onslaught.attackers().map(|flight| flight.dragon).collect());
        }
        let mut slain = Vec::new();
        for (kind, source) in [(Kind::Melee, Source::Melee), (Kind::Missile, Source::Missile)] {
            let standing = onslaught.attackers().filter(|flight| !slain.contains(&flight.dragon));
            let offers =
                standing.map(|flight| (Choice::Dragon(flight.dragon), flight.toughness(&self.board), flight.dragon));
            let picked = self.ask(
                Prompt::up_to(onslaught.army.seat, About::Dragon.by(source), totals[kind] / HIDE, offers)
                    .at_least_one(),
            )?;
            slain.extend(picked.iter().filter_map(|choice| choice.dragon()));
        }
        Ok(slain)
    }

    /// All damage lands together, so the dying still deal theirs.
    pub(super) fn dragon_blows(&mut self) -> Flow {
        let (onslaught, totals) = (self.current_onslaught()?.clone(), self.top_roll()?.totals);
        let by_results = self.ask_slain(&onslaught, &totals)?;
        self.rolls.pop();
        let mut army_slew = false;
        for flight in onslaught
            .flights
            .iter()
            .filter(|flight| self.board[flight.dragon].place == onslaught.army.place)
            .collect_vec()
        {
            let from_dragons: u16 = onslaught
                .flights
                .iter()
                .filter(|other| other.prey == Prey::Dragon(flight.dragon))
                .map(|other| other.damage)
                .fold(0, u16::saturating_add);
            let deadly = HIDE * flight.toughness(&self.board);
            let by_army = flight.doomed || by_results.contains(&flight.dragon) || flight.wounds >= deadly;
            if by_army || from_dragons.saturating_add(flight.wounds) >= deadly {
                self.move_dragon(flight.dragon, Place::Pool, Source::SlainDragon);
            }
            army_slew |= by_army;
        }
        let army = onslaught.army;
        if onslaught.damage() > 0 {
            self.harm_after_saves(army, onslaught.damage().saturating_sub(totals[Kind::Save]), Source::DragonAttack);
        }
        if army_slew {
            self.then(Step::Grow { armies: vec![army], growth: Growth::promotions(u16::MAX, Source::SlainDragon) });
        }
        Ok(())
    }

    pub(super) fn dragons_leave(&mut self) -> Flow {
        let onslaught = self.onslaught.take().ok_or(Halt::Broken("no dragon attack is in progress"))?;
        for flight in onslaught.flights {
            let is_there = self.board[flight.dragon].place == onslaught.army.place;
            if flight.shows(&self.board, DragonFace::Wing) && is_there && flight.prey != Prey::Guarding {
                self.move_dragon(flight.dragon, Place::Pool, Source::Dragon(DragonFace::Wing));
            }
        }
        Ok(())
    }
}
