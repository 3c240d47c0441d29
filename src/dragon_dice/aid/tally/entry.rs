//! The entries of a tally, as people write them: `7 melee`, `6 saves`, `7 mel 2 id`, `ID Troll`, `-1 missile`.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::dragon_dice::aid::{MAX_DICE, entries};
use crate::dragon_dice::catalog::{DieId, Icon, Kind, Species};
use crate::dragon_dice::names::{self, Thing};
use crate::game::{Mend, Refusal, text};

const MOST_ENTRIES: usize = 2 * MAX_DICE;
/// The words of one entry, such as `4 rise from the ashes large firewalker cavalry`.
const MOST_WORDS: usize = 9;
const FILLER: [&str; 11] = ["and", "plus", "a", "an", "on", "x", "result", "results", "i", "got", "rolled"];
/// What the icons look like.
const PICTURED: [(&[&str], Kind); 4] = [
    (&["sword", "swords"], Kind::Melee),
    (&["bow", "bows", "arrows"], Kind::Missile),
    (&["foot", "feet"], Kind::Maneuver),
    (&["shield", "shields"], Kind::Save),
];

#[derive(Clone, Debug, Default)]
pub(super) struct Said {
    pub written: String,
    pub count: Option<usize>,
    /// Every Logo is written alike. A blank has none, and so has a penalty that names no kind.
    pub icons: &'static [Icon],
    pub die: Option<DieId>,
    pub species: Option<Species>,
    pub counting: Counting,
    pub is_penalty: bool,
    /// It is what a die showed when it rolled again.
    pub is_reroll: bool,
}

/// What the number before an ID or an SAI means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Counting {
    /// `2 id`
    #[default]
    LikelyValue,
    /// `2 ids`
    LikelyFaces,
    /// `2 id points`
    Value,
}

static ICONS: LazyLock<HashMap<String, Vec<Icon>>> = LazyLock::new(|| {
    let icons = DieId::all().flat_map(|die| die.row().faces.iter().map(|face| face.icon)).unique();
    icons.into_group_map_by(|icon| names::plain_words(&icon.to_string()).concat())
});

/// The icons that are written so, in full or by a start that only they have.
fn icons_called(words: &str) -> Option<&'static [Icon]> {
    let pictured = PICTURED.iter().find(|(looks, _)| looks.contains(&words)).map(|&(_, kind)| kind);
    let name = pictured.or_else(|| names::kind_named(words)).map_or_else(|| words.to_owned(), |kind| kind.to_string());
    let name = names::plain_words(&name).concat();
    if ["blank", "nothing"].contains(&name.as_str()) {
        return Some(&[]);
    }
    let by_start = || {
        ICONS.iter().filter(|(full, _)| name.len() >= 4 && name != "miss" && full.starts_with(&name)).exactly_one().ok()
    };
    ICONS.get(&name).or_else(|| by_start().map(|(_, icons)| icons)).map(Vec::as_slice)
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Term {
    Number {
        count: usize,
        is_negative: bool,
    },
    /// `x3`
    Times(usize),
    Word(String),
}

impl std::fmt::Display for Term {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number { count, is_negative } => write!(out, "{}{count}", if *is_negative { "-" } else { "" }),
            Self::Times(times) => write!(out, "x{times}"),
            Self::Word(word) => out.write_str(word),
        }
    }
}

