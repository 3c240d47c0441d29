//! Recruiting, promoting and raising the dead.

use itertools::Itertools;

use super::referee::{Flow, Referee};
use super::step::Growth;
use super::{About, Army, Board, Choice, PieceId, Place, Step};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Effect, Species};

impl Board {
    /// The health that a recruit or a promotion adds.
    pub fn gain(&self, choice: Choice) -> u16 {
        match choice {
            Choice::Piece(recruit) => self.die(recruit).health,
            Choice::Swap(leaving, joining) => self.die(joining).health.saturating_sub(self.die(leaving).health),
            _ => 0,
        }
    }

    /// The dice that an army's units can be exchanged for.
    fn spares(&self, army: Army) -> impl Iterator<Item = PieceId> + '_ {
        self.units(army.beside(Place::Dead)).chain(self.units(army.beside(Place::Pool)))
    }

    fn can_promote(&self, unit: PieceId, spare: PieceId, most: u16) -> bool {
        self.die(unit).species == self.die(spare).species && (1..=most).contains(&self.gain(Choice::Swap(unit, spare)))
    }

    /// Each sort of unit, with each sort of die that one promotion can make it.
    pub fn promotions(&self, army: Army) -> Vec<(PieceId, PieceId)> {
        let pairs = self.distinct(self.units(army)).into_iter().cartesian_product(self.distinct(self.spares(army)));
        pairs.filter(|&(unit, spare)| self.can_promote(unit, spare, 1)).collect()
    }
}

impl Referee<'_> {
    /// What can still be done. All of it happens at once, so a die in `planned` takes no further part.
    pub(super) fn growth_choices(&self, army: Army, growth: Growth, planned: &[Choice]) -> Vec<Choice> {
        let board = &*self.board;
        let points = growth.points.saturating_sub(planned.iter().map(|&choice| board.gain(choice)).sum());
        if points == 0 || !board.exists(army) {
            return Vec::new();
        }
        let free = |&unit: &PieceId| {
            !planned.iter().any(|&choice| {
                matches!(choice, Choice::Swap(a, b) if a == unit || b == unit) || choice == Choice::Piece(unit)
            })
        };
        let elements = if growth.of_the_ground { Some(board.ground(army)) } else { growth.elements };
        let qualifies = |&unit: &PieceId| {
            let die = board.die(unit);
            growth.species.is_none_or(|species| die.is(species))
                && elements.is_none_or(|elements| !die.elements.is_disjoint(elements))
                && growth.unit.is_none_or(|only| only == unit)
        };

        let spares = board.distinct(board.spares(army).filter(free));
        let recruit_from = if growth.species == Some(Species::Dragonkin) { Place::Pool } else { Place::Dead };
        let is_recruit = |&unit: &PieceId| {
            growth.recruits && board[unit].place == recruit_from && board.die(unit).health == 1 && qualifies(&unit)
        };
        let most = if growth.stacks { points } else { 1 };
        let promotes = |&(unit, spare): &(PieceId, PieceId)| board.can_promote(unit, spare, most);
        let units = self.distinct(board.units(army).filter(free).filter(qualifies));
        let promotions = units.iter().copied().cartesian_product(spares.iter().copied()).filter(promotes);
        let recruits = spares.iter().copied().filter(is_recruit).map(Choice::Piece);
        promotions.map(|(unit, spare)| Choice::Swap(unit, spare)).chain(recruits).collect()
    }

    /// Whether a unit that is promoted out of `from` would give `to` a die that it cannot get as things stand.
    pub(super) fn one_promotion_allows_another(&self, from: Army, to: Army, growth: Growth) -> bool {
        let board = &*self.board;
        let is_wanted = |freed: PieceId| {
            let die = board.die(freed);
            let is_smaller = |unit: PieceId| {
                board.die(unit).species == die.species
                    && (1..=growth.points).contains(&die.health.saturating_sub(board.die(unit).health))
            };
            let is_spare = board.units(to.beside(Place::Dead)).any(|dead| board[dead].die == board[freed].die);
            !is_spare && ((growth.recruits && die.health == 1) || board.units(to).any(is_smaller))
        };
        self.growth_choices(from, growth, &[])
            .into_iter()
            .any(|choice| matches!(choice, Choice::Swap(freed, _) if is_wanted(freed)))
    }

    /// Each of `armies` grows, in an order that their player picks where it matters.
    pub(super) fn grow_each(&mut self, armies: &[Army], growth: Growth) -> Flow {
        let Some(&first) = armies.first() else { return Ok(()) };
        let mut pairs = armies.iter().array_combinations();
        let order_matters = pairs.any(|[&earlier, &later]| self.one_promotion_allows_another(later, earlier, growth));
        let offered = if order_matters { armies } else { &armies[..1] };
        let chosen =
            self.ask_one(first.seat, About::OwnArmy.by(growth.source), offered.iter().copied().map(Choice::Army))?;
        let army = chosen.army().unwrap_or(first);
        self.then(Step::Grow { armies: vec![army], growth });
        self.then(Step::GrowEach { armies: armies.iter().copied().filter(|&other| other != army).collect(), growth });
        Ok(())
    }

    /// One of `armies` grows.
    pub(super) fn grow(&mut self, armies: &[Army], growth: Growth) -> Flow {
        let Some(seat) = armies.first().map(|army| army.seat) else { return Ok(()) };
        let able = armies.iter().filter(|&&army| !self.growth_choices(army, growth, &[]).is_empty());
        let Some(army) =
            self.ask_one(seat, About::OwnArmy.by(growth.source), able.map(|&army| Choice::Army(army)))?.army()
        else {
            return Ok(());
        };
        let mut planned = Vec::new();
        loop {
            let choices = || self.growth_choices(army, growth, &planned).into_iter().chain([Choice::Pass]);
            match self.ask_among(seat, About::Growth(army).by(growth.source), choices)? {
                Choice::Pass => break,
                choice => planned.push(choice),
            }
        }
        if growth.from_saves {
            self.spend_saves(planned.iter().map(|&choice| self.board.gain(choice)).sum())?;
        }
        for choice in planned {
            match choice {
                Choice::Swap(leaving, joining) => self.swap(leaving, joining, growth.source),
                _ => self.shift(choice.piece().as_slice(), army.place, growth.source),
            }
        }
        Ok(())
    }

    fn spend_saves(&mut self, mut points: u16) -> Flow {
        let situation = self.board.situation(self.top_roll()?);
        for throw in self.top_roll_mut()?.throws.iter_mut().filter(|throw| situation.does(throw, Effect::Grow)) {
            let spent = situation.effects(throw).0.saturating_sub(throw.spent).min(points);
            throw.spent += spent;
            points -= spent;
        }
        Ok(())
    }

    pub(super) fn raise(&mut self, army: Army, health: u16, source: Source) -> Flow {
        if !self.board.exists(army) {
            return Ok(());
        }
        let dead = self.board.units(army.beside(Place::Dead));
        let units = self.ask_pieces(self.by_health(army.seat, About::Raise(army).by(source), health, dead))?;
        self.shift(&units, army.place, source);
        Ok(())
    }
}
