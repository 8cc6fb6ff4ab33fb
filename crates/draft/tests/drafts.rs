//! What a draft takes from a statement, and what it asks about instead.

use bouton_draft::{Refusal, draft};

fn statement(story: &str, input: &str, samples: &[&str]) -> String {
    let sample =
        |input: &&str| format!("```input\n{}\n```\n```output\n1\n```\n", input.replace('/', "\n"));
    format!(
        "{story}\n## Input\n{input}\n## Output\nOne number.\n{}",
        String::from_iter(samples.iter().map(sample))
    )
}

/// The lines before the samples, with their sources and the opening comments left out.
fn lines(statement: &str) -> Vec<String> {
    let text = draft(statement).unwrap().text;
    let own =
        text.lines().take_while(|line| *line != "sample:").skip_while(|line| line.starts_with('#'));
    own.map(|line| line.split(" # ").next().unwrap().trim_end().to_owned()).collect()
}

#[track_caller]
fn assert_drafts(input: &str, samples: &[&str], expected: &[&str]) {
    assert_eq!(lines(&statement("", input, samples)), expected);
}

const ARRAY: &str = r"The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_1, \ldots, a_n$ ($1 \le a_i \le 50$).";
const GRAPH: &str = r"The first line contains integers $n$ and $m$ ($1 \le n, m \le 9$). Each of the next $m$ lines contains integers $u$ and $v$ ($1 \le u, v \le n$).";
const WORD: &str = r"The only line contains a string $s$ ($1 \le |s| \le 9$).";

/// What one more sentence adds to the draft of a plain input.
fn added(story: &str, plain: &str, sentence: &str, sample: &str) -> Vec<String> {
    let before = lines(&statement("", plain, &[sample]));
    let mut after = lines(&statement(story, &format!("{plain} {sentence}"), &[sample]));
    after.retain(|line| !before.contains(line));
    after
}

#[test]
fn the_commonest_promises_become_lines() {
    for (plain, sentence, sample, line) in [
        (ARRAY, "All $a_i$ are distinct.", "3/3 1 2", "distinct a"),
        (ARRAY, "保证 $a_i$ 互不相同。", "3/3 1 2", "distinct a"),
        (ARRAY, "It is guaranteed that $a$ is a permutation.", "3/3 1 2", "permutation a"),
        (ARRAY, "$n$ is odd.", "3/3 1 2", "n % 2 = 1"),
        (ARRAY, "$n + 1$ is even.", "3/3 1 2", "(n + 1) % 2 = 0"),
        (ARRAY, "The sum of $a_i$ does not exceed $100$.", "3/3 1 2", "sum a_i <= 100"),
        (GRAPH, "The graph is connected.", "3 2/1 2/2 3", "connected (u, v)"),
        (GRAPH, "The graph is simple.", "3 2/1 2/2 3", "graph (u, v)"),
        (WORD, "It consists of lowercase Latin letters.", "cab", "s in \"a-z\""),
        (WORD, "It consists of letters from `a` to `f`.", "cab", "s in \"a-f\""),
        (WORD, "It consists of `(` and `)`.", "((", "s in \"()\""),
    ] {
        assert_eq!(added("", plain, sentence, sample), [line], "{sentence}");
    }
}

#[test]
fn a_sentence_that_may_promise_more_is_asked_about() {
    for (plain, sentence, sample, suggestion) in [
        (ARRAY, "It is guaranteed that an answer exists.", "3/3 1 2", None),
        (ARRAY, "保证有解.", "3/3 1 2", None),
        (ARRAY, "At least one number is even.", "3/3 1 2", None),
        (ARRAY, "The numbers are sorted.", "3/1 2 3", Some("# sorted a")),
        (ARRAY, "If n > 5, then a_i <= 7.", "3/3 1 2", Some("# a_i <= 7")),
        // The sample breaks these two.
        (ARRAY, "Also a_i <= 2.", "3/3 1 2", None),
        (ARRAY, "All a_i are distinct.", "3/3 1 1", None),
        (GRAPH, "The directed graph is connected.", "3 2/1 2/2 3", Some("# connected (u, v)")),
    ] {
        let expected =
            [Some(&*format!("? {sentence}")), suggestion].map(|it| it.map(str::to_owned));
        assert_eq!(
            added("", plain, sentence, sample),
            Vec::from_iter(expected.into_iter().flatten())
        );
    }
}

