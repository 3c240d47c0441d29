//! What has happened in a duel: in full for the log, and in short for the channel.

use itertools::Itertools;

use super::ability::{Crest, DungeonAbility};
use super::piece::{DuelPiece, Reaction};
use super::rules::{Duel, DuelEvent};
use super::set::{DungeonDie, summon_chance};
use crate::game::{Beat, FaceIcon, Line, Rollable, Seat, ShownFace, Span, Story, Strand, Tone, text};

pub(super) fn tell(events: &[DuelEvent], names: &[String], story: &mut Story) {
    let mut beats = story.beats.take().unwrap_or_default();
    // The monster whose attack or ability is being told of hurts this one.
    let mut target = None;
    for event in events {
        story.new_turn |= matches!(event, DuelEvent::TurnBegan(..));
        story.preview |= matches!(event, DuelEvent::Previewed);
        story.terms.extend(terms_of(event).into_iter().map(str::to_owned));
        if let DuelEvent::Reacted(piece, _) | DuelEvent::Ability { on: Some(piece), .. } = event {
            target = Some(piece.at);
        }
        let Some(line) = line_for(event, names) else { continue };
        let score = |suffix: String| Beat::Score { strand: Strand::Main, suffix, alone: line.text.clone() };
        beats.push(match event {
            DuelEvent::Rolled(_, dice) => Beat::Line(faces(dice)),
            DuelEvent::Summoned(piece) => Beat::Line(Line::strong(format!("{} is summoned", piece.name()))),
            DuelEvent::Moved { piece, to, .. } => Beat::Line(Line::plain(format!("{} moves to {to}", piece.name()))),
            DuelEvent::Attacked { attacker, target, .. } => {
                let edge = match attacker.die.kind.edge_over(target.die.kind) {
                    0 => String::new(),
                    gain @ 1.. => format!(", +{gain} by type"),
                    loss => format!(", −{} by type", loss.unsigned_abs()),
                };
                Beat::Title(Strand::Main, format!("{} attacks {}{edge}", attacker.name(), target.name()))
            }
            DuelEvent::Ability { user, on: Some(on) } => Beat::Title(Strand::Main, ability_in_short(user, on)),
            DuelEvent::Reacted(_, Reaction::Guard) => score(", which guards".to_owned()),
            DuelEvent::Reacted(_, _) => score(", which wards".to_owned()),
            DuelEvent::Hurt { piece, left: 0, .. } if target == Some(piece.at) => score(": destroyed".to_owned()),
            DuelEvent::Hurt { piece, amount, left } if target == Some(piece.at) => {
                score(format!(": −{amount} HP, {left} left"))
            }
            _ => Beat::Line(line.clone()),
        });
        if line.tone == Tone::Strong {
            story.headlines.push(line.text.clone());
        }
        story.lines.push(line);
    }
    story.beats = Some(beats);
}

/// How each side stands at the end.
pub(super) fn sum_up(duel: &Duel, names: &[String], story: &mut Story) {
    for seat in Seat::first(2) {
        let side = duel.side(seat);
        let summoned = side.monsters_summoned().count();
        let monsters = match (summoned, summoned.saturating_sub(duel.monsters_of(seat).count())) {
            (0, _) => "summoned no monster".to_owned(),
            (_, 0) => format!("summoned {} and lost none", text::plural(summoned as u64, "monster")),
            (_, lost) => format!("summoned {} and lost {lost}", text::plural(summoned as u64, "monster")),
        };
        let life = text::plural(side.life, "life point");
        story.say(Line::plain(format!("{} {monsters}, and ends with {life}.", seat.name(names))));
    }
}

fn ability_in_short(user: &DuelPiece, on: &DuelPiece) -> String {
    match user.die.ability {
        Some(DungeonAbility::Heal { amount, .. }) => format!("{} heals {} by up to {amount}", user.name(), on.name()),
        Some(DungeonAbility::Grow { amount, .. }) => format!("{} gains {amount} ATK", user.name()),
        _ => format!("{} casts magic at {}", user.name(), on.name()),
    }
}

