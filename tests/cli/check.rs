use crate::commands::transcript;
use crate::common::snapshot;
use crate::{Desk, assert_mentions, assert_verdict};
use serde_json::json;

#[test]
fn a_wrong_source_file_gets_its_smallest_input_and_a_line_that_replays_it() {
    let desk = Desk::new();
    for (example, input) in [
        ("hdu2176/drops_moves", r"'2\n2 3\n0\n'"),
        ("hdu2176/keeps_xor", r"'1\n1\n1\n1\n0\n'"),
        ("swust99/parity_of_m", r"'6 2\n'"),
    ] {
        desk.copy_example(&format!("{example}.cpp"), "my file.cpp");
        let command = format!("bouton check {} 'my file.cpp'", &example[..7]);
        let report = desk.expect(1, &command);
        assert!(
            report.ends_with(&format!("Replay: printf {input} | {command} --input -\n")),
            "{report}"
        );
        assert_eq!(desk.replay(&report).split("Yours:").next(), report.split("Yours:").next());
    }
    assert_eq!(std::fs::read_dir(&desk.work).unwrap().count(), 1);
}

#[test]
fn snapshots_of_reports() {
    let desk = Desk::new();
    for (name, fault, script, command) in [
        (
            "missing_move",
            "misses a move",
            "hdu2176 | sed '/^3 2$/d'",
            "echo 2 2 3 | bouton check hdu2176 mine --input -",
        ),
        (
            "leftover_state",
            "is wrong only after another case",
            "hdu2176 | sed '3s/Yes/No/; 4d'",
            "echo 1 1 1 1 | bouton check hdu2176 mine --input -",
        ),
        (
            "euclid",
            "takes the parity of M, without the gcd",
            "read m n; [ $((m % 2)) = 1 ] && echo A || echo B",
            "bouton check swust99 mine --max-value 9",
        ),
    ] {
        desk.script("mine", script);
        snapshot!(
            format!("messages/check_{name}"),
            format!("The report on a program that {fault}"),
            &desk.expect(1, command)
        );
    }
    let crash = r"bouton check swust99 -- sh -c 'printf \\033[2J\\377; echo oops >&2; exit 3'";
    snapshot!(
        "messages/check_crash",
        "The report on a program that prints control bytes and exits with 3",
        &desk.expect(1, crash)
    );
}

#[test]
fn with_no_program_it_checks_our_own_solutions() {
    let report = Desk::new().expect(0, "bouton check");
    let passes: Vec<&str> = report.split_inclusive(").\n").collect();
    assert_eq!(passes.len(), 3, "{report}");
    for (pass, (problem, widest_method)) in passes.into_iter().zip([
        ("hdu2176", "digit by digit"),
        ("hdu1850", "digit by digit"),
        ("swust99", "one game played out"),
    ]) {
        assert!(
            pass.starts_with(&format!("{problem}: Strong pass: no disagreement in ")),
            "{pass}"
        );
        assert!(pass.contains("exhaustive search") && pass.contains(widest_method), "{pass}");
    }
}

/// The cases are given, so that no count in it follows from the tuning of the search.
#[test]
fn snapshot_of_a_pass() {
    let lines = [
        "echo 1 5  2 100 7  2 1000000 999999 | bouton check hdu2176 --input -",
        "echo 3 1  6 2  1000 7 | bouton check swust99 --input -",
    ];
    snapshot!(
        "messages/check_own_solutions",
        "A pass of our own solutions, with the method that judged each case",
        &transcript(0, &lines)
    );
}

#[test]
fn json_holds_the_whole_failure() {
    let mut report = Desk::new().check("swust99 --seed 9 --jobs 1 -- echo A");
    assert!(
        report["found_after"].take().as_f64().unwrap() < report["seconds"].take().as_f64().unwrap()
    );
    // The two cases are the sample and the smallest input, and a failure is run again.
    assert!(report["runs"].take().as_u64() > Some(2));
    let expected = json!({
        "verdict": "WA", "problems": ["swust99"], "cases": 2, "runs": null, "seconds": null, "found_after": null, "seed": 9,
        "methods": {"exhaustive search": 2}, "unjudged": 0, "notes": [],
        "input": "2 1\n", "expected": "B\n", "actual": "A\n", "stderr": "",
        "explanation": "B wins. 2 - 1 is already on the board, so A has no move.",
        "smallest": true, "cut_short": false, "flaky": false,
        "replay": r"printf '2 1\n' | bouton check swust99 --input - -- echo A",
    });
    assert_eq!(report, expected);
}

