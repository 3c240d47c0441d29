//! What posted buttons know each choice by.
//!
//! The keys are written out, so that a type can change without them. They read like JSON because format 1 made them so.

use serde::Serialize;

use super::{Army, Choice, Deed, DragonId, MinorId, PieceId, Place, QuickAnswer, TerrainId};
use crate::dragon_dice::catalog::ByKind;
use crate::dragon_dice::roll::Use;
use crate::game::Seat;
use crate::game::keys::{tagged, word};

/// The name under which one of a closed set of words, such as a species, is stored.
fn stored(name: impl Serialize) -> String {
    serde_json::json!(name).to_string()
}

impl Choice {
    pub fn key(self) -> String {
        match self {
            Self::Pass => word("pass"),
            Self::Yes => word("yes"),
            Self::EndTurn => word("end_turn"),
            Self::Suggested => word("suggested"),
            Self::Starter(species) => tagged("starter", stored(species)),
            Self::Role(role) => tagged("role", stored(role)),
            Self::Proposal(Seat(seat)) => tagged("proposal", seat),
            Self::Do(place, deed) => tagged("do", format_args!("[{},{}]", place_key(place), deed_key(deed))),
            Self::Face(face) => tagged("face", face),
            Self::Power(power) => tagged("power", stored(power)),
            Self::Reinforce(TerrainId(terrain)) => tagged("reinforce", terrain),
            Self::Retreat(TerrainId(terrain)) => tagged("retreat", terrain),
            Self::Fly(TerrainId(terrain)) => tagged("fly", terrain),
            Self::Ride(DragonId(dragon)) => tagged("ride", dragon),
            Self::Place(place) => tagged("place", place_key(place)),
            Self::Army(Army { seat: Seat(seat), place }) => {
                tagged("army", format_args!(r#"{{"seat":{seat},"place":{}}}"#, place_key(place)))
            }
            Self::Piece(PieceId(piece)) => tagged("piece", piece),
            Self::Swap(PieceId(leaving), PieceId(joining)) => tagged("swap", format_args!("[{leaving},{joining}]")),
            Self::Dragon(DragonId(dragon)) => tagged("dragon", dragon),
            Self::Minor(MinorId(minor)) => tagged("minor", minor),
            Self::Kind(kind) => tagged("kind", stored(kind)),
            Self::Element(element) => tagged("element", stored(element)),
            Self::Spell(spell) => tagged("spell", word(spell.key())),
            Self::Number(number) => tagged("number", number),
            Self::Use(chosen) => tagged("use", use_key(chosen)),
            Self::Sai { sai, together } => {
                tagged("sai", format_args!(r#"{{"sai":"{}","together":{together}}}"#, sai.key()))
            }
            Self::OneSai { sai, x } => tagged("one_sai", format_args!(r#"{{"sai":"{}","x":{x}}}"#, sai.key())),
            Self::Totals(ByKind([melee, missile, magic, maneuver, save])) => {
                tagged("totals", format_args!("[{melee},{missile},{magic},{maneuver},{save}]"))
            }
        }
    }
}

impl QuickAnswer {
    pub fn key(self) -> String {
        match self {
            Self::Maneuver { place, face } => tagged("maneuver", format_args!("[{},{face}]", place_key(place))),
            Self::Add { spell, target, times } => {
                tagged("add", format_args!("[{},{},{times}]", word(spell.key()), target.key()))
            }
            Self::Attack { kind, foe, .. } => {
                tagged("attack", format_args!("[{},{}]", stored(kind), Choice::Army(foe).key()))
            }
            Self::MoveAll { from, to } => tagged("move_all", format_args!("[{},{}]", place_key(from), place_key(to))),
            Self::Again(at) => tagged("again", at),
            Self::Remove(at) => tagged("remove", at),
            Self::Repeat => word("repeat"),
        }
    }
}

fn place_key(place: Place) -> String {
    match place {
        Place::At(TerrainId(terrain)) => tagged("at", terrain),
        Place::Reserve => word("reserve"),
        Place::Dead => word("dead"),
        Place::Buried => word("buried"),
        Place::Pool => word("pool"),
        Place::Mustered(role) => tagged("mustered", stored(role)),
        Place::Gone => word("gone"),
    }
}

fn deed_key(deed: Deed) -> String {
    match deed {
        Deed::March => word("march"),
        Deed::Maneuver => word("maneuver"),
        Deed::Act(kind) => tagged("act", stored(kind)),
        Deed::BringMinor => word("bring_minor"),
        Deed::RerollMinor => word("reroll_minor"),
        Deed::BuryMinor => word("bury_minor"),
        Deed::Charge(kind) => tagged("charge", stored(kind)),
    }
}

fn use_key(chosen: Use) -> String {
    match chosen {
        Use::Results(kind) => tagged("results", stored(kind)),
        Use::Double(kind) => tagged("double", stored(kind)),
        Use::Id => word("id"),
        Use::Raise => word("raise"),
        Use::Travel => word("travel"),
        Use::Other => word("other"),
    }
}

#[cfg(test)]
mod tests {
    use super::super::Role;
    use super::*;
    use crate::dragon_dice::catalog::{EighthFace, Element, Kind, SaiId, Species, SpellId};

    #[test]
    fn the_keys_are_those_on_posted_buttons() {
        let frontier = Place::At(TerrainId(0));
        let keys = [
            (Choice::Pass, r#""pass""#),
            (Choice::Yes, r#""yes""#),
            (Choice::EndTurn, r#""end_turn""#),
            (Choice::Suggested, r#""suggested""#),
            (Choice::Starter(Species::CoralElves), r#"{"starter":"coral_elves"}"#),
            (Choice::Role(Role::Horde), r#"{"role":"horde"}"#),
            (Choice::Proposal(Seat(1)), r#"{"proposal":1}"#),
            (Choice::Do(frontier, Deed::Maneuver), r#"{"do":[{"at":0},"maneuver"]}"#),
            (Choice::Do(Place::Reserve, Deed::Act(Kind::Magic)), r#"{"do":["reserve",{"act":"magic"}]}"#),
            (Choice::Do(frontier, Deed::BringMinor), r#"{"do":[{"at":0},"bring_minor"]}"#),
            (Choice::Do(frontier, Deed::RerollMinor), r#"{"do":[{"at":0},"reroll_minor"]}"#),
            (Choice::Do(frontier, Deed::BuryMinor), r#"{"do":[{"at":0},"bury_minor"]}"#),
            (Choice::Do(frontier, Deed::Charge(Kind::Missile)), r#"{"do":[{"at":0},{"charge":"missile"}]}"#),
            (Choice::Do(frontier, Deed::March), r#"{"do":[{"at":0},"march"]}"#),
            (Choice::OneSai { sai: SaiId::named("Smite").unwrap(), x: 3 }, r#"{"one_sai":{"sai":"smite","x":3}}"#),
            (Choice::Face(8), r#"{"face":8}"#),
            (Choice::Power(EighthFace::StandingStones), r#"{"power":"standing_stones"}"#),
            (Choice::Reinforce(TerrainId(2)), r#"{"reinforce":2}"#),
            (Choice::Retreat(TerrainId(2)), r#"{"retreat":2}"#),
            (Choice::Fly(TerrainId(2)), r#"{"fly":2}"#),
            (Choice::Ride(DragonId(1)), r#"{"ride":1}"#),
            (Choice::Place(frontier), r#"{"place":{"at":0}}"#),
            (Choice::Army(Army { seat: Seat(1), place: Place::Dead }), r#"{"army":{"seat":1,"place":"dead"}}"#),
            (Choice::Piece(PieceId(12)), r#"{"piece":12}"#),
            (Choice::Swap(PieceId(3), PieceId(4)), r#"{"swap":[3,4]}"#),
            (Choice::Dragon(DragonId(0)), r#"{"dragon":0}"#),
            (Choice::Minor(MinorId(5)), r#"{"minor":5}"#),
            (Choice::Kind(Kind::Melee), r#"{"kind":"melee"}"#),
            (Choice::Element(Element::Death), r#"{"element":"death"}"#),
            (Choice::Spell(SpellId::named("Esfah's Gift").unwrap()), r#"{"spell":"esfahs-gift"}"#),
            (Choice::Number(3), r#"{"number":3}"#),
            (Choice::Use(Use::Results(Kind::Save)), r#"{"use":{"results":"save"}}"#),
            (Choice::Use(Use::Double(Kind::Missile)), r#"{"use":{"double":"missile"}}"#),
            (Choice::Use(Use::Id), r#"{"use":"id"}"#),
            (Choice::Use(Use::Raise), r#"{"use":"raise"}"#),
            (Choice::Use(Use::Travel), r#"{"use":"travel"}"#),
            (Choice::Use(Use::Other), r#"{"use":"other"}"#),
            (
                Choice::Sai { sai: SaiId::named("Double Strike").unwrap(), together: true },
                r#"{"sai":{"sai":"double-strike","together":true}}"#,
            ),
            (Choice::Totals(ByKind([1, 2, 0, 0, 5])), r#"{"totals":[1,2,0,0,5]}"#),
        ];
        for (choice, key) in keys {
            assert_eq!(choice.key(), key);
        }
    }
}
