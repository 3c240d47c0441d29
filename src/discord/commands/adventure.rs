//! The buttons of Flagon Dice, apart from a question's.

use crate::chat::adventure as screens;
use crate::chat::adventure_taps::{
    ANY_ONE, AdventureTap, AdventureTool, CheckDraft, CheckTool, CreatureTool, EACH, ON, PlanTool, mark,
};
use crate::chat::{Message, Pressed, Reply};
use crate::discord::exchange::{Cost, Exchange, Handled};
use crate::flagon_dice::FlagonDice;
use crate::flagon_dice::adventure::Adventure;
use crate::flagon_dice::creature::Creature;
use crate::flagon_dice::encounter::MOST_ENEMIES;
use crate::flagon_dice::homebrew::EnemyForm;
use crate::flagon_dice::overrides::NUMBERS;
use crate::game::{Encounter, GameCommand, Override, PartyCheck, Refusal, text};
use crate::library::{CharacterShown, Declined, Result};
use crate::store::BelongingId;
use crate::table::{Address, Request};

pub(super) const TABLE: Address = Address::Playing(&FlagonDice);

/// `values` holds what was picked in a list, or typed in a form.
pub(super) async fn press(exchange: &Exchange, tap: AdventureTap, values: Vec<String>) -> Result<Handled> {
    let cost = match tap {
        // Start waits behind the forecasts too, or a late one would put the plan back on the screen.
        AdventureTap::Plan(..)
        | AdventureTap::Plain(AdventureTool::Plan)
        | AdventureTap::SaveEnemy { plan: Some(_) } => Cost::Odds,
        AdventureTap::Book(_) | AdventureTap::SaveEnemy { plan: None } => Cost::Rationed,
        _ => Cost::Quick,
    };
    let work = move |exchange: &Exchange| {
        let picked = values.first().map_or("", String::as_str);
        match tap {
            AdventureTap::Plain(tool) => plain(exchange, tool, picked),
            AdventureTap::On(mark, tool) => on_creature(exchange, &mark, tool, picked),
            AdventureTap::Number(mark, number) => set_number(exchange, &mark, number, picked),
            AdventureTap::Check(draft, tool) => check(exchange, draft, tool, picked),
            AdventureTap::Plan(id, page, tool) => change_plan(exchange, (id, page), tool, picked),
            AdventureTap::EnemyForm { typed, plan } => {
                let typed = typed.map(|id| exchange.library().stashed(exchange.actor.user, id)).transpose()?;
                Ok(Reply::Form(screens::enemy_form(typed.flatten().unwrap_or_default(), plan)).into())
            }
            AdventureTap::SaveEnemy { plan } => save_enemy(exchange, values, plan),
            AdventureTap::Book(_) => Ok(show(exchange, book(exchange, Some(picked))?)),
        }
    };
    exchange.run(cost, work).await
}

fn show(exchange: &Exchange, message: Message) -> Handled {
    Reply::in_private(message, exchange.pressed).into()
}

/// Does something at the table, and then shows a private screen as that has left it.
fn act(exchange: &Exchange, command: GameCommand, screen: impl FnOnce() -> Result<Message>) -> Result<Handled> {
    let handled = exchange.submit(TABLE, &Request::Act(command))?;
    if exchange.pressed == Pressed::Public {
        return Ok(Handled { reply: Reply::private("✓ Done"), ..handled });
    }
    Ok(Handled { reply: Reply::in_private(screen()?, exchange.pressed), ..handled })
}

pub(super) fn panel(exchange: &Exchange, note: Option<&str>) -> Result<Message> {
    Ok(screens::panel(&exchange.library().own_adventure(&exchange.actor)?, note))
}

pub(super) fn character(exchange: &Exchange) -> Result<Message> {
    Ok(screens::character(&exchange.library().show_character(&exchange.actor)?))
}

pub(super) fn book(exchange: &Exchange, name: Option<&str>) -> Result<Message> {
    let (library, actor) = (exchange.library(), &exchange.actor);
    Ok(screens::book(library.adventure(actor)?.0.book(), &library.own_enemies(actor.user)?, name)?)
}

pub(super) fn plan(exchange: &Exchange, encounter: Encounter, page: usize) -> Result<Message> {
    Ok(screens::planned(&exchange.library().plan_fight(&exchange.actor, encounter)?, page))
}

fn classes(exchange: &Exchange) -> Result<Message> {
    let (adventure, seat) = exchange.library().adventure(&exchange.actor)?;
    let hero = seat.and_then(|seat| adventure.hero_of(seat).ok());
    Ok(screens::classes(&adventure, hero.map(|hero| adventure.creatures[hero].class.name.as_str())))
}

