//! Time zones, as players type them.

use std::sync::LazyLock;

use itertools::Itertools;

use super::words::fits;
use crate::game::{Refusal, text};

/// The sign of a name such as `Etc/GMT+2` is the opposite of what anyone would mean by it.
static ZONES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let names = jiff::tz::db().available().map(|name| name.to_string());
    names.filter(|name| name == "UTC" || (name.contains('/') && !name.starts_with("Etc/"))).sorted().collect()
});

pub fn matching(typed: &str) -> Vec<String> {
    ZONES.iter().filter(|zone| fits(zone, typed)).cloned().collect()
}

/// `Europe/Paris`, or just `paris` if only one zone ends so.
pub fn read(typed: &str) -> Result<String, Refusal> {
    let wanted = text::words(typed);
    let is_whole = |zone: &&String| text::words(zone) == wanted;
    let is_city = |zone: &&String| zone.rsplit('/').next().is_some_and(|city| text::words(city) == wanted);
    if let Some(zone) = ZONES.iter().find(is_whole).or_else(|| ZONES.iter().filter(is_city).exactly_one().ok()) {
        return Ok(zone.clone());
    }
    let near = matching(typed);
    let examples =
        if near.is_empty() { "Europe/Paris or America/New_York".to_owned() } else { text::some_of(&near, 4) };
    Err(Refusal::new(format!(
        "I cannot tell which time zone “{}” is. Type a large city near you, and pick from the list, such as {examples}.",
        text::clip(typed, 60)
    )))
}
