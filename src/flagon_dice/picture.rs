//! A fight as a picture. The party is round and its enemies square, so colour is never needed.

use super::adventure::Adventure;
use super::creature::Creature;
use super::view::vitals;
use crate::game::Picture;
use crate::game::art::{Canvas, FAINT, GOLD, GROUND, GridArt, INK, Pen, SEAT_COLOURS, TokenShape, WIDTH, legible};

fn drawn_name(creature: &Creature) -> String {
    let side = if creature.is_hero() { "Hero" } else { "Enemy" };
    legible(&creature.name, &legible(&creature.class.name, side))
}

impl Adventure {
    pub(super) fn drawn(&self) -> Option<Picture> {
        let fight = self.fight.as_ref()?;
        let (columns, rows, mut canvas) = (fight.grid.columns, fight.grid.rows, Canvas::default());
        let grid = GridArt { columns, rows, cell: (624.0 / f32::from(columns)).min(78.0), top: 56.0 };
        let headline = match fight.round {
            0 => self.headline(),
            round => format!("Round {round}: {}", drawn_name(&self.creatures[fight.actor()])),
        };
        canvas.text((24.0, 40.0), Pen::new(30.0, INK), WIDTH - 48.0, &headline);
        grid.draw(&mut canvas);
        for wall in &fight.grid.walls {
            grid.fill(&mut canvas, (wall.0, wall.1), FAINT, None);
            grid.label(&mut canvas, (wall.0, wall.1), GROUND, "#");
        }
        for hazard in &fight.hazards {
            grid.icon(&mut canvas, (hazard.at.0, hazard.at.1), GOLD, "fire");
        }
        let (mut y, mut places) = (grid.bottom(), Vec::new());
        let on_the_grid = self.present().filter_map(|creature| Some((creature, creature.at?)));
        for (number, (creature, at)) in (1..).zip(on_the_grid) {
            let (shape, side_colour) = if creature.is_hero() {
                (TokenShape::Round, SEAT_COLOURS[0])
            } else {
                (TokenShape::Square, SEAT_COLOURS[1])
            };
            let (colour, arrow) = if creature.downed { (FAINT, "↓") } else { (side_colour, "") };
            grid.token(&mut canvas, (at.0, at.1), colour, shape, &format!("{number}{arrow}"));
            y += 30.0;
            let legend = format!("{number}. {}: {}", drawn_name(creature), vitals(creature));
            canvas.text((24.0, y), Pen::new(22.0, colour), WIDTH - 48.0, &legend);
            places.push(format!("{} on {at}", creature.name));
        }
        let alt = format!("The fight, with the party round and its enemies square. {}.", places.join(", "));
        Some(canvas.finish(y + 20.0, &alt))
    }
}
