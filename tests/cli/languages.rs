//! Source as these judges' users write it.

use crate::{Desk, assert_mentions, assert_verdict, notes};
use serde_json::Value;

/// A GBK comment whose last byte is that of a backslash.
const GBK: &[u8] = b"\xB2\xA9\xDE\xC4\x95\x5C\n";

fn check(name: &str, parts: &[&[u8]]) -> Value {
    let desk = Desk::new();
    desk.write(name, parts.concat());
    desk.write("pairs", "6 2\n2 1\n");
    // Filling the memory must not race the limit on time.
    desk.check(&format!("swust99 '{name}' --input pairs --time-limit 60"))
}

#[test]
fn c_and_cpp_with_int64_and_gbk() {
    let program = b"int main() { __int64 m = -1, n = -1;
        #ifndef ONLINE_JUDGE
        return 1;
        #endif
        scanf(\"%I64d%I64d\", &m, &n); puts(m > 0 && (m & -m) <= (n & -n) ? \"A\" : \"B\"); return 0; }";
    // MinGW itself refuses this.
    let typedef = if cfg!(unix) { "typedef long long __int64;\n" } else { "" };
    for (name, start) in [("我的 程序/a b.c", ""), ("A.CPP", typedef)] {
        let report =
            check(name, &[b"#include <stdio.h>\n", start.as_bytes(), b"// ", GBK, program]);
        assert_verdict(&report, "AC");
        assert_eq!(notes(&report).concat().contains("%I64d"), cfg!(unix), "{report}");
    }
}

#[test]
fn a_compile_error_names_the_users_file() {
    let report = check("mine.cpp", &[b"\nint main() { nonsense }"]);
    assert_verdict(&report, "CE");
    assert_mentions(&report["error"], "mine.cpp:2:");
}

#[cfg(unix)]
#[test]
fn a_header_beside_the_source_comes_first_in_quotes_and_last_in_brackets() {
    let desk = Desk::new();
    desk.write("pair", "3 1\n");
    desk.write("other/winner.h", "#define WINNER \"B\"");
    desk.write("我的 程序/stdio.h", "#error not the system's header");
    for name in ["winner.h", "math.h", "main.c", "only_here.h"] {
        desk.write(&format!("我的 程序/{name}"), "#define WINNER \"A\"");
    }
    for header in ["\"winner.h\"", "\"math.h\"", "\"main.c\"", "<only_here.h>"] {
        let rest = "#include <stdio.h>\r\nint main(void) { puts(WINNER); }";
        desk.write("我的 程序/a.c", format!("\u{feff} # include{header}\r\n{rest}"));
        let report = desk.check_with("CC='cc -Iother'", "swust99 '我的 程序/a.c' --input pair");
        assert_verdict(&report, "AC");
    }
}

#[cfg(unix)]
#[test]
fn cxx_is_respected_and_a_missing_compiler_is_no_verdict() {
    let desk = Desk::new();
    desk.write("a.cpp", "#include <cstdio>\nint main() { std::puts(WINNER); }");
    desk.expect(0, r#"echo 3 1 | CXX="c++ '-DWINNER=\"A\"'" bouton check swust99 a.cpp --input -"#);
    let missing = desk.expect(2, "CXX=no-such-compiler bouton check swust99 a.cpp --json");
    assert!(
        missing.contains("\"verdict\":null") && missing.contains("cannot run no-such-compiler")
    );
}

#[test]
#[ignore = "needs python3"]
fn python_with_gbk() {
    let program = b"m, n = map(int, input().split())\nprint('A' if m & -m <= n & -n else 'B')\n";
    for declared in ["", "# coding: gbk\n", "#!/usr/bin/python\n# -*- coding: utf-8 -*-\n"] {
        assert_verdict(&check("a b.py", &[declared.as_bytes(), b"# ", GBK, program]), "AC");
    }
    assert_verdict(&check("a.py", &[b"print 'A'"]), "CE");
}

#[test]
#[ignore = "needs python3 and a JDK"]
fn a_program_runs_as_it_would_in_its_own_folder() {
    let desk = Desk::new();
    desk.write("pair", "3 1\n");
    desk.write("beside.py", "WINNER = 'A'");
    desk.write("a.py", b"# coding: latin-1\n# coding: ascii\nimport beside\nprint(beside.WINNER * (len('\xE9a') - 1))");
    desk.write("Scanner.java", "not Java at all");
    desk.write("A.java", "import java.util.*; class Main { public static void main(String[] a) { new Scanner(System.in); System.out.println('A'); } }");
    for program in ["a.py", "A.java"] {
        assert_verdict(&desk.check(&format!("swust99 {program} --input pair")), "AC");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_with_main_in_a_file_of_another_name() {
    let program = b"public class Main { public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in); int m = in.nextInt(), n = in.nextInt();
        System.out.println((m & -m) <= (n & -n) ? \"A\" : \"B\"); } }";
    assert_verdict(&check("第 99 题.java", &[b"package oj; // ", GBK, program]), "AC");
    let hog = b"class Main { public static void main(String[] args) {
        java.util.List<int[]> all = new java.util.ArrayList<>(); for (;;) all.add(new int[1 << 20]); } }";
    assert_verdict(&check("Hog.java", &[hog]), "MLE");
}

#[cfg(unix)]
#[test]
#[ignore = "needs a JDK"]
fn java_reads_and_prints_a_decimal_point_in_any_locale() {
    let desk = Desk::new();
    let program = "class A { public static void main(String[] a) {
        System.out.printf(\"%.2f%n\", new java.util.Scanner(System.in).nextDouble()); } }";
    desk.write("A.java", program);
    desk.write("1.in", "1.5\n");
    desk.write("1.ans", "1.50\n");
    // These stand in for locales of the system, which may not be installed.
    for locale in ["-Duser.language=de", "-Duser.language=en -Duser.country=DE"] {
        let variable = format!("JAVA_TOOL_OPTIONS='{locale}'");
        assert_verdict(&desk.check_with(&variable, "A.java --input 1.in"), "AC");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs a JDK"]
fn a_java_that_does_not_start_is_no_verdict() {
    let desk = Desk::new();
    desk.write("A.java", "class A { public static void main(String[] a) {} }");
    desk.script("javac", &format!("exec {} \"$@\"", desk.expect(0, "command -v javac").trim()));
    desk.script("java", "echo Invalid maximum heap size >&2; exit 1");
    let report = desk.check_with("PATH=$PWD:$PATH", "swust99 A.java");
    assert!(report["verdict"].is_null(), "{report}");
    assert_mentions(&report["error"], "java does not start:\nInvalid maximum heap size");
}

#[cfg(unix)]
#[test]
#[ignore = "needs a JDK"]
fn java_is_that_of_the_jdk_to_which_javac_links() {
    let desk = Desk::new();
    desk.write(
        "A.java",
        "class A { public static void main(String[] a) { System.out.println('A'); } }",
    );
    desk.write("pair", "3 1\n");
    desk.expect(0, "ln -s \"$(command -v javac)\" javac");
    desk.script("java", "echo UnsupportedClassVersionError >&2; exit 1");
    assert_verdict(&desk.check_with("PATH=$PWD:$PATH", "swust99 A.java --input pair"), "AC");
}

#[test]
#[ignore = "needs a JDK"]
fn a_chinese_name_in_java_runs_or_is_no_verdict() {
    let main = "{ public static void main(String[] a) { System.out.println('A'); } }";
    let desk = Desk::new();
    desk.write("pair", "3 1\n");
    for start in ["public class 尼姆", "class 尼姆", "package 作业; public class Main"] {
        desk.write("a.java", format!("{start} {main}"));
        // On Windows, the system's code page decides.
        for locale in if cfg!(unix) { &["LC_ALL=C", "LC_ALL=C.UTF-8"][..] } else { &[""] } {
            let report = desk.check_with(locale, "swust99 a.java --input pair");
            if report["verdict"].is_null() && !locale.ends_with("UTF-8") {
                assert_mentions(&report["error"], "Give them ASCII names");
            } else {
                assert_verdict(&report, "AC");
            }
        }
    }
}

#[test]
fn c_with_a_plain_inline_is_built_with_checks_too() {
    let source = b"#include <stdio.h>\ninline int big(int m) { return m * 2000000000; }
        int main() { int m; scanf(\"%d\", &m); printf(\"%d\", big(m)); }";
    assert_mentions(&check("a.c", &[source])["explanation"], "overflows the type int");
}

#[cfg(unix)]
#[test]
fn c_needs_no_return_from_main_with_a_compiler_of_c90() {
    let desk = Desk::new();
    desk.write("a.c", "#include <stdio.h>\nint main() { puts(\"A\"); }");
    desk.write("pair", "3 1\n");
    desk.script("old-cc", "exec cc -std=gnu90 \"$@\"");
    assert_verdict(&desk.check_with("CC=$PWD/old-cc", "swust99 a.c --input pair"), "AC");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Node.js and Go"]
fn javascript_and_go_run_and_name_their_lines() {
    let js = "const [m, n] = require('fs').readFileSync(0, 'utf8').split(' ');\n\
        const deep = (left) => left && deep(left - 1);\n\
        console.log([['B'], ['A']][deep(200000) + n - 1][0]);";
    let go = "package main\nimport \"fmt\"\nfunc main() { var m, n int; fmt.Scan(&m, &n); fmt.Println([]string{\"B\", \"A\"}[n-1]) }";
    for (name, source, cause) in [("a.js", js, "TypeError"), ("a.go", go, "index out of range")] {
        assert_verdict(&check(name, &[source.as_bytes()]), "AC");
        let crash = check(name, &[source.replace("n - 1", "9").replace("n-1", "m").as_bytes()]);
        assert_mentions(&crash["explanation"], cause);
        assert_mentions(&crash["explanation"], &format!("{name}:3:"));
        assert_verdict(&check(name, &[source.as_bytes(), b"\n)"]), "CE");
    }
}

#[test]
#[ignore = "needs python3"]
fn source_finds_its_neighbours_however_it_was_saved() {
    let desk = Desk::new();
    desk.write("pair", "3 1\n");
    desk.write("src/beside.py", "WINNER = 'A'");
    desk.write("src/beside.rs", "pub fn sum(a: u8) -> u8 { a + 200 }");
    let python = "import beside\nprint(beside.WINNER)\nif __name__ == '__main__': [][0]";
    let rust = "mod beside;\nfn main() { println!(\"A\");\nstd::hint::black_box(beside::sum(std::hint::black_box(99))); }";
    for (name, source, cause) in
        [("src/a.py", python, "IndexError"), ("src/a.rs", rust, "overflow")]
    {
        let marked = format!("\u{FEFF}{source}");
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [marked.into_bytes(), utf16] {
            desk.write(name, bytes);
            let explanation = &desk.check(&format!("swust99 {name} --input pair"))["explanation"];
            assert_mentions(explanation, cause);
            // Only a backtrace places a panic in a module, and Wine cannot read its lines.
            if cfg!(unix) || source == python {
                assert_mentions(explanation, &format!("{name}:3:"));
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn colour_is_never_forced_on_a_program() {
    let report = Desk::new()
        .check_with("FORCE_COLOR=1", "swust99 --max-value 2 -- sh -c 'echo B$FORCE_COLOR'");
    assert_verdict(&report, "AC");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Node.js"]
fn node_prints_all_before_it_exits() {
    let desk = Desk::new();
    desk.write("1.in", "1\n");
    desk.write("1.ans", "7".repeat(900_000));
    desk.write("a.js", "console.log('7'.repeat(900000)); process.exit(0);");
    for program in ["a.js", "-- node a.js"] {
        assert_verdict(&desk.check(&format!("--input 1.in {program}")), "AC");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn python_imports_from_pythonpath_and_takes_no_other_setting() {
    let desk = Desk::new();
    desk.write("library/winner.py", "WINNER = 'A'");
    desk.write("src/a.py", "import winner\nprint(winner.WINNER * __debug__)");
    desk.write("pair", "3 1\n");
    let report =
        desk.check_with("PYTHONPATH=library PYTHONOPTIMIZE=1", "swust99 src/a.py --input pair");
    assert_verdict(&report, "AC");
}

#[test]
#[ignore = "needs a JDK"]
fn java_has_mle_only_if_what_it_keeps_does_not_fit_its_heap() {
    let desk = Desk::new();
    desk.write("pair", "3 1\n");
    desk.write("A.java", "class A { public static void main(String[] a) { new Thread(() -> {
        int[][] rows = new int[1600][]; for (int i = 0; i < 9600; i++) rows[i % 1600] = new int[25000];
        System.out.println('A'); }).start(); } }");
    for (mebibytes, verdict) in [(256, "AC"), (128, "MLE")] {
        let limits = format!("--memory-limit {mebibytes} --time-limit 60");
        assert_verdict(&desk.check(&format!("swust99 A.java --input pair {limits}")), verdict);
    }
}
