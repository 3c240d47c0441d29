//! The dragon phase: targets, the dragons' rolls, breath, the army's answer, and the blows.

use itertools::Itertools;

use super::referee::{Flow, Halt, Referee};
use super::step::{DRAGON_HEALTH, Death, DragonRoll, Growth};
use super::{
    About, Army, Ask, Board, Choice, Dragon, DragonAttack, DragonId, Event, Lasting, PieceId, Pieces, Place, Prey,
    Roll, Step, Subject, Until,
};
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::{LONGEST_CHAIN, OverBudget};
use crate::dragon_dice::catalog::{
    Ability, Breed, Burial, ByKind, DragonFace, Element, Elements, Kind, Mastery, Modifier, Species, Versus,
};
use crate::dragon_dice::roll::{Adjustment, Purpose};
use crate::game::Prompt;

impl Board {
    fn foes_of(&self, dragon: DragonId) -> impl Iterator<Item = DragonId> + '_ {
        self.dragons_at(self[dragon].place)
            .filter(move |&other| other != dragon && self[dragon].die.attacks(&self[other].die))
    }

    /// Whether it would attack this army, with no dragon to fight and no champion to stay it.
    pub fn menaces(&self, dragon: DragonId, army: Army) -> bool {
        let stayed =
            self[dragon].held.is_some_and(|(holder, how)| how == Mastery::Control || self[holder].owner == army.seat);
        self[dragon].place == army.place && !stayed && self.foes_of(dragon).next().is_none()
    }
}

