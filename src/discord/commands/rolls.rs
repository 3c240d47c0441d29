//! `/roll`, `/tally` and `/odds`.

use super::armies::armies;
use super::options::{RollKind, Rules, Threat, terrains};
use super::serving::{Context, Served, SlashCommand, reply};
use crate::chat::{self, Reply};
use crate::discord::exchange::{Cost, Exchange};
use crate::dragon_dice::Edition;
use crate::dragon_dice::aid::{Rolling, Scene};
use crate::game::text;
use crate::library::{Declined, Result, RollRequest, Task, TypedScene};
use crate::store::BelongingId;

pub(super) fn commands() -> Vec<SlashCommand> {
    vec![roll(), tally(), odds()]
}

pub(super) fn answer_cost(request: &RollRequest, rolling: Rolling) -> Cost {
    match (&request.task, Cost::of_roll(rolling)) {
        (Task::Odds { .. }, _) => Cost::Odds,
        (_, Cost::Quick) if request.picture => Cost::Rationed,
        (_, cost) => cost,
    }
}

fn answer(exchange: &Exchange, request: RollRequest, rolling: Rolling, edition: Option<Edition>) -> Result<Reply> {
    Ok(chat::rolls::reply(&exchange.library().roll(
        &exchange.actor,
        request,
        rolling,
        edition,
        exchange.actor.entropy.number(),
    )?))
}

pub(super) async fn press(
    exchange: &Exchange,
    id: BelongingId,
    rolling: Rolling,
    recount: Option<(Edition, u64)>,
) -> Result<Reply> {
    let stashed = exchange.run(Cost::Quick, move |exchange| exchange.library().stashed(exchange.actor.user, id));
    let request: RollRequest = stashed.await?.ok_or(Declined::Stale)?;
    let cost = answer_cost(&request, rolling);
    let work = move |exchange: &Exchange| {
        let Some((edition, seed)) = recount else { return answer(exchange, request, rolling, None) };
        let answered = exchange.library().roll(&exchange.actor, request, rolling, Some(edition), seed)?;
        Ok(Reply::Update(chat::rolls::answer(&answered)))
    };
    exchange.run(cost, work).await
}

/// The three commands take the same options for the situation.
macro_rules! with_situation {
    (#[doc = $description:literal] async fn $name:ident($($options:tt)*) |$request:ident| $body:expr) => {
        #[doc = $description]
        #[poise::command(slash_command)]
        #[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
        async fn $name(
            context: Context<'_>,
            #[description = "What is rolled for. dragon is an army's answer to a dragon attack"] kind: RollKind,
            $($options)*,
            #[description = "Where the army stands"] #[autocomplete = "terrains"] terrain: Option<String>,
            #[description = "It holds the eighth face"] captured: Option<bool>,
            #[description = "A counter-attack or counter-maneuver, or the saves against one"] counter: Option<bool>,
            #[description = "What the saves are against"] save_against: Option<Threat>,
            #[description = "Spells and effects in force, such as: Stone Skin x2, Air breath"] effects: Option<String>,
            #[description = "The units in your DUA"] dead: Option<String>,
            #[description = "The force's size, which caps the count of the dead"] #[min = 12] #[max = 120] size: Option<u16>,
            #[description = "One unit rolls alone"] alone: Option<bool>,
            #[description = "The rule set. It is remembered"] rules: Option<Rules>,
            #[description = "A title for the reply"] label: Option<String>,
            #[description = "Only you see the reply"] private: Option<bool>,
        ) -> Served {
            let is = |flag: Option<bool>| flag == Some(true);
            let scene = Scene { captured: is(captured), counter: is(counter), alone: is(alone), against: save_against.map(Into::into), size, ..Scene::default() };
            let typed = TypedScene { terrain, effects, dead, ..TypedScene::default() };
            let $request = RollRequest { scene, typed, label: label.map(|label| text::clip(&label, 100)), private: is(private), ..RollRequest::default() };
            let request = $body;
            reply(context, answer_cost(&request, kind.into()), move |exchange| answer(exchange, request, kind.into(), rules.map(Into::into))).await
        }
    };
}

with_situation! {
    /// Roll an army, dragons or a terrain die
    async fn roll(
        #[description = "Such as: 3 Wolf Rider, Troll. Or a kept army, a roster's army, dragons or a terrain"] #[autocomplete = "armies"] army: String,
        #[description = "Show only the total"] total_only: Option<bool>,
        #[description = "Draw the dice too"] picture: Option<bool>
    ) |request| {
        RollRequest { army, total_only: total_only == Some(true), picture: picture == Some(true), ..request }
    }
}

with_situation! {
    /// Count faces that you rolled on a real table
    async fn tally(
        #[description = "Sums in any order, such as: 7 melee, ID Troll, Rend 3. Or a face for each die"] faces: String,
        #[description = "The army, if you give a face for each die or want its abilities counted"] #[autocomplete = "armies"] army: Option<String>
    ) |request| {
        RollRequest { army: army.unwrap_or_default(), task: Task::Tally(faces), ..request }
    }
}

with_situation! {
    /// The exact chances of a roll, alone or against another army
    async fn odds(
        #[description = "A list, a kept army, or an army of the game in this channel"] #[autocomplete = "armies"] army: String,
        #[description = "The army that saves, opposes the maneuver, or attacks. Or the dragons"] #[autocomplete = "armies"] against: Option<String>,
        #[description = "Also give the chance of at least this many"] at_least: Option<u16>,
        #[description = "Spells and effects on the other army"] against_effects: Option<String>,
        #[description = "The other army holds the eighth face"] against_captured: Option<bool>
    ) |request| {
        let typed = TypedScene { against_effects, against_captured: against_captured == Some(true), ..request.typed.clone() };
        RollRequest { army, typed, task: Task::Odds { against, at_least: at_least.map(Into::into) }, ..request }
    }
}
