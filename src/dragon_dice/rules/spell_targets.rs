//! Which spells can be announced, at what, and how many times over.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::referee::{Flow, Halt, Referee};
use super::*;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::*;
use crate::dragon_dice::roll::Bill;
use crate::game::Prompt;

/// One legal target of a spell.
pub struct Aimed {
    pub target: Choice,
    /// The castings that make sense on it, money aside.
    pub times: RangeInclusive<u16>,
    colours: Elements,
}

impl Aimed {
    pub fn bill(&self, spell: SpellId, times: u16) -> Bill {
        Bill { points: spell.cost * times, colours: self.colours, ..Bill::of(spell) }
    }
}

const MANY: u16 = 99;

impl Board {
    pub fn castable(&self, conjuring: &Conjuring, budget: &Budget) -> Vec<SpellId> {
        if !self.exists(conjuring.army) {
            return Vec::new();
        }
        let colours = conjuring.purse.colours();
        let allowed = |spell: &SpellId| {
            (spell.reserve || conjuring.army.place != Place::Reserve)
                && (spell.cantrip || !conjuring.cantrip)
                && !spell.elements().is_disjoint(colours)
                && spell.target.is_some()
                && conjuring.affords(Bill::of(*spell), budget)
        };
        SpellId::all().filter(allowed).filter(|&spell| !self.aims(conjuring, spell, budget).is_empty()).collect()
    }

    /// Whether a spell of this army's may be aimed at that one, or at its units.
    fn exposed(&self, caster: Army, spell: SpellId, army: Army) -> bool {
        let out_of_reach = caster.place == Place::Reserve && self.rules.reserve_casts_only_on_its_own();

        army.seat == caster.seat
            || !(out_of_reach || self.shields(army, spell, caster.seat) || self.under(army, Modifier::Hidden).is_some())
    }

