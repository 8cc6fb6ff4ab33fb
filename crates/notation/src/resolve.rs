//! Turns plain clauses into constraints.

use crate::arithmetic::Arithmetic;
use crate::name::{Name, Span};
use crate::outline::{Outline, refuse};
use crate::ratio::Ratio;
use crate::syntax::{Assertion, Clause, Keyword, Link, Scope, Term};
use bouton_format::{
    Among, AnswerRule, Comparator, Comparison, Constant, Constraint, Distinct, DistinctRows, Edges,
    Either, Expr, FormatError, Kind, ListId, Order, ROOT, Rule, Total, Value, VarId,
};

/// Adds the clause's constraints to the outline.
pub(crate) fn resolve(
    outline: &mut Outline,
    clause: &Clause,
    span: &Span,
) -> Result<(), FormatError> {
    for part in parts(clause) {
        let lines = lines_of(outline, &part, span)?;
        for &line in &lines {
            let mut terms = Arithmetic::new(outline, line, span);
            let own = terms.clause(&part)?;
            let all = [terms.needed, own].concat();
            let ties_lines = |it: &Constraint| {
                line.is_some_and(|line| {
                    outline.format.path(it.list, it.within).any(|list| list == line)
                })
            };
            if lines.len() > 1 && all.iter().any(ties_lines) {
                let fix = "give it another name in each line";
                return refuse(
                    span,
                    "a rule on all the rows takes a name that is in one line of a `one of`, or in all",
                    fix,
                );
            }
            outline.constraints.extend(all);
        }
    }
    Ok(())
}

/// The clause in pieces, each of which may be about other lines of a `one of`.
fn parts(clause: &Clause) -> Vec<Clause> {
    match clause {
        Clause::Compare(ways) if ways.len() == 1 => {
            ways[0].iter().map(|link| Clause::Compare(vec![vec![link.clone()]])).collect()
        }
        Clause::Rule(Keyword::Distinct(_) | Keyword::DistinctRows(_) | Keyword::Edges(_), _) => {
            vec![clause.clone()]
        }
        Clause::Rule(keyword, names) => {
            names.iter().map(|name| Clause::Rule(keyword.clone(), vec![name.clone()])).collect()
        }
        _ => vec![clause.clone()],
    }
}

/// The lines of a `one of` that have all the clause's names, or just `None` if it needs no such line.
fn lines_of(
    outline: &mut Outline,
    clause: &Clause,
    span: &Span,
) -> Result<Vec<Option<ListId>>, FormatError> {
    let assertion = Assertion::new(clause.clone(), span);
    let lines = Vec::from_iter(
        (0..outline.format.lists.len()).filter(|&it| outline.format.lists[it].is_alternative()),
    );
    let mut check = |line| {
        let terms = Arithmetic::new(outline, line, span);
        assertion.names().into_iter().try_for_each(|name| terms.variable(name).map(drop))
    };
    let Err(error) = check(None) else { return Ok(vec![None]) };
    let fitting = Vec::from_iter(lines.into_iter().map(Some).filter(|&line| check(line).is_ok()));
    if fitting.is_empty() { Err(error) } else { Ok(fitting) }
}

