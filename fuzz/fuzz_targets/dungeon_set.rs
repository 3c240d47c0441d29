//! Any text is refused, or is a set of Dungeon Dice.
#![no_main]

use dragon_dice_bot::dungeon_dice::set::Set;

libfuzzer_sys::fuzz_target!(|file: &str| {
    let _ = Set::read(file);
});
