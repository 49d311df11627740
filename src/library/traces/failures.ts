import { mainCall, type Call } from './calls';
import { atomsOf, conditionOf, type Atom, type Knowledge } from './conditions';
import { isLogging, mayFail, placed } from './effects';
import { typesCaught } from './exceptions';
import { next, runAfter, runFrom, type Path } from './flow';
import { untilALostValue } from './lost-values';
import { contains, field, type Node } from './nodes';
import { oncePer } from './once-per';
import { stepOf, type Routine } from './routine';
import { allSteps, branchesAround, type Step } from './steps';
import type { Family } from './syntax';
import { code, hash } from './wording';

/** A call that is supposed to fail, and what runs after it does. */
export interface Failure {
  step: Step;
  call: Call;
  /** "`save` on line 4 rejects". */
  event: string;
  /** The type of the exception, where the event names one. */
  error?: string;
  path: Path;
  panics?: boolean;
}

/** A function without one of these passes every failure on. */
export const HANDLES_A_FAILURE = /\b(catch|except|unwrap\w*|expect)\b|rr != nil|\b(Err|ok)\(|_ = /;

type Outcome = Pick<Failure, 'error' | 'path' | 'panics'> & { verb: string };

const outcomes: Record<Family, (step: Step, call: Call, routine: Routine) => Outcome | undefined> =
  {
    script: thrown,
    python: thrown,
    java: thrown,
    go: errorValue,
    rust: errorResult,
  };
const goError = /^(err\w*|\w+Err)$/;

export const failuresOf = oncePer((routine: Routine): Failure[] =>
  routine.steps.flatMap((step) => {
    const tested =
      step.node.type === 'match_expression'
        ? step.subject
        : step.kind === 'if' && field(step.subject, 'pattern') && field(step.subject, 'value');
    const call = tested ? mainCall(tested, routine.syntax) : step.call;
    if (!call || isLogging({ ...step, call }) || !/^(do|return|if|switch)$/.test(step.kind))
      return [];
    const outcome = (tested ? testedResult : outcomes[routine.syntax.family])(step, call, routine);
    if (!outcome) return [];
    const event = `${placed({ ...step, call })} ${outcome.verb}`;
    return {
      step,
      call,
      event,
      error: outcome.error,
      path: untilALostValue(step, outcome.path, routine),
      panics: outcome.panics,
    };
  }),
);

/** The same exception, from the same call in another version of its function. */
export function thrownAgain(old: Failure, step: Step, routine: Routine) {
  const thrown = { how: 'throw', by: step, origin: step, error: old.error } as const;
  return {
    event: old.event.replace(placed(old.step), () => placed(step)),
    path: runAfter(step, thrown, routine, () => undefined),
  };
}

/** Whether this is Go's test of an error, which stands for a failure and not for a state. */
export function testsAnError({ subject }: Atom, { syntax }: Routine): boolean {
  return syntax.family === 'go' && goError.test(subject);
}

/** What Go's tests of an error give when only `failed` fails, or no call does. */
export function errorTests(routine: Routine, failed?: Step): Knowledge {
  return (atom) => {
    const source = routine.syntax.family === 'go' ? sourceOf(atom, routine) : undefined;
    if (!source) return undefined;
    if (source.writer === failed) return atom.missingWhen ? false : undefined;
    if (!source.writer.call || /^(errors\.|fmt\.)/.test(source.writer.call.path)) return undefined;
    // The last write may be in a branch that the failed call's path does not take.
    if (failed && source.earlier.includes(failed) && !source.isCertain) return undefined;
    return atom.missingWhen === true;
  };
}

const sourceOf = oncePer(({ node, subject, missingWhen }: Atom, routine: Routine) => {
  const name = missingWhen
    ? subject
    : /^(?:errors\.(?:Is|As)|os\.IsNotExist)\((\w+)/.exec(node.text)?.[1];
  if (!name || !goError.test(name)) return undefined;
  const earlier = routine.writes
    .filter((write) => write.names.includes(name) && write.node.endIndex <= node.startIndex)
    .map((write) => writerOf(write.node, routine));
  const writer = earlier.at(-1);
  return writer && { writer, earlier, isCertain: contains(writer.within.node, node) };
});

const writerOf = oncePer(stepOf);

/** The lines that decide where a path goes. */
export function turnsOf({ ran, handlers, end }: Path): Node[] {
  // Go tests every error, and a test that the path does not enter decides nothing.
  const isPassed = (step: Step, index: number) =>
    step.subject?.text === 'err != nil' && ran[index + 1]?.within.owner !== step;
  return [
    ...handlers.map(({ node }) => node.firstChild ?? node),
    ...ran.flatMap((step, index) =>
      step.kind === 'if' && !isPassed(step, index)
        ? (step.subject ?? [])
        : /^(return|throw|break|continue)$/.test(step.kind)
          ? step.node
          : [],
    ),
    ...(end.how === 'return' || end.how === 'throw' ? [end.by.node] : []),
  ];
}

function thrown(step: Step, call: Call, routine: Routine): Outcome | undefined {
  const { exceptions, family } = routine.syntax;
  const guarded = branchesAround(step).find(
    ({ role, owner }) => role === 'body' && owner?.kind === 'try',
  );
  if (family === 'script') {
    // A call that is not awaited may return a promise, whose failure goes elsewhere.
    const isSynchronous = /^JSON\.parse$|Sync$|^(local|session)Storage\./.test(call.path);
    if (
      (!call.awaited && !isSynchronous) ||
      /\.(catch|then|finally)\b|allSettled|^(sleep|delay|tick|nextTick)$/.test(call.path)
    )
      return undefined;
  } else if (!mayFail(step) && !(guarded && guarded.steps.length <= 3 && step.within === guarded)) {
    return undefined;
  }
  const handler = guarded?.owner?.branches.find(({ role }) => role === 'handler');
  const [named] = handler ? typesCaught(handler) : [];
  const isSpecific = named && !exceptions?.catchAll.includes(named);
  // Among several calls, the handler's type may belong to another one.
  const isAlone = guarded && allSteps(guarded).every((one) => one === step || !one.call);
  // Half of the questions name the handler's own type, so that the answer is not always the same.
  const error = isSpecific && isAlone && hash(step.node.text) % 2 ? named : exceptions?.unforeseen;
  const verb = family === 'script' && call.awaited ? 'rejects' : (exceptions?.verb ?? '');
  return {
    verb: error ? `${verb} ${code(error)}` : verb,
    error,
    path: runAfter(step, { how: 'throw', by: step, origin: step, error }, routine, () => undefined),
  };
}

function errorValue(step: Step, _call: Call, routine: Routine): Outcome | undefined {
  const names = routine.writes.find((write) => contains(step.node, write.node))?.names ?? [];
  const isDiscarded = /^_ = /.test(step.node.text) && mayFail(step);
  if (step.kind !== 'do' || !(isDiscarded || goError.test(names.at(-1) ?? ''))) return undefined;
  if (/^(errors\.|func)/.test(step.call?.path ?? '')) return undefined;
  return {
    verb: 'returns an error',
    path: runAfter(step, next, routine, errorTests(routine, step)),
  };
}

function errorResult(step: Step, call: Call, routine: Routine): Outcome | undefined {
  const [outermost = ''] = call.adapters;
  const know = () => undefined;
  const verb = 'fails';
  if (/^(ok_or\w*|map|and_then|transpose|as_\w+|lock|read|write|Ok|Some)$/.test(call.name))
    return undefined;
  // Only the outermost adapter may change where a failure goes.
  if (call.adapters.slice(1).some((adapter) => /^(\?|unwrap|expect)/.test(adapter)))
    return undefined;
  if (outermost === '?')
    return { verb, path: runAfter(step, { how: 'return', by: step }, routine, know) };
  if (!mayFail(step) || step.kind !== 'do') return undefined;
  if (outermost === 'unwrap' || outermost === 'expect') {
    return { verb, panics: true, path: runAfter(step, { how: 'throw', by: step }, routine, know) };
  }
  const isDiscarded =
    /^(ok|unwrap_or(_default)?)$/.test(outermost) || step.node.text.startsWith('let _ =');
  return isDiscarded ? { verb, path: runAfter(step, next, routine, know) } : undefined;
}

/** Rust's `if let Err(e) = call()` and `if let Ok(x) = call()`. */
function testedResult(step: Step, call: Call, routine: Routine): Outcome | undefined {
  if (step.kind === 'switch') {
    const arms = step.branches.filter(({ node }) => !node.text.startsWith('Ok('));
    const [first] =
      arms.length === 1 && /^Err\([a-z_]+\) =>/.test(arms[0]?.node.text ?? '')
        ? (arms[0]?.steps ?? [])
        : [];
    return first && call.adapters.length === 0
      ? { verb: 'returns `Err`', path: runFrom(first, routine, () => undefined) }
      : undefined;
  }
  const pattern = /^(Ok|Err)\([a-z_ ]+\)$/.exec(field(step.subject, 'pattern')?.text ?? '')?.[1];
  if (!pattern || call.adapters.length > 0) return undefined;
  const [atom] = atomsOf(conditionOf(step, routine));
  const know: Knowledge = (other) => (other === atom ? pattern === 'Err' : undefined);
  return { verb: 'returns `Err`', path: runFrom(step, routine, know) };
}
