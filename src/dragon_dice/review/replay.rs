//! A log as turns, each played over again from the game that was stored before it.

use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::rules::State;
use crate::game::{Dice, Draw, Line, Picks, Rollable, Seat, Tone, Trace};

/// For the whole log. It is enough for some thousands of turns.
const MOST_STEPS: usize = 1_000_000_000;

/// One entry of a log.
#[derive(Clone, Copy)]
pub struct Logged<'a> {
    pub number: u32,
    pub trace: &'a Trace,
    pub draws: &'a [Draw],
    pub lines: &'a [Line],
}

pub struct ReplayedAnswer {
    pub before: State,
    pub seat: Seat,
    pub picks: Picks,
    pub rolled: bool,
    pub after: State,
}

/// From one stored game to the next.
pub struct Stretch {
    pub from: State,
    /// None of them, if they do not lead to `to` under today's rules.
    pub answers: Vec<ReplayedAnswer>,
    pub to: State,
    pub is_replayed: bool,
}

/// The faces that an entry logged. It notes any roll that they do not fit.
struct LoggedDice<'a> {
    draws: std::slice::Iter<'a, Draw>,
    fits: bool,
}

impl Dice for LoggedDice<'_> {
    fn roll(&mut self, die: &dyn Rollable) -> u8 {
        let draw = self.draws.next().filter(|draw| draw.sides == die.sides() && (1..=draw.sides).contains(&draw.face));
        self.fits &= draw.is_some();
        draw.map_or(0, |draw| draw.face - 1)
    }
}

/// Without those that were taken back.
pub fn standing<'a>(entries: &[Logged<'a>]) -> Vec<Logged<'a>> {
    let mut standing = Vec::<Logged<'a>>::new();
    for &entry in entries {
        if let Some(first) = entry.trace.undoes {
            standing.truncate(standing.partition_point(|earlier| earlier.number < first));
        }
        standing.push(entry);
    }
    standing
}

/// What was told under each turn's heading, with its number. The setup is 0.
pub fn stories(entries: &[Logged<'_>]) -> Vec<(u32, Vec<Line>)> {
    let mut stories = vec![(0, Vec::new())];
    for line in entries.iter().flat_map(|entry| entry.lines) {
        let turn = line.text.strip_prefix("Turn ").and_then(|rest| rest.split_once(':')?.0.parse().ok());
        match (turn.filter(|_| line.tone == Tone::Heading), stories.last_mut()) {
            (Some(turn), _) => stories.push((turn, vec![line.clone()])),
            (None, Some((_, lines))) => lines.push(line.clone()),
            (None, None) => {}
        }
    }
    stories
}

fn replayed(before: &State, entry: &Logged<'_>, budget: &Budget) -> Option<ReplayedAnswer> {
    let ((seat, picks), mut after) = (entry.trace.answer.clone()?, before.clone());
    let mut dice = LoggedDice { draws: entry.draws.iter(), fits: true };
    // Listing the quick answers has a budget of its own.
    budget
        .spend(if picks.iter().any(|&pick| pick >= before.prompt(seat).map_or(0, |ask| ask.offers.len())) {
            1_000_000
        } else {
            20_000
        })
        .ok()?;
    after.answer_within(seat, &picks, &mut dice, None, budget).ok()?;
    let rolled = !entry.draws.is_empty();
    (dice.fits && dice.draws.len() == 0).then(|| ReplayedAnswer { before: before.clone(), seat, picks, rolled, after })
}

pub fn stretches(entries: &[Logged<'_>]) -> Vec<Stretch> {
    let (mut stretches, mut from, budget) = (Vec::new(), None::<State>, Budget::of(MOST_STEPS));
    let (mut answers, mut is_replayed) = (Vec::<ReplayedAnswer>::new(), true);
    for entry in entries {
        if let Some(from) = from.as_ref().filter(|_| is_replayed && entry.trace.answer.is_some()) {
            let answered = replayed(answers.last().map_or(from, |last| &last.after), entry, &budget);
            is_replayed = answered.is_some();
            answers.extend(answered);
        }
        let stored = entry.trace.game.as_deref().map(State::load);
        is_replayed &= !matches!(stored, Some(Err(_)));
        let Some((to, _)) = stored.and_then(Result::ok).filter(|(state, _)| state.board.turn > 0) else { continue };
        if entry.trace.answer.is_some() {
            is_replayed &= answers.last().is_some_and(|last| last.after.board == to.board);
        }
        let (answers, is_replayed) = (std::mem::take(&mut answers), std::mem::replace(&mut is_replayed, true));
        if let Some(from) = from.replace(to.clone()) {
            stretches.push(Stretch { from, answers: if is_replayed { answers } else { Vec::new() }, to, is_replayed });
        }
    }
    // A game that was broken off ends in the middle of a turn.
    if let Some(from) = from.filter(|_| !answers.is_empty() || !is_replayed) {
        let to = answers.last().map_or(&from, |last| &last.after).clone();
        stretches.push(Stretch { from, to, answers: if is_replayed { answers } else { Vec::new() }, is_replayed });
    }
    stretches
}
