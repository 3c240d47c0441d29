//! Flagon Dice in words and as a picture.

use itertools::Itertools;

use super::adventure::{Adventure, Event};
use super::book::{Ability, Action, Effect, Kind, Stat, Target};
use super::creature::Creature;
use super::fight::{Choice, Step};
use crate::game::art::{Canvas, FAINT, GOLD, GROUND, Grid, INK, Pen, SEAT_COLOURS, WIDTH};
use crate::game::{Consequence, Label, Line, Picture, Question, Seat, Sheet, Sort, Story, Tone, Verb, Wording, text};

fn describe(ability: &Ability) -> String {
    let effect = |effect: &Effect| match *effect {
        Effect::Damage(roll) => format!("{roll} damage"),
        Effect::Heal(roll) => format!("heals {roll}"),
        Effect::Change { stat: Stat::RerollOnes, .. } => "rerolls 1s".to_owned(),
        Effect::Change { stat, by } if ability.kind == Kind::Always => format!("{by:+} {stat}"),
        Effect::Change { stat, by } => format!("{by:+} {stat} for {}", text::plural(ability.rounds, "round")),
        Effect::Push(spaces) => format!("pushes {spaces}"),
        Effect::Dash(spaces) => format!("{spaces} more spaces this turn"),
        Effect::Hazard(roll) => format!("its space burns for {roll}, {}", text::plural(ability.rounds, "round")),
    };
    let when = match (ability.kind, ability.action) {
        (Kind::Always, _) => "Always".to_owned(),
        (_, Action::Automatic) => "Each turn".to_owned(),
        (_, Action::AfterAMiss) => "Item: rolls a missed attack again".to_owned(),
        (Kind::Other, action) => format!("{action:?}"),
        (kind, action) => format!("{kind}, {action:?}"),
    };
    let costs = [(ability.mana, "Mana"), (ability.health, "Health")]
        .into_iter()
        .filter(|cost| cost.0 > 0)
        .map(|(cost, name)| format!("{cost} {name}"));
    let reach = (ability.target != Target::Own)
        .then(|| format!("{}Range {}", if ability.target == Target::Enemies { "all in " } else { "" }, ability.range));
    [when]
        .into_iter()
        .chain(costs)
        .chain(reach)
        .chain(ability.hit.map(|dice| format!("{dice}d6 to hit")))
        .chain(ability.effects.iter().map(effect))
        .join("; ")
}

fn vitals(creature: &Creature) -> String {
    let mana = if creature.class.mana > 0 {
        format!(", Mana {}/{}", creature.mana, creature.stat(Stat::MaxMana))
    } else {
        Default::default()
    };
    let (armor, speed, downed) =
        (creature.stat(Stat::Armor), creature.stat(Stat::Speed), if creature.downed { ", Downed" } else { "" });
    format!("Health {}/{}{mana}, Armor {armor}, Speed {speed}{downed}", creature.health, creature.stat(Stat::MaxHealth))
}

pub fn character_sheet(creature: &Creature) -> Sheet {
    let skills = creature.class.skills.iter().map(|(skill, points)| format!("{skill} {points}")).join(", ");
    let lines = [creature.class.role.clone(), vitals(creature), format!("Skills: {skills}")];
    let mut sheet = Sheet {
        lines: lines.map(Line::plain).into(),
        ..Sheet::titled(format!("{}, {}", creature.name, creature.class.name))
    };
    sheet.section(
        "Attacks, abilities and items",
        creature.moves().iter().map(|ability| Line::plain(format!("{}: {}", ability.name, describe(ability)))),
    );
    sheet
}

