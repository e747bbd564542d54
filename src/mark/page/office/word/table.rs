//! Word's tables, where a cell that is merged with the one above is still written.

use super::Reader;
use crate::mark::page::flow::{Span, Table};
use crate::mark::page::office::styles::Format;
use crate::mark::page::tree::Element;

impl<'a> Reader<'a> {
    pub(super) fn table(&mut self, element: &Element) -> Table<'a> {
        let format = self.styles.of_table(element);
        let mut table = Table::new(self.budget);
        // Content controls may wrap rows and cells.
        for row in element.find_all("tr") {
            let settings = row.part("trPr");
            if settings.child("del").is_some() || settings.switch("hidden") == Some(true) {
                continue;
            }
            table.start_row();
            table.skip(settings.part("gridBefore").number("val").unwrap_or(0));
            for cell in row.find_all("tc") {
                self.cell(cell, format, &mut table);
            }
        }
        table
    }

    fn cell(&mut self, cell: &Element, format: Format, table: &mut Table) {
        let settings = cell.part("tcPr");
        let columns = settings.part("gridSpan").number("val").unwrap_or(1);
        let continues =
            |merge| settings.child(merge).is_some() && settings.setting(merge) != Some("restart");
        if settings.child("cellDel").is_some() {
            return;
        }
        if continues("vMerge") {
            table.merge_up(columns);
        } else if continues("hMerge") {
            table.merge_left(columns);
        } else {
            let is_crossed = has_diagonal(settings.part("tcBorders")) && !table.is_at_corner();
            let content = self.content(
                cell,
                Format {
                    diagonal: Some(is_crossed),
                    ..format
                },
            );
            table.cell(content, Span { columns, rows: 1 });
        }
    }
}

fn has_diagonal(borders: &Element) -> bool {
    ["tl2br", "tr2bl"]
        .iter()
        .any(|line| !matches!(borders.setting(line), None | Some("nil" | "none")))
}
