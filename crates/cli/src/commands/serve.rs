use std::net::TcpListener;
use std::path::{Path, PathBuf};

use anyhow::Result;
use arena_runner::TournamentFile;
use arena_server::Server;
use arena_tournament::config::Config;

use crate::cluster::{self, ClusterArgs};
use crate::failure::bad_input;
use crate::logging::LogArgs;
use crate::setup::{self, JobsArg};
use crate::{interpreter, signals, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The contest. Its bots play as house bots
    #[arg(default_value = "tournament.toml")]
    file: PathBuf,
    /// The folder for all that the server keeps
    #[arg(long, value_name = "DIR", default_value = "data", env = "ARENA_DATA")]
    data: PathBuf,
    /// The address to serve on. With port 0 the system chooses one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,
    #[command(flatten)]
    jobs: JobsArg,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    cluster: ClusterArgs,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    args.log.apply();
    let document = setup::read_document(&args.file)?;
    let config = Config::read(&document)?;
    let base = args.file.parent().unwrap_or(Path::new(""));
    let file = TournamentFile { config: &config, document: &document, base };
    let host = setup::plain_host()?;
    let (ruleset, seats) = Server::settings(&file, &args.data, &host)?;
    args.jobs.apply(&ruleset, seats)?;
    let choice = args.cluster.connect()?;
    let listener = TcpListener::bind(&args.listen).map_err(|error| {
        bad_input(
            format!("--listen {}", args.listen),
            format!("{error}; give a free address, such as 127.0.0.1:8081"),
        )
    })?;
    if ruleset.game.source.is_none()
        && let Err(error) = interpreter::check_available(&host, &args.data)
    {
        tracing::warn!("Python scripts cannot be checked here, since {error}");
    }
    let server = Server::open(&file, &args.data, host, listener)?;
    let address = server.address()?;
    signals::on_stop(server.stopper())?;
    choice.with_executor(&args.data.join(cluster::ID_FILE), cluster::log, |executor| {
        // The server is no worse for a closed stdout.
        let _ = terminal::print(format!("Serving {} at http://{address}", config.name));
        Ok(server.run(executor)?)
    })
}
