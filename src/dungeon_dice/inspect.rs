//! A closer look at one's pool, or at any piece on the field.

use enumset::EnumSet;

use super::ability::{DungeonAbility, Type};
use super::field::{Square, rival};
use super::picture::drawn_dice;
use super::piece::DuelPiece;
use super::rules::Duel;
use super::set::DungeonDie;
use crate::game::{Inspectable, Inspection, Line, Seat, Sheet, text};

const POOL: &str = "pool";

/// The dice that have an ability, each with what it does.
pub fn ability_lines(dice: &[DungeonDie]) -> Vec<Line> {
    let gifted = text::tallied(dice).into_iter().filter(|(die, _)| die.ability.is_some());
    gifted.map(|(die, _)| Line::plain(format!("{}: {}", die.name, die.ability_text()))).collect()
}

impl Duel {
    /// A pool is its owner's secret, but for the dice that have been rolled.
    pub(super) fn inspectables(&self, viewer: Option<Seat>, names: &[String]) -> Vec<Inspectable> {
        let pool = viewer.map(|seat| Inspectable {
            key: POOL.to_owned(),
            label: "Your pool".to_owned(),
            note: format!("{} dice, with their faces", self.side(seat).pool.len()),
        });
        let piece = |piece: &DuelPiece| Inspectable {
            key: piece.name(),
            label: piece.name(),
            note: format!("{}: {}", piece.owner.name(names), self.stats(piece)),
        };
        pool.into_iter().chain(self.pieces.iter().map(piece)).collect()
    }

    pub(super) fn inspection(&self, key: &str, viewer: Option<Seat>, names: &[String]) -> Option<Inspection> {
        if let (POOL, Some(seat)) = (key, viewer) {
            let pool = &self.side(seat).pool;
            let sheet = Sheet { lines: ability_lines(pool), ..Sheet::titled("Your pool") };
            let links = ["summoning", "crests", "types"].map(str::to_owned).into();
            return Some(Inspection { sheet, picture: Some(drawn_dice(pool)), links });
        }
        let piece = self.pieces.iter().find(|piece| piece.name() == key)?;
        let mut sheet = Sheet::titled(format!("{}, of {}", piece.name(), piece.owner.name(names)));
        sheet.lines.push(Line::plain(format!("Level {} {}: {}.", piece.die.level, piece.die.kind, self.stats(piece))));
        sheet.lines.extend(piece.die.ability.map(|ability| Line::plain(ability.text())));
        if !piece.is_monster() {
            let picture = Some(self.drawn_field(names, None));
            return Some(Inspection { sheet, picture, links: vec!["items".to_owned()] });
        }
        sheet.lines.extend(self.prospects(piece).into_iter().map(Line::plain));
        sheet.section("Its attacks, if they are not guarded", self.match_ups(piece));
        "The marked squares are those that it can pay to reach now.".clone_into(&mut sheet.footer);
        let mut links = vec!["moving", "attacking", "guarding", "types"];
        if piece.has(DungeonAbility::Flies) || piece.has(DungeonAbility::Tunnels) {
            links.push("flying");
        }
        let links = links.into_iter().map(str::to_owned).collect();
        Some(Inspection { sheet, picture: Some(self.drawn_field(names, Some(piece))), links })
    }

    fn prospects(&self, monster: &DuelPiece) -> Vec<String> {
        let (own, kinds) = (monster.die.kind, EnumSet::<Type>::all());
        let weaker = kinds.iter().filter(|&other| own.beats(other));
        let stronger = kinds.iter().filter(|other| other.beats(own));
        let mut lines =
            vec![format!("It beats {}, and {} beats it.", text::listed(weaker, "and"), text::listed(stronger, "and"))];
        let master = Square::master_of(rival(monster.owner));
        lines.push(match self.price_to_attack(monster, master) {
            Some(0) => "It is beside the Die Master.".to_owned(),
            Some(price) => format!("To get beside the Die Master it needs {price} movement, if nothing is in its way."),
            None => "No dungeon leads it to the Die Master yet.".to_owned(),
        });
        lines
    }

    fn match_ups(&self, monster: &DuelPiece) -> Vec<Line> {
        let against = |enemy: &DuelPiece| {
            Line::plain(if self.can_attack(monster, enemy) {
                format!("{}: {} of its {} HP", enemy.name(), self.power(monster, enemy, 0).min(enemy.hp), enemy.hp)
            } else {
                format!("{}: it flies out of reach", enemy.name())
            })
        };
        self.monsters_of(rival(monster.owner)).map(against).collect()
    }
}
