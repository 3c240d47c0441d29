//! A duel's prompt in words, and where each choice goes on its screen.

use itertools::Itertools;

use super::ability::{Crest, DungeonAbility};
use super::field::{Net, Square, rival};
use super::nudge::NetNudge;
use super::offers::DuelChoice;
use super::piece::Reaction;
use super::rules::{Duel, DuelStep, MOST_SUMMONS};
use crate::game::menu::PAGE;
use crate::game::{Consequence, Label, Question, ScreenWords, Seat, Shown, Sort, Verb, Wording, text};

/// The commands that get a button. The rest are in a list.
const ON_BUTTONS: usize = 3;

fn declining(text: &str) -> Label {
    Label { consequence: Consequence::Declines, ..Label::new(text, &[Verb::Pass]) }
}

fn nudge_label(nudge: NetNudge) -> Label {
    let (text, short, row) = match nudge {
        NetNudge::Left => ("Slide left", "←", 0),
        NetNudge::Up => ("Slide up", "↑", 0),
        NetNudge::Down => ("Slide down", "↓", 0),
        NetNudge::Right => ("Slide right", "→", 0),
        NetNudge::Turn => ("Turn", "↻ Turn", 1),
        NetNudge::Flip => ("Flip", "⇄ Flip", 1),
        NetNudge::Shape => ("Next shape", "Next shape", 1),
    };
    Label { short: Some(short.to_owned()), shown: Shown::InRow(row, nudge as usize), ..Label::shortcut(text) }
}

/// The most pressing get buttons. A crowded list loses shortcuts first, since other choices do the same.
fn lay_out_commands(question: &mut Question) {
    let mut labels = question.offers.iter_mut().map(|offer| &mut offer.choice).collect_vec();
    labels.retain(|label| label.consequence != Consequence::EndsTurn);
    labels.sort_by_key(|label| (label.warning.is_some(), label.rank));
    let mut room_for_shortcuts = PAGE.saturating_sub(labels.iter().filter(|label| label.shortcut.is_none()).count());
    let mut listed = 0;
    for (place, label) in labels.into_iter().enumerate() {
        if place < ON_BUTTONS {
            label.shown = Shown::InRow(place, 0);
        } else if label.shortcut.is_some() && room_for_shortcuts == 0 {
            label.shown = Shown::Nowhere;
        } else if listed < PAGE {
            room_for_shortcuts -= usize::from(label.shortcut.is_some());
            listed += 1;
            label.shown = Shown::InList(place);
        }
    }
}

impl Duel {
    pub(super) fn worded(&self, seat: Seat) -> Option<Question> {
        let prompt = self.prompt_for(seat)?;
        let adjustable =
            |choice: DuelChoice| if let DuelChoice::Adjust(net) = choice { Some(net) } else { None::<Net> };
        let sheet = prompt.offers.iter().filter_map(|offer| adjustable(offer.choice)).collect_vec();
        let word = |&choice: &DuelChoice| Label { key: choice.key(), ..self.label(choice, &sheet) };
        let mut question = prompt.map(self.wording(seat), word);
        if *self.step() == DuelStep::Command {
            lay_out_commands(&mut question);
            question.add_small_print();
        }
        Some(question)
    }

    pub(super) fn name_on(&self, square: Square) -> String {
        match self.piece(square) {
            Some(piece) => piece.name(),
            None => "the Die Master".to_owned(),
        }
    }

