//! A chain of comparisons, such as `1 <= u, v <= n` or `a_1 < a_2 < ... < a_n`.

use super::term::operand;
use super::{OPEN, Parsed, Text, comma, indexed_name, keyword, spaces, subscript, symbol};
use crate::name::{Name, Span};
use crate::syntax::{Link, Operand, Term};
use bouton_format::{Comparator, Value};
use winnow::Parser;
use winnow::ascii::digit1;
use winnow::combinator::{alt, cut_err, fail, not, opt, peek, preceded, separated};
use winnow::stream::{Location, Stream};

/// A spelling comes before any other that starts it.
const COMPARATORS: [(&[&str], Comparator); 6] = [
    (&["<="], Comparator::AtMost),
    (&[">="], Comparator::AtLeast),
    (&["!="], Comparator::Unequal),
    (&["==", "="], Comparator::Equal),
    (&["<"], Comparator::Less),
    (&[">"], Comparator::Greater),
];
/// The index that dots run over. It is no letter that anyone writes.
pub(crate) const RUNNING_INDEX: &str = "ı";

#[derive(Default)]
pub(super) struct Chain {
    pub(super) links: Vec<Link>,
    /// The rows that dots in it run over.
    pub(super) range: Vec<Link>,
    pub(super) operands: Vec<Operand>,
}

impl Operand {
    fn shares_a_name(&self, other: &Self) -> bool {
        let is_in_the_other =
            |own: &Name| other.term.names().any(|it| it.general().text == own.general().text);
        self.term.names().any(is_in_the_other)
    }
}

pub(super) fn comparator(input: &mut Text) -> Parsed<Comparator> {
    not(symbol(&["=>"])).parse_next(input)?;
    for (spellings, comparator) in COMPARATORS {
        if opt(symbol(spellings)).parse_next(input)?.is_some() {
            return Ok(comparator);
        }
    }
    fail(input)
}

/// Chains with `and` or commas between them.
pub(super) fn links(input: &mut Text) -> Parsed<Vec<Link>> {
    let chain = chain.verify_map(|chain| chain.range.is_empty().then_some(chain.links));
    let all: Vec<Vec<Link>> =
        separated(1.., chain, alt((comma, keyword("and")))).parse_next(input)?;
    Ok(all.concat())
}

pub(super) fn chain(input: &mut Text) -> Parsed<Chain> {
    let (start, offset) = (input.checkpoint(), input.current_token_start());
    let mut operands = Vec::new();
    group(input, Some(Comparator::Equal), &mut operands)?;
    peek(comparator).context("a comparison").parse_next(input)?;
    while let Some(comparator) = opt(comparator).parse_next(input)? {
        cut_err(|input: &mut Text| group(input, Some(comparator), &mut operands))
            .parse_next(input)?;
    }
    if let Some(end) = end_before_a_repeat(&operands) {
        input.reset(&start);
        input.next_slice(operands[end].at - offset);
        operands.truncate(end);
    }
    Ok(link_up(operands))
}

/// Operands that share their comparisons. A comma with a constant on either side ends the group.
fn group(
    input: &mut Text,
    comparator: Option<Comparator>,
    operands: &mut Vec<Operand>,
) -> Parsed<()> {
    let first = operand(input)?;
    let takes_more = !first.is_constant();
    operands.push(Operand { term: first, comparator, at: 0 });
    while takes_more && spaces(input).is_ok() {
        let (at, shared) = (input.current_token_start(), operand.verify(|it| !it.is_constant()));
        match opt(preceded((comma, not(starts_a_clause)), shared)).parse_next(input)? {
            Some(term) => operands.push(Operand { term, comparator: None, at }),
            None => break,
        }
    }
    Ok(())
}

fn starts_a_clause(input: &mut Text) -> Parsed<()> {
    let rule =
        alt((keyword("distinct"), keyword("increasing"), keyword("sorted"), keyword("some")));
    let row = |input: &mut Text| group(input, None, &mut Vec::new());
    let graph = alt((keyword("tree"), keyword("graph"), keyword("connected"), keyword("dag")));
    alt((
        rule,
        (keyword("and"), spaces, digit1).void(),
        (graph, symbol(OPEN), indexed_name, comma).void(),
        (symbol(OPEN), row, comparator).void(),
        // As in `n in {1, 2}` and `prime p`.
        (
            indexed_name,
            not(alt((keyword("and"), keyword("or"), keyword("if"), keyword("for")))),
            indexed_name,
        )
            .verify(|(first, (), _)| !first.text.eq_ignore_ascii_case("sum"))
            .void(),
    ))
    .parse_next(input)
}

