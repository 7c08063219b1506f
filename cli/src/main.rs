//! The `glassmind` command: a thin shell over the core.

mod files;
mod fmt;
mod import;
mod lesson;
mod lsp;
mod resume;
mod routes;
mod run;
mod save;
mod scenario;
mod solve;
mod sweep;
mod test;
mod watch;

use std::io;
use std::num::NonZeroU8;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Checks, tests and runs Glassmind scenarios.
///
/// Exits 0 on success, 1 when tests fail or no way is found, and 2 on bad input.
#[derive(Parser)]
#[command(name = "glassmind", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report a scenario's mistakes without running it
    Check {
        /// A .glass file
        file: PathBuf,
    },
    /// Run the tests in one or more scenarios
    Test(test::Options),
    /// Search for something that the player could do to win, and print it as a test
    Solve(solve::Options),
    /// Check lessons: claims must hold, wrong answers fail and solutions pass
    Lesson {
        /// .md files. For an index.md, no challenge may need what the course has not shown
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Even out the indentation and spacing of scenarios and the files that they include, in place
    Fmt {
        /// .glass files
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Change nothing, and exit with 1 if a file would change
        #[arg(long)]
        check: bool,
    },
    /// Run a scenario over ranges of its numbers and over seeds, and measure each run
    Sweep(sweep::Options),
    /// Run a scenario and print its event log
    Run {
        /// A .glass file
        file: PathBuf,
        /// Use this seed in place of the scenario's
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[command(flatten)]
        options: run::Options,
    },
    /// Go on from a save, or replay a game's recording. Each holds its own scenario
    Resume {
        /// A file written by --save, by the page or by a game
        file: PathBuf,
        #[command(flatten)]
        options: run::Options,
    },
    /// Make a scenario from a Tiled, LDtk or Moving AI map, or update its level
    Import {
        /// A .tmx, .tmj, .json, .ldtk or .map file
        map: PathBuf,
        #[command(flatten)]
        options: import::Options,
    },
    /// Print the length of an actor's route for each row of a Moving AI .scen file
    Routes {
        /// A map, as for `import`
        map: PathBuf,
        /// A .scen file
        scen: PathBuf,
    },
    /// Serve an editor by the Language Server Protocol, on standard input and output
    Lsp,
}

/// Why a command did not succeed.
enum Stop {
    TestsFailed,
    NoWay,
    /// The replay of a recording is not what happened in the game.
    Parted,
    Unformatted,
    /// An update has left lines that name what has gone.
    NeedsMending,
    /// An editor told the language server to exit without first shutting it down.
    NotShutDown,
    /// With all that there is to say about it.
    BadInput(String),
    Output(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Keeps what comes from a file to one line, and from steering the terminal.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// With no count, there is one for each core.
fn use_threads(count: Option<NonZeroU8>) -> Result<(), Stop> {
    // As much as the main thread has, which the limits on nesting count on.
    const STACK_BYTES: usize = 8 << 20;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, |it| it.get().into()));
    let started = pool.stack_size(STACK_BYTES).build_global();
    started.map_err(|error| Stop::BadInput(format!("error: cannot start threads: {error}")))
}

fn main() -> ExitCode {
    let out = &mut io::BufWriter::new(io::stdout().lock());
    let result = match Arguments::parse().command {
        Command::Check { file } => scenario::check(&file, out),
        Command::Test(options) => use_threads(None).and_then(|()| test::test(&options, out)),
        Command::Solve(options) => solve::solve(&options, out),
        Command::Lesson { files } => use_threads(None).and_then(|()| lesson::check(&files, out)),
        Command::Fmt { files, check } => fmt::fmt(&files, check, out),
        Command::Sweep(options) => sweep::sweep(&options, out),
        Command::Run { file, seed, options } => run::run(&file, seed, &options, out),
        Command::Import { map, options } => import::import(&map, &options, out),
        Command::Routes { map, scen } => routes::routes(&map, &scen, out),
        Command::Lsp => lsp::serve(out),
        Command::Resume { file, options } => resume::resume(&file, &options, out),
    };
    let message = match result.and(io::Write::flush(out).map_err(Stop::from)) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(
            Stop::TestsFailed
            | Stop::NoWay
            | Stop::Parted
            | Stop::Unformatted
            | Stop::NeedsMending
            | Stop::NotShutDown,
        ) => {
            return ExitCode::from(1);
        }
        // Whoever reads the output, such as `head`, has had enough.
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Stop::Output(error)) => format!("error: cannot write the output: {error}"),
        Err(Stop::BadInput(message)) => message,
    };
    eprintln!("{message}");
    ExitCode::from(2)
}
