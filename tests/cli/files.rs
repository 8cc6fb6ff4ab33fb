//! Saved inputs, and the files that a check must not destroy.

use crate::{Desk, assert_mentions, assert_verdict};

fn replay_line(report: &str) -> &str {
    report.lines().last().unwrap().strip_prefix("Replay: ").unwrap()
}

#[test]
fn save_never_overwrites_a_program_or_a_format_under_any_name() {
    let desk = Desk::new();
    desk.write("mine.cpp", "precious");
    desk.write("script", "precious");
    desk.write("format", "precious");
    desk.expect(0, "ln -s mine.cpp soft && ln mine.cpp hard");
    for args in [
        "swust99 mine.cpp --save ./mine.cpp",
        "swust99 mine.cpp --save soft",
        "swust99 mine.cpp --save hard",
        "swust99 --save script -- sh -c 'sh script'",
        "format mine.cpp --against script --save script",
        "format mine.cpp --against script --save format",
    ] {
        assert_mentions(&desk.check(args)["error"], "would overwrite");
    }
    assert_eq!(["mine.cpp", "script", "format"].map(|name| desk.read(name)), ["precious"; 3]);
    assert_mentions(
        &desk.check("swust99 --save absent/x -- sh -c ': > ran'")["error"],
        "cannot save",
    );
    assert!(!desk.path("ran").exists());
}

#[test]
fn replay_lines_keep_the_compiler_and_an_odd_file_name() {
    let desk = Desk::new();
    desk.write("a.c", "#include <stdio.h>\nint main(void) {\n#if defined X && !defined __OPTIMIZE__\nreturn 1;\n#endif\nputs(\"B\"); }");
    let report = desk.expect(1, "CC='cc -DX -O0' bouton check swust99 a.c --max-value 2 --save -");
    assert_eq!(desk.read("-"), "2 1\n");
    assert!(desk.expect(1, replay_line(&report)).starts_with("Runtime error"));
}

#[test]
fn joined_inputs_pass_with_a_warning_that_names_the_line() {
    let report = Desk::new()
        .expect(0, r"printf '2\n1 1\n0\n\n2\n1 2\n0\n' | bouton check hdu1850 --input -");
    assert!(report.contains("Warning: standard input: the numbers from line 5 on"), "{report}");
}

#[test]
fn each_file_is_a_run_of_its_own_and_the_one_that_fails_is_named() {
    let desk = Desk::new();
    for (name, text) in
        [("data/2.in", "3 1\n"), ("data/10.in", "2 1\n"), ("data/2.out", "A\n"), ("loose", "5 1")]
    {
        desk.write(name, text);
    }
    let report = desk.check("--input loose --input data swust99 -- echo A");
    assert_verdict(&report, "WA");
    assert_eq!((&report["file"], &report["cases"]), (&"data/10.in".into(), &3.into()));
    assert!(
        desk.expect(1, "bouton check swust99 --input data -- echo A")
            .starts_with("data/10.in: Wrong answer")
    );
    let findings = "data/2.in: valid, 1 case\ndata/10.in: valid, 1 case\nloose: line 1: the last line must end with a newline\n";
    assert_eq!(desk.expect(1, "bouton validate swust99 data loose"), findings);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_long_file_is_read_case_by_case() {
    let desk = Desk::new();
    let counted = desk.expect(
        0,
        "ulimit -v 100000; (yes 1 | head -c 12000000; echo 0) | bouton validate hdu2176",
    );
    assert_eq!(counted, "standard input: valid, 3000000 cases\n");
    let report = desk.expect(
        1,
        "yes 1 | head -c 2000000 | bouton check hdu2176 --input - -- sh -c 'hdu2176 | sed 99d'",
    );
    assert!(report.contains("Line 99 of the output should be \"Yes\""), "{report}");
}
