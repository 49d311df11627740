import type { Block, Fence } from '../library/outline';
import { codeSpanOf, fencesOf, isResult } from '../library/shown';
import { fromVerbatim, toVerbatim } from '../library/verbatim';
import { writeFence } from '../markdown';

export interface Code {
  language: string;
  text: string;
}

export const gap = '____';

export function fillGap(code: string, text: string): string {
  return code.replace(gap, () => text);
}

/** The code that a question is about: its last `run` fence or, failing that, its last code. */
export function mainFence(blocks: Block[]): Fence | undefined {
  const code = fencesOf(blocks).filter((fence) => !isResult(fence));
  return code.findLast(({ mode }) => mode === 'run') ?? code.at(-1);
}

export function codeOf(fence: Fence): Code {
  return { language: fence.language, text: fromVerbatim(fence.text) };
}

/** Reading turns every line end into LF, so a carriage return has to be spelled out. */
export function exactFence({ language, text }: Code): string {
  return writeFence(/\r|^Verbatim: /.test(text) ? toVerbatim(text) : text, language);
}

export function bullets(items: string[]): string {
  return items.map((item) => `- ${item.replaceAll('\n', '\n  ')}`).join('\n');
}

/** The blocks before the first `Label:`, and those from there on without the label. */
export function splitAtLabel(blocks: Block[], label: string): [Block[], Block[]] {
  const index = blocks.findIndex((block) => hasLabel(block, label));
  const first = blocks[index];
  if (!first) return [blocks, []];
  const source = first.source.slice(label.length + 1).trimStart();
  const unlabelled: Block = { kind: 'text', line: first.line, source };
  return [blocks.slice(0, index), [unlabelled, ...blocks.slice(index + 1)]];
}

export function labelled(blocks: Block[], label: string): { block: Block; value: string }[] {
  return blocks
    .filter((block) => hasLabel(block, label))
    .map((block) => {
      const text = block.source.slice(label.length + 1).trim();
      return { block, value: codeSpanOf(text) ?? fromVerbatim(text) };
    });
}

export function hasLabel(block: Block, label: string): boolean {
  return block.kind === 'text' && block.source.startsWith(`${label}:`);
}
