//! The real binary, in a process of its own.

use std::{net::SocketAddr, process::Stdio};

use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

use super::{ADMIN_TOKEN, SIGN_API_KEY, TestDatabase, WEBHOOK_SECRET};

/// The binary, with none of the environment's settings.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reference-server"));
    command.args(arguments).env_clear().env("RUST_LOG", "error").kill_on_drop(true);
    command
}

pub struct Process {
    pub address: SocketAddr,
    pub child: Child,
}

impl Process {
    /// `serve` on a free port, with the tests' secrets.
    pub fn serve(database: &TestDatabase, options: &[&str]) -> Command {
        let mut command = command(&["serve", "--listen", "127.0.0.1:0"]);
        command.args(["--database", &database.url]).args(options).envs([
            ("ADMIN_TOKEN", ADMIN_TOKEN),
            ("SIGN_API_KEY", SIGN_API_KEY),
            ("WEBHOOK_SECRETS", WEBHOOK_SECRET),
        ]);
        command
    }

    /// Starts it, and waits until it answers.
    pub async fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let line = lines.next_line().await.unwrap().expect("the server did not start");
        Self { address: line.strip_prefix("listening on http://").unwrap().parse().unwrap(), child }
    }
}
