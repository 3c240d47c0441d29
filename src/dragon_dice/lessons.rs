//! What a first game explains, once, as each sort of question comes up.

pub(super) fn lesson(sort: &str) -> Option<&'static str> {
    Some(match sort {
        "force" => {
            "You win by capturing two of the three terrains, or by killing every enemy unit. Any starter will do."
        }
        "armies" => "Home guards your own terrain, Campaign starts at the Frontier, and Horde raids the enemy's home.",
        "opening" => "Going first is a tempo. A Frontier of your own elements helps your abilities and your magic.",
        "march" => {
            "A turn begins with old spells ending, captured terrains giving their gifts, and dragons attacking. Then two different armies march. Each may maneuver, then take the action that its terrain shows."
        }
        "direction" => "Face 8 captures a terrain. Turn it up where you are stronger, and down where you are not.",
        "action" => {
            "Melee hits an army at this terrain, which may hit back. Missiles reach the next terrain, and get no reply. Magic buys spells."
        }
        "contest" => "If you oppose, both armies roll for maneuvers, and the marcher wins a tie. It costs you nothing.",
        "counter" => "After a melee attack, the survivors may strike back once.",
        "casualties" => "You pick your own dead, and must cover as much of the damage as whole units can.",
        "spell" => "List all your spells, then cast them. Magic that you do not spend is lost.",
        "reserves" => "Units change terrain through the reserve: retreat them now, and reinforce with them next turn.",
        _ => return None,
    })
}
