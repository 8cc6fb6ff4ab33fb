//! Turns plain terms into expressions on integers.

use crate::name::{Name, Span};
use crate::outline::{Outline, refuse};
use crate::ratio::{ONE, Ratio, apply, times};
use crate::syntax::{Known, Link, Term};
use bouton_format::{
    Comparator, Comparison, Constraint, Element, Expr, FormatError, Interval, Kind, ListId,
    Operator, ROOT, Rule, Value, VarId,
};

pub(crate) struct Arithmetic<'a> {
    pub(crate) outline: &'a mut Outline,
    /// The line of a `one of` whose variables the names stand for.
    line: Option<ListId>,
    pub(crate) span: &'a Span,
    /// What the terms so far need: their elements, and that every denominator is positive.
    pub(crate) needed: Vec<Constraint>,
}

impl<'a> Arithmetic<'a> {
    pub(crate) fn new(outline: &'a mut Outline, line: Option<ListId>, span: &'a Span) -> Self {
        Self { outline, line, span, needed: Vec::new() }
    }

    pub(crate) fn variable(&self, name: &Name) -> Result<VarId, FormatError> {
        let Outline { format, entries, .. } = &*self.outline;
        let mut named =
            entries.iter().filter(|entry| entry.name.text == name.text).map(|entry| entry.variable);
        let is_in_reach = |&id: &VarId| {
            self.outline
                .alternative(format.variables[id].list)
                .is_none_or(|it| Some(it) == self.line)
        };
        named.find(is_in_reach).ok_or_else(|| {
            let cause = format!("`{}` is in another line of a `one of`", name.text);
            FormatError::new(name.span.clone(), cause, "only values in one line can be compared")
        })
    }

    /// The variable that holds the values that it mentions.
    fn holder(&self, known: &Known) -> Result<VarId, FormatError> {
        let id = self.variable(&known.name)?;
        Ok(self.outline.format.variables[id].letters().filter(|_| known.is_letter).unwrap_or(id))
    }

    /// The list in each row of which it has one value.
    fn home(&self, known: &Known) -> Result<ListId, FormatError> {
        let format = &self.outline.format;
        let mut lists = format.outwards(format.variables[self.holder(known)?].list);
        if lists.by_ref().take(known.element.len()).any(|list| format.lists[list].is_alternative())
        {
            return refuse(
                &known.name.span,
                "not every row has this value",
                "compare its position, as in `i != 1 or x = 0`",
            );
        }
        Ok(lists.next().unwrap_or(ROOT))
    }

