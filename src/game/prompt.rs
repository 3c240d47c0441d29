//! The one shape of every question: pick offers whose weights add up to a total within bounds.
//!
//! "Pick one" has weights of 1 and a total of 1. "Pick 5 health of dice" weighs each die by its
//! health. A list, such as spells to cast, is a loop of single picks that ends with "done".

use smallvec::SmallVec;

use super::{Refusal, Seat, Stream};

#[derive(Clone, Debug, PartialEq)]
pub struct Prompt<T, C> {
    pub seat: Seat,
    pub topic: T,
    pub offers: Vec<Offer<C>>,
    pub min: u16,
    pub max: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer<C> {
    pub choice: C,
    pub weight: u16,
    /// The first offer that this one cannot be told from, as with two dice of one name.
    pub like: u16,
}

/// Positions in a prompt's offers.
pub type Picks = Vec<usize>;

/// Most prompts have few offers, and a search asks millions of them.
type Few<T> = SmallVec<[T; 16]>;

/// The totals up to 255 that some subset of weights reaches.
#[derive(Clone, Copy)]
pub struct Sums(u128, u128);

impl Sums {
    const NOTHING: Self = Self(1, 0);

    pub fn of(weights: impl IntoIterator<Item = u16>) -> Self {
        weights.into_iter().fold(Self::NOTHING, Self::with)
    }

    fn with(self, weight: u16) -> Self {
        let Self(low, high) = self;
        match u32::from(weight) {
            shift @ 1..128 => Self(low | low << shift, high | high << shift | low >> (128 - shift)),
            _ => self,
        }
    }

    pub fn has(self, total: u16) -> bool {
        match total {
            0..128 => self.0 >> total & 1 == 1,
            128..256 => self.1 >> (total - 128) & 1 == 1,
            _ => false,
        }
    }

    pub fn largest_within(self, limit: u16) -> u16 {
        (0..=limit.min(255)).rev().find(|&total| self.has(total)).unwrap_or(0)
    }

    fn meets(self, min: u16, max: u16) -> bool {
        (min..=max.min(255)).any(|total| self.has(total))
    }
}

impl<T, C> Prompt<T, C> {
    pub fn one(seat: Seat, topic: T, choices: impl IntoIterator<Item = C>) -> Self {
        let offers = (0..).zip(choices).map(|(like, choice)| Offer { choice, weight: 1, like }).collect();
        Self { seat, topic, offers, min: 1, max: 1 }
    }

    /// Any offers up to a total of `max`. Those with equal keys are interchangeable.
    pub fn up_to<K: PartialEq>(seat: Seat, topic: T, max: u16, items: impl IntoIterator<Item = (C, u16, K)>) -> Self {
        let (mut keys, mut offers) = (Few::<(K, u16)>::new(), Vec::with_capacity(16));
        for (choice, weight, key) in items.into_iter().filter(|item| item.1 <= max) {
            let earlier = keys.iter().rfind(|(earlier, _)| *earlier == key).map(|&(_, like)| like);
            let like = earlier.unwrap_or(offers.len() as u16);
            if earlier.is_none() {
                keys.push((key, like));
            }
            offers.push(Offer { choice, weight, like });
        }
        let weights = offers.iter().map(|offer| offer.weight);
        let max = match weights.clone().fold(0, u16::saturating_add) {
            all if all <= max.min(255) => all,
            _ => Sums::of(weights).largest_within(max),
        };
        Self { seat, topic, offers, min: 0, max }
    }

    /// Requires as large a total as the offers allow.
    pub fn in_full(self) -> Self {
        Self { min: self.max, ..self }
    }

    pub fn at_least_one(self) -> Self {
        Self { min: self.max.min(1), ..self }
    }

    pub fn is_single(&self) -> bool {
        self.min == 1 && self.max == 1
    }

    pub fn map<U, D>(&self, topic: U, mut word: impl FnMut(&C) -> D) -> Prompt<U, D> {
        let offer = |offer: &Offer<C>| Offer { choice: word(&offer.choice), weight: offer.weight, like: offer.like };
        Prompt { seat: self.seat, topic, offers: self.offers.iter().map(offer).collect(), min: self.min, max: self.max }
    }

