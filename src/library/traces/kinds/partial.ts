import { allSaid } from '../conditions';
import { effectOf, isLasting, isLogging, placed } from '../effects';
import { failuresOf, turnsOf } from '../failures';
import { stepsBefore, type Path } from '../flow';
import { endingOf, guardAt, isPermissionCheck } from '../guards';
import type { Draft, TraceKind } from '../kind';
import { contains, lineOf, mentions } from '../nodes';
import type { Routine } from '../routine';
import { loopAround, type Step } from '../steps';
import { mayRollBack } from '../transactions';
import { capital, code, oneOf } from '../wording';

export const leftHalfDone: TraceKind = {
  title: 'What is left half done',
  lesson:
    'A failure or a refusal does not undo the steps before it. Unless they share a transaction, every step that can fail is a point where the work can be left half done. Check first, and order the writes so that each such state is harmless or can be retried.',
  risk: 'data',
  words:
    /(creat|insert|updat|upsert|delet|remov|destroy|sav|persist|writ|exec|renam|send|publish|upload)\w*\(/i,
  *inRoutine(routine) {
    const writes = routine.steps.filter(isLasting);
    // The question says that no transaction is open, so here any session may be an ORM's that holds
    // the writes back. `mayRollBack` is narrower, as a login's session must not hide a race.
    // A deferred call may undo the writes, and a temporary file goes.
    if (
      writes.length === 0 ||
      mayRollBack(routine) ||
      /\bdefer (func|\S*(remove|delete|clean))|session\b|entityManager|tempfile\./i.test(
        routine.node.text,
      )
    )
      return;
    const doneBefore = (step: Step) =>
      stepsBefore(step).filter((one) => writes.includes(one) && isSettled(one, routine));
    for (const { step, event, path } of failuresOf(routine).toReversed()) {
      const done = writes.includes(step)
        ? doneBefore(step).findLast((one) => areRelated(one, step))
        : undefined;
      if (done && !loopAround(step) && undoesNothing(path))
        yield ask(done, step, event, path, 'the work is half done');
    }
    for (const step of routine.steps) {
      const done = step.kind === 'if' ? doneBefore(step).at(-1) : undefined;
      const guard = done && guardAt(step, routine);
      if (
        !done ||
        !guard ||
        (loopAround(step) && /error|exception/i.test(step.subject?.text ?? ''))
      )
        continue;
      if (!undoesNothing(guard.path)) continue;
      // A test of what the write gave back is about its failure.
      const results = routine.writes.filter(
        ({ node }) =>
          node.startIndex >= done.node.startIndex && node.endIndex <= step.node.startIndex,
      );
      if (
        results.some(({ names }) => names.some((name) => mentions(step.subject?.text ?? '', name)))
      )
        continue;
      if (endingOf(guard, routine) !== 'error' && !isPermissionCheck(step)) continue;
      const event = `line ${lineOf(step.node)} refuses a call, because ${allSaid(guard.facts)}`;
      yield ask(done, step, event, guard.path, 'the refused call has had an effect');
    }
  },
};

function ask(done: Step, step: Step, event: string, path: Path, result: string): Draft {
  const start = step.kind === 'if' ? (step.subject ?? step.node) : step.node;
  const isOutsideData = /file|send|publish|notify|upload|^(os|fs|shutil)\b/i.test(
    done.call?.path ?? '',
  );
  return {
    about: [done.node, start],
    shown: path.handlers.map(({ node }) => node),
    proof: [done.node, start, ...turnsOf(path).slice(0, 2)],
    prompt: `${capital(event)}. ${isOutsideData ? '' : 'No transaction is open. '}What state does that leave behind?`,
    explanation: `${placed(done)} had already finished, and nothing on the way out reverses it. A retry starts from that state.`,
    answer: oneOf('stays', {
      undone: `What ${placed(done)} did is undone on the way out, so nothing has changed`,
      stays: `What ${placed(done)} did stays, so ${result}`,
      held: `What ${placed(done)} did was held back for the end of the function, and is dropped`,
    }),
  };
}

/** In a script, a call that is not awaited may not have finished, or may only fill a local value. */
function isSettled({ call }: Step, { syntax }: Routine): boolean {
  // Work that is handed to another thread has only been started.
  if (!call?.awaited && /Task\b|[eE]xecutor|Async$|[pP]ool\.execute$/.test(call?.path ?? ''))
    return false;
  if (/^(write|flush)/i.test(call?.name ?? '') && !/file/i.test(call?.path ?? '')) return false;
  return (
    !/commit=False/.test(call?.node.text ?? '') &&
    (syntax.family !== 'script' || call?.awaited === true)
  );
}

function undoesNothing({ ran, maybe, end }: Path): boolean {
  const acts = (step: Step) =>
    step.kind === 'do' &&
    step.call !== undefined &&
    !isLogging(step) &&
    !/^(set[A-Z]|toast|notif)|error|status|json/i.test(step.call.path);
  return /^(return|throw|next)$/.test(end.how) && ![...ran, ...maybe].some(acts);
}

/** Whether two calls share a receiver, a name or an argument. */
function areRelated(one: Step, other: Step): boolean {
  // The same call again is a retry, or undoes what came between.
  if (one.call?.node.text === other.call?.node.text) return false;
  const namesIn = ({ call }: Step): string[] => call?.node.text.match(/[A-Za-z_]\w*/g) ?? [];
  const everywhere =
    /^(self|this|ctx|context|await|new|mut|true|false|nil|null|none|clone|get_?id)$/i;
  return namesIn(one).some((name) => !everywhere.test(name) && namesIn(other).includes(name));
}

const FLAG = /^(?:(set[A-Z]\w*)\((true|false)\)|([\w$.]+) = (true|false));?$/i;

export const aFlagLeftSet: TraceKind = {
  title: 'A flag that is never cleared',
  lesson:
    'A line that clears a flag runs only if the code gets that far. After a failure or an early return, the spinner turns or the button stays disabled for good. Clear it in `finally`, which covers every way out.',
  risk: 'errors',
  words: /(set\w+\(|\.\w+ = )true\b/i,
  *inRoutine(routine) {
    const flags = routine.steps.flatMap((step) => {
      const [, setter, given, name = setter, value = given] =
        (step.kind === 'do' && FLAG.exec(step.node.text)) || [];
      return name && /^set|\./.test(name)
        ? [{ step, name, isSet: value?.toLowerCase() === 'true' }]
        : [];
    });
    for (const { step: setting, name } of flags.filter(({ isSet }) => isSet)) {
      const clearing = flags.findLast((flag) => flag.name === name && !flag.isSet)?.step;
      if (!clearing || clearing.node.startIndex < setting.node.startIndex) continue;
      const isBetween = (step: Step) =>
        stepsBefore(step).includes(setting) &&
        step.node.endIndex <= clearing.node.startIndex &&
        contains(clearing.within.node, step.node) &&
        !flags.some(
          (flag) =>
            flag.name === name &&
            !flag.isSet &&
            flag.step.node.startIndex > setting.node.startIndex &&
            flag.step.node.startIndex < step.node.startIndex,
        );
      for (const { step, event, path } of failuresOf(routine).filter(({ step }) =>
        isBetween(step),
      )) {
        const after = [...path.ran, ...path.maybe];
        if (
          !undoesNothing(path) ||
          after.some((one) => one.node.text.includes(name) || effectOf(one) === 'data')
        )
          continue;
        const flag = code(name.replace(/^set([A-Z])/, (_, first: string) => first.toLowerCase()));
        yield {
          about: [setting.node, step.node, clearing.node],
          proof: [setting.node, clearing.node, ...turnsOf(path)],
          prompt: `${event}. Going by this function alone, what becomes of ${flag}?`,
          explanation: `The failure leaves the function before line ${lineOf(clearing.node)}, and no \`finally\` clears ${flag}.`,
          answer: oneOf('stuck', {
            cleared: `Line ${lineOf(clearing.node)} still clears it, and then the error is passed on`,
            stuck: 'It stays true, so whatever waits for it to clear is stuck',
            undone: `It goes back to false, as the failure cancels line ${lineOf(setting.node)}`,
          }),
        };
      }
    }
  },
};
