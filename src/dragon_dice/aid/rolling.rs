//! A roll that stands alone, counted by the game's own pipeline and put into words.

use itertools::Itertools;

use super::{Rolling, Scene};
use crate::dragon_dice::budget::{Budget, LONGEST_CHAIN, OverBudget};
use crate::dragon_dice::catalog::{ByKind, DieId, DragonFace, Effect, Kind, Modifier, Species, SpellId, Tag, Versus};
use crate::dragon_dice::names::Thing;
use crate::dragon_dice::roll::{
    Adjustment, Counter, MagicPoints, Price, Purpose, Situation, Sum, Throw, best_splits_for_any_doubling, chains,
    make_rerolls,
};
use crate::dragon_dice::view::rolls;
use crate::game::{Dice, Line, Refusal, RollArt, Sheet, text};

/// What it may take to share out a roll against a dragon, or to find the spells that a roll can buy.
const MOST_STEPS: usize = 400_000_000;

pub struct Counted {
    pub throws: Vec<Throw>,
    /// Against a dragon, the most of each kind, with every ID given to it.
    pub totals: ByKind<u16>,
    /// Against a dragon, all three kinds together.
    pub total: u16,
    situation: Situation,
    sum: Option<Sum>,
    splits: Vec<ByKind<u16>>,
    pub(super) notes: Vec<String>,
    /// What else a tally may have meant, or may still need.
    pub doubt: Option<Refusal>,
    /// The limit that kept the faces from being counted. The totals then mean nothing.
    refusal: Option<Refusal>,
}

pub fn roll(scene: &Scene, rolling: Rolling, army: &[DieId], dice: &mut dyn Dice) -> Counted {
    roll_in(scene.situation(rolling), army, dice)
}

pub(super) fn roll_in(situation: Situation, army: &[DieId], dice: &mut dyn Dice) -> Counted {
    let mut throws = (0..).zip(army).map(|(piece, &die)| Throw::rolled(piece, die, dice)).collect_vec();
    bench_dragonkin(&situation, &mut throws);
    match make_rerolls(&mut throws, &situation, dice) {
        Ok(_) => Counted::new(situation, throws),
        Err(over) => Counted::refused(situation, throws, over),
    }
}

pub(super) fn bench_dragonkin(situation: &Situation, throws: &mut [Throw]) {
    for throw in throws {
        throw.void = throw.is(Species::Dragonkin) && !situation.purpose.admits_dragonkin();
    }
}

/// What Cloak adds to the very roll that it comes up in.
fn cloaks(situation: &Situation, throws: &[Throw]) -> Vec<Adjustment> {
    let counter = Counter::new(situation, &[]);
    let cloak = |throw: &Throw| match (throw.shown().sai(), counter.lasting_bonus(throw, Kind::Save)) {
        (Some(sai), amount @ 1..) => Some(Adjustment::once(sai, Modifier::Add { kinds: Kind::Save.into(), amount })),
        _ => None,
    };
    throws.iter().filter_map(cloak).collect()
}

impl Counted {
    pub(super) fn new(mut situation: Situation, throws: Vec<Throw>) -> Self {
        let cloaks = cloaks(&situation, &throws);
        situation.adjustments.extend(cloaks);
        let mut totals = ByKind::default();
        let (total, sum, splits) = if let Ok(kind) = situation.purpose.kinds().iter().exactly_one() {
            let counter = Counter::new(&situation, &throws);
            let sum = counter.sum(&counter.worth(&throws, kind), kind);
            totals[kind] = sum.total;
            (sum.total, Some(sum), Vec::new())
        } else {
            let splits = match best_splits_for_any_doubling(&situation, &throws, &Budget::of(MOST_STEPS)) {
                Ok(splits) => splits,
                Err(over) => return Self::refused(situation, throws, over),
            };
            for kind in situation.purpose.kinds() {
                totals[kind] = splits.iter().map(|split| split[kind]).max().unwrap_or(0);
            }
            (splits.iter().map(|split| split.0.iter().sum()).max().unwrap_or(0), None, splits)
        };
        let mut notes = Vec::new();
        if throws.iter().any(|throw| throw.void) {
            notes.push("Dragonkin sit out magic and missile actions, so they count for nothing.".to_owned());
        }
        Self { throws, totals, total, situation, sum, splits, notes, doubt: None, refusal: None }
    }

    fn refused(situation: Situation, throws: Vec<Throw>, over: OverBudget) -> Self {
        let refusal =
            Refusal::new(format!("That roll cannot be counted exactly: {over}. Use fewer dice, or fewer effects."));
        let (totals, splits, notes) = Default::default();
        Self { throws, totals, total: 0, situation, sum: None, splits, notes, doubt: None, refusal: Some(refusal) }
    }

