import { shuffle } from '../../../formats/questions/shuffle';
import { formerOf, hunksAt, lineAcross } from '../change';
import {
  atomsOf,
  compatible,
  conditionOf,
  evaluate,
  saidWithoutLines,
  testOf,
  type Atom,
  type Fact,
} from '../conditions';
import { effectOf, isLasting, isLogging, placed, soundsLikePermission } from '../effects';
import { failuresOf, testsAnError, thrownAgain, turnsOf, type Failure } from '../failures';
import type { Draft, TraceKind } from '../kind';
import { lineOf, mentions, type Node } from '../nodes';
import { derived, type Routine } from '../routine';
import { branchOf, isJump, loopAround, type Step } from '../steps';
import { code, oneOf } from '../wording';

export const whichCaseChanged: TraceKind = {
  title: 'Which case a changed condition moves',
  lesson:
    'An edit to a condition moves some cases to the other branch and leaves the rest alone. Those cases are the whole change: name them, and test one. A test joined with `and` can only narrow a branch, and one joined with `or` only widen it.',
  risk: 'logic',
  *inChange(change) {
    for (const routine of change.routinesWhere('removed', /if\b/)) {
      const former = formerOf(routine, change);
      for (const step of former ? routine.steps : []) {
        if (
          step.kind !== 'if' ||
          !step.subject ||
          hunksAt(change.hunks, 'added', step.subject).length === 0
        )
          continue;
        const body = (one: Step) => branchOf(one, 'then')?.node.text.replace(/\s/g, '');
        const line = lineAcross(change.hunks, 'added', lineOf(step.node));
        const old = former?.steps.find(
          (one) =>
            one.kind === 'if' && Math.abs(lineOf(one.node) - line) < 3 && body(one) === body(step),
        );
        // A name that both conditions test may have come to stand for something else.
        const isRedefined = routine.writes.some(
          ({ node, names }) =>
            names.some((name) => mentions(old?.subject?.text ?? '', name)) &&
            hunksAt(change.hunks, 'added', node).length > 0,
        );
        const draft = former && old && !isRedefined && movedCase(step, routine, old, former);
        if (draft) yield draft;
      }
    }
  },
};

function movedCase(
  step: Step,
  routine: Routine,
  oldStep: Step,
  former: Routine,
): Draft | undefined {
  const [was, now] = [conditionOf(oldStep, former), conditionOf(step, routine)];
  const [old, fresh] = [atomsOf(was), atomsOf(now)];
  const lacking = (some: Atom[], all: Atom[]) =>
    some.filter((atom) => !all.some((one) => testOf(one) === testOf(atom)));
  const [gone, added] = [lacking(old, fresh), lacking(fresh, old)];
  const atoms = [...fresh, ...gone];
  // A test that took another's place may mean the same in other words.
  if (gone.length > 0 === added.length > 0 || atoms.length > 3) return undefined;
  // A test that came from another `if`, or went to one, may decide just what it did before.
  const [differing, version] = added.length > 0 ? [added, former] : [gone, routine];
  const tested = version.steps.flatMap((one) =>
    one.kind === 'if' ? atomsOf(conditionOf(one, version)) : [],
  );
  if (lacking(differing, tested).length < differing.length) return undefined;
  const isTied = (a: Atom, b: Atom) =>
    a !== b && (derived(a.node.text, b.subject, routine) || (a.subject === b.subject && !a.equals));
  if (atoms.some((a) => testsAnError(a, routine) || atoms.some((b) => isTied(a, b))))
    return undefined;
  const steps = branchOf(step, 'then')?.steps ?? [];
  const stake =
    steps.find(isLasting) ??
    steps.find(isJump) ??
    steps.find(effectOf) ??
    steps.findLast((one) => one.kind === 'do' && !isLogging(one));
  if (!stake || /^return\W*(<|$)/.test(stake.node.text)) return undefined;
  // To return the value that was tested is to use a cache, whatever the function is called.
  const isCached = atoms.some(({ subject }) => subject === stake.subject?.text);
  const isChecked =
    !isCached && soundsLikePermission(`${routine.name} ${step.subject?.text} ${stake.node.text}`);

  const cases = atoms
    .reduce<Fact[][]>(
      (all, atom) =>
        all.flatMap((facts) =>
          [true, false].flatMap((value) =>
            compatible(facts, { atom, value }) ? [[...facts, { atom, value }]] : [],
          ),
        ),
      [[]],
    )
    .map((facts) => {
      const know = (atom: Atom) => facts.find((fact) => testOf(fact.atom) === testOf(atom))?.value;
      return {
        told: saidWithoutLines(facts),
        before: evaluate(was, know),
        after: evaluate(now, know),
      };
    });
  const [moved] = cases.filter(({ before, after }) => before !== after);
  const kept = cases.filter(({ before, after }) => before === after);
  if (!moved || kept.length < 1 || moved.told.length > 150) return undefined;
  const name = isJump(stake) ? `${code(stake.node)} on line ${lineOf(stake.node)}` : placed(stake);
  const option = (told: string, runs: boolean | undefined) =>
    `When ${told}, it ${runs ? 'now runs, and did not before' : 'no longer runs'}`;
  return {
    about: [step.subject ?? step.node],
    proof: [step.subject ?? step.node, stake.node],
    // With nothing at stake, comparing two conditions takes only careful reading.
    isMinor:
      !isChecked &&
      !isLasting(stake) &&
      !/^(throw|raise|bail!|err!|return.*\bErr)/.test(stake.node.text),
    risk: isChecked ? 'authorisation' : effectOf(stake),
    prompt: `This change edits the condition on line ${lineOf(step.node)}. What does that alter for ${name}?`,
    explanation: `The old and the new condition disagree when ${moved.told}. That case ${moved.after ? 'now takes the branch' : 'no longer takes the branch'}, so it is the one to test. In the other cases named here, they agree.`,
    answer: {
      right: option(moved.told, moved.after),
      wrong: [
        option(moved.told, moved.before),
        ...shuffle(
          kept.map(({ told, after }) => option(told, after)),
          moved.told,
        ).slice(0, 2),
      ],
    },
  };
}

