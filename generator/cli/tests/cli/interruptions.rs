//! Runs of `generate` that are stopped, or that meet another.

use std::{
    fs,
    process::{Child, Stdio},
};

use crate::{CATALOG, support::Project};

/// The starter with a file to write for each of many locales, and nothing written yet.
fn large() -> Project {
    let project = Project::empty();
    project.run(&["init"]).exits(0);
    let locales =
        String::from_iter((100..200).map(|area| format!("\n  en-{area}: locales/en.yaml")));
    project.edit(CATALOG, "locales:", &format!("defaultLocale: en\nlocales:{locales}"));
    project
}

fn start(project: &Project) -> Child {
    project.command(&["generate"]).stdout(Stdio::null()).spawn().unwrap()
}

fn leftovers(project: &Project) -> Vec<String> {
    project.files("generated").into_keys().filter(|name| name.contains(".faultbook-")).collect()
}

#[test]
fn runs_at_once_all_succeed_whether_they_write_or_remove() {
    let project = large();
    for catalog in [project.read(CATALOG), Project::starter().read(CATALOG)] {
        project.write(CATALOG, catalog);
        for mut run in [(); 4].map(|()| start(&project)) {
            assert!(run.wait().unwrap().success());
        }
        project.run(&["check"]).exits(0);
        assert_eq!(leftovers(&project), [""; 0]);
    }
}

/// Sends `signal` to a run that has begun to write.
#[cfg(unix)]
fn stop_while_writing(project: &Project, signal: &str) {
    let mut run = start(project);
    while fs::read_dir(project.path("generated")).is_err() {
        assert!(run.try_wait().unwrap().is_none_or(|status| status.success()));
    }
    let kill = format!("kill -s {signal} {}", run.id());
    std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
    run.wait().unwrap();
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_every_output_and_nothing_else() {
    for signal in ["INT", "TERM"] {
        let project = large();
        stop_while_writing(&project, signal);
        assert_eq!(leftovers(&project), [""; 0]);
        project.run(&["check"]).exits(0);
    }
}

#[cfg(unix)]
#[test]
fn the_next_run_clears_up_after_one_that_was_killed() {
    let project = large();
    stop_while_writing(&project, "KILL");
    project.run(&["generate"]).exits(0);
    assert_eq!(leftovers(&project), [""; 0]);
}
