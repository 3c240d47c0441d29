//! Brings a stored game up to today's format.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::dragon_dice::RuleSet;
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::roll::{Purpose, Situation, Throw};
use crate::game::Fault;
use crate::game::stored::{Upgrades, objects_in};

pub(super) const UPGRADES: Upgrades = [from_format_1];

fn from_format_1(game: &mut Value) -> Result<(), Fault> {
    for roll in objects_in(game, "rolls") {
        name_faces(roll)?;
    }
    Ok(())
}

/// Format 1 stored a face as a place on its die, and the use of an SAI as a place among its uses.
fn name_faces(roll: &mut Value) -> Result<(), Fault> {
    let situation = Situation::new(RuleSet::default(), Purpose::deserialize(&roll["purpose"])?);
    for throw in objects_in(roll, "throws") {
        let die = DieId::deserialize(&throw["die"])?;
        let place = u8::deserialize(&throw["face"])?;
        let face = die.faces.get(usize::from(place)).ok_or_else(|| Fault::new(format!("{die} has no face {place}")))?;
        throw["face"] = json!(face);
        if let Some(branch) = Option::<usize>::deserialize(&throw["branch"])? {
            let uses = situation.uses(&Throw::showing(0, die, place));
            throw["used_as"] = json!(uses.get(branch).map(|way| way.name));
        }
    }
    Ok(())
}
