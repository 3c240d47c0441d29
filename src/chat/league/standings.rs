//! The one message that shows a league, and a division's games in full.

use itertools::Itertools;

use super::words::{self, button, division_title, pairing, result};
use crate::chat::button::{ButtonId, LeagueTap};
use crate::chat::message::{Card, ListOption, Look, Message, WHOLE_ROOM, weight_of_line, weight_of_sheet};
use crate::chat::words::dated;
use crate::game::art::{self, StandingsRow, StandingsTable};
use crate::game::{Line, Sheet, Span, text};
use crate::league::{FEWEST_PLAYERS, Fixture, League, MOST_PLAYERS, Movement, Overview, Placing, Season};
use crate::store::UserId;

const HEADINGS: [&str; 6] = ["W", "D", "L", "Pts", "H2H", "Ter"];
const POINTS: usize = 3;
/// A link to a thread, in Discord's markup.
const A_LINK: usize = 24;
const LATEST_CHAMPIONS: usize = 5;
/// More would fill several screens of a phone.
const MOST_GAMES_LISTED: usize = 30;

fn row(season: &Season, placing: &Placing) -> StandingsRow {
    let Placing { slot, won, drawn, lost, points, head_to_head, terrains, movement } = *placing;
    let mark = match movement {
        Movement::Champion => "★",
        Movement::Promoted => "▲",
        Movement::Relegated => "▼",
        Movement::Withdrawn => "×",
        Movement::Stays => "",
    };
    let head_to_head = if points > 0 { head_to_head } else { None };
    let figures = [Some(won), Some(drawn), Some(lost), Some(points), head_to_head, Some(terrains)];
    let figures = figures.map(|figure| figure.iter().join("")).into();
    StandingsRow {
        mark,
        name: season.slots[slot].person.name.clone(),
        is_faint: movement == Movement::Withdrawn,
        figures,
    }
}

/// The divisions as a picture, and as words for where that cannot be sent.
fn card(season: &Season, divisions: std::ops::Range<usize>) -> Card {
    let table = |division: usize| StandingsTable {
        title: division_title(season, division),
        rows: season.standings(division).iter().map(|placing| row(season, placing)).collect(),
    };
    let (tables, mut sheet) = (divisions.map(table).collect_vec(), Sheet::titled("Points"));
    for StandingsTable { title, rows } in &tables {
        let points =
            rows.iter().map(|row| format!("{}{} {}", row.mark, text::clip(&row.name, 16), row.figures[POINTS]));
        sheet.section(title, [Line::plain(points.format(" · ").to_string())]);
    }
    let picture = Some(art::standings(&tables, &HEADINGS, POINTS));
    Card { picture, sheet: Some(sheet), is_sheet_spare: true, ..Card::default() }
}

fn key(season: &Season) -> Line {
    let moves = if season.divisions() > 1 { ", ▲ goes up, ▼ goes down" } else { "" };
    Line::detail(format!(
        "A win is 2 points and a draw 1. Ties go to head to head (H2H), then terrains (Ter). ★ leads{moves}, × has dropped out."
    ))
}

fn linked(fixture: &Fixture, before: &str, after: &str, in_words: String) -> Line {
    let Some(thread) = fixture.thread else { return Line::plain(in_words) };
    let spans = vec![Span::Text(before.to_owned()), Span::Channel(thread.0), Span::Text(after.to_owned())];
    Line { spans, ..Line::plain(in_words) }
}

fn game_line(overview: &Overview, season: &Season, fixture: &Fixture) -> Line {
    if let Some(result) = result(season, fixture) {
        let by = fixture.corrected_by.as_ref().map(|by| format!(", as corrected by {}", by.name)).unwrap_or_default();
        let said = format!("{result}{by}. ");
        return linked(fixture, &said, "", said.clone());
    }
    let awaited =
        overview.awaited(fixture).into_iter().map(|side| &season.sides(fixture)[side].person.name).collect_vec();
    let state = match (fixture.table, &awaited[..]) {
        (None, _) => " is about to open".to_owned(),
        _ if overview.is_held_up(fixture) => " is held up".to_owned(),
        (_, []) => " is under way".to_owned(),
        (_, [name]) => format!(" waits for {name}"),
        _ => " waits for both".to_owned(),
    };
    // The thread keeps the name that it was given.
    let has_changed = season.sides(fixture).iter().any(|slot| !slot.former.is_empty() || slot.player().is_none());
    let now = if has_changed { format!(", now {},", pairing(season, fixture)) } else { String::new() };
    linked(fixture, "", &(now + &state), pairing(season, fixture) + &state)
}

