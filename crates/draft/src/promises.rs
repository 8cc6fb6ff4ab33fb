//! The commonest promises that statements make in words.

use crate::compile;
use crate::constraints::{cross_out, take};
use crate::layout::rows;
use crate::names::{listed, names_in};
use crate::sentence::{Sentence, formulas};
use crate::sheet::{Sheet, Standing};
use regex_lite::{Captures, Regex};
use std::ops::Range;
use std::sync::LazyLock;

/// A promise's words, and its line.
///
/// In the words, `<s>` is a list of names, `<x>` and `<y>` are formulas, and `<most>` is "at most".
/// Without `<s>`, the names are those that the sentence last listed before the words.
/// In the line, `@` is each of those names, `@@` is any word, and `(@)` is the two ends of an edge.
/// ` | ` separates lines of which the first that loads is taken.
#[rustfmt::skip]
const PROMISES: &[(&str, &str)] = &[
    (r"sum of (?:all |the )*(?:values of )?<x><cases> and (?:the )?sum of (?:all )?<s><cases><most><y>", "sum {all}{x} <= {y}; sum {all}@ <= {y}"),
    (r"(?:sum of (?:all |the )*lengths?|total length)(?: of)?(?: all| the)*(?: strings?)? (?:<s>)?<cases><most><y>", "sum {all}|@@| <= {y}"),
    (r"sum of (?:all |the )*(?:values (?:of )?)?<x><cases><most><y>", "sum {all}{x} <= {y} | sum {all}({x}) <= {y}"),
    (r"<x> 的?(?:总和|之和|和)<most><y>", "sum {all}{x} <= {y} | sum {all}({x}) <= {y}"),
    (r"(?:length of (?:the |each )?(?:string )?(?:<s>)?|lengths?) (?:is )?(?:between|from) <x> (?:and|to) <y>(?: inclusive)?", "{x} <= |@@| <= {y}"),
    (r"(?:^|the |a |with |of |its |whose )length(?: of (?:the |each )?(?:string )?(?:<s>)?)?<most><x>", "|@@| <= {x}"),
    (r"长度<most><x>", "|@@| <= {x}"),
    (r"length of (?:the |each )?(?:string )?<s> is <x>", "|@@| = {x}"),
    (r"(?:strings? (?:<s> )?(?:of|with) length|长度为) <x>", "|@@| = {x}"),
    (r"length ?-? ?<x> strings?", "|@@| = {x}"),
    (r"(?:consisting|consists) of (?:exactly )?<x> (?:[a-z]+ ){0,3}(?:letters|characters|digits)", "|@@| = {x}"),
    (r"<s> (?:is|are) (?:an? )?(?:integers? )?(?:between|from) <x> (?:and|to) <y>(?: inclusive)?", "{x} <= @ <= {y}"),
    (r"<s> (?:is|are|为|是) (?:either )?<x> (?:or|或) <y>", "@ in {{x}, {y}}"),
    (r"^<s><most><x>", "@ <= {x}"),
    (r"(?:positive integers?|正整数)(?::|表示)? <s>", "1 <= @"),
    (r"(?:non-? ?negative integers?|非负整数|自然数):? <s>", "0 <= @"),
    (r"<s> (?:is|are|为|是) (?:an? )?(?:even|偶数)", "@ % 2 = 0"),
    (r"(?:even (?:integer|number)|个偶数) <s>", "@ % 2 = 0"),
    (r"<s> (?:is|are|为|是) (?:an? )?(?:odd|奇数)", "@ % 2 = 1"),
    (r"(?:odd (?:integer|number)|个奇数) <s>", "@ % 2 = 1"),
    (r"<s> (?:is|are|为|是) (?:guaranteed to be )?(?:an? |一个)?(?:prime|质数|素数)", "prime @"),
    (r"(?:prime(?: number| integer)?|个[质素]数) <s>", "prime @"),
    (r"(?:is|are|forms?) a permutation(?: of (?:the )?(?:integers |numbers )?(?:from )?(?:\$[^$]*\$(?: to \$[^$]*\$)?)?)?|是.{0,24}的?排列", "permutation @"),
    (r"(?:distinct|different) (?:[a-z-]+ ){0,2}(?:integers|numbers) <s>", "distinct @"),
    (r"are (?:all |pairwise )*(?:distinct|different|unique)|[互各]不相[同等]|两两不同", "distinct @"),
    (r"(?:is|forms?|makes?|describes?|given|have|has) an? (?:(?:un)?(?:directed|rooted|weighted) |connected )*tree|一[棵颗][^,.叉]{0,20}树", "tree (@)"),
    (r"graph is simple|(?:no|neither|not contain|not have)(?: any)? (?:self-? ?)?loops,? (?:and|or|nor)(?: no)? (?:multi-?|multiple )edges|(?:no|neither|not contain)(?: any)? (?:multi-?|multiple )edges (?:and|or|nor)(?: no)? (?:self-? ?)?loops|(?:无|没有|不存在)(?:重边.{1,3}自环|自环.{1,3}重边)", "graph (@)"),
    (r"(?:given|have|there is) an? (?:[a-z]+ ){0,2}simple (?:[a-z]+ ){0,2}graph", "graph (@)"),
    (r"(?:given|have|there is) an? (?:[a-z]+ ){0,2}connected (?:[a-z]+ ){0,2}graph", "connected (@)"),
    (r"graph is (?:\w+ and )?connected|图是?连通", "connected (@)"),
];

