//! The odds of a roll, alone or against another army, put into words.

use itertools::Itertools;

use super::estimate::{Estimate, Figure};
use crate::dragon_dice::Source;
use crate::dragon_dice::catalog::{DragonDieId, Kind, SaiId};
use crate::dragon_dice::odds::Distribution;
use crate::dragon_dice::roll::Purpose;
use crate::dragon_dice::view::rolls;
use crate::game::{Line, Picture, Sheet, art, text};

pub struct Chances {
    pub(super) purpose: Purpose,
    /// The army's results, or the damage that gets past the saves.
    pub distribution: Distribution,
    pub(super) versus: Opposition,
    /// The average damage of each SAI that allows no save.
    pub(super) unsavable: Vec<(SaiId, f64)>,
    /// The rules that the distribution leaves out.
    pub left_out: Vec<Source>,
    pub estimate: Option<Estimate>,
    /// For a roll alone, the average with the spell that doubles its best unit.
    pub doubled: Option<(Source, Figure)>,
}

pub(super) enum Opposition {
    Nobody,
    /// The chances to slay one that shows Belly, a usual one and a white one. The dragons may be none in particular.
    Dragons {
        slaying: [f64; 3],
        dragons: Vec<DragonDieId>,
    },
    Rival {
        totals: Distribution,
        success: f64,
    },
    Army {
        all_damage: Distribution,
        kind: Kind,
    },
}

fn size(Figure { mean, margin }: Figure) -> String {
    format!("{:.1} ± {:.1}", mean.abs(), (margin * 10.0).ceil() / 10.0)
}

/// SAIs can bring back more than is lost.
fn loss(sentence: &str, of_whom: &str, losses: Figure) -> String {
    if losses.mean < -0.05 {
        format!("On balance, SAIs that bring dice back give {of_whom} {} health more.", size(losses))
    } else {
        format!("{sentence} {} health.", size(losses))
    }
}

fn share(Figure { mean, margin }: Figure) -> String {
    format!("{} ± {:.0}", text::percent(mean), (100.0 * margin).ceil())
}

impl Chances {
    /// The chance of winning a maneuver.
    pub fn success(&self) -> Option<f64> {
        if let Opposition::Rival { success, .. } = self.versus { Some(success) } else { None }
    }

    /// The unsaved damage, together with the damage that allows no save.
    pub fn all_damage(&self) -> Option<&Distribution> {
        if let Opposition::Army { all_damage, .. } = &self.versus { Some(all_damage) } else { None }
    }

    /// What the headline and the chart are about.
    fn shown(&self) -> (String, &Distribution) {
        match &self.versus {
            Opposition::Army { all_damage, .. }
                if matches!(self.purpose, Purpose::Save(_) | Purpose::Alone(Kind::Save)) =>
            {
                ("Damage taken".to_owned(), all_damage)
            }
            Opposition::Army { all_damage, kind } => {
                (format!("{} damage", text::capitalized(&kind.to_string())), all_damage)
            }
            Opposition::Dragons { .. } => ("Saves, with every ID on saves".to_owned(), &self.distribution),
            Opposition::Nobody | Opposition::Rival { .. } => {
                (text::capitalized(&rolls::aim(self.purpose)), &self.distribution)
            }
        }
    }

    fn headline(&self) -> String {
        let (title, chances) = self.shown();
        if let Some((spell, average)) = self.doubled {
            return format!("{title}: {} on average, estimated with {spell}", size(average));
        }
        match (&self.versus, self.estimate) {
            (Opposition::Rival { success, .. }, _) => format!("{} to win the maneuver", text::percent(*success)),
            (Opposition::Dragons { dragons, .. }, Some(estimate)) => {
                format!("{}: about {:.1} health lost", text::counted(dragons), estimate.own_losses.mean)
            }
            (Opposition::Dragons { slaying: [_, usual, _], .. }, None) => {
                format!("{} to slay a dragon", text::percent(*usual))
            }
            _ => format!("{title}: {:.1} on average", chances.mean()),
        }
    }

    /// The totals of the middle four rolls in five.
    fn usual_range(chances: &Distribution) -> String {
        let least_with =
            |chance: f64| (0..chances.0.len()).rfind(|&total| chances.at_least(total) >= chance).unwrap_or(0);
        match (least_with(0.9), least_with(0.1)) {
            (low, high) if low == high => format!("It is nearly always {low}."),
            (low, high) => format!("It is mostly from {low} to {high}."),
        }
    }

