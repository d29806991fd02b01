//! What the pages of a review and of a match have in common. Each is one file, so it holds its own
//! copy of the analysis board's styles and drawing.

pub(crate) const STYLES: &str = concat!(
    include_str!("../../web/style/base.css"),
    include_str!("../../web/style/board.css"),
    include_str!("layout.css"),
);
const DRAWING: &str = concat!(
    include_str!("../../web/draw/dom.js"),
    include_str!("../../web/draw/board.js"),
    include_str!("../../web/draw/graph.js"),
);

/// A page's script, after those that it imports. As one module, they need no imports.
pub(crate) fn with_drawing(script: &str) -> String {
    let lines = [DRAWING, script].into_iter().flat_map(|it| it.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}
