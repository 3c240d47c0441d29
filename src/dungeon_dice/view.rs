//! Dungeon Dice Monsters in words.

use enumset::EnumSet;
use itertools::Itertools;

use super::field::{COLUMNS, ROWS, Square};
use super::pieces::{Piece, Reply};
use super::rules::{Choice, Duel, Event, MOST_SUMMONS, Step};
use super::set::{Crest, Die, summon_chance};
use crate::game::{Consequence, Label, Line, Question, Rollable, Seat, Sheet, Sort, Story, Verb, Wording, text};

fn named(piece: &Piece) -> String {
    format!("{} ({})", piece.die.name, piece.at)
}

pub fn die_sheet(die: &Die) -> Sheet {
    let faces = format!("Faces: {} summon, {}", 5 - die.level, String::from(die.crests.clone()));
    let lines = [text::capitalized(&die.summary()), faces].into_iter().chain(die.ability.map(|ability| ability.text()));
    Sheet { lines: lines.map(Line::plain).collect(), ..Sheet::titled(&die.name) }
}

pub(super) fn tell(events: &[Event], names: &[String], story: &mut Story) {
    for event in events {
        let line = match event {
            Event::TurnBegan(turn, seat) => {
                story.new_turn = true;
                Line::heading(format!("Turn {turn}: {}", seat.name(names)))
            }
            Event::Previewed => {
                story.preview = true;
                continue;
            }
            Event::Rolled(seat, dice) => {
                let chance = text::percent(summon_chance(&dice.iter().map(|(die, _)| die.level).collect_vec()));
                let faces =
                    dice.iter().map(|(die, face)| format!("{}: {}", die.name, die.face_name(*face))).join(" · ");
                Line::plain(format!("{} rolls, with a chance of {chance} to summon. {faces}", seat.name(names)))
            }
            Event::NoRoom => Line::plain("No net fits on the field, so the summon is lost."),
            Event::Summoned(piece) => {
                Line::strong(format!("{} summons {}: {}.", piece.owner.name(names), named(piece), piece.die.summary()))
            }
            Event::Moved { piece, to, cost } => {
                Line::plain(format!("{} moves to {to}, for {cost} movement.", named(piece)))
            }
            Event::Attacked { attacker, target, power } => {
                Line::strong(format!("{} attacks {} with a power of {power}.", named(attacker), named(target)))
            }
            Event::Replied(Reply::None) => continue,
            Event::Replied(reply) => {
                Line::plain(if *reply == Reply::Guard { "It guards." } else { "It uses its ward." })
            }
            Event::Hurt { piece, left: 0, .. } => Line::strong(format!("{} is destroyed.", named(piece))),
            Event::Hurt { piece, amount, left } => {
                Line::plain(format!("{} loses {amount} HP, and has {left}.", named(piece)))
            }
            Event::Ability { user, on } => {
                let on = on.as_ref().map(|target| format!(" on {}", named(target))).unwrap_or_default();
                Line::plain(format!(
                    "{} acts{on}. {}",
                    named(user),
                    user.die.ability.map(|ability| ability.text()).unwrap_or_default()
                ))
            }
            Event::MasterHit { attacker, left } => Line::strong(format!(
                "{} hits the Die Master, which has {} left.",
                named(attacker),
                text::plural(*left, "life point")
            )),
            Event::SetComplete => Line::strong("The five-part set is complete."),
            Event::DeadPosition => {
                Line::strong("The position is dead. Life points decide it, then monsters summoned, then their levels.")
            }
        };
        story.headlines.extend((line.tone == crate::game::Tone::Strong).then(|| line.text.clone()));
        story.lines.push(line);
    }
}

impl Duel {
    pub(super) fn crest_list(&self, seat: Seat) -> String {
        EnumSet::<Crest>::all().iter().map(|crest| format!("{} {crest}", self.crests(seat, crest))).join(", ")
    }

    pub(super) fn stats(&self, piece: &Piece) -> String {
        if piece.is_monster() {
            format!("HP {}/{}, ATK {}, DEF {}", piece.hp, piece.die.hp, self.atk(piece), piece.die.def)
        } else {
            "item".to_owned()
        }
    }

    /// The rows that have dungeon, each as runs of squares.
    fn dungeon_list(&self, seat: Seat) -> String {
        let own = self
            .field
            .squares()
            .filter(|(owner, _)| *owner == seat)
            .map(|(_, square)| square)
            .sorted_by_key(|square| (square.1, square.0));
        let runs = own.map(|square| (square, square)).coalesce(|run, next| {
            if (run.1.0 + 1, run.1.1) == (next.0.0, next.0.1) { Ok((run.0, next.1)) } else { Err((run, next)) }
        });
        runs.map(|(first, last)| if first == last { first.to_string() } else { format!("{first}–{last}") }).join(" ")
    }

