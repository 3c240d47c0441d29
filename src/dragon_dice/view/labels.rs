//! A label for each choice: its words, the commands that make it, and what a tap sets off.

use std::fmt::Display;

use itertools::Itertools;

use super::{Words, averages, magic_screen, rolls, strengths};
use crate::dragon_dice::Format;
use crate::dragon_dice::catalog::{Effect, Elements, Face, Kind, SaiId, Species};
use crate::dragon_dice::roll::{Throw, Use, Way};
use crate::dragon_dice::rules::{About, Army, Ask, Choice, Deed, Dragon, PieceId, Place, State, Step, TerrainId};
use crate::dragon_dice::{Source, roster};
use crate::game::{Consequence, Label, Verb, keys, text};

impl Words<'_> {
    pub(super) fn label(&self, state: &State, ask: &Ask, choice: Choice) -> Label {
        let (board, about) = (self.board, ask.topic.about);
        let spot = |place: Place| self.spot(place);
        let in_reserves = |text: String| Label { verbs: &[Verb::Reserve], ..plain(text) };
        let label = match choice {
            Choice::Pass => pass(state, about),
            Choice::Yes => yes(about),
            Choice::EndTurn => {
                let verbs: &[Verb] = if about == About::Reserves { &[Verb::Pass, Verb::End] } else { &[Verb::End] };
                Label { verbs, consequence: Consequence::EndsTurn, ..plain("End turn") }
            }
            Choice::Starter(species) => starter(board.rules.format, species, board[ask.seat].size),
            Choice::Role(role) => plain(format!("Move dice to {role}")),
            Choice::Suggested => plain("Use a suggested split"),
            Choice::Proposal(seat) => Label {
                note: board[seat].proposal.map(|die| self.terrain_die(die)),
                ..plain(format!("Frontier: {}", board[seat].proposal.iter().join("")))
            },
            Choice::Do(place, deed) => self.deed(Army { seat: ask.seat, place }, deed),
            Choice::Face(face) => self.direction(about, face),
            Choice::Power(power) => plain(power),
            Choice::Reinforce(terrain) => in_reserves(format!("Reinforce {}", spot(Place::At(terrain)))),
            Choice::Retreat(terrain) => in_reserves(format!("Retreat from {}", spot(Place::At(terrain)))),
            Choice::Fly(terrain) => in_reserves(format!("Air Flight from {}", spot(Place::At(terrain)))),
            Choice::Ride(dragon) => in_reserves(format!("Ride the {}", board[dragon].die)),
            Choice::Place(place) => self.place_label(ask, place),
            Choice::Army(army) => self.army_label(ask, army),
            Choice::Piece(piece) => self.piece(state, ask, piece),
            Choice::Swap(leaving, joining) => {
                let text = format!("{} → {}", board[leaving].die, board[joining].die);
                let ground = board.ground(board.army_of(leaving));
                let note = Some(strengths::of_promotion(board[leaving].die, board[joining].die, ground));
                match telling_face(state, ask, leaving) {
                    Some(face) => Label { note, ..plain(format!("{text} (rolled {face})")) },
                    None => Label { note, ..plain(text) },
                }
            }
            Choice::Dragon(dragon) => {
                let Dragon { die, owner, place, .. } = board[dragon];
                plain(format!("{die} ({}'s, {})", self.short_name(owner), spot(place)))
            }
            Choice::Minor(minor) => plain(board[minor].die),
            Choice::Kind(kind) => plain(format!("{kind:?}")),
            Choice::Element(element) => plain(format!("{element:?}")),
            Choice::Spell(spell) => {
                let text = format!("{spell} ({})", magic_screen::cost(spell, 1));
                Label { verbs: &[Verb::Magic], note: Some(spell.text.clone()), ..plain(text) }
            }
            Choice::Number(times) => {
                let cost = if let About::Times(spell) = about { spell.cost * times } else { 0 };
                plain(format!("×{times} (costs {cost})"))
            }
            Choice::Use(chosen) => use_of_face(state, about, chosen).unwrap_or_default(),
            Choice::Sai { sai, together: true } => plain(format!("{sai}, all together")),
            Choice::Sai { sai, together: false } => match &waiting_copies(state, sai)[..] {
                [] | [_] => plain(sai),
                xs if xs.iter().all_equal() => plain(format!("One {sai}")),
                [x, ..] => plain(format!("One {sai} of {x}")),
            },
            Choice::OneSai { sai, x } => plain(format!("One {sai} of {x}")),
            Choice::Totals(totals) => {
                plain(state.rolls().last().map(|roll| rolls::amounts(totals, roll.purpose.kinds())).unwrap_or_default())
            }
        };
        let mut label = Label { key: choice.key(), ..label };
        let texts = label.aliases.iter().chain([&label.text]);
        let by_owner = texts.map(|text| self.label_by_owner(text, ask.seat)).filter(|text| *text != label.text);
        label.aliases = label.aliases.iter().cloned().chain(by_owner).unique().collect();
        label
    }

    fn place_label(&self, ask: &Ask, place: Place) -> Label {
        let (board, own) = (self.board, Army { seat: ask.seat, place });
        let note = |terrain: TerrainId| match terrain.owner() {
            _ if board.turn > 0 => {
                let enemies: u16 = board.facing(own).map(|enemy| board.health(board.units(enemy))).sum();
                let (face, health) = (self.face(terrain, board[terrain].face), board.health(board.units(own)));
                format!("{} on {face} · your {health} health against {enemies}", board[terrain].die)
            }
            Some(owner) => format!("{}'s {}", self.short_name(owner), board[terrain].die),
            None => board[terrain].die.to_string(),
        };
        Label { note: place.terrain().map(note), ..plain(text::capitalized(&self.spot(place))) }
    }

    fn direction(&self, about: About, face: u8) -> Label {
        let About::Direction(terrain) = about else { return Label::default() };
        let text = if face == 8 {
            "Up to 8 (capture)".to_owned()
        } else {
            let way = match self.board[terrain].face {
                0 => "Turn it",
                shown if face > shown => "Up",
                _ => "Down",
            };
            format!("{way} to {}", self.face(terrain, face))
        };
        Label { verbs: &[Verb::Maneuver], ..plain(text) }
    }

    fn army_label(&self, ask: &Ask, army: Army) -> Label {
        let whose = if army.seat == ask.seat { "My".to_owned() } else { format!("{}'s", self.short_name(army.seat)) };
        let text = match army.place {
            Place::At(_) => format!("{whose} army at {}", self.spot(army.place)),
            place => format!("{whose} {}", self.spot(place)),
        };
        let mut note = format!("{} health", self.board.health(self.board.units(army)));
        if army.place.in_play()
            && let Some(averages) = averages::in_words(self.board, army)
        {
            note = format!("{note} · {averages}");
        }
        let is_attacked = matches!(ask.topic.about, About::Target(..));
        Label {
            note: Some(note),
            consequence: if is_attacked { Consequence::Rolls } else { Consequence::Slight },
            also: self.name(army.seat).to_owned(),
            ..plain(text)
        }
    }

    fn deed(&self, army: Army, deed: Deed) -> Label {
        let spot = self.spot(army.place);
        let (verb, verbs): (String, &[Verb]) = match deed {
            Deed::Maneuver if self.board.power_of(army).is_some() => {
                ("Give up the capture at".to_owned(), &[Verb::Maneuver])
            }
            Deed::March => ("March at".to_owned(), self.mired_verbs(army)),
            Deed::Maneuver => ("Maneuver at".to_owned(), &[Verb::Maneuver]),
            Deed::Act(Kind::Melee) => ("Melee at".to_owned(), &[Verb::Melee]),
            Deed::Act(Kind::Missile) => ("Missile from".to_owned(), &[Verb::Missile]),
            Deed::Act(_) => ("Magic from".to_owned(), &[Verb::Magic]),
            Deed::BringMinor => ("Minor terrain at".to_owned(), &[]),
            Deed::RerollMinor => ("Reroll minor at".to_owned(), &[]),
            Deed::BuryMinor => ("Bury minor at".to_owned(), &[]),
            Deed::Charge(kind) => (format!("{} at", Source::from(Deed::charge_ability(kind))), &[]),
        };
        let rolls = matches!(deed, Deed::March | Deed::Act(_) | Deed::RerollMinor | Deed::BringMinor)
            || (deed == Deed::Maneuver && self.board.facing(army).next().is_some());
        let consequence = if rolls { Consequence::Rolls } else { Consequence::Slight };
        let mut label = Label { verbs, consequence, ..plain(format!("{verb} {spot}")) };
        label.also = self.other_words_for(army);
        if deed == Deed::March {
            label.note = Some("Then choose its maneuver and action".to_owned());
            label.also = format!("{} {}", label.also, label.verbs.iter().join(" "));
            // Format 1 offered the deeds themselves here.
            let deeds = self.board.actions(army).iter().map(Deed::Act).chain([Deed::Maneuver]);
            label.former_keys = deeds.map(|deed| Choice::Do(army.place, deed).key()).collect();
        }
        label
    }

    /// The commands that start a mired army's march.
    fn mired_verbs(&self, army: Army) -> &'static [Verb] {
        match self.board.actions(army).iter().exactly_one() {
            Ok(Kind::Melee) => &[Verb::Maneuver, Verb::Melee],
            Ok(Kind::Missile) => &[Verb::Maneuver, Verb::Missile],
            Ok(_) => &[Verb::Maneuver, Verb::Magic],
            Err(_) => &[Verb::Maneuver, Verb::Melee, Verb::Missile, Verb::Magic],
        }
    }

    fn piece(&self, state: &State, ask: &Ask, piece: PieceId) -> Label {
        let board = self.board;
        let (die, army) = (board[piece].die, board.army_of(piece));
        let note = Some(strengths::of_die(die, board.ground(army)));
        let scattered =
            ask.offers.iter().filter_map(|offer| offer.choice.piece()).any(|other| board.army_of(other) != army);
        let shows_face = matches!(ask.topic.about, About::Reroll | About::Attuned | About::Doubled)
            || matches!(state.steps().last(), Some(Step::Resolve(parts)) if parts.iter().any(|part| matches!(part.effect, Effect::Delayed(_))));
        let face_of = |piece: PieceId| {
            state.rolls().last()?.throws.iter().rfind(|throw| throw.piece == piece.0).map(Throw::shown)
        };
        let face = if shows_face { face_of(piece) } else { telling_face(state, ask, piece) };
        let owner = if army.seat == ask.seat { String::new() } else { format!("{}, ", self.short_name(army.seat)) };
        let place = scattered.then(|| format!("{owner}{}", self.spot(army.place)));
        let label = match (face, ask.topic.about) {
            (Some(face), _) => plain(format!("{die} ({face})")),
            (_, About::Growth(_)) => plain(format!("Recruit {die}")),
            _ => self.among_twins(state, piece, place.as_deref()),
        };
        Label { note, ..label }
    }

    /// Tells a unit that a spell is aimed at from its twins. The bare name goes to the one that more damage should.
    fn among_twins(&self, state: &State, piece: PieceId, place: Option<&str>) -> Label {
        let (board, die) = (self.board, self.board[piece].die);
        let named = |name: String, more: Option<&str>| match place.into_iter().chain(more).join(", ") {
            facts if facts.is_empty() => name,
            facts => format!("{name} ({facts})"),
        };
        let bare = named(die.to_string(), None);
        let Some(list) = state.spell_list() else { return plain(bare) };
        let is_wounded = |unit: PieceId| (1..die.health).contains(&list.damage_to(unit));
        let twins = board.members(board.army_of(piece)).filter(|&other| other != piece && board[other].die == die);
        let (targeted, untouched): (Vec<PieceId>, Vec<PieceId>) = twins.partition(|&twin| list.names(twin));
        if is_wounded(piece) {
            let so_far = format!("{} damage so far", list.damage_to(piece));
            Label { aliases: vec![format!("Targeted {die}")], ..plain(named(die.to_string(), Some(&so_far))) }
        } else if list.names(piece) && !(targeted.is_empty() && untouched.is_empty()) {
            Label { aliases: vec![format!("Targeted {die}")], ..plain(named(format!("Targeted {die}"), None)) }
        } else if !targeted.is_empty() {
            let aliases = if targeted.into_iter().any(is_wounded) { Vec::new() } else { vec![bare] };
            Label { aliases, ..plain(named(format!("Another {die}"), None)) }
        } else {
            plain(bare)
        }
    }
}

