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
    fn start(project: &Project, folder: &str) -> Self {
        let mut child = project
            .command(&["generate", "--watch"])
            .current_dir(project.path(folder))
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
        self.prints(text);
        self.finishes();
    }

    fn finishes(&self) {
        self.prints("Watching");
    }

    fn prints(&self, text: &str) {
        while !self.1.recv_timeout(PATIENCE).expect(text).contains(text) {}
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
    let watching = Watching::start(&project, "");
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

#[test]
fn it_waits_for_its_own_catalog_when_that_is_missing_for_a_moment() {
    let project = Project::empty();
    project.run(&["init"]).exits(0);
    project.run(&["init", "inner"]).exits(0);
    let mut missing = vec!["inner/catalog/catalog.yaml", "inner/catalog"];
    #[cfg(unix)]
    {
        fs::rename(project.path(missing[0]), project.path("inner/real.yaml")).unwrap();
        std::os::unix::fs::symlink("../real.yaml", project.path(missing[0])).unwrap();
        missing.push("inner/real.yaml");
    }
    let watching = Watching::start(&project, "inner");
    watching.finishes_with("up to date");

    for name in missing {
        fs::rename(project.path(name), project.path("aside")).unwrap();
        watching.finishes();
        fs::remove_file(project.path("inner/generated/errors.rs")).unwrap();
        fs::rename(project.path("aside"), project.path(name)).unwrap();
        watching.finishes_with("wrote generated/errors.rs");
    }
    assert!(!project.path("generated").exists());
}
