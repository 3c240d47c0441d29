//! Find the march that is most likely to win. The learner holds the Frontier, and both homes stand on 7.

use itertools::Itertools;

use super::drafting::{
    Drafter, Puzzle, PuzzleAnswer, abilities, has_no_sai, ranking, spelled_out, ways_to_lose, without,
};
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{DieId, Kind};
use crate::dragon_dice::learn::{Exhibit, LEARNER, TUTOR};
use crate::dragon_dice::roll::{Against, Purpose};
use crate::dragon_dice::rules::{Army, Board, Place, Roll, TerrainId};
use crate::dragon_dice::view::Words;
use crate::game::{Line, text};

/// In chance to win, at the first level and at the last.
const MARGINS: (f64, f64) = (0.25, 0.1);
/// From this level on, both marches are still to come.
const TWO_MARCHES_FROM: u8 = 3;
const HOMES: [TerrainId; 2] = [TerrainId(1), TerrainId(2)];
const HOLDER: Army = Army { seat: LEARNER, place: Place::At(TerrainId::FRONTIER) };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Marches {
    Maneuver(TerrainId),
    Melee(TerrainId),
    BothManeuvers,
    ShootThenManeuver(TerrainId),
}

impl Marches {
    fn label(self, words: Words<'_>) -> String {
        match self {
            Self::Maneuver(home) => format!("Maneuver at {}", words.terrain(home)),
            Self::Melee(home) => format!("Melee at {}", words.terrain(home)),
            Self::BothManeuvers => "Maneuver at both homes".to_owned(),
            Self::ShootThenManeuver(home) => format!("Shoot {}, then maneuver there", words.terrain(home)),
        }
    }

    /// The chance to win in this turn, if the other side opposes and picks its casualties as well as can be.
    fn chance(self, board: &Board, budget: &Budget) -> Option<f64> {
        let maneuver = |board: &Board, home: TerrainId| board.maneuver_chance(Army::at(LEARNER, home), budget);
        match self {
            Self::Maneuver(home) => maneuver(board, home),
            // The other side has an army at each home.
            Self::Melee(_) => Some(0.0),
            Self::BothManeuvers => Some(1.0 - (1.0 - maneuver(board, HOMES[0])?) * (1.0 - maneuver(board, HOMES[1])?)),
            Self::ShootThenManeuver(home) => {
                let foe = Army::at(TUTOR, home);
                let damages = board.damage_chances(&Roll::attack(board, HOLDER, foe, Kind::Missile), budget)?;
                let mut chance = 0.0;
                for (damage, likelihood) in damages.possible() {
                    let ways = ways_to_lose(board, foe, damage as u16).into_iter();
                    let chances: Vec<f64> =
                        ways.map(|lost| maneuver(&without(board, &lost), home)).collect::<Option<_>>()?;
                    chance += likelihood * chances.into_iter().reduce(f64::min)?;
                }
                Some(chance)
            }
        }
    }
}

/// Every roll that a plan may call for, with what it counts.
fn rolls(level: u8) -> Vec<(Roll, Kind)> {
    let mut rolls = Vec::new();
    for home in HOMES {
        rolls.push((Roll::new(Army::at(LEARNER, home), Purpose::Maneuver), Kind::Maneuver));
        rolls.push((Roll::new(Army::at(TUTOR, home), Purpose::CounterManeuver), Kind::Maneuver));
        if level >= TWO_MARCHES_FROM {
            let saves = Purpose::Save(Against::Attack { kind: Kind::Missile, counter: false });
            rolls.push((Roll::new(Army::at(TUTOR, home), saves), Kind::Save));
        }
    }
    rolls
}

