import * as z from 'zod';
import { findAnchor } from '../../core/coach/anchor';
import { cardView } from '../../core/coach/view';
import { teach, teachRequest } from './asking';
import { noticeCommits } from './commits';
import { changedFile, noticeFile } from './files';
import { forgetTasks } from './forget';
import { findPlaces, placesRequest } from './places';
import { scanPaths } from './scan';
import { readSource } from './sources';
import { endedCommand, explainOutput, noticeCommand } from './terminal';
import { task } from '../task';

export const coachTasks = {
  noticeFile: task(changedFile, noticeFile),
  noticeCommand: task(endedCommand, noticeCommand),
  noticeCommits: task(
    z.object({ folder: z.string(), isBusy: z.boolean().default(false) }),
    noticeCommits,
  ),
  explain: task(z.object({ output: z.string() }), explainOutput),
  teach: task(teachRequest, teach),
  places: task(placesRequest, findPlaces),

  scan: task(
    z.object({ paths: z.array(z.string()).min(1), uses: z.boolean().default(false) }),
    scanPaths,
  ),

  /** `anchor` is the line that the snippet is on now, or null when the snippet is stale. */
  card: task(z.object({ card: z.string() }), async (host, { card }) => {
    const view = host.read((context) => cardView(context, card));
    const { file, snippet, line = 1 } = view.taught ?? {};
    const text = file === undefined ? undefined : await readSource(file);
    const anchor = text && snippet ? findAnchor(text, snippet, line) : undefined;
    return { ...view, anchor: anchor ?? null };
  }),

  ...forgetTasks,
};
