//! Choices and autocompletes that several commands share.

use poise::ChoiceParameter;
use poise::serenity_prelude::CreateAutocompleteResponse;

use super::{Context, fits, suggest};
use crate::dragon_dice::Edition;
use crate::dragon_dice::catalog::TerrainDieId;
use crate::game::Level;
use crate::store::Tx;
use crate::table::{Caller, Result, save_setting, setting};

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
choices!(Strength for Level: "random" => Random, "easy" => Easy, "normal" => Normal, "hard" => Hard);
choices!(RollKind for crate::dragon_dice::aid::Rolling: "melee" => Melee, "missile" => Missile, "magic" => Magic, "maneuver" => Maneuver, "save" => Save, "dragon" => Dragon);
choices!(Threat for crate::dragon_dice::catalog::Kind: "melee" => Melee, "missile" => Missile, "magic" => Magic);
choices!(Often for crate::table::Pictures: "every turn and roll" => Always, "every turn" => EachTurn, "only on request" => OnRequest);

pub(super) const SERVER_RULES: &str = "server rules";

/// The rule set that a user last chose, or else their server's.
pub(super) fn edition_of(tx: &Tx<'_>, caller: &Caller) -> Result<Edition> {
    setting::<Option<Edition>>(tx, caller.user, "rules")?.map_or_else(|| server_edition(tx, caller), Ok)
}

pub(super) fn server_edition(tx: &Tx<'_>, caller: &Caller) -> Result<Edition> {
    setting(tx, caller.guild, SERVER_RULES)
}

/// A rule set that is named is remembered.
pub(super) fn chosen_edition(tx: &Tx<'_>, caller: &Caller, chosen: Option<Edition>) -> Result<Edition> {
    match (chosen, edition_of(tx, caller)?) {
        (Some(chosen), usual) if chosen != usual => save_setting(tx, caller.user, "rules", &chosen).map(|()| chosen),
        (_, usual) => Ok(usual),
    }
}

pub(super) async fn terrains(context: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.to_owned();
    let kinds =
        ["Coastland", "Feyland", "Flatland", "Highland", "Swampland", "Wasteland", "Reserve"].map(str::to_owned);
    suggest(context, move |_, _| {
        Ok(kinds
            .into_iter()
            .chain(TerrainDieId::all().map(|terrain| terrain.to_string()))
            .filter(|name| fits(name, &typed))
            .collect())
    })
    .await
}