    pub fn weight_of(&self, picks: &[usize]) -> u16 {
        picks.iter().filter_map(|&pick| self.offers.get(pick)).fold(0, |sum, offer| sum.saturating_add(offer.weight))
    }

    pub fn check(&self, picks: &[usize]) -> Result<(), Refusal> {
        if picks.iter().enumerate().any(|(n, pick)| *pick >= self.offers.len() || picks[..n].contains(pick)) {
            return Err(Refusal::new("That is not one of the choices."));
        }
        let (total, min, max) = (self.weight_of(picks), self.min, self.max);
        match total {
            _ if (min..=max).contains(&total) => Ok(()),
            _ if self.is_single() => Err(Refusal::new("Pick exactly one.")),
            _ if min == max => Err(Refusal::new(format!("That adds up to {total}, and it must be exactly {min}."))),
            _ => Err(Refusal::new(format!("That adds up to {total}, and it must be from {min} to {max}."))),
        }
    }

    /// Whether these choices are an answer to it.
    pub fn accepts(&self, choices: &[C]) -> bool
    where
        C: PartialEq,
    {
        let find = |choice: &C| self.offers.iter().position(|offer| offer.choice == *choice);
        match choices.iter().map(find).collect::<Option<Picks>>() {
            Some(picks) => self.check(&picks).is_ok() || self.forced() == Some(picks),
            None => false,
        }
    }

    /// The answer, if there is only one.
    pub fn forced(&self) -> Option<Picks> {
        if self.max == 0 || self.offers.is_empty() {
            return Some(Picks::new());
        }
        if self.is_single() {
            return self.offers.iter().all(|offer| offer.like == 0).then(|| vec![0]);
        }
        let weights = self.offers.iter().map(|offer| offer.weight);
        let (all, lightest) = (weights.clone().fold(0, u16::saturating_add), weights.min().unwrap_or(0));
        // Then all of them are one answer, and all but the lightest are another.
        if self.min == 0 || (all <= self.max && all - lightest >= self.min) {
            return None;
        }
        let mut answers = self.answers(2);
        if answers.len() == 1 { answers.pop() } else { None }
    }

    /// Up to `limit` answers that can be told apart.
    pub fn answers(&self, limit: usize) -> Vec<Picks> {
        let mut order: Vec<usize> = (0..self.offers.len()).collect();
        order.sort_by_key(|&pick| self.offers[pick].like);
        let mut search = Search { prompt: self, ahead: self.sums_ahead(&order), order, found: Vec::new(), limit };
        search.from(0, &mut Picks::new(), 0);
        search.found
    }

    fn sums_ahead(&self, order: &[usize]) -> Few<Sums> {
        let mut ahead = Few::from_elem(Sums::NOTHING, order.len() + 1);
        for (n, &pick) in order.iter().enumerate().rev() {
            ahead[n] = ahead[n + 1].with(self.offers[pick].weight);
        }
        ahead
    }

    /// The answer of this total that takes offers as early in `order` as it can.
    pub fn preferring(&self, order: &[usize], mut total: u16) -> Picks {
        let ahead = self.sums_ahead(order);
        let mut picks = Picks::with_capacity(order.len());
        for (n, &pick) in order.iter().enumerate() {
            if let Some(rest) = total.checked_sub(self.offers[pick].weight).filter(|&rest| ahead[n + 1].has(rest)) {
                picks.push(pick);
                total = rest;
            }
        }
        picks
    }

    fn totals(&self) -> impl Iterator<Item = u16> + use<T, C> {
        let sums = Sums::of(self.offers.iter().map(|offer| offer.weight));
        (self.min..=self.max).filter(move |&total| sums.has(total))
    }

    /// The first offers that make the smallest legal total.
    pub fn least(&self) -> Picks {
        let order: Vec<usize> = (0..self.offers.len()).collect();
        self.preferring(&order, self.totals().next().unwrap_or(0))
    }

