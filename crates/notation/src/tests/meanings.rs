//! Which inputs a format allows.

use crate::{parse, plain_form};
use bouton_format::*;
use std::fmt::Write;

fn accepts(format: &str, input: &str) -> bool {
    let format = parse(&format.replace('/', "\n")).unwrap_or_else(|error| panic!("{error}"));
    let text = input.replace('/', "\n") + "\n";
    let plain = parse(&plain_form(&format)).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(
        read_whole(&plain, &text).is_ok(),
        read_whole(&format, &text).is_ok(),
        "{}",
        plain.text
    );
    read_whole(&format, &text).is_ok_and(|read| {
        assert!(is_valid(&format, &read));
        assert_eq!(render(&format, &read), text);
        assert_eq!(
            resize(&format, &read, MAX_VALUES, &|row, _, _| row).as_ref(),
            Some(&read),
            "it cannot be built"
        );
        true
    })
}

/// A format, inputs that it allows and inputs that it does not. `/` is a line break.
#[rustfmt::skip]
const MEANINGS: &[(&str, &[&str], &[&str])] = &[
    ("n m/1 <= n <= 3, 2 <= m <= 4", &["1 4"], &["4 4", "1 1", "1", "1 2 3"]),
    ("n m/(1 <= n, m < 2.5e1)", &["24 24"], &["25 1", "1 25"]),
    ("x/-2^63 <= x <= 2^64-1", &["-9223372036854775808", "18446744073709551615"], &["-9223372036854775809"]),
    ("A B D/1 <= A, B, D <= 9/(A-B) % D = 1/A != 3", &["1 6 3"], &["6 1 3", "3 2 2"]),
    ("n/a[n-1]/k/1 <= n, k <= 3/1 <= a < k", &["1//1", "2/2/3"], &["2/3/3"]),
    ("n/repeat n: a[i]/1 <= n, a <= 3", &["2/1/2 3"], &["2/1/2"]),
    ("n/p[n-1]/2 <= n <= 9/1 <= p <= i", &["4/1 2 1"], &["4/1 3 1"]),
    ("n/a[n]/b[n]/1 <= n <= 3/1 <= a < b <= 9", &["2/1 5/2 6"], &["2/1 5/6 2"]),
    ("repeat until 0 0: a b/0 <= a <= b <= 5", &["0 1/2 2/0 0"], &["0 0", "2 1/0 0"]),
    ("repeat 2:/  repeat until -1: x/0 <= x <= 5", &["0/-1/4/5/-1"], &["0/-1/-1"]),
    ("s t/s, t in \".#a-c-\" # a comment/|s| = |t| <= 2/s != t", &["#- .b"], &["#- #-", "d a", "a ab"]),
    ("n/s[n]/s in \"ab\"/1 <= n, |s| <= 3/distinct s/sum |s| <= 4", &["2/ab ba"], &["2/ab ab", "2/aba ba"]),
    ("a[2]/b[3]/1 <= a, b <= 9/distinct a, b", &["1 2/3 4 5"], &["1 2/3 4 1"]),
    ("repeat 2: a[2]/1 <= a <= 2/distinct each a", &["1 2/1 2"], &["1 2/2 2"]),
    ("repeat 2: x y/1 <= x, y <= 2/distinct (x, y)", &["1 2/2 1"], &["1 2/1 2"]),
    ("a[2]/b[2]/1 <= a, b <= 3/increasing a/sorted b", &["1 2/2 2"], &["2 2/2 2", "1 2/2 1"]),
    ("a[3]/0 <= a <= 3/some a = 1/2 <= sum a <= 4", &["0 1 1"], &["0 2 2", "0 0 1", "1 2 2"]),
    ("a[3]/0 <= a <= 9/sum a = 2", &["0 2 0", "1 0 1"], &["1 1 1"]),
    ("n k/a[n]/1 <= n, k <= 4/0 <= a <= 1/sum a = k", &["4 1/0 0 1 0"], &["2 1/1 1"]),
    ("a[2]/0 <= a <= 1/increasing a/sum a >= 1", &["0 1"], &["1 1"]),
    ("a[2]/0 <= a <= 9/sum a <= 3/increasing a/some a = 3", &["0 3"], &["1 2"]),
    ("n/repeat n: x y/0 <= n, x, y <= 9", &["0", "1/2 3"], &["0/2 3"]),
    ("n/repeat until EOF: a[n]/0 <= n, a <= 9", &["1/5/6"], &["0/5", "0"]),
    ("n/repeat until 7: a[n]/0 <= n, a <= 9", &["1/5/7"], &["0/5/7"]),
    ("n m/repeat n: a[m]/0 <= n, m, a <= 4e9", &["2 0//"], &["4000000000 0"]),
    ("n/repeat n-1: u v/1 <= n <= 9/1 <= u, v <= n/tree (u, v)", &["1", "3/3 1/1 2"], &["3/1 2/2 1", "2/1 1"]),
    ("n m/repeat m: u v/1 <= n, m <= 9/0 <= u, v < n/graph (u, v)", &["3 2/0 1/2 1"], &["3 2/0 1/1 0", "3 1/2 2"]),
    ("\u{FEFF}i sum\r\nrepeat i:\r\n\tx\r\n1 ≤ i, sum, x ≤ 2·10^0\r\nx ≠ sum", &["2 1/2/2"], &["1 1/1"]),

    ("n u v/1 <= n <= 9/1 <= u, v <= n, u != v", &["3 1 2", "3 2 1", "3 3 1"], &["3 2 2", "3 4 1"]),
    ("n l r/1 <= n <= 9/1 <= l <= n, l <= r <= n", &["3 1 3", "3 3 3"], &["3 2 1"]),
    ("n m k/1 <= n, k <= 9/1 <= m <= n, k <= m", &["5 2 1", "5 2 2"], &["5 2 3", "1 2 1"]),
    ("n m/1 <= n <= m <= 2n/n <= 4", &["2 4"], &["2 5", "2 1"]),
    ("s/s in \"[a-z]\"/|s| <= 2", &["az"], &["a[", "]"]),
    ("n k/a[n]/1 <= k <= n <= 3/0 <= a <= 1/a[k] = 0", &["3 2/1 0 1"], &["3 2/0 1 0"]),
    ("n m/repeat m: u v/0 <= m, n <= 9/1 <= u, v <= n/tree (u, v)", &["1 0", "2 1/1 2"], &["5 0", "3 1/1 2"]),

    ("n/p[2..n]/1 <= n <= 9/1 <= p < i", &["1/", "3/1 2"], &["3/2 1"]),
    ("n/a[n]/1 <= n <= 3/0 <= a <= 3/a[1] = 0/a[n] = n", &["3/0 2 3"], &["3/1 2 3", "3/0 2 2", "1/0"]),
    ("s/s in \"0-9\"/|s| <= 3/s[1] != \"0\"", &["100", "7"], &["012", "0"]),
    ("a b/0 <= a, b <= 9/a = 0 or b = 0", &["0 5", "5 0", "0 0"], &["1 1"]),
    ("n m/repeat m: u v/1 <= n, m <= 9/1 <= u, v <= n/connected (u, v)", &["3 3/1 2/1 2/3 2", "1 1/1 1"], &["3 3/1 2/2 1/3 3", "4 2/1 2/3 4"]),
    ("n m/repeat m: u v/1 <= n, m <= 9/1 <= u, v <= n/connected (u, v)/graph (u, v)", &["3 3/1 2/1 3/3 2"], &["3 3/1 2/2 1/3 2"]),
    ("n m/repeat m: u v/1 <= n, m <= 9/1 <= u, v <= n/dag (u, v)", &["3 3/3 1/1 2/3 2", "2 2/2 1/2 1"], &["3 3/3 1/1 2/2 3", "1 1/1 1"]),
    ("q/repeat q: one of/  1 l r x/  2 l r/  \"END\"/1 <= q, x <= 5/1 <= l <= r <= 3", &["3/1 1 2 5/END/2 3 3"], &["1/2 2 1", "1/1 2 1 1", "1/3 1 1", "1/1 1 1 6"]),
    ("a c/a in {-1, 1}/c in {\"LEFT\", \"RIGHT\"}", &["-1 LEFT", "1 RIGHT"], &["0 LEFT", "1 UP", "1 LEF"]),
    ("s/s in \".S\"/|s| <= 3/count(s = \"S\") = 1", &["..S"], &["...", "S.S"]),
    ("repeat 2: s/s in \".S\"/|s| = 2/count(all s = \"S\") = 1", &["../S."], &["S./S.", "../.."]),
    ("a[2][2]/1 <= a <= 9/distinct all a/sum all a <= 11", &["1 2/5 3"], &["1 2/2 3", "1 2/3 6"]),
    ("n/p[n]/1 <= n <= 3/permutation p", &["3/2 3 1"], &["3/2 4 1", "2/1 1"]),
    ("p a b/1 <= p, a, b <= 1e18/prime p/gcd(a, b) = 1", &["2 4 9", "999999999999999989 1 1"], &["1 1 1", "9 1 1", "7 6 9"]),
    ("x/real x with 3 decimals/-0.5 < x <= 2", &["-0.499", "0.000", "2.000"], &["-0.500", "2.001", "1.0001"]),
    ("n/one of/  1 l r/  2 l/1 <= l <= r <= n <= 9", &["2/2 2"], &["1/2 2"]),
    ("n/repeat n: k a[k]/1 <= n <= 9/0 <= k <= 2/1 <= a <= 2/sum all a = 2", &["3/0/0/1 2"], &["1/1 1"]),
    ("q/repeat q: one of/  1 x/  2/1 <= q, x <= 3/sum x = 2", &["3/2/1 2/2"], &["1/2"]),
    ("n x y/1 <= n <= 9/-n <= x, y <= n, x != y", &["1 1 -1"], &["1 2 0", "1 0 -2", "1 0 0"]),
    ("t/repeat t:/  \"\"/  x/1 <= t, x <= 2", &["2//1//2"], &["2//1"]),

    ("s/t/s, t in \"ab\"/0 <= |s|, |t| <= 2", &["/", "/a", "a/", "a/b"], &["//a", "aaa/"]),
    ("repeat until EOF: s/s in \"ab\"/0 <= |s| <= 2/distinct s", &["", "a/", "/b/a"], &["/a/"]),
    ("n/s/s in \"ab\"/0 <= n <= 2/|s| = n", &["0/", "1/a"], &["1/", "0/a"]),
    ("s/s in \"ab\"/|s| <= 2", &["a"], &[""]),
    ("repeat 2: n s/s in \"a-c \"/1 <= n, |s| <= 5", &["1 a b c/2 c"], &["1 a b/2", "1 ab cab/2 c"]),
    ("s/s in \"a \"/|s| <= 4/sample:/ a/sample:/a  a", &[" a", "  a", "a  a"], &["   aa"]),
    ("c/n/c in {\"pea soup\", \"pea\"}/n = 1/c != \"pea\"", &["pea soup/1"], &["pea/1", "pea soup 1"]),
    ("repeat until \"End\": s n/s in \"Edn\"/1 <= n, |s| <= 4", &["En 1/Endd 2/End"], &["End", "End 1/End"]),
    ("repeat 2:/  repeat until \"End\": one of/    \"Add\" x/    \"E\"/x = 1", &["Add 1/E/End/E/End"], &["E/End/End"]),
    ("repeat until \"A A\": s/s in \"A \"/0 <= |s| <= 5", &["A/A//A A A/A A"], &["A A"]),
];

