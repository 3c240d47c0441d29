//! The circumstances of a roll, as a player states them.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use crate::dragon_dice::catalog::{DieId, Kind, MinorFace, Modifier, Species, TerrainDieId};
use crate::dragon_dice::names::{self, Thing};
use crate::dragon_dice::roll::{Adjustment, Against, Purpose, Situation};
use crate::dragon_dice::{Edition, Source, scenario};
use crate::game::{Refusal, text};

const MAX_PLACE_CHARS: usize = 200;

/// What an army rolls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Rolling {
    Melee,
    Missile,
    Magic,
    Maneuver,
    Save,
    Dragon,
}

impl Rolling {
    pub const ALL: [Self; 6] = [Self::Melee, Self::Missile, Self::Magic, Self::Maneuver, Self::Save, Self::Dragon];

    pub fn kind(self) -> Option<Kind> {
        self.to_string().parse().ok()
    }
}

/// It is stored behind buttons, so this is a file format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub edition: Edition,
    pub terrain: Option<TerrainDieId>,
    pub in_reserve: bool,
    pub captured: bool,
    /// A counter-attack or a counter-maneuver, or the saves against a counter-attack.
    pub counter: bool,
    pub alone: bool,
    /// What the saves are against. Magic stands for any spell.
    pub against: Option<Kind>,
    pub effects: Vec<Adjustment>,
    pub dead: Vec<DieId>,
    /// The force's size, which caps the count of the dead.
    pub size: Option<u16>,
}

impl Scene {
    /// Takes in what was typed about the terrain, the effects in force and the dead.
    pub fn describe(&mut self, place: Option<&str>, effects: Option<&str>, dead: Option<&str>) -> Result<(), Refusal> {
        place.map_or(Ok(()), |name| self.place(name))?;
        effects.map_or(Ok(()), |list| self.set_effects(list))?;
        dead.map_or(Ok(()), |list| self.set_dead(list))
    }

    /// `Highland Tower`, `Highland`, or `reserve`.
    fn place(&mut self, name: &str) -> Result<(), Refusal> {
        if name.chars().nth(MAX_PLACE_CHARS).is_some() {
            return Err(Refusal::new(format!("A terrain's name may have at most {MAX_PLACE_CHARS} characters.")));
        }
        self.in_reserve =
            names::plain_words(name) == names::plain_words("reserve") || name.eq_ignore_ascii_case("reserves");
        let plain = names::exactly(&format!("{name} City"));
        self.terrain = match plain.map_or_else(|| names::find(name, |thing| matches!(thing, Thing::Terrain(_))), Ok) {
            Ok(Thing::Terrain(terrain)) => Some(terrain),
            _ if self.in_reserve => None,
            found => {
                let miss = found.err().filter(|miss| !miss.candidates().is_empty()).map(|miss| miss.explain(name));
                let kinds = "Coastland, Feyland, Flatland, Highland, Swampland, Wasteland or reserve";
                return Err(Refusal::new(
                    miss.unwrap_or_else(|| format!("“{}” is not a terrain. Say {kinds}.", text::clip(name, 60))),
                ));
            }
        };
        Ok(())
    }

    /// Spells, SAIs, breaths and minor terrain faces in force: `Stone Skin x2, Air breath, Double Saves`.
    fn set_effects(&mut self, list: &str) -> Result<(), Refusal> {
        self.effects.clear();
        for (times, name) in super::entries(list)?
            .into_iter()
            .filter(|entry| !entry.eq_ignore_ascii_case("none"))
            .map(text::count_and_name)
        {
            let source = scenario::rule_named(&name).map_err(|_| {
                let near = crate::dragon_dice::lookup::search(None, &name)
                    .first()
                    .map(|entry| format!(" Did you mean {}?", entry.name()))
                    .unwrap_or_default();
                Refusal::new(format!("“{}” is not a spell or other effect.{near}", text::clip(&name, 60)))
            })?;
            let minor = |face: MinorFace| {
                face.doubles()
                    .map(|kind| Modifier::DoubleIds(kind.into()))
                    .or(face.halves().map(|kind| Modifier::Halve(kind.into())))
            };
            let modifier = match if let Source::MinorFace(face) = source {
                minor(face)
            } else {
                scenario::lasting_modifier(source)
            } {
                Some(Modifier::Fog(amount)) => Modifier::Subtract { kinds: Kind::Missile.into(), amount },
                Some(modifier) => modifier,
                None => return Err(Refusal::new(format!("{source} leaves no lasting effect on a roll."))),
            };
            // An SAI's X is its number of times, where its row does not fix one.
            let each = if let Source::Sai(sai) = source { fixed_x(sai) } else { 1 };
            if times > 20 || self.effects.len() == 20 {
                return Err(Refusal::new("There may be at most 20 effects, each at most 20 times over."));
            }
            self.effects.push(Adjustment { source, modifier, times: each * times as u16 });
        }
        Ok(())
    }

