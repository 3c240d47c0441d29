//! The taps that a turn takes, making `normal`'s choices by the ordinary buttons with fast play on.
//!
//! A tap is one press of a button, or one use of a list.

use dragon_dice_bot::dragon_dice::catalog::Kind;
use dragon_dice_bot::dragon_dice::rules::{About, Army, Choice, Deed, Entrant, Place, QuickAnswer, State};
use dragon_dice_bot::dragon_dice::{Edition, roster};
use dragon_dice_bot::game::menu::{Draft, Move};
use dragon_dice_bot::game::{Game, Level, Ordered, Orders, Picks, Question, Seat, Stream};
use itertools::Itertools;

const PAIRS: [[&str; 2]; 3] = [["dwarves", "undead"], ["goblins", "coral-elves"], ["feral", "treefolk"]];
const SIZE: u16 = 36;
const GAMES: u64 = 5;
const MOST_TURNS: u32 = 60;

/// The taps that give this answer. Turning to another part of a menu is one.
fn taps_to(question: &Question, picks: &[usize]) -> usize {
    let menu = question.menu(&Draft::default());
    let wanted = question.describe(picks);
    let is_it = |does: &Move| matches!(does, Move::Answer(own) if question.describe(own) == wanted);
    if menu.ticks.is_some() || menu.entries().any(|entry| is_it(&entry.does)) {
        1
    } else if question.is_single() {
        2
    } else {
        picks.len() + usize::from(!question.additions(picks).is_empty())
    }
}

struct Players {
    state: State,
    names: Vec<String>,
    dice: Stream,
}

impl Players {
    fn advice(state: &State, seat: Seat) -> Picks {
        state.advise(seat, Level::Normal, &mut Stream::seeded(0, 0)).unwrap()
    }

    /// What `normal` answers now and to the questions that follow, while `goes_on` holds. No die is rolled for real.
    fn plan(&self, seat: Seat, goes_on: impl Fn(About) -> bool) -> Vec<Choice> {
        let (mut state, mut choices) = (self.state.clone(), Vec::new());
        while let Some(ask) = state.prompt(seat).filter(|ask| choices.is_empty() || goes_on(ask.topic.about)) {
            let picks = Self::advice(&state, seat);
            choices.push(ask.offers[picks[0]].choice);
            state.answer(seat, &picks, &mut Stream::seeded(0, 0), None).unwrap();
        }
        choices
    }

    /// The face that `normal` would turn to, if nobody opposed the maneuver.
    fn direction(&self, seat: Seat, picks: &[usize]) -> Option<u8> {
        let (mut state, mut dice) = (self.state.clone(), Stream::seeded(0, 0));
        state.answer(seat, picks, &mut dice, None).unwrap();
        while let Some(ask) = state.prompts().first().cloned() {
            match (ask.topic.about, ask.offers[Self::advice(&state, ask.seat).first().copied()?].choice) {
                (About::Contest(_), _) => state.answer(ask.seat, &[1], &mut dice, None).unwrap(),
                (About::Direction(_), Choice::Face(face)) => return Some(face),
                _ => break,
            }
        }
        None
    }

    /// A button that makes the same choices as `normal`'s next few answers.
    fn shorter_way(&self, seat: Seat, picks: &[usize]) -> Option<usize> {
        let ask = self.state.prompt(seat)?;
        let quick = self.state.quick_answers(ask);
        let find = |is_it: &dyn Fn(&QuickAnswer) -> bool| quick.iter().position(is_it).map(|at| ask.offers.len() + at);
        match (ask.topic.about, ask.offers[*picks.first()?].choice) {
            (About::March { .. }, Choice::Pass) => {
                let ends = self.plan(seat, |about| about == About::Reserves).last() == Some(&Choice::EndTurn);
                ask.offers.iter().position(|offer| ends && offer.choice == Choice::EndTurn)
            }
            (About::March { .. }, Choice::Do(at, Deed::Maneuver)) => {
                let wanted = self.direction(seat, picks);
                find(
                    &|answer| matches!(*answer, QuickAnswer::Maneuver { place, face } if place == at && wanted.is_none_or(|wanted| wanted == face)),
                )
            }
            (About::Action(_), Choice::Do(_, Deed::Act(action @ (Kind::Melee | Kind::Missile))))
                if !quick.is_empty() =>
            {
                let is_aimed =
                    |answer: &QuickAnswer| matches!(*answer, QuickAnswer::Attack { kind, .. } if kind == action);
                find(&is_aimed)?;
                let wanted = self.next_answer(seat, picks)?;
                find(&|answer| {
                    is_aimed(answer)
                        && matches!(*answer, QuickAnswer::Attack { foe, .. } if wanted == [Choice::Army(foe)])
                })
            }
            (About::Reserves, Choice::Reinforce(terrain) | Choice::Retreat(terrain)) => {
                let (movers, there) = (self.next_answer(seat, picks)?, Place::At(terrain));
                let from = self.state.board[movers.first()?.piece()?].place;
                let all = QuickAnswer::MoveAll { from, to: if from == there { Place::Reserve } else { there } };
                let takes_all = movers.len() == self.state.board.movable(Army { seat, place: from }).count();
                find(&|answer| takes_all && *answer == all)
            }
            _ => None,
        }
    }

