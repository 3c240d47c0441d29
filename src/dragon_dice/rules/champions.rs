//! What units and items do to dragons: summoning, striking, taming, slaying and controlling.

use super::death::Death;
use super::dragons::Flight;
use super::referee::{Flow, Halt, Referee};
use super::sais::Pending;
use super::*;
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Breed, DragonFace, Effect, Mastery, SaiId, Tag};

impl Board {
    /// The dragons, in a pool or at a terrain, that fit.
    pub(super) fn summonable(&self, fits: impl Fn(&Dragon) -> bool) -> impl Iterator<Item = DragonId> {
        self.dragon_ids().filter(move |&dragon| self[dragon].place != Place::Gone && fits(&self[dragon]))
    }

    fn can_master(&self, champion: PieceId, dragon: DragonId) -> bool {
        let own = self.die(champion).elements;
        own.len() > 1 || !own.is_disjoint(self[dragon].die.elements)
    }
}

fn mastery(sai: SaiId) -> Option<Mastery> {
    match sai.clause(Tag::Dragon.into())?.does[..] {
        [Effect::Master(mastery)] => Some(mastery),
        _ => None,
    }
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

    pub(super) fn dragon_sai(&mut self, seat: Seat, Pending { sai, effect, x, piece }: Pending) -> Flow {
        let own = self.board.die(piece).elements;
        let shares_element =
            move |dragon: &Dragon| dragon.die.breed != Breed::White && !dragon.die.elements.is_disjoint(own);
        match effect {
            Effect::SummonDragon => {
                let fits = |dragon: &Dragon| {
                    shares_element(dragon) || (dragon.die.breed == Breed::Ivory && dragon.place == Place::Pool)
                };
                self.summon(seat, sai.into(), false, fits)?;
            }
            Effect::ShiftDragon => {
                self.summon(seat, sai.into(), true, |dragon| shares_element(dragon) && dragon.place.in_play())?
            }
            Effect::SlayJaws(_) => {
                if let Some(dragon) = self.ask_attacker(seat, sai, |flight| flight.faces.contains(&DragonFace::Jaws))? {
                    self.flight_mut(dragon)?.doomed = true;
                    self.top_roll_mut()?
                        .throws
                        .iter_mut()
                        .filter(|throw| throw.piece == piece.0)
                        .for_each(|throw| throw.spent = x);
                    self.tell(|| Event::Invoked(sai.into()));
                }
            }
            Effect::BashDragon => {
                if let Some(dragon) = self.ask_attacker(seat, sai, |flight| flight.damage > 0)? {
                    let flight = self.flight_mut(dragon)?;
                    let damage = flight.damage;
                    flight.wounds += damage;
                    self.top_roll_mut()?.bashed += damage;
                    self.tell(|| Event::Invoked(sai.into()));
                }
            }
            Effect::Master(mastery) if !self.board.rules.champions_roll_before_dragons() => {
                if let Some(dragon) =
                    self.ask_attacker(seat, sai, |flight| self.board.can_master(piece, flight.dragon))?
                {
                    let flight = self.flight_mut(dragon)?;
                    flight.prey = Prey::Nothing;
                    self.top_roll_mut()?.threat = self.current_onslaught()?.damage();
                    self.master(piece, dragon, mastery, sai.into());
                }
            }
            _ => {}
        }
        Ok(())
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
            self.ask_one(self.board[champion].owner, About::Dragon.by(logo), self.quarry(champion))?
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
            let held = self
                .board
                .dragon_ids()
                .find(|&other| self.board[other].held.is_some_and(|(holder, _)| holder == champion));
            if let Some(former) = held {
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
