//! Folds a layout that is written out as in a statement, with subscripts and dots, into arrays and
//! `repeat`s.

use crate::grammar::subscript;
use crate::name::{Name, Span};
use crate::outline::refuse;
use crate::syntax::{Cell, Extent, Field, Header, LayoutLine, Term};
use bouton_format::FormatError;

/// What statements call a block that they describe further down.
const CASES: &[&str] = &["case", "test", "testcase"];
const QUERIES: &[&str] = &["query", "event", "op", "operation"];

/// `mentions` are the names in the constraints.
pub(crate) fn fold(
    mut lines: Vec<LayoutLine>,
    mentions: &[&Name],
) -> Result<Vec<LayoutLine>, FormatError> {
    lines.dedup_by(|a, b| is_dots(a) && is_dots(b));
    for line in lines.iter_mut().filter(|line| !is_dots(line)) {
        while let Some(dots) = line.cells.iter().position(|cell| cell.field().is_none()) {
            fold_dots_in_a_line(&mut line.cells, dots)?;
        }
    }
    while let Some(dots) = lines.iter().position(is_dots) {
        fold_dots_between_lines(&mut lines, dots, mentions)?;
    }
    // `a_1 a_2 a_3` are three names, unless a constraint speaks of them as `a_i`.
    let stems = unknown_stems(&lines, mentions);
    lines.iter_mut().for_each(|line| fold_numbered_cells(&mut line.cells, &stems));
    let stems = unknown_stems(&lines, mentions);
    (0..lines.len()).for_each(|start| fold_numbered_lines(&mut lines, start, &stems));
    lines.into_iter().map(spread_grid).collect()
}

/// The stems of the mentions that fit no name of the layout as it stands.
fn unknown_stems<'m>(lines: &[LayoutLine], mentions: &[&'m Name]) -> Vec<&'m str> {
    let names = Vec::from_iter(lines.iter().flat_map(LayoutLine::fields).map(|it| &it.name));
    let unknown = mentions.iter().filter(|it| it.among(names.iter().copied()).is_none());
    unknown.map(|mention| mention.stem()).collect()
}

fn is_dots(line: &LayoutLine) -> bool {
    line.headers.is_empty() && matches!(line.cells[..], [Cell::Dots(_)])
}

/// Whether the second is the first plus 1.
fn is_next(first: &Term, second: &Term) -> bool {
    let [(a, low), (b, high)] = [first, second].map(Term::without_offset);
    a.map(Term::to_string) == b.map(Term::to_string) && low.checked_add(1) == Some(high)
}

/// The name of the array that this would be an element of, and its index there.
fn as_an_element(name: &Name) -> Option<(Name, Term)> {
    let mut indices = name.indices();
    let index = subscript(&indices.pop()?, name).ok()?;
    Some((name.with_indices(&indices), index))
}

/// The same, where the subscripts are not set apart: from `a1` to `an`, or `a_{H1}` to `a_{HW}`.
fn as_an_element_after(first: &Name, name: &Name) -> Option<(Name, Term)> {
    let whole = |name: &Name| name.stem().to_owned() + &name.indices().concat();
    let shared = whole(first).strip_suffix(['0', '1'])?.to_owned();
    let index = subscript(whole(name).strip_prefix(&shared)?, name).ok()?;
    let (stem, row) = shared.split_at(first.stem().len().min(shared.len()));
    let row = Vec::from_iter((!row.is_empty()).then(|| row.to_owned()));
    Some((Name::new(stem, &name.span).with_indices(&row), index))
}

fn fold_dots_in_a_line(cells: &mut Vec<Cell>, dots: usize) -> Result<(), FormatError> {
    let after = (dots + 2..=cells.len()).rev();
    let mut places = (0..dots).flat_map(|start| after.clone().map(move |end| start..end));
    // As `a_1` is in `a_1 a_3 ... a_n`.
    let leaves_one_out = |(place, array): &(Span, Field)| {
        let before = cells[..place.start].last().and_then(Cell::field);
        before.and_then(|it| as_an_element(&it.name)).is_some_and(|it| it.0.text == array.name.text)
    };
    let found = places.find_map(|place| Some((place.clone(), array(&cells[place])?)));
    let Some((place, array)) = found.filter(|it| !leaves_one_out(it)) else {
        let Cell::Dots(span) = &cells[dots] else { return Ok(()) };
        let fix = "write one name on both sides, as in `a_1 a_2 ... a_n`, or write an array, as in `a[n]`";
        return refuse(span, "these dots do not stand for the rest of one array", fix);
    };
    cells.splice(place, [Cell::Field(array)]);
    Ok(())
}

