//! The judge binaries as processes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::time::Duration;

const HDU2176: &str = env!("CARGO_BIN_EXE_hdu2176");
const HDU1850: &str = env!("CARGO_BIN_EXE_hdu1850");
const SWUST99: &str = env!("CARGO_BIN_EXE_swust99");

fn start(program: &str, stdout: impl Into<Stdio>) -> Child {
    Command::new(program)
        .stdin(Stdio::piped())
        .stdout(stdout)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn finish(mut child: Child, input: &str) -> (Option<i32>, String, String) {
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn bad_input_gives_the_earlier_answers_one_line_and_exit_code_2() {
    let message = "hdu2176: line 3, case 2, at \"x\": this is not a number\n";
    let result = finish(start(HDU2176, Stdio::piped()), "1\n5\nx\n");
    assert_eq!(result, (Some(2), "Yes\n5 0\n".into(), message.into()));
}

#[test]
fn each_answer_appears_as_its_case_ends() {
    for (program, case, expected) in
        [(HDU2176, "2\n4 4\n", "No"), (HDU1850, "1 7\n", "1"), (SWUST99, "3 1\n", "A")]
    {
        let mut child = start(program, Stdio::piped());
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        for _ in 0..3 {
            child.stdin.as_mut().unwrap().write_all(case.as_bytes()).unwrap();
            assert_eq!(lines.recv_timeout(Duration::from_secs(20)).as_deref(), Ok(expected));
        }
        assert_eq!(finish(child, ""), (Some(0), String::new(), String::new()));
    }
}

#[test]
fn help_is_printed_and_any_other_argument_only_gets_a_warning() {
    for (program, name) in [(HDU2176, "hdu2176: "), (HDU1850, "hdu1850: "), (SWUST99, "swust99: ")]
    {
        let help = Command::new(program).arg("--help").output().unwrap();
        let text = String::from_utf8(help.stdout).unwrap();
        assert!(
            help.status.success() && text.starts_with(name) && text.contains("Reads"),
            "{text}"
        );
    }
    let mut command = Command::new(SWUST99);
    command.arg("in\n.txt").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let warning = "swust99: ignoring [\"in\\n.txt\"]; reading standard input\n";
    assert_eq!(finish(command.spawn().unwrap(), "3 1\n"), (Some(0), "A\n".into(), warning.into()));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = start(SWUST99, Stdio::piped());
    drop(child.stdout.take());
    assert_eq!(finish(child, "3 1\n"), (Some(0), String::new(), String::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn any_other_failed_write_or_read_is_an_error() {
    use std::fs::File;
    for output in [File::create("/dev/full"), File::open("/dev/null")] {
        let (code, _, error) = finish(start(SWUST99, output.unwrap()), "3 1\n");
        assert_eq!(code, Some(2));
        assert!(error.starts_with("swust99: cannot write the output: "), "{error}");
    }
    let folder = Command::new(HDU1850).stdin(File::open("/").unwrap()).output().unwrap();
    assert_eq!(folder.status.code(), Some(2));
    assert!(folder.stderr.starts_with(b"hdu1850: cannot read the input: "));
}