    /// The innermost list of those that the terms speak of. All the others must be around it.
    pub(crate) fn innermost<'t>(
        &self,
        terms: impl IntoIterator<Item = &'t Term>,
    ) -> Result<ListId, FormatError> {
        let (format, mut innermost) = (&self.outline.format, ROOT);
        for part in terms.into_iter().flat_map(Term::parts) {
            let Term::Known(known) = part else { continue };
            let list = self.home(known)?;
            if format.is_within(list, innermost) {
                innermost = list;
            } else if !format.is_within(innermost, list) {
                let cause = format!("`{}` is in a list of another length", known.name.text);
                return refuse(
                    &known.name.span,
                    cause,
                    "only values in one row, or in arrays of one length, can be compared",
                );
            }
        }
        Ok(innermost)
    }

    pub(crate) fn length(&mut self, term: &Term, parent: ListId) -> Result<Expr, FormatError> {
        let count = self.integer(term, parent)?;
        if self.needed.is_empty() {
            return Ok(count);
        }
        refuse(
            self.span,
            "a length cannot be an element of a list",
            "read that value under a name of its own",
        )
    }

    fn integer(&mut self, term: &Term, list: ListId) -> Result<Expr, FormatError> {
        match self.ratio(term, list)? {
            Ratio { top, bottom: ONE } => Ok(top),
            _ => refuse(
                self.span,
                "a length, an index, an exponent and `%` take only integers",
                "take the decimals out of it",
            ),
        }
    }

    /// The two sides of a link, which may be in different lists.
    pub(crate) fn sides(
        &mut self,
        link: [&Term; 2],
        lists: [ListId; 2],
    ) -> Result<[Ratio; 2], FormatError> {
        let is_real = link.iter().flat_map(|it| it.names()).any(|it| self.outline.is_real(it));
        let sides = [self.ratio(link[0], lists[0])?, self.ratio(link[1], lists[1])?];
        let has_a_point = |(term, value): (&&Term, &Ratio)| {
            let parts = term.parts();
            // 2.5 * 10^5 is an integer, but 1.0 is not meant as one.
            let is_scaled =
                parts.iter().any(|it| matches!(it, Term::Binary(Operator::Multiply, _)))
                    && value.bottom == ONE;
            term.is_constant()
                && parts.iter().any(|it| matches!(it, Term::Decimal(_)))
                && !is_scaled
        };
        if !is_real && link.iter().zip(&sides).any(has_a_point) {
            let name = link.iter().flat_map(|it| it.names()).next().map_or("x", |name| &name.text);
            let fix = format!("add a line such as `real {name} with 3 decimals`");
            return refuse(self.span, "this bound has a point, but its value is an integer", fix);
        }
        Ok(sides)
    }

    pub(crate) fn exact_constant(&mut self, term: &Term) -> Result<Ratio, FormatError> {
        self.ratio(&term.exact(), ROOT)
    }

    pub(crate) fn comparison(
        &mut self,
        link: &Link,
        list: ListId,
    ) -> Result<Comparison, FormatError> {
        if let Some(comparison) = self.of_words(link, list)? {
            return Ok(comparison);
        } else if let Some(comparison) = self.of_words(&link.flipped(), list)? {
            return Ok(comparison);
        }
        let [left, right] = self.sides(link.sides(), [list; 2])?;
        Ok(left.compared(link.comparator, &right))
    }

    /// What a letter, or a word of a set, can be. Its value is an index into these.
    fn spellings(&self, term: &Term) -> Option<Vec<String>> {
        let Term::Known(known) = term else { return None };
        match &self.outline.format.variables[self.holder(known).ok()?].kind {
            Kind::Letter { alphabet } => {
                Some(alphabet.iter().map(|&it| char::from(it).into()).collect())
            }
            Kind::Choice { words, .. } => Some(words.clone()),
            _ => None,
        }
    }

    fn of_words(&mut self, link: &Link, list: ListId) -> Result<Option<Comparison>, FormatError> {
        let (Term::Known(known), Some(spellings)) = (&link.left, self.spellings(&link.left)) else {
            return Ok(None);
        };
        let name = &known.name.text;
        let right = match &link.right {
            Term::Quoted(word, span) => match spellings.iter().position(|it| it == word) {
                Some(index) => Some(Expr::Constant(index as Value)),
                None => {
                    return refuse(
                        span,
                        format!(
                            "this is not one of the {} of `{name}`",
                            if known.is_letter { "letters" } else { "words" }
                        ),
                        format!("they are {}", spellings.join(" ")),
                    );
                }
            },
            other @ Term::Known(known) if self.spellings(other) == Some(spellings) => {
                Some(Expr::Variable(self.mention(known, list)?))
            }
            _ => None,
        };
        let Some(right) =
            right.filter(|_| matches!(link.comparator, Comparator::Equal | Comparator::Unequal))
        else {
            let fix = "compare it by `=` or `!=`, with quoted text or with a name that has the same letters or words";
            return refuse(&known.name.span, format!("`{name}` is text here, not a number"), fix);
        };
        Ok(Some(Comparison {
            left: Expr::Variable(self.mention(known, list)?),
            comparator: link.comparator,
            right,
        }))
    }

    /// Its variable. An element gets one of its own.
    fn mention(&mut self, known: &Known, list: ListId) -> Result<VarId, FormatError> {
        let (of, within) = (self.holder(known)?, self.home(known)?);
        if known.element.is_empty() {
            return Ok(of);
        } else if !self.outline.format.is_within(within, self.innermost(&known.element)?) {
            let fix = "an index is a constant, or a value outside the list; any other rule is for --valid";
            return refuse(&known.name.span, "this index differs from row to row", fix);
        }
        let own = self.outline.format.variables[of].list;
        let lists = Vec::from_iter(self.outline.format.path(own, within)).into_iter().rev();
        let indices = lists
            .zip(&known.element)
            .map(|(indexed, index)| Ok((indexed, self.integer(index, list)?)));
        let indices = indices.collect::<Result<Vec<_>, FormatError>>()?;
        let copied = |constraint: &Constraint| match &constraint.rule {
            Rule::Element(it) if (it.of, &it.indices) == (of, &indices) => Some(it.copy),
            _ => None,
        };
        if let Some(copy) = self.outline.constraints.iter().chain(&self.needed).find_map(copied) {
            return Ok(copy);
        }
        let copy = self.outline.add_variable(&known.name, within, Kind::Element, Interval::ALL);
        let rule = Rule::Element(Element { copy, of, indices });
        self.needed.push(Constraint { rule, list: own, within, span: self.span.clone() });
        Ok(copy)
    }

    fn ratio(&mut self, term: &Term, list: ListId) -> Result<Ratio, FormatError> {
        let over_ten_to =
            |top, decimals| Ratio { top, bottom: Expr::Constant(Value::pow(10, decimals)) };
        let ratio = match term {
            Term::Number(number) | Term::Flattened(number, _) => Expr::Constant(*number).into(),
            Term::Decimal(number) => over_ten_to(Expr::Constant(number.units), number.decimals),
            Term::Position(depth) => Expr::Variable(self.position(*depth, list)?).into(),
            Term::Known(known) => {
                let Known { name: Name { text, span }, .. } = known;
                let variable = &self.outline.format.variables[self.holder(known)?];
                match (&variable.kind, variable.decimals) {
                    (Kind::Integer, decimals) => {
                        over_ten_to(Expr::Variable(self.mention(known, list)?), decimals)
                    }
                    (Kind::Word { .. }, _) => {
                        let fix = format!(
                            "its length is `|{text}|`, and its first letter `{text}[1]`, or `{text}[i][1]` in row i"
                        );
                        return refuse(span, format!("`{text}` is a word, not a number"), fix);
                    }
                    _ => {
                        return refuse(
                            span,
                            format!("`{text}` is text here, not a number"),
                            format!(
                                "compare it with quoted text; a word of many letters needs an alphabet, as in `{text} in \"LR\"`"
                            ),
                        );
                    }
                }
            }
            Term::Bars(inner) => match &**inner {
                Term::Known(known)
                    if self.outline.format.variables[self.holder(known)?].letters().is_some() =>
                {
                    Expr::Variable(self.mention(known, list)?).into()
                }
                _ => {
                    let Ratio { top, bottom } = self.ratio(inner, list)?;
                    let top = Expr::Absolute(Box::new(top));
                    Ratio { top: top.constant().map_or(top, Expr::Constant), bottom }
                }
            },
            Term::Fraction(both) => self.fraction(both, list)?,
            Term::Floor(both) => self.binary(Operator::Divide, both, list)?,
            Term::Binary(operator, both) => self.binary(*operator, both, list)?,
            Term::Quoted(_, span) => {
                return refuse(
                    span,
                    "quoted text is compared only with a letter, or with a word of a set",
                    "add a line such as `s in \"a-z\"` or `c in {\"YES\", \"NO\"}`",
                );
            }
            Term::Sum(..) | Term::Count(..) => {
                return refuse(
                    self.span,
                    "a `sum` or a `count` must be a whole side of a comparison, with no `or`",
                    "put it on a line of its own",
                );
            }
            Term::Name(_) | Term::Row { .. } | Term::Dots => {
                return refuse(
                    self.span,
                    "these dots or brackets do not stand for one list",
                    "write a rule such as `sum a <= 9`, `increasing a` or `distinct (x, y)`",
                );
            }
        };
        let ratio = ratio.reduced();
        if term.is_constant()
            && ratio.top.constant().zip(ratio.bottom.constant().filter(|&it| it > 0)).is_none()
        {
            let fix = "for a number of many digits, use a word: `s in \"0-9\"`";
            return refuse(self.span, "a constant here is too large, or divides by 0", fix);
        }
        Ok(ratio)
    }

    fn position(&mut self, depth: usize, list: ListId) -> Result<VarId, FormatError> {
        let Some(&list) = self.outline.dimensions(list).get(depth - 1) else {
            return refuse(
                self.span,
                "this position is in no list around these values",
                "leave it out",
            );
        };
        let own = &self.outline.format.lists[list];
        let (known, indices) = (own.position, Interval::at_least(own.first));
        Ok(known.unwrap_or_else(|| {
            self.outline.add_variable(&Name::new("i", self.span), list, Kind::Position, indices)
        }))
    }

    fn fraction(&mut self, both: &[Term; 2], list: ListId) -> Result<Ratio, FormatError> {
        let [top, bottom, _] = self.ratio(&both[0], list)?.aligned(&self.ratio(&both[1], list)?);
        if bottom.constant().is_none() {
            let rule = Rule::Each(Comparison {
                left: bottom.clone(),
                comparator: Comparator::AtLeast,
                right: ONE,
            });
            self.needed.push(Constraint::on_each_row(rule, list, self.span));
        }
        Ok(Ratio { top, bottom })
    }

    fn binary(
        &mut self,
        operator: Operator,
        both: &[Term; 2],
        list: ListId,
    ) -> Result<Ratio, FormatError> {
        if let Operator::Remainder | Operator::Gcd = operator {
            return Ok(apply(
                operator,
                &self.integer(&both[0], list)?,
                &self.integer(&both[1], list)?,
            )
            .into());
        }
        let a = self.ratio(&both[0], list)?;
        if operator == Operator::Power {
            let exponent = self.integer(&both[1], list)?;
            let power = |base: &Expr, exponent| {
                if *base == ONE { ONE } else { apply(operator, base, exponent) }
            };
            return Ok(match exponent.constant().and_then(Value::checked_neg) {
                Some(negated @ 1..) if both[0].is_constant() => {
                    let exponent = Expr::Constant(negated);
                    Ratio { top: power(&a.bottom, &exponent), bottom: power(&a.top, &exponent) }
                }
                _ => Ratio {
                    top: apply(operator, &a.top, &exponent),
                    bottom: power(&a.bottom, &exponent),
                },
            });
        }
        let b = self.ratio(&both[1], list)?;
        let [left, right, bottom] = a.aligned(&b);
        Ok(match operator {
            Operator::Multiply => {
                Ratio { top: apply(operator, &a.top, &b.top), bottom: times(&a.bottom, &b.bottom) }
            }
            Operator::Divide => apply(operator, &left, &right).into(),
            _ => Ratio { top: apply(operator, &left, &right), bottom },
        })
    }
}