fn starter(format: Option<Format>, species: Species, size: u16) -> Label {
    let dice = roster::starter_in(format, species, size).map(|force| force.dice()).unwrap_or_default();
    let (elements, averages) =
        (species.elements().iter().join(" and "), strengths::average_results(&dice, Elements::empty(), 5));
    Label { note: Some(format!("{elements} · averages {averages}")), ..plain(species) }
}

fn plain(text: impl Display) -> Label {
    Label { text: text.to_string(), ..Label::default() }
}

fn pass(state: &State, about: About) -> Label {
    let declining = |text: &str| Label {
        verbs: &[Verb::Pass],
        consequence: Consequence::Declines,
        also: "pass no none done".to_owned(),
        ..plain(text)
    };
    match about {
        About::March { .. } => Label { verbs: &[Verb::Pass, Verb::Reserve], ..declining("Go to reserve phase") },
        About::Spell => match state.steps().last() {
            Some(Step::Announce(list)) if !list.castings.is_empty() => {
                Label { consequence: Consequence::Rolls, ..declining("Cast these") }
            }
            _ => declining("Cast nothing"),
        },
        About::Action(_) => declining("No action"),
        About::Contest(_) => declining("Allow it"),
        About::CounterAttack { .. } => declining("Hold back"),
        About::Destination => declining("Stay"),
        About::StandIn(_) => declining("Let it die"),
        About::Prey(_) => declining("Keep still"),
        About::Dragon => declining("Leave it to the army"),
        About::Growth(_) | About::ItemsAlong(_) => declining("Done"),
        _ => declining("No"),
    }
}

