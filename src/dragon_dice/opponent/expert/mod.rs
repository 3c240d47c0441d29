//! `expert`: plays each choice out to the next march, many times over, and lets the evaluator judge what comes of it.

mod dice_picks;
mod magic;
mod muster;
mod playout;
mod race;
mod reserves;
mod tactics;

use super::effort::Effort;
use super::evaluator::{Network, Phase, WinChances};
use super::judgement::Judge;
use super::survey::{Survey, VICTORY};
use crate::dragon_dice::Source;
use crate::dragon_dice::rules::{About, Army, Ask, Board, Choice, State};
use crate::game::{Picks, Seat, Stream};
pub use muster::splits;
pub use playout::Attempt;
use race::Stakes;
pub use reserves::is_redeploying;

/// Two careful players can wait for each other for ever. So from this turn on, one who is not behind grows hasty.
const PATIENT_UNTIL: u32 = 15;
const HASTE_A_TURN: f32 = 0.05;
/// It is behind with less than this much of an even share of the chances.
const LEVEL_AT: f32 = 0.9;
/// Between these chances every move comes to look alike to the evaluator, and it would sit on its lead.
const ALL_BUT_WON: [f32; 2] = [0.92, 0.97];
/// The chance to win that each point of haste would give up for one of progress.
const WORTH_OF_PROGRESS: f32 = 0.005;

/// What it makes of a board.
#[derive(Clone, Copy)]
pub struct Judged {
    pub chances: WinChances,
    /// The lead as `normal` counts it, which sends idle dice after a second capture. It is counted only in haste.
    progress: f32,
}

/// One decision of one seat's.
pub struct Expert<'a> {
    network: &'a Network,
    seat: Seat,
    budget: usize,
    effort: Effort,
    /// Rises from 0 to 1 as the game is all but won, and on from there as it drags on.
    haste: f32,
}

impl<'a> Expert<'a> {
    pub fn new(network: &'a Network, seat: Seat, budget: u32) -> Self {
        Self { network, seat, budget: budget as usize, effort: Effort::of(budget as usize), haste: 0.0 }
    }

    /// In answers of the usual cost.
    pub fn spent(&self) -> usize {
        self.effort.spent()
    }

    pub fn is_overrun(&self) -> bool {
        self.effort.is_overrun()
    }

    pub fn answer(&mut self, state: &State, ask: &Ask, luck: &mut Stream) -> Picks {
        let state = &state.known_to(Some(self.seat));
        if state.board.turn > 1 {
            self.haste = self.haste_in(state);
        }
        let picks = match ask.topic.about {
            About::Contest(army) if is_about_to_capture(&state.board, army) => None,
            _ if ask.offers.len() == 1 && ask.is_single() => None,
            About::Armies | About::Transfer(_) => self.muster(&state.board, ask),
            _ if is_redeploying(state) => self.redeploy(state, ask),
            About::March { .. } => self.march(state, ask, luck),
            About::Spell => self.cast(state, ask, luck),
            About::Casualties { .. } | About::Raise(_) => self.pick_dice(state, ask),
            About::Growth(_) if !trades_saves(state, ask) => self.pick_dice(state, ask),
            About::Action(_) | About::Target(..) | About::Direction(_) | About::Opening | About::Frontier => {
                self.race_all(state, ask, Stakes::High, luck)
            }
            _ => self.race_all(state, ask, Stakes::Low, luck),
        };
        picks.unwrap_or_else(|| self.usual_answer(state, ask))
    }

    fn haste_in(&mut self, state: &State) -> f32 {
        let (board, [from, to]) = (&state.board, ALL_BUT_WON);
        let chance = self.judge(board, Phase::next(state)).chances[self.seat];
        let is_behind = chance < LEVEL_AT / board.seats().filter(|&seat| !board[seat].out).count() as f32;
        let overdue = if is_behind { 0 } else { board.turn.saturating_sub(PATIENT_UNTIL) };
        ((chance - from) / (to - from)).clamp(0.0, 1.0) + HASTE_A_TURN * overdue as f32
    }

    /// What `normal` would answer, by rough odds.
    fn usual_answer(&self, state: &State, ask: &Ask) -> Picks {
        Judge::quick(state, ask.seat, &self.effort.steps).answer(ask)
    }

    fn race_all(&mut self, state: &State, ask: &Ask, stakes: Stakes, luck: &mut Stream) -> Option<Picks> {
        let (tactics, usual) = (self.tactics(state, ask, luck), self.usual_answer(state, ask));
        self.race(tactics, |tactic| tactic.begins_with(ask, &usual), stakes, luck)?.picks(state, ask)
    }

    fn march(&mut self, state: &State, ask: &Ask, luck: &mut Stream) -> Option<Picks> {
        let picks = self.race_all(state, ask, Stakes::High, luck)?;
        let mut passed = state.clone();
        // One answer does for two if no dice are to move.
        let ends_the_turn = picks == pick_of(ask, Choice::Pass)?
            && passed.answer(self.seat, &picks, luck, None).is_ok()
            && passed
                .prompt(self.seat)
                .is_some_and(|next| self.redeploy(&passed, next) == pick_of(next, Choice::EndTurn));
        if ends_the_turn { pick_of(ask, Choice::EndTurn).or(Some(picks)) } else { Some(picks) }
    }

    fn judge(&mut self, board: &Board, phase: Phase) -> Judged {
        self.effort.answers += 1;
        self.effort.steps.record(40 * board.pieces.len() + 500 * board.players.len() * board.terrains.len().pow(2));
        let chances = self.network.judge(board, phase);
        let progress = match board.outcome {
            _ if self.haste == 0.0 => 0.0,
            Some(_) => VICTORY * (2.0 * chances[self.seat] - 1.0),
            None => Survey::of(board).value(self.seat),
        };
        Judged { chances, progress }
    }

    /// The chance to win, and a little for the size of the lead, so that it still tries when the game is all but decided.
    fn worth(&self, Judged { chances, progress }: Judged) -> f32 {
        let chance = chances[self.seat].clamp(1e-5, 1.0 - 1e-5);
        chance + 0.004 * (chance / (1.0 - chance)).ln() + self.haste * WORTH_OF_PROGRESS * progress
    }

    fn worth_of(&mut self, board: &Board, phase: Phase) -> f32 {
        let judged = self.judge(board, phase);
        self.worth(judged)
    }
}

/// It is never let through on the strength of an estimate.
fn is_about_to_capture(board: &Board, marching: Army) -> bool {
    marching.place.terrain().is_some_and(|terrain| board[terrain].face == 7)
}

fn pick_of(ask: &Ask, choice: Choice) -> Option<Picks> {
    Some(vec![ask.offers.iter().position(|offer| offer.choice == choice)?])
}

/// Wild Growth promotes with points that would otherwise be saves.
fn trades_saves(state: &State, ask: &Ask) -> bool {
    matches!(ask.topic.source, Some(Source::Sai(_))) && state.rolls().last().is_some_and(|roll| roll.threat > 0)
}