fn honours(league: &League) -> Option<Line> {
    let latest = league
        .champions
        .iter()
        .rev()
        .take(LATEST_CHAMPIONS)
        .map(|(season, person)| format!("{} ({season})", person.name));
    (!league.champions.is_empty()).then(|| Line::detail(format!("Earlier champions: {}.", latest.format(", "))))
}

fn sign_up(league: &League) -> Vec<Line> {
    let (names, season) = (league.members.iter().map(|member| &member.name).collect_vec(), league.next_season());
    let count = names.len();
    let state = match count {
        0 => format!("Nobody has joined yet. It takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players."),
        _ => format!("Signed up for season {season} ({count}): {}.", text::some_of(&names, 24)),
    };
    let organiser = &league.organiser.name;
    let next = match FEWEST_PLAYERS.saturating_sub(count) {
        0 => format!("{organiser} can start it."),
        more => format!("With {}, {organiser} can start it.", text::plural(more as u64, "more player")),
    };
    let sealed =
        league.seed_hash().map(|hash| Line::detail(format!("The deal is sealed. Its seed has the hash {hash}")));
    [Line::strong(state), Line::plain(next)].into_iter().chain(sealed).collect()
}

/// Lists the open games below the picture, by division. Where they are too many, it gives a word on them instead.
fn add_open_games(card: &mut Card, overview: &Overview, season: &Season, room: usize) -> Vec<Line> {
    let open = season.fixtures.iter().filter(|fixture| fixture.verdict.is_none());
    let open = open.sorted_by_key(|fixture| fixture.slots).collect_vec();
    let mut sheet = Sheet { title: "Points and open games".to_owned(), ..card.sheet.clone().unwrap_or_default() };
    for fixture in &open {
        if let Some(section) = sheet.sections.get_mut(season.sides(fixture)[0].division) {
            section.lines.push(game_line(overview, season, fixture));
        }
    }
    if open.len() <= MOST_GAMES_LISTED && weight_of_sheet(&sheet) + A_LINK * open.len() <= room {
        (card.sheet, card.is_sheet_spare) = (Some(sheet), false);
        return Vec::new();
    }
    let awaited = open.iter().flat_map(|fixture| overview.awaited(fixture).into_iter().map(|side| fixture.slots[side]));
    let most_awaited = awaited.counts().into_iter().sorted_by_key(|&(slot, games)| (std::cmp::Reverse(games), slot));
    let named = most_awaited.map(|(slot, games)| format!("{} ({games})", season.slots[slot].person.name)).collect_vec();
    let waits = (!named.is_empty()).then(|| Line::plain(format!("They wait for {}.", text::some_of(&named, 8))));
    [Line::plain(format!("{} games are open. Pick a division below for their links.", open.len()))]
        .into_iter()
        .chain(waits)
        .collect()
}

