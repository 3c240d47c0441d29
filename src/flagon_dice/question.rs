//! A fight's prompt in words.

use itertools::Itertools;

use super::ability::{AbilityKind, FlagonAbility, Timing};
use super::adventure::Adventure;
use super::fight::{Fight, FightChoice, FightStep};
use super::view::vitals;
use crate::game::{Consequence, Label, Question, Seat, Sort, Verb, Wording, text};

fn label(text: impl Into<String>, verbs: &'static [Verb]) -> Label {
    Label { text: text.into(), verbs, ..Label::default() }
}

impl Adventure {
    pub(super) fn worded(&self, seat: Seat) -> Option<Question> {
        let (prompt, fight, step) = (self.prompt_for(seat)?, self.fight.as_ref()?, self.steps.last()?);
        let word = |&choice: &FightChoice| Label { key: choice.key(), ..self.label(fight.actor(), step, choice) };
        Some(prompt.map(self.wording(fight, step), word))
    }

    fn wording(&self, fight: &Fight, step: &FightStep) -> Wording {
        let actor = &self.creatures[fight.actor()];
        let (sort, text) = match step {
            FightStep::ChooseOrder(_) => (Sort::Order, "In what order does the party act?".to_owned()),
            FightStep::TakeTurn => (Sort::Turn, format!("What does {} do?", actor.name)),
            FightStep::ChooseSpace => (Sort::Space, "Where to? A Move can be split.".to_owned()),
            FightStep::ChooseTarget(at) => (Sort::Target, format!("{} on whom?", actor.moves()[*at].name)),
            FightStep::AfterAMiss { .. } => {
                (Sort::Miss, "Use an item to roll that again? The new roll stands.".to_owned())
            }
        };
        let detail = if let FightStep::ChooseOrder(_) = step {
            format!("So far: {}", fight.order.iter().map(|&at| &self.creatures[at].name).join(", "))
        } else {
            let main = if fight.turn.main_used { "used" } else { "free" };
            format!("{}. Spaces left: {}. Main Action: {main}.", vitals(actor), self.steps_left())
        };
        Wording { text, details: vec![detail], sort, ..Wording::default() }
    }

    fn label(&self, actor: usize, step: &FightStep, choice: FightChoice) -> Label {
        match (step, choice) {
            (FightStep::ChooseOrder(placed), FightChoice::Creature(at)) => {
                let when = if *placed == 0 { "first" } else { "next" };
                label(format!("{} goes {when}", self.creatures[at].name), &[])
            }
            (FightStep::ChooseOrder(_), _) => label("Start in this order", &[Verb::Pass]),
            (_, FightChoice::Creature(target)) => self.target_label(actor, step, target),
            (_, FightChoice::Use(at)) => self.ability_label(actor, &self.creatures[actor].moves()[at]),
            (_, FightChoice::Move) => label("Move", &[Verb::Move]),
            (_, FightChoice::MoveAgain) => label("Move again (Main)", &[Verb::Move]),
            (_, FightChoice::Space(space)) => label(space.to_string(), &[Verb::Move]),
            (_, FightChoice::Delegate) => label("Let the bot do it", &[]),
            (FightStep::AfterAMiss { .. }, _) => label("Keep the miss", &[Verb::Pass]),
            (_, FightChoice::Back) => label("Back", &[Verb::Pass]),
            (_, FightChoice::EndTurn) => {
                Label { consequence: Consequence::EndsTurn, ..label("End turn", &[Verb::Pass, Verb::End]) }
            }
        }
    }

    fn target_label(&self, actor: usize, step: &FightStep, target: usize) -> Label {
        let mut label = label(&self.creatures[target].name, &[Verb::Attack, Verb::Use]);
        if let FightStep::ChooseTarget(at) = *step {
            label.odds = self.odds(actor, target, &self.creatures[actor].moves()[at]);
        }
        if let Some(space) = self.creatures[target].at {
            label.also = space.to_string();
        }
        label
    }

    fn ability_label(&self, actor: usize, ability: &FlagonAbility) -> Label {
        let mut label = if ability.kind == AbilityKind::Attack {
            label(&ability.name, &[Verb::Attack])
        } else if self.needs_main(ability) {
            label(format!("{} (Main)", ability.name), &[Verb::Use])
        } else {
            label(&ability.name, &[Verb::Use])
        };
        if let [target] = self.targets(actor, ability)[..] {
            label.odds = self.odds(actor, target, ability);
        }
        if ability.hit.is_some() || ability.action == Timing::AfterAMiss {
            label.consequence = Consequence::Rolls;
        }
        label
    }

    fn odds(&self, actor: usize, target: usize, ability: &FlagonAbility) -> Option<String> {
        let (roll, armor) = self.to_hit(actor, target, ability)?;
        Some(format!("{} to hit", text::percent(roll.chance(armor, self.creatures[actor].ones()))))
    }
}