#[test]
fn each_form_of_the_notation_means_what_it_says() {
    for (format, valid, invalid) in MEANINGS {
        for (inputs, wanted) in [(valid, true), (invalid, false)] {
            for input in *inputs {
                assert_eq!(accepts(format, input), wanted, "{format} on {input}");
            }
        }
    }
}

#[test]
fn a_real_number_may_be_written_with_fewer_decimals() {
    let format = parse("x y\nreal x, y with 3 decimals\n0 <= x, y <= 9").unwrap();
    assert_eq!(render(&format, &read_whole(&format, "1.5 2").unwrap()), "1.500 2.000\n");
}

#[test]
fn a_constraint_on_the_answer_speaks_of_lines_or_of_each_number() {
    for (rule, met, unmet) in [
        ("answer != -1", "-1 2\n-10\n", "5\n-1\n"),
        ("answer != \"NO\"", "YES\nNO NO\n", "YES\nNO \n"),
        ("answer = \"YES\"", "YES\nYES\n", "YES\nNO\n"),
        ("answer <= 1e18", "1 1000000000000000000\n", "1 1000000000000000001\n"),
        ("0.5 < answer", "0.51\n", "0.5000\n"),
    ] {
        let format = parse(&format!("n\n1 <= n <= 9\n{rule}")).unwrap();
        let broken = [Some(met), Some(unmet), None].map(|it| format.unmet_answer_rule(it));
        assert_eq!(broken, [None, Some(rule), Some(rule)]);
    }
}

