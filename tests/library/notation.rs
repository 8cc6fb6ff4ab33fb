//! Whatever is drawn or shrunk from a format is valid, and no text panics the parser.

use crate::common::snapshot;
use bouton::harness::FuzzFormat;
use bouton_format::render;
use bouton_notation::plain_form;
use bouton_search::{Task, input_from_bytes, load, load_first_reading, task};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::sync::Arc;

fn statements() -> Vec<&'static str> {
    include_str!("../statements.txt").split("\n---\n").collect()
}

fn loaded(text: &str) -> Task<'static> {
    task(Arc::new(load(text, "format", &[]).unwrap_or_else(|error| panic!("{error}"))), None)
}

/// Whatever loads in its first reading has a plain form with one reading, and the two accept each
/// other's inputs. Gives that plain form.
fn assert_plain_form_agrees(text: &str, bytes: &[u8]) -> Option<String> {
    let first = load_first_reading(text, "format").map_err(|error| {
        assert!(error.to_string().contains("help:") && !error.to_string().contains('\x1B'));
    });
    let format = first.ok()?.format;
    let plain = plain_form(&format);
    let both = [task(Arc::new(format), None), loaded(&plain)];
    for drawn in both.iter().map(|it| render(it.format(), &input_from_bytes(it.format(), bytes))) {
        for task in &both {
            task.validate(drawn.as_bytes())
                .unwrap_or_else(|error| panic!("{error}:\n{drawn}{plain}"));
        }
    }
    Some(plain)
}

/// The drawn input, and each that shrinking tries, is the very text that its values render to.
fn assert_draws_are_valid(text: &str, bytes: &[u8]) {
    let format: FuzzFormat = text.parse().unwrap_or_else(|error| panic!("{error}"));
    let (task, drawn) = (loaded(text), format.draw(bytes));
    assert_eq!(task.read(drawn.as_bytes()).unwrap().clean, drawn);
    let invalid = std::sync::Mutex::new(Vec::new());
    let wrong_if_long = |input: &str| {
        invalid.lock().unwrap().extend(
            task.validate(input.as_bytes()).err().map(|error| format!("{error}:\n{input}")),
        );
        (2 * input.len() > drawn.len()).to_string()
    };
    let report = format.compare(bytes, &|_: &str| false.to_string(), &wrong_if_long).unwrap();
    assert!(report.failure.unwrap().input.len() > drawn.len() / 2);
    assert_eq!(*invalid.lock().unwrap(), [""; 0], "{text}");
}

fn word_salad() -> impl Strategy<Value = String> {
    const WORDS: &str = "n|m|a|s|i|a[n]|a[n-1]|repeat n:|repeat until 0:|repeat until EOF:|\n|\n|\n  |\n1 <= n, m <= 9\n|<=|<|=|!=|,|+|-|*|/|%|^|(|)|\
                         0|1|7|1e18|2^127|sum|some|distinct|sorted|increasing|tree|graph|in|\"a-c\"|#|sample:|≤|\u{1b}|\
                         a_1|a_i|a_n|a_{i+1}|a[1]|...|⋮|one of|or|if|all|count(|prime|permutation|dag|connected|(n, a)|{|}|0.5|\
                         real a with 1 decimals|\"\"|$|\\le|\\frac|∑|⁹|ᵢ";
    vec(select(WORDS.split('|').chain(["|s|", "|"]).collect::<Vec<_>>()), 0..24)
        .prop_map(|words| words.join(" "))
}

const EVERY_KIND: &str = "n k x\nrepeat n:\n  m a[m]\n  s\nrepeat 2: g[2]\nreal x with 1 decimals\n\
                          n, m, |s| <= 3\n0 <= k, x, a, g <= 9\ns in \"a-c \"\n";

/// Lines that are well formed, as few in a salad are.
fn constraint() -> impl Strategy<Value = String> {
    let any = |all: &'static str| select(Vec::from_iter(all.split('@'))).prop_map(str::to_owned);
    let atom = any("n@k@x@m@a@a_i@a_k@a_1@g@g_{i,j}@i@|s|@|k|@2k@0@1@2@105@1 100@-1");
    let term = atom.prop_recursive(2, 4, 2, move |inner| {
        let forms = any(
            "A+B@A - B@A -B@A*B@A/B@A/2@A % 2@(A)@min(A, B)@⌈A/2⌉@\\frac{A}{2}@A<<1@sum A@∑ all A",
        );
        (forms, inner.clone(), inner)
            .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    });
    let step = (any(" <= @ <= @ < @ >= @ = @ != @, "), term.clone());
    let chain = (term, vec(step, 1..4)).prop_map(|(first, steps)| {
        steps.into_iter().fold(first, |chain, (sign, term)| chain + &sign + &term)
    });
    let forms =
        any("A@A@A@A@A or B@A, B@A if B@some A@count(A) <= 2@A; s_1 != \"a\"@distinct g, A");
    (forms, chain.clone(), chain).prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
}