pub(super) fn tell(events: &[Event], story: &mut Story) {
    for event in events {
        let line = match event {
            Event::Joined(hero) => Line::plain(format!("{} the {}: {}.", hero.name, hero.class.name, vitals(hero))),
            Event::Checked { who, skill, rolled, chance, passed } => Line::plain(format!(
                "{who} tries {skill}, with a chance of {}: {rolled}. {}",
                text::percent(*chance),
                if *passed { "Success!" } else { "Failure." }
            )),
            Event::PartyChecked(passed) => {
                Line::strong(if *passed { "The party succeeds." } else { "The party fails." })
            }
            Event::Rested => Line::strong("The party rests. All Health and Mana come back."),
            Event::FightBegan { heroes_first } => {
                story.preview = true;
                Line::heading(format!(
                    "A fight begins. The {} first.",
                    if *heroes_first { "party goes" } else { "enemies go" }
                ))
            }
            Event::TurnBegan { who, round, is_hero } => {
                story.new_turn |= is_hero;
                Line::heading(format!("Round {round}: {who}"))
            }
            Event::Moved { who, to } => Line::plain(format!("{who} is now on {to}.")),
            Event::Used { who, what } => Line::strong(format!("{who} uses {what}.")),
            Event::Attacked { target, rolled, armor, chance } => Line::plain(format!(
                "To hit {target}, Armor {armor}, with a chance of {}: {rolled}. {}",
                text::percent(*chance),
                if rolled.result >= *armor { "A hit!" } else { "A miss." }
            )),
            Event::Damaged { who, rolled, left } => {
                Line::plain(format!("{who} takes {rolled} damage, and has {left} Health."))
            }
            Event::Healed { who, rolled, left } => Line::plain(format!("{who} heals {rolled}, and has {left} Health.")),
            Event::Changed { who, stat, by, rounds } => {
                Line::plain(format!("{who} has {by:+} {stat} for {}.", text::plural(*rounds, "round")))
            }
            Event::Hazard { at, rounds } => {
                Line::plain(format!("The space {at} burns for {}.", text::plural(*rounds, "round")))
            }
            Event::Downed(who) => Line::strong(format!("{who} is Downed.")),
            Event::Raised(who) => Line::strong(format!("{who} is back up.")),
            Event::FightOver(won) => Line::heading(format!(
                "Fight over.{}",
                won.map_or("", |won| if won {
                    " The party wins."
                } else {
                    " The party is Downed, and must fall back."
                })
            )),
            Event::Overridden(what) => Line::strong(format!("The game master {what}.")),
        };
        story.headlines.extend((line.tone == Tone::Strong).then(|| line.text.clone()));
        story.lines.push(line);
    }
}

impl Adventure {
    fn present(&self) -> impl Iterator<Item = &Creature> {
        self.creatures.iter().filter(|creature| creature.seat.is_some() || !creature.downed)
    }

    fn headline(&self) -> String {
        match self.fight.as_ref().zip(self.actor()) {
            Some((fight, actor)) if fight.round > 0 => format!("Round {}: {}", fight.round, self.creatures[actor].name),
            _ => "Flagon Dice".to_owned(),
        }
    }

    pub(super) fn sheet(&self) -> Sheet {
        let mut sheet = Sheet::titled(self.headline());
        let lines = |creature: &Creature| {
            let conditions = creature.conditions.iter().map(|it| {
                Line::detail(format!("↳ {}: {:+} {}, {}", it.name, it.by, it.stat, text::plural(it.rounds, "round")))
            });
            let at = creature.at.map(|at| format!(" on {at}")).unwrap_or_default();
            [Line::plain(format!("{}{at}: {}", creature.name, vitals(creature)))]
                .into_iter()
                .chain(conditions)
                .collect_vec()
        };
        for (title, heroes) in [("The party", true), ("Enemies", false)] {
            sheet.section(title, self.present().filter(|creature| creature.seat.is_some() == heroes).flat_map(lines));
        }
        if let Some(fight) = &self.fight {
            let ground = [
                ("Walls", fight.grid.walls.iter().join(" ")),
                ("Burning", fight.hazards.iter().map(|hazard| hazard.at).join(" ")),
            ];
            let title = format!("The ground, {} by {}", fight.grid.columns, fight.grid.rows);
            sheet.section(
                title,
                ground
                    .into_iter()
                    .filter(|(_, list)| !list.is_empty())
                    .map(|(name, list)| Line::plain(format!("{name}: {list}"))),
            );
        }
        sheet
    }

    pub(super) fn drawn(&self) -> Option<Picture> {
        let fight = self.fight.as_ref()?;
        let (columns, rows, mut canvas) = (fight.grid.columns, fight.grid.rows, Canvas::default());
        let grid = Grid { columns, rows, cell: (624.0 / f32::from(columns)).min(78.0), top: 56.0 };
        canvas.text((24.0, 40.0), Pen::new(30.0, INK), WIDTH - 48.0, &self.headline());
        grid.draw(&mut canvas);
        for wall in &fight.grid.walls {
            grid.fill(&mut canvas, (wall.0, wall.1), FAINT, None);
            grid.label(&mut canvas, (wall.0, wall.1), GROUND, "#");
        }
        fight.hazards.iter().for_each(|hazard| grid.icon(&mut canvas, (hazard.at.0, hazard.at.1), GOLD, "fire"));
        let mut y = grid.bottom();
        for (number, (creature, at)) in (1..).zip(self.present().filter_map(|creature| Some((creature, creature.at?))))
        {
            let colour = if creature.downed { FAINT } else { SEAT_COLOURS[usize::from(creature.seat.is_none())] };
            grid.token(
                &mut canvas,
                (at.0, at.1),
                colour,
                creature.seat.is_some(),
                &format!("{number}{}", if creature.downed { "↓" } else { "" }),
            );
            y += 30.0;
            canvas.text(
                (24.0, y),
                Pen::new(22.0, colour),
                WIDTH - 48.0,
                &format!("{number}. {}: {}", creature.name, vitals(creature)),
            );
        }
        let places =
            self.present().filter_map(|creature| Some(format!("{} on {}", creature.name, creature.at?))).join(", ");
        Some(canvas.finish(y + 20.0, &format!("The fight, with the party round and its enemies square. {places}.")))
    }