fn yes(about: About) -> Label {
    let (text, verbs, consequence): (&str, &[Verb], Consequence) = match about {
        About::Armies => ("Keep these armies", &[], Consequence::Slight),
        About::Opening => ("Go first", &[], Consequence::Slight),
        About::Contest(_) => ("Oppose", &[Verb::Maneuver], Consequence::Rolls),
        About::CounterAttack { .. } => ("Counter-attack", &[Verb::Melee, Verb::Missile], Consequence::Rolls),
        About::Restore => ("Recruit or promote a Dragonkin", &[], Consequence::Slight),
        _ => ("Roll", &[], Consequence::Rolls),
    };
    Label { verbs, consequence, also: "yes".to_owned(), ..plain(text) }
}

fn offered_units(ask: &Ask) -> impl Iterator<Item = PieceId> {
    ask.offers.iter().filter_map(|offer| match offer.choice {
        Choice::Swap(leaving, _) => Some(leaving),
        choice => choice.piece(),
    })
}

/// The face that a die shows in a roll still to be counted, where a twin that is on offer shows another.
fn telling_face(state: &State, ask: &Ask, piece: PieceId) -> Option<Face> {
    let roll = state.rolls().last().filter(|roll| !roll.counted)?;
    let face_of = |piece: PieceId| roll.throws.iter().rfind(|throw| throw.piece == piece.0).map(Throw::shown);
    let differs = |other: PieceId| state.board[other] == state.board[piece] && face_of(other) != face_of(piece);
    if offered_units(ask).any(differs) { face_of(piece) } else { None }
}