    fn sentence(&self) -> String {
        let (range, mean) = (Self::usual_range(self.shown().1), self.distribution.mean());
        let adds = text::listed(self.unsavable.iter().map(|(sai, mean)| format!("{sai} adds {mean:.1}")), "and");
        match &self.versus {
            Opposition::Rival { totals, .. } => format!("It rolls {mean:.1} on average, against {:.1}.", totals.mean()),
            Opposition::Dragons { slaying, .. } => {
                let [belly, usual, white] = slaying.map(text::percent);
                format!(
                    "With every ID given to slaying, it slays a dragon that shows Belly {belly} of the time, one that does not {usual}, and a white one {white}. With every ID on saves: {mean:.1} on average."
                )
            }
            _ if adds.is_empty() => range,
            Opposition::Army { .. } => format!("{mean:.1} gets past the saves, and {adds} with no save. {range}"),
            Opposition::Nobody => format!("{range} {adds} damage with no save."),
        }
    }

    fn estimated(&self) -> Vec<Line> {
        let Some(Estimate { trials, own_losses, enemy_losses, success }) = self.estimate else { return Vec::new() };
        let mut lines = match self.versus {
            Opposition::Dragons { .. } => {
                vec![
                    loss("The army loses", "the army", own_losses),
                    format!("It slays a dragon {} of the time.", share(success)),
                ]
            }
            Opposition::Rival { .. } => {
                vec![format!("With {}: {} to win.", text::listed(&self.left_out, "and"), share(success))]
            }
            Opposition::Nobody | Opposition::Army { .. } => {
                let is_attacker = matches!(self.purpose, Purpose::Attack { .. });
                let (attackers, defenders) =
                    if is_attacker { (own_losses, enemy_losses) } else { (enemy_losses, own_losses) };
                let back = (attackers.margin > 0.0)
                    .then(|| loss("The counter-attack costs the attackers", "the attackers", attackers));
                [loss("The defenders lose", "the defenders", defenders)].into_iter().chain(back).collect()
            }
        }
        .into_iter()
        .map(Line::plain)
        .collect_vec();
        lines.push(Line::detail(format!(
            "From {trials} trials by the game's own rules, with every SAI. ± is the 95% margin."
        )));
        lines
    }

    /// It goes with the chart.
    pub fn sheet(&self, caption: String, wanted: Option<usize>) -> Sheet {
        let mut sheet = Sheet { footer: caption, ..Sheet::titled(self.headline()) };
        let at_least =
            |wanted: usize| format!("{} for at least {wanted}", text::percent(self.shown().1.at_least(wanted)));
        sheet.lines.extend(wanted.map(at_least).map(Line::strong));
        sheet.lines.push(Line::plain(self.sentence()));
        let (spells, sais): (Vec<Source>, Vec<Source>) =
            self.left_out.iter().partition(|source| matches!(source, Source::Spell(_)));
        if !spells.is_empty() {
            let (spells, mean) = (text::listed(spells, "and"), self.shown().1.mean());
            sheet.lines.push(Line::strong(format!("That and the chart leave out {spells}, and so average {mean:.1}.")));
        }
        sheet.section("Estimated", self.estimated());
        if self.estimate.is_none() && matches!(&self.versus, Opposition::Dragons { dragons, .. } if !dragons.is_empty())
        {
            sheet.lines.push(Line::strong("The losses are not estimated for so large a fight."));
        }
        let is_counted = |source: &&Source| self.unsavable.iter().any(|&(sai, _)| **source == sai.into());
        let left_out = sais.iter().filter(|source| !is_counted(source)).join(", ");
        if self.estimate.is_none() && !left_out.is_empty() {
            sheet.section(
                "Left out",
                [Line::plain(format!("These count only for their results and rerolls: {left_out}."))],
            );
        }
        sheet
    }

    /// For where the chart cannot be shown.
    pub fn sheet_with_figures(&self, caption: String, wanted: Option<usize>) -> Sheet {
        const MOST_FIGURES: usize = 12;
        let (mut sheet, (title, chances)) = (self.sheet(caption, wanted), self.shown());
        let likely =
            (1..chances.0.len()).filter(|&total| (0.005..=0.995).contains(&chances.at_least(total))).collect_vec();
        let figure = |&total: &usize| format!("{total}+ {}", text::percent(chances.at_least(total)));
        let figures = likely.iter().step_by(likely.len().div_ceil(MOST_FIGURES).max(1)).map(figure).join(" · ");
        sheet.section(title, (!figures.is_empty()).then(|| Line::plain(figures)));
        sheet
    }

    pub fn chart(&self) -> Picture {
        let (title, chances) = self.shown();
        match &self.versus {
            Opposition::Rival { totals, .. } => art::chart(&[("This army", &chances.0), ("The other", &totals.0)]),
            _ => art::chart(&[(&title, &chances.0)]),
        }
    }
}
