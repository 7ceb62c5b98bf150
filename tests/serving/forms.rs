//! The pages' forms: sent twice, filled in wrongly, and on the way to another page.

use super::server::{FORM, MULTIPART, Reply, SHORT, Server, multipart, talker};
use crate::folder::list;

fn post(server: &Server, path: &str, token: &str, fields: &str) -> Reply {
    server.send("POST", path, token, &[FORM], fields.as_bytes())
}

/// Sends a form several times at once, and once more afterwards.
fn repeat(send: impl Fn() -> Reply + Sync) -> Reply {
    let replies = std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(&send)).map(|it| it.join().unwrap())
    });
    let last = send();
    assert!(last.status < 400, "{}", String::from_utf8_lossy(&last.body));
    assert!(replies.iter().all(|it| (it.status, &it.body) == (last.status, &last.body)));
    last
}

fn token_in(page: &Reply) -> String {
    format!(
        "arena_{}",
        page.text().split_once("<code>arena_").unwrap().1.split_once('<').unwrap().0
    )
}

#[test]
fn a_form_that_is_sent_twice_is_carried_out_once() {
    let server = Server::start(SHORT, "builtin:idle");
    let code = server.admin("invite --json").json()["code"].as_str().unwrap().to_owned();
    let once = |letter: &str| letter.repeat(64);
    let sign_up = format!("name=ann&code={code}&once={}", once("a"));
    let welcome = repeat(|| post(&server, "/sign-up", "", &sign_up));
    let token = token_in(&welcome);
    assert!(welcome.header("set-cookie").is_some());
    let another = post(&server, "/sign-up", "", &sign_up.replace(&once("a"), &once("b")));
    assert_eq!(another.status, 409);

    let upload = multipart(&[("once", &once("c")), ("bot", &talker("hello"))]);
    repeat(|| server.send("POST", "/me/upload", &token, &[MULTIPART], upload.as_bytes()));
    let version = server.verdict(&token, &server.get("me", &token)["submissions"][0]);
    let (path, fields) = (
        format!("/submissions/{}/unrated", version["id"]),
        format!("opponent=idle&once={}", once("d")),
    );
    repeat(|| post(&server, &path, &token, &fields));

    let fields = format!("once={}", once("e"));
    let new_token = token_in(&repeat(|| post(&server, "/me/token", &token, &fields)));
    server.api("GET", "me", &token, "").refused(401, "token");
    let me = server.get("me", &new_token);
    assert_eq!(["submissions", "unrated"].map(|it| list(&me[it]).len()), [1, 1]);
}

#[test]
fn a_wrong_code_leads_back_to_the_form_with_what_was_typed() {
    let server = Server::start(SHORT, "");
    server.admin("invite").ok();
    let reply = post(&server, "/sign-up", "", "name=Zo%C3%AB+%3Ci%3E&code=wrong");
    for words in ["action=\"/sign-up\"", "value=\"Zoë &lt;i&gt;\"", "role=\"alert\""] {
        reply.refused(403, words);
    }
}

#[test]
fn signing_in_leads_to_the_page_that_was_asked_for_if_it_is_this_servers() {
    let server = Server::start(SHORT, "");
    let token = server.add_user("ann");
    server.send("GET", "/editor", "", &[], b"").refused(401, "name=\"next\" value=\"/editor\"");
    post(&server, "/sign-in", "", "token=wrong&next=/editor").refused(401, "value=\"/editor\"");
    for (next, expected) in [
        ("/editor", "/editor"),
        ("//a.test", "/me"),
        ("/%5Ca.test", "/me"),
        ("http://a.test", "/me"),
    ] {
        let reply = post(&server, "/sign-in", "", &format!("token={token}&next={next}"));
        assert_eq!(reply.header("location"), Some(expected));
    }
}
