//! The chances of a roll as bars, or of two rolls side by side.

use itertools::Itertools;

use super::canvas::Canvas;
use super::drawing::Picture;
use super::pen::Pen;
use super::{FAINT, GROUND, INK, SEAT_COLOURS, WIDTH};
use crate::game::text;

const HEIGHT: f32 = 220.0;
const FLOOR: f32 = 80.0 + HEIGHT;

/// Each series has a title, and a chance for each total. It shows the totals that are at all likely.
pub fn chart(series: &[(&str, &[f64])]) -> Picture {
    let all = || series.iter().flat_map(|(_, chances)| chances.iter().copied().enumerate());
    let peak = all().map(|(_, chance)| chance).fold(0.0, f64::max);
    let likely = all().filter(|&(_, chance)| chance > peak / 200.0).map(|(total, _)| total);
    let (first, last) = likely.minmax().into_option().unwrap_or_default();
    let step = (WIDTH - 32.0) / (last + 1 - first).max(8) as f32;
    let (left_of, label_every) = (|total: usize| 16.0 + step * (total - first) as f32, (44.0 / step).ceil() as usize);

    let mut canvas = Canvas::default();
    let (width, title_width) = (0.84 * step / series.len() as f32, (WIDTH - 32.0) / series.len() as f32);
    for (number, (title, chances)) in series.iter().enumerate() {
        let (left, colour) = (16.0 + title_width * number as f32, SEAT_COLOURS[number]);
        // The second is hollow, so that colour is not all that tells them apart.
        let (fill, outline) = if number == 0 { (colour, None) } else { (GROUND, Some(colour)) };
        canvas.rect((left, 16.0), (22.0, 22.0), 0.0, fill, outline);
        canvas.text((left + 32.0, 36.0), Pen::new(26.0, INK), title_width - 40.0, title);
        for (total, &chance) in chances.iter().enumerate().take(last + 1).skip(first).filter(|bar| *bar.1 > 0.0) {
            let (x, height) = (left_of(total) + 0.08 * step + width * number as f32, HEIGHT * (chance / peak) as f32);
            canvas.rect((x, FLOOR - height), (width, height), 0.0, fill, outline);
            if series.len() == 1 && (label_every == 1 || chance >= peak) {
                let pen = Pen::new(19.0, FAINT).centred();
                canvas.text((x + width / 2.0, FLOOR - 8.0 - height), pen, step.max(44.0), &text::percent(chance));
            }
        }
    }
    for total in (first..=last).filter(|total| total % label_every == 0) {
        let pen = Pen::new(22.0, INK).centred();
        canvas.text((left_of(total) + step / 2.0, FLOOR + 28.0), pen, 44.0, &total.to_string());
    }
    let in_words = |(title, chances): &(&str, &[f64])| {
        let bars = chances.iter().enumerate().take(last + 1).skip(first).step_by(label_every);
        format!("{title}. {}.", bars.map(|(total, &chance)| format!("{total}: {}", text::percent(chance))).join(", "))
    };
    canvas.finish(FLOOR + 44.0, &format!("A bar chart. {}", series.iter().map(in_words).join(" ")))
}
