//! The battle report: one page of HTML, with its pictures inside it.

use std::collections::HashSet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use quick_xml::escape::escape;

use super::words::{chart, idleness, standings, summary, swing};
use crate::dragon_dice::review::Fortune;
use crate::dragon_dice::view::Words;
use crate::game::art::Drawing;
use crate::game::{Line, Picture, Tone};
use crate::library::Reviewed;

const PAGE: &str = include_str!("../../../data/report.html");
/// A board takes up to 110 kB, and Discord takes 10 MiB. A longer game has a board for some of its turns.
const MOST_BOARDS: usize = 60;
const LONGEST_STORIES: usize = 2 << 20;

fn paragraph(line: &Line) -> String {
    let text = escape(&line.text);
    match line.tone {
        Tone::Heading => format!("<h3>{text}</h3>"),
        Tone::Strong => format!("<p><b>{text}</b></p>"),
        Tone::Detail => format!(r#"<p class="faint">{text}</p>"#),
        Tone::Plain | Tone::Link => format!("<p>{text}</p>"),
    }
}

/// `png` draws a picture.
pub fn report(reviewed: &Reviewed, fortunes: Option<&[Fortune]>, png: impl Fn(&Drawing) -> Option<Vec<u8>>) -> String {
    let Reviewed { names, review } = reviewed;
    let image = |picture: Picture| match png(&picture.drawing) {
        Some(file) => {
            format!(r#"<img alt="{}" src="data:image/png;base64,{}">"#, escape(&picture.alt), STANDARD.encode(file))
        }
        None => paragraph(&Line::plain(picture.alt)),
    };
    let (sheet, points) = (summary(reviewed, fortunes), review.turning_points());
    let mut body = format!("<h1>{}</h1>", escape(&sheet.title));
    body.extend(sheet.lines.iter().map(paragraph).chain(chart(reviewed).map(image)));
    let link = |turn: u32, text: &str| format!(r##"<p><a href="#turn-{turn}">{}</a></p>"##, escape(text));
    for section in &sheet.sections {
        body += &paragraph(&Line::heading(&section.title));
        body.extend(section.lines.iter().map(
            |line| match points.iter().find(|point| swing(point, names) == line.text) {
                Some(point) => link(point.turn.number, &line.text),
                None => paragraph(line),
            },
        ));
    }
    body += &paragraph(&Line::detail(&sheet.footer));
    body += r#"<nav hidden><button id="back">◀ Back</button><input id="turn" type="range" aria-label="Turn"><button id="next">Next ▶</button></nav>"#;

    let (every, mut length) = (review.turns.len().div_ceil(MOST_BOARDS).max(1) as u32, 0);
    let mut drawn = HashSet::new();
    for (number, story) in &review.stories {
        length += story.iter().map(|line| line.text.len() + 20).sum::<usize>();
        if length > LONGEST_STORIES {
            body += &paragraph(&Line::detail("The rest is too long for one page. The exported log has it all."));
            break;
        }
        let (title, story) = match story.split_first() {
            Some((heading, rest)) if *number > 0 => (heading.text.as_str(), rest),
            _ => ("Setup", &story[..]),
        };
        let mut step = format!("<h2>{}</h2>", escape(title));
        if let Some((at, turn)) = review.turns.iter().enumerate().find(|(_, turn)| turn.number == *number) {
            step += &paragraph(&Line::strong(format!("Chances to win after this: {}", standings(turn.chances, names))));
            let is_due = (at as u32).is_multiple_of(every) || points.iter().any(|point| point.turn.number == *number);
            if is_due && drawn.insert(*number) {
                step += &image(Words { board: &turn.board, names }.picture());
            }
        }
        step.extend(story.iter().map(paragraph));
        step.extend(idleness(review, *number).as_ref().map(paragraph));
        body.extend([format!(r#"<section id="turn-{number}">"#), step, "</section>\n".to_owned()]);
    }
    // Joined, and not replaced in turn, so that a name cannot pass for the page's own marks.
    let (head, rest) = PAGE.split_once("<!--title-->").unwrap_or_default();
    let (middle, tail) = rest.split_once("<!--body-->").unwrap_or_default();
    [head, &escape(&sheet.title), middle, &body, tail].concat()
}
