//! The facts behind a hint.

use enumset::EnumSet;
use itertools::Itertools;

use crate::dungeon_dice::ability::Crest;
use crate::dungeon_dice::field::{Net, Square, rival};
use crate::dungeon_dice::offers::DuelChoice;
use crate::dungeon_dice::piece::{DuelPiece, Reaction};
use crate::dungeon_dice::rules::{Duel, DuelStep, MOST_SUMMONS};
use crate::dungeon_dice::set::summon_chance;
use crate::game::{Seat, text};

/// An enemy that needs more movement than this is no reason for anything yet.
const NEAR: u16 = 12;
/// In squares.
const NEAR_A_DIE_MASTER: u8 = 5;
/// A way is priced as if no monster stood on it, since they move.
const IF_CLEAR: &str = "if no monster blocks it";

pub(super) fn for_dice(duel: &Duel, seat: Seat, choices: &[DuelChoice]) -> String {
    let pool = &duel.side(seat).pool;
    let die = |choice: &DuelChoice| if let DuelChoice::Die(at) = *choice { pool.get(at) } else { None };
    let dice = choices.iter().filter_map(die).collect_vec();
    let average = |crest: Crest| (dice.iter().map(|die| die.average(crest)).sum::<f64>(), crest);
    let averages = EnumSet::<Crest>::all().iter().map(average).filter(|&(count, _)| count > 0.0);
    let crests = text::listed(averages.map(|(count, crest)| format!("{count:.1} {crest}")), "and");
    let chance = summon_chance(&dice.iter().map(|die| die.level).collect_vec());
    let summons = if duel.can_ever_summon(seat) {
        format!("summon {} of the time, and ", text::percent(chance))
    } else {
        String::new()
    };
    format!("They {summons}give on average {crests}. Your crests: {}.", duel.crest_list(seat))
}

pub(super) fn for_choice(duel: &Duel, seat: Seat, choice: DuelChoice) -> Option<String> {
    Some(match (duel.step(), choice) {
        (_, DuelChoice::Die(at)) => {
            let (die, number) = (duel.side(seat).pool.get(at)?, duel.side(seat).summoned.len() + 1);
            let (name, summary, ability) = (&die.name, die.summary(), die.ability_text());
            format!(
                "{name} is a {summary}. It is summon {number} of {MOST_SUMMONS}, and adds to your dungeon. {ability}"
            )
        }
        (&DuelStep::ChooseSite(die), DuelChoice::Lay(net)) | (&DuelStep::PreviewNet(die, net), DuelChoice::Confirm) => {
            for_net(duel, die, net)
        }
        (&DuelStep::ChooseSquare(from), DuelChoice::Square(to)) | (_, DuelChoice::Walk { from, to }) => {
            for_walk(duel, duel.piece(from)?, to)?
        }
        (_, DuelChoice::Attack { attacker, target, extra }) => for_attack(duel, duel.piece(attacker)?, target, extra),
        (_, DuelChoice::Charge { from, via, target }) => {
            let monster = duel.piece(from)?;
            let cost = duel.move_cost(monster, via)?;
            format!("For {cost} movement it gets to {via}. {}", for_attack(duel, monster, target, 0))
        }
        (_, DuelChoice::Use { user, target }) => {
            let (user, target) = (duel.piece(user)?, duel.piece(target)?);
            format!("{} {}: {}.", user.die.ability_text(), target.name(), duel.stats(target))
        }
        (&DuelStep::AnswerAttack { target, power, .. }, DuelChoice::React(reaction)) => {
            for_reaction(duel.piece(target)?, power, reaction)
        }
        (_, DuelChoice::EndTurn) => for_waiting(duel, seat),
        _ => return None,
    })
}

/// A side's monster that needs the least movement to get beside the enemy Die Master, and how much.
fn spearhead(duel: &Duel, seat: Seat) -> Option<(u16, &DuelPiece)> {
    let goal = Square::master_of(rival(seat));
    let priced = duel.monsters_of(seat).filter_map(|monster| Some((duel.price_to_attack(monster, goal)?, monster)));
    priced.min_by_key(|&(price, _)| price)
}

/// The enemy's spearhead, if it is near enough to this side's Die Master to matter.
fn near_threat(duel: &Duel, seat: Seat) -> Option<(u16, &DuelPiece)> {
    spearhead(duel, rival(seat)).filter(|&(price, _)| price <= NEAR)
}

