//! Each `console` block of the README and the docs shows what its commands really print.

use crate::{Desk, ROOT};
use std::fs;
use std::path::Path;

#[test]
#[ignore = "slow"]
fn sample_output_is_true() {
    let desk = Desk::new();
    std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), desk.path("examples")).unwrap();
    let pages =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages.chain([Path::new(ROOT).join("README.md")]) {
        for block in fs::read_to_string(&page).unwrap().split("```console").skip(1) {
            for sample in block.split("\n```").next().unwrap().split("\n$ ").skip(1) {
                let (command, shown) = sample.split_once('\n').unwrap_or((sample, ""));
                // With a cache of its own, it has no earlier failure to try first.
                let ran = desk.run(&format!("export XDG_CACHE_HOME=$PWD/{commands}; {command}"));
                assert_eq!(
                    (ran.stdout + &ran.stderr).trim_end(),
                    shown,
                    "{}: {command}",
                    page.display()
                );
                commands += 1;
            }
        }
    }
    assert!(commands >= 5, "{commands}");
}
