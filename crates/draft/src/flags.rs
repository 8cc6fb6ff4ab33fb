//! The flags of `bouton check` that a statement calls for.

use crate::compile;
use crate::sheet::beside;
use regex_lite::Captures;

pub(crate) const INTERACTIVE: &str =
    r"(?:this|the) (?:problem|task) is interactive|an interactive (?:problem|task)|交互题|交互库";

/// The words for each flag. Of each group, the first that is found gives its flag.
#[rustfmt::skip]
const FLAGS: &[&[(&str, &str)]] = &[
    // HDU gives the limit for Java first, as in 2000/1000 MS.
    &[(r"(?:time ?limit|时间限制|时限)\D{0,20}(?:\d+/)?(?P<amount>[\d.]+) ?(?P<unit>ms|milli\w*|毫秒|s\w*|秒)", "--time-limit")],
    &[(r"(?:memory ?limit|(?:内存|空间)限制)\D{0,20}(?:\d+/)?(?P<amount>[\d.]+) ?(?P<unit>[kmg]\w*)", "--memory-limit")],
    &[
        (INTERACTIVE, "--interactor PROGRAM"),
        (r"(?:print|output|find) any\b[^.\n]{0,30}|\bany (?:one )?of them|\bany [^.\n]{0,30}(?:will|would) be (?:accepted|considered)|(?:print|output)[^.\n]{0,60}in any order", "--checker PROGRAM"),
        (r"输出[^。\n]{0,12}任[意一][^。，\n]{0,12}|任[意一][^。，\n]{0,14}(?:即可|均可|都可)|任意输出|给出构造|不需要最[小大]化", "--checker PROGRAM"),
        (r"(?:error|误差|within|differ)[^\n]{0,90}?(?:10\^|1e)[^\d\n]{0,6}[-−][^\d\n]{0,2}(\d+)\}?", "--tolerance 1e-$1"),
        (r"(?:error|误差|within|differ)[^\n]{0,60}?(0\.0\d+)", "--tolerance $1"),
        (r"special judge|\bspj\b", "--checker PROGRAM"),
    ],
    &[(r"in any (?:letter )?case\b|case-? ?insensitive|大小写不敏感", "--ignore-case")],
    &[
        (r"\b(\w+\.in)\b(?s:.*?)\b(\w+\.out)\b", "--files $1,$2"),
        (r"input\.txt", "--files input.txt,output.txt"),
    ],
];

/// The part of the prose that has these words.
pub(crate) fn find<'a>(words: &str, prose: &'a str) -> Option<Captures<'a>> {
    compile(&format!("(?i){words}")).captures(prose)
}

/// A comment for each flag, with its source.
pub(crate) fn comments(prose: &str) -> String {
    let comment = |&(words, template): &(&str, &str)| {
        let (found, mut flag) = (find(words, prose)?, "#   ".to_owned());
        found.expand(template, &mut flag);
        if let Some((amount, unit)) = found.name("amount").zip(found.name("unit")) {
            flag += &format!(" {}", in_our_unit(amount.as_str().parse().ok()?, unit.as_str()));
        }
        Some(beside(&flag, &Vec::from_iter(found[0].split_whitespace()).join(" ")))
    };
    match String::from_iter(FLAGS.iter().filter_map(|group| group.iter().find_map(comment))) {
        none if none.is_empty() => none,
        all => format!("# The statement calls for these flags of `bouton check`:\n{all}"),
    }
}

/// In seconds, or in whole MiB.
fn in_our_unit(amount: f64, unit: &str) -> f64 {
    match unit.to_lowercase() {
        unit if ["ms", "milli", "毫"].iter().any(|it| unit.starts_with(it)) => amount / 1000.0,
        unit if unit.starts_with('k') => (amount / 1024.0).ceil(),
        unit if unit.starts_with('m') => amount.ceil(),
        unit if unit.starts_with('g') => (amount * 1024.0).ceil(),
        _ => amount,
    }
}