    pub(super) fn sheet(&self, names: &[String]) -> Sheet {
        let mut sheet = Sheet::titled(format!("Turn {}: {}", self.turn, self.active.name(names)));
        let obstacles = (!self.field.obstacles.is_empty())
            .then(|| format!(" · obstacles on {}", text::listed(&self.field.obstacles, "and")));
        sheet.footer =
            format!("Dungeon Dice Monsters · a1 to {}{}", Square(COLUMNS - 1, ROWS - 1), obstacles.unwrap_or_default());
        for seat in Seat::first(2) {
            let side = self.side(seat);
            let piece = |piece: &Piece| {
                Line::plain(format!(
                    "{}: {}. {}",
                    named(piece),
                    self.stats(piece),
                    piece.die.ability.map(|ability| ability.text()).unwrap_or_default()
                ))
            };
            let facts = [
                format!(
                    "Die Master on {}. Summons: {} of {MOST_SUMMONS}.",
                    Square::master_of(seat),
                    side.summoned.len()
                ),
                format!("Crests: {}", self.crest_list(seat)),
            ];
            let dungeon =
                (!side.summoned.is_empty()).then(|| Line::detail(format!("Dungeon: {}", self.dungeon_list(seat))));
            let lines = facts
                .into_iter()
                .map(Line::plain)
                .chain(self.pieces.iter().filter(|piece| piece.owner == seat).map(piece))
                .chain(dungeon);
            sheet.section(format!("{}: {}", seat.name(names), text::plural(side.life, "life point")), lines);
        }
        sheet
    }

    pub(super) fn worded(&self, seat: Seat) -> Option<Question> {
        let prompt = self.prompt_for(seat)?;
        let (pool, at) = (&self.side(self.active).pool, |square: Square| {
            self.piece(square).map_or("the Die Master".to_owned(), named)
        });
        let mut details = vec![format!("Your crests: {}", self.crest_list(seat))];
        let (sort, text) = match *self.step() {
            Step::ChooseDice => {
                let chance = |level: u8| {
                    format!(
                        "level {level}: {} with three, {} with two",
                        text::percent(summon_chance(&[level; 3])),
                        text::percent(summon_chance(&[level; 2]))
                    )
                };
                details.push(format!(
                    "To summon, {}",
                    pool.iter().map(|die| die.level).sorted().dedup().map(chance).join("; ")
                ));
                (Sort::Dice, "Pick three dice to roll.".to_owned())
            }
            Step::ChooseSummon(_) => (Sort::Summon, "You may summon one of these.".to_owned()),
            Step::ChooseSite(die) => (
                Sort::Site,
                format!(
                    "Where should {} stand? The dots are legal, and the first choices reach furthest.",
                    pool[die].name
                ),
            ),
            Step::PreviewNet(_, net) => (
                Sort::Net,
                format!("The dungeon would cover {}. Lay it so, or try another shape.", net.iter().join(" ")),
            ),
            Step::Command => (Sort::Command, "Move, attack, use an ability, or end your turn.".to_owned()),
            Step::ChooseSquare(from) => (Sort::Square, format!("Where does {} go?", at(from))),
            Step::AnswerAttack { attacker, target, power } => {
                (Sort::Reply, format!("{} attacks your {} with a power of {power}.", at(attacker), at(target)))
            }
        };
        Some(prompt.map(Wording { text, details, sort, ..Wording::default() }, |&choice| {
            let mut label = Label { key: choice.key(), ..Label::default() };
            let (text, verbs): (String, &[Verb]) = match (self.step(), choice) {
                (step, Choice::Die(die)) => {
                    label.note = Some(pool[die].summary());
                    (pool[die].name.clone(), if *step == Step::ChooseDice { &[Verb::Roll] } else { &[Verb::Summon] })
                }
                (&Step::ChooseSquare(from), Choice::Square(to)) => {
                    let cost = self.piece(from).and_then(|mover| self.move_cost(mover, to)).unwrap_or(0);
                    (format!("{to} (costs {cost})"), &[Verb::Move])
                }
                (_, Choice::Square(square)) => (square.to_string(), &[Verb::Summon]),
                (_, Choice::Shape(net)) => (format!("Shape: {}", net[1..].iter().join(" ")), &[]),
                (_, Choice::Confirm) => ("Lay it here".to_owned(), &[Verb::Summon, Verb::Confirm]),
                (Step::ChooseSummon(_), Choice::Back) => ("Summon nothing".to_owned(), &[Verb::Pass]),
                (_, Choice::Back) => (
                    if matches!(self.step(), Step::PreviewNet(..)) { "Another square" } else { "Stay" }.to_owned(),
                    &[Verb::Pass],
                ),
                (_, Choice::Move(from)) => (format!("Move {}", at(from)), &[Verb::Move]),
                (_, Choice::Attack { attacker, target, extra }) => {
                    let fury = if extra > 0 { format!(", +{}", 10 * extra) } else { String::new() };
                    (format!("{} attacks {}{fury}", at(attacker), at(target)), &[Verb::Attack])
                }
                (_, Choice::Use { user, target }) => {
                    label.note = self.piece(user).and_then(|user| user.die.ability).map(|ability| ability.text());
                    (format!("Ability of {} on {}", at(user), at(target)), &[])
                }
                (&Step::AnswerAttack { target, power, .. }, Choice::Reply(reply)) => {
                    label.odds =
                        self.piece(target).map(|target| format!("lose {} HP", Self::losses(target, power, reply).0));
                    if reply == Reply::None {
                        ("Take it".to_owned(), &[Verb::Pass])
                    } else {
                        (format!("{reply:?}"), &[])
                    }
                }
                _ => ("End turn".to_owned(), &[Verb::Pass, Verb::End]),
            };
            let consequence = if choice == Choice::EndTurn {
                Consequence::EndsTurn
            } else if verbs == [Verb::Pass] {
                Consequence::Declines
            } else {
                Consequence::Slight
            };
            Label { text, verbs, consequence, ..label }
        }))
    }
}
