//! Each machine says once a second that it is there.
//!
//! This is for people, and for how many jobs are posted ahead. No job is handed out by it.

use std::time::Duration;

use arena_text::excerpt;
use async_nats::Client;
use futures_util::{Stream, StreamExt};
use serde::{Deserialize, Serialize};

use crate::Fallible;
use crate::version::Version;

pub(crate) const INTERVAL: Duration = Duration::from_secs(1);
pub(crate) const WORKERS: &str = "arena.present.workers";
pub(crate) const COORDINATORS: &str = "arena.present.coordinators";

/// Every release must be able to read every other's, to say why they cannot work together.
#[derive(Serialize, Deserialize)]
pub(crate) struct Presence {
    pub name: String,
    /// Tells apart two that were given one name.
    pub instance: u32,
    /// Bouts that it plays at once.
    pub threads: u16,
    pub version: Version,
}

impl Presence {
    /// Without a `name`, it goes by its machine's and its process's.
    pub(crate) fn new(name: Option<String>, threads: u16) -> Self {
        let name = name.unwrap_or_else(|| {
            let machine = sysinfo::System::host_name().unwrap_or_default();
            format!("{machine}/{}", std::process::id())
        });
        Self { name, instance: getrandom::u32().unwrap_or(0), threads, version: Version::ours() }
    }

    pub(crate) fn announce(
        &self,
        client: Client,
        subject: &'static str,
    ) -> impl Future<Output = ()> + use<> {
        let payload = serde_json::to_vec(self).expect("a presence serialises");
        async move {
            loop {
                let _ = client.publish(subject, payload.clone().into()).await;
                tokio::time::sleep(INTERVAL).await;
            }
        }
    }

    /// Those on `subject` that can be read, with names that are safe to print.
    pub(crate) async fn listen(
        client: Client,
        subject: &'static str,
    ) -> Fallible<impl Stream<Item = Self> + Unpin + use<>> {
        Ok(client.subscribe(subject).await?.filter_map(|message| {
            let presence = serde_json::from_slice::<Self>(&message.payload).ok();
            std::future::ready(presence.map(|it| Self { name: safe_name(&it.name), ..it }))
        }))
    }
}

pub(crate) fn safe_name(name: &str) -> String {
    excerpt(name.replace(['\n', '\t'], " "), 60)
}
