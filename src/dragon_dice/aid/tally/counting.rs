//! A whole tally: a face for each die in order, or sums in any order.

use itertools::Itertools;

use super::entry::{Counting, Said, read_all};
use super::sums::{MOST_RESULTS, Summing, dice_needed, no_such_face};
use crate::dragon_dice::aid::MAX_DICE;
use crate::dragon_dice::aid::rolling::{Counted, bench_dragonkin};
use crate::dragon_dice::catalog::{DieId, Icon, Kind, Modifier, Species};
use crate::dragon_dice::roll::{Counter, Purpose, Situation, Throw};
use crate::dragon_dice::scene::{Rolling, Scene};
use crate::dragon_dice::{Source, roster};
use crate::game::{Mend, Refusal, text};

struct Tally<'a> {
    situation: Situation,
    army: &'a [DieId],
    /// With the penalties.
    said: Vec<Said>,
}

impl<'a> Tally<'a> {
    fn read(mut situation: Situation, army: &'a [DieId], list: &str) -> Result<Self, Refusal> {
        let said = read_all(list, situation.purpose.kinds().iter().exactly_one().ok())?;
        for penalty in said.iter().filter(|said| said.is_penalty) {
            let kinds = match penalty.icons {
                [] => situation.purpose.kinds(),
                &[Icon::Result(kind)] => kind.into(),
                _ => {
                    return Err(Refusal::new(format!(
                        "“{}”: only results can be taken away, as in “-1 missile”.",
                        penalty.written
                    )));
                }
            };
            let amount = penalty.count.unwrap_or(0).min(MOST_RESULTS) as u16;
            situation.adjust(Source::Stated, Modifier::Subtract { kinds, amount });
        }
        Ok(Self { situation, army, said })
    }

    fn faces(&self) -> impl Iterator<Item = (usize, &Said)> + Clone {
        self.said.iter().enumerate().filter(|(_, said)| !said.is_penalty)
    }

    fn written(&self) -> Vec<&str> {
        self.said.iter().map(|said| said.written.as_str()).collect()
    }

    /// Turns the mends of one entry into mends of the whole list.
    fn about(&self, at: usize, why: Refusal) -> Refusal {
        let lead = if self.said[at].is_reroll { "reroll " } else { "" };
        why.as_part(|entry| text::with_entry(&self.written(), at, &format!("{lead}{entry}")))
    }

    /// One entry as one face of this die.
    fn on(&self, at: usize, piece: u16, die: DieId) -> Result<Throw, Refusal> {
        let (said, counter) = (&self.said[at], Counter::new(&self.situation, &[]));
        let throws = Throw::faces_of(die).map(|throw| Throw { piece, ..throw });
        if said.icons.is_empty() {
            let blank = throws.into_iter().find(|throw| !counter.is_favorable(throw));
            return blank.ok_or_else(|| self.about(at, no_such_face(said, die)));
        }
        let fits = |throw: &Throw| {
            said.icons.contains(&throw.face.icon)
                && said.count.is_none_or(|count| count == usize::from(throw.face.count))
        };
        match throws.filter(fits).unique_by(|throw| throw.face.count).collect_vec()[..] {
            [throw] => Ok(throw),
            [] => Err(self.about(at, no_such_face(said, die))),
            _ => {
                let why = Refusal::new(format!("{die} has several faces like “{}”, so give the count.", said.written));
                Err(self.about(at, why.offering(no_such_face(said, die).mends().to_vec())))
            }
        }
    }

    /// One face for each die in order, then the rerolls. Those still owed are left unmade.
    fn in_order(&self) -> Result<Vec<Throw>, Refusal> {
        let faces = self.faces().map(|(at, _)| at).collect_vec();
        if let Some(die) = self.army.get(faces.len()) {
            let (dice, given) = (self.army.len(), text::plural(faces.len() as u64, "face"));
            return Err(Refusal::new(format!("There are {dice} dice but only {given}. The next is for {die}.")));
        }
        let first = (0..).zip(self.army).zip(&faces).map(|((piece, &die), &at)| self.on(at, piece, die));
        let mut throws: Vec<Throw> = first.collect::<Result<_, _>>()?;
        bench_dragonkin(&self.situation, &mut throws);
        for &at in &faces[self.army.len()..] {
            let too_many = || {
                Refusal::new(format!("“{}” is one face too many: no die is left to roll again.", self.said[at].written))
            };
            let owing = throws.iter().position(|throw| self.situation.owes_reroll(throw)).ok_or_else(too_many)?;
            throws[owing].chained = true;
            throws.insert(owing + 1, self.on(at, throws[owing].piece, throws[owing].die)?);
        }
        Ok(throws)
    }

    fn dice_needed(&self) -> usize {
        self.faces().map(|(_, said)| dice_needed(said, &self.situation, self.army)).sum()
    }

