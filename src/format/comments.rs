//! A `;` begins a comment, which runs to the end of its line. Some spreadsheets also part their fields with it.

pub(super) const COMMENT_MARK: char = ';';

pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(COMMENT_MARK)
}

/// Where semicolons may part fields, `;2;3` is a row whose first field is empty. `; a;b` and `;a` are still comments.
pub(super) fn is_comment_among_semicolons(line: &str) -> bool {
    let comment = line.trim().strip_prefix(COMMENT_MARK);
    comment.is_some_and(|comment| comment.starts_with(' ') || !comment.contains(COMMENT_MARK))
}

/// The `line` up to its comment, and the comment.
pub(super) fn split_comment(line: &str) -> (&str, &str) {
    line.split_once(COMMENT_MARK).unwrap_or((line, ""))
}
