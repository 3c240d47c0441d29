//! Reads and checks the files of `data/`.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use strum::IntoEnumIterator;

use super::{
    Ability, AbilityRow, Breed, Catalog, Die, DragonDie, DragonFace, EighthFace, Element, Elements, Face, Icon, Kind,
    MinorDie, Rows, Sai, SaiId, Size, Species, Spell, TerrainDie, first_name, slug,
};

pub(super) fn built_in() -> Result<Catalog, String> {
    let sais = parse::<SaiFile>(include_str!("../../../data/sais.toml"))?.sai;
    let spells = parse::<SpellFile>(include_str!("../../../data/spells.toml"))?.spell;
    let terrains: TerrainFile = parse(include_str!("../../../data/terrains.toml"))?;
    let dragons: DragonFile = parse(include_str!("../../../data/dragons.toml"))?;
    let mut abilities: BTreeMap<Ability, AbilityRow> = parse(include_str!("../../../data/abilities.toml"))?;
    let units: BTreeMap<Species, Vec<DieEntry>> = parse(include_str!("../../../data/units.toml"))?;
    let items = parse::<ItemFile>(include_str!("../../../data/items.toml"))?.items;

    if let Some(spell) = spells.iter().find(|spell| spell.target.is_some() != spell.does.is_some()) {
        return Err(format!("{} needs both `target` and `does`, or neither", spell.name));
    }
    let mut dice = Vec::new();
    let shelves = units.iter().map(|(species, entries)| (Some(*species), entries)).chain([(None, &items)]);
    for (species, entries) in shelves {
        for entry in entries {
            dice.extend(entry.dice(species, &sais)?);
        }
    }

    Ok(Catalog {
        dice: Rows::new(dice, |die| (&die.key, &die.name))?,
        sais: Rows::new(sais, |row| (&row.key, &row.name))?,
        spells: Rows::new(spells, |row| (&row.key, &row.name))?,
        terrains: with_unknown_terrain(Rows::new(terrains.major, |row| (&row.key, &row.name))?),
        minors: Rows::new(terrains.minor, |row| (&row.key, &row.name))?,
        dragons: Rows::new(dragons.dice(), |row| (&row.key, &row.name))?,
        abilities: Ability::iter()
            .map(|ability| abilities.remove(&ability).ok_or(format!("{ability:?} has no row")))
            .collect::<Result<_, _>>()?,
    })
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| error.to_string())
}

impl<T> Rows<T> {
    fn new(rows: Vec<T>, key_and_name: impl Fn(&T) -> (&String, &String)) -> Result<Self, String> {
        let mut positions = HashMap::with_capacity(2 * rows.len());
        for (position, row) in (0..).zip(&rows) {
            let (key, name) = key_and_name(row);
            for known_as in [key.clone(), first_name(key).to_owned(), slug(name)] {
                if positions.insert(known_as.clone(), position).is_some_and(|other| other != position) {
                    return Err(format!("two rows are known as {known_as}"));
                }
            }
        }
        Ok(Self { real: rows.len() as u16, all: rows, positions })
    }
}

fn with_unknown_terrain(mut terrains: Rows<TerrainDie>) -> Rows<TerrainDie> {
    let (key, name) = ("terrain/unknown".to_owned(), "Unknown terrain".to_owned());
    terrains.positions.insert(key.clone(), terrains.real);
    // A Castle does nothing until it is told what to be.
    let (elements, actions, eighth) = (Elements::empty(), [Kind::Melee; 7], EighthFace::Castle);
    terrains.all.push(TerrainDie { key, name, elements, actions, eighth });
    terrains
}

#[derive(Deserialize)]
struct SaiFile {
    sai: Vec<Sai>,
}

#[derive(Deserialize)]
struct SpellFile {
    spell: Vec<Spell>,
}

#[derive(Deserialize)]
struct ItemFile {
    items: Vec<DieEntry>,
}

#[derive(Deserialize)]
struct TerrainFile {
    major: Vec<TerrainDie>,
    minor: Vec<MinorDie>,
}

