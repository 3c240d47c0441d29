//! A table, loaded for one request.

use super::record::{Entry, Mark, Record};
use super::*;
use crate::game::{
    self, Fault, Game, Level, Line, Ordered, Orders, Picks, Play, Question, Recorded, Seat, Story, Stream, text,
};

const MOST_MARKS: usize = 20;
/// A run of automatic answers stops here and goes on in another transaction, so that no table waits long.
const MOST_AUTOMATIC: usize = 60;
/// Computers that are left to themselves can reach a stand-off, which would fill the channel for ever.
const MOST_UNATTENDED: u32 = 5000;

pub struct Session<'a> {
    pub(super) tx: &'a Tx<'a>,
    pub(super) row: TableRow,
    pub(super) record: Record,
    pub(super) rules: &'static dyn Rules,
    pub(super) game: Option<Box<dyn Game>>,
    pub(super) caller: Option<&'a Caller>,
    pub(super) now: i64,
    /// What this request has done, to be posted.
    pub(super) story: Story,
    pub(super) letters: Vec<Outgoing>,
    /// The seats whose question must be asked anew, even if it reads the same.
    pub(super) spent: Vec<Seat>,
    pub(super) changed: bool,
    /// The seats whose question turned out, on loading, to be another one.
    pub(super) asked_anew: Vec<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum By {
    Player,
    Order,
    Deadline,
    Computer,
}

impl<'a> Session<'a> {
    pub(super) fn load(tables: &Tables, tx: &'a Tx<'a>, row: TableRow, caller: Option<&'a Caller>) -> Result<Self> {
        let record = Record::read(&row.record)?;
        let rules = tables.games.iter().copied().find(|rules| rules.key() == record.game);
        let rules = rules.ok_or_else(|| Fault::new(format!("this version has no game called {}", record.game)))?;
        let (game, asked_anew) = match &row.game {
            Some(saved) => {
                let loaded = rules.load(saved).map_err(|fault| fault.within("the stored game"))?;
                (Some(loaded.game), loaded.asked_anew)
            }
            None => (None, Vec::new()),
        };
        let now = tables.clock.now();
        Ok(Self {
            tx,
            row,
            record,
            rules,
            game,
            caller,
            now,
            story: Story::default(),
            letters: Vec::new(),
            spent: Vec::new(),
            changed: false,
            asked_anew,
        })
    }

