//! An entry as a sum over any dice of the army, or as so many of its faces.

use itertools::Itertools;

use super::entry::{Counting, Said};
use crate::dragon_dice::catalog::{DieId, Icon, Kinds, Species};
use crate::dragon_dice::roll::{Counter, Situation, Throw};
use crate::game::{Mend, Refusal, Sums, text};

pub(super) const MOST_RESULTS: usize = 200;
const MOST_OFFERED: usize = 10;

/// What an entry comes to. Each throw stands for a die of its own.
#[derive(Default)]
pub(super) struct Reading {
    pub throws: Vec<Throw>,
    /// It has been read as it is spelt, but may have meant something else.
    pub doubt: Option<Refusal>,
}

impl From<Vec<Throw>> for Reading {
    fn from(throws: Vec<Throw>) -> Self {
        Self { throws, doubt: None }
    }
}

fn count_of(throw: &Throw) -> usize {
    throw.shown().count.into()
}

/// One entry among the dice that could have rolled it. With no army, that is any die at all.
pub(super) struct Summing<'a> {
    pub said: &'a Said,
    pub situation: &'a Situation,
    pub army: &'a [DieId],
}

impl Summing<'_> {
    /// Every face that it could be, for each die.
    fn candidates(&self) -> Vec<Vec<Throw>> {
        let among = match self.said.die {
            Some(die) => vec![die],
            None if self.army.is_empty() => DieId::all().filter(|die| !die.is(Species::Dracolem)).collect(),
            None => self.army.to_vec(),
        };
        let of_species = among.into_iter().filter(|die| self.said.species.is_none_or(|species| die.is(species)));
        let faces = |die: DieId| self.said.faces_on(die).map(|face| Throw::showing(0, die, face)).collect_vec();
        of_species.map(faces).filter(|faces| !faces.is_empty()).collect()
    }

    /// The entry with this value, which nothing can mistake for a count of faces.
    fn as_value(&self, value: usize) -> Mend {
        let whose = self.said.species.map(|species| format!(" {species}")).unwrap_or_default();
        let icon = self.said.icon_name();
        Mend { label: format!("Worth {value}"), text: format!("{value} {icon}{whose} points") }
    }

    fn sum(&self, value: usize, candidates: &[Vec<Throw>]) -> Result<Throw, Refusal> {
        let (all, first) = (candidates.iter().flatten(), candidates[0][0]);
        if value > MOST_RESULTS {
            return Err(Refusal::new(format!("One entry may count at most {MOST_RESULTS} results.")));
        } else if !all.clone().map(|throw| throw.shown().icon).all_equal() {
            return Err(self.which_die(candidates));
        }
        let is_mixed = !all.map(|throw| (throw.die.species, throw.die.elements)).all_equal();
        // A Dragonkin's automatic saves are counted apart.
        Ok(Throw { sum: Some(value as u16), nameless: is_mixed || first.die.is(Species::Dragonkin), ..first })
    }

    fn which_die(&self, candidates: &[Vec<Throw>]) -> Refusal {
        let (written, icon) = (&self.said.written, self.said.icon_name());
        let faces = candidates.iter().flatten().unique_by(|throw| (throw.face.count, throw.face.icon));
        let mend = |throw: &Throw| {
            if self.army.is_empty() && self.said.die.is_none() {
                Mend { label: format!("{} {icon}", throw.face.count), ..self.as_value(count_of(throw)) }
            } else {
                Mend::to(format!("{} {}", throw.die, throw.face))
            }
        };
        let is_named = !self.army.is_empty() || candidates.iter().flatten().map(|throw| throw.face.icon).all_equal();
        let mends =
            faces.sorted_by_key(|throw| throw.face.count).map(mend).take(if is_named { MOST_OFFERED } else { 0 });
        Refusal::new(format!("Which face is “{written}”? Give its count or its die, as in “4 ID” or “ID Troll”."))
            .offering(mends)
    }

    /// The one face that it can be. An SAI that adds nothing to this total need not hold up the count.
    fn one_face(&self, candidates: &[Vec<Throw>]) -> Result<Reading, Refusal> {
        let all = candidates.iter().flatten();
        if let Ok(count) = all.clone().map(count_of).all_equal_value()
            && (self.said.is_one_face_each() || self.said.die.is_some())
        {
            return Ok(
                vec![if self.said.die.is_some() { candidates[0][0] } else { self.sum(count, candidates)? }].into()
            );
        }
        let counter = Counter::new(self.situation, &[]);
        let gives = |throw: &Throw| Kinds::all().iter().any(|kind| counter.face_worth(throw, kind).rolled() > 0);
        if !self.said.is_one_face_each() || all.clone().any(gives) {
            return Err(self.which_die(candidates));
        }
        let usual =
            all.map(count_of).counts().into_iter().max_by_key(|&(count, dice)| (dice, count)).map_or(0, |most| most.0);
        let doubt = Refusal::new(format!("I have taken “{}” as {usual} {}.", self.said.written, self.said.icon_name()));
        let doubt = doubt.offering(self.which_die(candidates).mends().to_vec());
        Ok(Reading { throws: vec![self.sum(usual, candidates)?], doubt: Some(doubt) })
    }

    /// What so many of the army's faces could add up to. A face that rolls again can come up again.
    fn sums_of_faces(&self, faces: usize, candidates: &[Vec<Throw>]) -> Vec<usize> {
        let is_known = !self.army.is_empty() && self.said.die.is_none();
        let can_repeat = !is_known || self.situation.owes_reroll(&candidates[0][0]);
        let counts = candidates.iter().map(|faces| count_of(&faces[0])).counts();
        let mut reached = vec![(0, 0)];
        for (count, dice) in counts {
            let more = move |(used, sum): (usize, usize)| {
                (0..=(faces - used).min(if can_repeat { faces } else { dice }))
                    .map(move |more| (used + more, sum + more * count))
            };
            reached = reached.into_iter().flat_map(more).unique().collect();
        }
        reached.into_iter().filter(|&(used, _)| used == faces).map(|(_, sum)| sum).sorted().collect()
    }

    /// `2 ids` counts faces, and `2 id` is a value. `has_room` says whether the other entries leave that many dice.
    fn counted(&self, count: usize, candidates: &[Vec<Throw>], has_room: bool) -> Result<Reading, Refusal> {
        let (written, icon) = (&self.said.written, self.said.icon_name());
        let as_value = || self.sum(count, candidates).map(|throw| vec![throw]);
        if self.said.counting == Counting::Value || count == 0 || count > MOST_FACES {
            return as_value().map(Reading::from);
        }
        let as_faces = self.sums_of_faces(count, candidates);
        let is_a_value =
            !self.army.is_empty() && Sums::of(candidates.iter().map(|faces| faces[0].face.count)).has(count as u16);
        let others = as_faces.iter().copied().filter(|&sum| sum != count).take(MOST_OFFERED).map(|sum| Mend {
            label: format!("{}, worth {sum}", text::plural(count as u64, "face")),
            ..self.as_value(sum)
        });
        if self.said.counting == Counting::LikelyValue {
            let is_in_doubt =
                !self.army.is_empty() && has_room && (count > 1 || !is_a_value) && others.clone().next().is_some();
            let doubt = Refusal::new(format!("I have counted “{written}” as {count}. Did you mean that many faces?"));
            return Ok(Reading { throws: as_value()?, doubt: is_in_doubt.then(|| doubt.offering(others)) });
        }
        match as_faces[..] {
            [] if is_a_value => as_value().map(Reading::from),
            [] => Err(Refusal::new(format!(
                "“{written}” counts faces, and only {} of the dice can show {icon}.",
                candidates.len()
            ))),
            [sum] if sum == count || !is_a_value => {
                // Each SAI acts by itself.
                let parts = if sum % count == 0 && self.said.icons != [Icon::Id] { count } else { 1 };
                Ok(vec![self.sum(sum / parts, candidates)?; parts].into())
            }
            _ if self.army.is_empty()
                && self.said.icons != [Icon::Id]
                && let Ok(one) = self.one_face(candidates) =>
            {
                Ok(vec![one.throws[0]; count].into())
            }
            _ => {
                let itself = (is_a_value || as_faces.contains(&count)).then(|| self.as_value(count));
                Err(Refusal::new(format!("What is “{written}” worth in all? Write the total, or name each die."))
                    .offering(itself.into_iter().chain(others)))
            }
        }
    }

    pub fn read(&self, has_room: bool) -> Result<Reading, Refusal> {
        let (said, candidates) = (self.said, self.candidates());
        if said.icons.is_empty() {
            return Ok(Reading::default());
        } else if let (true, Some(die)) = (candidates.is_empty(), said.die) {
            return Err(no_such_face(said, die));
        } else if candidates.is_empty() {
            return Err(Refusal::new(format!("No die of that army or species has a face like “{}”.", said.written)));
        }
        let named = said.die.and_then(|_| candidates[0].iter().find(|face| Some(count_of(face)) == said.count));
        match (said.count, named) {
            (None, _) => self.one_face(&candidates),
            (Some(_), Some(&face)) if said.counting != Counting::LikelyFaces || !said.is_one_face_each() => {
                Ok(vec![face].into())
            }
            (Some(count), _) if !said.is_one_face_each() => Ok(vec![self.sum(count, &candidates)?].into()),
            (Some(_), _)
                if said.counting == Counting::LikelyValue
                    && let Some(die) = said.die =>
            {
                Err(no_such_face(said, die))
            }
            (Some(count), _) => self.counted(count, &candidates, has_room),
        }
    }
}