/// The array whose elements these are, in order, with any dots for those left out.
fn array(cells: &[Cell]) -> Option<Field> {
    let (first, last) = (cells.first()?.field()?, cells.last()?.field()?);
    let is_run_together = first.name.indices().len() < 2
        && as_an_element_after(&first.name, &last.name)
            .is_some_and(|(_, end)| end.integer().is_none());
    let element = |field: &Field| match is_run_together {
        _ if !field.extents.is_empty() => None,
        true => as_an_element_after(&first.name, &field.name),
        false => as_an_element(&field.name),
    };
    let ((name, start), (_, end)) = (element(first)?, element(last)?);
    let mut previous = None;
    for cell in cells {
        let Some(field) = cell.field() else {
            previous.take()?;
            continue;
        };
        let (own, index) = element(field)?;
        if own.text != name.text || previous.is_some_and(|previous| !is_next(&previous, &index)) {
            return None;
        }
        previous = Some(index);
    }
    let extents = vec![Extent { first: start.integer()?, last: end.rounded() }];
    let name = Name::new(name.text, &(first.name.span.start..last.name.span.end));
    Some(Field { name, extents, is_glued: first.is_glued, folded: usize::from(!first.is_glued) })
}

fn fold_numbered_cells(cells: &mut Vec<Cell>, stems: &[&str]) {
    for start in 0..cells.len() {
        let longest =
            (start + 2..=cells.len()).rev().find_map(|end| Some((end, array(&cells[start..end])?)));
        if let Some((end, array)) = longest.filter(|(_, array)| stems.contains(&array.name.stem()))
        {
            cells.splice(start..end, [Cell::Field(array)]);
        }
    }
}

/// Lines that are one row of a list, without the subscript that says which.
struct Row {
    lines: Vec<LayoutLine>,
    index: Term,
}

impl Row {
    /// The row's number is the subscript at this place, in all its names.
    fn of(lines: &[LayoutLine], place: usize) -> Option<Self> {
        let fields = || lines.iter().flat_map(LayoutLine::fields);
        let first = &fields().next()?.name;
        let number = first.indices().get(place)?.clone();
        let is_plain = |line: &LayoutLine| {
            line.headers.is_empty()
                && line.tag.is_none()
                && !is_dots(line)
                && line.indent == lines[0].indent
        };
        if !lines.iter().all(is_plain)
            || fields().any(|it| it.name.indices().get(place) != Some(&number))
        {
            return None;
        }
        let without_number = |name: &Name| {
            let mut indices = name.indices();
            if fields().any(|it| it.name.stem() == name.stem() && it.name.indices() == indices) {
                indices.remove(place);
                return name.with_indices(&indices);
            }
            name.clone()
        };
        let mut lines = lines.to_vec();
        for cell in lines.iter_mut().flat_map(|line| &mut line.cells) {
            let Cell::Field(field) = cell else { continue };
            (field.name, field.folded) = (without_number(&field.name), field.folded + 1);
            field.extents.iter_mut().for_each(|it| it.last = it.last.renamed(&without_number));
        }
        Some(Self { lines, index: subscript(&number, first).ok()? })
    }

    fn is_like(&self, other: &Self) -> bool {
        self.lines
            .iter()
            .map(LayoutLine::to_string)
            .eq(other.lines.iter().map(LayoutLine::to_string))
    }

    fn comes_before(&self, other: &Self) -> bool {
        self.is_like(other) && is_next(&self.index, &other.index)
    }

    /// The `repeat` from this row to that.
    fn repeated_up_to(self, last: &Self) -> Option<Vec<LayoutLine>> {
        let extent = Extent { first: self.index.integer()?, last: last.index.rounded() };
        let (mut lines, span) = (self.lines, last.lines[0].span.clone());
        let headers = vec![(Header::Times(extent), span)];
        if let [only] = &mut lines[..] {
            only.headers = headers;
        } else {
            let header = LayoutLine { headers, cells: Vec::new(), ..lines[0].clone() };
            lines.iter_mut().for_each(|line| line.indent += 1);
            lines.insert(0, header);
        }
        Some(lines)
    }
}

