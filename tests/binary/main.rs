//! End-to-end tests: the real binary, with real serenity and SQLite, against a Discord on loopback.

mod aids;
mod changes;
mod choosing;
mod command_line;
mod delivery;
mod evening;
mod fair_play;
mod first_day;
mod hosting;
mod inspect;
mod isolation;
mod league_time;
mod leagues;
mod learning;
mod live;
mod loopback;
mod players;
mod privacy;
mod recording;
mod records;
mod review;
mod rosters;
mod small_games;
mod tables;
mod upgrades;
mod whole_games;
