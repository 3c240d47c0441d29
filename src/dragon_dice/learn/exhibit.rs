//! What a lesson or a puzzle has its player look at.

use itertools::Itertools;

use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::view::{self, Words};
use crate::game::{DieArt, Line, Picture, RollArt, Sheet, art, text};

#[derive(Clone, Debug)]
pub struct Exhibit {
    pub picture: Option<Picture>,
    /// The same, for where there are no pictures.
    pub sheet: Sheet,
}

impl Exhibit {
    pub(super) fn of_board(words: Words<'_>) -> Self {
        // A lesson's forces are not of the size that its board says.
        let sheet = Sheet { footer: format!("{} rules", words.board.rules.edition), ..words.position() };
        Self { picture: Some(words.picture()), sheet }
    }

    pub(super) fn of_faces(dice: impl IntoIterator<Item = DieId>) -> Self {
        let stacks = text::tallied(dice);
        let line = |&(die, count): &(DieId, usize)| {
            let name = text::counted(vec![die; count]);
            Line::plain(format!("{name} ({} health): {}", die.health, die.sorted_faces().iter().join(", ")))
        };
        let sheet = Sheet { lines: stacks.iter().map(line).collect(), ..Sheet::titled("The faces of each die") };
        Self { picture: Some(view::faces(&stacks)), sheet }
    }

    pub(super) fn of_roll(roll: RollArt) -> Self {
        let face = |die: &DieArt| die.count.iter().map(u16::to_string).chain([die.icon.clone()]).join(" ");
        let lines = roll.dice.iter().map(|die| Line::plain(format!("{}: {}", die.name, face(die)))).collect_vec();
        let sheet = Sheet { lines, ..Sheet::titled(&roll.caption) };
        let alt = format!("{}. {}.", sheet.title, sheet.lines.iter().join(", "));
        Self { picture: art::rolls(&[roll]).map(|picture| Picture { alt, ..picture }), sheet }
    }
}
