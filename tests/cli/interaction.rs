//! Interactive problems: the order of verdicts, whose time is whose, and the interactor's trial.

use crate::{Desk, assert_mentions, assert_verdict};
use serde_json::Value;

/// `hold` prints with no flush, which `printf` would not do under Wine.
const HEADERS: &str = r#"#include <assert.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#define say(...) (printf(__VA_ARGS__), fflush(stdout))
#define CRASH (*(volatile int *)0 = 0)
int n, x;
char held[99];
void release(void) { fputs(held, stdout); }
#define hold(...) (sprintf(held, __VA_ARGS__), atexit(release))
"#;
/// The interactor prints the hidden `n`, and wants it back doubled.
const ASKS: &str = r#"say("%d\n", n);"#;
const JUDGES: &str = r#"if (scanf("%d", &x) != 1 || x != 2 * n) { fprintf(stderr, "a log\nnot twice\n"); return 1; }"#;
const DOUBLES: &str = r#"scanf("%d", &n); say("%d\n", 2 * n);"#;
const TREBLES: &str = r#"scanf("%d", &n); say("%d\n", 3 * n);"#;

/// The interactor is `i.c`, which has read `n` from its first file. The program is `a.c`.
fn desk(interactor: &str, program: &str) -> Desk {
    let desk = Desk::new();
    let start = r#"int main(int count, char **files) { fscanf(fopen(files[1], "r"), "%d", &n);"#;
    desk.write("i.c", format!("{HEADERS}{start}\n{interactor}\nreturn 0; }}"));
    desk.write("a.c", format!("{HEADERS}int main(void) {{\n{program}\nreturn 0; }}"));
    desk.write("7.in", "7\n");
    desk.write("format", "n\n1 <= n <= 9\n");
    desk
}

fn judged(interactor: &str, program: &str, flags: &str) -> Value {
    desk(interactor, program)
        .check(&format!("a.c --interactor i.c --input 7.in --no-sanitize {flags}"))
}

fn sound() -> String {
    format!("{ASKS} {JUDGES}")
}

#[track_caller]
fn assert_no_verdict(report: &Value, cause: &str) {
    assert!(report["verdict"].is_null() && report["input"].is_string(), "{report}");
    assert_mentions(&report["error"], cause);
}

