//! Brings a statement in any markup to one form: lines of prose, and fenced blocks.

use crate::compile;
use crate::html::{page_as_text, without_tags};
use regex_lite::Regex;

pub(crate) enum Part {
    Line(String),
    /// The label follows the opening fence, as `input1` may.
    Block {
        label: String,
        text: String,
    },
}

/// LaTeX, with the commands of the `olymp` package, and the Markdown that says the same. The
/// samples are fenced first, so that the rules for prose leave them alone.
const LATEX_BLOCKS: &[(&str, &str)] = &[
    (
        r"(?s)\\exmp\s*\{(.*?)\}%?\s*\{(.*?)\}%?\s*?(\n|$)",
        "\n```input\n$1\n```\n```output\n$2\n```\n",
    ),
    (r"\\(?:begin|end)\{(?:verbatim|lstlisting)\}", "\n```"),
];
const LATEX_PROSE: &[(&str, &str)] = &[
    (r"(?m)(^|[^\\])%.*", "$1"),
    (
        r"\\begin\{problem\}\s*\{.*?\}\s*\{(.*?)\}\s*\{(.*?)\}\s*\{(.*?)\}\s*\{(.*?)\}",
        "input: $1\noutput: $2\ntime limit: $3\nmemory limit: $4\n",
    ),
    (r"\\(Input|Output)File|\\(Example|Note|Interaction|Scoring|Constraint)s?\b", "\n$1$2\n"),
    (r"\\(?:(?:sub)*section|paragraph)\*?\{(.*?)\}", "\n$1\n"),
    (r"\\item\b", "\n-"),
    (r"(?m)\\(?:begin|end)\{\w+\*?\}|\\\\ *$", ""),
    (r"``|''|<<|>>", "\""),
    (r"~?---", " — "),
];

pub(crate) fn parts(statement: &str) -> Vec<Part> {
    let text = statement.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    let front_matter = text.strip_prefix("---\ntitle:").and_then(|it| it.split_once("\n---\n"));
    let (text, mut parts) = (front_matter.map_or(&*text, |(_, rest)| rest), Vec::new());
    if text.trim_start().starts_with('<') && !text.contains("\n```") && !text.contains("\n## ") {
        split(&page_as_text(text), &str::to_owned, &mut parts);
    } else if ["\\begin{problem}", "\\InputFile", "section{", "section*{"]
        .iter()
        .any(|it| text.contains(it))
    {
        let compiled = |rules: &[(&str, &'static str)]| {
            Vec::from_iter(rules.iter().map(|it| (compile(it.0), it.1)))
        };
        let [blocks, prose] = [LATEX_BLOCKS, LATEX_PROSE].map(compiled);
        split(&rewritten(text, &blocks), &|text| rewritten(text, &prose), &mut parts);
    } else if ["$", "```", "## ", "<p>"].iter().any(|sign| text.contains(sign)) {
        split(text, &without_tags, &mut parts);
    } else {
        split(text, &str::to_owned, &mut parts);
    }
    parts
}

fn rewritten(text: &str, rules: &[(Regex, &str)]) -> String {
    rules.iter().fold(text.to_owned(), |text, (old, new)| old.replace_all(&text, *new).into_owned())
}

/// Splits the text at its fences. `rewrite` gets the prose between them, and may bring more blocks.
fn split(text: &str, rewrite: &dyn Fn(&str) -> String, parts: &mut Vec<Part>) {
    let mut lines = text.lines();
    loop {
        let (prose, label) = up_to_a_fence(&mut lines);
        match rewrite(&prose) {
            same if same == prose => {
                parts.extend(prose.lines().map(|it| Part::Line(it.to_owned())))
            }
            other => split(&other, &str::to_owned, parts),
        }
        let Some(label) = label else { return };
        parts.push(Part::Block { label: label.to_owned(), text: up_to_a_fence(&mut lines).0 });
    }
}

/// The lines before the next fence, and that fence's label.
fn up_to_a_fence<'a>(lines: &mut std::str::Lines<'a>) -> (String, Option<&'a str>) {
    let mut text = String::new();
    for line in lines {
        match line.trim().strip_prefix("```").filter(|label| !label.contains('`')) {
            Some(label) => return (text, Some(label)),
            None => text.extend([line, "\n"]),
        }
    }
    (text, None)
}
