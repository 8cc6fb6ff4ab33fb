//! Lines of prose. None is guessed at: it says nothing more, or it gets the line to write instead.

use crate::name::{Name, Span};
use crate::syntax::LayoutLine;
use bouton_format::FormatError;

const HEADINGS: &[&str] = &[
    "input",
    "input format",
    "constraint",
    "constraints",
    "limits",
    "输入",
    "输入格式",
    "数据范围",
    "入力",
    "制約",
];
/// All that is needed to say that the values are integers.
const ON_INTEGERS: &str = "all each every of the in input inputs given value values number numbers is are an and integer integers";
/// No layout has one of these among three or more names.
const JOINING_WORDS: &str = "is are the of has have be consist consists contain contains";

/// A sentence with one of these allows something, or denies what its other words would suggest.
/// The parity of a total is not that of each term.
const DENIALS: &str = "may necessarily not+prime not+permutation not+connected sum+even sum+odd 可能 不保证 不一定 不是";

/// Words of a sentence, of which those joined by `+` are needed together, and the line that they
/// suggest. Each group gives its first that fits. `@` and `&` are the sentence's first two names, and
/// `(@)` is two names of one row, of which `(!=)` says that they differ.
#[rustfmt::skip]
const SUGGESTIONS: &[&[(&str, &str)]] = &[
    &[("tree 树 木", "tree (@)"), ("connected 连通 連結", "connected (@)")],
    &[
        ("directed+simple directed+multi-edge 有向+重边", "distinct (@)"),
        ("simple self-loop multi-edge multiple+edge 重边 自环", "graph (@)"),
    ],
    &[("directed+simple", "(!=)")],
    &[("acyclic dag directed+cycle 无环", "dag (@)")],
    &[
        ("real decimal 实数 小数", "real @ with 3 decimals"),
        ("lowercase+uppercase 大小写", "@ in \"a-zA-Z\""),
        ("lowercase 小写 小文字", "@ in \"a-z\""),
        ("uppercase 大写 大文字", "@ in \"A-Z\""),
        ("binary", "@ in \"01\""),
        ("digits", "@ in \"0-9\""),
        ("string consist character letter 字符", "@ in \"abc\""),
        ("either 0+or+1", "@ in {0, 1}"),
    ],
    &[
        ("sum+| sum+length", "sum |@| <= 2e5"),
        ("sum+*", "sum @ * & <= 2e5"),
        ("sum total 之和 总和", "sum @ <= 2e5"),
        ("length+between length+most", "1 <= |@| <= 100"),
        ("length 长度", "|@| = &"),
        ("length 长度", "1 <= |@| <= 100"),
        ("between", "1 <= @ <= 100"),
    ],
    &[
        ("permutation+0 排列+0", "distinct @"),
        ("permutation 排列 順列", "permutation @"),
        ("distinct different unique 不同 不相同 相異", "distinct @"),
    ],
    &[
        ("non-increasing descending 不增", "@_i >= @_{i+1}"),
        ("decreasing 递减", "@_i > @_{i+1}"),
        ("non-decreasing 不降", "sorted @"),
        ("increasing 递增", "increasing @"),
        ("sorted ascending", "sorted @"),
    ],
    &[("coprime 互质", "gcd(@, &) = 1"), ("prime 质数 素数", "prime @")],
    &[("even 偶数", "@ % 2 = 0"), ("odd 奇数", "@ % 2 = 1"), ("multiple+of divisible 倍数", "@ % 10 = 0")],
    &[("once exactly+one 恰好", "count(all @ = \"S\") = 1")],
    &[("answer+exceed answer+most answer+fit 答案+不超过", "answer <= 1e18"), ("answer solution exists 有解", "answer != -1")],
];

/// Its words, without what is quoted.
fn words(line: &str) -> Vec<&str> {
    let is_in_a_word = |it: char| it.is_alphanumeric() || "_-'".contains(it);
    let unquoted =
        line.split('"').step_by(2).flat_map(|part| part.split(move |it| !is_in_a_word(it)));
    unquoted.filter(|word| !word.is_empty()).collect()
}

