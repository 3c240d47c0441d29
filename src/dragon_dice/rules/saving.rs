//! Saving a game, and loading one that older rules may have saved.

use itertools::Itertools;

use super::referee::{Referee, Reply};
use super::upgrade::UPGRADES;
use super::{Ask, Board, PieceId, Place, State, Subject};
use crate::game::{Fault, Seat, Stream, stored};

impl State {
    pub fn save(&self) -> Result<String, Fault> {
        stored::write(self)
    }

    /// Also gives the seats whose question is not the one that they had.
    ///
    /// If today's rules have nothing to ask at the stored step, the game has no prompts until it is resumed.
    pub fn load(saved: &str) -> Result<(Self, Vec<Seat>), Fault> {
        let mut state: Self = stored::read(saved, &UPGRADES)?;
        state.board.check_shape()?;
        let (before, answers) = (std::mem::take(&mut state.open), state.replies.clone());
        state.ask_afresh();
        let topic = |prompts: &[Ask], seat: Seat| prompts.iter().find(|ask| ask.seat == seat).map(|ask| ask.topic);
        // A list is one topic asked over and over, so losing an answer makes another question too.
        let is_kept = |old: &Reply| {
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
    pub(super) fn ask_afresh(&mut self) {
        self.open.clear();
        if self.board.outcome.is_some() {
            return;
        }
        // A step that asks nothing would go on to roll and to change things, so it is tried on a copy.
        let mut copy = self.clone();
        if let Ok(Some(prompts)) = Referee::new(&mut copy, &mut Stream::seeded(0, 0), None).take_step() {
            (self.replies, self.open) = (copy.replies, prompts);
        }
    }
}

impl Board {
    /// Every seat, terrain and piece that the board names is one that it has.
    fn check_shape(&self) -> Result<(), Fault> {
        let require = |holds: bool, what: &str| if holds { Ok(()) } else { Err(Fault::new(what)) };
        let is_seat = |seat: Seat| seat.index() < self.players.len();
        let is_piece = |piece: PieceId| usize::from(piece.0) < self.pieces.len();
        let is_place =
            |place: Place| place.terrain().is_none_or(|terrain| usize::from(terrain.0) < self.terrains.len());
        require((2..=6).contains(&self.players.len()), "a game has two to six players")?;
        require(
            self.order.iter().copied().sorted().eq(self.seats()) && is_seat(self.marcher),
            "the order of play is not its players",
        )?;
        let is_set_up = self.terrains.len() == self.players.len() + 1;
        require(
            is_set_up || (self.terrains.is_empty() && self.turn == 0),
            "the terrains are not a frontier and the homes",
        )?;
        for terrain in &self.terrains {
            require(
                (1..=8).contains(&terrain.face) && terrain.holder.is_none_or(is_seat),
                "a terrain has no such face or holder",
            )?;
        }
        let pieces = self.pieces.iter().map(|piece| (piece.owner, piece.place));
        let dragons = self.dragons.iter().map(|dragon| (dragon.owner, dragon.place));
        for (owner, place) in pieces.chain(dragons).chain(self.minors.iter().map(|minor| (minor.owner, minor.place))) {
            require(is_seat(owner) && is_place(place), "a die has no such owner or place")?;
        }
        for (holder, _) in self.dragons.iter().filter_map(|dragon| dragon.held) {
            require(is_piece(holder), "a dragon is held by no unit")?;
        }
        for effect in &self.effects {
            let has_subject = match effect.on {
                Subject::Army(army) => is_seat(army.seat) && is_place(army.place),
                Subject::Terrain(terrain) => is_place(Place::At(terrain)),
                Subject::Unit(unit) => is_piece(unit),
            };
            require(has_subject && effect.tether.is_none_or(is_piece), "an effect is on nothing")?;
        }
        Ok(())
    }
}

/// Only who was asked about what is stored. The choices are always worked out again.
pub(super) mod topics {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::super::{Ask, Topic};
    use crate::game::{Prompt, Seat};

    #[derive(Serialize, Deserialize)]
    struct Asked {
        seat: Seat,
        topic: Topic,
    }

    pub fn serialize<S: Serializer>(prompts: &[Ask], out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(prompts.iter().map(|ask| Asked { seat: ask.seat, topic: ask.topic }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Ask>, D::Error> {
        let asked = Vec::<Asked>::deserialize(input)?;
        Ok(asked.into_iter().map(|Asked { seat, topic }| Prompt::one(seat, topic, [])).collect())
    }
}
