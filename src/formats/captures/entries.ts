import { dayOfId, idsIn, plainWord, type CaptureDraft, type CaptureKind } from './capture';
import { blocksOf, type Block } from './blocks';
import { isResolved } from './headings';
import { answerLabelOf, fieldsOf, isLabelled, type Fields } from './labels';
import { scanLines, structureProblems, joinLines, trimmed } from '../markdown';
import type { Parsed, Problem } from '../files/parsed';
import { titleKeyOf } from './pattern-key';
import { shorten } from '../words/shorten';
import { readCount, readDate } from '../files/values';

const CATEGORIES = ['correction', 'knowledge_gap', 'best_practice', 'insight'];
const LONGEST_TITLE = 200;

const STATUSES: Record<CaptureKind, Record<string, string>> = {
  learning: { pending: 'new', promoted_to_skill: 'promoted' },
  error: { pending: 'new', in_progress: 'investigating', promoted_to_skill: 'promoted' },
  feature: { pending: 'requested', resolved: 'built', wont_fix: 'wont_build' },
};

/** Where an entry's sections go in a capture. The others keep their names. */
const SECTIONS: Record<CaptureKind, Record<string, string>> = {
  learning: { Details: 'What happened', 'Suggested Action': 'What was learned' },
  error: { Context: 'Environment', 'Suggested Fix': 'Fix', Resolution: 'Fix' },
  feature: {},
};

/**
 * Reads a file of many entries, such as `.learnings/ERRORS.md`. Each draft keeps the entry's own
 * id, and `logged` ends in `Z` where it was written in UTC. `name` gives the kind of an entry
 * with no id.
 */
export function readEntries(text: string, name: string): Parsed<CaptureDraft[]> {
  const lines = scanLines(text);
  const blocks = blocksOf(lines);
  const problems = [...structureProblems(lines), ...blocks.problems];
  const usual = /error/i.test(name) ? 'error' : /feature/i.test(name) ? 'feature' : 'learning';
  return { value: blocks.value.map((block) => draftOf(block, usual, problems)), problems };
}

function draftOf(block: Block, usual: CaptureKind, problems: Problem[]): CaptureDraft {
  const { id, date, name, kind = usual } = block.heading;
  const { fields, sections } = contentOf(withAnswers(block.parts), kind);
  function read<Value>(label: keyof Fields, reader: (text: string, line: number) => Parsed<Value>) {
    const field = fields[label];
    const parsed = field && reader(field.text, field.line);
    problems.push(...(parsed?.problems ?? []));
    return parsed?.value;
  }
  const day = read('logged', readDate) ?? readDate(date ?? '').value ?? dayOfId(id ?? '');
  const category = CATEGORIES.find((each) => each === plainWord(name));
  const summary = sections.Summary ?? sections['Requested capability'];
  const firstLine = Object.values(contentOf(block.parts, kind).sections)[0]?.split('\n')[0];
  const title = shorten(
    summary?.split('\n\n')[0] ||
      (category && firstLine) ||
      name ||
      firstLine?.replace(/^[-*] /, '') ||
      id ||
      '',
    LONGEST_TITLE,
  );
  const written = plainWord(fields.status?.text.split(/[(（—]/)[0]) ?? block.heading.status;
  const status = isResolved(written) ? 'resolved' : (written ?? 'pending');
  const estimate = sections['Complexity Estimate']?.toLowerCase() ?? '';
  if (kind === 'learning') sections['What was learned'] ??= summary ?? sections.Fix ?? title;
  return {
    id,
    kind,
    title,
    logged: day && day + timeOf(fields.logged?.text ?? date ?? ''),
    status: Object.hasOwn(STATUSES[kind], status) ? STATUSES[kind][status] : status,
    priority: plainWord(fields.priority?.text),
    category: plainWord(fields.category?.text) ?? category,
    complexity: /simple|medium|complex/.exec(estimate)?.[0],
    area: fields.area?.text,
    agent: 'unknown',
    patternKey: titleKeyOf(fields.patternKey?.text ?? title),
    recurrenceCount: read('recurrenceCount', readCount),
    firstSeen: read('firstSeen', readDate) ?? day,
    lastSeen: read('lastSeen', readDate) ?? day,
    tags: fields.tags?.text
      .split(/[,，、;]/)
      .flatMap((tag) => tag.replace(/[`#[\]]/g, '').trim() || []),
    related: idsIn(fields.related?.text ?? ''),
    sections: { ...sections, Summary: sections.Summary === title ? undefined : sections.Summary },
  };
}

/** Labelled paragraphs above the first section, such as `**Fix:** …`, become sections. */
function withAnswers([opening, ...others]: Block['parts']): Block['parts'] {
  const own: Block['parts'][number] = { name: 'Details', lines: [] };
  const parts = [own];
  let open = own;
  for (const line of opening?.lines ?? []) {
    const label = answerLabelOf(line);
    if (label) parts.push((open = { name: label.name, lines: [] }));
    else if (isLabelled(line) || Object.keys(fieldsOf(line)).length > 0) open = own;
    open.lines.push(label ? { ...line, text: label.rest } : line);
  }
  return [...parts, ...others];
}

function contentOf(parts: Block['parts'], kind: CaptureKind) {
  const fields: Fields = {};
  const sections = new Map<string, string>();
  parts.forEach(({ name, lines }, index) => {
    const holdsFields = index === 0 || name === 'Metadata';
    const prose = lines.filter((line) => {
      const found = holdsFields ? fieldsOf(line) : {};
      const isNew = Object.keys(found).every((key) => !(key in fields));
      if (isNew) Object.assign(fields, found);
      // "See Also" may name more than captures, so it stays in the text too.
      return !isNew || Object.keys(found).length === 0 || 'related' in found;
    });
    const text = trimmed(joinLines(prose))
      .replace(/(?:^|\n)(?:-{3,}|\*{3,})$/, '')
      .trim();
    const target = (Object.hasOwn(SECTIONS[kind], name) && SECTIONS[kind][name]) || name;
    if (text) sections.set(target, [sections.get(target), text].filter(Boolean).join('\n\n'));
  });
  return { fields, sections: Object.fromEntries<string | undefined>(sections) };
}

function timeOf(written: string): string {
  const [, hour = '0', minute = '00', second = '00', mark = ''] =
    /(?<![\d+:-])(\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)? ?(Z|UTC|[ap]m)?/i.exec(written) ?? [];
  const shift = { am: 0, pm: 12 }[mark.toLowerCase()];
  const hours = shift === undefined ? Number(hour) : (Number(hour) % 12) + shift;
  return `T${String(hours).padStart(2, '0')}:${minute}:${second}${mark && shift === undefined ? 'Z' : ''}`;
}
