//! The commands that check a file: `roster check`, `scenario` and `verify`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Report, parsed, read_file};
use crate::chat::lookup::species_called;
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::roster::{self, Collection, ForceWanted, Roster};
use crate::dragon_dice::rules::Role;
use crate::dragon_dice::{Edition, Format, RuleSet, scenario};
use crate::game::{Line, Refusal, Stream, text};
use crate::table::Export;

const LARGEST_SCENARIO: usize = 4 << 20;
const LARGEST_LOG: usize = 128 << 20;

/// A file, or a starter's name.
pub(super) fn roster_at(name: &Path, usual_size: u16, format: Option<Format>) -> Result<Roster, Refusal> {
    match roster::starter_named_in(format, &name.to_string_lossy(), usual_size) {
        Some(starter) if !name.is_file() => Ok(starter.into()),
        None if !name.exists() => Err(Refusal::new(format!(
            "{} is neither a file nor a starter. Starters are named like goblins-24, for sizes from 12 to 120.",
            name.display()
        ))),
        _ => roster::read(&read_file(name, roster::MAX_FILE_BYTES)?),
    }
}

#[derive(Subcommand)]
pub(super) enum RosterCommand {
    /// Report all that keeps a force from being played
    Check {
        /// Text, CSV, TSV or an OCTGN deck
        file: PathBuf,
        /// The size that it must have, if not its own
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(12..=120))]
        size: Option<u16>,
        /// classic or v4
        #[arg(long, value_name = "SET", default_value = "classic", value_parser = parsed::<Edition>)]
        rules: Edition,
        /// standard, single-species, battlefest, no-magic or no-pool. It sets the size, unless that is given
        #[arg(long, value_name = "FORMAT", value_parser = parsed::<Format>)]
        format: Option<Format>,
        /// Hold it to the dice in this list
        #[arg(long, value_name = "FILE")]
        collection: Option<PathBuf>,
    },
    /// Make a good, legal force
    Suggest(SuggestOptions),
}

#[derive(Args)]
pub(super) struct SuggestOptions {
    /// Keep to the dice in this list
    #[arg(long, value_name = "FILE")]
    collection: Option<PathBuf>,
    /// Keep to this species
    #[arg(long, value_name = "S")]
    species: Option<String>,
    #[arg(long, value_name = "N", default_value = "24", value_parser = clap::value_parser!(u16).range(12..=120))]
    size: u16,
    /// classic or v4
    #[arg(long, value_name = "SET", default_value = "classic", value_parser = parsed::<Edition>)]
    rules: Edition,
    /// Gives the same force each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn collection_at(file: Option<&Path>) -> Result<Option<Collection>, Refusal> {
    let Some(file) = file else { return Ok(None) };
    let collection = Collection::read(&read_file(file, roster::MAX_FILE_BYTES)?)?;
    match collection.problems().first() {
        Some(problem) => Err(Refusal::new(format!("{}: {problem}", file.display()))),
        None => Ok(Some(collection)),
    }
}

impl SuggestOptions {
    fn run(&self) -> Result<Report, Refusal> {
        let (collection, rules) = (collection_at(self.collection.as_deref())?, self.rules.into());
        let species = self.species.as_deref().map(species_called).transpose()?;
        let wanted = ForceWanted { species, collection: collection.as_ref(), size: self.size, rules };
        let force = wanted.suggest(&mut Stream::seeded(self.seed.unwrap_or_else(rand::random), 0))?;
        let (advice, text) = (roster::advice(&force, rules), roster::write_text(&force.into()));
        // As a comment, so that what is printed can be saved as a roster.
        Ok(Report::new(format!("{text}\n// {advice}"), json!({ "text": text, "advice": advice })))
    }
}

