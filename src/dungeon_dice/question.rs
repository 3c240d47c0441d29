//! A duel's prompt in words.

use itertools::Itertools;

use super::field::Square;
use super::offers::DuelChoice;
use super::piece::Reaction;
use super::rules::{Duel, DuelStep};
use super::set::{DungeonDie, summon_chance};
use super::view::named;
use crate::game::{Consequence, Label, Question, Seat, Sort, Verb, Wording, text};

fn label(text: impl Into<String>, verbs: &'static [Verb]) -> Label {
    Label { text: text.into(), verbs, ..Label::default() }
}

fn declining(text: &str) -> Label {
    Label { consequence: Consequence::Declines, ..label(text, &[Verb::Pass]) }
}

fn summon_chances(pool: &[DungeonDie]) -> String {
    let of_level = |level: u8| {
        let (three, two) = (text::percent(summon_chance(&[level; 3])), text::percent(summon_chance(&[level; 2])));
        format!("level {level}: {three} with three, {two} with two")
    };
    format!("To summon, {}", pool.iter().map(|die| die.level).sorted().dedup().map(of_level).join("; "))
}

impl Duel {
    pub(super) fn worded(&self, seat: Seat) -> Option<Question> {
        let prompt = self.prompt_for(seat)?;
        Some(prompt.map(self.wording(seat), |&choice| Label { key: choice.key(), ..self.label(choice) }))
    }

    fn name_on(&self, square: Square) -> String {
        match self.piece(square) {
            Some(piece) => named(piece),
            None => "the Die Master".to_owned(),
        }
    }

    fn wording(&self, seat: Seat) -> Wording {
        let pool = &self.side(self.active).pool;
        let mut details = vec![format!("Your crests: {}", self.crest_list(seat))];
        let (sort, text) = match *self.step() {
            DuelStep::ChooseDice => {
                details.push(summon_chances(pool));
                (Sort::Dice, "Pick three dice to roll.".to_owned())
            }
            DuelStep::ChooseSummon(_) => (Sort::Summon, "You may summon one of these.".to_owned()),
            DuelStep::ChooseSite(die) => {
                let name = &pool[die].name;
                (
                    Sort::Site,
                    format!("Where should {name} stand? The dots are legal, and the first choices reach furthest."),
                )
            }
            DuelStep::PreviewNet(_, net) => {
                let squares = net.iter().join(" ");
                (Sort::Net, format!("The dungeon would cover {squares}. Lay it so, or try another shape."))
            }
            DuelStep::Command => (Sort::Command, "Move, attack, use an ability, or end your turn.".to_owned()),
            DuelStep::ChooseSquare(from) => (Sort::Square, format!("Where does {} go?", self.name_on(from))),
            DuelStep::AnswerAttack { attacker, target, power } => {
                let (attacker, target) = (self.name_on(attacker), self.name_on(target));
                (Sort::Reply, format!("{attacker} attacks your {target} with a power of {power}."))
            }
        };
        Wording { text, details, sort, ..Wording::default() }
    }

    fn label(&self, choice: DuelChoice) -> Label {
        match (self.step(), choice) {
            (DuelStep::ChooseDice, DuelChoice::Die(die)) => self.die_label(die, &[Verb::Roll]),
            (_, DuelChoice::Die(die)) => self.die_label(die, &[Verb::Summon]),
            (&DuelStep::ChooseSquare(from), DuelChoice::Square(to)) => {
                let cost = self.piece(from).and_then(|mover| self.move_cost(mover, to)).unwrap_or(0);
                label(format!("{to} (costs {cost})"), &[Verb::Move])
            }
            (_, DuelChoice::Square(site)) => label(site.to_string(), &[Verb::Summon]),
            (_, DuelChoice::Shape(net)) => label(format!("Shape: {}", net[1..].iter().join(" ")), &[]),
            (_, DuelChoice::Confirm) => label("Lay it here", &[Verb::Summon, Verb::Confirm]),
            (DuelStep::ChooseSummon(_), DuelChoice::Back) => declining("Summon nothing"),
            (DuelStep::PreviewNet(..), DuelChoice::Back) => declining("Another square"),
            (_, DuelChoice::Back) => declining("Stay"),
            (_, DuelChoice::Move(from)) => label(format!("Move {}", self.name_on(from)), &[Verb::Move]),
            (_, DuelChoice::Attack { attacker, target, extra }) => {
                let fury = if extra > 0 { format!(", +{}", 10 * extra) } else { String::new() };
                label(format!("{} attacks {}{fury}", self.name_on(attacker), self.name_on(target)), &[Verb::Attack])
            }
            (_, DuelChoice::Use { user, target }) => Label {
                note: self.piece(user).map(|user| user.die.ability_text()),
                ..label(format!("Ability of {} on {}", self.name_on(user), self.name_on(target)), &[])
            },
            (_, DuelChoice::React(reaction)) => self.reaction_label(reaction),
            (_, DuelChoice::EndTurn) => {
                Label { consequence: Consequence::EndsTurn, ..label("End turn", &[Verb::Pass, Verb::End]) }
            }
        }
    }

    fn die_label(&self, at: usize, verbs: &'static [Verb]) -> Label {
        let die = &self.side(self.active).pool[at];
        Label { note: Some(die.summary()), ..label(&die.name, verbs) }
    }

    fn reaction_label(&self, reaction: Reaction) -> Label {
        let mut label = match reaction {
            Reaction::Guard => label("Guard", &[]),
            Reaction::Ward => label("Ward", &[]),
            Reaction::None => declining("Take it"),
        };
        if let DuelStep::AnswerAttack { target, power, .. } = *self.step()
            && let Some(target) = self.piece(target)
        {
            let (lost, _) = target.losses(power, reaction);
            label.odds = Some(format!("lose {lost} HP"));
        }
        label
    }
}