/// The operands after a comma that stands between two comparisons, so that it could end a constraint.
pub(crate) fn after_inner_commas(operands: &[Operand]) -> impl DoubleEndedIterator<Item = usize> {
    let has_comparison = |part: &[Operand]| part.iter().any(|it| it.comparator.is_some());
    (1..operands.len()).filter(move |&index| {
        operands[index].comparator.is_none()
            && has_comparison(&operands[1..index])
            && has_comparison(&operands[index..])
    })
}

/// `1 <= u, v <= n, u != v` is two constraints, since as one chain it would name `u` twice.
fn end_before_a_repeat(operands: &[Operand]) -> Option<usize> {
    let bound = related_bound(operands);
    (0..operands.len()).filter(|&it| Some(it) != bound).find_map(|later| {
        let earlier = (0..later).rfind(|&it| operands[it].shares_a_name(&operands[later]))?;
        if earlier > 0 && is_bounded_with_its_names(operands, later) {
            None
        } else if later == earlier + 1 && operands[later].comparator.is_some() {
            comma_beside_two_rows(operands, earlier)
        } else {
            comma_between(operands, earlier, later)
        }
    })
}

/// As `a + b` is in `-9 <= a, b, a + b <= 9`.
fn is_bounded_with_its_names(operands: &[Operand], index: usize) -> bool {
    let way_after = |index: usize| {
        operands[index + 1..].iter().find_map(|it| it.comparator).map(Comparator::ascends)
    };
    let names = Vec::from_iter(operands[index].term.names().map(|it| it.general().text));
    let stands_before = |name: &String| {
        let is_it = |it: &Operand| matches!(&it.term, Term::Name(it) if it.general().text == *name);
        operands[1..index].iter().any(is_it)
    };
    operands[2.min(index)..=index].iter().all(|it| it.comparator.is_none())
        && names.iter().any(|name| *name != names[0])
        && names.iter().all(stands_before)
        && way_after(0) == way_after(index)
}

/// `a_i != a_j` shares its sides with nothing.
fn comma_beside_two_rows(operands: &[Operand], first: usize) -> Option<usize> {
    let are_rows = operands[first..=first + 1].iter().all(|it| matches!(it.term, Term::Name(_)));
    after_inner_commas(operands).find(|&it| are_rows && (it == first || it == first + 2))
}

fn comma_between(operands: &[Operand], earlier: usize, later: usize) -> Option<usize> {
    let between = || after_inner_commas(operands).filter(|&it| earlier < it && it <= later);
    let last = between().next_back()?;
    // In `1 <= a <= n, b, c <= a`, the names after `n` stay together.
    let is_in_its_group = |&it: &usize| operands[it..last].iter().all(|it| it.comparator.is_none());
    if last == later { Some(last) } else { between().find(is_in_its_group) }
}

/// The second bound of `-n <= x, y <= n` or `n <= a, b <= 2n`, which repeats a name and is one chain
/// all the same.
pub(crate) fn related_bound(operands: &[Operand]) -> Option<usize> {
    let second = (2..operands.len()).find(|&it| operands[it].comparator.is_some())?;
    let base = |index: usize| operands[index].term.without_offset().0.map(Term::to_string);
    let is_related = operands[0].shares_a_name(&operands[second]) && base(0) != base(second);
    (operands[1].comparator.is_some() && second > 2 && is_related).then_some(second)
}

