import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { pageAskSchema } from '../../core/tutor/asks';
import { tutorRoute } from '../../core/tutor/settings';
import { action } from '../pages/definition';
import type { Shell } from '../shell/shell';
import { askTutor, copyAgentPrompt } from './asking';

const slot = z.string().check(z.maxLength(3000));
const request = z.object({ id: z.string() });
const question = z.object({ card: z.string(), question: z.string() });

export type TutorActions = ReturnType<typeof tutorActions>;

/** What a page that shows a card or a plan may ask of the tutor. Spread it into its `actions`. */
export function tutorActions(shell: Shell) {
  return {
    tutorState: action(z.object({ slot }), async (input) => ({
      route: tutorRoute(shell.settings()),
      request: (await shell.call('tutor.requests')).find((each) => each.slot === input.slot),
    })),

    /** On every route the outcome reaches the page through `tutorState`. */
    askTutor: action(
      z.object({ ask: pageAskSchema, slot, preview: z.boolean() }),
      async (input, control) => {
        const onWriting = (writing: unknown) => control.progress(writing);
        await askTutor(shell, { ...input, signal: control.signal, onWriting });
      },
    ),

    dismissTutorRequest: action(request, (input) => shell.call('tutor.dismiss', input)),
    copyAgentPrompt: action(request, ({ id }) => copyAgentPrompt(id)),
    setUpTutor: action(z.object({}), () => vscode.commands.executeCommand('etude.setUpTutor')),

    claims: action(question, (input) => shell.call('tutor.claims', input)),
    runClaims: action(z.extend(question, { shown: z.array(z.string()) }), (input, { signal }) => {
      const { isTrusted } = vscode.workspace;
      return shell.call('tutor.runClaims', { ...input, isTrusted }, { signal });
    }),
    dropQuestion: action(question, (input) => shell.call('tutor.dropQuestion', input)),
  };
}
