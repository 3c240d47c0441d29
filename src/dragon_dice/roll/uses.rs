//! What a face does in a roll, where an SAI may leave its roller a choice.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Situation, Throw};
use crate::dragon_dice::catalog::{Clause, Effect, Icon, Kind, SaiId, Tag};

/// Names one of the ways to use a face, by what it does first. Paused rolls store it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Use {
    Results(Kind),
    Double(Kind),
    Id,
    Raise,
    Travel,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub name: Use,
    pub x: u16,
    pub effects: &'static [Effect],
}

impl Way {
    fn new(x: u16, effects: &'static [Effect]) -> Self {
        let name = match effects.first() {
            Some(Effect::Results(kinds) | Effect::AnyOf(kinds)) => kinds.iter().next().map_or(Use::Other, Use::Results),
            Some(&Effect::DoubleUnit(kind)) => Use::Double(kind),
            Some(Effect::Id) => Use::Id,
            Some(Effect::Raise) => Use::Raise,
            Some(Effect::Wayfare | Effect::Carry) => Use::Travel,
            _ => Use::Other,
        };
        Self { name, x, effects }
    }
}

impl Situation {
    /// The ways in which this face can be used. Most have one, and a blank has none.
    pub fn uses(&self, throw: &Throw) -> SmallVec<[Way; 2]> {
        let face = throw.shown();
        let Some(sai) = face.sai() else { return SmallVec::new() };
        let mut uses = SmallVec::new();
        for clause in self.clauses(sai) {
            let x = clause.x.unwrap_or(face.count);
            uses.push(Way::new(x, &clause.does));
            if !clause.or.is_empty() {
                uses.push(Way::new(x, &clause.or));
            }
        }
        uses
    }

    fn clauses(&self, sai: SaiId) -> SmallVec<[&'static Clause; 2]> {
        let kinds = self.purpose.kinds();
        if !self.rules.has(sai) || self.plain_icons_only() {
            return SmallVec::new();
        }
        if kinds.len() != 2 {
            return sai.row().clause(self.tags).into_iter().collect();
        }
        // A roll for two kinds is each of two ordinary rolls, and the face serves in one of them.
        let not_saving = self.tags - (Tag::Save | Tag::SaveAgainstMelee | Tag::IndividualSave);
        let saving = self.tags - (Tag::Melee | Tag::Maneuver);
        let mut clauses: SmallVec<[&Clause; 2]> =
            [saving, not_saving].iter().filter_map(|&tags| sai.row().clause(tags)).collect();
        clauses.dedup_by(|one, other| std::ptr::eq(*one, *other));
        clauses
    }

    /// X and the effects of the use that was chosen, or else of the first.
    pub fn effects(&self, throw: &Throw) -> (u16, &'static [Effect]) {
        let uses = self.uses(throw);
        let chosen = uses.iter().find(|way| Some(way.name) == throw.used_as).or(uses.first());
        chosen.map_or((0, &[]), |way| (way.x, way.effects))
    }

    pub fn does(&self, throw: &Throw, effect: Effect) -> bool {
        throw.shown().sai().is_some() && self.effects(throw).1.contains(&effect)
    }

    pub fn owes_reroll(&self, throw: &Throw) -> bool {
        !throw.chained && !throw.void && self.does(throw, Effect::Reroll) && !self.awaits_choice(throw)
    }

    pub fn awaits_choice(&self, throw: &Throw) -> bool {
        self.asks_roller && throw.used_as.is_none() && self.uses(throw).len() > 1
    }

    pub fn shows_id(&self, throw: &Throw) -> bool {
        throw.shown().icon == Icon::Id || self.does(throw, Effect::Id)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::super::Purpose;
    use super::*;
    use crate::dragon_dice::RuleSet;
    use crate::dragon_dice::catalog::{DieId, Kinds};

    #[test]
    fn no_two_uses_of_a_face_have_one_name() {
        let combinations = [Purpose::AnswerCharge, Purpose::AnswerDragons, Purpose::AnswerTide, Purpose::AnswerCoil];
        for purpose in Kinds::all().iter().map(Purpose::usual).chain(combinations) {
            let situation = Situation::new(RuleSet::default(), purpose);
            for (die, face) in DieId::all().flat_map(|die| (0..).take(die.faces.len()).map(move |face| (die, face))) {
                let uses = situation.uses(&Throw::showing(0, die, face));
                assert!(uses.iter().map(|way| way.name).all_unique(), "{die}, {purpose:?}: {uses:?}");
            }
        }
    }
}