proptest! {
    #![proptest_config(crate::seeded(160))]

    #[test]
    fn real_statements_give_valid_inputs(text in select(statements()), bytes in vec(any::<u8>(), 0..300)) {
        assert_plain_form_agrees(text, &bytes).unwrap();
        assert_draws_are_valid(text, &bytes);
    }
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn no_text_panics_the_parser(start in select(&["", "n m\na[n]\n1 <= n, m, a <= 9\n"][..]), rest in word_salad()) {
        if let Some(plain) = assert_plain_form_agrees(&format!("{start}{rest}"), &[]) {
            assert_draws_are_valid(&plain, &[]);
        }
    }

    #[test]
    fn the_plain_form_of_any_constraint_has_one_reading(
        lines in vec(constraint(), 1..3),
        bytes in vec(any::<u8>(), 0..100),
    ) {
        assert_plain_form_agrees(&format!("{EVERY_KIND}{}", lines.join("\n")), &bytes);
    }
}

#[test]
fn every_real_statement_is_accepted() {
    assert_eq!(statements().len(), 40);
    for text in statements() {
        text.parse::<FuzzFormat>().unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn snapshot_of_mistakes() {
    let formats = [
        "",
        "n m\n1 <= N, m <= 9",
        "n m\n1 <= n, m\nn <= 9",
        "n, m",
        "a[n]\nn",
        "n\nrepeat n x y",
        "n\nrepeat n:\nx y",
        "n\na[n]\n1 <= n, a <= 9\na_i < a_i+1",
        "n\na[n]\n1 <= n, a <= 9\na_i <= a_j",
        "T\ncase_1\n⋮\ncase_T\n1 <= T <= 9",
        "Q\nquery_1\n⋮\nquery_Q\n1 <= Q <= 9",
        "n\na_1 b_1\n:\na_n\n1 <= n <= 9",
        "n\nu_1 v_1\n⋮\nu_{n-1} v_{n-1}\n1 <= u, v <= n <= 9\nThe given graph is a tree.",
        "S\nS consists of lowercase English letters.",
        "n\n1 <= n <= 9\nTakahashi always wins the game.",
        "n\n1 <= n <= \u{202E}9",
        "n\n1 <= \\sqrt{n} <= 9",
        "x\n0 <= x <= 0.5",
        "q\nrepeat q: one of\n  1 x\n  1 y",
        "n\n1 <= n <= 9\nanswer <= n",
        "n\n1 <= n <= 9\nanswer != -1\nsample:\n1\noutput:\n-1",
        "n\n- 1 <= n <= 9",
        "n\n1 <= n <= 10^30",
        "n\n1 <= n <= 9\nn > 9",
        "n\np[n]\n5 <= n <= 9\n1 <= p <= 4\ndistinct p",
        "a b\n1 <= a, b <= 1e18\na < b\nb < a",
        "n\n2 <= n <= 99\nn * n = 50",
        "s\ns in \"z-a\"",
        "s n\ns in \"a-z \"\n1 <= n, |s| <= 9",
        "repeat until \"E\": one of\n  \"E\" x\n  \"B\"\nx = 1",
        "repeat until End: n\n1 <= n <= 9",
        "n\ns_1 s_2 ... s_n\n1 <= n <= 9\ns in \"RB\"",
        "s\ns in \"a-z\"\n1 <= s <= 9",
        "a[1e9]\n1 <= a <= 9",
        "n\na[n]\n1 <= n, a <= 9\nsample:\n2\n3 10",
        "n m\n1 <= n, m <= 9\nsample:\n2\n3",
    ];
    let shown = formats.map(|text| text.parse::<FuzzFormat>().unwrap_err().to_string());
    snapshot!(
        "messages/format_errors",
        "Each kind of mistake in a format, with its cause and its likely fix",
        shown.join("\n\n")
    );
}

#[test]
fn a_drawn_input_whose_answer_is_ruled_out_accuses_nobody() {
    let format: FuzzFormat = "n\n51 <= n <= 99\nanswer <= 50".parse().unwrap();
    let report = format.compare(&[], &str::to_owned, &|_: &str| String::new()).unwrap();
    assert!(report.failure.is_none() && report.unjudged == 1);
}
