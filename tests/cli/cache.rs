//! A program is compiled when, and only when, something that decides its build has changed.

use crate::{Desk, assert_mentions, assert_verdict};
use serde_json::Value;
use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

/// Its own header comes first, since GCC takes a precompiled one only there.
const PROGRAM: &str =
    "#include \"winner.h\"\n#include <stdio.h>\nint main(void) { puts(WINNER); }\n";
/// Each of these compilers notes when it starts on a source, and when it ends.
const NOTING: &str = "#!/bin/sh\ncase $* in *.c\\ *|*.rs\\ *|*.java*) ;; *) exec REAL \"$@\"; esac
echo start >> DESK/log; REAL \"$@\"; code=$?; echo end >> DESK/log; exit $code\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("pair", "3 1\n");
    desk.write("my files/a.c", PROGRAM);
    desk.write("my files/winner.h", "#define WINNER \"A\"\n");
    note(&desk, "cc");
    desk
}

fn note(desk: &Desk, compiler: &str) {
    let real = desk.expect(0, &format!("command -v {compiler}"));
    let script =
        NOTING.replace("REAL", real.trim()).replace("DESK", desk.work.path().to_str().unwrap());
    desk.write(&format!("bin/{compiler}"), script);
    desk.expect(0, "chmod +x bin/*");
}

/// The report, and how often a compiler ran.
fn check(desk: &Desk, variables: &str, args: &str) -> (Value, usize) {
    desk.write("log", "");
    let variables = format!("XDG_CACHE_HOME=$PWD/cache PATH=$PWD/bin:$PATH {variables}");
    (desk.check_with(&variables, args), desk.read("log").matches("start").count())
}

#[track_caller]
fn assert_built(desk: &Desk, variables: &str, file: &str, verdict: &str, compiles: usize) {
    let args = format!("swust99 'my files/{file}' --input pair --no-sanitize");
    let (report, count) = check(desk, variables, &args);
    assert_eq!((report["verdict"].as_str(), count), (Some(verdict), compiles), "{report}");
}

