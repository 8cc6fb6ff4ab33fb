//! Draws the coloured text on standard input as an SVG, for `docs/picture`.

fn main() -> std::io::Result<()> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let terminal = anstyle_svg::Term::new().palette(anstyle_svg::WIN10_CONSOLE);
    print!("{}", terminal.render_svg(&text));
    Ok(())
}
