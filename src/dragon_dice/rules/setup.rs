//! From forces to the first turn.

use std::cmp::Reverse;

use itertools::Itertools;

use super::referee::{Flow, Halt, Referee};
use super::step::Mustering;
use super::{About, Army, Ask, Board, Choice, Dragon, Event, Minor, Piece, Place, Role, Step, Terrain, TerrainId};
use crate::dragon_dice::budget::{LONGEST_CHAIN, OverBudget};
use crate::dragon_dice::catalog::{DieId, Kind, MinorFace};
use crate::dragon_dice::roll::{Counter, Purpose, Situation, Throw};
use crate::dragon_dice::roster;
use crate::dragon_dice::roster::Force;
use crate::game::{Prompt, Seat};

impl Board {
    pub(super) fn equip(&mut self, owner: Seat, force: &Force) {
        self.pieces.retain(|piece| piece.owner != owner);
        self.dragons.retain(|dragon| dragon.owner != owner);
        self.minors.retain(|minor| minor.owner != owner);
        self.enlist(owner, &force.split(self[owner].size));
        let place = Place::Pool;
        self.pieces.extend(force.dragonkin.iter().map(|&die| Piece { die, owner, place }));
        self.dragons.extend(force.dragons.iter().map(|&die| Dragon { die, owner, place, held: None }));
        self.minors.extend(force.minors.iter().map(|&die| Minor { die, owner, place, face: MinorFace::Id }));
        (self[owner].home, self[owner].proposal) = (force.home, force.frontier);
    }

    fn enlist(&mut self, owner: Seat, armies: &[Vec<DieId>; 3]) {
        self.pieces.retain(|piece| piece.owner != owner || piece.place == Place::Pool);
        for (role, dice) in Role::ALL.into_iter().zip(armies) {
            self.pieces.extend(dice.iter().map(|&die| Piece { die, owner, place: Place::Mustered(role) }));
        }
    }

    pub fn mustered(&self, seat: Seat) -> [Vec<DieId>; 3] {
        Role::ALL.map(|role| {
            self.members(Army { seat, place: Place::Mustered(role) }).map(|piece| self[piece].die).collect()
        })
    }
}

