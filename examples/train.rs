//! Trains the evaluator from a seed, and writes its weights: `cargo run --release --example train -- SEED`.

use dragon_dice_bot::dragon_dice::opponent;

const WEIGHTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/evaluator.bin");

fn main() -> Result<(), String> {
    let seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok());
    let seed = seed.ok_or("give a seed, such as: cargo run --release --example train -- 1")?;
    let progress = indicatif::ProgressBar::no_length();
    let network = opponent::train(seed, |done, all| {
        progress.set_length(all as u64);
        progress.set_position(done as u64);
    });
    progress.finish_and_clear();
    std::fs::write(WEIGHTS, network.to_bytes()).map_err(|error| format!("cannot write {WEIGHTS}: {error}"))?;
    println!("Trained in {:.0?}. The next build has the new weights.", progress.elapsed());
    Ok(())
}
