//! Count this roll. Each level adds a step of the count: IDs, an ability, SAIs, a spell, and halving or doubling.

use itertools::Itertools;

use super::drafting::{Drafter, Puzzle, PuzzleAnswer, abilities, has_no_sai, spelled_out};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Aim, Effect, FIVE_ELEMENTS, Icon, Kind, Modifier, SpellId};
use crate::dragon_dice::learn::{Exhibit, LEARNER, TUTOR};
use crate::dragon_dice::roll::{Counter, Op, Purpose, Situation, Sum, Throw, chains, make_rerolls};
use crate::dragon_dice::rules::{Army, Board, Lasting, Roll, Subject, TerrainId, Until};
use crate::dragon_dice::view::rolls;
use crate::game::{DieArt, Line, RollArt, text};

/// Magic is left out, since its total can depend on the colours that are taken.
const KINDS: [Kind; 4] = [Kind::Melee, Kind::Missile, Kind::Maneuver, Kind::Save];
const ORDER: &str = "The order: icons and IDs, subtract, halve (rounding down), add SAIs, double, then bonuses and what counts as this kind.";

pub(super) fn draft(drafter: &mut Drafter) -> Option<Puzzle> {
    let (level, kind, army) = (drafter.level, drafter.luck.pick(&KINDS)?, Army::at(LEARNER, TerrainId::FRONTIER));
    let ([species, _], mut board) = (drafter.rivals(), drafter.board(6));
    let count = drafter.between(3 + level..=4 + level);
    drafter.enlist(&mut board, army, (count, species), |die| level >= 3 || has_no_sai(die))?;
    add_effects(drafter, &mut board, army, kind)?;

    let roll = Roll::new(army, Purpose::usual(kind));
    let (situation, dice) = board.prospect(&roll);
    let mut throws = (0..).zip(dice).map(|(piece, die)| Throw::rolled(piece, die, &mut drafter.luck)).collect_vec();
    make_rerolls(&mut throws, &situation, &mut drafter.luck).ok()?;
    let (sum, abilities) = (sum_of(&situation, &throws, kind), abilities(&board, &roll, kind));
    let has_an_id = throws.iter().any(|throw| throw.shown().icon == Icon::Id);
    let is_fit = has_an_id && suits(level, &sum) && (level > 1 || abilities.is_empty());
    if !is_fit || !throws.iter().all(|throw| only_counts(&situation, throw)) {
        return None;
    }

    let sais = throws.iter().filter_map(|throw| throw.shown().sai()).map(Source::Sai);
    let mut facts = circumstances(drafter, &board, army, kind);
    facts.extend(spelled_out(abilities.into_iter().chain(sais)));
    if chains(&throws).any(|chain| chain.len() > 1) {
        facts.push(Line::detail("↻ marks a die's further roll."));
    }
    if !board.effects.is_empty() {
        facts.push(Line::detail(ORDER));
    }
    let solved =
        RollArt { caption: format!("A roll for {}", rolls::aim(roll.purpose)), dice: rolls::art(&situation, &throws) };
    let unmarked = solved.dice.iter().map(|die| DieArt { counts: true, ..die.clone() }).collect();
    Some(Puzzle {
        facts,
        question: "What is the total?".to_owned(),
        exhibit: Exhibit::of_roll(RollArt { dice: unmarked, ..solved.clone() }),
        answers: answers(drafter, &situation, &throws, kind),
        explanation: explanation(&situation, &throws, &sum, kind),
        solved_exhibit: Some(Exhibit::of_roll(solved)),
    })
}

fn sum_of(situation: &Situation, throws: &[Throw], kind: Kind) -> Sum {
    let counter = Counter::new(situation, throws);
    counter.sum(&counter.worth(throws, kind), kind)
}

fn add_effects(drafter: &mut Drafter, board: &mut Board, army: Army, kind: Kind) -> Option<()> {
    let changes_it = |source: &Source| match source.lasting_modifier() {
        Some(Modifier::Add { kinds, .. } | Modifier::Subtract { kinds, .. } | Modifier::Halve(kinds)) => {
            kinds.contains(kind)
        }
        _ => false,
    };
    let mut sources = Vec::new();
    if drafter.level >= 4 {
        let spells = SpellId::all().filter(|spell| matches!(spell.target, Some(Aim::AnyArmy | Aim::EnemyArmy)));
        sources.push(drafter.luck.pick(&spells.map(Source::Spell).filter(changes_it).collect_vec())?);
    }
    if drafter.level >= 5 && drafter.luck.below(2) == 0 {
        sources.push(FIVE_ELEMENTS.iter().map(Source::Breath).find(changes_it)?);
    } else if drafter.level >= 5 {
        let terrain = &mut board[TerrainId::FRONTIER];
        (terrain.face, terrain.holder) = (8, Some(army.seat));
    }
    for source in sources {
        let modifier = source.lasting_modifier()?;
        let caster = if matches!(modifier, Modifier::Add { .. }) { LEARNER } else { TUTOR };
        board.effects.push(Lasting::new(source, modifier, Subject::Army(army), Until::TurnOf(caster)));
    }
    Some(())
}

