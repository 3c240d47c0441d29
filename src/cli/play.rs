//! `play`: the same games in the terminal.

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use clap::Args;

use super::files::roster_at;
use super::learn::{self, Ended, Stopped};
use super::parsed;
use crate::dragon_dice::learn::{PRACTICE_SIZE, practice_forces};
use crate::dragon_dice::{DragonDice, Edition, Settings, roster};
use crate::game::menu::{Draft, Move};
use crate::game::{
    Beat, Error, Fault, Game, Level, Line, Outcome, Picks, Play, Question, Refusal, Rules, Seat, Story, Stream, text,
};

const HELP: &str = "Answer with a number or a choice's words. Also: board, details, hint, concede, quit.";

#[derive(Args)]
pub(super) struct PlayOptions {
    /// dragon, dungeon or flagon
    #[arg(long, default_value = "dragon")]
    game: String,
    /// A roster file or a starter, such as goblins-24. Give it twice for the second seat
    #[arg(long, value_name = "R")]
    roster: Vec<PathBuf>,
    /// For dungeon, another box of dice; for flagon, more classes and enemies
    #[arg(long, value_name = "FILE")]
    set: Option<PathBuf>,
    /// Seat the computer: random, easy, normal, hard or expert
    #[arg(long, value_name = "LEVEL", value_parser = parsed::<Level>)]
    computer: Option<Level>,
    /// Gives the same dice each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The size of each force, if no roster sets it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(12..=120))]
    size: Option<u16>,
    /// classic, the default, or v4
    #[arg(long, value_name = "SET", value_parser = parsed::<Edition>)]
    rules: Option<Edition>,
    /// Learn Dragon Dice in a guided battle, and then play a small game
    #[arg(long, conflicts_with_all = ["game", "roster", "set", "computer", "size"])]
    learn: bool,
}

