//! Any text is refused, or plays to a pass or a failure.
#![no_main]

use dragon_dice_bot::dragon_dice::scenario;

libfuzzer_sys::fuzz_target!(|file: &str| {
    if let Some(first) = scenario::parse(file).iter().flatten().next() {
        let _ = first.run(&mut Vec::new());
    }
});
