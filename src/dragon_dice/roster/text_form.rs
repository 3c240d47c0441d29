//! The form in which a roster is saved and exported.

use std::fmt::Write;

use itertools::Itertools;

use super::heading::Heading;
use super::{Role, Roster};
use crate::dragon_dice::catalog::DieId;

pub fn write_text(roster: &Roster) -> String {
    let force = &roster.force;
    let mut out = String::new();
    let mut field = |label: &str, value: String| {
        if !value.is_empty() {
            let _ = writeln!(out, "{label}: {value}");
        }
    };
    field("Name", force.name.clone());
    field("Home terrain", force.home.iter().join(""));
    field("Frontier terrain", force.frontier.iter().join(""));
    field("Dragons", force.dragons.iter().join(", "));
    let runs = |names: Vec<String>| {
        names.into_iter().dedup_with_count().map(|(count, name)| format!("{count} {name}")).collect_vec()
    };
    let dice = |dice: &[DieId]| runs(dice.iter().map(DieId::to_string).collect());
    let unread = |army: Option<Role>| {
        let is_here = move |heading: Heading| match heading {
            Heading::Army(role) => army == Some(role),
            _ => army.is_none(),
        };
        roster
            .leftovers
            .iter()
            .filter(move |leftover| is_here(leftover.heading))
            .map(|leftover| leftover.written.clone())
            .collect_vec()
    };
    let armies = Role::ALL
        .into_iter()
        .zip(&force.armies)
        .map(|(role, army)| (format!("{role} army"), [dice(army), unread(Some(role))].concat()));
    let others = [
        ("Units", [dice(&force.loose), unread(None)].concat()),
        ("Dragonkin", dice(&force.dragonkin)),
        ("Minor terrains", runs(force.minors.iter().map(ToString::to_string).collect())),
        ("Terrains", runs(roster.spare_terrains.iter().map(ToString::to_string).collect())),
    ];
    for (heading, lines) in armies.chain(others.map(|(heading, lines)| (heading.to_owned(), lines))) {
        if !lines.is_empty() {
            let _ = write!(out, "\n{heading}:\n{}\n", lines.join("\n"));
        }
    }
    out
}
