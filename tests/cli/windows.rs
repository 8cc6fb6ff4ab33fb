//! What is particular to Windows: its verdicts, its paths and its shells.

use crate::{Desk, assert_mentions, assert_verdict, wait_for};
use serde_json::Value;
use std::fs;
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};
use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

const BOUTON: &str = env!("CARGO_BIN_EXE_bouton");
/// A copy that it starts with `loop` spins, and one with `hold` keeps the file `held` open.
/// Under Wine a start fails now and then, so `start` tries again.
const PROGRAM: &str = r#"#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>
volatile int zero;
int deep(int n) { volatile char frame[200]; frame[0] = 0; return n ? deep(n - 1) + frame[0] : 0; }
void start(const char *role) { char me[MAX_PATH]; GetModuleFileNameA(0, me, MAX_PATH); while (_spawnl(_P_NOWAIT, me, "me", role, NULL) == -1) Sleep(10); }
void wait_until_held(void) { while (GetFileAttributesA("held") == INVALID_FILE_ATTRIBUTES) Sleep(10); }
LONG WINAPI die(EXCEPTION_POINTERS *of) { return TerminateProcess(GetCurrentProcess(), of->ExceptionRecord->ExceptionCode); }
int main(int count, char **words) {
if (count > 1 && *words[1] == 'l') for (;;) zero++;
if (count > 1) { fopen("held", "w"); Sleep(INFINITE); }
BODY
puts("A"); return 0; }"#;

fn desk_with(body: &str) -> Desk {
    let desk = Desk::new();
    desk.write("pair", "3 1\r\n");
    desk.write("a.c", PROGRAM.replace("BODY", body));
    desk
}

fn judged(desk: &Desk, program: &str) -> Value {
    desk.check(&format!("swust99 --input pair {program}"))
}

fn example(name: &str) -> Desk {
    let desk = Desk::new();
    for file in ["format.txt", "gen.py", "brute.cpp", "wrong.cpp", "right.cpp"] {
        desk.copy_example(&format!("formats/bash/{file}"), &format!("{name}/{file}"));
    }
    desk
}

