//! A roll that is answered: by a friend's kept army, or by the spells that it buys.

use super::card::ArmyAt;
use super::clashes::{self, ClashRow, ClashShown, Combatant, Tended};
use super::journal::Doing;
use crate::dragon_dice::aid::{Clash, Counted, KeptForce, Meeting, Roller, Rolling};
use crate::dragon_dice::rules::{Chore, Place};
use crate::library::requests::RollRequest;
use crate::library::rolls::Challenge;
use crate::library::saved_force::SavedForce;
use crate::library::{Declined, Library, Result, refuse};
use crate::store::Shelf;
use crate::table::Actor;

pub enum Met {
    Begun(Tended),
    /// The armies that could answer, each with its title and its health.
    WithWhich(Vec<(ArmyAt, String, u16)>),
}

/// A posted roll, made again.
struct PostedRoll {
    challenge: Challenge,
    request: RollRequest,
    roller: Roller,
    kept: Option<SavedForce>,
    counted: Counted,
}

impl Library {
    fn rolled_again(&self, challenge: Challenge) -> Result<PostedRoll> {
        let Challenge { owner, request, rolling, edition, seed, army } = challenge;
        let request: RollRequest = self.stashed(owner, request)?.ok_or(Declined::Stale)?;
        let again = self
            .count(owner, &request, rolling, edition, seed)
            .map_err(|error| if error.is_fault() { error } else { Declined::Stale.into() });
        match again? {
            (roller, kept, counted) if Challenge::mark_of(&roller, rolling, &counted) == army => {
                Ok(PostedRoll { challenge, request, roller, kept, counted: counted.accepted()? })
            }
            _ => refuse("That army, or what is on it, has changed since it rolled. Roll it again."),
        }
    }

    /// The actor's armies that could answer. One that is known to face the roller is the only one.
    fn defenders(&self, actor: &Actor, rolled: &PostedRoll) -> Result<Vec<(SavedForce, Place)>> {
        let rolling = rolled.challenge.rolling;
        let is_other = |saved: &SavedForce| rolled.kept.as_ref().is_none_or(|kept| kept.id != saved.id);
        self.store.read(|db| {
            let mut armies = Vec::new();
            if let Some(saved) = SavedForce::tonights(db, actor.user)?.filter(is_other) {
                let force = &saved.row.force;
                let mut places = force.occupied();
                places.retain(|&place| place != Place::Reserve || !must_touch(rolling));
                let facing =
                    force.facing(&rolled.roller.force, rolled.roller.place).filter(|place| places.contains(place));
                match (rolling, facing, places.first()) {
                    (Rolling::Magic, _, Some(&place)) => return Ok(vec![(saved, facing.unwrap_or(place))]),
                    (Rolling::Melee | Rolling::Maneuver, Some(place), _) => return Ok(vec![(saved, place)]),
                    _ => armies.extend(places.into_iter().map(|place| (saved.clone(), place))),
                }
            }
            for (id, _) in db.names_on(actor.user, Shelf::Army)? {
                // One that cannot be read says so when it is opened.
                let saved = SavedForce::own(db, actor.user, id).ok().filter(is_other);
                armies.extend(saved.and_then(|saved| saved.row.force.occupied().first().map(|&place| (saved, place))));
            }
            Ok(armies)
        })
    }

    /// The actor saves against a roll, opposes it, or stands as a target for its spells.
    pub fn meet(&self, actor: &Actor, challenge: Challenge, with: Option<ArmyAt>) -> Result<Met> {
        if let Some(id) = self.store.read(|db| clashes::of_roll(db, challenge.owner, &challenge.key()))?
            && (actor.user == challenge.owner || !self.lacks_a_target(id)?)
        {
            return self.show_again(actor, id).map(Met::Begun);
        }
        let rolled = self.rolled_again(challenge)?;
        let mut armies = self.defenders(actor, &rolled)?;
        armies.retain(|(saved, place)| with.is_none_or(|at| at.force == saved.id && at.place == Some(*place)));
        if armies.len() > 1 {
            let choice = |(saved, place): &(SavedForce, Place)| {
                let (board, at) = (&saved.row.force.board, ArmyAt { force: saved.id, version: 0, place: Some(*place) });
                (at, saved.title(*place), board.health(board.units(KeptForce::army(*place))))
            };
            return Ok(Met::WithWhich(armies.iter().map(choice).collect()));
        }
        match armies.pop() {
            Some((mut saved, place)) => {
                saved.row.player = actor.short_name();
                self.begin_meeting(actor, rolled, Some(&(saved, place))).map(Met::Begun)
            }
            None if actor.user == challenge.owner => {
                refuse("That button is for your opponent, who answers with the force that they keep with /army.")
            }
            None => refuse(
                "You keep no army that could answer. Start a force with /army, which takes one tap, and then press this again.",
            ),
        }
    }

