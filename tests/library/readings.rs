//! A line with two readings is refused, and a stored format keeps its meaning through `bouton list`.
//! In these tables ` / ` is a line break, and `÷` a division.

use bouton::harness::FuzzFormat;
use bouton_format::read_whole;
use bouton_notation::plain_form;
use bouton_search::{load, load_first_reading, task};
use std::sync::Arc;

fn lines(text: &str) -> String {
    text.replace(" / ", "\n").replace('÷', "/") + "\n"
}

fn accepts(text: &str, input: &str) -> bool {
    let format = load(text, "format", &[]).unwrap_or_else(|error| panic!("{error}"));
    read_whole(&format, &lines(input)).is_ok()
}

fn listed(text: &str) -> String {
    plain_form(&load_first_reading(text, "format").unwrap_or_else(|error| panic!("{error}")).format)
}

const PAIR: &str = "n m / 0 <= n, m <= 1e10 / @";
const FOUR: &str = "a b c d / 0 <= a, b, c, d <= 9 / @";
const LIST: &str = "n k / a[n] / 1 <= n, k <= 9 / 0 <= a <= 9 / @";
const WORD: &str = "s / 1 <= |s| <= 3 / @";
const GRID: &str = "a[2][2] / 1 <= a <= 9 / @";
const ROWS: &str = "t / repeat t: /   n /   repeat n: k a[k] / 1 <= t, n, k, a <= 9 / @";
const WORDS: &str = "n / repeat n: s / 1 <= n, |s| <= 9 / s in \"ab\" / @";

