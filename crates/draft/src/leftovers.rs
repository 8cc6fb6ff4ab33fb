//! Asks about each sentence that may still promise something, once its used parts are crossed out.

use crate::compile;
use crate::layout::{fields, lists};
use crate::names::{listed, names_in};
use crate::sentence::{Role, Sentence, formulas, guarantee, has_a_relation, quotations};
use crate::sheet::Sheet;
use bouton_notation::quote;
use regex_lite::Regex;
use std::sync::LazyLock;

/// Words that may hide a promise, wherever they stand, and the line that is then asked about.
#[rustfmt::skip]
const HINTS: &[(&str, &str)] = &[
    (r"\btree\b|树", "tree (@)"),
    (r"connected|reach (?:any|every|all)|from (?:any|every)|连通|联通|互相到达", "connected (@)"),
    (r"\bsimple\b|loops|(?:multi-?|multiple )edges|(?:at most|more than) one (?:road|edge)|重边|自环", "graph (@)"),
    (r"acyclic|\bDAG\b|no (?:directed )?cycles|无环", "dag (@)"),
    (r"permutation|排列", "permutation @"),
    (r"(?:pairwise|are|all|have) (?:distinct|different|unique)|\$ distinct|no two|互不相同|各不相同|两两不同|都不同|a unique|唯一的.{0,12}编号", "distinct @"),
    (r"(?:prime(?: number)?|[质素]数) ?\$|\$ ?(?:is a |[是为])(?:prime|[质素]数)", "prime @"),
    (r"(?:strictly |in )increasing|递增", "increasing @"),
    (r"non-? ?decreasing|(?:is|are|a) sorted|ascending|smallest to|不降|不减|从小到大|升序", "sorted @"),
];

static COMPILED: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    HINTS.iter().map(|&(words, line)| (compile(&format!("(?i){words}")), line)).collect()
});

pub(crate) fn ask_about(sheet: &mut Sheet, sentence: &Sentence, rest: &str) {
    let harmless = regex!(
        r"(?i)(not guaranteed|not necessarily|it is possible|\b(can|may) (be|have|contain) (equal|multiple|the same|loops|self)|不保证|不一定|可能|保证(数据)?随机|\$\|\w+\|\$ \w+ the length)[^.,;]*"
    );
    let rest = &*harmless.replace_all(rest, " ");
    let is_asked = may_hold_a_promise(rest, sentence.role);
    let mut suggestions = Vec::new();
    for (place, formula) in formulas(rest).filter(|(_, formula)| has_a_relation(formula)) {
        // The story's "(a < b)" or "x_1 < ... < x_n" may be the only place that says so.
        let is_in_brackets = rest[..place.start].trim_end().ends_with('(');
        let is_a_remark =
            is_in_brackets && !regex!(r" = |\d").is_match(formula) || formula.contains("< ...");
        let is_wanted = if sentence.specifies() {
            is_asked
        } else {
            is_a_remark && sentence.role == Role::Story
        };
        let is_said = sheet.stated().any(|line| line.contains(formula));
        if is_wanted && !is_said && sheet.suggest(formula) {
            suggestions.push(formula.to_owned());
        }
    }
    for (_, line) in
        COMPILED.iter().filter(|it| sentence.role != Role::Output && it.0.is_match(rest))
    {
        let lines = hinted_lines(sheet, line, rest);
        if !lines.iter().any(|it| is_implied(sheet, it)) {
            suggestions.extend(lines.into_iter().find(|it| sheet.suggest(it)));
        }
    }
    if sentence.specifies()
        && regex!(r"(?i)start|exit|goal|initial|[起终]点|[出入]口").is_match(rest)
    {
        let once = |word: &String, letter| format!("count(all {word} = {}) = 1", quote(letter));
        let lines =
            quotations(rest).flat_map(|letter| sheet.words.iter().map(move |it| once(it, letter)));
        suggestions.extend(Vec::from_iter(lines).into_iter().filter(|it| sheet.suggest(it)));
    }
    if is_asked || !suggestions.is_empty() {
        sheet.ask(&sentence.shown(), &suggestions);
    }
}

/// A statement may take it for granted that a range from l to r is not backwards, or that an edge
/// leads from a parent to its child.
pub(crate) fn ask_about_directions(sheet: &mut Sheet, sentences: &[&Sentence]) {
    let parent = regex!(r"(?i)parent|father|child|\bdirected|父|儿子|有向");
    let has_a_tree = sheet.stated().any(|line| line.contains("tree ("));
    if has_a_tree && sentences.iter().any(|it| it.specifies() && parent.is_match(&it.text)) {
        sheet.ask("`tree` allows each edge in either direction. If the parent comes first, add `distinct` for the children, and keep the root from them.", &[]);
    }
    let is_compared =
        sheet.stated().any(|it| regex!(r"(?i)\bl\S* <=? r|\br\S* (>|- ?l)").is_match(it));
    let names = Vec::from_iter(fields(&sheet.layout).into_iter().map(|it| it.name.clone()));
    let line =
        names.windows(2).map(|it| it.join(" <= ")).find(|it| it.eq_ignore_ascii_case("l <= r"));
    if let Some(line) = line.filter(|it| !is_compared && sheet.suggest(it)) {
        sheet.ask(&format!("Is {line} in every input, as it is in the samples?"), &[line]);
    }
}

