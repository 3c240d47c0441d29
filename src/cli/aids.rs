//! `roll`, `odds`, `stats` and `lookup`.

use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Report, parsed};
use crate::dragon_dice::Edition;
use crate::dragon_dice::aid::{self, Matchup, Roller, Rolling, Scene};
use crate::dragon_dice::catalog::Kind;
use crate::dragon_dice::lookup::{self, Entry};
use crate::dragon_dice::names::{self, Thing};
use crate::dragon_dice::odds::Distribution;
use crate::game::{Refusal, Stream};

#[derive(Args)]
struct Circumstances {
    /// The terrain, such as "Highland" or "Coastland Tower", or "reserve"
    #[arg(long, value_name = "TERRAIN")]
    at: Option<String>,
    /// The army holds the eighth face
    #[arg(long)]
    captured: bool,
    /// classic or v4
    #[arg(long, value_name = "SET", default_value = "classic", value_parser = parsed::<Edition>)]
    rules: Edition,
    /// A counter-attack or counter-maneuver, or the saves against a counter-attack
    #[arg(long)]
    counter: bool,
    /// The unit rolls alone
    #[arg(long)]
    alone: bool,
    /// What the saves are against: melee, missile or magic
    #[arg(long, value_name = "KIND", value_parser = parsed::<Rolling>)]
    save_against: Option<Rolling>,
    /// Spells and other effects in force, such as "Stone Skin x2, Air breath"
    #[arg(long, value_name = "LIST")]
    effects: Option<String>,
    /// The units in the DUA
    #[arg(long, value_name = "LIST")]
    dead: Option<String>,
    /// The force's size, which caps the count of the dead
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(12..=120))]
    size: Option<u16>,
}

impl Circumstances {
    fn scene(&self) -> Result<Scene, Refusal> {
        let Self { captured, counter, alone, size, .. } = *self;
        let mut scene = Scene {
            edition: self.rules,
            captured,
            counter,
            alone,
            size,
            against: self.save_against.and_then(Rolling::kind),
            ..Scene::default()
        };
        scene.describe(self.at.as_deref(), self.effects.as_deref(), self.dead.as_deref())?;
        Ok(scene)
    }
}

#[derive(Args)]
pub(super) struct RollOptions {
    /// melee, missile, magic, maneuver, save or dragon
    #[arg(value_parser = parsed::<Rolling>)]
    kind: Rolling,
    /// A list such as "3 Wolf Rider, Leopard Rider". Dragons and terrains can be rolled too
    #[arg(required_unless_present = "tally")]
    army: Option<String>,
    /// One face for each die, in order, then the rerolls: "id, 2 melee, rend, 4 melee"
    #[arg(long, value_name = "LIST")]
    faces: Option<String>,
    /// Sums in any order, in place of --faces: "7 melee, ID Troll, Rend 3"
    #[arg(long, value_name = "LIST", conflicts_with = "faces")]
    tally: Option<String>,
    /// Gives the same roll each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    circumstances: Circumstances,
}

impl RollOptions {
    pub fn run(&self) -> Result<Report, Refusal> {
        let (scene, mut dice) =
            (self.circumstances.scene()?, Stream::seeded(self.seed.unwrap_or_else(rand::random), 0));
        let typed = self.army.as_deref().unwrap_or_default();
        let described = |name: String, faces: &[String]| json!({ "name": name, "faces": faces });
        if self.faces.is_none()
            && self.tally.is_none()
            && let Some(things) = aid::read_others(typed)
        {
            let rolled = aid::roll_others(&things, &mut dice);
            let dice = rolled.dice.iter().map(|(thing, faces)| described(thing.to_string(), faces)).collect_vec();
            return Ok(Report::new(
                rolled.sheet(&scene),
                json!({ "total": rolled.damage, "dice": dice, "rules": scene.edition }),
            ));
        }
        let army = self.army.as_deref().map(aid::read_army).transpose()?.unwrap_or_default();
        let counted = match (&self.faces, &self.tally) {
            (Some(faces), _) => aid::from_faces(&scene, self.kind, &army, faces)?,
            (None, Some(sums)) => aid::tally(&scene, self.kind, &army, sums)?,
            (None, None) => aid::roll(&scene, self.kind, &army, &mut dice).accepted()?,
        };
        let totals: Value =
            scene.purpose(self.kind).kinds().iter().map(|kind| (kind.to_string(), counted.totals[kind])).collect();
        let colours = counted.magic().map(|magic| {
            magic.colours().iter().map(|colour| (colour.to_string(), magic.most(colour))).collect::<Value>()
        });
        let effects = counted
            .effects()
            .into_iter()
            .map(|(name, x, text)| json!({ "name": name, "x": x, "text": text }))
            .collect_vec();
        let dice = counted.dice().map(|(name, faces)| described(name.to_string(), &faces)).collect_vec();
        let mut sheet = counted.sheet(&scene, false);
        sheet.lines.extend(aid::readings(typed, None));
        Ok(Report::new(
            sheet,
            json!({ "total": counted.total, "totals": totals, "colours": colours, "effects": effects, "dice": dice, "rules": scene.edition }),
        ))
    }
}