impl RosterCommand {
    pub fn run(&self) -> Result<Report, Refusal> {
        let (file, size, rules, collection) = match self {
            Self::Check { file, size, rules, format, collection } => {
                (file, size, RuleSet { format: *format, ..(*rules).into() }, collection_at(collection.as_deref())?)
            }
            Self::Suggest(options) => return options.run(),
        };
        if rules.format_row().is_dealt {
            return Err(Refusal::new("A squad is dealt at a table. To hold a force to some dice, use --collection."));
        }
        let usual_size = size.or(rules.format.map(|format| format.row().size)).unwrap_or(roster::USUAL_SIZE);
        let roster = roster_at(file, usual_size, rules.format)?;
        let (mut problems, elsewhere) = roster::verdict(&roster, rules, *size, 2);
        let shortfall = collection.and_then(|collection| collection.shortfall(&roster.force));
        problems.extend(shortfall.clone());
        let mut sheet = roster::describe(&roster, rules, *size);
        sheet.lines.extend(shortfall.map(Line::strong));
        let force = &roster.force;
        let list = |dice: &[DieId]| {
            text::tallied(dice)
                .into_iter()
                .map(|(die, count)| json!({ "name": die.name, "count": count }))
                .collect_vec()
        };
        let armies: Value = Role::ALL
            .into_iter()
            .zip(&force.armies)
            .map(|(role, dice)| (role.to_string().to_lowercase(), list(dice)))
            .collect();
        let json = json!({ "legal": problems.is_empty(), "points": force.points(), "problems": problems, "armies": armies, "unassigned": list(&force.loose), "note": elsewhere, "remarks": roster.remarks });
        Ok(Report { passed: problems.is_empty(), ..Report::new(sheet, json) })
    }
}

pub(super) fn scenario(file: &Path) -> Result<Report, Refusal> {
    let unreadable = |failure: scenario::ScenarioFailure| {
        Refusal::new(format!("{}, {failure}. The format is in docs/scenarios.md.", file.display()))
    };
    let scenarios = scenario::parse(&text::decode(&read_file(file, LARGEST_SCENARIO)?)).map_err(unreadable)?;
    let (mut lines, mut failures) = (Vec::new(), Vec::new());
    for scenario in &scenarios {
        let mut transcript = Vec::new();
        let failure = match scenario.run(&mut transcript) {
            Err(failure) if failure.unreadable => return Err(unreadable(failure)),
            outcome => outcome.err(),
        };
        if failure.is_some() || scenarios.len() == 1 {
            lines.extend(transcript.iter().map(ToString::to_string));
        }
        match failure {
            Some(failure) => {
                lines.push(format!("FAILED: {}: {failure}", scenario.title));
                failures.push(format!("{}: {failure}", scenario.title));
            }
            None => lines.push(format!("ok: {}", scenario.title)),
        }
    }
    Ok(Report {
        passed: failures.is_empty(),
        ..Report::new(lines.join("\n"), json!({ "scenarios": scenarios.len(), "failures": failures }))
    })
}

pub(super) fn log_at(file: &Path) -> Result<Export, Refusal> {
    serde_json::from_str(&text::decode(&read_file(file, LARGEST_LOG)?)).map_err(|error| {
        let why = if error.is_eof() { "it stops short".to_owned() } else { error.to_string() };
        Refusal::new(format!(
            "{} is not a log that /log exported: {why}. Export it again with /log export:true.",
            file.display()
        ))
    })
}

pub(super) fn verify(file: &Path) -> Result<Report, Refusal> {
    let log = log_at(file)?;
    let seed = log.seed.as_ref().ok_or_else(|| {
        Refusal::new("This log was exported before its table closed, so it has no seed. Export it again afterwards.")
    })?;
    let problem = log.verify(seed).err().map(|mismatch| mismatch.to_string());
    let sound = format!(
        "All {} draws follow from the seed.\nCompare these with the table's first and last messages:\n  seed hash  {}\n  draws hash {}",
        log.draws, log.seed_hash, log.draws_hash
    );
    Ok(Report {
        passed: problem.is_none(),
        ..Report::new(
            problem.as_ref().unwrap_or(&sound),
            json!({ "verified": problem.is_none(), "draws": log.draws, "problem": problem }),
        )
    })
}
