//! The board as a picture: a panel for each terrain, then one for each player's dice elsewhere.

use itertools::Itertools;

use super::{Words, modifier};
use crate::dragon_dice::catalog::Element;
use crate::dragon_dice::rules::{Army, Place, Subject, Terrain, TerrainId};
use crate::game::art::{Canvas, FAINT, GOLD, GROUND, INK, PANEL, Pen, SEAT_COLOURS, WIDTH};
use crate::game::{Picture, Seat, text};

const MARGIN: f32 = 12.0;
const LEFT: f32 = 28.0;
const ROOM: f32 = WIDTH - 2.0 * LEFT;
const BODY: f32 = 22.0;

fn colour(element: Element) -> &'static str {
    match element {
        Element::Air => "#7cc4ff",
        Element::Earth => "#ffd166",
        Element::Fire => "#ff8a7a",
        Element::Water => "#6fdca8",
        _ => FAINT,
    }
}

/// Writes down the page. The panels go underneath, once their heights are known.
struct Drawing {
    panels: Canvas,
    ink: Canvas,
    y: f32,
}

impl Drawing {
    fn paragraph(&mut self, indent: f32, pen: Pen<'_>, text: &str) {
        for line in pen.wrap(text, ROOM - indent) {
            self.y += pen.size + 6.0;
            self.ink.text((LEFT + indent, self.y), pen, ROOM - indent, line.trim_end());
        }
    }

    fn panel(&mut self, outline: Option<&str>, fill: impl FnOnce(&mut Self)) {
        let top = self.y;
        fill(self);
        self.y += 16.0;
        self.panels.rect((MARGIN, top), (WIDTH - 2.0 * MARGIN, self.y - top), 14.0, PANEL, outline);
        self.y += MARGIN;
    }
}

