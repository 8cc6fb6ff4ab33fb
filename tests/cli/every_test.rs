//! `--input` runs every test and reports the smallest failure, from files or from cph.

use crate::common::snapshot;
use crate::{Desk, assert_mentions, assert_verdict};
use serde_json::{Value, json};

const PROB: &str = ".cph/.mine.sh_0cc175b9c0f1b6a831c399e269772661.prob";

/// The tests are `d/1.in` and so on. An empty answer stands for none.
fn desk(tests: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (number, (input, answer)) in (1..).zip(tests) {
        desk.write(&format!("d/{number}.in"), input);
        if !answer.is_empty() {
            desk.write(&format!("d/{number}.ans"), answer);
        }
    }
    desk
}

/// As cph writes it.
fn prob(source: &str, tests: &[(&str, &str)]) -> String {
    let test = |(input, output): &(&str, &str)| json!({"id": 1700000000000u64, "input": input, "output": output});
    json!({
        "name": "A. Echo", "url": "", "group": "local", "interactive": false, "memoryLimit": 256,
        "timeLimit": 1000, "srcPath": source, "tests": Vec::from_iter(tests.iter().map(test)),
    })
    .to_string()
}

/// With `-` for a test that has none.
fn verdicts(report: &Value) -> String {
    let tests = report["tests"].as_array().unwrap().iter();
    Vec::from_iter(tests.map(|test| test["verdict"].as_str().unwrap_or("-"))).join(" ")
}

/// Each time becomes `N`, in the place of its last digit.
fn without_times(report: &str) -> String {
    let hidden = |line: &str| match line.strip_suffix(" ms") {
        Some(start) => {
            let rest = start.trim_end_matches(|it: char| it.is_ascii_digit());
            format!("{rest}{:>1$} ms\n", "N", start.len() - rest.len())
        }
        None => format!("{line}\n"),
    };
    report.lines().map(hidden).collect()
}

#[test]
fn snapshot_of_a_line_for_each_test_and_the_smallest_failure() {
    let desk = desk(&[("1", "1"), ("666", "666"), ("22", "23"), ("4", ""), ("\0", "")]);
    for name in ["d/样例.in", "d/\u{1B}[2J\n.in"] {
        desk.write(name, "5");
    }
    let report = desk.expect(1, "bouton check --input d -- grep -v 666");
    snapshot!(
        "messages/check_every_test",
        "Tests that pass, crash, are wrong, have no answer and are no text",
        &without_times(&report)
    );
    assert!(desk.replay(&report).starts_with("Wrong answer on this input:\n    22\n"));
}

#[test]
fn only_the_smallest_failure_is_run_again_and_saved() {
    let desk = desk(&[("111", "0"), ("22", "0"), ("33", "0"), ("4", "4")]);
    let report = desk.check("--input d --save failing.in -- tee -a log");
    assert_eq!((verdicts(&report), &report["file"]), ("WA WA WA AC".into(), &json!("d/2.in")));
    assert_eq!(report["tests"][3]["name"], "d/4.in");
    assert!(report["tests"][3]["cpu_seconds"].is_f64(), "{report}");
    assert_eq!(desk.read("log").replace("22\n", ""), "111\n33\n4\n");
    assert_eq!(desk.read("failing.in"), "22\n");
}

#[test]
fn a_test_that_cannot_be_judged_rules_out_a_pass_but_hides_no_failure() {
    let desk = desk(&[("50", ""), ("3", ""), ("4", "")]);
    desk.write("format", "n\n1 <= n <= 99\n");
    for (flags, cause) in [
        ("--against cat --where 'n <= 9'", "d/1.in: line 1"),
        ("--against cat --valid 'grep -qv 50'", "the validator refuses it"),
        ("--against cat --where 'answer != 50'", "does not count"),
        ("--against 'grep -v 50'", "the reference fails"),
    ] {
        let right = desk.check(&format!("format --input d {flags} -- cat"));
        assert_eq!(verdicts(&right), "- AC AC", "{right}");
        assert_mentions(&right["error"], cause);
        let wrong = desk.check(&format!("format --input d {flags} -- tr 4 7"));
        assert_eq!((verdicts(&wrong), &wrong["verdict"]), ("- AC WA".into(), &json!("WA")));
        assert!(wrong["notes"].to_string().contains(cause), "{wrong}");
    }
}

#[test]
fn a_failure_is_shrunk_although_the_reference_fails_on_another_test() {
    let desk = desk(&[("9", ""), ("50", "")]);
    desk.write("format", "n\n1 <= n <= 99\n");
    let report = desk.check("format --input d --shrink --against 'grep -v 50' -- echo 1");
    assert_eq!((verdicts(&report), &report["input"]), ("WA -".into(), &json!("2\n")));
}

