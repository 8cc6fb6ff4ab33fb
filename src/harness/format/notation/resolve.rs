//! Turns names into variables, and clauses into constraints.

use super::syntax::{Clause, Link, Name, Span, Term};
use crate::harness::format::error::FormatError;
use crate::harness::format::expr::{Comparator, Comparison, Expr, VarId};
use crate::harness::format::interval::{Interval, Value};
use crate::harness::format::model::{Constraint, Format, Kind, ListId, ROOT, Rule, Variable};

pub(super) fn add_variable(
    format: &mut Format,
    name: &str,
    span: &Span,
    list: ListId,
    kind: Kind,
    stated: Interval,
) -> VarId {
    let id = format.variables.len();
    match kind {
        Kind::Position => format.lists[list].position = Some(id),
        _ => format.lists[list].variables.push(id),
    }
    let (name, span) = (name.to_owned(), span.clone());
    format.variables.push(Variable {
        name,
        label: None,
        span,
        list,
        kind,
        stated,
        range: stated,
        is_size: false,
        is_linked: false,
    });
    id
}

/// The integer or the word that the layout calls by exactly this name.
pub(super) fn find(format: &Format, name: &str) -> Option<VarId> {
    format
        .variables
        .iter()
        .position(|variable| is_named(variable) && variable.name.trim_matches('|') == name)
}

fn is_named(variable: &Variable) -> bool {
    matches!(variable.kind, Kind::Integer | Kind::Word { .. })
}

fn is_word(format: &Format, variable: VarId) -> bool {
    matches!(format.variables[variable].kind, Kind::Word { .. })
}

/// `a_i`, `a_{i,j}` and `a[i]` all mean each value of `a`.
pub(super) fn without_index(name: &str) -> &str {
    match name.split_once('_') {
        Some((stem, index)) if index.chars().all(|character| "ijk_{}, ".contains(character)) => {
            stem
        }
        _ => name,
    }
}

fn look_up(format: &Format, name: &Name) -> Result<VarId, FormatError> {
    let known = || {
        format
            .variables
            .iter()
            .filter(|variable| is_named(variable))
            .map(|variable| variable.name.trim_matches('|'))
    };
    let same_stem = known().find(|known| without_index(known) == without_index(&name.text));
    find(format, &name.text).or_else(|| find(format, same_stem?)).ok_or_else(|| {
        let stem = name.text.split('_').next().unwrap_or_default();
        let like = |known: &&str| known.eq_ignore_ascii_case(stem) || stem.strip_suffix('i') == Some(known);
        let fix = match known().find(like) {
            Some(known) if known == stem => format!("a constraint holds for each value of `{stem}`; for their order, write `increasing {stem}`"),
            Some(known) => format!("the layout has `{known}`, and names are case-sensitive"),
            None if known().next().is_none() => "a length must be read before its list".to_owned(),
            None => format!("the layout so far has {}", known().collect::<Vec<_>>().join(", ")),
        };
        FormatError::new(name.span.clone(), format!("unknown name `{}`", name.text), fix)
    })
}

fn is_position(format: &Format, name: &Name) -> bool {
    name.text == "i" && find(format, "i").is_none()
}

pub(crate) fn constant(expr: &Expr) -> Option<Value> {
    expr.evaluate(&|_| None)
}

/// `i` is the position in `list`.
pub(super) fn expression(
    format: &mut Format,
    term: &Term,
    list: ListId,
    span: &Span,
) -> Result<Expr, FormatError> {
    let expr = match term {
        Term::Number(number) => Expr::Constant(*number),
        Term::Name(name) if is_position(format, name) => {
            if list == ROOT {
                let fix = "leave it out: a bound on an array already holds for each of its values";
                return Err(FormatError::new(
                    name.span.clone(),
                    "`i` is a position, but there is no list here",
                    fix,
                ));
            }
            let known = format.lists[list].position;
            Expr::Variable(known.unwrap_or_else(|| {
                add_variable(format, "i", span, list, Kind::Position, Interval::at_least(1))
            }))
        }
        Term::Name(name) => Expr::Variable(number(format, name)?),
        Term::Bars(inner) => match word(format, inner) {
            Some(word) => Expr::Variable(word),
            None => Expr::Absolute(Box::new(expression(format, inner, list, span)?)),
        },
        Term::Binary(operator, operands) => {
            let [a, b] = &**operands;
            Expr::Binary(
                *operator,
                Box::new([expression(format, a, list, span)?, expression(format, b, list, span)?]),
            )
        }
    };
    if !term.is_constant() {
        return Ok(expr);
    }
    let fix = "for a number of many digits, use a word: `s in \"0-9\"`";
    constant(&expr).map(Expr::Constant).ok_or_else(|| {
        FormatError::new(span.clone(), "a constant here is too large, or divides by 0", fix)
    })
}

