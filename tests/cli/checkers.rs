//! Checkers of each judge's convention, and the trial that each must pass.

use crate::{Desk, assert_mentions, assert_verdict, notes};
use serde_json::{Value, json};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("format", "n\n1 <= n <= 9\n");
    desk
}

fn with_checker(script: &str, flags: &str) -> (Desk, Value) {
    let desk = desk();
    desk.script("checker", script);
    let report = desk.check(&format!("format --checker checker {flags}"));
    (desk, report)
}

#[test]
fn a_checker_alone_judges_and_gets_an_empty_answer() {
    let halves = "[ -s $3 ] && exit 3; read n < $1; read half < $2; [ $((n / 2)) = \"$half\" ]";
    let (_, right) = with_checker(halves, "-- sh -c 'read n; echo $((n / 2))'");
    assert_eq!((&right["methods"], &right["notes"]), (&json!({"the checker": 9}), &json!([])));
    for (program, input) in [("n / 2 % 3", "6\n"), ("n / 2 + (n == 1)", "1\n")] {
        let (_, wrong) = with_checker(halves, &format!("-- sh -c 'read n; echo $(({program}))'"));
        assert_eq!((&wrong["input"], &wrong["expected"]), (&json!(input), &json!(null)));
    }
}

#[test]
fn a_checker_alone_that_never_reads_the_output_accuses_nobody() {
    let (desk, report) = with_checker("echo usage: check IN ANSWER; exit 1", "-- cat");
    assert_mentions(&report["error"], "has accepted no output");
    assert!(desk.expect(1, report["replay"].as_str().unwrap()).contains("it may be at fault"));
    for program in ["cat", "true"] {
        let (_, needs_an_answer) = with_checker("cmp -s $2 $3", &format!("-- {program}"));
        assert_mentions(&needs_an_answer["error"], "give --against");
    }
    assert_verdict(&with_checker("echo not $(cat $2); exit 1", "-- cat").1, "WA");
}

#[test]
fn a_checker_is_asked_about_equal_outputs_too() {
    let (_, report) = with_checker("cmp $2 $3 && ! grep -q 4 $2", "--against cat -- cat");
    assert_mentions(&report["error"], "the checker refuses the right answer itself");
}

#[test]
fn a_checker_that_cannot_reject_gives_no_verdict_but_hides_no_crash() {
    for (script, program, fault) in [
        ("cmp -s $2 $3 || echo WA", "echo 0", "but exits with 0"),
        (
            "grep -q '^[1-9]' $2 || exit 1; cmp -s $2 $3 || echo Wrong answer",
            "cat",
            "but exits with 0",
        ),
        ("cmp -s $2 $3 || echo 0 points", "cat", "accepts even junk"),
        ("cmp -s $2 $3; echo $? > score", "echo 0", "accepts even junk"),
        // It crashes on what is no index, and on nothing at all.
        ("read n < $2; [ $n -ge 1 ] && [ $n -le $(cat $1) ] || exit 3", "cat", "accepts even junk"),
        ("while read x; do grep -qx -e $x $3 || exit 1; done < $2", "true", "an empty output"),
        ("while read x; do grep -qx -e $x $3 || exit 1; done < $2", "echo 0", "an empty output"),
    ] {
        let (desk, report) = with_checker(script, &format!("--against cat -- {program}"));
        for part in [fault, "{input} {answer} {folder}", "HUSTOJ"] {
            assert_mentions(&report["error"], part);
        }
        assert!(desk.expect(2, report["replay"].as_str().unwrap()).contains(fault));
        let crash = desk.check("format --checker checker --against cat -- grep -v 7");
        assert_eq!((&crash["verdict"], &crash["input"]), (&json!("RE"), &json!("7\n")));
    }
}

#[test]
fn a_verdict_in_words_or_as_a_score_is_no_acceptance_though_junk_is_refused() {
    for (right, wrong, to) in [
        ("1.0", "0.0", ""),
        ("1.0", "0.0", "; echo translate:it >&2"),
        ("100", "0", "> score"),
        ("True", "False", ">&2"),
        ("正确", "错误", ""),
        ("", "mismatch", ""),
        ("OK", "", ""),
    ] {
        let script = format!(
            "grep -q '^[1-9]' $2 || exit 1; (cmp -s $2 $3 && echo {right} || echo {wrong}) {to}"
        );
        let (desk, report) = with_checker(&script, "--against cat -- sed s/7/8/");
        assert_mentions(&report["error"], "but exits with 0");
        desk.expect(2, report["replay"].as_str().unwrap());
    }
}

