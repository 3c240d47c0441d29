//! The commands for whoever runs the bot: `backup`, `restore` and `doctor`.

use std::path::Path;

use itertools::Itertools;
use serde_json::json;

use super::Report;
use crate::config::Config;
use crate::discord::doctor::{self, Finding, Health};
use crate::game::Refusal;
use crate::store;

pub(super) fn backup(config: &Config, file: &Path) -> Result<Report, Refusal> {
    store::backup(&config.database, file).map_err(Refusal::new)?;
    Ok(Report::new(format!("The database is copied to {}.", file.display()), json!({ "file": file.to_string_lossy() })))
}

pub(super) fn restore(config: &Config, file: &Path) -> Result<Report, Refusal> {
    let former = store::restore(&config.database, file).map_err(Refusal::new)?;
    let database = config.database.canonicalize().unwrap_or_else(|_| config.database.clone());
    let kept = match &former {
        Some(former) => format!("The one that was there is now {}.", former.display()),
        None => "There was none there. If the bot keeps its own elsewhere, set DRAGON_DICE_DATABASE and restore again."
            .to_owned(),
    };
    let json =
        json!({ "database": database.to_string_lossy(), "former": former.map(|path| path.display().to_string()) });
    Ok(Report::new(format!("The database {} is restored. {kept}", database.display()), json))
}

pub(super) fn doctor(config: Result<Config, String>) -> Report {
    let findings = doctor::doctor(config);
    let passed = findings.iter().all(|finding| finding.health != Health::Problem);
    let line = |Finding { subject, health, text }: &Finding| format!("{health:<7}  {subject}: {text}");
    Report {
        passed,
        ..Report::new(findings.iter().map(line).join("\n"), json!({ "ok": passed, "findings": findings }))
    }
}