fn word(format: &Format, term: &Term) -> Option<VarId> {
    let Term::Name(name) = term else { return None };
    look_up(format, name).ok().filter(|&id| is_word(format, id))
}

fn number(format: &Format, name: &Name) -> Result<VarId, FormatError> {
    let (id, text) = (look_up(format, name)?, &name.text);
    if is_word(format, id) {
        return Err(FormatError::new(
            name.span.clone(),
            format!("`{text}` is a word, not a number"),
            format!("its length is `|{text}|`"),
        ));
    }
    Ok(id)
}

fn names_in<'a>(term: &'a Term, names: &mut Vec<&'a Name>) {
    match term {
        Term::Number(_) => {}
        Term::Name(name) => names.push(name),
        Term::Bars(inner) => names_in(inner, names),
        Term::Binary(_, operands) => operands.iter().for_each(|operand| names_in(operand, names)),
    }
}

/// The innermost list of those that the terms speak of. All the others must be around it.
fn innermost<'a>(
    format: &Format,
    terms: impl IntoIterator<Item = &'a Term>,
) -> Result<ListId, FormatError> {
    let mut names = Vec::new();
    terms.into_iter().for_each(|term| names_in(term, &mut names));
    let mut innermost = ROOT;
    for name in names.into_iter().filter(|name| !is_position(format, name)) {
        let list = format.variables[look_up(format, name)?].list;
        if format.is_within(list, innermost) {
            innermost = list;
        } else if !format.is_within(innermost, list) {
            let cause = format!("`{}` is in a list of another length", name.text);
            return Err(FormatError::new(
                name.span.clone(),
                cause,
                "only values in one row, or in arrays of one length, can be compared",
            ));
        }
    }
    Ok(innermost)
}

fn comparison(
    format: &mut Format,
    (left, comparator, right): &Link,
    list: ListId,
    span: &Span,
) -> Result<Comparison, FormatError> {
    let (left, right) =
        (expression(format, &left.term, list, span)?, expression(format, &right.term, list, span)?);
    Ok(Comparison { left, comparator: *comparator, right })
}

