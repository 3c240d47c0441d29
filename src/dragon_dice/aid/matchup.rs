//! An army, and whatever it is up against, on one board. Typed armies, kept ones and a game's all get their odds here.

use itertools::Itertools;

use super::chances::{Chances, Opposition};
use super::estimate::{average_total, estimate};
use super::force::{ENEMY, KeptForce, Meeting};
use super::roller::{Roller, roll_for};
use crate::dragon_dice::budget::{Budget, OverBudget};
use crate::dragon_dice::catalog::{DieId, DragonDieId, Kind, Modifier};
use crate::dragon_dice::odds::{self, Blow, Distribution};
use crate::dragon_dice::roll::{Adjustment, Purpose, Situation};
use crate::dragon_dice::rules::{Army, Board, Chore, Dragon, Place, Roll};
use crate::dragon_dice::scene::{Rolling, Scene};
use crate::dragon_dice::view::Words;
use crate::game::Refusal;

const MOST_DRAGONS: usize = 10;

pub struct Matchup {
    board: Board,
    army: Army,
    foe: Option<Army>,
    /// What the roll is for.
    scene: Scene,
    /// For each of the two that was typed.
    typed: [Option<Vec<DieId>>; 2],
    pub caption: String,
}

/// One army's roll, and the chances of its totals.
struct Prospect {
    roll: Roll,
    situation: Situation,
    dice: Vec<DieId>,
    totals: Distribution,
}

impl Prospect {
    fn blow(&self) -> Blow<'_> {
        Blow { situation: &self.situation, dice: &self.dice, is_close: self.roll.is_close() }
    }
}

fn too_costly(over: OverBudget) -> Refusal {
    Refusal::new(format!("Those odds cannot be worked out exactly: {over}. Use fewer dice, or fewer penalties."))
}

impl Matchup {
    pub fn alone(own: Roller) -> Self {
        let Roller { force, place, scene, typed, .. } = own.shooting();
        Self {
            board: force.board,
            army: KeptForce::army(place),
            foe: None,
            caption: scene.caption(),
            scene,
            typed: [typed, None],
        }
    }

    pub fn of(own: Roller, foe: Roller, rolling: Rolling) -> Self {
        let (own, foe) = if rolling == Rolling::Save { (own, foe.shooting()) } else { (own.shooting(), foe) };
        let is_missile = rolling == Rolling::Missile || own.scene.against == Some(Kind::Missile);
        let meeting = Meeting::of_armies((&own.force, own.place), (&foe.force, foe.place), !is_missile);
        let mut caption = own.scene.caption();
        let facts: Vec<String> = foe.name.iter().cloned().chain(foe.scene.facts()).collect();
        if !facts.is_empty() {
            caption = format!("{caption} · the other army: {}", facts.join(", "));
        }
        let (army, other) = (KeptForce::army(own.place), meeting.others(foe.place));
        Self { board: meeting.board, army, foe: Some(other), scene: own.scene, typed: [own.typed, foe.typed], caption }
    }

    pub fn in_game(words: Words<'_>, army: Army, foe: Option<Army>, scene: Scene) -> Self {
        // With names for its terrains it is a real table, where play stops after one exchange.
        let terrain_names = words.board.terrain_ids().map(|terrain| words.terrain_title(terrain)).collect();
        let board = Board { terrain_names, marcher: army.seat, wounds: Vec::new(), ..words.board.clone() };
        let against = foe.map(|foe| format!(", against {}", words.army(foe))).unwrap_or_default();
        let caption = format!("{} · {}{against}", board.rules, words.army(army));
        Self { board, army, foe, scene, typed: [None, None], caption }
    }

    /// These take the place of any that are at its terrain.
    pub fn facing(mut self, dragons: &[DragonDieId]) -> Result<Self, Refusal> {
        let place = self.army.place;
        if place == Place::Reserve {
            return Err(Refusal::new("No dragon attacks the reserve."));
        } else if dragons.len() > MOST_DRAGONS {
            return Err(Refusal::new(format!("The odds take at most {MOST_DRAGONS} dragons.")));
        }
        self.board.dragons.retain(|dragon| dragon.place != place);
        self.board.dragons.extend(dragons.iter().map(|&die| Dragon { die, owner: ENEMY, place, held: None }));
        Ok(self)
    }

    fn prospect(&self, side: usize, army: Army, purpose: Purpose, foe: Option<Army>) -> Result<Prospect, Refusal> {
        let roll = roll_for(&self.board, army, purpose, foe);
        let (situation, rollers) = self.board.prospect(&roll);
        let dice = self.typed[side].clone().unwrap_or(rollers);
        let kind = purpose.kinds().iter().next_back().unwrap_or(Kind::Save);
        let totals = odds::distribution(&situation, &dice, kind).map_err(too_costly)?;
        Ok(Prospect { roll, situation, dice, totals })
    }

