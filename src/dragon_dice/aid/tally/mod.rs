//! Counting faces that were rolled on a real table.

mod counting;
mod entry;
mod pad;
mod sums;

pub(super) use counting::tally_in;
pub use counting::{from_faces, tally};
pub use pad::{PadKey, pad_keys};
