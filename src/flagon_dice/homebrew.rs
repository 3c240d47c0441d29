//! An enemy as a game master types it into a form. `EnemyForm` is a file format.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::ability::Attack;
use super::book::{Book, Class, LONGEST_NAME, Skills};
use super::rolls::DiceRoll;
use crate::game::{Refusal, text};

const LONGEST_FIELD: usize = 400;
const MOST_UNCLEAR_TOLD: usize = 4;
/// Words that other games put among the figures, and that change nothing here.
const FLAVOUR: [&str; 4] = ["melee", "slashing", "piercing", "bludgeoning"];
const EXAMPLE: &str = "Write each attack on a line of its own, such as: Spear, 2d6 to hit, 1d6+1 damage, range 2";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct EnemyForm {
    pub name: String,
    pub health: String,
    pub armor: String,
    pub speed: String,
    pub attacks: String,
}

impl EnemyForm {
    pub fn of(enemy: &Class) -> Self {
        let line = |Attack { name, hit, damage, range }: &Attack| {
            format!("{name}, {hit}d6 to hit, {damage} damage, range {range}")
        };
        Self {
            name: enemy.name.clone(),
            health: enemy.health.to_string(),
            armor: enemy.armor.to_string(),
            speed: enemy.speed.to_string(),
            attacks: enemy.attacks.iter().map(line).join("\n"),
        }
    }

    /// A refusal gives the faults of all the boxes together.
    pub fn read(&self) -> Result<Class, Refusal> {
        for field in [&self.name, &self.health, &self.armor, &self.speed, &self.attacks] {
            text::require_short("Each box of the form", field, LONGEST_FIELD)?;
        }
        let (name, mut faults) = (text::tidy_name(&self.name, LONGEST_FIELD), Vec::new());
        if text::count_and_name(&name) != (1, name.clone()) {
            faults.push(
                "A name cannot begin or end with a count or “a”, since a list of enemies would misread it.".to_owned(),
            );
        }
        // A file may have such a name, since format 1 took it. Anything worse is told of below.
        if text::breaks_a_list(&name) && text::name_fault(&name, LONGEST_NAME).is_none() {
            faults.push("A name can have no commas or brackets.".to_owned());
        }
        // The least stands in for a number that cannot be read, so that the rest can still be checked.
        let mut in_box = |what: &str, typed: &str, least: u8, most: u8| {
            number(what, typed, least, most).unwrap_or_else(|why| {
                faults.push(why + ".");
                least
            })
        };
        let typed = text::narrowed(&self.attacks);
        let lines = typed.split(['\n', '\r']).filter(|line| !text::words(line).is_empty());
        let (attacks, unclear): (Vec<_>, Vec<_>) = lines.map(attack).partition_result();
        let enemy = Class {
            name,
            role: "One of your own.".to_owned(),
            health: in_box("Health", &self.health, 1, 255),
            armor: in_box("Armor", &self.armor, 2, 6),
            speed: in_box("Speed", &self.speed, 1, 50),
            mana: 0,
            skills: Skills::new(),
            items: Vec::new(),
            attacks,
            abilities: Vec::new(),
        };
        let has_only_unclear = enemy.attacks.is_empty() && !unclear.is_empty();
        let checked = if has_only_unclear { Book::check_name(&enemy.name) } else { Book::check_enemy(&enemy) };
        faults.extend(checked.err().map(|why| why.to_string()));
        if !unclear.is_empty() {
            faults.extend(unclear.iter().take(MOST_UNCLEAR_TOLD).map(Refusal::to_string).chain([EXAMPLE.to_owned()]));
        }
        if faults.is_empty() { Ok(enemy) } else { Err(Refusal::new(faults.join("\n"))) }
    }
}