    /// The roller spends their magic. A rival's force is there to be aimed at.
    pub fn cast(&self, actor: &Actor, challenge: Challenge) -> Result<Tended> {
        if actor.user != challenge.owner {
            return refuse("Only its roller can spend that magic.");
        } else if let Some(id) = self.store.read(|db| clashes::of_roll(db, challenge.owner, &challenge.key()))? {
            return self.show_again(actor, id);
        }
        let rolled = self.rolled_again(challenge)?;
        let rival = self.store.read(|db| -> Result<_> { Ok(rolled.kept.as_ref().and_then(|kept| kept.rival(db))) })?;
        let rival = rival.map(|saved| {
            let place = saved.place(None);
            (saved, place)
        });
        self.begin_meeting(actor, rolled, rival.as_ref())
    }

    fn begin_meeting(&self, actor: &Actor, rolled: PostedRoll, other: Option<&(SavedForce, Place)>) -> Result<Tended> {
        let PostedRoll { challenge: Challenge { owner, rolling, .. }, request, mut roller, kept, counted } = rolled;
        let is_unseen = roller.make_up_dice(&counted)?;
        let mut meeting = match other {
            Some((saved, place)) => {
                Meeting::of_armies((&roller.force, roller.place), (&saved.row.force, *place), must_touch(rolling))
            }
            None => Meeting::of_rivals(&roller.force, None),
        };
        let rival = self.store.read(|db| -> Result<_> { Ok(kept.as_ref().and_then(|kept| kept.rival(db))) })?;
        // With three at the table it may be right, so it is only pointed out.
        let mut warned = None;
        if let (Some(rival), Some((saved, _))) = (rival, other)
            && ![rival.owner, owner].contains(&saved.owner)
        {
            let (who, usual) = (&saved.row.player, &rival.row.player);
            meeting.notes.push(format!(
                "{who} answers, and not {usual}. If that is wrong, Undo on the roller's card opens the roll again."
            ));
            warned = Some(owner);
        }
        let foe = other.map(|&(_, place)| meeting.others(place));
        let target = if rolling == Rolling::Maneuver { None } else { foe };
        let roll = roller.made(&counted, rolling, &meeting.board, target);
        let chore = match (rolling, foe) {
            (Rolling::Magic, _) => Chore::Magic(roll),
            (Rolling::Melee | Rolling::Missile, Some(_)) => Chore::Attack(roll),
            (Rolling::Maneuver, Some(rival)) => Chore::Maneuver { roll, rival },
            _ => return Err(Declined::Stale.into()),
        };
        // A terrain or a capture that was stated for one roll is not for the cards to learn.
        let is_as_kept = kept.as_ref().is_some_and(|kept| kept.row.force.board.terrains == roller.force.board.terrains);
        let is_one_game = meeting.is_one_game && is_as_kept;

        let roller_party = kept.as_ref().map_or(Combatant { user: owner, kept: None }, Combatant::of);
        let parties =
            [roller_party, other.map_or(Combatant { user: owner, kept: None }, |(saved, _)| Combatant::of(saved))];
        let apart_as = kept.as_ref().and_then(|kept| kept.apart_as.clone());
        let mut names = [apart_as.unwrap_or_else(|| request.player.clone()), "the enemy".to_owned()];
        if let Some((saved, _)) = other {
            names[1] = if saved.owner == owner { saved.side_name() } else { saved.row.player.clone() };
        }
        if names[0] == names[1] {
            names[1].push_str(" 2");
        }
        let clash = Clash::of_roll(meeting, names, chore, is_unseen, &mut actor.entropy.dice())?;
        let row = ClashRow {
            is_public: !request.private,
            is_one_game,
            lacks_a_target: other.is_none(),
            ..ClashRow::new(clash, parties, Doing::new(format!("the {rolling}")))
        };
        Ok(match self.begin_clash(actor, row, &rolled.challenge.key())? {
            Tended::Clash(shown) => Tended::Clash(ClashShown { warned, ..*shown }.into()),
            card @ Tended::Card(_) => card,
        })
    }
}

fn must_touch(rolling: Rolling) -> bool {
    matches!(rolling, Rolling::Melee | Rolling::Maneuver)
}
