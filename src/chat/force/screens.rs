//! The questions that a card's buttons lead to.

use itertools::Itertools;

use super::card::{self, asking, back, health, my_force, terrain_line, title, words};
use super::spells::spells;
use super::wishes::{ForceScreen, id, list_id, tool};

use crate::chat::force_taps::{ForceTool, place_code};
use crate::chat::message::{Button, ListOption, Look, Message, OPTIONS_A_LIST};
use crate::dragon_dice::aid::{KeptForce, OWN, Rolling};
use crate::dragon_dice::catalog::{DragonDieId, TerrainDieId};
use crate::dragon_dice::roster::USUAL_SIZE;
use crate::dragon_dice::rules::{DragonId, PieceId, Place};
use crate::dragon_dice::view::{of_die, of_promotion};
use crate::game::{Line, Refusal, text};
use crate::library::{ArmyAt, ForceCard};
use crate::store::BelongingId;

const DAMAGE_BUTTONS: u16 = 10;
const PROMOTION_BUTTONS: usize = 3;
/// One row is kept for the way back.
const MOST_LISTS: usize = 4;

pub fn screen(card: &ForceCard, screen: ForceScreen) -> Result<Message, Refusal> {
    let army = KeptForce::army(card.place);
    Ok(match screen {
        ForceScreen::Card => card::card(card),
        ForceScreen::Damage | ForceScreen::Tally | ForceScreen::Move if card.board.members(army).next().is_none() => {
            return Err(Refusal::new(format!("{} has no dice. Pick another army on the card first.", card.title)));
        }
        ForceScreen::Damage => damage(card),
        ForceScreen::Tally => {
            let kind = |rolling: Rolling| {
                Button::new(&id(card, ForceTool::Pad, rolling), text::capitalized(&rolling.to_string()), Look::Main)
            };
            asking(card, Vec::new(), "What did you roll for?")
                .with_buttons(Rolling::ALL.map(kind))
                .with_last_button(back(card))
        }
        ForceScreen::Promote => promote(card)?,
        ForceScreen::Recruit => {
            let pieces = [Place::Dead, Place::Pool, Place::Buried]
                .into_iter()
                .flat_map(|place| card.board.members(army.beside(place)));
            let facts = vec![Line::detail("The dead and the pool join this army. The buried go back to the DUA.")];
            let nothing = "Nobody is dead, buried or in your pool.";
            with_pieces(asking(card, facts, "Who comes back?"), card, (ForceTool::Recruit, ""), pieces, nothing)?
        }
        ForceScreen::Bury => {
            let pieces = card.board.members(army.beside(Place::Dead)).chain(card.board.members(army));
            with_pieces(
                asking(card, Vec::new(), "Who is buried?"),
                card,
                (ForceTool::Bury, ""),
                pieces,
                "There is nobody to bury.",
            )?
        }
        ForceScreen::Move => destinations(card),
        ForceScreen::MoveTo(to) => movers(card, to)?,
        ForceScreen::SendTo(to) => send(card, to)?,
        ForceScreen::Terrain => terrain(card)?,
        ForceScreen::Spells => spells(card),
        ForceScreen::Summon => summon(card)?,
        ForceScreen::More => more(card),
    })
}

fn with_options(
    message: Message,
    card: &ForceCard,
    tool: ForceTool,
    placeholder: &str,
    options: &[ListOption],
    most: usize,
) -> Message {
    let (first, shown) = (message.rows.len(), &options[..options.len().min(most * OPTIONS_A_LIST)]);
    message.with_lists(|number| list_id(card.at(card.place), tool, "", first + number), placeholder, shown)
}

fn damage(card: &ForceCard) -> Message {
    let most = health(card, card.place).max(1);
    let amount = |damage: u16| Button::new(&id(card, ForceTool::Damage, damage), damage.to_string(), Look::Main);
    let message = asking(card, Vec::new(), "How much damage got past the saves?")
        .with_buttons((1..=most.min(DAMAGE_BUTTONS)).map(amount));
    let more = (DAMAGE_BUTTONS + 1..=most).map(|damage| ListOption::new(damage, damage)).collect_vec();
    with_options(message, card, ForceTool::Damage, "More", &more, 2).with_buttons([back(card)])
}

