//! What a game that is read from storage or a scenario file must be like, for the referee to be safe with it.
//!
//! Everything that it names is on its board, and no list or number is larger than a game can make it.

use itertools::Itertools;

use super::step::{Death, Growth, Pending, Trial};
use super::{
    Army, Board, Casting, Choice, DragonAttack, DragonId, PieceId, Place, Prey, Roll, SpellList, State, Step, Subject,
    TerrainId, Until,
};
use crate::dragon_dice::roll::{Adjustment, Throw};
use crate::game::{Fault, Outcome, Seat};

pub const MOST_SEATS: usize = 6;
/// Every home, and the frontier.
pub const MOST_TERRAINS: usize = MOST_SEATS + 1;
/// For any one list, such as the pieces or the steps.
const MOST_IN_A_LIST: usize = 2000;
/// For the dragons, and for the minor terrains.
const MOST_DRAGONS: usize = 60;
/// For a force's size, and for a count of results or castings.
const LARGEST_NUMBER: u16 = 2000;
/// For the count on a face.
const LARGEST_COUNT: u16 = 12;

fn require(holds: bool, what: &str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::new(what)) }
}

fn all_fit<T>(items: &[T], fits: impl Fn(&T) -> bool) -> bool {
    items.len() <= MOST_IN_A_LIST && items.iter().all(fits)
}

impl Board {
    pub fn check_shape(&self) -> Result<(), Fault> {
        Shape(self).check_players()?;
        Shape(self).check_dice()
    }
}

impl State {
    pub(super) fn check_shape(&self) -> Result<(), Fault> {
        let shape = Shape(&self.board);
        self.board.check_shape()?;
        require(all_fit(&self.steps, |step| shape.step(step)), "a step names what the game does not have")?;
        require(all_fit(&self.rolls, |roll| shape.roll(roll)), "a roll names what the game does not have")?;
        require(self.dragon_attack.iter().all(|attack| shape.dragon_attack(attack)), "no such dragons attack")?;
        let fits = |(army, castings): &(Army, Vec<Casting>)| {
            shape.army(*army) && all_fit(castings, |casting| shape.casting(casting))
        };
        require(all_fit(&self.last_spells, fits), "an earlier spell names what the game does not have")?;
        require(self.replies.len() <= MOST_IN_A_LIST, "a step has too many answers")
    }
}

/// Each method says whether a value fits this board.
#[derive(Clone, Copy)]
struct Shape<'a>(&'a Board);

