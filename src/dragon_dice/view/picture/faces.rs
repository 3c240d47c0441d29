//! Dice laid open: each with its name, its health and all its faces.

use itertools::Itertools;

use super::token::{Token, icon_of};
use crate::dragon_dice::catalog::{DieId, Face, Icon};
use crate::game::Picture;
use crate::game::art::{Canvas, FAINT, GOLD, GROUND, INK, PANEL, Pen, WIDTH};

const FACES_LEFT: f32 = 270.0;
const FACES_WIDTH: f32 = WIDTH - FACES_LEFT - 14.0;
const FACE_HEIGHT: f32 = 52.0;
const GAP: f32 = 4.0;

/// Each die comes with how many of it there are.
pub fn faces(stacks: &[(DieId, usize)]) -> Picture {
    let (mut canvas, mut top) = (Canvas::default(), 8.0);
    for &(die, count) in stacks {
        top += draw_row(&mut canvas, top, die, count) + 6.0;
    }
    let alt = stacks.iter().map(|&(die, _)| format!("{die}: {}", die.sorted_faces().iter().join(", "))).join(". ");
    canvas.finish_sized((WIDTH, top + 2.0), &format!("The faces of each die. {alt}."))
}

/// Gives its height.
fn draw_row(canvas: &mut Canvas, top: f32, die: DieId, count: usize) -> f32 {
    let (faces, across) = (die.sorted_faces(), if die.faces.len() > 6 { 5 } else { 6 });
    let height = faces.len().div_ceil(across) as f32 * (FACE_HEIGHT + GAP) + 12.0;
    canvas.rect((8.0, top), (WIDTH - 16.0, height), 12.0, PANEL, None);

    let (token, middle, room) = (Token::die(die, count), top + height / 2.0, FACES_LEFT - 90.0);
    token.draw(canvas, (44.0 - token.size / 2.0, middle + 1.0 - token.size / 2.0));
    let sort = if die.is_item() { format!("{} item", die.size) } else { format!("{} · {}", die.health, die.class) };
    canvas.text((84.0, middle - 3.0), Pen::new(24.0, INK), room, &die.name);
    let heart = if die.is_item() { 0.0 } else { 19.0 };
    if !die.is_item() {
        canvas.icon((84.0, middle + 6.0), 16.0, FAINT, "heart");
    }
    canvas.text((84.0 + heart, middle + 21.0), Pen::new(19.0, FAINT), room - heart, &sort);

    let step = FACES_WIDTH / across as f32;
    for (at, &face) in faces.iter().enumerate() {
        let corner = (FACES_LEFT + step * (at % across) as f32, top + 8.0 + (FACE_HEIGHT + GAP) * (at / across) as f32);
        draw_face(canvas, corner, step - GAP, face);
    }
    height
}

fn draw_face(canvas: &mut Canvas, (x, y): (f32, f32), width: f32, face: Face) {
    let (middle, count, pen) = (x + width / 2.0, face.count.to_string(), Pen::new(28.0, GROUND).bold().centred());
    canvas.rect((x, y), (width, FACE_HEIGHT), 8.0, if face.sai().is_some() { GOLD } else { INK }, None);
    let icon = match face.icon {
        Icon::Id => "id",
        Icon::Result(kind) => icon_of(kind),
        Icon::Sai(sai) => {
            // The count on a Logo means nothing.
            if sai.dice.is_empty() {
                canvas.text((middle - 11.0, y + 25.0), Pen::new(24.0, GROUND).bold().centred(), 22.0, &count);
            }
            canvas.icon((middle - if sai.dice.is_empty() { 0.0 } else { 11.0 }, y + 5.0), 22.0, GROUND, "sai");
            canvas.text((middle, y + 45.0), Pen::new(18.0, GROUND).centred(), width - 4.0, &face.icon.to_string());
            return;
        }
    };
    canvas.text((middle - 18.0, y + 36.0), pen, 24.0, &count);
    canvas.icon((middle - 4.0, y + 10.0), 32.0, GROUND, icon);
}
