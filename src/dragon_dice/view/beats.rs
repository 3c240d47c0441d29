//! Events as the short story: each exchange with its outcome first, and each roll as a line of faces.

use itertools::Itertools;

use super::{Words, rolls};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Effect, Kind};
use crate::dragon_dice::roll::{Against, Counter, Op, Purpose, Situation, Sum, Throw};
use crate::dragon_dice::rules::{Army, Deed, Event, Place, Until};
use crate::game::{Beat, Line, Span, Strand, text};

/// A longer roll takes several lines, so that any one of them fits a message.
const FACES_A_LINE: usize = 40;

fn score(strand: Strand, suffix: String, alone: String) -> Beat {
    Beat::Score { strand, suffix, alone }
}

/// The rolls that a march itself calls for are the main strand.
fn strand_of(purpose: Purpose) -> Strand {
    match purpose {
        Purpose::Maneuver
        | Purpose::CounterManeuver
        | Purpose::Attack { .. }
        | Purpose::Magic
        | Purpose::Save(Against::Attack { .. })
        | Purpose::AnswerCharge => Strand::Main,
        _ => Strand::Side,
    }
}

/// `Rend +3, rolls again`. What else an SAI does is told when it happens.
fn sai_note(situation: &Situation, throw: &Throw) -> Option<String> {
    let sai = throw.shown().sai()?;

    let (x, effects) = situation.effects(throw);
    let did = effects.iter().filter_map(|effect| match effect {
        Effect::Results(kinds) | Effect::AnyOf(kinds) if !kinds.is_disjoint(situation.purpose.kinds()) => {
            Some(format!("+{x}"))
        }
        Effect::Reroll => Some("rolls again".to_owned()),
        _ => None,
    });
    Some(format!("{sai} {}", did.unique().join(", ")).trim_end().to_owned())
}

/// `Palsy −1 · Watery Double +2`: what the faces do not show of a total.
fn adjustments(sum: &Sum) -> Option<Beat> {
    let step = |op: &Op| match *op {
        Op::Minus(amount, source) => Some(format!("{source} −{amount}")),
        Op::Halved(source) => Some(format!("{source} ÷2")),
        Op::Doubled(amount, source) | Op::Plus(amount, source) => Some(format!("{source} +{amount}")),
        Op::CountsAs(count, from, source) => Some(format!("{source} counts {}", rolls::amount(count, from))),
        Op::Sais(_) => None,
    };
    let steps = sum.steps.iter().filter_map(step).join(" · ");
    (!steps.is_empty()).then(|| Beat::Line(Line::detail(steps)))
}

fn lone_face(source: Source, throw: &Throw, is_wanted: bool) -> Beat {
    let lead = format!("{source}, {}: ", throw.die);
    let words = if is_wanted { format!("{lead}{}", throw.shown()) } else { format!("{lead}a miss") };
    Beat::Line(Line { spans: vec![Span::Text(lead), Span::Face(throw.drawn(is_wanted))], ..Line::plain(words) })
}

/// Those that count come first.
fn dice(lead: &str, situation: &Situation, throws: &[Throw]) -> Vec<Beat> {
    let counter = Counter::new(situation, throws);
    let counts = |throw: &Throw| counter.is_favorable(throw);
    let sorted = throws.iter().sorted_by_key(|throw| (!counts(throw), std::cmp::Reverse(throw.shown().count)));
    let line = |throws: &[&Throw]| {
        let (hits, misses): (Vec<&Throw>, Vec<&Throw>) = throws.iter().partition(|throw| counts(throw));
        let mut words = hits.iter().map(|throw| throw.shown().to_string()).collect_vec();
        match misses.len() {
            0 => {}
            1 => words.push("1 miss".to_owned()),
            count => words.push(format!("{count} misses")),
        }
        let notes = text::tallied(hits.iter().filter_map(|throw| sai_note(situation, throw)));
        let mut notes =
            notes.into_iter().map(|(note, count)| if count > 1 { format!("{note} (×{count})") } else { note });
        let mut spans = vec![Span::Text(lead.to_owned())];
        spans.extend(throws.iter().map(|throw| Span::Face(throw.drawn(counts(throw)))));
        spans.push(Span::Text(format!(" {}", notes.join(" · "))));
        Beat::Line(Line { spans, ..Line::plain(format!("{lead}{}", words.join(" · "))) })
    };
    sorted.collect_vec().chunks(FACES_A_LINE).map(line).collect()
}

