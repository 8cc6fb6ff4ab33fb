//! Warm runs are many, see nothing of each other, and decide no verdict.

use crate::{Desk, assert_verdict};
use serde_json::{Value, json};

/// A C program that has read `n`, and prints it after `body`. It can tell whether it is warm.
fn c(body: &str) -> String {
    format!(
        r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
static int is_warm(void) {{
    char path[40], name[40];
    sprintf(path, "/proc/%d/comm", getppid());
    return fscanf(fopen(path, "r"), "%s", name) == 1 && strcmp(name, "bouton") != 0;
}}
static void record(int number) {{
    FILE *file = fopen(getenv("RECORD"), "a");
    fprintf(file, "%d\n", number);
    fclose(file);
}}
int main(void) {{ int n; scanf("%d", &n); {body} printf("%d\n", n); return 0; }}"#
    )
}

/// Each number up to 70 is an input, and `same` gives the right answers. All but the smallest are
/// samples, so that none is left out when the time is over.
fn desk() -> Desk {
    let desk = Desk::new();
    let samples: String = (2..=70).map(|n| format!("sample: {n}\n")).collect();
    desk.write("format", format!("n\n1 <= n <= 70\n{samples}"));
    desk.write("same", "#!/bin/sh\nexec cat");
    desk.write("record", "");
    desk.expect(0, "chmod +x same");
    desk
}

fn desk_with_c(body: &str) -> Desk {
    let desk = desk();
    desk.write("a.c", c(body));
    desk
}

/// The time is over at once, so one job runs just the smallest input and the samples, in order.
fn check(desk: &Desk, args: &str) -> Value {
    desk.check_with("RECORD=$PWD/record", &format!("format --duration 0.001 {args}"))
}

/// A validator may refuse no sample, so this has none, and ends when every input has been tried.
fn check_with_validator(desk: &Desk, validator: &str, program: &str) -> Value {
    desk.write("format", "n\n1 <= n <= 70\n");
    let flags = "--no-sanitize --jobs 1 --against same";
    desk.check_with(
        "RECORD=$PWD/record",
        &format!("format {flags} --valid {validator} -- {program}"),
    )
}

fn check_c(body: &str, flags: &str) -> (Desk, Value) {
    let desk = desk_with_c(body);
    let report = check(&desk, &format!("a.c --against same --no-sanitize {flags}"));
    (desk, report)
}

/// How many runs were cold, and how many warm.
fn starts(desk: &Desk) -> [usize; 2] {
    ["0", "1"].map(|kind| desk.read("record").lines().filter(|line| *line == kind).count())
}

#[track_caller]
fn assert_stays_warm(report: &Value) {
    assert_verdict(report, "AC");
    assert!(!report["notes"].to_string().contains("behaved otherwise"), "{report}");
}

#[track_caller]
fn assert_mostly_warm(desk: &Desk, report: &Value) {
    assert_stays_warm(report);
    let [cold, warm] = starts(desk);
    assert!(cold > 0 && warm > cold, "{cold} cold, {warm} warm");
}

#[test]
fn most_runs_are_warm_unless_cold_is_asked_for() {
    let (desk, report) = check_c("record(is_warm());", "");
    assert_mostly_warm(&desk, &report);
    let (desk, report) = check_c("record(is_warm());", "--cold");
    assert_eq!(json!(starts(&desk)), json!([report["runs"], 0]));
}

#[test]
#[ignore = "slow"]
fn the_reference_the_validator_and_the_build_with_checks_are_warm_too() {
    for (args, body) in [
        ("same --against a.c", "record(is_warm());"),
        ("same --against same --valid a.c", "record(is_warm());"),
        ("a.c --against same", "\n#ifndef __OPTIMIZE__\nrecord(is_warm());\n#endif\n"),
    ] {
        let desk = desk_with_c(body);
        assert_mostly_warm(&desk, &check(&desk, args));
    }
}

#[test]
fn no_run_sees_the_files_or_the_state_of_another() {
    let body = r#"static int runs; if (runs++ || access("scratch", F_OK) == 0 || access("d", F_OK) == 0) return 1;
        FILE *file = fopen("scratch", "w"); fprintf(file, "%d", n); fclose(file); system("mkdir -p d/e");
        fscanf(fopen("scratch", "r"), "%d", &n);"#;
    for flags in ["--jobs 2", "--jobs 2 --cold"] {
        let (_, report) = check_c(body, flags);
        assert_stays_warm(&report);
    }
}