const NAMES: &str = r"(?P<s>\$[^$<>=]+\$(?: (?:and|和|与) \$[^$<>=]+\$)*)";
const CASES: &str = r"(?: (?:over|across|in|for|among|of|on|all|each|the|a|one|single|test|cases?|tests|inputs?|queries|sets|file)\b)*";
const MOST: &str = r" (?:(?:does|do|will|is|are|shall) )?(?:not exceed(?:ing|s)?|doesn't exceed|won't exceed|at most|not? (?:greater|more|larger) than|均?不超过|均?不大于) ";

static COMPILED: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let pattern = |words: &str| {
        let words = words.replace("<s>", NAMES).replace("<cases>", CASES).replace("<most>", MOST);
        let words =
            words.replace("<x>", r"\$(?P<x>[^$<>=]+)\$").replace("<y>", r"\$(?P<y>[^$<>=]+)\$");
        // A formula that was crossed out leaves spaces and brackets.
        compile(&format!("(?i){}", words.replace(" ?", " ").replace(' ', "[ (),]*")))
    };
    PROMISES.iter().map(|&(words, line)| (pattern(words), line)).collect()
});

/// Adds what the sentence promises, and crosses those words out of `rest`.
pub(crate) fn take_promises(sheet: &mut Sheet, sentence: &Sentence, rest: &mut String) {
    let text = rest.clone();
    for (words, line) in COMPILED.iter() {
        for found in words.captures_iter(&text) {
            let place = found.get(0).map_or(0..0, |it| it.range());
            let is_denied = is_of_something_else(&text[..place.start]);
            let Some(standing) = sentence.standing(&place).filter(|_| !is_denied) else { continue };
            // "You are given a simple graph" is about the input, wherever it stands.
            let is_given =
                line.contains("(@)") && regex!("(?i)^(given|have|there)").is_match(&found[0]);
            let standing = if is_given { Standing::Stated } else { standing };
            let subject =
                found.name("s").map_or_else(|| last_list(&text[..place.start]), |it| it.as_str());
            let source = sentence.around(&place);
            let take_all = |template: &str| {
                let lines = filled(sheet, template, &found, subject);
                let is_taken = |it: &String| {
                    has_a_lower_bound(sheet, it) || take(sheet, it, &source, standing)
                };
                !lines.is_empty() && lines.iter().all(is_taken)
            };
            let is_taken = match *line {
                "tree (@)" => take_a_tree(sheet, &source),
                _ => line.split(" | ").any(take_all) && standing == Standing::Stated,
            };
            if is_taken {
                cross_out(rest, place);
            }
        }
    }
}

