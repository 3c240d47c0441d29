//! What the one who used a league's command or button sees of it.

use itertools::Itertools;

use super::words::{self, button};
use crate::chat::button::{ButtonId, LeagueTap};
use crate::chat::message::{ListOption, Look, Message, OPTIONS_A_LIST};
use crate::dragon_dice::roster::{starter_advice, starter_species};
use crate::game::{Line, Refusal, text};
use crate::league::{Decree, Entered, League};
use crate::store::{LeagueId, UserId};

const MEASURES: [&str; 4] = [
    "To correct a result, give player, against and result.",
    "To take someone out, give action:remove and player. action:readmit lets them join again.",
    "To put the last day off, give days. To change who takes a drop-out's place, give dropouts.",
    "To pass the league on, give action:hand over and player. To end it, give action:close.",
];

pub fn created(league: &League) -> Message {
    Message::plain(format!(
        "{} is open, and you are its organiser. Players join on the message below, and you can too. Start it when they have.",
        league.name
    ))
}

pub fn entered(Entered { id, league, force, rosters }: &Entered, user: UserId) -> Message {
    let is_playing = league.running_season().map(|season| season.slot_of(user).is_some());
    let (name, season) = (&league.name, league.next_season());
    let mut lines = vec![Line::strong(match is_playing {
        None => format!("You are in {name}. I will ping you when season {season} starts."),
        Some(true) => format!("You are playing in {name}, and are in for season {season} too."),
        Some(false) => format!("You are in {name} from season {season} on."),
    })];
    if league.can_substitute(user) {
        lines.push(Line::plain("Until then you are a substitute, and take over if a player drops out."));
    }
    let Some(force) = force else {
        lines.push(Line::plain("Your squad is dealt when the season starts."));
        return Message::of(lines);
    };
    let when = if is_playing == Some(true) { format!(" for season {season}") } else { String::new() };
    lines.push(Line::plain(format!("Your force{when}: {force}. It stays secret until a game reveals it.")));
    if league.season.is_some() {
        lines.extend(words::terms(league));
    }
    let starters = starter_species().map(|species| ListOption {
        note: starter_advice(species).and_then(|advice| advice.split_inclusive('.').next()).map(str::to_owned),
        ..ListOption::new(format!("{species} starter"), format!("{species} starter"))
    });
    let starters = starters.filter(|starter| !rosters.contains(&starter.value)).collect_vec();
    let own = rosters.iter().take(OPTIONS_A_LIST - starters.len()).map(|name| ListOption::new(name, name));
    Message::of(lines).with_list(&ButtonId::League(*id, LeagueTap::Force), "Play another force", own.chain(starters))
}

/// The user is still a member if they must first say that they are sure.
pub fn left(id: LeagueId, league: &League, user: UserId) -> Message {
    if league.member(user).is_none() {
        return Message::plain(format!("You have left {}.", league.name));
    }
    let rule = words::drop_out_rule(league.terms.drop_outs);
    Message::plain(format!(
        "Leave in the middle of the season? That cannot be taken back. {rule} For time off, use /orders away."
    ))
    .with_buttons([button(id, LeagueTap::Quit, "Leave the league", Look::Danger)])
}

pub fn decreed(league: &League, decree: &Decree) -> Message {
    Message::plain(match (decree, &league.season) {
        (Decree::Start, Some(season)) => {
            let games = text::plural(season.fixtures.len() as u64, "game");
            format!("Season {} has started. I am opening its {games}, about one a second.", season.number)
        }
        _ => "✓ Done".to_owned(),
    })
}

pub fn confirm_closing(id: LeagueId, league: &League) -> Message {
    Message::plain(format!(
        "Close {} for good? Its open games are called off, and its standings are deleted. Finished games stay in /record.",
        league.name
    ))
    .with_buttons([button(id, LeagueTap::Close, "Close the league", Look::Danger)])
}

pub fn panel(league: &League) -> Message {
    let title = Line::strong(format!("{}, organised by {}", league.name, league.organiser.name));
    Message::of([title].into_iter().chain(words::terms(league)).chain(MEASURES.map(Line::plain)))
}

pub fn not_one_measure() -> Refusal {
    Refusal::new(format!("Those options do not make one request. Nothing has changed.\n{}", MEASURES.join("\n")))
}
