//! Prompts in words: the question, and a label for each choice.

use itertools::Itertools;

use super::{Words, rolls};
use crate::dragon_dice::Source;
use crate::dragon_dice::budget::Budget;
use crate::dragon_dice::catalog::{ByKind, Effect, Face, Kind, Mastery, SaiId};
use crate::dragon_dice::odds::STEPS_IN_A_GAME;
use crate::dragon_dice::roll::{Purpose, Throw, Use, Way};
use crate::dragon_dice::rules::*;
use crate::dragon_dice::{orders, roster};
use crate::game::{Consequence, Label, Question, Sort, Verb, Wording, keys, text};

impl Words<'_> {
    pub fn question(&self, state: &State, ask: &Ask) -> Question {
        let (sort, asked) = self.asked(state, ask);
        let plain_attack =
            matches!(ask.topic.source, Some(Source::Melee | Source::Missile | Source::Reinforce | Source::Retreat));
        let secret = matches!(ask.topic.about, About::Armies | About::Transfer(_));
        let wording = Wording {
            text: ask
                .topic
                .source
                .filter(|_| !plain_attack)
                .map_or_else(|| asked.clone(), |source| format!("{source}: {asked}")),
            details: self.details(state, ask),
            in_public: secret.then(|| "Check your three armies, which are secret until all are ready.".to_owned()),
            sort,
            sealed: secret
                || matches!(ask.topic.about, About::Force | About::Contest(_) | About::Prey(_) | About::Dispel),
            orders: orders::shortcuts(state, ask),
        };
        let budget = Budget::of(STEPS_IN_A_GAME);
        let label =
            |&choice: &Choice| Label { odds: self.odds(state, ask, choice, &budget), ..self.label(state, ask, choice) };
        let mut question = ask.map(wording, label);
        // Dice of one name that differ in something unseen, such as an effect on one, still need labels of their own.
        for at in (0..question.offers.len()).rev() {
            let offer = &question.offers[at];
            let twins = question.offers[..usize::from(offer.like)]
                .iter()
                .filter(|other| other.choice.text == offer.choice.text);
            if let twins @ 1.. = twins.unique_by(|other| other.like).count() {
                question.offers[at].choice.text += &format!(" #{}", twins + 1);
            }
        }
        question
    }

    fn asked(&self, state: &State, ask: &Ask) -> (Sort, String) {
        let board = self.board;
        let by_health = ask.offers.iter().any(|offer| offer.weight > 1);
        let amount = match (ask.min, ask.max) {
            _ if ask.is_single() => "one".to_owned(),
            (min, max) => {
                format!("{}{max}{}", if min == max { "" } else { "up to " }, if by_health { " health" } else { "" })
            }
        };
        let other = |text: String| (Sort::Other, text);
        match ask.topic.about {
            About::Force => (Sort::Force, "Pick a starter force, or bring your own with /join roster.".to_owned()),
            About::Armies => (Sort::Armies, "These are your armies. Keep them, or move dice between them.".to_owned()),
            About::Transfer(role) => other(format!("Which dice join the {role} army?")),
            About::Opening => (Sort::Opening, "Your Horde rolled best. Go first, or pick the Frontier?".to_owned()),
            About::Frontier => (Sort::Opening, "Pick the Frontier.".to_owned()),
            About::Placement(role) => other(format!("Where does your {role} army go?")),
            About::March { second } => {
                (Sort::March, format!("{} march: which army does what?", if second { "Second" } else { "First" }))
            }
            About::Action(army) => {
                // After Mire's roll the maneuver is still to come, so a command's answer for the action must wait.
                let sort = if ask.topic.source.is_some() { Sort::Other } else { Sort::Action };
                (sort, format!("What does your army at {} do now?", self.place(army.place)))
            }
            About::Target(_, kind) => (Sort::Target, format!("Which army is the target of your {kind}?")),
            About::Contest(army) => (
                Sort::Contest,
                format!("{} wants to maneuver at {}. Do you oppose it?", self.name(army.seat), self.place(army.place)),
            ),
            About::Direction(terrain) => {
                (Sort::Direction, format!("Your maneuver succeeds. Turn {} which way?", self.terrain(terrain)))
            }
            About::Castle => other("Which eighth face does it serve as?".to_owned()),
            About::Minor => other("Which minor terrain?".to_owned()),
            About::MinorAction => other("It shows its ID. Turn it to which action?".to_owned()),
            About::CounterAttack { foe, .. } => (Sort::Counter, format!("Counter-attack {}?", self.army(foe))),
            About::Casualties { army, damage } => (
                Sort::Casualties,
                format!("{damage} damage at {}. Pick {} health to lose.", self.place(army.place), ask.max),
            ),
            About::Reserves => (Sort::Reserves, "Reserve phase: move units, or end your turn.".to_owned()),
            About::Movers { from, to } => {
                (Sort::Movers, format!("Who goes from {} to {}? Pick {amount}.", self.place(from), self.place(to)))
            }
            About::Destination => other("Where to?".to_owned()),
            About::Luggage(to) => (Sort::Usual, format!("Does an item go along to {}?", self.place(to))),
            About::ShedItem => (Sort::Usual, "Your army cannot carry all its items. Which is buried?".to_owned()),
            About::Victims { own: false } => other(format!("Pick {amount} to target.")),
            About::Victims { own: true } => (Sort::Usual, format!("Pick {amount} of your own units to suffer it.")),
            About::Rollers => (Sort::Usual, format!("Pick {amount} to take part.")),
            About::Benched => (Sort::Usual, format!("Pick {amount} to sit out the roll.")),
            About::Reroll => (Sort::Usual, format!("Pick {amount} to roll again.")),
            About::Use(unit) => (Sort::Usual, format!("How does your {} use it?", board[unit].die)),
            About::NextSai => (Sort::Usual, "Which SAI acts next?".to_owned()),
            About::Doubled => (Sort::Usual, "Whose results are doubled?".to_owned()),
            About::Totals => (Sort::Usual, sharing_question(state)),
            About::EnemyArmy => other("Against whom?".to_owned()),
            About::OwnArmy if matches!(state.steps().last(), Some(Step::GrowEach { .. })) => {
                (Sort::Usual, "Which army goes first? A unit that it promotes can then join another.".to_owned())
            }
            About::OwnArmy => (Sort::Usual, "Which of your armies?".to_owned()),
            About::Colour => other("Which element?".to_owned()),
            About::Attuned => other("Which unit's magic takes that element too?".to_owned()),
            About::Growth(army) => (Sort::Usual, format!("Strengthen your army at {}?", self.place(army.place))),
            About::Raise(army) => (Sort::Usual, format!("Bring back {amount} to {}.", self.place(army.place))),
            About::StandIn(unit) => {
                (Sort::Usual, format!("Your {} is dying. Swap it for a smaller dead unit?", board[unit].die))
            }
            About::Restore => (Sort::Usual, "What comes back from burial?".to_owned()),
            About::Negate => (Sort::Usual, "Do your Frostwings roll against this magic?".to_owned()),
            About::Spell => (Sort::Spell, "Pick a spell.".to_owned()),
            About::SpellTarget => (Sort::SpellTarget, "On what?".to_owned()),
            About::Times(_) => (Sort::SpellTimes, "How many times?".to_owned()),
            About::Dispel => (Sort::Usual, "Which of your units try Dispel Magic against these spells?".to_owned()),
            About::DragonsFirst if ask.topic.source.is_some() => {
                (Sort::Usual, "Which comes first? Each takes whole units, and fire may bury its own.".to_owned())
            }
            About::DragonsFirst => (Sort::Usual, "Dragons threaten several of your armies. Where first?".to_owned()),
            About::Prey(dragon) => (Sort::Usual, format!("Which dragon does the {} attack?", board[dragon].die)),
            About::Dragon => (Sort::Usual, dragon_question(ask.topic.source).to_owned()),
            About::Summon => other("Which dragon comes?".to_owned()),
        }
    }

    fn details(&self, state: &State, ask: &Ask) -> Vec<String> {
        let (board, seat) = (self.board, ask.seat);
        let mut details: Vec<String> = ask.topic.source.and_then(Source::text).map(str::to_owned).into_iter().collect();
        match (ask.topic.about, state.steps().last()) {
            (About::Armies | About::Transfer(_), _) => {
                let armies = board.mustered(seat);
                let army = |(role, dice): (Role, &Vec<_>)| {
                    format!("{role} ({}): {}", roster::points(dice), text::counted(dice))
                };
                details.extend(Role::ALL.into_iter().zip(&armies).map(army));
                details.extend(roster::army_faults(&armies, board[seat].size).into_iter().map(|(_, fault)| fault));
            }
            (About::Spell, Some(Step::Announce(conjuring))) => {
                let spent: u16 = conjuring.castings.iter().map(|casting| casting.bill.points).sum();
                let sort = if conjuring.cantrip { "Cantrip magic" } else { "Magic" };
                details.extend(
                    rolls::colours(&conjuring.purse).map(|colours| format!("{sort}: {colours}. Spent: {spent}.")),
                );
                details.extend(conjuring.castings.iter().map(|casting| format!("✓ {}", self.casting(casting))));
            }
            (About::NextSai, _) => details.extend(sai_order_details(state, ask)),
            (About::Growth(_), _) => {
                let planned = state.draft(seat).filter(|(topic, _)| *topic == ask.topic);
                details.extend(planned.map(|(_, choice)| format!("✓ {}", self.label(state, ask, choice).text)));
            }
            _ => {}
        }
        details
    }

    /// `Frontier`, `my home`, `Ann's home`: short enough for a button.
    fn spot(&self, place: Place, viewer: crate::game::Seat) -> String {
        match place {
            Place::At(terrain) if terrain.owner() == Some(viewer) => "my home".to_owned(),
            Place::At(terrain) => terrain
                .owner()
                .map_or("Frontier".to_owned(), |seat| format!("{}'s home", text::clip(self.name(seat), 14))),
            _ => self.place(place).trim_start_matches("the ").to_owned(),
        }
    }

    fn label(&self, state: &State, ask: &Ask, choice: Choice) -> Label {
        let (board, about) = (self.board, ask.topic.about);
        let spot = |place: Place| self.spot(place, ask.seat);
        let mut label = Label { key: choice.key(), ..Label::default() };
        label.text = match choice {
            Choice::Pass => {
                (label.verbs, label.consequence, label.also) =
                    (&[Verb::Pass], Consequence::Declines, "pass no none done".to_owned());
                match (about, state.steps().last()) {
                    (About::March { .. }, _) => {
                        label.verbs = &[Verb::Pass, Verb::Reserve];
                        "Go to reserve phase"
                    }
                    (About::Spell, Some(Step::Announce(conjuring))) if !conjuring.castings.is_empty() => {
                        (label.verbs, label.consequence) = (&[Verb::Pass], Consequence::Rolls);
                        "Cast these"
                    }
                    (About::Spell, _) => "Cast nothing",
                    (About::Action(_), _) => "No action",
                    (About::Contest(_), _) => "Allow it",
                    (About::CounterAttack { .. }, _) => "Hold back",
                    (About::Destination, _) => "Stay",
                    (About::StandIn(_), _) => "Let it die",
                    (About::Prey(_), _) => "Keep still",
                    (About::Dragon, _) => "Leave it to the army",
                    (About::Growth(_) | About::Luggage(_), _) => "Done",
                    _ => "No",
                }
                .to_owned()
            }
            Choice::Yes => {
                let (text, verbs, weight): (&str, &[Verb], Consequence) = match about {
                    About::Armies => ("Keep these armies", &[], Consequence::Slight),
                    About::Opening => ("Go first", &[], Consequence::Slight),
                    About::Contest(_) => ("Oppose", &[Verb::Maneuver], Consequence::Rolls),
                    About::CounterAttack { .. } => {
                        ("Counter-attack", &[Verb::Melee, Verb::Missile], Consequence::Rolls)
                    }
                    About::Restore => ("Recruit or promote a Dragonkin", &[], Consequence::Slight),
                    _ => ("Roll", &[], Consequence::Rolls),
                };
                (label.verbs, label.consequence, label.also) = (verbs, weight, "yes".to_owned());
                text.to_owned()
            }
            Choice::EndTurn => {
                label.verbs = if about == About::Reserves { &[Verb::Pass, Verb::End] } else { &[Verb::End] };
                label.consequence = Consequence::EndsTurn;
                "End turn".to_owned()
            }
            Choice::Starter(species) => {
                label.note = Some(species.elements().iter().join(" and "));
                species.to_string()
            }
            Choice::Role(role) => format!("Move dice to {role}"),
            Choice::Suggested => "Use a suggested split".to_owned(),
            Choice::Proposal(seat) => format!("Frontier: {}", board[seat].proposal.iter().join("")),
            Choice::Do(place, deed) => self.deed(&mut label, Army { seat: ask.seat, place }, deed),
            Choice::Face(face) => {
                let About::Direction(terrain) = about else { return label };
                label.verbs = &[Verb::Maneuver];
                let way = if face > board[terrain].face { "Up" } else { "Down" };
                if face == 8 {
                    "Up to 8 (capture)".to_owned()
                } else {
                    format!("{way} to {}", self.face(terrain, face))
                }
            }
            Choice::Power(power) => power.to_string(),
            Choice::Reinforce(terrain) | Choice::Retreat(terrain) | Choice::Fly(terrain) => {
                label.verbs = &[Verb::Reserve];
                let verb = match choice {
                    Choice::Reinforce(_) => "Reinforce",
                    Choice::Retreat(_) => "Retreat from",
                    _ => "Air Flight from",
                };
                format!("{verb} {}", spot(Place::At(terrain)))
            }
            Choice::Ride(dragon) => {
                label.verbs = &[Verb::Reserve];
                format!("Ride the {}", board[dragon].die)
            }
            Choice::Place(place)
                if place.terrain().and_then(TerrainId::owner).is_some_and(|owner| owner != ask.seat) =>
            {
                spot(place)
            }
            Choice::Place(place) => text::capitalized(&spot(place)),
            Choice::Army(army) => {
                label.note = Some(format!("{} health", board.health(board.units(army))));
                label.consequence =
                    if matches!(about, About::Target(..)) { Consequence::Rolls } else { Consequence::Slight };
                label.also = self.name(army.seat).to_owned();
                let whose = if army.seat == ask.seat {
                    "My".to_owned()
                } else {
                    format!("{}'s", text::clip(self.name(army.seat), 14))
                };
                match army.place {
                    Place::At(terrain) if terrain.owner() == Some(army.seat) && army.seat != ask.seat => {
                        format!("{whose} army at their home")
                    }
                    Place::At(_) => format!("{whose} army at {}", spot(army.place)),
                    place => format!("{whose} {}", spot(place)),
                }
            }
            Choice::Piece(piece) => self.piece(&mut label, state, ask, piece),
            Choice::Swap(leaving, joining) => {
                let text = format!("{} → {}", board[leaving].die, board[joining].die);
                match telling_face(state, ask, leaving) {
                    Some(face) => format!("{text} (rolled {face})"),
                    None => text,
                }
            }
            Choice::Dragon(dragon) => format!(
                "{} ({}'s, {})",
                board[dragon].die,
                text::clip(self.name(board[dragon].owner), 14),
                spot(board[dragon].place)
            ),
            Choice::Minor(minor) => board[minor].die.to_string(),
            Choice::Kind(kind) => format!("{kind:?}"),
            Choice::Element(element) => format!("{element:?}"),
            Choice::Spell(spell) => {
                (label.verbs, label.note) = (&[Verb::Magic], Some(spell.text.clone()));
                format!(
                    "{spell} ({} {})",
                    spell.cost,
                    spell.element.map_or("any".to_owned(), |element| element.to_string())
                )
            }
            Choice::Number(times) => {
                format!("×{times} (costs {})", if let About::Times(spell) = about { spell.cost * times } else { 0 })
            }
            Choice::Use(chosen) => use_text(&mut label, state, about, chosen).unwrap_or_default(),
            Choice::Sai { sai, together: true } => format!("{sai}, all together"),
            Choice::Sai { sai, together: false } => match &waiting_copies(state, sai)[..] {
                [] | [_] => sai.to_string(),
                xs if xs.iter().all_equal() => format!("One {sai}"),
                [x, ..] => format!("One {sai} of {x}"),
            },
            Choice::OneSai { sai, x } => format!("One {sai} of {x}"),
            Choice::Totals(totals) => {
                state.rolls().last().map(|roll| rolls::amounts(totals, roll.purpose.kinds())).unwrap_or_default()
            }
        };

        label
    }

    /// A choice whose odds are past the budget goes without them.
    fn odds(&self, state: &State, ask: &Ask, choice: Choice, budget: &Budget) -> Option<String> {
        let (board, own) = (self.board, |place: Place| Army { seat: ask.seat, place });
        let damage = |attack: Roll| Some(format!("~{:.1} damage", board.damage_chances(&attack, budget)?.mean()));
        match (ask.topic.about, choice) {
            (_, Choice::Totals(totals)) => outcome_of_sharing(state, ask, totals),
            (_, Choice::Do(_, Deed::March)) => Some("Mire rolls first".to_owned()),
            (_, Choice::Do(place, Deed::Maneuver)) if board.facing(own(place)).next().is_some() => {
                Some(format!("{} to win", text::percent(board.maneuver_chance(own(place), budget)?)))
            }
            (_, Choice::Do(place, Deed::Act(kind @ (Kind::Melee | Kind::Missile)))) => {
                let foe = board.targets(own(place), kind).into_iter().exactly_one().ok()?;
                damage(Roll::attack(board, own(place), foe, kind))
            }
            (About::Target(army, kind), Choice::Army(foe)) => damage(Roll::attack(board, army, foe, kind)),
            (About::Contest(marcher), Choice::Yes) => {
                Some(format!("{} to stop it", text::percent(1.0 - board.maneuver_chance(marcher, budget)?)))
            }
            (About::CounterAttack { army, foe }, Choice::Yes) if ask.topic.source.is_none() => {
                damage(Roll::counter_attack(army, foe, Kind::Melee))
            }
            _ => None,
        }
    }

    fn deed(&self, label: &mut Label, army: Army, deed: Deed) -> String {
        let spot = self.spot(army.place, army.seat);
        let (verb, verbs): (String, &[Verb]) = match deed {
            Deed::Maneuver if self.board.power_of(army).is_some() => {
                ("Give up the capture at".to_owned(), &[Verb::Maneuver])
            }
            Deed::March => ("March at".to_owned(), self.mired_verbs(army)),
            Deed::Maneuver => ("Maneuver at".to_owned(), &[Verb::Maneuver]),
            Deed::Act(Kind::Melee) => ("Melee at".to_owned(), &[Verb::Melee]),
            Deed::Act(Kind::Missile) => ("Missile from".to_owned(), &[Verb::Missile]),
            Deed::Act(_) => ("Magic from".to_owned(), &[Verb::Magic]),
            Deed::BringMinor => ("Minor terrain at".to_owned(), &[]),
            Deed::RerollMinor => ("Reroll minor at".to_owned(), &[]),
            Deed::BuryMinor => ("Bury minor at".to_owned(), &[]),
            Deed::Charge(kind) => (format!("{} at", Source::from(Deed::charge_ability(kind))), &[]),
        };
        let rolls = matches!(deed, Deed::March | Deed::Act(_) | Deed::RerollMinor | Deed::BringMinor)
            || (deed == Deed::Maneuver && self.board.facing(army).next().is_some());
        (label.verbs, label.consequence) = (verbs, if rolls { Consequence::Rolls } else { Consequence::Slight });
        if let Some(terrain) = army.place.terrain() {
            let role =
                terrain.owner().map_or("campaign", |owner| if owner == army.seat { "own" } else { "horde enemy" });
            label.also =
                format!("{role} {} {}", self.board[terrain].die, terrain.owner().map_or("", |owner| self.name(owner)));
        }
        if deed == Deed::March {
            label.note = Some("Then choose its maneuver and action".to_owned());
            label.also = format!("{} {}", label.also, label.verbs.iter().join(" "));
            // Format 1 offered the deeds themselves here.
            let deeds = self.board.actions(army).iter().map(Deed::Act).chain([Deed::Maneuver]);
            label.former_keys = deeds.map(|deed| Choice::Do(army.place, deed).key()).collect();
        }
        format!("{verb} {spot}")
    }

    /// The commands that start a mired army's march.
    fn mired_verbs(&self, army: Army) -> &'static [Verb] {
        match self.board.actions(army).iter().exactly_one() {
            Ok(Kind::Melee) => &[Verb::Maneuver, Verb::Melee],
            Ok(Kind::Missile) => &[Verb::Maneuver, Verb::Missile],
            Ok(_) => &[Verb::Maneuver, Verb::Magic],
            Err(_) => &[Verb::Maneuver, Verb::Melee, Verb::Missile, Verb::Magic],
        }
    }

    fn piece(&self, label: &mut Label, state: &State, ask: &Ask, piece: PieceId) -> String {
        let board = self.board;
        let (die, army) = (board[piece].die, board.army_of(piece));
        label.note = Some(if die.is_item() {
            format!("{} item", die.size)
        } else {
            format!("{} health, {}", die.health, die.class)
        });
        let scattered =
            ask.offers.iter().filter_map(|offer| offer.choice.piece()).any(|other| board.army_of(other) != army);
        let shows_face = matches!(ask.topic.about, About::Reroll | About::Attuned | About::Doubled)
            || matches!(state.steps().last(), Some(Step::Resolve(parts)) if parts.iter().any(|part| matches!(part.effect, Effect::Delayed(_))));
        let face_of = |piece: PieceId| {
            let throws = state.rolls().last().into_iter().flat_map(|roll| &roll.throws);
            throws.filter(|throw| throw.piece == piece.0).last().map(Throw::shown)
        };
        let face = if shows_face { face_of(piece) } else { telling_face(state, ask, piece) };
        let is_named = matches!(state.steps().last(), Some(Step::Announce(conjuring)) if conjuring.names(piece));
        let has_twin = offered_units(ask).any(|other| other != piece && board[other] == board[piece]);
        let owner =
            if army.seat == ask.seat { String::new() } else { format!("{}, ", text::clip(self.name(army.seat), 14)) };
        match (face, ask.topic.about) {
            (Some(face), _) => format!("{die} ({face})"),
            _ if is_named && has_twin => format!("Targeted {die}"),
            (_, About::Growth(_)) => format!("Recruit {die}"),
            _ if scattered => format!("{die} ({owner}{})", self.spot(army.place, ask.seat)),
            _ => die.to_string(),
        }
    }
}

