//! Any text is refused, or adds to the book of Flagon Dice.
#![no_main]

use dragon_dice_bot::flagon_dice::book::Book;

libfuzzer_sys::fuzz_target!(|file: &str| {
    let _ = Book::standard().with(file);
});
