import {
  appendBlock,
  bullets,
  closeOpenFence,
  structureProblems,
  headingText,
  headingTitle,
  indentLike,
  linesOf,
  scanLines,
  sections,
  spliceLines,
  tableProblems,
  trimmed,
  type Bullet,
  type Section,
  type Source,
} from '../markdown';
import type { Parsed } from '../files/parsed';
import { topicIdOf } from '../words/slug';

export interface KnowledgeTopic {
  id: string;
  confidence: number;
  group: string | null;
}

export interface Knowledge {
  groups: string[];
  topics: KnowledgeTopic[];
}

/** A topic's bullet, cut so that `before + name + between + confidence + after` is its head. */
interface TopicLine {
  id: string;
  bullet: Bullet;
  group: string | null;
  parts: Record<'before' | 'name' | 'between' | 'confidence' | 'after', string>;
}

const NO_GROUP = 'Other';
const TITLE = '# Knowledge\n';
const TOPIC =
  /^([*`]{0,3})([^:=*`]{1,200}?)([*`]{0,3} {0,4}(?:[:=—–(]| -(?= ))[*`\s]{0,8}(?:confidence:? )?)(-?\d+(?:[.,]\d+)?)(.*)$/is;
/** What follows the number in `3/5`, `60%` or `4-5`. */
const OTHER_SCALE = /^ ?\/ ?(?!10\b)\d+|^ ?%|^[-–]\d+/;
const BARE_TOPIC = /^([*`]{0,3})([^\s:=*`]{1,200})([*`]{0,3}(?:\s{1,8}|:\s{0,8}))(\d*)((?:\/10)?)$/;

export function readKnowledge(text: string): Parsed<Knowledge> {
  const lines = scanLines(text);
  const problems = [...structureProblems(lines), ...tableProblems(lines, 'the topics')];
  const groups = new Map<string, string>();
  for (const { name } of groupSections(lines)) {
    if (name !== null && !groups.has(keyOf(name))) groups.set(keyOf(name), name);
  }
  const topics = new Map<string, KnowledgeTopic>();
  for (const { bullet, topic } of topicBullets(lines)) {
    const report = (message: string) => problems.push({ line: bullet.line, message });
    const confidence = topic && confidenceOf(topic);
    if (!topic || confidence === undefined) {
      report('Write a topic as "- topic_id: 5", with a whole number from 0 to 10.');
    } else if (topics.has(topic.id)) {
      report(`"${topic.id}" is listed twice. The first is used.`);
    } else {
      const group = groups.get(keyOf(topic.group)) ?? null;
      topics.set(topic.id, { id: topic.id, confidence, group });
    }
  }
  return { value: { groups: [...groups.values()], topics: [...topics.values()] }, problems };
}

/** Adds a topic, or changes its confidence and group. Its notes stay with it. */
export function setTopic(text: string | undefined, topic: KnowledgeTopic): string {
  const start = text?.trim() ? text : TITLE;
  const lines = topicLines(start, topic.id);
  const old = lines.find((line) => confidenceOf(line) !== undefined) ?? lines[0];
  if (!old)
    return addToGroup(start, topic.group, [`- ${topicIdOf(topic.id)}: ${topic.confidence}`]);
  const after = old.parts.after.replace(OTHER_SCALE, '');
  const changed =
    confidenceOf(old) === topic.confidence
      ? start
      : rewrite(start, old, { confidence: String(topic.confidence), after });
  if (keyOf(old.group) === keyOf(topic.group)) return changed;
  const moved = indentLike(undefined, linesOf(changed.split('\n'), old.bullet), old.bullet);
  return addToGroup(removeTopic(changed, topic.id), topic.group, moved);
}

/** When the new id is already listed, that line wins and the old one goes. */
export function renameTopic(text: string, id: string, newId: string): string {
  const name = topicIdOf(newId);
  if (name === topicIdOf(id)) return text;
  if (topicLines(text, name).length > 0) return removeTopic(text, id);
  return topicLines(text, id).reduce((current, line) => rewrite(current, line, { name }), text);
}

export function removeTopic(text: string, id: string): string {
  return topicLines(text, id).reduceRight(
    (current, { bullet }) =>
      spliceLines(current, bullet.line, bullet.endLine - bullet.line + 1, []),
    text,
  );
}

export function addGroup(text: string | undefined, name: string): string {
  const start = text?.trim() ? text : TITLE;
  return keyOf(name) === '' ? start : addToGroup(start, name, []);
}

/** A name that another group has merges the two. */
export function renameGroup(text: string, name: string, newName: string): string {
  return sectionsOf(text, name).reduce((current, { line, level }) => {
    const heading = `${'#'.repeat(level)} ${headingText(newName) || NO_GROUP}`;
    return spliceLines(current, line, 1, [heading]);
  }, text);
}

/** Its topics and notes go to Other. */
export function removeGroup(text: string, name: string): string {
  const closed = closeOpenFence(text);
  const doomed = keyOf(name) === '' ? [] : sectionsOf(closed, name);
  if (doomed.length === 0) return text;
  const all = closed.split('\n');
  const contents = doomed.flatMap((section) => linesOf(all, section).slice(1));
  const rest = doomed.reduceRight((current, { line, endLine }) => {
    const gap = all[line - 2] === '' && all[endLine] === '' ? 1 : 0;
    return spliceLines(current, line, endLine - line + 1 + gap, []);
  }, closed);
  const first = contents.findIndex((line) => line.trim() !== '');
  return first < 0 ? rest : addToGroup(rest, null, contents.slice(first));
}

function addToGroup(text: string, group: string | null, lines: readonly string[]): string {
  const closed = closeOpenFence(text);
  const section = sectionsOf(closed, group).at(-1);
  if (!section) {
    const heading = `## ${keyOf(group) === '' ? NO_GROUP : headingText(group ?? '')}`;
    return appendBlock(closed, lines.length > 0 ? [heading, '', ...lines] : [heading]);
  }
  if (lines.length === 0) return text;
  const last = bullets(section.lines).at(-1);
  if (last) return spliceLines(closed, last.endLine + 1, 0, indentLike(last, lines));
  return spliceLines(closed, section.endLine + 1, 0, ['', ...lines]);
}

