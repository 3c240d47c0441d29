//! A log as turns, each played over again from the game that was stored before it.

use crate::dragon_dice::budget::{Budget, OverBudget};
use crate::dragon_dice::opponent::Attempt;
use crate::dragon_dice::rules::State;
use crate::game::{Dice, Draw, Line, Picks, Rollable, Seat, Tone, Trace};

/// For loading and playing over the whole log, once. It comes to a few seconds.
const MOST_STEPS: usize = 1_000_000_000;

/// One entry of a log.
#[derive(Clone, Copy)]
pub struct Logged<'a> {
    pub number: u32,
    pub trace: &'a Trace,
    pub draws: &'a [Draw],
    pub lines: &'a [Line],
}

/// An answer that today's rules accept.
#[derive(Clone)]
pub struct LoggedAnswer {
    pub seat: Seat,
    pub picks: Picks,
    pub attempt: Attempt,
    /// Each die's sides, and the face that it showed.
    draws: Vec<(u8, u8)>,
}

#[derive(Clone)]
pub struct ReplayedAnswer {
    pub before: State,
    pub given: LoggedAnswer,
    pub after: State,
}

/// From one stored game to the next. The games between are worked out when wanted, since a long log's would fill the memory.
pub struct Stretch {
    pub from: State,
    /// None of them, if they do not lead to `to` under today's rules.
    pub answers: Vec<LoggedAnswer>,
    pub to: State,
    pub is_replayed: bool,
}

/// The faces that an entry logged. It notes any roll that they do not fit.
struct LoggedDice<'a> {
    draws: std::slice::Iter<'a, (u8, u8)>,
    fits: bool,
}

impl Dice for LoggedDice<'_> {
    fn roll(&mut self, die: &dyn Rollable) -> u8 {
        let draw = self.draws.next().filter(|&&(sides, face)| sides == die.sides() && (1..=sides).contains(&face));
        self.fits &= draw.is_some();
        draw.map_or(0, |(_, face)| face - 1)
    }
}

impl LoggedAnswer {
    fn of(entry: &Logged<'_>, state: &State, budget: &Budget) -> Option<Self> {
        let (seat, picks) = entry.trace.answer.clone()?;
        let ask = state.prompt(seat)?;
        let attempt = match picks[..] {
            [pick] if pick >= ask.offers.len() => {
                Attempt::Quick(*state.quick_answers_charged(ask, budget).get(pick - ask.offers.len())?)
            }
            _ => Attempt::Picked(picks.clone()),
        };
        Some(Self { seat, picks, attempt, draws: entry.draws.iter().map(|draw| (draw.sides, draw.face)).collect() })
    }

    pub fn rolled(&self) -> bool {
        !self.draws.is_empty()
    }

    /// Says whether the answer and its dice fit the game.
    fn play(&self, state: &mut State, budget: &Budget) -> bool {
        let mut dice = LoggedDice { draws: self.draws.iter(), fits: true };
        self.attempt.give(state, self.seat, &mut dice, budget).is_some() && dice.fits && dice.draws.len() == 0
    }
}

impl Stretch {
    pub fn replayed(&self) -> impl Iterator<Item = ReplayedAnswer> {
        let budget = Budget::of(MOST_STEPS);
        self.answers.iter().scan(self.from.clone(), move |state, given| {
            let before = state.clone();
            given.play(state, &budget).then(|| ReplayedAnswer { before, given: given.clone(), after: state.clone() })
        })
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
        match (turn, stories.last_mut()) {
            (Some(turn), _) if line.tone == Tone::Heading => stories.push((turn, vec![line.clone()])),
            (_, Some((_, lines))) => lines.push(line.clone()),
            (_, None) => {}
        }
    }
    stories
}

/// A stretch whose end is still to come.
struct OpenStretch {
    from: State,
    answers: Vec<LoggedAnswer>,
    /// Where the answers have led. None once one of them has not fitted.
    reached: Option<State>,
}

impl OpenStretch {
    fn at(from: State) -> Self {
        Self { reached: Some(from.clone()), from, answers: Vec::new() }
    }

    fn follow(&mut self, entry: &Logged<'_>, budget: &Budget) {
        let Some(mut state) = self.reached.take() else { return };
        if let Some(answer) = LoggedAnswer::of(entry, &state, budget)
            && answer.play(&mut state, budget)
        {
            self.answers.push(answer);
            self.reached = Some(state);
        }
    }

    fn ending_in(self, to: State) -> Stretch {
        let is_replayed = self.reached.is_some();
        Stretch { from: self.from, answers: if is_replayed { self.answers } else { Vec::new() }, to, is_replayed }
    }
}

pub fn stretches(entries: &[Logged<'_>]) -> Result<Vec<Stretch>, OverBudget> {
    let (mut stretches, mut open, budget) = (Vec::new(), None::<OpenStretch>, Budget::of(MOST_STEPS));
    for entry in entries {
        let stored = entry.trace.game.as_deref().map(|saved| State::load_within(saved, &budget));
        if let Some(open) = &mut open {
            if entry.trace.answer.is_some() {
                open.follow(entry, &budget);
            }
            match &stored {
                Some(Err(_)) => open.reached = None,
                Some(Ok((to, _))) if entry.trace.answer.is_some() => {
                    open.reached.take_if(|at| at.board != to.board);
                }
                _ => {}
            }
        }
        budget.check()?;
        if let Some(Ok((to, _))) = stored
            && to.board.turn > 0
        {
            stretches.extend(open.replace(OpenStretch::at(to.clone())).map(|last| last.ending_in(to)));
        }
    }
    // A game that was broken off ends in the middle of a turn.
    if let Some(last) = open.filter(|last| !last.answers.is_empty() || last.reached.is_none()) {
        let to = last.reached.as_ref().unwrap_or(&last.from).clone();
        stretches.push(last.ending_in(to));
    }
    Ok(stretches)
}
