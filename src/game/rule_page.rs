//! A page of a smaller game's rules.

use serde::Deserialize;

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RulePage {
    /// Buttons and logs know it by this.
    pub key: String,
    pub name: String,
    /// Other names, which weigh more than its lines in a search.
    pub also: Vec<String>,
    pub lines: Vec<String>,
}

impl RulePage {
    /// For a file that is built in.
    pub fn read_all(file: &str) -> Vec<Self> {
        #[derive(Deserialize)]
        struct PageFile {
            page: Vec<RulePage>,
        }
        toml::from_str::<PageFile>(file).unwrap_or_else(|fault| panic!("the built-in rules are broken: {fault}")).page
    }
}