#[test]
fn what_only_a_warm_run_gets_wrong_accuses_nobody() {
    // A warm run that the machine holds up is given up, so these go wrong on many inputs.
    for (args, body, role) in [
        ("a.c --against same", "n += n >= 50 && is_warm();", "program"),
        ("a.c --against same", "if (n >= 50 && is_warm()) abort();", "program"),
        ("same --against a.c", "n += n >= 50 && is_warm();", "reference"),
        ("same --against a.c", "if (n >= 50 && is_warm()) abort();", "reference"),
    ] {
        let desk = desk_with_c(body);
        let report = check(&desk, &format!("--no-sanitize --jobs 1 {args}"));
        assert_verdict(&report, "AC");
        let note = format!("The {role} behaved otherwise");
        assert!(report["notes"].to_string().contains(&note), "{report}");
        assert_eq!(report["cases"], 70, "{report}");
    }
}

#[test]
fn what_only_a_warm_validator_accepts_accuses_nobody() {
    let desk = desk_with_c("if (n >= 50) return !is_warm();");
    let report = check_with_validator(&desk, "a.c", "sed 's/[567]./0/'");
    assert!(report["notes"].to_string().contains("The validator behaved otherwise"), "{report}");
    assert_eq!((&report["verdict"], &report["unjudged"]), (&json!("AC"), &json!(0)));
}

#[test]
fn a_validator_that_crashes_only_when_warm_hides_no_input() {
    let desk = desk_with_c("if (n == 50 && is_warm()) abort(); if (n % 3 == 0) return 1;");
    let report = check_with_validator(&desk, "a.c", "sed s/50/0/");
    assert_eq!(report["input"], "50\n");
}

#[test]
fn a_warm_answer_that_the_reference_cannot_give_cold_leaves_the_input_unjudged() {
    let desk = desk_with_c("if (n == 50 && !is_warm()) abort(); n += n == 50;");
    let report = check(&desk, "same --against a.c --no-sanitize --jobs 1");
    assert_verdict(&report, "AC");
    assert_eq!((&report["cases"], &report["unjudged"]), (&json!(69), &json!(1)));
    assert!(report["notes"].to_string().contains("SIGABRT"), "{report}");
}

#[test]
fn what_only_a_cold_run_gets_wrong_is_found_and_shrunk_cold() {
    let (_, report) = check_c("n += n > 6 && !is_warm();", "--jobs 1");
    assert_verdict(&report, "WA");
    assert_eq!((&report["input"], &report["flaky"]), (&json!("7\n"), &json!(false)));
}

#[test]
fn a_hang_that_only_a_cold_run_has_is_not_blamed_on_the_number_of_cases() {
    let desk = desk();
    // The case comes first, since there is only a little time to find it among the others.
    let samples = format!("sample:\n2\nsample:\n37777\n{}", "2\n".repeat(15));
    desk.write("format", format!("repeat until EOF: n\n1 <= n <= 1e9\n{samples}"));
    // Its memory has the first such input run cold as well, and no later one.
    let hangs_on_one = r#"static volatile char used[1 << 21];
        for (int next;; n = next) {
            for (int at = 0; n == 37777 && at < 1 << 21; at += 4096) used[at] = 1;
            while (n == 37777 && !is_warm()) pause();
            if (scanf("%d", &next) != 1) break;
            printf("%d\n", n);
        }"#;
    desk.write("a.c", c(hangs_on_one));
    let flags = "--no-sanitize --jobs 1 --time-limit 0.2";
    assert_verdict(&check(&desk, &format!("a.c --against same {flags}")), "TLE");
}

#[test]
fn a_reference_that_is_slow_when_warm_and_too_slow_when_cold_has_not_behaved_otherwise() {
    let desk = desk();
    desk.write("format", "n\n1 <= n <= 3\n");
    // Each warm run takes as long, since it depends on the machine which of them is given up.
    let body = "int tenths = n < 3 ? 0 : is_warm() ? 6 : 15;
        while (clock() < CLOCKS_PER_SEC / 10 * tenths) {}";
    desk.write("a.c", c(body));
    let args = "format same --against a.c --no-sanitize --jobs 1";
    assert_stays_warm(&desk.check_with("RECORD=$PWD/record", args));
}