    pub fn tx(&self) -> &Tx<'a> {
        self.tx
    }

    pub fn names(&self) -> Vec<String> {
        self.record.names()
    }

    pub fn settings(&self) -> &serde_json::Value {
        &self.record.settings
    }

    pub fn is_open(&self) -> bool {
        self.row.is_open
    }

    pub fn game_key(&self) -> &'static str {
        self.rules.key()
    }

    pub fn seat_of(&self, user: UserId) -> Option<Seat> {
        self.record.seat_of(user)
    }

    /// The game, if it has started and is of this type.
    pub fn game_as<G: Game>(&self) -> Option<&G> {
        (self.game.as_deref()? as &dyn std::any::Any).downcast_ref()
    }

    pub fn caller(&self) -> Result<&'a Caller> {
        self.caller.ok_or_else(|| Fault::new("a request has no caller").into())
    }

    pub(super) fn started(&self) -> Result<&dyn Game> {
        self.game.as_deref().ok_or_else(|| Refusal::new(self.status()).into())
    }

    pub fn question(&self, seat: Seat) -> Option<Question> {
        self.game.as_ref().filter(|_| self.row.is_open)?.question(seat, &self.names())
    }

    pub(super) fn waiting_for(&self) -> Vec<Seat> {
        self.game
            .as_ref()
            .filter(|_| self.row.is_open && !self.record.paused)
            .map(|game| game.waiting_for())
            .unwrap_or_default()
    }

    /// What the table is waiting for, in a sentence that anyone may read.
    pub fn status(&self) -> String {
        let waited = |seat: Seat| {
            let topic = self.question(seat)?.topic;
            let name =
                if self.record[seat].is_vacant() { "someone to /join the free seat" } else { &self.record[seat].name };
            Some(format!("{name}: “{}”", topic.in_public.unwrap_or(topic.text)))
        };
        match &self.game {
            _ if !self.row.is_open => "This table has closed. Start a new one with /setup.".to_owned(),
            _ if self.record.paused => "The table is paused. Its host can resume it with /table.".to_owned(),
            None => "The table is waiting for players. Take a seat with /join.".to_owned(),
            Some(game) if game.is_stuck() => {
 "This game has met a fault of mine, which is logged for the bot's host. Whoever answered last can /undo, to get past it.".to_owned() }
 Some(game) if game.waiting_for().is_empty() => "Nobody is being asked anything just now.".to_owned(),
            Some(game) => format!(
                "The game is waiting for {}",
                text::listed(game.waiting_for().into_iter().filter_map(waited), "and for")
            ),
        }
    }

    pub fn own_seat(&self) -> Result<Seat> {
        match self.record.seat_of(self.caller()?.user) {
            _ if !self.row.is_open => refuse(self.status()),
            Some(seat) => Ok(seat),
            None => refuse(format!("You are not playing at this table. {}", self.status())),
        }
    }

    /// The caller's seat, at a table where play is going on.
    pub(super) fn playing_seat(&self) -> Result<Seat> {
        let seat = self.own_seat()?;
        if self.record.paused || self.game.is_none() { refuse(self.status()) } else { Ok(seat) }
    }

    pub(super) fn own_question(&self) -> Result<(Seat, Question)> {
        let seat = self.playing_seat()?;
        self.question(seat)
            .map_or_else(|| refuse(format!("It is not your move. {}", self.status())), |question| Ok((seat, question)))
    }

    /// Lends the dice to some work, and logs what came of it. Says whether anything was rolled or revealed.
    pub(super) fn logged(
        &mut self,
        deed: String,
        work: impl FnOnce(&mut Option<Box<dyn Game>>, &mut Play<'_>) -> Result<(), game::Error>,
    ) -> Result<bool> {
        let mut dice = Recorded { stream: self.record.seed.stream(), draws: Vec::new() };
        let (names, first_line) = (self.names(), self.story.lines.len());
        let was_stuck = self.is_stuck();
        work(&mut self.game, &mut Play { dice: &mut dice, names: &names, story: &mut self.story })?;
        if self.is_stuck() && !was_stuck {
            return Err(Fault::new("the move leaves the game neither over nor waiting").into());
        }
        self.record.seed.position = dice.stream.position();
        self.record.seed.account_for(&dice.draws);
        let is_final = !dice.draws.is_empty() || std::mem::take(&mut self.story.revealed);
        let entry = Entry {
            number: self.record.entries,
            at: self.now,
            deed,
            lines: self.story.lines[first_line..].to_vec(),
            draws: dice.draws,
        };
        self.tx.append_log(self.row.id, entry.number, &serde_json::to_string(&entry)?)?;
        self.record.entries += 1;
        self.changed = true;
        Ok(is_final)
    }

    /// Posts and logs something that the table did, and not the game.
    pub(super) fn announce(&mut self, text: String) -> Result<()> {
        self.story.lines.push(Line::plain(text.clone()));
        self.logged(text, |_, _| Ok(())).map(drop)
    }

    /// A change to the game on a seat's behalf.
    pub(super) fn play(
        &mut self,
        seat: Seat,
        by: By,
        deed: String,
        work: impl FnOnce(&mut dyn Game, &mut Play<'_>) -> Result<(), game::Error>,
    ) -> Result<()> {
        if by == By::Player {
            let entry = self.record.entries;
            self.tx.add_snapshot(self.row.id, entry, &self.started()?.save()?)?;
            self.record.marks.push(Mark { entry, seat, free: true });
            if self.record.marks.len() > MOST_MARKS {
                self.record.marks.remove(0);
                self.tx.drop_snapshots_before(self.row.id, self.record.marks[0].entry)?;
            }
            self.record.active_at = self.now;
            self.record[seat].silent_since = None;
            self.record[seat].missed.clear();
        }
        let is_final = self.logged(deed, |game, play| game.as_deref_mut().map_or(Ok(()), |game| work(game, play)))?;
        self.record.marks.iter_mut().for_each(|mark| mark.free &= !is_final && mark.seat == seat);
        self.spent.push(seat);
        Ok(())
    }

    pub(super) fn answer(&mut self, seat: Seat, question: &Question, picks: &[usize], by: By) -> Result<()> {
        let name = &self.record[seat].name;
        let said = if question.topic.sealed { "(secret)".to_owned() } else { question.describe(picks) };
        let deed = match by {
            By::Player | By::Computer => format!("{name}: {said}"),
            By::Order => format!("{name}, by a standing order: {said}"),
            By::Deadline => format!("{name}, at the deadline: {said}"),
        };
        if matches!(by, By::Order | By::Deadline) && !question.topic.sealed {
            self.story.lines.push(Line::detail(deed.clone()));
        }
        self.record.unattended = if matches!(by, By::Player) { 0 } else { self.record.unattended + 1 };
        self.play(seat, by, deed, |game, play| game.answer(seat, picks, play))
    }

    /// None for a seat with no person, and for a profile that cannot be read, which must not hold up the other players.
    pub(super) fn profile(&self, seat: Seat) -> Result<Option<Profile>> {
        let Some(user) = self.record[seat].user() else { return Ok(None) };
        match Profile::of(self.tx, user) {
            Err(Error::Damaged(damage)) => {
                tracing::error!(%damage, "a player is asked everything, and pinged at any hour");
                Ok(None)
            }
            read => read.map(Some),
        }
    }

    pub(super) fn orders(&self, seat: Seat) -> Result<Orders> {
        Ok(self.profile(seat)?.unwrap_or_default().orders.overridden_by(&self.record[seat].orders))
    }

    pub(super) fn computer_luck(&self) -> Stream {
        Stream::seeded(self.record.computer_seed, self.record.entries.into())
    }

    /// An answer that needs nobody's attention, and little thought.
    fn automatic(&self) -> Result<Option<(Seat, Picks, By)>> {
        let Some(game) = &self.game else { return Ok(None) };
        for seat in self.waiting_for() {
            match self.record[seat].occupant {
                Occupant::Computer(level) if level != Level::Hard => {
                    return Ok(game
                        .advise(seat, level, &mut self.computer_luck())
                        .map(|picks| (seat, picks, By::Computer)));
                }
                Occupant::Person(_) => {
                    if let Ordered::Answer(picks) = game.by_orders(seat, &self.orders(seat)?) {
                        return Ok(Some((seat, picks, By::Order)));
                    }
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Says whether there are more to give.
    pub(super) fn give_automatic_answers(&mut self) -> Result<bool> {
        for _ in 0..MOST_AUTOMATIC {
            let Some((seat, picks, by)) = self.automatic()? else { return Ok(false) };
            let question = self.question(seat).ok_or_else(|| Fault::new("a seat is waited for but not asked"))?;
            self.answer(seat, &question, &picks, by)?;
        }
        Ok(true)
    }

    /// Plays on as far as it can, writes the letters, and saves. A request that changed nothing writes nothing.
    pub(super) fn finish(mut self, reply: Reply) -> Result<Reply> {
        if self.caller.is_some() {
            self.tx.unpark_letters(self.row.id)?;
        }
        if !self.changed {
            return Ok(reply);
        }
        if self.row.is_open && self.record.unattended >= MOST_UNATTENDED {
            self.close(&format!(
                "No person has given any of the last {MOST_UNATTENDED} answers, and the game has not ended."
            ))?;
        }
        let unfinished = self.give_automatic_answers()?;
        let reply = self.write_letters(reply, unfinished)?;
        self.row.due_at = if unfinished { Some(self.now) } else { self.next_due()? };
        self.row.record = self.record.write()?;
        self.row.game = self.game.as_ref().map(|game| game.save()).transpose()?;
        self.tx.save_table(&self.row)?;
        Ok(reply)
    }
}
