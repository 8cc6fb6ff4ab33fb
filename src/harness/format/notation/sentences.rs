//! Lines of prose. None is guessed at: it says nothing more, or it gets the line to write instead.

use super::name::Name;
use super::syntax::{LayoutLine, Span};
use crate::harness::format::FormatError;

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

/// Words of a sentence, and the line that they suggest. `@` is a name, and `(@)` two of one row.
const SUGGESTIONS: &[(&str, &str)] = &[
    ("tree 树 木", "tree (@)"),
    ("connected 连通 連結", "connected (@)"),
    ("simple self-loop multi-edge 重边 自环", "graph (@)"),
    ("acyclic dag 无环", "dag (@)"),
    ("lowercase 小写 小文字", "@ in \"a-z\""),
    ("uppercase 大写 大文字", "@ in \"A-Z\""),
    ("digits", "@ in \"0-9\""),
    ("binary", "@ in \"01\""),
    ("string consist character letter 字符", "@ in \"abc\""),
    ("length 长度", "1 <= |@| <= 100"),
    ("permutation 排列 順列", "permutation @"),
    ("distinct different unique 不同 不相同 相異", "distinct @"),
    ("increasing ascending 递增", "increasing @"),
    ("sorted non-decreasing 不降", "sorted @"),
    ("coprime 互质", "gcd(a, b) = 1"),
    ("prime 质数 素数", "prime @"),
    ("sum total 之和 总和", "sum @ <= 2e5"),
    ("even 偶数", "@ % 2 = 0"),
    ("odd 奇数", "@ % 2 = 1"),
    ("multiple divisible 倍数", "@ % 10 = 0"),
    ("real decimal 实数 小数", "real @ with 3 decimals"),
    ("once exactly 恰好", "count(all @ = \"S\") = 1"),
    ("answer solution exists 有解", "answer != -1"),
    ("between", "1 <= @ <= 100"),
    ("either or", "@ in {0, 1}"),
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
pub(super) fn says_nothing(line: &str) -> bool {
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
pub(super) fn is_surely_prose(line: &str) -> bool {
    let words = words(line);
    words.len() > 2
        && words.iter().any(|word| is_among(word, JOINING_WORDS))
        && !line.contains("one of")
        || line.chars().filter(|&it| is_ideographic(it)).count() > 3
}

/// Whether it is prose, given that it is nothing else.
pub(super) fn is_prose(line: &str) -> bool {
    let is_long = |word: &&&str| word.len() > 1 && word.chars().all(|it| it.is_ascii_alphabetic());
    is_surely_prose(line)
        || words(line).iter().filter(is_long).count() > 2
            && !line.trim_start().starts_with("repeat")
        || line.contains(is_ideographic)
}

pub(super) fn refusal(line: &str, span: &Span, layout: &[LayoutLine]) -> FormatError {
    let (words, fields) = (words(line), || layout.iter().flat_map(LayoutLine::fields));
    let stem = |word: &str| Name::new(word.trim_matches(is_ideographic), span).stem().to_owned();
    let mut names = words
        .iter()
        .map(|word| stem(word))
        .filter(|it| fields().any(|field| field.name.stem() == it));
    let name = names.next().unwrap_or_else(|| "x".to_owned());
    let is_a_row = |line: &&LayoutLine| {
        let is_repeated = |it: &Name| !line.headers.is_empty() || !it.indices().is_empty();
        let mut names = line.fields().map(|field| &field.name);
        names.next().zip(names.next()).is_some_and(|(u, v)| is_repeated(u) && u.stem() != v.stem())
    };
    let ends = layout
        .iter()
        .find(is_a_row)
        .map(|row| Vec::from_iter(row.fields().take(2).map(|it| it.name.stem())));
    let ends = format!("({})", ends.unwrap_or(vec!["u", "v"]).join(", "));

    let is_said = |key: &str| match key.is_ascii() {
        true => words
            .iter()
            .any(|word| word.to_lowercase().trim_end_matches('s') == key.trim_end_matches('s')),
        false => line.contains(key),
    };
    let mut lines = Vec::<String>::new();
    for (_, template) in SUGGESTIONS.iter().filter(|(keys, _)| keys.split(' ').any(is_said)) {
        // One alphabet is enough.
        if !template.contains(" in ") || !lines.iter().any(|line| line.contains(" in ")) {
            lines.push(format!("`{}`", template.replace("(@)", &ends).replace('@', &name)));
        }
    }
    let fix = match lines.is_empty() {
        false => format!("write it as a line like {}", lines.join(" and one like ")),
        true => {
            "put `#` before it; if it matters and no constraint can say it, use --valid or --gen"
                .to_owned()
        }
    };
    FormatError::new(span.clone(), "this is a sentence, which is not guessed at", fix)
}