fn number(what: &str, typed: &str, least: u8, most: u8) -> Result<u8, String> {
    match text::count(text::narrowed(typed).trim()).and_then(|count| u8::try_from(count).ok()) {
        Some(count) if (least..=most).contains(&count) => Ok(count),
        _ => Err(format!("{what} is a number from {least} to {most}, and “{}” is not", text::clip(typed.trim(), 20))),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum AttackPart {
    Hit,
    Damage,
    Range,
}

fn part_called(word: &str) -> Option<AttackPart> {
    match word.to_lowercase().as_str() {
        "hit" | "to-hit" => Some(AttackPart::Hit),
        "damage" | "dmg" => Some(AttackPart::Damage),
        "range" | "reach" => Some(AttackPart::Range),
        _ => None,
    }
}

/// Whether a word belongs to the figure before it: it does unless a figure follows that has no word of its own.
fn names_the_last(words: &[&str], at: usize) -> bool {
    let mut rest = words[at + 1..].iter().filter(|word| !word.eq_ignore_ascii_case("to"));
    match (rest.next(), rest.next().and_then(|word| part_called(word))) {
        (Some(next), _) if !is_figure(next) => true,
        (Some(_), None) => false,
        // In `2d6 damage 1d6 range 2` the word after the next figure has a figure of its own.
        (Some(_), Some(part)) => part != AttackPart::Range || rest.next().is_none(),
        (None, _) => true,
    }
}

fn is_figure(word: &str) -> bool {
    word.trim_start_matches(['d', 'D', '+', '-']).starts_with(|c: char| c.is_ascii_digit())
}

/// As in `hits on 4` or `4+ to hit`, which other games write.
fn gives_a_number_to_meet(line: &str) -> bool {
    let ends_in_plus = |word: &str| word.strip_suffix('+').is_some_and(|number| number.parse::<u8>().is_ok());
    let words = text::words(line);
    words.iter().tuple_windows().any(|(word, next)| word.starts_with("hit") && matches!(&next[..], "on" | "at"))
        || line.split([' ', ',']).any(ends_in_plus)
}

fn is_a_split_roll(count: &str, die: &str) -> bool {
    count.parse::<u8>().is_ok() && is_figure(die) && die.starts_with(['d', 'D'])
}

/// A name, and then figures. Each has a word before or after it, or else they come as a sheet has them.
fn attack(line: &str) -> Result<Attack, Refusal> {
    let unclear = |why: &str| Refusal::new(format!("In “{}”, {why}.", text::clip(line.trim(), 60)));
    if gives_a_number_to_meet(line) {
        return Err(unclear("I need the dice to hit, and not a number to meet: that is the target's Armor"));
    }
    let mut joined = line.split('+').map(str::trim).join("+");
    // A dash between two figures is a minus, which no roll may have, and must not pass for a gap before the Range.
    let is_digit = |c: char| c.is_ascii_digit();
    let minus = joined.match_indices(['-', '–', '−']).find(|&(at, sign)| {
        let after = joined[at + sign.len()..].trim_start();
        joined[..at].trim_end().ends_with(is_digit)
            && after.starts_with(is_digit)
            && !after.trim_start_matches(is_digit).starts_with(['d', 'D'])
    });
    if let Some((at, sign)) = minus {
        joined = format!("{}-{}", joined[..at].trim_end(), joined[at + sign.len()..].trim_start());
    }
    let phrases = joined.split([',', ';', '|', '/', '(', ')', '·']).map(|phrase| {
        let words = phrase.split(|c: char| c.is_whitespace() || c == ':' || c == '=');
        let words = words.map(|word| word.trim_end_matches('.'));
        words.filter(|word| !matches!(*word, "" | "-" | "–" | "—" | "•" | "*")).collect_vec()
    });
    // The dice to hit come first on a sheet, so `2d6 to hit 1d6` means the 2d6, unless a colon says otherwise.
    let is_hit_a_label = ["hit:", "hit=", "hit ="].iter().any(|label| joined.to_lowercase().contains(label));
    let (mut name, mut figures) = (Vec::new(), Vec::<(Option<AttackPart>, &str)>::new());
    let phrases = phrases.filter(|words| !words.is_empty()).collect_vec();
    for words in &phrases {
        if let Some((count, die)) = words.iter().tuple_windows().find(|(count, die)| is_a_split_roll(count, die)) {
            return Err(unclear(&format!(
                "“{count} {die}” could be one roll or two. Write {count}{die}, or put a comma between"
            )));
        }
        // A word that waits for its figure, and whether the last figure is of this phrase.
        let (mut waiting, mut follows_a_figure) = (None, false);
        for (at, &word) in words.iter().enumerate() {
            let is_to =
                word.eq_ignore_ascii_case("to") && words.get(at + 1).is_some_and(|next| part_called(next).is_some());
            match (part_called(word), figures.last_mut()) {
                _ if is_to => {}
                (_, Some(_)) if FLAVOUR.contains(&&word.to_lowercase()[..]) => {}
                _ if is_figure(word) => {
                    figures.push((waiting.take(), word));
                    follows_a_figure = true;
                }
                (Some(part), Some((unnamed @ None, _)))
                    if follows_a_figure
                        && ((part == AttackPart::Hit && !is_hit_a_label) || names_the_last(words, at)) =>
                {
                    *unnamed = Some(part);
                }
                (Some(part), _) if words.get(at + 1).is_some_and(|next| is_figure(next)) => waiting = Some(part),
                (_, None) => name.push(word),
                _ => return Err(unclear(&format!("I cannot place “{}”", text::clip(word, 20)))),
            }
        }
    }
    if figures.iter().any(|(_, figure)| figure.starts_with(['+', '-'])) {
        return Err(unclear("a bonus has no dice before it"));
    }
    let mut free = [AttackPart::Hit, AttackPart::Damage, AttackPart::Range].to_vec();
    free.retain(|part| figures.iter().all(|(named, _)| *named != Some(*part)));
    let mut free = free.into_iter();
    let placed = figures.iter().map(|&(named, figure)| Some((named.or_else(|| free.next())?, figure)));
    let placed = placed.collect::<Option<Vec<_>>>().ok_or_else(|| unclear("there are too many figures"))?;
    let figure = |wanted: AttackPart| {
        let given = placed.iter().filter(|(part, _)| *part == wanted).map(|&(_, figure)| figure);
        given.at_most_one().map_err(|_| unclear("one thing is given twice"))
    };
    let roll = |part: AttackPart| {
        let written = figure(part)?.ok_or_else(|| unclear("I need both the dice to hit and the damage"))?;
        DiceRoll::try_from(written.to_owned()).map_err(|why| unclear(&why))
    };
    Ok(Attack {
        name: if name.is_empty() { "Attack".to_owned() } else { name.join(" ") },
        hit: roll(AttackPart::Hit)?.to_hit().map_err(|why| unclear(&why))?,
        damage: roll(AttackPart::Damage)?,
        range: number("Range", figure(AttackPart::Range)?.unwrap_or("1"), 1, 13).map_err(|why| unclear(&why))?,
    })
}
