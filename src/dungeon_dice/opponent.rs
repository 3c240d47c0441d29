//! The computer: it builds toward the enemy, marches on the Die Master, and fights what is in the way.

use itertools::Itertools;

use super::ability::{Crest, DungeonAbility, Type};
use super::field::{Square, rival};
use super::offers::DuelChoice;
use super::piece::{DuelPiece, Reaction};
use super::rules::{Duel, DuelStep};
use super::set::{DungeonDie, summon_chance};
use crate::game::{Picks, Prompt};

/// The score of a choice that is worse than ending the turn.
const POINTLESS: f64 = -1.0;
/// There are only 455 ways to pick three dice of fifteen, and no other prompt has as many answers.
const MOST_ANSWERS: usize = 1000;

pub(super) fn answer(duel: &Duel, prompt: &Prompt<(), DuelChoice>) -> Picks {
    match duel.step() {
        // The lists of sites and shapes put the furthest reach first.
        DuelStep::ChooseSite(_) | DuelStep::PreviewNet(..) => vec![0],
        DuelStep::ChooseDice => {
            let summon_worth = if duel.can_ever_summon(duel.active) { 8.0 } else { 0.0 };
            first_best(prompt, |picks| {
                let dice = picks.iter().map(|&pick| &duel.side(duel.active).pool[pick]).collect_vec();
                let levels = dice.iter().map(|die| die.level).collect_vec();
                crests_worth(duel, &dice) + summon_worth * summon_chance(&levels)
            })
        }
        _ => first_best(prompt, |picks| score(duel, prompt.offers[picks[0]].choice).unwrap_or(POINTLESS)),
    }
}

fn first_best(prompt: &Prompt<(), DuelChoice>, score: impl Fn(&Picks) -> f64) -> Picks {
    let scored = prompt.answers(MOST_ANSWERS).into_iter().map(|picks| (score(&picks), picks));
    let (_, best) = scored.rev().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    best
}

fn crests_worth(duel: &Duel, dice: &[&DungeonDie]) -> f64 {
    let want = |crest: Crest| match crest {
        Crest::Movement => 1.0,
        Crest::Attack if duel.crests(duel.active, crest) < 3 => 1.5,
        _ => 0.2,
    };
    dice.iter().flat_map(|die| &die.crests.0).map(|&(count, crest)| f64::from(count) * want(crest) / 6.0).sum()
}

/// How much nearer a move brings a monster to the enemy Die Master: by dungeon if that leads there.
fn progress(duel: &Duel, mover: &DuelPiece, to: Square) -> f64 {
    let goal = Square::master_of(rival(mover.owner));
    let steps = duel.field.steps_from(goal, |_| true);
    let far = |square: Square| f64::from(steps.get(square).flatten().unwrap_or(100 + square.distance(goal)));
    let harm = matches!(
        duel.piece(to).and_then(|item| item.die.ability),
        Some(DungeonAbility::Harms(_) | DungeonAbility::Explodes)
    );
    // A monster that stands between an enemy and its own Die Master does better to stay.
    let guards = mover.at.distance(Square::master_of(mover.owner)) == 1;
    (far(mover.at) - far(to)) * (1.0 + 10.0 / far(to)) * if harm || guards { 0.1 } else { 1.0 }
}

/// None if there is nothing to be gained.
fn score(duel: &Duel, choice: DuelChoice) -> Option<f64> {
    Some(match (duel.step(), choice) {
        (_, DuelChoice::Die(at)) => {
            let die = &duel.side(duel.active).pool[at];
            1.0 + f64::from(die.hp) + f64::from(die.atk) + if die.kind == Type::Item { 0.0 } else { 50.0 }
        }
        (_, DuelChoice::Move(from)) => {
            let mover = duel.piece(from)?;
            duel.moves(mover).into_iter().map(|(to, _)| progress(duel, mover, to)).fold(POINTLESS, f64::max)
        }
        (&DuelStep::ChooseSquare(from), DuelChoice::Square(to)) => progress(duel, duel.piece(from)?, to),
        (_, DuelChoice::Attack { attacker, target, extra }) => match duel.piece(target) {
            Some(target) => attack_score(duel, duel.piece(attacker)?, target, extra)?,
            // The Die Master.
            None => 1000.0,
        },
        (_, DuelChoice::Use { .. }) => 90.0,
        (&DuelStep::AnswerAttack { target, power, .. }, DuelChoice::React(reaction)) => {
            let target = duel.piece(target)?;
            let (dealt, recoil) = target.losses(power, reaction);
            let cost = if reaction == Reaction::None { 0.0 } else { 1.0 };
            f64::from(recoil) - f64::from(dealt.min(target.hp)) - cost
        }
        (_, DuelChoice::EndTurn | DuelChoice::Back) => 0.01,
        _ => 0.0,
    })
}

/// None unless the attack is safe, however the target reacts.
fn attack_score(duel: &Duel, attacker: &DuelPiece, target: &DuelPiece, extra: u8) -> Option<f64> {
    let power = duel.power(attacker, target, extra);
    let outcomes = duel.reactions(target).into_iter().map(|reaction| target.losses(power, reaction));
    let gains = outcomes.map(|(dealt, recoil)| f64::from(dealt.min(target.hp)) - 2.0 * f64::from(recoil));
    let worst = gains.fold(f64::MAX, f64::min);
    (power > 0 && worst >= 0.0).then_some(100.0 + worst - f64::from(extra))
}

pub(super) fn reason(duel: &Duel) -> &'static str {
    match duel.step() {
        DuelStep::ChooseDice => "Those dice give the best mix of a chance to summon and the crests that you need.",
        DuelStep::ChooseSummon(_) => "It is the strongest on offer, and every summon extends your dungeon.",
        DuelStep::ChooseSite(_) | DuelStep::PreviewNet(..) => "That reaches furthest toward the enemy Die Master.",
        DuelStep::Command | DuelStep::ChooseSquare(_) => {
            "Hit the Die Master if you can, take any safe attack, and otherwise get nearer to it."
        }
        DuelStep::AnswerAttack { .. } => "It saves the most HP for the crests that it costs.",
    }
}
