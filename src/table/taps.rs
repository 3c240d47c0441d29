//! What a table's buttons mean. An id carries all that is needed, so a button outlives the process.
//!
//! The form `t:TABLE:PROMPT:CODE` and its codes are on messages already posted, and must keep working.

use super::*;

#[derive(Clone, Debug)]
pub struct Tap {
    table: TableId,
    prompt: u32,
    code: String,
}

impl Tap {
    pub(super) fn id(table: TableId, prompt: u32, code: &str) -> String {
        format!("t:{table}:{prompt}:{code}")
    }

    pub fn parse(id: &str) -> Option<Self> {
        let ["t", table, prompt, code] = id.split(':').collect::<Vec<_>>()[..] else { return None };
        Some(Self { table: table.parse().ok()?, prompt: prompt.parse().ok()?, code: code.to_owned() })
    }

    pub fn is_costly(&self) -> bool {
        matches!(self.code.as_str(), "export" | "scenario")
    }
}

impl Tables {
    /// `ticked` holds the values of a list.
    pub fn tap(&self, caller: &Caller, Tap { table, prompt, code }: &Tap, ticked: &[String]) -> Result<Handled> {
        match code.as_str() {
            "end" => return self.end(caller, *table),
            // The message that ended the last game keeps its buttons.
            "rematch" => {
                return self
                    .rematch(&Caller { pressed: None, ..caller.clone() })
                    .map(|opened| Handled { reply: Reply::Private(Message::plain("A new table is open.")), ..opened });
            }
            "cancel" => return Ok(Reply::Update(Message::plain("Nothing has changed.")).into()),
            _ => {}
        }
        self.at(*table, caller, |session| match code.split('.').collect::<Vec<_>>()[..] {
            ["join"] => session.join(None),
            ["computer"] => session.seat_computer(),
            ["leave"] => session.leave(),
            ["fast"] => session.fast_play(),
            ["open"] => session.answer_in_words(None),
            ["undo"] => session.live_question(*prompt).and_then(|_| session.undo()),
            ["rewind"] => session.ask_to_rewind(*prompt),
            ["agree"] => session.vote(*prompt, true),
            ["object"] => session.vote(*prompt, false),
            ["hint"] => session.hint(*prompt),
            ["snooze"] => session.snooze(*prompt),
            ["concede"] => session.own_seat().and_then(|seat| session.concede(seat)),
            ["log"] => session.log_page(Some(*prompt)),
            ["export"] => session.export_log(),
            ["scenario"] => session.control(Control::Scenario),
            ["pause"] => session.control(Control::Pause),
            ["resume"] => session.control(Control::Resume),
            ["ask-end"] => session.confirm_end(),
            ["always", name, setting] => match (name.parse(), setting.parse()) {
                (Ok(order), Ok(setting)) => session.always(*prompt, order, setting),
                _ => refuse("That order does not fit this question."),
            },
            ["sure", code] => session.press(*prompt, &[code.to_owned()], true),
            ["list"] => session.press(*prompt, ticked, false),
            _ => session.press(*prompt, std::slice::from_ref(code), false),
        })
    }
}
