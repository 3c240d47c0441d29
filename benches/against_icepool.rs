//! Two armies' odds, from the bot and from icepool. It needs `python3` with `pip install icepool`.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use dragon_dice_bot::dragon_dice::aid::{self, Rolling, Scene};
use dragon_dice_bot::dragon_dice::catalog::{DieId, Kind, Species};
use dragon_dice_bot::dragon_dice::roll::{Counter, Situation, Throw};
use dragon_dice_bot::dragon_dice::{odds, roster};
use itertools::Itertools;

/// Prints the median seconds of 15 runs, then the chance of each total.
///
/// Like the bot, it follows a die's rerolls until the chance that they go on is below 1e-12.
const SCRIPT: &str = "
import icepool, json, math, statistics, sys, timeit
army = json.loads(sys.argv[1])
def die(faces):
    share = sum(again for _, again in faces) / len(faces)
    if share == 0:
        return icepool.Die([value for value, _ in faces])
    outcomes = [value + icepool.Again if again else value for value, again in faces]
    return icepool.Die(outcomes, again_depth=math.ceil(math.log(1e-12, share)), again_end=0)
total = lambda: sum(count @ die(faces) for count, faces in army)
seconds, found = statistics.median(timeit.repeat(total, number=1, repeat=15)), total()
print(json.dumps([seconds, [float(found.probability(n)) for n in range(found.max_outcome() + 1)]]))
";

/// What each face is worth, and whether the die then rolls again.
fn faces(situation: &Situation, die: DieId) -> Vec<(u16, bool)> {
    let counter = Counter::new(situation, &[]);
    let value = |throw: Throw| counter.total(&counter.worth(&[throw], Kind::Melee), Kind::Melee);
    let throws = (0..die.faces.len() as u8).map(|face| Throw::showing(0, die, face));
    throws.map(|throw| (value(throw), situation.owes_reroll(&throw))).collect()
}

fn compare(what: &str, situation: &Situation, army: &[DieId]) {
    let dice =
        army.iter().sorted().dedup_with_count().map(|(count, &die)| (count, faces(situation, die))).collect_vec();
    let output = Command::new("python3").args(["-c", SCRIPT, &serde_json::json!(dice).to_string()]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (theirs, chances): (f64, Vec<f64>) = serde_json::from_slice(&output.stdout).unwrap();

    let compute = || odds::distribution(situation, black_box(army), Kind::Melee).unwrap();
    let (began, mut runs) = (Instant::now(), 0);
    while began.elapsed() < Duration::from_millis(500) {
        black_box(compute());
        runs += 1;
    }
    let ours = began.elapsed().as_secs_f64() / f64::from(runs);
    let found = compute().0;
    let pairs = found.iter().zip_longest(&chances).map(|pair| pair.or(&0.0, &0.0));
    let gap = pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    println!(
        "{} health {what}: {:.1} µs here, {:.0} µs in icepool, {:.0} times; largest gap {gap:.1e}",
        roster::points(army),
        ours * 1e6,
        theirs * 1e6,
        theirs / ours
    );
    assert!(gap < 1e-9);
}

fn main() {
    let situation = Scene::default().situation(Rolling::Melee);
    let rerolls = |die: &DieId| faces(&situation, *die).iter().any(|&(_, again)| again);
    let steady = roster::starter(Species::CoralElves, 36).unwrap().dice().into_iter().filter(|die| !rerolls(die));
    compare("without rerolls", &situation, &steady.collect_vec());
    let rending = aid::read_army("4 Leopard Rider, 2 Tiger-folk, 2 Troll, 5 Wolf Rider").unwrap();
    assert!(rending.iter().any(rerolls));
    compare("with rerolls", &situation, &rending);
}
