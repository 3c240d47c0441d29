//! The party, and all that happens outside a fight. `Adventure` is a file format.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::ability::{AbilityTarget, FlagonAbility, Stat};
use super::book::{Book, Class, Skill};
use super::creature::{Character, Creature, LONGEST_OPTION};
use super::event::AdventureEvent;
use super::fight::{Fight, FightStep};
use crate::game::{Dice, PartyCheck, Refusal, Seat, text};

pub const GAME_MASTER: Seat = Seat(0);
pub const ONLY_THE_GAME_MASTER: &str = "Only the game master can do that.";
pub(super) const NOT_WAITING: &str = "The fight is not waiting for you.";
/// Six players and the game master, who may have a character too.
pub(super) const MOST_SEATS: usize = 7;

/// A check that the game master has called for, and that some have yet to roll.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CalledCheck {
    /// No other has had it, so a button means one check.
    pub number: u32,
    pub skill: Skill,
    pub difficulty: u8,
    /// None if it is for one character.
    pub party: Option<PartyCheck>,
    pub to_roll: Vec<Seat>,
    /// Whether each who has rolled passed.
    pub results: Vec<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adventure {
    /// None is the standard book.
    pub book: Option<Book>,
    /// In a fight, its enemies too.
    pub creatures: Vec<Creature>,
    pub fight: Option<Fight>,
    /// The step that a fight is waiting on, if there is one.
    pub steps: Vec<FightStep>,
    pub bot_runs_enemies: bool,
    #[serde(default)]
    pub called: Vec<CalledCheck>,
    #[serde(default)]
    pub checks_so_far: u32,
}

impl Adventure {
    pub fn new(book: Option<Book>) -> Self {
        Self {
            book,
            creatures: Vec::new(),
            fight: None,
            steps: Vec::new(),
            bot_runs_enemies: true,
            called: Vec::new(),
            checks_so_far: 0,
        }
    }

    pub fn book(&self) -> &Book {
        self.book.as_ref().unwrap_or(Book::standard())
    }

    pub fn hero_of(&self, seat: Seat) -> Result<usize, Refusal> {
        self.creatures
            .iter()
            .position(|creature| creature.seat == Some(seat))
            .ok_or_else(|| Refusal::new("You have no character here. Take one with /flagon join."))
    }

    pub(super) fn named(&self, name: &str) -> Result<usize, Refusal> {
        text::require_short("A name", name, LONGEST_OPTION)?;
        let names = self.creatures.iter().map(|creature| &creature.name).enumerate().collect_vec();
        let &(at, _) = text::find_named(&names, name, |&(_, name)| name, "character or enemy")?;
        Ok(at)
    }

    pub(super) fn require_no_fight(&self, what: &str) -> Result<(), Refusal> {
        if self.fight.is_some() { Err(Refusal::new(format!("You cannot {what} during a fight."))) } else { Ok(()) }
    }

    /// The name, with a number after it if a creature other than `owner` has it.
    pub(super) fn unique_name(&self, wanted: &str, owner: Option<usize>) -> String {
        let others = self.creatures.iter().enumerate().filter(|&(at, _)| Some(at) != owner);
        let taken = others.map(|(_, other)| text::words(&other.name)).collect_vec();
        let numbered = (2..=taken.len() + 1).map(|number| format!("{wanted} {number}"));
        let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
        names.find(|name| !taken.contains(&text::words(name))).unwrap_or_default()
    }

    /// Adds the seat's character to the party, or changes the one that it has.
    pub fn admit(
        &mut self,
        seat: Seat,
        player: &str,
        character: &Character,
        events: &mut Vec<AdventureEvent>,
    ) -> Result<(), Refusal> {
        let heroes = self.creatures.iter().filter(|creature| creature.is_hero()).count();
        let place = self.hero_of(seat).ok();
        let mut character = character.clone();
        if let Some(at) = place {
            self.require_no_fight("change your character")?;
            character.class.get_or_insert_with(|| self.creatures[at].class.name.clone());
        } else if heroes >= MOST_SEATS {
            return Err(Refusal::new(format!("A party may have at most {MOST_SEATS} characters.")));
        }
        let players = |class: &Class| self.creatures.iter().filter(|other| other.class.name == class.name).count();
        let rarest = self.book().classes.iter().position_min_by_key(players).unwrap_or(0);
        let mut hero = Creature::of(&character, seat, player, rarest, self.book())?;
        hero.name = self.unique_name(&hero.name, place);
        if let Some(at) = place {
            hero = changed(&self.creatures[at], hero, self.book())?;
            self.creatures[at] = hero.clone();
        } else {
            self.creatures.push(hero.clone());
        }
        events.push(AdventureEvent::Joined(hero));
        Ok(())
    }

