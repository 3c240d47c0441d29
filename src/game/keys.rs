//! The two shapes of a choice's key. A button's code is a hash of that key, so neither may change.

use std::fmt::Display;

pub fn word(name: &str) -> String {
    format!("\"{name}\"")
}

pub fn tagged(name: &str, value: impl Display) -> String {
    format!("{{\"{name}\":{value}}}")
}
