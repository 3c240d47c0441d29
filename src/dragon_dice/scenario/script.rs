//! Dice whose faces a scenario has written down.

use crate::game::{Dice, Refusal, Rollable, Stream, text};

const MOST_FACES: usize = 1000;

/// Each die takes the first face still listed under its name, so the order among different dice is free.
#[derive(Default)]
pub(super) struct Script {
    /// The words of `Cutthroat 3 Melee`.
    faces: Vec<Vec<String>>,
    fault: Option<String>,
    /// Stands in after a fault, so that no chain of rerolls runs for ever.
    filler: Option<Stream>,
}

impl Script {
    /// Reads `Wolf Rider 2 Melee, Leopard Rider rend > id`.
    pub fn add(&mut self, list: &str) -> Result<(), Refusal> {
        for entry in text::split_list(list) {
            let mut chain = entry.split(['>', '→']).map(text::words);
            match chain.next() {
                Some(words) if words.len() > 1 => self.faces.push(words),
                _ => return Err(Refusal::new(format!("“{entry}” needs a die and a face"))),
            }
            // An empty first word stands for the die just before.
            self.faces.extend(chain.map(|face| [vec![String::new()], face].concat()));
            if self.faces.len() > MOST_FACES {
                return Err(Refusal::new(format!("a scenario may roll at most {MOST_FACES} faces")));
            }
        }
        Ok(())
    }

    pub fn check(&self) -> Result<(), Refusal> {
        match &self.fault {
            Some(fault) => Err(Refusal::new(fault)),
            None => Ok(()),
        }
    }

    pub fn check_used(&self) -> Result<(), Refusal> {
        match self.faces.first() {
            Some(face) => Err(Refusal::new(format!("“{}” was never rolled", face.join(" ").trim()))),
            None => Ok(()),
        }
    }

    fn next_face(&mut self, die: &dyn Rollable) -> Option<u8> {
        let name = text::words(die.name());
        let faces: Vec<Vec<String>> = (0..die.sides()).map(|face| text::words(&die.face_name(face))).collect();
        let face_of = |words: &Vec<String>| {
            let wanted = words.strip_prefix(&name[..])?;

            let exact = faces.iter().position(|face| face == wanted);
            let mut uncounted = faces.iter().enumerate().filter(|(_, face)| face.get(1..) == Some(wanted));
            exact.or_else(|| {
                uncounted.next().filter(|(_, first)| uncounted.all(|(_, other)| other == *first)).map(|(at, _)| at)
            })
        };
        let (at, face) = self.faces.iter().enumerate().find_map(|(at, words)| Some((at, face_of(words)?)))?;
        self.faces.remove(at);
        if let Some(next) = self.faces.get_mut(at).filter(|next| next[0].is_empty()) {
            next.splice(..1, name);
        }
        Some(face as u8)
    }
}

impl Dice for Script {
    fn roll(&mut self, die: &dyn Rollable) -> u8 {
        self.next_face(die).unwrap_or_else(|| {
            let faces: Vec<String> = (0..die.sides()).map(|face| die.face_name(face)).collect();
            self.fault.get_or_insert(format!(
                "{} is rolled, but no `roll:` line gives it one of its faces: {}",
                die.name(),
                faces.join(", ")
            ));
            self.filler.get_or_insert_with(|| Stream::seeded(0, 0)).roll(die)
        })
    }
}
