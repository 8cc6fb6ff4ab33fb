//! Each `console` block of the READMEs and the docs shows what its commands really print.

use crate::{Desk, ROOT};
use regex_lite::Regex;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const READMES: [&str; 2] = ["README.md", "README.zh-CN.md"];

fn pages() -> impl Iterator<Item = PathBuf> {
    let folders = [Path::new(ROOT).to_owned(), Path::new(ROOT).join("docs")];
    let files = folders.into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    files.map(|file| file.unwrap().path()).filter(|file| file.extension() == Some("md".as_ref()))
}

#[test]
#[ignore = "slow"]
fn sample_output_is_true() {
    let desk = Desk::new();
    std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), desk.path("examples")).unwrap();
    let mut commands = 0;
    for page in pages() {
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
    let fact = Regex::new(r"(?s)```.*?```|`[^`]+`|\]\((?:[a-z]|CHANGELOG)[^)]+\)|\d+(?:[.,]\d+)*")
        .unwrap();
    let comment = Regex::new(r"  # .*").unwrap();
    let [english, chinese] = READMES.map(|name| {
        let text = fs::read_to_string(Path::new(ROOT).join(name)).unwrap();
        let text = comment.replace_all(&text, "");
        BTreeSet::from_iter(fact.find_iter(&text).map(|found| found.as_str().to_owned()))
    });
    assert_eq!(english.symmetric_difference(&chinese).next(), None);
}

#[test]
fn each_link_leads_to_a_file_and_to_its_heading() {
    let link = Regex::new(r"\]\(([^)#:]*)(?:#([^)]+))?\)").unwrap();
    let anchor = |heading: &str| {
        let is_kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
        String::from_iter(heading.chars().filter(is_kept)).trim().to_lowercase().replace(' ', "-")
    };
    let mut links = 0;
    for page in pages() {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let file =
                if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let text = fs::read_to_string(&file).unwrap_or_default();
            let mut anchors = text.lines().filter(|line| line.starts_with('#')).map(anchor);
            let has_heading =
                found.get(2).is_none_or(|wanted| anchors.any(|it| it == wanted.as_str()));
            assert!(file.exists() && has_heading, "{}: {}", page.display(), &found[0]);
            links += 1;
        }
    }
    assert!(links > 50, "{links}");
}
