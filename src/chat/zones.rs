//! Time zones, as players type them.

use std::sync::LazyLock;

use itertools::Itertools;

use crate::game::{Refusal, text};

/// The sign of a name such as `Etc/GMT+2` is the opposite of what anyone would mean by it.
static ZONES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let names = jiff::tz::db().available().map(|name| name.to_string());
    names.filter(|name| name == "UTC" || (name.contains('/') && !name.starts_with("Etc/"))).sorted().collect()
});

/// Whoever says EST means New York's time, in summer too. IST is left out, since three countries use it.
const EVERYDAY_NAMES: [(&str, &[&str]); 10] = [
    ("America/New_York", &["est", "edt", "et", "eastern", "nyc"]),
    ("America/Chicago", &["cst", "cdt", "ct", "central"]),
    ("America/Denver", &["mst", "mdt", "mt", "mountain"]),
    ("America/Los_Angeles", &["pst", "pdt", "pt", "pacific", "seattle"]),
    ("Europe/London", &["bst", "uk", "britain", "england"]),
    ("Europe/Berlin", &["cet", "cest", "germany"]),
    ("Australia/Sydney", &["aest", "aedt"]),
    ("Asia/Kolkata", &["india"]),
    ("Asia/Tokyo", &["jst", "japan"]),
    ("UTC", &["gmt", "off", "none"]),
];

/// The names of zones have no accents.
fn plain(typed: &str) -> String {
    let unaccented = |letter: char| match letter {
        'á' | 'ã' => 'a',
        'é' => 'e',
        'í' => 'i',
        'ó' => 'o',
        'ú' | 'ü' => 'u',
        other => other,
    };
    typed.trim().to_lowercase().trim_end_matches(" time").chars().map(unaccented).collect()
}

fn by_everyday_name(typed: &str) -> Option<String> {
    EVERYDAY_NAMES.iter().find(|(_, names)| names.contains(&typed)).map(|(zone, _)| (*zone).to_owned())
}

pub fn matching(typed: &str) -> Vec<String> {
    let typed = plain(typed);
    by_everyday_name(&typed)
        .into_iter()
        .chain(ZONES.iter().filter(|zone| text::abbreviates(&typed, zone)).cloned())
        .unique()
        .collect()
}

/// `Europe/Paris`, or just `paris` if only one zone ends so.
pub fn read(typed: &str) -> Result<String, Refusal> {
    let wanted = text::words(&plain(typed));
    let is_whole = |zone: &&String| text::words(zone) == wanted;
    let is_city = |zone: &&String| zone.rsplit('/').next().is_some_and(|city| text::words(city) == wanted);
    let named = || ZONES.iter().find(is_whole).or_else(|| ZONES.iter().filter(is_city).exactly_one().ok()).cloned();
    by_everyday_name(&plain(typed)).or_else(named).ok_or_else(|| {
        Refusal::new(format!(
            "I cannot tell which time zone “{}” is. Type a large city near you, such as Paris or New York, and pick from the list. For a fixed number of hours, use utc_offset.",
            text::clip(typed, 60)
        ))
    })
}