/// Whole clauses. `arithmetic.rs` has the terms within them.
impl Arithmetic<'_> {
    fn clause(&mut self, clause: &Clause) -> Result<Vec<Constraint>, FormatError> {
        Ok(match clause {
            Clause::Compare(ways) => vec![match &ways[..] {
                [only] => self.link(&only[0])?,
                _ => {
                    let list = self.innermost(ways.iter().flatten().flat_map(Link::sides))?;
                    let ways = ways.iter().map(|links| self.all(links, list));
                    let ways: Vec<_> = ways.collect::<Result<_, _>>()?;
                    if ways.iter().flatten().any(|it| self.guards_an_element(it)) {
                        let cause = "an element must exist, whatever the condition says";
                        let fix = "compare its position instead, as in `a_i = 1 if i = 2`";
                        return refuse(self.span, cause, fix);
                    }
                    self.on_each_row(Rule::Either(Either(ways)), list)
                }
            }],
            Clause::Some(scope, links) => {
                let count = Term::Count(*scope, links.clone());
                vec![self.link(&Link::new(count, Comparator::AtLeast, Term::Number(1)))?]
            }
            Clause::Answer(comparator, other) => {
                self.answer(*comparator, other).map(|()| Vec::new())?
            }
            Clause::Rule(keyword, names) => self.rule(keyword, names)?,
        })
    }

    /// In `n < 2 or a[2] = 1`, the second element would have to exist all the same.
    fn guards_an_element(&self, comparison: &Comparison) -> bool {
        let named = comparison.variables();
        let is_guarded = |(list, index): &(ListId, Expr)| {
            let list = &self.outline.format.lists[*list];
            let (sizes, (_, offset)) = (list.count.variables(), list.count.without_offset());
            let holds_for = |rows: Value| comparison.holds(&|_| rows.checked_sub(offset));
            let is_an_end = *index == Expr::Constant(list.first) || *index == list.last();
            (!is_an_end || holds_for(0) && !holds_for(1))
                && named.iter().any(|id| sizes.contains(id))
                && named.iter().all(|id| sizes.contains(id) || index.variables().contains(id))
        };
        let mut needed = self.needed.iter();
        needed.any(|it| matches!(&it.rule, Rule::Element(it) if it.indices.iter().any(is_guarded)))
    }

    fn all(&mut self, links: &[Link], list: ListId) -> Result<Vec<Comparison>, FormatError> {
        links.iter().map(|link| self.comparison(link, list)).collect()
    }

    fn on_each_row(&self, rule: Rule, list: ListId) -> Constraint {
        Constraint::on_each_row(rule, list, self.span)
    }

    fn on_a_list(&self, rule: Rule, list: ListId, scope: Scope) -> Result<Constraint, FormatError> {
        Ok(Constraint { rule, list, within: self.within(list, scope)?, span: self.span.clone() })
    }

    fn within(&self, list: ListId, scope: Scope) -> Result<ListId, FormatError> {
        if self.outline.dimensions(list).is_empty() {
            let fix = "name an array, or a value within a `repeat`";
            return refuse(self.span, "this rule needs a list, and is given one value", fix);
        }
        Ok(self.outline.around_in_scope(list, scope))
    }

    fn link(&mut self, link: &Link) -> Result<Constraint, FormatError> {
        for link in &link.both_ways() {
            if let Term::Sum(scope, ..) | Term::Count(scope, _) = link.left {
                return self.total(link, scope);
            }
        }
        let list = self.innermost(link.sides())?;
        if let ([Some(a), Some(b)], Comparator::Unequal) =
            (link.sides().map(|it| self.word(it)), link.comparator)
            && a != b
            && [a, b].iter().all(|&id| self.outline.format.variables[id].list == list)
        {
            return Ok(self.on_each_row(Rule::Distinct(Distinct(vec![a, b])), list));
        }
        let comparison = self.comparison(link, list)?;
        Ok(self.on_each_row(Rule::Each(comparison), list))
    }

    fn word(&self, term: &Term) -> Option<VarId> {
        let Term::Known(known) = term else { return None };
        let id = self
            .variable(&known.name)
            .ok()
            .filter(|_| !known.is_letter && known.element.is_empty())?;
        self.outline.format.variables[id].letters().map(|_| id)
    }

    fn total(
        &mut self,
        Link { left, comparator, right }: &Link,
        scope: Scope,
    ) -> Result<Constraint, FormatError> {
        let list = self.innermost([left])?;
        let within = self.within(list, scope)?;
        if !self.outline.format.is_within(within, self.innermost([right])?) {
            let fix = "use a constant, or a value outside its list";
            return refuse(self.span, "a sum can be compared only with one value", fix);
        }
        let comparison = match left {
            Term::Count(_, links) => {
                let [_, bound] = self.sides([&Term::Number(0), right], [within; 2])?;
                Ratio::from(Expr::Holds(self.all(links, list)?)).compared(*comparator, &bound)
            }
            _ => {
                let [term, bound] = self.sides([left.parts()[1], right], [list, within])?;
                term.compared(*comparator, &bound)
            }
        };
        let format = &self.outline.format;
        let differs = |&id: &VarId| !format.is_within(within, format.variables[id].list);
        if comparison.right.variables().iter().any(differs) {
            return refuse(
                self.span,
                "the terms of a sum cannot be divided by values that differ",
                "use --valid",
            );
        }
        self.on_a_list(Rule::Total(Total(comparison)), list, scope)
    }

    fn answer(&mut self, comparator: Comparator, other: &Term) -> Result<(), FormatError> {
        let other = match (other, comparator) {
            (Term::Quoted(text, _), Comparator::Equal | Comparator::Unequal) => {
                Some(Constant::Text(text.trim().to_owned()))
            }
            (Term::Quoted(..), _) => None,
            _ => self.exact_constant(other)?.number().map(Constant::Number),
        };
        let Some(other) = other else {
            let fix = "write such as `answer <= 1e18` or `answer != \"NO\"`";
            return refuse(
                self.span,
                "the answer is compared with a decimal number, or by `=` or `!=` with text",
                fix,
            );
        };
        let rule = AnswerRule { comparator, other, span: self.span.clone() };
        self.outline.format.answer_rules.push(rule);
        Ok(())
    }

    fn rule(&mut self, keyword: &Keyword, names: &[Name]) -> Result<Vec<Constraint>, FormatError> {
        let variables = self.different(names)?;
        let (first, span, format) = (variables[0], self.span, &self.outline.format);
        let (list, kind) = (format.variables[first].list, format.variables[first].kind.clone());
        let is_numeric = matches!(
            keyword,
            Keyword::Prime | Keyword::Permutation | Keyword::Edges(_) | Keyword::Order(_)
        );
        let is_suited = |&id: &VarId| match keyword {
            Keyword::Order(_) => format.variables[id].kind == Kind::Integer,
            _ => !is_numeric || format.variables[id].is_integer(),
        };
        if let Some((name, _)) = names.iter().zip(&variables).find(|(_, id)| !is_suited(id)) {
            return refuse(
                &name.span,
                format!("`{}` is not an integer", name.text),
                "this rule is for --valid",
            );
        } else if !matches!(keyword, Keyword::Distinct(_))
            && variables.iter().any(|&id| format.variables[id].list != list)
        {
            return refuse(
                span,
                "these values are not in one row",
                "read them in one `repeat`, or as arrays of one length",
            );
        }
        Ok(match keyword {
            Keyword::Set(members) if kind == Kind::Integer => vec![self.set(first, members)?],
            Keyword::Set(members) if members.iter().all(|it| !matches!(it, Term::Quoted(..))) => {
                return refuse(
                    span,
                    format!("`{}` is text, not a number", names[0].text),
                    "put the members in quotes",
                );
            }
            Keyword::Alphabet(_) | Keyword::Set(_) | Keyword::Real(_) => Vec::new(),
            Keyword::Prime => {
                vec![self.on_each_row(Rule::Among(Among { variable: first, members: None }), list)]
            }
            Keyword::Permutation => {
                if format.lists[list].is_alternative() {
                    return refuse(
                        span,
                        "not every row has this value",
                        "write `distinct`, and its bounds",
                    );
                }
                let at_most = |left, right| {
                    self.on_each_row(Rule::Each(Comparison::at_most(left, right)), list)
                };
                vec![
                    at_most(Expr::Constant(1), Expr::Variable(first)),
                    at_most(Expr::Variable(first), format.lists[list].count.clone()),
                    self.on_a_list(Rule::Distinct(Distinct(variables)), list, Scope::Each)?,
                ]
            }
            Keyword::Distinct(scope) => vec![self.distinct(variables, *scope)?],
            Keyword::DistinctRows(scope) => {
                vec![self.on_a_list(Rule::DistinctRows(DistinctRows(variables)), list, *scope)?]
            }
            &Keyword::Order(comparator) => {
                vec![self.on_a_list(
                    Rule::Order(Order { variable: first, comparator }),
                    list,
                    Scope::Each,
                )?]
            }
            &Keyword::Edges(kind) => match <[VarId; 2]>::try_from(variables) {
                Ok(_) if format.lists[list].is_alternative() => {
                    return refuse(
                        span,
                        "not every row is an edge",
                        "a graph within a `one of` is for --valid or --gen",
                    );
                }
                Ok(ends) => {
                    vec![self.on_a_list(Rule::Edges(Edges { ends, kind }), list, Scope::Each)?]
                }
                Err(_) => return refuse(span, "an edge has two ends", "name both, as in `(u, v)`"),
            },
        })
    }

    fn different(&self, names: &[Name]) -> Result<Vec<VarId>, FormatError> {
        let mut variables = Vec::new();
        for name in names {
            let id = self.variable(name)?;
            if variables.contains(&id) {
                return refuse(
                    &name.span,
                    format!("`{}` is named twice", name.text),
                    "name it once",
                );
            }
            variables.push(id);
        }
        Ok(variables)
    }

    fn set(&mut self, variable: VarId, written: &[Term]) -> Result<Constraint, FormatError> {
        let (decimals, mut members) =
            (self.outline.format.variables[variable].decimals, Vec::new());
        for member in written {
            let units = member.is_constant().then(|| self.exact_constant(member)).transpose()?;
            let Some(units) = units.and_then(|it| it.units(decimals)) else {
                let fix = "for other values, write comparisons with `or`";
                return refuse(self.span, "a set holds only constants that its name can be", fix);
            };
            members.push(units);
        }
        members.sort_unstable();
        members.dedup();
        let own = &mut self.outline.format.variables[variable];
        own.members.clone_from(&members);
        let list = own.list;
        Ok(self.on_each_row(Rule::Among(Among { variable, members: Some(members) }), list))
    }

    fn distinct(&self, variables: Vec<VarId>, scope: Scope) -> Result<Constraint, FormatError> {
        let outline = &*self.outline;
        let all = Vec::from_iter(variables.iter().map(|&id| &outline.format.variables[id]));
        let is_indexed =
            all.iter().any(|it| matches!(it.kind, Kind::Choice { .. }) || it.decimals > 0);
        if is_indexed
            && all.iter().any(|it| (&it.kind, it.decimals) != (&all[0].kind, all[0].decimals))
        {
            return refuse(
                self.span,
                "these are values of different kinds",
                "give them the same set, or the same decimals",
            );
        }
        let (list, rule) = (all[0].list, Rule::Distinct(Distinct(variables)));
        if all.len() == 1 {
            return self.on_a_list(rule, list, scope);
        }
        let holds_all = |&outer: &ListId| {
            all.iter().all(|it| outline.format.is_within(outline.around(it.list), outer))
        };
        let within = outline.format.outwards(list).find(holds_all).unwrap_or(ROOT);
        let within = if scope == Scope::All { outline.around(within) } else { within };
        Ok(Constraint { rule, list, within, span: self.span.clone() })
    }
}