fn link_up(mut operands: Vec<Operand>) -> Chain {
    let mut chain = Chain { operands: operands.clone(), ..Chain::default() };
    let mut ends_of_an_order = None;
    if let Some((place, run)) = find_run(&operands) {
        if let Some(order) = operands[place.start + 1].comparator {
            chain.links.push(Link::new(run.any.clone(), order, run.next));
            let ends = [place.start, place.end - 1].map(|end| operands[end].term.clone());
            ends_of_an_order = Some((place.start, order, ends));
        }
        operands[place.start].term = run.any;
        operands.drain(place.start + 1..place.end);
        chain.range = run.range;
    }
    let indices = Vec::from_iter(0..operands.len());
    let groups = Vec::from_iter(indices.chunk_by(|_, &next| operands[next].comparator.is_none()));
    for pair in groups.windows(2) {
        let comparator = operands[pair[1][0]].comparator.unwrap_or(Comparator::Equal);
        for (&a, &b) in pair[0].iter().flat_map(|a| pair[1].iter().map(move |b| (a, b))) {
            let link = Link::new(operands[a].term.clone(), comparator, operands[b].term.clone());
            match &ends_of_an_order {
                // `0 = a_1 < ... < a_n` says more of the first than of the others.
                Some((run, order, [first, last]))
                    if [a, b].contains(run) && order.ascends() != comparator.ascends() =>
                {
                    let loosely = if order.ascends() == Some(true) {
                        Comparator::AtMost
                    } else {
                        Comparator::AtLeast
                    };
                    chain.links.extend(
                        (comparator == Comparator::Equal)
                            .then(|| Link { comparator: loosely, ..link.clone() }),
                    );
                    chain.links.push(match a == *run {
                        true => Link { left: last.clone(), ..link },
                        false => Link { right: first.clone(), ..link },
                    });
                }
                _ => chain.links.push(link),
            }
        }
    }
    chain
}

/// What `a_1, a_2, ..., a_n` stands for.
pub(super) struct DottedRun {
    pub(super) any: Term,
    next: Term,
    pub(super) range: Vec<Link>,
}

/// The longest run around the first dots, with one sign throughout.
fn find_run(operands: &[Operand]) -> Option<(Span, DottedRun)> {
    let dots = operands.iter().position(|it| matches!(it.term, Term::Dots))?;
    let sign = operands[dots].comparator;
    let mut places =
        (0..dots).flat_map(|start| (dots + 2..=operands.len()).rev().map(move |end| start..end));
    places.find_map(|place| {
        let run = &operands[place.clone()];
        let has_one_sign = run[1..].iter().all(|it| it.comparator == sign);
        let run =
            has_one_sign.then(|| run_of(&Vec::from_iter(run.iter().map(|it| &it.term))))??;
        Some((place, run))
    })
}

/// The terms must differ only in a last subscript, which counts up before the dots.
pub(super) fn run_of(terms: &[&Term]) -> Option<DottedRun> {
    let dots = terms.iter().position(|term| matches!(term, Term::Dots))?;
    let (before, after) = (&terms[..dots], &terms[dots + 1..]);
    let with_index = |term: &Term, index: &str| {
        term.renamed(&|name| {
            let mut indices = name.indices();
            indices.pop();
            indices.push(index.to_owned());
            name.with_indices(&indices)
        })
    };
    let index = |term: &&Term| {
        let name = term.names().next()?;
        subscript(&name.indices().pop()?, name).ok()
    };
    let any = with_index(before.first()?, RUNNING_INDEX);
    let is_alike = |term: &&Term| {
        index(term).is_some() && with_index(term, RUNNING_INDEX).to_string() == any.to_string()
    };
    let first = counts_up_from(before.iter().map(|term| index(term)?.integer()))?;
    let running = Term::Name(Name::new(RUNNING_INDEX, &any.names().next()?.span));
    let range = vec![
        Link::new(Term::Number(first), Comparator::AtMost, running.clone()),
        Link::new(running, Comparator::AtMost, index(after.last()?)?),
    ];
    let next = with_index(&any, &format!("{RUNNING_INDEX}+1"));
    before.iter().chain(after).all(is_alike).then_some(DottedRun { any, next, range })
}

/// The first of the numbers before some dots, if each of the others is one more than the last.
pub(super) fn counts_up_from(mut numbers: impl Iterator<Item = Option<Value>>) -> Option<Value> {
    let first = numbers.next()??;
    let mut rest = numbers.zip((first..=Value::MAX).skip(1));
    rest.all(|(number, wanted)| number == Some(wanted)).then_some(first)
}