#[derive(Deserialize)]
struct DragonFile {
    drake: [DragonFace; 12],
    wyrm: [DragonFace; 12],
    colourings: Vec<Colouring>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Colouring {
    key: String,
    name: String,
    breed: Breed,
    elements: Elements,
}

impl DragonFile {
    fn dice(&self) -> Vec<DragonDie> {
        let forms = [("drake", "Drake", self.drake), ("wyrm", "Wyrm", self.wyrm)];
        let both_forms = |colouring: &Colouring| {
            forms.map(|(key, form, faces)| DragonDie {
                key: format!("{}-{key}", colouring.key),
                name: format!("{} {form}", colouring.name),
                breed: colouring.breed,
                elements: colouring.elements,
                faces,
            })
        };
        self.colourings.iter().flat_map(both_forms).collect()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DieEntry {
    /// With `comes_in`, each element takes the place of `{element}`.
    key: String,
    name: String,
    size: Size,
    class: String,
    faces: String,
    elements: Option<Elements>,
    comes_in: Option<Elements>,
}

impl DieEntry {
    fn dice(&self, species: Option<Species>, sais: &[Sai]) -> Result<Vec<Die>, String> {
        let faces: Vec<Face> = self.faces.split(", ").map(|face| self.face(face, sais)).collect::<Result<_, _>>()?;
        let health = match self.size {
            _ if species.is_none() => 0,
            Size::Small => 1,
            Size::Medium => 2,
            Size::Large => 3,
            _ => 4,
        };
        let ids: Vec<u16> = faces.iter().filter(|face| face.icon == Icon::Id).map(|face| face.count).collect();
        let sides = if self.size == Size::Monster { 10 } else { 6 };
        if species.is_some() && (ids != [health] || faces.len() != sides) {
            return Err(format!("{} needs {sides} faces, one of them `{health} ID`", self.name));
        }
        let die = |key: String, name: String, elements: Elements| Die {
            key,
            name,
            species,
            elements,
            size: self.size,
            class: self.class.clone(),
            health,
            faces: faces.clone(),
        };
        let Some(each) = self.comes_in else {
            let elements = self.elements.or(species.map(Species::elements)).unwrap_or_default();
            return Ok(vec![die(self.key.clone(), self.name.clone(), elements)]);
        };
        let key = |element: Element| self.key.replace("{element}", &element.to_string());
        Ok(each.iter().map(|element| die(key(element), format!("{element:?} {}", self.name), element.into())).collect())
    }

    fn face(&self, text: &str, sais: &[Sai]) -> Result<Face, String> {
        let unknown = || format!("{} has the unknown face `{text}`", self.name);
        let (count, name) = text.split_once(' ').ok_or_else(unknown)?;
        let is_it = |sai: &Sai| if name == "Logo" { sai.dice.contains(&self.name) } else { sai.name == name };
        let icon = match name.parse() {
            Ok(kind) => Icon::Result(kind),
            Err(_) if name == "ID" => Icon::Id,
            Err(_) => Icon::Sai(SaiId(sais.iter().position(is_it).ok_or_else(unknown)? as u16)),
        };
        Ok(Face { count: count.parse().map_err(|_| unknown())?, icon })
    }
}

#[cfg(test)]
mod tests {
    use super::super::{DieId, DragonDieId, MinorDieId, SpellId, TerrainDieId};
    use super::*;

    #[test]
    fn the_collection_is_whole() {
        built_in().unwrap();
        let of = |species| DieId::all().filter(|die| die.species == species).count();
        for species in enumset::EnumSet::<Species>::all().iter().take(12) {
            assert_eq!(of(Some(species)), 20, "{species}");
        }
        let advanced = [Species::Eldarim, Species::Dragonkin, Species::Dracolem];
        assert_eq!(advanced.map(|species| of(Some(species))).iter().sum::<usize>(), 331);
        assert_eq!(of(None), 105);
        assert_eq!(SpellId::all().count(), 55);
        assert_eq!((TerrainDieId::all().count(), MinorDieId::all().count(), DragonDieId::all().count()), (48, 28, 44));
    }

    #[test]
    fn every_sai_is_on_a_die() {
        for sai in SaiId::all() {
            assert!(DieId::all().any(|die| die.sais().any(|on_die| on_die == sai)), "{sai}");
        }
    }

    #[test]
    fn a_name_may_not_be_another_rows_key() {
        let rows =
            [("goblins/thug", "Brute"), ("goblins/troll", "Thug")].map(|row| (row.0.to_owned(), row.1.to_owned()));
        let refusal = Rows::new(rows.into(), |row| (&row.0, &row.1)).err();
        assert_eq!(refusal.as_deref(), Some("two rows are known as thug"));
    }

    #[test]
    fn a_wrong_face_is_refused_by_name() {
        let entry = |faces: &str| {
            parse::<DieEntry>(&format!("key = 'thug'\nname = 'Thug'\nsize = 'small'\nclass = 'x'\nfaces = '{faces}'"))
                .unwrap()
        };
        assert!(entry("1 ID, 1 Mele").dice(Some(Species::Goblins), &[]).unwrap_err().contains("`1 Mele`"));
        assert!(entry("1 ID, 1 Melee").dice(Some(Species::Goblins), &[]).unwrap_err().contains("6 faces"));
    }
}
