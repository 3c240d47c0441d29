//! The page for each entry.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::{Entry, RULES, Rule};
use crate::dragon_dice::Edition;
use crate::dragon_dice::catalog::{
    Ability, DieId, Element, FIVE_ELEMENTS, Icon, Kind, SaiId, Size, Species, SpellEffect, SpellId, Tag,
};
use crate::dragon_dice::names::Thing;
use crate::dragon_dice::odds::{Statistics, statistics};
use crate::dragon_dice::roll::Throw;
use crate::dragon_dice::scene::{Rolling, Scene};

use crate::game::{Line, Sheet, Span, text};

pub struct Page {
    pub sheet: Sheet,
    pub links: Vec<Entry>,
}

fn rule(name: &str) -> Option<Entry> {
    RULES.iter().find(|rule| rule.name == name).map(Entry::Rule)
}

pub fn die_statistics(die: DieId, scene: &Scene) -> Vec<(Kind, Statistics)> {
    Rolling::ALL
        .into_iter()
        .filter_map(|rolling| rolling.kind().map(|kind| (kind, statistics(&scene.situation(rolling), die, kind))))
        .collect()
}

fn price(spell: SpellId) -> String {
    match (spell.element, spell.does) {
        (Some(element), _) => format!("{} {element}", spell.cost),
        (None, Some(_)) => format!("{} of any one element", spell.cost),
        (None, None) => format!("{} alloy", spell.cost),
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SpellsWanted {
    pub element: Option<Element>,
    pub species: Option<Species>,
    pub most: Option<u16>,
    pub reserve: Option<bool>,
    pub cantrip: Option<bool>,
}

pub fn spell_list(SpellsWanted { element, species, most, reserve, cantrip }: SpellsWanted) -> Page {
    /// All their effects must fit one message.
    const ROOM_FOR_EFFECTS: usize = 3300;
    let open_to = |spell: SpellId, species: Species| {
        let has_colour =
            species.elements().is_disjoint(FIVE_ELEMENTS) || !species.elements().is_disjoint(spell.elements());
        match spell.species {
            Some(own) => own == species,
            None => has_colour && species != Species::Dracolem,
        }
    };
    let fits = |&spell: &SpellId| {
        element.is_none_or(|element| spell.elements().contains(element) && spell.does.is_some())
            && species.is_none_or(|species| open_to(spell, species))
            && species.zip(element).is_none_or(|(species, element)| {
                species.elements().is_disjoint(FIVE_ELEMENTS) || species.elements().contains(element)
            })
            && most.is_none_or(|most| spell.cost <= most)
            && reserve.is_none_or(|reserve| spell.reserve == reserve)
            && cantrip.is_none_or(|cantrip| spell.cantrip == cantrip)
    };
    let spells = SpellId::all().filter(fits).collect_vec();
    let mut sheet = Sheet {
        footer: "R: from the reserve. C: with Cantrip. The same in classic and v4.".to_owned(),
        ..Sheet::titled(text::plural(spells.len() as u64, "spell"))
    };
    let title = |spell: &&SpellId| match (spell.element, spell.does) {
        (Some(element), _) => format!("{element:?}"),
        (None, Some(_)) => "Elemental".to_owned(),
        (None, None) => "Alloy".to_owned(),
    };
    let room = ROOM_FOR_EFFECTS / spells.len().max(1);
    for (title, spells) in &spells.iter().chunk_by(title) {
        let line = |spell: &SpellId| {
            let marks = [
                spell.species.map(|species| species.to_string()),
                spell.reserve.then(|| "R".to_owned()),
                spell.cantrip.then(|| "C".to_owned()),
            ];
            let name = [format!("{} {spell}", spell.cost)].into_iter().chain(marks.into_iter().flatten()).join(" · ");
            [Line::strong(name), Line::plain(text::abridge(&spell.text, room))]
        };
        sheet.section(title, spells.flat_map(line));
    }
    Page { sheet, links: spells.into_iter().map(Entry::Spell).collect() }
}

impl Entry {
    /// `scene` bears only on a die's statistics.
    pub fn page(self, scene: &Scene) -> Page {
        let mut page = Page {
            sheet: Sheet { footer: format!("{} rules", scene.edition), ..Sheet::titled(self.name()) },
            links: Vec::new(),
        };
        match self {
            Self::Spell(spell) => page.spell(spell),
            Self::Sai(sai) => page.sai(sai),
            Self::Species(species) => page.species(species),
            Self::Ability(ability) => {
                page.say(format!("An ability of the {}. {}", ability.row().species, ability.row().text));
                page.links.push(Self::Species(ability.row().species));
                if ability.row().counts_as.is_some() {
                    page.links.extend(rule("Counts as"));
                }
                if ability.row().text.contains("dead count") {
                    page.links.extend(rule("Dead count"));
                }
            }
            Self::Rule(rule) => page.rule(rule, scene.edition),
            Self::Thing(Thing::Die(die)) => page.die(die, scene),
            Self::Thing(Thing::Dragon(dragon)) => {
                page.say(format!(
                    "A dragon: {}. Health {}, with 5 automatic saves.",
                    dragon.breed,
                    5 * dragon.multiplier()
                ));
                page.sheet.section("Faces", [Line::plain(text::counted(dragon.faces))]);
                page.links.extend(["Dragons", "Dragon faces", "Dragon against dragon"].into_iter().filter_map(rule));
            }
            Self::Thing(Thing::Terrain(terrain)) => {
                page.say(format!("A terrain of {}.", text::listed(terrain.elements, "and")));
                page.sheet.section(
                    "Faces",
                    [Line::plain(
                        (1..).zip(terrain.actions).map(|(face, action)| format!("{face} {action}")).join(", ")
                            + &format!(", 8 {}", terrain.eighth),
                    )],
                );
                if let Some(Self::Rule(power)) = rule(&terrain.eighth.to_string()) {
                    page.sheet.section(&power.name, power.lines(scene.edition));
                }
                page.links.extend(rule("Capture"));
            }
            Self::Thing(Thing::Minor(minor)) => {
                page.say(format!("A minor terrain of {}.", text::listed(minor.elements, "and")));
                page.sheet.section("Faces", [Line::plain(text::counted(minor.faces))]);
                page.links.extend(rule("Minor terrains"));
            }
        }
        page.links.extend(self.namesakes());
        page
    }

    /// Summon Dragon is both a spell and an SAI.
    pub fn namesakes(self) -> Vec<Self> {
        Self::all()
            .filter(|other| {
                other.category() != self.category() && !matches!(other, Self::Thing(_)) && other.name() == self.name()
            })
            .collect()
    }
}

impl Rule {
    /// The rule, then how each edition differs, the reader's own first.
    pub(super) fn lines(&self, edition: Edition) -> Vec<Line> {
        let note = |edition: Edition| {
            let note = match edition {
                Edition::Classic => &self.classic,
                Edition::V4 => &self.v4,
            };
            note.as_ref().map(|note| format!("In {edition}: {note}"))
        };
        [Line::plain(&self.text)]
            .into_iter()
            .chain((1..).zip(&self.steps).map(|(number, step)| Line::plain(format!("{number}. {step}"))))
            .chain(note(edition).map(Line::strong))
            .chain(note(edition.other()).map(Line::plain))
            .collect()
    }
}

impl Page {
    fn say(&mut self, text: impl Into<String>) {
        self.sheet.lines.push(Line::plain(text));
    }

    fn rule(&mut self, rule: &Rule, edition: Edition) {
        self.sheet.lines = rule.lines(edition);
        self.links.extend(rule.see.iter().filter_map(|name| Entry::all().find(|entry| entry.name() == *name)));
    }

    fn spell(&mut self, spell: SpellId) {
        let casters = spell.species.map_or("any species".to_owned(), |species| format!("{species} only"));
        self.sheet.lines.push(Line::strong(format!("Costs {}; {casters}.", price(spell))));
        self.say(&spell.text);
        let facts = [
            (
                matches!(spell.does, Some(SpellEffect::Lasting(_))),
                "It lasts until the start of the caster's next turn.",
            ),
            (spell.stacks, "Castings on one target add up."),
            (!spell.stacks, "A second casting on one target adds nothing."),
            (spell.reserve, "It can be cast from the reserve; in classic, only on the caster's own side."),
            (!spell.reserve, "It cannot be cast from the reserve."),
            (spell.cantrip, "Cantrip can buy it."),
            (spell.does.is_none(), "It is here for look-up only, since Dracolem cannot be refereed."),
        ];
        self.say(facts.into_iter().filter(|fact| fact.0).map(|fact| fact.1).join(" "));
        self.sheet.footer += " · both rule sets use the spells of 4.01";
        self.links.extend(spell.species.map(Entry::Species).into_iter().chain(rule("Magic")));
    }

    fn sai(&mut self, sai: SaiId) {
        self.say(&sai.text);
        self.sheet.lines.extend(sai.text.contains(" X").then(|| Line::detail("X is the count on the face.")));
        let occasion = |tag: Tag| match tag {
            Tag::Any => "any roll".to_owned(),
            Tag::NonManeuver => "any roll but a maneuver".to_owned(),
            Tag::Dragon => "a dragon attack".to_owned(),
            _ => serde_json::to_string(&tag).unwrap_or_default().replace('"', "").replace('_', " "),
        };
        let tags = sai.when.iter().flat_map(|clause| clause.on).collect_vec();
        let occasions = text::capitalized(&tags.iter().copied().map(occasion).unique().join(", "));
        let applies = match &tags[..] {
            [] => None,
            _ if tags.contains(&Tag::Any) => Some("Any roll.".to_owned()),
            _ => Some(format!("{occasions}. In other rolls it is a blank.")),
        };
        self.sheet.section("Applies in", applies.map(Line::plain));
        self.links.extend(rule("SAIs"));
        let dice = DieId::all().filter(|die| die.sais().any(|own| own == sai)).collect_vec();
        self.sheet.section("On these dice", [Line::plain(families(&dice).join(", "))]);
        self.sheet.footer += " · both rule sets use the SAIs of 4.01";
        self.links.extend(dice.into_iter().unique_by(|&die| family(die)).map(|die| Entry::Thing(Thing::Die(die))));
    }

    fn species(&mut self, species: Species) {
        let elements = if species.elements().is_empty() {
            "one for each die".to_owned()
        } else {
            text::listed(species.elements(), "and")
        };
        self.say(format!("Elements: {elements}."));
        match species {
            Species::Dracolem => {
                self.say("Their rules came after 4.01 and are not established, so a force with one cannot be played.");
                self.links.extend(rule("Dracolem in play"));
            }
            Species::Dragonkin => self.links.extend(rule("Dragonkin in play")),
            _ => {}
        }
        for ability in Ability::iter().map(Ability::row).filter(|row| row.species == species) {
            self.sheet.section(&ability.name, [Line::plain(&ability.text)]);
        }
        let dice = DieId::all().filter(|die| die.is(species)).collect_vec();
        let classes = dice.iter().copied().into_group_map_by(|die| die.row().class.as_str()).into_iter().sorted();
        self.sheet.section(
            "Dice",
            classes.map(|(class, dice)| {
                Line::plain(format!("{}: {}", text::capitalized(class), families(&dice).join(", ")))
            }),
        );
        self.links.extend(SpellId::all().filter(|spell| spell.species == Some(species)).map(Entry::Spell));
        self.links.extend(dice.into_iter().unique_by(|&die| family(die)).map(|die| Entry::Thing(Thing::Die(die))));
    }

    fn die(&mut self, die: DieId, scene: &Scene) {
        let elements =
            if die.elements.is_empty() { String::new() } else { format!("; {}", text::listed(die.elements, "and")) };
        self.say(format!("{}{elements}.", text::capitalized(&sort_of(die))));
        self.sheet.section("Faces", [faces_line(die)]);
        let figures = |(kind, figures): (Kind, Statistics)| {
            Line::plain(format!(
                "{kind:?}: {:.1}% · {:.2} ± {:.2}",
                100.0 * figures.favorable,
                figures.average,
                figures.sd
            ))
        };
        if !die.is(Species::Dracolem) {
            self.sheet.section(
                "Favorable · average ± standard deviation",
                die_statistics(die, scene).into_iter().map(figures),
            );
        }
        self.sheet.section("SAIs", die.sais().unique().map(|sai| Line::plain(format!("{sai}: {}", sai.text))));
        self.sheet.footer = scene.caption();
        self.links.extend(
            die.sais().unique().map(Entry::Sai).chain(die.species.map(Entry::Species).or_else(|| rule("Items"))),
        );
    }
}

/// `Goblins, large cavalry; 3 health`.
pub(super) fn sort_of(die: DieId) -> String {
    match die.species {
        Some(species) => format!("{species}, {}", class_and_cost(die)),
        None => format!("an item: {}", class_and_cost(die)),
    }
}

pub(super) fn class_and_cost(die: DieId) -> String {
    let class = if die.size == Size::Monster { "unit" } else { &die.class };
    match die.half_points() {
        _ if !die.is_item() => format!("{} {class}; {} health", die.size, die.health),
        2 => format!("{} {class}; 1 point", die.size),
        halves => format!("{} {class}; {} points", die.size, f32::from(halves) / 2.0),
    }
}

/// The faces are drawn, and then named, since one icon stands for every SAI.
pub fn faces_line(die: DieId) -> Line {
    let named = die.faces.iter().join(", ");
    let drawn = Throw::faces_of(die).map(|throw| Span::Face(throw.drawn(true)));
    Line { spans: drawn.chain([Span::Text(format!(" {named}"))]).collect(), ..Line::plain(named) }
}

/// `ID, Melee 3 4, Maneuver 2, Save 3, Smite 4`: every face, in the room that a list's option has.
pub fn faces_in_short(die: DieId) -> String {
    let by_icon = die.sorted_faces().into_iter().chunk_by(|face| face.icon);
    let mut told = by_icon.into_iter().map(|(icon, faces)| match icon {
        Icon::Id => "ID".to_owned(),
        _ => format!("{icon} {}", faces.map(|face| face.count).join(" ")),
    });
    told.join(", ")
}

/// A die's name without the element, for those that come in several.
pub(super) fn family(die: DieId) -> &'static str {
    let name = die.row().name.as_str();
    let own_element = |(first, _): &(&str, &str)| {
        // A Death Knight comes in no other.
        die.species.is_none_or(|species| species.elements().is_empty())
            && die.elements.len() == 1
            && first.parse().is_ok_and(|element: Element| die.elements.contains(element))
    };
    name.split_once(' ').filter(own_element).map_or(name, |(_, rest)| rest)
}

fn families(dice: &[DieId]) -> Vec<&'static str> {
    dice.iter().map(|&die| family(die)).unique().collect()
}
