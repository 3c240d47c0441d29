//! The odds of a roll, alone or against another army, put into words.

use itertools::Itertools;

use super::Rolling;
use crate::dragon_dice::catalog::{DieId, Kind, Modifier};
use crate::dragon_dice::odds::{Distribution, distribution, left_out, slaying_chances};
use crate::dragon_dice::roll::Situation;
use crate::dragon_dice::view::rolls;
use crate::dragon_dice::{OverBudget, Source};
use crate::game::{Line, Picture, Refusal, Sheet, art, text};

pub struct Chances {
    /// The army's results, or the damage that gets past the saves.
    pub distribution: Distribution,
    /// The chance of winning a maneuver.
    pub success: Option<f64>,
    pub left_out: Vec<Source>,
    title: String,
    lines: Vec<Line>,
}

fn too_costly(over: OverBudget) -> Refusal {
    Refusal::new(format!("Those odds cannot be worked out exactly: {over}. Use fewer dice, or fewer penalties."))
}

/// `foe` saves against an attack, opposes a maneuver, or attacks an army that saves.
pub fn chances(
    rolling: Rolling,
    own: (&Situation, &[DieId]),
    foe: Option<(&Situation, &[DieId])>,
) -> Result<Chances, Refusal> {
    let of = |(situation, dice): (&Situation, &[DieId])| {
        let kind = situation.purpose.kinds().iter().next_back().unwrap_or(Kind::Save);
        distribution(situation, dice, kind).map_err(too_costly)
    };
    if foe.is_some() && matches!(rolling, Rolling::Magic | Rolling::Dragon) {
        return Err(Refusal::new(format!("No army rolls against a {rolling} roll. Leave out the other army.")));
    }
    let left_out =
        [own].into_iter().chain(foe).flat_map(|(situation, dice)| left_out(situation, dice)).unique().collect();
    let mut chances = Chances {
        distribution: of(own)?,
        success: None,
        left_out,
        title: text::capitalized(&rolls::aim(own.0.purpose)),
        lines: Vec::new(),
    };
    match (rolling, foe) {
        (Rolling::Dragon, None) => {
            let [belly, usual, white] =
                slaying_chances(own.0, own.1, [5, 10, 15]).map_err(too_costly)?.map(text::percent);
            chances.title = String::from("Saves against a dragon, with every ID on saves");
            chances.lines.push(Line::strong(format!("{usual} to slay a dragon, with every ID given to that")));
            chances.lines.push(Line::plain(format!("{belly} if it shows Belly, and {white} for a white one.")));
        }
        (Rolling::Maneuver, Some(foe)) => {
            let icy = own.0.adjustments.iter().any(|adjustment| matches!(adjustment.modifier, Modifier::Ice(_)));
            let success = chances.distribution.prevails(&[of(foe)?], icy);
            chances.lines.push(Line::strong(format!("{} to win the maneuver", text::percent(success))));
            chances.success = Some(success);
        }
        (Rolling::Melee | Rolling::Missile, Some(foe)) => {
            (chances.distribution, chances.title) =
                (chances.distribution.less(&of(foe)?), format!("Unsaved {rolling} damage"));
        }
        (Rolling::Save, Some(foe)) => {
            (chances.distribution, chances.title) =
                (of(foe)?.less(&chances.distribution), "Unsaved damage taken".to_owned());
        }
        (_, None) | (Rolling::Magic | Rolling::Dragon, Some(_)) => {}
    }
    Ok(chances)
}

impl Chances {
    pub fn sheet(&self, caption: String, wanted: Option<usize>) -> Sheet {
        const MOST_ROWS: usize = 16;
        let chances = &self.distribution;
        let mut sheet =
            Sheet { footer: caption, ..Sheet::titled(format!("{}: {:.1} on average", self.title, chances.mean())) };
        sheet.lines.extend(
            wanted.map(|wanted| {
                Line::strong(format!("{} for at least {wanted}", text::percent(chances.at_least(wanted))))
            }),
        );
        sheet.lines.extend(self.lines.iter().cloned());
        sheet.lines.push(Line::plain(format!("The standard deviation is {:.2}.", chances.sd())));
        let least = chances.possible().next().map_or(0, |(total, _)| total);
        let likely = (least..chances.0.len())
            .filter(|&total| chances.at_least(total) >= 0.005 && chances.at_least(total + 1) <= 0.995)
            .collect_vec();
        let row = |&total: &usize| {
            Line::plain(format!(
                "{total}: {} at least, {} exactly",
                text::percent(chances.at_least(total)),
                text::percent(chances.0[total])
            ))
        };
        sheet.section("Chances", likely.iter().step_by(likely.len().div_ceil(MOST_ROWS).max(1)).map(row));
        let note = format!("These count only for their results and rerolls: {}.", self.left_out.iter().join(", "));
        sheet.section("Left out", (!self.left_out.is_empty()).then(|| Line::plain(note)));
        sheet
    }

    pub fn chart(&self) -> Picture {
        art::chart(&self.title, &self.distribution.0)
    }
}