#[test]
fn a_reference_that_prints_nothing_serves_only_a_checker_that_needs_no_answer() {
    for program in ["cat", "true"] {
        let (_, report) = with_checker("cmp $2 $3", &format!("--against true -- {program}"));
        assert_mentions(&report["error"], "the reference printed nothing");
    }
    assert_verdict(&with_checker("cmp $1 $2", "--against true -- cat").1, "AC");
}

#[test]
#[ignore = "needs a JDK"]
fn a_checker_in_java_has_its_assertions_on() {
    let desk = desk();
    desk.write(
        "Check.java",
        "public class Check { public static void main(String[] f) throws Exception {
         int n = new java.util.Scanner(new java.io.File(f[1])).nextInt();
         if (n < 1) System.exit(1);
         assert n == new java.util.Scanner(new java.io.File(f[2])).nextInt(); } }",
    );
    desk.write("7.in", "7");
    assert_verdict(&desk.check("--input 7.in --against cat --checker Check.java -- echo 8"), "WA");
}

#[test]
fn a_sound_checker_passes_its_trial_however_lenient_or_brittle() {
    for (script, right) in [
        // Any number but n is right.
        ("read n < $1; read x < $2 && [ $x != $n -o $n = 1 ]", "echo 50"),
        // Up to 3 anything is right, even no output.
        ("read n < $1; [ $n -le 3 ] || cmp $2 $3", "echo 50"),
        ("read x < $2 && [ $x -ge $(cat $3) ]", "echo 50"),
        ("cmp $2 $3 || exit 3", "echo 50"),
        // What it prints of a right output is no verdict.
        ("read x < $2 && [ $x -ge 1 ] && echo $x", "echo 50"),
        ("read x < $2 && [ $x -ge 1 ] && echo size=$x > log", "echo 50"),
        (
            "read x < $2 && [ $x -ge 1 ] && { cmp -s $2 $3 && echo same || { echo Valid; echo differs >&2; }; }",
            "echo 50",
        ),
        ("read x < $2 && [ $x -ge 1 ] && echo $((x % 9 + 2)) terms", "echo 8"),
        ("[ -s $2 ] || sleep 60; cmp $2 $3", "echo 50"),
    ] {
        let (_, report) = with_checker(script, &format!("--against '{right}' -- {right}"));
        assert_eq!(report["worth"], "complete", "{script}: {report}");
    }
}

#[test]
fn placeholders_serve_kattis_and_hustoj() {
    let kattis = "[ -d $3 ] && [ -z \"$(ls $3)\" ] || exit 9; cmp -s - $2 && exit 42
                  echo not $(cat $1) > ${3}judgemessage.txt; echo noise; exit 43";
    for (script, words, reason) in [
        (kattis, "{input} {answer} {folder}", "says: not 7"),
        ("cmp -s $1 $2 && cmp -s $2 $3", "{input} {answer} {output}", "with no message"),
        ("cmp -s ${1#out=} ${2#ans=}", "out={output} ans={answer}", "with no message"),
    ] {
        let desk = desk();
        desk.script("checker", script);
        let flags = format!("format --against cat --checker './checker {words}'");
        assert_eq!(desk.check(&format!("{flags} -- cat"))["worth"], "complete");
        let report = desk.check(&format!("{flags} -- sed s/7/0/"));
        assert_mentions(&report["explanation"], reason);
        desk.expect(1, report["replay"].as_str().unwrap());
    }
    let mistyped = desk().check("format --checker 'cmp {ouput} {answer}' -- cat");
    assert_mentions(&mistyped["error"], "{ouput} is none of {input}, {output}");
    assert_mentions(&with_checker(kattis, "--against cat -- cat").1["error"], "For Kattis: ");
}