#[test]
fn a_wrong_answer_is_withdrawn_if_a_later_test_shows_the_reference_to_be_unsound() {
    let desk = desk(&[("1", ""), ("2", ""), ("666", "")]);
    let log = desk.path("log").display().to_string();
    desk.script("brute", &format!("grep -q 2 || exec echo 0; echo >> {log}; wc -l < {log}"));
    let report = desk.check("--input d --against brute -- echo 777");
    assert_eq!(verdicts(&report), "- - -");
    assert_mentions(&report["error"], "differs from itself");
    let report = desk.check("--input d --against brute -- sh -c 'grep -qv 666 && echo 777'");
    assert_eq!((verdicts(&report), &report["file"]), ("- - RE".into(), &json!("d/3.in")));
}

#[test]
fn a_line_is_printed_when_its_test_ends_and_an_interrupt_ends_them_all() {
    let desk = desk(&[("1", "1"), ("2", "2"), ("3", "3")]);
    let program = "sh -c 'tee -a log | grep -v 2 || { cp out seen; kill $(cat pid); sleep 600; }'";
    let check = format!("bouton check --input d --time-limit 600 -- {program}");
    desk.write("start", format!("echo $$ > pid; exec {check} > out"));
    desk.expect(143, "sh start; exit $?");
    assert_eq!(without_times(&desk.read("seen")), "d/1.in  AC             N ms\n");
    assert_eq!(desk.read("log"), "1\n2\n");
}

#[test]
fn a_prob_file_is_read_however_it_was_saved_and_each_of_its_tests_can_be_replayed() {
    let tests = [("1 2\r\n", "1 2\r\n"), ("", ""), ("3", ""), ("44\n", "5"), ("6", "7")];
    let text = format!("\u{FEFF}{}\r\n", prob("mine.sh", &tests));
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [&text.as_bytes()[3..], text.as_bytes(), &utf16] {
        let desk = Desk::new();
        desk.write(PROB, bytes);
        let report = desk.check(&format!("--input {PROB} -- cat"));
        assert_eq!(verdicts(&report), "AC - WA WA");
        assert_eq!((&report["input"], &report["expected"]), (&json!("6\n"), &json!("7\n")));
        let replayed = desk.expect(1, report["replay"].as_str().unwrap());
        let start = format!("Wrong answer on this input:\n    6\nExpected, as given in {PROB}#5:");
        assert!(replayed.starts_with(&start), "{replayed}");
    }
}

#[test]
fn a_test_of_cph_with_no_answer_is_judged_only_by_a_reference() {
    let desk = Desk::new();
    desk.write("a.prob", prob("a.cpp", &[("1", " \n")]));
    let report = desk.check("--input a.prob -- cat");
    assert_eq!(report["worth"], "unchecked");
    assert_mentions(&report["notes"][1], "a.prob#1. Type it as the expected output");
    let report = desk.check("--input a.prob --against 'echo 2' -- cat");
    assert!(desk.expect(1, report["replay"].as_str().unwrap()).starts_with("Wrong answer"));
}

#[test]
fn a_folder_gives_the_prob_file_of_this_program() {
    let desk = Desk::new();
    desk.script("mine.sh", "cat");
    desk.write(".cph/.other.sh_1.prob", "not even JSON");
    assert_mentions(&desk.check("mine.sh --input .")["error"], "such as ./.cph/.other.sh_1.prob");
    desk.write(".cph/.mine.cpp_1.prob", prob("/moved/mine.cpp", &[("1", "2")]));
    assert_verdict(&desk.check("mine.sh --input ."), "WA");
    desk.write(PROB, prob("/moved/mine.sh", &[("1", "1"), ("2", "2")]));
    assert_eq!(verdicts(&desk.check("mine.sh --input .cph")), "AC AC");
    desk.write(".cph/.mine.sh_2.prob", prob("/other/mine.sh", &[("1", "2")]));
    assert_mentions(&desk.check("mine.sh --input .cph")["error"], "Name one with --input");
    desk.write(PROB, prob(desk.path("mine.sh").to_str().unwrap(), &[("1", "1")]));
    desk.write("1.in", "1");
    assert_eq!(verdicts(&desk.check("mine.sh --input .")), "- AC");
}

#[test]
fn a_prob_file_that_cannot_be_used_says_why() {
    let (desk, good) = (Desk::new(), prob("a.cpp", &[("1", "1")]));
    for (text, path, cause) in [
        (
            "{\n\"tests\": [,]}",
            "a.prob",
            "a.prob as a file of cph: expected value at line 2 column 11",
        ),
        (r#"{"tests": [{"input": "1"}]}"#, "a.prob", "missing field `output` at line 1"),
        (&prob("a.cpp", &[("", "")]), "a.prob", "there is no test in a.prob"),
        (&good, "a.prob#2", "there is no test in a.prob#2"),
        (&good.replace("false", "true"), "a.prob", "Give an --interactor"),
    ] {
        desk.write("a.prob", text);
        assert_mentions(&desk.check(&format!("--input '{path}' -- cat"))["error"], cause);
    }
}
