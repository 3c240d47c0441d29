//! A fight's prompt in words, and where each choice goes on its screen.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::ability::{AbilityEffect, AbilityKind, AbilityTarget, FlagonAbility, Stat, Timing};
use super::adventure::Adventure;
use super::closing_in::ClosingIn;
use super::fight::{Due, Fight, FightChoice, FightStep};
use super::grid::Space;
use super::view::{cost, describe, describe_effect, effects, fire_warning, gist};
use crate::game::keys::tagged;
use crate::game::{Consequence, Label, Question, ScreenWords, Seat, Shown, Sort, Verb, Wording, text};

const ATTACKS: usize = 0;
const ABILITIES: usize = 1;
const ITEMS: usize = 2;
const MOVES: usize = 3;

/// Small print has room to say what a chance is of.
fn with_chance_named(mut label: Label) -> Label {
    if let Some(print) = &mut label.small_print
        && print.ends_with('%')
    {
        print.push_str(" to hit");
    }
    label
}

impl Adventure {
    pub(super) fn worded(&self, seat: Seat) -> Option<Question> {
        let (prompt, fight, step) = (self.prompt_for(seat)?, self.fight.as_ref()?, self.steps.last()?);
        let choices = prompt.offers.iter().map(|offer| offer.choice).collect_vec();
        let word = |&choice: &FightChoice| Label { key: choice.key(), ..self.label(fight, step, choice) };
        let mut question = prompt.map(self.wording(fight, step), word);
        for way in self.ways_to_close_in() {
            question.push(self.closing_label(fight.actor(), way));
        }
        question.add_small_print();
        if *step == FightStep::TakeTurn {
            question.topic.details.extend(self.sole_targets(fight.actor(), &choices));
        }
        Some(question)
    }

    /// A button with only one target does not ask for it, so whom it would fall on is said first.
    fn sole_targets(&self, actor: usize, choices: &[FightChoice]) -> Vec<String> {
        let moves = self.creatures[actor].moves();
        let mut aimed: BTreeMap<usize, Vec<&String>> = BTreeMap::new();
        for &choice in choices {
            if let FightChoice::Use(at) = choice
                && let [target] = self.targets(actor, &moves[at])[..]
                && target != actor
            {
                aimed.entry(target).or_default().push(&moves[at].name);
            }
        }
        let line = |(target, names): (usize, Vec<&String>)| {
            format!("{} can reach only {}.", text::listed(names, "and"), self.creatures[target].name)
        };
        aimed.into_iter().map(line).collect()
    }

    fn wording(&self, fight: &Fight, step: &FightStep) -> Wording {
        let actor = &self.creatures[fight.actor()];
        let spaces = text::plural(self.steps_left(), "space");
        let (sort, text, details) = match step {
            FightStep::ChooseOrder(_) => {
                let party = fight.order.iter().map(|&at| &self.creatures[at]).filter(|creature| creature.is_hero());
                let so_far = format!("So far: {}", party.map(|hero| &hero.name).join(", "));
                (Sort::Order, "In what order does the party act?".to_owned(), vec![so_far])
            }
            FightStep::TakeTurn => {
                let main = if fight.turn.main_used { "no Main Action" } else { "one Main Action" };
                let mut details = vec![format!("You have {main} left, and {spaces} of the Move.")];
                details.extend(self.fire_underfoot().map(|fire| fire_warning(&actor.name, fire)));
                let attacks = self.attacks_left(fight);
                let objections = attacks.iter().map(|(_, attack)| self.objection(fight, attack, None));
                details.extend(objections.collect::<Option<Vec<_>>>().unwrap_or_default());
                (Sort::Turn, format!("What does {} do?", actor.name), details)
            }
            FightStep::ChooseSpace => (
                Sort::Space,
                "Where to?".to_owned(),
                vec![format!("You have {spaces} left. What you do not use, you keep for this turn.")],
            ),
            FightStep::ChooseTarget(at) => {
                let ability = &actor.moves()[*at];
                let mut details = vec![describe(ability)];
                if ability.action == Timing::Bonus && self.needs_main(ability) {
                    details.push("This one takes your Main Action.".to_owned());
                }
                (Sort::Target, format!("{} on whom?", ability.name), details)
            }
            FightStep::AfterAMiss { .. } => {
                (Sort::Miss, "Use an item to roll that again? The new roll stands.".to_owned(), Vec::new())
            }
            FightStep::OrderEffects(_) => {
                (Sort::Effects, "These happen at once. Which goes first?".to_owned(), Vec::new())
            }
        };
        let layout = (*step == FightStep::TakeTurn).then_some(ScreenWords { list: "Choose", in_full: "Every move" });
        Wording { text, details, sort, layout, explains_buttons: sort == Sort::Target, ..Wording::default() }
    }

