//! Reading what a player typed about a roll's terrain, the effects in force, and their dead.

use super::{Scene, check_length, entries, read_army};
use crate::dragon_dice::catalog::{DieId, Kind, Modifier, SaiId, TerrainDieId};
use crate::dragon_dice::names::{self, Thing};
use crate::dragon_dice::roll::Adjustment;
use crate::dragon_dice::{Source, lookup};
use crate::game::{Refusal, text};

const MAX_PLACE_CHARS: usize = 200;
/// For the effects, and for the times over that each is in force.
const MOST_EFFECTS: usize = 20;

impl Scene {
    /// What is left out stays as it is.
    pub fn describe(&mut self, place: Option<&str>, effects: Option<&str>, dead: Option<&str>) -> Result<(), Refusal> {
        if let Some(name) = place {
            self.terrain = read_place(name)?;
            self.in_reserve = self.terrain.is_none();
        }
        if let Some(list) = effects {
            self.effects = read_effects(list)?;
        }
        if let Some(list) = dead {
            self.dead = read_dead(list)?;
        }
        Ok(())
    }
}

/// `Highland Tower` or `Highland`. None for `reserve`.
fn read_place(name: &str) -> Result<Option<TerrainDieId>, Refusal> {
    if name.chars().nth(MAX_PLACE_CHARS).is_some() {
        return Err(Refusal::new(format!("A terrain's name may have at most {MAX_PLACE_CHARS} characters.")));
    }
    if names::plain_words(name) == names::plain_words("reserve") || name.eq_ignore_ascii_case("reserves") {
        return Ok(None);
    }
    let found = match names::exactly(&format!("{name} City")) {
        Some(thing) => Ok(thing),
        None => names::find(name, |thing| matches!(thing, Thing::Terrain(_))),
    };
    match found {
        Ok(Thing::Terrain(terrain)) => Ok(Some(terrain)),
        Err(miss) if !miss.candidates().is_empty() => Err(Refusal::new(miss.explain(name))),
        _ => {
            let kinds = "Coastland, Feyland, Flatland, Highland, Swampland, Wasteland or reserve";
            Err(Refusal::new(format!("“{}” is not a terrain. Say {kinds}.", text::clip(name, 60))))
        }
    }
}

/// Spells, SAIs, breaths and minor terrain faces in force: `Stone Skin x2, Air breath, Double Saves`.
fn read_effects(list: &str) -> Result<Vec<Adjustment>, Refusal> {
    let mut effects = Vec::new();
    for entry in entries(list)?.into_iter().filter(|entry| !entry.eq_ignore_ascii_case("none")) {
        let (times, name) = text::count_and_name(entry);
        if times > MOST_EFFECTS || effects.len() == MOST_EFFECTS {
            return Err(Refusal::new(format!(
                "There may be at most {MOST_EFFECTS} effects, each at most {MOST_EFFECTS} times over."
            )));
        }
        let effect = read_effect(&name)?;
        effects.push(Adjustment { times: effect.times * times as u16, ..effect });
    }
    Ok(effects)
}

fn read_effect(name: &str) -> Result<Adjustment, Refusal> {
    let Ok(source) = Source::named(name) else {
        let near = lookup::search(None, name).first().map(|entry| format!(" Did you mean {}?", entry.name()));
        return Err(Refusal::new(format!(
            "“{}” is not a spell or other effect.{}",
            text::clip(name, 60),
            near.unwrap_or_default()
        )));
    };
    let (modifier, times) = match source {
        Source::MinorFace(face) => (Modifier::of_minor(face), 1),
        Source::Sai(sai) => (source.lasting_modifier(), usual_x(sai)),
        _ => (source.lasting_modifier(), 1),
    };
    let modifier = match modifier {
        Some(Modifier::Fog(amount)) => Modifier::Subtract { kinds: Kind::Missile.into(), amount },
        Some(modifier) => modifier,
        None => return Err(Refusal::new(format!("{source} leaves no lasting effect on a roll."))),
    };
    Ok(Adjustment { source, modifier, times })
}

/// The X that an SAI's row fixes, or else the count on the first face that has it.
fn usual_x(sai: SaiId) -> u16 {
    let on_faces = || {
        DieId::all().flat_map(|die| die.row().faces.iter()).find(|face| face.sai() == Some(sai)).map(|face| face.count)
    };
    sai.when.first().and_then(|clause| clause.x).or_else(on_faces).unwrap_or(1)
}

/// A list of dice, or just the number of dead Undead.
fn read_dead(list: &str) -> Result<Vec<DieId>, Refusal> {
    check_length(list)?;
    match text::count(list.trim()) {
        Some(0) => Ok(Vec::new()),
        Some(count) => read_army(&format!("{count} Zombie")),
        None => read_army(list),
    }
}