/// A larger number is surely a value.
const MOST_FACES: usize = 30;

/// It offers the die's faces that have that icon, or else all of them.
pub(super) fn no_such_face(said: &Said, die: DieId) -> Refusal {
    let alike = said.faces_on(die).map(|face| die.faces[usize::from(face)]).collect_vec();
    let offered = if alike.is_empty() { die.faces.clone() } else { alike };
    let mend = |face: &String| Mend {
        label: face.clone(),
        text: if said.die.is_some() { format!("{die} {face}") } else { face.clone() },
    };
    let faces = die.faces.iter().map(ToString::to_string).unique().join(", ");
    Refusal::new(format!("{die} has no face “{}”. Its faces are: {faces}.", said.written))
        .offering(offered.iter().map(ToString::to_string).unique().map(|face| mend(&face)))
}

/// The fewest dice that could have rolled an entry, if every face were the army's best.
pub(super) fn dice_needed(said: &Said, situation: &Situation, army: &[DieId]) -> usize {
    let faces = army.iter().flat_map(|&die| said.faces_on(die).map(move |face| Throw::showing(0, die, face)));
    match (faces.max_by_key(count_of), said.count) {
        (None, _) => {
            if said.icons.is_empty() {
                0
            } else {
                army.len() + 1
            }
        }
        (Some(best), _) if situation.owes_reroll(&best) => 0,
        (Some(_), Some(count)) if said.counting == Counting::LikelyFaces && said.is_one_face_each() => count,
        (Some(best), count) => count.unwrap_or(1).div_ceil(count_of(&best).max(1)),
    }
}
