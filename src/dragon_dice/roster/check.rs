//! Whether a force may be played. Every fault is reported at once, with a way to mend it.

use itertools::Itertools;

use super::written::Mention;
use super::{Force, Problem, Roster, SIZES, army_faults, dragons_needed, points, suggest_split};
use crate::dragon_dice::RuleSet;
use crate::dragon_dice::catalog::{DieId, EighthFace, Species};
use crate::dragon_dice::format::FormatRow;
use crate::dragon_dice::names::Thing;
use crate::game::text;

/// With no `size`, the force is judged at its format's or else at its own. `players` sets the number of minor terrains.
pub fn check(roster: &Roster, rules: RuleSet, size: Option<u16>, players: usize) -> Vec<Problem> {
    let force = &roster.force;
    let size = size.or(rules.format.map(|format| format.row().size)).unwrap_or_else(|| force.points());
    let mut check = ForceCheck { roster, force, dice: force.dice(), size, problems: roster.unread.clone() };
    check.dracolem();
    check.points();
    check.magic_users(rules);
    check.format(&rules.format_row());
    check.armies();
    check.dragons();
    check.terrains();
    check.dragonkin();
    check.minor_terrains(players);
    check.problems
}

fn most_copies(row: &FormatRow, die: DieId) -> Option<usize> {
    let caps = row.most_copies?;
    Some(caps[usize::from(die.health.checked_sub(1)?).min(caps.len() - 1)])
}

/// Whether one more die would keep a force within its size and its caps.
pub(super) fn has_room_for(die: DieId, dice: &[DieId], rules: RuleSet, size: u16) -> bool {
    let with_it = |counts: fn(&DieId) -> bool| {
        (dice.iter().copied().filter(counts).map(|other| other.half_points()).sum::<u16>() + die.half_points())
            .div_ceil(2)
    };
    let copies = || dice.iter().filter(|&&other| other == die).count();
    with_it(|_| true) <= size
        && (!die.is_magic_user() || with_it(|other| other.is_magic_user()) <= rules.most_magic_users(size))
        && most_copies(&rules.format_row(), die).is_none_or(|most| copies() < most)
}

struct ForceCheck<'a> {
    roster: &'a Roster,
    force: &'a Force,
    dice: Vec<DieId>,
    size: u16,
    problems: Vec<Problem>,
}

fn first_of(dice: &[DieId]) -> Mention {
    dice.first().map_or(Mention::Whole, |&die| Mention::Thing(Thing::Die(die)))
}

