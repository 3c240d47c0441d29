//! The chances of a roll as bars.

use super::canvas::Canvas;
use super::drawing::Picture;
use super::pen::Pen;
use super::{FAINT, INK, SEAT_COLOURS, WIDTH};
use crate::game::text;

/// A bar for each total, from the first that is at all likely to the last.
pub fn chart(title: &str, chances: &[f64]) -> Picture {
    const HEIGHT: f32 = 220.0;
    let peak = chances.iter().copied().fold(0.0, f64::max);
    let shown = |chance: &f64| *chance > peak / 200.0;
    let (first, last) = (chances.iter().position(shown).unwrap_or(0), chances.iter().rposition(shown).unwrap_or(0));
    let step = (WIDTH - 32.0) / (last + 1 - first).max(8) as f32;
    let label_every = (44.0 / step).ceil() as usize;
    let mut canvas = Canvas::default();
    canvas.text((16.0, 36.0), Pen::new(26.0, INK), WIDTH - 32.0, title);
    for (total, &chance) in chances.iter().enumerate().take(last + 1).skip(first) {
        let (x, height) = (16.0 + step * (total - first) as f32, HEIGHT * (chance / peak) as f32);
        canvas.rect((x + step * 0.08, 80.0 + HEIGHT - height), (step * 0.84, height), 0.0, SEAT_COLOURS[0], None);
        if total % label_every == 0 {
            canvas.text((x + step / 2.0, HEIGHT + 108.0), Pen::new(22.0, INK).centred(), 44.0, &total.to_string());
        }
        if label_every == 1 || chance >= peak {
            canvas.text(
                (x + step / 2.0, 72.0 + HEIGHT - height),
                Pen::new(19.0, FAINT).centred(),
                step.max(44.0),
                &text::percent(chance),
            );
        }
    }
    canvas.finish(
        HEIGHT + 124.0,
        &format!("{title}: a bar chart of the totals from {first} to {last}. The figures are in the text."),
    )
}
