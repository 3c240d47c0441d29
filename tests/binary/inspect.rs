//! The Inspect button, and the private message that it opens.

use crate::loopback::Discord;

#[test]
fn anyone_can_inspect_an_army_in_private_and_the_game_stays_as_it_was() {
    let discord = Discord::new();
    discord.begin("");
    let (prompt, before) = (discord.prompt().unwrap().1, discord.saved_game());
    assert!(discord.press_on(5, &prompt, "Inspect").contains("Average rolls"));
    let opened = discord.last();
    assert!(opened.only_for == Some(5) && opened.files[0].starts_with(b"\x89PNG"));

    let posts = discord.world().messages.len();
    assert!(discord.press_on(5, &opened, "player2's army").contains("health of Dwarves"));
    assert_eq!(discord.world().messages.len(), posts);
    let list = opened.choices().remove(0).1;
    assert!(discord.press_id(5, &opened, &list, &["1/dead".to_owned()]).contains("no longer there"));
    assert!(discord.press_on(5, &discord.message(opened.id), "Goblins").contains("Elements: death and earth"));
    assert!(discord.press_on(5, &discord.message(opened.id), "player2's army").contains("health of Dwarves"));
    assert_eq!((discord.saved_game(), discord.prompt().unwrap().1.id), (before, prompt.id));

    discord.slash(5, "/board");
    assert!(discord.last().offers("Inspect"));
}

#[test]
fn a_starter_can_be_inspected_before_it_is_picked_and_a_split_only_by_its_owner() {
    let discord = Discord::new();
    discord.slash(1, "/setup");
    discord.slash(2, "/join roster:dwarves");
    // The question follows the board, in a message of its own.
    let board = |user: u64| {
        discord.slash(user, "/board");
        discord.wait("the question", |world| world.messages.last().unwrap().offers("Inspect"));
        discord.last()
    };
    assert!(discord.press_on(1, &board(1), "Inspect").contains("Amazons starter"));

    let split = board(2);
    assert!(discord.press_on(2, &split, "Inspect").contains("player2's Home army"));
    let armies = discord.last();
    assert!(armies.id != split.id && discord.message(split.id).offers("Inspect"));
    assert!(discord.press_on(5, &armies, "player2's Horde army").contains("nothing for you to inspect"));
}
