import * as vscode from 'vscode';
import type { Ask } from '../../core/tutor/asks';
import type { Outcome } from '../../core/tutor/jobs';
import * as settings from '../../core/tutor/settings';
import { isCancellation, UserError } from '../../calls/errors';
import { baseAddress } from '../../tutor/address';
import { REPLY_TOKENS } from '../../tutor/room';
import type { Shell } from '../shell/shell';
import { converse, type Conversation, type Model } from './conversation';
import { findEditorModel, throughEditor } from './editor-model';
import { throughEndpoint } from './endpoint-model';
import { readKey } from './key';
import { confirmSending, isApproved } from './preview';

interface Asking extends Pick<Conversation, 'slot' | 'signal' | 'onWriting'> {
  ask: Ask;
  /** The user asked to see the prompt first. */
  preview?: boolean;
}

const WITHOUT_A_TUTOR: Partial<Record<Ask['kind'], string>> = {
  card: '"Teach Me Something" finds a card in the library without a tutor.',
  plan: 'You can still write the plan yourself.',
  milestone: 'You can still work through this milestone on your own.',
  ideas: '"Suggest Lessons" picks from the library without a tutor.',
  hint: 'You can still answer without it.',
  grade: 'You can still tick the points yourself.',
};

/** Gives a model's outcome, or the id of the request that now waits for the user's agent. */
export async function askTutor(
  shell: Shell,
  asking: Asking,
): Promise<{ outcome: Outcome } | { waiting: string }> {
  const { ask, slot, preview, signal, onWriting } = asking;
  const withAdvice = (error: unknown): never => {
    if (!(error instanceof UserError) || isCancellation(error)) throw error;
    throw new UserError(`${error.message} ${WITHOUT_A_TUTOR[ask.kind] ?? ''}`.trim(), error.code);
  };
  const { destination, model, context } = await chosenRoute(shell).catch(withAdvice);
  const inputTokens = context ? context - REPLY_TOKENS : undefined;
  const job = await shell.call('tutor.prepare', { ...ask, inputTokens }, { signal });
  try {
    if (preview || settings.alwaysPreview(shell.settings()) || !isApproved(shell, destination)) {
      await confirmSending(shell, { job, destination, signal });
    }
    if (!model) {
      signal.throwIfAborted();
      const waiting = await shell.call('tutor.queue', { job, slot });
      await copyAgentPrompt(waiting);
      return { waiting };
    }
    const patienceSeconds = settings.timeoutSeconds(shell.settings());
    const conversation = { job, slot, inputTokens, patienceSeconds, signal, onWriting };
    return { outcome: await converse(shell.call, model, conversation) };
  } catch (error) {
    return withAdvice(error);
  }
}

export async function copyAgentPrompt(id: string): Promise<void> {
  await vscode.env.clipboard.writeText(
    `Use Etude's tutor_request tool to take request ${id}, follow its instructions, and send your reply with the same tool.`,
  );
}

/** `context` is in tokens. An agent's is not known, and is taken to be long. */
async function chosenRoute(
  shell: Shell,
): Promise<{ destination: string; model?: Model; context?: number }> {
  const chosen = shell.settings();
  switch (settings.tutorRoute(chosen)) {
    case 'off':
      throw new UserError('No tutor is set up. Run "Etude: Connect a Model or Agent".', 'no-model');
    case 'agent':
      return { destination: 'your agent, when you paste the prompt' };
    case 'editor': {
      const chat = await findEditorModel(settings.editorModel(chosen));
      const destination = `${chat.name} (${chat.vendor}), through the editor`;
      return { destination, model: throughEditor(chat), context: chat.maxInputTokens };
    }
    case 'endpoint': {
      const address = baseAddress(settings.endpointAddress(chosen));
      const name = settings.endpointModel(chosen);
      const model = throughEndpoint({ address, saved: await readKey(shell) }, name);
      const destination = `${name} at ${address}`;
      return { destination, model, context: settings.endpointContext(chosen) };
    }
  }
}
