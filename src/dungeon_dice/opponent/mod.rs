//! The computer. It tries each choice, and judges the position that it leads to. A lower level tries fewer, or sees less.

mod judge;
mod reasons;

use itertools::Itertools;

use super::ability::{Crest, DungeonAbility};
use super::field::{Square, rival};
use super::offers::DuelChoice;
use super::rules::{Duel, DuelStep};
use super::set::{DungeonDie, matched};
use crate::game::{Level, Picks, Prompt, Seat, Stream};
use judge::{Temper, value, worth_of_crests, worth_of_die};

/// There are only 455 ways to pick three dice of fifteen.
const MOST_TRIOS: usize = 455;
/// What the dungeon of a summon is worth, beside its monster.
const A_NET: f64 = 6.0;
/// How many of the best placements are tried with the commands that would follow them.
const NETS_PLAYED_ON: usize = 8;
/// About one movement crest.
const WORTH_GOING_BACK: f64 = 1.0;
const COMMANDS_AHEAD: usize = 4;
/// For each monster: those that are nearest to an enemy piece or to a Die Master.
const SQUARES_TRIED: usize = 10;

#[derive(Clone, Copy)]
struct Contender {
    seat: Seat,
    temper: Temper,
    /// Otherwise it compares two of the sets that have a button, as a beginner would.
    tries_all_dice: bool,
    nets: NetsTried,
    uses_abilities: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NetsTried {
    /// So many squares for the piece, drawn by lot.
    Squares(usize),
    /// So many of the shortlist, drawn by lot.
    Shortlisted(usize),
    /// The whole shortlist, with the commands that would follow.
    PlayedOn,
}

pub(super) fn answer(duel: &Duel, prompt: &Prompt<(), DuelChoice>, level: Level, luck: &mut Stream) -> Option<Picks> {
    if level == Level::Random {
        // Browsing shapes at random would never end, so it lays the first that it is shown.
        return Some(if matches!(duel.step(), DuelStep::PreviewNet(..)) { vec![0] } else { prompt.random(luck) });
    }
    let player = Contender::at(level, prompt.seat);
    let choices = prompt.offers.iter().map(|offer| offer.choice).collect_vec();
    let choice = match *duel.step() {
        DuelStep::ChooseDice => return player.dice(duel, prompt, luck),
        DuelStep::ChooseSummon(_) => best(choices.iter().copied(), |&choice| match choice {
            DuelChoice::Die(at) => worth_of_summon(duel, &duel.side(prompt.seat).pool[at]),
            _ => 0.0,
        })?,
        DuelStep::ChooseSite(_) => player.net(duel, &choices, luck)?,
        DuelStep::PreviewNet(..) if player.better_net(duel).is_some() => DuelChoice::Back,
        DuelStep::PreviewNet(..) => DuelChoice::Confirm,
        DuelStep::Command => match player.command(duel, &choices) {
            walk @ DuelChoice::Walk { from, .. } if !choices.contains(&walk) => DuelChoice::Move(from),
            choice => choice,
        },
        DuelStep::ChooseSquare(from) => player.square(duel, from).map_or(DuelChoice::Back, DuelChoice::Square),
        DuelStep::AnswerAttack { .. } => best(choices.iter().rev().copied(), |&choice| player.judge(duel, choice))?,
    };
    Some(vec![choices.iter().position(|&offered| offered == choice)?])
}

/// The first of the best.
fn best<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, item)| item)
}

fn some_of<T>(mut items: Vec<T>, most: usize, luck: &mut Stream) -> Vec<T> {
    if items.len() > most {
        luck.shuffle(&mut items);
        items.truncate(most);
    }
    items
}

fn shortlist(choices: &[DuelChoice]) -> Vec<DuelChoice> {
    choices.iter().copied().filter(|choice| matches!(choice, DuelChoice::Lay(_))).collect()
}

fn worth_of_summon(duel: &Duel, die: &DungeonDie) -> f64 {
    let limbs = duel.limbs_of(duel.active);
    let for_the_set = match die.ability {
        Some(DungeonAbility::Head) if limbs.len() >= 4 => 300.0,
        Some(DungeonAbility::Limb) if !limbs.contains(&&die.name) => 3.0 * (1 + limbs.len()) as f64,
        _ => 0.0,
    };
    A_NET + worth_of_die(die, die.hp, die.atk) + for_the_set
}

