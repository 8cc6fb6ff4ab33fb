//! Each `console` block of the READMEs and the docs shows what its commands really print.

use crate::{Desk, ROOT};
use regex_lite::Regex;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const READMES: [&str; 2] = ["README.md", "README.zh-CN.md"];

#[test]
#[ignore = "slow"]
fn sample_output_is_true() {
    let desk = Desk::new();
    std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), desk.path("examples")).unwrap();
    let pages =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    for page in pages.chain(READMES.map(|name| Path::new(ROOT).join(name))) {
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

#[test]
fn both_readmes_have_the_same_commands_links_and_figures() {
    let fact =
        Regex::new(r"(?s)```.*?```|`[^`]+`|\]\((?:docs|http)[^)]+\)|\d+(?:[.,]\d+)*").unwrap();
    let comment = Regex::new(r"  # .*").unwrap();
    let [english, chinese] = READMES.map(|name| {
        let text = fs::read_to_string(Path::new(ROOT).join(name)).unwrap();
        let text = comment.replace_all(&text, "");
        BTreeSet::from_iter(fact.find_iter(&text).map(|found| found.as_str().to_owned()))
    });
    assert_eq!(english.symmetric_difference(&chinese).next(), None);
}
