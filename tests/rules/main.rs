//! Tests of the games that need no Discord and no binary.

mod odds;
mod random_games;
mod rosters;
mod scenarios;
