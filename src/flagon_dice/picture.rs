//! A fight as a picture. The party is round and its enemies square, so colour is never needed.

use itertools::Itertools;

use super::ability::Stat;
use super::adventure::Adventure;
use super::creature::Creature;
use super::fight::{Fight, FightStep};
use super::grid::{Grid, Space};
use super::maps::grid_of;
use super::view::{change, vitals};
use crate::game::art::{
    Canvas, FAINT, GOLD, GROUND, GridArt, GridToken, INK, Pen, SEAT_COLOURS, TokenShape, WIDTH, initials, legible,
};
use crate::game::{Encounter, Picture, Refusal};

const WALL: &str = "#7d8599";
const REACHABLE: &str = "#4a4a3a";
const ON_FIRE: &str = "#8c2f24";
const FLAME: &str = "#e0583c";
const LINE: f32 = 36.0;
/// Where the columns under the map begin.
const FIGURES: [f32; 4] = [300.0, 425.0, 510.0, 595.0];

fn drawn_name(creature: &Creature) -> String {
    let side = if creature.is_hero() { "Hero" } else { "Enemy" };
    legible(&creature.name, &legible(&creature.class.name, side))
}

fn colour(creature: &Creature) -> &'static str {
    if creature.downed { FAINT } else { SEAT_COLOURS[usize::from(!creature.is_hero())] }
}

fn draw_ground(canvas: &mut Canvas, grid: &Grid) -> GridArt {
    let cell = (670.0 / f32::from(grid.columns.max(grid.rows))).min(96.0).floor();
    let art = GridArt::centred(grid.columns, grid.rows, cell);
    art.draw(canvas);
    for wall in &grid.walls {
        art.fill(canvas, wall.spot(), WALL, None);
        art.label(canvas, wall.spot(), GROUND, "#");
    }
    art
}

/// A map with nobody on it.
pub fn drawn_map(name: &str) -> Result<Picture, Refusal> {
    let (grid, mut canvas) = (grid_of(Some(name))?, Canvas::default());
    let height = draw_ground(&mut canvas, &grid).bottom();
    Ok(canvas
        .finish(height, &format!("{} by {} spaces. Walls: {}", grid.columns, grid.rows, grid.walls.iter().join(" "))))
}

/// Gives the baseline of its last line.
fn draw_entry(canvas: &mut Canvas, fight: &Fight, creature: &Creature, at: Space, mut y: f32) -> f32 {
    y += LINE;
    let name = format!("{} ({at})", drawn_name(creature));
    canvas.text((16.0, y), Pen::new(27.0, colour(creature)).bold(), 270.0, &name);
    let figures = [
        ("heart", format!("{}/{}", creature.health, creature.stat(Stat::MaxHealth))),
        ("save", creature.stat(Stat::Armor).to_string()),
        ("movement", creature.stat(Stat::Speed).to_string()),
        ("magic", format!("{}/{}", creature.mana, creature.stat(Stat::MaxMana))),
    ];
    for (x, (icon, figure)) in FIGURES.into_iter().zip(&figures).take(if creature.class.mana > 0 { 4 } else { 3 }) {
        canvas.icon((x, y - 22.0), 24.0, FAINT, icon);
        canvas.text((x + 29.0, y), Pen::new(27.0, INK), 92.0, figure);
    }
    let fire = fight.fire_on(at).map(|fire| format!("in {} fire ({})", fire.damage, fire.rounds));
    let changes = creature.conditions.iter().map(|it| format!("{} ({})", change(it.stat, it.by), it.rounds));
    let each = fire.into_iter().chain(changes).join(", ");
    if !each.is_empty() {
        y += LINE - 8.0;
        let pen = Pen::new(23.0, GOLD);
        canvas.text((36.0, y), pen, WIDTH - 52.0, &pen.clip(&each, WIDTH - 52.0));
    }
    y
}

impl Adventure {
    pub(super) fn letters(&self, creature: &Creature) -> String {
        initials(&drawn_name(creature), self.creatures.iter().map(drawn_name))
    }

    fn token(&self, creature: &Creature) -> GridToken<'static> {
        GridToken {
            shape: if creature.is_hero() { TokenShape::Round } else { TokenShape::Square },
            colour: colour(creature),
            name: drawn_name(creature),
            letters: self.letters(creature),
            icon: Some(if creature.downed { "death" } else { "heart" }.to_owned()),
            health: (!creature.downed).then_some(creature.health),
            flies: false,
        }
    }

    /// The spaces that the actor can still reach are marked, and while it picks one they are named.
    pub(super) fn drawn(&self) -> Option<Picture> {
        let fight = self.fight.as_ref()?;
        let is_its_turn = matches!(self.steps[..], [FightStep::TakeTurn | FightStep::ChooseSpace]);
        let reachable = if is_its_turn { self.destinations(fight) } else { Vec::new() };
        self.drawn_around((fight.round > 0).then(|| fight.actor()), &reachable, self.steps == [FightStep::ChooseSpace])
    }

    /// How a fight would stand before anyone has moved.
    pub fn drawn_encounter(&self, encounter: &Encounter) -> Option<Picture> {
        let mut staged = self.clone();
        staged.set_out(encounter).ok()?;
        staged.drawn()
    }

    pub(super) fn drawn_around(
        &self,
        marked: Option<usize>,
        reachable: &[(Space, u8)],
        are_named: bool,
    ) -> Option<Picture> {
        let (fight, mut canvas) = (self.fight.as_ref()?, Canvas::default());
        let art = draw_ground(&mut canvas, &fight.grid);
        for (space, _) in reachable {
            art.fill(&mut canvas, space.spot(), REACHABLE, are_named.then_some(GOLD));
        }
        for hazard in &fight.hazards {
            art.fill(&mut canvas, hazard.at.spot(), ON_FIRE, None);
            art.icon(&mut canvas, hazard.at.spot(), FLAME, "fire");
        }
        for (space, _) in reachable {
            if are_named {
                art.label(&mut canvas, space.spot(), INK, &space.to_string());
            } else {
                art.dot(&mut canvas, space.spot());
            }
        }
        if let Some(space) = marked.and_then(|at| self.creatures[at].at) {
            art.fill(&mut canvas, space.spot(), if fight.fire_on(space).is_some() { ON_FIRE } else { INK }, Some(INK));
        }
        let (mut y, mut places) = (art.bottom() + 20.0, Vec::new());
        for (x, figure) in FIGURES.into_iter().zip(["Health", "Armor", "Speed", "Mana"]) {
            canvas.text((x, y), Pen::new(21.0, FAINT), 76.0, figure);
        }
        for (creature, at) in self.present().filter_map(|creature| Some((creature, creature.at?))) {
            art.token(&mut canvas, at.spot(), &self.token(creature));
            if fight.fire_on(at).is_some() {
                art.badge(&mut canvas, at.spot(), FLAME, "fire");
            }
            y = draw_entry(&mut canvas, fight, creature, at, y);
            places.push(format!("{} on {at}: {}", creature.name, vitals(creature)));
        }
        let alt = format!("The fight, with the party round and its enemies square. {}.", places.join(". "));
        Some(canvas.finish(y + 18.0, &alt))
    }
}
