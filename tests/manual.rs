//! Takes the definitions out of a page of the manual.

/// The `tablegen` blocks of `page` as one file, in which each line keeps its number.
pub fn definitions(page: &str) -> String {
    let mut is_inside = false;
    let lines = page.lines().map(|line| {
        if line.starts_with("```") {
            is_inside = line == "```tablegen";
        } else if is_inside {
            return line;
        }
        ""
    });
    lines.flat_map(|line| [line, "\n"]).collect()
}
