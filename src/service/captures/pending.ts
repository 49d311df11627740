import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Incoming } from '../../core/captures/importing';
import {
  classify,
  mainTextOf,
  readPending,
  type Classified,
  type PendingLearning,
} from '../../formats/captures/closed-loop';
import { titleKeyOf } from '../../formats/captures/pattern-key';
import { shorten } from '../../formats/words/shorten';
import { originOf } from '../importers/importer';
import { filesIn, parseOutside } from './files';

const CATEGORIES = {
  mistake: 'correction',
  pattern: 'best_practice',
  convention: 'best_practice',
  insight: 'knowledge_gap',
};

export function pendingFilesOf(workdir: string): string[] {
  return filesIn(join(workdir, '.learnings', 'pending'), /\.json$/i);
}

/** The workdir that a path is, or lies in. */
export function workdirOf(path: string): string {
  return path.replace(/[/\\]\.learnings(?:[/\\]pending(?:[/\\][^/\\]+)?)?[/\\]?$/, '');
}

/** ClosedLoop's usual workdir is a hidden folder in the project. */
export function projectFolderOf(workdir: string): string {
  return workdir.replace(/[/\\]\.(?:closedloop-ai|claude)(?:[/\\].*)?$/, '');
}

/** Gives each learning twice: for ClosedLoop's own files, and as a capture. */
export function readPendingFile(file: string, workdir: string) {
  return parseOutside(file, (text) => {
    const roots = [workdir, realpathSync(workdir)].flatMap((root) => [root, projectFolderOf(root)]);
    const longestFirst = roots
      .filter((root) => dirname(root) !== root)
      .sort((a, b) => b.length - a.length);
    const { value, problems } = readPending(text, longestFirst);
    const project = basename(projectFolderOf(workdir));
    const learnings = value.map((learning) => {
      const classified = classify(learning);
      return { classified, capture: captureOf(learning, classified, project) };
    });
    return { value: learnings, problems };
  });
}

function captureOf(learning: PendingLearning, classified: Classified, project: string): Incoming {
  const { scope, category } = classified;
  const { happened, why, fix, file, line } = learning;
  const learned = mainTextOf(learning);
  const place = file && `In ${file}${line ? `:${line}` : ''}`;
  return {
    kind: 'learning',
    title: shorten(learned, 120),
    category: CATEGORIES[category],
    area: scope === 'closedloop' ? 'tools' : 'general',
    agent: 'closedloop',
    project,
    patternKey: titleKeyOf(learned),
    tags: [category],
    source: 'closedloop',
    origin: originOf(project, happened, why, fix, learned),
    sections: {
      'What happened': [happened, place].filter(Boolean).join('\n\n'),
      'What was learned': learned,
      'Why it matters': why,
      Fix: fix === learned ? undefined : fix,
    },
  };
}