fn for_net(duel: &Duel, die: usize, net: Net) -> String {
    let (seat, mut laid) = (duel.active, duel.clone());
    laid.steps = [DuelStep::ChooseSite(die)];
    laid.apply(DuelChoice::Lay(net), &mut Vec::new());
    let (goal, name) = (Square::master_of(rival(seat)), &duel.side(seat).pool[die].name);
    let monster = laid.piece(net[0]).filter(|piece| piece.is_monster());
    let threat = threat_in_words(&laid, seat);
    let is_at_home = net[0].distance(Square::master_of(seat)) < net[0].distance(goal);
    let mut facts = vec![match monster.and_then(|monster| laid.price_to_attack(monster, goal)) {
        Some(0) => format!("{name} stands on {}, beside the enemy Die Master.", net[0]),
        // How far it is from the enemy is then no reason for it.
        Some(price) if price > NEAR && is_at_home && threat.is_some() => {
            let steps = text::plural(net[0].distance(Square::master_of(seat)), "square");
            format!("{name} stands guard on {}, {steps} from your Die Master. {}", net[0], threat.unwrap_or_default())
        }
        Some(price) => {
            format!("From {}, {name} needs {price} movement to get beside the enemy Die Master, {IF_CLEAR}.", net[0])
        }
        None => {
            let (tip, left) = (duel.tip(net), text::plural(duel.tip(net).distance(goal), "square"));
            format!("{name} stands on {}, and the net reaches {tip}, {left} from the enemy Die Master.", net[0])
        }
    }];
    if let Some(monster) = monster {
        facts.extend(quarry(&laid, monster));
        facts.extend(blocks(&laid, monster));
    }
    facts.extend(walls_off(duel, &laid, seat));
    facts.join(" ")
}

/// Says so if the enemy's next net could have come near a side's Die Master, and now cannot come as near.
fn walls_off(before: &Duel, after: &Duel, seat: Seat) -> Option<String> {
    if !before.can_ever_summon(rival(seat)) {
        return None;
    }
    let home = Square::master_of(seat);
    let nearest = |duel: &Duel| duel.field.placements(rival(seat)).flatten().min_by_key(|square| square.distance(home));
    let reached = nearest(before).filter(|square| square.distance(home) <= NEAR_A_DIE_MASTER)?;
    let is_pushed_back = nearest(after).is_none_or(|square| square.distance(home) > reached.distance(home));
    is_pushed_back.then(|| format!("The net keeps the enemy from building as far as {reached}."))
}

/// The nearest enemy that a monster could hurt, if it can pay to get there and attack in this turn.
fn quarry(duel: &Duel, monster: &DuelPiece) -> Option<String> {
    let priced = |attack: DuelChoice| match attack {
        DuelChoice::Attack { target, .. } => Some((0, duel.piece(target)?)),
        DuelChoice::Charge { via, target, .. } => Some((duel.move_cost(monster, via)?, duel.piece(target)?)),
        _ => None,
    };
    let open = duel.attacks(monster).into_iter().chain(duel.charges(monster)).filter_map(priced);
    let (price, enemy) = open.filter(|(_, enemy)| duel.power(monster, enemy, 0) > 0).min_by_key(|&(price, _)| price)?;
    let way = if price == 0 { "from there".to_owned() } else { format!("after {price} movement") };
    let lost = duel.power(monster, enemy, 0).min(enemy.hp);
    Some(format!("It can attack {} {way}, for {lost} of its {} HP.", enemy.name(), enemy.hp))
}

/// Says so if a monster stands on every shortest way of the enemy that is nearest to its Die Master.
fn blocks(duel: &Duel, monster: &DuelPiece) -> Option<String> {
    let (price, enemy) = near_threat(duel, monster.owner)?;
    let steps = duel.field.steps_from(enemy.at, |square| square != monster.at);
    let gates = Square::master_of(monster.owner).neighbours().filter(|&beside| beside != monster.at);
    let detour = gates.filter_map(|beside| steps.get(beside).flatten()).min();
    let is_longer = detour.is_none_or(|steps| duel.price_of_steps(enemy, steps) > price);
    is_longer.then(|| format!("It stands between {} and your Die Master.", enemy.name()))
}

