import MarkdownIt from 'markdown-it';

/** Front and back are markdown. */
export interface AnkiNote {
  /** Anki knows the note by this, so a later export adds no second copy. */
  guid: string;
  front: string;
  back: string;
  tags: string[];
}

/**
 * A deck is named in a column, since Anki before 25.07.3 ignores a `#deck` that does not exist yet.
 * Where no note type is called Basic, Anki's import dialog offers the one that was used last.
 */
const HEADER = [
  '#separator:Tab',
  '#html:true',
  '#notetype:Basic',
  '#tags column:3',
  '#guid column:4',
  '#deck column:5',
];
const DECK = 'Etude';

/** A text file for Anki 2.1.54 or later. */
export function writeAnkiNotes(notes: AnkiNote[]): string {
  const markdown = new MarkdownIt({ html: false }).disable('image');
  // Anki centres a card, which would ruin code.
  const html = (text: string) =>
    `<div style="text-align:left">${inert(markdown.render(text).trim())}</div>`;
  const rows = notes.map(({ guid, front, back, tags }) => {
    const tagList = tags.map((tag) => tag.replace(/\s+/g, '_')).join(' ');
    return [html(front), html(back), tagList, guid, DECK].map(quoted).join('\t');
  });
  return [...HEADER, ...rows].map((line) => `${line}\n`).join('');
}

/** Anki acts on `[sound:…]`, `[latex]`, `[$]` and `{{c1::…}}`, and typesets what `\(` or `\[` opens. */
function inert(html: string): string {
  return html
    .replace(/\\(?=[([]|begin\{)/g, '\\<span></span>')
    .replaceAll('[', '&#91;')
    .replaceAll('{{', '&#123;{');
}

function quoted(field: string): string {
  return `"${field.replaceAll('"', '""')}"`;
}