#[test]
fn each_limit_has_its_verdict() {
    for (body, verdict, cause) in [
        ("for (;;) zero++;", "TLE", "CPU time"),
        (r#"start("loop"); Sleep(INFINITE);"#, "TLE", "CPU time"),
        ("Sleep(INFINITE);", "TLE", "slept"),
        ("for (;;) *(volatile char *)malloc(4000) = 1;", "MLE", "100 MiB"),
        (r#"for (;;) puts("a long line, so that there are few of them");"#, "OLE", "far more"),
    ] {
        let report =
            judged(&desk_with(body), "a.c --no-sanitize --time-limit 1 --memory-limit 100");
        assert_verdict(&report, verdict);
        assert_mentions(&report["explanation"], cause);
    }
}

#[test]
fn a_crash_is_put_in_words() {
    for (body, cause) in [
        ("((volatile int *)8)[zero] = 1;", "an access violation"),
        ("zero = count / zero;", "a division by zero"),
        // Wine's own search for a handler would overflow the stack again, and exit with 0.
        ("AddVectoredExceptionHandler(1, die); deep(-1);", "a stack overflow"),
        ("return -1;", "exit code -1"),
    ] {
        let report = judged(&desk_with(body), "a.c --no-sanitize --time-limit 20");
        assert_verdict(&report, "RE");
        assert_mentions(&report["explanation"], cause);
    }
}

#[test]
fn a_checker_that_is_stopped_gives_no_verdict() {
    let report = desk_with("").check("a.c --input pair --checker a.c --no-sanitize");
    assert_mentions(&report["error"], "the checker failed");
    assert_mentions(&report["error"], "slept");
}

#[test]
fn a_right_program_has_room_no_dialogs_and_a_note_on_the_missing_checks() {
    // Wine passes no error mode on.
    let body = r#"int is_wine = !!GetProcAddress(GetModuleHandleA("ntdll"), "wine_get_version");
        if (!is_wine && !(SetErrorMode(0) & SEM_NOGPFAULTERRORBOX)) return 1;
        *(volatile char *)malloc(1 << 30) = deep(500000) + (1 << (zero + 31));
        for (int i = 0; i < 9999; i++) fprintf(stderr, "%40lld\n", 1LL << 40);"#;
    let desk = desk_with(body);
    let report = judged(&desk, "a.c --time-limit 20");
    assert_verdict(&report, "AC");
    assert_eq!(report["notes"].as_array().unwrap().len(), 1, "{report}");
    assert_mentions(&report["notes"][0], "no AddressSanitizer");
    desk.expect(0, "gcc -std=c99 -w a.c -o mine.exe");
    for executable in ["mine.exe", "mine"] {
        assert_verdict(&judged(&desk, &format!("{executable} --time-limit 20")), "AC");
    }
}

#[test]
fn python_recurses_deeply_and_names_its_line_in_any_folder() {
    let desk = desk_with("");
    let deep = "import functools, signal, sys, threading\nsignal.signal(2, signal.SIG_DFL)\nsys.setrecursionlimit(10**6); threading.stack_size(1 << 29)\n\
        deep = functools.cache(lambda n: n and deep(n - 1))\ndeep(50000); print('A')\n";
    desk.write("我的 程序/a.py", deep);
    assert_verdict(&judged(&desk, "'我的 程序\\a.py'"), "AC");
    desk.write("我的 程序/a.py", "print('先手')\r\n[][0]\r\n");
    let report = judged(&desk, "'我的 程序\\a.py'");
    assert_eq!(report["actual"], "先手\n");
    assert_mentions(
        &report["explanation"],
        "list index out of range:\n    我的 程序\\a.py:2: [][0]",
    );
}

#[test]
fn a_command_is_the_users_own_program_first_and_python_prints_utf8() {
    let desk = desk_with("");
    desk.expect(0, "gcc a.c -o hostname.exe");
    assert_verdict(&judged(&desk, "-- hostname"), "AC");
    desk.write("a.py", "print('先手')");
    assert_eq!(judged(&desk, "-- python a.py")["actual"], "先手\n");
}

#[test]
fn what_fails_only_on_windows_gets_advice() {
    let desk = desk_with(r#"system("pause");"#);
    assert_mentions(&judged(&desk, "a.c --no-sanitize")["explanation"], "prints a prompt");
    assert_mentions(&judged(&desk, "a.c --input *.in")["error"], "with no *");
    desk.write("b.c", PROGRAM.replace("BODY", "volatile long n = 2000000000L; n *= 3;"));
    assert_mentions(&judged(&desk, "b.c")["explanation"], "Write long long");
    // Without a drive, Wine would open the one of Linux.
    desk.write("a.py", "open('C:/dev/stdin')");
    assert_mentions(&judged(&desk, "a.py")["explanation"], "Windows has no /dev/stdin");
}

#[test]
fn the_stores_stub_is_not_taken_for_python() {
    let desk = desk_with("");
    desk.write("a.py", "print('A')");
    let real = desk.expect(0, r#"python -c "import sys; print(sys.executable)""#);
    desk.write("bin/python.bat", "@echo Python was not found >&2\r\n@exit /b 9009\r\n");
    desk.write("bin/py.bat", format!("@\"{}\" %*\r\n", real.trim()));
    assert_verdict(&desk.check_with("set PATH=bin;%PATH%&&", "swust99 a.py --input pair"), "AC");
}

#[test]
fn the_compiler_of_dev_cpp_is_found_and_its_lack_of_a_check_is_told() {
    let desk = desk_with("");
    let gcc = which::which("gcc").unwrap();
    desk.write("real.py", format!("import subprocess, sys\nexit('bounds' in str(sys.argv) or subprocess.call([{gcc:?}] + sys.argv[1:]))"));
    desk.write("Dev-Cpp/MinGW64/bin/old-gcc.bat", "@python real.py %*\r\n");
    let settings =
        format!("set ProgramFiles(x86)={}&& set CC=old-gcc&&", desk.work.path().display());
    let report = desk.check_with(&settings, "swust99 a.c --input pair");
    assert_verdict(&report, "AC");
    assert_mentions(&report["notes"][0], "no check of indexes");
}

#[test]
fn a_missing_dll_is_no_verdict() {
    let desk = desk_with("int answer(void); answer();");
    desk.write("lib/answer.c", "int answer(void) { return 0; }");
    desk.expect(0, "gcc -shared lib/answer.c -o lib/answer.dll && gcc a.c lib/answer.dll -o a.exe");
    assert_mentions(&judged(&desk, "a.exe")["error"], "DLL");
    fs::rename(desk.path("lib/answer.dll"), desk.path("answer.dll")).unwrap();
    assert_verdict(&judged(&desk, "a.exe"), "AC");
}

#[test]
fn neither_an_exit_nor_ctrl_c_leaves_a_process_behind() {
    let press = r#"FreeConsole(); AttachConsole(atoi(getenv("ID")));
        GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);"#;
    for (ending, code) in [("", 0), ("Sleep(INFINITE);", STATUS_CONTROL_C_EXIT)] {
        let desk = desk_with(&format!(r#"start("hold"); wait_until_held(); {ending}"#));
        desk.write("press.c", PROGRAM.replace("BODY", press));
        desk.expect(0, "gcc a.c -o a.exe && gcc press.c -o press.exe");
        // No pipe is read, since a process that is left behind would keep it open for ever.
        let mut bouton = Command::new(BOUTON);
        bouton.args("check swust99 --input pair --time-limit 300 -- a".split(' '));
        bouton.current_dir(&desk.work).env("TMP", desk.temp.path()).stdout(Stdio::null());
        // It gets a console of its own, so that the key reaches no test.
        let mut bouton = bouton.creation_flags(CREATE_NO_WINDOW).spawn().unwrap();
        let mut presser = None;
        let status = wait_for("the end of bouton", || {
            if code != 0 && presser.is_none() && desk.path("held").exists() {
                let mut press = Command::new(desk.path("press.exe"));
                presser =
                    press.env("ID", bouton.id().to_string()).stdout(Stdio::null()).spawn().ok();
            }
            bouton.try_wait().unwrap()
        });
        // The key reaches the presser too, so nothing rests on how that ends.
        let _ = presser.map(|mut presser| presser.kill());
        assert_eq!(status.code(), Some(code));
        desk.assert_tidy();
        // A file that is open cannot be removed.
        fs::remove_file(desk.path("held")).unwrap();
    }
}

#[test]
fn a_header_beside_the_source_is_found_and_is_part_of_a_cached_build() {
    let desk = desk_with("");
    let source = "#include \"math.h\"\r\n#include <stdio.h>\r\n#include <only_here.h>\r\nint main(void) { puts(WINNER); }";
    desk.write("我的 程序/a.c", source);
    desk.write("我的 程序/only_here.h", "");
    for (winner, verdict) in [("A", "AC"), ("B", "WA")] {
        desk.write("我的 程序/math.h", format!("#define WINNER {winner:?}"));
        assert_verdict(&judged(&desk, "'我的 程序/a.c' --no-sanitize"), verdict);
    }
    // An entry holds the temporary folder of its build, so a second build would change it.
    let entries = || {
        desk.check_with("set LOCALAPPDATA=%CD%\\cache&&", "swust99 a.c --input pair --no-sanitize");
        let entries = fs::read_dir(desk.path("cache/bouton/builds")).unwrap();
        Vec::from_iter(entries.map(|entry| fs::read(entry.unwrap().path()).unwrap()))
    };
    let [first, second] = [entries(), entries()];
    assert!(first.len() == 1 && first == second);
}

#[test]
fn the_checks_of_mingw_name_the_cause_and_the_line() {
    let start = "#include <cassert>\n#include <cstdio>\n#include <vector>\nint a[3];\n";
    for (statement, cause) in [
        ("a[m] = 1;", "index 3 of an array int[3]"),
        ("auto n = m * -1000000000;", "3 * -1000000000 overflows the type int"),
        ("long long n = (1LL << 62) + (1LL << 59 + m);", "overflows the type long long"),
        ("int n = 1 << 29 + m;", "shift exponent 32"),
        ("int n = m / (m - 3);", "divides by zero"),
        ("int n = *(int *)(size_t)m;", "invalid address"),
        ("std::vector<int> v(3); int n = v[m];", "past the end of a container"),
        ("assert(m < 3);", "The assertion m < 3 fails"),
    ] {
        let desk = desk_with("");
        let main = format!("int main() {{ int m; scanf(\"%d\", &m);\n{statement}\nputs(\"A\"); }}");
        desk.write("a.cpp", start.to_owned() + &main);
        let report = judged(&desk, "a.cpp");
        assert_verdict(&report, "RE");
        assert_mentions(&report["explanation"], cause);
        assert_mentions(&report["explanation"], &format!("a.cpp:6: {statement}"));
    }
}

#[test]
fn a_search_finds_and_replays_the_smallest_input_under_a_chinese_user_name() {
    let desk = example("我的 程序");
    fs::create_dir(desk.path("张 三")).unwrap();
    let temp = format!("set TMP={}&&", desk.path("张 三").display());
    let programs = r"'我的 程序\wrong.cpp' --against '我的 程序\brute.cpp'";
    let report =
        desk.expect(1, &format!(r"{temp} bouton check '我的 程序\format.txt' {programs} --seed 0"));
    assert!(report.ends_with(" --input bouton-format-1\\input.txt\n"), "{report}");
    assert_eq!(desk.read("bouton-format-1/input.txt"), "1\n1 1\n");
    // Now it has no short name, as on a disk that keeps none.
    fs::remove_dir(desk.path("张 三")).unwrap();
    let replayed = desk.replay(&report.replace("Replay: ", &format!("Replay: {temp} ")));
    let failure =
        "Wrong answer on this input:\n    1\n    1 1\nExpected:\n    first\nYours:\n    second\n";
    assert!(report.starts_with(&format!("{failure}This is the smallest such input")), "{report}");
    assert!(replayed.starts_with(&format!("{failure}Saved: ")), "{replayed}");
    assert!(!desk.path("bouton-format-2").exists());
}

#[test]
fn a_generator_may_be_a_command_and_cases_are_written_with_lf() {
    let desk = example("a b");
    desk.expect(
        0,
        "g++ -static 'a b/brute.cpp' -o brute.exe && g++ -static 'a b/wrong.cpp' -o wrong.exe",
    );
    assert_verdict(&desk.check(r#"wrong --against brute --gen "python ""a b\gen.py""""#), "WA");
    desk.expect(
        0,
        "bouton cases 'a b/format.txt' data --against brute --where 'C = 1' --where 'n, m <= 5'",
    );
    assert_eq!([desk.read("data/1.in"), desk.read("data/1.out")], ["1\n1 1\n", "first\n"]);
}

#[test]
fn a_replay_line_keeps_every_word_and_an_input_with_no_last_line_break() {
    let desk = Desk::new();
    desk.write("gen.py", "print(end='7')");
    desk.write("show.py", "import sys; exit(ascii([sys.stdin.read()] + sys.argv[1:]))");
    let words =
        ["a b&c|d", "%PATH%", "$x`n", "say \"a&b\"", r"a b\", "", "-Da.b", "n % 2", "“中”~1\n"];
    let mut bouton = Command::new(BOUTON);
    bouton.args("check --gen gen.py --seed 0 --json -- python show.py".split(' ')).args(words);
    let output = bouton.current_dir(&desk.work).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_mentions(&report["stderr"], "['7', 'a b&c|d', '%PATH%', ");
    let line = report["replay"].as_str().unwrap().replacen("check", "check --json", 1);
    assert!(line.starts_with("bouton --escaped check"), "{line}");
    let again: Value = serde_json::from_str(&desk.run(&line).stdout).unwrap();
    assert_eq!(again["stderr"], report["stderr"], "{line}");
}