/// The X of each copy of an SAI that waits for its turn.
pub(super) fn waiting_copies(state: &State, sai: SaiId) -> Vec<u16> {
    let waiting = state.rolls().last().into_iter().flat_map(|roll| roll.pending.iter().chain(&roll.delayed));
    waiting.filter(|pending| pending.sai == sai).map(|pending| pending.x).collect()
}

fn use_of_face(state: &State, about: About, chosen: Use) -> Option<Label> {
    let (About::Use(piece), roll) = (about, state.rolls().last()?) else { return None };
    let situation = state.board.situation(roll);
    let throw = roll.throws.iter().find(|throw| throw.piece == piece.0 && situation.awaits_choice(throw))?;
    let (place, Way { x, effects, .. }) = situation.uses(throw).into_iter().find_position(|way| way.name == chosen)?;

    let describe = |effect: &Effect| match *effect {
        Effect::Results(kinds) | Effect::AnyOf(kinds) => kinds.iter().map(|kind| rolls::amount(x, kind)).join(", "),
        Effect::Reroll => "roll again".to_owned(),
        Effect::Raise => format!("Bring back {x} health"),
        Effect::DoubleUnit(kind) => format!("Double a unit's {kind}"),
        Effect::StrikeBack => "strike back".to_owned(),
        Effect::Wayfare | Effect::Carry => "Travel".to_owned(),
        Effect::Id => format!("An ID worth {x}"),
        _ => "its effect".to_owned(),
    };
    let text = text::capitalized(&effects.iter().map(describe).join(" and "));
    Some(Label { former_keys: vec![keys::tagged("branch", place)], ..plain(text) })
}