    pub(super) fn worded(&self, seat: Seat) -> Option<Question> {
        let (prompt, actor, step, fight) =
            (self.prompt_for(seat)?, self.actor()?, self.steps.last()?, self.fight.as_ref()?);
        let (creature, moves) = (&self.creatures[actor], self.creatures[actor].moves());
        let main = if fight.turn.main_used { "used" } else { "free" };
        let mut details =
            vec![format!("{}. Spaces left: {}. Main Action: {main}.", vitals(creature), self.steps_left())];
        let (sort, text) = match step {
            Step::ChooseOrder(_) => {
                details =
                    vec![format!("So far: {}", fight.order.iter().map(|&at| &self.creatures[at].name).join(", "))];
                (Sort::Order, "In what order does the party act?".to_owned())
            }
            Step::TakeTurn => (Sort::Turn, format!("What does {} do?", creature.name)),
            Step::ChooseSpace => (Sort::Space, "Where to? A Move can be split.".to_owned()),
            Step::ChooseTarget(at) => (Sort::Target, format!("{} on whom?", moves[*at].name)),
            Step::AfterAMiss { .. } => (Sort::Miss, "Use an item to roll that again? The new roll stands.".to_owned()),
        };
        let odds = |ability: &Ability, target: usize| {
            self.to_hit(actor, target, ability)
                .map(|(roll, armor)| format!("{} to hit", text::percent(roll.chance(armor, creature.rerolls_ones()))))
        };
        Some(prompt.map(Wording { text, details, sort, ..Wording::default() }, |&choice| {
            let mut label = Label { key: choice.key(), ..Label::default() };
            let (text, verbs): (String, &[Verb]) = match (step, choice) {
                (Step::ChooseOrder(placed), Choice::Creature(at)) => {
                    (format!("{} goes {}", self.creatures[at].name, if *placed == 0 { "first" } else { "next" }), &[])
                }
                (Step::ChooseOrder(_), _) => ("Start in this order".to_owned(), &[Verb::Pass]),
                (_, Choice::Creature(at)) => {
                    label.odds = if let Step::ChooseTarget(ability) = step { odds(&moves[*ability], at) } else { None };
                    label.also = self.creatures[at].at.iter().join("");
                    (self.creatures[at].name.clone(), &[Verb::Attack, Verb::Use])
                }
                (_, Choice::Use(at)) => {
                    let ability = &moves[at];
                    label.odds = self
                        .targets(actor, ability)
                        .into_iter()
                        .exactly_one()
                        .ok()
                        .and_then(|target| odds(ability, target));
                    label.consequence = if ability.hit.is_some() || ability.action == Action::AfterAMiss {
                        Consequence::Rolls
                    } else {
                        Consequence::Slight
                    };
                    let cost = if ability.kind != Kind::Attack && self.needs_main(ability) { " (Main)" } else { "" };
                    (
                        format!("{}{cost}", ability.name),
                        if ability.kind == Kind::Attack { &[Verb::Attack] } else { &[Verb::Use] },
                    )
                }
                (_, Choice::Move) => ("Move".to_owned(), &[Verb::Move]),
                (_, Choice::MoveAgain) => ("Move again (Main)".to_owned(), &[Verb::Move]),
                (_, Choice::Space(space)) => (space.to_string(), &[Verb::Move]),
                (_, Choice::Delegate) => ("Let the bot do it".to_owned(), &[]),
                (Step::AfterAMiss { .. }, _) => ("Keep the miss".to_owned(), &[Verb::Pass]),
                (_, Choice::Back) => ("Back".to_owned(), &[Verb::Pass]),
                (_, Choice::EndTurn) => {
                    label.consequence = Consequence::EndsTurn;
                    ("End turn".to_owned(), &[Verb::Pass, Verb::End])
                }
            };
            Label { text, verbs, ..label }
        }))
    }
}
