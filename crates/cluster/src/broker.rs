//! Connects to the broker, and says why when that fails.

use std::error::Error as _;
use std::path::{Path, PathBuf};
use std::time::Duration;

use arena_text::{decode, with_unix_newlines};
use async_nats::connection::State;
use async_nats::jetstream::context::RequestErrorKind;
use async_nats::jetstream::response::Response;
use async_nats::jetstream::{self, Context};
use async_nats::{ConnectError, ConnectErrorKind, ConnectOptions, Event, ServerAddr};
use percent_encoding::percent_decode_str;
use serde::de::IgnoredAny;
use tokio::runtime::{Builder, Runtime};

use crate::Error;

/// Three that go unanswered end a connection, so a broken link is found within half a minute.
const PING_INTERVAL: Duration = Duration::from_secs(10);

/// How to get in. It has no `Debug`, so that it cannot reach a log.
#[derive(Default)]
pub struct Access {
    /// `[nats://|tls://][USER:PASSWORD@|TOKEN@]HOST[:PORT]`.
    pub url: String,
    /// A user and a password. What the URL has comes before this, and this before the token.
    pub login: Option<(String, String)>,
    pub token: Option<String>,
    /// A `.creds` file with a JWT and its seed, or a file with only an NKey seed.
    pub credentials: Option<PathBuf>,
    /// The authority to trust, in place of the system's.
    pub authority: Option<PathBuf>,
    /// This side's certificate and its key.
    pub identity: Option<(PathBuf, PathBuf)>,
}

/// A connection that mends itself, and the threads that serve it.
pub struct Broker {
    pub(crate) runtime: Runtime,
    pub(crate) jetstream: Context,
    address: String,
}

impl Broker {
    /// # Errors
    ///
    /// Within seconds, if the broker cannot be reached, refuses `access` or has no JetStream.
    pub fn connect(access: &Access) -> Result<Self, Error> {
        let server = parse_url(&access.url)?;
        let mut bare = server.clone().into_inner();
        let _ = (bare.set_username(""), bare.set_password(None));
        let address = bare.to_string();
        let failed = |cause: String| Error::Failed(format!("the broker at {address}: {cause}"));

        let options = options(access, &server)?;
        // A worker plays each bout on a blocking thread, and may have 1,024 of them.
        let runtime = Builder::new_multi_thread()
            .worker_threads(2)
            .max_blocking_threads(2048)
            .enable_all()
            .build();
        let runtime = runtime.map_err(|error| failed(error.to_string()))?;
        let jetstream = runtime.block_on(async {
            let client = options.connect(&address).await.map_err(|it| failed(explain(&it)))?;
            let jetstream = jetstream::new(client);
            check_jetstream(&jetstream).await.map_err(failed)?;
            Ok(jetstream)
        })?;
        Ok(Self { runtime, jetstream, address })
    }

    /// Its URL, without credentials.
    pub fn address(&self) -> &str {
        &self.address
    }
}

pub(crate) fn is_connected(jetstream: &Context) -> bool {
    jetstream.client().connection_state() == State::Connected
}

/// The URL is never quoted, since a mistyped one may have its password anywhere.
fn parse_url(url: &str) -> Result<ServerAddr, Error> {
    let is_plain = |server: &ServerAddr| {
        let url = server.clone().into_inner();
        !server.is_websocket()
            && !server.host().is_empty()
            && url.path().len() <= 1
            && url.query().or(url.fragment()).is_none()
    };
    url.trim().parse().ok().filter(is_plain).ok_or_else(|| {
        let advice =
            "write nats://HOST:4222 or tls://HOST:4222, and percent-encode a password in it";
        Error::Input(format!("the broker's URL is not valid; {advice}"))
    })
}

