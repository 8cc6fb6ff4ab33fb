//! A verdict rests only on sound helpers, and a pass on enough evidence.

use crate::{Desk, assert_mentions, assert_verdict};
use serde_json::{Value, json};

const SUM: &str = "n\na[n]\n1 <= n <= 1000\n1 <= a <= 1000\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("digit", "n\n1 <= n <= 9\n");
    desk.write("sum", SUM);
    desk
}

/// The error, and that its replay line ends in the same way.
#[track_caller]
fn assert_no_verdict(desk: &Desk, report: &Value, cause: &str) {
    assert_mentions(&report["error"], cause);
    assert!(desk.expect(2, report["replay"].as_str().unwrap()).contains(cause), "{report}");
}

#[test]
fn a_reference_that_differs_from_itself_accuses_nobody() {
    let desk = desk();
    desk.script("varies", "read n; echo $((n < 5 ? n : $$))");
    let report = desk.check("digit --against varies -- cat");
    assert_no_verdict(&desk, &report, "the reference differs from itself");
    assert!(
        desk.expect(2, "bouton cases digit d --against varies").contains("differs from itself")
    );
    assert_verdict(&desk.check("digit --against varies -- grep -v 9"), "RE");

    desk.script("any_number", "grep -q '^[0-9]*$' $2");
    assert_verdict(&desk.check("digit --against varies --checker any_number -- sed s/7/x/"), "WA");
}

#[test]
fn nor_does_one_whose_two_builds_differ() {
    let desk = desk();
    let varies = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n);\n\
                  #ifdef __OPTIMIZE__\nn += 64;\n#endif\nprintf(\"%d\\n\", n); }";
    desk.write("a.c", varies);
    assert_mentions(
        &desk.check("digit --against a.c -- cat")["error"],
        "With run-time checks it prints",
    );
}

#[test]
#[ignore = "slow"]
fn an_answer_that_the_references_checks_did_not_get_through_is_told_and_spares_no_other() {
    let desk = desk();
    let source = "#include <stdio.h>\nint a[2];\nint main(void) { int n; scanf(\"%d\", &n);\n\
                  #ifndef __OPTIMIZE__\nwhile (n == 5) {}\n#endif\n\
                  printf(\"%d\\n\", n == 6 ? ((volatile int *)a)[n] : n); }";
    desk.write("a.c", source);
    desk.write("5.in", "5\n");
    let report = desk.check("digit --against a.c --input 5.in -- echo 0");
    assert_mentions(&report["explanation"], "did not finish on this input");
    let error = desk.expect(2, "bouton cases digit d --against a.c --where 'n >= 5'");
    assert!(error.contains("on this input:\n    6\n"), "{error}");
}

#[test]
#[ignore = "slow"]
fn under_a_generator_an_overrun_is_excused_unless_every_input_has_it() {
    let desk = desk();
    let reading = |index: &str| {
        format!(
            "#include <stdio.h>\nvolatile int a[31];\nint main(void) {{ int n; scanf(\"%d\", &n);\n\
             a[{index}]; printf(\"%d\\n\", n > 30 ? 0 : n); }}"
        )
    };
    desk.write("small.c", reading("n"));
    desk.write("always.c", reading("n / 99 - 1"));
    let check = |reference| {
        let args = format!("--against {reference} --gen 'expr {{seed}} * 23 % 40 + 10' -- cat");
        desk.check_until(1.0, &args, |it| {
            it["cases"].as_u64() > Some(5) || it["error"].to_string().contains("no excuse")
        })
    };
    assert_verdict(&check("small.c"), "AC");
    assert_no_verdict(&desk, &check("always.c"), "the reference");
}

#[test]
#[ignore = "slow"]
fn a_reference_that_reads_a_file_in_place_of_its_input_is_no_verdict() {
    let desk = desk();
    let reads = |opens: &str| {
        format!(
            "#include <fstream>\n#include <iostream>\nint main() {{ int n = 0;\n{opens}\nstd::cout << n; }}"
        )
    };
    desk.write("a.cpp", reads("std::ifstream in(\"in.txt\"); in >> n;"));
    desk.write("in.txt", "3\n");
    desk.write("a.py", "print(open('in.txt').read())");
    desk.expect(0, "cp a.cpp b.cpp && c++ a.cpp -o built");
    for flags in ["a.cpp -- cat", "a.cpp b.cpp", "built -- cat", "'python3 a.py' -- cat"] {
        let report = desk.check(&format!("digit --no-sanitize --against {flags}"));
        assert_mentions(&report["error"], "it opens a file instead");
    }
    desk.write("a.cpp", reads("std::ifstream in(\"in.txt\"); (in ? in : std::cin) >> n;"));
    assert_verdict(&desk.check("digit --no-sanitize --against a.cpp -- cat"), "AC");
    desk.write("a.py", "print('asked', file=open('log', 'w'))\nprint(7)");
    assert_verdict(&desk.check("digit --against a.py -- echo 7"), "AC");
}