impl Words<'_> {
    pub fn picture(&self) -> Picture {
        let board = self.board;
        let mut page = Drawing { panels: Canvas::default(), ink: Canvas::default(), y: 62.0 };
        page.ink.text((LEFT, 42.0), Pen::new(32.0, SEAT_COLOURS[board.marcher.index()]), 440.0, &self.headline());
        page.ink.text(
            (WIDTH - 110.0, 42.0),
            Pen::new(BODY, FAINT).centred(),
            170.0,
            &format!("{} rules", board.rules.edition),
        );
        for terrain in board.terrain_ids() {
            page.panel(board[terrain].holder.map(|_| GOLD), |page| self.draw_terrain(page, terrain));
        }
        for &seat in &board.order {
            page.panel(None, |page| self.draw_elsewhere(page, seat));
        }
        let terrain = |terrain: TerrainId| {
            let armies = board
                .order
                .iter()
                .map(|&seat| (self.name(seat), board.health(board.units(Army::at(seat, terrain)))))
                .filter(|army| army.1 > 0);
            format!(
                "{} on {}: {}",
                self.terrain_title(terrain),
                self.face(terrain, board[terrain].face),
                armies.map(|(name, health)| format!("{name} {health}")).join(", ")
            )
        };
        page.panels.lay(&page.ink);
        page.panels.finish(page.y, &format!("{}. {}.", self.headline(), board.terrain_ids().map(terrain).join(". ")))
    }

    fn draw_terrain(&self, page: &mut Drawing, terrain: TerrainId) {
        const STEP: f32 = ROOM / 8.0;
        let (board, Terrain { die, face, holder, .. }) = (self.board, self.board[terrain]);
        page.y += 38.0;
        page.ink.text(
            (LEFT, page.y),
            Pen::new(27.0, INK),
            ROOM - 200.0,
            &format!("{}: {die}", self.terrain_title(terrain)),
        );
        for (x, element) in [WIDTH - 216.0, WIDTH - 120.0].into_iter().zip(die.elements) {
            page.ink.icon((x, page.y - 20.0), 24.0, colour(element), &element.to_string());
            page.ink.text((x + 27.0, page.y), Pen::new(20.0, colour(element)), 66.0, &element.to_string());
        }
        page.y += 14.0;
        for shown in 1..=8_u8 {
            let x = LEFT + STEP * f32::from(shown - 1);
            let (fill, ink) = if shown == face { (INK, GROUND) } else { (GROUND, FAINT) };
            page.ink.rect((x + 2.0, page.y), (STEP - 4.0, 48.0), 8.0, fill, None);
            page.ink.text((x + 10.0, page.y + 35.0), Pen::new(30.0, ink), 30.0, &shown.to_string());
            page.ink.icon(
                (x + 38.0, page.y + 8.0),
                32.0,
                ink,
                &board.action_on(terrain, shown).map_or("flag".to_owned(), |kind| kind.to_string()),
            );
        }
        page.y += 50.0;
        match holder.map(|seat| (seat, board.power_of(Army::at(seat, terrain)))) {
            Some((seat, Some(power))) => {
                page.paragraph(0.0, Pen::new(BODY, GOLD), &format!("Captured by {}: {power}", self.name(seat)));
            }
            _ => page.paragraph(0.0, Pen::new(20.0, FAINT), &format!("Face {}", self.face(terrain, face))),
        }
        for army in board.order.iter().map(|&seat| Army::at(seat, terrain)).filter(|&army| board.exists(army)) {
            self.draw_army(page, army, self.name(army.seat));
        }
        for dragon in board.dragons_at(Place::At(terrain)) {
            page.ink.icon((LEFT, page.y + 8.0), 28.0, GOLD, "dragon");
            page.y += 4.0;
            page.paragraph(36.0, Pen::new(BODY, GOLD), &self.dragon(dragon));
        }
        self.draw_effects(page, 0.0, |on| on == Subject::Terrain(terrain));
    }

    fn draw_army(&self, page: &mut Drawing, army: Army, title: &str) {
        let (board, colour) = (self.board, SEAT_COLOURS[army.seat.index()]);
        let top = page.y + 10.0;
        page.y += 6.0;
        page.paragraph(16.0, Pen::new(25.0, colour), &format!("{title}: {} health", board.health(board.units(army))));
        page.paragraph(16.0, Pen::new(BODY, INK), &self.pieces(board.members(army)));
        if let Some(minor) = board.minor_with(army) {
            page.paragraph(16.0, Pen::new(BODY, FAINT), &format!("{} showing {}", board[minor].die, board[minor].face));
        }
        self.draw_effects(page, 16.0, |on| {
            on == Subject::Army(army) || matches!(on, Subject::Unit(unit) if board.army_of(unit) == army)
        });
        page.ink.rect((LEFT, top), (6.0, page.y + 6.0 - top), 3.0, colour, None);
    }

    fn draw_effects(&self, page: &mut Drawing, indent: f32, is_on: impl Fn(Subject) -> bool) {
        for effect in self.board.effects.iter().filter(|effect| is_on(effect.on)) {
            let whom = if let Subject::Unit(unit) = effect.on {
                format!(" on {}", self.board[unit].die)
            } else {
                String::new()
            };
            page.paragraph(
                indent,
                Pen::new(20.0, GOLD),
                &format!("{}{whom}: {}", effect.source, modifier(effect.modifier, effect.times)),
            );
        }
    }

    fn draw_elsewhere(&self, page: &mut Drawing, seat: Seat) {
        let (board, reserve) = (self.board, Army { seat, place: Place::Reserve });
        if board.exists(reserve) {
            self.draw_army(page, reserve, &format!("{}'s reserve", self.name(seat)));
        } else {
            page.y += 6.0;
            page.paragraph(
                0.0,
                Pen::new(25.0, SEAT_COLOURS[seat.index()]),
                &format!("{}: {}", self.name(seat), if board[seat].out { "out" } else { "no reserve" }),
            );
        }
        for (title, place) in [("Dead", Place::Dead), ("Buried", Place::Buried)] {
            let minors = text::counted(board.minors_of(reserve.beside(place)).map(|minor| board[minor].die));
            let dice = [self.pieces(board.members(reserve.beside(place))), minors]
                .into_iter()
                .filter(|list| !list.is_empty())
                .join(", ");
            if !dice.is_empty() {
                page.paragraph(0.0, Pen::new(BODY, FAINT), &format!("{title}: {dice}"));
            }
        }
    }
}
