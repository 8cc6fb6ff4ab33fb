//! Turns HTML into lines of Markdown: formulas between `$`, code between backticks, samples fenced.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

const VOID: &str = "area base br col embed hr img input link meta source track wbr";
const BLOCKS: &str = "blockquote center dd div dt h1 h2 h3 h4 h5 h6 hr li p section table tr";
const UNSEEN: &str = "button nav noscript script select style svg textarea title";
const BUTTONS: &str = "btn-copy div-btn-copy input-output-copier";
/// The classes of what MathJax and KaTeX draw. Both keep the TeX within it or beside it.
const DRAWINGS: &str = "MathJax MathJax_Preview MathJax_CHTML MathJax_SVG katex-html katex-mathml";
/// An end tag closes no element that is farther out than this, so stray ones cost little.
const FARTHEST_CLOSED: usize = 32;

/// How the text within an element is written.
#[derive(Clone, Copy, Default)]
struct Style {
    is_left_out: bool,
    is_drawing: bool,
    is_math: bool,
    is_preformatted: bool,
}

struct Open {
    name: Vec<u8>,
    style: Style,
    closing: &'static str,
    children: usize,
}

/// A whole page, whose own line breaks are only spaces.
pub(crate) fn page_as_text(html: &str) -> String {
    as_text(html, " ")
}

/// Markdown with tags in it. Any other `<`, as in `$a<b$`, is text.
pub(crate) fn without_tags(markdown: &str) -> String {
    let tag_or_sign = regex!(
        r#"(</?(?:[abipu]|br|center|code|details|div|em|font|h\d|img|li|[ou]l|pre|span|strong|su[bp]|summary|t[dhrt]|table|tbody|var)(?: +[\w-]+="[^"]*")* */?>)|<"#
    );
    let escape =
        |found: &regex_lite::Captures| found.get(1).map_or("&lt;", |it| it.as_str()).to_owned();
    match markdown.contains(['<', '&']) {
        true => as_text(&tag_or_sign.replace_all(markdown, escape), "\n"),
        false => markdown.to_owned(),
    }
}

fn as_text(html: &str, line_break: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let has_english = html.contains("lang-en");
    let (mut text, mut open) = (String::new(), Vec::<Open>::new());
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let outer = open.last().map_or(Style::default(), |element| element.style);
        match token {
            Token::String(part) if !outer.is_left_out && !outer.is_drawing => {
                let part = String::from_utf8_lossy(&part);
                text += &part.replace('\n', if outer.is_preformatted { "\n" } else { line_break });
            }
            Token::StartTag(tag) => {
                let (style, mut opening, mut closing) = markup(&tag, outer, has_english);
                if let Some(parent) = open.last_mut().filter(|_| !style.is_drawing) {
                    parent.children += 1;
                    (opening, closing) =
                        in_mathml(parent).map_or((opening, closing), |it| (it, "}"));
                }
                push_markup(&mut text, opening);
                if !is_among(&tag.name, VOID) && !tag.self_closing {
                    open.push(Open { name: tag.name.to_vec(), style, closing, children: 0 });
                }
            }
            Token::EndTag(tag) => {
                let mut innermost = open.iter().rev().take(FARTHEST_CLOSED);
                let closed = innermost.position(|it| it.name == *tag.name).map_or(0, |it| it + 1);
                for element in open.drain(open.len() - closed..).rev() {
                    push_markup(&mut text, element.closing);
                }
            }
            _ => {}
        }
    }
    text
}

/// The TeX that opens the latest child of an element of MathML, which is all that MathJax 3 keeps.
fn in_mathml(parent: &Open) -> Option<&'static str> {
    match (&parent.name[..], parent.children) {
        (b"msub" | b"msubsup" | b"munderover", 2) => Some("_{"),
        (b"msup", 2) | (b"msubsup" | b"munderover", 3) => Some("^{"),
        (b"mfrac", 1) => Some("\\frac{"),
        (b"mfrac", 2) => Some("{"),
        _ => None,
    }
}

/// Markup that starts a line adds no blank one.
fn push_markup(text: &mut String, markup: &str) {
    *text += markup.strip_prefix('\n').filter(|_| text.ends_with('\n')).unwrap_or(markup);
}

fn is_among(word: &[u8], all: &str) -> bool {
    all.split_whitespace().any(|it| it.as_bytes() == word)
}

/// The style within the element, and what stands before and after its text.
fn markup(
    tag: &StartTag<()>,
    outer: Style,
    has_english: bool,
) -> (Style, &'static str, &'static str) {
    let attribute = |name: &str| tag.attributes.get(name.as_bytes()).map_or(&[][..], |it| it);
    let is = |names: &str| is_among(&tag.name, names);
    let has_class =
        |all: &str| attribute("class").split(|&it| it == b' ').any(|it| is_among(it, all));
    let math = |outer: Style| match outer.is_math {
        true => (outer, "", ""),
        false => (Style { is_math: true, ..outer }, "$", "$"),
    };
    let is_tex =
        attribute("type").starts_with(b"math/tex") || attribute("encoding").ends_with(b"x-tex");
    let is_a_translation = has_english && has_class("lang-ja");
    if (is_tex || is("mjx-assistive-mml")) && !outer.is_left_out {
        math(Style { is_drawing: false, ..outer })
    } else if is(UNSEEN) || has_class(BUTTONS) || is_a_translation || outer.is_left_out {
        (Style { is_left_out: true, ..outer }, "", "")
    } else if has_class(DRAWINGS) || outer.is_drawing {
        (Style { is_drawing: true, ..outer }, "", "")
    } else if is("pre") {
        (Style { is_preformatted: true, ..outer }, "\n```\n", "\n```\n")
    } else if is("var") || has_class("tex-span") {
        math(outer)
    } else if (is("code kbd samp tt") || has_class("tex-font-style-tt")) && !outer.is_preformatted {
        (outer, "`", "`")
    } else if has_class("property-title") {
        (outer, "\n", ": ")
    } else {
        let (opening, closing) = match &tag.name[..] {
            b"sub" => ("_{", "}"),
            b"sup" => ("^{", "}"),
            b"td" | b"th" => ("| ", " "),
            b"li" => ("\n- ", "\n"),
            b"br" => (" \n", ""),
            _ if is(BLOCKS) => ("\n", "\n"),
            _ => ("", ""),
        };
        (outer, opening, closing)
    }
}
