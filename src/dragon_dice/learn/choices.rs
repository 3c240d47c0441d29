//! A lesson's choices: the game's own buttons, without those that the lesson has no story for.

use itertools::Itertools;

use super::LEARNER;
use crate::dragon_dice::rules::State;
use crate::dragon_dice::scenario::{Branch, seat_names};
use crate::dragon_dice::view::Words;
use crate::game::menu::{Draft, Menu, MenuItem, Move};
use crate::game::{Consequence, Fault, Picks, Question};

pub(super) fn coded<'b>(branches: &'b [Branch], code: &str) -> Option<&'b Branch> {
    branches.get(code.parse::<usize>().ok()?)
}

fn button(code: usize, label: String, consequence: Consequence) -> MenuItem {
    let does = Move::Answer(Picks::new());
    MenuItem { code: code.to_string(), label, short: None, note: None, legend: Vec::new(), consequence, does }
}

/// A branch's code is its place among them. None if there are no branches.
pub(super) fn menu(state: &State, branches: &[Branch], names: &[String]) -> Result<Option<Menu>, Fault> {
    if branches.is_empty() {
        return Ok(None);
    }
    let ask = state.prompt(LEARNER).ok_or_else(|| Fault::new("the course offers choices, and the game none"))?;
    let asked = |names: &[String]| Words { board: &state.board, names }.question(state, ask);
    // The course calls the players by letters.
    let (as_written, question) = (asked(&seat_names()), asked(names));
    let (mut answers, mut own) = (Vec::new(), Vec::new());
    for (code, branch) in branches.iter().enumerate() {
        match (&branch.label, &branch.first_answer) {
            (Some(label), None) => own.push(button(code, label.clone(), Consequence::Slight)),
            (Some(label), Some(_)) => own.push(button(code, label.clone(), Consequence::Rolls)),
            (None, typed) => {
                let picks = as_written.read(typed.as_deref().unwrap_or_default());
                answers.push((code, picks.map_err(|why| Fault::new(format!("the course: {why}")))?));
            }
        }
    }
    let mut menu = narrowed(&question, &mut answers);
    own.extend(answers.iter().map(|(code, picks)| button(*code, question.describe(picks), Consequence::Slight)));
    // In the course the right one is always the last.
    menu.buttons.splice(..0, own.into_iter().sorted_by(|a, b| a.label.cmp(&b.label)));
    Ok(Some(menu))
}

/// The question's menu with only these answers. Those that it has are taken out of `answers`.
fn narrowed(question: &Question, answers: &mut Vec<(usize, Picks)>) -> Menu {
    let whole = question.menu(&Draft::default());
    let mut keep = |item: &MenuItem| {
        let at = answers.iter().position(|(_, picks)| item.does == Move::Answer(picks.clone()))?;
        Some(MenuItem { code: answers.remove(at).0.to_string(), legend: Vec::new(), ..item.clone() })
    };
    let mut rows = Vec::new();
    for row in &whole.rows {
        let mut kept = row.iter().filter_map(&mut keep).collect_vec();
        // Only the first of a row names its army.
        if let Some(first) = kept.first_mut().filter(|first| first.does != row[0].does) {
            first.short = None;
        }
        rows.extend((!kept.is_empty()).then_some(kept));
    }
    let list = if whole.ticks.is_none() { whole.list.iter().filter_map(&mut keep).collect() } else { Vec::new() };
    let buttons = whole.buttons.iter().filter_map(keep).collect();
    Menu { list, rows, buttons, layout: whole.layout, ..Menu::default() }
}
