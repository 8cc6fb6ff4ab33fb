//! How a text is read, as its plain form shows. In these tables, ` / ` is a line break, and `÷` a division.

use crate::alphabet::{self, Ranges};
use crate::{parse, plain_form};
use bouton_format::Format;

fn lines(text: &str) -> String {
    text.replace(" / ", "\n").replace('÷', "/")
}

fn format(text: &str) -> Format {
    parse(&lines(text)).unwrap_or_else(|error| panic!("{error}"))
}

fn assert_reads_as(written: &str, plain: &str) {
    for text in [written, plain] {
        assert_eq!(plain_form(&format(text)).trim_end(), lines(plain), "{text}");
    }
}

/// Each is followed by `1 <= n, m, a_i <= 9`.
#[rustfmt::skip]
const LAYOUTS: &[(&str, &str)] = &[
    ("n m / a_1 a_2 ... a_n", "n m / a[n]"),
    ("n m / a_1 … a_n", "n m / a[n]"),
    (r"> $n$ $m$ / >  / > $a_1$ $\ldots$ $a_{n-1}$ $a_n$", "n m / a[n]"),
    (r"n m / a_1, a_2, \cdots, a_{n-1}", "n m / a[n - 1]"),
    ("n m / a₁ a₂ ⋯ aₙ", "n m / a[n]"),
    ("n m / a[1..n]", "n m / a[n]"),
    ("n m / a_2 a_3 ... a_n", "n m / a[2..n]"),
    ("n m / a_0 ... a_{n-1}", "n m / a[0..n - 1]"),
    ("n m / a_1 a_2 a_3", "n m / a[3]"),
    ("n / a_1 m_1 / ⋮ / a_n m_n", "n / repeat n: a m"),
    ("n m / a_1 / a_2 / : / a_n", "n m / repeat n: a"),
    (r"n / m_1 / a_{1,1} ... a_{1,m_1} / \vdots / m_n / a_{n,1} ... a_{n,m_n}", "n / repeat n: /   m /   a[m]"),
    ("n m / a[n][m]", "n m / repeat n: a[m]"),
    ("n m / a_{1,1} ... a_{1,m} / ... / a_{n,1} ... a_{n,m}", "n m / repeat n: a[m]"),
    ("```text / n m / a[n] / ```", "n m / a[n]"),
    ("```c++ / n m / a[n] / ```", "n m / a[n]"),
    ("```python3 / n m / a[n] / ```", "n m / a[n]"),
    ("Input / n m / a[n] / Constraints: / All input values are integers.", "n m / a[n]"),
];

#[test]
fn a_pasted_layout_is_folded_into_lists() {
    for (written, plain) in LAYOUTS {
        assert_reads_as(
            &format!("{written} / 1 <= n, m, a_i <= 9"),
            &format!("{plain} / 1 <= n <= 9 / 1 <= m <= 9 / 1 <= a <= 9"),
        );
    }
}

#[test]
fn dots_that_skip_elements_are_refused() {
    let error = parse("n\na_1 a_3 ... a_{2n-1}\n1 <= n, a_1, a_i <= 9").unwrap_err();
    assert!(error.to_string().contains("the rest of one array"), "{error}");
}

#[test]
fn values_with_no_spaces_between_are_a_word() {
    assert_reads_as(
        "H W / C_{1,1}…C_{1,W} / ⋮ / C_{H,1}…C_{H,W} / 1 <= H, W <= 9 / C_{i,j} in \".#\"",
        "H W / repeat H: C / 1 <= H <= 9 / 1 <= W <= 9 / C in \".#\" / |C| = W",
    );
}

