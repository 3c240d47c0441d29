//! Telling Discord the slash commands, when they have changed.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use poise::serenity_prelude::{Command, CreateCommand, CurrentApplicationInfo, InstallationContext};
use sha2::{Digest, Sha256};

use super::bot::Bot;
use super::calls::{Failure, attempt};
use super::commands;
use super::starting::insist;

const FIRST_WAIT: Duration = Duration::from_mins(1);
const LONGEST_WAIT: Duration = Duration::from_hours(1);

pub(super) fn allows_user_install(application: &CurrentApplicationInfo) -> bool {
    application.integration_types_config.contains_key(&InstallationContext::User)
}

pub(super) fn definitions(application: &CurrentApplicationInfo) -> Vec<CreateCommand> {
    poise::builtins::create_application_commands(&commands::all(allows_user_install(application)))
}

/// Discord gives commands back in a form of its own, so they are not compared. It changes a version when anyone changes its command.
pub(super) fn fingerprint(definitions: &[CreateCommand], registered: &[Command]) -> String {
    let versions = registered.iter().map(|command| format!("{}.{}", command.id, command.version)).sorted().join(" ");
    hex::encode(Sha256::digest(format!("{} {versions}", serde_json::json!(definitions))))
}

/// It fails only if the bot would have no commands at all.
pub(super) async fn register(bot: &Arc<Bot>, application: &CurrentApplicationInfo) -> Result<(), String> {
    let definitions = definitions(application);
    let noted = bot.quickly(|bot| bot.store.registered_commands()).await.flatten();
    let exist = match attempt(bot.direct.get_global_commands()).await {
        Ok(registered) => {
            let (exist, are_current) = (!registered.is_empty(), noted == Some(fingerprint(&definitions, &registered)));
            bot.symbols.learn_commands(registered);
            if are_current {
                return Ok(());
            }
            exist
        }
        Err(_) => noted.is_some(),
    };
    if !exist {
        return insist("register the commands", || overwrite(bot, &definitions)).await;
    }
    if let Err(failure) = overwrite(bot, &definitions).await {
        tokio::spawn(keep_trying(bot.clone(), definitions, failure));
    }
    Ok(())
}

async fn overwrite(bot: &Arc<Bot>, definitions: &[CreateCommand]) -> Result<(), Failure> {
    let registered = attempt(bot.direct.create_global_commands(&definitions)).await?;
    let hash = fingerprint(definitions, &registered);
    bot.symbols.learn_commands(registered);
    bot.quickly(move |bot| bot.store.note_registered_commands(&hash)).await;
    Ok(())
}

async fn keep_trying(bot: Arc<Bot>, definitions: Vec<CreateCommand>, mut failure: Failure) {
    let mut wait = FIRST_WAIT;
    loop {
        tracing::warn!(%failure, "the commands could not be registered, so those that Discord has stay for now");
        tokio::time::sleep(wait).await;
        wait = LONGEST_WAIT.min(wait * 2);
        match overwrite(&bot, &definitions).await {
            Ok(()) => return,
            Err(again) => failure = again,
        }
    }
}
