//! Prints a format in plain notation, so that it reads back with the same meaning.

use crate::name::{Name, Span, is_usual_index};
use crate::outline::Outline;
use crate::spellings::as_a_power;
use crate::syntax::{
    Clause, Comment, Extent, Header, Keyword, Known, LayoutLine, Link, Scope, Term, parts_of,
};
use bouton_format::{Closing, Comparator, GraphKind, Operator};
use std::fmt::{self, Display, Formatter};

pub(crate) fn print(
    outline: &Outline,
    layout: &[LayoutLine],
    clauses: &[(Clause, Span)],
    comments: &[Comment],
) -> String {
    let (mut lines, mut indents) = (Vec::new(), Vec::new());
    for line in layout {
        indents.retain(|&outer| outer < line.indent);
        lines.push(("  ".repeat(indents.len()), line.to_string(), line.span.start));
        indents.push(line.indent);
    }
    for (clause, span) in clauses {
        lines.extend(
            print_clause(outline, clause).into_iter().map(|it| (String::new(), it, span.start)),
        );
    }
    let (mut text, mut comments) = (String::new(), comments.iter().peekable());
    for (indent, line, place) in lines {
        while let Some(above) = comments.next_if(|comment| comment.line.end < place) {
            text += &format!("{indent}{above}\n");
        }
        text += &match comments.next_if(|comment| comment.line.start <= place) {
            Some(beside) => format!("{indent}{line} {beside}\n"),
            None => format!("{indent}{line}\n"),
        };
    }
    text + &joined(comments, "", |below| format!("{below}\n"))
}

/// Its lines.
pub(crate) fn print_clause(outline: &Outline, clause: &Clause) -> Vec<String> {
    let is_free =
        |it: &String| !outline.has(it) && (is_usual_index(it) || !outline.has(&it.to_uppercase()));
    let letters = Vec::from_iter(('i'..='z').chain('a'..'i').map(String::from).filter(is_free));
    let (parts, has_i) = (parts_of(clause.links()), !outline.has("i"));
    let depth = deepest(&parts);
    let shows_rows =
        parts.iter().any(|it| matches!(it, Term::Position(it) if *it != depth || !has_i));
    Printer { outline: Some(outline), letters, depth, shows_rows }.clause(clause)
}

/// The depth of the innermost list that these terms speak of.
pub(crate) fn deepest(parts: &[&Term]) -> usize {
    let depth = |part: &&Term| if let Term::Known(known) = part { known.depth } else { 0 };
    parts.iter().map(depth).max().unwrap_or(0)
}

/// The text in double quotes, as the notation reads it.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn joined<T>(
    items: impl IntoIterator<Item = T>,
    between: &str,
    show: impl FnMut(T) -> String,
) -> String {
    Vec::from_iter(items.into_iter().map(show)).join(between)
}

fn sign(comparator: Comparator) -> &'static str {
    match comparator {
        Comparator::Less => "<",
        Comparator::AtMost => "<=",
        Comparator::Equal => "=",
        Comparator::Unequal => "!=",
        Comparator::AtLeast => ">=",
        Comparator::Greater => ">",
    }
}

/// A list that is within no other has only one scope.
fn word(scope: Scope, depth: usize) -> &'static str {
    match scope {
        _ if depth < 2 => "",
        Scope::Unsaid | Scope::Each => "each ",
        Scope::All => "all ",
    }
}

/// How tightly a term holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Negation,
    Power,
    Atom,
}

#[derive(Default)]
struct Printer<'a> {
    /// Only a constraint has one. Without it, a number or a pair of bars is printed as it was written.
    outline: Option<&'a Outline>,
    /// The letters for positions, from the innermost list outwards.
    letters: Vec<String>,
    /// The depth of that list.
    depth: usize,
    /// Whether each name needs its subscripts, to show which list a letter runs over.
    shows_rows: bool,
}