/// Whoever has named no class is shown them all, and can change.
pub(super) fn join(exchange: &Exchange, class: Option<String>) -> Result<Handled> {
    exchange.may_post()?;
    let has_chosen = class.is_some();
    let accepted = exchange.library().join_adventure(&exchange.actor, class)?;
    let screen = if has_chosen { character(exchange)? } else { classes(exchange)? };
    Ok(Handled::after(Some(&accepted), Reply::in_private(screen, exchange.pressed)))
}

fn marked<'a>(adventure: &'a Adventure, wanted: &str) -> Result<&'a Creature> {
    let found = adventure.present().find(|creature| mark(&creature.name) == wanted);
    Ok(found.ok_or_else(|| Refusal::new("That creature has left, or has another name now."))?)
}

fn plain(exchange: &Exchange, tool: AdventureTool, picked: &str) -> Result<Handled> {
    let overrule = |change: Override| act(exchange, GameCommand::Overrule(vec![change]), || panel(exchange, None));
    match tool {
        AdventureTool::Panel => Ok(show(exchange, panel(exchange, None)?)),
        AdventureTool::Creatures => {
            let adventure = exchange.library().own_adventure(&exchange.actor)?;
            Ok(show(exchange, screens::creature(&adventure, marked(&adventure, picked)?)))
        }
        AdventureTool::Plan => Ok(show(exchange, plan(exchange, Encounter::default(), 0)?)),
        AdventureTool::Rest => rest(exchange),
        AdventureTool::Stop => overrule(Override::EndFight),
        AdventureTool::BotRuns => overrule(Override::BotRunsEnemies(true)),
        AdventureTool::MasterRuns => overrule(Override::BotRunsEnemies(false)),
        AdventureTool::RollChecks => overrule(Override::RollChecks),
        AdventureTool::CallOff => overrule(Override::CallOffChecks),
        AdventureTool::Classes => Ok(show(exchange, classes(exchange)?)),
        AdventureTool::TakeClass => join(exchange, Some(picked.to_owned())),
        AdventureTool::Character => Ok(show(exchange, character(exchange)?)),
        AdventureTool::Abilities => match picked.split_once(ON) {
            Some((ability, target)) => use_ability(exchange, ability, Some(target)),
            None => use_ability(exchange, picked, None),
        },
    }
}

/// The button stays on a fight's summary, where a second tap must not tell of a second rest.
fn rest(exchange: &Exchange) -> Result<Handled> {
    if exchange.pressed == Pressed::Public && exchange.library().own_adventure(&exchange.actor)?.is_rested() {
        return Err(
            Refusal::new("The party is rested already. To tell of a rest all the same, use /flagon rest.").into()
        );
    }
    act(exchange, GameCommand::Rest, || panel(exchange, None))
}

/// Both are known by their marks. With no target, it asks for one.
fn use_ability(exchange: &Exchange, ability: &str, target: Option<&str>) -> Result<Handled> {
    let CharacterShown::InParty(adventure, hero) = exchange.library().show_character(&exchange.actor)? else {
        return Err(Declined::Stale.into());
    };
    let ability = adventure.creatures[hero].moves().into_iter().find(|own| mark(&own.name) == ability);
    let ability = ability.ok_or_else(|| Refusal::new("You no longer have that."))?;
    let helped = adventure.helped_by(hero, &ability).into_iter().map(|at| &adventure.creatures[at]);
    let helped: Vec<&Creature> =
        helped.filter(|other| target.is_none_or(|wanted| mark(&other.name) == wanted)).collect();
    match (helped.first(), target) {
        (None, _) => {
            Err(Refusal::new(format!("{} would no longer help there. Open My sheet again.", ability.name)).into())
        }
        (Some(_), None) => Ok(show(exchange, screens::targets(&ability, &helped))),
        (Some(other), Some(_)) => {
            let command = GameCommand::Use { ability: ability.name, target: Some(other.name.clone()) };
            act(exchange, command, || character(exchange))
        }
    }
}

/// Makes one change to a creature, whose sheet is then shown again.
fn change_creature(exchange: &Exchange, wanted: &str, change: impl FnOnce(String) -> Override) -> Result<Handled> {
    let adventure = || exchange.library().own_adventure(&exchange.actor);
    let change = change(marked(&adventure()?, wanted)?.name.clone());
    act(exchange, GameCommand::Overrule(vec![change]), || {
        let adventure = adventure()?;
        Ok(match marked(&adventure, wanted) {
            Ok(creature) => screens::creature(&adventure, creature),
            Err(_) => screens::panel(&adventure, None),
        })
    })
}

