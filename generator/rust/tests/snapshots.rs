//! The snapshots are plain Rust files, which the runtime's compile-fail tests include.

use std::path::Path;

use faultbook_model::{Disk, Loaded, load};

#[test]
fn the_output_is_as_reviewed() {
    for (snapshot, path) in [
        ("reviews.rs", "examples/catalog.yaml"),
        ("awkward.rs", "tests/fixtures/awkward/catalog.yaml"),
        ("no_boundary.rs", "tests/fixtures/no-boundary.yaml"),
    ] {
        let Loaded { catalog, .. } =
            load(&Path::new("../../contracts-rs").join(path), &Disk).unwrap();
        let source = faultbook_rust::source_file(&catalog.unwrap());
        insta::with_settings!({
            snapshot_path => "../../../snapshots/rust",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            insta::assert_binary_snapshot!(snapshot, source.into_bytes());
        });
    }
}
