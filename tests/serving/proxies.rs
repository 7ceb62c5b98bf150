//! The server behind the manual's reverse proxies, and a client behind a forward one.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;

use super::server::{SHORT, Server, talker, wait_for};
use crate::cluster::rig::Process;
use crate::folder::{Folder, Ran};
use crate::manual::recipe;

/// A reverse proxy in front of a server that has one contestant.
struct Proxied {
    server: Server,
    token: String,
    address: String,
    _proxy: Process,
}

impl Proxied {
    /// `start` is given the server's folder, the recipe with the server's address in it, and its own address.
    fn new(language: &str, start: impl FnOnce(&Folder, String, &str) -> Command) -> Self {
        let server = Server::start(SHORT, "");
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
        let recipe = recipe("hosting.md", language, "").replace("127.0.0.1:8080", &server.address);
        let proxy = Process::spawn(
            start(&server.folder, recipe, &address).current_dir(server.folder.path("")),
        );
        wait_for("the proxy", || TcpStream::connect(&address).ok());
        server.folder.write("small.wat", talker("hello")).write("large.wasm", vec![0; 19 << 20]);
        Self { token: server.add_user("ann"), server, address, _proxy: proxy }
    }

    fn submit(&self, arguments: &str) -> Ran {
        let mut command =
            self.server.folder.command(&format!("submit {arguments} --server {}", self.address));
        command.env("ARENA_TOKEN", &self.token).output().unwrap().into()
    }

    fn assert_gives_true_reasons(&mut self) {
        self.submit("small.wat").ok();
        assert!(
            self.submit("small.wat --source large.wasm")
                .stdout
                .contains("over the limit of 16 MiB")
        );
        self.server.admin("deadline now").ok();
        for _ in 0..5 {
            let ran = self.submit("large.wasm");
            assert!(
                ran.status == Some(1) && ran.stdout.contains("the deadline passed"),
                "{}",
                ran.stderr
            );
        }
        self.server.kill();
        self.submit("small.wat").fails(1, &["502", "down or restarting"]);
    }
}

#[test]
#[ignore = "needs caddy"]
fn a_refusal_gets_through_caddy() {
    let start = |folder: &Folder, recipe: String, address: &str| {
        let site =
            recipe.replace("arena.example.org {", &format!("http://{address} {{\nbind 127.0.0.1"));
        folder.write("Caddyfile", format!("{{\nadmin off\n}}\n{site}"));
        let mut caddy = Command::new("caddy");
        caddy
            .arg("run")
            .envs(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|it| (it, folder.path(""))));
        caddy
    };
    Proxied::new("caddyfile", start).assert_gives_true_reasons();
}

fn nginx(folder: &Folder, recipe: &str, address: &str) -> Command {
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|it| format!("{it}_temp_path {it};"))
        .concat();
    let http =
        format!("http {{ access_log off; {scratch} server {{ listen {address};\n{recipe} }} }}");
    folder.write(
        "nginx.conf",
        format!("daemon off; master_process off; pid pid; events {{}} {http}"),
    );
    let mut nginx = Command::new("nginx");
    nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path(""));
    nginx
}

#[test]
#[ignore = "needs nginx"]
fn a_refusal_gets_through_nginx_and_its_own_limit_is_named() {
    Proxied::new("nginx", |folder, recipe, address| nginx(folder, &recipe, address))
        .assert_gives_true_reasons();
    let strict = Proxied::new("nginx", |folder, recipe, address| {
        nginx(folder, &recipe.replace("100m", "1m"), address)
    });
    strict.submit("large.wasm").fails(1, &["413", "too large for the proxy"]);
}

#[test]
fn a_proxy_that_refuses_the_tunnel_is_named_without_its_password() {
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = proxy.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        let (mut stream, _) = proxy.accept().unwrap();
        BufReader::new(&stream)
            .lines()
            .map_while(Result::ok)
            .take_while(|it| !it.is_empty())
            .for_each(drop);
        stream.write_all(b"HTTP/1.1 403 Forbidden\r\n\r\n").unwrap();
    });
    let folder = Folder::new();
    let mut command = folder.command("check builtin:idle --server https://arena.invalid");
    for name in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"] {
        command.env_remove(name).env_remove(name.to_lowercase());
    }
    let ran = Ran::from(
        command.env("HTTPS_PROXY", format!("http://me:hunter2@{address}")).output().unwrap(),
    );
    ran.fails(1, &[&address, "403", "add arena.invalid to NO_PROXY"]);
    assert!(!ran.stderr.contains("hunter2"));
}