fn on_creature(exchange: &Exchange, wanted: &str, tool: CreatureTool, picked: &str) -> Result<Handled> {
    let creature = || marked(&exchange.library().own_adventure(&exchange.actor)?, wanted).cloned();
    match tool {
        CreatureTool::UseOn => use_ability(exchange, wanted, Some(picked)),
        CreatureTool::Numbers => {
            let form = screens::number_form(&creature()?, picked.parse().map_err(|_| Declined::Stale)?);
            Ok(Reply::Form(form.ok_or(Declined::Stale)?).into())
        }
        CreatureTool::AskPlace => Ok(Reply::Form(screens::place_form(&creature()?)).into()),
        CreatureTool::Place => {
            change_creature(exchange, wanted, |who| Override::Place { who, space: picked.to_owned() })
        }
        CreatureTool::Give => change_creature(exchange, wanted, |who| Override::Give { who, item: picked.to_owned() }),
    }
}

fn set_number(exchange: &Exchange, wanted: &str, number: usize, typed: &str) -> Result<Handled> {
    let number = (*NUMBERS.get(number).ok_or(Declined::Stale)?).to_owned();
    let value = text::count(text::narrowed(typed).trim()).and_then(|value| u8::try_from(value).ok());
    let value = value.ok_or_else(|| Refusal::new("Type the new value itself: a whole number from 0 to 255."))?;
    change_creature(exchange, wanted, |who| Override::Number { who, number, value })
}

fn check(exchange: &Exchange, mut draft: CheckDraft, tool: CheckTool, picked: &str) -> Result<Handled> {
    let adventure = exchange.library().own_adventure(&exchange.actor)?;
    match tool {
        CheckTool::Show => {}
        CheckTool::Who => picked.clone_into(&mut draft.who),
        CheckTool::Skill => draft.skill = picked.parse().map_err(|_| Declined::Stale)?,
        CheckTool::Call { difficulty } => {
            let (who, party) = match draft.who.as_str() {
                ANY_ONE => (None, Some(PartyCheck::OneMustSucceed)),
                EACH => (None, Some(PartyCheck::EachMustSucceed)),
                wanted => (Some(marked(&adventure, wanted)?.name.clone()), None),
            };
            let call = GameCommand::Check { skill: draft.skill.to_string(), difficulty: Some(difficulty), who, party };
            return act(exchange, call, || panel(exchange, None));
        }
    }
    Ok(show(exchange, screens::check(&adventure, &draft)))
}

/// The encounter with its list of enemies changed.
fn with_enemies(exchange: &Exchange, encounter: Encounter, change: impl FnOnce(&mut Vec<String>)) -> Result<Encounter> {
    let enemies = exchange.library().own_adventure(&exchange.actor)?.enemies_of(&encounter)?;
    let mut names = enemies.into_iter().map(|enemy| enemy.name).collect();
    change(&mut names);
    Ok(Encounter { enemies: Some(text::counted(names)), ..encounter })
}

fn change_plan(exchange: &Exchange, (id, page): (BelongingId, usize), tool: PlanTool, picked: &str) -> Result<Handled> {
    let encounter = exchange.library().kept_encounter(exchange.actor.user, id)?;
    let changed = match tool {
        PlanTool::Start => return act(exchange, GameCommand::Fight(encounter), || panel(exchange, None)),
        PlanTool::Page => return Ok(show(exchange, plan(exchange, encounter, page.wrapping_add(1))?)),
        PlanTool::Add => with_enemies(exchange, encounter, |names| names.push(picked.to_owned()))?,
        PlanTool::Remove => with_enemies(exchange, encounter, |names| {
            if let Some(at) = names.iter().rposition(|name| name == picked) {
                names.remove(at);
            }
        })?,
        PlanTool::Map => Encounter { map: Some(picked.to_owned()), ..encounter },
        PlanTool::First => {
            let heroes_first = match encounter.heroes_first {
                None => Some(true),
                Some(true) => Some(false),
                Some(false) => None,
            };
            Encounter { heroes_first, ..encounter }
        }
    };
    Ok(show(exchange, plan(exchange, changed, page)?))
}

fn save_enemy(exchange: &Exchange, values: Vec<String>, planned: Option<BelongingId>) -> Result<Handled> {
    let (library, user) = (exchange.library(), exchange.actor.user);
    let [name, health, armor, speed, attacks] = values.try_into().map_err(|_| Declined::Stale)?;
    let form = EnemyForm { name, health, armor, speed, attacks };
    let typed = library.stash(user, &form)?;
    let enemy = match form.read() {
        Ok(enemy) => enemy,
        Err(why) => return Ok(Reply::Private(screens::enemy_refused(&why, typed, planned)).into()),
    };
    library.keep_enemy(user, &enemy)?;
    let Some(planned) = planned else { return Ok(show(exchange, screens::enemy_kept(&enemy, typed))) };
    let encounter = with_enemies(exchange, library.kept_encounter(user, planned)?, |names| {
        if names.len() < MOST_ENEMIES {
            names.push(enemy.name.clone());
        }
    })?;
    Ok(show(exchange, plan(exchange, encounter, 0)?))
}