/// A summon crest is bright only if another of its level matches it.
fn faces(dice: &[(DungeonDie, u8)]) -> Line {
    let shown = dice.iter().map(|(die, face)| die.shown_face(*face)).collect_vec();
    let counts =
        |face: ShownFace| face.icon != FaceIcon::Summon || shown.iter().filter(|&&other| other == face).count() > 1;
    let mut spans = shown.iter().map(|&face| Span::Face(ShownFace { counts: counts(face), ..face })).collect_vec();
    let has_match = shown.iter().any(|&face| face.icon == FaceIcon::Summon && counts(face));
    let gained = dice.iter().filter_map(|(die, face)| die.face(*face)).collect_vec();
    let sum = |crest: Crest| gained.iter().filter(|face| face.1 == crest).map(|face| u16::from(face.0)).sum::<u16>();
    let crests = gained.iter().map(|&(_, crest)| format!("{} {crest}", sum(crest))).unique();
    let outcome = [if has_match { "a match" } else { "no match" }.to_owned()].into_iter().chain(crests).join(", ");
    spans.push(Span::Text(format!(" {outcome}")));
    Line { spans, ..Line::plain(format!("Rolled {outcome}")) }
}

/// The pages of the rules that bear on it.
fn terms_of(event: &DuelEvent) -> Vec<&'static str> {
    match event {
        DuelEvent::Rolled(..) | DuelEvent::NoRoom => vec!["summoning"],
        DuelEvent::Summoned(piece) if piece.has(DungeonAbility::Gate) => vec!["gates"],
        DuelEvent::Summoned(piece) if piece.has(DungeonAbility::Flies) => vec!["flying"],
        DuelEvent::Summoned(piece) if !piece.is_monster() => vec!["items"],
        DuelEvent::Attacked { .. } => vec!["attacking", "types"],
        DuelEvent::Reacted(_, Reaction::Guard | Reaction::Ward) => vec!["guarding"],
        DuelEvent::MasterHit { .. } | DuelEvent::SetComplete => vec!["winning"],
        DuelEvent::DeadPosition => vec!["dead-position"],
        _ => Vec::new(),
    }
}

fn line_for(event: &DuelEvent, names: &[String]) -> Option<Line> {
    Some(match event {
        DuelEvent::Previewed | DuelEvent::Reacted(_, Reaction::None) => return None,
        DuelEvent::TurnBegan(turn, seat) => Line::heading(format!("Turn {turn}: {}", seat.name(names))),
        DuelEvent::Rolled(seat, dice) => {
            let chance = text::percent(summon_chance(&dice.iter().map(|(die, _)| die.level).collect_vec()));
            let faces = dice.iter().map(|(die, face)| format!("{}: {}", die.name, die.face_name(*face))).join(" · ");
            Line::plain(format!("{} rolls, with a chance of {chance} to summon. {faces}", seat.name(names)))
        }
        DuelEvent::NoRoom => Line::plain("No net fits on the field, so the summon is lost."),
        DuelEvent::Summoned(piece) => {
            Line::strong(format!("{} summons {}: {}.", piece.owner.name(names), piece.name(), piece.die.summary()))
        }
        DuelEvent::Moved { piece, to, cost } => {
            Line::plain(format!("{} moves to {to}, for {cost} movement.", piece.name()))
        }
        DuelEvent::Attacked { attacker, target, power } => {
            Line::strong(format!("{} attacks {} with a power of {power}.", attacker.name(), target.name()))
        }
        DuelEvent::Reacted(piece, Reaction::Guard) => Line::plain(format!("{} guards.", piece.name())),
        DuelEvent::Reacted(piece, Reaction::Ward) => Line::plain(format!("{} uses its ward.", piece.name())),
        DuelEvent::Hurt { piece, left: 0, .. } => Line::strong(format!("{} is destroyed.", piece.name())),
        DuelEvent::Hurt { piece, amount, left } => {
            Line::plain(format!("{} loses {amount} HP, and has {left}.", piece.name()))
        }
        DuelEvent::Ability { user, on: Some(target) } => {
            Line::plain(format!("{} acts on {}. {}", user.name(), target.name(), user.die.ability_text()))
        }
        DuelEvent::Ability { user, on: None } => {
            Line::plain(format!("{} acts. {}", user.name(), user.die.ability_text()))
        }
        DuelEvent::MasterHit { attacker, left } => {
            let left = text::plural(*left, "life point");
            Line::strong(format!("{} hits the Die Master, which has {left} left.", attacker.name()))
        }
        DuelEvent::SetComplete => Line::strong("The five-part set is complete."),
        DuelEvent::DeadPosition => {
            Line::strong("The position is dead. Life points decide it, then monsters summoned, then their levels.")
        }
    })
}
