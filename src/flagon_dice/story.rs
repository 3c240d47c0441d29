//! What has happened in an adventure: in full for the log, and in short for the channel.

use super::ability::Stat;
use super::creature::MOST_CONDITIONS;
use super::event::{AdventureEvent, FightEnd, FightPart, FightSummary};
use super::fight::MOST_HAZARDS;
use super::rolls::Rolled;
use super::turns::MOST_EVENTS;
use super::view::change;
use crate::game::{Beat, Line, Span, Story, Strand, Tone, text};

pub(super) fn tell(events: &[AdventureEvent], story: &mut Story) {
    let mut teller =
        AdventureTeller { beats: story.beats.take().unwrap_or_default(), is_in_action: true, struck: None };
    for event in events {
        story.preview |= matches!(event, AdventureEvent::FightBegan { .. });
        story.new_turn |= matches!(event, AdventureEvent::TurnBegan { is_a_persons: true, .. });
        story.terms.extend(term_of(event).map(str::to_owned));
        let line = line_for(event);
        teller.add(event, &line);
        // An action says nothing without its outcome.
        if line.tone == Tone::Strong && !matches!(event, AdventureEvent::Used { .. }) {
            story.headlines.push(line.text.clone());
        }
        story.lines.push(line);
        if let AdventureEvent::FightOver(summary) = event {
            teller.beats.extend(summary_lines(summary).into_iter().map(Beat::Line));
            story.lines.extend(summary_lines(summary));
        }
    }
    story.beats = Some(teller.beats);
}

/// An action is a bold line that gathers what came of it, and a line of its dice.
struct AdventureTeller {
    beats: Vec<Beat>,
    /// An answer may go on with an action that an earlier one began.
    is_in_action: bool,
    /// Whom the action has just hit, so that the damage need not name them again.
    struck: Option<String>,
}

impl AdventureTeller {
    fn add(&mut self, event: &AdventureEvent, line: &Line) {
        match event {
            AdventureEvent::TurnBegan { round, is_a_persons, opens_side, .. } => {
                self.is_in_action = false;
                if *is_a_persons {
                    self.beats.push(Beat::Line(line.clone()));
                } else if *opens_side {
                    self.beats.push(Beat::Line(Line::heading(format!("Round {round}: the enemies"))));
                }
            }
            AdventureEvent::Moved { who, .. } => {
                // Of a Move that was made twice, only the end matters.
                self.beats.pop_if(
                    |last| matches!(last, Beat::Line(last) if last.text.starts_with(&format!("{who} goes to "))),
                );
                self.beats.push(Beat::Line(line.clone()));
            }
            AdventureEvent::Used { who, what } => {
                (self.is_in_action, self.struck) = (true, None);
                self.beats.push(Beat::Title(Strand::Main, format!("{who} uses {what}")));
            }
            AdventureEvent::Attacked { target, rolled, armor, .. } => {
                let hits = rolled.result >= *armor;
                self.score(format!(" → {} {target}", if hits { "hits" } else { "misses" }), line);
                self.struck = hits.then(|| target.clone());
                self.dice(rolled, &format!("against Armor {armor}"));
            }
            AdventureEvent::Damaged { who, rolled, left } if self.is_in_action => {
                let hit = if self.struck.as_ref() == Some(who) { String::new() } else { format!(" → hits {who}") };
                self.score(format!("{hit} for {}, leaving {left}", rolled.result), line);
                self.dice(rolled, "damage");
            }
            AdventureEvent::Healed { who, gained: 0, .. } if self.is_in_action => {
                self.score(format!(" → {who} was not hurt"), line);
            }
            AdventureEvent::Healed { who, rolled, left, .. } if self.is_in_action => {
                self.score(format!(" → heals {who} to {left}"), line);
                self.dice(rolled, "healing");
            }
            AdventureEvent::Burnt { who, rolled, left } => {
                self.beats.push(Beat::Line(Line::strong(format!("{who} burns for {}, leaving {left}", rolled.result))));
                self.dice(rolled, "damage");
            }
            AdventureEvent::Checked { who, skill, difficulty, rolled, chance, passed } => {
                let verdict = if *passed { "succeeds" } else { "fails" };
                self.beats.push(Beat::Line(Line::strong(format!("{who} {verdict} at {skill}"))));
                self.dice(rolled, &format!("against difficulty {difficulty}, a chance of {}", text::percent(*chance)));
            }
            _ => self.beats.push(Beat::Line(line.clone())),
        }
    }

    fn score(&mut self, suffix: String, line: &Line) {
        self.beats.push(Beat::Score { strand: Strand::Main, suffix, alone: line.text.clone() });
    }

    /// Damage joins the line of its roll to hit.
    fn dice(&mut self, rolled: &Rolled, purpose: &str) {
        if rolled.faces.is_empty() {
            return;
        }
        let bonus = if rolled.roll.bonus > 0 { format!(" +{}", rolled.roll.bonus) } else { String::new() };
        let mut spans: Vec<Span> = rolled.shown().map(Span::Face).collect();
        spans.push(Span::Text(format!("{bonus} {purpose}")));
        let text = format!("{rolled} {purpose}");
        match (&mut self.beats[..], self.struck.is_some()) {
            ([.., Beat::Line(to_hit), Beat::Score { .. }], true) if purpose == "damage" && !to_hit.spans.is_empty() => {
                to_hit.text = format!("{} · {text}", to_hit.text);
                to_hit.spans.extend([Span::Text(" · ".to_owned())].into_iter().chain(spans));
            }
            _ => self.beats.push(Beat::Line(Line { spans, ..Line::plain(text) })),
        }
    }
}

