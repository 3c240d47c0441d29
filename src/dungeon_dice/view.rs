//! A die and a position in words, for where a picture cannot be shown.

use enumset::EnumSet;
use itertools::Itertools;

use super::ability::{Crest, DungeonAbility};
use super::field::{COLUMNS, Net, ROWS, Square};
use super::piece::DuelPiece;
use super::rules::{Duel, DuelStep, MOST_SUMMONS};
use super::set::DungeonDie;
use crate::game::{Line, Seat, Sheet, text};

pub fn die_sheet(die: &DungeonDie) -> Sheet {
    let faces = format!("Faces: {} summon, {}", 5 - die.level, String::from(die.crests.clone()));
    let lines = [text::capitalized(&die.summary()), faces].into_iter().chain(die.ability.map(DungeonAbility::text));
    Sheet { lines: lines.map(Line::plain).collect(), ..Sheet::titled(&die.name) }
}

impl Duel {
    pub(super) fn crest_list(&self, seat: Seat) -> String {
        let held = EnumSet::<Crest>::all().iter().filter(|&crest| self.crests(seat, crest) > 0);
        let list = held.map(|crest| format!("{} {crest}", self.crests(seat, crest))).join(", ");
        if list.is_empty() { "none".to_owned() } else { list }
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
            lines.push(Line::plain(format!("{}: {}. {}", piece.name(), self.stats(piece), piece.die.ability_text())));
        }
        if summons > 0 {
            lines.push(Line::detail(format!("Dungeon: {}", self.dungeon_list(seat))));
        }
        lines
    }

    fn placement_lines(&self) -> Vec<Line> {
        match *self.step() {
            DuelStep::ChooseSite(_) => {
                let line = |(number, (aim, net)): (u8, (_, Net))| {
                    Line::plain(format!("{number}, {}: {}", self.aim_in_words(aim, net), net.iter().join(" ")))
                };
                (1..).zip(self.sheet_of_nets()).map(line).collect()
            }
            DuelStep::PreviewNet(_, net) => vec![Line::plain(net.iter().join(" "))],
            _ => Vec::new(),
        }
    }

    pub(super) fn sheet(&self, names: &[String]) -> Sheet {
        let mut footer = vec![format!("Dungeon Dice Monsters · a1 to {}", Square(COLUMNS - 1, ROWS - 1))];
        if !self.field.obstacles.is_empty() {
            footer.push(format!("obstacles on {}", text::listed(&self.field.obstacles, "and")));
        }
        if !self.field.gates.is_empty() {
            footer.push(format!("gates on {}", text::listed(&self.field.gates, "and")));
        }
        let mut sheet = Sheet { footer: footer.join(" · "), ..Sheet::titled(self.headline(names)) };
        for seat in Seat::first(2) {
            let life = text::plural(self.side(seat).life, "life point");
            sheet.section(format!("{}: {life}", seat.name(names)), self.side_lines(seat));
        }
        sheet.section("Placements", self.placement_lines());
        sheet
    }
}