fn options(access: &Access, server: &ServerAddr) -> Result<ConnectOptions, Error> {
    let mut options = ConnectOptions::new().name("arena").ping_interval(PING_INTERVAL);
    options = options.event_callback(|event| async move {
        if let Event::ServerError(error) = event {
            tracing::warn!(%error, "the broker refused something");
        }
    });

    let unescape = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    options =
        match (server.username(), server.password(), access.login.clone(), access.token.clone()) {
            (Some(user), Some(password), ..) => {
                options.user_and_password(unescape(user), unescape(password))
            }
            (Some(token), None, ..) => options.token(unescape(token)),
            (.., Some((user, password)), _) => options.user_and_password(user, password),
            (.., Some(token)) => options.token(token),
            _ => options,
        };
    if let Some(path) = &access.credentials {
        let text = with_unix_newlines(&decode(&read(path)?).unwrap_or_default());
        let text = Vec::from_iter(text.lines().map(str::trim)).join("\n") + "\n";
        options = match text.trim() {
            seed if seed.starts_with("SU") => options.nkey(seed.to_owned()),
            _ => options.credentials(&text).map_err(|_| {
                Error::Input(format!("{}: it is no .creds file and no NKey seed", path.display()))
            })?,
        };
    }

    if let Some(authority) = &access.authority {
        options = options.add_root_certificates(check_pem(authority)?).require_tls(true);
    }
    if let Some((certificate, key)) = &access.identity {
        options = options.add_client_certificate(check_pem(certificate)?, check_pem(key)?);
        options = options.require_tls(true);
    }
    Ok(options)
}

/// The library reads the file itself, and would pass over a section that it cannot make out.
fn check_pem(path: &Path) -> Result<PathBuf, Error> {
    let text = String::from_utf8_lossy(&read(path)?).into_owned();
    let mut marks = text.lines().filter(|line| line.contains("-----")).peekable();
    if marks.peek().is_some()
        && marks.all(|line| line.starts_with("-----") && line.ends_with("-----"))
    {
        return Ok(path.to_owned());
    }
    let problem = "it is not plain PEM; save it as ASCII, with no byte order mark and no spaces round its lines";
    Err(Error::Input(format!("{}: {problem}", path.display())))
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    const MAX_BYTES: u64 = 1 << 20;
    let problem = |problem: String| Error::Input(format!("{}: {problem}", path.display()));
    let unreadable = |error| problem(format!("cannot read it: {error}"));
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() || metadata.len() > MAX_BYTES {
        return Err(problem("it must be a file of at most 1 MiB".to_owned()));
    }
    std::fs::read(path).map_err(unreadable)
}

fn explain(error: &ConnectError) -> String {
    let cause = error.source().map_or_else(|| error.to_string(), ToString::to_string);
    // A certificate that either side refuses comes as an error of the socket.
    let of_socket = error.source().and_then(|it| it.downcast_ref::<std::io::Error>()?.get_ref());
    let is_from_tls = of_socket.is_some_and(|it| it.is::<async_nats::rustls::Error>());
    match error.kind() { ConnectErrorKind::AuthorizationViolation | ConnectErrorKind::Authentication => {
            "the credentials are wrong or missing; set NATS_USER and NATS_PASSWORD, or NATS_TOKEN, or pass --creds".to_owned()
        }
        kind if kind == ConnectErrorKind::Tls || is_from_tls => {
            format!("TLS failed: {cause}; see --tls-ca, --tls-cert and --tls-key")
        }
        _ => format!("cannot reach it: {cause}; is `nats-server -js` running there?"),
    }
}

/// The library's `query_account` cannot read the answer of a 2.9 broker.
async fn check_jetstream(jetstream: &Context) -> Result<(), String> {
    match jetstream.request::<_, _, Response<IgnoredAny>>("INFO", &()).await {
        Ok(Response::Ok(_)) => Ok(()),
        Ok(Response::Err { error }) => {
            Err(format!("JetStream is switched off for this account: {error}"))
        }
        Err(error) if error.kind() == RequestErrorKind::NoResponders => {
            Err("JetStream is switched off; start it as `nats-server -js`".to_owned())
        }
        Err(error) => {
            Err(format!("JetStream does not answer: {error}; may this user publish to $JS.>?"))
        }
    }
}
