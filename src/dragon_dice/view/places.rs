//! The names of terrains and armies, which are the same for every reader, and the other words that players type for them.

use itertools::Itertools;

use super::Words;
use crate::dragon_dice::rules::{Army, Place, Role, TerrainId};
use crate::game::{SHORT_NAME, Seat, text};

impl Words<'_> {
    /// Top to bottom, in the picture and wherever they are listed. Two homes have the Frontier between them.
    pub(super) fn terrains(&self) -> impl Iterator<Item = TerrainId> + use<> {
        let mut terrains = self.board.terrain_ids().collect_vec();
        // There are none until the frontier is chosen.
        if terrains.len() == 3 {
            terrains.swap(0, 1);
        }
        terrains.into_iter()
    }

    /// Where armies can be before the first turn, each with its title.
    pub(super) fn mustering_places(&self) -> impl Iterator<Item = (Place, String)> {
        let waiting = Role::ALL.map(|role| (Place::Mustered(role), format!("{role} army")));
        waiting.into_iter().chain(self.terrains().map(|terrain| (Place::At(terrain), self.terrain_title(terrain))))
    }

    /// Its place in the order of the terrains. The reserve comes last.
    pub(super) fn row_of(&self, place: Place) -> usize {
        self.terrains().position(|terrain| place == Place::At(terrain)).unwrap_or(usize::MAX)
    }

    /// `the Frontier`, `Home 2`.
    pub fn terrain(&self, terrain: TerrainId) -> String {
        match self.terrain_title(terrain) {
            title if title == "Frontier" => "the Frontier".to_owned(),
            title => title,
        }
    }

    /// `Frontier`, `Home 2`. Homes are numbered by seat.
    pub fn terrain_title(&self, terrain: TerrainId) -> String {
        match (self.board.terrain_names.get(usize::from(terrain.0)), terrain.owner()) {
            (Some(name), _) => name.clone(),
            (None, Some(seat)) => format!("Home {}", seat.index() + 1),
            (None, None) => "Frontier".to_owned(),
        }
    }

    pub fn place(&self, place: Place) -> String {
        match place {
            Place::At(terrain) => self.terrain(terrain),
            Place::Reserve => "the reserve".to_owned(),
            Place::Dead => "the DUA".to_owned(),
            Place::Buried => "the BUA".to_owned(),
            Place::Pool => "the pool".to_owned(),
            Place::Mustered(role) => format!("the {role} army"),
            Place::Gone => "nowhere".to_owned(),
        }
    }

    /// `Frontier`, `Home 2`, `reserve`: short enough for a button.
    pub fn spot(&self, place: Place) -> String {
        self.place(place).trim_start_matches("the ").to_owned()
    }

    /// `Ann's army at the Frontier`, `Ann's reserve`.
    pub fn army(&self, army: Army) -> String {
        match army.place {
            Place::At(terrain) => format!("{}'s army at {}", self.name(army.seat), self.terrain(terrain)),
            place => format!("{}'s {}", self.name(army.seat), self.spot(place)),
        }
    }

    pub(super) fn short_name(&self, seat: Seat) -> String {
        text::clip(self.name(seat), SHORT_NAME)
    }

    fn home_title(&self, seat: Seat) -> String {
        self.terrain_title(TerrainId::home_of(seat))
    }

    /// A label with each home called after its owner, as `viewer` may type it: `my home`, `Ann's home`.
    pub(super) fn label_by_owner(&self, label: &str, viewer: Seat) -> String {
        let mut label = label.to_owned();
        if self.board.is_real_table() {
            return label;
        }
        for seat in self.board.seats() {
            let (home, name) = (self.home_title(seat), self.short_name(seat));
            label = if seat == viewer {
                label.replace(&home, "my home")
            } else {
                label
                    .replace(&format!("{name}'s army at {home}"), &format!("{name}'s army at their home"))
                    .replace(&home, &format!("{name}'s home"))
            };
        }
        label
    }

    /// A sentence with each home called after its owner, as a scenario may quote it.
    pub fn sentence_by_owner(&self, sentence: &str) -> String {
        let mut sentence = sentence.to_owned();
        for seat in self.board.seats() {
            let (home, name) = (self.home_title(seat), self.name(seat));
            sentence = sentence
                .replace(&format!("{name}'s army at {home}"), &format!("{name}'s army at home"))
                .replace(&home, &format!("{name}'s home"));
        }
        sentence
    }

    /// What else a player may call their army there: its role at setup, the terrain die, and whose home it is.
    pub(super) fn other_words_for(&self, army: Army) -> String {
        let Some(terrain) = army.place.terrain() else { return String::new() };
        let (role, owner) = match terrain.owner() {
            None => ("campaign", ""),
            Some(owner) if owner == army.seat => ("own", self.name(owner)),
            Some(owner) => ("horde enemy", self.name(owner)),
        };
        format!("{role} {} {owner}", self.board[terrain].die)
    }

    fn armies(&self) -> impl Iterator<Item = Army> + '_ {
        self.board.seats().flat_map(|seat| self.board.armies(seat))
    }

    pub fn army_names(&self) -> Vec<String> {
        self.armies().map(|army| self.army(army)).collect()
    }

    /// The one army that these words name, such as `Ann frontier`. A place alone is the viewer's army there.
    pub fn army_named(&self, typed: &str, viewer: Option<Seat>) -> Option<Army> {
        let names = |army: Army| [self.army(army), self.sentence_by_owner(&self.army(army))];
        let is_exact = |army: &Army| names(*army).iter().any(|name| text::words(name) == text::words(typed));
        let is_named = |army: &Army| {
            let own = format!("{} {}", names(*army).join(" "), self.name(army.seat));
            has_words(&own, typed)
        };
        self.armies()
            .find(is_exact)
            .or_else(|| self.armies().filter(is_named).exactly_one().ok())
            .or_else(|| self.own_army_at(typed, viewer?))
    }

    /// The army that `against` names. A place alone is the one enemy there.
    pub fn foe_named(&self, typed: &str, army: Army) -> Option<Army> {
        match self.army_named(typed, Some(army.seat))? {
            own if own.seat == army.seat => self.board.facing(own).exactly_one().ok().or(Some(own)),
            foe => Some(foe),
        }
    }

    fn own_army_at(&self, typed: &str, viewer: Seat) -> Option<Army> {
        let spots = |army: &Army| {
            let spot = self.spot(army.place);
            format!("army at the {spot} {}", self.label_by_owner(&spot, viewer))
        };
        let only = |words: &dyn Fn(&Army) -> String| {
            self.board.armies(viewer).filter(|army| has_words(&words(army), typed)).exactly_one().ok()
        };
        only(&spots).or_else(|| only(&|army| format!("my {} {}", spots(army), self.other_words_for(*army))))
    }
}

fn has_words(name: &str, typed: &str) -> bool {
    let (own, wanted) = (text::words(name), text::words(typed));
    !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
}
