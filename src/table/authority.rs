//! Who may use each control, and when the others must agree. `docs/playing.md` has the same table.

use super::error::{Denial, Result, deny};
use super::request::Actor;
use super::session::Session;
use super::settings::Options;
use super::time::DAY;
use crate::store::UserId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    FirstPause,
    LaterPause,
    Resume,
    End,
    Replace,
    SeatComputer,
    /// Those that give nobody an edge.
    Settings,
    /// The other settings.
    Terms,
    Correct,
    Rewind,
    /// Or freeing the silent player's seat.
    Claim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Holder {
    /// Or a moderator.
    Host,
    /// Or a moderator.
    AnyPlayer,
    PlayerStillIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Consent {
    Never,
    /// Once the game has begun, and unless a referee does it.
    InPlay,
    Always,
}

/// What someone who holds a power may do with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grant {
    AtOnce,
    WithConsent,
}

impl Power {
    fn rule(self) -> (Holder, Consent) {
        match self {
            Self::FirstPause | Self::SeatComputer | Self::Settings => (Holder::Host, Consent::Never),
            Self::LaterPause | Self::End | Self::Replace | Self::Terms => (Holder::Host, Consent::InPlay),
            Self::Correct => (Holder::Host, Consent::Always),
            Self::Resume => (Holder::AnyPlayer, Consent::Never),
            Self::Rewind => (Holder::PlayerStillIn, Consent::Always),
            Self::Claim => (Holder::PlayerStillIn, Consent::Never),
        }
    }

    /// A short deadline could catch a player asleep. Lifting one, or bringing back hints, could suit the host's own move.
    pub fn to_change(before: Options, after: Options) -> Self {
        let is_fair_deadline = after.deadline == before.deadline || (before.deadline == 0 && after.deadline >= DAY);
        if is_fair_deadline && (before.hints || !after.hints) { Self::Settings } else { Self::Terms }
    }
}

impl Session<'_> {
    /// Someone with nothing to win: a moderator who has not played here, or the host of a game that has a game master.
    fn is_referee(&self, actor: &Actor) -> bool {
        if self.table.rules.has_game_master() {
            return actor.is_moderator || actor.user == self.table.record.host;
        }
        let could_be_theirs = |former: &Option<UserId>| former.is_none_or(|user| user == actor.user);
        let has_played =
            self.table.seat_of(actor.user).is_some() || self.table.record.former_players.iter().any(could_be_theirs);
        actor.is_moderator && !has_played
    }

    pub fn authorize(&self, actor: &Actor, power: Power) -> Result<Grant> {
        self.table.require_open()?;
        let (holder, consent) = power.rule();
        let is_host = match (self.table.charter(), power) {
            (None, _) => actor.user == self.table.record.host || actor.is_moderator,
            // The computer objects to nothing, and a result is at stake.
            (Some(_), Power::Correct | Power::Rewind) if !self.table.has_rivals() => return deny(Denial::Arranged),
            (Some(_), Power::Settings | Power::Correct | Power::Rewind) => self.own_seat(actor).map(|_| true)?,
            (Some(_), _) => return deny(Denial::Arranged),
        };
        match holder {
            Holder::Host if !is_host => return deny(Denial::NotHost),
            Holder::AnyPlayer if !is_host => _ = self.own_seat(actor)?,
            Holder::PlayerStillIn if !self.table.started()?.is_in(self.playing_seat(actor)?) => {
                return deny(Denial::AlreadyOut);
            }
            _ => {}
        }
        Ok(match consent {
            Consent::InPlay if self.table.has_begun() && !self.is_referee(actor) => Grant::WithConsent,
            Consent::Always => Grant::WithConsent,
            Consent::Never | Consent::InPlay => Grant::AtOnce,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_has_the_same_table() {
        let rows = [
            (Power::FirstPause, "Pause, the first time"),
            (Power::LaterPause, "Pause again"),
            (Power::Resume, "Resume"),
            (Power::End, "End the game"),
            (Power::Replace, "Replace a player"),
            (Power::SeatComputer, "Seat the computer"),
            (Power::Settings, "Change reminders"),
            (Power::Terms, "Any other change"),
            (Power::Correct, "Correct the position"),
            (Power::Rewind, "Undo past a roll"),
            (Power::Claim, "Claim the game"),
        ];
        for (power, title) in rows {
            let (holder, consent) = power.rule();
            let who = match holder {
                Holder::Host => "The host",
                Holder::AnyPlayer => "Any player",
                Holder::PlayerStillIn => "A player who is still in",
            };
            let when = match consent {
                Consent::Never => "No",
                Consent::InPlay => "Once it has begun",
                Consent::Always => "Always",
            };
            let row = include_str!("../../docs/playing.md").lines().find(|row| row.starts_with(&format!("| {title}")));
            assert!(row.is_some_and(|row| row.ends_with(&format!("| {who} | {when} |"))), "{power:?}: {row:?}");
        }
    }
}
