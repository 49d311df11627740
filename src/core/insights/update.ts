import { patchInsights } from '../../formats/reports/insights';
import { studyDay } from '../calendar';
import type { Context } from '../context';
import { followResults } from './difficulty';
import { readThemes } from './themes';
import { findWritten, INSIGHTS } from './written';

/** Brings insights.md up to date after a debrief. Returns that log's struggles that keep coming back. */
export function updateInsights(context: Context, debrief: { log: string; lesson: string }) {
  const text = context.documents.read(INSIGHTS);
  const updated = studyDay(context);
  const { struggles, strengths } = readThemes(context);
  const trends = followResults(context);
  const met = struggles.filter(({ mentions }) => mentions.some(({ file }) => file === debrief.log));
  const oldNotes = findWritten(context)?.notes ?? [];
  const newNotes = met
    .filter(({ isCrossTopic }) => isCrossTopic)
    .map(({ theme }) => `“${theme}” comes up in more than one topic`)
    .filter((observation) => !oldNotes.some((note) => note.startsWith(observation)))
    .map((observation) => `${observation} — source: ${debrief.lesson} ${updated}`);
  const insights = { updated, struggles, strengths, trends, notes: [...oldNotes, ...newNotes] };
  context.documents.write(INSIGHTS, patchInsights(text, insights));
  return met
    .filter(({ isPointedOut }) => isPointedOut)
    .map(({ theme, sessions, topics }) => ({ theme, sessions, topics }));
}