#[test]
fn a_program_that_is_its_own_reference_has_none() {
    let desk = desk();
    desk.script("mine", "cat");
    desk.expect(0, "ln -s mine link && cp mine copy");
    for flags in
        ["mine --against mine", "mine --against ./link", "--against 'sh mine' -- sh ./mine"]
    {
        let pass = desk.expect(0, &format!("bouton check digit {flags}"));
        assert!(
            pass.starts_with("No answer was checked, since --against names the program"),
            "{pass}"
        );
    }
    desk.write("a.js", "");
    assert_mentions(
        &desk.check("digit a.js --against 'node a.js' --where 'answer > 0'")["error"],
        "itself",
    );
    for flags in ["mine --against copy", "'./mine a' --against './mine b'"] {
        assert_eq!(desk.check(&format!("digit {flags}"))["cases"], 9);
    }
}

#[test]
fn a_reference_that_answers_only_trivial_inputs_earns_no_pass() {
    let desk = desk();
    desk.write(
        "sampled",
        format!("{SUM}sample: 1\n5\nsample: 9\n1 2 3 4 5 6 7 8 9\nsample: 5\n9 9 9 9 9\n"),
    );
    desk.script("gen", "echo $(($1 % 9 + 1)); seq $(($1 % 9 + 1))");
    for (most, is_enough) in [(1, false), (3, false), (5, true)] {
        desk.script("brute", &format!("read n; [ $n -le {most} ] && echo $n"));
        desk.write("tiny", "n\n1 <= n <= 30\n");
        for format in ["tiny", "sampled --duration 0.2"] {
            let report = desk.check(&format!("{format} --against brute -- head -n 1"));
            match is_enough {
                true => assert_verdict(&report, "AC"),
                false => assert_mentions(&report["error"], "It answered only inputs in which n is"),
            }
        }
    }
    desk.script("brute", "read n; [ $n = 1 ] && echo $n");
    let args = "--against brute --gen gen --seed 8 -- head -n 1";
    let is_refused = |it: &Value| it["error"].to_string().contains("the number of words is 2,");
    assert!(is_refused(&desk.check_until(0.5, args, is_refused)));
    let args = "--against cat --valid brute --gen 'expr {seed} % 9 + 1' -- cat";
    let is_refused = |it: &Value| it["error"].to_string().contains("the first number is 1,");
    assert!(is_refused(&desk.check_until(0.5, args, is_refused)));
    assert_verdict(&desk.check("tiny --against brute --where 'n <= 1' -- cat"), "AC");
    assert_eq!(desk.check("tiny --against brute -- grep -v 25")["input"], "25\n");
}

#[test]
fn a_reference_that_prints_nothing_is_no_verdict_but_an_empty_answer_is_an_answer() {
    let desk = desk();
    desk.write("1.in", "1\n");
    desk.script("mute", "cat > /dev/null");
    for flags in ["--input 1.in -- cat", "--input 1.in -- true", "digit --input 1.in -- cat"] {
        let report = desk.check(&format!("--against mute {flags}"));
        assert_no_verdict(&desk, &report, "printed nothing for any input");
    }
    for flags in ["digit --input 1.in", "--gen echo --duration 0.001"] {
        let report = desk.check(&format!("{flags} --against 'sed /^1$/d' -- cat"));
        assert_eq!((&report["input"], &report["expected"]), (&json!("1\n"), &json!("")));
        desk.expect(1, report["replay"].as_str().unwrap());
    }
}

