import type { Context, Figure } from '../../core/context';
import { STORED_FIGURES_VERSION } from '../../core/figures';
import type { Run, Store } from '../../store/store';
import type { Shelf } from '../shelf';
import { hashOf, inputVersions, watched, type Input } from './inputs';

/** Keeps each figure for as long as all that it read stays the same. */
export interface FigureKeeper {
  get<Value>(context: Context, figure: Figure<Value>): Value;
  hasUnsaved(): boolean;
  /** True if one of those is a figure that this process has never stored. */
  hasNew(): boolean;
  /** Stores the figures that this process has worked out, if they still hold. */
  save(context: Context, run: Run): void;
  /** Drops every figure, in this process and in the store. */
  erase(run: Run): void;
}

interface Kept {
  inputs: Input[];
  /** Stands for the arguments and the versions of the inputs. */
  digest: string;
  value: unknown;
}

type Row = Record<keyof Kept, string>;

export function keepFigures(store: Store, shelf: Shelf): FigureKeeper {
  const versionOf = inputVersions(store, shelf);
  const kept = new Map<string, Kept>();
  /** By name, the arguments of each figure that the store lacks. */
  const unsaved = new Map<string, unknown>();
  const savedOnce = new Set<string>();
  /** A call may ask for one figure once for each card, and its inputs are then checked only once. */
  const inThisCall = new WeakMap<Context, Map<string, Kept>>();

  const digestOf = (given: unknown, versions: string[]) =>
    hashOf([STORED_FIGURES_VERSION, given, versions]);
  const holds = (context: Context, given: unknown, { inputs, digest }: Omit<Kept, 'value'>) =>
    digest ===
    digestOf(
      given,
      inputs.map((input) => versionOf(context, input)),
    );

  function current(context: Context, figure: Figure<unknown>): Kept {
    const asked = `${store.step} ${JSON.stringify(figure.given)} ${figure.name}`;
    const answers = inThisCall.get(context) ?? new Map<string, Kept>();
    const found =
      answers.get(asked) ??
      fromMemory(context, figure) ??
      fromStore(context, figure) ??
      derive(context, figure);
    inThisCall.set(context, answers.set(asked, found));
    kept.set(figure.name, found);
    return found;
  }

  function fromMemory(context: Context, { name, given }: Figure<unknown>): Kept | undefined {
    const known = kept.get(name);
    return known && holds(context, given, known) ? known : undefined;
  }

  function fromStore(context: Context, { name, keptIn, given }: Figure<unknown>): Kept | undefined {
    const row = keptIn === 'store' ? rowOf(name, 'inputs, digest') : undefined;
    const head = row && { inputs: JSON.parse(row.inputs) as Input[], digest: row.digest };
    if (!head || !holds(context, given, head)) return undefined;
    unsaved.delete(name);
    return { ...head, value: JSON.parse(rowOf(name, 'value')?.value ?? '') };
  }

  function derive(context: Context, figure: Figure<unknown>): Kept {
    const versions = new Map<Input, string>();
    function onRead(input: Input): void {
      if (!versions.has(input)) versions.set(input, versionOf(context, input));
    }
    function nested<Value>(inner: Figure<Value>): Value {
      const { inputs, value } = current(context, inner);
      inputs.forEach(onRead);
      return value as Value;
    }
    const value = figure.derive(Object.assign(watched(context, onRead), { figure: nested }));
    if (figure.keptIn === 'store') unsaved.set(figure.name, figure.given);
    const digest = digestOf(figure.given, [...versions.values()]);
    return { inputs: [...versions.keys()], digest, value };
  }

  function rowOf(name: string, columns: string): Row | undefined {
    return store.get(`SELECT ${columns} FROM figures WHERE name = ?`, [name]);
  }

  /** Often only the digest differs, and the journal is then spared the value. */
  function write(run: Run, name: string, { inputs, digest, value }: Kept): void {
    const row: Row = { inputs: JSON.stringify(inputs), digest, value: JSON.stringify(value) };
    savedOnce.add(name);
    const before = rowOf(name, '*');
    if (!before)
      return run('INSERT INTO figures VALUES (?, ?, ?, ?)', [name, ...Object.values(row)]);
    for (const column of ['inputs', 'digest', 'value'] as const) {
      if (row[column] === before[column]) continue;
      run(`UPDATE figures SET ${column} = ? WHERE name = ?`, [row[column], name]);
    }
  }

  return {
    get: <Value>(context: Context, figure: Figure<Value>) =>
      current(context, figure).value as Value,
    hasUnsaved: () => unsaved.size > 0,
    hasNew: () => [...unsaved.keys()].some((name) => !savedOnce.has(name)),
    save(context, run) {
      for (const [name, given] of unsaved) {
        const figure = kept.get(name);
        // One that no longer holds may quote a project that has been forgotten since.
        if (figure && holds(context, given, figure)) write(run, name, figure);
      }
      unsaved.clear();
    },
    erase(run) {
      run('DELETE FROM figures');
      kept.clear();
      savedOnce.clear();
      unsaved.clear();
    },
  };
}
