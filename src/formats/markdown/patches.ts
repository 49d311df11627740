import { closeOpenFence, escapeOpenComments, spliceLines, type LineRange } from './lines';
import { bullets, type Bullet } from './lists';
import { findSection, type SectionName } from './sections';

/** Adds lines, as they are, at the end of a section. A missing section is added to the file. */
export function appendToSection(text: string, name: SectionName, lines: readonly string[]): string {
  const closed = closeOpenFence(text);
  const section = findSection(closed, name);
  if (!section) {
    const added = [`## ${[name].flat()[0] ?? ''}`, ...(lines.length > 0 ? ['', ...lines] : [])];
    return appendBlock(closed, added);
  }
  if (lines.length === 0) return text;
  const content = section.lines.filter((line) => line.text.trim() !== '');
  // A rule that closes the section stays at its end.
  if (content.length > 1 && /^-{3,}\s*$/.test(content.at(-1)?.text ?? '')) content.pop();
  const end = content.at(-1)?.number ?? section.line;
  const joinsList =
    bullets(section.lines).at(-1)?.endLine === end && /^[-*+] /.test(lines[0] ?? '');
  const gap = joinsList || lines[0] === '' ? [] : [''];
  const gapAfter = (closed.split('\n')[end] ?? '').trim() === '' ? [] : [''];
  return spliceLines(closed, end + 1, 0, [...gap, ...lines, ...(joinsList ? [] : gapAfter)]);
}

/** Adds lines at the end of the file, after a blank line. */
export function appendBlock(text: string, lines: readonly string[]): string {
  const closed = closeOpenFence(text);
  const gap = closed === '' || closed.endsWith('\n\n') ? '' : closed.endsWith('\n') ? '\n' : '\n\n';
  const before = closed + gap;
  return spliceLines(before, before.split('\n').length, 1, [`${lines.join('\n')}\n`]);
}

export interface BulletBlock {
  lines: readonly string[];
  /** The old bullet that this one keeps or rewrites. */
  from?: Bullet;
}

/** Bullets that keep their order keep their place, under whatever subheading they have. */
export function replaceBullets(
  text: string,
  name: SectionName,
  old: readonly Bullet[],
  blocks: readonly BulletBlock[],
): string {
  const [first] = old;
  const added = blocks.flatMap(({ lines }) => lines);
  if (!first) return added.length === 0 ? text : appendToSection(text, name, added);
  const safe = escapeOpenComments(text, added, first.line, (old.at(-1) ?? first).endLine);
  // What each line becomes. The blocks take the place of the old bullets' first lines.
  const patched = safe.lines.map((line) => [line]);
  for (const { line, endLine } of old) for (let at = line - 1; at < endLine; at++) patched[at] = [];
  let place = first;
  for (const { from, lines } of blocks) {
    if (from && from.line > place.line) place = from;
    const isProse = from?.prefix === '';
    const target = patched[place.line - 1] ?? [];
    if (isProse && target.length > 0) target.push('');
    for (const line of indentLike(place, lines.map(safe.escapeCopy), from)) target.push(line);
  }
  return patched.flat().join('\n');
}

/** A bullet's own marker, with a box in the given state. */
export function boxPrefix({ prefix, checked }: Bullet, wanted: boolean): string {
  if (checked === wanted) return prefix.endsWith(' ') ? prefix : `${prefix} `;
  return `${prefix.replace(/[[\p{So}].*$/su, '').trimEnd() || '-'} [${wanted ? 'x' : ' '}] `;
}

export function linesOf(lines: readonly string[], { line, endLine }: LineRange): string[] {
  return lines.slice(line - 1, endLine);
}

/** A bullet at another indent than its neighbours would nest in them, or they in it. */
export function indentLike(
  place: Bullet | undefined,
  lines: readonly string[],
  from?: Bullet,
): readonly string[] {
  const indentOf = (bullet?: Bullet) => /^\s*/.exec(bullet?.prefix ?? '')?.[0] ?? '';
  const [wanted, own] = [indentOf(place), indentOf(from)];
  if (wanted === own) return lines;
  return lines.map(
    (line) => line && wanted + (line.startsWith(own) ? line.slice(own.length) : line),
  );
}
