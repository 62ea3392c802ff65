//! The cells of each kind of file that a spreadsheet program saves.

use std::fmt::Display;
use std::io::Cursor;
use std::path::Path;

use calamine::{Data, Reader, Xlsx, XlsxError};

use super::super::reply::Reply;
use super::package::Package;
use super::rows::{self, CellGrid, Sheet};
use crate::source::{Diagnostic, SourceFile};

fn put(grid: &mut CellGrid, (row, column): (u32, u32), cell: Data) {
    if cell != Data::Empty && cell != "" {
        grid.entry(row).or_default().insert(column, cell);
    }
}

fn damaged(path: &Path, error: impl Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read {} as a workbook: {error}", path.display()))
        .hint("open it in a spreadsheet program and save it again, with no password")
}

pub fn read_workbook(path: &Path, bytes: &[u8]) -> Result<Reply, Diagnostic> {
    let sheets = || -> Result<Vec<(String, CellGrid)>, XlsxError> {
        let mut workbook = Xlsx::new(Cursor::new(bytes))?;
        let mut grids = Vec::new();
        for name in workbook.sheet_names() {
            // Cell by cell, since one stray cell far away would make a range huge.
            let mut cells = match workbook.worksheet_cells_reader(&name) {
                Err(XlsxError::NotAWorksheet(_)) => continue,
                cells => cells?,
            };
            let mut grid = CellGrid::new();
            while let Some(cell) = cells.next_cell()? {
                put(&mut grid, cell.get_position(), cell.get_value().clone().into());
            }
            grids.push((name, grid));
        }
        Ok(grids)
    };
    let grids = sheets().map_err(|error| damaged(path, error))?;
    let read = || {
        let mut package = Package::open(bytes)?;
        let sheet = |(name, cells): (String, CellGrid)| Ok(Sheet { cells, notes: package.notes(&name)? });
        Ok((grids.into_iter().map(sheet).collect::<Result<Vec<_>, String>>()?, package.saved()?))
    };
    let (sheets, saved) = read().map_err(|error: String| damaged(path, error))?;
    Ok(Reply { saved, ..rows::read(path, &sheets)? })
}

/// The separator is the one under which the file has its headings.
pub fn read_text(path: &Path, bytes: &[u8]) -> Result<Reply, Diagnostic> {
    let file = SourceFile::decode(path, bytes).map_err(|error| error.hint(rows::SAVE_AS_UTF8))?;
    let mut grids = b",;\t|".iter().map(|&separator| separated(file.text(), separator));
    rows::read(path, grids.find(rows::has_headings).map(|cells| Sheet { cells, notes: Default::default() }).as_slice())
}

fn separated(text: &str, separator: u8) -> CellGrid {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut grid = CellGrid::new();
    // One record serves all rows: `records()` would allocate the size of the widest row for every later one.
    let mut record = csv::StringRecord::new();
    for row in 0.. {
        // Text in memory that is UTF-8 gives no errors.
        if !reader.read_record(&mut record).unwrap_or(false) {
            break;
        }
        for (cell, column) in record.iter().zip(0..) {
            put(&mut grid, (row, column), Data::String(cell.to_owned()));
        }
    }
    grid
}