impl Printer<'_> {
    fn letter(&self, depth: usize) -> &str {
        self.letters.get(self.depth.saturating_sub(depth)).map_or("i", String::as_str)
    }

    fn clause(&self, clause: &Clause) -> Vec<String> {
        let all = |links: &Vec<Link>| self.chains(links).join(" and ");
        match clause {
            Clause::Compare(ways) if ways.len() == 1 => self.chains(&ways[0]),
            Clause::Compare(ways) => vec![joined(ways, " or ", all)],
            Clause::Some(scope, links) => match &self.chains(links)[..] {
                [chain] => vec![format!("some {}{chain}", word(*scope, self.depth))],
                _ => vec![format!("count({}{}) >= 1", word(*scope, self.depth), all(links))],
            },
            Clause::Answer(comparator, other) => {
                vec![format!("answer {} {}", sign(*comparator), self.term(other, Binding::Sum))]
            }
            Clause::Rule(keyword, names) => self.rule(keyword, names),
        }
    }

    fn rule(&self, keyword: &Keyword, names: &[Name]) -> Vec<String> {
        let (listed, i) = (joined(names, ", ", |name| name.text.clone()), self.letter(0));
        let each = |line: &dyn Fn(&str) -> String| names.iter().map(|it| line(&it.text)).collect();
        let depths = names.iter().filter_map(|name| Some(self.outline?.depth(name)));
        let scoped = |scope: &Scope| word(*scope, depths.max().unwrap_or(0));
        match keyword {
            Keyword::Alphabet(letters) => each(&|name| format!("{name} in {}", quote(letters))),
            Keyword::Set(members) => each(&|name| {
                format!("{name} in {{{}}}", joined(members, ", ", |it| it.exact().to_string()))
            }),
            Keyword::Real(decimals) => {
                each(&|name| format!("real {name} with {decimals} decimals"))
            }
            Keyword::Prime => each(&|name| format!("prime {name}")),
            Keyword::Permutation => each(&|name| format!("permutation {name}")),
            Keyword::Order(Comparator::Less) => each(&|name| format!("increasing {name}")),
            Keyword::Order(Comparator::AtMost) => each(&|name| format!("sorted {name}")),
            Keyword::Order(other) => {
                each(&|name| format!("{name}[{i}] {} {name}[{i}+1]", sign(*other)))
            }
            Keyword::Distinct(scope) => vec![format!("distinct {}{listed}", scoped(scope))],
            Keyword::DistinctRows(scope) => vec![format!("distinct {}({listed})", scoped(scope))],
            Keyword::Edges(GraphKind::Simple) => vec![format!("graph ({listed})")],
            Keyword::Edges(GraphKind::Tree) => vec![format!("tree ({listed})")],
            Keyword::Edges(GraphKind::Connected) => vec![format!("connected ({listed})")],
            Keyword::Edges(GraphKind::Acyclic) => vec![format!("dag ({listed})")],
        }
    }

    /// Joins each link to a later one that starts with the value that it ends with, and runs the same way.
    fn chains(&self, links: &[Link]) -> Vec<String> {
        let show = |term: &Term| self.term(term, Binding::Sum);
        let (mut left, mut chains) = (Vec::from_iter(links), Vec::new());
        while !left.is_empty() {
            let (mut last, mut chain) = (left.remove(0), String::new());
            chain += &show(&last.left);
            loop {
                chain += &format!(" {} {}", sign(last.comparator), show(&last.right));
                let runs_on = |next: &&Link| {
                    show(&next.left) == show(&last.right)
                        && !next.left.is_constant()
                        && next.comparator.ascends() == last.comparator.ascends()
                        && ![last.comparator, next.comparator].contains(&Comparator::Unequal)
                };
                let Some(next) = left.iter().position(runs_on) else { break };
                last = left.remove(next);
            }
            chains.push(chain);
        }
        chains
    }

    /// In brackets, if it binds less than its place needs.
    fn term(&self, term: &Term, needed: Binding) -> String {
        let loose = |term: &Term| self.term(term, Binding::Sum);
        let (text, binding) = match term {
            Term::Number(number) | Term::Flattened(number, _)
                if self.outline.is_some() && as_a_power(*number).is_some() =>
            {
                (format!("({number})"), Binding::Atom)
            }
            Term::Number(number) | Term::Flattened(number, _) => {
                (number.to_string(), if *number < 0 { Binding::Negation } else { Binding::Atom })
            }
            Term::Binary(operator, both) => self.binary(*operator, both),
            Term::Sum(scope, inner, ..) => {
                let scope = word(*scope, deepest(&inner.parts()));
                let inner = self.term(inner, Binding::Negation);
                let is_clear =
                    inner.starts_with(|first: char| first.is_alphabetic() || "|(".contains(first));
                (
                    if is_clear {
                        format!("sum {scope}{inner}")
                    } else {
                        format!("sum {scope}({inner})")
                    },
                    Binding::Sum,
                )
            }
            Term::Count(scope, links) => (
                format!(
                    "count({}{})",
                    word(*scope, deepest(&term.parts())),
                    self.chains(links).join(" and ")
                ),
                Binding::Sum,
            ),
            Term::Decimal(number) => (number.to_string(), Binding::Atom),
            Term::Quoted(text, _) => (quote(text), Binding::Atom),
            Term::Bars(inner) => match (&**inner, self.outline) {
                (Term::Known(known), Some(outline)) if !outline.is_word(&known.name) => {
                    (format!("abs({})", loose(inner)), Binding::Atom)
                }
                _ => (format!("|{}|", loose(inner)), Binding::Atom),
            },
            Term::Fraction(both) => {
                (format!("fraction({})", joined(&**both, ", ", loose)), Binding::Atom)
            }
            Term::Floor(both) => self.binary(Operator::Divide, both),
            Term::Row { terms, .. } => (format!("({})", joined(terms, ", ", loose)), Binding::Atom),
            Term::Name(name) => (name.text.clone(), Binding::Atom),
            Term::Dots => ("...".to_owned(), Binding::Atom),
            Term::Known(known) => (self.known(known), Binding::Atom),
            Term::Position(depth) => (self.letter(*depth).to_owned(), Binding::Atom),
        };
        if binding < needed { format!("({text})") } else { text }
    }

    fn binary(&self, operator: Operator, [a, b]: &[Term; 2]) -> (String, Binding) {
        let infix = |sign, [left, right]: [Binding; 2], own| {
            (format!("{}{sign}{}", self.term(a, left), self.term(b, right)), own)
        };
        let call = |name| {
            (
                format!("{name}({}, {})", self.term(a, Binding::Sum), self.term(b, Binding::Sum)),
                Binding::Atom,
            )
        };
        let factors = [Binding::Product, Binding::Negation];
        let rounded = |name, top, bottom| {
            let division = [self.term(top, factors[0]), self.term(bottom, factors[1])].join(" / ");
            (format!("{name}({division})"), Binding::Atom)
        };
        // `a + b % 2` could be read as the remainder of the sum.
        let is_a_remainder = matches!(b, Term::Binary(Operator::Remainder, _));
        let terms = [Binding::Sum, if is_a_remainder { Binding::Atom } else { Binding::Product }];
        match operator {
            Operator::Subtract if matches!(a, Term::Number(0)) => {
                if let Term::Floor(both) = b
                    && let [Term::Binary(Operator::Subtract, top), bottom] = &**both
                    && let [Term::Number(0), top] = &**top
                {
                    return rounded("ceil", top, bottom);
                }
                (format!("-{}", self.term(b, Binding::Negation)), Binding::Negation)
            }
            Operator::Add => infix(" + ", terms, Binding::Sum),
            Operator::Subtract => infix(" - ", terms, Binding::Sum),
            Operator::Multiply => infix(" * ", factors, Binding::Product),
            Operator::Divide => rounded("floor", a, b),
            Operator::Remainder => infix(" % ", factors, Binding::Product),
            Operator::Power => infix("^", [Binding::Atom, Binding::Negation], Binding::Power),
            Operator::Min => call("min"),
            Operator::Max => call("max"),
            Operator::Gcd => call("gcd"),
        }
    }

    fn known(&self, Known { name, depth, element, is_letter }: &Known) -> String {
        let shown = if self.shows_rows || *is_letter { *depth } else { 0 };
        let rows = (depth + 1 - shown..=*depth).map(|depth| self.letter(depth).to_owned());
        let indices = rows.chain(element.iter().map(|index| self.term(index, Binding::Sum)));
        name.text.clone() + &joined(indices, "", |index| format!("[{index}]"))
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&Printer::default().term(self, Binding::Sum))
    }
}