fn offered_units(ask: &Ask) -> impl Iterator<Item = PieceId> {
    ask.offers.iter().filter_map(|offer| match offer.choice {
        Choice::Swap(leaving, _) => Some(leaving),
        choice => choice.piece(),
    })
}

/// The face that a die shows in a roll still to be counted, where a twin that is on offer shows another.
fn telling_face(state: &State, ask: &Ask, piece: PieceId) -> Option<Face> {
    let roll = state.rolls().last().filter(|roll| !roll.counted)?;
    let face_of = |piece: PieceId| roll.throws.iter().rfind(|throw| throw.piece == piece.0).map(Throw::shown);
    let differs = |other: PieceId| state.board[other] == state.board[piece] && face_of(other) != face_of(piece);
    if offered_units(ask).any(differs) { face_of(piece) } else { None }
}

fn sharing_question(state: &State) -> String {
    match state.rolls().last().map_or(0, |roll| roll.threat) {
        0 => "Share out your results.".to_owned(),
        threat => format!("Share out your results. You face {threat} damage."),
    }
}

/// What a way of sharing brings about, where the ways on offer differ in that.
fn outcome_of_sharing(state: &State, ask: &Ask, totals: ByKind<u16>) -> Option<String> {
    let roll = state.rolls().last()?;
    let outcome = |totals: ByKind<u16>| match (roll.purpose, state.slain_by(&totals)) {
        (Purpose::AnswerTide, _) if totals[Kind::Maneuver] >= roll.threat => "holds the terrain".to_owned(),
        (Purpose::AnswerTide, _) => "lets the terrain drop".to_owned(),
        (_, 0) => "slays none".to_owned(),
        (_, slain) => format!("slays {slain}"),
    };
    let differs = |choice: Choice| matches!(choice, Choice::Totals(other) if outcome(other) != outcome(totals));
    ask.offers.iter().any(|offer| differs(offer.choice)).then(|| outcome(totals))
}

