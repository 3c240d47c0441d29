//! The computer: it builds toward the enemy, marches on the Die Master, and fights what is in the way.

use itertools::Itertools;

use super::field::Square;
use super::pieces::{Piece, Reply};
use super::rules::{Choice, Duel, Step, rival};
use super::set::{Ability, Crest, Die, Type, summon_chance};
use crate::game::{Picks, Prompt};

pub(super) fn answer(duel: &Duel, prompt: &Prompt<(), Choice>) -> Picks {
    let best = |score: &dyn Fn(&Picks) -> f64| {
        let scored = prompt.answers(usize::MAX).into_iter().map(|picks| (score(&picks), picks));
        scored.rev().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, picks)| picks).unwrap_or_default()
    };
    match duel.step() {
        // The lists of sites and shapes put the furthest reach first.
        Step::ChooseSite(_) | Step::PreviewNet(..) => vec![0],
        Step::ChooseDice => {
            let can_summon = duel.can_ever_summon(duel.active);
            best(&|picks| {
                roll_value(
                    duel,
                    &picks.iter().map(|&pick| &duel.side(duel.active).pool[pick]).collect_vec(),
                    can_summon,
                )
            })
        }
        _ => best(&|picks| score(duel, prompt.offers[picks[0]].choice)),
    }
}

fn roll_value(duel: &Duel, dice: &[&Die], can_summon: bool) -> f64 {
    let want = |crest: Crest| match crest {
        Crest::Movement => 1.0,
        Crest::Attack if duel.crests(duel.active, crest) < 3 => 1.5,
        _ => 0.2,
    };
    let crests: f64 =
        dice.iter().flat_map(|die| &die.crests.0).map(|&(count, crest)| f64::from(count) * want(crest) / 6.0).sum();
    crests + if can_summon { 8.0 * summon_chance(&dice.iter().map(|die| die.level).collect_vec()) } else { 0.0 }
}

/// How much nearer a move brings a monster to the enemy Die Master: by dungeon if that leads there.
fn progress(duel: &Duel, mover: &Piece, to: Square) -> f64 {
    let goal = Square::master_of(rival(mover.owner));
    let steps = duel.field.steps_from(goal, |_| true);
    let far = |square: Square| f64::from(steps.get(square).flatten().unwrap_or(100 + square.distance(goal)));
    let harm = matches!(duel.piece(to).and_then(|item| item.die.ability), Some(Ability::Harms(_) | Ability::Explodes));
    // A monster that stands between an enemy and its own Die Master does better to stay.
    let guards = mover.at.distance(Square::master_of(mover.owner)) == 1;
    (far(mover.at) - far(to)) * (1.0 + 10.0 / far(to)) * if harm || guards { 0.1 } else { 1.0 }
}

fn score(duel: &Duel, choice: Choice) -> f64 {
    let best_move =
        |mover: &Piece| duel.moves(mover).into_iter().map(|(to, _)| progress(duel, mover, to)).fold(-1.0, f64::max);
    match (duel.step(), choice) {
        (_, Choice::Die(at)) => {
            let die = &duel.side(duel.active).pool[at];
            1.0 + f64::from(die.hp) + f64::from(die.atk) + if die.kind == Type::Item { 0.0 } else { 50.0 }
        }
        (_, Choice::Move(from)) => duel.piece(from).map_or(-1.0, best_move),
        (&Step::ChooseSquare(from), Choice::Square(to)) => {
            duel.piece(from).map_or(-1.0, |mover| progress(duel, mover, to))
        }
        (_, Choice::Attack { attacker, target, extra }) => match duel.piece(attacker).zip(duel.piece(target)) {
            None => 1000.0,
            Some((attacker, target)) => {
                let power = duel.power(attacker, target, extra);
                let outcomes = duel.replies(target).into_iter().map(|reply| Duel::losses(target, power, reply));
                let worst = outcomes
                    .map(|(dealt, recoil)| f64::from(dealt.min(target.hp)) - 2.0 * f64::from(recoil))
                    .fold(f64::MAX, f64::min);
                if power > 0 && worst >= 0.0 { 100.0 + worst - f64::from(extra) } else { -1.0 }
            }
        },
        (_, Choice::Use { .. }) => 90.0,
        (&Step::AnswerAttack { target, power, .. }, Choice::Reply(reply)) => duel.piece(target).map_or(0.0, |target| {
            let (dealt, recoil) = Duel::losses(target, power, reply);
            f64::from(recoil) - f64::from(dealt.min(target.hp)) - if reply == Reply::None { 0.0 } else { 1.0 }
        }),
        (_, Choice::EndTurn | Choice::Back) => 0.01,
        _ => 0.0,
    }
}

pub(super) fn reason(duel: &Duel) -> &'static str {
    match duel.step() {
        Step::ChooseDice => "Those dice give the best mix of a chance to summon and the crests that you need.",
        Step::ChooseSummon(_) => "It is the strongest on offer, and every summon extends your dungeon.",
        Step::ChooseSite(_) | Step::PreviewNet(..) => "That reaches furthest toward the enemy Die Master.",
        Step::Command | Step::ChooseSquare(_) => {
            "Hit the Die Master if you can, take any safe attack, and otherwise get nearer to it."
        }
        Step::AnswerAttack { .. } => "It saves the most HP for the crests that it costs.",
    }
}