#[test]
fn division_rounds_down() {
    let format = parse("x\n-9 <= x <= 9\nfloor(x / 2) = -2").unwrap();
    assert_eq!(format.variables[0].range, Interval::new(-4, -3));
}

#[test]
fn a_floor_and_a_ceiling_round_beside_a_real_number_too() {
    let text = "n x\nreal x with 1 decimals\n0 <= n <= 9\n0 <= x <= ⌊n/2⌋\nn >= ⌈x/0.2⌉";
    let accepted = ["3 0.6", "3 0.7", "9 1.8", "1 0.1"]
        .map(|it| read_whole(&parse(text).unwrap(), it).is_ok());
    assert_eq!(accepted, [true, false, true, false]);
}

#[test]
fn a_list_that_may_be_empty_does_not_bound_the_values_around_it() {
    assert!(accepts("n k/p[k]/0 <= n, k <= 5/1 <= p <= n", "0 0/"));
}

#[test]
fn only_rows_that_are_not_tied_together_are_cases() {
    let has_cases = |rules: &str| {
        parse(&format!("t\nrepeat t: x\n1 <= t, x <= 9\n{rules}")).unwrap().cases.is_some()
    };
    assert_eq!(
        ["", "sum x <= 20", "distinct x", "x <= t", "x <= i", "t >= 2"].map(has_cases),
        [true, true, false, false, false, false]
    );
}

