//! Everything about a roll but its faces.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Throw;
use crate::dragon_dice::catalog::{
    Ability, EighthFace, Element, Elements, Kind, Kinds, Modifier, Species, Tag, Tags, TerrainDieId,
};
use crate::dragon_dice::{RuleSet, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Maneuver,
    CounterManeuver,
    Attack {
        kind: Kind,
        counter: bool,
        into_reserve: bool,
    },
    Magic,
    Save(Against),
    /// Saves and melee together.
    AnswerCharge,
    /// Melee, missile and saves together.
    AnswerDragons,
    /// Saves and maneuvers together.
    AnswerTide,
    /// An army's roll that is none of the above, such as the one against Wall of Thorns.
    Plain(Kind),
    /// Some units roll together, but not as their army.
    Apart(Kind),
    Alone(Kind),
    /// A lone unit's saves and melee together.
    AnswerCoil,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Against {
    Attack { kind: Kind, counter: bool },
    Spell,
}

impl Purpose {
    /// The roll that a player means by "roll for melee".
    pub fn usual(kind: Kind) -> Self {
        match kind {
            Kind::Melee | Kind::Missile => Self::Attack { kind, counter: false, into_reserve: false },
            Kind::Magic => Self::Magic,
            Kind::Maneuver => Self::Maneuver,
            Kind::Save => Self::Save(Against::Attack { kind: Kind::Melee, counter: false }),
        }
    }

    pub fn kinds(self) -> Kinds {
        match self {
            Self::Maneuver | Self::CounterManeuver => Kind::Maneuver.into(),
            Self::Attack { kind, .. } | Self::Plain(kind) | Self::Apart(kind) | Self::Alone(kind) => kind.into(),
            Self::Magic => Kind::Magic.into(),
            Self::Save(_) => Kind::Save.into(),
            Self::AnswerCharge | Self::AnswerCoil => Kind::Melee | Kind::Save,
            Self::AnswerDragons => Kind::Melee | Kind::Missile | Kind::Save,
            Self::AnswerTide => Kind::Maneuver | Kind::Save,
        }
    }

    /// Whether the army's modifiers and items take part.
    pub fn is_army_roll(self) -> bool {
        !matches!(self, Self::Apart(_) | Self::Alone(_) | Self::AnswerCoil)
    }

    /// Dragonkin sit out magic and missile actions.
    pub fn admits_dragonkin(self) -> bool {
        !matches!(self, Self::Magic | Self::Attack { kind: Kind::Missile, .. })
    }

    fn tags(self) -> Tags {
        let when = |holds: bool, tag: Tag| if holds { Tags::only(tag) } else { Tags::empty() };
        let kinds = self.kinds();
        let own = match self {
            Self::AnswerDragons => return Tag::Any | Tag::NonManeuver | Tag::Dragon,
            Self::Maneuver => Tag::MarchingManeuver.into(),
            Self::Attack { kind, counter, into_reserve } => {
                let attack = if kind == Kind::Melee { Tag::MeleeAttack } else { Tag::MissileAttack };
                attack | when(counter, Tag::CounterAttack) | when(into_reserve, Tag::IntoReserve)
            }
            Self::Magic => Tag::MagicAction.into(),
            Self::Save(Against::Attack { kind: Kind::Missile, .. }) => Tag::SaveAgainstMissile.into(),
            Self::Save(Against::Attack { .. }) | Self::AnswerCharge => Tag::SaveAgainstMelee.into(),
            Self::Alone(_) | Self::AnswerCoil => {
                Tag::Individual | when(kinds.contains(Kind::Save), Tag::IndividualSave)
            }
            _ => Tags::empty(),
        };
        own | Tag::Any
            | kinds.iter().map(Tag::from).collect::<Tags>()
            | when(!kinds.contains(Kind::Maneuver), Tag::NonManeuver)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjustment {
    pub source: Source,
    pub modifier: Modifier,
    pub times: u16,
}

impl Adjustment {
    pub fn once(source: impl Into<Source>, modifier: Modifier) -> Self {
        Self { source: source.into(), modifier, times: 1 }
    }
}

#[derive(Clone, Debug)]
pub struct Situation {
    pub rules: RuleSet,
    pub purpose: Purpose,
    pub tags: Tags,
    /// The terrain's own elements. None in the reserve.
    pub terrain: Elements,
    /// Those that species abilities see, a minor terrain's included.
    pub ground: Elements,
    /// Colours lent by Standing Stones.
    pub borrowed: Elements,
    /// How much Bone Magic may add.
    pub undead_count: u16,
    /// SAIs give their results, and do nothing else.
    pub results_only: bool,
    /// Saves that Bash has earned. They count as an SAI's results.
    pub bashed: u16,
    /// A face with several uses waits for its roller to choose, and does not take the first.
    pub asks_roller: bool,
    pub adjustments: SmallVec<[Adjustment; 4]>,
}

impl Situation {
    /// A roll on no terrain in particular.
    pub fn new(rules: RuleSet, purpose: Purpose) -> Self {
        let mut situation = Self {
            rules,
            purpose,
            tags: purpose.tags(),
            terrain: Elements::empty(),
            ground: Elements::empty(),
            borrowed: Elements::empty(),
            undead_count: 0,
            results_only: purpose == Purpose::AnswerTide,
            bashed: 0,
            asks_roller: false,
            adjustments: SmallVec::new(),
        };
        if situation.tags.contains(Tag::IntoReserve) {
            situation.adjust(EighthFace::Tower, Modifier::NoIds);
        }
        situation
    }

    pub fn adjust(&mut self, source: impl Into<Source>, modifier: Modifier) {
        self.adjustments.push(Adjustment::once(source, modifier));
    }

    pub fn in_reserve(&mut self) {
        self.tags |= Tag::FromReserve;
    }

    /// `held_as` is the eighth face, if the rolling army holds the terrain.
    pub fn at(&mut self, terrain: TerrainDieId, held_as: Option<EighthFace>) {
        self.terrain = terrain.elements;
        self.ground |= terrain.elements;
        if !self.purpose.is_army_roll() {
            return;
        }
        let barren = terrain.eighth == EighthFace::Grove && self.rules.has(EighthFace::Grove);
        if self.purpose == Purpose::Magic && self.rules.switches().terrain_doubles_magic && !barren {
            self.adjust(Source::TerrainColours, Modifier::DoubleMagic(terrain.elements));
        }
        if held_as.is_some() {
            self.holding_eighth_face();
        }
        if held_as == Some(EighthFace::StandingStones) && self.rules.has(EighthFace::StandingStones) {
            self.borrowed = terrain.elements;
        }
    }

    pub fn holding_eighth_face(&mut self) {
        let by_ids = self.rules.switches().holder_doubles_ids;
        let modifier =
            if by_ids { Modifier::DoubleIds(Kinds::all()) } else { Modifier::Double(Kind::Maneuver | Kind::Save) };
        self.adjust(Source::Capture, modifier);
    }

    /// A Tower's shot into a reserve, in `classic`.
    pub(super) fn plain_icons_only(&self) -> bool {
        self.tags.contains(Tag::IntoReserve) && self.rules.switches().only_plain_icons_reach_a_reserve
    }

    pub fn allows(&self, ability: Ability) -> bool {
        self.ground.is_superset(ability.row().at) && self.rules.has(ability) && !self.plain_icons_only()
    }

    /// The colours that are a unit's own here.
    pub(super) fn colours_of(&self, throw: &Throw) -> Elements {
        if !throw.is(Species::Amazons) {
            return if throw.nameless { Elements::empty() } else { throw.die.elements };
        }
        let in_reserve = self.tags.contains(Tag::FromReserve);
        if !self.rules.has(Ability::TerrainHarmony) || (in_reserve && self.rules.switches().amazons_shoot_from_reserve)
        {
            Elements::empty()
        } else if in_reserve || self.ground.is_empty() {
            Element::Ivory.into()
        } else {
            self.ground
        }
    }
}
