//! Tests of the games that need no Discord and no binary.

mod scenarios;
