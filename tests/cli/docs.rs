//! Each `console` block of the READMEs and the docs shows what its commands really print. In it,
//! `[...]` stands for any text.

use crate::{Desk, ROOT};
use regex_lite::Regex;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> impl Iterator<Item = PathBuf> {
    let folders = [Path::new(ROOT).to_owned(), Path::new(ROOT).join("docs")];
    let files = folders.into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    files.map(|file| file.unwrap().path()).filter(|file| file.extension() == Some("md".as_ref()))
}

/// The text of each block of this language.
fn blocks(page: &Path, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let fence = format!("```{language}\n");
    text.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

fn desk_with_examples() -> Desk {
    let desk = Desk::new();
    std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), desk.path("examples")).unwrap();
    desk
}

#[test]
#[ignore = "slow"]
fn sample_output_is_true() {
    let mut commands = 0;
    for page in pages() {
        let (desk, text) =
            (desk_with_examples(), format!("\n{}", blocks(&page, "console").concat()));
        for sample in text.trim_end().split("\n$ ").skip(1) {
            let (command, shown) = sample.split_once('\n').unwrap_or((sample, ""));
            // With a cache of its own, a page has no earlier failure to try first but its own.
            let ran = desk.run(&format!("export XDG_CACHE_HOME=$PWD/cache; {command}"));
            let printed = ran.stdout + &ran.stderr;
            let parts = Vec::from_iter(shown.split("[...]").map(regex_lite::escape));
            let shown = Regex::new(&format!("(?s)^{}$", parts.join(".*"))).unwrap();
            assert!(shown.is_match(printed.trim_end()), "{}: {command}\n{printed}", page.display());
            commands += 1;
        }
    }
    assert!(commands >= 20, "{commands}");
}

#[test]
#[ignore = "slow"]
fn each_format_to_copy_catches_its_wrong_program() {
    let (desk, page) = (desk_with_examples(), Path::new(ROOT).join("docs/templates.md"));
    let (formats, commands) = (blocks(&page, "text"), blocks(&page, "sh"));
    assert_eq!((formats.len(), commands.len()), (7, 7));
    for (format, commands) in formats.iter().zip(&commands) {
        let (folder, check) = commands.trim_end().split_once('\n').unwrap();
        assert_eq!(desk.expect(0, &format!("{folder} && cat format.txt")), *format);
        // The search ends at the failure, so a long one only helps a busy machine.
        desk.expect(1, &format!("{folder} && {check} --json --seed 0 --duration 300"));
    }
}

#[test]
fn the_guide_is_short() {
    let guide = fs::read_to_string(Path::new(ROOT).join("docs/guide.md")).unwrap();
    assert!(guide.split_whitespace().count() <= 900);
}

#[test]
fn a_translation_has_the_same_commands_links_and_figures() {
    let fact = Regex::new(r"(?s)```.*?```|`[^`]+`|\]\((?:[a-z]|CHANGELOG)[^)]+\)|\d+(?:[.,]\d+)*")
        .unwrap();
    // Comments, and the question of a draft, are in the page's language.
    let translated = Regex::new(r"  # .*|\n\? .*|\.zh-CN|#print-any|#输出任意解").unwrap();
    for page in ["README", "docs/guide", "docs/templates"] {
        let [english, chinese] = [".md", ".zh-CN.md"].map(|ending| {
            let text = fs::read_to_string(Path::new(ROOT).join(format!("{page}{ending}"))).unwrap();
            let text = translated.replace_all(&text, "");
            BTreeSet::from_iter(fact.find_iter(&text).map(|found| found.as_str().to_owned()))
        });
        assert_eq!(english.symmetric_difference(&chinese).next(), None, "{page}");
    }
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
