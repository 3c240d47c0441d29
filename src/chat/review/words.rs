//! A review's figures as sentences. Discord, the terminal and the battle report all use these.

use itertools::Itertools;

use crate::chat::table::retold;
use crate::dragon_dice::opponent::WinChances;
use crate::dragon_dice::review::{CostlyChoice, Fortune, LuckyRoll, Review, TurningPoint, WeighedChoices};
use crate::game::{Line, Picture, Seat, Sheet, Tone, art, text};
use crate::library::Reviewed;

fn percent(chance: f32) -> String {
    text::percent(chance.into())
}

fn points(share: f32) -> String {
    text::plural((100.0 * share.abs()).round() as u32, "point")
}

pub(super) fn chart(Reviewed { names, review }: &Reviewed) -> Option<Picture> {
    let seats = review.turns.first()?.board.players.len();
    let points = review.played().iter().map(|turn| (turn.number, turn.chances.0[..seats].to_vec())).collect_vec();
    let marked = review.turning_points().iter().map(|point| point.turn.number).collect_vec();
    let names = Seat::first(seats).map(|seat| seat.name(names).to_owned()).collect_vec();
    Some(art::trend(&names, &points, &marked))
}

pub(super) fn swing(&TurningPoint { turn, gainer, before }: &TurningPoint<'_>, names: &[String]) -> String {
    let (number, gainer, after) = (turn.number, gainer.name(names), turn.chances[gainer]);
    format!("Turn {number}: {gainer} goes from {} to {}.", percent(before), percent(after))
}

/// A turn's story without its heading, its faces and its arithmetic.
pub(super) fn gist(review: &Review, turn: u32) -> impl Iterator<Item = Line> {
    let told = review.story_of(turn).iter().skip(1).take_while(|line| line.tone != Tone::Heading);
    // The line after each of these says what the roll came to.
    told.filter(|line| line.tone != Tone::Detail && !line.text.contains(" rolls for "))
        .map(|line| Line::plain(retold(&line.text)))
        .chain(idleness(review, turn))
}

/// The log tells only of what was done.
pub(super) fn idleness(review: &Review, turn: u32) -> Option<Line> {
    review.has_no_march(turn).then(|| Line::plain("No army marched in this turn."))
}

/// The lines that closed the log: who won, and how each player's rolls compare with their averages.
fn closing(review: &Review) -> (Option<String>, Vec<Line>) {
    let lines = review.stories.last().map_or(&[][..], |(_, lines)| lines);
    let Some(at) = lines.iter().rposition(|line| line.tone == Tone::Heading && line.text.starts_with("Game over"))
    else {
        return (None, Vec::new());
    };
    let verdict = lines[at].text.trim_start_matches("Game over").trim_start_matches(['.', ' ']).to_owned();
    (Some(verdict), lines[at + 1..].iter().filter(|line| line.tone == Tone::Plain).cloned().collect())
}

pub(super) fn worth(roll: &LuckyRoll, names: &[String]) -> String {
    format!("came after {}, and was worth {}.", roll.occasion(names), points(roll.gain))
}

/// `Ann 42% · Bo 58%`
pub(super) fn standings(chances: WinChances, names: &[String]) -> String {
    Seat::first(names.len())
        .zip(chances.0)
        .map(|(seat, chance)| format!("{} {}", seat.name(names), percent(chance)))
        .join(" · ")
}

fn luck_lines(Reviewed { names, review }: &Reviewed, fortunes: &[Fortune]) -> Vec<Line> {
    let of_seat = |(seat, fortune): (Seat, &Fortune)| {
        // The game's last message counts results, and may call the same player lucky or unlucky. So these words are others.
        let verdict = match fortune.luck.abs() / fortune.common_swing() {
            2.0.. => "a rare swing",
            1.0.. => "a large swing",
            _ => "a common swing",
        };
        let name = seat.name(names);
        let sum = match fortune.luck {
            0.005.. => format!("The dice gave {name} {}: {verdict}.", points(fortune.luck)),
            ..=-0.005 => format!("The dice cost {name} {}: {verdict}.", points(fortune.luck)),
            _ => format!("The dice came out even for {name}."),
        };
        let best = fortune
            .best
            .as_ref()
            .map(|best| format!(" Their best roll, in turn {}, {}", best.turn(), worth(best, names)));
        Line::plain(sum + &best.unwrap_or_default())
    };
    let mut lines = Seat::first(fortunes.len()).zip(fortunes).map(of_seat).collect_vec();
    let spread = fortunes.iter().map(Fortune::common_swing).fold(0.0, f32::max);
    lines.push(Line::detail(format!(
        "A point is 1% of the chance to win, so a roll counts for what hung on it, and not for its size. In a game like this, a swing of {} either way is common.",
        points(spread)
    )));
    if let Some((seat, rest)) = review.beyond_luck(fortunes) {
        lines.push(Line::plain(format!(
            "Apart from the dice, {} gained about {}, by play or by errors in my estimates.",
            seat.name(names),
            points(rest)
        )));
    }
    lines
}