/// The lines around the dots that are rows of this height, and the `repeat` that they make.
fn rows_around(
    lines: &[LayoutLine],
    dots: usize,
    height: usize,
    place: usize,
) -> Option<(Span, Vec<LayoutLine>)> {
    let row_at = |start: usize| Row::of(lines.get(start..start + height)?, place);
    let (mut start, mut end) = (dots.checked_sub(height)?, dots + 1 + height);
    let (mut first, mut last) = (row_at(start)?, row_at(dots + 1)?);
    while let Some(earlier) =
        start.checked_sub(height).and_then(row_at).filter(|it| it.comes_before(&first))
    {
        (first, start) = (earlier, start - height);
    }
    while let Some(later) = row_at(end).filter(|later| last.comes_before(later)) {
        (last, end) = (later, end + height);
    }
    let is_a_list = first.is_like(&last) && first.index.to_string() != last.index.to_string();
    Some((start..end, first.repeated_up_to(&last).filter(|_| is_a_list)?))
}

fn fold_dots_between_lines(
    lines: &mut Vec<LayoutLine>,
    dots: usize,
    mentions: &[&Name],
) -> Result<(), FormatError> {
    let mut ways = (1..=dots.min(8)).flat_map(|height| (0..3).map(move |place| (height, place)));
    let Some((place, repeat)) =
        ways.find_map(|(height, place)| rows_around(lines, dots, height, place))
    else {
        let fix = "write a `repeat` instead, such as `repeat n: x y`, or `repeat n: a[i]` for rows that grow";
        let cause = "the lines around these dots are not a first and a last row of one shape";
        return refuse(&lines[dots].span, cause, fix);
    };
    if let ([(Header::Times(rows), _)], [Cell::Field(Field { name, .. })]) =
        (&repeat[0].headers[..], &repeat[0].cells[..])
        && !mentions.iter().any(|mention| mention.stem() == name.stem())
    {
        let is = |words: &[&str]| words.contains(&&*name.text.to_lowercase());
        let fix = match (is(CASES), is(QUERIES)) {
            (true, _) => Some(format!(
                "write `repeat {rows}:`, with the lines of one case indented below it"
            )),
            (_, true) => Some(format!(
                "write `repeat {rows}: one of`, with a line such as `1 l r` indented below it for each kind"
            )),
            _ => None,
        };
        if let Some(fix) = fix {
            let cause = "this stands for lines that the statement gives further down";
            return refuse(&name.span, cause, fix);
        }
    }
    lines.splice(place, repeat);
    Ok(())
}

fn fold_numbered_lines(lines: &mut Vec<LayoutLine>, start: usize, stems: &[&str]) {
    let row_at = |index: usize| Row::of(lines.get(index..=index)?, 0);
    let is_meant =
        |row: &Row| row.lines[0].fields().any(|field| stems.contains(&field.name.stem()));
    let Some((first, mut last)) = row_at(start).filter(is_meant).zip(row_at(start)) else { return };
    let mut end = start + 1;
    while let Some(later) = row_at(end).filter(|later| last.comes_before(later)) {
        (last, end) = (later, end + 1);
    }
    if let Some(repeat) = first.repeated_up_to(&last).filter(|_| end > start + 1) {
        lines.splice(start..end, repeat);
    }
}

/// `a[n][m]` is `repeat n: a[m]`.
fn spread_grid(mut line: LayoutLine) -> Result<LayoutLine, FormatError> {
    if let ([Cell::Field(field)], None) = (&mut line.cells[..], &line.tag) {
        let rows = field.extents.drain(..field.extents.len().saturating_sub(1));
        line.headers.extend(rows.map(|extent| (Header::Times(extent), field.name.span.clone())));
    } else if let Some(grid) = line.fields().find(|field| field.extents.len() > 1) {
        let fix = "give it a line of its own, or write `a[n*m]` for all its values on one line";
        return refuse(&grid.name.span, "a grid takes many lines", fix);
    }
    Ok(line)
}
