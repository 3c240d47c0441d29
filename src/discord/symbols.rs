//! The ids by which a message shows a face as an emoji, or a command as a link. They differ for each host.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use poise::serenity_prelude::{Command, CommandId, CreateAttachment, EmojiId, Http};
use serde_json::json;

use super::calls::{Failure, attempt};
use super::lanes::Lane;
use super::raster;
use crate::game::ShownFace;

const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_hours(1);

#[derive(Clone, Default)]
pub(super) struct Symbols {
    emojis: HashMap<String, EmojiId>,
    commands: HashMap<String, CommandId>,
}

impl Symbols {
    pub fn face(&self, face: ShownFace) -> Option<String> {
        let name = face.name();
        self.emojis.get(&name).map(|id| format!("<:{name}:{id}>"))
    }

    pub fn command(&self, name: &str) -> Option<String> {
        self.commands.get(name.split(' ').next()?).map(|id| format!("</{name}:{id}>"))
    }
}

/// Those that are known so far. Words stand in for the rest.
#[derive(Default)]
pub(super) struct KnownSymbols(RwLock<Arc<Symbols>>);

impl KnownSymbols {
    pub fn now(&self) -> Arc<Symbols> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn change(&self, change: impl FnOnce(&mut Symbols)) {
        change(Arc::make_mut(&mut self.0.write().unwrap_or_else(PoisonError::into_inner)));
    }

    pub fn learn_commands(&self, commands: Vec<Command>) {
        self.change(|symbols| {
            symbols.commands = commands.into_iter().map(|command| (command.name, command.id)).collect();
        });
    }

    /// Goes on until every face has its emoji.
    pub async fn upload_faces(&self, http: &Http, lane: &Lane) {
        let mut wait = FIRST_WAIT;
        while let Err(failure) = self.upload_missing(http, lane).await {
            tracing::warn!(%failure, "the dice's emojis are not all uploaded, so words stand in");
            wait = if failure.may_pass() { LONGEST_WAIT.min(wait * 2) } else { LONGEST_WAIT };
            tokio::time::sleep(wait).await;
        }
    }

    async fn upload_missing(&self, http: &Http, lane: &Lane) -> Result<(), Failure> {
        // A failed upload may have arrived, so each try begins by looking.
        let uploaded = attempt(http.get_application_emojis()).await?;
        self.change(|symbols| symbols.emojis = uploaded.into_iter().map(|emoji| (emoji.name, emoji.id)).collect());
        let known = self.now();
        for face in ShownFace::all().filter(|&face| known.face(face).is_none()) {
            let Ok(Some(png)) = lane.run(move || raster::png(&face.drawing())).await else { continue };
            let image = CreateAttachment::bytes(png, "face.png").to_base64();
            let emoji = attempt(http.create_application_emoji(&json!({ "name": face.name(), "image": image }))).await?;
            self.change(|symbols| _ = symbols.emojis.insert(emoji.name, emoji.id));
        }
        Ok(())
    }
}
