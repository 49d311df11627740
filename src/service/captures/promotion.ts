import { dirname, isAbsolute, join } from 'node:path';
import * as z from 'zod';
import {
  draftSkill,
  markPromoted,
  planPromotion,
  type Promotion,
} from '../../core/captures/promotion';
import { patchCapture, requireCapture } from '../../core/captures/records';
import { optionalLine } from '../../core/inputs';
import { UserError } from '../../calls/errors';
import { addPromotion, writeSkill, type Skill } from '../../formats/captures/promotion';
import { removeSecrets } from '../../formats/secrets';
import { stampAt } from '../../mirror/disk';
import type { Host } from '../host';
import { task } from '../task';
import { readOutside, requireSaved, writeOutside } from './files';
import { targetsFor } from './targets';
import { readWithWorkspace, writeWithWorkspace } from './workspace';

/** The files that the editor has open with unsaved changes. */
export const unsavedFiles = z.object({ unsaved: z.array(z.string()).default([]) });

const ruleChoice = z.object({
  id: z.string(),
  text: z.string().max(20_000).optional(),
  target: z.string().optional(),
});
const skillChoice = z.object({
  id: z.string(),
  name: optionalLine.optional(),
  description: optionalLine.optional(),
  steps: z.string().max(100_000).optional(),
  target: z.string().optional(),
});
/** `approved` is the text that the user saw in the preview. Any other text is refused. */
const approval = { ...unsavedFiles.shape, approved: z.string() };

const SHARED = 'shared with the team';
const RULE_FILES = {
  inProject: { 'CLAUDE.md': SHARED, 'CLAUDE.local.md': 'for you, in this project' },
  own: 'CLAUDE.md',
};
const SKILL_FOLDERS = { inProject: { '.claude/skills': SHARED }, own: 'skills' };
const SKILL_NAME = /^(?=.{1,64}$)[a-z\d]+(?:-[a-z\d]+)*$/;

export const promotionTasks = {
  previewPromotion: task(ruleChoice, previewPromotion),

  promote: task(ruleChoice.extend(approval), async (host, { approved, unsaved, ...choice }) => {
    const plan = await previewPromotion(host, choice);
    if (plan.text === '') throw new UserError('Say what was learned first.');
    requireApproved(plan.line, approved);
    requireSaved(plan.target, unsaved);
    if (isAbsolute(plan.capture.path)) requireSaved(plan.capture.path, unsaved);
    // The line is written first. After a crash it is found in the file, and is not added again.
    const file = readOutside(plan.target);
    if (!holds(file.text, plan)) writeOutside(file, addPromotion(file.text, plan.line));
    await writeWithWorkspace(host, unsaved, (context) => markPromoted(context, plan));
    return { file: plan.target };
  }),

  previewSkill: task(skillChoice, previewSkill),

  saveSkill: task(skillChoice.extend(approval), async (host, { approved, unsaved, ...choice }) => {
    const { capture, name, file, text, obstacle } = await previewSkill(host, choice);
    if (obstacle) throw new UserError(obstacle);
    requireApproved(text, approved);
    for (const each of [file, capture.path]) requireSaved(each, unsaved);
    writeOutside({ file, text: '' }, text);
    await writeWithWorkspace(host, unsaved, (context) =>
      patchCapture(context, capture.path, { skill: name }),
    );
    return { file };
  }),
};

async function previewPromotion(host: Host, { id, text, target }: z.output<typeof ruleChoice>) {
  const plan = readWithWorkspace(host, (context) => planPromotion(context, id, text));
  return { ...plan, ...(await targetsFor(host, plan.capture, RULE_FILES, target)) };
}

async function previewSkill(host: Host, choice: z.output<typeof skillChoice>) {
  const { capture, draft } = readWithWorkspace(host, (context) => {
    const capture = requireCapture(context, choice.id);
    return { capture, draft: draftSkill(context, capture) };
  });
  const { name = draft.name, description = draft.description, steps = draft.steps } = choice;
  const { targets, target } = await targetsFor(host, capture, SKILL_FOLDERS, choice.target);
  const file = join(target, name, 'SKILL.md');
  const obstacle = obstacleTo({ name, description, steps }, dirname(file));
  const text = removeSecrets(writeSkill({ ...draft, name, description, steps }));
  return { capture, name, description, steps, targets, target, file, text, obstacle };
}

function obstacleTo(skill: Omit<Skill, 'title' | 'symptom'>, folder: string): string | undefined {
  if (!SKILL_NAME.test(skill.name))
    return 'A name has lower-case letters, digits and hyphens, 64 at most.';
  if (stampAt(folder) !== undefined)
    return `There is a skill named "${skill.name}" already. Choose another name.`;
  if (skill.description === '') return 'Describe when the skill should be used.';
  return skill.steps.trim() === '' ? 'A skill needs at least one step.' : undefined;
}

/** Whether the file has the rule. Teammates' ids clash, so an id counts only in a shared vault. */
function holds(file: string, { text, learning, capture }: Promotion): boolean {
  const isNamed =
    isAbsolute(capture.path) && capture.id === learning && file.includes(`from ${learning})`);
  return isNamed || file.includes(`]**: ${text} (promoted `);
}

function requireApproved(text: string, approved: string): void {
  if (text !== approved) throw new UserError('It has changed since the preview. Check it again.');
}
