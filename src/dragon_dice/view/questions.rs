//! A prompt in words: the question, and the facts that help with it.

use itertools::Itertools;

use super::labels::waiting_copies;
use super::{Words, hints, magic_screen, strengths};
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{EighthFace, Elements, Mastery};
use crate::dragon_dice::prospects::STEPS_IN_A_GAME;
use crate::dragon_dice::rules::{About, Army, Ask, Choice, Place, Role, State, Step, mastery};
use crate::dragon_dice::{orders, roster};
use crate::game::{Label, Question, Sort, Wording, text};

impl Words<'_> {
    pub fn question(&self, state: &State, ask: &Ask) -> Question {
        let (sort, asked) = self.asked(state, ask);
        let text = match ask.topic.source {
            None | Some(Source::Melee | Source::Missile | Source::Reinforce | Source::Retreat) => asked,
            Some(source) => format!("{}{asked}", source.lead()),
        };
        let secret = matches!(ask.topic.about, About::Armies | About::Transfer(_));
        let wording = Wording {
            text,
            details: self.details(state, ask),
            in_public: secret.then(|| "Check your three armies, which are secret until all are ready.".to_owned()),
            sort,
            sealed: secret
                || matches!(ask.topic.about, About::Force | About::Contest(_) | About::Prey(_) | About::Dispel),
            orders: orders::offered(state, ask),
            layout: None,
            explains_buttons: true,
            ready_answers: Vec::new(),
        };
        let budget = Budget::of(STEPS_IN_A_GAME);
        let label = |&choice: &Choice| Label {
            odds: hints::odds(state, ask, choice, &budget),
            warning: self.warning(state, ask, choice, &budget),
            ..self.label(state, ask, choice)
        };
        let mut question = ask.map(wording, label);
        match ask.topic.about {
            About::March { .. } => self.lay_out_march(ask, &state.quick_answers(ask), &mut question),
            About::Action(_) => self.lay_out_action(state, ask, &budget, &mut question),
            About::Reserves => self.lay_out_reserves(state, ask, &mut question),
            About::Spell => self.lay_out_magic(state, ask, &state.quick_answers(ask), &mut question),
            About::SpellTarget => magic_screen::rank_targets(state, ask, &mut question),
            _ => {}
        }
        number_twins(&mut question);
        question
    }

    fn asked(&self, state: &State, ask: &Ask) -> (Sort, String) {
        let (board, amount) = (self.board, amount_to_pick(ask));
        let other = |text: String| (Sort::Other, text);
        match ask.topic.about {
            About::Force => (Sort::Force, "Pick a starter force.".to_owned()),
            About::Armies => (Sort::Armies, "These are your armies. Keep them, or move dice between them.".to_owned()),
            About::Transfer(role) => other(format!("Which dice join the {role} army?")),
            About::Opening => (Sort::Opening, "Your Horde rolled best. Go first, or pick the Frontier?".to_owned()),
            About::Frontier => (Sort::Opening, "Pick the Frontier.".to_owned()),
            About::Placement(role) => other(format!("Where does your {role} army go?")),
            About::March { second } => {
                (Sort::March, format!("{} march: which army does what?", if second { "Second" } else { "First" }))
            }
            About::Action(army) => {
                // After Mire's roll the maneuver is still to come, so a command's answer for the action must wait.
                let sort = if ask.topic.source.is_some() { Sort::Other } else { Sort::Action };
                (sort, format!("What does your army at {} do now?", self.place(army.place)))
            }
            About::Target(_, kind) => (Sort::Target, format!("Which army is the target of your {kind}?")),
            About::Contest(army) => (
                Sort::Contest,
                format!("{} wants to maneuver at {}. Do you oppose it?", self.name(army.seat), self.place(army.place)),
            ),
            About::Direction(terrain) => {
                (Sort::Direction, format!("Your maneuver succeeds. Turn {} which way?", self.terrain(terrain)))
            }
            About::Castle => other("Which eighth face does it serve as?".to_owned()),
            About::Minor => other("Which minor terrain?".to_owned()),
            About::MinorAction => other("It shows its ID. Turn it to which action?".to_owned()),
            About::CounterAttack { foe, .. } => (Sort::Counter, format!("Counter-attack {}?", self.army(foe))),
            About::Casualties { army, damage } => (
                Sort::Casualties,
                format!("{damage} damage at {}. Pick {} health to lose.", self.place(army.place), ask.max),
            ),
            About::Reserves => (Sort::Reserves, "Reserve phase: move units, or end your turn.".to_owned()),
            About::Movers { from, to } => {
                (Sort::Movers, format!("Who goes from {} to {}? Pick {amount}.", self.place(from), self.place(to)))
            }
            About::Destination => other("Where to?".to_owned()),
            About::ItemsAlong(to) => (Sort::Usual, format!("Does an item go along to {}?", self.place(to))),
            About::ShedItem => (Sort::Usual, "Your army cannot carry all its items. Which is buried?".to_owned()),
            About::Victims { own: false } => other(format!("Pick {amount} to target.")),
            About::Victims { own: true } => (Sort::Usual, self.own_victims(ask, &amount)),
            About::Rollers => (Sort::Usual, format!("Pick {amount} to take part.")),
            About::Benched => (Sort::Usual, format!("Pick {amount} to sit out the roll.")),
            About::Reroll => (Sort::Usual, format!("Pick {amount} to roll again.")),
            About::Use(unit) => (Sort::Usual, format!("How does your {} use it?", board[unit].die)),
            About::NextSai => (Sort::Usual, "Which SAI acts next?".to_owned()),
            About::Doubled => (Sort::Usual, "Whose results are doubled?".to_owned()),
            About::Totals => (Sort::Usual, sharing_question(state)),
            About::EnemyArmy if ask.topic.source == Some(EighthFace::Temple.into()) => {
                other("Make an opponent bury one of their dead units, so that it cannot come back?".to_owned())
            }
            About::EnemyArmy => other("Against whom?".to_owned()),
            About::OwnArmy if matches!(state.steps().last(), Some(Step::GrowEach { .. })) => {
                (Sort::Usual, "Which army goes first? A unit that it promotes can then join another.".to_owned())
            }
            About::OwnArmy => (Sort::Usual, "Which of your armies?".to_owned()),
            About::Colour => other("Which element?".to_owned()),
            About::Attuned => other("Which unit's magic takes that element too?".to_owned()),
            About::Growth(army) => (Sort::Usual, format!("Strengthen your army at {}?", self.place(army.place))),
            About::Raise(army) => (Sort::Usual, format!("Bring back {amount} to {}.", self.place(army.place))),
            About::StandIn(unit) => {
                (Sort::Usual, format!("Your {} is dying. Swap it for a smaller dead unit?", board[unit].die))
            }
            About::Restore => (Sort::Usual, "What comes back from burial?".to_owned()),
            About::Negate => (Sort::Usual, "Do your Frostwings roll against this magic?".to_owned()),
            About::Spell if ask.only_confirms() => (Sort::Spell, "Cast your spells, or change the list.".to_owned()),
            About::Spell => (Sort::Spell, "Pick a spell. Nothing is cast until you say so.".to_owned()),
            About::SpellTarget => (Sort::SpellTarget, "On what?".to_owned()),
            About::Times(_) => (Sort::SpellTimes, "How many times?".to_owned()),
            About::Dispel => (Sort::Usual, "Which of your units try Dispel Magic against these spells?".to_owned()),
            About::DragonsFirst if ask.topic.source.is_some() => {
                (Sort::Usual, "Which comes first? Each takes whole units, and fire may bury its own.".to_owned())
            }
            About::DragonsFirst => (Sort::Usual, "Dragons threaten several of your armies. Where first?".to_owned()),
            About::Prey(dragon) => (Sort::Usual, format!("Which dragon does the {} attack?", board[dragon].die)),
            About::Dragon => (Sort::Usual, dragon_question(ask.topic.source).to_owned()),
            About::Summon => other("Which dragon comes?".to_owned()),
        }
    }

    fn own_victims(&self, ask: &Ask, amount: &str) -> String {
        let mut units = ask.offers.iter().filter_map(|offer| offer.choice.piece());
        if units.all(|unit| self.board[unit].place == Place::Dead) {
            format!("Pick {amount} of your dead units to be buried.")
        } else {
            format!("Pick {amount} of your own units as its target.")
        }
    }

    fn details(&self, state: &State, ask: &Ask) -> Vec<String> {
        let (board, seat) = (self.board, ask.seat);
        let mut details: Vec<String> = ask.topic.source.and_then(Source::text).map(str::to_owned).into_iter().collect();
        match (ask.topic.about, state.steps().last()) {
            (About::Armies | About::Transfer(_), _) => {
                let armies = board.mustered(seat);
                let army = |(role, dice): (Role, &Vec<_>)| {
                    let averages = strengths::average_results(dice, Elements::empty(), 3);
                    let good_at = if dice.is_empty() { String::new() } else { format!(" · averages {averages}") };
                    format!("{role} ({}): {}{good_at}", roster::points(dice), text::counted(dice))
                };
                details.extend(Role::ALL.into_iter().zip(&armies).map(army));
                details.extend(roster::army_faults(&armies, board[seat].size).into_iter().map(|(_, fault)| fault));
            }
            (About::Spell, Some(Step::Announce(list))) => details.extend(self.list_so_far(list)),
            (About::Reserves, _) => details.extend(self.danger_in_reserve(seat)),
            (About::Movers { from, to }, _) => {
                if to == Place::Reserve {
                    details.extend(self.danger_in_reserve(seat));
                }
                details.extend(self.leaving(Army { seat, place: from }).map(|warning| format!("⚠️ {warning}.")));
            }
            (About::NextSai, _) => details.extend(sai_order_details(state, ask)),
            (About::Growth(_), _) => {
                let planned = state.draft(seat).filter(|(topic, _)| *topic == ask.topic);
                details.extend(planned.map(|(_, choice)| format!("✓ {}", self.label(state, ask, choice).text)));
            }
            _ => {}
        }
        details
    }
}

