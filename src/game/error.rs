//! The two ways in which a game does not do what was asked.

/// Why something cannot be done, worded for the player. It is an ordinary outcome, and changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    reason: String,
    mends: Vec<Mend>,
}

/// What a player may have meant: all of what they typed, put right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mend {
    pub label: String,
    pub text: String,
}

impl Mend {
    pub fn to(text: impl std::fmt::Display) -> Self {
        Self { label: text.to_string(), text: text.to_string() }
    }
}

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), mends: Vec::new() }
    }

    pub fn offering(self, mends: impl IntoIterator<Item = Mend>) -> Self {
        Self { mends: mends.into_iter().collect(), ..self }
    }

    /// For when what was refused is a part of something longer. `whole` puts a mended part back in it.
    pub fn as_part(self, whole: impl Fn(&str) -> String) -> Self {
        let mends = self.mends.into_iter().map(|mend| Mend { text: whole(&mend.text), ..mend }).collect();
        Self { mends, ..self }
    }

    pub fn mends(&self) -> &[Mend] {
        &self.mends
    }
}

/// Our own mistake, damaged data, or a move that was stopped half way. A game that met one must not be saved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    /// For the log.
    cause: String,
    limit: Option<String>,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), limit: None }
    }

    /// The work ran past a limit. `why` names it, in words for the player.
    pub fn past_limit(why: impl std::fmt::Display) -> Self {
        Self { cause: why.to_string(), limit: Some(why.to_string()) }
    }

    /// A game has gone on by itself for too long.
    pub fn asks_nobody(steps: usize) -> Self {
        Self::past_limit(format!("it asks nobody anything within the limit of {steps} steps"))
    }

    pub fn limit(&self) -> Option<&str> {
        self.limit.as_deref()
    }

    /// Says where it happened.
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        Self { cause: format!("{place}: {}", self.cause), ..self }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        // serde puts text that it read in double quotes, and that text may be a seed or a secret army.
        let message = error.to_string();
        match (message.split_once('"'), message.rsplit_once('"')) {
            (Some((before, _)), Some((_, after))) => Self::new(format!("{before}…{after}")),
            _ => Self::new(message),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the game cannot go on: {0}")]
    Fault(#[from] Fault),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_names_its_cause_and_quotes_nothing_that_was_read() {
        let fault = Fault::from(serde_json::from_str::<u8>(r#""the \"seed\"""#).unwrap_err()).to_string();
        assert!(fault.contains("invalid type: string") && fault.contains("expected u8"), "{fault}");
        assert!(!fault.contains("seed"), "{fault}");
    }
}