/// As after "not", "the sum of", "one of" or "adjacent".
fn is_of_something_else(before: &str) -> bool {
    let words = regex!(
        r"(?i)(not|n't|不) *$|\b(sum|product|one|none|some|number|xor|gcd) of( the| all)*( \w+)? *$|adjacent|consecutive|neighbo|相邻"
    );
    // Each promise looks back only a few words.
    words.is_match(&before[before.char_indices().rev().nth(60).map_or(0, |it| it.0)..])
}

/// Whether this is the line for "positive", and a formula gives that name a lower bound already.
fn has_a_lower_bound(sheet: &Sheet, line: &str) -> bool {
    let Some(name) = line.strip_prefix("1 <= ").or(line.strip_prefix("0 <= ")) else {
        return false;
    };
    let mut bounds = sheet.stated().filter(|it| regex!(r"^\d[\d^]* <").is_match(it));
    bounds.any(|it| names_in(it).iter().any(|it| it.text == name))
}

/// Even the story is believed here, since the samples must show n - 1 edges that form a tree.
fn take_a_tree(sheet: &mut Sheet, source: &str) -> bool {
    let trees = rows(&sheet.layout).into_iter().filter_map(|(count, row)| {
        let nodes = count.replace(' ', "").strip_suffix("-1")?.to_owned();
        Some((nodes, format!("{}, {}", row.first()?.name, row.get(1)?.name)))
    });
    let mut is_taken = false;
    for (nodes, ends) in Vec::from_iter(trees) {
        let tree = format!("tree ({ends})");
        let with_bounds = format!("1 <= {ends} <= {nodes}; {tree}");
        is_taken |= sheet.has(&with_bounds)
            || [tree, with_bounds].iter().any(|it| sheet.try_line(it, source, Standing::Stated));
    }
    is_taken
}

/// The lines that a template stands for, all of which must load.
fn filled(sheet: &Sheet, template: &str, found: &Captures, subject: &str) -> Vec<String> {
    let part = |name: &str| found.name(name).map_or("", |it| it.as_str());
    let is_of_all_cases = regex!(r"(all|across|over) (the )?(test|case)|input").is_match(&found[0])
        && !regex!("each (test )?case").is_match(&found[0]);
    let line = template.replace("{x}", part("x")).replace("{y}", part("y"));
    let line = line.replace("{all}", if is_of_all_cases { "all " } else { "" });
    // "a + b is even" says nothing of a alone.
    let names_or_whole = |(_, formula): (_, &str)| match listed(formula) {
        Some(names) => Vec::from_iter(names.into_iter().map(|(name, _)| name.text)),
        None => vec![format!("({formula})")],
    };
    let mut names = Vec::from_iter(formulas(subject).flat_map(names_or_whole));
    if line.contains("@@") {
        names.retain(|name| sheet.words.contains(name));
        if names.is_empty() && sheet.words.len() == 1 {
            names.clone_from(&sheet.words);
        }
    }
    match &*line {
        _ if line.contains("(@)") && sheet.is_directed => Vec::new(),
        _ if line.contains("(@)") => Vec::from_iter(sheet.on_edges(&line).into_iter().take(1)),
        "distinct @"
            if names.len() > 1
                && subject.starts_with("$(")
                && subject.matches('(').count() == 1 =>
        {
            vec![format!("distinct ({})", names.join(", "))]
        }
        // Several names may differ from each other, within a row or as whole rows.
        "distinct @" if names.len() > 1 => Vec::new(),
        "distinct @" if subject.contains("j}") => vec![format!("distinct all {}", names.concat())],
        _ if line.contains('@') => {
            names.iter().map(|it| line.replace("@@", "@").replace('@', it)).collect()
        }
        _ => vec![line],
    }
}

/// The last list of names in the text, with those that "and" joins to it.
fn last_list(text: &str) -> &str {
    let lists = formulas(text).filter(|it| listed(it.1).is_some_and(|names| !names.is_empty()));
    let places = Vec::from_iter(lists.map(|it| it.0));
    let and = regex!(r"^[ ,]*(and|和|与)? *$");
    let is_joined = |a: &Range<usize>, b: &Range<usize>| and.is_match(&text[a.end..b.start]);
    let last = places.chunk_by(is_joined).last();
    last.map_or("", |list| &text[list[0].start..list[list.len() - 1].end])
}
