//! Events in words that a newcomer can follow. Each names the rule that caused it.

use itertools::Itertools;

use super::{Words, beats, rolls};
use crate::dragon_dice::catalog::{Kind, Mastery};
use crate::dragon_dice::roll::{Purpose, Situation, Throw, chains};
use crate::dragon_dice::rules::{
    Army, Casting, Choice, Deed, DragonId, Event, Footing, PieceId, Pieces, Place, Prey, Role, Subject, TerrainId,
    Until,
};
use crate::dragon_dice::{Source, odds};
use crate::game::art::legible_names;
use crate::game::{Line, Outcome, RollArt, Seat, Story, text};

fn with_source(source: Option<Source>, text: String) -> String {
    match (source, text.strip_prefix("the ")) {
        (Some(source), _) if source != Source::Stated => format!("{source}: {text}"),
        (_, Some(rest)) => format!("The {rest}"),
        // A player's name keeps its own case.
        (_, None) => text,
    }
}

impl Words<'_> {
    pub fn tell(&self, events: &[Event], story: &mut Story) {
        story.beats.get_or_insert_default().extend(events.iter().flat_map(|event| self.beats(event)));
        let terms = events.iter().flat_map(beats::terms).filter(|source| source.text().is_some()).unique();
        story.terms.extend(terms.filter_map(|source| serde_json::to_string(&source).ok()));
        for event in events {
            match event {
                Event::Rolled { army, source, throws, situation } => {
                    if situation.purpose.is_army_roll() {
                        story.luck.extend(odds::luck_of(army.seat, situation, throws));
                    }
                    self.roll(*army, *source, throws, situation, story);
                }
                Event::Total { purpose: Purpose::Alone(_), .. } | Event::Used(_) => {}
                Event::Total { army, kind, sum, .. } => {
                    story.lines.extend(rolls::arithmetic(sum).map(Line::detail));
                    story.lines.push(Line::strong(format!(
                        "{} has {}.",
                        self.name(army.seat),
                        rolls::amount(sum.total, *kind)
                    )));
                }
                Event::Revealed(armies) => {
                    story.revealed = true;
                    story.lines.push(Line::heading("The forces are revealed"));
                    let army = |(army, pieces): &(Army, Pieces)| {
                        format!("{}: {}", self.army(*army), self.pieces(pieces.iter().copied()))
                    };
                    story.lines.extend(armies.iter().map(army).map(Line::plain));
                    story.lines.push(Line::heading("The Hordes roll for the first choice"));
                }
                Event::TurnBegan { seat, turn } => {
                    story.new_turn = true;
                    story.lines.push(Line::heading(format!("Turn {turn}: {}", self.name(*seat))));
                }
                Event::Marched { .. }
                | Event::Captured(_)
                | Event::Over(_)
                | Event::Judged(_)
                | Event::DragonsAttack(_)
                | Event::CounterAttack { made: true, .. } => {
                    story.lines.extend(self.sentence(event).map(Line::strong));
                }
                Event::RolledForFace { .. } | Event::Rerolled { .. } | Event::EffectEnded(_) | Event::Magic(_) => {
                    story.lines.extend(self.sentence(event).map(Line::detail));
                }
                _ => story.lines.extend(self.sentence(event).map(Line::plain)),
            }
        }
    }

    fn roll(&self, army: Army, source: Option<Source>, throws: &[Throw], situation: &Situation, story: &mut Story) {
        if matches!(situation.purpose, Purpose::Alone(_) | Purpose::AnswerCoil) {
            let shown =
                if throws.is_empty() { "the unit cannot roll".to_owned() } else { rolls::faces(chains(throws)) };
            return story.lines.push(Line::detail(with_source(source, shown)));
        }
        let aim = rolls::aim(situation.purpose);
        story.lines.push(Line::plain(match source {
            Some(source) => format!("{source}: {} rolls for {aim}.", self.army(army)),
            None => format!("{} rolls for {aim}.", self.name(army.seat)),
        }));
        story.lines.extend(rolls::hits_and_misses(situation, throws).into_iter().map(Line::detail));
        let caption = format!("{} rolls for {aim}", army.seat.name(&legible_names(self.names)));
        story.rolls.push(RollArt { caption, dice: rolls::art(situation, throws) });
    }

    pub(super) fn sentence(&self, event: &Event) -> Option<String> {
        let board = self.board;
        Some(match *event {
            Event::Ready(seat) => format!("{} is ready.", self.name(seat)),
            Event::RollOffTied => "Those who tied roll again.".to_owned(),
            Event::FrontierChosen(seat) => {
                format!("{} picks {} as the Frontier.", self.name(seat), board[TerrainId::FRONTIER].die)
            }
            Event::OrderSet => {
                format!("The order of play is {}.", board.order.iter().map(|&seat| self.name(seat)).join(", "))
            }
            Event::Placed { from, to } if board.players.len() > 2 && from.place != Place::Mustered(Role::Home) => {
                format!("{} goes to {}.", self.army(from), self.terrain(to))
            }
            Event::TerrainRolled { terrain, face } => with_source(
                None,
                format!("{}, {}, starts on {}.", self.terrain(terrain), board[terrain].die, self.face(terrain, face)),
            ),
            Event::Marched { army, deed, target } => self.march(army, deed, target),
            Event::Contested { ref by } if by.is_empty() => "Nobody opposes it.".to_owned(),
            Event::Contested { ref by } => {
                format!("It is opposed by {}.", text::listed(by.iter().map(|&seat| self.name(seat)), "and"))
            }
            Event::ManeuverFailed(army) => format!("{}'s maneuver fails.", self.name(army.seat)),
            Event::Turned { terrain, face, source } => {
                with_source(source, format!("{} turns to {}.", self.terrain(terrain), self.face(terrain, face)))
            }
            Event::Withstood { terrain, source } => format!("{source}: {} stays as it is.", self.terrain(terrain)),
            Event::Captured(army) => format!("{} captures {}!", self.name(army.seat), self.place(army.place)),
            Event::CaptureLost(army) => format!("{} loses hold of {}.", self.name(army.seat), self.place(army.place)),
            Event::Deserted(army) => {
                format!("{} loses hold of {}, which falls back to 7.", self.name(army.seat), self.place(army.place))
            }
            Event::CastleBecame(power) => format!("The Castle serves as a {power}."),
            Event::CounterAttack { army, made: true } => format!("{} counter-attacks.", self.name(army.seat)),
            Event::CounterAttack { army, made: false } => format!("{} does not counter-attack.", self.name(army.seat)),
            Event::RolledForFace { source, throw, .. } => format!("{source}: {}", rolls::chain(&[throw])),
            Event::Rerolled { source, ref throws, .. } => {
                with_source(source, format!("Rolled again: {}", rolls::faces(chains(throws))))
            }
            Event::Totals { army, purpose, totals } => {
                format!("{} has {}.", self.name(army.seat), rolls::amounts(totals, purpose.kinds()))
            }
            Event::Invoked(source) => format!("{source}: {}", source.text()?),
            Event::Damage { army, damage: 0, source } => {
                format!("{source}: no damage gets through to {}.", self.army(army))
            }
            Event::Damage { army, damage, source } => {
                format!("{}{} takes {damage} damage.", source.lead(), self.army(army))
            }
            Event::AddsUp { subject, earlier, total } => format!(
                "With the {earlier} left over from earlier in this action, {} has taken {total}.",
                self.subject(subject)
            ),
            Event::NoCasualties { army, damage } => {
                format!("{damage} damage is too little to kill any of {}'s units.", self.name(army.seat))
            }
            Event::Targeted { ref units, source } => format!("{source} falls on {}.", self.owned(units)?),
            Event::Spared { ref units, source } => format!("{source}: no effect on {}.", self.owned(units)?),
            Event::Moved { ref pieces, from, to, source } => self.movement(pieces, from, to, source)?,
            Event::Swapped { leaving, joining, source } => {
                format!("{}{} becomes {}.", source.lead(), self.owned(&[leaving])?, board[joining].die)
            }
            Event::EffectBegan(ref effect) => {
                format!("{} on {}: {}.", effect.source, self.subject(effect.on), self.effect(effect))
            }
            Event::EffectEnded(effect) if matches!(effect.until, Until::TurnOf(_) | Until::TerrainTurns) => {
                format!("{} on {} ends.", effect.source, self.subject(effect.on))
            }
            Event::Magic(ref magic) => format!("Magic to spend: {}.", rolls::colours(magic)?),
            Event::Announced { seat, ref castings } if castings.is_empty() => {
                format!("{} casts nothing.", self.name(seat))
            }
            Event::Announced { seat, ref castings } => format!(
                "{} casts {}.",
                self.name(seat),
                castings.iter().map(|casting| self.casting(casting)).join("; ")
            ),
            Event::Wasted(source) => format!("{source} is lost: its target has gone."),
            Event::Dispelled(source) => format!("Dispel Magic cancels {source}."),
            Event::Royalty(species) => format!(
                "The Royalty die favours {}.",
                species.map_or("any species".to_owned(), |species| species.to_string())
            ),
            _ => return self.sentence_of_the_end(event),
        })
    }

    fn sentence_of_the_end(&self, event: &Event) -> Option<String> {
        Some(match *event {
            Event::Conceded(seat) => format!("{} concedes.", self.name(seat)),
            Event::Out(seat) => format!("{} has no units left, and is out.", self.name(seat)),
            Event::InRound { round, of } if round >= of => {
                "This is the last round. After it, the game goes to more captures, more health in play, or less buried."
                    .to_owned()
            }
            Event::InRound { round, of } => format!("Round {round} of {of}."),
            Event::Judged(ref footings) => {
                let told = |&(seat, Footing { captures, health, buried }): &(Seat, Footing)| {
                    let captures = text::plural(captures as u64, "capture");
                    format!("{} has {captures}, {health} health in play and {} buried.", self.name(seat), buried.0)
                };
                format!("The game is judged as it stands. {}", footings.iter().map(told).join(" "))
            }
            Event::Over(Outcome::Won(seat)) if self.board.captures(seat) >= 2 => {
                format!("{} holds two terrains.", self.name(seat))
            }
            _ => return self.sentence_of_dragons_and_minors(event),
        })
    }

    fn sentence_of_dragons_and_minors(&self, event: &Event) -> Option<String> {
        let board = self.board;
        Some(match *event {
            Event::DragonsAttack(army) => format!("Dragon attack at {}!", self.place(army.place)),
            Event::DragonRolled { dragon, prey, ref faces, damage } => {
                self.dragon_roll(dragon, prey, &faces.iter().join(" → "), damage)
            }
            Event::DragonMoved { dragon, to, source } => match (to, source) {
                (Place::Gone, _) => format!("{source}: the {} is slain, and leaves the game.", board[dragon].die),
                (_, Source::SlainDragon) => format!("The {} is slain, and returns to its pool.", board[dragon].die),
                _ => with_source(Some(source), format!("the {} goes to {}.", board[dragon].die, self.place(to))),
            },
            Event::DragonHeld { dragon, by: None } => format!("The {} is free again.", board[dragon].die),
            Event::DragonHeld { dragon, by: Some((unit, how)) } => {
                format!(
                    "{} {} the {}.",
                    self.owned(&[unit])?,
                    if how == Mastery::Tame { "tames" } else { "controls" },
                    board[dragon].die
                )
            }
            Event::MinorRolled { minor, face } => format!("{} shows {face}.", board[minor].die),
            Event::MinorMoved { minor, to } => {
                format!("{}'s {} goes to {}.", self.name(board[minor].owner), board[minor].die, self.place(to))
            }
            _ => return None,
        })
    }

    fn owned(&self, pieces: &[PieceId]) -> Option<String> {
        Some(format!("{}'s {}", self.name(self.board[*pieces.first()?].owner), self.pieces(pieces.iter().copied())))
    }

    fn march(&self, army: Army, deed: Deed, target: Option<Army>) -> String {
        let (name, place) = (self.name(army.seat), self.place(army.place));
        match (deed, target) {
            (Deed::March, _) => format!("{name} marches at {place}."),
            (Deed::Maneuver, _) => format!("{name} maneuvers at {place}."),
            (Deed::Act(Kind::Melee), Some(foe)) => {
                format!("{name} attacks {} in melee at {place}.", self.name(foe.seat))
            }
            (Deed::Act(_), Some(foe)) => format!("{name} shoots from {place} at {}.", self.army(foe)),
            (Deed::Act(_), None) => format!("{name} works magic from {place}."),
            (Deed::BringMinor, _) => format!("{name} brings a minor terrain to {place}."),
            (Deed::RerollMinor, _) => format!("{name} rerolls the minor terrain at {place}."),
            (Deed::BuryMinor, _) => format!("{name} gives up the minor terrain at {place}."),
            (Deed::Charge(kind), _) => {
                format!("{name} makes a {} at {place}.", Source::from(Deed::charge_ability(kind)))
            }
        }
    }

    fn movement(&self, pieces: &[PieceId], from: Place, to: Place, source: Source) -> Option<String> {
        let (name, list) = (self.name(self.board[*pieces.first()?].owner), self.pieces(pieces.iter().copied()));
        let cause = if matches!(source, Source::Melee | Source::Missile) { String::new() } else { source.lead() };
        Some(match to {
            _ if source == Source::Reinforce => format!("{name} reinforces {} with {list}.", self.place(to)),
            Place::Reserve if source == Source::Retreat => format!("{name} retreats {list} from {}.", self.place(from)),
            Place::Dead if from.in_play() => format!("{cause}{name} loses {list}."),
            Place::Pool if from.in_play() => format!("{cause}{name} loses {list} to the pool."),
            Place::Buried => format!("{cause}{name} buries {list}."),
            _ => format!("{cause}{name} moves {list} from {} to {}.", self.place(from), self.place(to)),
        })
    }

    fn dragon_roll(&self, dragon: DragonId, prey: Prey, faces: &str, damage: u16) -> String {
        let die = self.board[dragon].die;
        let dealt = if damage > 0 { format!(", for {damage} damage") } else { String::new() };
        match prey {
            Prey::Army => format!("The {die} attacks the army: {faces}{dealt}."),
            Prey::Dragon(other) => format!("The {die} attacks the {}: {faces}{dealt}.", self.board[other].die),
            Prey::Guarding => format!("The {die} fights for its controller: {faces}{dealt}."),
            Prey::Nothing if faces.is_empty() => format!("The {die} keeps still."),
            Prey::Nothing => format!("The dying {die} rolls {faces}."),
        }
    }

    /// `Stone Skin ×2 on Ann's reserve`.
    pub fn casting(&self, casting: &Casting) -> String {
        let times = if casting.times > 1 { format!(" ×{}", casting.times) } else { String::new() };
        let target = match casting.target {
            _ if !casting.units.is_empty() => self.owned(&casting.units).unwrap_or_default(),
            Choice::Piece(unit) => self.subject(Subject::Unit(unit)),
            Choice::Army(army) => self.army(army),
            Choice::Place(place) => self.place(place),
            Choice::Dragon(dragon) => format!("the {}", self.board[dragon].die),
            Choice::Minor(minor) => self.board[minor].die.to_string(),
            _ => String::new(),
        };
        let to = casting.to.map(|to| format!(", to {}", self.place(to))).unwrap_or_default();
        format!("{}{times} on {target}{to}", casting.spell)
    }
}