    pub fn random(&self, luck: &mut Stream) -> Picks {
        if self.is_single() {
            return vec![luck.below(self.offers.len())];
        }
        let mut order: Few<usize> = (0..self.offers.len()).collect();
        luck.shuffle(&mut order);
        let totals: Few<u16> = self.totals().collect();
        self.preferring(&order, luck.pick(&totals).unwrap_or(0))
    }

    /// One offer of each sort that can join `draft` and still lead to a legal answer.
    pub fn additions(&self, draft: &[usize]) -> Picks {
        let free: Picks = (0..self.offers.len()).filter(|pick| !draft.contains(pick)).collect();
        let first_of_its_sort =
            |pick: usize| free.iter().find(|&&other| self.offers[other].like == self.offers[pick].like) == Some(&pick);
        let leads_somewhere = |pick: usize| {
            let total = self.weight_of(draft) + self.offers[pick].weight;
            let rest = Sums::of(free.iter().filter(|&&other| other != pick).map(|&other| self.offers[other].weight));
            total <= self.max && rest.meets(self.min.saturating_sub(total), self.max - total)
        };
        free.iter().copied().filter(|&pick| first_of_its_sort(pick) && leads_somewhere(pick)).collect()
    }
}

struct Search<'a, T, C> {
    prompt: &'a Prompt<T, C>,
    order: Vec<usize>,
    ahead: Few<Sums>,
    found: Vec<Picks>,
    limit: usize,
}

impl<T, C> Search<'_, T, C> {
    fn from(&mut self, at: usize, picks: &mut Picks, total: u16) {
        let Prompt { offers, min, max, .. } = self.prompt;
        if self.found.len() >= self.limit
            || total > *max
            || !self.ahead[at].meets(min.saturating_sub(total), max - total)
        {
            return;
        }
        let Some(&pick) = self.order.get(at) else {
            return self.found.push(picks.clone());
        };
        picks.push(pick);
        self.from(at + 1, picks, total + offers[pick].weight);
        picks.pop();
        // To leave one out is to leave out the rest of its sort, or the same answer would come twice.
        let alike = self.order[at..].iter().take_while(|&&other| offers[other].like == offers[pick].like).count();
        self.from(at + alike, picks, total);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn casualties(damage: u16, dice: &[(u16, &'static str)]) -> Prompt<(), ()> {
        Prompt::up_to(Seat(0), (), damage, dice.iter().map(|&(health, name)| ((), health, name))).in_full()
    }

    #[test]
    fn the_largest_die_is_not_always_in_the_best_cover() {
        assert_eq!(casualties(4, &[(3, "a"), (2, "b"), (2, "c")]).forced(), Some(vec![1, 2]));
    }

    #[test]
    fn dice_of_one_name_are_one_choice() {
        assert_eq!(casualties(2, &[(1, "a"), (1, "a"), (1, "a")]).forced(), Some(vec![0, 1]));
        assert_eq!(casualties(2, &[(1, "a"), (1, "b"), (1, "a"), (2, "c")]).answers(9).len(), 3);
    }

    #[test]
    fn a_draft_is_never_led_into_a_dead_end() {
        let prompt = casualties(4, &[(3, "a"), (2, "b"), (2, "c"), (4, "d")]);
        assert_eq!(prompt.additions(&[]), [1, 2, 3]);
        assert_eq!(prompt.additions(&[1]), [2]);
    }

    #[test]
    fn totals_past_127_are_reached() {
        assert_eq!(Sums::of([3; 60]).largest_within(170), 168);
    }

    #[test]
    fn a_wrong_total_or_a_repeated_pick_is_refused() {
        let prompt = casualties(4, &[(2, "a"), (2, "b"), (4, "c")]);
        assert!(prompt.check(&[0]).unwrap_err().to_string().contains("exactly 4"));
        assert!(prompt.check(&[0, 0]).is_err() && prompt.check(&[9]).is_err() && prompt.check(&[0, 1]).is_ok());
    }
}
