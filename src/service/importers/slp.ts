import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { importSlpTopic, type SlpTopic } from '../../core/review/slp-import';
import { topicFolder } from '../../core/sessions/rules';
import type { Parsed } from '../../formats/files/parsed';
import { readSessions } from '../../formats/sessions/sessions';
import { readSlpCards, readSlpReviews } from '../../formats/exchange/slp';
import { slugOf } from '../../formats/words/slug';
import type { FileProblem } from '../../library/load';
import { readBytes, requireText, walk } from '../../mirror/disk';
import { filesIn } from '../captures/files';
import type { Importer, ImportResult } from './importer';
import { attempt } from './source';

const CARDS = 'cards/cards.json';
const REVIEWS = 'cards/reviews.jsonl';
const SESSIONS = 'progress/sessions.jsonl';
const MARKS = [CARDS, REVIEWS, SESSIONS, 'progress/status.md', 'progress/log.md'];
/** The progress files, and the attempts that the log points to. */
const PROGRESS = /^progress\/[^/]+\.md$|\/attempts\/[^/]+\.md$/;

/** Takes one topic, a topics folder, or a folder that holds `topics/`. */
export const slpImporter: Importer = {
  name: 'slp topics',
  recognise: (path) => topicsAt(path).length > 0,
  async run(host, path) {
    const result: ImportResult = { imported: 0, skipped: 0, problems: [] };
    const zone = host.read((context) => context.zone);
    for (const folder of topicsAt(path)) {
      const topic = readTopic(folder, zone, result.problems);
      const added = await host.write((context) => importSlpTopic(context, topic));
      result.imported += added.filter(Boolean).length;
      result.skipped += added.filter((isAdded) => !isAdded).length;
    }
    return result;
  },
};

function topicsAt(path: string): string[] {
  const isTopic = (folder: string) => MARKS.some((mark) => existsSync(join(folder, mark)));
  if (isTopic(path)) return [path];
  const childrenOf = (folder: string) => attempt(folder, [], () => filesIn(folder, /./)) ?? [];
  return [...childrenOf(path), ...childrenOf(join(path, 'topics'))].filter(isTopic);
}

function readTopic(root: string, zone: string, problems: FileProblem[]): SlpTopic {
  function read<Value>(path: string, parse: (text: string) => Parsed<Value[]>): Value[] {
    const file = join(root, path);
    const parsed = attempt(file, problems, () => {
      const found = readBytes(file, path.endsWith('.jsonl') ? 'lines' : 'document');
      return found && parse(requireText(found.bytes));
    });
    for (const problem of parsed?.problems ?? []) problems.push({ file, ...problem });
    return parsed?.value ?? [];
  }

  const name = basename(root);
  const cards = read(CARDS, readSlpCards);
  const ids = new Set(cards.map(({ id }) => id));
  const reviews = read(REVIEWS, (text) => {
    const { value, problems: unread } = readSlpReviews(text, zone);
    const orphans = new Map(
      value.filter(({ id }) => !ids.has(id)).map(({ id, line }) => [id, line]),
    );
    const strays = [...orphans].map(([id, line]) => ({
      line,
      message: `There is no card "${id}", so its reviews are skipped.`,
    }));
    return { value: value.filter(({ id }) => ids.has(id)), problems: [...unread, ...strays] };
  });
  const files = [...walk(root, '').stamps.keys()]
    .filter((path) => PROGRESS.test(path))
    .flatMap((path) => read(path, (text) => ({ value: [{ path, text }], problems: [] })));
  const folder = topicFolder.safeParse(name).success ? name : slugOf(name);
  return { folder, cards, reviews, files, sessionLines: read(SESSIONS, soundSessionLines) };
}

function soundSessionLines(text: string): Parsed<string[]> {
  const lines = text.split('\n').map((line) => line.trim());
  const { problems } = readSessions(lines);
  const bad = new Set(problems.map(({ line }) => line));
  return { value: lines.filter((line, index) => line !== '' && !bad.has(index + 1)), problems };
}
