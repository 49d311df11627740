import { shortDigest } from '../../disk/digest';
import type { FileProblem } from '../../library/load';
import type { Host } from '../host';

export interface ImportResult {
  imported: number;
  skipped: number;
  problems: FileProblem[];
  /** What was added, such as `5 cards`, where a bare count would say too little. */
  parts?: string[];
  /** Files and folders of the source that Etude has no place for, relative to it. */
  leftBehind?: string[];
}

/** One format that `etude import` knows. It leaves the source as it is, and adds nothing twice. */
export interface Importer {
  /** Names the format in messages. */
  name: string;
  /** Judges an absolute path, of a file or a folder, by its content. */
  recognise(path: string): boolean | Promise<boolean>;
  run(host: Host, path: string): Promise<ImportResult>;
}

/** Names an entry of another tool by what does not change when it is imported again. */
export function originOf(...parts: unknown[]): string {
  return `x${shortDigest(JSON.stringify(parts), 15)}`;
}
