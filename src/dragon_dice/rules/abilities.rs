//! The abilities that come once in a player's own turn, and the Royalty die.

use super::referee::{Flow, Referee};
use super::step::{Death, Growth, Trial};
use super::{About, Army, Choice, Event, Place, Step};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{Ability, Element, Fate, Sequel, Species, Test, UnitOutcome};
use crate::game::Numbered;

const ROYAL_SPECIES: [Species; 5] =
    [Species::CoralElves, Species::Dwarves, Species::Goblins, Species::LavaElves, Species::Amazons];

impl Referee<'_> {
    pub(super) fn use_ability(&mut self, ability: Ability) -> Flow {
        let seat = self.board.marcher;
        let mut armies: Vec<Army> =
            self.board.armies_at_terrains(seat).filter(|&army| self.board.can_use(army, ability)).collect();
        let Some(&first) = armies.first() else { return Ok(()) };
        let one_of = |species: Species| Growth { species: Some(species), ..Growth::one(ability.into()) };
        match ability {
            Ability::Feralization => {
                armies.retain(|&army| !self.board.ground(army).is_disjoint(Element::Air | Element::Earth));
                self.then(Step::GrowEach { armies, growth: one_of(Species::Feral) });
            }
            Ability::WintersFortitude => {
                let buried = self.board.kindred(first.beside(Place::Buried), Species::Frostwings);
                let unit = self.may_pick(seat, About::Restore.by(ability), self.piece_choices(buried))?.piece();
                self.shift(unit.as_slice(), Place::Dead, ability.into());
            }
            Ability::DragonkinHandlers => {
                let health = |army: Army, species: Species| self.board.health(self.board.kindred(army, species));
                armies.retain(|&army| health(army, Species::Dragonkin) < health(army, Species::Eldarim));
                self.then(Step::Grow { armies, growth: Growth { of_the_ground: true, ..one_of(Species::Dragonkin) } });
            }
            Ability::Mutate => self.mutate(first)?,
            _ => {}
        }
        Ok(())
    }

    fn mutate(&mut self, stalkers: Army) -> Flow {
        let seat = stalkers.seat;
        let count = self.board.dead_count(seat, Species::SwampStalkers, 1);
        let reserves = self.board.enemy_armies(seat).filter(|army| army.place == Place::Reserve && count > 0);
        let Some(reserve) =
            self.may_pick(seat, About::EnemyArmy.by(Ability::Mutate), reserves.map(Choice::Army))?.army()
        else {
            return Ok(());
        };
        let topic = About::Victims { own: false }.by(Ability::Mutate);
        let units = self.ask_pieces(self.by_count(seat, topic, count, self.board.units(reserve)).in_full())?;
        let fate = Fate { then: Some(Sequel::Mutate), ..Fate::new(Test::Save, UnitOutcome::Dies) };
        self.put_on_trial(Trial::new(units, fate, Death::by(Ability::Mutate), stalkers));
        Ok(())
    }

    pub(super) fn royalty(&mut self) {
        let species = ROYAL_SPECIES.get(usize::from(self.dice.roll(&Numbered("Royalty die", 6)))).copied();
        self.tell(|| Event::Royalty(species));
        let armies = self.board.armies_at_terrains(self.board.marcher).collect();
        self.then(Step::Grow { armies, growth: Growth { species, ..Growth::one(Source::Royalty) } });
    }
}
