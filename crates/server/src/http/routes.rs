//! The table of routes. The router, the guards and the OpenAPI document are all made from it.

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::handler::Handler;
use axum::http::Method;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::{MethodRouter, on};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use tower_http::compression::predicate::{DefaultPredicate, NotForContentType, Predicate};
use tower_http::compression::{CompressionLayer, CompressionLevel};

use super::access::Access::{self, Anyone, Contestant, Organiser, Owner, SignedIn, Spectator};
use super::access::Resource::{Account, Assessment, Game, Submission};
use super::{
    access, api, assessments, files, finale, forms, once, openapi, pages, proxy, reply, shapes,
    starters, tasks, tries,
};
use crate::app::App;
use crate::play::{Queue, StandingsJson};
use crate::{Credentials, Error, Overview, Revealed};

pub(super) type Shape = fn(&mut SchemaGenerator) -> Schema;

pub(super) struct Route {
    pub method: Method,
    pub path: &'static str,
    pub access: Access,
    /// Only the API's routes have one.
    pub summary: Option<&'static str>,
    pub input: Input,
    /// `None` unless it is JSON.
    pub output: Option<Shape>,
    handler: MethodRouter<Arc<App>>,
}

#[derive(Clone, Copy)]
pub(super) enum Input {
    NoneOrForm,
    Json(Shape),
    /// JSON that holds a bot's source, and so may be larger.
    Source(Shape),
    Upload,
}