impl Referee<'_> {
    pub(super) fn muster(&mut self, stages: &[Mustering]) -> Flow {
        let prompts =
            self.board.seats().zip(stages).filter_map(|(seat, &stage)| self.muster_prompt(seat, stage)).collect_vec();
        if prompts.is_empty() {
            return self.roll_off();
        }
        let (seat, picked) = self.ask_any(prompts)?;
        let size = self.board[seat].size;
        let mut stages = stages.to_vec();
        let stage = &mut stages[seat.index()];
        *stage = match (*stage, picked.first()) {
            (Mustering::Filling(role), _) => {
                for piece in picked.iter().filter_map(|choice| choice.piece()) {
                    self.board[piece].place = Place::Mustered(role);
                }
                Mustering::Reviewing
            }
            (_, Some(&Choice::Starter(species))) => {
                let starter = roster::starter_in(self.board.rules.format, species, size);
                self.board.equip(seat, &starter.ok_or(Halt::Broken("there is no such starter"))?);
                Mustering::Reviewing
            }
            (_, Some(&Choice::Role(role))) => Mustering::Filling(role),
            (_, Some(Choice::Suggested)) => {
                let split = roster::suggest_split(&self.board.mustered(seat).concat(), size);
                self.board.enlist(seat, &split);
                Mustering::Reviewing
            }
            _ => {
                self.tell(|| Event::Ready(seat));
                Mustering::Ready
            }
        };
        self.then(Step::Muster(stages));
        Ok(())
    }

    fn muster_prompt(&self, seat: Seat, stage: Mustering) -> Option<Ask> {
        Some(match stage {
            Mustering::Ready => return None,
            Mustering::Choosing => {
                Prompt::one(seat, About::Force.into(), roster::starter_species().map(Choice::Starter))
            }
            Mustering::Reviewing => {
                let legal = roster::army_faults(&self.board.mustered(seat), self.board[seat].size).is_empty();
                let way_on = if legal { Choice::Yes } else { Choice::Suggested };
                Prompt::one(seat, About::Armies.into(), [way_on].into_iter().chain(Role::ALL.map(Choice::Role)))
            }
            Mustering::Filling(role) => {
                let others = Role::ALL.into_iter().filter(|&other| other != role);
                let pieces = others.flat_map(|other| self.board.members(Army { seat, place: Place::Mustered(other) }));
                self.by_count(seat, About::Transfer(role), u16::MAX, pieces)
            }
        })
    }

    fn roll_off(&mut self) -> Flow {
        let armies = self
            .board
            .seats()
            .cartesian_product(Role::ALL)
            .map(|(seat, role)| Army { seat, place: Place::Mustered(role) });
        let revealed = armies.map(|army| (army, self.board.members(army).collect())).collect();
        self.tell(|| Event::Revealed(revealed));
        // A player's totals so far. Those whose lists are equal are still tied.
        let mut totals = vec![Vec::new(); self.board.players.len()];
        loop {
            let is_tied = |seat: &Seat| totals.iter().filter(|&other| *other == totals[seat.index()]).count() > 1;
            let tied = self.board.seats().filter(is_tied).collect_vec();
            let Some(first) = tied.first() else { break };
            if totals[first.index()].len() > LONGEST_CHAIN {
                return Err(OverBudget::Chain.into());
            }
            if !totals[first.index()].is_empty() {
                self.tell(|| Event::RollOffTied);
            }
            for seat in tied {
                totals[seat.index()].push(self.roll_horde(seat));
            }
        }
        self.board.order.sort_by_key(|seat| Reverse(&totals[seat.index()]));
        self.then(Step::Opening);
        Ok(())
    }

    fn roll_horde(&mut self, seat: Seat) -> u16 {
        let army = Army { seat, place: Place::Mustered(Role::Horde) };
        let purpose = Purpose::Plain(Kind::Maneuver);
        let situation = Situation::new(self.board.rules, purpose);
        let throws = self
            .board
            .members(army)
            .map(|piece| Throw::rolled(piece.0, self.board[piece].die, &mut *self.dice))
            .collect_vec();
        let counter = Counter::new(&situation, &throws);
        let sum = counter.sum(&counter.worth(&throws, Kind::Maneuver), Kind::Maneuver);
        let total = sum.total;
        self.tell(|| Event::Rolled { army, source: None, throws, situation: Box::new(situation.clone()) });
        self.tell(|| Event::Total { army, purpose, kind: Kind::Maneuver, sum });
        total
    }

    pub(super) fn opening(&mut self) -> Flow {
        let [highest, second, ..] = self.board.order[..] else { return Err(Halt::Broken("there are not two players")) };
        let proposals = || self.board.seats().unique_by(|&seat| self.board[seat].proposal).map(Choice::Proposal);
        let (picker, proposal) =
            match self.ask_one(highest, About::Opening, [Choice::Yes].into_iter().chain(proposals()))? {
                Choice::Yes => (second, self.ask_one(second, About::Frontier, proposals())?),
                proposal => (highest, proposal),
            };
        let Choice::Proposal(proposer) = proposal else { return Err(Halt::Broken("no frontier is proposed")) };
        if picker == highest {
            self.board.order.swap(0, 1);
        }
        let dice =
            [self.board[proposer].proposal].into_iter().chain(self.board.players.iter().map(|player| player.home));
        let terrains: Option<Vec<Terrain>> =
            dice.map(|die| Some(Terrain { die: die?, face: 1, holder: None, castle: None })).collect();
        self.board.terrains = terrains.ok_or(Halt::Broken("a player has no terrain"))?;
        self.tell(|| Event::FrontierChosen(picker));
        self.tell(|| Event::OrderSet);
        for seat in self.board.order.clone() {
            self.then(Step::Deploy(seat));
        }
        self.then(Step::RollTerrains);
        Ok(())
    }

    pub(super) fn deploy(&mut self, seat: Seat) -> Flow {
        let home = Place::At(TerrainId::home_of(seat));
        let free = self.board.terrain_ids().map(Place::At).filter(|&place| place != home);
        let homes = free.clone().filter(|&place| place != Place::At(TerrainId::FRONTIER));
        let horde = self.ask_one(seat, About::Placement(Role::Horde), homes.map(Choice::Place))?;
        let rest = free.map(Choice::Place).filter(|&choice| choice != horde);
        let campaign = self.ask_one(seat, About::Placement(Role::Campaign), rest)?;
        for (role, choice) in Role::ALL.into_iter().zip([Choice::Place(home), campaign, horde]) {
            let to = choice.place().and_then(Place::terrain).ok_or(Halt::Broken("an army has nowhere to start"))?;
            let from = Army { seat, place: Place::Mustered(role) };
            for piece in self.board.members(from).collect_vec() {
                self.board[piece].place = Place::At(to);
            }
            self.tell(|| Event::Placed { from, to });
        }
        Ok(())
    }

    pub(super) fn roll_terrains(&mut self) -> Flow {
        for terrain in self.board.terrain_ids() {
            let die = self.board[terrain].die.row();
            let mut faces = (0..=LONGEST_CHAIN).map(|_| self.dice.roll(die) + 1);
            let face = faces.find(|&face| face != 8).ok_or(OverBudget::Chain)?.min(6);
            self.board[terrain].face = face;
            self.tell(|| Event::TerrainRolled { terrain, face });
        }
        self.board.marcher = self
            .board
            .order
            .iter()
            .copied()
            .find(|&seat| !self.board[seat].out)
            .ok_or(Halt::Broken("nobody is left to go first"))?;
        self.then(Step::BeginTurn);
        Ok(())
    }
}