#[test]
fn a_step_of_shrinking_that_fails_only_warm_is_overruled() {
    let desk = desk_with_c("n += n > 10 || (n > 6 && is_warm());");
    desk.write("big", "70\n");
    let report = desk.check("format a.c --against same --no-sanitize --input big --shrink");
    assert_eq!((&report["input"], &report["flaky"]), (&json!("11\n"), &json!(false)));
}

#[test]
fn time_is_that_of_a_cold_run_of_the_slowest_input() {
    let body = "if (n == 50) while (clock() < CLOCKS_PER_SEC / 16) {}";
    let (_, report) = check_c(body, "--jobs 1");
    assert!(report["cpu_seconds"].as_f64() > Some(0.06), "{report}");
    let (_, report) = check_c(body, "--jobs 1 --time-limit 0.05");
    assert_eq!((&report["verdict"], &report["input"]), (&json!("TLE"), &json!("50\n")));
}

#[test]
fn memory_is_that_of_a_cold_run_of_the_largest_input() {
    // Above bouton's own peak, the kernel tells the figure, and no glance need see it.
    let body = "int mib = n != 60 ? 0 : is_warm() ? 64 : 32;
        for (int i = 0; i < mib * 256; i++) *(volatile char *)malloc(4096) = 1;";
    let (_, report) = check_c(body, "--jobs 1");
    assert!((32.0..64.0).contains(&report["memory_mib"].as_f64().unwrap()), "{report}");
}

#[test]
#[ignore = "slow"]
fn hangs_floods_and_forks_get_their_verdicts_and_leave_nothing() {
    for (body, verdict) in [
        ("for (;;) {}", "TLE"),
        ("for (;;) puts(\"flood\");", "OLE"),
        ("for (;;) *(volatile char *)malloc(4096) = 1;", "MLE"),
        ("if (!fork()) { sleep(1); puts(\"late\"); pause(); }", "AC"),
        (
            "int child = fork(); if (!child) { setsid(); pause(); } record(child); usleep(9000);",
            "AC",
        ),
    ] {
        // It misbehaves on one input: the first from 50 on whose warm run is not given up too soon.
        let body = format!(
            r#"char path[4096]; int chosen = 0;
            sprintf(path, "%s.chosen", getenv("RECORD"));
            FILE *file = fopen(path, "a+");
            if (n >= 50 && is_warm()) fprintf(file, "%d\n", n);
            rewind(file); fscanf(file, "%d", &chosen);
            if (n == chosen) {{
                record(getpid());
                if (is_warm()) record(getppid()); else fopen(strcat(path, ".cold"), "w");
                {body}
            }}"#
        );
        let limit = if verdict == "TLE" { 0.3 } else { 20.0 };
        let flags = format!("--jobs 1 --time-limit {limit} --memory-limit 30");
        let (desk, report) = check_c(&body, &flags);
        assert_verdict(&report, verdict);
        assert!(desk.path("record.chosen.cold").exists(), "it was not run both warm and cold");
        desk.assert_all_gone("record");
    }
}

#[test]
fn ctrl_c_leaves_no_server() {
    let desk = desk();
    let body = "if (is_warm()) { record(getppid()); record(getpid()); system(\": > $RECORD.ready\"); pause(); }";
    desk.write("a.c", c(body));
    desk.interrupt("env RECORD=$PWD/record bouton check format a.c --against same", "record.ready");
    desk.assert_all_gone("record");
}

#[test]
fn even_the_first_copy_has_a_limit_that_ends_it_if_bouton_is_killed() {
    let body = r#"struct rlimit cpu; getrlimit(RLIMIT_CPU, &cpu); if (is_warm()) record(cpu.rlim_max != RLIM_INFINITY);"#;
    let desk = desk();
    desk.write("a.c", format!("#include <sys/resource.h>\n{}", c(body)));
    // On one core, a server often runs before its parent goes on.
    let on_one_core = "RECORD=$PWD/record taskset -c $(cut -d ' ' -f 39 /proc/self/stat)";
    for _ in 0..10 {
        desk.check_with(
            on_one_core,
            "format a.c --against same --no-sanitize --duration 0.001 --jobs 2",
        );
    }
    assert!(matches!(starts(&desk), [0, (1..)]), "{:?}", starts(&desk));
}