impl ForceCheck<'_> {
    fn report(&mut self, part: Mention, text: impl Into<String>) {
        self.problems.push(Problem { line: self.roster.line_of(part), text: text.into() });
    }

    fn dracolem(&mut self) {
        for die in self.force.dice().into_iter().filter(|die| die.is(Species::Dracolem)).unique() {
            let text =
                format!("{die} is a Dracolem, whose rules are not established, so it cannot be played. Replace it.");
            self.report(Mention::Thing(Thing::Die(die)), text);
        }
    }

    fn points(&mut self) {
        let (total, size, part) = (points(&self.dice), self.size, first_of(&self.dice));
        let has = text::plural(total, "point");
        if total != size {
            let mend = if total < size { format!("Add {}", size - total) } else { format!("Remove {}", total - size) };
            self.report(part, format!("The force has {has}, and must have exactly {size}. {mend}."));
        } else if !SIZES.contains(&size) {
            let (least, most) = SIZES.into_inner();
            self.report(part, format!("The force has {has}. A game needs from {least} to {most}."));
        }
    }

    fn magic_users(&mut self, rules: RuleSet) {
        let mages = self.dice.iter().copied().filter(|die| die.is_magic_user()).collect_vec();
        let (has, cap) = (points(&mages), rules.most_magic_users(self.size));
        if has <= cap {
            return;
        }
        let mend = format!("Swap {} for dice with no Magic or Cantrip face", has - cap);
        let text = if cap == 0 {
            format!("The no magic format allows no magic users, and the force has {}. {mend}.", text::counted(&mages))
        } else {
            format!("{has} points are magic users, and classic allows at most half the force, {cap}. {mend}.")
        };
        self.report(first_of(&mages), text);
    }

    fn format(&mut self, row: &FormatRow) {
        let title = row.title;
        let of_each_species = self.dice.iter().copied().filter(|die| !die.is_item()).unique_by(|die| die.species);
        if let (true, several @ [_, _, ..]) = (row.is_one_species, &of_each_species.collect_vec()[..]) {
            let species = text::listed(several.iter().filter_map(|die| die.species), "and");
            let text = format!("The {title} format allows one species, and the force has {species}. Keep to one.");
            self.report(first_of(&several[1..]), text);
        }
        for (die, copies) in text::tallied(self.dice.clone()) {
            if let Some(most) = most_copies(row, die).filter(|&most| copies > most) {
                let text =
                    format!("There are {copies} {die}, and the {title} format allows {most}. Swap {}.", copies - most);
                self.report(first_of(&[die]), text);
            }
        }
        let pool = self.force.holdings().map(|(_, thing)| thing).filter(|thing| match thing {
            Thing::Die(die) => die.is(Species::Dragonkin),
            _ => matches!(thing, Thing::Minor(_)),
        });
        if let (false, pool @ [first, ..]) = (row.has_pool, &pool.collect_vec()[..]) {
            let text =
                format!("The {title} format has no Dragonkin or minor terrains. Remove {}.", text::counted(pool));
            self.report(Mention::Thing(*first), text);
        }
    }

    fn armies(&mut self) {
        let (force, size) = (self.force, self.size);
        if force.is_split() && !force.loose.is_empty() {
            let text = format!(
                "These dice are in no army: {}. Put them under an army's heading.",
                text::counted(&force.loose)
            );
            self.report(first_of(&force.loose), text);
        } else if force.is_split() {
            for (role, fault) in army_faults(&force.armies, size) {
                self.report(Mention::Army(role), fault);
            }
        } else if force.points() == size
            && SIZES.contains(&size)
            && let Some((_, fault)) = army_faults(&suggest_split(&self.dice, size), size).first()
        {
            self.report(first_of(&self.dice), format!("No legal split into three armies was found. At best: {fault}"));
        }
    }

    fn dragons(&mut self) {
        let dragons = &self.force.dragons;
        let (has, needed) = (self.force.dragon_count(), dragons_needed(self.size));
        if has != needed {
            let mend = if has < needed { "Add a line such as “Dragons: Earth Drake”" } else { "Remove the extra" };
            let part = dragons.first().map_or(Mention::Whole, |&dragon| Mention::Thing(Thing::Dragon(dragon)));
            let needed = text::plural(needed, "dragon");
            self.report(
                part,
                format!("The force needs exactly {needed}, and has {has} (a white one counts as two). {mend}."),
            );
        }
    }

    fn terrains(&mut self) {
        match self.force.home {
            None => self
                .report(Mention::Whole, "There is no home terrain. Add a line such as “Home terrain: Swampland City”."),
            Some(home) if !EighthFace::BASIC.contains(&home.eighth) => {
                let text =
                    format!("{home} can only be a frontier. A home is a City, Temple, Standing Stones or Tower.");
                self.report(Mention::Thing(Thing::Terrain(home)), text);
            }
            Some(_) => {}
        }
        if self.force.frontier.is_none() {
            let text = "There is no frontier terrain. Add a line such as “Frontier terrain: Highland Tower”.";
            self.report(Mention::Whole, text);
        }
    }

    fn dragonkin(&mut self) {
        let (has, cap) = (self.force.dragonkin.iter().map(|die| die.health).sum::<u16>(), self.size / 3);
        if has > cap {
            let over = has - cap;
            let text =
                format!("There is {has} health of Dragonkin, and a third of the force allows {cap}. Remove {over}.");
            self.report(first_of(&self.force.dragonkin), text);
        }
    }

    fn minor_terrains(&mut self, players: usize) {
        let (has, most) = (self.force.minors.len(), players + 2);
        if let Some(&minor) = self.force.minors.get(most) {
            let over = has - most;
            let text = format!(
                "There are {has} minor terrains, and a game of {players} players allows {most}. Remove {over}."
            );
            self.report(Mention::Thing(Thing::Minor(minor)), text);
        }
    }
}

/// For a force that is being built. The finer rules wait until it has all its parts.
pub fn left_to_do(roster: &Roster, rules: RuleSet, size: u16) -> Vec<String> {
    let (force, mut tasks) = (&roster.force, Vec::new());
    let dragons = force.dragons_lacking(size);
    match force.points() {
        has if has < size => tasks.push(format!("Add {}.", text::plural(size - has, "point"))),
        has if has > size => tasks.push(format!("Take out {}, or raise the size.", text::plural(has - size, "point"))),
        _ => {}
    }
    let lacks = [
        force.home.is_none().then(|| "a home terrain".to_owned()),
        force.frontier.is_none().then(|| "a frontier terrain".to_owned()),
        (dragons > 0).then(|| text::plural(dragons, "dragon")),
    ];
    if lacks.iter().any(Option::is_some) {
        tasks.push(format!("Pick {}.", text::listed(lacks.iter().flatten(), "and")));
    }
    if tasks.is_empty() {
        tasks.extend(check(roster, rules, Some(size), 2).into_iter().map(|problem| problem.text));
    }
    tasks
}

/// The problems as sentences, and a word on the other rule set if the force is legal there.
pub fn verdict(roster: &Roster, rules: RuleSet, size: Option<u16>, players: usize) -> (Vec<String>, Option<String>) {
    let problems = check(roster, rules, size, players);
    let other = rules.edition.other();
    let legal_there = !problems.is_empty()
        && check(roster, RuleSet { format: rules.format, ..other.into() }, size, players).is_empty();
    (
        problems.iter().map(Problem::to_string).collect(),
        legal_there.then(|| format!("It is legal under the {other} rules.")),
    )
}
