//! JSON that outlives the code that wrote it. Each value names its format, and is upgraded as it is read.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Fault;

/// Raising it asks for one more upgrade from every reader, and needs a file in `migrations/`.
pub const FORMAT: usize = 2;

/// Turns a value of one format into the next.
pub type Upgrade = fn(&mut Value) -> Result<(), Fault>;

/// The first takes format 1 to format 2, and so on.
pub type Upgrades = [Upgrade; FORMAT - 1];

pub const UNCHANGED: Upgrade = |_| Ok(());

#[derive(Deserialize)]
struct Header {
    /// Games of format 1 do not name it.
    format: Option<usize>,
}

#[derive(Serialize)]
struct Headed<'a, T> {
    format: usize,
    #[serde(flatten)]
    value: &'a T,
}

pub fn write<T: Serialize>(value: &T) -> Result<String, Fault> {
    Ok(serde_json::to_string(&Headed { format: FORMAT, value })?)
}

pub fn read<T: DeserializeOwned>(text: &str, upgrades: &Upgrades) -> Result<T, Fault> {
    match serde_json::from_str::<Header>(text)?.format.unwrap_or(1) {
        FORMAT => Ok(serde_json::from_str(text)?),
        format @ 1..FORMAT => {
            let mut value = Value::Object(serde_json::from_str(text)?);
            for (from, upgrade) in (1..).zip(upgrades).skip(format - 1) {
                upgrade(&mut value).map_err(|fault| fault.within(format_args!("upgrading format {from}")))?;
            }
            Ok(serde_json::from_value(value)?)
        }
        format => Err(Fault::new(format!("it is in format {format}, and this version reads 1 to {FORMAT}"))),
    }
}

/// A table's settings, which are its game's own business.
pub fn settings<T: DeserializeOwned>(stored: &Value) -> Result<T, Fault> {
    T::deserialize(stored).map_err(|error| Fault::from(error).within("the table's settings"))
}

/// For an upgrade: the objects in a list. Anything else is left for the typed reading to refuse.
pub fn objects_in<'a>(value: &'a mut Value, field: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    value.get_mut(field).and_then(Value::as_array_mut).into_iter().flatten().filter(|item| item.is_object())
}
