//! Which spells can be announced, at what, and how many times over.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::referee::{Flow, Halt, Referee};
use super::step::wounds;
use super::{About, Army, Board, Casting, Choice, DragonId, PieceId, Pieces, Place, SpellList, State, TerrainId};
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Aim, Breed, Elements, FIVE_ELEMENTS, Modifier, Species, SpellId};
use crate::dragon_dice::roll::Price;
use crate::game::Prompt;

/// One legal target of a spell.
pub struct Aimed {
    pub target: Choice,
    /// The castings that make sense on it, money aside.
    pub times: RangeInclusive<u16>,
    colours: Elements,
}

impl Aimed {
    pub fn price(&self, spell: SpellId, times: u16) -> Price {
        Price { points: spell.cost * times, colours: self.colours, ..Price::of(spell) }
    }
}

const MANY: u16 = 99;

impl Board {
    pub fn castable(&self, list: &SpellList, budget: &Budget) -> Vec<SpellId> {
        let left = list.magic.most_in_all().saturating_sub(list.spent());
        if left == 0 || !self.exists(list.army) {
            return Vec::new();
        }
        let (colours, casters) = (list.magic.colours(), list.magic.casters());
        let allowed = |spell: &SpellId| {
            let row = spell.row();
            usize::from(row.cost) <= left
                && row.species.is_none_or(|species| casters.contains(species))
                && (row.reserve || list.army.place != Place::Reserve)
                && (row.cantrip || !list.cantrip)
                && !row.elements().is_disjoint(colours)
                && row.target.is_some()
                && list.affords(Price::of(*spell), budget)
        };
        // The caster's own army is there, and so are the terrains.
        let has_a_target = |&spell: &SpellId| {
            (matches!(spell.target, Some(Aim::AnyArmy | Aim::Terrain))
                && list.castings.iter().all(|casting| casting.spell != spell))
                || !self.aims(list, spell, budget).is_empty()
        };
        SpellId::all().filter(allowed).filter(has_a_target).collect()
    }

    /// Whether a spell of this army's may be aimed at that one, or at its units.
    fn exposed(&self, caster: Army, spell: SpellId, army: Army) -> bool {
        let out_of_reach = caster.place == Place::Reserve && self.rules.switches().reserve_casts_only_on_its_own;

        army.seat == caster.seat
            || !(out_of_reach || self.shields(army, spell, caster.seat) || self.under(army, Modifier::Hidden).is_some())
    }

    /// The targets that are legal, not yet chosen for this spell, and affordable.
    pub fn aims(&self, list: &SpellList, spell: SpellId, budget: &Budget) -> Vec<Aimed> {
        budget.record(4 * self.pieces.len() * self.players.len());
        let Some(aim) = spell.target else { return Vec::new() };
        let targeting = Targeting { board: self, list, spell };
        let is_base = |aimed: &Aimed| *aimed.times.start() == 1 && aimed.colours == spell.elements();
        let mut aims = targeting.legal(aim);
        aims.retain(|aimed| {
            !targeting.is_taken(aimed.target)
                && !aimed.times.is_empty()
                && (is_base(aimed) || list.affords(aimed.price(spell, *aimed.times.start()), budget))
        });
        aims
    }

    /// How many more castings would kill the target, for a spell that wounds one unit. None if it needs no more.
    pub fn castings_to_kill(&self, list: &SpellList, spell: SpellId, target: Choice) -> Option<u16> {
        if !wounds(spell) {
            return None;
        }
        let unit = target.piece()?;
        self.die(unit).health.checked_sub(list.damage_to(unit)).filter(|&short| short > 0)
    }

    /// A casting's own target, or its twin, if the list can take it.
    pub(super) fn aim_like(&self, list: &SpellList, casting: &Casting, budget: &Budget) -> Option<Aimed> {
        let is_like = |aimed: &Aimed| match (aimed.target, casting.target) {
            (Choice::Piece(one), Choice::Piece(other)) => self.likeness(one) == self.likeness(other),
            (one, other) => one == other,
        };
        self.aims(list, casting.spell, budget).into_iter().find(is_like)
    }

    /// One of the list's castings with so many more, if that is legal and affordable.
    pub fn increased(&self, list: &SpellList, at: usize, more: u16, budget: &Budget) -> Option<Casting> {
        let (casting, others) = (&list.castings[at], list.without(at));
        let (aimed, times) = (self.aim_like(&others, casting, budget)?, casting.times + more);
        if !casting.is_simple() || !aimed.times.contains(&times) {
            return None;
        }
        let price = aimed.price(casting.spell, times);
        others.affords(price, budget).then(|| Casting { times, price, ..casting.clone() })
    }

