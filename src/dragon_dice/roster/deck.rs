//! OCTGN's `.o8d` decks.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::LazyLock;

use itertools::Itertools;
use quick_xml::Reader;
use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};

use super::heading::Heading;
use super::{Force, Roster};
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::names;
use crate::game::{Refusal, text};

const GAME_ID: &str = "0000ac4a-0bf6-4c10-8f05-e32e53e57518";

/// Each card's id and name.
fn cards() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../../../data/octgn.tsv").lines().filter_map(|line| line.split_once('\t'))
}

static NAMES_BY_ID: LazyLock<HashMap<String, &str>> =
    LazyLock::new(|| cards().map(|(id, name)| (id.to_ascii_lowercase(), name)).collect());

pub fn write_deck(force: &Force) -> String {
    let dice = |dice: &[DieId]| dice.iter().map(ToString::to_string).collect_vec();
    let sections = [
        ("Home Terrain", force.home.iter().map(ToString::to_string).collect()),
        ("Home Army", dice(&force.armies[0])),
        ("Frontier Terrain", force.frontier.iter().map(ToString::to_string).collect()),
        ("Campaign Army", dice(&force.armies[1])),
        ("Horde Army", dice(&force.armies[2])),
        ("Dragons", force.dragons.iter().map(ToString::to_string).collect()),
        ("Minor Terrain", force.minors.iter().map(ToString::to_string).collect()),
        ("Dragonkin", dice(&force.dragonkin)),
        ("Units", dice(&force.loose)),
    ];
    let mut out = format!("<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"yes\"?>\n<deck game=\"{GAME_ID}\">\n");
    // OCTGN has no section for dice in no army, so that one is written only if it is needed.
    for (section, names) in sections.into_iter().filter(|(section, names)| *section != "Units" || !names.is_empty()) {
        let _ = writeln!(out, "  <section name=\"{section}\" shared=\"False\">");
        for (count, name) in names.into_iter().dedup_with_count() {
            let id = cards().find(|(_, known)| *known == name).map_or("", |(id, _)| id);
            let _ = writeln!(out, "    <card qty=\"{count}\" id=\"{id}\">{}</card>", escape(&name));
        }
        out.push_str("  </section>\n");
    }
    let name = if force.name.is_empty() { String::new() } else { format!("Name: {}", escape(&force.name)) };
    out + &format!("  <notes>{name}</notes>\n</deck>\n")
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.value.as_ref().to_owned())
}

pub(super) fn read(xml: &str, mut roster: Roster) -> Result<Roster, Refusal> {
    let line_ends = xml.match_indices('\n').map(|(at, _)| at as u64).collect_vec();
    let line_at = |reader: &Reader<&[u8]>| 1 + line_ends.partition_point(|&end| end < reader.buffer_position());
    let broken = |reader: &Reader<&[u8]>, why: &dyn std::fmt::Display| {
        Refusal::new(format!(
            "Line {}: this is not a whole OCTGN deck ({}). Save it again from OCTGN.",
            line_at(reader),
            text::clip(&why.to_string(), 120)
        ))
    };
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut heading = Heading::None;
    loop {
        let tag = match reader.read_event().map_err(|error| broken(&reader, &error))? {
            Event::Start(tag) => tag,
            Event::End(tag) if tag.name().as_ref() == "deck" => return Ok(roster),
            Event::Eof => return Err(broken(&reader, &"it has no closing </deck>")),
            _ => continue,
        };
        // Only XML's own five escapes are known here, so an entity that the file declares is never expanded.
        let mut content = || {
            let raw = reader
                .read_text(tag.name())
                .map(|text| text.as_ref().to_owned())
                .map_err(|error| broken(&reader, &error))?;
            Ok::<String, Refusal>(match unescape(&raw) {
                Ok(text) => text.into_owned(),
                Err(_) => raw.clone(),
            })
        };
        match tag.name().as_ref() {
            "section" => heading = attribute(&tag, "name").and_then(|name| Heading::named(&name)).unwrap_or_default(),
            "notes" => roster.set_name(content()?.strip_prefix("Name: ").unwrap_or_default()),
            "card" => {
                let name = content()?;
                let (line, id) = (line_at(&reader), attribute(&tag, "id").unwrap_or_default());
                let by_id = NAMES_BY_ID.get(&id.trim().to_ascii_lowercase()).and_then(|name| names::exactly(name));
                let count = match attribute(&tag, "qty") {
                    Some(qty) => text::count(qty.trim()),
                    None => Some(1),
                };
                match (count, by_id) {
                    (None, _) => return Err(broken(&reader, &"a card's qty is not a whole number")),
                    (Some(0), _) => {}
                    (Some(count), Some(thing)) => roster.add(line, heading, count, thing)?,
                    (Some(count), None) => roster.add_named(line, heading, count, name.trim())?,
                }
            }
            _ => {}
        }
    }
}
