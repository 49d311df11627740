import { headerGetters, readHeader, writeHeader } from '../header/header';
import { appendBlock, escapeLine, escapeText, headingText, writeFence } from '../markdown';
import type { Parsed } from '../files/parsed';
import { readScore, writeScore, type Score } from './log';

/** What a feedback file adds to its row in log.md. Other tools' files have none of it. */
export interface AttemptFacts {
  title?: string;
  score?: Score;
  unaided?: boolean;
}

/** One criterion or question, and how it went. */
export interface Finding {
  title: string;
  passed: boolean;
  /** Prose. */
  comment?: string;
  /** Shown in fences, each under its label: an output, an answer, a file. */
  quotes?: { label: string; text: string }[];
}

export interface Attempt extends AttemptFacts {
  title: string;
  /** The instant with its UTC offset. */
  at: string;
  /** Prose above the findings. */
  feedback: string;
  findings: Finding[];
}

export function writeAttempt({ title, at, score, unaided, feedback, findings }: Attempt): string {
  const header = writeHeader({ title, graded: at, score: score && writeScore(score), unaided });
  const blocks = [
    `# Feedback — ${escapeLine(title)}`,
    escapeText(feedback.trim()),
    ...findings.flatMap(({ title, passed, comment = '', quotes = [] }) => [
      `## ${passed ? 'Passed' : 'Failed'}: ${headingText(title)}`,
      ...quotes
        .filter(({ text }) => text.trim() !== '')
        .flatMap(({ label, text }) => [
          `${escapeText(label)}:`,
          writeFence(text.trimEnd(), 'text'),
        ]),
      escapeText(comment.trim()),
    ]),
  ];
  const written = blocks.filter(Boolean).map((block) => block.trimEnd());
  return appendBlock(header, [written.join('\n\n')]);
}

/**
 * The body is free text and other tools have headers of their own, so nothing is reported as a
 * problem.
 */
export function readAttempt(text: string): Parsed<AttemptFacts> {
  const get = headerGetters(readHeader(text));
  const unaided = get.oneOf('unaided', ['true', 'false'], { yes: 'true', no: 'false' });
  const value = {
    title: get.text('title'),
    score: readScore(get.text('score') ?? ''),
    unaided: unaided === undefined ? undefined : unaided === 'true',
  };
  return { value, problems: [] };
}
