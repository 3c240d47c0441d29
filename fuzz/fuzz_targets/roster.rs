//! Any bytes are refused, or give a roster that can be checked, and written out as text and as a deck.
#![no_main]

use dragon_dice_bot::dragon_dice::{RuleSet, roster};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(read) = roster::read(file) else { return };
    roster::check(&read, RuleSet::default(), Some(24), 2);
    let _ = roster::read_saved(&roster::write_text(&read));
    if read.force.points() > 0 {
        let again = roster::read_text(&roster::write_deck(&read.force)).expect("our own deck can be read");
        assert_eq!(again.force.dice(), read.force.dice());
    }
});