    /// It returns no item that was used.
    pub fn rest(&mut self, dice: &mut dyn Dice, events: &mut Vec<AdventureEvent>) -> Result<(), Refusal> {
        self.require_no_fight("rest")?;
        self.roll_called_checks(dice, events);
        for hero in &mut self.creatures {
            hero.downed = false;
            hero.conditions.clear();
            hero.health = hero.stat(Stat::MaxHealth);
            hero.mana = hero.stat(Stat::MaxMana);
        }
        events.push(AdventureEvent::Rested);
        Ok(())
    }

    /// An effect lasts into the next fight, unless checks use it up or the party rests. With no target it is for
    /// its user, unless it would help only others.
    pub(super) fn use_between_fights(
        &mut self,
        seat: Seat,
        name: &str,
        target: Option<&str>,
        dice: &mut dyn Dice,
        events: &mut Vec<AdventureEvent>,
    ) -> Result<(), Refusal> {
        text::require_short("A name", name, LONGEST_OPTION)?;
        self.require_no_fight("use an ability out of turn")?;
        let user = self.hero_of(seat)?;
        let named = target.map(|name| self.named(name)).transpose()?;
        let (hero, moves) = (&self.creatures[user], self.creatures[user].moves());
        let ability = text::find_named(&moves, name, |ability| &ability.name, "ability or item of yours")?;
        if let Some(why) = ability.needs_a_fight() {
            return Err(Refusal::new(format!("{} {why}, so it cannot be used between fights.", ability.name)));
        } else if named.is_some_and(|named| named != user) && ability.target != AbilityTarget::Ally {
            return Err(Refusal::new(format!("{} works only on yourself.", ability.name)));
        } else if hero.downed {
            return Err(Refusal::new(format!("{} is Downed, and needs healing or a rest first.", hero.name)));
        } else if let Some(lack) = hero.lacks_for(ability) {
            return Err(Refusal::new(format!("{} {lack}.", ability.name)));
        }
        let target = match (named, &self.helped_by(user, ability)[..]) {
            (Some(named), _) => named,
            (None, helped) if helped.is_empty() || helped.contains(&user) => user,
            (None, &[only]) => only,
            (None, several) => {
                let names = text::listed(several.iter().map(|&other| &self.creatures[other].name), "or");
                return Err(Refusal::new(format!("{} on whom? Give a target: {names}.", ability.name)));
            }
        };
        self.act(user, ability, &[target], dice, events);
        Ok(())
    }

    /// Those whom a character's ability would help between fights.
    pub fn helped_by(&self, user: usize, ability: &FlagonAbility) -> Vec<usize> {
        let reached = if ability.target == AbilityTarget::Ally { 0..self.creatures.len() } else { user..user + 1 };
        reached.filter(|&other| self.creatures[other].gains_by(ability)).collect()
    }

    /// What a character can pay for between fights, and that would help somebody.
    pub fn useful_between_fights(&self, user: usize) -> Vec<FlagonAbility> {
        let hero = &self.creatures[user];
        let is_useful = |ability: &FlagonAbility| {
            let helps = !self.helped_by(user, ability).is_empty();
            helps && !hero.downed && ability.needs_a_fight().is_none() && hero.lacks_for(ability).is_none()
        };
        hero.moves().into_iter().filter(is_useful).unique_by(|ability| ability.name.clone()).collect()
    }

    /// Between fights. The effects that they caused end, since nobody is left to count them down.
    pub(super) fn dismiss(&mut self, hero: usize) {
        self.creatures.remove(hero);
        for creature in &mut self.creatures {
            creature.conditions.retain(|condition| condition.causer != hero);
            for condition in &mut creature.conditions {
                condition.causer -= usize::from(condition.causer > hero);
            }
        }
    }

    /// Whether a rest would be allowed, and would neither mend nor roll anything.
    pub fn is_rested(&self) -> bool {
        self.fight.is_none() && self.called.is_empty() && !self.needs_rest()
    }

    /// Whether a rest would mend anything.
    pub fn needs_rest(&self) -> bool {
        self.fight.is_none() && self.creatures.iter().any(|hero| hero.is_worn() || !hero.conditions.is_empty())
    }
}

/// No change of character does what only a rest may, or brings back an item.
fn changed(old: &Creature, new: Creature, book: &Book) -> Result<Creature, Refusal> {
    if old.class.name == new.class.name {
        let (health, mana) = (old.health.min(new.health), old.mana.min(new.mana));
        return Ok(Creature { health, mana, name: new.name, class: new.class, ..old.clone() });
    } else if old.is_worn() {
        return Err(Refusal::new(format!(
            "{} has lost Health or spent Mana, so a change of class must wait until the party rests.",
            old.name
        )));
    }
    let has_first_items = old.items == Creature::new(String::new(), None, &old.class, book).items;
    Ok(if has_first_items { new } else { Creature { items: old.items.clone(), ..new } })
}