export const aFailureNoLongerHandled: TraceKind = {
  title: 'A failure that is no longer handled',
  lesson:
    'When a handler goes, its errors become the business of every caller, and the rest of the function is skipped with them. No caller is in the diff, and each was written for a function that did not fail in this way.',
  risk: 'errors',
  *inChange(change) {
    for (const routine of change.routinesWhere('removed', /\b(catch|except)\b/)) {
      const former = routine.syntax.exceptions && formerOf(routine, change);
      const isAbsorbed = ({ path }: Failure) =>
        path.handlers.length > 0 &&
        /^(next|return|repeat)$/.test(path.end.how) &&
        !path.ran.some(
          (one) =>
            /^(do|return)$/.test(one.kind) &&
            !isLogging(one) &&
            /fail|reject|err|exception|next\(/i.test(one.node.text),
        );
      if (!former) continue;
      for (const old of failuresOf(former).filter(isAbsorbed)) {
        // Some calls are known to fail only by the handler that they had, so the old one leads.
        const step = sameCallIn(routine, former, old);
        if (!step) continue;
        const { event, path } = thrownAgain(old, step, routine);
        if (path.end.how !== 'throw' || path.end.by !== step) continue;
        yield {
          about: [step.node],
          lines: old.path.handlers.map(({ node }) =>
            lineAcross(change.hunks, 'removed', lineOf(node)),
          ),
          proof: [step.node, ...turnsOf(path)],
          prompt: `${event}. What does this change alter for the caller of ${routine.name}?`,
          explanation: `The handler that took this error is gone, so it leaves ${routine.name} from line ${lineOf(step.node)}${loopAround(step) ? ', and the remaining items are not tried' : ''}.`,
          answer: oneOf('exposed', {
            hidden: 'It used to get that error, and now gets an ordinary result',
            exposed: 'It used to get an ordinary result, and now gets that error',
            both: 'Nothing: it gets that error, both before and after',
            neither: 'Nothing: it gets an ordinary result, both before and after',
          }),
        };
      }
    }
  },
};

function sameCallIn(routine: Routine, former: Routine, { call }: Failure): Step | undefined {
  // A call that has left a `try` is indented, and perhaps wrapped, anew.
  const bare = (node: Node) => node.text.replace(/[\s,]/g, '');
  const text = bare(call.node);
  // Of two like calls, it is not known which was which.
  if ([former, routine].some(({ node }) => bare(node).split(text).length !== 2)) return undefined;
  return routine.steps.find(
    (step) => step.call && bare(step.call.node) === text && step.call.awaited === call.awaited,
  );
}
