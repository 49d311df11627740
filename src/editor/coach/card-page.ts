import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { findAnchor } from '../../core/coach/anchor';
import { UserError } from '../../calls/errors';
import type { ResultOf } from '../../service/api';
import { withoutIcons } from '../shell/messages';
import { action } from '../pages/definition';
import { askChoice } from '../shell/prompts';
import type { Shell } from '../shell/shell';
import { tutorActions } from '../tutor/page-access';

export type CardParameters = { card: string };
export type CardView = ResultOf<'coach.card'>;
export type CardActions = ReturnType<typeof cardActions>;
export type OpenCard = (card: string) => Promise<void>;

export function registerCardPage(shell: Shell): OpenCard {
  const page = shell.pages.define<CardParameters>({
    id: 'card',
    title: 'Card',
    calls: [
      'coach.card',
      'coach.feedback',
      'coach.star',
      'coach.track',
      'cards.answer',
      'cards.overrule',
    ],
    commands: ['etude.notRelevant', 'etude.snoozeCards', 'etude.declineTracking'],
    actions: { ...cardActions(shell), ...tutorActions(shell) },
  });

  async function open(card: string): Promise<void> {
    // The card goes beside the code that it is about, and otherwise where the user is.
    const isCodeShown = vscode.window.activeTextEditor?.viewColumn === vscode.ViewColumn.One;
    await shell.call('coach.open', { card });
    page.open({ card }, isCodeShown ? vscode.ViewColumn.Two : undefined);
  }

  shell.command('etude.openCard', async (card?: unknown) =>
    open(typeof card === 'string' ? card : await askCard(shell)),
  );
  return open;
}

async function askCard(shell: Shell): Promise<string> {
  const cards = (await shell.call('cards.library')).filter(({ kind }) => kind === 'card');
  const choices = cards.map(({ id, title, topic, level, summary }) => ({
    label: withoutIcons(title),
    description: `${topic}, ${level}`,
    detail: withoutIcons(summary),
    value: id,
  }));
  return askChoice('Open Card', choices, { placeholder: 'Search by title, topic or level' });
}

function cardActions(shell: Shell) {
  return {
    showCode: action(z.object({ card: z.string() }), async ({ card }) => {
      const { file, snippet, line = 1 } = (await shell.call('coach.card', { card })).taught ?? {};
      if (file === undefined) return;
      const document = await vscode.workspace.openTextDocument(file).then(undefined, () => {
        throw new UserError(`${file} was moved or deleted.`);
      });
      const anchor = (snippet && findAnchor(document.getText(), snippet, line)) || line;
      const { range } = document.lineAt(Math.min(anchor, document.lineCount) - 1);
      const viewColumn = vscode.ViewColumn.One;
      await vscode.window.showTextDocument(document, { selection: range, viewColumn });
    }),
  };
}
