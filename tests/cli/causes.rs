//! A report names the cause and the user's line, and never accuses a right program.

use crate::{Desk, assert_mentions, assert_verdict, notes};
use serde_json::Value;

const HEADERS: &str = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";
const RIGHT: &str = "puts((m & -m) <= (n & -n) ? \"A\" : \"B\");";

/// A program for swust99 in which `statement` stands on line 6.
fn around(statement: &str) -> String {
    format!(
        "{HEADERS}int global[4];\nint main(void) {{ int m, n; scanf(\"%d%d\", &m, &n);\n{statement}\n{RIGHT} return 0; }}\n"
    )
}

fn check(name: &str, source: &str, flags: &str) -> Value {
    let desk = Desk::new();
    desk.write(name, source);
    desk.check(&format!("swust99 '{name}' --max-value 9 {flags}"))
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn undefined_behaviour_is_put_in_words_with_its_line() {
    for (statement, input, cause) in [
        ("global[m] = 1;", "4 1\n", "index 4 of an array int[4]"),
        (
            "sscanf(\"7\", \"%d\", m > 3 ? &global[4] : &global[0]);",
            "4 1\n",
            "index 4 of an array int[4]",
        ),
        ("{ volatile char *heap = malloc(5); heap[m] = 0; }", "5 1\n", "writes outside an array"),
        (
            "{ volatile int large = m * 400000000; }",
            "6 1\n",
            "6 * 400000000 overflows the type int",
        ),
        ("{ volatile int ratio = m / (n - 2); }", "3 2\n", "divides by zero"),
    ] {
        let report = check("my file.c", &around(statement), "");
        assert_verdict(&report, "RE");
        assert_eq!(report["input"], input);
        assert_mentions(&report["explanation"], cause);
        assert_mentions(&report["explanation"], &format!("my file.c:6: {statement}"));
    }
}

#[test]
#[ignore = "slow"]
fn a_bounds_check_of_the_library_is_found_unless_sanitizers_are_off() {
    let source =
        around("std::vector<int> v(5); v.reserve(99); v[m] = 1;").replacen("string.h", "vector", 1);
    let report = check("a.cpp", &source, "");
    for part in ["past the end of a container", "a.cpp:6:", "may or may not"] {
        assert_mentions(&report["explanation"], part);
    }
    assert_verdict(&check("a.cpp", &source, "--no-sanitize"), "AC");
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_cause_is_found_however_the_program_was_built() {
    let desk = Desk::new();
    desk.write("pair", "3 1\n");
    let overrun = around("std::vector<int> v(3); v[m] = 1;").replacen("string.h", "vector", 1);
    desk.write("a.cpp", &overrun);
    desk.write("debug.cpp", overrun.replacen("#include <stdlib.h>", "#define _GLIBCXX_DEBUG", 1));
    // The checks of libc++ end in a trap, with no message.
    desk.write("trap.c", around("#ifndef __OPTIMIZE__\n__builtin_trap();\n#endif"));
    desk.write("huge.c", around("global[m] = 1;").replace("[4]", "[25000000000000]"));
    desk.expect(0, "c++ -g -fsanitize=address a.cpp -o own");
    let with_no_line = match crate::dialects::has_libcxx() {
        true => "past the end of a container does.",
        false => "past the end of a container.",
    };
    for (variables, program, cause) in [
        ("CXX='c++ -g0'", "a.cpp", with_no_line),
        ("", "debug.cpp", "past the end of a container:\n    debug.cpp:6:"),
        ("CC='cc -g0'", "trap.c", "fails a check of the standard library"),
        ("", "own", "a.cpp:6: std::vector"),
        ("", "huge.c --no-sanitize", "more memory than the machine has"),
    ] {
        let report = desk.check_with(variables, &format!("swust99 {program} --input pair"));
        assert_verdict(&report, "RE");
        assert_mentions(&report["explanation"], cause);
    }
}

#[test]
#[ignore = "needs python3"]
fn advice_on_a_prompt_needs_the_prompt_in_the_output() {
    for (source, is_prompt) in [
        ("inputdata = input().split()\nprint(*inputdata)", false),
        ("if False: print('Please enter M')\nprint('AB')", false),
        ("input('Enter M and N: ')\nprint('A')", true),
    ] {
        let explanation = check("a.py", source, "")["explanation"].to_string();
        assert_eq!(explanation.contains("a prompt"), is_prompt, "{explanation}");
    }
}

#[test]
fn what_every_judge_accepts_is_no_fault() {
    let harmless = "{ volatile unsigned wrap = 0u - m; volatile int top = 1 << (m % 2 + 30); \
                    void *volatile leak = malloc(99); leak = 0; memset(leak, 0, 0); }";
    // Above bouton's own peak, the kernel tells the memory, and no glance need see it.
    let large = "if (m == 3 && n == 1) for (int i = 0; i < 64 << 8; i++) *(volatile char *)malloc(4096) = 1;";
    let report = check("a.c", &around(&format!("{harmless} {large}")), "");
    assert_verdict(&report, "AC");
    assert!(
        report["cpu_seconds"].is_f64() && report["memory_mib"].as_f64() > Some(0.0),
        "{report}"
    );
}

#[cfg(unix)]
#[test]
fn a_sanitizer_that_is_missing_or_breaks_gives_only_a_note() {
    let desk = Desk::new();
    desk.write(
        "plain-cc",
        "#!/bin/sh\ncase $* in *sanitize*) echo no libasan >&2; exit 1; esac; exec cc \"$@\"",
    );
    desk.write("a.c", around(""));
    let missing = desk
        .expect(0, "chmod +x plain-cc; CC=$PWD/plain-cc bouton check swust99 a.c --max-value 4");
    assert!(missing.contains("cannot build it with sanitizers"), "{missing}");
    let broken = check("a.c", &around("#ifndef __OPTIMIZE__\n_Exit(1);\n#endif"), "");
    assert_verdict(&broken, "AC");
    assert_mentions(&broken["notes"][0], "That is no verdict");
}

#[test]
fn warnings_that_point_at_bugs_are_shown_and_style_is_not() {
    let source = |end: &str| {
        around(&format!("{{ int unused; if (m && n || m) global[0] = m ^ n < m; }} {end}"))
    };
    let passed = check("a.c", &source(""), "");
    assert_eq!(notes(&passed), ["The compiler warns of a possible bug at a.c:6."]);
    let failed = check("a.c", &source("m++;"), "");
    let by_gcc_and_clang = ["comparison in operand of '^'", "^ has lower precedence than <"];
    let explanation = failed["explanation"].as_str().unwrap();
    assert!(by_gcc_and_clang.iter().any(|words| explanation.contains(words)), "{explanation}");
    assert!(
        !failed["explanation"].to_string().contains("warns, \\\"unused")
            && failed["warnings"].as_array().unwrap().len() == 1
    );
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn beginners_mistakes_get_a_line_of_advice() {
    let endless =
        format!("{HEADERS}int main(void) {{ int m, n; while (scanf(\"%d%d\", &m, &n)) {RIGHT} }}");
    for (name, source, verdict, advice) in [
        (
            "a.c",
            around("freopen(\"in.txt\", \"r\", stdin); m = 3; n = 1;")
                .replace("scanf(\"%d%d\", &m, &n);", ""),
            "WA",
            "freopen",
        ),
        ("a.c", around("printf(\"Please enter M: \");"), "WA", "prompt"),
        (
            "a.c",
            around("").replace("return 0", "return 2"),
            "RE",
            "The output is right, but main must return 0",
        ),
        ("a.c", endless, "OLE", "goes on printing after the input ends"),
        (
            "a.cpp",
            format!("#include <conio.h>\n{}", around("")),
            "CE",
            "Only Windows has this header",
        ),
        ("a.cpp", format!("#include \"stdafx.h\"\n{}", around("")), "CE", "Visual Studio project"),
        ("a.c", around("scanf_s(\"%d\", &m);"), "CE", "Use scanf"),
        ("a.cpp", around("char line[9]; gets(line); if constexpr (0b1'0) {}"), "CE", "fgets"),
        (
            "a.cpp",
            format!("#include <math.h>\nint x1, y1;\n{}", around("")),
            "CE",
            "another name:\n    a.cpp:2:",
        ),
    ] {
        let report = check(name, &source, "");
        assert_verdict(&report, verdict);
        assert_mentions(&report[if verdict == "CE" { "error" } else { "explanation" }], advice);
    }
    let joined = Desk::new().check("hdu1850 -- sh -c 'hdu1850 | tr -d \"\\n\"'");
    assert_mentions(&joined["explanation"], "A line break is missing");
    assert!(!joined["explanation"].to_string().contains("left over"));
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_wide_character_in_code_is_pointed_out_in_any_locale() {
    let (sign, space) = (Some("full-width sign"), Some("full-width space"));
    for (name, source, advice) in [
        ("a.cpp", "int main() { int m; m++； }", sign),
        ("a.cpp", "int m, n；\nint main() {}", sign),
        ("a.cpp", "auto s = \"\\\"\"；", sign),
        ("a.cpp", "auto s = “A”;", sign),
        ("a.cpp", "int\u{A0}x;", space),
        ("a.c", "char *s = \"A”;", sign),
        ("a.c", "int a【9】 = {1} m;", sign),
        ("a.c", "char c = '\"';\u{3000}int m;", space),
        ("a.py", "print('A'）", sign),
        ("a.py", "print(1 ！= 2)", sign),
        ("a.java", "class Main { String s = \"A\"； }", sign),
        ("a.rs", "fn f(s: &'static str) {}；", sign),
        ("a.cpp", "auto s = \"甲，乙\" m; // 甲，乙", None),
        ("a.cpp", "#pragma region 甲，乙\n#if 0\n甲，乙\n#endif\nauto s = R\"(\n，)\" m;", None),
        ("a.py", "print('甲，\u{3000}乙') print()", None),
        ("a.py", "'''\n甲，乙\n'''\n\"\"\"\n\u{3000}甲\n\"\"\"\nprint('甲，乙'", None),
        ("a.js", "let s = `\n甲，乙` m;", None),
        ("a.rs", "const S: &str = \"\n甲，乙\" m;", None),
    ] {
        let desk = Desk::new();
        desk.write(name, source);
        // GCC prints such a character in one locale, and its number in the other.
        for locale in ["LC_ALL=C", "LC_ALL=C.UTF-8"] {
            let report = desk.check_with(locale, &format!("swust99 {name}"));
            assert_verdict(&report, "CE");
            let error = report["error"].as_str().unwrap();
            let given = [sign, space].into_iter().flatten().find(|it| error.contains(it));
            assert_eq!(given, advice, "{locale}: {error}");
        }
    }
}

#[test]
fn a_pass_tells_of_a_large_stack_forgiven_blanks_and_the_judges_limits() {
    let desk = Desk::new();
    let body = "volatile char local[40000000]; for (int i = 0; i < 40000000; i += 999) local[i] = 0; \
                usleep(500000); puts(\"0 \"); return local[0];";
    desk.write("a.c", format!("{HEADERS}#include <unistd.h>\nint main(void) {{ {body} }}"));
    let report = desk.expect(0, "echo 2 1 1 | bouton check hdu1850 a.c --input -");
    for note in ["40 MB of local arrays", "A strict judge", "limit of 32 MiB", "Peak memory: "] {
        assert!(report.contains(note), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn a_rust_overflow_and_a_panic_have_their_lines() {
    let source = "fn main() {\nlet line = std::io::read_to_string(std::io::stdin()).unwrap();\n\
        let n: Vec<u8> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();\n\
        std::hint::black_box(FAULT);\n\
        println!(\"{}\", if n[0].trailing_zeros() <= n[1].trailing_zeros() { 'A' } else { 'B' }); }";
    for (fault, cause) in [
        ("[n[0] * 20; 2].iter().sum::<u8>()", "add with overflow"),
        ("[0; 7][n[0] as usize]", "index out of bounds"),
    ] {
        let report = check("a.rs", &source.replace("FAULT", fault), "");
        assert_eq!(report["input"], "7 1\n");
        assert_mentions(&report["explanation"], cause);
        // Only a backtrace places a panic within the library, and Wine cannot read its lines.
        if cfg!(unix) || !fault.contains("sum") {
            assert_mentions(&report["explanation"], "a.rs:4: std::hint");
        }
    }
}

#[test]
#[ignore = "needs python3 and a JDK"]
fn an_exception_has_its_name_message_and_line() {
    let java = "public class Main { public static void main(String[] args) {\nnew Thread(() -> {\n(new int[2])[2] = 1;\n}).start(); } }";
    for (name, source, cause) in [
        (
            "a.py",
            "def f():\n    return [][3]\nf()\n",
            "IndexError: list index out of range:\n    a.py:2: return [][3]",
        ),
        ("a.py", "raw_input()", "This is Python 2"),
        (
            "Mine.java",
            java,
            "ArrayIndexOutOfBoundsException: Index 2 out of bounds for length 2:\n    Mine.java:3:",
        ),
    ] {
        assert_mentions(&check(name, source, "")["explanation"], cause);
    }
    assert_mentions(&check("a.py", "print 'A'", "")["error"], "This is Python 2");
}