fn for_walk(duel: &Duel, monster: &DuelPiece, to: Square) -> Option<String> {
    let cost = duel.move_cost(monster, to)?;
    let mut facts = vec![format!("{} goes to {to}, for {cost} movement.", monster.name())];
    if let Some(item) = duel.piece(to) {
        facts.push(format!("{} is there. {}", item.die.name, item.die.ability_text()));
    }
    let (moved, goal) = (DuelPiece { at: to, ..monster.clone() }, Square::master_of(rival(monster.owner)));
    match (duel.price_to_attack(monster, goal), duel.price_to_attack(&moved, goal)) {
        (Some(1..), Some(0)) => facts.push("That is beside the enemy Die Master.".to_owned()),
        (Some(0), Some(0)) => facts.push(format!("It stays beside the enemy Die Master, and frees {}.", monster.at)),
        (Some(before), Some(after)) if after < before => {
            facts.push(format!("It then needs {after} more to get beside the enemy Die Master, {IF_CLEAR}."));
        }
        _ => {}
    }
    if let Some(blocking) = blocks(duel, &moved) {
        facts.push(blocking);
    } else if let Some((price, enemy)) = spearhead(duel, rival(monster.owner))
        && to.distance(enemy.at) < monster.at.distance(enemy.at)
    {
        facts.push(format!("It closes on {}, which is {price} movement from your Die Master.", enemy.name()));
    } else if to.distance(Square::master_of(monster.owner)) == 1 {
        facts.push("No enemy can then attack your Die Master from that square.".to_owned());
    } else {
        let is_left = |enemy: &&DuelPiece| enemy.at.distance(monster.at) == 1 && enemy.at.distance(to) > 1;
        let left = duel.monsters_of(rival(monster.owner)).find(is_left);
        facts.extend(left.map(|enemy| format!("That takes it away from {}.", enemy.name())));
    }
    if facts.len() == 1 {
        facts.extend(threat_in_words(duel, monster.owner));
    }
    Some(facts.join(" "))
}

fn for_attack(duel: &Duel, attacker: &DuelPiece, target: Square, extra: u8) -> String {
    let Some(target) = duel.piece(target) else {
        return match duel.side(rival(attacker.owner)).life {
            1 => "The hit takes the Die Master's last life point, and wins.".to_owned(),
            life => format!("The hit cannot be guarded, and takes one of the Die Master's {life} life points."),
        };
    };
    let power = duel.power(attacker, target, extra);
    let reply = if duel.reactions(target).contains(&Reaction::Guard) {
        format!("A guard would take {} off that.", target.die.def)
    } else {
        "They have no defence crest to guard with.".to_owned()
    };
    format!(
        "{} has a power of {power} against {}, which has {} HP. {reply}",
        attacker.die.name,
        target.name(),
        target.hp
    )
}

fn for_reaction(target: &DuelPiece, power: u8, reaction: Reaction) -> String {
    let ((lost, recoil), name) = (target.losses(power, reaction), target.name());
    match reaction {
        Reaction::None if target.losses(power, Reaction::Guard).0 >= target.hp => {
            format!("Even a guard would leave {name} with none of its {} HP, so keep your crests.", target.hp)
        }
        Reaction::None => {
            format!("{name} loses {} of its {} HP, and you keep your crests.", lost.min(target.hp), target.hp)
        }
        _ if recoil > 0 => format!("{name} loses nothing, and the attacker loses {recoil} HP."),
        _ => format!("{name} loses {lost} of its {} HP, in place of {}.", target.hp, power.min(target.hp)),
    }
}

fn for_waiting(duel: &Duel, seat: Seat) -> String {
    let plan = match spearhead(duel, seat) {
        Some((0, monster)) => format!("{} is already beside the enemy Die Master.", monster.name()),
        Some((price, monster)) => {
            format!("{} needs {price} movement to get beside the enemy Die Master, {IF_CLEAR}.", monster.name())
        }
        None => {
            "No dungeon leads to the enemy Die Master yet, and a new monster will start further forward.".to_owned()
        }
    };
    let crests = format!("Crests keep, and you have {}.", duel.crest_list(seat));
    [crests, plan].into_iter().chain(threat_in_words(duel, seat)).join(" ")
}

fn threat_in_words(duel: &Duel, seat: Seat) -> Option<String> {
    near_threat(duel, seat).map(|(price, enemy)| match price {
        0 => format!("{} is beside your Die Master.", enemy.name()),
        _ => format!("{} is {price} movement from your Die Master.", enemy.name()),
    })
}