/// The line for each list, starting with those that the text names.
fn hinted_lines(sheet: &Sheet, line: &str, text: &str) -> Vec<String> {
    if line.contains("(@)") {
        return sheet.on_edges(line);
    }
    let names = Vec::from_iter(formulas(text).flat_map(|it| names_in(it.1)).map(|it| it.text));
    if line == "prime @" {
        return names.iter().map(|name| line.replace('@', name)).collect();
    }
    let (named, others): (Vec<_>, Vec<_>) =
        lists(&sheet.layout).into_iter().partition(|it| names.contains(it));
    let of_rows = if line == "distinct @" { sheet.on_edges("distinct (@)") } else { Vec::new() };
    let fill = |names: Vec<String>| Vec::from_iter(names.iter().map(|it| line.replace('@', it)));
    if named.len() == 1 {
        [fill(named), of_rows, fill(others)].concat()
    } else {
        [of_rows, fill(named), fill(others)].concat()
    }
}

/// Whether a rule on a list is said already, or follows from one that is.
fn is_implied(sheet: &Sheet, line: &str) -> bool {
    let (rule, list) = line.split_once(' ').unwrap_or_default();
    let rules = ["tree", "permutation", rule].map(|rule| format!("{rule} {list}"));
    let signs =
        ["<", if rule == "sorted" { "<=" } else { "!=" }].map(|sign| format!("{sign} {list}_"));
    sheet.lines.iter().map(|it| &it.text).any(|said| {
        let compares_elements = said.matches(&format!("{list}_")).count() > 1;
        rules.iter().any(|it| said.ends_with(it))
            || compares_elements && signs.iter().any(|it| said.contains(it))
    })
}

fn may_hold_a_promise(rest: &str, role: Role) -> bool {
    let is_guaranteed = guarantee(rest).is_some_and(|start| says_more_than_filler(&rest[start..]));
    let suspect = regex!(
        r"(?ix) \b(distinct|different|unique|sorted|\w*creasing|\w*scending|permutation|connected|exceed\w*|
            at\ least|at\ most|exactly\ (one|once|two)|even|odd|prime|divisible|multiple\ of|coprime|no|never|always|
            between\ \$|(greater|less|more|larger|smaller)\ than|either\ \$|real|decimal|(empty|blank)\ line|
            leading\ zero\w*|non-?\ ?zero|palindrom\w+|regular|balanced|power\ of|binary\ tree|(largest|smallest)\ to|twice|valid|correct|must|appears?|occurs?|cannot|can't|won't|will\ not)\b
        | 不同|不相[同等]|不超过|不[大小]于|[大小]于|至[少多]|最多|恰好|递[增减]|[升降]序|从[小大]到|排列|连通|[奇偶质素实]数|倍数|不会|没有|不存在|[到至和].{1,20}之间|非零|回文|合法|的幂|二叉|单调|有序|范围[内在为是]|空行|一定"
    );
    match role {
        Role::Aside => false,
        Role::Output => is_guaranteed,
        Role::Story => {
            is_guaranteed || regex!(r"^(Every|Each) \w+ (appears|occurs)").is_match(rest)
        }
        Role::Limits => says_more_than_filler(rest),
        // An equation among the hints mostly works out a sample.
        Role::Hint => is_guaranteed || suspect.is_match(rest) || rest.contains(['<', '>']),
        Role::Input => {
            is_guaranteed
                || suspect.is_match(rest)
                || formulas(rest).any(|(_, it)| has_a_relation(it))
                || rest.contains("<=")
        }
    }
}

/// Filler is names, alphabets, and the words that only join constraints or say that values are integers.
fn says_more_than_filler(rest: &str) -> bool {
    let filler = regex!(
        r"(?ix) \b(a|additional|all|also|an|and|any|are|both|cases?|characters?|consist\w*|constraints?|digits|
            each|edges|either|elements|english|every|file|query|following|for|given|graph|guaranteed|holds?|if|in|inclusive|inputs?|integers?|is|it|it's|latin|letters?|
            lowercase|non-?empty|numbers?|numerical|of|on|only|or|other|pairs|satisf\w+|strings?|such|tests?|that|the|then|they|these|through|to|from|whose|uppercase|values?|where|with)\b
        | 对于?|所有|全部|全体|测试点?|评测|用例|数据|范围|规模|保证|满足|约定|均|都|元素|[为是有且的和与在中]|整数|输入|数字?|任意|仅|只|包?含|同一个|各个|而言|即|由|组成|构成|[大小]写|英文|字母|字符串?"
    );
    let is_general = |formula: &str| {
        let has_names = listed(formula).is_some_and(|names| !names.is_empty());
        has_names && !regex!(r"^\w+_[\dA-Z]$").is_match(formula)
            || formula.replace(' ', "") == "100%"
    };
    // One quoted letter is no alphabet.
    let has_more = formulas(rest).any(|(_, it)| !is_general(it)) || quotations(rest).count() == 1;
    let words = regex!(r"\$[^$]*\$|`[^`]*`").replace_all(rest, " ");
    has_more || filler.replace_all(&words, "").contains(char::is_alphanumeric)
}
