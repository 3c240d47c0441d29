//! Standing orders: whose turn they answer in, and what stored ones come to.

use dragon_dice_bot::dragon_dice::rules::Step;
use dragon_dice_bot::game::{Game, Order, OrderChange, Ordered, Orders, Setting};
use serde_json::{Value, json};

use crate::staging::{Staged, staged, staged_at};

fn stored(orders: &Value) -> Orders {
    serde_json::from_value(orders.clone()).unwrap()
}

fn only(order: Order, setting: Setting) -> Orders {
    let mut orders = Orders::default();
    orders.apply(&[OrderChange::Set(order, setting)]);
    orders
}

fn answers(game: &Staged, orders: &Orders) -> bool {
    matches!(game.state.by_orders(game.seat(), orders), Ordered::Answer(_))
}

/// Ann's City offers her a promotion as her turn begins.
fn own_promotion() -> Staged {
    let position = "A home: 8 held by A; A at home: Trickster; A dead: Cutthroat; B at home: Troll";
    staged_at(2, position, vec![Step::BeginTurn])
}

/// A Thug's 1 melee costs Bo a unit in Ann's turn.
fn casualties_in_anothers_turn() -> Staged {
    let mut game = staged("A at frontier: Thug; B at frontier: Thug, Trickster");
    game.say("melee");
    game
}

/// Bo's Troll survives, and its 4 melee cost Ann units in her own turn.
fn own_casualties() -> Staged {
    let mut game = staged("A at frontier: Thug, 5 Trickster; B at frontier: Troll");
    game.say("melee > counter");
    game
}

#[test]
fn fast_play_answers_in_other_players_turns_only() {
    let games = [casualties_in_anothers_turn(), own_casualties(), own_promotion()];
    assert!(games[..2].iter().all(|game| game.text().contains("health to lose")) && games[2].text().contains("City"));
    assert_eq!(games.each_ref().map(|game| answers(game, &Orders::fast_play())), [true, false, false]);
}

#[test]
fn each_switch_answers_its_own_questions_in_the_turns_that_it_says() {
    let game = own_promotion();
    assert!(answers(&game, &only(Order::Promotions, Setting::Usual)));
    for (order, setting) in
        [(Order::Promotions, Setting::Theirs), (Order::Sais, Setting::Usual), (Order::Cantrips, Setting::Usual)]
    {
        assert!(!answers(&game, &only(order, setting)), "{order}");
    }
    let mut orders = Orders::fast_play();
    orders.apply(&OrderChange::always(Order::Casualties, Setting::Smallest));
    assert!(answers(&own_casualties(), &orders));
}

#[test]
fn stored_fast_play_becomes_todays_and_other_orders_keep_their_meaning() {
    let mut former = json!({ "contest": "always", "counter": "always", "casualties": "strongest", "usual": "usual", "safety": "ask" });
    let converted = stored(&former);
    assert!(converted.were_converted && converted.settings == Orders::fast_play().settings);
    assert_eq!(stored(&json!(converted)), converted);
    assert!(!stored(&json!(Orders::fast_play())).were_converted);

    former["counter"] = json!("never");
    let kept = stored(&former);
    assert!(!kept.were_converted && answers(&own_promotion(), &kept) && answers(&own_casualties(), &kept));
    assert_eq!(kept.setting(Order::Cantrips), Setting::Theirs);
    let at_one_table = converted.overridden_by(&stored(&json!({ "casualties": "smallest" })));
    assert!(answers(&own_casualties(), &at_one_table));
}