    /// The targets that are legal, not yet chosen for this spell, and affordable.
    pub fn aims(&self, conjuring: &Conjuring, spell: SpellId, budget: &Budget) -> Vec<Aimed> {
        budget.record(4 * self.pieces.len() * self.players.len());
        let (caster, seat) = (conjuring.army, conjuring.army.seat);
        let Some(aim) = spell.target else { return Vec::new() };
        let taken = |target: Choice| {
            conjuring.castings.iter().any(|casting| casting.spell == spell && casting.target == target)
        };
        let most = if spell.stacks { MANY } else { 1 };
        let plain = |target: Choice| Aimed { target, times: 1..=most, colours: spell.elements() };
        let enemies = || self.enemy_armies(seat).filter(|&army| self.exposed(caster, spell, army));
        let anyone = || self.armies(seat).chain(enemies());
        let at_terrain = |army: &Army| army.place != Place::Reserve;
        let each_unit = |units: &mut dyn Iterator<Item = PieceId>| {
            // The caster may aim two spells at one unit, or at it and its twin.
            let (named, others): (Pieces, Pieces) =
                units.filter(|&unit| !taken(Choice::Piece(unit))).partition(|&unit| conjuring.names(unit));
            self.distinct(others).into_iter().chain(named)
        };
        let of_element = |unit: PieceId, times: RangeInclusive<u16>| Aimed {
            target: Choice::Piece(unit),
            times,
            colours: self.die(unit).elements,
        };
        let by_health = |army: Army, each: u16| {
            let smallest = self.units(army).map(|unit| self.die(unit).health).min()?;
            Some(Aimed {
                times: smallest.div_ceil(each)..=self.health(self.units(army)).div_ceil(each),
                ..plain(Choice::Army(army))
            })
        };
        let promotable = |unit: PieceId, from: Place| {
            let spares = self.kindred(self.army_of(unit).beside(from), self.die(unit).species?);
            let gains = spares.map(|spare| self.gain(Choice::Swap(unit, spare))).filter(|&gain| gain > 0);
            gains.minmax().into_option().map(|(least, most)| of_element(unit, least..=most))
        };
        let whole = |unit: PieceId| of_element(unit, self.die(unit).health..=self.die(unit).health);
        let mut aims: Vec<Aimed> = match aim {
            Aim::EnemyArmy => enemies().map(Choice::Army).map(plain).collect(),
            Aim::AnyArmy => anyone().map(Choice::Army).map(plain).collect(),
            Aim::ArmyWith(species) => {
                anyone().filter(|&army| self.has(army, species)).map(Choice::Army).map(plain).collect()
            }
            Aim::Terrain | Aim::OpenTerrain => {
                let open = self.terrain_ids().filter(|&terrain| aim == Aim::Terrain || self[terrain].face < 8);
                open.map(|terrain| plain(Choice::Place(Place::At(terrain)))).collect()
            }
            Aim::EnemyUnit => {
                each_unit(&mut enemies().flat_map(|army| self.units(army))).map(Choice::Piece).map(plain).collect()
            }
            Aim::EnemyHealth(each) => enemies().filter_map(|army| by_health(army, each)).collect(),
            Aim::EnemyHealthAtTerrain(each) => {
                enemies().filter(at_terrain).filter_map(|army| by_health(army, each)).collect()
            }
            Aim::AnyHealthAtTerrain(each) => {
                anyone().filter(at_terrain).filter_map(|army| by_health(army, each)).collect()
            }
            Aim::EnemyDead(each) => {
                self.rivals(seat).filter_map(|seat| by_health(Army { seat, place: Place::Dead }, each)).collect()
            }
            Aim::OwnDua => vec![plain(Choice::Army(caster.beside(Place::Dead)))],
            Aim::OwnDead => {
                let any_colour = |unit: PieceId| Aimed { colours: spell.elements(), ..whole(unit) };
                let dead = each_unit(&mut self.units(caster.beside(Place::Dead)));
                dead.map(|unit| if self.die(unit).is(Species::Amazons) { any_colour(unit) } else { whole(unit) })
                    .collect()
            }
            Aim::PooledDragonkin => each_unit(&mut self.units(caster.beside(Place::Pool))).map(whole).collect(),
            Aim::OwnUnitToArmy => {
                let from = self.armies_at_terrains(seat).filter(|&army| !self.havens(army, None).is_empty());
                each_unit(&mut from.flat_map(|army| self.movable(army)))
                    .map(|unit| Aimed { times: 1..=1, ..plain(Choice::Piece(unit)) })
                    .collect()
            }
            Aim::OwnAmazons(each) => {
                let from =
                    self.armies_at_terrains(seat).filter(|&army| !self.havens(army, Some(Species::Amazons)).is_empty());
                let rally = |army: Army| Aimed {
                    times: 1..=(self.rallying(army).count() as u16).div_ceil(each),
                    ..plain(Choice::Army(army))
                };
                from.map(rally).collect()
            }
            Aim::OwnDragonkin => {
                let kin = each_unit(&mut self.armies(seat).flat_map(|army| self.kindred(army, Species::Dragonkin)));
                kin.filter_map(|unit| promotable(unit, Place::Pool))
                    .filter(|aimed| *aimed.times.start() == 1)
                    .map(|aimed| Aimed { times: 1..=1, ..aimed })
                    .collect()
            }
            Aim::Eldarim => each_unit(&mut anyone().flat_map(|army| self.kindred(army, Species::Eldarim)))
                .filter_map(|unit| promotable(unit, Place::Dead))
                .collect(),
            Aim::BuriedMinor => self.minors_of(caster.beside(Place::Buried)).map(Choice::Minor).map(plain).collect(),
            Aim::Dragon | Aim::WhiteDragon => {
                let fits = |dragon: &Dragon| (dragon.die.breed == Breed::White) == (aim == Aim::WhiteDragon);
                let summons = |dragon: DragonId| {
                    let Dragon { die, place, .. } = self[dragon];
                    let colours =
                        if aim == Aim::WhiteDragon { FIVE_ELEMENTS } else { die.answers_to(place == Place::Pool) };
                    Aimed { target: Choice::Dragon(dragon), times: 1..=1, colours }
                };
                self.summonable(fits).map(summons).collect()
            }
        };
        let is_base = |aimed: &Aimed| *aimed.times.start() == 1 && aimed.colours == spell.elements();
        aims.retain(|aimed| {
            !taken(aimed.target)
                && !aimed.times.is_empty()
                && (is_base(aimed) || conjuring.affords(aimed.bill(spell, *aimed.times.start()), budget))
        });
        aims
    }

