//! What the subscripts of one comparison mean: each row, one element, or another row.

use crate::grammar::{RUNNING_INDEX, subscript};
use crate::mentions::ByValue;
use crate::name::{Name, is_usual_index};
use crate::outline::{Outline, refuse};
use crate::syntax::{Known, Link, Scope, Term};
use bouton_format::{Comparator, FormatError, ListId, Operator, ROOT, Value};

/// Where a word's name is a whole side of a comparison, these tell whether it means a letter.
struct WholeSide {
    /// The other side is in quotes.
    faces_text: bool,
    /// The comparison is within a `count` or a `some`.
    is_counted: bool,
}

pub(crate) struct Subscripts<'a> {
    pub(crate) outline: &'a Outline,
    /// The letters that the line gives a range for.
    pub(crate) ranged: &'a [String],
    /// The mentions such as `a_k` that are each element, although `k` is a value.
    general: &'a [ByValue<'a>],
    /// For each index letter, the list that it runs over.
    pub(crate) bound: Vec<(String, ListId)>,
    /// The rows that a mention such as `a_{1,j}` or `a_{i,i}` picks out.
    pub(crate) picked: Vec<Link>,
    /// The subscripts that pick those rows, each with its list.
    picks: Vec<(String, ListId)>,
    /// The innermost list so far.
    pub(crate) at_hand: ListId,
    /// Some name has a subscript such as `i+1`.
    has_a_neighbour: bool,
    /// The comparison at hand is `=` or `!=`.
    is_equality: bool,
    /// In a length or a total, `a_k` is always each element.
    is_in_a_total: bool,
}