/// A format, a line for its `@`, the lines that the refusal offers, and an input that tells them apart.
#[rustfmt::skip]
const TWO_READINGS: &[(&str, &str, [&str; 2], &str)] = &[
    (PAIR, "n ≤ 109", ["n <= (109)", "n <= 10^9"], "110 1"),
    (PAIR, "- $n≤2⋅105, m<231$", ["n<=2*(105), m<(231)", "n<=2*10^5, m<2^31"], "211 1"),
    (PAIR, "n <= 10e5", ["n <= (10 * 10^5)", "n <= 10^5"], "100001 1"),
    (PAIR, r"1 \le n \le 10 \quad 100 \le m", ["1 <= n <= 10100 <= m", "1 <= n <= 10 and 100 <= m"], "1 100"),
    (PAIR, r"1 \le n \le 10 \quad -5 \le m", ["1 <= n <= 10 - 5 <= m", "1 <= n <= 10 and -5 <= m"], "6 6"),
    (PAIR, "n = 100,200", ["n = 100200", "n = 100, 200"], "100 1"),
    (PAIR, "n = 1,2,100,200", ["n = 1,2100200", "n = 1,2, 100, 200"], "2 1"),
    (PAIR, "n in {100 200}", ["n in {100200}", "n in {100, 200}"], "100 1"),
    (PAIR, "n != 100,200", ["n != 100200", "n != 100 and n != 200"], "100 1"),
    ("n / @", "n in {0-9}", ["n in {0 - 9}", "n in {0, ..., 9}"], "5"),
    (PAIR, "n = 0/1", ["n = 0", "n = 0, 1"], "1 1"),
    ("n m / @", "n = 1-9, m = 1", ["n = 1 - 9, m = 1", "n = 1, ..., 9, m = 1"], "5 1"),
    (PAIR, "n in {0/1/2}", ["n in {0}", "n in {0, 1, 2}"], "1 1"),
    (PAIR, "n = 100 200; m = 1", ["n = 100200; m = 1", "n = 100, 200; m = 1"], "100 1"),
    (PAIR, "n <= 2 105", ["n <= 2105", "n <= 2 * 10^5"], "2106 1"),
    (PAIR, "n <= 10e5; m <= 10e4", ["n <= (10 * 10^5); m <= (10 * 10^4)", "n <= 10^5; m <= 10^4"], "1 10001"),
    (FOUR, "c = 1 if 2*a+b%2 = 1", ["c = 1 if 2*a+(b % 2) = 1", "c = 1 if (2*a+b) % 2 = 1"], "1 1 0 0"),
    (PAIR, "n <= 1<<4-1", ["n <= 1 << (4 -1)", "n <= (1 << 4) -1"], "9 1"),
    (FOUR, "a <= 8/2b", ["a <= 8/2 * b", "a <= 8/(2 * b)"], "3 2 0 0"),
    (FOUR, "a <= 2^2b", ["a <= 2^2 * b", "a <= 2^(2 * b)"], "1 0 0 0"),
    (FOUR, r"a + b \bmod 2 = 0", ["a + (b % 2) = 0", "(a + b) % 2 = 0"], "1 1 0 0"),

    (PAIR, "1 <= m < n/2", ["1 <= m < floor(n ÷ 2)", "1 <= m < fraction(n, 2)"], "3 1"),
    (PAIR, "n/2 <= m", ["floor(n ÷ 2) <= m", "fraction(n, 2) <= m"], "1 0"),
    (PAIR, "m = n/2", ["m = floor(n ÷ 2)", "m = fraction(n, 2)"], "3 1"),
    (PAIR, "m <= n - n/2", ["m <= n - floor(n ÷ 2)", "m <= n - fraction(n, 2)"], "3 2"),
    (PAIR, "n/2 <= 1000", ["floor(n ÷ 2) <= 1000", "fraction(n, 2) <= 1000"], "2001 0"),
    (PAIR, "m <= 1/2*n*(n-1)", ["m <= floor(1 ÷ 2) * n * (n - 1)", "m <= fraction(1, 2) * n * (n - 1)"], "2 1"),
    (LIST, "count(a < n/2) = 0", ["count(a < floor(n ÷ 2)) = 0", "count(a < fraction(n, 2)) = 0"], "1 1 / 0"),

    (WORD, "s in \"0,1\"", ["s in \"01,\"", "s in \"01\""], ","),
    (WORD, "s in \"a..z\"", ["s in \"a.z\"", "s in \"a-z\""], "b"),
    (WORD, "s in \"a,b,...,z\"", ["s in \"abz.,\"", "s in \"a-z\""], "c"),
    (WORD, "s in \"a - z\"", ["s in \"az \"", "s in \"a-z\""], "c"),
    (WORD, "s in \"0 or 1\"", ["s in \"0or1 \"", "s in \"01\""], "o"),
    (WORD, r#"s in "\d""#, [r#"s in "d\""#, r#"s in "0-9""#], "5"),
    (WORD, "s in \"a~z\"", ["s in \"az~\"", "s in \"a-z\""], "b"),
    (WORD, "s in \"+-0123456789\"", ["s in \"+,./0-9-\"", "s in \"+0-9-\""], ","),
    (WORD, "s in \"o-x\"", ["s in \"opqrstuvwx\"", "s in \"ox-\""], "q"),
    (WORD, "s in \"A-z\"", ["s in \"A-Z[\\]^_`a-z\"", "s in \"A-Za-z\""], "_"),
    (WORD, "s in \"!-#\"", ["s in \"!\"\"#\"", "s in \"!#-\""], "\""),
    (WORD, "s in \"[a-z]+\"", ["s in \"a-z][+\"", "s in \"a-z\""], "["),
    (WORD, "s in \"'L','R'\"", ["s in \"LR',\"", "s in \"LR\""], "'"),
    (WORD, r#"s in ".\#""#, [r#"s in ".#\""#, r#"s in ".#""#], "\\"),

    (FOUR, "1 <= a <= b, c != 0", ["1 <= a <= b; a <= c; b != 0; c != 0", "1 <= a <= b; c != 0"], "2 2 1 0"),
    (FOUR, "a <= b, c <= 2a", ["a <= b <= 2 * a; a <= c <= 2 * a", "a <= b; c <= 2a"], "1 3 0 0"),
    (FOUR, "(a < b, c < d)", ["a < b < d; a < c < d", "(a < b and c < d)"], "3 4 1 2"),
    (FOUR, "a != b, c != d", ["a != b; a != c; b != d; c != d", "a != b; c != d"], "1 2 1 2"),
    (FOUR, "a != b != c", ["a != b; b != c", "a != b; b != c; a != c"], "1 2 1 0"),
    (FOUR, "1 <= a != b <= 5", ["1 <= a; a != b; b <= 5", "1 <= a; a != b; b <= 5; 1 <= b; a <= 5"], "6 1 0 0"),
    (FOUR, "a != 3, b <= 5 if c = 1", ["c != 1 or a != 3; c != 1 or b <= 5", "a != 3; b <= 5 if c = 1"], "3 0 0 0"),

    ("t / repeat t: n m / 1 <= t, n, m <= 9 / @", r"\sum n,m \le 9", ["sum n <= 9; m <= 9", "∑ n, sum m <= 9"], "2 / 1 5 / 1 5"),
    (ROWS, "sum k <= 1", ["sum each k <= 1", "sum all k <= 1"], "2 / 1 / 1 1 / 1 / 1 1"),
    ("t / repeat t: n s[n] / 1 <= t, n, |s| <= 9 / s in \"a\" / @", "sum |s| <= 1", ["sum each |s| <= 1", "sum all |s| <= 1"], "2 / 1 a / 1 a"),
    (GRID, "sum a <= 5", ["sum each a <= 5", "sum all a <= 5"], "1 2 / 1 2"),
    (GRID, "∑ a_{i,j} <= 4", ["sum each a <= 4", "sum all a <= 4"], "1 2 / 1 2"),
    (GRID, "distinct a", ["distinct each a", "distinct all a"], "1 2 / 1 2"),
    (GRID, "some a = 1", ["some each a = 1", "some all a = 1"], "1 2 / 2 2"),
    (GRID, "count(a = 1) = 1", ["count(each a = 1) = 1", "count(all a = 1) = 1"], "1 2 / 1 2"),
    (LIST, "sum a + k <= 5", ["sum (a + k) <= 5", "sum a <= 5 - k"], "2 2 / 1 1"),

    (GRID, "a_{i,j} <= i", ["a <= i", "a[j][i] <= j"], "1 2 / 1 2"),
    (WORDS, "s_1 = \"a\"", ["s[i][1] = \"a\"", "|s[1]| = 1 and s[1][1] = \"a\""], "2 / a / b"),
    ("n / @ / 1 <= n, a <= 9", "a_i", ["a", "a[n]"], "2 / 1 1"),
    ("n / @ / 1 <= n, x, y <= 9", "x_i y_i", ["x y", "repeat n: x y"], "2 / 1 1"),
    ("n / h[n] / 1 <= h <= 9 / @", "n <= 5000", ["0 <= n <= 5000", "1 <= n <= 5000"], "0 / "),
    ("t / repeat t: x / 1 <= x <= 9 / @", "t < 9", ["0 <= t < 9", "1 <= t < 9"], "0"),
];

#[test]
fn a_line_with_two_readings_is_refused_with_a_line_for_each_and_listed_as_the_first() {
    for (format, line, offered, input) in TWO_READINGS {
        let [text, first, second] =
            [line, &offered[0], &offered[1]].map(|it| lines(&format.replace('@', it)));
        let refusal = text.parse::<FuzzFormat>().expect_err(line).to_string();
        let shown = offered.map(|it| refusal.find(&format!("write `{}`", it.replace('÷', "/"))));
        assert!(refusal.contains(line) && shown[0].is_some() && shown[0] < shown[1], "{refusal}");
        assert_ne!(accepts(&first, input), accepts(&second, input), "{line}");
        assert_eq!(accepts(&listed(&text), input), accepts(&first, input), "{line}");
    }
}

/// A format, the line for its first reading, and what is advised for the second.
#[rustfmt::skip]
const OTHER_ADVICE: &[(&str, &str, &str)] = &[
    ("n / e[n-1] / 1 <= n <= 9 / 1 <= e_i <= i-1", "n = 1; 1 <= e <= i - 1", "`e[2..n]`"),
    ("n k / a[n] / 1 <= n, k <= 9 / 1 <= a_k <= 9", "1 <= a <= 9", "`1 <= a <= 1000` for the others"),
    ("n k / a[n] / 1 <= n, k, a <= 9 / a_k <= i", "a <= i", "the one element"),
    ("n k / a[n] / 1 <= n, k <= 9 / a <= 9 / 1 <= a_k != 2", "1 <= a; a[k] != 2", "the one element"),
    ("n / a[n/2] / 2 <= n, a <= 9", "a[floor(n ÷ 2)]", "add the line `n % 2 = 0`"),
    ("a[2] / 1 <= a <= 9 / sum a % 2 != 0", "sum (a % 2) != 0", "total, leave that to --valid"),
    ("s t / s, t in \"ab\" / |s| = |t| = 2 / s_i != t_i", "s != t", "letters, leave that to --valid"),
    ("repeat 2: s / s in \"ab\" / |s| = 2 / s_i != s_j", "distinct s", "letters, leave that to --valid"),
    ("n s / 1 <= n <= 9 / |s| = n", "abs(s) = n", "`s in \"01\"`"),
    ("n m / 1 <= n, m <= 9 / m <= n^{1/2}", "m <= n^floor(1 ÷ 2)", "`m^2 <= n`"),
    ("s / |s| = 1 / s in \"[^a]\"", "s in \"^a\"", "these 93 letters"),
    ("s t / s, t in \"a\" / |t| = 1 / 0 <= |s| <= 9", "1 <= |s| <= 9", "a line of its own"),
    ("k / s / s in \"a\" / 0 <= k <= |s| <= 9", "1 <= |s| <= 9; 0 <= k <= |s|", "`0 <= |s| <= 9;"),
    ("w / 1 <= |w| <= 9", "1 <= abs(w) <= 9", "`w in \"01\"`"),
];

#[test]
fn a_second_reading_that_is_no_single_line_gets_other_advice() {
    for (text, first, advice) in OTHER_ADVICE {
        let refusal = lines(text).parse::<FuzzFormat>().expect_err(text).to_string();
        let first = format!("write `{}`", first.replace('÷', "/"));
        assert!(refusal.contains(&first) && refusal.contains(advice), "{refusal}");
        listed(&lines(text)).parse::<FuzzFormat>().unwrap_or_else(|error| panic!("{error}"));
    }
}

/// A format and its line, an input that it allows, and one that it does not.
#[rustfmt::skip]
const ONE_READING: &[(&str, &str, &str, &str)] = &[
    (PAIR, "m <= n/2", "3 1", "3 2"),
    (PAIR, "m < floor(n/2 + 1)", "3 1", "3 2"),
    ("n / s / s in \"a\" / |s| = n / @", "n in {0, 2}", "0 / ", "1 / a"),
    ("n / s / s in \"a\" / 0 <= |s| <= 3 / n = 1 / sample: / 1 /  / aa", "", "1 / ", "2 / "),
    (PAIR, "m > n/2", "3 2", "3 1"),
    (PAIR, "m <= min(2.5*10^5, n/2 + 1)", "3 2", "3 3"),
    (PAIR, "m < n(n-1)/2", "3 2", "3 3"),
    (PAIR, "m < n/2; n % 2 = 0", "4 1", "4 2"),
    (PAIR, "n <= 200,500", "200500 0", "200501 0"),
    (PAIR, "n = 100,000", "100000 0", "100 0"),
    (PAIR, "1 <= n <= 10 000 <= m", "1 10000", "1 9999"),
    (PAIR, "|n| <= 1e9", "5 5", "1000000001 5"),
    ("x / 1 <= |x| <= 9 / sample: / -3", "", "-1", "0"),
    ("n k m / @", "1 <= k <= n, m <= 9", "2 2 3", "2 2 1"),
    (FOUR, "-a <= b, c <= a", "1 1 1 9", "1 2 1 9"),
    (WORD, "s in \"+-*/\"", "-", ","),
    (WORD, "s in \"1-9A-F\"", "9F", "0"),
    (WORD, "s in \"[a-z]\"", "z", "["),
    (LIST, "a_k = 0", "2 2 / 1 0", "2 2 / 0 1"),
    ("n / a[n] / repeat 2: i / 1 <= i <= n <= 9; 1 <= n / @", "1 <= a_i <= 5", "1 / 5 / 1 / 1", "1 / 6 / 1 / 1"),
    (ROWS, "sum a <= 2", "1 / 2 / 1 2 / 1 2", "1 / 1 / 2 2 1"),
    (ROWS, "sum k <= n", "1 / 1 / 1 1", "1 / 1 / 2 1 1"),
    ("repeat 2: /   n /   s / 1 <= n, |s| <= 9 / s in \"01\" / @", "s[1] != \"0\"", "1 / 10 / 1 / 1", "1 / 1 / 1 / 01"),
    ("n / repeat n-1: x / 1 <= x <= 9 / @", "n <= 9", "1", "0"),
    ("n / h[n] / 1 <= h <= 9 / n <= 9 / sample: / 0", "", "0", "10"),
    ("S_i S_j / @", "1 <= S_i < S_j <= 9", "1 2", "2 1"),
];

#[test]
fn where_only_one_reading_is_plausible_it_is_taken() {
    for (format, line, valid, invalid) in ONE_READING {
        let text = lines(&format.replace('@', line));
        assert_eq!([valid, invalid].map(|it| accepts(&text, it)), [true, false], "{text}");
    }
}

#[test]
fn lines_of_text_take_in_neither_a_heading_nor_the_spacing_before_it() {
    let text =
        "repeat until EOF: s / s in \"a-z0-9: \" / 0 <= |s| <= 9 / sample: / a b /  / output: / 3";
    let refusal = lines(text).parse::<FuzzFormat>().unwrap_err().to_string();
    assert!(refusal.contains("only spacing") && refusal.contains("an empty word"), "{refusal}");
    let samples = load(&listed(&lines(text)), "format", &[]).unwrap().samples;
    assert_eq!(
        (samples[0].input.as_str(), &*samples[0].answer.as_ref().unwrap().text),
        ("a b\n", "3\n")
    );
}

#[test]
fn all_faults_are_shown_at_once_and_none_that_only_follows_from_another() {
    let causes = |text: &str| {
        let shown = lines(text).parse::<FuzzFormat>().unwrap_err().to_string();
        Vec::from_iter(shown.split("\n\n").map(|it| it.lines().next().unwrap().to_owned()))
    };
    let many = "n m k / a[n] / 1 <= n <= 109 / 1 <= q <= 3 / a is sorted. / 1 <= a <= / n > 200 / 1 <= k <= m";
    let expected = [
        "`m` has no upper bound",
        "this has two readings",
        "unknown name `q`",
        "this is a sentence, which is not guessed at",
        "expected a number or a name",
        "no input can meet this, with the constraints before it",
    ];
    assert_eq!(causes(many), expected);
    assert_eq!(causes("n / 1 <= n <= 9 / sample: / 0 / sample: / 1 / sample: / 10").len(), 2);
    assert_eq!(causes("n, m / x; y / 1 <= n <= 105").len(), 3);
    assert_eq!(
        causes("N / S / 1 <= N <= 9 / |S| = N / S consists of letters. / sample: / 1 / a").len(),
        1
    );
    assert_eq!(causes("n / 1 <= n <= 9 / 3 / 1 2 3 / 4").len(), 1);
}

/// The file holds formats, each with inputs that a release accepted (`+`) and refused. Gives how
/// many formats have to be listed before they load.
fn assert_meanings_are_kept(recorded: &str) -> usize {
    let (mut tasks, mut migrated, mut inputs) = (Vec::new(), 0, 0);
    for line in recorded.lines() {
        let (mark, text) = line.split_at(2);
        let text = text.replace('¶', "\n") + "\n";
        if mark == "# " {
            let (own, new) = (load(&text, "old", &[]), load(&listed(&text), "new", &[]));
            migrated += usize::from(own.is_err());
            let all = own.into_iter().chain([new.unwrap_or_else(|error| panic!("{error}"))]);
            tasks = all.map(|format| task(Arc::new(format), None)).collect();
            continue;
        }
        for task in &tasks {
            let is_valid = task.validate(text.as_bytes()).is_ok();
            assert_eq!(is_valid, mark == "+ ", "{}{text}", task.format().text());
            inputs += 1;
        }
    }
    assert!(inputs > 200);
    migrated
}

#[test]
fn formats_of_version_1_keep_their_meaning() {
    assert!(assert_meanings_are_kept(include_str!("../formats_v1.txt")) > 0);
}

#[test]
fn formats_of_version_2_keep_their_meaning() {
    assert!(assert_meanings_are_kept(include_str!("../formats_v2.txt")) > 50);
}
