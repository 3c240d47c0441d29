//! The facts behind a hint: the dice, the place and the odds. It speaks to the player who asked.

use std::cmp::Reverse;

use itertools::Itertools;

use super::magic_screen::{cost, left_to_spend};
use super::{Words, hints, rolls, strengths};
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{Elements, Kind, SpellId};
use crate::dragon_dice::opponent::{best_casting, strength};
use crate::dragon_dice::prospects::STEPS_IN_A_GAME;
use crate::dragon_dice::rules::{
    About, Army, Ask, Board, Choice, Deed, PieceId, Place, QuickAnswer, Roll, State, TerrainId,
};
use crate::game::text;

/// How many sorts of dice a sentence names.
const MOST_NAMED: usize = 3;

struct Reasoning<'a> {
    state: &'a State,
    board: &'a Board,
    words: Words<'a>,
    ask: &'a Ask,
    budget: Budget,
}

pub fn reason(state: &State, ask: &Ask, picks: &[usize]) -> String {
    let (board, budget) = (&state.board, Budget::of(STEPS_IN_A_GAME));
    let reasoning = Reasoning { state, board, words: Words { board, names: &[] }, ask, budget };
    if let Some(reason) = state.quick_answer(ask, picks).and_then(|quick| reasoning.of_a_quick_answer(quick)) {
        return reason;
    }
    let choices = picks.iter().filter_map(|&pick| ask.offers.get(pick)).map(|offer| offer.choice).collect_vec();
    let choice = choices.first().copied().unwrap_or(Choice::Pass);
    let pieces = choices.iter().filter_map(|choice| choice.piece()).collect_vec();
    let particular = reasoning.of_a_march(choice).or_else(|| reasoning.of_magic(choice));
    particular.or_else(|| reasoning.of_dice(&pieces)).unwrap_or_else(|| reasoning.of_the_rest(choice))
}

