//! The board in words. It is complete without the picture.

use itertools::Itertools;

use super::Words;
use crate::dragon_dice::catalog::{Mastery, TerrainDieId};
use crate::dragon_dice::rules::{
    Army, Dragon, DragonId, Lasting, MinorId, PieceId, Place, Role, Subject, Terrain, TerrainId,
};
use crate::game::{Line, Sheet, text};

impl Words<'_> {
    pub fn headline(&self) -> String {
        match self.board.turn {
            0 => "Dragon Dice: setting up".to_owned(),
            _ if self.board.is_real_table() => "On the table".to_owned(),
            turn => format!("Turn {turn}: {}", self.name(self.board.marcher)),
        }
    }

    fn blank_sheet(&self) -> Sheet {
        let sizes = self.board.players.iter().map(|player| player.size).dedup().join(" v ");
        Sheet { footer: format!("{} · {sizes} health", self.board.rules), ..Sheet::titled(self.headline()) }
    }

    /// For as long as the forces are not revealed.
    pub fn secret_position(&self) -> Sheet {
        Sheet { lines: vec![Line::plain("The forces stay secret until every player is ready.")], ..self.blank_sheet() }
    }

    pub fn position(&self) -> Sheet {
        let (board, mut sheet) = (self.board, self.blank_sheet());
        for terrain in self.terrains() {
            let Terrain { die, face, .. } = board[terrain];
            sheet.section(
                format!("{}: {die}, face {}", self.terrain_title(terrain), self.face(terrain, face)),
                self.at_terrain(terrain),
            );
        }
        for seat in board.order.iter().copied() {
            let places = Role::ALL.map(Place::Mustered).into_iter().chain([
                Place::Reserve,
                Place::Dead,
                Place::Buried,
                Place::Pool,
            ]);
            let title = if board[seat].out { format!("{} (out)", self.name(seat)) } else { self.name(seat).to_owned() };
            sheet.section(title, places.flat_map(|place| self.holding(Army { seat, place })));
        }
        sheet
    }

    /// `air and fire · 1 magic, 2–3 missile, 4–7 melee`.
    pub fn terrain_die(&self, die: TerrainDieId) -> String {
        let track = (1..8).zip(self.board.track(die)).chunk_by(|&(_, action)| action);
        let span = |faces: Vec<u8>| [faces.first(), faces.last()].into_iter().flatten().dedup().join("–");
        let track = track
            .into_iter()
            .map(|(action, faces)| format!("{} {action}", span(faces.map(|(face, _)| face).collect())))
            .join(", ");
        format!("{} · {track}", die.elements.iter().join(" and "))
    }

    fn at_terrain(&self, terrain: TerrainId) -> Vec<Line> {
        let board = self.board;
        let mut lines = vec![Line::detail(self.terrain_die(board[terrain].die))];
        if let Some(holder) = board[terrain].holder {
            let castle = board[terrain].castle.map(|power| format!(", as a {power}")).unwrap_or_default();
            lines.push(Line::strong(format!("Captured by {}{castle}", self.name(holder))));
        }
        lines.extend(board.order.iter().flat_map(|&seat| self.holding(Army::at(seat, terrain))));
        lines.extend(
            board.dragons_at(Place::At(terrain)).map(|dragon| Line::plain(format!("Dragon: {}", self.dragon(dragon)))),
        );
        lines.extend(self.effects(|on| on == Subject::Terrain(terrain)));
        lines
    }

    pub fn dragon(&self, dragon: DragonId) -> String {
        let Dragon { die, held, .. } = self.board[dragon];
        let hold = |(unit, how): (PieceId, Mastery)| {
            format!(
                ", {} by {}",
                if how == Mastery::Tame { "tamed" } else { "controlled" },
                self.subject(Subject::Unit(unit))
            )
        };
        format!("{die}{}", held.map(hold).unwrap_or_default())
    }

    /// Everything that a player has in one place, and the effects on it.
    fn holding(&self, army: Army) -> Vec<Line> {
        let board = self.board;
        let minor = |minor: MinorId| {
            if army.place.in_play() {
                format!("{} showing {}", board[minor].die, board[minor].face)
            } else {
                board[minor].die.to_string()
            }
        };
        let dragons = board
            .dragons_at(army.place)
            .filter(|&dragon| army.place == Place::Pool && board[dragon].owner == army.seat);
        let contents = [
            self.pieces(board.members(army)),
            text::counted(board.minors_of(army).map(minor)),
            text::counted(dragons.map(|dragon| board[dragon].die)),
        ];
        let contents = contents.into_iter().filter(|part| !part.is_empty()).join("; ");
        let label = match army.place {
            Place::At(_) => self.name(army.seat).to_owned(),
            Place::Dead => "Dead (DUA)".to_owned(),
            Place::Buried => "Buried (BUA)".to_owned(),
            place => text::capitalized(self.place(place).trim_start_matches("the ")),
        };
        let health =
            if army.place.in_play() { format!(" ({})", board.health(board.units(army))) } else { String::new() };
        let line = (!contents.is_empty()).then(|| Line::plain(format!("{label}{health}: {contents}")));
        let on_it =
            |on: Subject| on == Subject::Army(army) || matches!(on, Subject::Unit(unit) if board.army_of(unit) == army);
        line.into_iter().chain(self.effects(on_it)).collect()
    }

    fn effects(&self, is_on: impl Fn(Subject) -> bool) -> Vec<Line> {
        let line = |effect: &Lasting| match effect.on {
            Subject::Unit(unit) => format!("↳ {} on {}: {}", effect.source, self.board[unit].die, self.effect(effect)),
            Subject::Terrain(_) => format!("On the terrain, {}: {}", effect.source, self.effect(effect)),
            Subject::Army(_) => format!("↳ {}: {}", effect.source, self.effect(effect)),
        };
        self.board.effects.iter().filter(|effect| is_on(effect.on)).map(line).map(Line::detail).collect()
    }
}
