//! Users who play, by commands or by buttons.

use dragon_dice_bot::GAMES;
use dragon_dice_bot::game::{Level, Seat, Stream};

use crate::loopback::{Discord, Posted};

pub const HOUR: i64 = 3600;
pub const DAY: i64 = 24 * HOUR;

impl Discord {
    /// A game at its first march, with the same dice in every run. Gives the player to move, then the other.
    pub fn begin(&self, setup: &str) -> (u64, u64) {
        self.slash(1, &format!("/setup pictures:only on request roster:goblins {setup}"));
        let sql = "UPDATE tables SET record = json_set(record, '$.seed.secret', 'a', '$.computer_seed', 1)
                   WHERE channel = ? AND is_open";
        self.database().execute(sql, [self.channel as i64]).unwrap();
        self.join_and_begin()
    }

    pub fn join_and_begin(&self) -> (u64, u64) {
        self.slash(2, "/join roster:dwarves");
        for user in [1, 2] {
            self.slash(user, "/answer choice:keep");
        }
        for _ in 0..20 {
            let (user, prompt) = self.prompt().unwrap();
            if prompt.text().contains("First march") {
                return (user, 3 - user);
            }
            self.press_on(user, &prompt, &prompt.choices()[0].0);
        }
        panic!("the game did not begin\n{}", self.log());
    }

    /// Changes the position, with both players' consent.
    pub fn correct(&self, change: &str) {
        self.slash(1, &format!("/table correct:{change}"));
        assert!(self.press(2, "Agree").contains("correct the position"));
    }

    /// A game in which it is this player's move. The host is player 1.
    pub fn begin_with_move_of(&self, user: u64, setup: &str) {
        let (first, _) = self.begin(setup);
        if first != user {
            self.slash(first, "/pass turn:true");
        }
    }

    pub fn turn(&self) -> i64 {
        self.ask_database(&format!(
            "SELECT game ->> '$.board.turn' FROM tables WHERE channel = {} ORDER BY id DESC",
            self.channel
        ))
    }

    pub fn is_over(&self) -> bool {
        self.latest(|message| message.text().contains("Game over")).is_some()
    }

    /// What `normal` would pick, or else the first choice. Hint is too slow for whole games in a debug build.
    pub fn advice(&self, user: u64, prompt: &Posted) -> String {
        if !prompt.offers("Hint") {
            return self.complete(user, "/answer choice:").remove(0);
        }
        let of_table = |column: &str| {
            self.ask_database::<String>(&format!(
                "SELECT {column} FROM tables WHERE channel = {} ORDER BY id DESC",
                self.channel
            ))
        };
        let record: serde_json::Value = serde_json::from_str(&of_table("record")).unwrap();
        let game =
            GAMES.iter().find(|rules| record["game"] == rules.key()).unwrap().load(&of_table("game")).unwrap().game;
        let chairs = record["chairs"].as_array().unwrap();
        let names: Vec<String> = chairs.iter().map(|chair| chair["name"].as_str().unwrap().to_owned()).collect();
        let seat = Seat(chairs.iter().position(|chair| chair["occupant"]["person"] == user).unwrap() as u8);
        let mut luck = Stream::seeded(0, record["last_move"].as_u64().unwrap_or_default());
        game.question(seat, &names).unwrap().describe(&game.advise(seat, Level::Normal, &mut luck).unwrap())
    }

    pub fn move_by_command(&self, user: u64, prompt: &Posted) -> String {
        let advice = self.advice(user, prompt);
        let (verb, rest) = advice.split_once(' ').unwrap_or((&advice, ""));
        let said = match verb {
            "Maneuver" | "Melee" | "Missile" | "Magic" if !rest.is_empty() => {
                self.slash(user, &format!("/{} army:{advice}", verb.to_lowercase()))
            }
            "Reinforce" | "Retreat" => self.slash(user, &format!("/reserve move:{advice}")),
            "Go" if rest.contains("reserve") => self.slash(user, "/reserve"),
            "Hold" | "Allow" | "Cast" => self.slash(user, "/pass"),
            "End" => self.slash(user, "/pass turn:true"),
            _ => self.slash(user, &format!("/answer choice:{advice}")),
        };
        assert!(said.contains('✓') || said.contains("These are your armies"), "{advice}: {said}");
        said
    }

    pub fn move_by_button(&self, user: u64, prompt: &Posted) -> String {
        if prompt.offers("Open in private") {
            self.press_on(user, prompt, "Open in private");
            let private = self.last();
            return self.press_on(user, &private, if private.offers("Keep these") { "Keep these" } else { "" });
        }
        let advice = if prompt.offers("Hint") { self.advice(user, prompt) } else { String::new() };
        let list = crate::loopback::components(&prompt.body).find(|item| item["min_values"].as_u64() > Some(1));
        match list {
            Some(list) => {
                let ticks = prompt
                    .choices()
                    .into_iter()
                    .filter_map(|choice| choice.2)
                    .take(list["min_values"].as_u64().unwrap() as usize);
                self.press_id(user, prompt, list["custom_id"].as_str().unwrap(), &ticks.collect::<Vec<_>>())
            }
            None if prompt.offers(&advice) => self.press_on(user, prompt, &advice),
            None => {
                self.press_on(user, prompt, if prompt.offers("All") && !prompt.offers("Allow") { "All" } else { "" })
            }
        }
    }

    /// Plays until the game is over, killing the bot whenever `kills` says so.
    pub fn play_out(&mut self, by: fn(&Self, u64, &Posted) -> String, mut kills: impl FnMut(&Posted) -> bool) {
        for _ in 0..5000 {
            if self.is_over() {
                return;
            }
            let (user, prompt) = self.prompt().unwrap_or_else(|| panic!("nobody is asked after {:?}", self.last()));
            if kills(&prompt) {
                self.restart();
            }
            by(self, user, &prompt);
        }
        panic!("the game did not end");
    }

    /// How the table in this channel closed.
    pub fn ending(&self) -> serde_json::Value {
        let sql = format!("SELECT record -> '$.ending' FROM tables WHERE channel = {} ORDER BY id DESC", self.channel);
        serde_json::from_str(&self.ask_database::<String>(&sql)).unwrap()
    }

    pub fn log_entries(&self) -> i64 {
        self.ask_database("SELECT count(*) FROM log")
    }

    pub fn saved_game(&self) -> String {
        self.ask_database("SELECT game FROM tables ORDER BY id DESC")
    }
}
