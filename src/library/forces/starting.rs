//! Beginning a force: from a roster, a starter, or armies that are typed.

use itertools::Itertools;

use super::card::ForceCard;
use super::journal::{self, Doing};
use crate::dragon_dice::aid::{self, KeptForce, OWN, Scene};
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::roster::{self, Role, USUAL_SIZE};
use crate::dragon_dice::rules::Place;
use crate::game::text;
use crate::library::mends::{Mends, Redo};
use crate::library::requests::ArmyRequest;

use crate::library::saved_force::{ForceRow, SavedForce};
use crate::library::{Declined, Error, Library, Result, refuse};
use crate::store::{BelongingId, Shelf};
use crate::table::{self, Actor};

/// What a force can start from.
pub struct Starts {
    pub rosters: Vec<String>,
    pub apart: Vec<(BelongingId, String)>,
    pub force: Option<BelongingId>,
    pub undo: Option<BelongingId>,
}

pub enum ArmyKept {
    Open(Box<ForceCard>),
    /// Nothing has changed. The one mend goes ahead.
    WouldReplace {
        what: String,
        confirm: Mends,
    },
}

impl Library {
    pub fn starts(&self, actor: &Actor) -> Result<Starts> {
        self.store.read(|db| {
            Ok(Starts {
                rosters: db.names_on(actor.user, Shelf::Roster)?.into_iter().map(|(_, name)| name).collect(),
                apart: db.names_on(actor.user, Shelf::Army)?,
                force: db.names_on(actor.user, Shelf::Force)?.first().map(|(id, _)| *id),
                undo: journal::next_undo(db, actor.user)?,
            })
        })
    }

    fn replace_force(&self, actor: &Actor, force: KeptForce) -> Result<ForceCard> {
        let id = self.store.write(|tx| -> Result<_> {
            // One that cannot be read is replaced too, and an undo brings it back.
            let version = SavedForce::tonights(tx, actor.user).ok().flatten().map_or(0, |former| former.row.version);
            let row = ForceRow { version, began: version, player: actor.short_name(), ..ForceRow::of(force) };
            let mut saved = SavedForce { id: BelongingId::default(), owner: actor.user, apart_as: None, row };
            Doing::new("the new force").save(tx, &mut saved, true, None)?;
            Ok(saved.id)
        })?;
        self.card(actor, id, None)
    }

    fn ask_to_replace(&self, actor: &Actor, redo: Redo) -> Result<ArmyKept> {
        let confirm = self.offer(actor.user, vec![("Replace it".to_owned(), redo)])?;
        Ok(ArmyKept::WouldReplace { what: "the force that you are keeping".to_owned(), confirm })
    }

    /// From a roster or a starter.
    pub fn start_force(&self, actor: &Actor, name: &str, may_replace: bool) -> Result<ArmyKept> {
        let roster = roster::read_text(&self.force_text(actor.user, name, USUAL_SIZE, None)?)?;
        let force = KeptForce::of(&roster.force)?;
        if !may_replace && self.starts(actor)?.force.is_some() {
            return self.ask_to_replace(actor, Redo::Start(name.to_owned()));
        }
        let mut card = self.replace_force(actor, force)?;
        if let Some(problem) = roster::check(&roster, card.board.rules, None, 2).first() {
            card = card.telling(format!("⚠️ That roster is not legal: {}", text::clip(&problem.to_string(), 300)));
        }
        Ok(ArmyKept::Open(card.into()))
    }

    /// From the three armies and the dragons, as they were typed in the form.
    pub fn start_typed(&self, actor: &Actor, lists: &[String], may_replace: bool) -> Result<ArmyKept> {
        let mut force = KeptForce::empty();
        for (at, list) in lists.iter().enumerate().filter(|(_, list)| !list.trim().is_empty()) {
            let read = match Role::ALL.get(at).and_then(|role| force.place_called(&role.to_string())) {
                Some(place) => self.typed_dice(actor, list).and_then(|dice| Ok(force.add_dice(&dice, place)?)),
                None => aid::read_dragons(list)
                    .and_then(|dragons| dragons.into_iter().try_for_each(|die| force.add_dragon(die, OWN, Place::Pool)))
                    .map_err(Error::from),
            };
            let Err(Error::Table(table::Error::Refused(why))) = read else {
                read?;
                continue;
            };
            let with = |text: &String| lists[..at].iter().chain([text]).chain(&lists[at + 1..]).cloned().collect_vec();
            let mends = why
                .mends()
                .iter()
                .map(|mend| (mend.label.clone(), Redo::StartTyped { lists: with(&mend.text), may_replace: false }));
            let offers = [("Edit what I typed".to_owned(), Redo::Retype(lists.to_vec()))].into_iter().chain(mends);
            return Err(
                Declined::Unclear { why: why.to_string(), mends: self.offer(actor.user, offers.collect())? }.into()
            );
        }
        if force.occupied().is_empty() {
            return refuse("Give at least one army some dice, such as: 3 Wolf Rider, Troll.");
        }
        if !may_replace && self.starts(actor)?.force.is_some() {
            return self.ask_to_replace(actor, Redo::StartTyped { lists: lists.to_vec(), may_replace: true });
        }
        force.count_size();
        Ok(ArmyKept::Open(self.replace_force(actor, force)?.into()))
    }

