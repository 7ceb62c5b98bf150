//! The `arena` command: argument parsing and printing.

// They panic on a closed pipe, and the exit status would be lost. `terminal` has their like.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod bot_log;
mod client;
mod cluster;
mod commands;
mod contest;
mod duels;
mod failure;
mod figures;
mod interpreter;
mod interruption;
mod json;
mod leaderboard;
mod logging;
mod profile;
mod replay_file;
mod replay_game;
mod setup;
mod signals;
mod terminal;
mod verdict;
mod viewing;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    admin, build, check, compare, completions, env, game, games, gauntlet, init, new, play,
    publish, redcode, replay, run, schema, serve, submit, tune, verify, worker,
};

/// Sandboxed bot competitions: submit a bot, run a tournament, read the leaderboard.
#[derive(Parser)]
#[command(name = "arena", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a tournament and print its leaderboard
    Run(run::Args),
    /// Write a commented tournament.toml with built-in bots and a random seed
    Init(init::Args),
    /// Play one game
    Play(play::Args),
    /// List the games and their built-in bots
    Games(games::Args),
    /// Create or test a game of your own
    #[command(subcommand)]
    Game(game::Args),
    /// Create a starter bot
    New(new::Args),
    /// Compile a bot to DIR/bot.wasm, or a game to DIR/game.wasm
    Build(build::Args),
    /// Run the admission test on a bot, and explain a failure
    Check(check::Args),
    /// Play bouts until a sequential test decides whether NEW is stronger than OLD
    Compare(compare::Args),
    /// Score one bot against a fixed field
    Gauntlet(gauntlet::Args),
    /// Search for the best values of a bot's parameters, and test them
    Tune(tune::Args),
    /// Let a program step games through JSON lines, as arena.env does to train a bot
    Env(env::Args),
    /// Watch, verify or export a replay, show what a seat was sent, or feed it to a bot again
    #[command(subcommand)]
    Replay(replay::Args),
    /// Write a results folder as a static site
    Publish(publish::Args),
    /// Audit a results folder or a published site
    Verify(verify::Args),
    /// Host a contest: take uploads, play a live ladder and serve its pages
    Serve(serve::Args),
    /// The organiser's tasks, which work while the server runs
    Admin(admin::Args),
    /// Upload a bot to a contest, with the token in ARENA_TOKEN, and wait for the verdict
    Submit(submit::Args),
    /// Play bouts for `run --cluster` and `serve --cluster`, from a NATS broker
    Worker(worker::Args),
    /// Assemble Core War warriors and play them, as pMARS does
    #[command(subcommand)]
    Redcode(redcode::Args),
    /// Print the JSON Schema of the messages, the answers or tournament.toml
    Schema(schema::Args),
    /// Print a script that completes these commands in a shell
    Completions(completions::Args),
    /// For the archive that `cargo xtask dist` makes
    #[command(hide = true)]
    WriteManPages { dir: PathBuf },
    /// The child process that compiles a bot
    #[command(name = setup::COMPILE_COMMAND, hide = true)]
    Compile { memory_mb: u32, seconds: u32 },
}

fn main() -> ExitCode {
    match redcode::with_option_files(std::env::args_os().collect()) {
        Ok(words) => execute(Cli::parse_from(words).command),
        Err(error) => failure::report(error),
    }
}

fn execute(command: Command) -> ExitCode {
    let result = match command {
        Command::Run(args) => run::execute(args),
        Command::Init(args) => init::execute(args),
        Command::Play(args) => play::execute(args),
        Command::Games(args) => games::execute(args),
        Command::Game(args) => game::execute(args),
        Command::New(args) => new::execute(args),
        Command::Build(args) => build::execute(args),
        Command::Check(args) => check::execute(args),
        Command::Compare(args) => compare::execute(args),
        Command::Gauntlet(args) => gauntlet::execute(args),
        Command::Tune(args) => tune::execute(args),
        Command::Env(args) => env::execute(args),
        Command::Replay(args) => replay::execute(args),
        Command::Publish(args) => publish::execute(args),
        Command::Verify(args) => verify::execute(args),
        Command::Serve(args) => serve::execute(args),
        Command::Admin(args) => admin::execute(args),
        Command::Submit(args) => submit::execute(args),
        Command::Worker(args) => worker::execute(args),
        Command::Redcode(args) => redcode::execute(args),
        Command::Schema(args) => schema::execute(args),
        Command::Completions(args) => completions::execute(args, Cli::command()),
        Command::WriteManPages { dir } => {
            clap_mangen::generate_to(Cli::command(), dir).map_err(Into::into)
        }
        Command::Compile { memory_mb, seconds } => {
            return arena_sandbox::serve_compilation(memory_mb, seconds);
        }
    };
    result.map_or_else(failure::report, |()| ExitCode::SUCCESS)
}