/// `7melee` becomes `7 melee`, and `id3` becomes `id 3`. An `x` stays with its number.
fn spaced(entry: &str) -> String {
    let (letters, mut spaced) = (entry.to_lowercase().replace('×', "x").chars().collect_vec(), String::new());
    for (at, &letter) in letters.iter().enumerate() {
        let near = |step: isize| at.checked_add_signed(step).and_then(|at| letters.get(at)).copied().unwrap_or(' ');
        let ends_a_number = near(-1).is_ascii_digit() && letter.is_alphabetic() && letter != 'x';
        let ends_times = near(-2).is_ascii_digit() && near(-1) == 'x' && letter.is_alphabetic();
        let ends_a_word =
            letter.is_ascii_digit() && near(-1).is_alphabetic() && (near(-1) != 'x' || near(-2).is_alphabetic());
        if ends_a_number || ends_times || ends_a_word {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    spaced
}

/// A dash before a number is a minus, unless it only parts a word from its number, as in `melee - 7`.
fn parts(entry: &str) -> Vec<Term> {
    let (mut parts, spaced) = (Vec::new(), spaced(entry).replace(['−', '–', '—'], "-").replace("minus", " -"));
    let mut before = "";
    for (number, part) in spaced.split('-').enumerate() {
        let is_tight = before.ends_with(' ') && part.starts_with(|first: char| first.is_ascii_digit());
        let follows_an_entry = parts.is_empty() || parts.iter().any(|part| matches!(part, Term::Number { .. }));
        for (at, word) in text::words(part).into_iter().enumerate() {
            let is_negative = number > 0 && at == 0 && (is_tight || follows_an_entry);
            match text::count(&word) {
                Some(times) if word.contains('x') && !word.starts_with('s') => parts.push(Term::Times(times)),
                Some(count) => parts.push(Term::Number { count, is_negative }),
                None if FILLER.contains(&word.as_str()) => {}
                None if word == "no" => parts.push(Term::Number { count: 0, is_negative: false }),
                None => parts.push(Term::Word(word)),
            }
        }
        before = part;
    }
    parts
}

impl Said {
    /// One entry, and how many times over it is meant.
    fn read(parts: &[Term]) -> Option<(Self, usize)> {
        let (mut said, mut words, mut times) = (Self::default(), Vec::new(), None);
        for part in parts {
            match part {
                &Term::Number { count, is_negative } if said.count.is_none() => {
                    (said.count, said.is_penalty) = (Some(count), is_negative);
                }
                &Term::Times(count) if times.is_none() => times = Some(count),
                Term::Number { .. } | Term::Times(_) => return None,
                Term::Word(word) => match word.as_str() {
                    "point" | "points" | "pts" | "worth" => said.counting = Counting::Value,
                    "face" | "faces" => said.counting = Counting::LikelyFaces,
                    "reroll" | "rerolled" | "then" if words.is_empty() && said.count.is_none() => said.is_reroll = true,
                    word => words.push(word),
                },
            }
        }
        if !(words.is_empty() && said.is_penalty) {
            said.name(&words)?;
        }
        // Nobody counts faces as `rend 3`.
        if said.die.is_none()
            && said.counting == Counting::LikelyValue
            && matches!(parts, [Term::Word(_), .., Term::Number { .. }])
        {
            said.counting = Counting::Value;
        }
        // `melee x3` has always been three melee, and `id x3` can only be three faces.
        if said.count.is_none() && matches!(said.icons, [Icon::Result(_)]) {
            said.count = times.take();
        }
        said.written = parts.iter().filter(|part| times.is_none() || !matches!(part, Term::Times(_))).join(" ");
        Some((said, times.unwrap_or(1)))
    }

    /// Reads an icon, with perhaps a die or a species before or after it.
    fn name(&mut self, words: &[&str]) -> Option<()> {
        for (icon, rest) in splits(words) {
            let (Some(icons), rest) = (icons_called(&icon.join(" ")), rest.join(" ")) else { continue };
            self.die = if let Some(Thing::Die(die)) = names::exactly(&rest) { Some(die) } else { None };
            self.species = names::species_named(&rest);
            if rest.is_empty() || self.die.is_some() || self.species.is_some() {
                let is_plural =
                    icon.last()?.ends_with('s') && icons.iter().all(|icon| !icon.to_string().ends_with('s'));
                if is_plural && self.counting == Counting::LikelyValue {
                    self.counting = Counting::LikelyFaces;
                }
                self.icons = icons;
                return Some(());
            }
        }
        None
    }

    /// Of two ways to part a line, the one that costs less is how people write: the count first, and no face left bare.
    fn oddness(&self, parts: &[Term]) -> usize {
        let is_count_last = self.count.is_some() && !matches!(parts.first(), Some(Term::Number { .. }));
        let is_bare = self.count.is_none() && self.die.is_none() && !self.icons.is_empty();
        1 + 2 * usize::from(is_count_last) + 3 * usize::from(is_bare)
    }

    pub fn icon_name(&self) -> String {
        self.icons.first().map_or_else(|| "blank".to_owned(), ToString::to_string)
    }

    /// Whether its number could count faces, as it cannot for a plain result.
    pub fn is_one_face_each(&self) -> bool {
        matches!(self.icons, [Icon::Id | Icon::Sai(_), ..])
    }

    pub fn faces_on(&self, die: DieId) -> impl Iterator<Item = u8> + '_ {
        (0..).zip(&die.row().faces).filter(|(_, face)| self.icons.contains(&face.icon)).map(|(at, _)| at)
    }
}

/// Each way to take some words from either end, and the rest.
fn splits<T>(words: &[T]) -> impl Iterator<Item = (&[T], &[T])> {
    (1..=words.len()).rev().flat_map(move |length| {
        let rest = words.len() - length;
        [(&words[..length], &words[length..]), (&words[rest..], &words[..rest])]
    })
}

/// Several entries with no commas between, in the likeliest parting.
fn parted(parts: &[Term]) -> Option<Vec<(Said, usize)>> {
    #[derive(Clone)]
    struct LastEntry {
        /// With that of all before it.
        oddness: usize,
        start: usize,
        read: (Said, usize),
    }
    // The best way to end after each number of parts.
    let mut best: Vec<Option<LastEntry>> = vec![None; parts.len() + 1];
    for end in 1..=parts.len() {
        let ending = |start: usize| {
            let so_far = if start == 0 { 0 } else { best[start].as_ref()?.oddness };
            let read = Said::read(&parts[start..end])?;
            Some(LastEntry { oddness: so_far + read.0.oddness(&parts[start..end]), start, read })
        };
        best[end] = (end.saturating_sub(MOST_WORDS)..end).filter_map(ending).min_by_key(|ending| ending.oddness);
    }
    let (mut entries, mut end) = (Vec::new(), parts.len());
    while end > 0 {
        let LastEntry { start, read, .. } = best[end].take()?;
        entries.insert(0, read);
        end = start;
    }
    Some(entries)
}

/// Says what is wrong with an entry, and offers it with one word or one name put right.
fn complain(entry: &str, parts: &[Term]) -> Refusal {
    let written = text::clip(entry, 60);
    let words = parts.iter().take(4 * MOST_WORDS).map(ToString::to_string).collect_vec();
    let mut mends = Vec::new();
    for (start, length) in
        (0..words.len()).cartesian_product([1, 2]).filter(|(start, length)| start + length <= words.len())
    {
        let typed = words[start..start + length].join(" ");
        if icons_called(&typed).is_some()
            || names::exactly(&typed).is_some()
            || typed.contains(|c: char| c.is_ascii_digit())
        {
            continue;
        }
        let icons = ICONS.values().map(|icons| icons[0].to_string()).sorted();
        let icons = icons.filter(|name| strsim::jaro_winkler(&typed, &name.to_lowercase()) > 0.84);
        let dice = names::find_die(&typed).err().into_iter().flat_map(|why| why.mends().to_vec()).map(|mend| mend.text);
        for name in icons.chain(dice) {
            let text = words[..start].iter().chain([&name]).chain(&words[start + length..]).join(" ");
            if words.len() == parts.len() && parted(&self::parts(&text)).is_some() {
                mends.push(Mend { label: name, text });
            }
        }
    }
    let mends = mends.into_iter().unique_by(|mend| mend.label.clone()).take(5).collect_vec();
    let advice = if mends.is_empty() {
        "Write entries such as “7 melee”, “ID Troll” or “Rend 3”.".to_owned()
    } else {
        format!("Did you mean {}?", text::listed(mends.iter().map(|mend| &mend.label), "or"))
    };
    Refusal::new(format!("“{written}” is not a face. {advice}")).offering(mends)
}

/// A bare number, or so many hits, is of the kind that is rolled for.
fn with_kind(parts: Vec<Term>, kind: Option<Kind>) -> Vec<Term> {
    let Some(kind) = kind.map(|kind| Term::Word(kind.to_string())) else { return parts };
    if parts.iter().all(|part| matches!(part, Term::Number { is_negative: false, .. })) {
        return parts.into_iter().flat_map(|number| [number, kind.clone()]).collect();
    }
    let is_hits = |part: &Term| matches!(part, Term::Word(word) if word == "hit" || word == "hits");
    parts.into_iter().map(|part| if is_hits(&part) { kind.clone() } else { part }).collect()
}

/// `kind` is that of the roll, if it has only one.
pub(super) fn read_all(list: &str, kind: Option<Kind>) -> Result<Vec<Said>, Refusal> {
    let mut entries = entries(list)?;
    if entries.len() > 1 && entries.iter().all(|entry| entry.starts_with("- ")) {
        for entry in &mut entries {
            *entry = &entry[2..];
        }
    }
    let mut all = Vec::new();
    for (at, entry) in entries.iter().enumerate() {
        let parts = with_kind(parts(entry), kind);
        let mended = |mended: &str| text::with_entry(&entries, at, mended);
        for (said, times) in parted(&parts).ok_or_else(|| complain(entry, &parts).as_part(mended))? {
            if times > MOST_ENTRIES - all.len() {
                return Err(Refusal::new(format!("A list may have at most {MOST_ENTRIES} faces.")));
            }
            all.extend(std::iter::repeat_n(said, times));
        }
    }
    if all.is_empty() {
        return Err(Refusal::new("There are no faces in that list. Write one such as “7 melee, ID Troll, Rend 3”."));
    }
    Ok(all)
}