pub(super) fn draft(drafter: &mut Drafter) -> Option<Puzzle> {
    let (board, listed) = riddle(drafter)?;
    let (words, has_two) = (drafter.words(&board), drafter.level >= TWO_MARCHES_FROM);
    let answers = listed.iter().map(|&(plan, worth)| PuzzleAnswer { label: plan.label(words), worth }).collect_vec();
    let left = if has_two { "both your marches are to come" } else { "your army there has had the first march" };
    let mut facts = vec![Line::plain(format!("You hold the Frontier, and {left}. I will oppose any maneuver."))];
    facts.extend(spelled_out(rolls(drafter.level).iter().flat_map(|(roll, kind)| abilities(&board, roll, *kind))));

    let mut explanation = ranking(&answers, text::percent);
    for home in HOMES {
        explanation.push(Line::detail(reckoning(words, home, has_two, &drafter.budget)?));
    }
    if has_two {
        explanation.push(Line::detail(
            "Two maneuvers fail only if both do. After a shot there is one, against those who are left.",
        ));
    }
    if listed.iter().any(|(plan, _)| matches!(plan, Marches::Melee(_))) {
        explanation.push(Line::detail("A melee captures nothing, and I would still have my other army."));
    }
    Some(Puzzle {
        facts,
        question: "Which of these is most likely to win the game in this turn?".to_owned(),
        exhibit: Exhibit::of_board(words),
        answers,
        explanation,
        solved_exhibit: None,
    })
}

fn riddle(drafter: &mut Drafter) -> Option<(Board, Vec<(Marches, f64)>)> {
    let (level, [own, foe], mut board) = (drafter.level, drafter.rivals(), drafter.board(7));
    let frontier = &mut board[TerrainId::FRONTIER];
    (frontier.face, frontier.holder) = (8, Some(LEARNER));
    let archers = drafter.between(1..=4);
    drafter.enlist(&mut board, HOLDER, (archers, own), |die: DieId| has_no_sai(die) && die.class == "missile")?;
    for home in HOMES {
        let (mine, theirs) = (drafter.between(1..=2 + level / 2), drafter.between(2..=3 + level / 4));
        drafter.enlist(&mut board, Army::at(LEARNER, home), (mine, own), has_no_sai)?;
        drafter.enlist(&mut board, Army::at(TUTOR, home), (theirs, foe), has_no_sai)?;
    }
    let has_abilities = rolls(level).iter().any(|(roll, kind)| !abilities(&board, roll, *kind).is_empty());
    if has_abilities && matches!(level, 1 | TWO_MARCHES_FROM) {
        return None;
    }
    let plans = if level < TWO_MARCHES_FROM {
        vec![Marches::Maneuver(HOMES[0]), Marches::Maneuver(HOMES[1]), Marches::Melee(drafter.luck.pick(&HOMES)?)]
    } else {
        vec![Marches::BothManeuvers, Marches::ShootThenManeuver(HOMES[0]), Marches::ShootThenManeuver(HOMES[1])]
    };
    let weigh = |&plan: &Marches| Some((plan, plan.chance(&board, &drafter.budget)?));
    let weighed = plans.iter().map(weigh).collect::<Option<_>>()?;
    let listed = drafter.short_list(weighed, drafter.by_level(MARGINS.0, MARGINS.1), plans.len() - 1)?;
    Some((board, listed))
}

