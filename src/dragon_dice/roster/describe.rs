//! A roster as a page: its armies, what each rolls on average, and whether it may be played.

use itertools::Itertools;

use super::{Role, Roster, points, verdict};
use crate::dragon_dice::RuleSet;
use crate::dragon_dice::catalog::{DieId, Kind, Kinds};
use crate::dragon_dice::odds::distribution;
use crate::dragon_dice::roll::{Purpose, Situation};

use crate::game::{Line, Sheet, text};

/// With no terrain.
pub(super) fn average_roll(dice: &[DieId], kind: Kind, rules: RuleSet) -> Option<f64> {
    distribution(&Situation::new(rules, Purpose::usual(kind)), dice, kind).ok().map(|chances| chances.mean())
}

pub fn describe(roster: &Roster, rules: RuleSet, size: Option<u16>) -> Sheet {
    let force = &roster.force;
    let name = if force.name.is_empty() { "Roster" } else { &force.name };
    let mut sheet = Sheet {
        footer: format!("{rules} · averages are with no terrain, and without Smites"),
        ..Sheet::titled(format!("{name}: {}", text::plural(force.points(), "point")))
    };
    let (problems, elsewhere) = verdict(roster, rules, size, 2);
    sheet.lines.push(Line::strong(if problems.is_empty() { "It is legal." } else { "It is not legal yet." }));
    sheet.lines.extend(problems.into_iter().chain(elsewhere).map(Line::plain));
    sheet.lines.extend(roster.remarks.iter().map(Line::detail));
    let army = |dice: &[DieId]| {
        if dice.is_empty() {
            return Vec::new();
        }
        let average = |kind| Some(format!("{kind} {:.1}", average_roll(dice, kind, rules)?));
        vec![Line::plain(text::counted(dice)), Line::detail(Kinds::all().iter().filter_map(average).join(" · "))]
    };
    for (role, dice) in Role::ALL.into_iter().zip(&force.armies) {
        sheet.section(format!("{role} army ({})", points(dice)), army(dice));
    }
    sheet.section(format!("To be split at setup ({})", points(&force.loose)), army(&force.loose));
    let rest = [
        ("Home terrain", force.home.iter().join("")),
        ("Frontier terrain", force.frontier.iter().join("")),
        ("Dragons", text::counted(&force.dragons)),
        ("Dragonkin", text::counted(&force.dragonkin)),
        ("Minor terrains", text::counted(&force.minors)),
    ];
    sheet.section(
        "Terrains and pool",
        rest.into_iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(title, list)| Line::plain(format!("{title}: {list}"))),
    );
    sheet
}