fn is_among(word: &str, all: &str) -> bool {
    all.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// Chinese and Japanese have no spaces to count words by.
fn is_ideographic(character: char) -> bool {
    ('\u{3040}'..='\u{9FFF}').contains(&character)
}

/// A heading, or a sentence that says only that values are integers.
pub(crate) fn says_nothing(line: &str) -> bool {
    let bare = line.trim_matches(|it: char| !it.is_alphanumeric()).to_lowercase();
    let is_a_name = |word: &str| word.chars().count() == 1 || word.contains('_');
    let (words, has_signs) = (words(line), line.contains(['<', '>', '=', '"']));
    let is_on_integers = words.iter().any(|word| is_among(word, "integer integers"))
        && words.iter().all(|word| is_among(word, ON_INTEGERS) || is_a_name(word));
    HEADINGS.contains(&&*bare) || is_on_integers && !has_signs && !has_a_bare_number(&words)
}

fn has_a_bare_number(words: &[&str]) -> bool {
    words.iter().skip(1).any(|word| word.parse::<i64>().is_ok())
}

/// Whether it is prose, although it could be read as names of the layout.
pub(crate) fn is_surely_prose(line: &str) -> bool {
    let words = words(line);
    words.len() > 2
        && words.iter().any(|word| is_among(word, JOINING_WORDS))
        && !line.contains("one of")
        || line.chars().filter(|&it| is_ideographic(it)).count() > 3
}

/// Whether it is prose, given that it is nothing else.
pub(crate) fn is_prose(line: &str) -> bool {
    let is_long = |word: &&&str| word.len() > 1 && word.chars().all(|it| it.is_ascii_alphabetic());
    is_surely_prose(line)
        || words(line).iter().filter(is_long).count() > 2
            && !line.trim_start().starts_with("repeat")
        || line.contains(is_ideographic)
}

/// Whether the line has one of these keys.
fn says(line: &str, keys: &str) -> bool {
    let has = |key: &str| match key.starts_with(|first: char| first.is_ascii_alphanumeric()) {
        true => words(line)
            .iter()
            .any(|word| word.to_lowercase().trim_end_matches('s') == key.trim_end_matches('s')),
        false => line.contains(key),
    };
    keys.split(' ').any(|together| together.split('+').all(has))
}

/// The two ends of an edge, if the layout has rows that could be edges.
fn ends(layout: &[LayoutLine]) -> [&str; 2] {
    let ends = layout.iter().find_map(|line| {
        let mut names = line.fields().map(|field| &field.name);
        let (u, v) = names.next().zip(names.next())?;
        let is_repeated = !line.headers.is_empty() || !u.indices().is_empty();
        (is_repeated && u.stem() != v.stem()).then(|| [u.stem(), v.stem()])
    });
    ends.unwrap_or(["u", "v"])
}

fn suggestions(line: &str, span: &Span, layout: &[LayoutLine]) -> Vec<String> {
    let stem = |word: &str| Name::new(word.trim_matches(is_ideographic), span).stem().to_owned();
    let is_known =
        |stem: &String| layout.iter().flat_map(LayoutLine::fields).any(|it| it.name.stem() == stem);
    let mut names = words(line).into_iter().map(stem).filter(is_known);
    let first = names.next().unwrap_or_else(|| "x".to_owned());
    let second = names.find(|name| *name != first);
    let fits = |(keys, template): &&(&str, &str)| {
        says(line, keys) && !says(line, DENIALS) && (second.is_some() || !template.contains('&'))
    };
    let filled = |(_, template): &(&str, &str)| {
        let [u, v] = ends(layout);
        let line = template.replace("(@)", &format!("({u}, {v})"));
        let line = line.replace("(!=)", &format!("{u} != {v}")).replace('@', &first);
        format!("`{}`", line.replace('&', second.as_deref().unwrap_or_default()))
    };
    SUGGESTIONS.iter().filter_map(|group| group.iter().find(fits)).map(filled).collect()
}

pub(crate) fn refusal(line: &str, span: &Span, layout: &[LayoutLine]) -> FormatError {
    let mut fixes = Vec::new();
    if line.contains(['<', '>']) {
        fixes.push("keep each formula on a line of its own, and delete the words".to_owned());
    }
    if let lines @ [_, ..] = &suggestions(line, span, layout)[..] {
        let lines = lines.join(" and one like ");
        fixes.push(format!("write a line like {lines}, with the statement's own names and values"));
    }
    let fix = match fixes.is_empty() {
        true => {
            "put `#` before it; if it matters and no constraint can say it, use --valid or --gen"
                .to_owned()
        }
        false => fixes.join("; "),
    };
    FormatError::new(span.clone(), "this is a sentence, which is not guessed at", fix)
}
