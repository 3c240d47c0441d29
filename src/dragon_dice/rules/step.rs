//! What is left to do, as data, so that a game can wait for days in the middle of a roll.
//!
//! Steps are stored: their names and fields are a file format. Change them only with an upgrade.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::death::Death;
use super::growth::Growth;
use super::magic::{Casting, Conjuring};
use super::referee::{Flow, Referee};
use super::sai_order::Pending;
use super::setup::Mustering;
use super::trial::Trial;
use super::{Army, Deed, DragonId, Pieces, Place, Roll, TerrainId};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Ability, Kind, SpellId};
use crate::game::Seat;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Step {
    Muster(Vec<Mustering>),
    Opening,
    Deploy(Seat),
    RollTerrains,

    BeginTurn,
    Ability(Ability),
    EighthFace(TerrainId),
    Royalty,
    /// Holds the terrains already dealt with.
    Dragons(Vec<Place>),
    /// Holds the army that made the first march.
    March(Option<Place>),
    Reserves {
        retreating: bool,
        flown: Pieces,
    },
    EndTurn,
    /// The end of an action: empty armies lose their effects, and players with no units are out.
    Tidy,

    Mired(Army),
    /// Mire has been rolled for, and the army has yet to choose what it does.
    ChooseDeed(Army),
    Deed {
        army: Army,
        deed: Deed,
        target: Option<Army>,
    },
    Action {
        army: Army,
        may_maneuver: bool,
    },
    FaceMinor(Army),
    JudgeManeuver {
        army: Army,
        rivals: u8,
    },
    TurnTerrain(Army),

    Throw(Box<Roll>),
    Delayed,
    Rerolls,
    SecondChance {
        source: Source,
        points: u16,
    },
    GatherSais,
    NextSai,
    /// Copies of one SAI act as one.
    Resolve(Vec<Pending>),
    Total,

    Defend,
    /// The top roll is an army's answer to this much damage.
    Wound {
        damage: u16,
        source: Source,
    },
    Exchange,
    /// Foul Stench keeps `stench` of the units out of the counter-attack.
    Riposte {
        army: Army,
        foe: Army,
        kind: Kind,
        stench: u16,
    },
    Charmed,
    Casualties {
        army: Army,
        damage: u16,
        death: Death,
    },
    Kill {
        units: Pieces,
        death: Death,
    },
    Bury {
        units: Pieces,
        death: Death,
    },
    Trial(Box<Trial>),
    Verdict(Box<Trial>),
    Sequel {
        death: Death,
        army: Army,
        health: u16,
    },

    Grow {
        armies: Vec<Army>,
        growth: Growth,
    },
    /// Each of these armies grows in turn.
    GrowEach {
        armies: Vec<Army>,
        growth: Growth,
    },
    Raise {
        army: Army,
        health: u16,
        source: Source,
    },
    Move {
        units: Pieces,
        to: Place,
        source: Source,
    },
    ShedItems(Army),

    Negate(Army),
    Negated(Army),
    Conjure,
    Announce(Box<Conjuring>),
    Dispel {
        army: Army,
        castings: Vec<Casting>,
    },
    Cast {
        army: Army,
        casting: Box<Casting>,
    },
    /// The top `rolls` rolls may keep a flood from lowering the terrain.
    Flood {
        terrain: TerrainId,
        spell: SpellId,
        needed: u16,
        rolls: u8,
    },

    Champion(super::PieceId),
    Master {
        champion: super::PieceId,
        source: Source,
    },
    AimDragons(Army),
    /// The dragons whose breath is still to come.
    Breaths(Vec<DragonId>),
    Breathe(DragonId),
    FaceDragons,
    DragonBlows,
    DragonsLeave,
}

impl Referee<'_> {
    pub(super) fn run(&mut self, step: &Step) -> Flow {
        match *step {
            Step::Muster(ref stages) => self.muster(stages),
            Step::Opening => self.opening(),
            Step::Deploy(seat) => self.deploy(seat),
            Step::RollTerrains => self.roll_terrains(),
            Step::BeginTurn => self.begin_turn(),
            Step::Ability(ability) => self.use_ability(ability),
            Step::EighthFace(terrain) => self.eighth_face(terrain),
            Step::Royalty => self.royalty(),
            Step::Dragons(ref done) => self.dragon_phase(done),
            Step::March(first) => self.march(first),
            Step::Reserves { retreating, ref flown } => self.reserves(retreating, flown),
            Step::EndTurn => self.end_turn(),
            Step::Tidy => self.tidy(),
            Step::Mired(army) => self.mired(army),
            Step::ChooseDeed(army) => self.choose_deed(army),
            Step::Deed { army, deed, target } => self.deed(army, deed, target),
            Step::Action { army, may_maneuver } => self.action(army, may_maneuver),
            Step::FaceMinor(army) => self.face_minor(army),
            Step::JudgeManeuver { army, rivals } => self.judge_maneuver(army, rivals),
            Step::TurnTerrain(army) => self.turn_terrain(army),
            Step::Throw(ref roll) => self.throw(roll),
            Step::Delayed => self.next_delayed_sai(),
            Step::Rerolls => self.rerolls(),
            Step::SecondChance { source, points } => self.second_chance(source, points),
            Step::GatherSais => self.gather_sais(),
            Step::NextSai => self.next_sai(),
            Step::Resolve(ref parts) => self.resolve(parts),
            Step::Total => self.total(),
            Step::Defend => self.defend(),
            Step::Wound { damage, source } => self.wound(damage, source),
            Step::Exchange => self.exchange(),
            Step::Riposte { army, foe, kind, stench } => self.riposte(army, foe, kind, stench),
            Step::Charmed => self.charmed(),
            Step::Casualties { army, damage, death } => self.casualties(army, damage, death),
            Step::Kill { ref units, death } => self.kill(units, death),
            Step::Bury { ref units, death } => self.bury(units, death),
            Step::Trial(ref trial) => self.trial(trial),
            Step::Verdict(ref trial) => self.verdict(trial),
            Step::Sequel { death, army, health } => self.sequel(death, army, health),
            Step::Grow { ref armies, growth } => self.grow(armies, growth),
            Step::GrowEach { ref armies, growth } => self.grow_each(armies, growth),
            Step::Raise { army, health, source } => self.raise(army, health, source),
            Step::Move { ref units, to, source } => self.travel(units, to, source),
            Step::ShedItems(army) => self.shed_items(army),
            Step::Negate(frostwings) => self.negate(frostwings),
            Step::Negated(frostwings) => self.negated(frostwings),
            Step::Conjure => self.conjure(),
            Step::Announce(ref conjuring) => self.announce(conjuring),
            Step::Dispel { army, ref castings } => self.dispel(army, castings),
            Step::Cast { army, ref casting } => self.cast(army, casting),
            Step::Flood { terrain, spell, needed, rolls } => self.flood(terrain, spell, needed, rolls),
            Step::Champion(champion) => self.champion(champion),
            Step::Master { champion, source } => self.master_before_dragons(champion, source),
            Step::AimDragons(army) => self.aim_dragons(army),
            Step::Breaths(ref dragons) => self.next_breath(dragons),
            Step::Breathe(dragon) => self.breathe(dragon),
            Step::FaceDragons => self.face_dragons(),
            Step::DragonBlows => self.dragon_blows(),
            Step::DragonsLeave => self.dragons_leave(),
        }
    }
}
