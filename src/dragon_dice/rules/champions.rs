//! What units and items do to dragons: summoning, striking, taming, slaying and controlling.

use super::referee::{Flow, Halt, Referee};
use super::step::{Death, DragonRoll, Pending};
use super::{About, Board, Choice, Dragon, DragonAttack, DragonId, Event, PieceId, Place, Prey, Step};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Breed, DragonFace, Effect, Elements, Mastery, SaiId, Tag};
use crate::dragon_dice::roll::best_splits_for_any_doubling;
use crate::game::Seat;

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

    /// The player picks a dragon, or passes if that is among the choices, and then says where it goes.
    pub(super) fn summon(&mut self, seat: Seat, source: Source, choices: Vec<Choice>) -> Flow {
        if let Choice::Dragon(dragon) = self.ask_one(seat, About::Summon.by(source), choices)? {
            let to = self.ask_destination(seat, source, self.board.other_terrains(self.board[dragon].place))?;
            self.move_dragon(dragon, to, source);
        }
        Ok(())
    }

    fn ask_attacker(&self, seat: Seat, sai: SaiId, fits: impl Fn(&DragonRoll) -> bool) -> Flow<Option<DragonId>> {
        let attackers = self.current_dragon_attack()?.attackers().filter(|attacker| fits(attacker));
        Ok(self
            .ask_one(seat, About::Dragon.by(sai), attackers.map(|attacker| Choice::Dragon(attacker.dragon)))?
            .dragon())
    }

    fn dragon_roll_mut(&mut self, dragon: DragonId) -> Flow<&mut DragonRoll> {
        self.dragon_attack
            .iter_mut()
            .flat_map(|dragon_attack| &mut dragon_attack.dragons)
            .find(|attacker| attacker.dragon == dragon)
            .ok_or(Halt::Broken("the dragon is not in this attack"))
    }

    pub(super) fn summon_by_item(&mut self, seat: Seat, Pending { sai, piece, .. }: Pending) -> Flow {
        let own = self.board.die(piece).elements;
        let is_pooled_ivory = |dragon: &Dragon| dragon.die.breed == Breed::Ivory && dragon.place == Place::Pool;
        let dragons = self.board.summonable(|dragon| shares_element(dragon, own) || is_pooled_ivory(dragon));
        self.summon(seat, sai.into(), dragons.map(Choice::Dragon).collect())
    }

    pub(super) fn shift_dragon(&mut self, seat: Seat, Pending { sai, piece, .. }: Pending) -> Flow {
        let own = self.board.die(piece).elements;
        let dragons = self.board.summonable(|dragon| shares_element(dragon, own) && dragon.place.in_play());
        self.summon(seat, sai.into(), dragons.map(Choice::Dragon).chain([Choice::Pass]).collect())
    }

    pub(super) fn slay_jaws(&mut self, seat: Seat, Pending { sai, x, piece, .. }: Pending) -> Flow {
        if let Some(dragon) = self.ask_attacker(seat, sai, |attacker| attacker.faces.contains(&DragonFace::Jaws))? {
            self.dragon_roll_mut(dragon)?.slain_by_sai = true;
            for throw in self.top_roll_mut()?.throws.iter_mut().filter(|throw| throw.piece == piece.0) {
                throw.spent = x;
            }
            self.tell(|| Event::Invoked(sai.into()));
        }
        Ok(())
    }

    pub(super) fn bash_dragon(&mut self, seat: Seat, sai: SaiId) -> Flow {
        if let Some(dragon) = self.ask_attacker(seat, sai, |attacker| attacker.damage > 0)? {
            let attacker = self.dragon_roll_mut(dragon)?;
            let damage = attacker.damage;
            attacker.wounds = attacker.wounds.saturating_add(damage);
            let roll = self.top_roll_mut()?;
            roll.bashed = roll.bashed.saturating_add(damage);
            self.tell(|| Event::Invoked(sai.into()));
        }
        Ok(())
    }

    /// In `v4`, a champion's Logo acts in its army's roll.
    pub(super) fn master_in_response(&mut self, seat: Seat, logo: Pending, mastery: Mastery) -> Flow {
        if self.board.rules.switches().champions_roll_before_dragons {
            return Ok(());
        }
        let (dragon_attack, champion) = (self.current_dragon_attack()?, logo.piece);
        let dragons_to_master =
            dragon_attack.attackers().filter(|attacker| self.board.can_master(champion, attacker.dragon));
        // Holding a dragon that flies away in any case only stops its damage, unless the army could slay it.
        let costs_nothing = mastery != Mastery::Slay
            && dragons_to_master.clone().all(|attacker| attacker.shows(&self.board, DragonFace::Wing))
            && self.board.held_by(champion).is_none()
            && !self.might_slay(dragon_attack)?;
        let choices = dragons_to_master
            .map(|attacker| Choice::Dragon(attacker.dragon))
            .chain((!costs_nothing).then_some(Choice::Pass));
        if let Choice::Dragon(dragon) = self.ask_one(seat, About::Dragon.by(logo.sai), choices)? {
            self.dragon_roll_mut(dragon)?.prey = Prey::Nothing;
            self.top_roll_mut()?.threat = self.current_dragon_attack()?.damage();
            self.master(champion, dragon, mastery, logo.sai.into());
        }
        Ok(())
    }

    fn might_slay(&self, dragon_attack: &DragonAttack) -> Flow<bool> {
        let roll = self.top_roll()?;
        let situation = self.board.situation(roll);
        let splits = best_splits_for_any_doubling(&situation, &roll.throws, self.budget)?;
        self.budget.spend(splits.len() * dragon_attack.slayable_cost())?;
        Ok(!roll.pending.is_empty() || splits.iter().any(|totals| dragon_attack.slayable(&self.board, totals) > 0))
    }

    /// In `classic`, a champion rolls by itself before the dragons do.
    pub(super) fn champion(&mut self, champion: PieceId) {
        let logo = self.board.die(champion).sais().find(|&sai| mastery(sai).is_some() && self.board.rules.has(sai));
        let Some(logo) = logo else { return };
        if !self.board.rolls_with_army(champion) || self.dragons_to_master(champion).is_empty() {
            return;
        }
        if self.rolls_sai(champion, logo) {
            self.then(Step::Master { champion, source: logo.into() });
        }
    }

    fn dragons_to_master(&self, champion: PieceId) -> Vec<Choice> {
        let fits = |&dragon: &DragonId| {
            self.board.menaces(dragon, self.board.army_of(champion)) && self.board.can_master(champion, dragon)
        };
        self.board.dragon_ids().filter(fits).map(Choice::Dragon).collect()
    }

    pub(super) fn master_before_dragons(&mut self, champion: PieceId, source: Source) -> Flow {
        let Source::Sai(logo) = source else { return Err(Halt::Broken("a champion has no Logo")) };
        if let Choice::Dragon(dragon) =
            self.may_pick(self.board[champion].owner, About::Dragon.by(logo), self.dragons_to_master(champion))?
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
