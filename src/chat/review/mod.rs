//! The review of a finished game, in words and buttons.

mod report;
mod words;

use super::button::{ButtonId, ReviewTap};
use super::message::{Button, Card, Look, Message, Reply};
use crate::dragon_dice::view::Words;
use crate::game::{Line, Refusal, Seat};
use crate::library::Reviewed;
use crate::store::TableId;
pub use report::report;
pub use words::{choices_sheet, summary};

/// What fits a card beside its board.
const LONGEST_STORY: usize = 1500;

pub fn opening(reviewed: &Reviewed, table: TableId) -> Message {
    let button = |tap: ReviewTap, label: String, look: Look| Button::new(&ButtonId::Review(table, tap), label, look);
    let points = reviewed.review.turning_points();
    let turns = points
        .iter()
        .map(|point| button(ReviewTap::Turn(point.turn.number), format!("Turn {}", point.turn.number), Look::Quiet));
    let has_chances = !reviewed.review.turns.is_empty();
    let choices = has_chances.then(|| button(ReviewTap::Choices(0), "My choices".to_owned(), Look::Main));
    let sheet = summary(reviewed, reviewed.review.fortunes().as_deref());
    Message { pictures: words::chart(reviewed).into_iter().collect(), ..Message::showing(sheet) }
        .with_buttons(turns)
        .with_buttons(choices.into_iter().chain([button(ReviewTap::Report, "Battle report".to_owned(), Look::Main)]))
}

pub fn turning_point(reviewed: &Reviewed, number: u32) -> Result<Message, Refusal> {
    let Reviewed { names, review } = reviewed;
    let point = review.turning_points().into_iter().find(|point| point.turn.number == number);
    let point = point.ok_or_else(|| Refusal::new("That review is out of date. Ask for /review again."))?;
    let (mut lines, mut length) = (vec![Line::strong(words::swing(&point, names))], 0);
    lines.extend(
        review
            .luckiest_roll(number, point.gainer)
            .map(|roll| Line::strong(format!("The roll that mattered most {}", words::worth(&roll, names)))),
    );
    for line in words::gist(review, number) {
        length += line.text.len();
        if length > LONGEST_STORY {
            lines.push(Line::detail("The battle report has the rest."));
            break;
        }
        lines.push(line);
    }
    lines.push(Line::detail("The board is as the turn left it."));
    let board = Words { board: &point.turn.board, names };
    let (picture, sheet) = (Some(board.picture()), Some(board.position()));
    Ok(Message::on_card(Card { seat: Some(point.turn.marcher), lines, picture, sheet, is_sheet_spare: true }))
}

/// One of a player's costliest choices, with the board as it then stood.
pub fn choice(reviewed: &Reviewed, table: TableId, seat: Seat, rank: usize) -> Message {
    let weighed = reviewed.review.costly_choices(seat, &reviewed.names);
    let Some(choice) = weighed.costliest.get(rank).or(weighed.costliest.first()) else {
        return Message::showing(choices_sheet(&weighed, seat.name(&reviewed.names)));
    };
    let mut lines = vec![Line::heading(format!("Turn {}: {}", choice.turn, words::loss(choice)))];
    lines.extend(words::comparison(choice).into_iter().chain([Line::detail(words::method(&weighed))]));
    let board = Words { board: &choice.board, names: &reviewed.names };
    let card = Card {
        seat: Some(seat),
        lines,
        picture: Some(board.picture()),
        sheet: Some(board.position()),
        is_sheet_spare: true,
    };
    let other = |(at, other): (usize, &_)| {
        let label = words::label(other);
        Button::new(
            &ButtonId::Review(table, ReviewTap::Choices(at)),
            label,
            if at == rank { Look::Main } else { Look::Quiet },
        )
    };
    let message = Message::on_card(card);
    if weighed.costliest.len() > 1 {
        message.with_buttons(weighed.costliest.iter().enumerate().map(other))
    } else {
        message
    }
}

pub fn report_file(page: String) -> Reply {
    Reply::Private(
        Message::plain(
            "Here is the battle report. It opens in any browser, needs no connection, and is yours to share.",
        )
        .with_file("battle-report.html", page),
    )
}
