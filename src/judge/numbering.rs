//! Taking off the line numbers that come with code copied from a web page.

/// What may stand between a line's number and its code, besides white space.
const SEPARATORS: [char; 5] = ['.', ':', '|', '│', ')'];

/// `text` without its line numbers, if it has them throughout.
pub(super) fn without_line_numbers(text: &str) -> Option<String> {
    let lines: Vec<_> = text.lines().collect();
    without_number_lines(&lines).or_else(|| without_prefixes(&lines))
}

/// For numbers on lines of their own: all at the top, or one above each line of code.
fn without_number_lines(lines: &[&str]) -> Option<String> {
    let mut next = 1;
    let mut code = Vec::new();
    for &line in lines {
        if line.trim().parse() == Ok(next) {
            next += 1;
        } else if next > 1 {
            code.push(line);
        } else if !line.trim().is_empty() {
            return None;
        }
    }
    (next > 2).then(|| code.join("\n") + "\n")
}

fn without_prefixes(lines: &[&str]) -> Option<String> {
    let first = lines.iter().map(|line| line.trim()).find(|line| !line.is_empty())?;
    let digits = first.split(|c: char| !c.is_ascii_digit()).next()?;
    let mut next = u64::from(digits.parse::<u32>().ok()?);
    let mut rests = Vec::new();
    let mut blanks = 0;
    for &line in lines {
        if line.trim().is_empty() {
            blanks += 1;
            rests.push((0, ""));
            continue;
        }
        // Some pages count blank lines without numbering them.
        let unpadded = line.trim_start().trim_start_matches('0');
        let (number, rest) = (next..=next + blanks).find_map(|number| {
            Some((number, unpadded.strip_prefix(number.to_string().trim_start_matches('0'))?))
        })?;
        rests.push((line.len() - rest.len(), rest));
        next = number + 1;
        blanks = 0;
    }
    let is_separated = |separator: &char| {
        let mut trimmed = rests.iter().map(|(_, rest)| rest.trim());
        trimmed.all(|rest| rest.is_empty() || rest.starts_with(*separator))
    };
    if let Some(separator) = SEPARATORS.into_iter().find(is_separated) {
        for (_, rest) in &mut rests {
            *rest = rest.trim_start().trim_start_matches(separator);
        }
    }
    // The code starts either right after its number, or in a fixed column. The wrong reading
    // shifts the lines from 10 on by one space.
    let after_number = dedented(rests.iter().map(|(_, rest)| (*rest).into()).collect());
    let in_column = dedented(rests.iter().map(|(width, rest)| " ".repeat(*width) + rest).collect());
    let odd_indents = |text: &str| text.lines().filter(|line| indent(line) % 2 == 1).count();
    let has_tabs = rests.iter().any(|(_, rest)| rest.starts_with('\t'));
    let is_in_column = !has_tabs && odd_indents(&in_column) < odd_indents(&after_number);
    Some(if is_in_column { in_column } else { after_number })
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn dedented(lines: Vec<String>) -> String {
    let filled = lines.iter().filter(|line| !line.trim().is_empty());
    let common = filled.map(|line| indent(line)).min().unwrap_or(0);
    lines.iter().flat_map(|line| [line.get(common..).unwrap_or_default(), "\n"]).collect()
}