/// Each follows a layout of `n`, `k` and `a_1 ... a_n`, all from 0 to 1000000.
#[rustfmt::skip]
const CONSTRAINTS: &[(&str, &str)] = &[
    (r"1 \leqslant n ≦ 2.5×10^5", "1 <= n <= 2.5 * 10^5"),
    (r"\(n \le 100{,}000\)", "n <= 100000"),
    (r"- $n \leq 100$ $000$", "n <= 100000"),
    ("• n ≤ 10⁴", "n <= 10^4"),
    ("1. n < 1<<9", "n < 2^9"),
    ("n ∈ [1, 100]", "1 <= n <= 100"),
    ("１ ＜＝ ｎ\u{2009}≤\u{200B} ９、 𝑘 ≤ 𝑛", "1 <= n <= 9 / k <= n"),
    (r"\left\lvert n - \mathrm{k} \right\rvert \le \frac{n}{2}", "|n - k| <= fraction(n, 2)"),
    ("1 <= n and n <= 9", "1 <= n / n <= 9"),
    ("$2 <= n, k$, and $n * k <= 9$.", "2 <= n / 2 <= k / n * k <= 9"),
    ("1 <= k <= n, and 2 <= n", "1 <= k <= n / 2 <= n"),
    ("k = 0 or n = 0, and a_i <= 9", "k = 0 or n = 0 / a <= 9"),
    ("1 ≤ aᵢ ≤ 9 (1 ≤ i ≤ n)", "1 <= a <= 9"),
    ("a_i <= 9 (2 <= i <= n)", "2 > i or a <= 9"),
    ("1 <= a_1 < a_2 < ... < a_n <= 99", "1 <= a <= 99 / increasing a"),
    ("a_i <= a_{i+1}", "sorted a"),
    ("a_i < a_j (1 <= i < j <= n)", "increasing a"),
    ("a_i != a_j", "distinct a"),
    (r"i \neq j \implies a_i \neq a_j", "distinct a"),
    (r"\sum_{i=1}^{n} a_i \le 99", "sum a <= 99"),
    ("a_1 + a_2 + ... + a_n <= 99", "sum a <= 99"),
    ("∑ k + a <= 99", "sum (k + a) <= 99"),
    ("⌈n/2⌉ <= k <= n/2 + 9", "ceil(n ÷ 2) <= k <= floor(n ÷ 2) + 9"),
    ("abs(k) <= (109)", "abs(k) <= (109)"),
    ("a_1, ..., a_{n-1} < a_n", "i > n - 1 or a < a[n]"),
    ("a_i = 1 if i = 2; k <= 3", "i != 2 or a = 1 / k <= 3"),
    (r"n \bmod 2 = 0", "n % 2 = 0"),
    ("a_i != a_j, k != n", "distinct a / k != n"),
    ("k != n, a_i != a_j", "k != n / distinct a"),
    ("-9 <= k, n, k + n <= 9", "-9 <= k <= 9 / -9 <= n <= 9 / -9 <= k + n <= 9"),
    ("1 <= k, n, k + n = 9", "1 <= k / 1 <= n / k + n = 9"),
    ("2 <= n, n-1 <= k <= 50", "2 <= n / n - 1 <= k <= 50"),
    ("k <= n, n*k <= 50", "k <= n / n * k <= 50"),
    ("k <= n, n-k <= 5", "k <= n / n - k <= 5"),
    ("a_i = 1 if a_i = i", "a != i or a = 1"),
    ("k <= 2 if a_i > i", "a <= i or k <= 2"),
    ("k <= 2 if a > i", "a <= i or k <= 2"),
    ("k <= 2 if i > 2 and a_i > 1", "i <= 2 or a <= 1 or k <= 2"),
    ("k <= 2 (a_i > i)", "a <= i or k <= 2"),
    ("1 <= a_i <= n <= 9 for 1 <= i <= n", "1 <= a <= n <= 9"),
    ("a_1 != 0 if n > 1", "n <= 1 or a[1] != 0"),
    ("some 1 <= a, k <= 3", "count(1 <= a <= 3 and 1 <= k <= 3) >= 1"),
    ("some -1 <= a, k <= 3", "count(-1 <= a <= 3 and -1 <= k <= 3) >= 1"),
    ("some a = 1 and some a = 2", "some a = 1 / some a = 2"),
    ("sum (a % 2) <= n % 2", "sum (a % 2) <= n % 2"),
    ("a_k = 0", "a[k] = 0"),
    ("k = 0 or 1", "k in {0, 1}"),
    ("1 <= k <= n, k != n", "1 <= k <= n / k != n"),
];

#[test]
fn a_pasted_constraint_says_what_the_statement_means() {
    let bounds = "0 <= n <= 1000000 / 0 <= k <= 1000000 / 0 <= a <= 1000000";
    for (written, plain) in CONSTRAINTS {
        assert_reads_as(
            &format!("n k / a_1 ... a_n / {bounds} / {written}"),
            &format!("n k / a[n] / {bounds} / {plain}"),
        );
    }
}

#[test]
fn a_chain_holds_in_a_line_that_lacks_its_middle_and_nothing_else_does() {
    let layout = "n / one of /   1 x y /   2 x / 1 <= n <= 9";
    for (written, added) in [
        ("1 <= x < y <= n", " / x < n"),
        ("1 <= x <= n / 1 <= y <= n / x < y", ""),
        ("real y with 2 decimals / 0 <= x <= y <= 2.5", " / x <= fraction(25, 10^1)"),
        ("x in {\"a\", \"b\"} / y in {\"a\", \"b\"} / x = y = \"a\"", " / x = \"a\""),
    ] {
        assert_reads_as(&format!("{layout} / {written}"), &format!("{layout} / {written}{added}"));
    }
    let halved = format(&format!("{layout} / real y with 2 decimals / 0 <= x < y <= n/2"));
    assert!(plain_form(&halved).ends_with("x < fraction(n, 2)\n"), "{}", plain_form(&halved));
}

