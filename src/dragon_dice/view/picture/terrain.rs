//! A terrain: its die, the track of its faces, and the dragons and spells on it.

use super::BoardArt;
use super::army::{EFFECT_PEN, effect_notes};
use super::block::{Block, Edge, rows};
use super::paint::{DIM, Paint, SHADE, draw_element};
use super::shapes::DieShape;
use super::token::{Token, icon_of};
use crate::dragon_dice::catalog::Mastery;
use crate::dragon_dice::rules::{Dragon, Place, Subject, Terrain, TerrainId};
use crate::game::art::{Canvas, FAINT, INK, Pen, SEAT_COLOURS};
use crate::game::text;

pub(super) const TERRAIN_WIDTH: f32 = 168.0;
const NAME_PEN: Pen<'static> = Pen::new(20.0, FAINT).centred();
const DRAGON_PEN: Pen<'static> = Pen::new(22.0, "#ffb3a7");

impl BoardArt<'_> {
    /// A column, to stand beside the armies.
    pub(super) fn terrain(&self, terrain: TerrainId) -> Block {
        let (mut block, middle) = (Block::new(TERRAIN_WIDTH, Edge::Left), TERRAIN_WIDTH / 2.0);
        self.draw_title(&mut block.canvas, (middle, 21.0), terrain);
        self.draw_die(&mut block.canvas, (middle, 70.0), 84.0, terrain);
        self.draw_track_and_name(&mut block.canvas, (middle, 116.0), terrain);
        Block { height: 158.0, ..block }
    }

    /// A low row, for a terrain that no army is at.
    pub(super) fn empty_terrain(&self, terrain: TerrainId, width: f32) -> Block {
        let (mut block, middle) = (Block::new(width, Edge::Left), width / 2.0);
        self.draw_title(&mut block.canvas, (middle - 160.0, 39.0), terrain);
        self.draw_die(&mut block.canvas, (middle, 31.0), 68.0, terrain);
        self.draw_track_and_name(&mut block.canvas, (middle + 170.0, 10.0), terrain);
        Block { height: 62.0, ..block }
    }

    fn draw_title(&self, canvas: &mut Canvas, spot: (f32, f32), terrain: TerrainId) {
        let colour = terrain.owner().map_or(INK, |seat| SEAT_COLOURS[seat.index()]);
        canvas.text(
            spot,
            Pen::new(24.0, colour).bold().centred(),
            TERRAIN_WIDTH,
            &text::capitalized(&self.words.terrain_title(terrain)),
        );
    }

    fn face_icon(&self, terrain: TerrainId, face: u8) -> &'static str {
        self.board.action_on(terrain, face).map_or("flag", icon_of)
    }

    /// About its middle, with an element to either side.
    fn draw_die(&self, canvas: &mut Canvas, (x, y): (f32, f32), size: f32, terrain: TerrainId) {
        let Terrain { die, face, holder, .. } = self.board[terrain];
        let rim = holder.map_or((FAINT, 1.5), |seat| (SEAT_COLOURS[seat.index()], 5.0));
        canvas.group((x - size / 2.0, y - size / 2.0), Some(format!("1 × {die}")), |canvas| {
            DieShape::Terrain.draw(canvas, size, Paint::of(die.elements), rim);
            canvas.rect((size * 0.11, size * 0.27), (size * 0.78, size * 0.46), 7.0, SHADE, None);
        });
        let pen = Pen::new(size * 0.41, INK).bold().centred();
        let shown = if face == 0 { "?".to_owned() } else { face.to_string() };
        if face == 8 || self.board.action_on(terrain, face).is_some() {
            canvas.text((x - size * 0.2, y + size * 0.15), pen, size, &shown);
            canvas.icon((x - size * 0.01, y - size * 0.17), size * 0.34, INK, self.face_icon(terrain, face));
        } else {
            canvas.text((x, y + size * 0.15), pen, size, &shown);
        }
        for (element, side) in die.elements.iter().zip([-1.0, 1.0]) {
            draw_element(canvas, (x + side * (size / 2.0 + 16.0) - 10.0, y - 10.0), 20.0, element);
        }
    }

    /// Below the middle of their top. A holder's name takes the place of the track.
    fn draw_track_and_name(&self, canvas: &mut Canvas, (x, y): (f32, f32), terrain: TerrainId) {
        const STEP: f32 = 20.5;
        let Terrain { die, face, holder, castle } = self.board[terrain];
        if let Some(seat) = holder {
            let pen = Pen::new(20.0, SEAT_COLOURS[seat.index()]).bold();
            let name = pen.clip(self.words.name(seat), TERRAIN_WIDTH - 24.0);
            let left = x - 12.0 - pen.width(&name) / 2.0;
            canvas.icon((left, y), 20.0, pen.colour, "flag");
            canvas.text((left + 24.0, y + 17.0), pen, TERRAIN_WIDTH, &name);
        } else if die.is_known() {
            for shown in 1..=8 {
                canvas.group((x + STEP * (f32::from(shown) - 5.0), y), None, |canvas| {
                    if shown == face {
                        canvas.rect((-0.5, -1.5), (STEP + 1.0, STEP + 1.0), 5.0, INK, None);
                    }
                    let colour = if shown == face { SHADE } else { DIM };
                    canvas.icon((1.5, 0.5), STEP - 3.0, colour, self.face_icon(terrain, shown));
                });
            }
        }
        let name = match castle {
            Some(power) => format!("Castle: {power}"),
            None if !die.is_known() => "Not named".to_owned(),
            None if NAME_PEN.width(&die.name) <= 1.1 * TERRAIN_WIDTH => die.to_string(),
            None => die.eighth.to_string(),
        };
        canvas.text((x, y + 39.0), NAME_PEN, TERRAIN_WIDTH, &name);
    }

    /// The dragons and the effects on the terrain itself, in centred rows, since they are on nobody's side.
    pub(super) fn hazards(&self, terrain: TerrainId, width: f32) -> Block {
        const GAP: f32 = 24.0;
        let dragon = |dragon: &Dragon| {
            let hold = dragon.held.map(|(unit, how)| {
                let how = if how == Mastery::Tame { "tamed" } else { "controlled" };
                format!(", {how} by {}", DRAGON_PEN.clip(self.words.name(self.board[unit].owner), 160.0))
            });
            (Some(Token::dragon(dragon.die, 1)), DRAGON_PEN, format!("{}{}", dragon.die, hold.unwrap_or_default()))
        };
        let dragons = self.board.dragons.iter().filter(|dragon| dragon.place == Place::At(terrain)).map(dragon);
        let effects = effect_notes(self.board, |on| on == Subject::Terrain(terrain));
        let entries: Vec<_> = dragons.chain(effects.into_iter().map(|note| (None, EFFECT_PEN, note))).collect();
        let lead = |token: &Option<Token>| token.as_ref().map_or(0.0, |token| token.size + 8.0);
        let width_of = |(token, pen, text): &(Option<Token>, Pen<'_>, String)| lead(token) + pen.width(text);

        let mut block = Block::new(width, Edge::Left);
        for row in rows(&entries, width - GAP, GAP, width_of) {
            let height = if row[0].0.is_some() { 58.0 } else { 28.0 };
            let middle = block.height + height / 2.0 + 3.0;
            let mut x = (width + GAP - row.iter().map(|entry| width_of(entry) + GAP).sum::<f32>()) / 2.0;
            for entry @ (token, pen, text) in row {
                if let Some(token) = token {
                    token.draw(&mut block.canvas, (x, middle - token.size / 2.0));
                }
                block.canvas.text((x + lead(token), middle + 8.0), *pen, width, text);
                x += width_of(entry) + GAP;
            }
            block.height += height;
        }
        block
    }
}
