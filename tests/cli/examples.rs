//! The wrong programs in `examples/`, each of which states the verdict that it must get.

use crate::{Desk, ROOT, assert_verdict};
use std::fs;
use std::path::Path;

/// Ample for every example but the quadratic one.
const LIMIT: &str = "--time-limit 0.6";

fn header<'a>(source: &'a str, key: &str) -> Option<&'a str> {
    source.lines().find_map(|line| line.strip_prefix(&format!("// {key}: ")))
}

/// `/` is a line break, and a line `1 x3` is `1 1 1`.
fn spelled_out(input: &str) -> String {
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
        desk.expect(0, "c++ -O2 -w wrong.cpp -o wrong");

        let report = desk.check(&format!("{problem} wrong {LIMIT}"));
        assert_verdict(&report, verdict);
        if verdict != "TLE" {
            let smallest = spelled_out(header(&source, "Smallest").unwrap());
            assert!(
                report["input"] == smallest,
                "{}: {:.200}",
                path.display(),
                report["input"].to_string()
            );
        }

        let judged = |n| desk.check(&format!("{problem} wrong --input data/{n}.in {LIMIT}"));
        let mut reports =
            (1..).take_while(|n| desk.path(&format!("data/{n}.in")).exists()).map(judged);
        let failure = reports.find(|report| report["verdict"] != "AC");
        assert_verdict(
            &failure.unwrap_or_else(|| panic!("{} passes the data", path.display())),
            verdict,
        );
    }
}

#[test]
fn hdu2176() {
    each_wrong_program_is_caught("hdu2176", 8);
}

#[test]
fn hdu1850() {
    each_wrong_program_is_caught("hdu1850", 1);
}

#[test]
fn swust99() {
    each_wrong_program_is_caught("swust99", 2);
}