#[derive(Args)]
pub(super) struct OddsOptions {
    /// melee, missile, magic, maneuver, save or dragon
    #[arg(value_parser = parsed::<Rolling>)]
    kind: Rolling,
    /// A list such as "3 Wolf Rider, Leopard Rider"
    army: String,
    /// The army that saves, opposes the maneuver, or attacks. For a dragon roll, the dragons
    #[arg(long, value_name = "ARMY")]
    against: Option<String>,
    /// Spells and other effects on that army
    #[arg(long, value_name = "LIST", requires = "against")]
    against_effects: Option<String>,
    /// That army holds the eighth face
    #[arg(long, requires = "against")]
    against_captured: bool,
    /// Also give the chance of at least this many
    #[arg(long, value_name = "N")]
    at_least: Option<usize>,
    #[command(flatten)]
    circumstances: Circumstances,
}

impl OddsOptions {
    pub fn run(&self) -> Result<Report, Refusal> {
        let scene = self.circumstances.scene()?;
        let (edition, own) = (scene.edition, Roller::typed(aid::read_army(&self.army)?, scene)?);
        let matchup = match &self.against {
            None => Matchup::alone(own),
            Some(dragons) if self.kind == Rolling::Dragon => {
                Matchup::alone(own).facing(&aid::read_dragons(dragons)?)?
            }
            Some(army) => {
                let mut theirs = Scene { edition, captured: self.against_captured, ..Scene::default() };
                theirs.describe(None, self.against_effects.as_deref(), None)?;
                Matchup::of(own, Roller::typed(aid::read_army(army)?, theirs)?, self.kind)
            }
        };
        let chances = matchup.chances(self.kind)?;
        let figures =
            |chances: &Distribution| json!({ "mean": chances.mean(), "sd": chances.sd(), "distribution": chances.0 });
        let mut json = figures(&chances.distribution);
        json["left_out"] = chances.left_out.iter().map(ToString::to_string).collect();
        json["rules"] = json!(edition);
        if let Some(success) = chances.success() {
            json["success"] = success.into();
        }
        if let Some(all_damage) = chances.all_damage() {
            json["all_damage"] = figures(all_damage);
        }
        if let Some(estimate) = chances.estimate {
            json["estimate"] = json!(estimate);
        }
        let mut sheet = chances.sheet_with_figures(matchup.caption, self.at_least);
        sheet.lines.extend(aid::readings(&self.army, self.against.as_deref()));
        Ok(Report::new(sheet, json))
    }
}

#[derive(Args)]
pub(super) struct Stats {
    #[arg(required = true)]
    die: Vec<String>,
    #[command(flatten)]
    circumstances: Circumstances,
}

impl Stats {
    pub fn run(&self) -> Result<Report, Refusal> {
        let (die, scene) = (names::find_die(&self.die.join(" "))?, self.circumstances.scene()?);
        let mut json = json!({ "name": die.name, "health": die.health, "faces": die.faces.iter().map(ToString::to_string).collect_vec(), "rules": scene.edition });
        for (kind, figures) in lookup::die_statistics(die, &scene) {
            json[Kind::to_string(&kind)] = json!(figures);
        }
        Ok(Report::new(Entry::Thing(Thing::Die(die)).page(&scene).sheet, json))
    }
}

#[derive(Args)]
pub(super) struct Lookup {
    #[arg(required = true)]
    name: Vec<String>,
    /// classic or v4
    #[arg(long, value_name = "SET", default_value = "classic", value_parser = parsed::<Edition>)]
    rules: Edition,
}

impl Lookup {
    pub fn run(&self) -> Result<Report, Refusal> {
        let typed = self.name.join(" ");
        let entry = lookup::find(None, &typed).map_err(|near| lookup::not_found(&typed, &near))?;
        let page = |entry: Entry| entry.page(&Scene { edition: self.rules, ..Scene::default() }).sheet.to_string();
        let text = [entry].into_iter().chain(entry.namesakes()).map(page).join("\n");
        Ok(Report::new(&text, json!({ "kind": entry.category().to_string(), "name": entry.name(), "text": text })))
    }
}
