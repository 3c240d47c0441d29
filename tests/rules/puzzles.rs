//! Seeded puzzles. Those that need the dice rolled to check them have tests beside their code.

use dragon_dice_bot::dragon_dice::Edition;
use dragon_dice_bot::dragon_dice::learn::{HARDEST, Puzzle, PuzzleId, PuzzleKind};
use dragon_dice_bot::game::text;
use itertools::Itertools;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

fn seeded(kind: PuzzleKind, seed: u64) -> (PuzzleId, Puzzle) {
    let edition = if seed.is_multiple_of(2) { Edition::Classic } else { Edition::V4 };
    let id = PuzzleId { kind, level: 1 + (seed % u64::from(HARDEST)) as u8, edition, seed };
    (id, id.puzzle("Ann").unwrap())
}

fn a_thousand(kind: PuzzleKind, least_lead: f64) -> Vec<(PuzzleId, Puzzle)> {
    let puzzles: Vec<_> = (0..1000).into_par_iter().map(|seed| seeded(kind, seed)).collect();
    for (id, puzzle) in &puzzles {
        let best = puzzle.answers[puzzle.best()].worth;
        assert_eq!(puzzle.answers.iter().filter(|answer| best - answer.worth < least_lead - 1e-9).count(), 1, "{id:?}");
        assert!((3..=4).contains(&puzzle.answers.len()), "{id:?}");
        assert!(puzzle.answers.iter().map(|answer| &answer.label).all_unique(), "{id:?}");
    }
    // Neither a button's place nor a memory of earlier puzzles gives the answer away.
    assert!(puzzles.iter().map(|(_, puzzle)| puzzle.best()).counts().values().all(|&count| count < 450));
    assert!(puzzles.iter().map(|(_, puzzle)| puzzle.exhibit.sheet.to_string()).unique().count() > 950);
    puzzles
}

fn says(puzzle: &Puzzle, words: &str) -> bool {
    puzzle.facts.iter().any(|line| line.text.contains(words)) || puzzle.question.contains(words)
}

fn kind_rolled_for(puzzle: &Puzzle) -> &'static str {
    ["melee", "missile", "maneuver", "save"].into_iter().find(|kind| says(puzzle, &format!(" for {kind}"))).unwrap()
}

/// What a face as the player sees it gives, with no SAI or spell: its own kind, an ID, or what an ability converts.
fn gives(puzzle: &Puzzle, face: &str) -> u16 {
    let (kind, (count, icon)) = (kind_rolled_for(puzzle), face.split_once(' ').unwrap());
    let icon = icon.to_lowercase();
    let converts = [&icon, &format!("{icon}s")].iter().any(|from| says(puzzle, &format!("count {from} as {kind}")));
    if icon == "id" || icon == kind || converts { count.parse().unwrap() } else { 0 }
}

#[test]
fn a_roll_has_one_total_which_its_faces_add_up_to() {
    for (id, puzzle) in a_thousand(PuzzleKind::Count, 1.0).iter().filter(|(id, _)| id.level <= 2) {
        let faces = puzzle.exhibit.sheet.lines.iter().map(|line| line.text.split_once(": ").unwrap().1);
        let total: u16 = faces.map(|face| gives(puzzle, face)).sum();
        assert_eq!(puzzle.answers[puzzle.best()].label, total.to_string(), "{id:?}");
    }
}

#[test]
fn casualties_cover_the_damage_and_the_best_cost_the_fewest_results() {
    for (id, puzzle) in a_thousand(PuzzleKind::Casualties, 0.45).iter().filter(|(_, puzzle)| !says(puzzle, "X ")) {
        // `2 Thug (1 health): 1 ID, 1 Melee`.
        let health_and_average = |name: &str| {
            let mut rows = puzzle.exhibit.sheet.lines.iter().map(|line| line.text.split_once(" (").unwrap());
            let row = rows.find(|row| text::count_and_name(row.0).1 == name).unwrap().1;
            let (health, faces) = row.split_once(" health): ").unwrap();
            let given = faces.split(", ").map(|face| f64::from(gives(puzzle, face))).collect_vec();
            (health.parse::<usize>().unwrap(), given.iter().sum::<f64>() / given.len() as f64)
        };
        let cost = |label: &str| {
            let lost = label.split(", ").map(text::count_and_name).flat_map(|(count, name)| vec![name; count]);
            let (health, averages): (Vec<usize>, Vec<f64>) = lost.map(|name| health_and_average(&name)).unzip();
            assert!(says(puzzle, &format!("takes {} damage", health.iter().sum::<usize>())), "{id:?}");
            averages.iter().sum::<f64>()
        };
        let cheapest = puzzle.answers.iter().map(|answer| cost(&answer.label)).position_min_by(f64::total_cmp);
        assert_eq!(cheapest, Some(puzzle.best()), "{id:?}");
    }
}

#[test]
fn one_list_of_spells_is_clearly_the_best() {
    for (id, puzzle) in a_thousand(PuzzleKind::Spells, 0.1) {
        let worths = puzzle.answers.iter().map(|answer| answer.worth).sorted_by(f64::total_cmp).rev().collect_vec();
        assert!(says(&puzzle, "best chance") || worths[0] - worths[1] >= 0.5, "{id:?}");
    }
}

#[test]
fn one_march_is_clearly_the_best_and_no_sort_of_march_always_is() {
    let puzzles = a_thousand(PuzzleKind::March, 0.1);
    let hard = puzzles.iter().filter(|(id, _)| id.level >= 3).map(|(_, puzzle)| &puzzle.answers[puzzle.best()].label);
    assert!(hard.clone().counts().values().all(|&count| count > 100), "{:?}", hard.counts());
}

#[test]
fn a_seed_always_gives_the_same_puzzle() {
    for kind in [PuzzleKind::Count, PuzzleKind::Casualties, PuzzleKind::Spells, PuzzleKind::March] {
        assert_eq!(format!("{:?}", seeded(kind, 4)), format!("{:?}", seeded(kind, 4)));
    }
}

#[test]
fn a_count_with_a_spell_gives_the_order_first_and_its_sum_reads_from_left_to_right() {
    let mut halved = 0;
    for (_, puzzle) in (0..200).map(|seed| seeded(PuzzleKind::Count, seed)).filter(|(id, _)| id.level >= 4) {
        assert!(says(&puzzle, "halve (rounding down)"));
        let (steps, total) = puzzle.explanation[1].text.rsplit_once(" = ").unwrap();
        let (mut sum, mut sign) = (0, 1);
        for word in steps.split(' ') {
            match word {
                "+" => sign = 1,
                "−" => sign = -1,
                "halved" => (sum, halved) = (sum / 2, halved + 1),
                _ => sum = (sum + sign * word.parse::<i32>().unwrap_or(0)).max(0),
            }
        }
        assert_eq!(sum.to_string(), total, "{steps}");
    }
    assert!(halved > 0);
}
