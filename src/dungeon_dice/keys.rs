//! What posted buttons know each choice by. They are written out, so that a type can change without them.

use itertools::Itertools;

use super::field::Square;
use super::offers::DuelChoice;
use super::piece::Reaction;
use crate::game::keys::{tagged, word};

fn square(Square(column, row): Square) -> String {
    format!("[{column},{row}]")
}

fn squares(list: impl IntoIterator<Item = Square>) -> String {
    format!("[{}]", list.into_iter().map(square).join(","))
}

impl DuelChoice {
    pub(super) fn key(self) -> String {
        match self {
            Self::Die(die) => tagged("die", die),
            Self::Square(at) => tagged("square", square(at)),
            Self::Shape(net) => tagged("shape", squares(net)),
            Self::Confirm => word("confirm"),
            Self::Back => word("back"),
            Self::Move(from) => tagged("move", square(from)),
            Self::Attack { attacker, target, extra } => tagged(
                "attack",
                format_args!(r#"{{"attacker":{},"target":{},"extra":{extra}}}"#, square(attacker), square(target)),
            ),
            Self::Use { user, target } => {
                tagged("use", format_args!(r#"{{"user":{},"target":{}}}"#, square(user), square(target)))
            }
            Self::React(Reaction::Guard) => tagged("reply", word("guard")),
            Self::React(Reaction::Ward) => tagged("reply", word("ward")),
            Self::React(Reaction::None) => tagged("reply", word("none")),
            Self::EndTurn => word("end_turn"),
            Self::Lay(net) => tagged("lay", squares(net)),
            Self::Adjust(net) => tagged("adjust", squares(net)),
            Self::Nudged(nudge, _) => tagged("nudge", word(&nudge.to_string())),
            Self::Walk { from, to } => tagged("walk", squares([from, to])),
            Self::Charge { from, via, target } => tagged("charge", squares([from, via, target])),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{DuelChoice, Reaction, Square};

    #[test]
    fn the_keys_are_those_on_posted_buttons() {
        let (here, there) = (Square(6, 1), Square(6, 2));
        let keys = [
            (DuelChoice::Die(14), r#"{"die":14}"#),
            (DuelChoice::Square(here), r#"{"square":[6,1]}"#),
            (
                DuelChoice::Shape([here, there, here, here, here, here]),
                r#"{"shape":[[6,1],[6,2],[6,1],[6,1],[6,1],[6,1]]}"#,
            ),
            (DuelChoice::Confirm, r#""confirm""#),
            (DuelChoice::Back, r#""back""#),
            (DuelChoice::Move(here), r#"{"move":[6,1]}"#),
            (
                DuelChoice::Attack { attacker: here, target: there, extra: 2 },
                r#"{"attack":{"attacker":[6,1],"target":[6,2],"extra":2}}"#,
            ),
            (DuelChoice::Use { user: here, target: there }, r#"{"use":{"user":[6,1],"target":[6,2]}}"#),
            (DuelChoice::React(Reaction::Guard), r#"{"reply":"guard"}"#),
            (DuelChoice::React(Reaction::Ward), r#"{"reply":"ward"}"#),
            (DuelChoice::React(Reaction::None), r#"{"reply":"none"}"#),
            (DuelChoice::EndTurn, r#""end_turn""#),
        ];
        for (choice, key) in keys {
            assert_eq!(choice.key(), key);
        }
    }
}
