import { escapeLine, unescapeLine } from './escape';
import { spliceLines, type Line } from './lines';
import { appendToSection } from './patches';
import { findSection, plainTitle, type SectionName } from './sections';

export interface Table {
  /** As written in the file, which may have more columns or another order than expected. */
  columns: string[];
  rows: TableRow[];
  endLine: number;
}

export interface TableRow {
  cells: string[];
  line: number;
}

/** The first table of a section. */
export function readTable(text: string, section: SectionName): Table | undefined {
  const lines = findSection(text, section)?.lines ?? [];
  const start = lines.findIndex(
    (line, index) => isRow(line) && (/^\s*\|/.test(line.text) || isRule(lines[index + 1])),
  );
  const heading = lines[start];
  if (!heading) return undefined;
  const table: Table = { columns: readCells(heading.text), rows: [], endLine: heading.number };
  for (const [index, line] of lines.entries()) {
    if (index <= start || line.text.trim() === '') continue;
    const startsAnother = line.number > table.endLine + 1 && isRule(lines[index + 1]);
    if (!isRow(line) || startsAnother) break;
    table.endLine = line.number;
    const cells = readCells(line.text);
    if (!isRule(line) && cells.some((cell) => cell !== ''))
      table.rows.push({ cells, line: line.number });
  }
  return table;
}

/** A row's cell by its column's name; empty when there is none. */
export function cellOf(table: Table, row: TableRow, column: string): string {
  return row.cells[columnIndex(table, column)] ?? '';
}

/** Adds a row, given by column name. A missing section, table or column is added too. */
export function appendRow(text: string, section: SectionName, row: Record<string, string>): string {
  const table = readTable(text, section);
  if (!table)
    return appendToSection(text, section, tableLines(Object.keys(row), [Object.values(row)]));
  const missing = Object.keys(row).filter((name) => row[name] && columnIndex(table, name) < 0);
  const widened = { ...table, columns: [...table.columns, ...missing] };
  const cells = widened.columns.map(() => '');
  for (const [name, value] of Object.entries(row)) {
    if (value !== '') cells[columnIndex(widened, name)] = value;
  }
  const appended = spliceLines(text, table.endLine + 1, 0, [rowLine(cells)]);
  return missing.length === 0 ? appended : addColumns(appended, section, missing);
}

/** Sets a cell of the row on `line`, leaving the other cells as they are written. */
export function setCell(
  text: string,
  section: SectionName,
  line: number,
  column: string,
  value: string,
): string {
  const table = readTable(text, section);
  const row = table?.rows.find((candidate) => candidate.line === line);
  if (!table || !row || cellOf(table, row, column) === value) return text;
  const known = columnIndex(table, column);
  const index = known < 0 ? table.columns.length : known;
  const cells = splitCells(text.split('\n')[line - 1] ?? '');
  while (cells.length < index) cells.push(' ');
  cells[index] = ` ${escapeLine(value.trim(), '|')} `;
  const patched = spliceLines(text, line, 1, [`|${cells.join('|')}|`]);
  return known < 0 ? addColumns(patched, section, [column]) : patched;
}

export function tableLines(
  columns: readonly string[],
  rows: readonly (readonly string[])[] = [],
): string[] {
  return [rowLine(columns), `|${'---|'.repeat(columns.length)}`, ...rows.map(rowLine)];
}

function addColumns(text: string, section: SectionName, names: readonly string[]): string {
  const lines = findSection(text, section)?.lines ?? [];
  const heading = lines.find((line, index) => isRow(line) && isRule(lines[index + 1]));
  if (!heading) return text;
  return spliceLines(text, heading.number, 2, tableLines([...readCells(heading.text), ...names]));
}

function columnIndex({ columns }: Table, name: string): number {
  const exact = columns.findIndex((column) => plainTitle(column) === plainTitle(name));
  const stem = (title: string) => plainTitle(title.split('(')[0] ?? '');
  return exact >= 0 ? exact : columns.findIndex((column) => stem(column) === stem(name));
}

function rowLine(cells: readonly string[]): string {
  return `| ${cells.map((cell) => escapeLine(cell.trim(), '|')).join(' | ')} |`;
}

function readCells(text: string): string[] {
  return splitCells(text).map((cell) => unescapeLine(cell.trim(), '|'));
}

function splitCells(text: string): string[] {
  const written = text.trim();
  const cells: string[] = [];
  let start = written.startsWith('|') ? 1 : 0;
  for (let index = start; index < written.length; index++) {
    if (written[index] === '\\') index++;
    else if (written[index] === '|') {
      cells.push(written.slice(start, index));
      start = index + 1;
    }
  }
  return start < written.length ? [...cells, written.slice(start)] : cells;
}

function isRow(line: Line): boolean {
  return line.kind === 'text' && line.text.includes('|');
}

function isRule(line: Line | undefined): boolean {
  if (!line || !isRow(line) || !/^[\s|:-]+$/.test(line.text)) return false;
  // A row of single dashes is data, unless it is written without spaces.
  return /--|:-|-:|\|-\|/.test(line.text);
}
