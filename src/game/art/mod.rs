//! Drawing, as SVG. A picture has its own dark ground, so it reads alike in light and dark themes,
//! and it never says anything by colour alone.

mod canvas;
mod chart;
mod drawing;
mod face;
mod font;
mod grid;
mod icons;
mod pen;
mod rolls;
mod standings;
mod token;
mod trend;

pub use canvas::Canvas;
pub use chart::chart;
pub use drawing::{Collage, Drawing, Picture, document};
pub use font::{font_files, legible, legible_names};
pub use grid::GridArt;
pub use pen::Pen;
pub use rolls::rolls;
pub use standings::{StandingsRow, StandingsTable, standings};
pub use token::{GridToken, TokenShape, initials};
pub use trend::trend;

/// A phone shows a picture about 350 points wide, which makes the smallest text here about 10 points.
pub const WIDTH: f32 = 720.0;
pub const GROUND: &str = "#1f2330";
pub const PANEL: &str = "#2e3446";
pub const INK: &str = "#f4f5f8";
pub const FAINT: &str = "#aeb6c8";
pub const GOLD: &str = "#ffd166";
pub const SEAT_COLOURS: [&str; 6] = ["#7cc4ff", "#ffab70", "#9be29b", "#f7a8d8", "#e6e07a", "#c3b1ff"];
/// In characters.
pub const LONGEST_ALT: usize = 1000;