#[test]
fn a_word_that_the_layout_declares_is_a_name() {
    for text in [
        "prime p / 1 <= prime <= 9 / 1 <= p <= 9",
        "Input / 1 <= Input <= 9",
        "one of / 1 <= one <= 9 / 1 <= of <= 9",
        "n integers / 1 <= n <= 9 / 1 <= integers <= 9",
        "is be of / 1 <= is <= 9 / 1 <= be <= 9 / 1 <= of <= 9",
        "answer / 1 <= answer <= 9",
        "n 𝑛 / 1 <= n <= 9 / 1 <= 𝑛 <= 5",
        "a_1 a_2 / 1 <= a_1 <= 9 / 1 <= a_2 <= 5",
    ] {
        assert_reads_as(text, text);
    }
    assert_reads_as("and / 1 <= and <= 9, and - 1 != 3", "and / 1 <= and <= 9 / and - 1 != 3");
}

#[test]
fn what_could_only_be_misread_is_refused() {
    for (line, cause) in [
        ("n <= 3 if t = 1", "unknown name `t`"),
        ("b_i >= 5 (2 <= j <= n)", "unknown name `j`"),
        ("sum b <= 9 (2 <= i <= n)", "unknown name `i`"),
        ("a_{1,j} < a_{2,j}", "two rows"),
        ("a_{i,i} != a_{i,j}", "two rows"),
        ("b_i != b_j if i = j", "two rows"),
        ("a_{i,j} != a_{k,l} if i != k", "two rows"),
        (r"\sum_{i=1}^n b_i + n <= 20", "expected a comparison"),
        ("b <= 3 if n = 1, 1 <= n <= 3", "`and`, or `;`"),
        ("b_2 = 1 if n >= 2", "must exist"),
        ("b_1 = 1 if n >= 1", "must exist"),
        ("n = 0 or b[n] = 1", "must exist"),
        ("n <= 5 if i = 2", "there is no list here"),
        ("b_i <= 3 and b_j <= 4 if i = j", "unknown name `j`"),
        ("some b = 1 and b != n", "`count("),
        ("|b_i - b_{i+1}| <= 1", "if it means `sorted b`"),
        ("```n != 3```", "not a constraint"),
        ("n in {170141183460469231731687303715884105727, 2, ..., 5}", "no input can meet"),
    ] {
        let error = parse(&format!("n\nb[n]\na[n][n]\n1 <= n, a, b <= 9\n{line}")).expect_err(line);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_sentence_gets_the_line_to_write_and_never_its_opposite() {
    for (sentence, advice) in [
        (
            "S is a string of length N consisting of lowercase letters.",
            "`S in \"a-z\"` and one like `|S| = N`,",
        ),
        ("The sum of |S| over all test cases does not exceed 9.", "like `sum |S| <= 2e5`,"),
        ("It is guaranteed that the answer does not exceed 10^18.", "like `answer <= 1e18`,"),
        ("u is sorted in non-increasing order.", "like `u_i >= u_{i+1}`,"),
        ("The directed graph is simple.", "like `distinct (u, v)` and one like `u != v`,"),
        ("G does not contain directed cycles.", "like `dag (u, v)`,"),
        ("The sum of u is even.", "put `#`"),
        ("保证图连通。", "like `connected (u, v)`,"),
        ("The graph is not necessarily connected.", "put `#`"),
        ("The graph may contain self-loops and multiple edges.", "put `#`"),
        ("图中可能有重边和自环，不保证连通。", "put `#`"),
        (r"对于 $100\%$ 的数据，$1 \le N \le 10^5$。", "keep each formula"),
    ] {
        let error = parse(&format!("N S\nrepeat N: u v\n1 <= N <= 9\n{sentence}")).unwrap_err();
        assert!(error.to_string().contains(advice), "{error}");
    }
}

#[test]
fn comments_keep_their_places() {
    assert_reads_as(
        "# A title / n # rows / repeat n: /   # a row /   a_1 ... a_n / 1 ≤ n, a ≤ 9 # both / # The end\u{1B}",
        "# A title / n # rows / repeat n: /   # a row /   a[n] / 1 <= n <= 9 # both / 1 <= a <= 9 / # The end\u{FFFD}",
    );
}

#[test]
fn any_alphabet_has_a_spelling_with_one_reading() {
    let signs = b" ^abcd0-,.[]\\#/~\"'+";
    for mask in (1..1 << signs.len()).filter(|mask: &u32| mask.count_ones() <= 5) {
        let mut all =
            Vec::from_iter((0..signs.len()).filter(|at| mask >> at & 1 == 1).map(|at| signs[at]));
        let turn = mask as usize % all.len();
        all.rotate_left(turn);
        let spelled = alphabet::spell(&all);
        let mut read = alphabet::letters(&spelled, Ranges::Any).unwrap();
        read.sort_unstable();
        all.sort_unstable();
        assert_eq!((read, alphabet::other_letters(&spelled)), (all, None), "{spelled}");
    }
}
