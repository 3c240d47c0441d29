//! Parts of a picture that are drawn by themselves, and then put in rows and columns.

use crate::game::art::{Canvas, Pen};

/// The edge that a block's contents start from. Two players face each other across the terrains.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edge {
    Left,
    Right,
}

pub(super) struct Block {
    pub canvas: Canvas,
    pub width: f32,
    pub height: f32,
    pub edge: Edge,
}

impl Block {
    pub fn new(width: f32, edge: Edge) -> Self {
        Self { canvas: Canvas::default(), width, height: 0.0, edge }
    }

    /// The left of something `width` wide, that lies `inset` from the edge.
    pub fn left_of(&self, inset: f32, width: f32) -> f32 {
        match self.edge {
            Edge::Left => inset,
            Edge::Right => self.width - inset - width,
        }
    }

    /// Writes from `inset` toward the far edge.
    pub fn write(&mut self, (inset, baseline): (f32, f32), pen: Pen<'_>, room: f32, text: &str) {
        let pen = if self.edge == Edge::Right { pen.flush_right() } else { pen };
        self.canvas.text((self.left_of(inset, 0.0), baseline), pen, room, text);
    }

    /// Adds a line at the bottom.
    pub fn add_line(&mut self, pen: Pen<'_>, text: &str) {
        self.height += pen.size + 4.0;
        self.write((0.0, self.height - 5.0), pen, self.width, text);
    }

    /// Puts a block at a spot, and grows to hold it.
    pub fn put(&mut self, (x, y): (f32, f32), other: Self) {
        self.canvas.lay((x, y), other.canvas);
        self.height = self.height.max(y + other.height);
    }

    /// Adds a block at the bottom.
    pub fn add(&mut self, other: Self) {
        self.put((0.0, self.height), other);
    }

    /// Puts each block under the shortest of the columns that start at `lefts`.
    pub fn put_in_columns(&mut self, lefts: &[f32], top: f32, gap: f32, blocks: impl IntoIterator<Item = Self>) {
        let mut columns: Vec<(f32, f32)> = lefts.iter().map(|&left| (left, top)).collect();
        for block in blocks {
            let Some(column) = columns.iter_mut().min_by(|one, other| one.1.total_cmp(&other.1)) else { return };
            let spot = *column;
            column.1 += block.height + gap;
            self.put(spot, block);
        }
    }
}

/// Breaks a list into rows no wider than `room`.
pub(super) fn rows<T>(items: &[T], room: f32, gap: f32, width: impl Fn(&T) -> f32) -> Vec<&[T]> {
    let (mut rows, mut start, mut used) = (Vec::new(), 0, 0.0);
    for (at, item) in items.iter().enumerate() {
        if at > start && used + width(item) > room {
            rows.push(&items[start..at]);
            (start, used) = (at, 0.0);
        }
        used += width(item) + gap;
    }
    if start < items.len() {
        rows.push(&items[start..]);
    }
    rows
}
