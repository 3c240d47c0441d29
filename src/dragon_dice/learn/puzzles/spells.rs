//! Buy the best spells for what is about to happen at the Frontier. The referee itself casts each list.

use itertools::Itertools;

use super::drafting::{Drafter, Puzzle, PuzzleAnswer, abilities, has_no_sai, ranking, spelled_out};
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Aim, DieId, Kind, Modifier, SpellId};
use crate::dragon_dice::learn::{Exhibit, LEARNER, TUTOR};
use crate::dragon_dice::roll::{Price, Purpose};
use crate::dragon_dice::rules::{
    Army, Board, Choice, Deed, Place, QuickAnswer, Roll, SpellList, State, Step, TerrainId,
};
use crate::game::{Line, Stream, text};

/// At the first level and at the last.
const MARGINS_OF_CHANCE: (f64, f64) = (0.2, 0.1);
const MARGINS_OF_DAMAGE: (f64, f64) = (1.0, 0.5);
const FRONTIER: Place = Place::At(TerrainId::FRONTIER);
const OWN: Army = Army { seat: LEARNER, place: FRONTIER };
const FOE: Army = Army { seat: TUTOR, place: FRONTIER };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Capture,
    Attack,
    Defend,
}

/// Each spell with how often it is cast.
type Basket = Vec<(SpellId, u16)>;

impl Goal {
    /// The learner's roll and the other side's, each with what it counts.
    fn rolls(self) -> [(Roll, Kind); 2] {
        let usual = |army: Army, kind: Kind| (Roll::new(army, Purpose::usual(kind)), kind);
        match self {
            Self::Capture => [usual(OWN, Kind::Maneuver), (Roll::new(FOE, Purpose::CounterManeuver), Kind::Maneuver)],
            Self::Attack => [usual(OWN, Kind::Melee), usual(FOE, Kind::Save)],
            Self::Defend => [usual(OWN, Kind::Save), usual(FOE, Kind::Melee)],
        }
    }

    fn worth(self, board: &Board, budget: &Budget) -> Option<f64> {
        match self {
            Self::Capture => board.maneuver_chance(OWN, budget),
            Self::Attack => board.mean_damage(&Roll::attack(board, OWN, FOE, Kind::Melee), budget),
            Self::Defend => board.mean_damage(&Roll::attack(board, FOE, OWN, Kind::Melee), budget).map(|mean| -mean),
        }
    }

    fn question(self) -> &'static str {
        match self {
            Self::Capture => "Your next march tries to capture the Frontier. Which purchase gives the best chance?",
            Self::Attack => {
                "Your next march is melee at the Frontier. Which purchase deals the most damage, on average?"
            }
            Self::Defend => {
                "Next turn I attack you in melee at the Frontier. Which purchase lets the least damage through?"
            }
        }
    }

    fn figure(self, worth: f64) -> String {
        if self == Self::Capture { text::percent(worth) } else { format!("{:.1} damage", worth.abs()) }
    }
}

struct Riddle {
    goal: Goal,
    /// The learner has rolled for magic, and is asked for spells.
    state: State,
    listed: Vec<(Basket, f64)>,
}

pub(super) fn draft(drafter: &mut Drafter) -> Option<Puzzle> {
    let Riddle { goal, state, listed } = riddle(drafter)?;
    let (board, magic) = (&state.board, &state.spell_list()?.magic);
    let answers =
        listed.iter().map(|(basket, worth)| PuzzleAnswer { label: label(basket), worth: *worth }).collect_vec();
    let (points, elements) = (magic.rolled(), text::listed(magic.colours(), "or"));
    let mut facts = vec![Line::plain(format!("You have {points} magic of {elements}, to spend at the Frontier."))];
    let spells = listed.iter().flat_map(|(basket, _)| basket).map(|&(spell, _)| spell);
    let abilities = goal.rolls().into_iter().flat_map(|(roll, kind)| abilities(board, &roll, kind));
    facts.extend(spelled_out(spells.sorted_by_key(|spell| spell.cost).map(Source::Spell).chain(abilities)));

    let mut explanation = ranking(&answers, |worth| goal.figure(worth));
    let unaided = goal.worth(board, &drafter.budget)?;
    explanation.push(Line::detail(format!("With no spell: {}", goal.figure(unaided))));
    for spell in listed.iter().flat_map(|(basket, _)| basket).map(|&(spell, _)| spell).unique() {
        let alone = goal.worth(&cast(&state, &vec![(spell, 1)], &drafter.budget)?.board, &drafter.budget)?;
        explanation.push(Line::detail(if (alone - unaided).abs() < 1e-9 {
            format!("{spell} makes no difference here.")
        } else {
            format!("One {spell} alone, for {} magic: {}", spell.cost, goal.figure(alone))
        }));
    }
    let best = cast(&state, &listed.iter().max_by(|a, b| a.1.total_cmp(&b.1))?.0, &drafter.budget)?;
    Some(Puzzle {
        facts,
        question: goal.question().to_owned(),
        exhibit: Exhibit::of_board(drafter.words(board)),
        answers,
        explanation,
        solved_exhibit: Some(Exhibit::of_board(drafter.words(&best.board))),
    })
}

