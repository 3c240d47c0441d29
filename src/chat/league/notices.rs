//! What a league tells its channel, beside its standings.

use itertools::Itertools;

use super::words::{self, division_title, pairing, result};
use crate::chat::message::{Call, Message};
use crate::chat::words::dated;
use crate::game::{Line, text};
use crate::league::{Fixture, League, Leaving, Movement, Notice, Person, Season, Slot, SlotHolder};
use crate::store::UserId;

const LONGEST_THREAD_NAME: usize = 100;
/// For a server whose automatic moderation refuses a player's name.
pub const NAMELESS_GAME: &str = "A league game";

/// The message that a game's thread starts from. The thread pings its players.
pub fn anchor(season: &Season, fixture: &Fixture) -> Message {
    let title = division_title(season, season.sides(fixture)[0].division);
    Message::of([Line::detail(format!("{title}: {}", pairing(season, fixture)))])
}

pub fn thread_name(season: &Season, fixture: &Fixture) -> String {
    text::clip(&format!("{} (S{})", pairing(season, fixture), season.number), LONGEST_THREAD_NAME)
}

fn calling(users: impl IntoIterator<Item = UserId>, text: &str, lines: Vec<Line>) -> Message {
    let users = users.into_iter().collect_vec();
    let call = (!users.is_empty()).then(|| Call { users, notifies: true, text: text.to_owned(), details: Vec::new() });
    Message { call, ..Message::of(lines) }
}

fn removed(name: &str) -> String {
    format!("{name} has been taken out of the league by its organiser or a moderator.")
}

fn dropped_out(season: &Season, slot: usize, earlier: usize, why: Leaving) -> Option<Message> {
    let slot = season.slots.get(slot)?;
    let mut persons = slot.former.iter().chain([&slot.person]).skip(earlier);
    let (Person { user, name: gone }, substitute) = (persons.next()?, persons.next());
    let what = match why {
        Leaving::ByChoice => format!("{gone} has left the league."),
        Leaving::Silent => {
            format!("{gone} has stopped answering, and is out of the league. They can join again for the next season.")
        }
        Leaving::Removed => removed(gone),
    };
    let then = match (substitute, slot.holder) {
        (Some(substitute), _) => {
            format!("{} takes over their place, with its points and its open games.", substitute.name)
        }
        (None, SlotHolder::Computer) => "The computer takes their place.".to_owned(),
        (None, _) => "Their open games are forfeited.".to_owned(),
    };
    let told = if why == Leaving::ByChoice { None } else { *user };
    let users = told.into_iter().chain(substitute.and_then(|person| person.user));
    Some(calling(users, "", vec![Line::plain(format!("{what} {then}"))]))
}

fn champion(league: &League, season: &Season) -> Line {
    Line::strong(match season.champion() {
        Some(slot) => format!("🏆 {} is the champion of {}, season {}!", slot.person.name, league.name, season.number),
        None => format!(
            "Season {} of {} has no champion: nobody who is left at the top has a point.",
            season.number, league.name
        ),
    })
}

fn season_ended(league: &League, season: &Season) -> Message {
    let placings = (0..season.divisions()).flat_map(|division| season.standings(division)).collect_vec();
    let mut lines = vec![champion(league, season)];
    for (movement, title) in [(Movement::Promoted, "Going up"), (Movement::Relegated, "Going down")] {
        let moved = placings
            .iter()
            .filter(|placing| placing.movement == movement)
            .map(|placing| &season.slots[placing.slot].person.name)
            .collect_vec();
        lines.extend((!moved.is_empty()).then(|| Line::plain(format!("{title}: {}.", text::listed(moved, "and")))));
    }
    lines.push(Line::detail(
        "Everyone stays in for the next season unless they leave. Its organiser starts it with /league start.",
    ));
    calling(season.champion().and_then(|slot| slot.person.user), "Well played!", lines)
}

fn season_began(league: &League, season: &Season) -> Message {
    let (players, divisions) = (season.slots.len(), text::plural(season.divisions() as u64, "division"));
    let mut message = Message::of([
        Line::strong(format!(
            "Season {} of {} begins, with {players} players in {divisions}.",
            season.number, league.name
        )),
        dated("Each game gets a thread, which pings its players. The season ends on ", season.ends_at(), "."),
    ]);
    if let Some(deal) = season.deal().and_then(|deal| serde_json::to_string(&deal).ok()) {
        message.lines.push(Line::detail(
            "The squads are dealt, and My games shows yours. Check the deal with: dragon-dice-bot verify deal.json",
        ));
        message = message.with_file("deal.json", deal);
    }
    message
}

/// None if there is no longer anything to say.
pub fn notice(league: &League, notice: Notice) -> Option<Message> {
    let season = league.season.as_ref();
    let game = |at: usize| season.and_then(|season| Some((season, season.fixtures.get(at)?)));
    Some(match notice {
        Notice::SeasonBegan => season_began(league, season?),
        Notice::DroppedOut { slot, earlier, why } => dropped_out(season?, slot, earlier, why)?,
        Notice::Corrected { fixture, was_over } => {
            let (season, fixture) = game(fixture)?;
            let said = format!(
                "{} has corrected a result: {}.",
                fixture.corrected_by.as_ref()?.name,
                result(season, fixture)?
            );
            let lines = [Line::plain(said)].into_iter().chain(was_over.then(|| champion(league, season))).collect();
            calling(season.sides(fixture).into_iter().filter_map(Slot::player), "That is your game.", lines)
        }
        Notice::Removed { at } => Message::plain(removed(&league.removed.get(at)?.name)),
        Notice::Reopened { fixture } => {
            let (season, fixture) = game(fixture)?;
            Message::plain(format!(
                "The table of {} was deleted or damaged, so that game starts again.",
                pairing(season, fixture)
            ))
        }
        Notice::Hindered(why) => {
            let lines = vec![Line::plain(words::hindrance(league.hindrance.filter(|&still| still == why)?))];
            calling(league.organiser.user, "When that is mended, /league standings makes me try at once.", lines)
        }
        Notice::Extended => {
            Message::of([dated("The season's last day has been put off to ", league.running_season()?.ends_at(), ".")])
        }
        Notice::DropOutsChanged => {
            Message::plain(format!("The league has a new rule. {}", words::drop_out_rule(league.terms.drop_outs)))
        }
        Notice::HandedOver => {
            let said = format!("{} now organises {}.", league.organiser.name, league.name);
            calling(league.organiser.user, "/league manage shows what you can do.", vec![Line::plain(said)])
        }
        Notice::LastCall => Message::of([dated(
            &format!("The season of {} ends on ", league.name),
            league.running_season()?.ends_at(),
            ". Games that are still open then are judged as they stand.",
        )]),
        Notice::SeasonEnded => season_ended(league, season?),
        Notice::Closed => {
            Message::plain(format!("{} is closed. Its finished games still count in /record.", league.name))
        }
    })
}
