//! How to take part.

use arena_kits::Language;
use arena_site::Frame;
use arena_site::layout::isolated;
use arena_text::rounded;
use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, Uri};
use maud::{Markup, html};

use super::entrance::Entrance;
use super::surroundings::banner;
use super::{Page, frame};
use crate::app::App;
use crate::contest::circumstances::Circumstances;
use crate::contest::clock::Phase;
use crate::error::Result;
use crate::http::Shared;
use crate::http::visitor::Visitor;

const SET_TOKEN: &str =
    "export ARENA_TOKEN=TOKEN   # in PowerShell: $env:ARENA_TOKEN = \"TOKEN\"\n";

pub(crate) async fn start(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Page> {
    let (board, game) = (app.board(), &app.ruleset.game);
    let (circumstances, latest) =
        app.read(|tables| Ok((Circumstances::read(&app.data, tables)?, tables.latest_bouts(1)?)))?;
    let circumstances =
        visitor.user.as_ref().map_or(circumstances, |user| circumstances.for_user(user));
    let (has_tries, is_open) = (
        circumstances.check_may_try(&app.setup, visitor.user.as_ref()).is_ok(),
        circumstances.phase == Phase::Open,
    );
    let of_leaders = board.site.showcase().map(|bout| board.site.results.game_id(bout, 0));
    let content = html! {
        h1 { (isolated(&app.setup.name)) }
        p.lead.aim {
            "Write a bot that plays " strong { (isolated(&game.name)) } ". " (isolated(&game.summary)) ". "
            a href="/rules.html" { "Read the rules" } "."
        }
        (banner(circumstances))
        @if let Some(text) = &app.welcome.text { div.prose { (text) } }
        div.pair {
            section {
                h2 { "In your browser" }
                @if visitor.user.as_ref().is_some_and(|it| it.is_disqualified) {
                    p { "The organiser has disqualified you, so you can neither try nor submit a bot." }
                } @else if is_open {
                    (steps(&app, &visitor, Entrance { next: "/editor".to_owned(), ..Entrance::on_the_way_to(&uri) })?)
                } @else {
                    p {
                        "Entries have closed."
                        @if has_tries { " If you have an account, you can still try a bot in the " a href="/editor" { "editor" } "." }
                    }
                }
            }
            section {
                h2 { "Watch a game" }
                @match of_leaders.or(latest.first().map(|it| it.id.game(0))) {
                    Some(id) => iframe.panel.sample title="A game of this contest" src={ "/watch/" (id) } {},
                    None => p.note { "No game has been played yet." @if has_tries { " In the editor, you can watch the starter bot play one." } },
                }
            }
        }
        @if is_open {
            h2 { "On your own computer" }
            (builds(&app))
            @if game.source.is_some() { (for_source(&app, &address(&headers))) } @else {
                @for language in Language::ALL { (for_language(&app, language, &address(&headers))) }
            }
        }
    };
    Ok(frame(&app, Frame::Still, "/start", "Start", content))
}

fn steps(app: &App, visitor: &Visitor, entrance: Entrance) -> Result<Markup> {
    Ok(html! {
        ol.steps {
            li { @match (&visitor.person, entrance.sign_up_form(app)?) {
                (Some(person), _) => { strong { "You are signed in" } " as " (isolated(&person.name)) "." }
                (None, Some(form)) => {
                    strong { "Sign up" } " with the code from your invitation, or " a href="/editor" { "sign in" } " if you have a token."
                    (form)
                }
                (None, None) => { strong { "Sign in" } " with the token that the organiser gave you." (entrance.sign_in_form()) }
            } }
            li { a href="/editor" { strong { "Open the editor" } } ". It has a starter bot that already plays." }
            @if app.setup.settings.tries_per_hour > 0 {
                li { strong { "Press Try" } " to watch your bot play. Change the code, and try again. Nobody else sees these games." }
            }
            li { strong { "Press Submit" } " to put your bot on the leaderboard. You can submit again until entries close." }
        }
    })
}

fn builds(app: &App) -> Markup {
    let builds = app.welcome.builds();
    html! {
        p {
            "This needs the program " code { "arena" } ". "
            @if builds.is_empty() { "Ask the organiser for it." } @else { "Download the build for your system. Install a .whl file with " code { "pip install FILE" } ". Unpack an archive, and put the program on your path." }
            " In the commands below, put your own token in place of " code { "TOKEN" } "."
        }
        ul.downloads { @for (name, path) in &builds {
            li { a download href={ "/builds/" (name) } { (name) " · " (rounded(path.metadata().map_or(0, |it| it.len()))) "B" } }
        } }
    }
}

fn for_language(app: &App, language: &Language, url: &str) -> Markup {
    let (build, bot) = match language.name {
        "python" => ("", "mybot"),
        _ => ("arena build mybot\n", "mybot/bot.wasm"),
    };
    html! {
        details.panel.language open[language.name == "python"] {
            summary { (language.title) }
            p {
                "You need " (language.needs) ". The first command writes a starter bot, which you can also "
                a download href={ "/starters/" (language.name) ".tar.gz" } { "download" } ". Your strategy goes in " code { "mybot/" (language.entry_point) } "."
            }
            pre { code { (SET_TOKEN) "arena new mybot --lang " (language.name) " --server " (url) "\n" (build) (commands(app, bot, url)) } }
        }
    }
}

fn for_source(app: &App, url: &str) -> Markup {
    let file = format!("mine.{}", app.ruleset.game.extension());
    html! {
        p { "Download " a download=(file) href={ "/starters/" (file) } { "a starter" } ", and change it in any text editor." }
        pre.panel { code { (SET_TOKEN) (commands(app, &file, url)) } }
    }
}

fn commands(app: &App, bot: &str, url: &str) -> String {
    let rivals = format!(" builtin:{}", app.ruleset.game.sparring_bot().name)
        .repeat(app.setup.schedule.seats - 1);
    format!("arena play {bot}{rivals} --server {url} --view\narena submit {bot} --server {url}")
}

/// As the visitor knows this server. It goes into commands, so it must be plain.
fn address(headers: &HeaderMap) -> String {
    let text = |name: &str| headers.get(name)?.to_str().ok();
    let is_plain =
        |host: &&str| host.chars().all(|it| it.is_ascii_alphanumeric() || "-.:[]_".contains(it));
    let scheme = if text("x-forwarded-proto") == Some("https") { "https" } else { "http" };
    text("x-forwarded-host")
        .or(text("host"))
        .filter(is_plain)
        .map_or("URL".to_owned(), |host| format!("{scheme}://{host}"))
}
