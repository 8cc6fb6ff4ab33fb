//! Prints a format in plain notation, so that it reads back with the same meaning.

use crate::name::{Span, is_usual_index};
use crate::outline::Outline;
use crate::syntax::{
    Assertion, Clause, Extent, Header, Keyword, Known, LayoutLine, Link, Scope, Term,
};
use crate::warnings::as_a_power;
use bouton_format::{Comparator, GraphKind, Operator};
use std::fmt::{self, Display, Formatter};

pub(crate) fn print(
    outline: &Outline,
    layout: &[LayoutLine],
    clauses: &[(Clause, Span)],
) -> String {
    let (mut lines, mut indents) = (Vec::new(), Vec::new());
    for line in layout {
        indents.retain(|&outer| outer < line.indent);
        lines.push(format!("{}{line}", "  ".repeat(indents.len())));
        indents.push(line.indent);
    }
    let is_free =
        |it: &String| !outline.has(it) && (is_usual_index(it) || !outline.has(&it.to_uppercase()));
    let letters = Vec::from_iter(('i'..='z').chain('a'..'i').map(String::from).filter(is_free));
    for (clause, span) in clauses {
        lines.extend(Printer::of(&Assertion::new(clause.clone(), span), &letters).clause(clause));
    }
    lines.into_iter().map(|line| line + "\n").collect()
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

fn word(scope: Scope) -> &'static str {
    match scope {
        Scope::Unsaid => "",
        Scope::Each => "each ",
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
    /// The letters for positions, from the innermost list outwards.
    letters: &'a [String],
    /// The depth of that list.
    depth: usize,
    /// Whether each name needs its subscripts, to show which list a letter runs over.
    shows_rows: bool,
}

impl<'a> Printer<'a> {
    fn of(assertion: &Assertion, letters: &'a [String]) -> Self {
        let (mut depths, mut positions) = (Vec::new(), Vec::new());
        for part in assertion.parts() {
            match part {
                Term::Known(known) => depths.push(known.depth),
                Term::Position(depth) => positions.push(*depth),
                _ => {}
            }
        }
        let depth = depths.into_iter().max().unwrap_or(0);
        let has_i = letters.first().is_some_and(|first| first == "i");
        Self { letters, depth, shows_rows: positions.iter().any(|&it| it != depth || !has_i) }
    }

    fn letter(&self, depth: usize) -> &str {
        self.letters.get(self.depth.saturating_sub(depth)).map_or("i", String::as_str)
    }

    fn clause(&self, clause: &Clause) -> Vec<String> {
        let all = |links: &Vec<Link>| self.chains(links).join(" and ");
        match clause {
            Clause::Compare(ways) if ways.len() == 1 => self.chains(&ways[0]),
            Clause::Compare(ways) => vec![joined(ways, " or ", all)],
            Clause::Some(scope, links) => match &self.chains(links)[..] {
                [chain] => vec![format!("some {}{chain}", word(*scope))],
                _ => vec![format!("count({}{}) >= 1", word(Scope::Each.max(*scope)), all(links))],
            },
            Clause::Answer(comparator, other) => {
                vec![format!("answer {} {other}", sign(*comparator))]
            }
            Clause::Rule(keyword, names) => {
                self.rule(keyword, &Vec::from_iter(names.iter().map(|it| &*it.text)))
            }
        }
    }

    fn rule(&self, keyword: &Keyword, names: &[&str]) -> Vec<String> {
        let (listed, i) = (names.join(", "), self.letter(0));
        let each = |line: &dyn Fn(&str) -> String| names.iter().map(|name| line(name)).collect();
        match keyword {
            Keyword::Alphabet(letters) => each(&|name| format!("{name} in \"{letters}\"")),
            Keyword::Set(members) => {
                each(&|name| format!("{name} in {{{}}}", joined(members, ", ", Term::to_string)))
            }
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
            Keyword::Distinct(scope) => vec![format!("distinct {}{listed}", word(*scope))],
            Keyword::DistinctRows(scope) => vec![format!("distinct {}({listed})", word(*scope))],
            Keyword::Edges(GraphKind::Simple) => vec![format!("graph ({listed})")],
            Keyword::Edges(GraphKind::Tree) => vec![format!("tree ({listed})")],
            Keyword::Edges(GraphKind::Connected) => vec![format!("connected ({listed})")],
            Keyword::Edges(GraphKind::Acyclic) => vec![format!("dag ({listed})")],
        }
    }

    /// Joins each link to a later one that starts as it ends, and runs the same way.
    fn chains(&self, links: &[Link]) -> Vec<String> {
        let show =
            |link: &Link| (link.sides().map(|it| self.term(it, Binding::Sum)), link.comparator);
        let (mut left, mut chains) = (Vec::from_iter(links.iter().map(show)), Vec::new());
        while !left.is_empty() {
            let ([first, mut last], comparator) = left.remove(0);
            let mut chain = format!("{first} {} {last}", sign(comparator));
            while let Some(next) = left
                .iter()
                .position(|([start, _], it)| *start == last && it.ascends() == comparator.ascends())
            {
                let ([_, end], comparator) = left.remove(next);
                chain += &format!(" {} {end}", sign(comparator));
                last = end;
            }
            chains.push(chain);
        }
        chains
    }

    /// In brackets, if it binds less than its place needs.
    fn term(&self, term: &Term, needed: Binding) -> String {
        let loose = |term: &Term| self.term(term, Binding::Sum);
        let (text, binding) = match term {
            Term::Number(number) if as_a_power(*number).is_some() => {
                (format!("({number})"), Binding::Atom)
            }
            Term::Number(number) | Term::Flattened(number, _) => {
                (number.to_string(), if *number < 0 { Binding::Negation } else { Binding::Atom })
            }
            Term::Binary(operator, both) => self.binary(*operator, both),
            Term::Sum(scope, inner, ..) => {
                let scope = if *scope == Scope::All { word(*scope) } else { "" };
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
                format!("count({}{})", word(*scope), self.chains(links).join(" and ")),
                Binding::Sum,
            ),
            Term::Decimal(number) => (number.to_string(), Binding::Atom),
            Term::Quoted(text, _) => (format!("\"{text}\""), Binding::Atom),
            Term::Bars(inner) => (format!("|{}|", loose(inner)), Binding::Atom),
            Term::Fraction(both) => {
                (format!("fraction({})", joined(&**both, ", ", loose)), Binding::Atom)
            }
            Term::Floor(both) => {
                (format!("⌊{}⌋", self.binary(Operator::Divide, both).0), Binding::Atom)
            }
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
        let (terms, factors) =
            ([Binding::Sum, Binding::Product], [Binding::Product, Binding::Negation]);
        match operator {
            Operator::Subtract if matches!(a, Term::Number(0)) => {
                (format!("-{}", self.term(b, Binding::Negation)), Binding::Negation)
            }
            Operator::Add => infix(" + ", terms, Binding::Sum),
            Operator::Subtract => infix(" - ", terms, Binding::Sum),
            Operator::Multiply => infix(" * ", factors, Binding::Product),
            Operator::Divide => infix(" / ", factors, Binding::Product),
            Operator::Remainder => infix(" % ", factors, Binding::Product),
            Operator::Power => infix("^", [Binding::Atom, Binding::Negation], Binding::Power),
            Operator::Min => call("min"),
            Operator::Max => call("max"),
            Operator::Gcd => call("gcd"),
        }
    }

    fn known(&self, Known { name, depth, element, is_letter }: &Known) -> String {
        let shown =
            if self.shows_rows { *depth } else { usize::from(*is_letter && element.is_empty()) };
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
        let headers = self.headers.iter().map(|(header, _)| match header {
            Header::Times(extent) => format!("repeat {extent}:"),
            Header::Until(closing) => {
                format!("repeat until {}:", joined(closing, " ", ToString::to_string))
            }
            Header::UntilEof => "repeat until EOF:".to_owned(),
            Header::OneOf => "one of".to_owned(),
        });
        let tag = self.tag.iter().map(|tag| match tag.parse::<i64>() {
            Ok(number) if number.to_string() == *tag => tag.clone(),
            _ => format!("\"{tag}\""),
        });
        let fields = self
            .fields()
            .map(|it| it.name.text.clone() + &joined(&it.extents, "", |it| format!("[{it}]")));
        f.write_str(&joined(headers.chain(tag).chain(fields), " ", |it| it))
    }
}
