//! `review`: the story of an exported log.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::Report;
use super::files::log_at;
use crate::chat::review::{choices_sheet, report, summary};
use crate::discord::raster;
use crate::dragon_dice::review::ReviewedTurn;
use crate::game::{Refusal, text};
use crate::library::Reviewed;

#[derive(Args)]
pub(super) struct ReviewOptions {
    /// A log that /log exported after its game ended
    log: PathBuf,
    /// Also write the battle report to this new file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl ReviewOptions {
    pub fn run(&self) -> Result<Report, Refusal> {
        let reviewed = Reviewed::of(log_at(&self.log)?).map_err(|error| Refusal::new(error.to_string()))?;
        let Reviewed { names, review } = &reviewed;
        let fortunes = review.fortunes();
        if let Some(file) = &self.html {
            let written = std::fs::File::create_new(file)
                .and_then(|mut page| page.write_all(report(&reviewed, fortunes.as_deref(), raster::png).as_bytes()));
            written
                .map_err(|error| Refusal::new(format!("Cannot write {}: {error}. Name a new file.", file.display())))?;
        }
        let seats = review.turns.first().into_iter().flat_map(|turn| turn.board.seats());
        let choices = seats.clone().map(|seat| (seat.name(names), review.costly_choices(seat, names))).collect_vec();
        let mut pages = vec![summary(&reviewed, fortunes.as_deref()).to_string()];
        let row = |turn: &ReviewedTurn| {
            let chances = seats
                .clone()
                .map(|seat| format!("{} {:>4}", seat.name(names), text::percent(turn.chances[seat].into())));
            format!("After turn {:>3}: {}", turn.number, chances.format("  "))
        };
        pages.push(review.turns.iter().map(row).join("\n") + "\n");
        pages.extend(choices.iter().map(|(name, weighed)| choices_sheet(weighed, name).to_string()));
        let json = json!({
            "players": names,
            "turns": review.turns.iter().map(|turn| json!({ "turn": turn.number, "chances": turn.chances.0[..choices.len()] })).collect_vec(),
            "turning_points": review.turning_points().iter().map(|point| point.turn.number).collect_vec(),
            "luck": fortunes.map(|all| all.iter().map(|own| json!({ "luck": own.luck, "spread": own.spread() })).collect_vec()),
            "choices": choices.iter().map(|(_, weighed)| &weighed.costliest).collect_vec(),
            "turns_left_out": review.gaps(),
        });
        Ok(Report::new(pages.join("\n"), json))
    }
}
