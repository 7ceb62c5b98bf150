//! The daily tasks on the organiser's pages.

use super::server::{FORM, Marks, Reply, Server, wait_for};
use crate::stages::{QUICK, bomber};

struct Course {
    server: Server,
    organiser: String,
    tokens: Vec<String>,
}

impl Course {
    fn open() -> Self {
        let server =
            Server::start(&format!("{QUICK}server.deadline = 2990-01-01T00:00:00Z"), "builtin:imp");
        let tokens = server.import(
            "Name,ID,Email,Team,Section\nZoë,10,z@x,Red,A\n<i>Bo,9,b@x,Red,B\nCy,11,c@x,Blue,B\n",
        );
        server.submit(&tokens[0], &bomber(1));
        Self { organiser: server.add_user("eve --organiser"), server, tokens }
    }

    fn post(&self, task: &str, fields: &str) -> Reply {
        self.server.send(
            "POST",
            &format!("/organiser/{task}"),
            &self.organiser,
            &[FORM],
            fields.as_bytes(),
        )
    }

    #[track_caller]
    fn done(&self, task: &str, fields: &str) {
        let reply = self.post(task, fields);
        assert_eq!(reply.status, 303, "{}", String::from_utf8_lossy(&reply.body));
    }

    /// The people whom the list has, in order.
    fn listed(&self, query: &str) -> String {
        let page = self.server.page(&format!("/organiser?{query}"), &self.organiser);
        assert!(!page.contains("<i>"));
        page.split("<tr id=\"person-").skip(1).map(|it| &it[..1]).collect()
    }
}

#[test]
fn the_list_of_people_is_searched_narrowed_and_sorted() {
    let course = Course::open();
    for (query, people) in [
        ("", "2341"),
        ("sort=-name", "1432"),
        ("sort=id", "2134"),
        ("sort=team", "3214"),
        ("show=missing", "3"),
        ("section=B", "23"),
        ("search=ZO%C3%8B", "1"),
        ("search=red&section=A", "1"),
        ("search=c%40x&page=9", "3"),
    ] {
        assert_eq!(course.listed(query), people, "{query}");
    }
    assert!(course.server.page("/organiser", &course.organiser).contains("3 people, 2 teams"));
}

#[test]
fn each_form_does_what_its_command_does() {
    let course = Course::open();
    let Course { server, tokens, organiser } = &course;
    course.post("people/2/extension", "when=2980-01-01+00:00:00+UTC").refused(409, "no effect");
    course.post("people/2/extension", "when=Friday").refused(400, "offset");
    course.done("people/2/extension", "when=2999-01-01+00:00:00+UTC");
    assert_eq!(
        (course.listed("show=extended"), &server.get("me", &tokens[0])["extension"]),
        ("21".to_owned(), &"2999-01-01T00:00:00Z".into())
    );
    course.done("people/1/extension", "when=2999-01-01+00:00:00+UTC&instead=now");
    assert_eq!(course.listed("show=extended"), "");

    assert!(
        course
            .post("people/3/details", "name=Cyril&team=Red&section=")
            .text()
            .contains("Cyril is now in the team Red.")
    );
    course.done("people/3/disqualify", "");
    assert_eq!(course.listed("show=disqualified"), "231");
    course.done("people/1/requalify", "");
    let page = course.post("people/3/token", "").text();
    server.api("GET", "me", &tokens[2], "").refused(401, "revoked");
    assert_eq!(server.get("me", &page[page.find("arena_").unwrap()..][..46])["name"], "Cyril");
    for (task, is_paused) in [("pause", true), ("resume", false)] {
        course.done(task, "");
        assert_eq!(server.get("contest", "")["paused"], is_paused);
    }

    course.post("checkpoints", "name=week+1&positions=2").refused(400, "week-1");
    course.done("checkpoints", "name=week-1&positions=2&against=");
    wait_for("the checkpoint", || {
        (server.get("overview", organiser)["checkpoints"][0]["finished"] == true).then_some(())
    });
    course.post("checkpoints", "name=WEEK-1&positions=2").refused(409, "taken already");
    assert!(server.page("/organiser/checkpoints/week-1", organiser).contains("/assessments/1"));
    let download = Marks::read(
        server.page("/organiser/marks.csv?checkpoint=week-1", organiser).as_bytes(),
        String::new(),
    );
    assert_eq!(download.rows, server.marks("--checkpoint week-1").rows);
}

#[cfg(unix)]
#[test]
fn a_checkpoint_that_the_server_was_killed_in_goes_on() {
    let mut course = Course::open();
    course.server.admin("backup copy").ok();
    let rehearsal = course.server.admin("checkpoint one --data copy --json").json();
    let pipe = course.server.folder.hold_up("data/checkpoints/one", &rehearsal["bouts"][1]);
    course.done("checkpoints", "name=one&positions=4");
    let page = |course: &Course| course.server.page("/organiser", &course.organiser);
    wait_for("its progress", || page(&course).contains("of 4 bouts").then_some(()));
    for task in ["checkpoint two", "backup other"] {
        course.server.admin(task).fails(2, &["is under way"]);
    }

    course.server.restart("");
    std::fs::remove_file(pipe).unwrap();
    assert!(
        page(&course).contains("It is unfinished")
            && course.server.get("me", &course.tokens[0])["checkpoints"][0].is_null()
    );
    course.server.admin("marks --checkpoint one").fails(2, &["not finished"]);
    course.done("checkpoints/one/resume", "");
    wait_for("its end", || {
        course.server.get("overview", &course.organiser)["checkpoint_progress"]
            .is_null()
            .then_some(())
    });
    assert_eq!(course.server.admin("checkpoint one --json").json(), rehearsal);
}
