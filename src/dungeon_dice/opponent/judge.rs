//! How good a position is for a player who is about to end their turn. A point is worth about one movement crest.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use enumset::EnumSet;
use itertools::Itertools;

use crate::dungeon_dice::ability::{Crest, DungeonAbility, Type};
use crate::dungeon_dice::field::{BySquare, Square, rival};
use crate::dungeon_dice::piece::DuelPiece;
use crate::dungeon_dice::rules::{Duel, MOST_SUMMONS};
use crate::dungeon_dice::set::DungeonDie;
use crate::game::{Outcome, Seat};

const VICTORY: f64 = 10_000.0;
/// By the life points that are left.
const LIFE: [f64; 4] = [0.0, 0.0, 45.0, 80.0];
/// For a monster that is beside the Die Master, by the life points that it has left to take.
const PRESSURE: [f64; 4] = [0.0, 110.0, 70.0, 55.0];
/// How much the best threat counts, and the next two.
const IN_AN_ATTACK: [f64; 3] = [1.0, 0.4, 0.15];
/// About how much movement a turn's roll gives.
const INCOME: f64 = 1.3;
/// About how many turns it takes to build one square further.
const TURNS_A_SQUARE: f64 = 0.45;

/// What a level cares about.
#[derive(Clone, Copy)]
pub(super) struct Temper {
    /// Whether it sees the enemy's attack at all.
    pub defends: bool,
    /// Whether it keeps its movement until that is enough to strike, by when a better monster may have come.
    pub is_patient: bool,
}

pub(super) fn worth_of_die(die: &DungeonDie, hp: u8, atk: u8) -> f64 {
    if die.kind == Type::Item {
        return 0.0;
    }
    let gift = match die.ability {
        Some(DungeonAbility::Limb) | None => 0.0,
        Some(DungeonAbility::Flies | DungeonAbility::Swift(_) | DungeonAbility::Tunnels) => 3.0,
        Some(_) => 1.5,
    };
    3.0 + 0.15 * f64::from(hp) + 0.2 * f64::from(atk) + 0.08 * f64::from(die.def) + gift
}

/// Each crest of a kind is worth less than the one before.
pub(super) fn worth_of_crests(duel: &Duel, seat: Seat, crest: Crest, count: u8) -> f64 {
    let pays_for = |monster: &DuelPiece| match monster.die.ability {
        Some(DungeonAbility::Ward { crest: own, .. }) => own == crest,
        ability => crest == Crest::Magic && ability.and_then(DungeonAbility::magic_cost).is_some(),
    };
    let (first, plenty) = match crest {
        Crest::Movement => (1.0, 12.0),
        Crest::Attack => (4.0, 4.0),
        Crest::Defence => (1.5, 2.5),
        Crest::Magic | Crest::Trap if duel.monsters_of(seat).any(pays_for) => (0.8, 5.0),
        Crest::Magic | Crest::Trap => (0.1, 5.0),
    };
    first * plenty * (1.0 - (-f64::from(count) / plenty).exp()) + 0.01 * f64::from(count)
}

/// A way to the Die Master: its steps, and as how many more the pieces on it count.
#[derive(Clone, Copy, Default)]
struct Route {
    steps: u8,
    hindrance: u16,
}

/// From each square of dungeon. With `passes`, only a monster that is beside the Die Master is in the way.
fn routes(duel: &Duel, attacker: Seat, passes: bool) -> BySquare<Option<Route>> {
    let (goal, is_dungeon) = (Square::master_of(rival(attacker)), duel.field.is_dungeon());
    let mut hindrance = BySquare::filled(0);
    for piece in &duel.pieces {
        let counts_as = match (piece.is_monster(), piece.owner == attacker) {
            (false, _) => 1 + 4 * u16::from(piece.is_harmful()),
            _ if passes && piece.at.distance(goal) > 1 => 0,
            (true, true) => 1,
            (true, false) => {
                3 + (u16::from(piece.hp) + u16::from(piece.die.def)) / 10 + 5 * u16::from(duel.flies(piece))
            }
        };
        hindrance.set(piece.at, counts_as);
    }
    let mut routes = BySquare::filled(None);
    let mut queue: BinaryHeap<_> = goal.neighbours().map(|beside| Reverse((0_u16, 0_u8, beside))).collect();
    while let Some(Reverse((cost, steps, square))) = queue.pop() {
        if is_dungeon.get(square) != Some(true) || routes.get(square).flatten().is_some() {
            continue;
        }
        routes.set(square, Some(Route { steps, hindrance: cost - u16::from(steps) }));
        let onward = cost + 1 + hindrance.get(square).unwrap_or(0);
        for next in duel.field.steps_out_of(square) {
            if is_dungeon.get(next) == Some(true) && routes.get(next).flatten().is_none() {
                queue.push(Reverse((onward, steps + 1, next)));
            }
        }
    }
    routes
}

/// From 1, for a hit that is there for the taking, down to 0.
fn nearness(turns: f64) -> f64 {
    1.0 / (1.0 + turns / 2.5)
}

fn turns_for(price: u16, hindrance: u16, movement: f64) -> f64 {
    (f64::from(price) - movement).max(0.0) / INCOME + 0.04 * f64::from(price) + 0.5 * f64::from(hindrance)
}

