//! What units and items do to dragons: summoning, striking, taming, slaying and controlling.

use super::death::Death;
use super::dragons::Flight;
use super::referee::{Flow, Halt, Referee};
use super::sai_order::Pending;
use super::*;
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Breed, DragonFace, Effect, Elements, Mastery, SaiId, Tag};
use crate::dragon_dice::roll::best_splits_for_any_doubling;

impl Board {
    /// The dragons, in a pool or at a terrain, that fit.
    pub(super) fn summonable(&self, fits: impl Fn(&Dragon) -> bool) -> impl Iterator<Item = DragonId> {
        self.dragon_ids().filter(move |&dragon| self[dragon].place != Place::Gone && fits(&self[dragon]))
    }

    fn held_by(&self, champion: PieceId) -> Option<DragonId> {
        self.dragon_ids().find(|&dragon| self[dragon].held.is_some_and(|(holder, _)| holder == champion))
    }

    fn can_master(&self, champion: PieceId, dragon: DragonId) -> bool {
        let own = self.die(champion).elements;
        own.len() > 1 || !own.is_disjoint(self[dragon].die.elements)
    }
}

fn shares_element(dragon: &Dragon, elements: Elements) -> bool {
    dragon.die.breed != Breed::White && !dragon.die.elements.is_disjoint(elements)
}

pub fn mastery(sai: SaiId) -> Option<Mastery> {
    sai.clause(Tag::Dragon.into())?.does.iter().find_map(|effect| match effect {
        Effect::Master(mastery) => Some(*mastery),
        _ => None,
    })
}