    /// What `normal` answers when these picks lead it to pick a target or some movers.
    fn next_answer(&self, seat: Seat, picks: &[usize]) -> Option<Vec<Choice>> {
        let mut state = self.state.clone();
        state.answer(seat, picks, &mut Stream::seeded(0, 0), None).unwrap();
        let ask =
            state.prompt(seat).filter(|ask| matches!(ask.topic.about, About::Target(..) | About::Movers { .. }))?;
        Some(Self::advice(&state, seat).into_iter().map(|pick| ask.offers[pick].choice).collect())
    }

    /// Puts `normal`'s next casting on the list with one pick and "+1", if that is fewer taps. Gives the taps.
    fn cast_quickly(&mut self, seat: Seat, question: &Question) -> Option<usize> {
        let mut planned = self.state.clone();
        let listed = planned.spell_list()?.castings.len();
        let mut answers = 0;
        while planned.spell_list()?.castings.len() == listed {
            planned.answer(seat, &Self::advice(&planned, seat), &mut Stream::seeded(0, 0), None).unwrap();
            answers += 1;
        }
        let (casting, ask) = (planned.spell_list()?.castings.last()?.clone(), self.state.prompt(seat)?);
        let (at, times) =
            self.state.quick_answers(ask).into_iter().enumerate().find_map(|(at, answer)| match answer {
                QuickAnswer::Add { spell, target, times } if (spell, target) == (casting.spell, casting.target) => {
                    Some((at, times))
                }
                _ => None,
            })?;
        let taps = 1 + usize::from(casting.times.checked_sub(times)?);
        let is_listed = taps_to(question, &[ask.offers.len() + at]) == 1;
        if !casting.is_simple() || !is_listed || taps > answers + 1 {
            return None;
        }
        self.state = planned;
        Some(taps)
    }

    /// Gives one answer, or a few that go together. Gives the taps that it took.
    fn answer(&mut self, seat: Seat) -> usize {
        let (question, mut taps) = (self.state.question(seat, &self.names).unwrap(), 0);
        let picks = if let Ordered::Answer(picks) = self.state.by_orders(seat, &Orders::fast_play()) {
            picks
        } else {
            let mut picks = Self::advice(&self.state, seat);
            let ask = self.state.prompt(seat).unwrap();
            if matches!(picks[..], [pick] if matches!(ask.offers[pick].choice, Choice::Spell(_)))
                && let Some(taps) = self.cast_quickly(seat, &question)
            {
                return taps;
            }
            if let Some(pick) = self.shorter_way(seat, &picks) {
                picks = vec![pick];
            }
            taps = taps_to(&question, &picks);
            picks
        };
        self.state.answer(seat, &picks, &mut self.dice, None).unwrap();
        taps
    }
}

/// The taps of both players in each turn of one game.
fn taps_by_turn(pair: [&str; 2], edition: Edition, seed: u64) -> Vec<usize> {
    let forces = pair.map(|name| roster::starter_named(name, SIZE).unwrap());
    let mut dice = Stream::seeded(seed, 0);
    let seats = forces.iter().map(|force| (SIZE, Entrant::Ready(force))).collect_vec();
    let state = State::new(edition.into(), &seats, &mut dice, None).unwrap();
    let mut players = Players { state, names: pair.map(str::to_owned).into(), dice };
    let mut taps = vec![0];
    while let Some(&seat) = players.state.waiting_for().first().filter(|_| players.state.board.turn <= MOST_TURNS) {
        let turn = players.state.board.turn as usize;
        taps.resize(turn + 1, 0);
        taps[turn] += players.answer(seat);
    }
    taps.split_off(1)
}

fn report(what: &str, taps: &mut [usize]) {
    taps.sort_unstable();
    let (median, mean) = (taps[taps.len() / 2], taps.iter().sum::<usize>() as f64 / taps.len() as f64);
    println!("{what}: median {median} taps, mean {mean:.1}, over {} turns", taps.len());
}

fn main() {
    let mut all = Vec::new();
    for (pair, edition) in PAIRS.into_iter().cartesian_product([Edition::Classic, Edition::V4]) {
        let mut taps = (0..GAMES).flat_map(|seed| taps_by_turn(pair, edition, seed)).collect_vec();
        report(&format!("{} v {}, {edition}", pair[0], pair[1]), &mut taps);
        all.extend(taps);
    }
    report("all", &mut all);
}
