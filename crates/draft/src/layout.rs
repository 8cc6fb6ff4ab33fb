//! A layout, and the lines of notation that say it.

use bouton_notation::quote;
use std::rc::Rc;

#[derive(Clone)]
pub(crate) enum Item {
    Line(Vec<Field>),
    /// Each kind of line, after the tag that starts it.
    OneOf(Vec<(String, Vec<Field>)>),
    Repeat(Times, Vec<Item>),
}

#[derive(Clone)]
pub(crate) enum Times {
    Count(String),
    /// The closing line.
    Until(String),
    UntilEof,
}

#[derive(Clone)]
pub(crate) struct Field {
    pub(crate) name: String,
    /// How many values it has, or how many letters if the samples have it as one word.
    pub(crate) length: Option<String>,
    /// The words of the statement that it comes from.
    pub(crate) source: Rc<str>,
}

/// The stem of a made-up name.
pub(crate) const UNNAMED: &str = "value";

/// All the fields, in the order of the input.
pub(crate) fn fields(items: &[Item]) -> Vec<&Field> {
    let mut all = Vec::new();
    for item in items {
        match item {
            Item::Line(fields) => all.extend(fields),
            Item::OneOf(kinds) => all.extend(kinds.iter().flat_map(|(_, fields)| fields)),
            Item::Repeat(_, body) => all.extend(fields(body)),
        }
    }
    all
}

/// The names of the arrays, and of the values in rows.
pub(crate) fn lists(items: &[Item]) -> Vec<String> {
    let arrays = fields(items).into_iter().filter(|field| field.length.is_some());
    arrays
        .chain(rows(items).into_iter().flat_map(|(_, row)| row))
        .map(|it| it.name.clone())
        .collect()
}

/// Each line that a `repeat` holds alone, after the count of its rows.
pub(crate) fn rows(items: &[Item]) -> Vec<(&str, &[Field])> {
    let mut all = Vec::new();
    for item in items {
        let Item::Repeat(times, body) = item else { continue };
        match (times, &body[..]) {
            (Times::Count(count), [Item::Line(row)]) => all.push((&**count, &row[..])),
            _ => all.extend(rows(body)),
        }
    }
    all
}

/// Each line of the notation, with its source. The length of a word is left to a constraint.
pub(crate) fn print(items: &[Item], is_spelled: &dyn Fn(&str) -> bool) -> Vec<(String, String)> {
    let line = |tag: &str, fields: &[Field]| {
        let show = |Field { name, length, .. }: &Field| match length {
            Some(length) if !is_spelled(name) => {
                format!("{name}[{length}]")
            }
            _ => name.clone(),
        };
        let cells = Vec::from_iter([tag.to_owned()].into_iter().chain(fields.iter().map(show)));
        (
            cells.join(" ").trim().to_owned(),
            fields.first().map_or(String::new(), |it| it.source.to_string()),
        )
    };
    let indented = |(text, source): (String, String)| (format!("  {text}"), source);
    let own = |item: &Item| match item {
        Item::Line(fields) => vec![line("", fields)],
        Item::OneOf(kinds) => {
            let kinds = kinds
                .iter()
                .map(|(tag, fields)| indented(line(&quoted_unless_a_number(tag), fields)));
            [("one of".to_owned(), String::new())].into_iter().chain(kinds).collect()
        }
        Item::Repeat(times, body) => {
            let header = match times {
                Times::Count(count) => format!("repeat {count}:"),
                Times::Until(closing) => {
                    format!("repeat until {}:", quoted_unless_a_number(closing))
                }
                Times::UntilEof => "repeat until EOF:".to_owned(),
            };
            let mut lines = print(body, is_spelled);
            if let [Item::Line(_) | Item::OneOf(_)] = body[..] {
                lines[0].0 = format!("{header} {}", lines[0].0);
                return lines;
            }
            [(header, String::new())].into_iter().chain(lines.into_iter().map(indented)).collect()
        }
    };
    items.iter().flat_map(own).collect()
}

fn quoted_unless_a_number(text: &str) -> String {
    if text.split(' ').all(|it| it.parse::<i64>().is_ok()) { text.to_owned() } else { quote(text) }
}
