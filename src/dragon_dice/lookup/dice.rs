//! Finding dice by what they are, ranking them, and setting two side by side.

use itertools::Itertools;

use super::pages::{class_and_cost, faces_line, family, sort_of};
use super::{Category, Entry, Page, die_statistics, find, not_found};
use crate::dragon_dice::catalog::{DieId, Kind, SaiId, Species};
use crate::dragon_dice::names::{self, Thing};
use crate::dragon_dice::odds::statistics;
use crate::dragon_dice::scene::{Rolling, Scene};
use crate::game::{Line, Refusal, Sheet, text};

const MOST_SHOWN: usize = 25;

#[derive(Clone, Debug, Default)]
pub struct DiceWanted {
    pub species: Option<Species>,
    pub health: Option<u16>,
    pub class: Option<String>,
    pub sai: Option<SaiId>,
    pub best: Option<Kind>,
}

pub fn classes() -> impl Iterator<Item = &'static str> {
    DieId::all().map(|die| die.row().class.as_str()).unique()
}

pub fn sai_called(name: &str) -> Result<SaiId, Refusal> {
    match find(Some(Category::Sai), name) {
        Ok(Entry::Sai(sai)) => Ok(sai),
        Ok(other) => Err(Refusal::new(format!("{} is not an SAI. Name one such as Smite.", other.name()))),
        Err(near) => Err(not_found(name, &near)),
    }
}

fn average(die: DieId, kind: Kind, scene: &Scene) -> f64 {
    let rolling = Rolling::ALL.into_iter().find(|rolling| rolling.kind() == Some(kind)).unwrap_or(Rolling::Melee);
    statistics(&scene.situation(rolling), die, kind).average
}

impl DiceWanted {
    /// Each with its average, if they are ranked. `melee` is both the heavy and the light class.
    pub fn find(&self, scene: &Scene) -> Result<Vec<(DieId, Option<f64>)>, Refusal> {
        let class = names::describing_words(&text::clip(self.class.as_deref().unwrap_or_default(), 60));
        let is_of_class = |own: &str| class.iter().all(|word| names::describing_words(own).contains(word));
        let wanted_classes = classes().filter(|own| is_of_class(own)).collect_vec();
        if wanted_classes.is_empty() {
            return Err(Refusal::new(format!("The classes are {}.", text::listed(classes(), "and"))));
        }
        let fits = |die: &DieId| {
            self.species.is_none_or(|species| die.is(species))
                && self.health.is_none_or(|health| !die.is_item() && die.health == health)
                && self.sai.is_none_or(|sai| die.sais().any(|own| own == sai))
                && wanted_classes.contains(&die.class.as_str())
                // A Dracolem has faces, but no rules to count them by.
                && (self.best.is_none() || !die.is(Species::Dracolem))
        };
        let found = DieId::all().filter(fits).map(|die| (die, self.best.map(|kind| average(die, kind, scene))));
        Ok(found.sorted_by(|(_, one), (_, other)| other.unwrap_or(0.0).total_cmp(&one.unwrap_or(0.0))).collect())
    }

    pub fn page(&self, found: &[(DieId, Option<f64>)], scene: &Scene) -> Page {
        let count = if found.len() == 1 { "1 die".to_owned() } else { format!("{} dice", found.len()) };
        let count = self.species.map_or(count.clone(), |species| format!("{species}: {count}"));
        let title = self.best.map_or(count.clone(), |kind| format!("{count}, by average {kind}"));
        let mut sheet = Sheet { footer: scene.caption(), ..Sheet::titled(title) };
        let families = found.iter().unique_by(|(die, _)| (family(*die), die.species)).collect_vec();
        for &&(die, average) in families.iter().take(MOST_SHOWN) {
            let average = average.map(|average| format!("{average:.2} · ")).unwrap_or_default();
            let sort = if self.species.is_some() { class_and_cost(die) } else { sort_of(die) };
            sheet.lines.push(Line::plain(format!("{average}{}: {sort}", family(die))));
        }
        match families.len() {
            0 => sheet.lines.push(Line::plain("No die is all of that. Leave out a filter.")),
            1..=MOST_SHOWN => {}
            all => sheet.lines.push(Line::detail(format!("And {} more. Add a filter to see them.", all - MOST_SHOWN))),
        }
        sheet.lines.extend(
            (families.len() < found.len()).then(|| Line::detail("Dice that differ only in element share a line.")),
        );
        let links = families.iter().take(MOST_SHOWN).map(|(die, _)| Entry::Thing(Thing::Die(*die)));
        Page { sheet, links: links.collect() }
    }
}

pub fn side_by_side(dice: [DieId; 2], scene: &Scene) -> Result<Page, Refusal> {
    if let Some(die) = dice.into_iter().find(|die| die.is(Species::Dracolem)) {
        return Err(Refusal::new(format!(
            "{die} is a Dracolem, whose rules are not established. /unit shows its faces."
        )));
    }
    let [one, other] = dice;
    let mut sheet = Sheet { footer: scene.caption(), ..Sheet::titled(format!("{one} against {other}")) };
    for die in dice {
        sheet.section(die.to_string(), [Line::plain(sort_of(die)), faces_line(die)]);
    }
    let figures = die_statistics(one, scene).into_iter().zip(die_statistics(other, scene));
    sheet.section(
        "Averages",
        figures.map(|((kind, first), (_, second))| {
            let better = match first.average - second.average {
                gap if gap.abs() < 0.005 => String::new(),
                gap => format!(", for {}", if gap > 0.0 { one } else { other }),
            };
            Line::plain(format!("{kind:?}: {:.2} against {:.2}{better}", first.average, second.average))
        }),
    );
    Ok(Page { sheet, links: dice.map(|die| Entry::Thing(Thing::Die(die))).to_vec() })
}