#[test]
fn a_reference_that_gives_up_in_silence_accuses_nobody() {
    let desk = desk();
    desk.write("number", "n\n1 <= n <= 30\n");
    desk.write("25.in", "25\n");
    desk.script("brute", "read n; [ $n -gt 8 ] || echo $n");
    let report = desk.check("number --against brute -- cat");
    assert_eq!(report["ranges"]["n"]["compared"], json!([1, 8]), "{report}");
    assert_eq!(desk.check("number --against brute -- sed s/^7/0/")["input"], "7\n");
    let report = desk.check("number --input 25.in --against brute -- cat");
    assert_no_verdict(&desk, &report, "as if it had given up");
    assert!(desk.expect(2, "bouton cases number d --against brute").contains("given up"));
    desk.write("25.ans", "25\n");
    assert_verdict(&desk.check("number --input 25.in --against brute -- cat"), "AC");
    assert_eq!(desk.check("number --against 'sed /^25$/d' -- cat")["input"], "25\n");
    // Its empty answer for 2 shows that it does not give up on 30.
    let report = desk.check("number --against 'sed -e /^2$/d -e /30/d' -- sed /^2$/d");
    assert_eq!(report["input"], "30\n");
}

#[test]
#[ignore = "slow"]
fn beyond_the_reference_an_output_may_be_long_but_not_endless() {
    let desk = desk();
    desk.write("number", "n\n1 <= n <= 99\nsample: 8\nsample: 99\n");
    desk.script("endless", "read n; [ $n = 99 ] && exec yes; echo $n");
    desk.script("long", "read n; [ $n = 99 ] && exec head -c 70000000 /dev/zero; echo $n");
    let flags = "--duration 0.001 --against 'grep -x .'";
    let report = desk.check(&format!("number endless --time-limit 0.5 {flags}"));
    assert_eq!((&report["verdict"], &report["input"]), (&json!("TLE"), &json!("99\n")));
    desk.expect(1, report["replay"].as_str().unwrap());
    assert_verdict(&desk.check(&format!("number long --time-limit 20 {flags}")), "AC");
}

#[test]
fn where_both_crash_the_input_may_be_invalid() {
    let desk = Desk::new();
    desk.write("stack", "q\nrepeat q: one of\n  \"push\" x\n  \"pop\"\n1 <= q <= 3\n1 <= x <= 2\n");
    let stack = |step| {
        format!("awk 'NR > 1 {{ n += /push/ ? {step} : -1; if (n < 0) exit 1 }} END {{ print n }}'")
    };
    desk.script("brute", &stack("1"));
    desk.script("right", &stack("1"));
    let report = desk.check("stack right --against brute");
    assert_no_verdict(
        &desk,
        &report,
        "both fail on this input, so it may be invalid:\n    1\n    pop\n",
    );
    assert_mentions(&report["error"], "--valid");
    assert_verdict(&desk.check("stack right --against brute --valid brute"), "AC");
    assert_verdict(&desk.check("stack right --against brute --valid true"), "RE");

    desk.write("number", "n\n1 <= n <= 60\n");
    let report = desk.check("number --against 'grep -v 37' -- grep -v 37");
    assert_no_verdict(&desk, &report, "may be invalid:\n    37\n");
    let beyond = desk.check("number --against 'grep -x .' -- grep -v 37");
    assert_verdict(&beyond, "RE");
    desk.expect(1, beyond["replay"].as_str().unwrap());
}

#[test]
fn a_validator_that_refuses_a_sample_or_all_but_trivial_inputs_gives_no_verdict() {
    let desk = desk();
    desk.write("sampled", "n\n1 <= n <= 9\nsample: 6\noutput: 0\n");
    let report = desk.check("sampled --valid 'grep -v 6' -- cat");
    assert_mentions(&report["error"], "the validator refuses this sample:\n    6\n");
    desk.expect(2, report["replay"].as_str().unwrap());
    assert!(
        desk.expect(2, "bouton cases sampled d --valid 'grep -v 6' --against cat").contains("6")
    );
    assert_verdict(&desk.check("sampled --valid 'grep -v 6' --where 'n < 6' -- cat"), "AC");
    let report = desk.check("digit --valid 'grep 1' --against cat -- cat");
    assert_mentions(&report["error"], "the validator accepted only inputs in which n is 1");
    assert_mentions(&desk.check("digit --valid false -- cat")["error"], "accepted no input");
    for word in ["INVALID", "FAIL: negative", "False"] {
        let report = desk.check(&format!("digit --valid 'echo {word}' -- false"));
        assert_mentions(&report["error"], "but exits with 0");
    }
    assert_verdict(&desk.check("digit --valid 'echo NO' -- false"), "RE");
    desk.script("brute", "echo False");
    assert_verdict(&desk.check("digit --valid brute --against brute -- echo False"), "AC");
    assert_eq!(desk.check("digit --valid 'grep 1' --against cat -- true")["input"], "1\n");
}

