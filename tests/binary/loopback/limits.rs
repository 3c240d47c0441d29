//! The limits that Discord puts on messages and commands.

use std::collections::HashSet;

use serde_json::Value;

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn length(value: &Value) -> usize {
    value.as_str().map_or(0, |text| text.chars().count())
}

pub fn components(message: &Value) -> impl Iterator<Item = &Value> {
    items(&message["components"]).iter().flat_map(|row| items(&row["components"]))
}

pub fn broken(message: &Value) -> Vec<&'static str> {
    let mut broken = Vec::new();
    let mut require = |holds: bool, rule| broken.extend((!holds).then_some(rule));
    require(length(&message["content"]) <= 2000 && length(&message["nonce"]) <= 25, "content or nonce");
    require(
        message.get("content").is_none()
            || items(&message["allowed_mentions"]["parse"]).is_empty() && message["allowed_mentions"].is_object(),
        "mentions are open",
    );
    require(message["content"] != "" || !items(&message["embeds"]).is_empty(), "empty");
    let mut total = 0;
    for embed in items(&message["embeds"]) {
        let fields = items(&embed["fields"]);
        require(length(&embed["title"]) <= 256 && length(&embed["description"]) <= 4096 && fields.len() <= 25, "embed");
        require(
            fields.iter().all(|field| length(&field["name"]) <= 256 && (1..=1024).contains(&length(&field["value"]))),
            "field",
        );
        total += length(&embed["title"]) + length(&embed["description"]) + length(&embed["footer"]["text"]);
        total += fields.iter().map(|field| length(&field["name"]) + length(&field["value"])).sum::<usize>();
    }
    require(total <= 6000, "embeds in all");
    let rows = items(&message["components"]);
    require(rows.len() <= 5 && rows.iter().all(|row| (1..=5).contains(&items(&row["components"]).len())), "rows");
    let mut ids = HashSet::new();
    for item in components(message) {
        require(
            (1..=100).contains(&length(&item["custom_id"])) && ids.insert(item["custom_id"].to_string()),
            "custom_id",
        );
        require(item["type"] != 2 || (1..=80).contains(&length(&item["label"])), "button label");
        let (options, mut values) = (items(&item["options"]), HashSet::new());
        require(
            item["type"] != 3
                || ((1..=25).contains(&options.len()) && item["max_values"].as_u64() <= Some(options.len() as u64)),
            "options",
        );
        let fits = |option: &Value| {
            ["label", "value"].iter().all(|key| (1..=100).contains(&length(&option[key])))
                && length(&option["description"]) <= 100
        };
        require(options.iter().all(|option| fits(option) && values.insert(option["value"].to_string())), "option");
    }
    require(items(&message["choices"]).len() <= 25, "autocomplete");
    broken
}

pub fn broken_command(command: &Value) -> Vec<String> {
    let options = items(&command["options"]);
    let fits = (1..=32).contains(&length(&command["name"]))
        && (1..=100).contains(&length(&command["description"]))
        && options.len() <= 25;
    let in_order = options.is_sorted_by_key(|option| option["required"] != true);
    (!fits || !in_order)
        .then(|| format!("command {}", command["name"]))
        .into_iter()
        .chain(options.iter().flat_map(broken_command))
        .collect()
}
