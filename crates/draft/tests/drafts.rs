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
        (ARRAY, "It has an odd integer $n$.", "3/3 1 2", "n % 2 = 1"),
        (ARRAY, "$n$ is odd.", "3/3 1 2", "n % 2 = 1"),
        (ARRAY, "$n + 1$ is even.", "3/3 1 2", "(n + 1) % 2 = 0"),
        (ARRAY, "The sum of $a_i$ does not exceed $100$.", "3/3 1 2", "sum a_i <= 100"),
        (GRAPH, "The graph is connected.", "3 2/1 2/2 3", "connected (u, v)"),
        (GRAPH, "All $(u, v)$ are distinct.", "3 2/1 2/2 3", "distinct (u, v)"),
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
        (ARRAY, "They go from smallest to largest.", "3/1 2 3", Some("# sorted a")),
        (ARRAY, "The sum of a_i is odd.", "3/3 1 5", None),
        (ARRAY, "Adjacent elements a_i are different.", "3/3 1 2", Some("# distinct a")),
        (ARRAY, "It is guaranteed that n = 2k+1.", "3/3 1 2", None),
        (ARRAY, "It is guaranteed that n is at most 50% of a_1.", "1/3", None),
        (ARRAY, "Here n is a power of two.", "2/3 1", None),
        (GRAPH, "The edges form a binary tree.", "3 2/1 2/2 3", Some("# tree (u, v)")),
        (ARRAY, "Also n <= 5万.", "3/3 1 2", Some("# n <= 5")),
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
    assert_eq!(asked("给定一个质数 $n$。", ARRAY, "2/1 1"), ["? 给定一个质数 n.", "# prime n"]);
    assert_eq!(
        asked("You are given a simple connected graph.", GRAPH, "2 1/1 2"),
        ["graph (u, v)", "connected (u, v)"]
    );
    assert!(
        asked("A garden is a polygon.", GRAPH, "2 1/1 2")[0]
            .starts_with("? If the points must form")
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
        ("It consists of non-zero digits.", "123", "0-9"),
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
            "? No lower bound for n could be found. The suggestion is only a placeholder.",
            "# 1 <= n",
            "? No upper bound for k could be found. The suggestion is only a placeholder.",
            "# k <= 10^4",
            "? No bounds for value could be found. The suggestion is only a placeholder.",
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
    assert_eq!(
        layout("第二行到第 $2n+1$ 行，每行 $2m$ 个整数 $b_{i,j}$。", "1 1/1 2/3 4")[1],
        "repeat 2n: b[2m]"
    );
    let square = layout("Then come rows of $m$ integers $b_{i,j}$.", "2 2/1 2/3 4");
    assert!(square.iter().any(|line| line.starts_with("? Only the samples suggest")), "{square:?}");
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
    let several = pairs.replace("Read until EOF.", "There are several test cases.");
    assert_eq!(lines(&statement("", &several, &["1 2"]))[0], "repeat until EOF: a b");
    let seats =
        "第一行两个整数 $n$ 和 $m$，$m$ 是每组的座位数。第二行 $n$ 个整数 $a_i$，表示结束的座位。";
    assert_eq!(lines(&statement("", seats, &["2 3/1 2"]))[..2], ["n m", "a[n]"]);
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
    assert_eq!(with("样例解释：略。\n\n$1 \\le n \\le 8$"), ["n", "1 <= n <= 8"]);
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

#[test]
fn positive_holds_beside_a_wider_formula_and_a_flattened_power_is_asked_about_once() {
    let input = r"One line has positive integers $a$ and $b$ ($|a| \le 9$, $1 \le b \le 9$).";
    assert_drafts(input, &["1 2"], &["a b", "abs(a) <= 9", "1 <= b <= 9", "1 <= a"]);
    let question = "? Numbers such as 109 were read as powers such as 10^9. Check them above.";
    let input = "One line has integers n and k (1≤n≤109, 1≤k≤2⋅105).";
    assert_drafts(input, &["1 2"], &["n k", "1 <= n <= 10^9", "1 <= k <= 2 * 10^5", question]);
}

#[test]
fn what_a_statement_takes_for_granted_is_suggested() {
    let last = |input: &str, sample| lines(&statement("", input, &[sample])).pop().unwrap();
    assert_eq!(last(r"One line has integers $l$ and $r$ ($1 \le l, r \le 9$).", "2 5"), "# l <= r");
    let edges = r"The first line has $n$ ($2 \le n \le 9$). Each of the next $n-1$ lines has integers $u$ and $v$, where $u$ is the parent. They form a tree.";
    assert!(last(edges, "2/1 2").starts_with("? `tree` allows each edge in either direction"));
    let maze = r"The first line has $n$ ($2 \le n \le 9$). Each of the next $n$ lines has $n$ characters, where `.` is free and `S` is the start.";
    assert_eq!(last(maze, "2/.S/.."), "# count(all value = \"S\") = 1");
    assert_eq!(added("", GRAPH, "图中可能存在重边和自环。", "3 2/1 2/2 3"), [""; 0]);
}

#[test]
fn text_after_an_unfenced_output_is_never_taken_for_it_in_silence() {
    let asks = |output: &str| {
        let text = format!(
            "Input\n{}\nSample Input\n1\n1\nSample Output\n{output}",
            ARRAY.replace('$', "")
        );
        draft(&text).unwrap().text.contains("? The end of a sample's output")
    };
    for output in [
        "2\n1+1=2.",
        "2\nSubmit",
        "5\nExplanation: 2 + 3 = 5",
        "Case 1:\n\nThe answer is equal to 5.",
    ] {
        assert!(asks(output), "{output}");
    }
    for output in ["2\n-3 4.5\n", "YES\n1 2\nNO", "Case #1: 3\nCase #2: 4", ".#.\n##."] {
        assert!(!asks(output), "{output}");
    }
}

#[test]
fn samples_are_found_side_by_side_and_none_becomes_part_of_the_format() {
    let page = "<h2>Input</h2><p>One integer (<mjx-container class=\"MathJax\"><mjx-math></mjx-math><mjx-assistive-mml>\
        <math><mn>1</mn><mo>≤</mo><mi>n</mi><mo>≤</mo><msup><mn>10</mn><mn>9</mn></msup></math></mjx-assistive-mml></mjx-container>).</p>\
        <table><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr><tr><td><pre>3</pre></td><td><pre>6</pre></td></tr></table>";
    assert_eq!(lines(page), ["n", "1 <= n <= 10^9"]);
    assert!(draft(page).unwrap().text.ends_with("sample:\n3\noutput:\n6\n"));

    let text = statement("", ARRAY, &["1/1"]);
    let odd =
        draft(&format!("{text}```input\n1\n2\n```\n```output\n1\nsample:\n5\n```")).unwrap().text;
    assert!(odd.contains("? Some samples were left out") && odd.matches("sample:\n").count() == 1);
    assert_eq!(
        lines(&(text + "It is guaranteed that Bo wins.")).pop().unwrap(),
        "? It is guaranteed that Bo wins."
    );
}

#[test]
fn a_flag_is_named_for_each_way_of_judging() {
    for (words, flag) in [
        ("Answers within 0.001 of the right one are accepted.", "--tolerance 0.001"),
        ("如果有多组答案，可以任意输出其中一组。", "--checker PROGRAM"),
        ("本题有 Special Judge。", "--checker PROGRAM"),
        ("This is an **interactive** problem.", "--interactor PROGRAM"),
        ("Read from input.txt.", "--files input.txt,output.txt"),
    ] {
        let text = draft(&statement(words, ARRAY, &["1/1"])).unwrap().text;
        assert!(text.contains(&format!("\n#   {flag} ")), "{text}");
    }
    let story = "Visit the towns in any order. How many of them are left?";
    assert!(!draft(&statement(story, ARRAY, &["1/1"])).unwrap().text.contains("--checker"));
}