/// The rules that an event brings up.
pub(super) fn terms(event: &Event) -> Vec<Source> {
    match event {
        Event::Rolled { source, throws, situation, .. } => {
            let counter = Counter::new(situation, throws);
            let sais =
                throws.iter().filter(|throw| counter.is_favorable(throw)).filter_map(|throw| throw.shown().sai());
            sais.map(Source::Sai).chain(*source).collect()
        }
        Event::Total { sum, .. } => {
            let source = |step: &Op| match *step {
                Op::Minus(_, source)
                | Op::Halved(source)
                | Op::Doubled(_, source)
                | Op::Plus(_, source)
                | Op::CountsAs(_, _, source) => Some(source),
                Op::Sais(_) => None,
            };
            sum.steps.iter().filter_map(source).collect()
        }
        Event::Announced { castings, .. } => castings.iter().map(|casting| Source::Spell(casting.spell)).collect(),
        Event::DragonRolled { faces, .. } => faces.iter().copied().map(Source::Dragon).collect(),
        Event::EffectBegan(effect) => vec![effect.source],
        Event::Turned { source, .. } | Event::Rerolled { source, .. } => source.iter().copied().collect(),
        Event::Used(source)
        | Event::Invoked(source)
        | Event::RolledForFace { source, .. }
        | Event::Withstood { source, .. }
        | Event::Damage { source, .. }
        | Event::Targeted { source, .. }
        | Event::Spared { source, .. }
        | Event::Moved { source, .. }
        | Event::Swapped { source, .. }
        | Event::DragonMoved { source, .. } => vec![*source],
        _ => Vec::new(),
    }
}

