//! Small pieces of wording that several screens share.

use crate::game::{Line, Span, text};
use crate::store::{ChannelId, GuildId};
use crate::table::time::{DAY, HOUR, MINUTE};

/// `3 hours`, to the nearest unit.
pub fn span(seconds: i64) -> String {
    let (unit, name) = match seconds {
        _ if seconds >= 2 * DAY => (DAY, "day"),
        _ if seconds >= HOUR => (HOUR, "hour"),
        _ => (MINUTE, "minute"),
    };
    text::plural(((seconds + unit / 2) / unit).max(1) as u64, name)
}

/// A line with a moment in it, which each reader sees in their own time.
pub fn dated(before: &str, at: i64, after: &str) -> Line {
    let in_words = jiff::Timestamp::from_second(at).unwrap_or_default().strftime("%-d %B %Y, %H:%M UTC");
    Line {
        spans: vec![Span::Text(before.to_owned()), Span::Moment(at), Span::Text(after.to_owned())],
        ..Line::plain(format!("{before}{in_words}{after}"))
    }
}

pub fn address((guild, channel): (GuildId, ChannelId)) -> String {
    let server = if guild == GuildId::NONE { "@me".to_owned() } else { guild.to_string() };
    format!("https://discord.com/channels/{server}/{channel}")
}
