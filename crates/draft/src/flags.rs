//! The flags of `bouton check` that a statement calls for.

use crate::sentence::Role;
use crate::sheet::beside;
use crate::statement::Statement;
use regex_lite::{Captures, Regex};

pub(crate) fn is_interactive(statement: &Statement) -> bool {
    interactive().is_match(&statement.prose)
}

fn interactive() -> &'static Regex {
    regex!(
        r"(?i)(this|the) (problem|task) is interactive|an\W+interactive\W+(problem|task)|交互题|交互库"
    )
}

/// A comment for each flag, with its source.
pub(crate) fn comments(statement: &Statement) -> String {
    let prose = statement.prose.replace(['$', '*', '`'], "");
    let of_output = statement.sentences.iter().filter(|it| it.role != Role::Aside);
    let spelled = Vec::from_iter(of_output.map(|it| it.shown())).join("\n");
    let flag = |text: &str, pattern: &Regex, flag: &dyn Fn(&Captures) -> Option<String>| {
        let found = pattern.captures(text)?;
        let source = Vec::from_iter(found[0].split_whitespace()).join(" ");
        Some(beside(&format!("#   {}", flag(&found)?), &source))
    };
    let always = |flag: &'static str| move |_: &Captures| Some(flag.to_owned());
    // HDU gives the limit for Java first, as in 2000/1000 MS.
    let time = regex!(
        r"(?i)(?:time ?limit|时间限制|时限)[^\d]{0,20}(?:\d+/)?([\d.]+) ?(ms|milli\w*|毫秒|s\w*|秒)"
    );
    let memory =
        regex!(r"(?i)(?:memory ?limit|(?:内存|空间)限制)[^\d]{0,20}(?:\d+/)?([\d.]+) ?([kmg])\w*");
    let several = regex!(
        r"(?i)(print|output|find) any\b[^.\n]{0,30}|any (of them|one of them|\w+ \w* ?(will|would) be (accepted|considered))|in any order|输出.{0,12}(任意|任一)[^.,\n]{0,12}|(任意|任一)一?[种组个][^.,\n]{0,12}即可"
    );
    let error = regex!(r"(?i)(?:error|误差)[^\n]{0,90}?(?:10\^\{?-(\d+)\}?|1e-(\d+)|0\.(0*)1\b)");
    let files = regex!(r"\b(\w+)\.in\b(?s:.*?)\b(\w+)\.out\b|input\.txt");
    let flags = [
        flag(&prose, time, &|it| {
            scaled(
                "--time-limit",
                &it[1],
                if it[2].starts_with(['m', 'M', '毫']) { 1e-3 } else { 1.0 },
            )
        }),
        flag(&prose, memory, &|it| {
            let unit = "kmg".find(&it[2].to_lowercase())? as i32;
            scaled(
                "--memory-limit",
                &(it[1].parse::<f64>().ok()? * 1024_f64.powi(unit - 1)).ceil().to_string(),
                1.0,
            )
        }),
        flag(&prose, interactive(), &always("--interactor PROGRAM")),
        flag(&spelled, several, &always("--checker PROGRAM")),
        flag(
            &spelled,
            regex!(r"(?i)in any (letter )?case\b|case-? ?insensitive|大小写不敏感"),
            &always("--ignore-case"),
        ),
        flag(&spelled, error, &|it| {
            let exponent = it.get(1).or(it.get(2)).map(|it| it.as_str().to_owned());
            Some(format!(
                "--tolerance 1e-{}",
                exponent.or(it.get(3).map(|zeros| (zeros.len() + 1).to_string()))?
            ))
        }),
        flag(&prose, files, &|it| match it
            .get(1)
            .zip(it.get(2))
            .map(|(a, b)| (a.as_str(), b.as_str()))
        {
            Some((input, output)) if input == output => Some(format!("--files {input}")),
            Some((input, output)) => Some(format!("--files {input}.in,{output}.out")),
            None => Some("--files input.txt,output.txt".to_owned()),
        }),
    ];
    match String::from_iter(flags.into_iter().flatten()) {
        none if none.is_empty() => none,
        all => format!("# The statement calls for these flags of `bouton check`:\n{all}"),
    }
}

fn scaled(flag: &str, number: &str, scale: f64) -> Option<String> {
    let thousandths = (number.parse::<f64>().ok()? * scale * 1000.0).round();
    (thousandths > 0.0).then(|| format!("{flag} {}", thousandths / 1000.0))
}