    /// The other terrains at which the player has an army, or one with this species.
    fn havens(&self, army: Army, species: Option<Species>) -> Vec<Place> {
        let welcomes = |&other: &Army| other != army && species.is_none_or(|species| self.has(other, species));
        self.armies_at_terrains(army.seat).filter(welcomes).map(|other| other.place).collect()
    }

    fn rallying(&self, army: Army) -> impl Iterator<Item = PieceId> + '_ {
        self.kindred(army, Species::Amazons).filter(|&unit| self.can_leave(unit))
    }
}

impl Referee<'_> {
    pub(super) fn ask_casting(&self, conjuring: &Conjuring, spell: SpellId) -> Flow<Casting> {
        let (seat, board) = (conjuring.army.seat, &*self.board);
        let aims = board.aims(conjuring, spell, self.budget);
        let target = self.ask_one(seat, About::SpellTarget.by(spell), aims.iter().map(|aimed| aimed.target))?;
        let aimed = aims.iter().find(|aimed| aimed.target == target).ok_or(Halt::Broken("the spell has no target"))?;
        let affordable =
            aimed.times.clone().take_while(|&times| conjuring.affords(aimed.bill(spell, times), self.budget));
        let times = self
            .ask_one(seat, About::Times(spell).by(spell), affordable.map(Choice::Number))?
            .number()
            .ok_or(Halt::Broken("the spell cannot be paid for"))?;
        let mut casting =
            Casting { spell, times, target, units: Pieces::new(), to: None, bill: aimed.bill(spell, times) };
        let destination = |places: Vec<Place>| self.ask_destination(seat, spell.into(), places);
        match (spell.target, target) {
            (
                Some(
                    Aim::EnemyHealth(each)
                    | Aim::EnemyHealthAtTerrain(each)
                    | Aim::AnyHealthAtTerrain(each)
                    | Aim::EnemyDead(each),
                ),
                Choice::Army(army),
            ) => {
                let own = army.seat == seat;
                let offer = |unit: PieceId| {
                    let likeness = (board.likeness(unit), conjuring.names(unit).then_some(unit));
                    (Choice::Piece(unit), board.die(unit).health, likeness)
                };
                let units = board.units(army).sorted_by_key(|&unit| conjuring.names(unit));
                let prompt = Prompt::up_to(seat, About::Victims { own }.by(spell), each * times, units.map(offer));
                casting.units = self.ask_pieces(if own { prompt.at_least_one() } else { prompt.in_full() })?;
            }
            (Some(Aim::OwnAmazons(each)), Choice::Army(army)) => {
                let to = destination(board.havens(army, Some(Species::Amazons)))?;
                let prompt = self.by_count(
                    seat,
                    About::Movers { from: army.place, to }.by(spell),
                    each * times,
                    board.rallying(army),
                );
                (casting.to, casting.units) = (Some(to), self.ask_pieces(prompt.at_least_one())?);
            }
            (Some(Aim::OwnUnitToArmy), Choice::Piece(unit)) => {
                casting.to = Some(destination(board.havens(board.army_of(unit), None))?)
            }
            (_, Choice::Dragon(dragon)) => casting.to = Some(destination(self.other_terrains(board[dragon].place))?),
            _ => {}
        }
        Ok(casting)
    }
}
