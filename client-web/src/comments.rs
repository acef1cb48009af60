//! Comments and indentation are a third of the client's weight, so visitors are not sent them.

/// `source`, a script or a stylesheet, without indentation or the comments that begin a line.
/// Every line keeps its number, for stack traces.
///
/// It does not parse, so it would damage a template literal that spans lines. A browser test
/// compares every file's tokens before and after.
pub(crate) fn without_comments(source: &str) -> String {
    let mut in_comment = false;
    let mut lean = String::with_capacity(source.len());
    for line in source.lines() {
        let mut code = line.trim_start();
        if in_comment || code.starts_with("/*") {
            let after = code.split_once("*/").map(|(_, after)| after.trim_start());
            in_comment = after.is_none();
            code = after.unwrap_or_default();
        }
        if !code.starts_with("//") {
            lean.push_str(code);
        }
        lean.push('\n');
    }
    lean
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_stays_on_its_line() {
        let source =
            "// Why.\n/**\n * How.\n */\nf(\n  /** @type {A} */ (a),\n  \"//*\" /* b */\n  * 2);";
        assert_eq!(without_comments(source), "\n\n\n\nf(\n(a),\n\"//*\" /* b */\n* 2);\n");
    }
}
