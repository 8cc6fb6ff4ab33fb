//! Problems that a user describes in a format file.

use crate::{Desk, ROOT, assert_mentions, assert_verdict};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn desk_with(problem: &str) -> Desk {
    let desk = Desk::new();
    for file in fs::read_dir(Path::new(ROOT).join("examples/formats").join(problem)).unwrap() {
        let path = file.unwrap().path();
        fs::copy(&path, desk.work.path().join(path.file_name().unwrap())).unwrap();
    }
    desk
}

fn has_failed(report: &Value) -> bool {
    report["verdict"] != "AC"
}

#[test]
#[ignore = "slow"]
fn each_wrong_example_gets_its_smallest_input_and_each_right_one_passes() {
    let problems: Vec<_> =
        fs::read_dir(Path::new(ROOT).join("examples/formats")).unwrap().collect();
    assert_eq!(problems.len(), 14);
    for problem in problems {
        let desk = desk_with(problem.unwrap().file_name().to_str().unwrap());
        desk.expect(
            0,
            "for program in *.cpp; do c++ -O1 -w $program -o ${program%.cpp} || exit; done",
        );
        let checker = if desk.path("checker").exists() { "--checker checker" } else { "" };
        for name in desk.expect(0, "ls wrong*.cpp").lines() {
            let args = format!("format.txt {} --against brute {checker}", name.replace(".cpp", ""));
            let (report, source) = (desk.check_until(25.0, &args, has_failed), desk.read(name));
            let comment = |start: &str| source.lines().find_map(|line| line.strip_prefix(start));
            if let Some(smallest) = comment("// Smallest: ") {
                let smallest = smallest.replace('/', "\n") + "\n";
                let report =
                    desk.finish_shrinking(&args, report.clone(), |input| input == smallest);
                assert_verdict(&report, "WA");
                assert_eq!(report["input"], smallest);
            } else {
                assert_verdict(&report, "TLE");
            }
            if let Some(words) = comment("// The report says: ") {
                assert_mentions(&report["attack"], words);
                assert!(report["recipe"].is_string() && report["growth"][0]["size"].is_u64());
            }
        }
        // This brute force needs its sanitizers to show where its table ends.
        let within_table =
            if desk.read("format.txt").contains("Wythoff") { "--where 'a, b < 200'" } else { "" };
        assert_verdict(
            &desk.check(&format!(
                "format.txt right --against brute {checker} {within_table} --duration 0.5"
            )),
            "AC",
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_maze_with_no_walls_is_too_much_for_a_search_that_marks_late() {
    let open = "--where 'H, W <= 30' --where 'S in \".SG\"' --no-sanitize";
    let args = format!("format.txt wrong.cpp --against brute.cpp {open}");
    let report = desk_with("maze").check_until(10.0, &args, has_failed);
    assert_verdict(&report, "TLE");
    assert!(!report["input"].as_str().unwrap().contains('#'));
}

#[test]
#[ignore = "slow"]
fn a_brute_force_that_runs_past_its_table_accuses_nobody() {
    let desk = desk_with("wythoff");
    // It crashes on the first of these, and gives a wrong answer to the second.
    let samples = "sample:\n1000000000 999999937\n999999937 1000000000\nsample:\n0 202\n";
    desk.write("format.txt", desk.read("format.txt") + samples);
    let report = desk.check("format.txt right.cpp --against brute.cpp --duration 4");
    assert_verdict(&report, "AC");
    assert_eq!(report["gaps"][0]["kind"], "never_compared");
    let unanswered = report["gaps"].as_array().unwrap().last().unwrap();
    assert!(unanswered["examples"][0]["input"].is_string(), "{report}");
    assert_eq!(report["ranges"]["a"]["run"], json!([0, 1_000_000_000]));
    assert!(report["unjudged"].as_u64() > Some(0));
}

#[test]
#[ignore = "slow"]
fn a_disagreement_with_a_reference_that_overflows_is_shown_without_a_verdict() {
    let desk = Desk::new();
    desk.write("format", "n\n1 <= n <= 10\n");
    let hashes = "#include <stdio.h>\nint main(void) {\n  int n; scanf(\"%d\", &n);\n  \
                  volatile int hash = n * 250000000;\n  printf(\"%d\\n\", n);\n}";
    desk.write("hashes.c", hashes);
    let check = |flags| desk.check(&format!("format --against hashes.c {flags} -- head -c 1"));
    let report = check("");
    for part in ["overflows the type int", "hashes.c:4:", "Yours:", "--no-sanitize"] {
        assert_mentions(&report["error"], part);
    }
    assert_eq!(check("--no-sanitize")["input"], "10\n");
}

#[test]
fn a_pass_tells_what_it_left_out_and_when_that_is_nothing() {
    let desk = Desk::new();
    desk.write("format", "n\n1 <= n <= 12\n");
    desk.write("same", "#!/bin/sh\ncat");
    desk.write("no", "#!/bin/sh\nread n; [ $n != 12 ] && echo No");
    desk.write("digit", "#!/bin/sh\nread n; [ $n -le 9 ] || { echo \"$n is long\" >&2; exit 1; }");
    desk.expect(0, "chmod +x same no digit");
    let whole = desk.check("format same --against cat");
    assert_eq!((&whole["exhaustive"], &whole["gaps"]), (&json!(true), &json!([])));
    assert!(desk.expect(0, "bouton check format same --against cat").contains("Every valid input"));

    let refused = &desk.check("format same --against cat --valid digit")["gaps"][0];
    assert_eq!((&refused["kind"], &refused["cases"]), (&json!("refused"), &json!(3)));
    assert_mentions(&refused["examples"][0]["cause"], "is long");

    let failure = json!({"input": "12\n", "cause": "It ended with exit code 1."});
    let gaps = json!([
        {"kind": "never_compared", "bounds": [["n", 12]]},
        {"kind": "usual_answer", "answer": "No", "count": 11, "total": 11},
        {"kind": "unanswered", "cases": 1, "not_run": 0, "examples": [failure]},
    ]);
    let partial = desk.check("format --against no -- echo No");
    assert_eq!((&partial["exhaustive"], &partial["gaps"]), (&json!(false), &gaps));
}

#[test]
fn a_replay_line_carries_every_flag_and_any_letters() {
    let desk = Desk::new();
    desk.write("my format", "n\ns\n-2 <= n <= 9\ns in \"%'\\\"\n|s| = 3\n");
    desk.write("same", "#!/bin/sh\ncat");
    let command = "chmod +x same; bouton check 'my format' --against same --where '-2 >= n' -- sed \"s/%'\\\\\\\\//\"";
    let report = desk.expect(1, command);
    assert!(report.starts_with("Wrong answer on this input:\n    -2\n    %'\\\n"), "{report}");
    let replayed = desk.replay(&report);
    assert_eq!(replayed.split("Line").next(), report.split("Line").next());
}

#[test]
fn a_validator_sees_every_input_first_and_a_strict_one_is_reported() {
    let desk = Desk::new();
    desk.write("format", "n\n1 <= n <= 40\n");
    desk.write("same", "#!/bin/sh\ncat");
    desk.write("sevens", "#!/bin/sh\nread n; [ $((n % 7)) = 0 ]");
    desk.write("rare", "#!/bin/sh\nread n; [ $n = 20 ]");
    desk.expect(0, "chmod +x same sevens rare");
    let wrong_above_30 =
        "sh -c 'read n; [ $((n % 7)) = 0 ] || : > invalid; [ $n -gt 30 ] || echo $n'";
    assert_eq!(
        desk.check(&format!("format --against same --valid sevens -- {wrong_above_30}"))["input"],
        "35\n"
    );
    assert!(!desk.path("invalid").exists());
    assert_mentions(
        &desk.check("format same --against cat --valid rare")["notes"][0],
        "nearly all",
    );
}

#[test]
fn trouble_with_a_helper_is_never_a_verdict() {
    let desk = desk_with("bash");
    desk.write("broken.cpp", "nonsense");
    desk.write("crash", "#!/bin/sh\nexit 3");
    desk.expect(0, "chmod +x crash");
    for (args, cause) in [
        ("format.txt", "bouton check format.txt mine.cpp --against brute.cpp"),
        ("format.txt --against broken.cpp -- true", "the reference: broken.cpp does not compile"),
        (
            "format.txt --against crash -- true",
            "the reference fails on this input:\n    1\n    1 1\n",
        ),
        ("swust99 --checker crash -- echo 7", "the checker failed"),
        ("format.txt crash --against crash --where 'k < 3'", "--where:1:1"),
        ("format.txt crash --against crash --max-value 3", "with --where"),
        ("hdu1846 right.cpp", "make a format file with `bouton draft STATEMENT`"),
    ] {
        let report = desk.check(args);
        assert!(report["verdict"].is_null(), "{report}");
        assert_mentions(&report["error"], cause);
    }
}

#[test]
#[ignore = "slow"]
fn cases_are_valid_varied_and_repeatable_or_stop_at_the_reference() {
    let desk = desk_with("tree");
    desk.expect(0, "c++ -w brute.cpp -o brute");
    assert!(desk.expect(2, "bouton cases format.txt a --against brute").contains("--where"));
    let written = "for to in a b; do bouton cases format.txt $to --against brute --where 'N <= 9' || exit; done";
    desk.expect(0, &format!("{written} && diff -r a b && bouton validate format.txt a"));
    let sums = desk.expect(0, "cksum a/*.in | cut -d ' ' -f 1");
    let different = BTreeSet::from_iter(sums.lines()).len();
    assert!(different > 5 && different == sums.lines().count(), "{sums}");
    assert_verdict(&desk.check("format.txt wrong.cpp --against brute --input a"), "WA");
}

#[test]
fn where_narrows_a_built_in_problem_whose_name_wins_over_a_file() {
    let desk = Desk::new();
    desk.write("swust99", "not a format");
    assert_eq!(
        desk.check("swust99 --where 'N > 10' --where 'M % 2 = 1' -- echo B")["input"],
        "13 11\n"
    );
}