    fn typed_dice(&self, actor: &Actor, typed: &str) -> Result<Vec<DieId>> {
        let (roller, _) = self.roller_named(actor.user, typed, &Scene::default())?;
        Ok(roller.force.dice_at(roller.place))
    }

    /// A new army joins the force, unless that came whole from a roster, or has no room.
    fn make_army(
        &self,
        actor: &Actor,
        ArmyRequest { name, is_apart, .. }: &ArmyRequest,
    ) -> Result<(SavedForce, Place)> {
        if *is_apart != Some(true) {
            let tonights = self.store.read(|db| SavedForce::tonights(db, actor.user))?;
            let mut saved = tonights.unwrap_or_else(|| SavedForce::new(actor.user, None, KeptForce::empty()));
            match (saved.row.force.make_place(name), is_apart) {
                (Ok(place), _) if !saved.row.force.is_whole || is_apart.is_some() => return Ok((saved, place)),
                (Err(why), Some(false)) => return Err(why.into()),
                _ => {}
            }
        }
        let saved = SavedForce::new(actor.user, Some(name.clone()), KeptForce::apart());
        let place = saved.place(None);
        Ok((saved, place))
    }

    /// Makes, opens or changes an army. Effects join those in force.
    pub fn keep_army(&self, actor: &Actor, request: &ArmyRequest) -> Result<ArmyKept> {
        let (user, name) = (actor.user, &request.name);
        let dice = request.dice.as_deref().map(|typed| self.typed_dice(actor, typed)).transpose();
        let mut dice =
            self.mendable(user, dice, |dice| Redo::Army(ArmyRequest { dice: Some(dice), ..request.clone() }))?;
        let terrain = request.terrain.as_deref().map(aid::read_place).transpose();
        let terrain =
            self.mendable(user, terrain, |name| Redo::Army(ArmyRequest { terrain: Some(name), ..request.clone() }))?;
        let effects = aid::read_effects(request.effects.as_deref().unwrap_or_default());
        let effects =
            self.mendable(user, effects, |list| Redo::Army(ArmyRequest { effects: Some(list), ..request.clone() }))?;

        let found = self.store.read(|db| SavedForce::called(db, user, name))?;
        let found = found.filter(|(saved, _)| saved.apart_as.is_some() || request.is_apart != Some(true));
        let (mut saved, mut place) = match found {
            Some(found) => found,
            None if dice.is_some() => self.make_army(actor, request)?,
            None => {
                dice = Some(self.army_of_roster(user, name)?.ok_or_else(|| Declined::NoArmy(name.clone()))?);
                self.make_army(actor, request)?
            }
        };
        let (before, force) = (saved.row.force.clone(), &mut saved.row.force);
        if let Some(dice) = dice {
            let mut lost = force.dice_at(place);
            if saved.apart_as.is_some() {
                lost.extend(force.dice_at(Place::Dead));
            }
            if !lost.is_empty() && lost != dice && !request.may_replace {
                let again = Redo::Army(ArmyRequest { may_replace: true, ..request.clone() });
                let what = format!("the dice of {name} ({})", text::clip(&text::counted(lost), 500));
                return Ok(ArmyKept::WouldReplace {
                    what,
                    confirm: self.offer(user, vec![("Replace them".to_owned(), again)])?,
                });
            }
            if saved.apart_as.is_some() {
                force.replace_dice(Place::Dead, &[])?;
            } else {
                force.make_place(name)?;
            }
            force.replace_dice(place, &dice)?;
            force.count_size();
        }
        if let Some(die) = terrain {
            place = force.send_to(place, die)?;
        }
        if request.effects.as_deref().is_some_and(aid::ends_effects) {
            force.end_effects(place);
        }
        force.add_effects(place, &effects)?;
        if *force != before {
            self.save_typed(actor, &mut saved)?;
        }
        let mut card = self.card(actor, saved.id, Some(place))?;
        if let (Some(Some(die)), Some(typed)) = (terrain, &request.terrain)
            && text::words(typed).len() == 1
        {
            card = card.telling(format!("I have taken that as {die}. Terrain changes it."));
        }
        if let Some(reading) = request.dice.as_deref().and_then(aid::reading_of) {
            card = card.telling(reading);
        }
        Ok(ArmyKept::Open(card.into()))
    }

    fn save_typed(&self, actor: &Actor, saved: &mut SavedForce) -> Result<()> {
        saved.row.player = actor.short_name();
        self.store.write(|tx| {
            if SavedForce::numbered(tx, saved.id)?.is_some_and(|now| now.row.version != saved.row.version) {
                return refuse("That army has just changed. Try again.");
            }
            Doing::new("what you typed").save(tx, saved, true, None)
        })
    }

    /// Gives its name, and the number of the undo.
    pub fn forget_army(&self, actor: &Actor, name: &str) -> Result<(String, Option<BelongingId>)> {
        self.store.write(|tx| {
            let doing = Doing::new("forgetting the army");
            let name = if let Some(kept) = tx.kept(actor.user, Shelf::Army, name)? {
                doing.discard(tx, actor.user, kept.id)?;
                kept.name
            } else if let Some((mut saved, place)) = SavedForce::called(tx, actor.user, name)? {
                let name = saved.title(place);
                saved.row.force.give_up(place)?;
                doing.save(tx, &mut saved, true, None)?;
                name
            } else {
                return Err(Declined::NotKept { shelf: Shelf::Army, name: name.to_owned() }.into());
            };
            Ok((name, journal::next_undo(tx, actor.user)?))
        })
    }
}
