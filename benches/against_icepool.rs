//! One army's odds, from the bot and from icepool. It needs `python3` with `pip install icepool`.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use dragon_dice_bot::dragon_dice::aid::{Rolling, Scene};
use dragon_dice_bot::dragon_dice::catalog::{DieId, Kind, Species};
use dragon_dice_bot::dragon_dice::roll::{Counter, Throw};
use dragon_dice_bot::dragon_dice::{odds, roster};
use itertools::Itertools;

/// Prints the median seconds of 50 runs, then the chance of each total.
const SCRIPT: &str = "
import icepool, json, statistics, sys, timeit
faces = json.loads(sys.argv[1])
total = lambda: sum(icepool.Die(die) for die in faces)
seconds, found = statistics.median(timeit.repeat(total, number=1, repeat=50)), total()
print(json.dumps([seconds, [float(found.probability(n)) for n in range(found.max_outcome() + 1)]]))
";

fn main() {
    let (situation, army) =
        (Scene::default().situation(Rolling::Melee), roster::starter(Species::CoralElves, 36).unwrap().dice());
    let counter = Counter::new(&situation, &[]);
    let value = |throw: Throw| counter.total(&counter.worth(&[throw], Kind::Melee), Kind::Melee);
    let faces = |&die: &DieId| (0..die.faces.len() as u8).map(move |face| Throw::showing(0, die, face));
    // A plain sum is the same distribution only for dice that never reroll.
    let steady =
        army.iter().copied().filter(|die| !faces(die).any(|throw| situation.owes_reroll(&throw))).collect_vec();
    let values = steady.iter().map(|die| faces(die).map(value).collect_vec()).collect_vec();

    let output = Command::new("python3").args(["-c", SCRIPT, &serde_json::json!(values).to_string()]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (theirs, chances): (f64, Vec<f64>) = serde_json::from_slice(&output.stdout).unwrap();

    let (compute, began) = (|| odds::distribution(&situation, black_box(&steady), Kind::Melee), Instant::now());
    (0..10_000).for_each(|_| drop(black_box(compute())));
    let ours = began.elapsed().as_secs_f64() / 10_000.0;
    let gap = compute()
        .0
        .iter()
        .zip_longest(&chances)
        .map(|pair| pair.or(&0.0, &0.0))
        .map(|(a, b)| (a - b).abs())
        .fold(0.0, f64::max);
    println!(
        "{} health: {:.1} µs here, {:.0} µs in icepool, {:.0} times; largest gap {gap:.1e}",
        roster::points(&steady),
        ours * 1e6,
        theirs * 1e6,
        theirs / ours
    );
    assert!(gap < 1e-9);
}