    /// The roll, unless it was past a limit. Its sheet names that limit too.
    pub fn accepted(mut self) -> Result<Self, Refusal> {
        match self.refusal.take() {
            Some(refusal) => Err(refusal),
            None => Ok(self),
        }
    }

    pub(super) fn situation(&self) -> &Situation {
        &self.situation
    }

    pub fn headline(&self) -> String {
        let kinds = self.situation.purpose.kinds();
        match &self.splits[..] {
            _ if self.refusal.is_some() => "Not counted".to_owned(),
            [_, _, ..] => {
                format!("Up to {}", text::listed(kinds.iter().map(|kind| rolls::amount(self.totals[kind], kind)), "or"))
            }
            _ => rolls::amounts(self.totals, kinds),
        }
    }

    /// Each SAI that does more than add to the total, with its X and its rule.
    pub fn effects(&self) -> Vec<(String, u16, &'static str)> {
        let effect = |throw: &Throw| {
            let uses = self.situation.uses(throw);
            let does_more = |effect: &Effect| !effect.is_only_results() && *effect != Effect::Reroll;
            let is_to_resolve = uses.len() > 1 || uses.iter().any(|way| way.effects.iter().any(does_more));
            match throw.shown().sai() {
                Some(sai) if is_to_resolve && !throw.void => {
                    Some((sai.to_string(), uses[0].x, sai.row().text.as_str()))
                }
                _ => None,
            }
        };
        self.throws.iter().filter_map(effect).collect()
    }

    pub fn magic(&self) -> Option<MagicPoints> {
        (self.situation.purpose == Purpose::Magic).then(|| {
            let species = self.throws.iter().filter_map(|throw| throw.die.species).collect();
            MagicPoints::of(&Counter::new(&self.situation, &self.throws), &self.throws, species)
        })
    }

    /// The spells that it could buy one of. An error is the limit that finding them ran past.
    pub fn spells(&self) -> Result<Vec<SpellId>, OverBudget> {
        let (Some(magic), budget) = (self.magic(), Budget::of(MOST_STEPS)) else { return Ok(Vec::new()) };
        let in_reserve = self.situation.tags.contains(Tag::FromReserve);
        let is_affordable = |&spell: &SpellId| {
            spell.does.is_some() && (spell.reserve || !in_reserve) && magic.pays(&[Price::of(spell)], &budget)
        };
        let spells = SpellId::all().filter(is_affordable).collect();
        budget.check().map(|()| spells)
    }

    fn magic_lines(&self) -> Vec<Line> {
        let Some(colours) = self.magic().as_ref().and_then(rolls::colours) else { return Vec::new() };
        let buys = match self.spells() {
            Err(over) => format!("The spells that it can buy are not listed: {over}."),
            Ok(spells) if spells.is_empty() => "It buys no spell.".to_owned(),
            Ok(spells) => {
                format!("It can buy: {}", spells.iter().map(|spell| format!("{spell} ({})", spell.cost)).join(", "))
            }
        };
        vec![Line::strong(text::capitalized(&colours)), Line::plain(buys)]
    }

    /// The splits that slay so many dragons, each with the most saves that it leaves.
    fn dragon_choices(&self) -> Vec<Line> {
        let slain = |split: &ByKind<u16>| split[Kind::Melee] / 5 + split[Kind::Missile] / 5;
        let best =
            self.splits.iter().into_grouping_map_by(|split| slain(split)).max_by_key(|_, split| split[Kind::Save]);
        let kinds = self.situation.purpose.kinds();
        let lines = best
            .into_iter()
            .sorted_by_key(|(slain, _)| *slain)
            .map(|(_, split)| Line::plain(rolls::amounts(*split, kinds)))
            .collect_vec();
        let ends = if lines.len() > 8 { [&lines[..4], &lines[lines.len() - 4..]].concat() } else { lines };
        ends.into_iter()
            .chain([Line::detail(
                "10 melee or 10 missile slay a dragon; 5 if it shows Belly, and 5 more if it is white.",
            )])
            .collect()
    }