    /// With an estimate of whatever cannot be exact.
    pub fn chances(&self, rolling: Rolling) -> Result<Chances, Refusal> {
        let mut chances = self.exactly(rolling)?;
        let rolls = self.foe.map(|foe| {
            let own = roll_for(&self.board, self.army, chances.purpose, Some(foe));
            (own, roll_for(&self.board, foe, self.scene.opposing(rolling), Some(self.army)))
        });
        let is_answering = matches!(chances.purpose, Purpose::Save(_) | Purpose::CounterManeuver);
        let chore = match (&chances.versus, rolls.map(|(own, foe)| if is_answering { (foe, own) } else { (own, foe) }))
        {
            // A lone unit's roll is no exchange.
            _ if self.scene.alone => None,

            (Opposition::Dragons { dragons, .. }, _) if !dragons.is_empty() => Some(Chore::DragonAttack(self.army)),
            (Opposition::Rival { .. }, Some((roll, answer))) if !chances.left_out.is_empty() => {
                Some(Chore::Maneuver { roll, rival: answer.army })
            }
            (Opposition::Army { .. }, Some((roll, _))) => Some(Chore::Attack(roll)),
            _ => None,
        };
        chances.estimate = chore.and_then(|chore| estimate(&self.board, &chore, self.army));
        Ok(chances)
    }

    pub fn exactly(&self, rolling: Rolling) -> Result<Chances, Refusal> {
        if self.foe.is_some() && matches!(rolling, Rolling::Magic | Rolling::Dragon) {
            return Err(Refusal::new(format!("No army rolls against a {rolling} roll. Leave out the other army.")));
        }
        let own = self.prospect(0, self.army, self.scene.purpose(rolling), self.foe)?;
        let foe =
            self.foe.map(|foe| self.prospect(1, foe, self.scene.opposing(rolling), Some(self.army))).transpose()?;
        let left_out = [&own].into_iter().chain(&foe).flat_map(|side| odds::left_out(&side.situation, &side.dice));
        let mut chances = Chances {
            purpose: own.roll.purpose,
            distribution: own.totals.clone(),
            versus: Opposition::Nobody,
            unsavable: own.blow().unsavable_means(),
            left_out: left_out.unique().collect(),
            estimate: None,
            doubled: None,
        };
        match (rolling, &foe) {
            (Rolling::Dragon, _) => self.against_dragons(&own, &mut chances)?,
            (Rolling::Maneuver, Some(foe)) => Self::contest(&own, foe, &mut chances),
            (Rolling::Save, Some(foe)) => Self::attack(foe, &own, &mut chances)?,
            (_, Some(foe)) => Self::attack(&own, foe, &mut chances)?,
            (_, None) => {
                let doubles = |adjustment: &&Adjustment| matches!(adjustment.modifier, Modifier::DoubleBest(kinds) if !kinds.is_disjoint(own.roll.purpose.kinds()));
                let doubler = own.situation.adjustments.iter().find(doubles);
                chances.doubled = doubler.and_then(|by| Some((by.source, average_total(&own.situation, &own.dice)?)));
            }
        }
        Ok(chances)
    }

    fn against_dragons(&self, own: &Prospect, chances: &mut Chances) -> Result<(), Refusal> {
        let slaying = odds::slaying_chances(&own.situation, &own.dice, [5, 10, 15]).map_err(too_costly)?;
        let dragons = self.board.dragons_at(self.army.place).map(|dragon| self.board[dragon].die).collect_vec();
        chances.versus = Opposition::Dragons { slaying, dragons };
        Ok(())
    }

    /// The chance is the army's own, whichever of the two marches.
    fn contest(own: &Prospect, foe: &Prospect, chances: &mut Chances) {
        let is_marching = own.roll.purpose != Purpose::CounterManeuver;
        let (marcher, rival) = if is_marching { (own, foe) } else { (foe, own) };
        let icy =
            marcher.situation.adjustments.iter().any(|adjustment| matches!(adjustment.modifier, Modifier::Ice(_)));
        let wins = marcher.totals.prevails(std::slice::from_ref(&rival.totals), icy);
        chances.versus =
            Opposition::Rival { totals: foe.totals.clone(), success: if is_marching { wins } else { 1.0 - wins } };
    }

    fn attack(attack: &Prospect, saves: &Prospect, chances: &mut Chances) -> Result<(), Refusal> {
        chances.distribution = attack.totals.less(&saves.totals);
        chances.unsavable = attack.blow().unsavable_means();
        let kind = attack.roll.purpose.kinds().iter().next().unwrap_or(Kind::Melee);
        let all_damage = if chances.unsavable.is_empty() {
            chances.distribution.clone()
        } else {
            attack.blow().all_damage(kind, &saves.totals, &Budget::of(odds::MOST_STEPS)).map_err(too_costly)?
        };
        chances.versus = Opposition::Army { all_damage, kind };
        Ok(())
    }
}