impl Reasoning<'_> {
    fn own(&self, place: Place) -> Army {
        Army { seat: self.ask.seat, place }
    }

    fn health(&self, army: Army) -> u16 {
        self.board.health(self.board.units(army))
    }

    /// `your army at Home 1`, `the enemy reserve`.
    fn army(&self, army: Army) -> String {
        let whose = if army.seat == self.ask.seat { "your" } else { "the enemy" };
        match army.place {
            Place::At(terrain) => format!("{whose} army at {}", self.words.terrain(terrain)),
            place => format!("{whose} {}", self.words.spot(place)),
        }
    }

    /// `Troll, 2 Thug and more`: those that give most of this kind.
    fn best_dice(&self, army: Army, kind: Kind) -> String {
        let worth =
            |piece: &PieceId| Reverse((100.0 * strength(self.board[*piece].die, self.board.ground(army))[kind]) as u32);
        let dice = self.board.members(army).sorted_by_key(worth).map(|piece| self.board[piece].die).collect_vec();
        let named = dice.iter().unique().take(MOST_NAMED).collect_vec();
        let listed = text::counted(dice.iter().filter(|die| named.contains(die)));
        if dice.iter().all(|die| named.contains(&die)) { listed } else { format!("{listed} and more") }
    }

    fn mean(&self, army: Army, kind: Kind) -> f64 {
        let rough = || {
            self.board
                .members(army)
                .map(|piece| strength(self.board[piece].die, self.board.ground(army))[kind])
                .sum::<f32>()
        };
        self.board.mean_roll(army, kind, &self.budget).unwrap_or_else(|| rough().into())
    }

    /// `your army at Home 1 (Troll, 2 Thug) averages 4.2 melee`.
    fn rolls(&self, army: Army, kind: Kind) -> String {
        format!("{} ({}) averages {:.1} {kind}", self.army(army), self.best_dice(army, kind), self.mean(army, kind))
    }

    /// `at Home 1 you have 8 health against 5, on face 3`.
    fn balance(&self, place: Place) -> String {
        let own = self.own(place);
        let enemies: u16 = self.board.facing(own).map(|enemy| self.health(enemy)).sum();
        let face = place.terrain().map(|terrain| format!(", on face {}", self.board[terrain].face)).unwrap_or_default();
        format!("at {} you have {} health against {enemies}{face}", self.words.place(place), self.health(own))
    }

    fn whole_board(&self) -> String {
        sentence(&self.words.terrains().map(|terrain| self.balance(Place::At(terrain))).join("; "))
    }

    fn of_a_march(&self, choice: Choice) -> Option<String> {
        Some(match (self.ask.topic.about, choice) {
            (_, Choice::Do(place, Deed::Act(Kind::Magic))) => sentence(&self.rolls(self.own(place), Kind::Magic)),
            (_, Choice::Do(place, Deed::Act(kind))) => {
                let (_, softest) = self.softest_target(self.own(place), kind)?;
                match self.board.targets(self.own(place), kind).len() {
                    1 => softest,
                    targets => format!("You then pick one of {targets} targets. This is the softest. {softest}"),
                }
            }
            (_, Choice::Do(place, _)) => self.maneuver(self.own(place))?,
            (About::Target(army, kind), Choice::Army(foe)) => {
                let (damage, told) = self.attack(&Roll::attack(self.board, army, foe, kind), kind)?;
                if damage < self.softest_target(army, kind)?.0 {
                    format!("{told} Another target is softer, but this one matters more: {}.", self.balance(foe.place))
                } else {
                    told
                }
            }
            (About::Contest(marcher), _) => {
                let stops = text::percent(1.0 - self.board.maneuver_chance(marcher, &self.budget)?);
                let own = text::capitalized(&self.rolls(self.own(marcher.place), Kind::Maneuver));
                format!("{own} against {:.1}, and stops them {stops} of the time.", self.mean(marcher, Kind::Maneuver))
            }
            (About::CounterAttack { army, foe }, Choice::Yes) => {
                let kind = if self.ask.topic.source.is_some() { Kind::Missile } else { Kind::Melee };
                self.attack(&Roll::counter_attack(army, foe, kind), kind)?.1
            }
            (About::CounterAttack { army, foe }, _) => {
                let own = self.attacks(&Roll::counter_attack(army, foe, Kind::Melee), Kind::Melee)?;
                let theirs = self.rolls(foe, Kind::Save);
                sentence(&format!("{own}, while {theirs}, and its saves can strike back"))
            }
            (About::Direction(terrain), Choice::Face(face)) => self.direction(terrain, face),
            (About::Action(army), _) => {
                let actions = self.board.actions(army).iter().map(|kind| self.rolls(army, kind));
                sentence(&actions.chain([self.balance(army.place)]).join("; "))
            }
            (_, Choice::Reinforce(terrain)) => {
                let reserve = self.words.pieces(self.board.units(self.own(Place::Reserve)));
                format!("{} In reserve you have {reserve}.", sentence(&self.balance(Place::At(terrain))))
            }
            (_, Choice::Retreat(terrain) | Choice::Fly(terrain)) => {
                let dice = self.best_dice(self.own(Place::At(terrain)), Kind::Maneuver);
                format!("{dice} can leave {} for another terrain. {}", self.words.terrain(terrain), self.whole_board())
            }
            (About::March { .. } | About::Reserves, _) => {
                format!("Leave your armies as they are. {}", self.whole_board())
            }
            _ => return None,
        })
    }

    fn maneuver(&self, army: Army) -> Option<String> {
        let (terrain, own) = (army.place.terrain()?, self.rolls(army, Kind::Maneuver));
        let shows = self.words.face(terrain, self.board[terrain].face);
        let Some(rival) = self.board.facing(army).map(|rival| self.mean(rival, Kind::Maneuver)).reduce(f64::max) else {
            let (army, dice) = (self.army(army), self.best_dice(army, Kind::Maneuver));
            return Some(format!("Nobody can oppose {army} ({dice}), so it is sure to turn the terrain from {shows}."));
        };
        let chance = text::percent(self.board.maneuver_chance(army, &self.budget)?);
        Some(sentence(&format!("{own} against {rival:.1}, and wins {chance} of the time. The terrain shows {shows}")))
    }

    /// `your army at Home 1 (Phoenix) averages 0.8 melee`, in this very roll: some abilities work in only some.
    fn attacks(&self, attack: &Roll, kind: Kind) -> Option<String> {
        let mean = self.board.chances(attack, kind, &self.budget)?.mean();
        Some(format!("{} ({}) averages {mean:.1} {kind}", self.army(attack.army), self.best_dice(attack.army, kind)))
    }

    /// With the damage to be expected.
    fn attack(&self, attack: &Roll, kind: Kind) -> Option<(f64, String)> {
        let (foe, damage) = (attack.foe?, self.board.damage_chances(attack, &self.budget)?);
        let mut told = format!(
            "{}, and {}. About {:.1} damage gets through, with a {} chance of any.",
            text::capitalized(&self.attacks(attack, kind)?),
            self.rolls(foe, Kind::Save),
            damage.mean(),
            text::percent(damage.at_least(1))
        );
        let smites = self.board.mean_smites(attack);
        if smites > 0.0 {
            told = format!("{told} Smites add about {smites:.1} more, which allows no save.");
        }
        Some((damage.mean() + smites, told))
    }

    fn softest_target(&self, army: Army, kind: Kind) -> Option<(f64, String)> {
        let foes = self.board.targets(army, kind).into_iter();
        let attacks = foes.filter_map(|foe| self.attack(&Roll::attack(self.board, army, foe, kind), kind));
        attacks.max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn of_a_quick_answer(&self, quick: QuickAnswer) -> Option<String> {
        match quick {
            QuickAnswer::Maneuver { place: place @ Place::At(terrain), face } => {
                Some(format!("{} {}", self.maneuver(self.own(place))?, self.direction(terrain, face)))
            }
            QuickAnswer::Add { spell, target, times } => Some(self.spell(spell, target, times)),
            QuickAnswer::Again(at) => {
                let casting = self.state.spell_list()?.castings.get(at)?;
                Some(self.spell(casting.spell, casting.target, casting.times + 1))
            }
            _ => None,
        }
    }

    fn direction(&self, terrain: TerrainId, face: u8) -> String {
        let (own, name) = (self.own(Place::At(terrain)), self.words.terrain(terrain));
        let Some(kind) = self.board.action_on(terrain, face) else {
            let prize =
                if self.board.captures(own.seat) > 0 { "wins the game" } else { "is one of the two that you need" };
            return format!(
                "Your army ({}) captures {name} on face 8, which {prize}.",
                self.best_dice(own, Kind::Maneuver)
            );
        };
        let against = |kind: Kind| {
            let rival = self.board.facing(own).map(|rival| self.mean(rival, kind)).reduce(f64::max);
            rival.map(|mean| format!(" to the enemy's {mean:.1}")).unwrap_or_default()
        };
        let told = format!(
            "Face {face} is {} from a capture, and allows {kind}: {}{}.",
            8 - face,
            self.rolls(own, kind),
            against(kind)
        );
        match self.board.action_on(terrain, self.board[terrain].face).filter(|&now| now != kind) {
            Some(now) => {
                format!("{told} It ends the {now} there, where you average {:.1}{}.", self.mean(own, now), against(now))
            }
            None => told,
        }
    }

    fn of_magic(&self, choice: Choice) -> Option<String> {
        let (state, list) = (self.state, self.state.spell_list()?);
        let drafted = state.draft(self.ask.seat).find(|(topic, _)| topic.about == About::SpellTarget);
        let (spell, target) = match (self.ask.topic.about, choice, self.ask.topic.source) {
            (About::Spell, Choice::Spell(spell), _) => (spell, None),
            (About::Spell, ..) => {
                let listed =
                    list.castings.iter().map(|casting| self.casting(casting.spell, casting.target, casting.times));
                let listed = if list.castings.is_empty() { "nothing".to_owned() } else { text::listed(listed, "and") };
                let spent = list.spent();
                let rest = match left_to_spend(list) {
                    Some(left) => format!("The {left} that is left buys nothing of use here"),
                    None => format!("That spends all {spent} of its magic"),
                };
                return Some(format!("{} casts {listed}. {rest}.", text::capitalized(&self.army(list.army))));
            }
            (About::SpellTarget, target, Some(Source::Spell(spell))) => (spell, Some(target)),
            (About::Times(spell), ..) => (spell, Some(drafted?.1)),
            _ => return None,
        };
        let (target, best_times) = best_casting(state, list, spell, target, &self.budget)?;
        Some(self.spell(spell, target, choice.number().unwrap_or(best_times)))
    }

    fn spell(&self, spell: SpellId, target: Choice, times: u16) -> String {
        let facts = match target {
            Choice::Army(army) if army.place.in_play() => {
                let dice = self.board.members(army).map(|piece| self.board[piece].die).collect_vec();
                let averages = strengths::average_results(&dice, self.board.ground(army), 5);
                format!(" That army ({}) averages {averages}.", self.best_dice(army, Kind::Melee))
            }
            Choice::Piece(unit) => format!(" {}", self.die(unit)),
            Choice::Place(place) => format!(" {}", sentence(&self.balance(place))),
            _ => String::new(),
        };
        format!("{} costs {}. {}{facts}", self.casting(spell, target, times), cost(spell, times), spell.text)
    }

    fn casting(&self, spell: SpellId, target: Choice, times: u16) -> String {
        let on = match target {
            Choice::Army(army) => self.army(army),
            Choice::Piece(unit) => format!("the {} in {}", self.board[unit].die, self.army(self.board.army_of(unit))),
            Choice::Place(place) => self.words.place(place),
            Choice::Dragon(dragon) => format!("the {}", self.board[dragon].die),
            Choice::Minor(minor) => self.board[minor].die.to_string(),
            _ => return spell.to_string(),
        };
        if times > 1 { format!("{spell} ×{times} on {on}") } else { format!("{spell} on {on}") }
    }

    fn die(&self, piece: PieceId) -> String {
        let die = self.board[piece].die;
        format!("{die}: {}.", strengths::of_die(die, self.board.ground(self.board.army_of(piece))))
    }

    /// What the picked dice give, beside what their army keeps.
    fn of_dice(&self, pieces: &[PieceId]) -> Option<String> {
        let army = self.board.army_of(*pieces.first()?);
        let averages = |pieces: &[PieceId]| {
            let dice = pieces.iter().map(|&piece| self.board[piece].die).collect_vec();
            strengths::average_results(&dice, self.board.ground(army), 3)
        };
        let (picked, health) = (self.words.pieces(pieces.iter().copied()), self.board.health(pieces.iter().copied()));
        let mut told =
            format!("From {}, {picked} ({health} health): {} on average.", self.army(army), averages(pieces));
        let others = self.board.members(army).filter(|piece| !pieces.contains(piece)).collect_vec();
        if !others.is_empty() && army.place.in_play() {
            told = format!("{told} The other dice there average {}.", averages(&others));
        }
        if let About::Movers { to: to @ Place::At(_), .. } = self.ask.topic.about {
            told = format!("{told} {}", sentence(&self.balance(to)));
        }
        Some(told)
    }

    fn of_the_rest(&self, choice: Choice) -> String {
        let (board, roll) = (self.board, self.state.rolls().last());
        let particular = match choice {
            Choice::Swap(leaving, joining) => {
                let army = board.army_of(leaving);
                let change = strengths::of_promotion(board[leaving].die, board[joining].die, board.ground(army));
                Some(format!(
                    "{} in {} gains {} health: {change}",
                    board[leaving].die,
                    self.army(army),
                    board.gain(choice)
                ))
            }
            Choice::Place(place @ Place::At(_)) if board.turn > 0 => Some(self.balance(place)),
            Choice::Army(army) if board.exists(army) => Some(format!(
                "{} has {} health: {}",
                self.army(army),
                self.health(army),
                self.words.pieces(board.units(army))
            )),
            Choice::Dragon(dragon) if roll.is_none() => {
                let (die, place) = (board[dragon].die, self.words.place(board[dragon].place));
                return format!("The {die} is at {place}. {}", self.whole_board());
            }
            Choice::Yes if self.ask.topic.about == About::Opening => {
                return format!("You march first, and the next player picks the Frontier. {}", self.force());
            }
            Choice::Proposal(seat) => {
                let Some(die) = board[seat].proposal else { return self.force() };
                let own = board.pieces.iter().filter(|piece| piece.owner == self.ask.seat && piece.place.in_play());
                let sharing = own.filter(|piece| !piece.die.elements.is_disjoint(die.elements)).count();
                let (terrain, force) = (self.words.terrain_die(die), self.force());
                return format!("{die} is {terrain}. It shares an element with {sharing} of your dice. {force}");
            }
            Choice::Sai { .. } | Choice::OneSai { .. } => roll.and_then(|roll| roll.foe).map(|foe| {
                format!("{} has {} health: {}", self.army(foe), self.health(foe), self.words.pieces(board.units(foe)))
            }),
            Choice::Totals(totals) => roll.map(|roll| {
                let outcome = hints::odds(self.state, self.ask, choice, &self.budget);
                let outcome = outcome.map(|outcome| format!(", and {outcome}")).unwrap_or_default();
                let amounts = rolls::amounts(totals, roll.purpose.kinds());
                format!("{} gets {amounts} against {} damage{outcome}", self.army(roll.army), roll.threat)
            }),
            _ => None,
        };
        let source = match choice {
            Choice::Sai { sai, .. } | Choice::OneSai { sai, .. } => Some(Source::Sai(sai)),
            _ => self.ask.topic.source,
        };
        let rule = source.and_then(|source| Some(format!("{source}: {}", source.text()?)));
        let situation = match (particular, roll) {
            (Some(particular), _) => sentence(&particular),
            (None, Some(roll)) if board.exists(roll.army) => {
                let kinds = roll.purpose.kinds().iter().map(|kind| self.rolls(roll.army, kind));
                let threat = (roll.threat > 0).then(|| format!("it faces {} damage", roll.threat));
                sentence(&kinds.chain(threat).join("; "))
            }
            (None, _) if board.turn > 0 => self.whole_board(),
            (None, _) => self.force(),
        };
        rule.into_iter().chain([situation]).join(" ")
    }

    /// Before the armies are on the board.
    fn force(&self) -> String {
        let own = self.board.pieces.iter().filter(|piece| piece.owner == self.ask.seat && piece.place.in_play());
        let dice = own.map(|piece| piece.die).collect_vec();
        if dice.is_empty() {
            return "Each starter is a legal force of this size.".to_owned();
        }
        let averages = strengths::average_results(&dice, Elements::empty(), 5);
        format!("Your force of {} averages {averages}.", text::counted(dice))
    }
}

fn sentence(clause: &str) -> String {
    format!("{}.", text::capitalized(clause))
}