impl Words<'_> {
    pub(super) fn beats(&self, event: &Event) -> Vec<Beat> {
        let sentence = || self.sentence(event).unwrap_or_default();
        let line = |mark: &str| self.sentence(event).map(|text| Beat::Line(Line::plain(format!("{mark}{text}"))));
        let beat = match event {
            Event::Rolled { army, source, throws, situation } => {
                return self.roll_beats(*army, *source, throws, situation);
            }
            Event::RolledForFace { source, throw, is_shown } => Some(lone_face(*source, throw, *is_shown)),
            Event::Rerolled { source: Some(source), throws, situation } => {
                return dice(&format!("{source}: "), situation, throws);
            }
            Event::Rerolled { source: None, throws, situation } => {
                let again = throws.iter().tuple_windows().filter(|(one, next)| one.piece == next.piece);
                return dice("Again: ", situation, &again.map(|(_, next)| *next).collect_vec());
            }
            Event::Total { purpose: Purpose::Alone(_), .. }
            | Event::Totals { purpose: Purpose::AnswerCoil, .. }
            | Event::Ready(_)
            | Event::Contested { .. }
            | Event::CounterAttack { made: false, .. }
            | Event::TerrainRolled { .. }
            | Event::Placed { .. }
            | Event::Magic(_) => None,
            Event::Total { army, purpose, kind, sum } => {
                return [self.total(*army, *purpose, *kind, sum.total)].into_iter().chain(adjustments(sum)).collect();
            }
            Event::Totals { purpose, totals, .. } => {
                let joiner = if *purpose == Purpose::AnswerCharge { " v" } else { ":" };
                Some(score(
                    strand_of(*purpose),
                    format!("{joiner} {}", rolls::amounts(*totals, purpose.kinds())),
                    sentence(),
                ))
            }
            Event::Revealed(_) => Some(Beat::Line(Line::heading("The forces are revealed"))),
            Event::TurnBegan { seat, turn } => {
                Some(Beat::Line(Line::heading(format!("Turn {turn}: {}", self.name(*seat)))))
            }
            Event::Marched { army, deed, target } => Some(self.march_beat(*army, *deed, *target, sentence())),
            Event::CounterAttack { army, .. } => {
                Some(Beat::Title(Strand::Main, format!("{} counter-attacks", self.name(army.seat))))
            }
            Event::ManeuverFailed(_) => Some(score(Strand::Main, " → fails".to_owned(), sentence())),
            Event::Turned { terrain, face, source: None } => {
                Some(score(Strand::Main, format!(" → {}", self.face(*terrain, *face)), sentence()))
            }
            Event::Damage { damage, source: Source::Melee | Source::Missile, .. } => {
                let dealt = if *damage == 0 { "no".to_owned() } else { damage.to_string() };
                Some(score(Strand::Main, format!(" → {dealt} damage"), sentence()))
            }
            Event::Captured(_) => Some(Beat::Line(Line::strong(format!("🚩 {}", sentence())))),
            Event::Over(_) | Event::Out(_) | Event::Judged(_) => {
                self.sentence(event).map(|text| Beat::Line(Line::strong(text)))
            }
            Event::DragonsAttack(_) => Some(Beat::Title(Strand::Main, format!("🐉 {}", sentence()))),
            Event::Moved { from, to: Place::Dead | Place::Buried, .. } if from.in_play() => line("☠️ "),
            Event::Announced { castings, .. } if !castings.is_empty() => line("✨ "),
            // Its casting has been told, and the board shows what is in force.
            Event::EffectBegan(effect) if matches!(effect.source, Source::Spell(_)) => None,
            Event::EffectEnded(effect) if matches!(effect.until, Until::TurnOf(_)) => None,
            _ => line(""),
        };
        beat.into_iter().collect()
    }

    fn march_beat(&self, army: Army, deed: Deed, target: Option<Army>, sentence: String) -> Beat {
        let place = self.place(army.place);
        let against = |foe: Army| {
            if self.board.players.len() > 2 { format!(" on {}", self.name(foe.seat)) } else { String::new() }
        };
        let title = match (deed, target) {
            (Deed::Maneuver, _) => format!("Maneuver at {place}"),
            (Deed::Act(Kind::Melee), Some(foe)) => format!("Melee at {place}{}", against(foe)),
            (Deed::Act(_), Some(foe)) if foe.place == army.place => format!("Missile at {place}{}", against(foe)),
            (Deed::Act(_), Some(foe)) => format!("Missile from {place} to {}{}", self.place(foe.place), against(foe)),
            (Deed::Act(_), None) => format!("Magic from {place}"),
            (Deed::Charge(_), _) => sentence.trim_end_matches('.').to_owned(),
            _ => return Beat::Line(Line::plain(sentence)),
        };
        Beat::Title(Strand::Main, title)
    }

    fn roll_beats(&self, army: Army, source: Option<Source>, throws: &[Throw], situation: &Situation) -> Vec<Beat> {
        let (name, purpose) = (self.name(army.seat), situation.purpose);
        let cause = source.map(|source| format!("{source}, ")).unwrap_or_default();
        if matches!(purpose, Purpose::Alone(_) | Purpose::AnswerCoil) {
            let who = text::counted(throws.iter().unique_by(|throw| throw.piece).map(|throw| throw.die));
            return dice(&format!("{cause}{who}: "), situation, throws);
        }
        let title = match (army.place, strand_of(purpose)) {
            (Place::Mustered(_), _) => Some(Beat::Title(Strand::Main, format!("{name}'s Horde rolls to start"))),
            (_, Strand::Side) if purpose == Purpose::AnswerDragons => {
                Some(Beat::Title(Strand::Side, format!("{name} fights back")))
            }
            (_, Strand::Side) => Some(Beat::Title(Strand::Side, format!("{cause}{name} rolls"))),
            (_, Strand::Main) => None,
        };
        title.into_iter().chain(dice("", situation, throws)).collect()
    }

    fn total(&self, army: Army, purpose: Purpose, kind: Kind, total: u16) -> Beat {
        let amount = rolls::amount(total, kind);
        let suffix = match purpose {
            Purpose::Maneuver | Purpose::Attack { .. } | Purpose::Magic => format!(": {total}"),
            Purpose::CounterManeuver => format!(" v {total}"),
            Purpose::Save(Against::Attack { .. }) => format!(" − {amount}"),
            _ => format!(": {amount}"),
        };
        let strand = if matches!(army.place, Place::Mustered(_)) { Strand::Main } else { strand_of(purpose) };
        score(strand, suffix, format!("{} has {amount}.", self.name(army.seat)))
    }
}