    fn wording(&self, seat: Seat) -> Wording {
        let side = self.side(self.active);
        let crests = format!("Your crests: {}.", self.crest_list(seat));
        let asking = |sort: Sort, text: String, detail: String| Wording {
            sort,
            text,
            details: vec![detail],
            ..Wording::default()
        };
        let laid_out = |list: &'static str, in_full: &'static str| Some(ScreenWords { list, in_full });
        match *self.step() {
            DuelStep::ChooseDice => {
                let detail = if self.can_ever_summon(seat) {
                    "Each button has its chance to summon. The list gives level, type and HP/ATK/DEF."
                } else {
                    "You can summon no more, so roll for crests."
                };
                let text = "Which three dice do you roll?".to_owned();
                Wording { ready_answers: self.ready_trios(), ..asking(Sort::Dice, text, detail.to_owned()) }
            }
            DuelStep::ChooseSummon(_) => {
                let left = text::plural(MOST_SUMMONS.saturating_sub(side.summoned.len()) as u64, "summon");
                let detail = format!("You have {left} left. The numbers are HP/ATK/DEF.");
                Wording { explains_buttons: true, ..asking(Sort::Summon, "Which do you summon?".to_owned(), detail) }
            }
            DuelStep::ChooseSite(die) => {
                let text = format!("Where does {} unfold?", side.pool[die].name);
                let detail = "Lay one as it is, or tap its ↻ to turn, flip and slide it first.".to_owned();
                Wording { layout: laid_out("Pick its square", "Pick its square"), ..asking(Sort::Site, text, detail) }
            }
            DuelStep::PreviewNet(die, net) => {
                let text = format!("{} would stand on {}.", side.pool[die].name, net[0]);
                let detail =
                    "Each button goes to the nearest place where its six squares fit. A dot has none.".to_owned();
                Wording { layout: laid_out("Other shapes", "Other shapes"), ..asking(Sort::Net, text, detail) }
            }
            DuelStep::Command => Wording {
                sort: Sort::Command,
                text: "What do your monsters do?".to_owned(),
                details: [crests].into_iter().chain(self.futile_attacks()).collect(),
                layout: laid_out("Other moves", "Every move"),
                ..Wording::default()
            },
            DuelStep::ChooseSquare(from) => {
                asking(Sort::Square, format!("Where does {} go?", self.name_on(from)), crests)
            }
            DuelStep::AnswerAttack { target, power, .. } => {
                asking(Sort::Reply, format!("How does {} meet an attack of {power}?", self.name_on(target)), crests)
            }
        }
    }

    fn label(&self, choice: DuelChoice, sheet: &[Net]) -> Label {
        let number = |net: Net| sheet.iter().position(|shown| *shown == net);
        match (self.step(), choice) {
            (DuelStep::ChooseDice, DuelChoice::Die(die)) => self.die_label(die, &[Verb::Roll]),
            (_, DuelChoice::Die(die)) => self.die_label(die, &[Verb::Summon]),
            (&DuelStep::ChooseSquare(from), DuelChoice::Square(to)) => self.square_label(from, to),
            (_, DuelChoice::Square(site)) => Label::new(site.to_string(), &[Verb::Summon]),
            (_, DuelChoice::Lay(net)) => {
                let place = format!("on {}, reaching {}", net[0], self.tip(net));
                match number(net) {
                    Some(at) => Label {
                        short: Some(format!("Lay {}", at + 1)),
                        shown: Shown::InRow(0, at),
                        ..Label::shortcut(format!("Lay {}: {place}", at + 1))
                    },
                    None => Label { shown: Shown::Nowhere, ..Label::shortcut(format!("Lay it {place}")) },
                }
            }
            (_, DuelChoice::Adjust(net)) => {
                let at = number(net).unwrap_or_default();
                let label = Label::shortcut(format!("Adjust {}", at + 1));
                Label {
                    short: Some(format!("↻ {}", at + 1)),
                    shown: Shown::InRow(1, at),
                    consequence: Consequence::Declines,
                    ..label
                }
            }
            (&DuelStep::PreviewNet(_, shown), DuelChoice::Nudged(nudge, net)) if net == shown => {
                Label { short: Some("·".to_owned()), consequence: Consequence::Declines, ..nudge_label(nudge) }
            }
            (_, DuelChoice::Nudged(nudge, _)) => Label { consequence: Consequence::Declines, ..nudge_label(nudge) },
            (_, DuelChoice::Shape(net)) => {
                Label { shown: Shown::Nowhere, ..Label::new(format!("Shape: {}", net[1..].iter().join(" ")), &[]) }
            }
            (_, DuelChoice::Confirm) => {
                Label { shown: Shown::InRow(2, 0), ..Label::new("Lay it here", &[Verb::Summon, Verb::Confirm]) }
            }
            (DuelStep::ChooseSummon(_), DuelChoice::Back) => declining("Summon nothing"),
            (DuelStep::PreviewNet(..), DuelChoice::Back) => Label {
                short: Some("Back to the sheet".to_owned()),
                shown: Shown::InRow(2, 1),
                ..declining("Another square")
            },
            (_, DuelChoice::Back) => declining("Stay"),
            (_, DuelChoice::Move(from)) => {
                let text = format!("Move {}", self.name_on(from));
                let also = self.piece(from).map(|piece| self.letters(piece)).unwrap_or_default();
                let rank = 500 + self.squares_to_go(from);
                Label { rank, also, short: Some(format!("{text}…")), ..Label::new(text, &[Verb::Move]) }
            }
            (_, DuelChoice::Walk { from, to }) => {
                let rank = 400 + self.squares_to_go(to);
                let label = Label::shortcut(format!("Advance {} to {to}", self.name_on(from)));
                Label { rank, ..label }.with_facts(&[self.price_in_words(from, to)])
            }
            (_, DuelChoice::Attack { attacker, target, extra }) => {
                let fury = if extra > 0 { format!(", +{}", 10 * extra) } else { String::new() };
                let text = format!("{} attacks {}{fury}", self.name_on(attacker), self.name_on(target));
                self.attack_label(Label::new(text, &[Verb::Attack]), attacker, target, extra)
            }
            (_, DuelChoice::Charge { from, via, target }) => {
                let text = format!("{} moves to {via} and attacks {}", self.name_on(from), self.name_on(target));
                let label = self.attack_label(Label::shortcut(text), from, target, 0);
                let facts =
                    format!("{}, {}", self.price_in_words(from, via), label.odds.as_deref().unwrap_or_default());
                Label {
                    short: Some(format!("{} → attack {}", self.name_on(from), self.name_on(target))),
                    note: Some(facts.clone()),
                    small_print: Some(facts),
                    odds: None,
                    rank: label.rank + usize::from(self.price(from, via)),
                    ..label
                }
            }
            (_, DuelChoice::Use { user, target }) => {
                let gist = self.piece(user).and_then(|user| user.die.ability).map(DungeonAbility::gist);
                let label = Label::new(format!("Ability of {} on {}", self.name_on(user), self.name_on(target)), &[]);
                Label { rank: 200, ..label }.with_facts(gist.as_slice())
            }
            (_, DuelChoice::React(reaction)) => self.reaction_label(reaction),
            (_, DuelChoice::EndTurn) => Label::end_turn(),
        }
    }