impl<'a> Subscripts<'a> {
    pub(crate) fn new(
        outline: &'a Outline,
        ranged: &'a [String],
        general: &'a [ByValue<'a>],
    ) -> Self {
        Self {
            outline,
            ranged,
            general,
            bound: Vec::new(),
            picked: Vec::new(),
            picks: Vec::new(),
            at_hand: ROOT,
            has_a_neighbour: false,
            is_equality: false,
            is_in_a_total: false,
        }
    }

    /// The plain form of the length of a list in `parent`.
    pub(crate) fn length(
        outline: &'a Outline,
        term: &Term,
        parent: ListId,
    ) -> Result<Term, FormatError> {
        let mut subscripts = Self { is_in_a_total: true, ..Self::new(outline, &[], &[]) };
        let term = subscripts.mentions(term)?;
        (subscripts.at_hand, subscripts.bound) = (parent, Vec::new());
        subscripts.positions(&term)
    }

    pub(crate) fn is_index(&self, text: &str) -> bool {
        let is_a_spare_letter = matches!(text.trim_end_matches('\'').as_bytes(), [b'a'..=b'z'])
            && !self.outline.has(&text.to_uppercase());
        !self.outline.has(text)
            && (is_usual_index(text)
                || is_a_spare_letter
                || text == RUNNING_INDEX
                || self.ranged.iter().any(|it| it == text))
    }

    /// Whether two rows of one list are compared.
    pub(crate) fn spans_rows(&self) -> bool {
        let rows = || self.bound.iter().chain(&self.picks);
        self.has_a_neighbour || rows().any(|(a, own)| rows().any(|(b, list)| a != b && own == list))
    }

    pub(crate) fn list_of(&self, letter: &str) -> Option<ListId> {
        self.bound.iter().filter(|(bound, _)| bound == letter).map(|&(_, list)| list).max()
    }

    /// Resolves the names of the layout. Index letters stay, until all have been bound.
    pub(crate) fn link(&mut self, link: &Link, is_counted: bool) -> Result<Link, FormatError> {
        self.is_equality = link.comparator.ascends().is_none();
        let mut side = |own: &Term, other: &Term| match own {
            Term::Name(name) => {
                let faces_text = matches!(other, Term::Quoted(..));
                self.name(name, Some(WholeSide { faces_text, is_counted }))
            }
            _ => self.mentions(own),
        };
        let (left, right) = (side(&link.left, &link.right)?, side(&link.right, &link.left)?);
        let link = Link::new(left, link.comparator, right);
        // Beside a real number, `/` does not round. A count is an integer, whatever it counts.
        let values = link.sides().into_iter().filter(|side| !matches!(side, Term::Count(..)));
        let is_real = values.flat_map(Term::names).any(|name| self.outline.is_real(name));
        Ok(if is_real { link.map(Term::exact) } else { link })
    }

    pub(crate) fn counted(&mut self, links: &[Link]) -> Result<Vec<Link>, FormatError> {
        self.is_in_a_total = true;
        let links = links.iter().map(|link| self.link(link, true)).collect();
        self.is_in_a_total = false;
        links
    }

    fn mentions(&mut self, term: &Term) -> Result<Term, FormatError> {
        match term {
            Term::Name(name) => self.name(name, None),
            Term::Binary(Operator::Power, both) if matches!(both[0], Term::Name(_)) => {
                let (base, exponent) = (self.mentions(&both[0])?, self.mentions(&both[1])?);
                Ok(match base {
                    // `nm^2` is `n * m^2`.
                    Term::Binary(product, names) => {
                        let [others, last] = *names;
                        Term::binary(product, others, Term::binary(Operator::Power, last, exponent))
                    }
                    _ => Term::binary(Operator::Power, base, exponent),
                })
            }
            Term::Sum(scope, inner, limits, is_bare) => {
                let (outside, was_in_a_total) =
                    (self.at_hand, std::mem::replace(&mut self.is_in_a_total, true));
                let inner = self.mentions(inner)?;
                let inner = self.in_a_total(outside, *scope, |own| {
                    limits.iter().try_for_each(|limit| own.require_whole(limit))?;
                    own.positions(&inner)
                });
                self.is_in_a_total = was_in_a_total;
                Ok(Term::Sum(*scope, Box::new(inner?), Vec::new(), *is_bare))
            }
            Term::Count(scope, links) => {
                let (outside, links) = (self.at_hand, self.counted(links)?);
                let links =
                    self.in_a_total(outside, *scope, |own| own.links_with_positions(&links))?;
                Ok(Term::Count(*scope, links))
            }
            _ => term.try_map(|inner| self.mentions(inner)),
        }
    }

    /// After a total, the list at hand is the one around its rows.
    fn in_a_total<T>(
        &mut self,
        outside: ListId,
        scope: Scope,
        finish: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let finished = finish(self);
        self.at_hand = outside.max(self.outline.around_in_scope(self.at_hand, scope));
        finished
    }

    /// A limit of a sum must be that of the list that it adds up.
    fn require_whole(&mut self, limit: &Link) -> Result<(), FormatError> {
        let (rows, names) = (self.at_hand, limit.names());
        let letters = Vec::from_iter(names.filter(|name| self.is_index(&name.text)));
        let is_over_its_rows = letters.iter().all(|it| self.list_of(&it.text) == Some(rows));
        match letters.first() {
            Some(_)
                if is_over_its_rows
                    && (matches!(limit.left, Term::Dots) || self.is_whole(limit, 0)) =>
            {
                Ok(())
            }
            letter => {
                let span = letter
                    .copied()
                    .or(limit.right.names().next())
                    .map_or(0..0, |it| it.span.clone());
                refuse(
                    &span,
                    "this sum is not over one whole list",
                    "write `sum a` for a list, or `sum all a` for a grid",
                )
            }
        }
    }

    /// Whether a bound on an index letter leaves out no row, if `reach` rows beyond it count too.
    pub(crate) fn is_whole(&self, link: &Link, reach: Value) -> bool {
        let is_so = |link: &Link| {
            let Term::Name(letter) = &link.left else { return None };
            let list = self.list_of(&letter.text)?;
            let bound = Self::length(self.outline, &link.right.rounded(), list).ok()?;
            let (base, offset) = bound.without_offset();
            let strictness =
                Value::from(matches!(link.comparator, Comparator::Less | Comparator::Greater));
            Some(match link.comparator {
                Comparator::AtLeast | Comparator::Greater => {
                    base.is_none()
                        && offset.saturating_add(strictness + reach.min(0))
                            <= self.outline.format.lists[list].first
                }
                Comparator::AtMost | Comparator::Less => {
                    let (last_base, last) = self.outline.lasts.get(&list)?.without_offset();
                    base.map(Term::to_string) == last_base.map(Term::to_string)
                        && offset.saturating_add(reach.max(0) - strictness) >= last
                }
                Comparator::Equal | Comparator::Unequal => false,
            })
        };
        link.both_ways().iter().any(|it| is_so(it) == Some(true))
    }

    fn name(&mut self, name: &Name, side: Option<WholeSide>) -> Result<Term, FormatError> {
        let outline = self.outline;
        let Some((entry, mut indices)) = outline.find(name) else { return self.unknown(name) };
        let variable = &outline.format.variables[entry.variable];
        let mut lists = outline.dimensions(variable.list);
        let mut is_letter = false;
        if let (Some(letters), Some(WholeSide { faces_text, is_counted })) =
            (variable.letters(), side)
        {
            let has_its_index = match entry.folded {
                0 => indices.last().is_some_and(|last| faces_text || !self.is_index(last)),
                rows => indices.len() > rows,
            };
            is_letter = has_its_index || faces_text && is_counted;
            if is_letter && outline.shifted_words.contains(&entry.name.text) {
                return refuse(
                    &name.span,
                    "the letters of a word are counted from 1",
                    "write the word in the layout as one name",
                );
            }
            lists.extend(is_letter.then(|| outline.format.variables[letters].list));
            indices.extend((is_letter && !has_its_index).then(String::new));
        }
        let surplus = indices.len().saturating_sub(lists.len());
        if !indices[..surplus].iter().all(|index| is_usual_index(index)) {
            let fix = format!("write `{}` alone, or make it a list in the layout", entry.name.text);
            return refuse(&name.span, format!("`{}` has no such subscript", entry.name.text), fix);
        }
        let indexed =
            lists[lists.len() + surplus - indices.len()..].iter().zip(&indices[surplus..]);
        let element = self.indices(name, indexed.map(|(&list, index)| (list, &**index)))?;
        let depth = lists.len() - element.len();
        self.at_hand = lists[..depth].iter().fold(self.at_hand, |a, &b| a.max(b));
        Ok(Term::Known(Known {
            name: Name::new(&entry.name.text, &name.span),
            depth,
            element,
            is_letter,
        }))
    }

    /// Binds the letters, and gives the indices after the last of them.
    fn indices<'i>(
        &mut self,
        name: &Name,
        indexed: impl Iterator<Item = (ListId, &'i str)>,
    ) -> Result<Vec<Term>, FormatError> {
        let (mut element, mut letters) = (Vec::new(), Vec::<(&str, Term)>::new());
        let mut picks = Vec::new();
        for (list, index) in indexed {
            let position = Term::Position(self.outline.dimensions(list).len());
            if !index.is_empty() && !self.is_index(index) && !self.is_general(name, index) {
                picks.push((index.to_owned(), list));
                let index = subscript(index, name)?;
                let letters = Vec::from_iter(index.names().filter(|it| self.is_index(&it.text)));
                if let Some(unknown) = letters.iter().find(|it| {
                    !is_usual_index(&it.text)
                        && it.text != RUNNING_INDEX
                        && !self.ranged.contains(&it.text)
                }) {
                    return Err(self.outline.unknown(unknown));
                }
                self.has_a_neighbour |= !letters.is_empty();
                self.bound.extend(letters.into_iter().map(|it| (it.text.clone(), list)));
                element.push((position, self.mentions(&index)?));
                continue;
            }
            let same =
                letters.iter().find(|(letter, _)| *letter == index).map(|(_, other)| other.clone());
            match same {
                Some(other) => {
                    picks.push((index.to_owned(), list));
                    element.push((position.clone(), other));
                }
                None if self.is_index(index) => self.bound.push((index.to_owned(), list)),
                None => {}
            }
            self.picks.append(&mut picks);
            self.picked.extend(
                element.drain(..).map(|(own, index)| Link::new(own, Comparator::Equal, index)),
            );
            letters.push((index, position));
        }
        Ok(element.into_iter().map(|(_, index)| index).collect())
    }

    /// Whether `a_k` is each element, although `k` is a value.
    fn is_general(&self, name: &Name, index: &str) -> bool {
        let is_it = |it: &ByValue| it.name.span == name.span && it.is_equality == self.is_equality;
        is_usual_index(index) && (self.is_in_a_total || self.general.iter().any(is_it))
    }

    /// An index letter, `ai` for `a_i`, or `nm` for `n * m`.
    fn unknown(&mut self, name: &Name) -> Result<Term, FormatError> {
        let (outline, text) = (self.outline, &name.text);
        let is_a_list = |stem: &&str| outline.depth(&Name::new(*stem, &name.span)) > 0;
        let letters = Vec::from_iter(text.chars().map(|letter| Name::new(letter, &name.span)));
        if self.is_index(text) {
            Ok(Term::Name(name.clone()))
        } else if let Some(stem) = text.strip_suffix(['i', 'j']).filter(is_a_list)
            && self.is_index(&text[stem.len()..])
        {
            self.name(&Name::new(format!("{stem}_{}", &text[stem.len()..]), &name.span), None)
        } else if letters.len() <= 3 && letters.iter().all(|letter| outline.has(&letter.text)) {
            let first = self.name(&letters[0], None)?;
            letters[1..].iter().try_fold(first, |product, letter| {
                Ok(Term::binary(Operator::Multiply, product, self.name(letter, None)?))
            })
        } else {
            Err(outline.unknown(name))
        }
    }

    /// Turns the index letters that stand alone into positions. `i` is by default in the list at hand.
    fn positions(&self, term: &Term) -> Result<Term, FormatError> {
        let Term::Name(letter) = term else { return term.try_map(|inner| self.positions(inner)) };
        let list = self.list_of(&letter.text).or((letter.text == "i").then_some(self.at_hand));
        match list.map(|list| self.outline.dimensions(list).len()) {
            None => Err(self.outline.unknown(letter)),
            Some(0) => {
                let fix = "leave it out: a bound on an array already holds for each of its values";
                refuse(&letter.span, "`i` is a position, but there is no list here", fix)
            }
            Some(depth) => Ok(Term::Position(depth)),
        }
    }

    pub(crate) fn links_with_positions(&self, links: &[Link]) -> Result<Vec<Link>, FormatError> {
        let plain = |it: &Link| {
            Ok(Link::new(self.positions(&it.left)?, it.comparator, self.positions(&it.right)?))
        };
        links.iter().map(plain).collect()
    }
}