    /// Also gives the first doubt about an entry.
    fn as_sums(&self) -> Result<(Vec<Throw>, Option<Refusal>), Refusal> {
        let (mut throws, mut doubt, mut nameless, needed) = (Vec::<Throw>::new(), None, Vec::new(), self.dice_needed());
        for (at, said) in self.faces() {
            let others_need = needed - dice_needed(said, &self.situation, self.army);
            let has_room = others_need.saturating_add(said.count.unwrap_or(1)) <= self.army.len();
            let summing = Summing { said, situation: &self.situation, army: self.army };
            let reading = summing.read(has_room).map_err(|why| self.about(at, why))?;
            doubt = doubt.or(reading.doubt.map(|doubt| self.about(at, doubt)));
            if reading.throws.iter().any(|throw| throw.nameless && self.is_magic(throw)) {
                nameless.push(at);
            }
            let mut piece = throws.len() as u16;
            let mut place = throws.len();
            if said.is_reroll
                && let Some(owing) = throws.iter().position(|throw| self.situation.owes_reroll(throw))
            {
                (throws[owing].chained, place) = (true, owing + 1);
                if reading.throws.iter().all(|throw| throw.die == throws[owing].die && throw.sum.is_none()) {
                    piece = throws[owing].piece;
                } else {
                    place = throws.len();
                }
            }
            throws.splice(place..place, (piece..).zip(reading.throws).map(|(piece, throw)| Throw { piece, ..throw }));
            if throws.len() > 2 * MAX_DICE
                || throws.iter().map(|throw| usize::from(throw.shown().count)).sum::<usize>() > 6 * MOST_RESULTS
            {
                return Err(Refusal::new(format!("That is more than {MAX_DICE} dice could roll.")));
            }
        }
        self.add_silent_dragonkin(&mut throws);
        bench_dragonkin(&self.situation, &mut throws);
        match self.whose_magic(&nameless, &throws) {
            Some(question) if !self.army.is_empty() || throws.iter().any(|throw| !throw.nameless) => Err(question),
            question => Ok((throws, doubt.or(question))),
        }
    }

    /// A Dragonkin has its automatic saves even if its face is not worth a mention.
    fn add_silent_dragonkin(&self, throws: &mut Vec<Throw>) {
        let mut named = throws
            .iter()
            .filter(|throw| !throw.nameless)
            .unique_by(|throw| throw.piece)
            .map(|throw| throw.die)
            .collect_vec();
        for &die in self
            .army
            .iter()
            .filter(|die| die.is(Species::Dragonkin) && self.situation.purpose.kinds().contains(Kind::Save))
        {
            if let Some(at) = named.iter().position(|&other| other == die) {
                named.remove(at);
            } else if let Some(id) = die.faces.iter().position(|face| face.icon == Icon::Id) {
                throws.push(Throw { sum: Some(0), ..Throw::showing(throws.len() as u16, die, id as u8) });
            }
        }
    }

    fn is_magic(&self, throw: &Throw) -> bool {
        self.situation.purpose == Purpose::Magic
            && Counter::new(&self.situation, &[]).face_worth(throw, Kind::Magic).rolled() > 0
    }

    /// Magic has its roller's colours, so a sum with no species can buy nothing.
    fn whose_magic(&self, nameless: &[usize], throws: &[Throw]) -> Option<Refusal> {
        if nameless.is_empty() {
            return None;
        }
        let entries = text::listed(nameless.iter().map(|&at| format!("“{}”", self.said[at].written)), "and");
        let named =
            throws.iter().filter(|throw| !throw.nameless).map(|throw| throw.die).chain(self.army.iter().copied());
        let mut candidates = named.filter_map(|die| die.species).collect_vec();
        if self.army.is_empty() {
            candidates.extend(roster::starter_species());
        }
        let mend = |species: Species| {
            let entry = |(at, written): (usize, &str)| {
                if nameless.contains(&at) && self.said[at].species.is_none() {
                    format!("{written} {species}")
                } else {
                    written.to_owned()
                }
            };
            Mend { label: species.to_string(), text: self.written().into_iter().enumerate().map(entry).join(", ") }
        };
        let can_mend = nameless.iter().any(|&at| self.said[at].species.is_none());
        let verb = if nameless.len() > 1 { "are" } else { "is" };
        let question = format!(
            "Whose {verb} {entries}? Magic has its roller's colours. Name the species or the die, as in “4 magic goblins”."
        );
        let refusal = Refusal::new(question);
        Some(if can_mend { refusal.offering(candidates.into_iter().unique().map(mend)) } else { refusal })
    }