pub(super) fn constraints(
    format: &mut Format,
    clause: &Clause,
    span: &Span,
) -> Result<Vec<Constraint>, FormatError> {
    let rules = match clause {
        Clause::Each(links) => {
            links.iter().map(|link| each_or_sum(format, link, span)).collect::<Result<_, _>>()?
        }
        Clause::Some(links) => {
            if links.iter().any(|(left, _, right)| left.is_sum || right.is_sum) {
                return Err(FormatError::new(
                    span.clone(),
                    "`some` cannot take a `sum`",
                    "put each on a line of its own",
                ));
            }
            let list = innermost(
                format,
                links.iter().flat_map(|(left, _, right)| [&left.term, &right.term]),
            )?;
            let all = links
                .iter()
                .map(|link| comparison(format, link, list, span))
                .collect::<Result<_, _>>()?;
            vec![(Rule::Some(all), a_list(list, span)?)]
        }
        Clause::Alphabet(names, _) => names
            .iter()
            .try_for_each(|name| look_up(format, name).map(drop))
            .map(|()| Vec::new())?,
        Clause::Distinct(names) => {
            let variables = different_names(format, names, look_up)?;
            let lists: Vec<ListId> =
                variables.iter().map(|&id| format.variables[id].list).collect();
            let holds_all = |&outer: &ListId| {
                lists.iter().all(|&list| format.is_within(format.lists[list].parent, outer))
            };
            let within = format.outwards(lists[0]).find(holds_all).unwrap_or(ROOT);
            let list = if let [only] = lists[..] { a_list(only, span)? } else { lists[0] };
            vec![(Rule::Distinct { variables, within }, list)]
        }
        Clause::DistinctRows(names) => {
            let variables = different_names(format, names, look_up)?;
            let list = one_list(format, &variables, span)?;
            vec![(Rule::DistinctRows(variables), list)]
        }
        Clause::Ascending { names, strictly } => {
            let rule = |variable| {
                Ok((
                    Rule::Ascending { variable, step: (*strictly).into() },
                    one_list(format, &[variable], span)?,
                ))
            };
            different_names(format, names, number)?
                .into_iter()
                .map(rule)
                .collect::<Result<_, FormatError>>()?
        }
        Clause::Edges { names, is_tree } => {
            let Ok(ends) = <[VarId; 2]>::try_from(different_names(format, names, number)?) else {
                return Err(FormatError::new(
                    span.clone(),
                    "an edge has two ends",
                    "name both, as in `(u, v)`",
                ));
            };
            vec![(Rule::Edges { ends, is_tree: *is_tree }, one_list(format, &ends, span)?)]
        }
    };
    Ok(rules
        .into_iter()
        .map(|(rule, list)| Constraint { rule, list, span: span.clone() })
        .collect())
}

fn each_or_sum(
    format: &mut Format,
    link: &Link,
    span: &Span,
) -> Result<(Rule, ListId), FormatError> {
    let (left, comparator, right) = link;
    if right.is_sum && !left.is_sum {
        return each_or_sum(format, &(right.clone(), comparator.flipped(), left.clone()), span);
    }
    let list = innermost(format, [&left.term, &right.term])?;
    if left.is_sum {
        let (summed, parent) =
            (a_list(innermost(format, [&left.term])?, span)?, format.lists[list].parent);
        if right.is_sum || summed != list || innermost(format, [&right.term])? == list {
            return Err(FormatError::new(
                span.clone(),
                "a sum can be compared only with one value",
                "use a constant, or a value outside its list",
            ));
        }
        let (left, right) = (
            expression(format, &left.term, list, span)?,
            expression(format, &right.term, parent, span)?,
        );
        return Ok((Rule::Sum(Comparison { left, comparator: *comparator, right }), list));
    }
    match (word(format, &left.term), comparator, word(format, &right.term)) {
        (Some(a), Comparator::Unequal, Some(b))
            if a != b && format.variables[a].list == format.variables[b].list =>
        {
            Ok((Rule::Distinct { variables: vec![a, b], within: list }, list))
        }
        _ => Ok((Rule::Each(comparison(format, link, list, span)?), list)),
    }
}

fn different_names(
    format: &Format,
    names: &[Name],
    look_up: fn(&Format, &Name) -> Result<VarId, FormatError>,
) -> Result<Vec<VarId>, FormatError> {
    let mut variables = Vec::new();
    for name in names {
        let id = look_up(format, name)?;
        if variables.contains(&id) {
            return Err(FormatError::new(
                name.span.clone(),
                format!("`{}` is named twice", name.text),
                "name it once",
            ));
        }
        variables.push(id);
    }
    Ok(variables)
}

fn one_list(format: &Format, variables: &[VarId], span: &Span) -> Result<ListId, FormatError> {
    let list = format.variables[variables[0]].list;
    if variables.iter().any(|&id| format.variables[id].list != list) {
        return Err(FormatError::new(
            span.clone(),
            "these values are not in one row",
            "read them in one `repeat`, or as arrays of one length",
        ));
    }
    a_list(list, span)
}

fn a_list(list: ListId, span: &Span) -> Result<ListId, FormatError> {
    let fix = "name an array, or a value within a `repeat`";
    if list == ROOT {
        Err(FormatError::new(span.clone(), "this rule needs a list, and is given one value", fix))
    } else {
        Ok(list)
    }
}
