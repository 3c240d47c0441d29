//! One part of an id, between its colons.

pub(super) fn read<T: std::str::FromStr>(part: &str) -> Option<T> {
    part.parse().ok()
}
