//! The wrong programs in `examples/`, each of which states the verdict that it must get.

use crate::{Desk, ROOT, assert_mentions, assert_verdict};
use std::fs;
use std::path::Path;

fn header<'a>(source: &'a str, key: &str) -> Option<&'a str> {
    source.lines().find_map(|line| line.strip_prefix(&format!("// {key}: ")))
}

/// `/` is a line break, a line `1 x3` is `1 1 1`, and `(1/1) x3` is those lines three times.
fn spelled_out(input: &str) -> String {
    if let Some((lines, rest)) = input.strip_prefix('(').and_then(|input| input.split_once(") x")) {
        let (times, rest) = rest.split_once('/').unwrap();
        return spelled_out(lines).repeat(times.parse().unwrap()) + &spelled_out(rest);
    }
    let line = |line: &str| match line.split_once(" x") {
        Some((number, times)) => vec![number; times.parse().unwrap()].join(" ") + "\n",
        None => format!("{line}\n"),
    };
    input.split('/').map(line).collect()
}

/// `check` finds each program's smallest input, and the test data fails it too.
fn each_wrong_program_is_caught(problem: &str, count: usize) {
    let desk = Desk::new();
    desk.expect(0, &format!("bouton cases {problem} data"));
    let programs: Vec<_> =
        fs::read_dir(Path::new(ROOT).join("examples").join(problem)).unwrap().collect();
    assert_eq!(programs.len(), count);
    for path in programs.into_iter().map(|entry| entry.unwrap().path()) {
        let source = fs::read_to_string(&path).unwrap();
        let verdict = header(&source, "Verdict").unwrap();
        desk.write("wrong.cpp", &source);
        // Only the build with checks shows a runtime error for certain.
        let program = if verdict == "RE" { "wrong.cpp" } else { "wrong" };
        desk.expect(0, "c++ -O2 -w wrong.cpp -o wrong");
        let limit = if verdict == "TLE" { "--time-limit 0.6" } else { "" };

        let args = format!("{problem} {program} {limit}");
        let is_small = |input: &str| match header(&source, "Fewest numbers") {
            Some(fewest) => {
                input.split_whitespace().count() <= fewest.parse::<usize>().unwrap() * 11 / 10
            }
            None => verdict == "TLE" || input == spelled_out(header(&source, "Smallest").unwrap()),
        };
        let report = desk.finish_shrinking(&args, desk.check(&args), is_small);
        assert_verdict(&report, verdict);
        let input = report["input"].as_str().unwrap();
        assert!(is_small(input), "{}: {input:.200}", path.display());
        if header(&source, "Fewest numbers").is_some() {
            assert_mentions(&report["explanation"], "The statement does not bound");
        }
        assert_verdict(&desk.check(&format!("{args} --input data")), verdict);
    }
}

#[test]
#[ignore = "slow"]
fn hdu2176() {
    each_wrong_program_is_caught("hdu2176", 14);
}

#[test]
#[ignore = "slow"]
fn hdu1850() {
    each_wrong_program_is_caught("hdu1850", 2);
}

#[test]
#[ignore = "slow"]
fn swust99() {
    each_wrong_program_is_caught("swust99", 7);
}
