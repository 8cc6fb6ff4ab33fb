//! Saved inputs, and the files that a check must not destroy.

use crate::{Desk, assert_mentions, assert_verdict};

#[test]
fn save_never_overwrites_a_program_a_format_or_a_test_under_any_name() {
    let desk = Desk::new();
    desk.write("mine.cpp", "precious");
    desk.write("script", "precious");
    desk.write("format", "precious");
    desk.write("other_format", "n\n1 <= n <= 9\n");
    desk.write("other.cpp", "precious");
    for name in ["d/1.in", "d/1.ans", "d/2.in"] {
        desk.write(name, "3 1\n");
    }
    desk.write("Main.kt", "precious");
    desk.write("notes.txt", "precious");
    for name in ["expected.txt", "d/1.res", "out/1.txt", "t/input.txt", "t/output.txt"] {
        desk.write(name, "3 1\n");
    }
    for name in ["outputs/1.txt", "e/1.in", "e/1.res"] {
        desk.write(name, "3 1\n");
    }
    desk.write("read_input.f90", "precious");
    desk.expect(0, "ln -s mine.cpp soft && ln mine.cpp hard");
    desk.expect(0, "ln -s other.cpp soft.in && ln other.cpp hard.in");
    for args in [
        "swust99 mine.cpp --save ./mine.cpp",
        "swust99 mine.cpp --save soft",
        "swust99 mine.cpp --save hard",
        "swust99 mine.cpp --save soft.in",
        "swust99 mine.cpp --save hard.in",
        "swust99 mine.cpp --input d --save d/1.in",
        "swust99 mine.cpp --input d/1.in --save d/1.ans",
        "swust99 mine.cpp --input d --save d/2.ans",
        "swust99 mine.cpp --save d/1.in",
        "swust99 mine.cpp --save d/1.ans",
        "swust99 mine.cpp --save Main.kt",
        "swust99 mine.cpp --save notes.txt",
        "swust99 mine.cpp --save expected.txt",
        "swust99 mine.cpp --save d/1.res",
        "swust99 mine.cpp --save out/1.txt",
        "swust99 mine.cpp --save t/input.txt",
        "swust99 mine.cpp --save outputs/1.txt",
        "swust99 mine.cpp --save e/1.in",
        "swust99 mine.cpp --save read_input.f90",
        "swust99 mine.cpp --save other_format",
        "mine.cpp --gen 'sh script' --save script",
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
fn save_replaces_an_empty_file_or_an_input() {
    let desk = Desk::new();
    desk.write("failing.cpp", "");
    for (name, text) in
        [("Main.kt", ""), ("failing.in", "words"), ("input.txt", "3 2"), ("kept", "9 4\n")]
    {
        desk.write(name, text);
        desk.expect(1, &format!("bouton check swust99 --save {name} -- echo A"));
        assert_eq!(desk.read(name), "2 1\n");
    }
    let saves_words =
        "bouton check --gen 'echo a' --duration 0.001 --save wrong_answer.log -- false";
    desk.expect(1, saves_words);
    desk.expect(1, saves_words);
    desk.write("wrong_answer.log", "precious");
    desk.expect(2, saves_words);
}

#[test]
fn replay_lines_keep_the_compiler_and_an_odd_file_name() {
    let desk = Desk::new();
    desk.write("a.c", "#include <stdio.h>\nint main(void) {\n#if defined X && !defined __OPTIMIZE__\nreturn 1;\n#endif\nputs(\"B\"); }");
    let report = desk.expect(1, "CC='cc -DX -O0' bouton check swust99 a.c --max-value 2 --save -");
    assert_eq!(desk.read("-"), "2 1\n");
    assert!(desk.replay(&report).starts_with("Runtime error"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_replay_line_names_a_file_in_gbk_or_with_control_bytes_and_holds_any_input() {
    let desk = Desk::new();
    desk.script("gen", r"printf 'a\t\033[2J%%\\\303\251\n'");
    desk.script("mine", "exit 1");
    for name in [r"\262\251 x", r"a\033[2J\nb", r"it'\''s"] {
        let name = format!("\"$(printf '{name}')\"");
        let report = desk.expect(
            1,
            &format!("cp mine {name}; bouton check {name} --gen gen --jobs 1 --duration 0.001"),
        );
        assert!(!report.contains('\u{1B}'), "{report}");
        assert_eq!(desk.replay(&report).split("Yours").next(), report.split("Yours").next());
    }
}

#[test]
#[ignore = "slow"]
fn a_file_that_would_take_too_much_memory_is_refused() {
    let desk = Desk::new();
    desk.write("list", "n\na[n]\n1 <= n <= 1e9\n0 <= a <= 9\n");
    desk.write("word", "s\ns in \"y\"\n|s| <= 1e9\n");
    for command in [
        "(echo 100000000; yes 1) | bouton validate list",
        "yes | tr -d '\\n' | bouton validate word",
    ] {
        let error = desk.expect(2, &format!("ulimit -v 1000000; {command}"));
        assert!(error.contains("more than 16000000 numbers and letters"), "{error}");
    }
}

#[test]
fn joined_inputs_pass_with_a_warning_that_names_the_line() {
    let report = Desk::new()
        .expect(0, r"printf '2\n1 1\n0\n\n2\n1 2\n0\n' | bouton check hdu1850 --input -");
    assert!(report.contains("Warning: standard input: the values from line 5 on"), "{report}");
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
    let text = desk.expect(1, "bouton check swust99 --input data -- echo A");
    let after_the_lines = text.split_once("\n\n").unwrap().1;
    assert!(
        after_the_lines.starts_with("1 of 2 tests failed.\ndata/10.in: Wrong answer"),
        "{text}"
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