    fn label(&self, fight: &Fight, step: &FightStep, choice: FightChoice) -> Label {
        let in_row = |column: usize, label: Label| Label { shown: Shown::InRow(MOVES, column), ..label };
        let actor = fight.actor();
        match (step, choice) {
            (FightStep::ChooseOrder(placed), FightChoice::Creature(at)) => {
                let when = if *placed == 0 { "first" } else { "next" };
                Label::new(format!("{} goes {when}", self.creatures[at].name), &[])
            }
            (FightStep::ChooseOrder(_), _) => Label::new("Start in this order", &[Verb::Pass]),
            (FightStep::OrderEffects(groups), FightChoice::Next(at)) => {
                Label::new(groups.last().map(|group| self.due_in_words(&group[at])).unwrap_or_default(), &[])
            }
            (_, FightChoice::Creature(target)) => self.target_label(actor, step, target),
            (_, FightChoice::Use(at)) => self.ability_label(actor, at),
            (_, FightChoice::Move) => in_row(0, Label::new("Move", &[Verb::Move])),
            (_, FightChoice::MoveAgain) => in_row(1, Label::new("Move again (Main)", &[Verb::Move])),
            (_, FightChoice::Space(space)) => self.space_label(fight, space),
            (_, FightChoice::Delegate) => in_row(2, Label::new("Let the bot do it", &[])),
            (FightStep::AfterAMiss { .. }, _) => {
                Label { consequence: Consequence::Declines, ..Label::new("Keep the miss", &[Verb::Pass]) }
            }
            (_, FightChoice::Back | FightChoice::Next(_)) => {
                Label { consequence: Consequence::Declines, ..Label::new("Back", &[Verb::Pass]) }
            }
            (_, FightChoice::EndTurn) => Label::end_turn(),
        }
    }

    pub(super) fn due_in_words(&self, due: &Due) -> String {
        match due {
            Due::Burn(hazard) => format!("The fire: {} damage", hazard.damage),
            Due::Automatic(ability) => format!("{}: {}", ability.name, effects(ability)),
            Due::Strike(ability, target) => format!("{} on {}", ability.name, self.creatures[*target].name),
            Due::Effect(ability, _, effect) => text::capitalized(&describe_effect(*effect, ability)),
        }
    }

    /// Those from which an attack would reach come first.
    fn space_label(&self, fight: &Fight, space: Space) -> Label {
        let attacks = self.attacks_left(fight);
        let reached = attacks.iter().flat_map(|(_, attack)| self.targets_from(fight.actor(), space, attack));
        let reached = reached.unique().map(|target| &self.creatures[target].name).join(", ");
        let enemies = self.present().filter(|other| !other.is_ally_of(&self.creatures[fight.actor()]));
        let nearness = enemies.filter_map(|enemy| Some(enemy.at?.range_to(space))).min().unwrap_or(0);
        Label {
            rank: usize::from(nearness) + if reached.is_empty() { 100 } else { 0 },
            odds: (!reached.is_empty()).then(|| text::clip(&format!("reaches {reached}"), 60)),
            warning: fight.fire_on(space).map(|fire| format!("it burns for {}", fire.damage)),
            ..Label::new(space.to_string(), &[Verb::Move])
        }
    }

    fn target_label(&self, actor: usize, step: &FightStep, target: usize) -> Label {
        let other = &self.creatures[target];
        let mut label = Label::new(&other.name, &[Verb::Attack, Verb::Use]);
        if let FightStep::ChooseTarget(at) = *step {
            let ability = &self.creatures[actor].moves()[at];
            let odds = self.odds(actor, target, ability);
            label.warning = self.has_already(target, ability);
            let health = format!("{}/{} Health", other.health, other.stat(Stat::MaxHealth));
            label.odds = Some([health].into_iter().chain(odds).join(" · "));
        }
        label.also = self.other_names(target).join(" ");
        label
    }

