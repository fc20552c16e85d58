//! The manual's commands run, and the tests that it cites exist.

use std::{fs, path::Path};

use tokio::process::Command;

use crate::support::Process;

const SERVER_PAGE: &str = include_str!("../../../../docs/reference-server.md");
const FLOW_PAGES: [&str; 2] = [
    include_str!("../../../../docs/charge-completion.md"),
    include_str!("../../../../docs/signature-completion.md"),
];

/// Stands for `cargo run -p reference-server --`, and moves a server to a free port.
const CARGO: &str = r#"set -e
cargo() { shift 4; [ "$1" = serve ] && set -- "$@" --listen 127.0.0.1:0; exec "$SERVER" "$@"; }
"#;

#[tokio::test]
async fn the_manuals_commands_run() {
    let blocks = SERVER_PAGE.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let blocks: Vec<_> = blocks.filter(|block| block.contains("cargo run")).collect();
    assert_eq!(blocks.len(), 4);
    for block in blocks {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("examples/reference-server")).unwrap();
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &format!("{CARGO}{block}")]).current_dir(&folder).kill_on_drop(true);
        shell.env_clear().env("SERVER", env!("CARGO_BIN_EXE_reference-server"));
        shell.env("PATH", std::env::var_os("PATH").unwrap());
        if block.contains("-- serve") {
            Process::start(&mut shell).await;
            continue;
        }
        let output = shell.output().await.unwrap();
        assert!(output.status.success(), "{output:?}");
        if block.contains("-- demo") {
            assert!(output.stdout.ends_with(b"Every outcome was right.\n"));
        }
    }
}

#[test]
fn the_tests_that_the_manual_cites_exist() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference_server");
    for (page, flow) in FLOW_PAGES.into_iter().zip(["charge", "signature"]) {
        let cited = page.split('`').skip(1).step_by(2).filter_map(|code| code.split_once("::"));
        let cited: Vec<_> = cited.filter(|(file, _)| !file.contains('\n')).collect();
        assert!(cited.len() > 20);
        for (file, test) in cited {
            let source = fs::read_to_string(tests.join(format!("{flow}/{file}.rs"))).unwrap();
            assert!(source.contains(&format!("async fn {test}()")), "{file}::{test}");
        }
    }
}
