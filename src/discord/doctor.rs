//! Checks all that the bot needs, changes nothing, and says how to mend what is wrong.

use std::path::Path;

use poise::serenity_prelude::{CurrentApplicationInfo, Http, InstallationContext};
use serde::Serialize;

use super::calls::{Limiter, attempt, client};
use super::starting::{insist, wait_before_connecting};
use super::{NO_TOKEN, registration};
use crate::config::Config;
use crate::game::{ShownFace, text};
use crate::store::{self, Examination};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Health {
    Ok,
    /// The bot works, but could work better.
    Advice,
    Problem,
    /// An earlier problem is in the way.
    Skipped,
}

#[derive(Serialize)]
pub struct Finding {
    pub subject: &'static str,
    pub health: Health,
    pub text: String,
}

type Verdict = (Health, String);

const SUBJECTS: [&str; 6] = ["config", "database", "token", "install settings", "commands", "emojis"];

/// One finding for each subject.
pub fn doctor(config: Result<Config, String>) -> Vec<Finding> {
    let verdicts = match config {
        Ok(config) => verdicts(&config),
        Err(why) => vec![(Health::Problem, why)],
    };
    let skipped = std::iter::repeat((Health::Skipped, "mend the problem above, and run this again".to_owned()));
    let finding = |(subject, (health, text))| Finding { subject, health, text };
    SUBJECTS.into_iter().zip(verdicts.into_iter().chain(skipped)).map(finding).collect()
}

fn verdicts(config: &Config) -> Vec<Verdict> {
    let examined = store::examine(&config.database);
    let mut verdicts = vec![of_config(config), of_database(&config.database, &examined)];
    let noted = examined.ok().flatten().and_then(|found| found.commands);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    match (&config.token, runtime) {
        (Some(token), Ok(runtime)) => {
            verdicts.extend(runtime.block_on(of_discord(&client(config, token, Limiter::Off), noted)));
        }
        (None, _) => verdicts.push((Health::Problem, NO_TOKEN.to_owned())),
        (_, Err(error)) => verdicts.push((Health::Problem, format!("cannot start: {error}"))),
    }
    verdicts
}

fn of_config(config: &Config) -> Verdict {
    let keys = [("privacy_url", &config.privacy_url), ("contact", &config.contact)];
    let unset: Vec<&str> = keys.into_iter().filter(|(_, value)| value.is_none()).map(|(key, _)| key).collect();
    if !unset.is_empty() {
        let unset = text::listed(unset, "and");
        return (
            Health::Advice,
            format!("Discord requires a privacy policy and a contact. Set {unset} in config.toml"),
        );
    }
    match config.status_address {
        Some(address) if !address.ip().is_loopback() => (
            Health::Advice,
            format!("{address} serves the status with no password. Outside a container, use 127.0.0.1"),
        ),
        _ => (Health::Ok, "every setting can be read".to_owned()),
    }
}

fn of_database(path: &Path, examined: &Result<Option<Examination>, String>) -> Verdict {
    let shown = path.display();
    if let Err(why) = store::check_writable(path) {
        let advice = "Run this as the bot's user, give that user the file and its folder, or set DRAGON_DICE_DATABASE";
        return (Health::Problem, format!("{shown} cannot be written: {why}. {advice}"));
    }
    match examined {
        Err(why) => {
            (Health::Problem, format!("{why}. Check DRAGON_DICE_DATABASE, or use: dragon-dice-bot restore BACKUP"))
        }
        Ok(None) => (
            Health::Advice,
            format!("{shown} does not exist, and the first start makes it. If you have one, set DRAGON_DICE_DATABASE"),
        ),
        Ok(Some(found)) if found.has_wrong_owner => (
            Health::Problem,
            format!("{shown} is root's, but its folder is another user's. Give it to that user with chown"),
        ),
        Ok(Some(found)) if !found.exposed.is_empty() => {
            let files = itertools::join(found.exposed.iter().map(|file| file.display()), " ");
            (Health::Problem, format!("other users can read it. Mend that with: chmod 600 {files}"))
        }
        Ok(Some(found)) if found.stalled_tables > 0 => {
            let tables = text::plural(found.stalled_tables as u64, "table");
            (
                Health::Advice,
                format!("posts are failing at {tables}. The log says why, and they are tried again by themselves"),
            )
        }
        Ok(Some(found)) => {
            let upgrade = if found.needs_upgrade { ". The next start backs it up and upgrades it" } else { "" };
            (
                Health::Ok,
                format!("{shown} is sound, with {}{upgrade}", text::plural(found.open_tables as u64, "open table")),
            )
        }
    }
}

