//! Text in Discord's markup. All text is escaped here, and what is too long is split, never cut.

use itertools::Itertools;

use crate::chat::Call;
use crate::discord::symbols::Symbols;
use crate::game::text::clip;
use crate::game::{Line, Span, Tone};

pub(super) const CONTENT: usize = 2000;
pub(super) const FIELD: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Within {
    Content,
    Card,
    Sheet,
}

pub(super) fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Text that can neither format, link nor mention.
pub(super) fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let starts_markup = matches!(c, '#' | '-' | '>' | '+') && text[..at].trim().is_empty();
        if starts_markup || matches!(c, '\\' | '*' | '_' | '~' | '|' | '`' | '[' | '<') || text[at..].starts_with("://")
        {
            out.push('\\');
        }
        out.push(c);
        // An address must survive being copied, so only what could mention is broken.
        if c == '@'
            && (text[..at].ends_with('<') || text[at..].starts_with("@everyone") || text[at..].starts_with("@here"))
        {
            out.push('\u{200b}');
        }
    }
    out
}

/// Breaks a line into pieces of at most `most`, after a space where there is one.
fn pieces(mut text: &str, most: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some((end, _)) = text.char_indices().nth(most) {
        let end = [" · ", ", ", " "]
            .iter()
            .find_map(|gap| text[..end].rfind(gap).filter(|&at| at > end / 2).map(|at| at + gap.len()))
            .unwrap_or(end);
        pieces.push(&text[..end]);
        text = &text[end..];
    }
    pieces.push(text);
    pieces
}

/// None if a symbol is missing. A line is never half emojis and half words.
fn with_symbols(spans: &[Span], symbols: &Symbols) -> Option<String> {
    let marked = |span: &Span| match span {
        Span::Text(text) => Some(escape(text)),
        Span::Face(face) => symbols.face(*face),
        Span::Command(name) => symbols.command(name),
        Span::Channel(channel) => Some(format!("<#{channel}>")),
        Span::Moment(at) => Some(format!("<t:{at}:f>")),
    };
    spans.iter().map(marked).collect()
}

/// Lines of markup. None that is of words alone is longer than a field.
pub(super) fn marked(line: &Line, within: Within, symbols: &Symbols) -> Vec<String> {
    if let Some(shown) = with_symbols(&line.spans, symbols).filter(|shown| !shown.is_empty()) {
        return vec![shown.trim_end().to_owned()];
    }
    // Escaping can double a piece, and an emoji counts twice.
    let room = if length(&escape(&line.text)) < line.text.chars().count() + 100 { FIELD - 120 } else { FIELD / 2 - 8 };
    let mark = |piece: &str| match (line.tone, escape(piece.trim())) {
        (Tone::Link, _) => piece.to_owned(),
        (Tone::Heading, text) if within != Within::Sheet => format!("### {text}"),
        (Tone::Heading | Tone::Strong, text) => format!("**{text}**"),
        (Tone::Detail, text) if within != Within::Sheet => format!("-# {text}"),
        (Tone::Detail | Tone::Plain, text) => text,
    };
    line.text.lines().flat_map(|text| pieces(text, room)).filter(|piece| !piece.trim().is_empty()).map(mark).collect()
}

/// Joins lines into as few blocks as fit.
pub(super) fn packed(lines: impl IntoIterator<Item = String>, most: usize) -> Vec<String> {
    lines
        .into_iter()
        .coalesce(
            |block, line| {
                if length(&block) + length(&line) < most { Ok(block + "\n" + &line) } else { Err((block, line)) }
            },
        )
        .collect()
}

/// Above a card, where the details are a recap and run on in one paragraph.
pub(super) fn greeting(call: &Call) -> String {
    let first = call_lines(&Call { details: Vec::new(), ..call.clone() }).concat();
    format!("{first} {}", escape(&clip(&call.details.join(" "), CONTENT / 3))).trim_end().to_owned()
}

pub(super) fn call_lines(call: &Call) -> Vec<String> {
    let mentions = call.users.iter().map(|user| format!("<@{user}>")).join(" ");
    let first =
        if call.text.is_empty() { mentions } else { format!("{mentions} **{}**", escape(&clip(&call.text, 500))) };
    packed(
        [first].into_iter().chain(
            call.details.iter().flat_map(|detail| marked(&Line::detail(detail), Within::Content, &Symbols::default())),
        ),
        CONTENT,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_stays_text() {
        assert_eq!(
            escape("# **x** <@1> [a](http://b) @everyone"),
            "\\# \\*\\*x\\*\\* \\<@\u{200b}1> \\[a](http\\://b) @\u{200b}everyone"
        );
        assert_eq!(escape("dice@example.org, x@here"), "dice@example.org, x@\u{200b}here");
    }
}