fn promote(card: &ForceCard) -> Result<Message, Refusal> {
    let (board, army) = (&card.board, KeptForce::army(card.place));
    let pairs = board.promotions(army).into_iter().map(|(unit, spare)| (board[unit].die, board[spare].die)).unique();
    let option = |(from, to)| ListOption {
        note: Some(of_promotion(from, to, board.ground(army))),
        ..ListOption::new(format!("{} {}", from.key(), to.key()), format!("{from} → {to}"))
    };
    let options = pairs.map(option).collect_vec();
    if options.is_empty() {
        return Err(Refusal::new(
            "Nobody here can be promoted. It takes a dead unit of the same species with one more health.",
        ));
    }
    let button =
        |option: &ListOption| Button::new(&id(card, ForceTool::Promote, &option.value), &option.label, Look::Main);
    let gain = |option: &ListOption| Some(Line::detail(format!("{}: {}", option.label, option.note.as_ref()?)));
    let message = if options.len() <= PROMOTION_BUTTONS {
        asking(card, options.iter().filter_map(gain).collect(), "Which promotion?")
            .with_buttons(options.iter().map(button))
    } else {
        with_options(
            asking(card, Vec::new(), "Which promotion?"),
            card,
            ForceTool::Promote,
            "Choose",
            &options,
            MOST_LISTS,
        )
    };
    Ok(message.with_buttons([back(card)]))
}

/// Lists to tick dice in. Where there are too many, each sort is offered once.
fn with_pieces(
    mut message: Message,
    card: &ForceCard,
    (tool, argument): (ForceTool, &str),
    pieces: impl Iterator<Item = PieceId>,
    nothing: &str,
) -> Result<Message, Refusal> {
    let board = &card.board;
    let mut pieces = pieces
        .sorted_by_key(|&piece| (board[piece].place != Place::Dead, board[piece].place, board[piece].die))
        .collect_vec();
    if pieces.is_empty() {
        return Err(Refusal::new(nothing));
    } else if pieces.len() > MOST_LISTS * OPTIONS_A_LIST {
        pieces = board.distinct(pieces).to_vec();
    }
    let option = |&piece: &PieceId| {
        let (die, place) = (board[piece].die, board[piece].place);
        let label = match place {
            Place::Dead => format!("{die} (dead)"),
            Place::Buried => format!("{die} (buried)"),
            Place::Pool => format!("{die} (pool)"),
            _ => die.to_string(),
        };
        let note = Some(of_die(die, board.ground(KeptForce::army(card.place))));
        ListOption { note, ..ListOption::new(format!("{} {}", piece.0, die.key()), label) }
    };
    for (number, pieces) in pieces.chunks(OPTIONS_A_LIST).take(MOST_LISTS).enumerate() {
        let list = list_id(card.at(card.place), tool, argument, number);
        message = message.with_ticks(&list, "Tick your choices", pieces.iter().map(option), (1, OPTIONS_A_LIST));
    }
    Ok(message.with_buttons([back(card)]))
}

fn destinations(card: &ForceCard) -> Message {
    let to = |place: Place, label: String| {
        Button::new(&id(card, ForceTool::Move, place_code(Some(place))), label, Look::Main)
    };
    let places =
        card.force.places().into_iter().filter(|&place| place != card.place).map(|place| to(place, title(card, place)));
    let message = asking(card, Vec::new(), "Where to? You pick the dice next.")
        .with_buttons(places.chain([to(Place::Dead, "Dead (DUA)".to_owned())]));
    if !card.is_apart {
        return message.with_buttons([back(card)]);
    }
    let others = card.others.iter().map(|(id, name)| ListOption::new(id, name)).collect_vec();
    with_options(message, card, ForceTool::Send, "Another army", &others, 2).with_buttons([back(card)])
}

fn movers(card: &ForceCard, to: Place) -> Result<Message, Refusal> {
    let (board, army) = (&card.board, KeptForce::army(card.place));
    let (question, pieces) = match to {
        Place::Dead => ("Who is killed?".to_owned(), board.units(army).collect_vec()),
        _ if card.force.places().contains(&to) => {
            (format!("Who goes to {}?", title(card, to)), board.movable(army).collect())
        }
        _ => (String::new(), Vec::new()),
    };
    let (message, code) = (asking(card, Vec::new(), &question), place_code(Some(to)));
    with_pieces(message, card, (ForceTool::Move, &code), pieces.into_iter(), "Nobody here can go there.")
}

fn send(card: &ForceCard, to: BelongingId) -> Result<Message, Refusal> {
    let pieces = card.board.members(KeptForce::army(card.place));
    with_pieces(
        asking(card, Vec::new(), "Which dice go?"),
        card,
        (ForceTool::Send, &to.to_string()),
        pieces,
        "No dice are here.",
    )
}