#[rustfmt::skip]
pub(super) fn routes() -> Vec<Route> {
    vec![
        get("/healthz", Anyone, api::health).about("Answers 200 once the server is ready"),
        get("/metrics", Spectator, api::metrics).about("Metrics for Prometheus"),
        get("/api/v1/openapi.json", Anyone, openapi::document).about("This document"),
        get("/api/v1/contest", Spectator, api::contest).about("The rules, the limits and the phase").gives::<shapes::ContestJson>(),
        get("/api/v1/game", Spectator, files::game).about("The contest's game program, if it has one"),
        get("/api/v1/interpreter", Spectator, files::interpreter).about("The Python interpreter that the contest's scripts run on"),
        get("/api/v1/standings", Spectator, api::standings).about("The ladder, or with ?section= one section of it").gives::<StandingsJson>(),
        get("/api/v1/queue", Spectator, api::queue).about("What is being checked and played").gives::<Queue>(),
        get("/api/v1/bouts", Spectator, api::latest_bouts).about("The latest bouts").gives::<shapes::Bouts>(),
        get("/api/v1/bouts/{id}", Spectator, api::bout).about("A bout").gives::<shapes::Bout>(),
        get("/api/v1/final", Spectator, api::finale).about("The final's standings, secret and numbers").gives::<shapes::Final>(),
        post("/api/v1/final/reveal", Organiser, api::reveal).about("Makes the first meetings of the final's knock-out public").takes::<shapes::Meetings>().gives::<Revealed>(),
        get("/api/v1/final/games/{id}/notes", SignedIn, finale::notes).about("The logs and drawings of your seats in a game of the final"),
        get("/api/v1/games/{id}/replay", Spectator, files::replay).about("A game's replay"),
        get("/api/v1/games/{id}/notes", Owner(Game), files::notes).about("The logs and drawings of your seats in a game"),
        post("/api/v1/sign-up", Anyone, api::sign_up).about("Joins with the invitation code").takes::<shapes::SignUp>().gives::<Credentials>(),
        get("/api/v1/me", SignedIn, api::me).about("Your account, versions and latest bouts").gives::<shapes::Account>(),
        put("/api/v1/me/number", Contestant, api::set_number).about("Gives your number for the draw").takes::<shapes::Number>().gives::<shapes::Account>(),
        post("/api/v1/me/withdraw", Contestant, api::withdraw).about("Takes all your bots out of play").gives::<shapes::Account>(),
        post("/api/v1/me/try", SignedIn, tries::play).about("Plays one private game with a bot's source").takes_source::<tries::TryBody>().gives::<tries::Tried>(),
        get("/api/v1/me/try/replay", SignedIn, tries::replay).about("The replay of your last try"),
        get("/api/v1/me/try/notes", SignedIn, tries::notes).about("Your bot's logs and drawings in your last try"),
        post("/api/v1/submissions", Contestant, api::upload).about("Uploads a bot, which is then checked").takes_upload().gives::<shapes::Submission>(),
        get("/api/v1/submissions/{id}", Owner(Submission), api::submission).about("A version and its verdict").gives::<shapes::Submission>(),
        get("/api/v1/submissions/{id}/bot", Owner(Submission), files::module).about("A version's file"),
        get("/api/v1/submissions/{id}/source", Owner(Submission), files::source).about("A version's source archive"),
        post("/api/v1/submissions/{id}/activate", Owner(Submission), api::activate).about("Goes back to this version").gives::<shapes::Submission>(),
        post("/api/v1/submissions/{id}/retire", Owner(Submission), api::retire).about("Takes this version out of play").gives::<shapes::Submission>(),
        post("/api/v1/submissions/{id}/unrated", Owner(Submission), api::unrated).about("Asks for an unrated bout").takes::<shapes::Opponents>().gives::<shapes::Request>(),
        get("/api/v1/users/{id}", Owner(Account), api::account).about("An account, as its holder sees it").gives::<shapes::Account>(),
        get("/api/v1/overview", Organiser, api::overview).about("Every user, and what is suspended").gives::<Overview>(),

        get("/assets/{file}", Anyone, files::asset),
        get("/", Spectator, pages::home),
        get("/index.html", Spectator, pages::leaderboard),
        get("/cross-table.html", Spectator, pages::of_ladder),
        get("/rules.html", Spectator, pages::of_ladder),
        get("/bots/{file}", Spectator, pages::of_ladder),
        get("/pairings/{file}", Spectator, pages::of_ladder),
        get("/bouts/{file}", Spectator, pages::bout),
        get("/games/{file}", Spectator, pages::game),
        get("/replays/{file}", Spectator, files::replay),
        get("/standings.csv", Spectator, files::standings),
        get("/queue", Spectator, pages::queue),
        get("/final", Spectator, pages::final_progress),
        get("/final/", Spectator, pages::final_progress),
        get("/final/{*file}", Spectator, finale::file),
        get("/show", Spectator, pages::show),
        get("/show/ladder/{id}", Spectator, pages::game_of_ladder),
        get("/show/final/{id}", Spectator, pages::game_of_final),
        get("/start", Spectator, pages::start),
        get("/watch/{id}", Spectator, pages::watch),
        get("/starters/{file}", Spectator, starters::starter),
        get("/builds/{file}", Spectator, starters::build),
        get("/editor", SignedIn, pages::editor),
        get("/editor/game", SignedIn, tries::page),
        get("/me", Anyone, pages::entrance),
        get("/users/{id}", Owner(Account), pages::account),
        get("/assessments/{id}", Owner(Assessment), assessments::page),
        get("/assessments/{id}/{*file}", Owner(Assessment), assessments::file),
        get("/organiser", Organiser, pages::organiser),
        get("/organiser/people/{id}", Organiser, pages::person),
        get("/organiser/checkpoints/{name}", Organiser, pages::checkpoint),
        get("/organiser/marks", Organiser, pages::marks),
        get("/organiser/marks.csv", Organiser, tasks::marks),

        post("/sign-in", Anyone, forms::sign_in),
        post("/sign-up", Anyone, forms::sign_up),
        post("/sign-out", SignedIn, forms::sign_out),
        post("/me/token", SignedIn, forms::new_token),
        post("/me/upload", Contestant, forms::upload).takes_upload(),
        post("/me/number", Contestant, forms::set_number),
        post("/me/withdraw", Contestant, forms::withdraw),
        post("/submissions/{id}/activate", Owner(Submission), forms::activate),
        post("/submissions/{id}/retire", Owner(Submission), forms::retire),
        post("/submissions/{id}/unrated", Owner(Submission), forms::unrated),
        post("/organiser/pause", Organiser, tasks::pause),
        post("/organiser/resume", Organiser, tasks::resume),
        post("/organiser/checkpoints", Organiser, tasks::take_checkpoint),
        post("/organiser/checkpoints/{name}/resume", Organiser, tasks::resume_checkpoint),
        post("/organiser/people/{id}/token", Organiser, tasks::new_token),
        post("/organiser/people/{id}/extension", Organiser, tasks::extend),
        post("/organiser/people/{id}/disqualify", Organiser, tasks::disqualify),
        post("/organiser/people/{id}/requalify", Organiser, tasks::requalify),
        post("/organiser/people/{id}/details", Organiser, tasks::edit),
    ]
}

