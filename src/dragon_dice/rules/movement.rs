//! The reserve phase, and every other way in which units change place alive.

use super::referee::{Flow, Halt, Referee};
use super::step::Pending;
use super::{About, Army, Board, Choice, DragonId, Event, PieceId, Pieces, Place, Step};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Ability, Effect, Element, Mastery, Species};
use crate::game::Seat;

impl Board {
    pub fn fliers<'s>(&'s self, army: Army, flown: &'s Pieces) -> impl Iterator<Item = PieceId> + 's {
        self.kindred(army, Species::Firewalkers).filter(|unit| self.can_leave(*unit) && !flown.contains(unit))
    }

    pub fn flight_destinations(&self, army: Army) -> Vec<Place> {
        let welcomes = |&other: &Army| {
            other != army && self.ground(other).contains(Element::Air) && self.has(other, Species::Firewalkers)
        };
        let armies = self.terrain_ids().map(|terrain| Army::at(army.seat, terrain));
        armies.filter(welcomes).map(|other| other.place).collect()
    }

    pub fn other_terrains(&self, here: Place) -> Vec<Place> {
        self.terrain_ids().map(Place::At).filter(|&place| place != here).collect()
    }
}

impl Referee<'_> {
    /// One move of the phase. Reinforcing ends with the first retreat.
    pub(super) fn reserves(&mut self, retreating: bool, flown: &Pieces, arrived: &Pieces) -> Flow {
        let seat = self.board.marcher;
        let reserve = Army { seat, place: Place::Reserve };
        let choice = self.ask_among(seat, About::Reserves, || self.reserve_choices(reserve, retreating, flown))?;
        let (army, to, source) = match choice {
            Choice::Reinforce(terrain) => (reserve, Place::At(terrain), Source::Reinforce),
            Choice::Retreat(terrain) => (Army::at(seat, terrain), Place::Reserve, Source::Retreat),
            Choice::Fly(terrain) => {
                let army = Army::at(seat, terrain);
                (
                    army,
                    self.ask_destination(seat, Ability::AirFlight.into(), self.board.flight_destinations(army))?,
                    Ability::AirFlight.into(),
                )
            }
            Choice::Ride(dragon) => return self.ride(dragon, retreating, flown, arrived),
            _ => return Ok(()),
        };
        let flying = matches!(choice, Choice::Fly(_));
        let topic = About::Movers { from: army.place, to }.by(source);
        let prompt = || {
            if flying {
                self.by_count(seat, topic, u16::MAX, self.board.fliers(army, flown)).at_least_one()
            } else {
                self.by_count(seat, topic, u16::MAX, self.board.movable(army)).at_least_one()
            }
        };
        let units: Pieces = self.ask_lazily(seat, topic, prompt)?.iter().filter_map(|choice| choice.piece()).collect();
        let (mut flown, mut arrived) = (flown.clone(), arrived.clone());
        if flying {
            flown.extend_from_slice(&units);
        } else if army == reserve {
            arrived.extend_from_slice(&units);
        }
        if army != reserve && !retreating {
            // The reinforce step ends here.
            self.end_effects_on_empty_armies();
        }
        self.then(Step::Move { units, to, source });
        self.then(Step::Reserves { retreating: army != reserve, flown, arrived });
        Ok(())
    }

    fn reserve_choices(&self, reserve: Army, retreating: bool, flown: &Pieces) -> Vec<Choice> {
        let mut choices = Vec::with_capacity(8);
        if !retreating && self.board.movable(reserve).next().is_some() {
            choices.extend(self.board.terrain_ids().map(Choice::Reinforce));
        }
        for terrain in self.board.terrain_ids() {
            let army = Army::at(reserve.seat, terrain);
            if self.board.movable(army).next().is_none() {
                continue;
            }
            choices.push(Choice::Retreat(terrain));
            if self.board.works_for(army, Ability::AirFlight)
                && self.board.fliers(army, flown).next().is_some()
                && !self.board.flight_destinations(army).is_empty()
            {
                choices.push(Choice::Fly(terrain));
            }
        }
        let is_rider = |unit: PieceId| {
            self.board[unit].owner == reserve.seat && self.board.can_leave(unit) && !flown.contains(&unit)
        };
        let has_rider =
            |&dragon: &DragonId| matches!(self.board[dragon].held, Some((unit, Mastery::Tame)) if is_rider(unit));
        choices.extend(self.board.dragon_ids().filter(has_rider).map(Choice::Ride));
        choices.push(Choice::EndTurn);
        choices
    }

    pub(super) fn ask_destination(&self, seat: Seat, source: Source, places: Vec<Place>) -> Flow<Place> {
        self.ask_one(seat, About::Destination.by(source), places.into_iter().map(Choice::Place))?
            .place()
            .ok_or(Halt::Broken("there is nowhere to go"))
    }

    fn ride(&mut self, dragon: DragonId, retreating: bool, flown: &Pieces, arrived: &Pieces) -> Flow {
        let (Some((rider, _)), from) = (self.board[dragon].held, self.board[dragon].place) else {
            return Err(Halt::Broken("the dragon has no rider"));
        };
        let to = self.ask_destination(self.board.marcher, Source::Retreat, self.board.other_terrains(from))?;
        if !retreating {
            self.end_effects_on_empty_armies();
        }
        // The dragon goes first and stays held, so the two are never parted.
        self.board[dragon].place = to;
        self.tell(|| Event::DragonMoved { dragon, to, source: Source::Retreat });
        self.then(Step::Move { units: [rider].into_iter().collect(), to, source: Source::Retreat });
        self.then(Step::Reserves {
            retreating: true,
            flown: flown.iter().copied().chain([rider]).collect(),
            arrived: arrived.clone(),
        });
        Ok(())
    }

    /// Moves those of one army that can leave, with the items that their owner sends along.
    pub(super) fn travel(&mut self, units: &[PieceId], to: Place, source: Source) -> Flow {
        let can_go = |&unit: &PieceId| {
            self.board[unit].place.in_play() && self.board[unit].place != to && self.board.can_leave(unit)
        };
        let movers: Pieces = units.iter().copied().filter(can_go).collect();
        let Some(army) = movers.first().map(|&unit| self.board.army_of(unit)) else { return Ok(()) };
        let items = self.ask_items_along(army, &movers, to)?;
        let pieces: Pieces =
            movers.into_iter().filter(|&piece| !self.board.die(piece).is_item()).chain(items).collect();
        self.shift(&pieces, to, source);
        Ok(())
    }

    /// The SAIs that take a die out of its army in the middle of a roll.
    pub(super) fn depart(&mut self, army: Army, Pending { sai, effect, x, piece }: Pending) -> Flow {
        let carriers: Pieces = self.board.movable(army).filter(|&unit| self.board.carries([unit], [piece])).collect();
        let stuck = effect == Effect::Wayfare && carriers.is_empty();
        if self.board.army_of(piece) != army || !self.board.can_leave(piece) || stuck {
            return Ok(());
        }
        let mut places = self.board.other_terrains(army.place);
        places.extend((effect != Effect::Carry && army.place != Place::Reserve).then_some(Place::Reserve));
        let Choice::Place(to) =
            self.may_pick(army.seat, About::Destination.by(sai), places.into_iter().map(Choice::Place))?
        else {
            return Ok(());
        };
        let topic = About::Movers { from: army.place, to }.by(sai);
        let mut units = match effect {
            Effect::Carry => self.ask_pieces(self.by_health(
                army.seat,
                topic,
                x,
                self.board.movable(army).filter(|&unit| unit != piece),
            ))?,
            Effect::Wayfare => self.ask_piece(army.seat, topic, carriers)?.into_iter().collect(),
            _ => Pieces::new(),
        };
        units.insert(0, piece);
        self.then(Step::Move { units, to, source: sai.into() });
        Ok(())
    }
}
