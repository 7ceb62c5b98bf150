use anyhow::Result;
use clap_complete::Shell;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell
    shell: Shell,
}

pub(crate) fn execute(args: Args, mut command: clap::Command) -> Result<()> {
    // Not straight to stdout, where the generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "arena", &mut script);
    Ok(crate::terminal::write_out(&script)?)
}