#[test]
fn a_program_with_named_files_is_warm_too() {
    let swap = r#"freopen("n.in", "r", stdin); scanf("%d", &n); freopen("n.out", "a", stdout);"#;
    let (desk, report) = check_c(&format!("{swap} record(is_warm());"), "--files n");
    assert_mostly_warm(&desk, &report);
}

#[test]
#[ignore = "slow"]
fn cpp_constructors_and_destructors_run_once_for_each_input() {
    let desk = desk();
    let object = "#include <iostream>\nstruct Io { int n; Io() { std::cin >> n; } ~Io() { std::cout << n; } } io;";
    let source = c("record(is_warm()); return 0;").replace("scanf(\"%d\", &n);", "");
    desk.write("my folder/a.cpp", format!("{object}\n{source}"));
    assert_mostly_warm(&desk, &check(&desk, "'my folder/a.cpp' --against same --no-sanitize"));
}

#[test]
fn a_static_executable_which_cannot_be_a_server_is_run_cold() {
    let desk = desk_with_c("n += n == 50;");
    let args = "format a.c --against same --no-sanitize --duration 0.001 --jobs 1";
    assert_eq!(desk.check_with("CC='cc -static'", args)["input"], "50\n");
}

fn python(body: &str) -> String {
    let is_warm = "int(open(f'/proc/{os.getppid()}/comm').read() != 'bouton\\n')";
    format!(
        "import os, sys\nwith open(os.environ['RECORD'], 'a') as f: print({is_warm}, file=f)\n{body}\n"
    )
}

#[test]
#[ignore = "needs python3"]
fn python_as_contestants_write_it_stays_warm() {
    for body in [
        "print(*open(0))",
        "sys.stdout.buffer.write(sys.stdin.buffer.read())",
        "os.write(1, os.read(0, os.fstat(0).st_size))",
        "print(input()); exit()\nprint('more')",
        "print(input(), flush=True); os._exit(0)",
        "import atexit; atexit.register(print, input())",
        "out = open(1, 'w'); out.write(input())",
        "print(input()); sys.stdout.close()",
        "import threading, time; threading.stack_size(1 << 26)\n\
         threading.Thread(target=lambda: (time.sleep(0.002), print(input()))).start()",
        "import math, beside; beside.runs += 1; math.runs = getattr(math, 'runs', 0) + 1\n\
         if __name__ == '__main__': print(input() * beside.runs * math.runs)",
    ] {
        let desk = desk();
        desk.write("beside.py", "runs = 0");
        desk.write("a.py", python(body));
        assert_mostly_warm(&desk, &check(&desk, "a.py --against same"));
    }
}

#[test]
#[ignore = "needs python3"]
fn python_runs_no_neighbour_that_the_script_does_not_import() {
    let desk = desk();
    desk.write("queue.py", "import os; open(os.environ['RECORD'] + '.queue', 'w')");
    desk.write("a.py", python("queue = input(); print(queue)"));
    assert_mostly_warm(&desk, &check(&desk, "a.py --against same"));
    assert!(!desk.path("record.queue").exists());
}

#[test]
#[ignore = "needs python3"]
fn a_python_validator_near_the_limit_of_recursion_hides_no_input() {
    let desk = desk();
    desk.write(
        "a.py",
        "def descend(depth): return depth and descend(depth - 1)\n\
         n = int(input()); assert n % 3; descend(997 * (n == 50))",
    );
    let report = check_with_validator(&desk, "a.py", "sed s/50/0/");
    assert_eq!(report["input"], "50\n");
}

#[test]
#[ignore = "needs python3"]
fn python_draws_other_random_numbers_in_each_warm_run() {
    let desk = desk();
    let body = "import random; print(random.random(), file=open(os.environ['RECORD'] + '2', 'a')); print(input())";
    desk.write("a.py", python(body));
    assert_mostly_warm(&desk, &check(&desk, "a.py --against same"));
    assert_eq!(desk.expect(0, "sort record2 | uniq -d"), "");
}

