//! Each army as a few averages, with the captures, spells and breaths that bear on it counted in.

use std::sync::LazyLock;

use super::phase::Tempo;
use crate::dragon_dice::RuleSet;
use crate::dragon_dice::catalog::{ByKind, DieId, Effect, Icon, Kind, Kinds, Modifier, Species, Tag};
use crate::dragon_dice::opponent::survey::{excess, slot, strength};
use crate::dragon_dice::roll::{Purpose, Situation};
use crate::dragon_dice::rules::{Army, Board, MOST_SEATS, MOST_TERRAINS, PieceId, Place};

/// About the health that a face such as Smite or Bullseye kills.
const HEALTH_A_KILL: f32 = 2.7;

#[derive(Clone, Copy, Default)]
pub(super) struct ArmySums {
    pub health: f32,
    pub units: f32,
    pub means: ByKind<f32>,
    /// The melee of a counter-attack.
    pub hits_back: f32,
    /// What its IDs give in any roll.
    ids: f32,
    /// What its SAIs kill in a melee and in a missile attack, whatever the saves.
    pub kills: [f32; 2],
    /// What a missile attack on it loses.
    fog: f32,
    /// The damage that a maneuver costs it.
    pub thorns: f32,
    /// The share of its dead that come back, or that never can.
    spared: f32,
    pub buried: f32,
}

/// A die's average IDs, and its kills in melee and in missile.
fn extras(die: DieId) -> (f32, [f32; 2]) {
    static ALL: LazyLock<Vec<(f32, [f32; 2])>> = LazyLock::new(|| {
        let slays =
            |effect: &Effect| matches!(effect, Effect::Smite(_) | Effect::Defenders(_) | Effect::OneDefender(_));
        let of_die = |die: DieId| {
            let sides = die.faces.len() as f32;
            let ids: u16 = die.faces.iter().filter(|face| face.icon == Icon::Id).map(|face| face.count).sum();
            let kills = [Kind::Melee, Kind::Missile].map(|kind| {
                let tags = Situation::new(RuleSet::default(), Purpose::usual(kind)).tags;
                let faces =
                    die.sais().filter(|sai| sai.clause(tags).is_some_and(|clause| clause.does.iter().any(slays)));
                HEALTH_A_KILL * faces.count() as f32 / sides
            });
            (f32::from(ids) / sides, kills)
        };
        DieId::all().map(of_die).collect()
    });
    ALL[die.position()]
}

impl ArmySums {
    pub fn is_there(&self) -> bool {
        self.health > 0.0
    }

    /// The health that its attack should kill.
    pub fn damage(&self, kind: Kind, foe: &Self) -> f32 {
        let (results, kills) = match kind {
            Kind::Melee => (self.means[kind], self.kills[0]),
            _ => ((self.means[kind] - foe.fog).max(0.0), self.kills[1]),
        };
        foe.toll(results, kills)
    }

    pub fn counter_attack(&self, foe: &Self) -> f32 {
        foe.toll(self.hits_back, self.kills[0])
    }

    fn toll(&self, results: f32, kills: f32) -> f32 {
        (0.85 * excess(results, self.means[Kind::Save]) + 0.5 * kills).min(self.health) * (1.0 - self.spared)
    }

    fn change(&mut self, kinds: Kinds, changed: impl Fn(f32) -> f32) {
        for kind in kinds {
            self.means[kind] = changed(self.means[kind]);
        }
        if kinds.contains(Kind::Melee) {
            self.hits_back = changed(self.hits_back);
        }
    }

