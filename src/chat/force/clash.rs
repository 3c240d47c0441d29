//! An exchange between kept armies, and any other question that the rules put to a card.

use itertools::Itertools;

use super::card::{back, card, fitted, my_force};
use super::screens::screen;
use super::wishes::{ForceScreen, army_value};
use crate::chat::button::ButtonId;
use crate::chat::force_taps::MeetTap;
use crate::chat::menu::with_choices;
use crate::chat::message::{Call, Card, ListOption, Message, OPTIONS_A_LIST, Pressed, Reply};
use crate::game::{Beat, Line, text};
use crate::library::{ArmyAt, Challenge, ClashShown, Goes, Met, Tended};
use crate::store::UserId;

const LONGEST_DETAIL: usize = 400;
const MOST_DETAILS: usize = 7;

fn told(story: &[Beat]) -> Message {
    if story.is_empty() {
        return Message::of([Line::detail("✓")]);
    }
    Message::on_card(Card { lines: fitted(story, Vec::new()), ..Card::default() })
}

/// Whoever must answer, and whoever is warned.
fn call(shown: &ClashShown, presser: UserId) -> Option<Call> {
    let users = shown.question.iter().map(|(user, ..)| *user).chain(shown.warned).dedup().collect_vec();
    let notifies = users.iter().any(|&user| user != presser) && !matches!(shown.goes, Goes::InPlace);
    (shown.is_public && !users.is_empty()).then_some(Call { users, notifies, text: String::new(), details: Vec::new() })
}

fn message(shown: &ClashShown, presser: UserId) -> Message {
    let call = call(shown, presser);
    let Some((_, question, draft)) = &shown.question else {
        return Message { call, ..told(&shown.story) }.with_buttons([my_force(ArmyAt::default())]);
    };
    let menu = question.menu_in_one_go(draft);
    let mut details = [question.topic.details.clone(), menu.legend()].concat();
    if !draft.picks.is_empty() {
        details.insert(
            0,
            format!(
                "So far: {} ({} of {})",
                question.describe(&draft.picks),
                question.weight_of(&draft.picks),
                question.max
            ),
        );
    }
    let details = details.iter().take(MOST_DETAILS).map(|detail| Line::detail(text::clip(detail, LONGEST_DETAIL)));
    let lines = fitted(&shown.story, [Line::strong(&question.topic.text)].into_iter().chain(details).collect());
    let message = Message { call, ..Message::on_card(Card { seat: Some(question.seat), lines, ..Card::default() }) };
    let id = |code: Option<&str>| ButtonId::Clash { clash: shown.id, step: shown.step, code: code.map(str::to_owned) };
    let way_back = if shown.is_public { None } else { shown.card.as_ref().map(back) };
    with_choices(message, &menu, id, way_back.into_iter().collect())
}

/// A change that is done goes on to `next`.
pub fn tended(tended: &Tended, next: ForceScreen, presser: UserId, pressed: Pressed) -> Reply {
    let shown = match tended {
        Tended::Card(open) => return Reply::in_private(screen(open, next).unwrap_or_else(|_| card(open)), pressed),
        Tended::Clash(shown) => shown,
    };
    let message = message(shown, presser);
    match (&shown.goes, pressed) {
        _ if !shown.is_public => Reply::in_private(message, pressed),
        (_, Pressed::Private) => {
            Reply::UpdateAndPost(shown.card.as_ref().map_or_else(|| told(&[]), card).into(), message)
        }
        (Goes::Beside, _) => Reply::Public(message),
        (Goes::After(left), _) => Reply::UpdateAndPost(told(left).into(), message),
        (Goes::InPlace, _) => Reply::Update(message),
    }
}

pub fn met(met: &Met, challenge: Challenge, presser: UserId, pressed: Pressed) -> Reply {
    match met {
        Met::Begun(begun) => tended(begun, ForceScreen::Card, presser, pressed),
        Met::WithWhich(armies) => {
            let option = |(at, title, health): &(ArmyAt, String, u16)| ListOption {
                note: Some(format!("{health} health")),
                ..ListOption::new(army_value(*at), title)
            };
            let options = armies.iter().take(OPTIONS_A_LIST).map(option);
            Reply::Private(Message::plain("With which army?").with_list(
                &ButtonId::Meet(challenge, MeetTap::With),
                "Your armies",
                options,
            ))
        }
    }
}