impl Contender {
    fn at(level: Level, seat: Seat) -> Self {
        let (defends, is_patient, tries_all_dice, nets) = match level {
            Level::Random | Level::Easy => (false, false, false, NetsTried::Squares(3)),
            Level::Normal => (true, false, false, NetsTried::Shortlisted(2)),
            Level::Hard => (true, false, true, NetsTried::Shortlisted(8)),
            Level::Expert => (true, true, true, NetsTried::PlayedOn),
        };
        Self {
            seat,
            temper: Temper { defends, is_patient },
            tries_all_dice,
            nets,
            uses_abilities: level != Level::Easy,
        }
    }

    /// The position after a choice, and after the reply to it that is worst for the one who made it.
    fn after(self, duel: &Duel, choice: DuelChoice) -> Duel {
        let mut next = duel.clone();
        next.apply(choice, &mut Vec::new());
        let DuelStep::AnswerAttack { target, .. } = *next.step() else { return next };
        let reactions = next.piece(target).map(|target| next.reactions(target)).unwrap_or_default();
        let replied = reactions.into_iter().map(|reaction| self.after(&next, DuelChoice::React(reaction)));
        best(replied, |replied| -value(replied, self.seat, self.temper)).unwrap_or(next)
    }

    fn judge(self, duel: &Duel, choice: DuelChoice) -> f64 {
        value(&self.after(duel, choice), self.seat, self.temper)
    }

    fn dice(self, duel: &Duel, prompt: &Prompt<(), DuelChoice>, luck: &mut Stream) -> Option<Picks> {
        let (pool, can_summon) = (&duel.side(self.seat).pool, duel.can_ever_summon(self.seat));
        let now = value(duel, self.seat, self.temper);
        let gain = |(count, crest): (u8, Crest)| {
            let (held, mut richer) = (duel.crests(self.seat, crest), duel.clone());
            richer.bank(self.seat, crest, count);
            let to_keep = |count: u8| worth_of_crests(duel, self.seat, crest, count);
            (value(&richer, self.seat, self.temper) - now).max(to_keep(held.saturating_add(count)) - to_keep(held))
        };
        let faces =
            pool.iter().flat_map(|die| &die.crests.0).copied().unique_by(|&(count, crest)| (count, crest as u8));
        let gains = faces.map(|face| (face, gain(face))).collect_vec();
        let of_face = |face: &(u8, Crest)| gains.iter().find(|(other, _)| other == face).map_or(0.0, |&(_, gain)| gain);
        let crests = pool.iter().map(|die| die.crests.0.iter().map(of_face).sum::<f64>() / 6.0).collect_vec();
        let summons = pool.iter().map(|die| if can_summon { worth_of_summon(duel, die) } else { 0.0 }).collect_vec();
        let ready = duel.ready_trios().into_iter().map(|trio| trio.picks).collect_vec();
        let trios =
            if self.tries_all_dice || ready.is_empty() { prompt.answers(MOST_TRIOS) } else { some_of(ready, 2, luck) };
        best(trios, |picks| picks.iter().map(|&at| crests[at]).sum::<f64>() + average_summon(pool, picks, &summons))
    }

    fn net(self, duel: &Duel, choices: &[DuelChoice], luck: &mut Stream) -> Option<DuelChoice> {
        let shortlist = shortlist(choices);
        match self.nets {
            NetsTried::Squares(most) => {
                // They are in order of reach.
                let squares = (0..choices.len()).filter(|&at| matches!(choices[at], DuelChoice::Square(_))).collect();
                some_of(squares, most, luck).into_iter().min().map(|at| choices[at])
            }
            NetsTried::Shortlisted(most) => best(some_of(shortlist, most, luck), |&net| self.judge(duel, net)),
            NetsTried::PlayedOn => self.best_played_on(duel, shortlist),
        }
    }

    fn best_played_on(self, duel: &Duel, shortlist: Vec<DuelChoice>) -> Option<DuelChoice> {
        let judged = shortlist.into_iter().map(|net| (self.judge(duel, net), net));
        let promising = judged.sorted_by(|a, b| b.0.total_cmp(&a.0)).take(NETS_PLAYED_ON).map(|(_, net)| net);
        best(promising, |&net| self.played_on(self.after(duel, net)))
    }

