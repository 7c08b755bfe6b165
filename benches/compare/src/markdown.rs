//! Markdown tables, padded so that they also read well in a terminal.

/// Lays out `rows`, of which the first is the heading. The first column is
/// aligned left and the others right.
pub fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).fold(3, usize::max);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let mut rule: Vec<String> = widths.iter().map(|&width| format!("{:->width$}", ':')).collect();
    rule[0] = "-".repeat(widths[0]);

    let line = |row: &Vec<String>| {
        let mut line = format!("| {:1$} |", row[0], widths[0]);
        for (cell, width) in row.iter().zip(&widths).skip(1) {
            line += &format!(" {cell:>width$} |");
        }
        line + "\n"
    };
    [&rows[0], &rule].into_iter().chain(&rows[1..]).map(line).collect()
}

/// A figure to about three digits: `0.56`, `533`, `69.3K`, `4.52M`.
pub fn number(value: f64) -> String {
    let (scaled, unit) = match value.abs() {
        1e6.. => (value / 1e6, "M"),
        1e3.. => (value / 1e3, "K"),
        _ => (value, ""),
    };
    let decimals = match scaled.abs() {
        _ if value.fract() == 0.0 && unit.is_empty() => 0,
        100.0.. => 0,
        10.0.. => 1,
        _ => 2,
    };
    format!("{scaled:.decimals$}{unit}")
}
