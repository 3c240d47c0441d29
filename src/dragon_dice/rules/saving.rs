//! Saving a game, and loading one that older rules may have saved.

use super::referee::{GivenAnswer, MOST_WORK, Referee};
use super::upgrade::UPGRADES;
use super::{Ask, State};
use crate::dragon_dice::budget::Budget;
use crate::game::{Fault, Seat, Stream, stored};

impl State {
    pub fn save(&self) -> Result<String, Fault> {
        stored::write(self)
    }

    /// Also gives the seats whose question is not the one that they had.
    ///
    /// If today's rules have nothing to ask at the stored step, the game has no prompts until it is resumed.
    pub fn load(saved: &str) -> Result<(Self, Vec<Seat>), Fault> {
        Self::load_within(saved, &Budget::of(MOST_WORK))
    }

    /// The same, on a budget that many games share.
    pub(in crate::dragon_dice) fn load_within(saved: &str, budget: &Budget) -> Result<(Self, Vec<Seat>), Fault> {
        let mut state: Self = stored::read(saved, &UPGRADES)?;
        state.check_shape()?;
        let (before, answers) = (std::mem::take(&mut state.open), state.replies.clone());
        state.ask_afresh(budget);
        let topic = |prompts: &[Ask], seat: Seat| prompts.iter().find(|ask| ask.seat == seat).map(|ask| ask.topic);
        // A list is one topic asked over and over, so losing an answer makes another question too.
        let is_kept = |old: &GivenAnswer| {
            state.replies.iter().any(|new| (new.seat, new.topic, &new.picked) == (old.seat, old.topic, &old.picked))
        };
        let lost_an_answer = state.replies.len() < answers.len() || !answers.iter().all(is_kept);
        let is_new = |&seat: &Seat| {
            topic(&before, seat) != topic(&state.open, seat) || (lost_an_answer && state.prompt(seat).is_some())
        };
        let asked_anew = state.board.seats().filter(is_new).collect();
        Ok((state, asked_anew))
    }

    /// Works out the prompts of the step on top, and drops the answers that do not fit them. It changes nothing else.
    pub(super) fn ask_afresh(&mut self, budget: &Budget) {
        self.open.clear();
        if self.board.outcome.is_some() {
            return;
        }
        // A step that asks nothing would go on to roll and to change things, so it is tried on a copy.
        let mut copy = self.clone();
        if let Ok(Some(prompts)) = Referee::new(&mut copy, &mut Stream::seeded(0, 0), None, budget).take_step() {
            (self.replies, self.open) = (copy.replies, prompts);
        }
    }
}

/// Only who was asked about what is stored. The choices are always worked out again.
pub(super) mod topics {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::super::{Ask, Topic};
    use crate::game::{Prompt, Seat};

    #[derive(Serialize, Deserialize)]
    struct StoredPrompt {
        seat: Seat,
        topic: Topic,
    }

    pub fn serialize<S: Serializer>(prompts: &[Ask], out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(prompts.iter().map(|ask| StoredPrompt { seat: ask.seat, topic: ask.topic }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Ask>, D::Error> {
        let asked = Vec::<StoredPrompt>::deserialize(input)?;
        Ok(asked.into_iter().map(|StoredPrompt { seat, topic }| Prompt::one(seat, topic, [])).collect())
    }
}
