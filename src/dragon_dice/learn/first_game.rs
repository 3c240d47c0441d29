//! What a first game explains, once, as each sort of question comes up.

use crate::game::Sort;

pub fn lesson(sort: Sort) -> Option<&'static str> {
    Some(match sort {
        Sort::Force => "You win by holding two terrains at once, or by killing every enemy unit. Any starter will do.",
        Sort::Armies => {
            "Home guards your own terrain, Campaign starts at the Frontier, and Horde raids the enemy's home. Fast play, if you want it, lets me answer for you in the other side's turns."
        }
        Sort::Opening => {
            "Whoever goes first has the first chance to capture. A Frontier of your own elements helps your abilities and your magic, and its numbers are the faces that show each action."
        }
        Sort::March => {
            "A turn begins with old spells ending, captured terrains giving their gifts, and dragons attacking. Then two different armies march. Each may maneuver, then take the action that its terrain shows. Each army has a row: ▲ and ▼ maneuver to that face, with the chance to win, and ~ is an action's average. A reserve can march too, but only for an action, such as a few spells."
        }
        Sort::Direction => "Face 8 captures a terrain. Turn it up where you are stronger, and down where you are not.",
        Sort::Action => {
            "Melee hits an army at this terrain, which may hit back. Missiles reach the next terrain, and get no reply. Magic buys spells."
        }
        Sort::Contest => {
            "If you oppose, both armies roll for maneuvers, and the marcher wins a tie. It costs you nothing. Always and Never answer for you from now on, until you change that with /orders."
        }
        Sort::Counter => "After a melee attack, the survivors may strike back once.",
        Sort::Casualties => "You pick your own dead, and must cover as much of the damage as whole units can.",
        Sort::Spell => {
            "List all your spells, then cast them: +1 buys one again, and ✕ takes it off. Magic that you do not spend is lost."
        }
        Sort::Reserves => {
            "Units change terrain through the reserve: retreat them now, and reinforce with them next turn."
        }
        _ => return None,
    })
}