/// The averages behind the chances at one home.
fn reckoning(words: Words<'_>, home: TerrainId, can_shoot: bool, budget: &Budget) -> Option<String> {
    let (board, own, foe) = (words.board, Army::at(LEARNER, home), Army::at(TUTOR, home));
    let (mine, theirs) = (board.mean_roll(own, Kind::Maneuver, budget)?, board.mean_roll(foe, Kind::Maneuver, budget)?);
    let chance = text::percent(board.maneuver_chance(own, budget)?);
    let contest = format!(
        "{}: on average you roll {mine:.1} and I {theirs:.1}. A tie is yours, even at 0, so you win {chance}",
        words.terrain(home)
    );
    if !can_shoot {
        return Some(format!("{contest}."));
    }
    let damage = board.mean_damage(&Roll::attack(board, HOLDER, foe, Kind::Missile), budget)?;
    Some(format!("{contest}. A shot deals {damage:.1} damage to {} health.", board.health(board.units(foe))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dragon_dice::Edition;
    use crate::dragon_dice::learn::names;
    use crate::dragon_dice::rules::{About, Choice, Deed, QuickAnswer, State, Step};
    use crate::game::{Outcome, Stream};

    const GAMES: u32 = 400;

    /// The other side opposes, and keeps the units that are best at maneuvers. The learner takes no further action.
    fn answer_until_a_march(state: &mut State, target: TerrainId, dice: &mut Stream) {
        let is_in_a_march = |about: About| !matches!(about, About::March { .. } | About::Reserves);
        while let Some(ask) = state.prompts().first().filter(|ask| is_in_a_march(ask.topic.about)).cloned() {
            let pick = |choice| ask.offers.iter().position(|offer| offer.choice == choice).map(|pick| vec![pick]);
            let learners_chance = |picks: &Vec<usize>| {
                let lost = picks.iter().filter_map(|&pick| ask.offers[pick].choice.piece()).collect_vec();
                without(&state.board, &lost)
                    .maneuver_chance(Army::at(LEARNER, target), &Budget::of(usize::MAX))
                    .unwrap()
            };
            let picks = match ask.topic.about {
                About::Contest(_) => pick(Choice::Yes),
                About::Target(..) => pick(Choice::Army(Army::at(TUTOR, target))),
                About::Casualties { .. } => {
                    ask.answers(99).into_iter().min_by(|a, b| learners_chance(a).total_cmp(&learners_chance(b)))
                }
                _ => pick(Choice::Pass),
            };
            state.answer(ask.seat, &picks.unwrap_or_else(|| ask.least()), dice, None).unwrap();
        }
    }

    fn wins(board: &Board, plan: Marches, dice: &mut Stream) -> bool {
        let marches = match plan {
            Marches::Maneuver(home) => vec![(None, home)],
            Marches::Melee(home) => vec![(Some(Choice::Do(Place::At(home), Deed::Act(Kind::Melee))), home)],
            Marches::BothManeuvers => HOMES.map(|home| (None, home)).into(),
            Marches::ShootThenManeuver(home) => {
                vec![(Some(Choice::Do(HOLDER.place, Deed::Act(Kind::Missile))), home), (None, home)]
            }
        };
        let mut state =
            State::from_position(board.clone(), vec![Step::EndTurn, Step::March(None)], dice, None).unwrap();
        for (action, home) in marches {
            let Some(ask) = state.prompt(LEARNER) else { break };
            if let Some(pick) = ask.offers.iter().position(|offer| Some(offer.choice) == action) {
                state.answer(LEARNER, &[pick], dice, None).unwrap();
            } else {
                let capture = QuickAnswer::Maneuver { place: Place::At(home), face: 8 };
                state.answer_quickly(LEARNER, capture, dice, &Budget::of(usize::MAX)).unwrap();
            }
            answer_until_a_march(&mut state, home, dice);
        }
        state.board.outcome == Some(Outcome::Won(LEARNER))
    }

    #[test]
    fn each_plan_wins_as_often_as_is_said_when_the_referee_plays_it() {
        for seed in 0..15 {
            let edition = if seed % 2 == 0 { Edition::Classic } else { Edition::V4 };
            let mut drafter = Drafter::new(1 + seed % 5, edition, names("Ann"), Stream::seeded(seed.into(), 0));
            let (board, listed) = (0..999).find_map(|_| riddle(&mut drafter)).unwrap();
            for (plan, chance) in listed {
                let share =
                    (0..GAMES).filter(|_| wins(&board, plan, &mut drafter.luck)).count() as f64 / f64::from(GAMES);
                let error = (chance * (1.0 - chance) / f64::from(GAMES)).max(0.0).sqrt();
                assert!((share - chance).abs() <= 4.0 * error + 0.003, "seed {seed}, {plan:?}: {share} for {chance}");
            }
        }
    }
}
