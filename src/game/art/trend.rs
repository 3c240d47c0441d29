//! Each player's chance to win, turn by turn, as lines.

use itertools::Itertools;

use super::canvas::Canvas;
use super::drawing::Picture;
use super::pen::Pen;
use super::{FAINT, GOLD, GROUND, INK, PANEL, SEAT_COLOURS, WIDTH, legible_names};
use crate::game::text;

const LEFT: f32 = 76.0;
const RIGHT: f32 = WIDTH - 28.0;
const TOP: f32 = 64.0;
const HEIGHT: f32 = 280.0;
const FLOOR: f32 = TOP + HEIGHT;
/// So that colour is not all that tells the lines apart.
const DASHES: [&str; 6] = ["none", "12 8", "3 7", "20 6 3 6", "24 12", "3 6 3 14"];

/// `points` has a turn, and each player's chance after it. The `marked` turns are ringed.
pub fn trend(names: &[String], points: &[(u32, Vec<f32>)], marked: &[u32]) -> Picture {
    let (first, last) = points.iter().map(|(turn, _)| *turn).minmax().into_option().unwrap_or_default();
    let across = |turn: u32| LEFT + (RIGHT - LEFT) * (turn - first) as f32 / (last - first).max(1) as f32;
    let up = |chance: f32| FLOOR - HEIGHT * chance;
    let mut canvas = Canvas::default();
    canvas.text((LEFT, 38.0), Pen::new(26.0, INK), RIGHT - LEFT, "Chance to win, after each turn");
    for chance in [0.0, 0.5, 1.0] {
        canvas.rect((LEFT, up(chance) - 1.0), (RIGHT - LEFT, 2.0), 0.0, PANEL, None);
        let label = text::percent(chance.into());
        canvas.text((LEFT - 10.0, up(chance) + 7.0), Pen::new(21.0, FAINT).flush_right(), LEFT - 12.0, &label);
    }
    let is_clear = |turn: &u32| marked.iter().all(|&other| (across(other) - across(*turn)).abs() > 60.0);
    for turn in (first..=last).step_by((last - first) as usize / 10 + 1).filter(is_clear) {
        canvas.text((across(turn), FLOOR + 32.0), Pen::new(21.0, FAINT).centred(), 50.0, &turn.to_string());
    }
    let mut clear_from = f32::MIN;
    for &turn in marked {
        canvas.rect((across(turn) - 1.0, TOP), (2.0, HEIGHT + 8.0), 0.0, FAINT, None);
        // The numbers of turns that are close together make room for each other.
        let (number, middle) = (turn.to_string(), across(turn).max(clear_from));
        canvas.text((middle, FLOOR + 32.0), Pen::new(21.0, GOLD).bold().centred(), 50.0, &number);
        clear_from = middle + 15.0 * number.len() as f32 + 8.0;
    }
    for (seat, name) in legible_names(names).iter().enumerate().take(SEAT_COLOURS.len()) {
        let spots = points.iter().filter_map(|(turn, chances)| Some((*turn, (across(*turn), up(*chances.get(seat)?)))));
        canvas.line(spots.clone().map(|(_, spot)| spot), SEAT_COLOURS[seat], DASHES[seat]);
        for (_, spot) in spots.filter(|(turn, _)| marked.contains(turn)) {
            canvas.disc(spot, 9.0, SEAT_COLOURS[seat]);
            canvas.disc(spot, 4.0, GROUND);
        }
        let (x, y) = (LEFT + 316.0 * (seat % 2) as f32, FLOOR + 70.0 + 34.0 * (seat / 2) as f32);
        canvas.line([(x, y - 8.0), (x + 52.0, y - 8.0)], SEAT_COLOURS[seat], DASHES[seat]);
        let pen = Pen::new(24.0, INK);
        canvas.text((x + 62.0, y), pen, 240.0, &pen.clip(name, 240.0));
    }
    let in_words = |(seat, name): (usize, &String)| {
        let some = points.iter().step_by(points.len() / 10 + 1).chain(points.last()).dedup();
        let mut chances =
            some.filter_map(|(turn, chances)| Some(format!("{turn}: {}", text::percent((*chances.get(seat)?).into()))));
        format!("{name}. {}.", chances.join(", "))
    };
    let alt = format!("The chance to win, after each turn. {}", names.iter().enumerate().map(in_words).join(" "));
    canvas.finish(FLOOR + 56.0 + 34.0 * names.len().div_ceil(2) as f32, &alt)
}
