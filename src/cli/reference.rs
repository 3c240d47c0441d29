//! The commands that search the reference: `search` and `dice`.

use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::{Report, parsed};
use crate::chat::lookup::species_called;
use crate::dragon_dice::aid::Scene;
use crate::dragon_dice::catalog::{DieId, Kind};
use crate::dragon_dice::lookup::{self, DiceWanted, Entry};
use crate::dragon_dice::{Edition, names};
use crate::game::Refusal;
use crate::library::answers_to;

const MOST_PRINTED: usize = 3;

#[derive(Args)]
pub(super) struct SearchOptions {
    #[arg(required = true)]
    words: Vec<String>,
    /// classic or v4
    #[arg(long, value_name = "SET", default_value = "classic", value_parser = parsed::<Edition>)]
    rules: Edition,
}

impl SearchOptions {
    pub fn run(&self) -> Result<Report, Refusal> {
        let scene = Scene { edition: self.rules, ..Scene::default() };
        let found = answers_to(&self.words.join(" ")).map_err(|error| Refusal::new(error.to_string()))?;
        let page = |entry: &Entry| entry.page(&scene).sheet.to_string();
        let result =
            |entry: &Entry| json!({ "kind": entry.category().to_string(), "name": entry.name(), "text": page(entry) });
        let mut printed = found.iter().take(MOST_PRINTED).map(page).collect_vec();
        match found.len() {
            0 => printed.push("Nothing in the rules has those words. Try others.".to_owned()),
            1..=MOST_PRINTED => {}
            _ => {
                printed
                    .push(format!("See also: {}", found[MOST_PRINTED..].iter().map(|entry| entry.name()).join(", ")));
            }
        }
        Ok(Report::new(printed.join("\n"), json!({ "results": found.iter().map(result).collect_vec() })))
    }
}

fn kind(word: &str) -> Result<Kind, &'static str> {
    names::kind_named(word).ok_or("it must be melee, missile, magic, maneuver or save")
}

#[derive(Args)]
pub(super) struct DiceOptions {
    /// Only of this species
    #[arg(long, value_name = "S")]
    species: Option<String>,
    /// Only with this health
    #[arg(long, value_name = "N")]
    health: Option<u16>,
    /// Only of this class, such as cavalry
    #[arg(long)]
    class: Option<String>,
    /// Only with this SAI
    #[arg(long, value_name = "SAI")]
    with: Option<String>,
    /// Rank them by their average in this roll
    #[arg(long, value_name = "KIND", value_parser = kind)]
    best: Option<Kind>,
    /// classic or v4
    #[arg(long, value_name = "SET", default_value = "classic", value_parser = parsed::<Edition>)]
    rules: Edition,
}

impl DiceOptions {
    pub fn run(&self) -> Result<Report, Refusal> {
        let scene = Scene { edition: self.rules, ..Scene::default() };
        let wanted = DiceWanted {
            species: self.species.as_deref().map(species_called).transpose()?,
            health: self.health,
            class: self.class.clone(),
            sai: self.with.as_deref().map(lookup::sai_called).transpose()?,
            best: self.best,
        };
        let found = wanted.find(&scene)?;
        let die = |&(die, average): &(DieId, Option<f64>)| {
            let species = die.species.map(|species| species.to_string());
            json!({ "name": die.name, "species": species, "health": die.health, "average": average })
        };
        Ok(Report::new(wanted.page(&found, &scene).sheet, json!({ "dice": found.iter().map(die).collect_vec() })))
    }
}
