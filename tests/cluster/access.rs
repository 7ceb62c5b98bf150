//! Reaching a broker: addresses, credentials and TLS.

use std::net::TcpListener;
use std::process::Command;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use nkeys::KeyPair;
use serde_json::{Value, json};

use super::rig::{Broker, Process, short};
use crate::folder::{Folder, Ran};

const SECRET: &str = "hunter2";
const JETSTREAM: &str = "jetstream { store_dir: store }";

/// Plays a tournament with the same `url`, flags and variables on both sides.
fn play(folder: &Folder, url: &str, variables: &[(&str, &str)]) {
    let command = |arguments: String| {
        let mut command = folder.command(&arguments);
        Process::spawn(command.envs(variables.iter().copied()))
    };
    let _ = std::fs::remove_dir_all(folder.path("results"));
    let worker = command(format!("worker --log-level trace {url}"));
    let ran = command(format!("run --cluster {url}")).wait();
    let stored =
        folder.files("results").into_values().map(|it| String::from_utf8_lossy(&it).into());
    for text in stored.chain([worker.log(), ran.stderr.clone(), ran.ok()]) {
        assert!(!text.contains(SECRET), "{text}");
    }
}

#[track_caller]
fn assert_refused(folder: &Folder, url: &str, status: i32, words: &[&str]) {
    for command in ["worker", "run --cluster", "serve --listen 127.0.0.1:0 --cluster"] {
        let ran: Ran = Process::spawn(&mut folder.command(&format!("{command} {url}"))).wait();
        ran.fails(status, words);
        assert!(!ran.stderr.contains(SECRET), "{}", ran.stderr);
    }
}

#[test]
fn a_bad_address_or_file_is_named_and_no_password_is_shown() {
    let folder = short(1);
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    assert_refused(
        &folder,
        &format!("ann:{SECRET}@{closed}"),
        1,
        &[&closed.to_string(), "cannot reach it", "refused"],
    );
    for url in [
        format!("http://ann:{SECRET}@{closed}"),
        format!("nats://ann:1/{SECRET}@{closed}"),
        "nats://".to_owned(),
    ] {
        assert_refused(&folder, &url, 2, &["URL is not valid"]);
    }
    folder.write("odd.creds", SECRET).write("marked.pem", "\u{feff}-----BEGIN CERTIFICATE-----\n");
    assert_refused(
        &folder,
        &format!("{closed} --tls-ca marked.pem"),
        2,
        &["marked.pem", "byte order mark"],
    );
    assert_refused(&folder, &format!("{closed} --tls-key marked.pem"), 2, &["give both"]);
    assert_refused(
        &folder,
        &format!("{closed} --creds odd.creds"),
        2,
        &["odd.creds", "no .creds file"],
    );
    assert_refused(
        &folder,
        &format!("{closed} --tls-ca none.pem"),
        2,
        &["none.pem", "cannot read it"],
    );
    folder.arena(&format!("run --cluster {closed} --allow-exec")).fails(2, &["--allow-exec"]);
    folder.arena(&format!("run --cluster {closed} --recheck 101")).fails(2, &["from 0 to 100"]);
    assert!(!folder.path("results").exists() && !folder.path("data").exists());
}

#[test]
fn something_that_listens_and_is_no_broker_is_given_up() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let worker = format!("worker {}", silent.local_addr().unwrap());
    Folder::new().arena(&worker).fails(1, &["cannot reach it", "timed out"]);
}

#[test]
#[ignore = "needs nats-server"]
fn a_broker_without_jetstream_is_named_as_such() {
    assert_refused(
        &short(1),
        &Broker::with("debug: false").address,
        1,
        &["JetStream is switched off"],
    );
}

#[test]
#[ignore = "needs nats-server"]
fn passwords_and_tokens_work_from_the_url_and_the_environment() {
    let folder = short(1);
    let broker = Broker::with(&format!(
        "{JETSTREAM}\nauthorization {{ user: ann, password: '{SECRET}/@' }}"
    ));
    let address = &broker.address;
    assert_refused(&folder, address, 1, &["credentials are wrong or missing"]);
    assert_refused(&folder, &format!("ann:{SECRET}@{address}"), 1, &["credentials are wrong"]);
    play(&folder, &format!("nats://ann:{SECRET}%2F%40@{address}"), &[]);
    play(&folder, address, &[("NATS_USER", "ann"), ("NATS_PASSWORD", &format!("{SECRET}/@"))]);

    let broker = Broker::with(&format!("{JETSTREAM}\nauthorization {{ token: {SECRET} }}"));
    play(&folder, &format!("{SECRET}@{}", broker.address), &[]);
    play(&folder, &broker.address, &[("NATS_TOKEN", SECRET)]);
}