    /// Where a spell can take its target. Most take it nowhere.
    pub fn spell_destinations(&self, spell: SpellId, target: Choice) -> Vec<Place> {
        match (spell.target, target) {
            (Some(Aim::OwnAmazons(_)), Choice::Army(army)) => self.places_to_join(army, Some(Species::Amazons)),
            (Some(Aim::OwnUnitToArmy), Choice::Piece(unit)) => self.places_to_join(self.army_of(unit), None),
            (_, Choice::Dragon(dragon)) => {
                self.terrain_ids().map(Place::At).filter(|&place| place != self[dragon].place).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The other terrains at which the player has an army, or one with this species.
    fn places_to_join(&self, army: Army, species: Option<Species>) -> Vec<Place> {
        let welcomes = |&other: &Army| other != army && species.is_none_or(|species| self.has(other, species));
        self.armies_at_terrains(army.seat).filter(welcomes).map(|other| other.place).collect()
    }

    fn rallying(&self, army: Army) -> impl Iterator<Item = PieceId> + '_ {
        self.kindred(army, Species::Amazons).filter(|&unit| self.can_leave(unit))
    }
}

impl State {
    /// The castings that would kill the target, or as many of them as the list can pay for. For other spells, one.
    pub fn most_castings(&self, spell: SpellId, target: Choice, budget: &Budget) -> Option<u16> {
        let list = self.spell_list()?;
        let lethal = self.board.castings_to_kill(list, spell, target).unwrap_or(1);
        (1..=lethal).rfind(|&times| list.can_pay_for(spell, times, budget))
    }
}

/// Finds the targets of one spell.
#[derive(Clone, Copy)]
struct Targeting<'a> {
    board: &'a Board,
    list: &'a SpellList,
    spell: SpellId,
}

impl Targeting<'_> {
    fn legal(self, aim: Aim) -> Vec<Aimed> {
        let (board, caster, seat) = (self.board, self.list.army, self.list.army.seat);
        let enemies = || board.enemy_armies(seat).filter(|&army| board.exposed(caster, self.spell, army));
        let anyone = || board.armies(seat).chain(enemies());
        let at_terrain = |army: &Army| army.place != Place::Reserve;
        let army = |army: Army| self.plain(Choice::Army(army));
        let terrain = |terrain: TerrainId| self.plain(Choice::Place(Place::At(terrain)));
        let can_leave = |species| move |army: &Army| !board.places_to_join(*army, species).is_empty();
        match aim {
            Aim::EnemyArmy => enemies().map(army).collect(),
            Aim::AnyArmy => anyone().map(army).collect(),
            Aim::ArmyWith(species) => anyone().filter(|&army| board.has(army, species)).map(army).collect(),
            Aim::Terrain => board.terrain_ids().map(terrain).collect(),
            Aim::OpenTerrain => board.terrain_ids().filter(|&terrain| board[terrain].face < 8).map(terrain).collect(),
            Aim::EnemyUnit => {
                let units = self.distinct(enemies().flat_map(|army| board.units(army)));
                units.map(|unit| self.plain(Choice::Piece(unit))).collect()
            }
            Aim::EnemyHealth(each) => self.by_health(enemies(), each),
            Aim::EnemyHealthAtTerrain(each) => self.by_health(enemies().filter(at_terrain), each),
            Aim::AnyHealthAtTerrain(each) => self.by_health(anyone().filter(at_terrain), each),
            Aim::EnemyDead(each) => {
                self.by_health(board.rivals(seat).map(|seat| Army { seat, place: Place::Dead }), each)
            }
            Aim::OwnDua => vec![army(caster.beside(Place::Dead))],
            Aim::OwnDead => {
                self.distinct(board.units(caster.beside(Place::Dead))).map(|unit| self.whole(unit)).collect()
            }
            Aim::PooledDragonkin => {
                self.distinct(board.units(caster.beside(Place::Pool))).map(|unit| self.whole(unit)).collect()
            }
            Aim::OwnUnitToArmy => {
                let units = board.armies_at_terrains(seat).filter(can_leave(None)).flat_map(|army| board.movable(army));
                self.distinct(units).map(|unit| Aimed { times: 1..=1, ..self.plain(Choice::Piece(unit)) }).collect()
            }
            Aim::OwnAmazons(each) => {
                let rally = |from: Army| Aimed {
                    times: 1..=(board.rallying(from).count() as u16).div_ceil(each),
                    ..army(from)
                };
                board.armies_at_terrains(seat).filter(can_leave(Some(Species::Amazons))).map(rally).collect()
            }
            Aim::OwnDragonkin => {
                let kin = self.distinct(board.armies(seat).flat_map(|army| board.kindred(army, Species::Dragonkin)));
                let promotions = kin.filter_map(|unit| self.promotion(unit, Place::Pool));
                promotions
                    .filter(|aimed| *aimed.times.start() == 1)
                    .map(|aimed| Aimed { times: 1..=1, ..aimed })
                    .collect()
            }
            Aim::Eldarim => {
                let eldarim = self.distinct(anyone().flat_map(|army| board.kindred(army, Species::Eldarim)));
                eldarim.filter_map(|unit| self.promotion(unit, Place::Dead)).collect()
            }
            Aim::BuriedMinor => {
                board.minors_of(caster.beside(Place::Buried)).map(|minor| self.plain(Choice::Minor(minor))).collect()
            }
            Aim::Dragon => {
                let dragons = board.summonable(|dragon| dragon.die.breed != Breed::White);
                dragons.map(|dragon| summons(dragon, board[dragon].answers_to())).collect()
            }
            Aim::WhiteDragon => {
                let dragons = board.summonable(|dragon| dragon.die.breed == Breed::White);
                dragons.map(|dragon| summons(dragon, FIVE_ELEMENTS)).collect()
            }
        }
    }

