//! Pick the casualties that leave an army best at what it must do next.

use itertools::Itertools;

use super::drafting::{
    Drafter, Puzzle, PuzzleAnswer, abilities, has_no_sai, ranking, spelled_out, ways_to_lose, without,
};
use crate::dragon_dice::catalog::{Kind, Species};
use crate::dragon_dice::learn::{Exhibit, LEARNER};
use crate::dragon_dice::roll::Purpose;
use crate::dragon_dice::rules::{Army, Board, PieceId, Roll, TerrainId};
use crate::dragon_dice::view::rolls;
use crate::dragon_dice::{Source, odds};
use crate::game::{Line, text};

const KINDS: [Kind; 4] = [Kind::Melee, Kind::Missile, Kind::Maneuver, Kind::Save];
/// In results on average, at the first level and at the last.
const MARGINS: (f64, f64) = (0.8, 0.45);

pub(super) fn draft(drafter: &mut Drafter) -> Option<Puzzle> {
    let (level, kind, army) = (drafter.level, drafter.luck.pick(&KINDS)?, Army::at(LEARNER, TerrainId::FRONTIER));
    let ([species, _], mut board) = (drafter.rivals(), drafter.board(6));
    let roll = Roll::new(army, Purpose::usual(kind));
    let situation = board.situation(&roll);
    // An average of results would be unfair to a die whose SAI does something else in this roll.
    let fits = |die| has_no_sai(die) || (level >= 3 && odds::left_out(&situation, &[die]).is_empty());
    drafter.enlist(&mut board, army, (4 + level / 2, species), fits)?;
    let (abilities, damage) = (abilities(&board, &roll, kind), drafter.between(2..=2 + level).into());
    let ways = ways_to_lose(&board, army, damage);
    let is_fit = if level >= 4 { !abilities.is_empty() } else { abilities.is_empty() };
    if !is_fit || ways.len() < 3 || board.health(ways[0].iter().copied()) < damage {
        return None;
    }

    // With no spell on the army, its average is the sum of its units'.
    let units = board.units(army).collect_vec();
    let average = |&unit: &PieceId| {
        Some((unit, odds::convolve(&situation, &[board[unit].die], kind, &drafter.budget).ok()?.mean()))
    };
    let averages: Vec<(PieceId, f64)> = units.iter().map(average).collect::<Option<_>>()?;
    let left = |lost: Vec<PieceId>| {
        let average = averages.iter().filter(|(unit, _)| !lost.contains(unit)).map(|(_, average)| average).sum();
        (lost, average)
    };
    let listed = drafter.short_list(ways.into_iter().map(left).collect(), drafter.by_level(MARGINS.0, MARGINS.1), 2)?;
    let answer = |(lost, _): &(Vec<PieceId>, f64)| {
        let worth = without(&board, lost).mean_roll(army, kind, &drafter.budget)?;
        Some(PuzzleAnswer { label: drafter.words(&board).pieces(lost.iter().copied()), worth })
    };
    let answers: Vec<PuzzleAnswer> = listed.iter().map(answer).collect::<Option<_>>()?;

    let aim = rolls::aim(roll.purpose);
    let mut explanation = ranking(&answers, |worth| format!("leaves {worth:.1} {aim}"));
    let each = averages.iter().map(|&(unit, average)| format!("{} {average:.1}", board[unit].die)).unique().join(" · ");
    explanation.push(Line::detail(format!("Each unit's average: {each}")));
    let dice = units.iter().map(|&unit| board[unit].die).collect_vec();
    let sais = dice.iter().flat_map(|die| die.row().sais()).map(Source::Sai);
    Some(Puzzle {
        facts: [opening(&board, species, damage)]
            .into_iter()
            .chain(spelled_out(abilities.into_iter().chain(sais)))
            .collect(),
        question: format!("It must roll for {aim} next. Which units do you lose, to keep the best average?"),
        exhibit: Exhibit::of_faces(dice),
        answers,
        explanation,
        solved_exhibit: None,
    })
}

fn opening(board: &Board, species: Species, damage: u16) -> Line {
    let elements = text::listed(board[TerrainId::FRONTIER].die.elements, "and");
    Line::plain(format!("Your army of {species} takes {damage} damage, at a terrain of {elements}."))
}