impl Referee<'_> {
    pub(super) fn move_dragon(&mut self, dragon: DragonId, to: Place, source: Source) {
        (self.board[dragon].place, self.board[dragon].held) = (to, None);
        self.tell(|| Event::DragonMoved { dragon, to, source });
    }

    pub(super) fn hold(&mut self, dragon: DragonId, by: Option<(PieceId, Mastery)>) {
        self.board[dragon].held = by;
        self.tell(|| Event::DragonHeld { dragon, by });
    }

    pub(super) fn summon(
        &mut self,
        seat: Seat,
        source: Source,
        optional: bool,
        fits: impl Fn(&Dragon) -> bool,
    ) -> Flow {
        let choices = self.board.summonable(fits).map(Choice::Dragon).chain(optional.then_some(Choice::Pass));
        if let Choice::Dragon(dragon) = self.ask_one(seat, About::Summon.by(source), choices)? {
            let to = self.ask_destination(seat, source, self.other_terrains(self.board[dragon].place))?;
            self.move_dragon(dragon, to, source);
        }
        Ok(())
    }

    fn ask_attacker(&self, seat: Seat, sai: SaiId, fits: impl Fn(&Flight) -> bool) -> Flow<Option<DragonId>> {
        let attackers = self.current_onslaught()?.attackers().filter(|flight| fits(flight));
        Ok(self.ask_one(seat, About::Dragon.by(sai), attackers.map(|flight| Choice::Dragon(flight.dragon)))?.dragon())
    }

    fn flight_mut(&mut self, dragon: DragonId) -> Flow<&mut Flight> {
        self.onslaught
            .iter_mut()
            .flat_map(|onslaught| &mut onslaught.flights)
            .find(|flight| flight.dragon == dragon)
            .ok_or(Halt::Broken("the dragon is not in this attack"))
    }

    pub(super) fn summon_by_item(&mut self, seat: Seat, Pending { sai, piece, .. }: Pending) -> Flow {
        let own = self.board.die(piece).elements;
        let is_pooled_ivory = |dragon: &Dragon| dragon.die.breed == Breed::Ivory && dragon.place == Place::Pool;
        self.summon(seat, sai.into(), false, |dragon| shares_element(dragon, own) || is_pooled_ivory(dragon))
    }

    pub(super) fn shift_dragon(&mut self, seat: Seat, Pending { sai, piece, .. }: Pending) -> Flow {
        let own = self.board.die(piece).elements;
        self.summon(seat, sai.into(), true, |dragon| shares_element(dragon, own) && dragon.place.in_play())
    }

    pub(super) fn slay_jaws(&mut self, seat: Seat, Pending { sai, x, piece, .. }: Pending) -> Flow {
        if let Some(dragon) = self.ask_attacker(seat, sai, |flight| flight.faces.contains(&DragonFace::Jaws))? {
            self.flight_mut(dragon)?.doomed = true;
            for throw in self.top_roll_mut()?.throws.iter_mut().filter(|throw| throw.piece == piece.0) {
                throw.spent = x;
            }
            self.tell(|| Event::Invoked(sai.into()));
        }
        Ok(())
    }

    pub(super) fn bash_dragon(&mut self, seat: Seat, sai: SaiId) -> Flow {
        if let Some(dragon) = self.ask_attacker(seat, sai, |flight| flight.damage > 0)? {
            let flight = self.flight_mut(dragon)?;
            let damage = flight.damage;
            flight.wounds = flight.wounds.saturating_add(damage);
            let roll = self.top_roll_mut()?;
            roll.bashed = roll.bashed.saturating_add(damage);
            self.tell(|| Event::Invoked(sai.into()));
        }
        Ok(())
    }

    /// In `v4`, a champion's Logo acts in its army's roll.
    pub(super) fn master_in_response(&mut self, seat: Seat, logo: Pending, mastery: Mastery) -> Flow {
        if self.board.rules.champions_roll_before_dragons() {
            return Ok(());
        }
        let (onslaught, champion) = (self.current_onslaught()?, logo.piece);
        let quarry = onslaught.attackers().filter(|flight| self.board.can_master(champion, flight.dragon));
        // Holding a dragon that flies away in any case only stops its damage, unless the army could slay it.
        let costs_nothing = mastery != Mastery::Slay
            && quarry.clone().all(|flight| flight.shows(&self.board, DragonFace::Wing))
            && self.board.held_by(champion).is_none()
            && !self.might_slay(onslaught)?;
        let choices =
            quarry.map(|flight| Choice::Dragon(flight.dragon)).chain((!costs_nothing).then_some(Choice::Pass));
        if let Choice::Dragon(dragon) = self.ask_one(seat, About::Dragon.by(logo.sai), choices)? {
            self.flight_mut(dragon)?.prey = Prey::Nothing;
            self.top_roll_mut()?.threat = self.current_onslaught()?.damage();
            self.master(champion, dragon, mastery, logo.sai.into());
        }
        Ok(())
    }

    fn might_slay(&self, onslaught: &Onslaught) -> Flow<bool> {
        let roll = self.top_roll()?;
        let situation = self.board.situation(roll);
        let splits = best_splits_for_any_doubling(&situation, &roll.throws, self.budget)?;
        self.budget.spend(splits.len() * onslaught.slayable_cost())?;
        Ok(!roll.pending.is_empty() || splits.iter().any(|totals| onslaught.slayable(&self.board, totals) > 0))
    }

    /// In `classic`, a champion rolls by itself before the dragons do.
    pub(super) fn champion(&mut self, champion: PieceId) -> Flow {
        let logo = self.board.die(champion).sais().find(|&sai| mastery(sai).is_some() && self.board.rules.has(sai));
        let Some(logo) = logo.filter(|_| self.board.rolls_with_army(champion) && !self.quarry(champion).is_empty())
        else {
            return Ok(());
        };
        if self.bare_throw(champion, logo.into()).shown().sai() == Some(logo) {
            self.then(Step::Master { champion, source: logo.into() });
        }
        Ok(())
    }

    fn quarry(&self, champion: PieceId) -> Vec<Choice> {
        let fits = |&dragon: &DragonId| {
            self.board.menaces(dragon, self.board.army_of(champion)) && self.board.can_master(champion, dragon)
        };
        self.board.dragon_ids().filter(fits).map(Choice::Dragon).collect()
    }

    pub(super) fn master_before_dragons(&mut self, champion: PieceId, source: Source) -> Flow {
        let Source::Sai(logo) = source else { return Err(Halt::Broken("a champion has no Logo")) };
        if let Choice::Dragon(dragon) =
            self.may_pick(self.board[champion].owner, About::Dragon.by(logo), self.quarry(champion))?
        {
            self.tell(|| Event::Used(source));
            self.master(
                champion,
                dragon,
                mastery(logo).ok_or(Halt::Broken("the Logo does nothing to dragons"))?,
                source,
            );
        }
        Ok(())
    }

    fn master(&mut self, champion: PieceId, dragon: DragonId, mastery: Mastery, source: Source) {
        if mastery != Mastery::Slay {
            if let Some(former) = self.board.held_by(champion) {
                self.hold(former, None);
            }
            return self.hold(dragon, Some((champion, mastery)));
        }
        self.move_dragon(dragon, Place::Gone, source);
        let die = self.board[dragon].die.row();
        if die.breed == Breed::White {
            let face = die.faces[usize::from(self.dice.roll(die))];
            self.tell(|| Event::DragonRolled { dragon, prey: Prey::Nothing, faces: vec![face], damage: 0 });
            if face == DragonFace::Jaws {
                self.then(Step::Bury { units: [champion].into_iter().collect(), death: Death::by(source) });
            }
        }
    }
}
