//! The pad on which a player taps what their real dice show.

use itertools::Itertools;

use super::card::fitted;
use super::wishes::list_id;
use crate::chat::button::ButtonId;
use crate::chat::force_taps::ForceTool;
use crate::chat::message::{Button, Card, ListOption, Look, Message, OPTIONS_A_LIST};
use crate::dragon_dice::aid::{Counted, OWN, PadKey};
use crate::game::{Beat, Line};
use crate::library::PadShown;

/// Four rows. The fifth is for the tools.
const MOST_KEYS: usize = 20;
const MOST_LISTS: usize = 4;

pub fn pad(PadShown { at, title, rolling, counted, scene, keys, owing, spent }: &PadShown) -> Message {
    let total = counted.as_ref().map_or_else(|| format!("0 {rolling}"), Counted::headline);
    let mut lines = vec![Line::heading(format!("{title}: {total}"))];
    lines.extend(counted.iter().flat_map(Counted::in_short));
    lines.push(Line::detail(scene.caption()));
    lines.extend(spent.iter().map(|face| Line::plain(format!("No die is left that could show {face}."))));
    let question = match owing {
        Some(die) => format!("Roll your {die} again. What does it show?"),
        None => "Tap each face that counts, once for each die.".to_owned(),
    };
    let lines = fitted(&lines.into_iter().map(Beat::Line).collect_vec(), vec![Line::strong(question)]);
    let mut message = Message::on_card(Card { seat: Some(OWN), lines, ..Card::default() });

    let id = |key: &str| ButtonId::Force(*at, ForceTool::Pad, format!("{rolling} {key}"));
    if keys.len() <= MOST_KEYS {
        // A key that is spent stays, so that the others do not move under the thumb.
        let key =
            |key: &PadKey| Button::new(&id(&key.code), &key.label, if key.is_spent { Look::Quiet } else { Look::Main });
        message = message.with_buttons(keys.iter().map(key));
    } else {
        let live = keys.iter().filter(|key| !key.is_spent).take(MOST_LISTS * OPTIONS_A_LIST);
        let options = live.map(|key| ListOption::new(&key.code, &key.label)).collect_vec();
        message =
            message.with_lists(|number| list_id(*at, ForceTool::Pad, &rolling.to_string(), number), "A face", &options);
    }
    let mut tools = Vec::new();
    tools
        .extend((counted.is_some() && owing.is_none()).then(|| Button::new(&id("post"), "Post the total", Look::Main)));
    tools.extend(counted.is_some().then(|| Button::quiet(&id("back"), "Take one back")));
    tools.push(Button::quiet(&ButtonId::Force(*at, ForceTool::Show, String::new()), "Back"));
    message.with_buttons(tools)
}