/// The page of the rules that bears on it.
fn term_of(event: &AdventureEvent) -> Option<&'static str> {
    match event {
        AdventureEvent::CheckCalled { .. } | AdventureEvent::Checked { .. } => Some("checks"),
        AdventureEvent::Attacked { .. } => Some("attacks"),
        AdventureEvent::Changed { .. } | AdventureEvent::Hazard { .. } | AdventureEvent::Burnt { .. } => {
            Some("effects")
        }
        AdventureEvent::Downed(_) | AdventureEvent::Rested => Some("downed"),
        _ => None,
    }
}

fn summary_lines(summary: &FightSummary) -> Vec<Line> {
    let beaten = if summary.beaten.is_empty() { "nobody".to_owned() } else { text::counted(&summary.beaten) };
    let mut lines =
        vec![Line::plain(format!("In {}, the party Downed {beaten}.", text::plural(summary.rounds, "round")))];
    for FightPart { hero, dealt, healed } in &summary.party {
        let mut facts = Vec::from_iter(dealt.map(|dealt| format!("dealt {dealt} damage")));
        facts.extend((*healed > 0).then(|| format!("healed {healed}")));
        let health = format!("has {} of {} Health", hero.health, hero.stat(Stat::MaxHealth));
        facts.push(if hero.downed { "is Downed".to_owned() } else { health });
        if hero.class.mana > 0 {
            facts.push(format!("has {} Mana left", hero.mana));
        }
        lines.push(Line::plain(format!("{} {}.", hero.name, text::listed(facts, "and"))));
    }
    lines
}

fn line_for(event: &AdventureEvent) -> Line {
    match event {
        AdventureEvent::Joined(hero) => {
            Line::plain(format!("{} the {} is in the party. {}", hero.name, hero.class.name, hero.class.role))
        }
        AdventureEvent::CheckCalled { who, skill, difficulty } => {
            Line::strong(format!("The game master calls on {who} for {skill}, at difficulty {difficulty}."))
        }
        AdventureEvent::Checked { who, skill, difficulty, rolled, chance, passed } => {
            let (chance, verdict) = (text::percent(*chance), if *passed { "Success!" } else { "Failure." });
            Line::plain(format!(
                "{who} tries {skill} at difficulty {difficulty}, with a chance of {chance}: {rolled}. {verdict}"
            ))
        }
        AdventureEvent::CheckDropped { who, skill } => Line::plain(format!("{who} can no longer roll {skill}.")),
        AdventureEvent::PartyChecked { skill, passed } => {
            Line::strong(format!("The party {} at {skill}.", if *passed { "succeeds" } else { "fails" }))
        }
        AdventureEvent::Rested => Line::strong("The party rests. All Health and Mana come back."),
        AdventureEvent::FightBegan { heroes_first, enemies } => {
            let first = if *heroes_first { "The party goes" } else { "The enemies go" };
            Line::strong(format!("A fight begins, against {enemies}. {first} first."))
        }
        AdventureEvent::TurnBegan { who, round, .. } => Line::heading(format!("Round {round}: {who}")),
        AdventureEvent::Moved { who, to } => Line::plain(format!("{who} goes to {to}.")),
        AdventureEvent::Pushed { who, to } => Line::plain(format!("{who} is pushed to {to}.")),
        AdventureEvent::Used { who, what } => Line::strong(format!("{who} uses {what}.")),
        AdventureEvent::Attacked { target, rolled, armor, chance } => {
            let (chance, verdict) =
                (text::percent(*chance), if rolled.result >= *armor { "A hit!" } else { "A miss." });
            Line::plain(format!("To hit {target}, Armor {armor}, with a chance of {chance}: {rolled}. {verdict}"))
        }
        AdventureEvent::Damaged { who, rolled, left } => {
            Line::plain(format!("{who} takes {rolled} damage, and has {left} Health."))
        }
        AdventureEvent::Burnt { who, rolled, left } => {
            Line::plain(format!("{who} burns for {rolled}, and has {left} Health."))
        }
        AdventureEvent::Healed { who, rolled, gained: 0, .. } => {
            Line::plain(format!("{who} would heal {rolled}, but was not hurt."))
        }
        AdventureEvent::Healed { who, rolled, left, .. } => {
            Line::plain(format!("{who} heals {rolled}, and has {left} Health."))
        }
        AdventureEvent::Changed { who, stat, by, rounds } => {
            Line::plain(format!("{who}: {} for {}.", change(*stat, *by), text::plural(*rounds, "round")))
        }
        AdventureEvent::Hazard { at, rounds } => {
            Line::plain(format!("The space {at} burns for {}.", text::plural(*rounds, "round")))
        }
        AdventureEvent::Downed(who) => Line::strong(format!("{who} is Downed.")),
        AdventureEvent::Raised(who) => Line::strong(format!("{who} is back up.")),
        AdventureEvent::TooManyConditions(who) => {
            Line::plain(format!("{who} may have at most {MOST_CONDITIONS} effects at once, so that one is lost."))
        }
        AdventureEvent::TooManyHazards => {
            Line::plain(format!("A fight may have at most {MOST_HAZARDS} hazards at once, so that one is lost."))
        }
        AdventureEvent::StandOff(who) => Line::plain(format!(
            "Once again {who} can only end the turn. The game master can place a creature or stop the fight."
        )),
        AdventureEvent::BotPaused => Line::strong(format!(
            "The bot stops after {MOST_EVENTS} events in one go. The game master can let it carry on."
        )),
        AdventureEvent::FightOver(summary) => Line::heading(match summary.end {
            FightEnd::Won => "Fight over. The party wins.",
            FightEnd::Lost => "Fight over. The party is Downed, and must fall back.",
            FightEnd::Stopped => "Fight over.",
        }),
        AdventureEvent::Overridden(what) => Line::strong(format!("The game master {what}.")),
    }
}