function rewrite(text: string, line: TopicLine, changes: Partial<TopicLine['parts']>): string {
  const { before, name, between, confidence, after } = { ...line.parts, ...changes };
  const gap = between.endsWith(':') && line.parts.confidence === '' ? ' ' : '';
  const head = before + name + between + gap + confidence + after;
  return spliceLines(text, line.bullet.line, 1, [line.bullet.prefix + head]);
}

function confidenceOf({ parts }: TopicLine): number | undefined {
  const digits = /^(10|0?\d)(?:[.,]0+)?$/.exec(parts.confidence)?.[1];
  return digits === undefined || OTHER_SCALE.test(parts.after) ? undefined : Number(digits);
}

function topicLines(text: string, id: string): TopicLine[] {
  return topicBullets(scanLines(text)).flatMap(({ topic }) =>
    topic?.id === topicIdOf(id) ? [topic] : [],
  );
}

function topicBullets(source: Source): { bullet: Bullet; topic?: TopicLine }[] {
  const groupOfLine = new Map(
    groupSections(source).flatMap(({ lines, name }) => lines.map(({ number }) => [number, name])),
  );
  return bullets(source)
    .filter(({ head }) => head !== '')
    .map((bullet) => {
      const match = TOPIC.exec(bullet.head) ?? BARE_TOPIC.exec(bullet.head);
      if (!match) return { bullet };
      const [, before = '', name = '', between = '', confidence = '', after = ''] = match;
      const parts = { before, name, between, confidence, after };
      const group = groupOfLine.get(bullet.line) ?? null;
      return { bullet, topic: { id: topicIdOf(name), bullet, group, parts } };
    });
}

function sectionsOf(text: string, group: string | null): Section[] {
  return groupSections(text).filter(({ name }) => keyOf(name) === keyOf(group));
}

/** A `###` heading is a group only where no `##` encloses it. */
function groupSections(source: Source): (Section & { name: string | null })[] {
  const groups = sections(source);
  const loose = sections(source, 3).filter(({ line }) => line < (groups[0]?.line ?? Infinity));
  return [...loose, ...groups].map((section) => {
    const name = headingTitle(section.title);
    return { ...section, name: keyOf(name) === '' ? null : name };
  });
}

/** Groups that differ only by case are one, and Other is none. */
function keyOf(group: string | null): string {
  const key = trimmed(group ?? '')
    .normalize('NFC')
    .toLowerCase();
  return key === NO_GROUP.toLowerCase() ? '' : key;
}