fn entries(desk: &Desk) -> Vec<PathBuf> {
    fs::read_dir(desk.path("cache/bouton/builds"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

#[test]
fn a_cached_build_gives_the_same_report_with_its_lines() {
    let desk = desk();
    desk.write("a.c", "#include <stdio.h>\nint a[2], n;\nint main(void) { scanf(\"%d\", &n);\na[n] = n ^ n < 2; puts(\"B\"); }");
    let [(first, compiles), (second, none)] = [(); 2].map(|()| check(&desk, "", "swust99 a.c"));
    assert!(compiles > 0 && none == 0, "{compiles}, then {none}");
    assert_mentions(&second["explanation"], "of an array int[2]:\n    a.c:4:");
    assert_mentions(&second["warnings"][0], "a.c:4:");
    assert_eq!(first["explanation"], second["explanation"]);
}

#[test]
fn a_change_to_the_source_a_header_the_flags_or_the_compiler_is_compiled() {
    let desk = desk();
    assert_built(&desk, "", "a.c", "AC", 1);
    desk.expect(0, "touch 'my files'/* 'my files/other.h'");
    assert_built(&desk, "", "a.c", "AC", 0);
    // The header keeps its length and its time.
    desk.expect(
        0,
        "cd 'my files'; cp -p winner.h old; sed -i s/A/B/ winner.h; touch -r old winner.h",
    );
    assert_built(&desk, "", "a.c", "WA", 1);
    desk.write("my files/a.c", PROGRAM.replace("puts(WINNER)", "putchar(*WINNER - 1)"));
    assert_built(&desk, "", "a.c", "AC", 1);
    assert_built(&desk, "CC='cc -Dputchar=abs'", "a.c", "WA", 1);
    desk.expect(0, "echo '# a new version' >> bin/cc");
    assert_built(&desk, "", "a.c", "AC", 1);
}

#[test]
fn a_header_that_appears_or_goes_is_a_change() {
    let desk = desk();
    let optional = "#if __has_include(\"local.h\")\n#define WINNER \"B\"\n#else\n#include <answer.h>\n#endif\n";
    desk.write("my files/winner.h", optional);
    desk.write("second/answer.h", "#define WINNER \"A\"\n");
    let cc = "CC='cc -Ifirst -I second'";
    assert_built(&desk, cc, "a.c", "AC", 1);
    desk.write("my files/local.h", "");
    assert_built(&desk, cc, "a.c", "WA", 1);
    desk.expect(0, "rm 'my files/local.h'");
    assert_built(&desk, cc, "a.c", "AC", 1);
    desk.write("first/answer.h", "#define WINNER \"B\"\n");
    assert_built(&desk, cc, "a.c", "WA", 1);
}

#[test]
fn a_header_that_only_a_second_source_or_a_precompiled_header_reads_is_a_change() {
    let precompile = "cc -O2 -c -xc-header 'my files/winner.h'";
    for (cc, header, prepare) in [
        ("CC='cc -O2 second.c'", "extern char WINNER[];", "true"),
        ("", "#include \"../name.h\"\n#define WINNER NAME", precompile),
    ] {
        let desk = desk();
        desk.write("my files/winner.h", header);
        desk.write("second.c", "#include \"name.h\"\nchar WINNER[] = NAME;");
        for (name, verdict) in [("A", "AC"), ("B", "WA")] {
            desk.write("name.h", format!("#define NAME {name:?}"));
            desk.expect(0, prepare);
            let args = "swust99 'my files/a.c' --input pair --no-sanitize";
            assert_verdict(&check(&desk, cc, args).0, verdict);
        }
    }
}

#[test]
fn a_header_that_is_edited_while_the_compiler_runs_is_compiled_again() {
    let desk = desk();
    desk.write(
        "bin/cc",
        desk.read("bin/cc").replace("code=$?;", "code=$?; sed -i s/A/B/ 'my files/winner.h';"),
    );
    assert_built(&desk, "", "a.c", "AC", 1);
    assert_built(&desk, "", "a.c", "WA", 1);
}

#[test]
fn a_cache_that_is_damaged_or_cannot_be_written_changes_no_result() {
    let desk = desk();
    for damage in [
        "true",
        "truncate -s -1 $entry",
        "printf x | dd of=$entry bs=1 seek=$(($(wc -c < $entry) - 9000)) conv=notrunc",
        ": > $entry",
        "rm $entry; mkfifo $entry",
        "rm $entry; mkdir $entry",
        "rm -r cache; : > cache",
    ] {
        desk.expect(0, &format!("entry=$(echo cache/bouton/builds/*); {damage}"));
        assert_built(&desk, "", "a.c", "AC", 1);
    }
}

#[test]
fn checks_may_share_a_cache_while_it_is_deleted() {
    let check =
        "XDG_CACHE_HOME=$PWD/cache bouton check swust99 'my files/a.c' --input pair --no-sanitize";
    let several = format!("for _ in 1 2 3; do {check} || echo failed; rm -rf cache 2>&-; done");
    let said = desk().expect(0, &format!("({several}) & ({several}) & wait"));
    assert_eq!(said.matches("Slowest run").count(), 6, "{said}");
}

#[test]
fn the_entries_that_were_used_longest_ago_make_room() {
    let desk = desk();
    assert_built(&desk, "", "a.c", "AC", 1);
    let (used, now) = (entries(&desk).remove(0), SystemTime::now());
    File::open(&used).unwrap().set_modified(now - Duration::from_secs(9999)).unwrap();
    for age in 1..10 {
        let entry = File::create(used.with_file_name(format!("old{age}"))).unwrap();
        entry
            .set_len(60 << 20)
            .and_then(|()| entry.set_modified(now - Duration::from_secs(age)))
            .unwrap();
    }
    assert_built(&desk, "", "a.c", "AC", 0);
    assert_built(&desk, "CC='cc -DOTHER'", "a.c", "AC", 1);
    let total: u64 = entries(&desk).iter().map(|entry| entry.metadata().unwrap().len()).sum();
    assert!(total <= 256 << 20 && used.exists() && used.with_file_name("old1").exists());
}

#[test]
fn compilers_obey_jobs_and_the_search_does_not_wait_for_the_build_with_checks() {
    let desk = desk();
    // The build with checks ends only when the program has run, or after 20 s.
    let waiting = "case $* in *sanitize*) for _ in $(seq 2000); do [ -e ran ] && break; sleep 0.01; done; \
                   [ -e ran ] || echo waited >> log; esac; echo start";
    desk.write("bin/cc", desk.read("bin/cc").replace("echo start", waiting));
    desk.write("format", "n\n1 <= n <= 3\n");
    let ran = desk.path("ran");
    desk.write("a.c", format!("#include <stdio.h>\nint main(void) {{ fopen({ran:?}, \"w\"); }}"));
    let (report, compiles) =
        check(&desk, "", "format a.c --against 'my files/a.c' --valid a.c --jobs 1");
    assert_verdict(&report, "WA");
    assert_eq!(desk.read("log"), "start\nend\n".repeat(compiles.max(4)));
}

#[test]
#[ignore = "needs a JDK"]
fn rust_modules_and_java_neighbours_decide_a_build_too() {
    let java =
        "class Main { public static void main(String[] a) { System.out.println(Winner.NAME); } }";
    for (compiler, [file, source], [neighbour, text], compiles) in [
        (
            "rustc",
            ["a.rs", "mod winner; fn main() { println!(\"{}\", winner::NAME); }"],
            ["winner.rs", "pub const NAME: char = 'A';"],
            1,
        ),
        (
            "javac",
            ["a.java", java],
            ["Winner.java", "class Winner { static final char NAME = 'A'; }"],
            2,
        ),
    ] {
        let desk = desk();
        note(&desk, compiler);
        desk.write(&format!("my files/{file}"), source);
        desk.write(&format!("my files/{neighbour}"), text);
        assert_built(&desk, "", file, "AC", compiles);
        assert_built(&desk, "", file, "AC", 0);
        desk.write(&format!("my files/{neighbour}"), text.replace("'A'", "'B'"));
        assert_built(&desk, "", file, "WA", compiles);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_new_java_neighbour_that_hides_a_class_of_the_jdk_is_a_change() {
    let desk = desk();
    note(&desk, "javac");
    desk.write(
        "my files/a.java",
        "class Main { public static void main(String[] a) { System.out.println(Winner.name()); } }",
    );
    desk.write(
        "my files/Winner.java",
        "class Winner { static char name() { return (char) Math.abs('A'); } }",
    );
    assert_built(&desk, "", "a.java", "AC", 2);
    desk.write("my files/Math.java", "class Math { static int abs(int c) { return c + 1; } }");
    assert_built(&desk, "", "a.java", "WA", 2);
}
