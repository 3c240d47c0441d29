//! Reading what a player typed about a roll's terrain, the effects in force, and their dead.

use itertools::Itertools;

use super::{Scene, check_length, entries, read_army};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{DieId, TerrainDieId};
use crate::dragon_dice::names::{self, Thing};
use crate::dragon_dice::roll::Adjustment;
use crate::game::{Mend, Refusal, text};

const MAX_PLACE_CHARS: usize = 200;
/// For the effects, and for the times over that each is in force.
const MOST_EFFECTS: usize = 20;
const LANDS: [&str; 6] = ["Coastland", "Feyland", "Flatland", "Highland", "Swampland", "Wasteland"];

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

/// `Highland Tower`, `Highland` or `high tower`. None for `reserve`.
pub fn read_place(name: &str) -> Result<Option<TerrainDieId>, Refusal> {
    if name.chars().nth(MAX_PLACE_CHARS).is_some() {
        return Err(Refusal::new(format!("A terrain's name may have at most {MAX_PLACE_CHARS} characters.")));
    }
    if names::plain_words(name) == names::plain_words("reserve") {
        return Ok(None);
    }
    let in_full = |word: String| {
        let start = word.trim_end_matches('s');
        let land = LANDS.iter().find(|land| start.len() >= 3 && land.to_lowercase().starts_with(start));
        land.map_or(word.clone(), |&land| land.to_owned())
    };
    let whole = text::words(name).into_iter().map(in_full).join(" ");
    let found = match names::exactly(&format!("{whole} City")) {
        Some(thing) => Ok(thing),
        None => names::find(&whole, |thing| matches!(thing, Thing::Terrain(_))),
    };
    match found {
        Ok(Thing::Terrain(terrain)) => Ok(Some(terrain)),
        Err(miss) if !miss.candidates().is_empty() => Err(miss.refusal(name)),
        _ => {
            let places = LANDS.into_iter().chain(["reserve"]);
            let why =
                format!("“{}” is not a terrain. Say {}.", text::clip(name, 60), text::listed(places.clone(), "or"));
            Err(Refusal::new(why).offering(places.map(Mend::to)))
        }
    }
}

/// Spells, SAIs, breaths and minor terrain faces in force: `Stone Skin x2, Air breath, Double Saves`.
pub fn read_effects(list: &str) -> Result<Vec<Adjustment>, Refusal> {
    let (entries, mut effects) = (entries(list)?, Vec::new());
    for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.eq_ignore_ascii_case("none")) {
        let (times, name) = text::count_and_name(entry);
        if times > MOST_EFFECTS || effects.len() == MOST_EFFECTS {
            return Err(Refusal::new(format!(
                "There may be at most {MOST_EFFECTS} effects, each at most {MOST_EFFECTS} times over."
            )));
        }
        let mended = |name: &str| text::with_entry(&entries, at, &format!("{name} x{times}"));
        let effect = read_effect(&name).map_err(|why| why.as_part(mended))?;
        effects.push(Adjustment { times: effect.times * times as u16, ..effect });
    }
    Ok(effects)
}

/// Whether the list says that what was in force has ended.
pub fn ends_effects(list: &str) -> bool {
    text::split_list(list).iter().any(|entry| entry.eq_ignore_ascii_case("none"))
}

fn read_effect(name: &str) -> Result<Adjustment, Refusal> {
    if let Ok(source) = Source::named(name) {
        return Adjustment::left_by(source)
            .ok_or_else(|| Refusal::new(format!("{source} leaves no lasting effect on a roll.")));
    }
    let (name, typed) = (text::clip(name, 60), text::words(&text::clip(name, 60)).concat());
    let likeness = |source: &Source| strsim::jaro_winkler(&typed, &text::words(&source.to_string()).concat());
    let lasting = Source::showable().into_iter().filter(|&source| Adjustment::left_by(source).is_some());
    let near =
        lasting.filter(|source| likeness(source) > 0.75).max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
    let offer = near.map(|source| format!(" Did you mean {source}?")).unwrap_or_default();
    Err(Refusal::new(format!("“{name}” is not a spell or other effect.{offer}")).offering(near.map(Mend::to)))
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
