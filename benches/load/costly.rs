//! The costliest requests that the limits allow, or that are refused only after work.

use itertools::Itertools;

pub const USER: u64 = 8;
pub const CHANNEL: u64 = 300;

pub fn requests() -> Vec<String> {
    let army = "40 Wolf Rider, 40 Pelter, 40 Troll, 40 Leopard Rider, 40 Ambusher";
    let penalties = "Palsy x20, Ash Storm x20, Deluge x20, Dancing Lights x20";
    let misspelt = (0..40).map(|n| format!("2 Leopard Ryder of the {n} marshes")).join("\n");
    let dotted_keys = (0..155).map(|n| format!("k{n}{} = 1", ".a".repeat(64))).join("\n");
    vec![
        format!("/odds kind:dragon army:{army} effects:{penalties}"),
        format!("/roster import file:{misspelt}\n{}", "# a note\n".repeat(25_000)),
        format!("/odds kind:melee army:{army} against:{army} effects:{penalties} captured:true"),
        format!("/flagon setup file:{dotted_keys}"),
        format!("/roll kind:dragon army:{army} effects:{penalties} picture:true"),
        format!("/dungeon setup set:{dotted_keys}"),
        "/odds kind:dragon army:5 Troll, 5 Leopard Rider, 5 Wolf Rider, 15 Thug effects:Palsy x3, Ash Storm x2"
            .to_owned(),
        format!("/roll kind:melee army:{army} effects:{penalties}"),
        format!("/roll kind:save army:{army} picture:true"),
        format!("/roll kind:magic army:{army} effects:{penalties}"),
        "/roster list".to_owned(),
        "/roster new size:120".to_owned(),
        "/mydata".to_owned(),
    ]
}