#[test]
fn a_generator_of_one_input_can_fail_a_program_but_not_pass_it() {
    let desk = desk();
    desk.script("same", "echo 1");
    let args = "--against cat --gen same -- cat";
    assert_mentions(&desk.check(args)["error"], "give it with --input");
    assert_verdict(&desk.check("--against cat --gen same -- true"), "WA");
}

#[test]
fn the_first_line_of_a_pass_says_what_it_is_worth() {
    let desk = desk();
    let samples: String = (2..=120).map(|n| format!("sample: {n}\n")).collect();
    desk.write("sampled", format!("n\n1 <= n <= 1000\n{samples}"));
    desk.write("1.in", "1\n");
    for (flags, worth, line) in [
        (
            "digit",
            "complete",
            "Complete pass: no disagreement in 9 cases. Every valid input was tried.",
        ),
        (
            "digit --input 1.in",
            "given",
            "Passed as given: no disagreement in 1 case. No search was made.",
        ),
        (
            "sampled --where 'n <= 17 or n > 500' --duration 0.001",
            "weak",
            "Weak pass: no disagreement, but in only 1",
        ),
        ("sampled --duration 0.001", "partial", "Partial pass: no disagreement in 12"),
    ] {
        let flags = format!("{flags} --jobs 1 --against cat -- cat");
        let pass = desk.expect(0, &format!("bouton check {flags}"));
        assert!(pass.starts_with(line) && pass.lines().count() <= 10, "{pass}");
        assert_eq!(pass.contains("the limits that your flags set"), flags.contains("--where"));
        assert_eq!(desk.check(&flags)["worth"], worth);
    }
}

#[test]
fn test_data_says_what_it_leaves_out() {
    let desk = Desk::new();
    desk.write("format", "a\n1 <= a <= 1000\n");
    desk.script("valid", "read a; [ $a -le 500 ]");
    let said = desk.expect(0, "bouton cases format d --valid valid --against 'echo NO'");
    for part in ["The validator refused", "No input had a = 1000", "always \"NO\""] {
        assert!(said.contains(part), "{said}");
    }
    assert!(!desk.read("d/INDEX").contains("rarer"));
}

#[test]
#[ignore = "needs python3"]
fn the_replay_line_of_each_verdict_replays() {
    let desk = desk();
    desk.write("thread.py", "import threading\nthreading.Thread(target=lambda: 1 // 0).start()");
    desk.write("memory.py", "rows = [b'x' * (1 << 20) for _ in range(200)]");
    desk.write("silent.c", "int a[2];\nint main(int n, char **_) { a[n + 1] = 1; }");
    for (flags, verdict) in [
        ("--against cat -- echo 0", "WA"),
        ("-- false", "RE"),
        ("thread.py", "RE"),
        ("silent.c", "RE"),
        ("--time-limit 0.1 -- sh -c 'while :; do :; done'", "TLE"),
        ("memory.py --memory-limit 50", "MLE"),
        ("--against cat -- yes", "OLE"),
        ("--checker true --against cat -- false", "RE"),
    ] {
        let report = desk.check(&format!("digit {flags}"));
        assert_verdict(&report, verdict);
        let line =
            report["replay"].as_str().unwrap().replace("bouton check", "bouton check --json");
        assert_verdict(&serde_json::from_str(&desk.expect(1, &line)).unwrap(), verdict);
    }
}

#[test]
fn a_sample_that_fails_is_found_before_it_is_shrunk() {
    let desk = desk();
    desk.write("sampled", "n\n1 <= n <= 9\nsample: 2\noutput: 2\n");
    desk.script("slow_on_1", "read n; [ $n = 2 ] || sleep 0.3");
    let report = desk.check("sampled slow_on_1 --against cat");
    let [found, ended] = ["found_after", "seconds"].map(|key| report[key].as_f64().unwrap());
    assert!(ended - found > 0.3, "{report}");
}
