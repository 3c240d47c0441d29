//! The command line. Exit status 1 is a check that found problems, and 2 is input that cannot be used.

mod aids;
mod files;
mod hosting;
mod learn;
mod play;
mod reference;
mod review;
mod simulate;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::config::Config;
use crate::dragon_dice::names;
use crate::game::Refusal;

#[derive(Parser)]
#[command(version, about = "A Discord game master for Dragon Dice. With no command, it runs the bot.")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The settings file, if not config.toml
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Connect to Discord and referee
    Run,
    /// Play in the terminal, hot-seat or against the computer
    Play(play::PlayOptions),
    /// Roll an army, or count the faces that it showed
    Roll(aids::RollOptions),
    /// The exact chances of a roll
    Odds(aids::OddsOptions),
    /// One die's favorable share, average and standard deviation
    Stats(aids::Stats),
    /// Look up a spell, SAI, die, species or rule
    Lookup(aids::Lookup),
    /// Search the whole text of the rules, the SAIs and the spells
    Search(reference::SearchOptions),
    /// Find and rank dice
    Dice(reference::DiceOptions),
    /// Work with roster files
    #[command(subcommand)]
    Roster(files::RosterCommand),
    /// Let the computer play forces against each other
    Simulate(simulate::SimulateOptions),
    /// Play a scenario file, and check what it expects
    Scenario { file: PathBuf },
    /// Recompute every die of an exported log
    Verify { log: PathBuf },
    /// Tell the story of an exported log: its turning points, its luck and its costliest choices
    Review(review::ReviewOptions),
    /// Copy the database, even while the bot runs
    Backup { file: PathBuf },
    /// Put a backup in the database's place, while the bot is stopped
    Restore { file: PathBuf },
    /// Check the config, the database, the token, the install settings, the commands and the emojis
    Doctor,
}

/// What a command found, for a person and for a program.
struct Report {
    text: String,
    json: serde_json::Value,
    passed: bool,
}

impl Report {
    fn new(text: impl std::fmt::Display, json: serde_json::Value) -> Self {
        Self { text: text.to_string(), json, passed: true }
    }
}

/// Reads at most one byte past the limit, so that a huge file is refused at once.
fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    match read {
        Err(error) => Err(Refusal::new(format!("Cannot read {}: {error}.", path.display()))),
        Ok(size) if size > limit => {
            Err(Refusal::new(format!("{} is over the limit of {} KiB.", path.display(), limit / 1024)))
        }
        Ok(_) => Ok(bytes),
    }
}

fn parsed<T: std::str::FromStr + strum::VariantNames + Clone + Send + Sync + 'static>(word: &str) -> Result<T, String> {
    let modern = names::kind_named(word).map_or_else(|| names::plain_words(word).concat(), |kind| kind.to_string());
    word.parse()
        .or_else(|_| modern.parse())
        .map_err(|_| format!("it must be {}", crate::game::text::listed(T::VARIANTS, "or")))
}

fn execute(arguments: Arguments) -> Result<Option<Report>, Refusal> {
    let config = || Config::load(arguments.config.as_deref()).map_err(Refusal::new);
    Ok(Some(match arguments.command.unwrap_or(Command::Run) {
        Command::Run => return crate::discord::run(&config()?).map(|()| None).map_err(Refusal::new),
        Command::Play(options) => {
            return play::run(&options).map(|()| None).map_err(|error| Refusal::new(error.to_string()));
        }
        Command::Roll(options) => options.run()?,
        Command::Odds(options) => options.run()?,
        Command::Stats(options) => options.run()?,
        Command::Lookup(options) => options.run()?,
        Command::Search(options) => options.run()?,
        Command::Dice(options) => options.run()?,
        Command::Roster(command) => command.run()?,
        Command::Simulate(options) => options.run()?,
        Command::Scenario { file } => files::scenario(&file)?,
        Command::Verify { log } => files::verify(&log)?,
        Command::Review(options) => options.run()?,
        Command::Backup { file } => hosting::backup(&config()?, &file)?,
        Command::Restore { file } => hosting::restore(&config()?, &file)?,
        Command::Doctor => hosting::doctor(Config::load(arguments.config.as_deref())),
    }))
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let json = arguments.json;
    match execute(arguments) {
        Ok(None) => ExitCode::SUCCESS,
        Ok(Some(report)) => {
            // A reader that has gone, as `head` does, is no fault of ours.
            let _ = writeln!(
                std::io::stdout(),
                "{}",
                if json { report.json.to_string() } else { report.text.trim_end().to_owned() }
            );
            ExitCode::from(u8::from(!report.passed))
        }
        Err(refusal) => {
            let _ = writeln!(std::io::stderr(), "error: {refusal}");
            ExitCode::from(2)
        }
    }
}
