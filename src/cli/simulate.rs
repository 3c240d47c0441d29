//! `simulate`: which force is better.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use indicatif::ProgressBar;
use itertools::Itertools;
use serde_json::json;

use super::files::roster_at;
use super::{Report, parsed};
use crate::dragon_dice::rules::MOST_SEATS;
use crate::dragon_dice::simulate::Contest;
use crate::dragon_dice::{Edition, roster};
use crate::game::{Level, Refusal};

#[derive(Args)]
pub(super) struct SimulateOptions {
    /// Two to six roster files or starters, such as goblins-24
    #[arg(required = true, num_args = 2..=MOST_SEATS, value_name = "ROSTER")]
    rosters: Vec<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    games: u64,
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// One for each roster, or one for all: random, easy, normal, hard or expert
    #[arg(long, value_name = "L,L", value_delimiter = ',', default_value = "normal", value_parser = parsed::<Level>)]
    levels: Vec<Level>,
    /// classic or v4
    #[arg(long, value_name = "SET", default_value = "classic", value_parser = parsed::<Edition>)]
    rules: Edition,
    /// By default, one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The answers that hard and expert play out for each decision
    #[arg(long, value_name = "N", default_value_t = 1500, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    budget: u32,
    /// Check the game's invariants after every answer
    #[arg(long)]
    check: bool,
}

impl SimulateOptions {
    fn contest(&self) -> Result<Contest, Refusal> {
        let count = self.rosters.len();
        if self.levels.len() != 1 && self.levels.len() != count {
            return Err(Refusal::new(format!(
                "There are {count} rosters but {} levels. Give one level for each.",
                self.levels.len()
            )));
        }
        let side = |(name, &level): (&PathBuf, &Level)| {
            let roster = roster_at(name, 24, None)?;
            match roster::verdict(&roster, self.rules.into(), None, count) {
                (problems, _) if problems.is_empty() => Ok((roster.force, level)),
                (problems, note) => Err(Refusal::new(format!(
                    "{} cannot be played:\n{}",
                    name.display(),
                    problems.into_iter().chain(note).join("\n")
                ))),
            }
        };
        let sides = self.rosters.iter().zip(self.levels.iter().cycle()).map(side).collect::<Result<_, _>>()?;
        Ok(Contest { rules: self.rules.into(), sides, seed: self.seed, budget: self.budget, checked: self.check })
    }

    pub fn run(&self) -> Result<Report, Refusal> {
        let contest = self.contest()?;
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        let threads = threads.map_err(|error| {
            Refusal::new(format!("Cannot start the threads: {error}. Ask for fewer with --threads."))
        })?;
        let (progress, started) = (ProgressBar::new(self.games), Instant::now());
        let results = threads.install(|| contest.run(self.games, || progress.inc(1)));
        progress.finish_and_clear();

        let (games, seconds) = (results.games as f64, started.elapsed().as_secs_f64());
        let (turns_mean, [ask, fast]) =
            (results.turns as f64 / games, results.handoffs.map(|count| count as f64 / results.turns.max(1) as f64));
        let intervals = (0..contest.sides.len()).map(|side| results.interval(side)).collect_vec();
        let mut text = format!("{} games under the {} rules, with the seats rotated\n", results.games, self.rules);
        for (((name, (_, level)), wins), (low, high)) in
            self.rosters.iter().zip(&contest.sides).zip(&results.wins).zip(&intervals)
        {
            let share = 100.0 * *wins as f64 / games;
            let _ = writeln!(
                text,
                "{} ({level}): {wins} wins, {share:.1}% (95% interval {:.1}–{:.1}%)",
                name.display(),
                100.0 * low,
                100.0 * high
            );
        }
        let _ =
            writeln!(text, "{} drawn, {} unfinished; {turns_mean:.1} turns a game", results.draws, results.unfinished);
        let _ = writeln!(
            text,
            "Hand-offs a turn: {ask:.2}, or {fast:.2} with fast play\n{} decisions in {seconds:.1} s",
            results.decisions
        );
        text.extend(results.faults.iter().take(10).map(|fault| format!("FAULT in {fault}\n")));
        let json = json!({
            "games": results.games, "wins": results.wins, "intervals": intervals, "draws": results.draws, "unfinished": results.unfinished,
            "turns_mean": turns_mean, "decisions": results.decisions, "seconds": seconds, "handoffs_per_turn": { "ask": ask, "fast": fast },
            "faults": results.faults, "rules": self.rules,
        });
        Ok(Report { passed: results.faults.is_empty(), ..Report::new(text, json) })
    }
}