/// Checks a class `Main` with these members, whose `main` calls `solve`.
fn check_java(members: &str, flags: &str) -> (Desk, Value) {
    let desk = desk();
    let source = format!(
        r#"import java.io.*; import java.util.*;
public class Main {{
    static long wide = 1L << 40; static double real = 0.5;
    public static void main(String[] args) throws Exception {{
        try (Writer record = new FileWriter(System.getenv("RECORD"), true)) {{
            record.write(Main.class.getClassLoader() == ClassLoader.getSystemClassLoader() ? "0\n" : "1\n");
        }}
        solve();
    }}
    static int read() {{ return new Scanner(System.in).nextInt(); }}
    {members}
}}"#
    );
    desk.write("Main.java", source);
    let report = check(&desk, &format!("Main.java --against same --jobs 1 {flags}"));
    (desk, report)
}

#[test]
#[ignore = "needs a JDK"]
fn java_as_contestants_write_it_stays_warm() {
    for members in [
        "static int runs; static int n = read(); static void solve() {
            if (System.setProperty(\"ran\", \"\") == null) System.out.println(n + runs++); }",
        "static void solve() { try { System.out.println(read()); System.exit(0); } finally { System.out.println(0); } }",
        "static void solve() throws IOException {
            try (InputStream in = new FileInputStream(FileDescriptor.in); OutputStream out = new FileOutputStream(FileDescriptor.out)) {
                for (int next; (next = in.read()) >= 0;) out.write(next); } }",
        "static void solve() { new Thread(null, () -> { PrintWriter out = new PrintWriter(System.out);
            out.println(read()); out.close(); }, \"\", 1 << 28).start(); }",
    ] {
        let (desk, report) = check_java(members, "");
        assert_mostly_warm(&desk, &report);
    }
}

/// `.ci/toolchains` runs it with a JDK that is new enough.
#[test]
#[ignore = "needs a JDK"]
fn java_25_with_an_instance_main_stays_warm() {
    let body = r#"void main() throws Exception {
        try (var record = new java.io.FileWriter(System.getenv("RECORD"), true)) {
            record.write(getClass().getClassLoader() == ClassLoader.getSystemClassLoader() ? "0\n" : "1\n");
        }
        IO.println(IO.readln()); }"#;
    let version = desk().expect(0, "javac -version");
    let is_new_enough =
        version.split([' ', '.', '\n']).nth(1).unwrap().parse::<u32>().unwrap() >= 25;
    for source in
        [format!("class Pair {{}} class Sol {{ {body} }}"), format!("class Pair {{}} {body}")]
    {
        let desk = desk();
        desk.write("a.java", source);
        let report = check(&desk, "a.java --against same --jobs 1");
        if is_new_enough {
            assert_mostly_warm(&desk, &report);
        } else {
            assert_verdict(&report, "CE");
        }
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_that_leaves_a_thread_or_forgets_to_flush_is_judged_as_when_cold() {
    let daemon = "static void solve() { int n = read(); System.out.println(n); if (n != 50) return;
        Thread late = new Thread(() -> { try { Thread.sleep(600000); } catch (Exception e) {} System.out.println(0); });
        late.setDaemon(true); late.start(); }";
    let (desk, report) = check_java(daemon, "");
    assert_mostly_warm(&desk, &report);
    let unflushed =
        "static void solve() { int n = read(); PrintWriter out = new PrintWriter(System.out);
        out.println(n); if (n != 50) out.flush(); }";
    assert_eq!(check_java(unflushed, "").1["input"], "50\n");
}

#[test]
#[ignore = "needs a JDK"]
fn java_with_a_shutdown_hook_is_run_cold() {
    let hook = "static void solve() { int n = read(); System.out.println(n);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> { if (n == 8) System.out.println(0); })); }";
    let (desk, report) = check_java(hook, "--where 'n <= 9'");
    assert_eq!((&report["input"], starts(&desk)[1]), (&json!("8\n"), 0));
}

#[test]
#[ignore = "needs a JDK"]
fn a_cold_run_of_java_has_the_optimising_compiler() {
    let members =
        "static void solve() { System.out.println(read() + java.lang.management.ManagementFactory
        .getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class)
        .getVMOption(\"TieredStopAtLevel\").getValue().replace(\"4\", \"\")); }";
    assert_verdict(&check_java(members, "--where 'n = 1'").1, "AC");
}
