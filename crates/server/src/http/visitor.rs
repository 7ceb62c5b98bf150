//! Who is asking: the holder of a token, a browser with a session, or a stranger.

use arena_store::data::{Person, Setup, Tables, User};
use axum::http::HeaderMap;
use axum::http::header::{AUTHORIZATION, COOKIE, HeaderName, SET_COOKIE};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use jiff::Timestamp;

use crate::app::App;
use crate::contest::{accounts, secrets};
use crate::error::{Error, Result};
use arena_audit::commitment;

#[derive(Clone, Default)]
pub(super) struct Visitor {
    pub person: Option<Person>,
    /// The account that they act for.
    pub user: Option<User>,
    /// Set if it was a cookie that said who they are. Another site can make a browser send that.
    pub session: Option<String>,
}

impl Visitor {
    /// A wrong token is an error, but a stale cookie is just a stranger's.
    pub(super) fn identify(app: &App, headers: &HeaderMap) -> Result<Self> {
        // Another site on this host may have set a cookie with any bytes, in the same header as ours.
        let texts = |name| {
            headers.get_all(name).into_iter().map(|it| String::from_utf8_lossy(it.as_bytes()))
        };
        let authorizations: Vec<_> = texts(AUTHORIZATION).collect();
        let mut credentials = authorizations.iter().filter_map(|it| it.split_once(' '));
        if let Some((_, token)) =
            credentials.find(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        {
            return app.read(|tables| Self::of(tables, accounts::holder_of(tables, token)?, None));
        }

        let mut cookies = texts(COOKIE).flat_map(Cookie::split_parse).flatten();
        let Some(cookie) = cookies.find(|it| it.name() == cookie_name(&app.setup)) else {
            return Ok(Self::default());
        };
        let digest = secrets::digest(cookie.value());
        app.read(|tables| match tables.person_with_session(&digest, Timestamp::now())? {
            Some(person) => Self::of(tables, person, Some(cookie.value().to_owned())),
            None => Ok(Self::default()),
        })
    }

    fn of(tables: &Tables, person: Person, session: Option<String>) -> Result<Self> {
        Ok(Self {
            user: Some(accounts::by_id(tables, person.user)?),
            person: Some(person),
            session,
        })
    }

    pub(super) fn person(&self) -> Result<&Person> {
        self.person.as_ref().ok_or(Error::Anonymous)
    }

    pub(super) fn is_organiser(&self) -> bool {
        self.user.as_ref().is_some_and(|it| it.is_organiser)
    }

    pub(super) fn user(&self) -> Result<&User> {
        self.user.as_ref().ok_or(Error::Anonymous)
    }

    /// What a form must send back. Only a page of this server's, in this session, can know it.
    pub(super) fn csrf_token(&self) -> String {
        self.session
            .as_ref()
            .map(|session| commitment(&format!("csrf {session}")))
            .unwrap_or_default()
    }

    pub(super) fn check_csrf(&self, token: &str) -> Result<()> {
        if self.session.is_some() && secrets::digest(token) != secrets::digest(&self.csrf_token()) {
            return Err(Error::Forbidden(
                "the form is out of date, or not from this site; reload the page".to_owned(),
            ));
        }
        Ok(())
    }
}

/// The header that starts `session`, or with `None` ends it.
pub(super) fn set_session(
    setup: &Setup,
    request: &HeaderMap,
    session: Option<String>,
) -> [(HeaderName, String); 1] {
    let life = session.as_ref().map_or(0, |_| accounts::SESSION_LIFE.as_secs());
    let cookie = Cookie::build((cookie_name(setup), session.unwrap_or_default()))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(request.get("x-forwarded-proto").is_some_and(|it| it == "https"))
        .max_age(Duration::seconds(life));
    [(SET_COOKIE, cookie.to_string())]
}

/// Cookies ignore ports, so each contest has a name of its own.
fn cookie_name(setup: &Setup) -> String {
    format!("arena_{}", &commitment(&setup.secret)[..8])
}