    /// Its cost and its effect, and its chance if it has only one target.
    fn ability_label(&self, actor: usize, at: usize) -> Label {
        let ability = &self.creatures[actor].moves()[at];
        let (row, mut label) = match ability.kind {
            AbilityKind::Attack => (ATTACKS, Label::new(&ability.name, &[Verb::Attack])),
            kind => {
                let main = if self.needs_main(ability) { " (Main)" } else { "" };
                let row = if kind == AbilityKind::Item { ITEMS } else { ABILITIES };
                (row, Label::new(format!("{}{main}", ability.name), &[Verb::Use]))
            }
        };
        let mut facts = Vec::from_iter(cost(ability));
        facts.extend(Some(effects(ability)).filter(|effects| !effects.is_empty()));
        let (is_too_long, targets) = (!label.has_room_for(&facts), self.targets(actor, ability));
        match targets[..] {
            _ if ability.action == Timing::AfterAMiss => facts.push("roll again".to_owned()),
            [target] if target != actor => facts.extend(self.odds(actor, target, ability)),
            ref several if ability.target == AbilityTarget::Enemies => facts.push(format!("{} enemies", several.len())),
            _ => {}
        }
        let user_first = targets.into_iter().sorted_by_key(|&target| target != actor);
        let objections = user_first.map(|target| self.has_already(target, ability));
        label.warning = objections.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().next());
        label.shown = Shown::InRow(row, at);
        if ability.hit.is_some() || ability.action == Timing::AfterAMiss {
            label.consequence = Consequence::Rolls;
        }
        with_chance_named(if is_too_long { label.with_gist(&gist(ability), &facts) } else { label.with_facts(&facts) })
    }

    /// Says so if the ability would only heal the unhurt, renew effects that have all their rounds left, or pass a limit.
    fn has_already(&self, target: usize, ability: &FlagonAbility) -> Option<String> {
        let other = &self.creatures[target];
        if !ability.effects.is_empty() && !other.gains_by(ability) {
            return Some(format!("{} is not hurt", other.name));
        }
        let is_fresh = |effect: &AbilityEffect| {
            let AbilityEffect::Change { stat, .. } = *effect else { return false };
            other
                .conditions
                .iter()
                .any(|old| old.name == ability.name && old.stat == stat && old.rounds >= ability.rounds)
        };
        let is_pointless = !ability.stacks && !ability.effects.is_empty() && ability.effects.iter().all(is_fresh);
        if is_pointless {
            return Some(format!("{} has it already, and it does not stack", other.name));
        }
        // Its own effect, if it is only being renewed, is what holds the number there.
        let is_new = other.conditions.iter().all(|old| old.name != ability.name);
        ability.effects.iter().find_map(|effect| match *effect {
            AbilityEffect::Change { stat, by: by @ 1.. } if is_new && other.is_unmoved_by(stat, by) => {
                Some(format!("{} has {stat} {}, which is the most", other.name, other.stat(stat)))
            }
            _ => None,
        })
    }

    fn closing_label(&self, actor: usize, ClosingIn { to, attack, target }: ClosingIn) -> Label {
        let ability = &self.creatures[actor].moves()[attack];
        let label = Label {
            key: tagged("close_in", format_args!("[{},{},{attack},{target}]", to.0, to.1)),
            consequence: Consequence::Rolls,
            shown: Shown::InRow(ATTACKS, usize::MAX),
            ..Label::shortcut(format!("To {to}, then {} on {}", ability.name, self.creatures[target].name))
        };
        with_chance_named(label.with_facts(self.odds(actor, target, ability).as_slice()))
    }

    pub(super) fn odds(&self, actor: usize, target: usize, ability: &FlagonAbility) -> Option<String> {
        let (roll, armor) = self.to_hit(actor, target, ability)?;
        Some(text::percent(roll.chance(armor, self.creatures[actor].ones())))
    }
}
