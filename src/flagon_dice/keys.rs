//! What posted buttons know each choice by. They are written out, so that a type can change without them.

use super::fight::FightChoice;
use super::grid::Space;
use crate::game::keys::{tagged, word};

impl FightChoice {
    pub(super) fn key(self) -> String {
        match self {
            Self::Creature(creature) => tagged("creature", creature),
            Self::Move => word("move"),
            Self::MoveAgain => word("move_again"),
            Self::Space(Space(column, row)) => tagged("space", format_args!("[{column},{row}]")),
            Self::Use(ability) => tagged("use", ability),
            Self::Delegate => word("delegate"),
            Self::Next(due) => tagged("next", due),
            Self::Back => word("back"),
            Self::EndTurn => word("end_turn"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{FightChoice, Space};

    #[test]
    fn the_keys_are_those_on_posted_buttons() {
        let keys = [
            (FightChoice::Creature(2), r#"{"creature":2}"#),
            (FightChoice::Move, r#""move""#),
            (FightChoice::MoveAgain, r#""move_again""#),
            (FightChoice::Space(Space(3, 4)), r#"{"space":[3,4]}"#),
            (FightChoice::Use(1), r#"{"use":1}"#),
            (FightChoice::Delegate, r#""delegate""#),
            (FightChoice::Back, r#""back""#),
            (FightChoice::EndTurn, r#""end_turn""#),
        ];
        for (choice, key) in keys {
            assert_eq!(choice.key(), key);
        }
    }
}
