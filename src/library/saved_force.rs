//! A force or an army as it is stored, and the names by which a player can call one up.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Declined, Library, Result};
use crate::dragon_dice::aid::{self, KeptForce, Roller, Scene};
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::rules::Place;
use crate::game::Fault;
use crate::game::stored::{self, Upgrades};
use crate::store::{Belonging, BelongingId, Reader, Shelf, UserId};

const UPGRADES: Upgrades = [from_format_1];
const TONIGHT: &str = "Tonight";

/// Format 1 kept each army by itself, with its own dead.
fn from_format_1(army: &mut Value) -> Result<(), Fault> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Format1Army {
        dice: Vec<DieId>,
        scene: Scene,
        version: u32,
    }
    let Format1Army { dice, scene, version } = Format1Army::deserialize(&*army)?;
    let (force, _) = KeptForce::in_scene(&dice, &scene).map_err(|why| Fault::new(why.to_string()))?;
    *army = serde_json::to_value(ForceRow { version, last_tap: version, ..ForceRow::of(force) })?;
    Ok(())
}

/// This is a file format.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ForceRow {
    pub force: KeptForce,
    /// Raised by each change.
    pub version: u32,
    /// The version after the last change that was made on its own card. A tap on an older card is a second tap.
    pub last_tap: u32,
    /// The version at which these dice took the place of an earlier force.
    pub began: u32,
    pub player: String,
    /// The force that it last fought in a game for two. They are rivals while each names the other.
    pub rival: Option<BelongingId>,
}

impl ForceRow {
    pub fn of(force: KeptForce) -> Self {
        Self { force, version: 0, last_tap: 0, began: 0, player: String::new(), rival: None }
    }

    pub fn read(body: &str) -> Result<Self, Fault> {
        let row: Self = stored::read(body, &UPGRADES)?;
        row.force.check_shape().map(|()| row)
    }
}

#[derive(Clone)]
pub(super) struct SavedForce {
    /// It is 0 until it is first saved.
    pub id: BelongingId,
    pub owner: UserId,
    /// None for tonight's force.
    pub apart_as: Option<String>,
    pub row: ForceRow,
}

impl SavedForce {
    pub fn new(owner: UserId, apart_as: Option<String>, force: KeptForce) -> Self {
        Self { id: BelongingId::default(), owner, apart_as, row: ForceRow::of(force) }
    }

    fn read(owner: UserId, kept: &Belonging) -> Result<Self> {
        let (shelf, apart_as) =
            if kept.is_on(Shelf::Force) { (Shelf::Force, None) } else { (Shelf::Army, Some(kept.name.clone())) };
        let row = ForceRow::read(&kept.body).map_err(|cause| kept.unreadable(shelf, cause))?;
        Ok(Self { id: kept.id, owner, apart_as, row })
    }

    pub fn shelf_and_name(&self) -> (Shelf, &str) {
        self.apart_as.as_deref().map_or((Shelf::Force, TONIGHT), |name| (Shelf::Army, name))
    }

    /// Whoever keeps it.
    pub fn numbered(db: &Reader<'_>, id: BelongingId) -> Result<Option<Self>> {
        let kept = db.anyones(id)?.filter(|(_, kept)| kept.is_on(Shelf::Force) || kept.is_on(Shelf::Army));
        kept.map(|(owner, kept)| Self::read(owner, &kept)).transpose()
    }

    pub fn own(db: &Reader<'_>, user: UserId, id: BelongingId) -> Result<Self> {
        let kept = db.kept_as(user, Shelf::Force, id)?.or(db.kept_as(user, Shelf::Army, id)?);
        Self::read(user, &kept.ok_or(Declined::Stale)?)
    }

    pub fn tonights(db: &Reader<'_>, user: UserId) -> Result<Option<Self>> {
        db.kept(user, Shelf::Force, TONIGHT)?.map(|kept| Self::read(user, &kept)).transpose()
    }

    pub fn apart(db: &Reader<'_>, user: UserId, name: &str) -> Result<Option<Self>> {
        db.kept(user, Shelf::Army, name.trim())?.map(|kept| Self::read(user, &kept)).transpose()
    }

