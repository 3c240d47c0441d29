//! What the options of `/flagon` suggest.

use itertools::Itertools;
use strum::IntoEnumIterator;

use crate::chat;
use crate::discord::commands::serving::{Context, Suggestions, names_on, suggest_among};
use crate::flagon_dice::ability::{AbilityKind, FlagonAbility, Timing};
use crate::flagon_dice::adventure::Adventure;
use crate::flagon_dice::book::Skill;
use crate::flagon_dice::maps::MAPS;
use crate::flagon_dice::overrides::NUMBERS;
use crate::store::Shelf;

macro_rules! completions {
    ($($name:ident: $names:expr;)*) => {$(
        pub(super) async fn $name(context: Context<'_>, typed: &str) -> Suggestions {
            let names: fn(&Adventure) -> Vec<String> = $names;
            suggest_among(context, typed, move |exchange| Ok(names(&exchange.library().adventure(&exchange.actor)?.0))).await
        }
    )*};
}

completions! {
    classes: |adventure| adventure.book().classes.iter().map(|class| class.name.clone()).collect();
    maps: |_| MAPS.iter().map(|map| map.name.to_owned()).collect();
    items: |adventure| adventure.book().items.iter().map(|item| item.name.clone()).collect();
    creatures: |adventure| adventure.creatures.iter().map(|creature| creature.name.clone()).collect();
    numbers: |_| NUMBERS.map(str::to_owned).into();
    skill_names: |_| Skill::iter().map(|skill| skill.to_string()).collect();
}

pub(super) async fn bestiary(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| {
        let (library, actor) = (exchange.library(), &exchange.actor);
        let enemies = library.adventure(actor)?.0.book().bestiary(&library.own_enemies(actor.user)?);
        Ok(enemies.into_iter().map(|enemy| enemy.name).collect())
    })
    .await
}

pub(super) async fn own_enemies(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| names_on(exchange, Shelf::Enemy)).await
}

pub(super) async fn book_names(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| {
        let (library, actor) = (exchange.library(), &exchange.actor);
        Ok(chat::adventure::book_names(library.adventure(actor)?.0.book(), &library.own_enemies(actor.user)?))
    })
    .await
}

/// In a fight, the choices of the turn. Between fights, whatever fits.
pub(super) async fn abilities(context: Context<'_>, typed: &str) -> Suggestions {
    suggest_among(context, typed, |exchange| {
        let (adventure, seat) = exchange.library().adventure(&exchange.actor)?;
        let user = adventure.actor().or_else(|| adventure.hero_of(seat?).ok());
        let moves = user.map(|user| adventure.creatures[user].moves()).unwrap_or_default().into_iter();
        let fits = |ability: &FlagonAbility| match adventure.fight {
            Some(_) => {
                !matches!(ability.kind, AbilityKind::Attack | AbilityKind::Always)
                    && ability.action != Timing::Automatic
            }
            None => ability.needs_a_fight().is_none(),
        };
        Ok(moves.filter(fits).map(|ability| ability.name).unique().collect())
    })
    .await
}
