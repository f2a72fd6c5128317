//! `--inspect`: what the first table holds, how it is read, and what is still open.

use intake::reading::Profile;
use intake::text::{clip, printable, quote};
use intake::{FirstTable, Question};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::questions;

/// How many values of a column are shown, and how many characters of each to people.
const SAMPLES: usize = 3;
const SAMPLE_WIDTH: usize = 20;

pub(crate) struct Inspection<'a> {
    /// `None` if every input is in the tool's own format.
    pub table: Option<&'a FirstTable>,
    pub decisions: &'a [String],
    pub questions: &'a [Question],
    /// The run's options, without the tool and the files.
    pub arguments: Vec<String>,
}

impl Inspection<'_> {
    pub(crate) fn json(&self) -> serde_json::Result<String> {
        let column = |table: &FirstTable, column: &Profile| {
            json!({
                "header": table.header.name(column.column),
                "kind": column.content.name(),
                "samples": samples(column).collect::<Vec<_>>(),
                "role": role(table, column),
            })
        };
        let columns = self.table.iter().flat_map(|&table| {
            table.sample.columns.iter().map(move |profile| column(table, profile))
        });
        let question = |question: &Question| {
            let options: Vec<_> = question.answers.iter().map(|answer| &answer.options).collect();
            json!({ "kind": question.kind.name(), "question": question.text, "options": options })
        };
        let document = json!({
            "file": self.table.map(|table| &table.file),
            "sheet": self.table.and_then(|table| table.sheet.as_ref()),
            "header_row": self.table.map(|table| table.header.line).filter(|&line| line > 0),
            "columns": columns.collect::<Vec<_>>(),
            "arguments": self.arguments,
            "reading": self.decisions,
            "questions": self.questions.iter().map(question).collect::<Vec<_>>(),
        });
        Ok(serde_json::to_string_pretty(&document)? + "\n")
    }

    pub(crate) fn text(&self) -> String {
        let mut lines = match self.table {
            Some(table) => [vec![place(table), String::new()], columns(table)].concat(),
            None if self.questions.is_empty() => {
                vec!["This is no table. A file in the tool's own format needs no options.".into()]
            }
            None => Vec::new(),
        };
        if !self.decisions.is_empty() {
            lines.extend([String::new(), "Evident, and done unasked".into()]);
            lines.extend(self.decisions.iter().map(|clause| format!("  {clause}")));
        }
        if !self.questions.is_empty() {
            lines.extend([String::new(), "Questions".into()]);
        }
        for question in self.questions {
            lines.push(format!("  {}", question.text));
            lines.extend(
                question.answers.iter().map(|answer| format!("    {}", questions::worded(answer))),
            );
        }
        lines.iter().map(|line| printable(line.trim_end()).into_owned() + "\n").collect()
    }
}

fn place(table: &FirstTable) -> String {
    let sheet = table.sheet.as_ref().map(|name| format!(", sheet {}", quote(name)));
    let header = match table.header.line {
        0 => "no header".to_owned(),
        line => format!("header in row {line}"),
    };
    format!("{}{}: {header}", table.file, sheet.unwrap_or_default())
}

fn columns(table: &FirstTable) -> Vec<String> {
    let cells = |column: &Profile| {
        let values: Vec<_> = samples(column).map(|value| clip(value, SAMPLE_WIDTH)).collect();
        let role = role(table, column).unwrap_or_default();
        [&clip(&column.name, 40), column.content.name(), role, &values.join(" | ")]
            .map(|cell| printable(cell).into_owned())
    };
    let mut rows = vec![["Column", "Kind", "Role", "Values"].map(String::from)];
    rows.extend(table.sample.columns.iter().map(cells));
    let width = |at: usize| rows.iter().map(|row| row[at].width()).max().unwrap_or(0) + 2;
    let widths = [0, 1, 2, 3].map(width);
    let padded = |(cell, width): (&String, usize)| cell.clone() + &" ".repeat(width - cell.width());
    rows.iter().map(|row| row.iter().zip(widths).map(padded).collect()).collect()
}

fn role(table: &FirstTable, profile: &Profile) -> Option<&'static str> {
    table.roles.iter().find_map(|&(role, column)| (column == profile.column).then_some(role))
}

fn samples(column: &Profile) -> impl Iterator<Item = &str> {
    column.values.filled().map(|value| &*value.text).take(SAMPLES)
}
