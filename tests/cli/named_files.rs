//! Problems whose input and output are files.

use crate::{Desk, assert_mentions, assert_verdict};

const FILES: &str = r#"freopen("add.in", "r", stdin); freopen("add.out", "w", stdout);"#;

/// It reads `n` after `start`, and prints `answer`. The right one is twice `n`.
fn program(start: &str, answer: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int n = 0;\n{start}\nscanf(\"%d\", &n); printf(\"%d\\n\", {answer}); }}"
    )
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("format", "n\n1 <= n <= 30\n");
    desk.write("files.c", program(FILES, "2 * n"));
    desk.write("streams.c", program("", "2 * n"));
    desk.write("7.in", "7\n");
    desk.write("7.ans", "14\n");
    desk
}

#[test]
fn the_program_and_the_reference_may_each_use_files_or_streams() {
    let desk = desk();
    for programs in ["files.c --against streams.c", "streams.c --against files.c"] {
        let report = desk.check(&format!("format {programs} --files add"));
        assert_eq!(report["worth"], "complete", "{report}");
        assert_eq!(
            report["notes"].to_string().contains("made no add.out"),
            programs.starts_with("streams")
        );
    }
    desk.expect(0, "bouton cases format data --against files.c --files add");
    assert_verdict(&desk.check("streams.c --input data"), "AC");
    assert!(!desk.path("add.in").exists() && !desk.path("add.out").exists());
}

#[test]
fn the_file_is_judged_and_the_replay_line_keeps_the_names() {
    let desk = desk();
    let start = r#"for (int i = 0; i < 300000; i++) puts("a long log");
        freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);"#;
    desk.write("a.c", program(start, "n < 9 ? 2 * n : 0"));
    let report =
        desk.expect(1, "bouton check format a.c --against streams.c --files input.txt,output.txt");
    for report in [desk.replay(&report), report] {
        assert!(report.contains("input:\n    9\nExpected:\n    18\nYours:\n    0\n"), "{report}");
        assert!(!report.contains("ONLINE_JUDGE"), "{report}");
    }
}

#[test]
fn a_file_that_grows_without_end_is_ole() {
    let desk = desk();
    desk.write("a.c", program(&format!("{FILES} for (;;) puts(\"flood\");"), "0"));
    assert_verdict(&desk.check("a.c --input 7.in --files add --time-limit 600"), "OLE");
}

#[cfg(unix)]
#[test]
fn a_command_finds_the_users_files_and_overwrites_none() {
    let desk = desk();
    desk.write("mine.sh", "read n < \"$1\"; echo $((2 * n)) > add.out");
    desk.write("add.in", "the user's");
    desk.write("add.out", "the user's");
    assert_verdict(&desk.check("--input 7.in --files add -- sh mine.sh add.in"), "AC");
    assert_eq!([desk.read("add.in"), desk.read("add.out")], ["the user's"; 2]);
}

#[test]
fn without_the_flag_the_report_starts_with_the_unread_input() {
    let set_io = "#include <cstdio>\n#include <string>\nvoid setIO(std::string s) {\n\
        freopen((s + \".in\").c_str(), \"r\", stdin);\nfreopen((s + \".out\").c_str(), \"w\", stdout); }\n\
        int main() { setIO(\"add\"); int n = 0; scanf(\"%d\", &n); printf(\"%d\", 14 / n * 7); }";
    let streams = "#include <fstream>\n\n\nstd::ifstream fin(\"input.txt\"); std::ofstream fout(\"output.txt\");\n\
        int main() { int n; fin >> n; fout << 2 * n; }";
    for (source, flag) in [(set_io, "--files add"), (streams, "--files input.txt,output.txt")] {
        let desk = desk();
        desk.write("a.cpp", source);
        for wrong_flag in ["", "--files sum"] {
            let report = desk
                .expect(1, &format!("bouton check a.cpp --input 7.in --no-sanitize {wrong_flag}"));
            let first_line = report.lines().next().unwrap();
            assert!(first_line.contains("read no input") && first_line.contains(flag), "{report}");
            assert!(report.contains("a.cpp:4:"), "{report}");
        }
        assert_verdict(&desk.check(&format!("a.cpp --input 7.in --no-sanitize {flag}")), "AC");
    }
    let desk = desk();
    desk.write(
        "b.c",
        program(
            r#"FILE *in = fopen("add.in", "r"), *out = fopen("add.out", "w"); return !in;"#,
            "0",
        ),
    );
    assert_mentions(&desk.check("b.c --input 7.in")["notes"][0], "give --files add.");
    desk.write("b.c", program(&FILES.replace("add.out", "ad.out"), "2 * n"));
    assert_mentions(&desk.check("b.c --input 7.in --files add")["explanation"], "made no add.out");
    let error = &desk.check("format streams.c --against files.c")["error"];
    assert_mentions(error, "the reference: It read no input");
    assert_mentions(error, "--files add");
}