/// Every route that a server has, such as `GET /api/v1/submissions/{id}`.
pub fn route_names() -> Vec<String> {
    routes().iter().map(|route| format!("{} {}", route.method, route.path)).collect()
}

pub(super) fn router(app: Arc<App>) -> Router {
    let add = |router: Router<_>, Route { method, path, access, input, mut handler, .. }| {
        // The size of a compressed answer would give away a token in it, so those stay as they are.
        if method == Method::GET && matches!(access, Anyone | Spectator) {
            let is_worth_it = DefaultPredicate::new()
                .and(NotForContentType::const_new("application/octet-stream"));
            handler = handler.layer(
                CompressionLayer::new()
                    .quality(CompressionLevel::Fastest)
                    .compress_when(is_worth_it),
            );
        }
        let guard = from_fn_with_state((app.clone(), access, input), access::guard);
        handler = handler.route_layer(guard);
        if method == Method::POST
            && matches!(input, Input::NoneOrForm)
            && !path.starts_with("/api/")
        {
            handler = handler.route_layer(from_fn_with_state(app.clone(), once::carry_out));
        }
        router.route(path, handler)
    };
    routes()
        .into_iter()
        .fold(Router::new(), add)
        .fallback(async || Error::no("page"))
        // The guard and the reader of uploads have limits of their own.
        .layer(DefaultBodyLimit::disable())
        .layer(from_fn_with_state(app.clone(), reply::finish))
        .layer(from_fn(proxy::read_to_end))
        .with_state(app)
}

impl Route {
    fn new<T: 'static>(
        method: Method,
        path: &'static str,
        access: Access,
        handler: impl Handler<T, Arc<App>>,
    ) -> Self {
        let handler = on(method.clone().try_into().expect("the method is a usual one"), handler);
        Self {
            method,
            path,
            access,
            summary: None,
            input: Input::NoneOrForm,
            output: None,
            handler,
        }
    }

    fn about(self, summary: &'static str) -> Self {
        Self { summary: Some(summary), ..self }
    }

    fn takes<T: JsonSchema>(self) -> Self {
        Self { input: Input::Json(SchemaGenerator::subschema_for::<T>), ..self }
    }

    fn takes_source<T: JsonSchema>(self) -> Self {
        Self { input: Input::Source(SchemaGenerator::subschema_for::<T>), ..self }
    }

    fn takes_upload(self) -> Self {
        Self { input: Input::Upload, ..self }
    }

    fn gives<T: JsonSchema>(self) -> Self {
        Self { output: Some(SchemaGenerator::subschema_for::<T>), ..self }
    }
}

fn get<T: 'static>(
    path: &'static str,
    access: Access,
    handler: impl Handler<T, Arc<App>>,
) -> Route {
    Route::new(Method::GET, path, access, handler)
}

fn post<T: 'static>(
    path: &'static str,
    access: Access,
    handler: impl Handler<T, Arc<App>>,
) -> Route {
    Route::new(Method::POST, path, access, handler)
}

fn put<T: 'static>(
    path: &'static str,
    access: Access,
    handler: impl Handler<T, Arc<App>>,
) -> Route {
    Route::new(Method::PUT, path, access, handler)
}
