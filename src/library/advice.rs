//! Help with a force: the dice that a player owns, a suggested force, and two forces set against each other.

use itertools::Itertools;

use super::rosters::SavedRoster;
use super::shelves::keep;
use super::{Library, Result, refuse};
use crate::dragon_dice::Edition;
use crate::dragon_dice::catalog::Species;
use crate::dragon_dice::roster::{self, Collection, Force, ForceWanted, USUAL_SIZE};
use crate::dragon_dice::simulate::{Contest, Results};
use crate::game::{Level, text};
use crate::store::{Shelf, UserId};
use crate::table::Actor;

const COLLECTION: &str = "My dice";
/// A comparison stops at whichever comes first.
const MOST_GAMES: u64 = 200;
/// For forces of the usual size. A larger one gets fewer, since each of its decisions takes longer.
const MOST_DECISIONS: u64 = 30_000;

pub struct Comparison {
    pub forces: [Force; 2],
    pub results: Results,
    pub edition: Edition,
}

impl Library {
    pub fn collection(&self, user: UserId) -> Result<Option<Collection>> {
        let kept = self.store.read(|db| db.kept(user, Shelf::Collection, COLLECTION))?;
        Ok(kept.map(|kept| Collection::read(kept.body.as_bytes())).transpose()?)
    }

    /// Gives the text of the list that it has taken the place of, too.
    pub fn keep_collection(&self, user: UserId, list: &[u8], adds: bool) -> Result<(Collection, Option<String>)> {
        let listed = Collection::read(list)?;
        self.store.write(|tx| {
            let former = tx.kept(user, Shelf::Collection, COLLECTION)?.map(|kept| kept.body);
            let (collection, former) = match former {
                Some(former) if adds => (Collection::read(format!("{former}\n{}", listed.text()).as_bytes())?, None),
                former => (listed, former),
            };
            keep(tx, user, Shelf::Collection, COLLECTION, &collection.text())?;
            Ok((collection, former))
        })
    }

    /// It is from the player's collection, if they keep one and have not said otherwise. It is saved as a roster.
    pub fn suggest_roster(
        &self,
        actor: &Actor,
        species: Option<Species>,
        size: Option<u16>,
        only_owned: Option<bool>,
    ) -> Result<SavedRoster> {
        let collection = if only_owned == Some(false) { None } else { self.collection(actor.user)? };
        let mut luck = actor.entropy.dice();
        let species = match (&collection, only_owned) {
            (None, Some(true)) => return refuse("List the dice that you own with /roster collection first."),
            (None, _) => species.or_else(|| luck.pick(&roster::starter_species().collect_vec())),
            (Some(_), _) => species,
        };
        let (size, rules) = (size.unwrap_or(USUAL_SIZE), self.edition(actor, None)?.into());
        match (ForceWanted { species, collection: collection.as_ref(), size, rules }).suggest(&mut luck) {
            Ok(force) => self.add_roster(actor, None, force.into(), None),
            Err(why) if collection.is_some() => {
                refuse(format!("{why} With owned:false, I look beyond your collection."))
            }
            Err(why) => Err(why.into()),
        }
    }

    /// A starter with no size takes that of the first.
    pub fn compare(&self, actor: &Actor, names: [&str; 2]) -> Result<Comparison> {
        let edition = self.edition(actor, None)?;
        let legal = |name: &str, size: u16| -> Result<Force> {
            let roster = roster::read_text(&self.force_text(actor.user, name, size, None)?)?;
            match roster::check(&roster, edition.into(), None, 2).first() {
                Some(problem) => refuse(format!("{} cannot play yet. {problem}", text::clip(name, 60))),
                None => Ok(roster.force),
            }
        };
        let first = legal(names[0], USUAL_SIZE)?;
        let second = legal(names[1], first.points())?;
        let size = first.points().max(second.points()).max(USUAL_SIZE);
        let decisions = MOST_DECISIONS * u64::from(USUAL_SIZE) / u64::from(size);
        let sides = [&first, &second].map(|force| (force.clone(), Level::Normal)).to_vec();
        let contest = Contest { rules: edition.into(), sides, seed: 0, budget: 0, checked: false };
        Ok(Comparison { forces: [first, second], results: contest.run_within(MOST_GAMES, decisions), edition })
    }
}
