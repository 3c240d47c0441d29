//! What a table is waiting for. Anyone may know it.

#[derive(Clone, Debug)]
pub enum Status {
    Closed,
    Paused,
    /// It has free seats, and no game yet.
    Filling,
    /// Its game has met a fault.
    Stuck,
    /// Its game rightly asks nobody anything.
    Idle,
    Waiting(Vec<Awaited>),
}

#[derive(Clone, Debug)]
pub struct Awaited {
    /// None for a free seat.
    pub name: Option<String>,
    pub question: String,
}
