//! Reads an upload to disk as it arrives, within limits of size and time.

use std::path::Path;
use std::sync::PoisonError;
use std::time::Duration;

use arena_host::script_extension;
use arena_store::data::{Lock, Subfolder, Submission, UploadDraft};
use arena_text::excerpt;
use axum::extract::multipart::{Field, MultipartError};
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::header::CONTENT_LENGTH;
use futures_util::StreamExt;
use jiff::Timestamp;
use tokio::task::block_in_place;
use tokio::time::{Instant, timeout_at};

use super::visitor::Visitor;
use crate::app::App;
use crate::contest::secrets;
use crate::contest::submissions::{self, NewSubmission};
use crate::error::{Error, Result};

/// An upload may stall for this long, and each byte then buys back a little time.
const PATIENCE: Duration = Duration::from_secs(15);
const MIN_BYTES_PER_SECOND: u32 = 16 << 10;
/// From one contestant.
const MAX_AT_ONCE: u32 = 4;
/// For the headings of the parts, and those parts that are text.
const MAX_OVERHEAD_BYTES: u64 = 64 << 10;
const MAX_TEXT_BYTES: usize = 1024;

/// Stores an upload for the admission test. Once this returns, no crash can lose it.
pub(super) async fn receive(app: &App, visitor: &Visitor, request: Request) -> Result<Submission> {
    let owner = visitor.user()?.id;
    app.read(|tables| {
        let (now, last) = (Timestamp::now(), tables.submissions_of(Some(owner))?.pop());
        // This may be that form again, which the first sending must not turn into an error.
        let may_repeat = last
            .is_some_and(|it| it.form.is_some() && now.duration_since(it.received).as_secs() < 60);
        if may_repeat {
            Ok(())
        } else {
            submissions::check_may_upload(tables, &app.setup, owner, now).map(drop)
        }
    })?;
    let _place = Place::take(app, owner)?;
    let mut reader = Reader::new(app);
    let parts = reader.read(request).await?;
    // The final waits for this, so an upload that is on time cannot miss it.
    let _receiving = block_in_place(|| app.data.share_lock(Lock::Receiving))?;
    let received = Timestamp::now();

    visitor.check_csrf(&parts.csrf)?;
    let bot = parts.bot.ok_or_else(|| {
        Error::Invalid("the bot's file is empty, or was not sent as the part `bot`".to_owned())
    })?;
    let (module, source) = block_in_place(|| {
        Ok::<_, Error>((bot.seal()?, parts.source.as_ref().map(UploadDraft::seal).transpose()?))
    })?;
    let name = Some(parts.name).filter(|it| !it.trim().is_empty());
    app.write(|tables| {
        let submission = submissions::receive(
            tables,
            &app.setup,
            owner,
            NewSubmission {
                received,
                module,
                source,
                name,
                form: parts.once.as_deref().map(secrets::digest),
            },
        )?;
        app.data.keep(bot, Subfolder::Modules, &submission.module)?;
        if let Some((draft, source)) = parts.source.zip(submission.source.as_ref()) {
            app.data.keep(draft, Subfolder::Sources, source)?;
        }
        tracing::info!(
            submission = submission.id,
            owner,
            blake3 = submission.module.blake3,
            "received an upload"
        );
        Ok(submission)
    })
}

#[derive(Default)]
struct Parts {
    csrf: String,
    once: Option<String>,
    name: String,
    bot: Option<UploadDraft>,
    source: Option<UploadDraft>,
}

struct Reader<'a> {
    app: &'a App,
    module_bytes: u64,
    source_bytes: u64,
    /// When the sender has been too slow.
    deadline: Instant,
}

impl<'a> Reader<'a> {
    fn new(app: &'a App) -> Self {
        let largest_source = app.ruleset.game.source.as_ref().map(|it| it.max_bytes as u64);
        Self {
            app,
            // The admission test explains a source that is a little too long better than this can.
            module_bytes: largest_source
                .map_or(u64::from(app.setup.guards.module_mb) << 20, |it| {
                    it.next_multiple_of(1 << 20) + (1 << 20)
                }),
            source_bytes: u64::from(app.setup.settings.source_mb) << 20,
            deadline: Instant::now() + PATIENCE,
        }
    }