#[test]
#[ignore = "needs nats-server"]
fn an_nkey_and_a_creds_file_work_as_windows_saves_them() {
    let (folder, user) = (short(1), KeyPair::new_user());
    let seed = user.seed().unwrap();
    let broker = Broker::with(&format!(
        "{JETSTREAM}\nauthorization {{ users: [{{ nkey: {} }}] }}",
        user.public_key()
    ));
    folder.write("user.nk", format!("\u{feff}{seed}\r\n"));
    play(&folder, &format!("{} --creds user.nk", broker.address), &[]);

    let jwt = |issuer: &KeyPair, subject: &KeyPair, mut nats: Value| {
        nats["version"] = 2.into();
        let claims = json!({"iss": issuer.public_key(), "sub": subject.public_key(), "iat": 1, "nats": nats});
        let parts = [json!({"typ": "JWT", "alg": "ed25519-nkey"}), claims];
        let signed = parts.map(|it| URL_SAFE_NO_PAD.encode(it.to_string())).join(".");
        format!("{signed}.{}", URL_SAFE_NO_PAD.encode(issuer.sign(signed.as_bytes()).unwrap()))
    };
    let (operator, system, account) =
        (KeyPair::new_operator(), KeyPair::new_account(), KeyPair::new_account());
    let limits = json!({"subs": -1, "data": -1, "payload": -1, "conn": -1, "disk_storage": -1, "streams": -1, "consumer": -1});
    let broker = Broker::with(&format!(
        "{JETSTREAM}\noperator: {}\nsystem_account: {system_key}\nresolver: MEMORY\nresolver_preload {{ {system_key}: {}, {}: {} }}",
        jwt(&operator, &operator, json!({"type": "operator"})),
        jwt(&operator, &system, json!({"type": "account"})),
        account.public_key(),
        jwt(&operator, &account, json!({"type": "account", "limits": limits})),
        system_key = system.public_key(),
    ));
    let block =
        |name, text| format!("-----BEGIN {name}-----\r\n{text}\r\n------END {name}------\r\n\r\n");
    let claims =
        jwt(&account, &user, json!({"type": "user", "subs": -1, "data": -1, "payload": -1}));
    folder.write("user.creds", block("NATS USER JWT", claims) + &block("USER NKEY SEED", seed));
    play(&folder, &broker.address, &[("NATS_CREDS", "user.creds")]);
}

#[test]
#[ignore = "needs nats-server and openssl"]
fn tls_works_with_a_private_authority_and_client_certificates() {
    let folder = short(1);
    let leaf = "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1";
    for (name, flags) in [("ca", ""), ("broker", leaf), ("client", leaf)] {
        let arguments = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} -keyout {name}.key -out {name}.pem {flags}"
        );
        let mut openssl = Command::new("openssl");
        Process::spawn(openssl.args(arguments.split_whitespace()).current_dir(folder.path("")))
            .wait()
            .ok();
    }
    let [certificate, key, authority] =
        ["broker.pem", "broker.key", "ca.pem"].map(|it| folder.path(it));
    let broker = Broker::with(&format!(
        "{JETSTREAM}\ntls {{ cert_file: {certificate:?}, key_file: {key:?}, ca_file: {authority:?}, verify: true }}"
    ));
    let url = format!("tls://{}", broker.address);
    assert_refused(&folder, &url, 1, &["TLS failed", "--tls-ca"]);
    assert_refused(&folder, &format!("{url} --tls-ca ca.pem"), 1, &["TLS failed", "--tls-cert"]);
    play(
        &folder,
        &format!("{url} --tls-ca ca.pem --tls-cert client.pem --tls-key client.key"),
        &[],
    );
    let plain = Broker::start();
    assert_refused(&folder, &format!("tls://{}", plain.address), 1, &["TLS"]);
}

#[test]
#[ignore = "needs nats-server and openssl"]
fn the_manuals_recipes_for_a_password_and_a_certificate_work() {
    let (folder, password) = (short(1), r#"4 words, $5 #and "more"\n"#);
    let commands =
        crate::manual::recipe("cluster.md", "sh", "openssl").replace("DNS:hub", "DNS:localhost");
    Process::spawn(Command::new("sh").args(["-ec", &commands]).current_dir(folder.path("")))
        .wait()
        .ok();
    let config = crate::manual::recipe("cluster.md", "text", "# nats-server")
        .replace("/var/lib/nats", "store")
        .replace("PASSWORD", password)
        .replace("hub.", &folder.path("hub.").display().to_string());
    let broker = Broker::with(&config);
    let url = format!("tls://{} --tls-ca ca.pem", broker.address.replace("127.0.0.1", "localhost"));
    play(&folder, &url, &[("NATS_USER", "arena"), ("NATS_PASSWORD", password)]);
}
