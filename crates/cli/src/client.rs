//! Talks to a contest's server.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use arena_text::excerpt;
use serde_json::Value;
use ureq::http::{Response, StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::multipart::Form;
use ureq::{Agent, Body, RequestBuilder};

use crate::failure::bad_input;

const TIMEOUT: Duration = Duration::from_secs(30);
/// The largest bot at the slowest pace that a server allows.
const TRANSFER_TIMEOUT: Duration = Duration::from_secs(2 * 3600);
const MAX_ANSWER_BYTES: u64 = 64 << 20;

pub(crate) struct Client {
    agent: Agent,
    /// With no slash at the end.
    pub url: String,
    pub token: Option<String>,
}

/// The server's own no.
#[derive(Debug, thiserror::Error)]
#[error("{url}: {reason}")]
pub(crate) struct Declined {
    url: String,
    pub reason: String,
}

impl Client {
    /// Takes its token, if there is one, from `ARENA_TOKEN`.
    pub(crate) fn new(url: &str) -> Result<Self> {
        let url = url.trim().trim_end_matches('/');
        let url = if url.contains("://") { url.to_owned() } else { format!("http://{url}") };
        let uri =
            url.parse::<Uri>().ok().filter(|it| matches!(it.scheme_str(), Some("http" | "https")));
        let Some(host) = uri.as_ref().and_then(Uri::host) else {
            return Err(bad_input(
                "--server",
                "give the contest's address, such as https://arena.example.org",
            ));
        };
        let token = std::env::var("ARENA_TOKEN")
            .ok()
            .map(|it| it.replace(|it: char| !it.is_ascii_graphic(), ""));
        #[expect(
            deprecated,
            reason = "the other provider adds minutes of compiling C to every install"
        )]
        let cryptography = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(cryptography));
        let mut config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(TIMEOUT))
            .timeout_global(Some(TIMEOUT));
        if matches!(host, "localhost" | "127.0.0.1" | "[::1]") {
            config = config.proxy(None);
        }
        Ok(Self { agent: config.build().into(), url, token: token.filter(|it| !it.is_empty()) })
    }

    /// `path` starts after `/api/v1/`.
    pub(crate) fn get(&self, path: &str) -> Result<Value> {
        self.read(self.signed(self.agent.get(format!("{}/api/v1/{path}", self.url))).call())
    }

    pub(crate) fn upload(&self, form: Form) -> Result<Value> {
        let request = self.signed(self.agent.post(format!("{}/api/v1/submissions", self.url)));
        // A refusal that the headers settle then comes before the file is sent.
        let request = request.header("expect", "100-continue");
        self.read(request.config().timeout_global(Some(TRANSFER_TIMEOUT)).build().send(form))
    }

    /// A file of the API's, of at most `max_mb`.
    pub(crate) fn download(&self, path: &str, max_mb: u32) -> Result<Vec<u8>> {
        let request = self.signed(self.agent.get(format!("{}/api/v1/{path}", self.url)));
        let response = request.config().timeout_global(Some(TRANSFER_TIMEOUT)).build().call();
        self.read_body(response, u64::from(max_mb) << 20)
    }

    fn signed<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        self.token.iter().fold(request, |request, token| {
            request.header("authorization", format!("Bearer {token}"))
        })
    }

    fn read(&self, response: Result<Response<Body>, ureq::Error>) -> Result<Value> {
        serde_json::from_slice(&self.read_body(response, MAX_ANSWER_BYTES)?)
            .map_err(|_| self.unexpected(StatusCode::OK))
    }

    /// Of an answer that says that all went well.
    fn read_body(
        &self,
        response: Result<Response<Body>, ureq::Error>,
        max_bytes: u64,
    ) -> Result<Vec<u8>> {
        let unreachable =
            |error| anyhow!("{}: cannot reach the server{}", self.url, self.on_the_way(error));
        let mut response = response.map_err(unreachable)?;
        let body = response
            .body_mut()
            .with_config()
            .limit(max_bytes)
            .read_to_vec()
            .map_err(unreachable)?;
        let status = response.status();
        if status.is_success() {
            return Ok(body);
        }
        let json = serde_json::from_slice::<Value>(&body).unwrap_or_default();
        match (
            json["error"].as_str().map(|it| excerpt(it, 2000)),
            response.headers().get("location"),
        ) {
            _ if status == 401 && self.token.is_none() => Err(bad_input(
                "ARENA_TOKEN",
                "it is not set; set it to the token that you were given",
            )),
            (Some(reason), _) if status == 401 => Err(bad_input("ARENA_TOKEN", reason)),
            (Some(reason), _) => Err(Declined { url: self.url.clone(), reason }.into()),
            (_, Some(target)) => Err(anyhow!(
                "{}: it has moved to {}; give that address",
                self.url,
                excerpt(target, 200)
            )),
            _ => Err(self.unexpected(status)),
        }
    }

    fn unexpected(&self, status: StatusCode) -> anyhow::Error {
        anyhow!("{}: it answered {status}, {}", self.url, meaning_of(status))
    }

    /// Completes a sentence with `error`, and names the proxy that the request went through.
    fn on_the_way(&self, error: ureq::Error) -> String {
        let uri = self.url.parse::<Uri>().unwrap_or_default();
        match self.agent.config().proxy().filter(|it| !it.is_no_proxy(&uri)) {
            // Not its whole address, which may hold a password.
            Some(proxy) => format!(
                " through the proxy {}:{}: {error}. That proxy is set by HTTPS_PROXY, HTTP_PROXY or ALL_PROXY; \
             to go round it, add {} to NO_PROXY",
                proxy.host(),
                proxy.port(),
                uri.host().unwrap_or_default()
            ),
            None => format!(": {error}"),
        }
    }
}

/// Of an answer that is not an arena server's. A reverse proxy in front of one gives the first two.
fn meaning_of(status: StatusCode) -> &'static str {
    match status.as_u16() {
        413 => {
            "so the upload is too large for the proxy in front of the server; ask the organiser to raise the proxy's limit"
        }
        502..=504 => {
            "so the server behind that proxy is down or restarting; try again, or tell the organiser"
        }
        _ => "and not as an arena server does; check the address",
    }
}
