//! `generate --watch`.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use crate::{CATALOG, ENGLISH, support::Project};

/// Only a hung test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Watching(Child, Receiver<String>);

impl Watching {
    fn start(project: &Project) -> Self {
        let mut child = project
            .command(&["generate", "--watch"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, lines)
    }

    /// Returns once a run that printed `text` has ended.
    fn finishes_with(&self, text: &str) {
        for awaited in [text, "Watching"] {
            while !self.1.recv_timeout(PATIENCE).expect(awaited).contains(awaited) {}
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn it_follows_saves_outlives_errors_and_notices_new_files() {
    let project = Project::starter();
    let watching = Watching::start(&project);
    watching.finishes_with("up to date");

    // Many editors save by renaming a new file over the old one.
    project.write(
        "saved",
        project.read(ENGLISH).replace("Please sign in again.", "Sign in once more."),
    );
    fs::rename(project.path("saved"), project.path(ENGLISH)).unwrap();
    watching.finishes_with("wrote");
    assert!(
        project
            .files("generated/typescript")
            .values()
            .any(|text| text.contains("Sign in once more."))
    );

    project.edit(CATALOG, "targets:", "include: [later/sets.yaml]\ntargets:");
    watching.finishes_with("Nothing was written");
    project.write("catalog/later/sets.yaml", "errorSets: { ordering: [ORDER_OUT_OF_STOCK] }");
    watching.finishes_with("wrote");
    assert!(project.read("generated/errors.rs").contains("Ordering"));
}
