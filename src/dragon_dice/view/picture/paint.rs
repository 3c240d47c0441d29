//! The colours of the elements.

use crate::dragon_dice::catalog::{Element, Elements};
use crate::game::art::{Canvas, GROUND, INK};

pub(super) const DIM: &str = "#69718a";
pub(super) const SHADE: &str = "#14161e";

/// A die of these elements: its two halves, and what is printed on it.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub halves: [&'static str; 2],
    pub ink: &'static str,
}

impl Paint {
    pub fn of(elements: Elements) -> Self {
        let first = elements.iter().next().unwrap_or(Element::Ivory);
        let last = elements.iter().next_back().unwrap_or(first);
        let is_pale = matches!(first, Element::Ivory | Element::Silver);
        Self { halves: [plastic(first), plastic(last)], ink: if is_pale { GROUND } else { INK } }
    }
}

/// Dark enough to carry white print, but for the two pale ones.
fn plastic(element: Element) -> &'static str {
    match element {
        Element::Air => "#2b78d4",
        Element::Death => "#0c0c10",
        Element::Earth => "#c28d0a",
        Element::Fire => "#cf3528",
        Element::Water => "#1c9152",
        Element::Ivory => "#ece2c6",
        Element::Bronze => "#96592a",
        Element::Silver => "#c4c9d4",
        Element::Gold => "#b39422",
    }
}

/// An element's icon, bright enough for a dark ground.
pub(super) fn draw_element(canvas: &mut Canvas, corner: (f32, f32), size: f32, element: Element) {
    let (colour, icon) = match element {
        Element::Air => ("#7cc4ff", "air"),
        Element::Death => ("#d5d8e2", "death"),
        Element::Earth => ("#f2c14e", "earth"),
        Element::Fire => ("#ff7d6b", "fire"),
        Element::Water => ("#5fd79a", "water"),
        Element::Ivory | Element::Bronze | Element::Silver | Element::Gold => (plastic(element), "ivory"),
    };
    canvas.icon(corner, size, colour, icon);
}