    pub fn sheet(&self, scene: &Scene, total_only: bool) -> Sheet {
        let mut sheet = Sheet { footer: scene.caption(), ..Sheet::titled(self.headline()) };
        if let Some(refusal) = &self.refusal {
            sheet.lines.push(Line::strong(refusal.to_string()));
            return sheet;
        }
        sheet.lines.extend(self.magic_lines());
        sheet
            .lines
            .extend(self.notes.iter().cloned().chain(self.doubt.iter().map(ToString::to_string)).map(Line::strong));
        if total_only {
            return sheet;
        }
        if self.sum.is_none() {
            sheet.section("Ways to share it out", self.dragon_choices());
        }
        sheet.section("Dice", rolls::hits_and_misses(&self.situation, &self.throws).into_iter().map(Line::plain));
        sheet.section("Arithmetic", self.sum.as_ref().and_then(rolls::arithmetic).map(Line::plain));
        let effect = |((name, x, rule), count): ((String, u16, &str), usize)| {
            Line::plain(format!(
                "{name}{}: {}",
                if count > 1 { format!(" ×{count}") } else { String::new() },
                with_x(rule, x)
            ))
        };
        sheet.section("SAIs to resolve", text::tallied(self.effects()).into_iter().map(effect));
        sheet
    }

    /// The faces, and how they come to the total.
    pub fn in_short(&self) -> Vec<Line> {
        let faces = chains(&self.throws).filter(|chain| chain[0].sum != Some(0));
        let faces = text::counted(faces.map(|chain| format!("[{}]", chain.iter().map(Throw::shown).join(" → "))));
        let colours =
            self.magic().as_ref().and_then(rolls::colours).map(|colours| Line::plain(text::capitalized(&colours)));
        let arithmetic = self.sum.as_ref().and_then(rolls::arithmetic).map(Line::detail);
        [Line::plain(faces)].into_iter().chain(arithmetic).chain(colours).collect()
    }

    pub fn art(&self) -> RollArt {
        RollArt { caption: self.headline(), dice: rolls::art(&self.situation, &self.throws) }
    }

    pub fn dice(&self) -> impl Iterator<Item = (DieId, Vec<String>)> + '_ {
        chains(&self.throws).map(|chain| (chain[0].die, chain.iter().map(|throw| throw.shown().to_string()).collect()))
    }
}

fn with_x(rule: &str, x: u16) -> String {
    rule.replace(" X ", &format!(" {x} "))
}

pub struct Others {
    /// What the dragons among them deal to an army.
    pub damage: u16,
    pub dice: Vec<(Thing, Vec<String>)>,
}

impl Others {
    pub fn sheet(&self, scene: &Scene) -> Sheet {
        let has_dragon = self.dice.iter().any(|(thing, _)| matches!(thing, Thing::Dragon(_)));
        let title = if has_dragon { format!("{} damage", self.damage) } else { "Terrain roll".to_owned() };
        let faces = text::tallied(self.dice.iter().map(|(thing, faces)| format!("{thing}: {}", faces.join(" → "))));
        let lines = faces
            .into_iter()
            .map(|(faces, count)| Line::plain(if count > 1 { format!("{faces} ×{count}") } else { faces }));
        let mut sheet = Sheet { lines: lines.collect(), footer: scene.caption(), ..Sheet::titled(title) };
        if self.dice.iter().any(|(_, faces)| faces.len() > LONGEST_CHAIN) {
            sheet.lines.push(Line::strong(format!("The roll is cut short: {}.", OverBudget::Chain)));
        }
        sheet.lines.extend(
            has_dragon.then(|| Line::detail("For Breath, Belly, Wing and Treasure, look up the rule Dragons.")),
        );
        sheet
    }
}

/// Rolls dragons and terrains.
pub fn roll_others(things: &[Thing], dice: &mut dyn Dice) -> Others {
    let mut damage = 0_u16;
    let mut faces_of = |thing: Thing| match thing {
        Thing::Dragon(dragon) => {
            let mut faces: Vec<DragonFace> = Vec::new();
            while faces.len() <= LONGEST_CHAIN && faces.last().is_none_or(|face| face.rolls_again(Versus::Army)) {
                faces.push(dragon.faces[usize::from(dice.roll(dragon.row()))]);
            }
            damage =
                damage.saturating_add(faces.iter().map(|face| face.damage(Versus::Army) * dragon.multiplier()).sum());
            faces.iter().map(ToString::to_string).collect()
        }
        Thing::Terrain(terrain) => {
            let face = dice.roll(terrain.row());
            let shown = match terrain.actions.get(usize::from(face)) {
                Some(action) => action.to_string(),
                None => terrain.eighth.to_string(),
            };
            vec![format!("{} ({shown})", face + 1)]
        }
        Thing::Minor(minor) => vec![minor.faces[usize::from(dice.roll(minor.row()))].to_string()],
        Thing::Die(unit) => vec![unit.faces[usize::from(dice.roll(unit.row()))].to_string()],
    };
    let dice = things.iter().map(|&thing| (thing, faces_of(thing))).collect();
    Others { damage, dice }
}
