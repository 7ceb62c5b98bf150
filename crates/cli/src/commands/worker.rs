use anyhow::Result;
use arena_cluster::Worker;

use crate::cluster::AccessArgs;
use crate::logging::LogArgs;
use crate::setup::{self, JobsArg};
use crate::signals;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The NATS broker, such as nats://broker.example:4222
    url: String,
    /// What coordinators call this worker [default: the machine's name and the process's number]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    jobs: JobsArg,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    access: AccessArgs,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    args.log.apply();
    let broker = args.access.connect(&args.url)?;
    let worker = Worker::new(broker, setup::plain_host()?, args.name, args.jobs.jobs);
    signals::on_stop(worker.stopper())?;
    Ok(worker.run()?)
}
