//! What must hold whenever the game waits or has ended.

use super::{Army, Board, Dragon, Place, State, Step, Subject, Terrain};
use crate::dragon_dice::catalog::Species;

impl State {
    /// Names the first invariant that is broken. `before` is the same game, one answer earlier.
    pub fn check_invariants(&self, before: &Board) -> Result<(), String> {
        let board = &self.board;
        let require = |holds: bool, what: &str| if holds { Ok(()) } else { Err(what.to_owned()) };
        require(board.outcome.is_some() == self.open.is_empty(), "a dead end: the game is neither over nor waiting")?;
        for prompt in &self.open {
            require(prompt.answers(2).len() == 2 || prompt.only_confirms(), "a prompt has no real choice")?;
            require(!board[prompt.seat].out, "a player who is out is asked")?;
        }
        if before.turn == 0 || board.outcome.is_some() {
            return Ok(());
        }
        let same_dice = before
            .pieces
            .iter()
            .map(|piece| (piece.die, piece.owner))
            .eq(board.pieces.iter().map(|piece| (piece.die, piece.owner)));
        require(
            same_dice && before.dragons.len() == board.dragons.len() && before.minors.len() == board.minors.len(),
            "dice are not conserved",
        )?;
        for piece in &board.pieces {
            let allowed = match piece.place {
                Place::Mustered(_) => false,
                Place::Pool => piece.die.is(Species::Dragonkin),
                Place::Dead => !piece.die.is_item() && !piece.die.is(Species::Dragonkin),
                Place::Reserve => !piece.die.is(Species::Dragonkin),
                Place::At(_) | Place::Buried | Place::Gone => true,
            };
            require(allowed, "a die is where its sort can never be")?;
        }
        for terrain in board.terrain_ids() {
            let Terrain { face, holder, .. } = board[terrain];
            require(
                (1..=8).contains(&face) && (face == 8) == holder.is_some(),
                "a terrain's face and holder disagree",
            )?;
            require(holder.is_none_or(|seat| board.exists(Army::at(seat, terrain))), "a terrain is held by no army")?;
        }
        require(board.seats().all(|seat| board.captures(seat) < 2), "two captures have not won")?;
        for effect in &board.effects {
            require(
                !matches!(effect.on, Subject::Unit(unit) if !board[unit].place.in_play()),
                "an effect outlives its unit",
            )?;
        }
        if matches!(self.steps.last(), Some(Step::March(_))) {
            require(self.rolls.is_empty() && self.dragon_attack.is_none(), "a roll is left over")?;
            require(board.wounds.is_empty(), "damage outlives its action")?;
            for army in board.seats().flat_map(|seat| board.armies(seat)) {
                require(board.carries(board.units(army), board.items(army)), "an item has no carrier")?;
                require(
                    board.units(army).any(|unit| !board.die(unit).is(Species::Dragonkin)),
                    "Dragonkin stand alone",
                )?;
                require(board.minors_of(army).count() <= 1, "an army has two minor terrains")?;
            }
            let together = |dragon: &Dragon| dragon.held.is_none_or(|(holder, _)| board[holder].place == dragon.place);
            require(board.dragons.iter().all(together), "a champion holds a dragon from afar")?;
        }
        Ok(())
    }
}