    async fn read(&mut self, request: Request) -> Result<Parts> {
        let max_bytes = self.module_bytes + self.source_bytes + MAX_OVERHEAD_BYTES;
        let declared = request
            .headers()
            .get(CONTENT_LENGTH)
            .and_then(|it| it.to_str().ok()?.parse::<u64>().ok());
        if let Some(bytes) = declared.filter(|&it| it > max_bytes) {
            return Err(Error::TooLarge(format!(
                "the upload is {} MiB, and the limits are {} MiB for the bot and {} MiB for its source",
                bytes >> 20,
                self.module_bytes >> 20,
                self.source_bytes >> 20
            )));
        }
        // The parser holds the heading of a part in memory, however long it is.
        let mut total = 0;
        let request = request.map(|body| {
            axum::body::Body::from_stream(body.into_data_stream().map(move |chunk| {
                total += chunk.as_ref().map_or(0, |it| it.len() as u64);
                if total > 2 * max_bytes {
                    Err(axum::Error::new("it is over the limit"))
                } else {
                    chunk
                }
            }))
        });
        let mut form = Multipart::from_request(request, &()).await.map_err(|_| {
            Error::Invalid(
                "an upload is multipart/form-data, with the file in the part `bot`".to_owned(),
            )
        })?;

        let (mut parts, mut seen) = (Parts::default(), Vec::new());
        while let Some(field) = self.in_time(form.next_field()).await? {
            let name = field.name().unwrap_or_default().to_owned();
            match &*name {
                _ if seen.contains(&name) => {
                    return Err(Error::Invalid(format!("the upload has the part `{name}` twice")));
                }
                "csrf" => parts.csrf = self.text(field).await?,
                "once" => parts.once = Some(self.text(field).await?),
                "name" => parts.name = self.text(field).await?,
                "bot" => {
                    let name = Path::new(field.file_name().unwrap_or_default());
                    let extension =
                        script_extension(name).unwrap_or(self.app.ruleset.game.extension());
                    parts.bot = self.file(field, extension, self.module_bytes, "the bot").await?;
                }
                "source" => {
                    let extension = archive_extension(field.file_name().unwrap_or_default());
                    parts.source = self
                        .file(field, &extension, self.source_bytes, "the source archive")
                        .await?;
                }
                _ => {
                    let name = excerpt(name, 100);
                    return Err(Error::Invalid(format!(
                        "the upload has a part `{name}`; the parts are bot, source and name"
                    )));
                }
            }
            seen.push(name);
        }
        Ok(parts)
    }

    /// `None` if it is empty, as it is from a form in which no file was chosen.
    async fn file(
        &mut self,
        mut field: Field<'_>,
        extension: &str,
        max_bytes: u64,
        what: &str,
    ) -> Result<Option<UploadDraft>> {
        let mut draft = self.app.data.draft(extension)?;
        while let Some(chunk) = self.in_time(field.chunk()).await? {
            if draft.bytes() + chunk.len() as u64 > max_bytes {
                return Err(Error::TooLarge(format!(
                    "{what} is over the limit of {} MiB",
                    max_bytes >> 20
                )));
            }
            block_in_place(|| draft.append(&chunk))?;
            let earned = Duration::from_secs(chunk.len() as u64) / MIN_BYTES_PER_SECOND;
            self.deadline = (self.deadline + earned).min(Instant::now() + PATIENCE);
        }
        Ok(Some(draft).filter(|it| it.bytes() > 0))
    }

    async fn text(&self, mut field: Field<'_>) -> Result<String> {
        let mut bytes = Vec::new();
        while let Some(chunk) = self.in_time(field.chunk()).await? {
            bytes.extend(chunk);
            if bytes.len() > MAX_TEXT_BYTES {
                return Err(Error::TooLarge(format!(
                    "a part that is text is over the limit of {MAX_TEXT_BYTES} bytes"
                )));
            }
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    async fn in_time<T>(&self, step: impl Future<Output = Result<T, MultipartError>>) -> Result<T> {
        let outcome = timeout_at(self.deadline, step).await.map_err(|_| {
            Error::TooSlow(format!(
                "the upload is too slow: it must keep up {} KiB a second, and never stall for {} s",
                MIN_BYTES_PER_SECOND >> 10,
                PATIENCE.as_secs()
            ))
        })?;
        outcome.map_err(|error| {
            Error::Invalid(format!("the upload is cut short or malformed: {}", error.body_text()))
        })
    }
}

/// Such as `zip` or `tar.gz`. No other part of the sender's file name is kept.
fn archive_extension(file_name: &str) -> String {
    let name = file_name.to_ascii_lowercase();
    let is_plain =
        |it: &str| (1..=8).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_alphanumeric());
    match name.rsplit_once('.').filter(|(_, last)| is_plain(last)) {
        Some((stem, last)) if stem.ends_with(".tar") => format!("tar.{last}"),
        Some((_, last)) => last.to_owned(),
        None => "bin".to_owned(),
    }
}

/// One of the places that a contestant has for uploads which are arriving.
struct Place<'a>(&'a App, u32);

impl<'a> Place<'a> {
    fn take(app: &'a App, owner: u32) -> Result<Self> {
        let place = Self(app, owner);
        if place.count(1) > MAX_AT_ONCE {
            let message =
                format!("the limit is {MAX_AT_ONCE} uploads at once; wait for the others to end");
            return Err(Error::TooOften { message, retry_seconds: 1 });
        }
        Ok(place)
    }

    fn count(&self, change: i32) -> u32 {
        let mut arriving = self.0.arriving.lock().unwrap_or_else(PoisonError::into_inner);
        let count = arriving.entry(self.1).or_default();
        *count = count.saturating_add_signed(change);
        *count
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.count(-1);
    }
}