    /// An army that is kept apart comes before one of the force.
    pub fn called(db: &Reader<'_>, user: UserId, name: &str) -> Result<Option<(Self, Place)>> {
        if let Some(apart) = Self::apart(db, user, name)? {
            let place = apart.row.force.first_place();
            return Ok(Some((apart, place)));
        }
        Ok(Self::tonights(db, user)?.and_then(|saved| saved.row.force.place_called(name).map(|place| (saved, place))))
    }

    /// Another player's trouble with their force is no reason to hold up this one.
    pub fn rival(&self, db: &Reader<'_>) -> Option<Self> {
        let rival = Self::numbered(db, self.row.rival?).ok()??;
        let are_usual = self.row.force.has_usual_terrains() && rival.row.force.has_usual_terrains();
        (are_usual && rival.row.rival == Some(self.id)).then_some(rival)
    }

    /// One that it does not have gives way to its first.
    pub fn place(&self, wanted: Option<Place>) -> Place {
        let force = &self.row.force;
        wanted.filter(|place| force.places().contains(place)).unwrap_or_else(|| force.first_place())
    }

    pub fn title(&self, place: Place) -> String {
        match &self.apart_as {
            Some(name) if place == self.row.force.first_place() => name.clone(),
            _ => self.row.force.title(place),
        }
    }

    /// `Ann's Frontier`, for where another player's armies are listed too.
    fn full_title(&self, place: Place) -> String {
        if self.apart_as.is_some() { self.title(place) } else { format!("{}'s {}", self.row.player, self.title(place)) }
    }

    /// What stories call its side. An army that is kept apart may be someone else's.
    pub fn side_name(&self) -> String {
        self.apart_as.clone().unwrap_or_else(|| self.row.player.clone())
    }

    pub fn roller(&self, place: Place, scene: &Scene) -> Result<Roller> {
        if self.row.force.dice_at(place).is_empty() {
            return Err(Declined::EmptyArmy(self.title(place)).into());
        }
        let mut roller = Roller::kept(self.row.force.clone(), place, scene)?;
        roller.name = Some(self.full_title(place));
        Ok(roller)
    }
}

impl Library {
    /// A kept army with where it is kept, an army of a saved roster, or a typed list.
    pub(super) fn roller_named(
        &self,
        user: UserId,
        typed: &str,
        scene: &Scene,
    ) -> Result<(Roller, Option<SavedForce>)> {
        let kept = self.store.read(|db| SavedForce::called(db, user, typed))?;
        // A roster called “My army” has a better claim to “My army home” than tonight's home has.
        let is_its_name =
            |(saved, _): &(SavedForce, Place)| saved.apart_as.is_some() || saved.row.force.army_called(typed).is_some();
        let of_roster = if kept.as_ref().is_some_and(is_its_name) { None } else { self.army_of_roster(user, typed)? };
        let dice = match (of_roster, kept) {
            (Some(dice), _) => dice,
            (None, Some((saved, place))) => return Ok((saved.roller(place, scene)?, Some(saved))),
            (None, None) => aid::read_army(typed)?,
        };
        Ok((Roller::typed(dice, scene.clone())?, None))
    }

    /// The armies of the force that the user's card follows, by their full titles.
    pub(super) fn rivals_armies(&self, user: UserId) -> Result<Vec<(String, SavedForce, Place)>> {
        // A force that cannot be read says so when it is opened.
        let rival = self.store.read(|db| -> Result<_> {
            Ok(SavedForce::tonights(db, user).ok().flatten().and_then(|saved| saved.rival(db)))
        })?;
        let Some(rival) = rival else { return Ok(Vec::new()) };
        let army = |place: Place| (rival.full_title(place), rival.clone(), place);
        Ok(rival.row.force.occupied().into_iter().map(army).collect())
    }

    pub fn rivals_army_names(&self, user: UserId) -> Result<Vec<String>> {
        Ok(self.rivals_armies(user)?.into_iter().map(|(name, ..)| name).collect())
    }

    /// Those of the force, and those that are kept apart.
    pub fn army_names(&self, user: UserId) -> Result<Vec<String>> {
        self.store.read(|db| {
            let force = SavedForce::tonights(db, user)?.map(|saved| saved.row.force);
            let of_force = force.iter().flat_map(|force| force.occupied().into_iter().map(|place| force.title(place)));
            Ok(of_force.chain(db.names_on(user, Shelf::Army)?.into_iter().map(|(_, name)| name)).collect())
        })
    }
}