impl Display for Link {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.left, sign(self.comparator), self.right)
    }
}

impl Display for Comment {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(
            &self.text.trim_end().replace(|it: char| it.is_control() && it != '\t', "\u{FFFD}"),
        )
    }
}

impl Display for Extent {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.first != 1 {
            write!(f, "{}..", self.first)?;
        }
        self.last.fmt(f)
    }
}

/// Without its indentation.
impl Display for LayoutLine {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let show = |word: &Closing| match word {
            Closing::Number(number) => number.to_string(),
            Closing::Word(word) => quote(word),
        };
        let headers = self.headers.iter().map(|(header, _)| match header {
            Header::Times(extent) => format!("repeat {extent}:"),
            Header::Until(closing) => {
                format!("repeat until {}:", joined(closing, " ", show))
            }
            Header::UntilEof => "repeat until EOF:".to_owned(),
            Header::OneOf => "one of".to_owned(),
        });
        let tag = self.tag.iter().map(|tag| match tag.parse::<i64>() {
            Ok(number) if number.to_string() == *tag => tag.clone(),
            _ => quote(tag),
        });
        let fields = self
            .fields()
            .map(|it| it.name.text.clone() + &joined(&it.extents, "", |it| format!("[{it}]")));
        f.write_str(&joined(headers.chain(tag).chain(fields), " ", |it| it))
    }
}