fn riddle(drafter: &mut Drafter) -> Option<Riddle> {
    let goal = drafter.luck.pick(&[Goal::Capture, Goal::Attack, Goal::Defend])?;
    let state = magic_rolled(drafter, goal)?;
    let (list, budget) = (state.spell_list()?, &drafter.budget);
    let worth = |basket: &Basket| goal.worth(&cast(&state, basket, budget)?.board, budget);
    let unaided = goal.worth(&state.board, budget)?;
    let spells = state.board.castable(list, budget).into_iter().filter(|&spell| target(spell).is_some()).collect_vec();
    let helpful =
        spells.iter().copied().filter(|&spell| worth(&vec![(spell, 1)]).is_some_and(|it| it > unaided + 0.01));
    let helpful = helpful.collect_vec();
    if helpful.len() < if drafter.level < 3 { 1 } else { 2 } {
        return None;
    }
    // The best is among the lists of helpful spells. A few of the others are there to mislead.
    let mut others = baskets(list, &spells, budget);
    drafter.luck.shuffle(&mut others);
    let all = baskets(list, &helpful, budget).into_iter().chain(others.into_iter().take(3)).unique();
    let weighed = all.map(|basket| worth(&basket).map(|worth| (basket, worth))).collect::<Option<_>>()?;
    let (first, last) = if goal == Goal::Capture { MARGINS_OF_CHANCE } else { MARGINS_OF_DAMAGE };
    let listed = drafter.short_list(weighed, drafter.by_level(first, last), 2)?;
    Some(Riddle { goal, state, listed })
}

fn magic_rolled(drafter: &mut Drafter, goal: Goal) -> Option<State> {
    let (level, [own, foe], mut board) = (drafter.level, drafter.rivals(), drafter.board(7));
    let (home, mages) = (TerrainId::home_of(LEARNER), Army::at(LEARNER, TerrainId::home_of(LEARNER)));
    board[home].face = 1;
    // Magic that is doubled in one colour would not be one number.
    if !board[home].die.elements.is_disjoint(own.elements()) || own.elements().len() < 2 {
        return None;
    }
    // The learner is the weaker, except to attack.
    let (mine, theirs) = if goal == Goal::Attack { (3, 4) } else { (3, 5) };
    let fights = |die: DieId| has_no_sai(die) && !die.is_magic_user();
    drafter.enlist(&mut board, mages, (2 + level, own), |die| die.health == 2 && die.is_magic_user())?;
    drafter.enlist(&mut board, OWN, (mine, own), fights)?;
    drafter.enlist(&mut board, FOE, (theirs + level / 2, foe), fights)?;
    if level < 4 && goal.rolls().iter().any(|(roll, kind)| !abilities(&board, roll, *kind).is_empty()) {
        return None;
    }
    let mut state =
        State::from_position(board, vec![Step::EndTurn, Step::March(None)], &mut drafter.luck, None).ok()?;
    pick(&mut state, Choice::Do(mages.place, Deed::Act(Kind::Magic)), &mut drafter.luck)?;
    let least = 2 + 2 * usize::from(level);
    (least..=least + 2).contains(&state.spell_list()?.magic.rolled()).then_some(state)
}

fn pick(state: &mut State, choice: Choice, dice: &mut Stream) -> Option<()> {
    let pick = state.prompt(LEARNER)?.offers.iter().position(|offer| offer.choice == choice)?;
    state.answer(LEARNER, &[pick], dice, None).ok()
}

/// Where a spell that adds to rolls or takes from them would go. None for any other.
fn target(spell: SpellId) -> Option<Choice> {
    match (Source::Spell(spell).lasting_modifier()?, spell.target?) {
        (Modifier::Add { .. }, Aim::AnyArmy) => Some(Choice::Army(OWN)),
        (Modifier::Subtract { .. }, Aim::EnemyArmy) => Some(Choice::Army(FOE)),
        (Modifier::Subtract { .. } | Modifier::SubtractEach { .. } | Modifier::Ice(_), Aim::Terrain) => {
            Some(Choice::Place(FRONTIER))
        }
        _ => None,
    }
}