    /// A list of dice, or just the number of dead Undead.
    fn set_dead(&mut self, list: &str) -> Result<(), Refusal> {
        super::check_length(list)?;
        self.dead = super::read_army(
            &text::count(list.trim()).map_or_else(|| list.to_owned(), |count| format!("{} Zombie", count.max(1))),
        )?;
        self.dead.truncate(text::count(list.trim()).unwrap_or(usize::MAX));
        Ok(())
    }

    pub fn purpose(&self, rolling: Rolling) -> Purpose {
        let counter = self.counter;
        match (rolling.kind(), self.against.unwrap_or(Kind::Melee)) {
            (None, _) => Purpose::AnswerDragons,
            (Some(kind), _) if self.alone => Purpose::Alone(kind),
            (Some(kind @ (Kind::Melee | Kind::Missile)), _) => Purpose::Attack { kind, counter, into_reserve: false },
            (Some(Kind::Maneuver), _) if counter => Purpose::CounterManeuver,
            (Some(Kind::Save), kind @ (Kind::Melee | Kind::Missile)) => {
                Purpose::Save(Against::Attack { kind, counter })
            }
            (Some(Kind::Save), _) => Purpose::Save(Against::Spell),
            (Some(kind), _) => Purpose::usual(kind),
        }
    }

    pub fn situation(&self, rolling: Rolling) -> Situation {
        let mut situation = Situation::new(self.edition.into(), self.purpose(rolling));
        match self.terrain {
            Some(terrain) => situation.at(terrain, self.captured.then_some(terrain.eighth)),
            None if self.in_reserve => situation.in_reserve(),
            None if self.captured && !self.alone => situation.holding_eighth_face(),
            None => {}
        }
        let undead = self.dead.iter().filter(|die| die.is(Species::Undead)).count() as u16;
        situation.undead_count = undead.min(4 * self.size.unwrap_or(24).div_ceil(24));
        situation.adjustments.extend(self.effects.iter().copied().filter(|_| !self.alone));
        situation
    }

    /// The rule set, and whatever else was stated.
    pub fn caption(&self) -> String {
        let place = self.terrain.map(|terrain| {
            if self.captured { terrain.to_string() } else { text::listed(terrain.elements, "and") + " terrain" }
        });
        let facts = [
            (self.in_reserve, "in reserve"),
            (self.captured, "holding the eighth face"),
            (self.counter, "counter"),
            (self.alone, "alone"),
        ];
        let facts = facts.into_iter().filter(|(holds, _)| *holds).map(|(_, fact)| fact.to_owned());
        let parts: Vec<String> = [format!("{} rules", self.edition)]
            .into_iter()
            .chain(place)
            .chain(facts)
            .chain(self.effects.iter().map(|effect| effect.source.to_string()))
            .collect();
        parts.join(" · ")
    }
}

fn fixed_x(sai: crate::dragon_dice::catalog::SaiId) -> u16 {
    let on_faces = || {
        DieId::all().flat_map(|die| die.row().faces.iter()).find(|face| face.sai() == Some(sai)).map(|face| face.count)
    };
    sai.when.first().and_then(|clause| clause.x).or_else(on_faces).unwrap_or(1)
}
