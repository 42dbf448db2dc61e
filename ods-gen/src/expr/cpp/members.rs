//! Finds a method among the members of a C++ class.

/// Whether `members` has a method `name`, with a body or without.
pub fn declares_method(members: &str, name: &str) -> bool {
    declarations(&without_comments(members), name).next().is_some()
}

fn without_comments(members: &str) -> String {
    let lines = members.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.collect::<Vec<_>>().join("\n")
}

/// What follows the name of each method `name`.
fn declarations<'a>(members: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    members.match_indices(name).filter_map(move |(at, _)| {
        let (before, after) = (&members[..at], members[at + name.len()..].trim_start());
        let is_member = before.matches('{').count() == before.matches('}').count()
            && !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        (is_member && after.starts_with('(')).then_some(after)
    })
}

/// The text of a lambda that does what the method `name` does, if `members` has exactly one of
/// that name, with its body.
pub(in crate::expr) fn method_as_lambda(members: &str, name: &str) -> Option<String> {
    let members = without_comments(members);
    let mut declarations = declarations(&members, name);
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