impl Shape<'_> {
    fn check_players(self) -> Result<(), Fault> {
        let board = self.0;
        require((2..=MOST_SEATS).contains(&board.players.len()), "a game has two to six players")?;
        require(
            board.order.iter().copied().sorted().eq(board.seats()) && self.seat(board.marcher),
            "the order of play is not its players",
        )?;
        let has_no_stranger_won = !matches!(board.outcome, Some(Outcome::Won(seat)) if !self.seat(seat));
        require(has_no_stranger_won, "the winner is not a player")?;
        let is_sized = board.players.iter().all(|player| player.size <= LARGEST_NUMBER);
        require(is_sized && board.turn < u32::MAX / 2, "a force's size or the turn is too large")?;
        let is_set_up = if board.is_real_table() {
            board.terrains.len() == board.terrain_names.len() && board.terrains.len() <= MOST_TERRAINS
        } else {
            board.terrains.len() == board.players.len() + 1
        };
        let lowest_face = u8::from(!board.is_real_table());
        require(
            is_set_up || (board.terrains.is_empty() && board.turn == 0),
            "the terrains are not a frontier and the homes",
        )?;
        for terrain in &board.terrains {
            require(
                (lowest_face..=8).contains(&terrain.face) && terrain.holder.is_none_or(|seat| self.seat(seat)),
                "a terrain has no such face or holder",
            )?;
        }
        Ok(())
    }

    fn check_dice(self) -> Result<(), Fault> {
        let board = self.0;
        let is_few =
            board.pieces.len() <= MOST_IN_A_LIST && board.dragons.len().max(board.minors.len()) <= MOST_DRAGONS;
        require(is_few, "there are more dice than a game can hold")?;
        let pieces = board.pieces.iter().map(|piece| (piece.owner, piece.place));
        let dragons = board.dragons.iter().map(|dragon| (dragon.owner, dragon.place));
        for (seat, place) in pieces.chain(dragons).chain(board.minors.iter().map(|minor| (minor.owner, minor.place))) {
            require(self.army(Army { seat, place }), "a die has no such owner or place")?;
        }
        for (holder, _) in board.dragons.iter().filter_map(|dragon| dragon.held) {
            require(self.piece(holder), "a dragon is held by no unit")?;
        }
        let are_on_something =
            all_fit(&board.effects, |effect| self.subject(effect.on) && self.pieces(effect.tether.as_slice()));
        require(are_on_something, "an effect is on nothing")?;
        let ends = |until: Until| !matches!(until, Until::TurnOf(seat) if !self.seat(seat));
        require(board.effects.iter().all(|effect| ends(effect.until)), "an effect lasts until nobody's turn")?;
        require(all_fit(&board.wounds, |wound| self.subject(wound.0)), "a wound is on nothing")
    }

    fn seat(self, seat: Seat) -> bool {
        seat.index() < self.0.players.len()
    }

    fn terrain(self, terrain: TerrainId) -> bool {
        usize::from(terrain.0) < self.0.terrains.len()
    }

    fn place(self, place: Place) -> bool {
        place.terrain().is_none_or(|terrain| self.terrain(terrain))
    }

    fn army(self, army: Army) -> bool {
        self.seat(army.seat) && self.place(army.place)
    }

    fn armies(self, armies: &[Army]) -> bool {
        armies.len() <= 1 + self.0.terrains.len() && armies.iter().all(|&army| self.army(army))
    }

    fn piece(self, piece: PieceId) -> bool {
        usize::from(piece.0) < self.0.pieces.len()
    }

    fn pieces(self, pieces: &[PieceId]) -> bool {
        all_fit(pieces, |&piece| self.piece(piece))
    }

    fn dragon(self, dragon: DragonId) -> bool {
        usize::from(dragon.0) < self.0.dragons.len()
    }

    fn subject(self, subject: Subject) -> bool {
        match subject {
            Subject::Army(army) => self.army(army),
            Subject::Terrain(terrain) => self.terrain(terrain),
            Subject::Unit(unit) => self.piece(unit),
        }
    }

    fn death(self, death: Death) -> bool {
        death.sequel.is_none_or(|(_, army)| self.army(army))
    }

    fn growth(self, growth: Growth) -> bool {
        self.pieces(growth.unit.as_slice())
    }

    fn trial(self, trial: &Trial) -> bool {
        self.pieces(&trial.units)
            && self.pieces(trial.striker.as_slice())
            && self.death(trial.death)
            && self.army(trial.by)
            && trial.outcomes.len() <= trial.units.len()
            && trial.damage <= LARGEST_NUMBER
    }

    fn sais(self, sais: &[Pending]) -> bool {
        let xs: usize = sais.iter().map(|pending| usize::from(pending.x)).sum();
        all_fit(sais, |pending| self.piece(pending.piece)) && xs <= LARGEST_NUMBER.into()
    }

    fn roll(self, roll: &Roll) -> bool {
        let is_thrown = |throw: &Throw| {
            self.piece(PieceId(throw.piece)) && throw.face.count <= LARGEST_COUNT && throw.spent <= LARGEST_NUMBER
        };
        let is_once = |adjustment: &Adjustment| adjustment.times == 1;
        self.army(roll.army)
            && self.armies(roll.foe.as_slice())
            && roll.only.iter().chain([&roll.charmed]).all(|units| self.pieces(units))
            && all_fit(&roll.throws, is_thrown)
            && roll.throws.iter().filter_map(|throw| throw.sum).map(usize::from).sum::<usize>() <= LARGEST_NUMBER.into()
            && all_fit(&roll.extra, is_once)
            && all_fit(&roll.hindrances, is_once)
            && self.sais(&roll.pending)
            && self.sais(&roll.delayed)
            && roll.bashed <= LARGEST_NUMBER
    }

    fn casting(self, casting: &Casting) -> bool {
        let has_target = match casting.target {
            Choice::Piece(piece) => self.piece(piece),
            Choice::Army(army) => self.army(army),
            Choice::Place(place) => self.place(place),
            Choice::Dragon(dragon) => self.dragon(dragon),
            Choice::Minor(minor) => usize::from(minor.0) < self.0.minors.len(),
            _ => false,
        };
        has_target
            && self.pieces(&casting.units)
            && casting.to.is_none_or(|place| self.place(place))
            && casting.times <= LARGEST_NUMBER
    }

    fn spell_list(self, list: &SpellList) -> bool {
        self.army(list.army)
            && all_fit(&list.castings, |casting| self.casting(casting))
            && list.spent().max(list.magic.rolled()) <= LARGEST_NUMBER.into()
    }

    fn dragon_attack(self, attack: &DragonAttack) -> bool {
        let has_prey = |prey: Prey| !matches!(prey, Prey::Dragon(other) if !self.dragon(other));
        self.army(attack.army)
            && attack.dragons.len() <= self.0.dragons.len()
            && attack.dragons.iter().all(|attacker| {
                self.dragon(attacker.dragon) && has_prey(attacker.prey) && attacker.damage <= LARGEST_NUMBER
            })
    }

    fn step(self, step: &Step) -> bool {
        match *step {
            Step::Opening
            | Step::RollTerrains
            | Step::BeginTurn
            | Step::Ability(_)
            | Step::Royalty
            | Step::Dragons(_)
            | Step::March(_)
            | Step::EndTurn
            | Step::Tidy
            | Step::Delayed
            | Step::Rerolls
            | Step::SecondChance { .. }
            | Step::GatherSais
            | Step::NextSai
            | Step::Total
            | Step::Defend
            | Step::Wound { .. }
            | Step::Exchange
            | Step::Charmed
            | Step::CountMagic
            | Step::FaceDragons
            | Step::DragonBlows
            | Step::DragonsLeave => true,
            Step::Muster(ref stages) => stages.len() == self.0.players.len() && self.0.turn == 0,
            Step::Deploy(seat) => self.seat(seat),
            Step::EighthFace(terrain) | Step::Flood { terrain, .. } => self.terrain(terrain),
            Step::Mired(army)
            | Step::ChooseDeed(army)
            | Step::Action { army, .. }
            | Step::FaceMinor(army)
            | Step::JudgeManeuver { army, .. }
            | Step::TurnTerrain(army)
            | Step::Raise { army, .. }
            | Step::ShedItems(army)
            | Step::Negate(army)
            | Step::Negated(army)
            | Step::AimDragons(army) => self.army(army),
            Step::Reserves { ref flown, ref arrived, .. } => self.pieces(flown) && self.pieces(arrived),
            Step::Deed { army, target, .. } => self.army(army) && self.armies(target.as_slice()),
            Step::Throw(ref roll) => self.roll(roll),
            Step::Resolve(ref sais) => self.sais(sais),
            Step::CounterAttack { army, foe, .. } => self.army(army) && self.army(foe),
            Step::Casualties { army, death, .. } | Step::Sequel { army, death, .. } => {
                self.army(army) && self.death(death)
            }
            Step::Kill { ref units, death } | Step::Bury { ref units, death } => {
                self.pieces(units) && self.death(death)
            }
            Step::Trial(ref trial) | Step::Verdict(ref trial) => self.trial(trial),
            Step::Grow { ref armies, growth } | Step::GrowEach { ref armies, growth } => {
                self.armies(armies) && self.growth(growth)
            }
            Step::Move { ref units, to, .. } => self.pieces(units) && self.place(to),
            Step::Announce(ref list) => self.spell_list(list),
            Step::Dispel { army, ref castings } => {
                self.army(army) && all_fit(castings, |casting| self.casting(casting))
            }
            Step::Cast { army, ref casting } => self.army(army) && self.casting(casting),
            Step::Champion(champion) | Step::Master { champion, .. } => self.piece(champion),
            Step::Breaths(ref dragons) => all_fit(dragons, |&dragon| self.dragon(dragon)),
            Step::Breathe(dragon) => self.dragon(dragon),
        }
    }
}