/// What its log does not allow.
fn caveats(review: &Review) -> Vec<Line> {
    let mut caveats = Vec::new();
    match review.turns.first() {
        None => caveats.push(
            "This game was played before the bot kept positions in its log. So it has no chart, no boards and no choices to weigh, and its luck is only counted."
                .to_owned(),
        ),
        Some(first) if first.number > 0 => caveats.push(format!(
            "This game began before the bot kept positions in its log, so the review starts with turn {}.",
            first.number + 1
        )),
        Some(_) => {}
    }
    if review.gaps() > 0 {
        let gaps = text::plural(review.gaps() as u64, "turn");
        caveats.push(format!(
            "The rolls and choices of {gaps} are left out, since today's rules do not give what the log says."
        ));
    }
    caveats.into_iter().map(Line::plain).collect()
}

pub fn summary(reviewed: &Reviewed, fortunes: Option<&[Fortune]>) -> Sheet {
    let (Reviewed { names, review }, (verdict, counted)) = (reviewed, closing(&reviewed.review));
    let mut sheet =
        Sheet::titled(format!("Review: {}", text::listed(names, if names.len() == 2 { "against" } else { "and" })));
    let turns = review.stories.last().map_or(0, |(turn, _)| *turn);
    sheet.lines.push(Line::strong(
        format!("{} It took {}.", verdict.unwrap_or_default(), text::plural(turns, "turn")).trim_start(),
    ));
    sheet.lines.extend(review.chances_when_given_up().map(|chances| {
        Line::plain(format!("It was given up, and not played out. The chances then: {}.", standings(chances, names)))
    }));
    sheet.lines.extend(caveats(review));
    sheet.section("Turning points", review.turning_points().iter().map(|point| Line::plain(swing(point, names))));
    sheet.section("Luck", fortunes.map_or(counted, |fortunes| luck_lines(reviewed, fortunes)));
    if !review.turns.is_empty() {
        "The chances are the computer's estimates, and can be out by 5 points, or more between strong players."
            .clone_into(&mut sheet.footer);
    }
    sheet
}

/// Between the two chances as they are shown.
fn cost(choice: &CostlyChoice) -> f32 {
    ((100.0 * choice.better.1).round() - (100.0 * choice.chosen.1).round()) / 100.0
}

pub(super) fn loss(choice: &CostlyChoice) -> String {
    format!("about {} lost", points(cost(choice)))
}

pub(super) fn label(choice: &CostlyChoice) -> String {
    format!("Turn {}: −{:.0}", choice.turn, 100.0 * cost(choice))
}

pub(super) fn comparison(CostlyChoice { asked, chosen, better, .. }: &CostlyChoice) -> [Line; 3] {
    [
        Line::detail(asked),
        Line::plain(format!("Played, for {} to win: {}", percent(chosen.1), chosen.0)),
        Line::strong(format!("Better, for {}: {}", percent(better.1), better.0)),
    ]
}

pub(super) fn method(&WeighedChoices { weighed, all, .. }: &WeighedChoices) -> String {
    let count = if weighed < all { format!("{weighed} of {all} choices") } else { text::plural(all as u64, "choice") };
    format!(
        "I weighed {count} by the odds, and not by the dice that fell. A loss under 5 points is within my own error, and is not listed. Once a game is all but decided, no choice can cost that much."
    )
}

pub fn choices_sheet(weighed: &WeighedChoices, name: &str) -> Sheet {
    let mut sheet = Sheet { footer: method(weighed), ..Sheet::titled(format!("The choices of {name}")) };
    sheet.lines.extend(weighed.costliest.is_empty().then(|| Line::plain("None was clearly worse than the expert's.")));
    for choice in &weighed.costliest {
        sheet.section(format!("Turn {}: {}", choice.turn, loss(choice)), comparison(choice));
    }
    sheet
}
