//! A roll in words: each face, and the arithmetic.

use itertools::Itertools;

use crate::dragon_dice::catalog::{ByKind, Icon, Kind, Kinds};
use crate::dragon_dice::roll::{Counter, MagicPoints, Op, Purpose, Situation, Sum, Throw, chains};
use crate::game::{DieArt, text};

/// `3 saves`, `1 maneuver`, `4 melee`.
pub fn amount(count: u16, kind: Kind) -> String {
    match kind {
        Kind::Save | Kind::Maneuver => text::plural(count, &kind.to_string()),
        _ => format!("{count} {kind}"),
    }
}

pub fn amounts(totals: ByKind<u16>, kinds: Kinds) -> String {
    kinds.iter().map(|kind| amount(totals[kind], kind)).join(", ")
}

/// What the dice are rolled for.
pub fn aim(purpose: Purpose) -> String {
    let name =
        |kind: Kind| if matches!(kind, Kind::Save | Kind::Maneuver) { format!("{kind}s") } else { kind.to_string() };
    text::listed(purpose.kinds().iter().map(name), "and")
}

/// `Leopard Rider 3 Rend → 3 ID`.
pub fn chain(chain: &[Throw]) -> String {
    let faces = chain.iter().map(Throw::shown).join(" → ");
    if chain[0].sum.is_some() { faces } else { format!("{} {faces}", chain[0].die) }
}

/// Dice that landed alike are given once, with their number.
pub fn faces<'a>(chains: impl Iterator<Item = &'a [Throw]>) -> String {
    let entry = |(shown, count): (String, usize)| if count == 1 { shown } else { format!("{shown} ×{count}") };
    text::tallied(chains.map(chain)).into_iter().map(entry).join(" · ")
}

/// The dice that matter, then the rest.
pub fn hits_and_misses(situation: &Situation, throws: &[Throw]) -> Vec<String> {
    let counter = Counter::new(situation, throws);
    let (hits, misses): (Vec<&[Throw]>, Vec<&[Throw]>) =
        chains(throws).partition(|chain| chain.iter().any(|throw| counter.is_favorable(throw)));
    let parts = [("Hits", hits), ("Misses", misses)].into_iter().filter(|(_, chains)| !chains.is_empty());
    parts.map(|(title, chains)| format!("{title}: {}", faces(chains.into_iter()))).collect()
}

/// None where the total is just what the icons show.
pub fn arithmetic(sum: &Sum) -> Option<String> {
    let step = |op: &Op| match *op {
        Op::Minus(amount, source) => format!(" − {amount} ({source})"),
        // A sign would read as if it halved only the term before it.
        Op::Halved(source) => format!(", halved ({source}),"),
        Op::Sais(amount) => format!(" + {amount} from SAIs"),
        Op::Doubled(amount, source) => format!(" + {amount} by doubling ({source})"),
        Op::Plus(amount, source) => format!(" + {amount} ({source})"),
        Op::CountsAs(count, from, source) => format!(" + {} ({source})", amount(count, from)),
    };
    let steps = sum.steps.iter().map(step).join("");
    (!steps.is_empty()).then(|| format!("{} from icons{} = {}", sum.icons, steps.trim_end_matches(','), sum.total))
}

/// `up to 7 earth or 4 fire`.
pub fn colours(magic: &MagicPoints) -> Option<String> {
    let most =
        magic.colours().iter().map(|colour| (magic.most(colour), colour)).filter(|(most, _)| *most > 0).collect_vec();
    (!most.is_empty())
        .then(|| format!("up to {}", text::listed(most.iter().map(|(most, colour)| format!("{most} {colour}")), "or")))
}

pub fn art(situation: &Situation, throws: &[Throw]) -> Vec<DieArt> {
    let counter = Counter::new(situation, throws);
    let die = |(rerolls, throw): (usize, &Throw)| {
        let face = throw.shown();
        let is_logo = matches!(face.icon, Icon::Sai(sai) if !sai.dice.is_empty());
        DieArt {
            name: if rerolls == 0 { throw.die.to_string() } else { format!("↻ {}", throw.die) },
            count: (!is_logo).then_some(face.count),
            icon: face.icon.to_string(),
            counts: counter.is_favorable(throw),
        }
    };
    chains(throws).flat_map(|chain| chain.iter().enumerate()).map(die).collect()
}
