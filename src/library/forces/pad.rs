//! The tally that a player is tapping out. It is stored, so that quick taps on one message all count.

use serde::{Deserialize, Serialize};

use super::card::ArmyAt;
use crate::dragon_dice::aid::{self, Counted, PadKey, Rolling, Scene};
use crate::dragon_dice::catalog::DieId;
use crate::dragon_dice::rules::Place;
use crate::library::requests::{RollRequest, Task};
use crate::library::{Library, Result, refuse};
use crate::store::{BelongingId, Shelf};
use crate::table::Actor;

/// This is a file format.
#[derive(Default, Serialize, Deserialize)]
struct PadRow {
    of: Option<(BelongingId, Place, Rolling)>,
    entries: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PadTap {
    Open,
    Key(String),
    TakeBack,
}

pub struct PadShown {
    pub at: ArmyAt,
    pub title: String,
    pub rolling: Rolling,
    pub counted: Option<Counted>,
    pub scene: Scene,
    pub keys: Vec<PadKey>,
    /// The die that must roll again.
    pub owing: Option<DieId>,
    /// The key that was just tapped, if no die was left for it.
    pub spent: Option<String>,
}

impl Library {
    /// What has been tapped for this roll. A pad for another roll has taken its place, if it is empty.
    fn entries(&self, actor: &Actor, of: (BelongingId, Place, Rolling)) -> Result<Vec<String>> {
        let row: PadRow = self.store.read(|db| db.setting(actor.user, Shelf::Pad))?;
        Ok(if row.of == Some(of) { row.entries } else { Vec::new() })
    }

    pub fn tap_pad(&self, actor: &Actor, at: ArmyAt, rolling: Rolling, tap: &PadTap) -> Result<PadShown> {
        let saved = self.sides(actor, at.force)?.own;
        let (place, edition) = (saved.place(at.place), saved.row.force.board.rules.edition);
        let (roller, of) = (saved.roller(place, &Scene { edition, ..Scene::default() })?, (saved.id, place, rolling));
        let (situation, army) = roller.prospect(rolling);
        let count =
            |entries: &[String]| (!entries.is_empty()).then(|| roller.tally(rolling, &entries.join(", "))).transpose();

        let mut entries = if *tap == PadTap::Open { Vec::new() } else { self.entries(actor, of)? };
        let mut spent = None;
        match tap {
            PadTap::Open => {}
            PadTap::TakeBack => _ = entries.pop(),
            PadTap::Key(code) => {
                let (keys, _) = aid::pad_keys(&situation, &army, count(&entries)?.as_ref());
                match keys.into_iter().find(|key| key.code == *code) {
                    Some(key) if key.is_spent => spent = Some(key.label),
                    key => entries.extend(key.map(|key| key.entry)),
                }
            }
        }
        let counted = count(&entries)?;
        self.store.write_unsynced(|tx| tx.save_setting(actor.user, Shelf::Pad, &PadRow { of: Some(of), entries }))?;
        let (keys, owing) = aid::pad_keys(&situation, &army, counted.as_ref());
        let at = ArmyAt { version: saved.row.version, place: Some(place), ..at };
        Ok(PadShown { at, title: saved.title(place), rolling, counted, scene: roller.scene, keys, owing, spent })
    }

    /// Empties the pad, and gives the request that counts what it held.
    pub fn take_pad(&self, actor: &Actor, at: ArmyAt, rolling: Rolling) -> Result<RollRequest> {
        let request = self.request_for(actor, at)?;
        let entries = match request.kept {
            Some((id, place)) => self.entries(actor, (id, place, rolling))?,
            None => Vec::new(),
        };
        if entries.is_empty() {
            return refuse("Nothing is on that pad. Tap what your dice show first.");
        }
        self.store.write_unsynced(|tx| tx.save_setting(actor.user, Shelf::Pad, &PadRow::default()))?;
        Ok(RollRequest { task: Task::Tally(entries.join(", ")), ..request })
    }

    /// A roll of the army that a card is open at.
    pub fn request_for(&self, actor: &Actor, at: ArmyAt) -> Result<RollRequest> {
        let saved = self.sides(actor, at.force)?.own;
        let place = saved.place(at.place);
        let label = format!("{} · {}", actor.short_name(), saved.title(place));
        Ok(RollRequest { kept: Some((saved.id, place)), label: Some(label), ..RollRequest::default() })
    }
}