impl Referee<'_> {
    pub(super) fn current_dragon_attack(&self) -> Flow<&DragonAttack> {
        self.dragon_attack.as_ref().ok_or(Halt::Broken("no dragon attack is in progress"))
    }

    pub(super) fn dragon_phase(&mut self, done: &[Place]) -> Flow {
        let seat = self.board.marcher;
        if self.board.dragons.iter().all(|dragon| !dragon.place.in_play()) {
            return Ok(());
        }
        let places = self.board.armies_at_terrains(seat).map(|army| army.place);
        let waiting = places.filter(|place| !done.contains(place) && self.board.dragons_at(*place).next().is_some());
        let Some(place) = self.ask_one(seat, About::DragonsFirst, waiting.map(Choice::Place))?.place() else {
            return Ok(());
        };
        self.dragons_attack(Army { seat, place });
        self.then(Step::Dragons([done, &[place]].concat()));
        Ok(())
    }

    pub(super) fn dragons_attack(&mut self, army: Army) {
        self.tell(|| Event::DragonsAttack(army));
        if self.board.rules.switches().champions_roll_before_dragons {
            for champion in self.board.kindred(army, Species::Eldarim).collect_vec() {
                self.then(Step::Champion(champion));
            }
        }
        self.then(Step::AimDragons(army));
        self.then(Step::Tidy);
    }

    fn prey_prompt(&self, dragon: DragonId) -> Ask {
        let board = &*self.board;
        let topic = About::Prey(dragon).into();
        match board[dragon].held {
            Some((holder, Mastery::Control)) => {
                let others = board.dragons_at(board[dragon].place).filter(|&other| other != dragon);
                Prompt::one(board[holder].owner, topic, others.map(Choice::Dragon).chain([Choice::Pass]))
            }
            _ => Prompt::one(board[dragon].owner, topic, board.foes_of(dragon).map(Choice::Dragon)),
        }
    }

    pub(super) fn aim_dragons(&mut self, army: Army) -> Flow {
        let present = self.board.dragons_at(army.place).collect_vec();
        let targets = self.ask_each(present.iter().map(|&dragon| self.prey_prompt(dragon)))?;
        let menaced = present.iter().any(|&dragon| self.board.menaces(dragon, army));
        let mut dragons = Vec::new();
        for (dragon, picked) in present.into_iter().zip(targets) {
            let prey = match (picked.first(), self.board[dragon].held) {
                (Some(&Choice::Dragon(other)), _) => Prey::Dragon(other),
                _ if self.board.menaces(dragon, army) => Prey::Army,
                (_, Some((holder, Mastery::Control))) if menaced && self.board[holder].owner == army.seat => {
                    Prey::Guarding
                }
                _ => Prey::Nothing,
            };
            dragons.push(self.roll_dragon(dragon, prey)?);
        }
        let showing = |face: DragonFace| {
            dragons
                .iter()
                .filter(|attacker| attacker.prey == Prey::Army && attacker.shows(&self.board, face))
                .map(|attacker| attacker.dragon)
                .collect_vec()
        };
        let (breaths, treasures) = (showing(DragonFace::Breath), showing(DragonFace::Treasure));
        self.then(Step::Breaths(breaths));
        for dragon in treasures {
            let growth = Growth::promotions(self.board[dragon].die.multiplier(), Source::Dragon(DragonFace::Treasure));
            self.then(Step::Grow { armies: vec![army], growth });
        }
        *self.dragon_attack = Some(DragonAttack { army, dragons });
        self.then(Step::FaceDragons);
        self.then(Step::DragonBlows);
        self.then(Step::DragonsLeave);
        Ok(())
    }

    fn roll_dragon(&mut self, dragon: DragonId, prey: Prey) -> Flow<DragonRoll> {
        let die = self.board[dragon].die.row();
        let (mut faces, mut damage, mut again) = (Vec::new(), 0_u16, prey != Prey::Nothing);
        let versus = if prey == Prey::Army { Versus::Army } else { Versus::Dragon };
        while again {
            if faces.len() > LONGEST_CHAIN {
                return Err(OverBudget::Chain.into());
            }
            let face = die.faces[usize::from(self.dice.roll(die))];
            let counts =
                self.board.rules.has(Source::Dragon(face)) && !(prey == Prey::Guarding && face == DragonFace::Wing);
            damage = damage.saturating_add(if counts { face.damage(versus) * die.multiplier() } else { 0 });
            again = counts && face.rolls_again(versus);
            faces.push(face);
        }
        self.tell(|| Event::DragonRolled { dragon, prey, faces: faces.clone(), damage });
        Ok(DragonRoll { dragon, prey, faces, damage, wounds: 0, slain_by_sai: false })
    }

    fn breath_of(&self, dragon: DragonId) -> Elements {
        let Dragon { die, place, .. } = self.board[dragon];
        match place.terrain() {
            Some(terrain) if die.breed == Breed::White => self.board[terrain].die.elements,
            _ => die.elements,
        }
    }

    /// The marcher orders the breaths, where some bury and others do not, or where their sizes can leave other units.
    pub(super) fn next_breath(&mut self, dragons: &[DragonId]) -> Flow {
        let army = self.current_dragon_attack()?.army;
        let size = |dragon: DragonId| DRAGON_HEALTH * self.board[dragon].die.multiplier();
        let sizes_matter =
            self.can_differ_apart(&self.healths(army), &dragons.iter().copied().map(size).collect_vec(), None);
        let sorts = dragons
            .iter()
            .unique_by(|&&dragon| (self.breath_of(dragon).contains(Element::Fire), sizes_matter.then(|| size(dragon))));
        let topic = About::DragonsFirst.by(Source::Dragon(DragonFace::Breath));
        if let Choice::Dragon(dragon) = self.ask_one(self.board.marcher, topic, sorts.copied().map(Choice::Dragon))? {
            self.then(Step::Breathe(dragon));
            self.then(Step::Breaths(dragons.iter().copied().filter(|&other| other != dragon).collect()));
        }
        Ok(())
    }

    pub(super) fn breathe(&mut self, dragon: DragonId) -> Flow {
        let army = self.current_dragon_attack()?.army;
        let (die, elements) = (self.board[dragon].die, self.breath_of(dragon));
        let mut death = Death::by(Source::Dragon(DragonFace::Breath));
        for element in elements {
            let source = Source::Breath(element);
            match Modifier::of_breath(element) {
                _ if !self.board.rules.has(source) => {}
                Some(modifier) => {
                    self.begin(Lasting::new(source, modifier, Subject::Army(army), Until::TurnOf(army.seat)));
                }
                None => death = Death { burial: Burial::UnlessSaved, ..Death::by(source) },
            }
        }
        self.harm(Some(army), DRAGON_HEALTH * die.multiplier(), death);
        Ok(())
    }

    pub(super) fn face_dragons(&mut self) -> Flow {
        let dragon_attack = self.current_dragon_attack()?;
        let army = dragon_attack.army;
        let mut roll = Roll { threat: dragon_attack.damage(), ..Roll::new(army, Purpose::AnswerDragons) };
        if dragon_attack.attackers().next().is_none() || !self.board.exists(army) {
            // The blows are still to land among the dragons, so they get a roll with nothing in it.
            self.rolls.push(roll);
            return Ok(());
        }
        let scares = |attacker: &DragonRoll, kin: PieceId| {
            let dragon = self.board[attacker.dragon].die;
            !matches!(dragon.breed, Breed::Elemental | Breed::Hybrid)
                || !dragon.elements.is_disjoint(self.board.die(kin).elements)
        };
        let kin = self.board.kindred(army, Species::Dragonkin);
        let afraid: Pieces =
            kin.filter(|&kin| dragon_attack.attackers().any(|attacker| scares(attacker, kin))).collect();
        let courage = if self.board.rules.has(Ability::ResistFear) {
            self.board.health(self.board.kindred(army, Species::Eldarim))
        } else {
            0
        };
        let brave = self.ask_rollers(self.by_health(
            army.seat,
            About::Rollers.by(Ability::ResistFear),
            courage,
            afraid.iter().copied(),
        ))?;
        roll = roll.of(self.board.units(army).filter(|unit| !afraid.contains(unit) || brave.contains(unit)));
        for guard in dragon_attack.dragons.iter().filter(|attacker| attacker.prey == Prey::Guarding) {
            roll.extra.push(Adjustment::once(
                Source::DragonAttack,
                Modifier::Add { kinds: Kind::Melee.into(), amount: guard.damage },
            ));
        }
        self.roll(roll);
        Ok(())
    }

    fn ask_slain(&self, dragon_attack: &DragonAttack, totals: &ByKind<u16>) -> Flow<Vec<DragonId>> {
        if dragon_attack.slayable(&self.board, totals) == dragon_attack.toughness(&self.board) {
            return Ok(dragon_attack.attackers().map(|attacker| attacker.dragon).collect());
        }
        let mut slain = Vec::new();
        for (kind, source) in [(Kind::Melee, Source::Melee), (Kind::Missile, Source::Missile)] {
            let standing = dragon_attack.attackers().filter(|attacker| !slain.contains(&attacker.dragon));
            let offers = standing
                .map(|attacker| (Choice::Dragon(attacker.dragon), attacker.toughness(&self.board), attacker.dragon));
            let picked = self.ask(
                Prompt::up_to(dragon_attack.army.seat, About::Dragon.by(source), totals[kind] / DRAGON_HEALTH, offers)
                    .at_least_one(),
            )?;
            slain.extend(picked.iter().filter_map(|choice| choice.dragon()));
        }
        Ok(slain)
    }

    /// All damage lands together, so the dying still deal theirs.
    pub(super) fn dragon_blows(&mut self) -> Flow {
        let (dragon_attack, totals) = (self.current_dragon_attack()?.clone(), self.top_roll()?.totals);
        let by_results = self.ask_slain(&dragon_attack, &totals)?;
        self.rolls.pop();
        let mut army_slew = false;
        for attacker in dragon_attack
            .dragons
            .iter()
            .filter(|attacker| self.board[attacker.dragon].place == dragon_attack.army.place)
            .collect_vec()
        {
            let from_dragons: u16 = dragon_attack
                .dragons
                .iter()
                .filter(|other| other.prey == Prey::Dragon(attacker.dragon))
                .map(|other| other.damage)
                .fold(0, u16::saturating_add);
            let deadly = DRAGON_HEALTH * attacker.toughness(&self.board);
            let by_army = attacker.slain_by_sai || by_results.contains(&attacker.dragon) || attacker.wounds >= deadly;
            if by_army || from_dragons.saturating_add(attacker.wounds) >= deadly {
                self.move_dragon(attacker.dragon, Place::Pool, Source::SlainDragon);
            }
            army_slew |= by_army;
        }
        let army = dragon_attack.army;
        if dragon_attack.damage() > 0 {
            self.harm_after_saves(
                army,
                dragon_attack.damage().saturating_sub(totals[Kind::Save]),
                Source::DragonAttack,
            );
        }
        if army_slew {
            self.then(Step::Grow { armies: vec![army], growth: Growth::promotions(u16::MAX, Source::SlainDragon) });
        }
        Ok(())
    }

    pub(super) fn dragons_leave(&mut self) -> Flow {
        let dragon_attack = self.dragon_attack.take().ok_or(Halt::Broken("no dragon attack is in progress"))?;
        for attacker in dragon_attack.dragons {
            let is_there = self.board[attacker.dragon].place == dragon_attack.army.place;
            if attacker.shows(&self.board, DragonFace::Wing) && is_there && attacker.prey != Prey::Guarding {
                self.move_dragon(attacker.dragon, Place::Pool, Source::Dragon(DragonFace::Wing));
            }
        }
        Ok(())
    }
}