/// The game, its settings, and what each seat brings.
type Setup = (&'static dyn Rules, serde_json::Value, Vec<Option<String>>);

impl PlayOptions {
    fn refuse_what_would_be_ignored(&self, rules: &dyn Rules) -> Result<(), Refusal> {
        let (title, is_dragon_dice) = (rules.title(), rules.key() == DragonDice.key());
        let most_seats = if is_dragon_dice { 6 } else { 2 };
        let reason = if is_dragon_dice && self.set.is_some() {
            format!("{title} takes no --set. Give a force with --roster, or choose --game dungeon or flagon.")
        } else if !is_dragon_dice && (self.size.is_some() || self.rules.is_some()) {
            format!("--size and --rules are for Dragon Dice. Leave them out for {title}.")
        } else if self.roster.len() > most_seats {
            format!("{title} has at most {most_seats} seats here, so give --roster at most that often.")
        } else {
            return Ok(());
        };
        Err(Refusal::new(reason))
    }

    fn table(&self) -> Result<Setup, Refusal> {
        let rules = crate::GAMES.iter().copied().find(|rules| rules.key().eq_ignore_ascii_case(&self.game));
        let rules = rules.ok_or_else(|| {
            Refusal::new(format!(
                "There is no game “{}”. Say {}.",
                self.game,
                text::listed(crate::GAMES.iter().map(|rules| rules.key()), "or")
            ))
        })?;
        self.refuse_what_would_be_ignored(rules)?;
        if rules.key() != DragonDice.key() {
            let kit = |path: &PathBuf| super::read_file(path, roster::MAX_FILE_BYTES).map(|bytes| text::decode(&bytes));
            let settings = match &self.set {
                Some(file) => rules.settings_from(&kit(file)?)?,
                None => serde_json::json!({}),
            };
            return Ok((
                rules,
                settings,
                (0..2).map(|seat| self.roster.get(seat).map(kit).transpose()).collect::<Result<_, _>>()?,
            ));
        }
        let rosters: Vec<_> =
            self.roster.iter().map(|name| roster_at(name, self.size.unwrap_or(24), None)).collect::<Result<_, _>>()?;
        let size = self.size.or(rosters.first().map(|roster| roster.force.points().clamp(12, 120))).unwrap_or(24);
        let seats = rosters.len().max(2);
        let settings = serde_json::json!(Settings {
            rules: self.rules.unwrap_or_default().into(),
            sizes: vec![size; seats],
            squads: Vec::new()
        });
        Ok((rules, settings, (0..seats).map(|seat| rosters.get(seat).map(roster::write_text)).collect()))
    }
}

pub(super) fn run(options: &PlayOptions) -> Result<(), Error> {
    let seed = options.seed.unwrap_or_else(rand::random);
    if !options.learn {
        return play(options.table()?, options.computer, seed);
    }
    let edition = options.rules.unwrap_or_default();
    match learn::run(edition) {
        Ok(Ended::ToPlay) => play(practice(edition), Some(Level::Easy), seed),
        Ok(Ended::Quit) | Err(Stopped::Terminal(_)) => Ok(()),
        Err(Stopped::Fault(fault)) => Err(fault.into()),
    }
}

fn practice(edition: Edition) -> Setup {
    let settings = Settings { rules: edition.into(), sizes: vec![PRACTICE_SIZE; 2], squads: Vec::new() };
    (&DragonDice, serde_json::json!(settings), practice_forces().map(|roster| Some(roster.to_owned())).into())
}

fn play((rules, settings, kits): Setup, computer: Option<Level>, seed: u64) -> Result<(), Error> {
    let name = |seat: usize| {
        if seat > 0 && computer.is_some() { "Computer".to_owned() } else { format!("Player {}", seat + 1) }
    };
    let (names, mut dice, mut story) =
        ((0..kits.len()).map(name).collect::<Vec<_>>(), Stream::seeded(seed, 0), Story::default());
    let game = rules.start(&settings, &kits, &mut Play { dice: &mut dice, names: &names, story: &mut story })?;
    let mut terminal =
        Terminal { game, names, dice, luck: Stream::seeded(seed, 1), story, computer, account: Vec::new() };
    let intro = format!("{}: {}\n{HELP}", rules.title(), rules.describe(&settings)?);
    match writeln!(io::stdout(), "{intro}").and_then(|()| terminal.play()) {
        Ok(Some(fault)) => Err(fault.into()),
        // If the terminal has gone, there is nobody left to tell.
        Ok(None) | Err(_) => Ok(()),
    }
}

struct Terminal {
    game: Box<dyn Game>,
    names: Vec<String>,
    dice: Stream,
    luck: Stream,
    story: Story,
    computer: Option<Level>,
    /// In full, what was last told in short.
    account: Vec<Line>,
}

enum Typed {
    Answer(Picks),
    Concede,
    Quit,
}

impl Terminal {
    /// Gives the fault that stopped the game, if one did.
    fn play(&mut self) -> io::Result<Option<Fault>> {
        let mut out = io::stdout();
        loop {
            let seat = self.game.waiting_for().first().copied();
            let computer = match seat {
                None | Some(Seat(0)) => None,
                Some(_) => self.computer,
            };
            // The computer's answers are told together, so that each exchange has its outcome.
            if computer.is_none() {
                let story = std::mem::take(&mut self.story);
                Beat::lines(&story.in_short()).iter().try_for_each(|line| writeln!(out, "{line}"))?;
                if story.new_turn && seat.is_some() {
                    write!(out, "\n{}", self.game.board(&self.names))?;
                }
                self.account = story.lines;
            }
            let Some(seat) = seat else { break };
            let typed = match (computer, self.game.question(seat, &self.names)) {
                (Some(level), _) => self.game.advise(seat, level, &mut self.luck).map_or(Typed::Quit, Typed::Answer),
                (None, Some(question)) => self.ask(&question, &mut out)?,
                (None, None) => Typed::Quit,
            };
            let mut play = Play { dice: &mut self.dice, names: &self.names, story: &mut self.story };
            let done = match typed {
                Typed::Answer(picks) => self.game.answer(seat, &picks, &mut play),
                Typed::Concede => self.game.concede(seat, &mut play),
                Typed::Quit => return writeln!(out, "\nThe game is left unfinished.").map(|()| None),
            };
            match done {
                Ok(()) => {}
                Err(Error::Refused(refusal)) => writeln!(out, "{refusal}")?,
                Err(Error::Fault(fault)) => return Ok(Some(fault)),
            }
        }
        match self.game.outcome() {
            Some(Outcome::Won(seat)) => writeln!(out, "\nGame over. {} wins!", seat.name(&self.names))?,
            Some(Outcome::Drawn) => writeln!(out, "\nGame over. It is a draw.")?,
            None => {}
        }
        Ok(None)
    }

    fn ask(&mut self, question: &Question, out: &mut impl Write) -> io::Result<Typed> {
        let mut draft = Draft::default();
        loop {
            let menu = question.menu(&draft);
            writeln!(out, "\n{}: {}", question.seat.name(&self.names), question.topic.text)?;
            question.topic.details.iter().try_for_each(|detail| writeln!(out, "  {detail}"))?;
            menu.legend().iter().try_for_each(|line| writeln!(out, "  {line}"))?;
            if !draft.picks.is_empty() {
                writeln!(out, "  So far: {}", question.describe(&draft.picks))?;
            }
            (1..).zip(menu.entries()).try_for_each(|(number, entry)| writeln!(out, "{number:>3}. {}", entry.label))?;
            write!(out, "{}> ", if menu.ticks.is_some() { "one or more " } else { "" }).and_then(|()| out.flush())?;
            let mut line = Vec::new();
            if io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
                return Ok(Typed::Quit);
            }
            let line = String::from_utf8_lossy(&line).trim().to_lowercase();
            let code =
                |number: &str| Some(menu.entries().nth(number.parse::<usize>().ok()?.checked_sub(1)?)?.code.clone());
            let codes: Option<Vec<String>> = line.split([' ', ',']).filter(|part| !part.is_empty()).map(code).collect();
            let chosen = match (line.as_str(), codes.and_then(|codes| menu.read(&codes))) {
                ("quit" | "exit", _) => return Ok(Typed::Quit),
                ("concede", _) => return Ok(Typed::Concede),
                ("" | "help" | "?", _) => Err(Refusal::new(HELP)),
                ("board", _) => Err(Refusal::new(self.game.board(&self.names).to_string())),
                ("details", _) => Err(Refusal::new(itertools::join(&self.account, "\n"))),
                ("hint", _) => {
                    let picks = self.game.advise(question.seat, Level::Expert, &mut self.luck).unwrap_or_default();
                    Err(Refusal::new(format!(
                        "I would pick: {}. {}",
                        question.describe(&picks),
                        self.game.reason(question.seat, &picks)
                    )))
                }
                (_, Some(Move::Redraft(next))) => {
                    draft = next;
                    continue;
                }
                (_, Some(Move::Answer(picks))) => question.check(&picks).map(|()| picks),
                (typed, None) => question.read(typed),
            };
            match chosen {
                Ok(picks) => return Ok(Typed::Answer(picks)),
                Err(remark) => writeln!(out, "{remark}")?,
            }
        }
    }
}