fn dragon_question(source: Option<Source>) -> &'static str {
    let Some(Source::Sai(sai)) = source else { return "Which dragon?" };
    match mastery(sai) {
        Some(Mastery::Slay) => "Which dragon do you slay?",
        Some(Mastery::Tame) => "Which dragon do you tame?",
        Some(Mastery::Control) => "Which dragon do you control?",
        None => "Which dragon?",
    }
}

/// What each SAI on offer does, and what becomes of the others.
fn sai_order_details(state: &State, ask: &Ask) -> Vec<String> {
    let sais = ask.offers.iter().filter_map(|offer| match offer.choice {
        Choice::Sai { sai, .. } | Choice::OneSai { sai, .. } => Some(sai),
        _ => None,
    });
    let mut details = vec!["The rest follow, and find only what it leaves.".to_owned()];
    for sai in sais.unique() {
        let (xs, text) = (waiting_copies(state, sai), Source::Sai(sai).text().unwrap_or_default());
        let x = match xs[..] {
            [x] => format!("X is {x}"),
            _ => format!("X is {} together, or {} apart", xs.iter().sum::<u16>(), text::listed(&xs, "and")),
        };
        details.push(format!("{sai} ({x}): {text}"));
    }
    details
}

/// The X of each copy of an SAI that waits for its turn.
fn waiting_copies(state: &State, sai: SaiId) -> Vec<u16> {
    let waiting = state.rolls().last().into_iter().flat_map(|roll| roll.pending.iter().chain(&roll.delayed));
    waiting.filter(|pending| pending.sai == sai).map(|pending| pending.x).collect()
}

fn use_text(label: &mut Label, state: &State, about: About, chosen: Use) -> Option<String> {
    let (About::Use(piece), roll) = (about, state.rolls().last()?) else { return None };
    let situation = state.board.situation(roll);
    let throw = roll.throws.iter().find(|throw| throw.piece == piece.0 && situation.awaits_choice(throw))?;
    let (place, Way { x, effects, .. }) = situation.uses(throw).into_iter().find_position(|way| way.name == chosen)?;
    label.former_keys.push(keys::tagged("branch", place));
    let describe = |effect: &Effect| match *effect {
        Effect::Results(kinds) | Effect::AnyOf(kinds) => kinds.iter().map(|kind| rolls::amount(x, kind)).join(", "),
        Effect::Reroll => "roll again".to_owned(),
        Effect::Raise => format!("Bring back {x} health"),
        Effect::DoubleUnit(kind) => format!("Double a unit's {kind}"),
        Effect::StrikeBack => "strike back".to_owned(),
        Effect::Wayfare | Effect::Carry => "Travel".to_owned(),
        Effect::Id => format!("An ID worth {x}"),
        _ => "its effect".to_owned(),
    };
    Some(text::capitalized(&effects.iter().map(describe).join(" and ")))
}