    /// A unit stays on offer until the damage that is aimed at it could kill it.
    fn is_taken(self, target: Choice) -> bool {
        self.list.has(self.spell, target) && self.board.castings_to_kill(self.list, self.spell, target).is_none()
    }

    fn plain(self, target: Choice) -> Aimed {
        Aimed { target, times: 1..=if self.spell.stacks { MANY } else { 1 }, colours: self.spell.elements() }
    }

    /// The caster may aim two spells at one unit, or at it and its twin.
    fn distinct(self, units: impl Iterator<Item = PieceId>) -> impl Iterator<Item = PieceId> {
        let free = units.filter(|&unit| !self.is_taken(Choice::Piece(unit)));
        let (named, others): (Pieces, Pieces) = free.partition(|&unit| self.list.names(unit));
        self.board.distinct(others).into_iter().chain(named)
    }

    /// Each casting reaches so much health, from the smallest unit to the whole army.
    fn by_health(self, armies: impl Iterator<Item = Army>, each: u16) -> Vec<Aimed> {
        let board = self.board;
        let aimed = |army: Army| {
            let smallest = board.units(army).map(|unit| board.die(unit).health).min()?;
            let times = smallest.div_ceil(each)..=board.health(board.units(army)).div_ceil(each);
            Some(Aimed { times, ..self.plain(Choice::Army(army)) })
        };
        armies.filter_map(aimed).collect()
    }

    /// One casting for each of a unit's health, in its own colours. An Amazon takes any.
    fn whole(self, unit: PieceId) -> Aimed {
        let die = self.board.die(unit);
        let colours = if die.is(Species::Amazons) { self.spell.elements() } else { die.elements };
        Aimed { target: Choice::Piece(unit), times: die.health..=die.health, colours }
    }

    /// One casting for each health that a unit gains, in its own colours.
    fn promotion(self, unit: PieceId, from: Place) -> Option<Aimed> {
        let board = self.board;
        let spares = board.kindred(board.army_of(unit).beside(from), board.die(unit).species?);
        let gains = spares.map(|spare| board.gain(Choice::Swap(unit, spare))).filter(|&gain| gain > 0);
        let (least, most) = gains.minmax().into_option()?;
        Some(Aimed { target: Choice::Piece(unit), times: least..=most, colours: board.die(unit).elements })
    }
}

fn summons(dragon: DragonId, colours: Elements) -> Aimed {
    Aimed { target: Choice::Dragon(dragon), times: 1..=1, colours }
}

impl Referee<'_> {
    pub(super) fn ask_casting(&self, list: &SpellList, spell: SpellId) -> Flow<Casting> {
        let (seat, board) = (list.army.seat, &*self.board);
        let aims = board.aims(list, spell, self.budget);
        let target = self.ask_one(seat, About::SpellTarget.by(spell), aims.iter().map(|aimed| aimed.target))?;
        let aimed = aims.iter().find(|aimed| aimed.target == target).ok_or(Halt::Broken("the spell has no target"))?;
        let affordable = aimed.times.clone().take_while(|&times| list.affords(aimed.price(spell, times), self.budget));
        let times = self
            .ask_one(seat, About::Times(spell).by(spell), affordable.map(Choice::Number))?
            .number()
            .ok_or(Halt::Broken("the spell cannot be paid for"))?;
        let mut casting =
            Casting { spell, times, target, units: Pieces::new(), to: None, price: aimed.price(spell, times) };
        let destination = || self.ask_destination(seat, spell.into(), board.spell_destinations(spell, target));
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
                    let likeness = (board.likeness(unit), list.names(unit).then_some(unit));
                    (Choice::Piece(unit), board.die(unit).health, likeness)
                };
                let units = board.units(army).sorted_by_key(|&unit| list.names(unit));
                let prompt = Prompt::up_to(seat, About::Victims { own }.by(spell), each * times, units.map(offer));
                casting.units = self.ask_pieces(if own { prompt.at_least_one() } else { prompt.in_full() })?;
            }
            (Some(Aim::OwnAmazons(each)), Choice::Army(army)) => {
                let to = destination()?;
                let prompt = self.by_count(
                    seat,
                    About::Movers { from: army.place, to }.by(spell),
                    each * times,
                    board.rallying(army),
                );
                (casting.to, casting.units) = (Some(to), self.ask_pieces(prompt.at_least_one())?);
            }
            (Some(Aim::OwnUnitToArmy), _) | (_, Choice::Dragon(_)) => casting.to = Some(destination()?),
            _ => {}
        }
        Ok(casting)
    }
}