    fn bear(&mut self, modifier: Modifier, times: f32, is_marching: bool) {
        // A high roll keeps something, even where the average would not.
        let less =
            |amount: f32| move |mean: f32| (mean - amount * times).max(0.25 * mean * mean / (mean + amount * times));
        let (ids, units) = (self.ids, self.units);
        match modifier {
            Modifier::Add { kinds, amount } => self.change(kinds, |mean| mean + f32::from(amount) * times),
            Modifier::Subtract { kinds, amount } | Modifier::SubtractEach { kinds, amount } => {
                self.change(kinds, less(amount.into()));
            }
            Modifier::Halve(kinds) => self.change(kinds, |mean| 0.45 * mean),
            Modifier::Double(kinds) => self.change(kinds, |mean| 2.0 * mean),
            Modifier::DoubleIds(kinds) => self.change(kinds, |mean| mean + ids),
            Modifier::DoubleBest(kinds) => self.change(kinds, |mean| mean + mean * (2.0 * times / units).min(1.0)),
            Modifier::NoIds => self.change(Kinds::all(), |mean| (mean - ids).max(0.0)),
            Modifier::CountsAs(conversion) => {
                // Its IDs count as anything already.
                let gained = (self.means[conversion.from] - ids).max(0.0);
                match conversion.on {
                    Some(Tag::CounterAttack) => self.hits_back += gained,
                    _ => self.change(conversion.to, |mean| mean + gained),
                }
            }
            Modifier::Ice(amount) => {
                self.change(Kind::Maneuver.into(), less(f32::from(amount) + f32::from(u8::from(is_marching))));
            }
            Modifier::Fog(amount) => self.fog += f32::from(amount) * times,
            Modifier::Hidden => self.fog += 100.0,
            Modifier::Thorns(damage) => self.thorns += excess(f32::from(damage) * times, self.means[Kind::Melee]),
            Modifier::Mire if is_marching => {
                let free = (self.means[Kind::Maneuver] / self.health).min(1.0);
                self.change(Kinds::all(), |mean| free * mean);
                self.kills = self.kills.map(|kills| free * kills);
            }
            Modifier::SecondChance => {
                self.change(!Kinds::only(Kind::Maneuver), |mean| mean + mean * (times / units).min(0.5));
            }
            Modifier::OpenGrave => self.spared = 0.7,
            Modifier::Regrowth => self.spared = self.spared.max(0.25),
            Modifier::Soiled => self.buried = 0.6,
            _ => {}
        }
    }
}

pub(super) struct Armies<'a> {
    board: &'a Board,
    tempo: &'a Tempo,
    /// By seat, then terrain. The last is the reserve.
    sums: [[ArmySums; MOST_TERRAINS + 1]; MOST_SEATS],
}

impl<'a> Armies<'a> {
    pub fn of(board: &'a Board, tempo: &'a Tempo) -> Self {
        let mut armies = Self { board, tempo, sums: Default::default() };
        for piece in (0..board.pieces.len() as u16).map(PieceId).filter(|&piece| board[piece].place.in_play()) {
            armies.add(piece);
        }
        let doubling = if board.rules.switches().holder_doubles_ids {
            Modifier::DoubleIds(Kinds::all())
        } else {
            Modifier::Double(Kind::Save | Kind::Maneuver)
        };
        for (terrain, holder) in
            board.terrains.iter().enumerate().filter_map(|(at, terrain)| Some((at, terrain.holder?)))
        {
            armies.sums[holder.index()][terrain].bear(doubling, 1.0, false);
        }
        for minor in board.minors.iter().filter(|minor| minor.place.terrain().is_some()) {
            if let Some(modifier) = Modifier::of_minor(minor.face) {
                armies.sums[minor.owner.index()][slot(minor.place)].bear(modifier, 1.0, false);
            }
        }
        armies
    }

    fn add(&mut self, piece: PieceId) {
        let (board, army, die) = (self.board, self.board.army_of(piece), self.board[piece].die);
        let sums = &mut self.sums[army.seat.index()][slot(army.place)];
        sums.health += f32::from(die.health);
        sums.units += f32::from(die.health.min(1));
        if !board.rolls_with_army(piece) {
            return;
        }
        let (ground, (ids, kills)) = (board.ground(army), extras(die));
        let mut means = strength(die, ground);
        if die.is(Species::Dragonkin) {
            (means[Kind::Magic], means[Kind::Missile]) = (0.0, 0.0);
        } else if board.rules.switches().terrain_doubles_magic && !die.elements.is_disjoint(ground) {
            means[Kind::Magic] += ids;
        }
        for (sum, mean) in sums.means.0.iter_mut().zip(means.0) {
            *sum += mean;
        }
        sums.hits_back += means[Kind::Melee];
        sums.ids += ids;
        sums.kills = [sums.kills[0] + kills[0], sums.kills[1] + kills[1]];
    }

    pub fn plain(&self, army: Army) -> &ArmySums {
        &self.sums[army.seat.index()][slot(army.place)]
    }

    /// As it will roll when `marching` next marches, which may be itself.
    pub fn when(&self, army: Army, marching: Army) -> ArmySums {
        let mut sums = *self.plain(army);
        if sums.is_there() {
            let on_its_dead = self.board.effects_on(army.beside(Place::Dead));
            for effect in
                self.board.effects_on(army).chain(on_its_dead).filter(|effect| self.tempo.lasts(effect.until, marching))
            {
                sums.bear(effect.modifier, effect.times.into(), army == marching);
            }
        }
        sums
    }
}