#[test]
fn a_permission_promises_nothing() {
    for sentence in [
        "The numbers are not necessarily distinct.",
        "It is not guaranteed that $a$ is a permutation.",
        "不保证 $a_i$ 互不相同。",
    ] {
        let added = added("", ARRAY, sentence, "3/3 1 2");
        assert!(added.iter().all(|line| line.starts_with(['?', '#'])), "{sentence}: {added:?}");
    }
}

#[test]
fn a_promise_that_only_the_story_makes_is_not_lost() {
    let asked = |story: &str, plain, sample| added(story, plain, "", sample);
    assert_eq!(
        asked("All heights are different.", ARRAY, "3/3 1 2"),
        ["? All heights are different.", "# distinct a"]
    );
    assert_eq!(
        asked("Roads join towns (u < v).", GRAPH, "3 2/1 2/2 3"),
        ["? Roads join towns (u < v).", "# u < v"]
    );
    assert_eq!(
        asked("You may assume that Bo wins.", ARRAY, "1/1"),
        ["? You may assume that Bo wins."]
    );
    let edges = r"The first line contains $n$ ($2 \le n \le 9$). Each of the next $n-1$ lines contains integers $u$ and $v$.";
    let tree = lines(&statement("You are given a tree.", edges, &["3/1 2/2 3"]));
    assert_eq!(tree[2..], ["2 <= n <= 9", "1 <= u, v <= n; tree (u, v)"]);
}

#[test]
fn an_alphabet_that_may_be_narrower_than_its_name_is_asked_about() {
    for (sentence, sample, letters) in [
        ("It consists of lowercase letters `a`, `b` and `c`.", "cab", "abc"),
        ("It consists of the first $k$ lowercase letters.", "cab", "a-z"),
        ("It consists of digits.", "0110", "0-9"),
        ("", "cab", "abc"),
    ] {
        let lines = lines(&statement("", &format!("{WORD} {sentence}"), &[sample]));
        assert_eq!(lines[1], format!("s in \"{letters}\""));
        assert_eq!(lines[3], "? Which letters can s have? Its line above is a guess.");
    }
}

#[test]
fn a_missing_bound_is_asked_about_with_a_suggestion() {
    assert_drafts(
        r"The first line contains $n$ ($n \le 9$) and $k$ ($k \ge 2$). The second line contains $n$ integers.",
        &["3 5000/-4 0 7"],
        &[
            "n k",
            "value[n]",
            "n <= 9",
            "k >= 2",
            "? No lower bound for n could be found.",
            "# 1 <= n",
            "? No upper bound for k could be found.",
            "# k <= 10^4",
            "? No bounds for value could be found.",
            "# -10^3 <= value <= 10^3",
        ],
    );
}

#[test]
fn the_text_decides_between_layouts_that_fit_alike() {
    let sizes = r"The first line contains integers $n$ and $m$ ($1 \le n, m \le 9$).";
    let layout = |rest: &str, sample| lines(&statement("", &format!("{sizes} {rest}"), &[sample]));
    assert_eq!(layout("The second line contains $m$ integers $b_i$.", "3 3/1 2 3")[1], "b[m]");
    assert_eq!(
        layout("Each of the next $m$ lines has $n$ integers $b_{i,j}$.", "2 2/1 2/3 4")[1],
        "repeat m: b[n]"
    );
    let unsaid = layout("The second line has the $b_i$.", "3 3/1 2 3");
    assert!(unsaid.contains(
        &"? Only the samples suggest that a list has the length n. Check the layout.".to_owned()
    ));

    let cases =
        format!(r"The first line contains the number of test cases $t$ ($1 \le t \le 9$). {ARRAY}");
    assert_eq!(
        lines(&statement("", &cases, &["1/2/5 6"]))[..4],
        ["t", "repeat t:", "  n", "  a[n]"]
    );
}