/// An SAI that calls for a choice or does more than count would leave the total open.
fn only_counts(situation: &Situation, throw: &Throw) -> bool {
    let counts = |effect: &Effect| effect.is_only_results() || *effect == Effect::Reroll;
    let ways = situation.uses(throw);
    ways.len() <= 1 && ways.iter().all(|way| way.effects.iter().all(counts))
}

/// Whether the step that the level adds comes into it.
fn suits(level: u8, sum: &Sum) -> bool {
    let has = |is_it: fn(&Op) -> bool| sum.steps.iter().any(is_it);
    let has_sais = has(|step| matches!(step, Op::Sais(_)));
    sum.total >= 3
        && match level {
            1 => true,
            2 => has(|step| matches!(step, Op::CountsAs(..))),
            3 | 4 => has_sais,
            _ => has_sais && has(|step| matches!(step, Op::Halved(_) | Op::Doubled(..))),
        }
}

fn circumstances(drafter: &Drafter, board: &Board, army: Army, kind: Kind) -> Vec<Line> {
    let aim = if kind == Kind::Save { "saves against melee".to_owned() } else { rolls::aim(Purpose::usual(kind)) };
    let (species, terrain) = (board.species_in(army).iter().join(""), board[TerrainId::FRONTIER]);
    let elements = text::listed(terrain.die.elements, "and");
    let mut lines = vec![Line::plain(format!("Your army of {species} rolls for {aim}, at a terrain of {elements}."))];
    let words = drafter.words(board);
    lines.extend(
        board.effects.iter().map(|effect| Line::plain(format!("{}: {}.", effect.source, words.effect(effect)))),
    );
    if terrain.holder.is_some() {
        let doubled = if board.rules.switches().holder_doubles_ids { "IDs" } else { "saves and maneuvers" };
        lines.push(Line::plain(format!("It has captured the terrain, which doubles its {doubled}.")));
    }
    lines
}

/// The total, and three that are near it or that a common slip gives.
fn answers(drafter: &mut Drafter, situation: &Situation, throws: &[Throw], kind: Kind) -> Vec<PuzzleAnswer> {
    let total = sum_of(situation, throws, kind).total;
    let leaving_out = |is_left_out: fn(Icon) -> bool| {
        let rest = throws.iter().copied().filter(|throw| !is_left_out(throw.shown().icon)).collect_vec();
        sum_of(situation, &rest, kind).total
    };
    let slips = [leaving_out(|icon| icon == Icon::Id), leaving_out(|icon| matches!(icon, Icon::Sai(_)))];
    // Slips mostly fall short, so how many answers lie below the total is drawn first.
    let below = drafter.luck.below(4);
    let mut lower = (total.saturating_sub(3)..total).collect_vec();
    let mut higher = (total + 1..=total + 4).collect_vec();
    drafter.luck.shuffle(&mut lower);
    drafter.luck.shuffle(&mut higher);
    let lower = slips.into_iter().filter(|&slip| slip < total).chain(lower).unique().take(below);
    let totals = lower.chain([total]).chain(higher).take(4).sorted();
    totals.map(|guess| PuzzleAnswer { label: guess.to_string(), worth: f64::from(u8::from(guess == total)) }).collect()
}

fn explanation(situation: &Situation, throws: &[Throw], sum: &Sum, kind: Kind) -> Vec<Line> {
    let is_icon = |throw: &&Throw| [Icon::Id, Icon::Result(kind)].contains(&throw.shown().icon);
    let icons = throws.iter().filter(is_icon).map(Throw::shown).join(" + ");
    let mut lines = vec![Line::plain(format!("Icons and IDs: {icons} = {}", sum.icons))];
    lines.extend(rolls::arithmetic(sum).map(Line::plain));
    if sum.steps.len() > 1 {
        lines.push(Line::detail(ORDER));
    }
    let counter = Counter::new(situation, throws);
    if !throws.iter().all(|throw| counter.is_favorable(throw)) {
        lines.push(Line::detail(format!("The other faces give no {}.", rolls::aim(situation.purpose))));
    }
    lines
}
