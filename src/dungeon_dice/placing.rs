//! The few placements of a net that are worth a look, of the hundreds that are legal.

use itertools::Itertools;

use super::field::{Net, Square, rival};
use super::rules::Duel;

pub const ON_THE_SHEET: usize = 4;
const FOR_EACH_AIM: usize = 8;

/// What a placement is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NetAim {
    Reach,
    Advance,
    /// The enemy on this square, which is the nearest to the player's Die Master.
    Meet(Square),
    Guard,
    Wall,
}

impl Duel {
    /// The net's square that is nearest to the enemy Die Master.
    pub(super) fn tip(&self, net: Net) -> Square {
        let goal = Square::master_of(rival(self.active));
        net.into_iter().min_by_key(|square| square.distance(goal)).unwrap_or(net[0])
    }

    /// The nets that could be laid, those that reach furthest toward the enemy first.
    pub(super) fn nets(&self) -> Vec<Net> {
        let goal = Square::master_of(rival(self.active));
        let reach = |net: &Net| (self.tip(*net).distance(goal), net[0].distance(goal));
        self.field.placements(self.active).sorted_by_cached_key(reach).collect()
    }

    fn aims(&self) -> Vec<NetAim> {
        let home = Square::master_of(self.active);
        let nearest = self.monsters_of(rival(self.active)).map(|enemy| enemy.at).min_by_key(|at| at.distance(home));
        [NetAim::Reach, NetAim::Advance]
            .into_iter()
            .chain(nearest.map(NetAim::Meet))
            .chain([NetAim::Guard, NetAim::Wall])
            .collect()
    }

    /// The best first. `nets` are in order of reach, which settles ties.
    fn ranked(&self, nets: &[Net], aim: NetAim) -> impl Iterator<Item = Net> + use<> {
        let goal = Square::master_of(rival(self.active));
        let from_goal = self.field.steps_from(goal, |_| true);
        // A square of the net that joins a way to the Die Master is worth more than one that is only near it.
        let walk = |net: &Net| {
            let onward = |&square: &Square| square.neighbours().filter_map(|next| from_goal.get(next).flatten()).min();
            net.iter().filter_map(|square| Some(onward(square)? + 1 + square.distance(net[0]))).min()
        };
        let cost = |net: &Net| match aim {
            NetAim::Reach => 0,
            NetAim::Advance => walk(net).unwrap_or(u8::MAX / 2 + net[0].distance(goal)),
            NetAim::Meet(enemy) => net[0].distance(enemy),
            NetAim::Guard => net[0].distance(Square::master_of(self.active)),
            NetAim::Wall => {
                let columns = net.iter().map(|square| square.0).unique().count() as u8;
                self.tip(*net).distance(goal) + 2 * (6 - columns)
            }
        };
        nets.iter().copied().sorted_by_cached_key(cost)
    }

    /// Those of the sheet come first, each with a square of its own for the piece. No two share that square and a tip.
    pub(super) fn shortlist(&self, nets: &[Net]) -> Vec<(NetAim, Net)> {
        let best_for = |aim: NetAim| {
            let distinct = self.ranked(nets, aim).unique_by(|net| net[0]);
            distinct.take(FOR_EACH_AIM).map(|net| (aim, net)).collect_vec()
        };
        let by_aim = self.aims().into_iter().map(best_for).collect_vec();
        let mut sheet: Vec<(NetAim, Net)> = Vec::new();
        for best in &by_aim {
            sheet.extend(best.iter().find(|(_, net)| sheet.iter().all(|(_, shown)| shown[0] != net[0])));
        }
        sheet.into_iter().chain(by_aim.concat()).unique_by(|&(_, net)| (net[0], self.tip(net))).collect()
    }

    pub(super) fn sheet_of_nets(&self) -> Vec<(NetAim, Net)> {
        self.shortlist(&self.nets()).into_iter().take(ON_THE_SHEET).collect()
    }

    pub(super) fn aim_in_words(&self, aim: NetAim, net: Net) -> String {
        match aim {
            NetAim::Reach => format!("builds to {}", self.tip(net)),
            NetAim::Advance => "presses on".to_owned(),
            NetAim::Meet(at) => format!("toward {}", self.piece(at).map_or("the enemy", |enemy| &enemy.die.name)),
            NetAim::Guard => "stays home".to_owned(),
            NetAim::Wall => "builds wide".to_owned(),
        }
    }
}
