//! Programs that misbehave get the right verdict, and leave nothing behind.

use crate::{Desk, assert_mentions, assert_verdict, wait_for};
use serde_json::Value;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

/// Only a program that never ends is to be given a short limit, which it cannot race.
fn judged(desk: &Desk, seconds: f64, program: &str) -> Value {
    desk.write("pair", "3 1\n");
    desk.check(&format!("swust99 --input pair --time-limit {seconds} --memory-limit 100 {program}"))
}

fn script(desk: &Desk, text: &str) -> Value {
    desk.write("script", text);
    judged(desk, 20.0, "-- sh script")
}

fn c(body: &str) -> Value {
    let desk = Desk::new();
    let headers =
        ["stdio", "stdlib", "string"].map(|name| format!("#include <{name}.h>\n")).concat();
    desk.write("a.c", format!("{headers}int main(void) {{ {body} }}"));
    judged(&desk, 20.0, "a.c")
}

impl Desk {
    /// The file holds the ids of processes.
    pub(crate) fn assert_all_gone(&self, file: &str) {
        let ids = self.read(file);
        assert!(
            !ids.is_empty() && ids.lines().all(|id| !Path::new("/proc").join(id).exists()),
            "{ids}"
        );
    }

    /// Presses Ctrl-C once the file `ready` exists.
    pub(crate) fn interrupt(&self, line: &str, ready: &str) {
        let mut bouton = self.shell(&format!("exec {line} 2>&-")).spawn().unwrap();
        wait_for(ready, || {
            assert_eq!(bouton.try_wait().unwrap(), None);
            self.path(ready).exists().then_some(())
        });
        assert!(self.shell(&format!("kill -INT {}", bouton.id())).status().unwrap().success());
        assert_eq!(wait_for("the end", || bouton.try_wait().unwrap()).signal(), Some(2));
        self.assert_tidy();
    }
}

#[test]
#[ignore = "slow"]
fn loops_and_sleeps_are_tle() {
    for (text, causes) in [
        ("echo A; while :; do :; done", &["CPU time"][..]),
        ("exec >&- 2>&-; (while :; do :; done) & wait", &["CPU time"]),
        // It gets CPU time only as fast as its pipe is drained.
        ("yes >&2", &["CPU time", "wall time"]),
        ("echo A; sleep 1000", &["slept"]),
        ("kill -STOP $$", &["slept"]),
    ] {
        let desk = Desk::new();
        desk.write("script", text);
        let report = judged(&desk, 0.3, "-- sh script");
        assert_verdict(&report, "TLE");
        let explanation = report["explanation"].as_str().unwrap();
        assert!(causes.iter().any(|cause| explanation.contains(cause)), "{text}: {explanation}");
    }
}

#[test]
fn a_flood_is_ole() {
    assert_verdict(&script(&Desk::new(), "yes"), "OLE");
}

#[test]
fn a_crash_or_an_exit_code_is_re() {
    for (text, cause) in [("kill -SEGV $$", "SIGSEGV"), ("echo A; exit 7", "exit code 7")] {
        let report = script(&Desk::new(), text);
        assert_verdict(&report, "RE");
        assert_mentions(&report["explanation"], cause);
    }
}

#[test]
#[ignore = "slow"]
fn memory_is_what_is_resident() {
    assert_verdict(&c("for (;;) { volatile char *page = malloc(4096); *page = 1; }"), "MLE");
    assert_verdict(&c("volatile char *unused = malloc(1 << 30); *unused = 1; puts(\"A\");"), "AC");
}

#[test]
fn pages_that_processes_share_count_once() {
    // Twice this is above the limit. One and a half times is not, and a look at both processes may
    // count that much if one of them ends meanwhile.
    let body = "volatile char *pages = malloc(56 << 20); for (int i = 0; i < 56 << 20; i += 4096) pages[i] = 1;
        int fork(void), usleep(unsigned), child = fork(); usleep(100000); if (child) puts(\"A\");";
    assert_verdict(&c(body), "AC");
}

#[test]
fn a_name_that_the_kernel_cuts_within_a_character_is_still_watched() {
    let desk = Desk::new();
    desk.expect(0, "cp /bin/sh hdu1850取石子游戏");
    assert_mentions(
        &judged(&desk, 0.3, "-- ./hdu1850取石子游戏 -c 'while :; do :; done'")["explanation"],
        "CPU time",
    );
}

#[test]
fn one_run_does_not_kill_the_worker_of_another() {
    let worker =
        "sh -c \"setsid -f sh -c 'sleep 0.0$(($$ % 4)); swust99' <&0 | cat\"".replace('$', "\\$");
    assert_verdict(
        &Desk::new().check(&format!("swust99 --max-value 12 --jobs 2 -- {worker}")),
        "AC",
    );
}

#[test]
fn the_temporary_folder_is_private() {
    assert_verdict(&script(&Desk::new(), "[ $(stat -c %a $TMPDIR) = 700 ] && echo A"), "AC");
}

#[test]
fn the_stack_is_roomy() {
    assert_verdict(&c("volatile char local[200 << 20]; local[0] = 'A'; putchar(local[0]);"), "AC");
}

#[test]
fn stderr_is_drained_and_never_judged() {
    assert_verdict(&script(&Desk::new(), "head -c 3000000 /dev/zero >&2; echo A"), "AC");
    let report = script(&Desk::new(), "seq 50000 >&2; echo B");
    assert!(report["stderr"].as_str().unwrap().ends_with("49999\n50000\n"));
}

#[test]
fn bytes_that_are_not_utf8_are_a_wrong_answer() {
    assert_verdict(&script(&Desk::new(), r"printf 'A\377'"), "WA");
}

#[test]
fn children_that_hold_the_pipe_or_leave_the_group_are_killed() {
    let desk = Desk::new();
    let text = "sleep 1000 & echo $! > pids
        setsid sh -c 'sleep 1000 & echo $! >> pids; echo $$ >> pids; : > ready; wait' &
        until [ -e ready ]; do sleep 0.01; done; echo A";
    assert_verdict(&script(&desk, text), "AC");
    desk.assert_all_gone("pids");
}

#[test]
fn ctrl_c_leaves_nothing() {
    let desk = Desk::new();
    desk.write(
        "script",
        ": > \"$TMPDIR/litter\"; sleep 1000 & echo $! >> pids; echo $$ >> pids; : > ready; wait",
    );
    desk.interrupt("bouton check swust99 --jobs 1 --time-limit 100 -- sh script", "ready");
    desk.assert_all_gone("pids");
}
