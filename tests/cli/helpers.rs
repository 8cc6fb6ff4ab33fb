//! Validators and references, as each judge's users write them.

use crate::{Desk, assert_mentions, assert_verdict, notes};
use serde_json::json;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("format", "n\n1 <= n <= 9\n");
    desk
}

#[test]
#[ignore = "needs python3"]
fn a_validator_may_accept_with_42() {
    let desk = desk();
    desk.write(
        "a.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); return 42 + n % 2; }",
    );
    desk.write("a.py", "exit(42 + int(input()) % 2)");
    for validator in ["a.c", "a.py", "'python3 a.py'"] {
        let args = format!("format --where 'n <= 4' --against cat --valid {validator} -- cat");
        let report = desk.check(&args);
        assert_eq!((&report["cases"], report["notes"].as_array().unwrap().len()), (&json!(2), 1));
    }
}

#[test]
fn a_freopen_in_the_reference_or_the_generator_is_no_verdict() {
    let desk = desk();
    let with = |line: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int n = 1;\n{line}\nscanf(\"%d\", &n); printf(\"%d\\n\", n); }}"
        )
    };
    let (input, output) = ("freopen(\"in.txt\", \"r\", stdin);", "freopen(\"x\", \"w\", stdout);");
    for swap in [input, output, &format!("{input} {output}")] {
        desk.write("a.c", with(swap));
        desk.write("copy.c", with(swap));
        for command in [
            "check format copy.c --against a.c",
            "check format --against a.c -- cat",
            "cases format d --against a.c",
        ] {
            let error = desk.expect(2, &format!("bouton {command}"));
            assert!(error.contains("freopen") && error.contains("a.c:3:"), "{error}");
        }
    }
    assert_mentions(&desk.check("--gen a.c -- cat")["error"], "the generator: It printed nothing");
    desk.write("b.c", with(input));
    desk.expect(0, "cc -w b.c -o built");
    desk.script("mute", "cat > /dev/null");
    for (reference, program) in [("built", "cat"), ("mute", "cat"), ("mute", "true")] {
        let report = desk.check(&format!("format --against {reference} -- {program}"));
        assert_mentions(&report["error"], "freopen");
    }
    assert!(desk.expect(2, "bouton cases format d --against mute").contains("printed nothing"));
    desk.script("to_a_file", "cat > out.txt");
    assert_mentions(&desk.check("format --against to_a_file -- cat")["error"], "freopen");
    assert_mentions(&desk.check("format a.c")["notes"][1], "a.c:3:");
    // This one is switched off, and the first right answer is empty.
    let unused = format!("if (fopen(\"in.txt\", \"r\")) {{\n{input} {output} }}");
    desk.write("a.c", with(&unused).replace("printf(", "if (n > 1) printf("));
    assert_verdict(&desk.check("format --against a.c --cold --jobs 1 -- sed /1/d"), "AC");
    assert_eq!(desk.check("format --against a.c -- cat")["input"], "1\n");
}

#[test]
#[ignore = "needs python3"]
fn a_reference_that_raises_is_shown_with_its_line() {
    let desk = desk();
    desk.write("first.py", "n = int(input())\nprint(n // (n - 1))");
    desk.write("later.py", "n = int(input())\nprint(n + 0 // (n - 5))");
    let error = &desk.check("format --against first.py -- cat")["error"];
    assert_mentions(error, "ZeroDivisionError");
    assert_mentions(error, "first.py:2: print");
    let report = desk.check("format --against later.py -- cat");
    assert!(notes(&report).concat().contains("later.py:2: print"), "{report}");
}

#[test]
#[ignore = "needs python3 and a JDK"]
fn an_exception_on_a_thread_is_a_crash_unless_the_output_is_compared() {
    let desk = desk();
    // Java starts slowly, so there are only three inputs, of which the last throws.
    desk.write("format", "n\n5 <= n <= 7\nsample: 6\nsample: 7\n");
    desk.write("a.py", "import threading\ndef main():\n    n = int(input()); print(n); n // (n - 7)\nthreading.Thread(target=main).start()");
    desk.write("A.java", "class A { public static void main(String[] a) { new Thread(() -> {\nint n = new java.util.Scanner(System.in).nextInt();\nSystem.out.println(n); n /= n - 7; }).start(); } }");
    for name in ["a.py", "A.java"] {
        let alone = desk.check(&format!("format {name}"));
        assert_eq!((&alone["verdict"], &alone["input"]), (&json!("RE"), &json!("7\n")));
        assert_mentions(&alone["explanation"], &format!("{name}:3:"));
        assert_eq!(desk.check(&format!("format {name} --against cat"))["notes"], json!([]));
        let as_reference = desk.check(&format!("format --against {name} -- sed s/7/0/"));
        assert!(notes(&as_reference).concat().contains(&format!("{name}:3:")), "{as_reference}");
    }
}

#[test]
fn a_command_runs_in_the_users_folder_unless_a_file_has_its_name() {
    let desk = desk();
    desk.write("my answer", "7\n");
    let expected =
        |against| desk.check(&format!("format --against {against} -- true"))["expected"].take();
    assert_eq!(expected(r#"'cat "my answer"'"#), "7\n");
    desk.script("cat \"my answer\"", "echo 8");
    assert_eq!(expected(r#"'cat "my answer"'"#), "8\n");
    assert_eq!(expected("'echo a; echo b > c'"), "a; echo b > c\n");
    for (typed, cause) in
        [("'absent b.py'", "no command absent"), ("'cat \"a'", "neither a file nor a command")]
    {
        assert_mentions(&desk.check(&format!("format --against {typed} -- true"))["error"], cause);
    }
}