/// How many turns it takes to build to the Die Master, or to dungeon from which a new monster walks there.
fn turns_by_building(duel: &Duel, seat: Seat, walks: &BySquare<Option<Route>>, movement: f64) -> Option<f64> {
    let left = MOST_SUMMONS.checked_sub(duel.side(seat).summoned.len()).filter(|&left| left > 0)?;
    let (mut is_taken, touches) = (duel.field.is_taken(), duel.field.touches(seat));
    let hundredths = |turns: f64| (100.0 * turns) as u32;
    let mut queue: BinaryHeap<_> =
        Square::master_of(rival(seat)).neighbours().map(|beside| Reverse((0, 1_usize, beside))).collect();
    for (_, square) in duel.field.squares() {
        let Some(Route { steps, hindrance }) = walks.get(square).flatten() else { continue };
        let cost = hundredths(turns_for(u16::from(steps) + 1, hindrance, movement));
        let free = square.neighbours().filter(|&next| is_taken.get(next) == Some(false));
        queue.extend(free.map(|next| Reverse((cost, 1, next))));
    }
    while let Some(Reverse((cost, squares, square))) = queue.pop() {
        if is_taken.get(square) != Some(false) || squares > 4 * left {
            continue;
        }
        if touches.get(square) == Some(true) {
            return Some(2.5 + f64::from(cost) / 100.0);
        }
        is_taken.set(square, true);
        let free = square.neighbours().filter(|&next| is_taken.get(next) == Some(false));
        queue.extend(free.map(|next| Reverse((cost + hundredths(TURNS_A_SQUARE), squares + 1, next))));
    }
    None
}

/// From 0 to 1: how soon the other side can get at a monster, and how much of it that would destroy.
fn exposure(duel: &Duel, monster: &DuelPiece) -> f64 {
    let (defender, steps) = (rival(monster.owner), duel.field.steps_from(monster.at, |_| true));
    let of_hunter = |hunter: &DuelPiece| {
        let price = duel.price_of_steps(hunter, steps.get(hunter.at)??.saturating_sub(1));
        let harm = (f64::from(duel.power(hunter, monster, 0)) / f64::from(monster.hp)).min(1.0);
        Some(harm * nearness(2.0 * turns_for(price, 0, duel.crests(defender, Crest::Movement).into())))
    };
    let hunters = duel.monsters_of(defender).filter(|hunter| duel.can_attack(hunter, monster));
    let readiness = if duel.crests(defender, Crest::Attack) > 0 { 1.0 } else { 0.5 };
    readiness * hunters.filter_map(of_hunter).fold(0.0, f64::max)
}

/// How hard a side presses on the enemy Die Master. `fear` is how much its monsters' exposure takes off that.
fn pressure(duel: &Duel, seat: Seat, movement: f64, fear: f64) -> f64 {
    let (walks, passes) = (routes(duel, seat, false), LazyCell::new(|| routes(duel, seat, true)));
    let of_monster = |monster| {
        let monster: &DuelPiece = monster;
        let routes = if duel.flies(monster) || monster.has(DungeonAbility::Tunnels) { &*passes } else { &walks };
        let Route { steps, hindrance } = routes.get(monster.at)??;
        let turns = turns_for(duel.price_of_steps(monster, steps), hindrance, movement);
        Some((nearness(turns), monster))
    };
    let foremost = duel.monsters_of(seat).filter_map(of_monster).sorted_by(|a, b| b.0.total_cmp(&a.0));
    let threats =
        foremost.take(IN_AN_ATTACK.len()).map(|(near, monster)| near * (1.0 - fear * exposure(duel, monster)));
    let threats = threats.chain(turns_by_building(duel, seat, &walks, movement).map(nearness));
    let best_first = threats.sorted_by(|a, b| b.total_cmp(a));
    let life = duel.side(rival(seat)).life;
    let armed = f64::from(duel.crests(seat, Crest::Attack).min(life)) / f64::from(life.max(1));
    let threat: f64 = best_first.zip(IN_AN_ATTACK).map(|(threat, weight)| threat * weight).sum();
    PRESSURE[usize::from(life.min(3))] * (0.7 + 0.3 * armed) * threat
}

/// Limbs are worth more the more of them stand, while the head is still to come.
fn worth_of_limbs(duel: &Duel, seat: Seat) -> f64 {
    if !duel.side(seat).pool.iter().any(|die| die.ability == Some(DungeonAbility::Head)) {
        return 0.0;
    }
    [0.0, 2.0, 6.0, 14.0, 35.0][duel.limbs_of(seat).len().min(4)]
}

fn holdings(duel: &Duel, seat: Seat) -> f64 {
    let monsters = duel.monsters_of(seat).map(|monster| worth_of_die(&monster.die, monster.hp, duel.atk(monster)));
    let crests =
        EnumSet::<Crest>::all().iter().map(|crest| worth_of_crests(duel, seat, crest, duel.crests(seat, crest)));
    LIFE[usize::from(duel.side(seat).life.min(3))] + monsters.chain(crests).sum::<f64>() + worth_of_limbs(duel, seat)
}

pub(super) fn value(duel: &Duel, seat: Seat, temper: Temper) -> f64 {
    let enemy = rival(seat);
    match duel.outcome {
        Some(Outcome::Won(winner)) => return if winner == seat { VICTORY } else { -VICTORY },
        Some(Outcome::Drawn) => return 0.0,
        None => {}
    }
    let movement = |seat: Seat| f64::from(duel.crests(seat, Crest::Movement));
    let own = if temper.is_patient {
        holdings(duel, seat) + pressure(duel, seat, movement(seat), 0.55)
    } else {
        let unspent = worth_of_crests(duel, seat, Crest::Movement, duel.crests(seat, Crest::Movement));
        holdings(duel, seat) - 0.95 * unspent + pressure(duel, seat, 0.0, if temper.defends { 0.55 } else { 0.0 })
    };
    let danger = if temper.defends { pressure(duel, enemy, movement(enemy) + INCOME, 0.4) } else { 0.0 };
    own - holdings(duel, enemy) - danger
}