fn terrain(card: &ForceCard) -> Result<Message, Refusal> {
    let terrain = card
        .place
        .terrain()
        .ok_or_else(|| Refusal::new("The reserve is at no terrain. Pick another army on the card first."))?;
    let (shown, words) = (card.board[terrain], words(card));
    let option =
        |die: TerrainDieId| ListOption { note: Some(words.terrain_die(die)), ..ListOption::new(die.key(), die) };
    let mut message =
        asking(card, terrain_line(card).into_iter().collect(), "Which die is it, and which face does it show?");
    let dice = TerrainDieId::all().sorted_by_key(ToString::to_string).collect_vec();
    for (number, dice) in dice.chunks(dice.len().div_ceil(2)).enumerate() {
        let lands = dice.iter().filter_map(|die| die.row().name.split(' ').next()).dedup().join(", ");
        message = message.with_list(
            &list_id(card.at(card.place), ForceTool::Terrain, "", number),
            lands,
            dice.iter().copied().map(option),
        );
    }
    let face = |face: u8| {
        let look = if face == shown.face { Look::Main } else { Look::Quiet };
        Button::new(&id(card, ForceTool::Face, face), words.face(terrain, face).replace(['(', ')'], ""), look)
    };
    let capture = match shown.holder {
        Some(OWN) => Button::quiet(&id(card, ForceTool::Capture, "lose"), "Lose the capture"),
        _ => tool(card, ForceTool::Capture, "Capture"),
    };
    let enemys = Button::quiet(&id(card, ForceTool::Face, 8), "Enemy holds it");
    Ok(message.with_buttons((1..=4).map(face)).with_buttons((5..=7).map(face)).with_buttons([
        capture,
        enemys,
        back(card),
    ]))
}

fn summon(card: &ForceCard) -> Result<Message, Refusal> {
    let (board, here) = (&card.board, card.place);
    here.terrain().ok_or_else(|| Refusal::new("No dragon goes to the reserve. Pick a terrain on the card first."))?;
    let option = |dragon: DragonId| {
        let (die, place, owner) =
            (board[dragon].die, board[dragon].place, words(card).name(board[dragon].owner).to_owned());
        if place == here {
            ListOption::new(format!("away {}", die.key()), format!("Send the {die} back to its pool"))
        } else {
            let note = Some(format!("{owner}'s, from {}", words(card).place(place)));
            ListOption { note, ..ListOption::new(format!("{} {}", place_code(Some(place)), die.key()), die) }
        }
    };
    let dragons = board.dragon_ids().filter(|&dragon| board[dragon].place != Place::Gone);
    let known = dragons.map(option).unique_by(|option| option.value.clone()).collect_vec();
    let facts = vec![Line::detail("Dragonkin come from the pool under Recruit.")];
    let message = with_options(
        asking(card, facts, "Which dragon comes to this terrain?"),
        card,
        ForceTool::Summon,
        "A dragon on the table",
        &known,
        2,
    );
    if card.has_rival {
        return Ok(message.with_buttons([back(card)]));
    }
    let any = DragonDieId::all().map(|die| ListOption::new(format!("enemy {}", die.key()), die)).collect_vec();
    Ok(with_options(message, card, ForceTool::Summon, "An enemy's dragon", &any, 2).with_buttons([back(card)]))
}

fn more(card: &ForceCard) -> Message {
    let mut buttons = vec![Button::quiet(&id(card, ForceTool::Start, USUAL_SIZE), "New force")];
    if card.is_apart {
        buttons.push(my_force(ArmyAt::default()));
    } else {
        buttons.push(tool(card, ForceTool::AddTerrain, "Add a terrain"));
        buttons.extend((health(card, card.place) > 0).then(|| tool(card, ForceTool::Apart, "Keep this army apart")));
    }
    buttons.extend(
        card.has_rival.then(|| tool(card, ForceTool::LeaveRival, &format!("Stop following {}", card.names[1]))),
    );
    let facts = vec![Line::detail(format!(
        "An army that is kept apart, such as an opponent's, has dead of its own. {}.",
        text::capitalized(&card.board.rules.to_string())
    ))];
    let others = card.others.iter().map(|(id, name)| ListOption::new(id, name)).collect_vec();
    let message = with_options(
        asking(card, facts, "What else?"),
        card,
        ForceTool::Open,
        "Armies kept apart",
        &others,
        MOST_LISTS,
    );
    message.with_buttons(buttons.into_iter().chain([back(card)]))
}