async fn of_discord(http: &Http, noted: Option<String>) -> Vec<Verdict> {
    let application = match insist("reach Discord", || attempt(http.get_current_application_info())).await {
        Ok(application) => application,
        Err(why) => return vec![(Health::Problem, why)],
    };
    http.set_application_id(application.id);
    let verdicts = [
        of_token(http, &application).await,
        Ok(of_install_settings(&application)),
        of_commands(http, &application, noted).await,
        of_emojis(http).await,
    ];
    verdicts.map(|verdict| verdict.unwrap_or_else(|why| (Health::Problem, why))).into()
}

async fn of_token(http: &Http, application: &CurrentApplicationInfo) -> Result<Verdict, String> {
    let gateway = insist("find the gateway", || attempt(http.get_bot_gateway())).await?;
    let (left, wait) = (gateway.session_start_limit.remaining, wait_before_connecting(&gateway).as_secs());
    let whose = format!("it is that of “{}”, with {left} connections left today", application.name);
    Ok(if wait == 0 {
        (Health::Ok, whose)
    } else {
        (
            Health::Advice,
            format!("{whose}. The next start waits {wait} seconds. See in the log why the bot keeps starting"),
        )
    })
}

fn of_install_settings(application: &CurrentApplicationInfo) -> Verdict {
    let kinds = &application.integration_types_config;
    let (health, text) = if !kinds.is_empty() && !kinds.contains_key(&InstallationContext::Guild) {
        (
            Health::Problem,
            "Guild Install is off, so no server can have a table. Turn it on under Installation in the developer portal",
        )
    } else if application.bot_require_code_grant {
        (
            Health::Problem,
            "the invite link will fail. Turn off Requires OAuth2 Code Grant under Bot in the developer portal",
        )
    } else if !registration::allows_user_install(application) {
        (
            Health::Advice,
            "User Install is off, so rolls and look-up work only where the bot is. To change that, turn it on under Installation in the developer portal, and start again",
        )
    } else {
        (Health::Ok, "servers and users can both install it")
    };
    (health, text.to_owned())
}

async fn of_commands(
    http: &Http,
    application: &CurrentApplicationInfo,
    noted: Option<String>,
) -> Result<Verdict, String> {
    let registered = insist("list the commands", || attempt(http.get_global_commands())).await?;
    let mend = "Start the bot, which registers them, and see its log if that fails";
    Ok(if registered.is_empty() {
        (Health::Problem, format!("none is registered. {mend}"))
    } else if noted == Some(registration::fingerprint(&registration::definitions(application), &registered)) {
        (Health::Ok, format!("all {} are registered", registered.len()))
    } else {
        (Health::Problem, format!("those registered are not known to be this version's. {mend}"))
    })
}

async fn of_emojis(http: &Http) -> Result<Verdict, String> {
    let uploaded = insist("list the emojis", || attempt(http.get_application_emojis())).await?;
    let all = ShownFace::all().count();
    let missing = ShownFace::all().filter(|face| uploaded.iter().all(|emoji| emoji.name != face.name())).count();
    Ok(if missing == 0 {
        (Health::Ok, format!("all {all} are uploaded"))
    } else {
        (
            Health::Advice,
            format!(
                "{missing} of {all} are missing, so words stand in. The running bot uploads them, and logs why if it cannot"
            ),
        )
    })
}
