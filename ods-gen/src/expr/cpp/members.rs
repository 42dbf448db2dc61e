//! Finds a method among the members of a C++ class.

/// The text of a lambda that does what the method `name` does, if `members` has exactly one of
/// that name, with its body.
pub(in crate::expr) fn method_as_lambda(members: &str, name: &str) -> Option<String> {
    let lines = members.lines().filter(|line| !line.trim_start().starts_with("//"));
    let members = lines.collect::<Vec<_>>().join("\n");
    let mut declarations = members.match_indices(name).filter_map(|(at, _)| {
        let (before, after) = (&members[..at], members[at + name.len()..].trim_start());
        let is_member = before.matches('{').count() == before.matches('}').count()
            && !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        (is_member && after.starts_with('(')).then_some(after)
    });
    let declaration = declarations.next().filter(|_| declarations.next().is_none())?;
    let (parameters, rest) = bracketed(declaration, '(', ')')?;
    let (body, _) =
        bracketed(rest.trim_start().trim_start_matches("const").trim_start(), '{', '}')?;
    Some(format!("[]{parameters}{body}"))
}

/// Splits `text`, which must start with `open`, after the `close` that matches it.
fn bracketed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let mut depth = 1;
    let end = text.strip_prefix(open)?.find(|c| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    })?;
    Some(text.split_at(end + 2))
}