    /// For a hint on a net that a player has adjusted: the sheet, and a placement there that is clearly better.
    fn better_net(self, duel: &Duel) -> Option<(Duel, DuelChoice)> {
        if self.nets != NetsTried::PlayedOn {
            return None;
        }
        let sheet = self.after(duel, DuelChoice::Back);
        let choices = sheet.prompt()?.offers.iter().map(|offer| offer.choice).collect_vec();
        let net = self.best_played_on(&sheet, shortlist(&choices))?;
        let gain = self.played_on(self.after(&sheet, net)) - self.played_on(self.after(duel, DuelChoice::Confirm));
        (gain > WORTH_GOING_BACK).then_some((sheet, net))
    }

    /// The value at the end of the turn, by the commands that need no search for a square.
    fn played_on(self, mut duel: Duel) -> f64 {
        for _ in 0..COMMANDS_AHEAD {
            let offers = duel.prompt().map(|prompt| prompt.offers).unwrap_or_default().into_iter();
            let direct = offers.map(|offer| offer.choice).filter(|choice| !matches!(choice, DuelChoice::Move(_)));
            match self.command(&duel, &direct.collect_vec()) {
                DuelChoice::EndTurn => break,
                choice => duel = self.after(&duel, choice),
            }
        }
        value(&duel, self.seat, self.temper)
    }

    /// A move is given as a `Walk`, whether or not that shortcut is on offer.
    fn command(self, duel: &Duel, choices: &[DuelChoice]) -> DuelChoice {
        let mut commands = Vec::new();
        for &choice in choices {
            match choice {
                DuelChoice::Move(from) => {
                    commands.extend(self.square(duel, from).map(|to| DuelChoice::Walk { from, to }));
                }
                DuelChoice::Use { .. } if !self.uses_abilities => {}
                DuelChoice::EndTurn => {}
                _ => commands.push(choice),
            }
        }
        // A gain too small to matter would only make it fidget.
        let as_it_is = value(duel, self.seat, self.temper) + 0.01;
        let commands = [DuelChoice::EndTurn].into_iter().chain(commands);
        let score =
            |&choice: &DuelChoice| if choice == DuelChoice::EndTurn { as_it_is } else { self.judge(duel, choice) };
        best(commands, score).unwrap_or(DuelChoice::EndTurn)
    }

    fn square(self, duel: &Duel, from: Square) -> Option<Square> {
        let mut squares = duel.moves(duel.piece(from)?).into_iter().map(|(to, _)| to).collect_vec();
        let masters = Seat::first(2).map(Square::master_of);
        let landmarks = duel.pieces_of(rival(self.seat)).map(|piece| piece.at).chain(masters).collect_vec();
        squares.sort_by_cached_key(|square| landmarks.iter().map(|landmark| landmark.distance(*square)).min());
        best(squares.into_iter().take(SQUARES_TRIED), |&to| self.judge(duel, DuelChoice::Walk { from, to }))
    }
}

/// Over the eight ways in which three dice can show summon crests or not, the worth of the best die that is matched.
fn average_summon(pool: &[DungeonDie], picks: &[usize], worths: &[f64]) -> f64 {
    let chance = |at: usize| f64::from(5_u8.saturating_sub(pool[at].level)) / 6.0;
    let of_way = |showing: Vec<usize>| {
        let odds = picks.iter().map(|&at| if showing.contains(&at) { chance(at) } else { 1.0 - chance(at) });
        odds.product::<f64>() * matched(pool, &showing).map(|at| worths[at]).fold(0.0, f64::max)
    };
    picks.iter().copied().powerset().filter(|showing| showing.len() > 1).map(of_way).sum()
}

/// Why `expert` gives this answer. Of a move, it tells where the monster would go.
pub(super) fn reason(duel: &Duel, seat: Seat, choices: &[DuelChoice]) -> Option<String> {
    match *choices {
        [DuelChoice::Move(from)] => {
            let to = Contender::at(Level::Expert, seat).square(duel, from)?;
            reasons::for_choice(duel, seat, DuelChoice::Walk { from, to })
        }
        [DuelChoice::Back] if matches!(duel.step(), DuelStep::PreviewNet(..)) => {
            let (sheet, net) = Contender::at(Level::Expert, seat).better_net(duel)?;
            Some(format!("Another placement is better. {}", reasons::for_choice(&sheet, seat, net)?))
        }
        [choice] => reasons::for_choice(duel, seat, choice),
        _ => Some(reasons::for_dice(duel, seat, choices)),
    }
}
