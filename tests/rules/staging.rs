//! A game at a position written as a scenario's is, played by the words on its buttons.

use dragon_dice_bot::dragon_dice::catalog::TerrainDieId;
use dragon_dice_bot::dragon_dice::rules::{Board, State, Step, Terrain};
use dragon_dice_bot::dragon_dice::{Edition, scenario};
use dragon_dice_bot::game::menu::{Draft, Menu, MenuItem, Move};
use dragon_dice_bot::game::{Dice, Game, Question, Rollable, Seat};

/// Every die shows its third face: 4 magic on a Death Mage, 5 on a Necromancer, and melee on a Thug or a Troll.
struct ThirdFace;

impl Dice for ThirdFace {
    fn roll(&mut self, _: &dyn Rollable) -> u8 {
        2
    }
}

pub struct Staged {
    pub state: State,
    pub names: Vec<String>,
}

/// It is Ann's first march. The frontier is on 6, which is melee, and the homes are on 1, which is magic.
pub fn staged(position: &str) -> Staged {
    staged_at(2, position, vec![Step::EndTurn, Step::March(None)])
}

pub fn staged_at(players: usize, position: &str, steps: Vec<Step>) -> Staged {
    let mut board = Board::empty(Edition::V4.into(), &vec![24; players]);
    let terrain = |name, face| Terrain { die: TerrainDieId::named(name).unwrap(), face, holder: None, castle: None };
    board.terrains = [vec![terrain("Coastland Tower", 6)], vec![terrain("Wasteland City", 1); players]].concat();
    for (key, value) in position.split("; ").filter_map(|line| line.split_once(": ")) {
        scenario::amend(&mut board, key, value).unwrap();
    }
    board.turn = 1;
    let names = ["Ann", "Bo", "Cy", "Di"].map(str::to_owned).into();
    Staged { state: State::from_position(board, steps, &mut ThirdFace, None).unwrap(), names }
}

pub fn shown(item: &MenuItem) -> &str {
    item.short.as_ref().unwrap_or(&item.label)
}

impl Staged {
    pub fn seat(&self) -> Seat {
        self.state.waiting_for()[0]
    }

    pub fn question(&self) -> Question {
        self.state.question(self.seat(), &self.names).unwrap()
    }

    pub fn menu(&self) -> Menu {
        self.question().menu(&Draft::default())
    }

    /// It is saved and loaded after each answer, as at a table.
    fn give(&mut self, picks: &[usize]) {
        self.state.answer(self.seat(), picks, &mut ThirdFace, None).unwrap();
        self.state = State::load(&self.state.save().unwrap()).unwrap().0;
    }

    /// What is typed, or else the button whose full name starts with it.
    pub fn read(&self, typed: &str) -> Vec<usize> {
        let (question, ask) = (self.question(), &self.state.prompts()[0]);
        question.read(typed).unwrap_or_else(|refusal| {
            let mut buttons = (0..ask.offers.len() + self.state.quick_answers(ask).len()).map(|pick| vec![pick]);
            buttons.find(|picks| question.describe(picks).starts_with(typed)).unwrap_or_else(|| panic!("{refusal}"))
        })
    }

    /// Types each of some answers, with ` > ` between them.
    pub fn say(&mut self, answers: &str) {
        for typed in answers.split(" > ") {
            self.give(&self.read(typed));
        }
    }

    /// Presses what starts with these words on the screen as it first shows.
    pub fn tap(&mut self, label: &str) {
        let menu = self.menu();
        match menu.entries().find(|item| shown(item).starts_with(label)).map(|item| &item.does) {
            Some(Move::Answer(picks)) => self.give(picks),
            _ => panic!("no “{label}” among {:?}", menu.entries().map(shown).collect::<Vec<_>>()),
        }
    }

    pub fn tap_in_row(&mut self, row: usize, label: &str) {
        let menu = self.menu();
        let Move::Answer(picks) = &menu.rows[row].iter().find(|item| shown(item) == label).unwrap().does else {
            panic!()
        };
        self.give(picks);
    }

    pub fn type_spell(&mut self, typed: &str) -> Result<(), String> {
        for key in self.state.read_entry(typed, &self.names).map_err(|why| why.to_string())?.keys {
            if let Some(picks) = self.question().picks_keyed(&[key]) {
                self.give(&picks);
            }
        }
        Ok(())
    }

    /// All that is written above the buttons.
    pub fn text(&self) -> String {
        let topic = self.question().topic;
        [vec![topic.text], topic.details, self.menu().legend()].concat().join("\n")
    }
}