#[test]
fn inputs_are_ordered_by_cases_then_values_then_sum() {
    let format =
        parse("repeat until EOF: n a[n] s\n0 <= n <= 2\n-9 <= a <= 9\ns in \"ab\"\n|s| <= 9")
            .unwrap();
    let ascending = ["0 bbbbbbbbb", "1 1 a", "1 1 b", "1 -1 a", "1 0 aaa", "2 0 0 a", "0 a 0 a"];
    let inputs = ascending.map(|text| read_whole(&format, text).unwrap());
    let out_of_order =
        inputs.windows(2).position(|pair| pair[0].compare(&pair[1], &format).is_ge());
    assert_eq!(out_of_order, None);
}

#[test]
fn a_repair_lowers_what_a_bound_bounds_and_cuts_a_list_to_its_count() {
    let format = parse("n\np[n]\n1 <= n <= 9\n1 <= p <= n\ndistinct p").unwrap();
    let mut input = read_whole(&format, "4\n4 1 3 2").unwrap();
    input.columns[0][0] = 3;
    assert_eq!(render(&format, &repair(&format, input).unwrap()), "3\n3 1 2\n");
}

#[test]
fn an_error_in_an_input_names_its_line() {
    let format =
        parse("n\nrepeat n: s k\n1 <= k <= n <= 3; 1 <= n\ns in \"ab\"\n|s| <= 2").unwrap();
    let mut errors = String::new();
    for input in ["2\na 1\nb 3\n", "1\nc 1\n", "1\naaa 1\n", "1\na\n", "1\na 1\n7\n"] {
        writeln!(errors, "{}", read_whole(&format, input).unwrap_err()).unwrap();
    }
    let expected = r#"line 3: this breaks `1 <= k <= n <= 3; 1 <= n`
line 2, at "c": 'c' is not a letter of s
line 2, at "aaa": |s| is above 2
line 2, at "a": the input ends where k should be
line 3: nothing may follow the last line
"#;
    assert_eq!(errors, expected);
}

#[test]
fn each_sample_is_read_and_a_fault_in_a_later_one_names_its_line() {
    let samples = |text: &str| {
        parse(text)
            .map(|format| Vec::from_iter(format.samples.into_iter().map(|it| it.input.to_string())))
    };
    let start = "repeat until 0: n\n1 <= n <= 9\nsample:\n1\n0\n\r\nSample： 2\r\n0\n sample:\n";
    assert_eq!(samples(&format!("{start}3")).unwrap(), ["1\n0\n", "2\n0\n", "3\n0\n"]);
    let error = samples(&format!("{start}10\n0")).unwrap_err().to_string();
    assert!(error.contains("n is above 9") && error.contains("10 | 10"), "{error}");
    let words = "repeat until EOF: s\ns in \"a-z:\"\n|s| <= 9\nsample:\na\nsample:\nb\n";
    assert_eq!(samples(words).unwrap(), ["a\nsample:\nb\n"]);
}

#[test]
fn an_output_follows_its_sample_and_is_taken_as_it_is_written() {
    let answers = |text: &str| {
        let samples = parse(text).unwrap().samples.into_iter();
        Vec::from_iter(samples.map(|it| it.answer.map(|it| format!("{}: {}", it.place, it.text))))
    };
    let start = "repeat until 0: n\n1 <= n <= 9\nsample:\n1\n0\n";
    let only = answers(&format!("{start}output: \r\n\r\n # Yes\u{A0}no"));
    assert_eq!(only, [Some("6: \n # Yes no".to_owned())]);
    let three = answers(&format!("{start}sample: 2 \n0\nOUTPUT: 7\nsample:\n3\n0\noutput:"));
    assert_eq!(three, [None, Some("8: 7\n".to_owned()), Some("12: ".to_owned())]);
    assert_eq!(
        answers("repeat until EOF: s\ns in \"a-z:\"\n|s| <= 9\nsample:\na\noutput:\nb"),
        [None]
    );
    let twice = parse(&format!("{start}output:\nA\noutput:\nB")).unwrap_err().to_string();
    assert!(twice.contains("has an output already"), "{twice}");
}
