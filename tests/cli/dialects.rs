//! C and C++ that a judge accepts is accepted here, under GCC and under Clang with libc++.

use crate::{Desk, assert_mentions, assert_verdict, notes};
use serde_json::Value;

fn desk_with(name: &str, source: &str) -> Desk {
    let desk = Desk::new();
    desk.write("pair", "3 1\n");
    desk.write(name, source);
    desk
}

/// The right output is `A`.
fn check(name: &str, source: &str) -> Value {
    desk_with(name, source).check(&format!("swust99 {name} --input pair"))
}

/// It prints `answer`, which `start` defines.
fn cpp(start: &str) -> String {
    format!(
        "#include <bits/stdc++.h>\nusing namespace std;\n{start}\nint main() {{ puts(answer); }}"
    )
}

pub(crate) fn has_libcxx() -> bool {
    Desk::new()
        .expect(0, "echo '#include <cstddef>' | c++ -xc++ -dM -E -")
        .contains("_LIBCPP_VERSION")
}

#[test]
#[ignore = "slow"]
fn newer_and_older_dialects_compile_with_no_flag_and_are_named() {
    let rust = |start: &str| format!("fn main() {{ {start} println!(\"A\"); }}");
    let mut sources = vec![
        ("a.cpp", cpp("int concept, span; auto answer = concept + span + \"A\";"), None),
        ("a.cpp", cpp("int size[9], data; auto answer = size[0] + data + \"A\";"), Some("C++14")),
        (
            "a.cpp",
            cpp("int expected = popcount(0u); auto answer = expected + \"A\";"),
            Some("C++20"),
        ),
        (
            "a.cpp",
            cpp("auto answer = string(\"ab\").contains('a') ? \"A\" : \"B\";"),
            Some("C++23"),
        ),
        ("a.rs", rust("let gen = 1;"), None),
        ("a.rs", rust("if let Some(a) = Some(1) && a > 0 {}"), Some("edition 2024")),
    ];
    // libc++ has the names of C++11 in C++98 too.
    if !has_libcxx() {
        sources.extend([
            (
                "a.cpp",
                cpp("int hash[9], next; const char *answer = hash[0] + next + \"A\";"),
                Some("C++98"),
            ),
            (
                "a.cpp",
                cpp("char line[9]; auto answer = gets(line) ? \"A\" : \"B\";"),
                Some("C++11"),
            ),
        ]);
    }
    for (name, source, dialect) in sources {
        let report = check(name, &source);
        assert_verdict(&report, "AC");
        let note = dialect.map(|name| {
            format!("It was built as {name}, since it does not compile in the usual dialect.")
        });
        assert_eq!(notes(&report), Vec::from_iter(note.as_deref()), "{source}");
    }
    let error = check("a.cpp", &cpp("int bits = popcount(0u);")).to_string();
    assert!(error.contains("answer") && !error.contains("popcount"), "{error}");
}

#[test]
fn a_plain_typo_is_put_to_three_dialects_only() {
    for typo in ["retrun 0;", "int n = 1 return n;", "return nn;"] {
        let desk =
            desk_with("a.cpp", &format!("int main() {{ for (auto it : \"a\") {{ {typo} }} }}"));
        desk.script(
            "logged",
            "case $* in *-O2*syntax-only*) ;; *-O2*) echo >> tries; esac; exec c++ \"$@\"",
        );
        assert_verdict(&desk.check_with("CXX=$PWD/logged", "swust99 a.cpp --no-sanitize"), "CE");
        assert_eq!(desk.read("tries").len(), 3, "{typo}");
    }
}

#[test]
fn c_may_have_what_new_compilers_refuse() {
    for body in [
        "char line[9]; gets(line); puts(line[0] == '3' ? \"A\" : \"B\");",
        "int a[] = {'B', 'A'}; qsort(a, 2, sizeof *a, compare); putchar(a[0]);",
        "int (*any)(void *, void *) = compare, a = 'A', b = 0; putchar(any(&a, &b));",
    ] {
        let start = "#include <stdio.h>\n#include <stdlib.h>\nint compare(int *a, int *b) { return *a - *b; }";
        assert_verdict(&check("a.c", &format!("{start}\nmain() {{ {body} return 0; }}")), "AC");
    }
}

#[test]
#[ignore = "slow"]
fn what_gcc_accepts_has_one_verdict() {
    let start = "const char *get() { int best = 1e18; vector<int> one{string(\"a\").size()};
        return min(best, 5) == 5 && __gcd(6, 4) == 2 && __lg(9LL) == 3 && one[0] == 1 ? \"A\" : \"B\"; }
        auto answer = get();";
    assert_verdict(&check("a.cpp", &cpp(start)), "AC");
}

#[test]
#[ignore = "slow"]
fn an_allocator_of_its_own_is_no_fault_and_one_within_a_class_hides_none() {
    let pool =
        "#include <cstdio>\n#include <vector>\nalignas(16) char pool[1 << 20]; std::size_t used;";
    let new = "void *operator new(std::size_t size) { return pool + (used += size + 15 & -16) - (size + 15 & -16); }";
    let uses = "int main() { std::vector<int> v; while (v.size() < 99) v.push_back(1); delete[] new int[v[0]]; puts(\"A\"); }";
    let report = check(
        "a.cpp",
        &format!("{pool}\n{new}\nvoid operator delete(void *) noexcept {{}}\n{uses}"),
    );
    assert_verdict(&report, "AC");
    assert_mentions(&report["notes"][0], "its own operator new");
    let overrun = uses.replace("puts", "v.data()[v.capacity()] = 1; puts");
    assert_verdict(&check("a.cpp", &format!("{pool}\nstruct Node {{ {new} }};\n{overrun}")), "RE");
}
