//! Dungeon Dice Monsters in words: sheets, and what has happened.

use enumset::EnumSet;
use itertools::Itertools;

use super::ability::{Crest, DungeonAbility};
use super::field::{COLUMNS, ROWS, Square};
use super::piece::{DuelPiece, Reaction};
use super::rules::{Duel, DuelEvent, MOST_SUMMONS};
use super::set::{DungeonDie, summon_chance};
use crate::game::{Line, Rollable, Seat, Sheet, Story, Tone, text};

pub(super) fn named(piece: &DuelPiece) -> String {
    format!("{} ({})", piece.die.name, piece.at)
}

pub fn die_sheet(die: &DungeonDie) -> Sheet {
    let faces = format!("Faces: {} summon, {}", 5 - die.level, String::from(die.crests.clone()));
    let lines = [text::capitalized(&die.summary()), faces].into_iter().chain(die.ability.map(DungeonAbility::text));
    Sheet { lines: lines.map(Line::plain).collect(), ..Sheet::titled(&die.name) }
}

pub(super) fn tell(events: &[DuelEvent], names: &[String], story: &mut Story) {
    for event in events {
        story.new_turn |= matches!(event, DuelEvent::TurnBegan(..));
        story.preview |= matches!(event, DuelEvent::Previewed);
        let Some(line) = line_for(event, names) else { continue };
        if line.tone == Tone::Strong {
            story.headlines.push(line.text.clone());
        }
        story.lines.push(line);
    }
}

fn line_for(event: &DuelEvent, names: &[String]) -> Option<Line> {
    Some(match event {
        DuelEvent::Previewed | DuelEvent::Reacted(Reaction::None) => return None,
        DuelEvent::TurnBegan(turn, seat) => Line::heading(format!("Turn {turn}: {}", seat.name(names))),
        DuelEvent::Rolled(seat, dice) => {
            let chance = text::percent(summon_chance(&dice.iter().map(|(die, _)| die.level).collect_vec()));
            let faces = dice.iter().map(|(die, face)| format!("{}: {}", die.name, die.face_name(*face))).join(" · ");
            Line::plain(format!("{} rolls, with a chance of {chance} to summon. {faces}", seat.name(names)))
        }
        DuelEvent::NoRoom => Line::plain("No net fits on the field, so the summon is lost."),
        DuelEvent::Summoned(piece) => {
            Line::strong(format!("{} summons {}: {}.", piece.owner.name(names), named(piece), piece.die.summary()))
        }
        DuelEvent::Moved { piece, to, cost } => {
            Line::plain(format!("{} moves to {to}, for {cost} movement.", named(piece)))
        }
        DuelEvent::Attacked { attacker, target, power } => {
            Line::strong(format!("{} attacks {} with a power of {power}.", named(attacker), named(target)))
        }
        DuelEvent::Reacted(Reaction::Guard) => Line::plain("It guards."),
        DuelEvent::Reacted(Reaction::Ward) => Line::plain("It uses its ward."),
        DuelEvent::Hurt { piece, left: 0, .. } => Line::strong(format!("{} is destroyed.", named(piece))),
        DuelEvent::Hurt { piece, amount, left } => {
            Line::plain(format!("{} loses {amount} HP, and has {left}.", named(piece)))
        }
        DuelEvent::Ability { user, on: Some(target) } => {
            Line::plain(format!("{} acts on {}. {}", named(user), named(target), user.die.ability_text()))
        }
        DuelEvent::Ability { user, on: None } => {
            Line::plain(format!("{} acts. {}", named(user), user.die.ability_text()))
        }
        DuelEvent::MasterHit { attacker, left } => {
            let left = text::plural(*left, "life point");
            Line::strong(format!("{} hits the Die Master, which has {left} left.", named(attacker)))
        }
        DuelEvent::SetComplete => Line::strong("The five-part set is complete."),
        DuelEvent::DeadPosition => {
            Line::strong("The position is dead. Life points decide it, then monsters summoned, then their levels.")
        }
    })
}

impl Duel {
    pub(super) fn crest_list(&self, seat: Seat) -> String {
        EnumSet::<Crest>::all().iter().map(|crest| format!("{} {crest}", self.crests(seat, crest))).join(", ")
    }

    pub(super) fn stats(&self, piece: &DuelPiece) -> String {
        if piece.is_monster() {
            format!("HP {}/{}, ATK {}, DEF {}", piece.hp, piece.die.hp, self.atk(piece), piece.die.def)
        } else {
            "item".to_owned()
        }
    }

    pub(super) fn headline(&self, names: &[String]) -> String {
        format!("Turn {}: {}", self.turn, self.active.name(names))
    }

    /// The rows that have dungeon, each as runs of squares.
    fn dungeon_list(&self, seat: Seat) -> String {
        let own = self.field.squares_of(seat).sorted_by_key(|square| (square.1, square.0)).collect_vec();
        let runs = own.chunk_by(|square, next| Square(square.0 + 1, square.1) == *next);
        let written = |run: &[Square]| match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run.iter().join(""),
        };
        runs.map(written).join(" ")
    }

    fn side_lines(&self, seat: Seat) -> Vec<Line> {
        let (master, summons) = (Square::master_of(seat), self.side(seat).summoned.len());
        let mut lines = vec![
            Line::plain(format!("Die Master on {master}. Summons: {summons} of {MOST_SUMMONS}.")),
            Line::plain(format!("Crests: {}", self.crest_list(seat))),
        ];
        for piece in self.pieces_of(seat) {
            lines.push(Line::plain(format!("{}: {}. {}", named(piece), self.stats(piece), piece.die.ability_text())));
        }
        if summons > 0 {
            lines.push(Line::detail(format!("Dungeon: {}", self.dungeon_list(seat))));
        }
        lines
    }

    pub(super) fn sheet(&self, names: &[String]) -> Sheet {
        let mut footer = vec![format!("Dungeon Dice Monsters · a1 to {}", Square(COLUMNS - 1, ROWS - 1))];
        if !self.field.obstacles.is_empty() {
            footer.push(format!("obstacles on {}", text::listed(&self.field.obstacles, "and")));
        }
        let mut sheet = Sheet { footer: footer.join(" · "), ..Sheet::titled(self.headline(names)) };
        for seat in Seat::first(2) {
            let life = text::plural(self.side(seat).life, "life point");
            sheet.section(format!("{}: {life}", seat.name(names)), self.side_lines(seat));
        }
        sheet
    }
}