    /// Names the rerolls that are owed, and offers the faces that the first could show.
    fn owed(&self, throws: &[Throw], is_in_order: bool) -> Option<(String, Vec<Mend>)> {
        let owing = throws.iter().filter(|throw| self.situation.owes_reroll(throw)).collect_vec();
        let name = |throw: &&Throw| match throw.sum {
            Some(_) => format!("the die that shows {}", throw.shown().icon),
            None => format!("{} ({})", throw.die, throw.shown().icon),
        };
        let (first, counter) = (owing.first()?, Counter::new(&self.situation, &[]));
        let could_be = |die: &DieId| die.faces.iter().any(|face| face.icon == first.face.icon);
        let dice = match first.sum {
            None => vec![first.die],
            Some(_) if self.army.is_empty() => DieId::all().filter(could_be).collect(),
            Some(_) => self.army.iter().copied().filter(could_be).unique().collect(),
        };
        let faces = dice.iter().flat_map(|&die| Throw::faces_of(die));
        let entry = |throw: Throw| match dice[..] {
            [die] if !is_in_order => Mend { label: throw.face.to_string(), text: format!("{die} {}", throw.face) },
            _ => Mend { label: throw.face.to_string(), text: format!("{} points", throw.face) },
        };
        let shown = faces
            .filter(|throw| counter.is_favorable(throw))
            .map(entry)
            .sorted_by_key(|mend| mend.label.clone())
            .dedup();
        let added = |mend: Mend| Mend { text: format!("{}, reroll {}", self.written().join(", "), mend.text), ..mend };
        let blank = Mend { label: "Nothing".to_owned(), text: "blank".to_owned() };
        Some((text::counted(owing.iter().map(name)), shown.take(24).chain([blank]).map(added).collect()))
    }
}

/// A whole roll from its faces. One that is short of a reroll is refused.
pub fn from_faces(scene: &Scene, rolling: Rolling, army: &[DieId], list: &str) -> Result<Counted, Refusal> {
    let tally = Tally::read(scene.situation(rolling), army, list)?;
    let throws = tally.in_order()?;
    match tally.owed(&throws, true) {
        Some((owed, _)) => Err(Refusal::new(format!("The list is too short. Add the reroll of: {owed}."))),
        None => Counted::new(tally.situation, throws).accepted(),
    }
}

/// Takes a face for each die of the army in order, or else sums in any order, with or without an army.
pub fn tally(scene: &Scene, rolling: Rolling, army: &[DieId], list: &str) -> Result<Counted, Refusal> {
    tally_in(scene.situation(rolling), army, list)
}

pub fn tally_in(situation: Situation, army: &[DieId], list: &str) -> Result<Counted, Refusal> {
    let tally = Tally::read(situation, army, list)?;
    let is_one_face = |(_, said): (usize, &Said)| {
        let counts_faces = said.counting == Counting::LikelyFaces && said.is_one_face_each() && said.count.is_some();
        said.die.is_none() && said.species.is_none() && !counts_faces
    };
    let could_be_in_order = !army.is_empty() && tally.faces().count() >= army.len() && tally.faces().all(is_one_face);
    let (throws, doubt, is_in_order) = match could_be_in_order.then(|| tally.in_order()) {
        Some(Ok(throws)) => (throws, None, true),
        Some(Err(why)) if tally.dice_needed() > army.len() => return Err(why),
        Some(Err(_)) | None => tally.as_sums().map(|(throws, doubt)| (throws, doubt, false))?,
    };
    let again = tally.owed(&throws, is_in_order).map(|(owed, faces)| {
        Refusal::new(format!("Roll again, and add the new face if you have not: {owed}.")).offering(faces)
    });
    let loses_abilities = !tally.situation.ground.is_empty()
        && tally.situation.purpose != Purpose::Magic
        && throws.iter().any(|throw| throw.nameless);
    let is_too_much = !army.is_empty() && !is_in_order && tally.dice_needed() > army.len();
    // Dragonkin that sit out have a note of their own.
    let sits_out = |die: &DieId| die.is(Species::Dragonkin) && !tally.situation.purpose.admits_dragonkin();
    let named = tally.said.iter().filter_map(|said| said.die);
    let strangers = named.filter(|die| !army.contains(die) && !sits_out(die)).unique().collect_vec();
    let mut counted = Counted::new(tally.situation, throws).accepted()?;
    if !army.is_empty() && !strangers.is_empty() {
        counted
            .notes
            .push(format!("No {} rolls with this army. I counted it all the same.", text::listed(strangers, "or")));
    }
    counted.notes.extend(is_too_much.then(|| "That is more than this army's dice can show at once.".to_owned()));
    counted.notes.extend(
        loses_abilities
            .then(|| "Sums with no species get no ability. Name it, as in “5 maneuver coral elves”.".to_owned()),
    );
    if doubt.is_some()
        && let Some(again) = &again
    {
        counted.notes.push(again.to_string());
    }
    counted.doubt = doubt.or(again);
    Ok(counted)
}
