import * as z from 'zod';
import { useCases } from '../../core/agents';
import { wantedPage } from '../../core/agents/pages';
import { nothing } from '../../core/inputs';
import { brief, inFolder, logCard, newCard, offerQuiz } from './coaching';
import { applyConnection, intentSchema, previewConnection, refreshLauncher } from './connection';
import { openPage } from './open-page';
import { shareFolderChoices, takeSpool } from './spool';
import { targetSchema } from '../study/target';
import { task } from '../task';

export const agentsTasks = {
  ...useCases,
  briefing: task(inFolder, brief),
  logCard: task(newCard, logCard),
  offerQuiz: task(targetSchema, offerQuiz),
  openPage: task(wantedPage, openPage),
  takeSpool: task(nothing, takeSpool),
  shareFolderChoices: task(nothing, shareFolderChoices),
  previewConnection: task(intentSchema, previewConnection),
  applyConnection: task(intentSchema.extend({ fingerprint: z.string() }), applyConnection),
  refreshLauncher: task(nothing, refreshLauncher),
};