    fn die_label(&self, at: usize, verbs: &'static [Verb]) -> Label {
        let die = &self.side(self.active).pool[at];
        let note = match (self.step(), die.ability) {
            (DuelStep::ChooseDice, _) => Some(die.note()),
            (_, ability) => ability.map(DungeonAbility::text),
        };
        Label { odds: Some(die.in_short()), note, ..Label::new(&die.name, verbs) }
    }

    /// The foremost monsters get the buttons.
    fn squares_to_go(&self, from: Square) -> usize {
        from.distance(Square::master_of(rival(self.active))).into()
    }

    fn price_in_words(&self, from: Square, to: Square) -> String {
        format!("{} {}", self.price(from, to), Crest::Movement)
    }

    fn price(&self, from: Square, to: Square) -> u8 {
        self.piece(from).and_then(|mover| self.move_cost(mover, to)).unwrap_or(0)
    }

    fn square_label(&self, from: Square, to: Square) -> Label {
        let mut label = Label::new(format!("{to} (costs {})", self.price(from, to)), &[Verb::Move]);
        match self.piece(to) {
            Some(item) if item.is_harmful() => {
                label.warning = Some(format!("{}. {}", item.die.name, item.die.ability_text().trim_end_matches('.')));
            }
            Some(item) => label.odds = Some(item.die.name.clone()),
            None => {}
        }
        label
    }

    fn reaction_label(&self, reaction: Reaction) -> Label {
        let mut label = match reaction {
            Reaction::Guard => Label::new("Guard", &[]),
            Reaction::Ward => Label::new("Ward", &[]),
            Reaction::None => declining("Take it"),
        };
        if let DuelStep::AnswerAttack { target, power, .. } = *self.step()
            && let Some(target) = self.piece(target)
        {
            label.odds = Some(match target.losses(power, reaction) {
                (lost, _) if lost >= target.hp => "it is destroyed".to_owned(),
                (_, recoil @ 1..) => format!("the attacker loses {recoil} HP"),
                (lost, _) => format!("lose {lost} HP"),
            });
        }
        label
    }
}
