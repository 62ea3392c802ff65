//! Writes the workbook. Every cell is text, also after it is edited, so that none becomes a formula or a date.

use rust_xlsxwriter::{
    DataValidation, DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError,
};

use super::super::check_code::TextHash;
use super::super::export::{Export, ExportRow};
use super::{BETWEEN, REVIEWER, SheetColumn};
use crate::language::Lang;
use crate::source::Diagnostic;

const HEADER_ROW: u32 = 2;
/// The width of each of [`SheetColumn::ALL`], in characters.
const WIDTHS: [u16; SheetColumn::ALL.len()] = [24, 55, 55, 15, 28, 22, 45, 26, 26];
/// What Excel allows in a cell.
const MOST_CHARACTERS: usize = 32_767;

pub fn write(export: &Export<'_>) -> Result<Vec<u8>, Diagnostic> {
    let is_too_long = |text: &String| text.encode_utf16().count() > MOST_CHARACTERS;
    if let Some(row) = export.rows.iter().find(|row| is_too_long(&row.source) || is_too_long(&row.target)) {
        let message = format!("`{}` is longer than the {MOST_CHARACTERS} characters of a cell", row.segment.id);
        return Err(Diagnostic::error(message).hint("split the paragraph, or export the desk or a .po file"));
    }
    workbook(export).map_err(|error| Diagnostic::error(format!("cannot make the workbook: {error}")))
}

fn workbook(export: &Export<'_>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // With a fixed date, the same course gives the same file.
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    let sheet = workbook.add_worksheet().set_name(export.lang().code().chars().take(31).collect::<String>())?;
    sheet.set_right_to_left(export.lang().is_rtl());
    write_top(export, sheet)?;
    let formats = SheetColumn::ALL.map(|column| format_of(column, export));
    let codes: Vec<String> = export.rows.iter().map(|row| format!("{} {}", row.segment.id, row.check)).collect();
    let export_hash = TextHash::of(&codes.join(" "));
    for (row, number) in export.rows.iter().zip(HEADER_ROW + 1..) {
        let texts = SheetColumn::ALL.map(|column| cell(export, export_hash, row, column));
        sheet.set_row_height(number, height(&texts))?;
        let source = text_format(&row.segment.source_lang);
        for ((column, text), format) in SheetColumn::ALL.into_iter().zip(texts).zip(&formats) {
            let format = if column == SheetColumn::Source { &source } else { format };
            sheet.write_string_with_format(number, column as u16, text, format)?;
        }
    }
    let last = HEADER_ROW + export.rows.len() as u32;
    let answers = super::rows::answers(export.lang());
    let choice = DataValidation::new().allow_list_strings(&answers)?.show_error_message(false);
    sheet.add_data_validation(
        last.min(HEADER_ROW + 1),
        SheetColumn::Approve as u16,
        last,
        SheetColumn::Approve as u16,
        &choice,
    )?;
    sheet.autofilter(HEADER_ROW, 0, last, SheetColumn::Check as u16)?.set_freeze_panes(HEADER_ROW + 1, 0)?;
    workbook.save_to_buffer()
}

/// The instructions, the reviewer's name, and the headings.
fn write_top(export: &Export<'_>, sheet: &mut Worksheet) -> Result<(), XlsxError> {
    let locale = &export.locale;
    let label = |name: &str| match locale.word(&format!("desk.sheet.{}", name.to_lowercase())) {
        own if own == name => name.to_owned(),
        own => format!("{name} {BETWEEN} {own}"),
    };
    let text = text_format(export.lang());
    let heading = text.clone().set_bold().set_font_color("#FFFFFF").set_background_color("#0B6470");
    sheet
        .merge_range(0, 0, 0, SheetColumn::Comment as u16, locale.word("desk.sheet.how"), &text)?
        .set_row_height(0, 36)?
        .set_row_height(HEADER_ROW, 34)?;
    sheet.write_string_with_format(1, 0, label(REVIEWER), &text.clone().set_bold())?;
    sheet.write_blank(1, 1, &editable(text))?;
    for (column, width) in SheetColumn::ALL.into_iter().zip(WIDTHS) {
        sheet.write_string_with_format(HEADER_ROW, column as u16, label(column.name()), &heading)?;
        sheet.set_column_width(column as u16, width)?;
    }
    Ok(())
}

/// In points, with room to spare. Not every program fits rows to their wrapped text.
fn height(texts: &[String]) -> u16 {
    let lines = |(text, width): (&String, u16)| -> usize {
        text.lines().map(|line| line.chars().count().div_ceil(usize::from(width) * 9 / 10)).sum()
    };
    let lines = texts.iter().zip(WIDTHS).take(SheetColumn::Id as usize).map(lines).max().unwrap_or(1);
    (lines.clamp(1, 25) * 16 + 8) as u16
}

fn cell(export: &Export<'_>, export_hash: TextHash, row: &ExportRow<'_>, column: SheetColumn) -> String {
    let shortened = |text: String| text.chars().take(MOST_CHARACTERS / 2).collect::<String>();
    let notes = || shortened(export.notes(row, &export.locale).join("\n"));
    match column {
        SheetColumn::Place => shortened(export.place(row, &export.locale)),
        SheetColumn::Source => row.source.clone(),
        SheetColumn::Translation => row.target.clone(),
        SheetColumn::Approve | SheetColumn::Comment => String::new(),
        SheetColumn::State => export.locale.word(&format!("desk.state.{}", row.segment.state.name())).to_owned(),
        SheetColumn::Notes => notes(),
        SheetColumn::Id => row.segment.id.clone(),
        SheetColumn::Check => super::remarks::check_cell(&row.check, &notes(), export_hash),
    }
}

fn format_of(column: SheetColumn, export: &Export<'_>) -> Format {
    let quiet = |format: Format| format.set_font_color("#596066").set_font_size(9);
    match column {
        SheetColumn::Source => text_format(export.source_lang()),
        SheetColumn::Translation | SheetColumn::Approve | SheetColumn::Comment => editable(text_format(export.lang())),
        SheetColumn::State => text_format(export.lang()),
        SheetColumn::Place | SheetColumn::Notes => quiet(text_format(export.source_lang())),
        SheetColumn::Id | SheetColumn::Check => quiet(text_format(&Lang::english())).unset_text_wrap(),
    }
}

fn text_format(lang: &Lang) -> Format {
    let (direction, side) = if lang.is_rtl() { (2, FormatAlign::Right) } else { (1, FormatAlign::Left) };
    let format = Format::new().set_num_format("@").set_quote_prefix().set_text_wrap().set_align(FormatAlign::Top);
    format.set_reading_direction(direction).set_align(side).set_indent(1)
}

fn editable(format: Format) -> Format {
    format.set_background_color("#FFFBE8").set_border(FormatBorder::Thin).set_border_color("#DCD7CA")
}