#[test]
fn given_cases_reach_the_program_as_clean_text() {
    let desk = Desk::new();
    desk.write("messy", "\u{FEFF}+2 3\u{A0}004\r\n\r\n1\t9");
    assert_verdict(&desk.check("hdu2176 --input messy -- sh -c 'tee seen | hdu2176'"), "AC");
    assert_eq!(desk.read("seen"), "2\n3 4\n1\n9\n0\n");
    desk.write("pairs", "3 1 6 2");
    assert_eq!(desk.check("swust99 --input pairs -- swust99")["runs"], 2);
}

#[test]
fn given_cases_are_shrunk_only_on_request() {
    let desk = Desk::new();
    desk.write("big", "1000 100\n");
    assert_eq!(desk.check("swust99 --input big -- echo A")["input"], "1000 100\n");
    assert_eq!(desk.check("swust99 --input big --shrink --save small -- echo A")["input"], "2 1\n");
    assert_eq!(desk.read("small"), "2 1\n");
}

#[test]
fn limits_replace_the_statements() {
    let desk = Desk::new();
    desk.write("poj", "1\n1000000000\n0\n");
    assert_mentions(
        &desk.check("hdu1850 --input poj")["error"],
        "poj: line 1, case 1, at \"1\": the count is below 2",
    );
    assert_verdict(&desk.check("hdu1850 --input poj --min-count 1 --max-value 1000000000"), "AC");
    // The sample has a 9, which this program would fail on.
    let program = "sh -c 'tr 9 x | hdu1850'";
    assert_verdict(&desk.check(&format!("hdu1850 --max-count 3 --max-value 8 -- {program}")), "AC");
}

#[test]
fn a_duration_is_filled_even_when_no_new_input_is_left() {
    let desk = Desk::new();
    let report = desk.check("hdu1850 --max-count 2 --max-value 2 --duration 1.5");
    assert_verdict(&report, "AC");
    assert!(report["seconds"].as_f64().unwrap() >= 1.5);
}

#[test]
fn snapshot_of_long_text_abridged_and_saved_whole_without_overwriting() {
    let desk = Desk::new();
    let input = format!("101\n{}\n0\n", ["7"; 101].join(" "));
    desk.write("long", &input);
    desk.write("bouton-hdu2176-1/input.txt", "mine");
    let report = desk.expect(1, "bouton check hdu2176 --input long -- sh -c 'hdu2176 | sed 50d'");
    assert_eq!(desk.read("bouton-hdu2176-1/input.txt"), "mine");
    assert_eq!(desk.read("bouton-hdu2176-2/input.txt"), input);
    assert_eq!(desk.read("bouton-hdu2176-2/expected.txt"), format!("Yes\n{}", "7 0\n".repeat(101)));
    assert_eq!(desk.read("bouton-hdu2176-2/yours.txt"), format!("Yes\n{}", "7 0\n".repeat(100)));
    snapshot!(
        "messages/check_abridged",
        "The report on a long input, for a program that loses its 50th line",
        &report
    );
}

#[test]
fn trouble_of_our_own_has_no_verdict() {
    let desk = Desk::new();
    desk.write("notes.txt", "0");
    for (args, cause) in [
        ("hdu2176 absent.cpp", "cannot read absent.cpp"),
        ("hdu2176 notes.txt", "neither an executable nor"),
        ("hdu2176 -- ./absent", "cannot run ./absent"),
        ("hdu2176 --input notes.txt", "holds no case"),
        ("hdu2176 --input .", "cannot read ."),
        ("hdu2176 --min-count 5 --max-count 4", "is above --max-count"),
        ("swust99 --max-count 4", "always has two numbers"),
        ("swust99 --max-value 1", "at least 2"),
        ("swust99 --time-limit nan", "expected seconds"),
        ("swust99 --jobs 0", "--jobs"),
        ("swust99 --save absent/file -- echo A", "cannot save to absent/file"),
    ] {
        let report = desk.check(args);
        assert!(report["verdict"].is_null(), "{report}");
        assert_mentions(&report["error"], cause);
    }
}
