//! Tables of standings, side by side where there are many.

use itertools::Itertools;

use super::canvas::Canvas;
use super::drawing::Picture;
use super::pen::Pen;
use super::{FAINT, GOLD, INK, PANEL, WIDTH, legible};

const ROW: f32 = 52.0;
const HEAD: f32 = 64.0;
const MARGIN: f32 = 14.0;
const NAME_AT: f32 = 86.0;
const FIGURES_AT: f32 = 384.0;
const COLUMN: f32 = 58.0;

pub struct StandingsTable {
    pub title: String,
    pub rows: Vec<StandingsRow>,
}

pub struct StandingsRow {
    /// One sign, such as ▲.
    pub mark: &'static str,
    pub name: String,
    pub is_faint: bool,
    pub figures: Vec<String>,
}

fn draw(table: &StandingsTable, headings: &[&str], chief: usize) -> Canvas {
    let (mut canvas, across) = (Canvas::default(), |column: usize| FIGURES_AT + COLUMN * column as f32);
    canvas.text((MARGIN + 8.0, HEAD - 16.0), Pen::new(28.0, INK).bold(), FIGURES_AT - 60.0, &table.title);
    for (column, heading) in headings.iter().enumerate() {
        canvas.text((across(column), HEAD - 16.0), Pen::new(22.0, FAINT).centred(), COLUMN - 6.0, heading);
    }
    for (place, row) in table.rows.iter().enumerate() {
        let (top, ink) = (HEAD + ROW * place as f32, if row.is_faint { FAINT } else { INK });
        let (baseline, pen) = (top + 33.0, Pen::new(27.0, ink));
        canvas.rect((MARGIN, top), (WIDTH - 2.0 * MARGIN, ROW - 5.0), 8.0, PANEL, None);
        canvas.text((MARGIN + 18.0, baseline), Pen::new(24.0, FAINT).centred(), 30.0, &(place + 1).to_string());
        if !row.mark.is_empty() {
            canvas.text((NAME_AT - 22.0, baseline), Pen::new(24.0, GOLD).centred(), 30.0, row.mark);
        }
        let room = FIGURES_AT - NAME_AT - 24.0;
        canvas.text((NAME_AT, baseline), pen, room, &pen.clip(&legible(&row.name, "A player"), room));
        for (column, figure) in row.figures.iter().enumerate().filter(|(_, figure)| !figure.is_empty()) {
            let pen = if column == chief { Pen::new(28.0, GOLD).bold() } else { pen };
            canvas.text((across(column), baseline), pen.centred(), COLUMN - 6.0, figure);
        }
    }
    canvas
}

/// There is room for six headings. The figures under the `chief` one stand out.
pub fn standings(tables: &[StandingsTable], headings: &[&str], chief: usize) -> Picture {
    let columns = match tables.len() {
        ..=3 => 1,
        4..=8 => 2,
        _ => 3,
    };
    let (mut canvas, mut top) = (Canvas::default(), 0.0);
    for side_by_side in tables.chunks(columns) {
        for (column, table) in side_by_side.iter().enumerate() {
            canvas.lay((WIDTH * column as f32, top), draw(table, headings, chief));
        }
        top += HEAD + ROW * side_by_side.iter().map(|table| table.rows.len()).max().unwrap_or(0) as f32;
    }
    let in_words = |table: &StandingsTable| {
        let rows = table.rows.iter().filter_map(|row| Some(format!("{} {}", row.name, row.figures.get(chief)?)));
        format!("{}: {}.", table.title, rows.format(", "))
    };
    canvas.finish_sized((WIDTH * columns as f32, top + MARGIN), &tables.iter().map(in_words).join(" "))
}
