//! Word's tables, where a cell that is merged with the one above is still written.

use super::WordReader;
use crate::files::flow::{CellSpan, TableBuilder};
use crate::files::office::styles::Formatting;
use crate::files::paint::SPECK;
use crate::files::tree::Element;

impl<'a> WordReader<'a> {
    pub(super) fn table(&mut self, element: &Element) -> TableBuilder<'a> {
        let mut table = TableBuilder::new(self.budget);
        // Content controls may wrap rows and cells.
        for (down, row) in element.find_all("tr").into_iter().enumerate() {
            let settings = row.part("trPr");
            if settings.child("del").is_some() {
                continue;
            } else if is_hidden(settings) {
                table.hide(self.content(row, Formatting::default()));
                continue;
            }
            table.start_row();
            table.skip(settings.part("gridBefore").number("val").unwrap_or(0));
            for (across, cell) in row.find_all("tc").into_iter().enumerate() {
                let places = [(across, "firstCol"), (down, "firstRow")];
                let places: Vec<_> = places
                    .iter()
                    .filter(|place| place.0 == 0)
                    .map(|place| place.1)
                    .collect();
                self.cell(
                    cell,
                    self.styles.of_cell(element, &places, cell),
                    &mut table,
                );
            }
        }
        table
    }

    fn cell(&mut self, cell: &Element, format: Formatting, table: &mut TableBuilder) {
        let settings = cell.part("tcPr");
        let columns = settings.part("gridSpan").number("val").unwrap_or(1);
        let continues =
            |merge| settings.child(merge).is_some() && settings.setting(merge) != Some("restart");
        if settings.child("cellDel").is_some() {
            return;
        }
        if continues("vMerge") {
            table.merge_up(columns);
            table.hide(self.content(cell, format));
        } else if continues("hMerge") {
            table.merge_left(columns);
            table.hide(self.content(cell, format));
        } else {
            let is_crossed = has_diagonal(settings.part("tcBorders")) && !table.is_at_corner();
            let content = self.content(
                cell,
                Formatting {
                    diagonal: Some(is_crossed),
                    ..format
                },
            );
            table.cell(content, CellSpan { columns, rows: 1 });
        }
    }
}

fn is_hidden(row: &Element) -> bool {
    const TWIPS_PER_POINT: f64 = 20.0;
    let height = row.part("trHeight");
    let is_flat = height
        .number("val")
        .is_some_and(|twips| twips as f64 <= SPECK * TWIPS_PER_POINT);
    row.is_on("hidden") || is_flat && height.attribute("hRule") == Some("exact")
}

fn has_diagonal(borders: &Element) -> bool {
    ["tl2br", "tr2bl"]
        .iter()
        .any(|line| !matches!(borders.setting(line), None | Some("nil" | "none")))
}