#[test]
fn rows_may_have_their_own_length_and_cases_may_run_to_the_end() {
    let rows = r"The first line contains $n$. Each of the next $n$ lines contains an integer $k_i$, followed by $k_i$ integers $s_{i,j}$.";
    assert_eq!(lines(&statement("", rows, &["2/1 7/3 4 5 6"]))[..2], ["n", "repeat n: k s[k]"]);
    let pairs = r"Each line contains integers $a$ and $b$ ($1 \le a, b \le 9$). Read until EOF.";
    assert_drafts(pairs, &["1 2/3 4/5 6"], &["repeat until EOF: a b", "1 <= a, b <= 9"]);
}

#[test]
fn the_limits_of_a_subtask_are_not_those_of_the_problem() {
    let with =
        |hints: &str| lines(&(statement("", "一行一个整数 $n$。", &["3"]) + "## 提示\n" + hints));
    let all = r"对于全部数据，$1 \le n \le 10^5$。";
    for some in [
        r"对于 $30\%$ 的数据，$n \le 10$。",
        "Subtask 1:\n- $n \\le 10$\n",
        r"| 1 | $n \le 10$ | 20 |",
    ] {
        assert_eq!(with(&format!("{some}\n{all}")), ["n", "1 <= n <= 10^5"], "{some}");
    }
    assert_eq!(
        with("$1 \\le n \\le 10$\n\n$1 \\le n \\le 50$")[1..3],
        ["1 <= n <= 10", "? 1 <= n <= 50"]
    );
}

#[test]
fn with_no_layout_the_constraints_and_the_samples_are_still_printed() {
    let text = draft(&statement(
        "",
        r"A picture follows $n$ ($1 \le n \le 9$).",
        &[&["1", "a b c", "d", "e f"].repeat(9).join("/")],
    ))
    .unwrap()
    .text;
    assert!(
        text.contains("\n1 <= n <= 9 ")
            && text.contains("\n? No layout was found")
            && text.contains("\nsample:\n1\na b c\n"),
        "{text}"
    );
}

#[test]
fn what_the_samples_leave_open_is_asked_about() {
    let asks =
        |statement: &str, start: &str| lines(statement).iter().any(|line| line.starts_with(start));
    assert!(asks(&statement("", ARRAY, &[]), "? No sample was found"));
    assert!(asks(&statement("", ARRAY, &["2//1 2"]), "? A sample has a blank line"));
    assert!(asks(&statement("", "One number $x$.", &["1.25"]), "? Can x have more decimals"));
    assert!(asks(
        &statement("This is an interactive problem.", ARRAY, &["1/1"]),
        "? The problem is interactive"
    ));
    let long = format!("1/{}", "1 ".repeat(20_000));
    assert!(asks(&statement("", ARRAY, &["1/1", &long]), "? A long or unusual sample"));

    let bare =
        |after: &str| format!("Input\n{ARRAY}\nSample Input 1\n1\n1\nSample Output 1\n7\n{after}");
    let explained = draft(&bare("\nThe only heap has seven stones in it.")).unwrap();
    assert!(explained.questions == 0 && explained.text.ends_with("output:\n7\n"));
    assert!(asks(&bare("\n3 + 4 = 7"), "? The end of a sample's output"));
}

#[test]
fn a_text_that_is_no_statement_is_refused() {
    assert!(matches!(draft(" \n"), Err(Refusal::Empty)));
    assert!(matches!(draft("%PDF-1.7"), Err(Refusal::NotText)));
    assert!(matches!(draft(&"Some words.\n".repeat(2_000)), Err(Refusal::LongInputSection)));
    assert!(matches!(draft(&"Some words.\n".repeat(20_000)), Err(Refusal::TooMuchProse)));
}