/// Each way to spend the magic on these spells that leaves too little for another of them.
fn baskets(list: &SpellList, spells: &[SpellId], budget: &Budget) -> Vec<Basket> {
    let points = list.magic.rolled() as u16;
    let cost = |basket: &Basket| basket.iter().map(|&(spell, times)| spell.cost * times).sum::<u16>();
    let mut baskets = vec![Basket::new()];
    for &spell in spells {
        for basket in baskets.clone() {
            let most = (points - cost(&basket)) / spell.cost;
            baskets.extend((1..=most).map(|times| [&basket[..], &[(spell, times)]].concat()));
        }
    }
    let price = |&(spell, times): &(SpellId, u16)| Price { points: spell.cost * times, ..Price::of(spell) };
    baskets.retain(|basket| {
        let is_full = spells.iter().all(|spell| cost(basket) + spell.cost > points);
        is_full && list.magic.pays(&basket.iter().map(price).collect_vec(), budget)
    });
    baskets
}

fn cast(state: &State, basket: &Basket, budget: &Budget) -> Option<State> {
    // These spells roll no dice.
    let (mut state, mut dice) = (state.clone(), Stream::seeded(0, 0));
    for &(spell, times) in basket {
        state
            .answer_quickly(LEARNER, QuickAnswer::Add { spell, target: target(spell)?, times }, &mut dice, budget)
            .ok()?;
    }
    pick(&mut state, Choice::Pass, &mut dice)?;
    Some(state)
}

fn label(basket: &Basket) -> String {
    let casting = |&(spell, times): &(SpellId, u16)| match times {
        1 => spell.to_string(),
        _ => format!("{spell} ×{times}"),
    };
    basket.iter().map(casting).join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dragon_dice::Edition;
    use crate::dragon_dice::learn::names;
    use crate::dragon_dice::rules::{About, Event};

    const GAMES: u32 = 400;

    fn give(state: &mut State, choice: Choice, dice: &mut Stream, events: &mut Vec<Event>) {
        let ask = &state.prompts()[0];
        let pick = ask.offers.iter().position(|offer| offer.choice == choice).unwrap();
        state.answer(ask.seat, &[pick], dice, Some(events)).unwrap();
    }

    /// Plays on from the spells to what the goal is about, and gives what came of it.
    fn outcome(mut state: State, goal: Goal, dice: &mut Stream) -> f64 {
        let (melee, mut events) = (Choice::Do(FRONTIER, Deed::Act(Kind::Melee)), Vec::new());
        let choices = match goal {
            Goal::Capture => vec![Choice::Do(FRONTIER, Deed::Maneuver), Choice::Yes],
            Goal::Attack => vec![melee],
            Goal::Defend => vec![Choice::EndTurn, melee],
        };
        for choice in choices {
            give(&mut state, choice, dice, &mut events);
        }
        let damage = events.iter().find_map(|event| match *event {
            Event::Damage { damage, source: Source::Melee, .. } => Some(f64::from(damage)),
            _ => None,
        });
        match goal {
            Goal::Capture => f64::from(u8::from(matches!(state.prompts()[0].topic.about, About::Direction(_)))),
            Goal::Attack => damage.unwrap_or(0.0),
            Goal::Defend => -damage.unwrap_or(0.0),
        }
    }

    #[test]
    fn each_list_does_as_much_as_is_said_when_the_referee_plays_on() {
        for seed in 0..20 {
            let edition = if seed % 2 == 0 { Edition::Classic } else { Edition::V4 };
            let mut drafter = Drafter::new(1 + seed % 5, edition, names("Ann"), Stream::seeded(seed.into(), 0));
            let Riddle { goal, state, listed } = (0..999).find_map(|_| riddle(&mut drafter)).unwrap();
            for (basket, worth) in listed {
                let after = cast(&state, &basket, &drafter.budget).unwrap();
                let in_force = after.board.effects.iter().map(|effect| (effect.source, effect.times)).collect_vec();
                assert!(basket.iter().all(|&(spell, times)| in_force.contains(&(spell.into(), times))));
                let outcomes = (0..GAMES).map(|_| outcome(after.clone(), goal, &mut drafter.luck)).collect_vec();
                let mean = outcomes.iter().sum::<f64>() / f64::from(GAMES);
                let error =
                    outcomes.iter().map(|outcome| (outcome - mean).powi(2)).sum::<f64>().sqrt() / f64::from(GAMES);
                assert!(
                    (mean - worth).abs() <= 4.0 * error + 0.02,
                    "seed {seed}, {}: {mean} for {worth}",
                    label(&basket)
                );
            }
        }
    }
}