#[test]
fn a_failure_is_shrunk_and_has_its_dialogue_its_reason_and_a_replay_line() {
    let desk = desk(&sound(), r#"scanf("%d", &n); say("%d\n", n < 4 ? 2 * n : n);"#);
    let args = "format a.c --interactor i.c --no-sanitize";
    let report = desk.check(args);
    assert_verdict(&report, "WA");
    assert_eq!(
        [&report["input"], &report["transcript"], &report["actual"]],
        ["4\n", "judge: 4\nyours: 4\n", "4\n"]
    );
    assert_eq!(report["explanation"], "The interactor says: not twice");
    let replayed = desk.replay(&desk.expect(1, &format!("bouton check {args}")));
    assert!(replayed.contains("The dialogue:\n    judge: 4\n    yours: 4\n"), "{replayed}");
}

#[test]
fn a_right_program_passes_with_no_reference() {
    let report = desk(&sound(), DOUBLES).check("format a.c --interactor i.c --no-sanitize");
    assert_eq!(
        (&report["worth"], &report["methods"]["the interactor"]),
        (&"complete".into(), &9.into())
    );
}

#[test]
fn when_each_side_waits_the_one_that_did_not_flush_is_named() {
    // Only Linux shows what a process waits for. Elsewhere the limits on waiting must run out.
    let limit = if cfg!(target_os = "linux") { "--time-limit 600" } else { "--time-limit 0.5" };
    for (program, advice) in [
        (r#"scanf("%d", &n); hold("%d\n", 2 * n); scanf("%d", &n);"#, "probably not flushed"),
        (r#"scanf("%d", &n); say("%d", 2 * n); scanf("%d", &n);"#, "has no line break"),
    ] {
        let report = judged(&sound(), program, limit);
        assert_verdict(&report, "TLE");
        assert_mentions(&report["explanation"], advice);
    }
    for holds_back in [
        format!(r#"hold("%d\n", n); {JUDGES}"#),
        format!(r#"say("%d", n); {JUDGES}"#),
        format!(r#"say(" \n"); hold("%d\n", n); {JUDGES}"#),
        format!(r#"{} hold("-1\n"); scanf("%d", &x);"#, sound()),
        format!(r#"{} hold("1\n"); assert(scanf("%d", &x) == 1);"#, sound()),
    ] {
        let program = format!(r#"{DOUBLES} scanf("%d", &n);"#);
        assert_no_verdict(
            &judged(&holds_back, &program, limit),
            "its output was probably not flushed",
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Node.js"]
fn node_is_seen_to_wait_for_input_but_not_while_a_timer_runs() {
    let desk = desk(&sound(), "");
    for (reply, verdict) in
        [("0", "TLE"), ("setTimeout(() => { console.log(2 * n); process.exit(); }, 1000)", "AC")]
    {
        desk.write("a.js", format!("process.stdin.on('data', (n) => {reply});"));
        assert_verdict(&desk.check("a.js --interactor i.c --input 7.in --time-limit 600"), verdict);
    }
}

#[cfg(unix)]
#[test]
fn an_interactor_may_read_by_way_of_dev_stdin() {
    let interactor = format!(r#"FILE *again = fopen("/dev/stdin", "r"); {}"#, sound());
    let interactor = interactor.replace("if (scanf(", "if (fscanf(again, ");
    assert_verdict(&judged(&interactor, TREBLES, ""), "WA");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_pipe_and_a_sleep_are_not_taken_for_a_missing_flush() {
    let echoes = r#"while (scanf("%d", &x) == 1) say("%0999d\n", x); return 1;"#;
    let report = judged(echoes, r#"for (;;) say("%0999d\n", 1);"#, "--time-limit 600");
    assert_mentions(&report["explanation"], "does not read the replies");
    let report = judged(&sound(), "sleep(999);", "--time-limit 0.1");
    assert_eq!(report["explanation"], "It slept or waited for more than 1.1s.");
}

#[cfg(target_os = "linux")]
#[test]
fn the_interactors_time_and_memory_are_not_the_programs() {
    let works = "for (int i = 0; i < 64 << 8; i++) *(volatile char *)malloc(4096) = 1; while (clock() < CLOCKS_PER_SEC) {}";
    for pause in [works, "sleep(2);"] {
        let interactor = format!("{pause} {}", sound());
        assert_verdict(&judged(&interactor, DOUBLES, "--time-limit 0.5 --memory-limit 20"), "AC");
    }
}

#[cfg(unix)]
#[test]
fn verdicts_go_in_the_order_of_the_judges() {
    let rejects_at_the_end = format!("{ASKS} while (getchar() != EOF) {{}} return 1;");
    let takes_its_leave = format!(r#"{ASKS} scanf("%d", &x); say("-1\n"); return 1;"#);
    let crashes_at_the_end = format!(r#"{ASKS} if (scanf("%d", &x) != 1) CRASH;"#);
    for (interactor, program, verdict) in [
        (&sound(), format!("{TREBLES} for (;;) {{}}"), "WA"),
        (&sound(), format!("{TREBLES} getchar(); getchar(); CRASH;"), "WA"),
        (&takes_its_leave, format!(r#"{TREBLES} scanf("%d", &x); assert(x != -1);"#), "WA"),
        (&sound(), "CRASH;".to_owned(), "RE"),
        (&sound(), String::new(), "WA"),
        (&sound(), format!("{DOUBLES} return 3;"), "RE"),
        (&rejects_at_the_end, format!("{TREBLES} CRASH;"), "RE"),
        (&rejects_at_the_end, "for (;;) {}".to_owned(), "TLE"),
        (&crashes_at_the_end, "return 3;".to_owned(), "RE"),
    ] {
        let limit = if verdict == "TLE" { 0.2 } else { 600.0 };
        assert_verdict(&judged(interactor, &program, &format!("--time-limit {limit}")), verdict);
    }
    let flood = r#"for (;;) printf("%09999d\n", 1);"#;
    assert_verdict(&judged(&rejects_at_the_end, flood, "--time-limit 600"), "OLE");
}

#[cfg(unix)]
#[test]
fn a_program_may_print_on_or_read_to_the_end() {
    let prints_on =
        format!(r#"{DOUBLES} getchar(); getchar(); for (x = 0; x < 99999; x++) puts("more");"#);
    assert_verdict(&judged(&sound(), &prints_on, ""), "AC");
    if cfg!(target_os = "linux") {
        let closes = format!("{ASKS} fclose(stdout); {JUDGES}");
        let reads_all = r#"while (scanf("%d", &x) == 1) n = x; say("%d\n", 2 * n);"#;
        assert_verdict(&judged(&closes, reads_all, ""), "AC");
    }
}

#[test]
fn an_interactor_that_fails_gives_no_verdict_even_if_the_program_fails_too() {
    for (interactor, cause) in [
        ("return 3;", "exit code 3"),
        ("while (getchar() != EOF) {} return 5;", "exit code 5"),
        (r#"fputs("usage", stderr); return 1;"#, "before it has read anything"),
    ] {
        let program =
            if cause.contains('5') { "return 1;" } else { r#"return scanf("%d", &n) != 1;"# };
        assert_no_verdict(&judged(interactor, program, ""), cause);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn an_interactor_that_hangs_gives_no_verdict() {
    assert_no_verdict(&judged("for (;;) {}", DOUBLES, "--time-limit 0.5"), "CPU time");
    assert_no_verdict(&judged("sleep(999);", DOUBLES, "--time-limit 0.5"), "the interactor fails");
}

#[test]
fn an_interactor_that_would_accept_a_wrong_program_earns_no_pass() {
    for (judges, cause) in [
        (r#"scanf("%d", &x);"#, "accepts junk"),
        (r#"if (scanf("%d", &x) != 1 || x < 0) return 9;"#, "accepts junk"),
        (
            r#"if (scanf("%d", &x) != 1 || x < 0) return 1; if (x != 2 * n) say("-1\n");"#,
            "another last number",
        ),
        (r#"return scanf("%d", &x) == 1 && x != 2 * n;"#, "prints nothing"),
        (
            r#"if (scanf("%d", &x) != 1 || x < 0) return 1; fprintf(fopen(files[2], "w"), "%d", x);"#,
            "--checker",
        ),
    ] {
        assert_no_verdict(&judged(&format!("{ASKS} {judges}"), DOUBLES, ""), cause);
    }
    let leaves =
        format!(r#"{ASKS} if (scanf("%d", &x) != 1) return 1; if (x != 2 * n) say("-1\n");"#);
    assert_no_verdict(&judged(&leaves, r#"scanf("%d", &n); say("15\n");"#, ""), "ends with -1");
    for says in [
        r#"fputs("Wrong\nsorry", stderr);"#,
        r#"fputs("a log\nWrong", stderr);"#,
        r#"say("WA\n");"#,
    ] {
        let in_words =
            format!(r#"{ASKS} if (scanf("%d", &x) != 1) return 1; if (x != 2 * n) {says}"#);
        assert_no_verdict(&judged(&in_words, TREBLES, ""), "but exits with 0");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn helpers_that_mistake_their_streams_accuse_nobody() {
    let reads_stdin = format!(r#"if (scanf("%d", &n) != 1) return 1; {}"#, sound());
    assert_no_verdict(&judged(&reads_stdin, DOUBLES, ""), "waits for the hidden data");
    let desk = desk(r#"getchar(); return 1;"#, r#"say("? 1\n");"#);
    desk.script("asks", "echo '? 1'");
    assert_no_verdict(
        &desk.check("a.c --interactor i.c --input 7.in --against asks"),
        "asks questions",
    );
}

#[test]
fn an_interactor_that_compares_a_whole_line_with_no_answer_accuses_nobody() {
    let compares = r#"char got[9] = "", right[9] = ""; fscanf(fopen(files[3], "r"), "%8[^\n]", right);
        scanf("%8[^\n]", got); return got[0] != right[0];"#;
    assert_no_verdict(&judged(compares, r#"say("! 14\n");"#, ""), "needs an answer file");
}

#[cfg(unix)]
#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    let copies = format!(
        r#"{ASKS} if (scanf("%d", &x) != 1) return 1; fprintf(fopen(files[2], "w"), "%d\n", x);"#
    );
    for (program, verdict) in [(DOUBLES, "AC"), (TREBLES, "WA")] {
        let desk = desk(&copies, program);
        desk.script("check", r#"cmp -s "$2" "$3""#);
        desk.write("7.ans", "14\n");
        assert_verdict(&desk.check("a.c --interactor i.c --checker check --input 7.in"), verdict);
    }
}

#[cfg(unix)]
#[test]
fn one_for_kattis_gets_its_answer_from_the_reference_and_is_never_believed_without_it() {
    let kattis = format!(
        r#"{ASKS} int right = 0; char path[4096]; fscanf(fopen(files[2], "r"), "%d", &right);
        if (scanf("%d", &x) == 1 && x == right) return 42;
        sprintf(path, "%sjudgemessage.txt", files[3]); fputs("another", fopen(path, "w")); return 43;"#
    );
    let check = |program: &str, flags: &str| {
        let desk = desk(&kattis, program);
        desk.script("twice", "read n; echo $((2 * n))");
        desk.check(&format!("format a.c {flags}"))
    };
    let placed = "--interactor 'i.c {input} {answer} {folder}'";
    assert_eq!(check(DOUBLES, &format!("{placed} --against twice"))["worth"], "complete");
    let report = check(TREBLES, &format!("{placed} --against twice"));
    assert_eq!(
        [&report["expected"], &report["explanation"]],
        ["2\n", "The interactor says: another"]
    );
    assert_no_verdict(&check(DOUBLES, placed), "needs an answer file");
    assert_no_verdict(&check(DOUBLES, "--interactor i.c --against twice"), "as one for Kattis");
}

#[test]
fn the_build_with_checks_names_the_line() {
    let program = r#"scanf("%d", &n); x = n * 400000000; say("%d\n", 2 * n);"#;
    let report = desk(&sound(), program).check("format a.c --interactor i.c");
    assert_eq!([&report["verdict"], &report["transcript"]], ["RE", "judge: 6\nyours: 12\n"]);
    assert_mentions(&report["explanation"], "overflows the type int:\n    a.c:14:");
}

#[test]
fn a_long_dialogue_is_abridged_around_its_end_and_saved_whole() {
    let interactor = format!("for (n = 1; n <= 500; n++) {{ {} }}", sound());
    let desk =
        desk(&interactor, r#"while (scanf("%d", &n) == 1) say("%d\n", n < 500 ? 2 * n : 0);"#);
    let report = desk.expect(1, "bouton check a.c --interactor i.c --input 7.in --no-sanitize");
    assert!(
        report.contains("(988 lines)\n") && report.contains("judge: 500\n    yours: 0\n"),
        "{report}"
    );
    let saved = desk.read("bouton-a-1/dialogue.txt");
    assert!(saved.starts_with("judge: 1\nyours: 2\n") && saved.lines().count() == 1000);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_leaves_neither_side() {
    let desk = Desk::new();
    desk.write("7.in", "7\n");
    desk.write("judge", "echo $$ >> ids; echo; sleep 999");
    desk.write("mine", "read line; echo $$ >> ids; : > ready; sleep 999");
    desk.interrupt(
        "bouton check --interactor 'sh judge' --input 7.in --time-limit 600 -- sh mine",
        "ready",
    );
    desk.assert_all_gone("ids");
}

#[test]
fn what_cannot_go_with_an_interactor_is_refused() {
    let desk = desk(&sound(), DOUBLES);
    for (args, cause) in [
        ("hdu1850 a.c --interactor i.c", "not interactive"),
        ("format a.c --interactor i.c --files add", "cannot be used with"),
        ("format a.c --interactor 'i.c {inptu}'", "{inptu} is none of"),
        ("format a.c --interactor i.c --save i.c", "that this check uses"),
    ] {
        assert_mentions(&desk.check(args)["error"], cause);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn each_wrong_example_gets_its_smallest_input_and_each_right_one_passes() {
    for problem in ["guess", "nim"] {
        let desk = Desk::new();
        for file in ["format.txt", "interactor.cpp", "right.cpp", "wrong.cpp"] {
            desk.copy_example(&format!("interactive/{problem}/{file}"), file);
        }
        let source = desk.read("wrong.cpp");
        let smallest = source.lines().find_map(|line| line.strip_prefix("// Smallest: ")).unwrap();
        let smallest = smallest.replace('/', "\n") + "\n";
        let args = "format.txt wrong.cpp --interactor interactor.cpp";
        let report = desk.check_until(25.0, args, |report| report["verdict"] != "AC");
        let report = desk.finish_shrinking(args, report, |input| input == smallest);
        assert_eq!([&report["verdict"], &report["input"]], ["WA", &smallest]);
        assert_verdict(
            &desk.check(&format!("{} --duration 1", args.replace("wrong", "right"))),
            "AC",
        );
    }
}
