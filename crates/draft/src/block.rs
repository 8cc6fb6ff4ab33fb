//! The layout of a statement that shows its input as a block of names and dots.

use crate::layout::{Field, Item, Times};
use crate::names::stem;
use crate::queries::{Kinds, one_of};
use bouton_notation::{ascii, plain_layout};

/// The notation refuses `case_1 ... case_T`, so it is shown such a name with this after it.
const DISGUISE: &str = "InDisguise";

/// A name that stands for lines which the statement gives further down.
fn placeholder() -> &'static regex_lite::Regex {
    regex!(r"(?i)\b(case|test|testcase|query|event|op|operation)([^a-z]|$)")
}

/// The layouts that the blocks may stand for, the likeliest first.
pub(crate) fn layouts(blocks: &[Vec<String>], kinds: &Kinds) -> Vec<Vec<Item>> {
    let Some(mut items) = blocks.first().and_then(|block| items_of(block)) else {
        return Vec::new();
    };
    let is_a_placeholder =
        |name: &str| placeholder().captures(name).is_some_and(|it| it[1] == *name);
    let stands_for_more = |item: &Item| match item {
        Item::Repeat(_, body) => {
            matches!(&body[..], [Item::Line(row)] if row.len() == 1 && is_a_placeholder(&row[0].name))
        }
        _ => false,
    };
    let Some(place) = items.iter().position(stands_for_more) else { return vec![items] };
    let one_of = (!kinds.is_empty()).then(|| vec![one_of(kinds, &items)]);
    let bodies = blocks.get(1).and_then(|block| items_of(block)).into_iter().chain(one_of);
    let with_body = |body: Vec<Item>| {
        if let Item::Repeat(_, own) = &mut items[place] {
            *own = body;
        }
        items.clone()
    };
    bodies.map(with_body).collect()
}

fn items_of(block: &[String]) -> Option<Vec<Item>> {
    let written = Vec::from_iter(block.iter().map(|line| ascii(line).replace("$$_", "_")));
    let lines = plain_layout(
        &placeholder().replace_all(&written.join("\n"), format!("${{1}}{DISGUISE}$2")),
    )?;
    let source = |name: &str| {
        let has_it = |line: &&String| {
            line.split(|it: char| !it.is_alphanumeric()).any(|it| it == stem(name))
        };
        let lines = Vec::from_iter(written.iter().filter(has_it).map(|line| line.replace('$', "")));
        match &lines[..] {
            [first, .., last] if first.contains(&format!("{}_", stem(name))) => {
                format!("{first} to {last}")
            }
            lines => lines.first().cloned().unwrap_or_default(),
        }
    };
    nested(&lines, &source)
}

/// Reads lines of plain notation, each after its indentation.
fn nested(mut lines: &[(usize, String)], source: &dyn Fn(&str) -> String) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    while let [(indent, line), rest @ ..] = lines {
        let inner;
        (inner, lines) = rest.split_at(rest.iter().take_while(|it| it.0 > *indent).count());
        let mut parts = line.rsplit(':');
        let cells = regex!(r"([^\s\[]+)(?:\[([^\]]+)\])?").captures_iter(parts.next()?);
        let field = |cell: regex_lite::Captures| {
            let name = cell[1].replace(DISGUISE, "");
            Field {
                length: cell.get(2).map(|it| it.as_str().to_owned()),
                source: source(&name).into(),
                name,
            }
        };
        let row = Vec::from_iter(cells.map(field));
        let mut body = match row.first() {
            Some(first) if !first.name.starts_with(char::is_alphabetic) => return None,
            Some(_) => vec![Item::Line(row)],
            None => nested(inner, source)?,
        };
        for header in parts {
            body = vec![Item::Repeat(
                Times::Count(header.trim().strip_prefix("repeat ")?.to_owned()),
                body,
            )];
        }
        items.extend(body);
    }
    Some(items)
}