#[test]
fn a_checker_that_gets_its_files_in_another_order_passes_nobody() {
    // The right output is -1 up to 3, and then n with any number above it.
    let judge = "read n < $1; read best _ < $answer; read value above < $output
                 [ \"$value\" = \"$best\" ] && { [ $value = -1 ] || [ ${above:-0} -gt $n ]; }";
    let desk = desk();
    desk.script("brute", "read n; [ $n -gt 3 ] && echo $n 50 || echo -1");
    desk.script("hustoj", &format!("answer=$2 output=$3; {judge}"));
    desk.script(
        "kattis",
        &format!("answer=$2; cat > $TMPDIR/o; output=$TMPDIR/o; {judge} && exit 42; exit 43"),
    );
    for (checker, places, wrong, fault) in [
        ("hustoj", "{input} {answer} {output}", "sed 's/50/2/'", "takes the answer for the output"),
        ("kattis", "{input} {answer} {folder}", "sed 's/.*/-1/'", "as for Kattis"),
    ] {
        desk.script("wrong", &format!("{} | {wrong}", desk.path("brute").display()));
        let check = |checker: &str| {
            desk.check(&format!("format wrong --against brute --checker {checker}"))
        };
        assert_mentions(&check(checker)["error"], fault);
        assert_eq!(check(&format!("'./{checker} {places}'"))["input"], "4\n");
    }
}

#[test]
fn the_input_on_which_a_checker_breaks_is_kept() {
    for (ending, cause) in [
        ("echo better than the jury; exit 3", "exit code 3. better than the jury"),
        ("exit 7", "exit code 7"),
        ("echo FAIL jury missed; exit 3", "Check the reference"),
        ("echo 'Traceback (most recent call last):' >&2; exit 1", "Traceback"),
        ("echo \"python3: can't open file 'x.py'\" >&2; exit 2", "open file"),
    ] {
        let script = format!("grep -q 5 $1 || exec cmp $2 $3; {ending}");
        let (desk, report) = with_checker(&script, "--against cat --save kept -- cat");
        assert_mentions(&report["error"], "the checker failed on this input:\n    5\n");
        assert_mentions(&report["error"], cause);
        assert_eq!((&report["input"], desk.read("kept")), (&json!("5\n"), "5\n".to_owned()));
        assert!(desk.expect(2, report["replay"].as_str().unwrap()).contains(cause));
    }
    let ends_with_0 = "grep -q 5 $1 && exit 0; cmp $2 $3 && exit 42; exit 43";
    assert_mentions(&with_checker(ends_with_0, "--against cat -- cat").1["error"], "exit code 0");
}

#[test]
fn a_partial_score_fails_whatever_the_exit_code() {
    let partly = "partially correct";
    for (words, code) in [(partly, 0), (partly, 3), (partly, 50), ("points 0.5", 7)] {
        let script = format!("cmp -s $2 $3 || {{ echo '{words}' >&2; exit {code}; }}");
        assert_verdict(&with_checker(&script, "--against cat -- true").1, "WA");
    }
}

#[test]
#[ignore = "needs python3"]
fn an_assertion_that_only_the_output_fails_is_a_wrong_answer() {
    let desk = desk();
    let python = "import sys\nours, theirs = (open(it).read() for it in sys.argv[2:])\n";
    desk.write("a.py", format!("{python}assert ours == theirs, 'differs'"));
    desk.write("always.py", format!("{python}assert len(sys.argv) == 3"));
    desk.write("raises.py", format!("{python}assert int(ours) == int(theirs)"));
    desk.write(
        "a.c",
        "#include <assert.h>\n#include <stdio.h>\nint main(int n, char **f) {\n\
         assert(fgetc(fopen(f[2], \"r\")) == fgetc(fopen(f[3], \"r\"))); }",
    );
    let check =
        |checker| desk.check(&format!("format --against cat --checker {checker} -- sed s/7/x/"));
    for (checker, reason) in
        [("a.py", "a.py:3: assert"), ("'python3 a.py'", "differs"), ("a.c", "fgetc")]
    {
        assert_mentions(&check(checker)["explanation"], reason);
    }
    assert_mentions(&check("'a.c {input} {output} {answer} {folder}'")["error"], "checker failed");
    assert_mentions(&check("always.py")["error"], "refuses the right answer itself");
    assert_mentions(
        &desk.check("format --checker always.py -- cat")["error"],
        "the checker failed",
    );
    assert_mentions(&check("raises.py")["error"], "ValueError");
}

#[test]
fn a_right_output_may_be_far_longer_than_the_answer() {
    let script = "head -n 1 $2 | cmp - $3";
    let flags = "--where 'n = 1' --against 'echo YES' -- sh -c 'echo YES; seq 300000'";
    assert_verdict(&with_checker(script, flags).1, "AC");
}

#[test]
#[ignore = "slow"]
fn a_slow_checker_leaves_large_inputs_unjudged_but_may_not_hang_on_a_small_one() {
    let desk = Desk::new();
    desk.write("format", "n\n1 <= n <= 1e9\nsample: 5\nsample: 1000000000\n");
    desk.script(
        "checker",
        "read n < $1; while [ $n -gt 1000 ] || grep -q x $2; do :; done; cmp $2 $3",
    );
    let flags = "format --against cat --checker checker --duration 3";
    let report = desk.check(&format!("{flags} -- cat"));
    assert_verdict(&report, "AC");
    assert!(notes(&report).concat().contains("The checker gave no"), "{report}");
    let hangs = desk.check(&format!("{flags} -- sed s/^5$/x/"));
    assert_mentions(&hangs["error"], "the checker failed on this input:\n    5\n");
}