pub fn standings(overview: &Overview) -> Message {
    let (league, id) = (&overview.league, overview.id());
    let mut card = league.season.as_ref().map(|season| card(season, 0..season.divisions())).unwrap_or_default();
    let title = league
        .season
        .as_ref()
        .map_or(league.name.clone(), |season| format!("{}, season {}", league.name, season.number));
    let mut lines = vec![Line::heading(title)];
    let champion = league.season.as_ref().and_then(Season::champion);
    lines.extend(champion.map(|slot| Line::strong(format!("🏆 {} is the champion!", slot.person.name))));
    let footer = league.season.iter().map(key).chain(honours(league)).collect_vec();
    let mut buttons = vec![button(id, LeagueTap::Join, "Join", Look::Main)];
    match league.running_season() {
        _ if league.is_closed => {
            lines.push(Line::plain("This league is closed."));
            card.lines = [lines, footer].concat();
            return Message::on_card(card);
        }
        Some(season) => {
            let played = season.fixtures.iter().filter(|fixture| fixture.verdict.is_some()).count();
            lines.push(dated(
                &format!("{played} of {} games decided. It ends on ", season.fixtures.len()),
                season.ends_at(),
                ".",
            ));
            lines.extend(league.hindrance.map(|why| Line::strong(format!("⚠️ {}", words::hindrance(why)))));
            if season.fixtures.iter().any(|fixture| overview.is_held_up(fixture)) {
                lines.push(Line::strong("⚠️ My posts in a game's thread are failing, so its clocks have stopped. Check that I may Send Messages in Threads, and that it is not locked."));
            }
            let waiting = league.waiting().map(|member| &member.name).collect_vec();
            let waiting = (!waiting.is_empty())
                .then(|| Line::detail(format!("Waiting for a place: {}.", text::some_of(&waiting, 5))));
            let used: usize = lines.iter().chain(&footer).chain(&waiting).map(weight_of_line).sum();
            lines.extend(
                add_open_games(&mut card, overview, season, WHOLE_ROOM.saturating_sub(used)).into_iter().chain(waiting),
            );
            buttons = vec![
                button(id, LeagueTap::Games, "My games", Look::Main),
                button(id, LeagueTap::Join, "Join", Look::Quiet),
            ];
        }
        None => {
            if league.season.is_none() {
                lines.extend(words::terms(league));
            }
            lines.extend(sign_up(league));
            buttons.push(button(id, LeagueTap::Start, format!("Start season {}", league.next_season()), Look::Quiet));
            buttons.extend(league.season.is_some().then(|| button(id, LeagueTap::Games, "Results", Look::Quiet)));
        }
    }
    card.lines = [lines, footer].concat();
    buttons.push(button(id, LeagueTap::Leave, "Leave", Look::Quiet));
    with_divisions(Message::on_card(card).with_buttons(buttons), overview)
}

fn with_divisions(message: Message, overview: &Overview) -> Message {
    let count = overview.league.season.as_ref().map(Season::divisions).filter(|&count| count > 1).unwrap_or(0);
    let options = (0..count).map(|division| ListOption::new(division, format!("Division {}", division + 1)));
    message.with_list(&ButtonId::League(overview.id(), LeagueTap::Divisions), "A division's games and results", options)
}

/// The one that is picked, or else the viewer's own, whose games then come first.
pub fn division(overview: &Overview, viewer: UserId, picked: Option<usize>) -> Message {
    let Some(season) = &overview.league.season else { return Message::plain("No season has started yet.") };
    let own = season.slot_of(viewer);
    let division =
        picked.or(own.map(|slot| season.slots[slot].division)).unwrap_or(0).min(season.divisions().saturating_sub(1));
    let games = season.fixtures.iter().filter(|fixture| season.sides(fixture)[0].division == division);
    let games = games.sorted_by_key(|fixture| (fixture.verdict.is_some(), fixture.slots));
    let (viewers, others): (Vec<_>, Vec<_>) =
        games.partition(|fixture| own.is_some_and(|slot| fixture.slots.contains(&slot)));
    let mut lines = vec![Line::heading(format!("{}: {}", overview.league.name, division_title(season, division)))];
    if own.is_none() && picked.is_none() && !season.is_over {
        lines.push(Line::plain("You have no games in this season."));
    }
    let has_own = !viewers.is_empty();
    for (title, games) in [("Your games", viewers), (if has_own { "The others" } else { "Games" }, others)] {
        lines.extend((!games.is_empty()).then(|| Line::strong(title)));
        lines.extend(games.into_iter().map(|fixture| game_line(overview, season, fixture)));
    }
    if has_own && let Some(squad) = own.and_then(|slot| season.slots[slot].squad.as_ref()) {
        lines.push(Line::detail(format!("Your squad: {squad}.")));
    }
    lines.push(key(season));
    with_divisions(Message::on_card(Card { lines, ..card(season, division..division + 1) }), overview)
}
