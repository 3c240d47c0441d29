//! Choices and autocompletes that several commands share.

use poise::ChoiceParameter;
use poise::serenity_prelude::User;

use super::serving::{Context, Suggestions, suggest_among};
use crate::dragon_dice::aid::Rolling;
use crate::dragon_dice::catalog::{Kind, TerrainDieId};
use crate::dragon_dice::{Edition, Format};
use crate::game::Level;
use crate::league::{DropOuts, GameResult, Person};
use crate::library::Guests;
use crate::store::UserId;
use crate::table::Pictures;
use crate::table::time::HOUR;

macro_rules! choices {
    ($name:ident for $target:ty: $($label:literal => $variant:ident),*) => {
        #[derive(Clone, Copy, ChoiceParameter)]
        pub(super) enum $name {
            $(#[name = $label] $variant),*
        }

        impl From<$name> for $target {
            fn from(choice: $name) -> Self {
                match choice {
                    $($name::$variant => Self::$variant),*
                }
            }
        }
    };
}

choices!(Rules for Edition: "classic" => Classic, "v4" => V4);
choices!(Formats for Format: "standard" => Standard, "single-species" => SingleSpecies, "battlefest" => Battlefest, "no-magic" => NoMagic, "no-pool" => NoPool, "squad" => Squad);
choices!(Cover for DropOuts: "substitute" => Substitute, "computer" => Computer, "forfeit" => Forfeit);
choices!(Score for GameResult: "won" => Won, "lost" => Lost, "drawn" => Drawn, "not played" => Unplayed);
choices!(Strength for Level: "random" => Random, "easy" => Easy, "normal" => Normal, "hard" => Hard, "expert" => Expert);
choices!(RollKind for Rolling: "melee" => Melee, "missile" => Missile, "magic" => Magic, "maneuver" => Maneuver, "save" => Save, "dragon" => Dragon);
choices!(Threat for Kind: "melee" => Melee, "missile" => Missile, "magic" => Magic);
choices!(Often for Pictures: "every turn and roll" => Always, "every turn" => EachTurn, "only on request" => OnRequest);

pub(super) fn hours(count: u16) -> i64 {
    i64::from(count) * HOUR
}

pub(super) fn id_of(user: &User) -> UserId {
    UserId(user.id.into())
}

/// Under the name that they have in this server.
pub(super) fn person(context: Context<'_>, user: &User) -> Person {
    let nick = context.interaction.data.resolved.members.get(&user.id).and_then(|member| member.nick.as_deref());
    Person::named(id_of(user), nick.unwrap_or(user.display_name()))
}

pub(super) fn guests(opponent: Option<&User>, computer: Option<Strength>, computers: u8) -> Guests {
    Guests {
        opponent: opponent.map(|user| (id_of(user), user.bot)),
        computer: computer.map(|level| (level.into(), computers.into())),
    }
}

pub(super) async fn terrains(context: Context<'_>, typed: &str) -> Suggestions {
    let kinds =
        ["Coastland", "Feyland", "Flatland", "Highland", "Swampland", "Wasteland", "Reserve"].map(str::to_owned);
    let names = kinds.into_iter().chain(TerrainDieId::all().map(|terrain| terrain.to_string())).collect();
    suggest_among(context, typed, |_| Ok(names)).await
}