/// Dice of one name that differ in something unseen, such as an effect on one, still need labels of their own.
fn number_twins(question: &mut Question) {
    for at in (0..question.offers.len()).rev() {
        let offer = &question.offers[at];
        let twins =
            question.offers[..usize::from(offer.like)].iter().filter(|other| other.choice.text == offer.choice.text);
        let number = 1 + twins.unique_by(|other| other.like).count();
        if number > 1 {
            question.offers[at].choice.text = format!("{} #{number}", offer.choice.text);
        }
    }
}

/// `one`, `3 health`, `up to 2`.
fn amount_to_pick(ask: &Ask) -> String {
    if ask.is_single() {
        return "one".to_owned();
    }
    let bound = if ask.min == ask.max { "" } else { "up to " };
    let measure = if ask.offers.iter().any(|offer| offer.weight > 1) { " health" } else { "" };
    format!("{bound}{}{measure}", ask.max)
}

fn sharing_question(state: &State) -> String {
    match state.rolls().last().map_or(0, |roll| roll.threat) {
        0 => "Share out your results.".to_owned(),
        threat => format!("Share out your results. You face {threat} damage."),
    }
}

fn dragon_question(source: Option<Source>) -> &'static str {
    let Some(Source::Sai(sai)) = source else { return "Which dragon?" };
    match mastery(sai) {
        Some(Mastery::Slay) => "Which dragon do you slay?",
        Some(Mastery::Tame) => "Which dragon do you tame?",
        Some(Mastery::Control) => "Which dragon do you control?",
        None => "Which dragon?",
    }
}

/// What each SAI on offer does, and what becomes of the others.
fn sai_order_details(state: &State, ask: &Ask) -> Vec<String> {
    let sais = ask.offers.iter().filter_map(|offer| match offer.choice {
        Choice::Sai { sai, .. } | Choice::OneSai { sai, .. } => Some(sai),
        _ => None,
    });
    let mut details = vec!["The rest follow, and find only what it leaves.".to_owned()];
    for sai in sais.unique() {
        let (xs, text) = (waiting_copies(state, sai), Source::Sai(sai).text().unwrap_or_default());
        let x = match xs[..] {
            [x] => format!("X is {x}"),
            _ => format!("X is {} together, or {} apart", xs.iter().sum::<u16>(), text::listed(&xs, "and")),
        };
        details.push(format!("{sai} ({x}): {text}"));
    }
    details
}
