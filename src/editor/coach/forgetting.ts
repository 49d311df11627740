import * as vscode from 'vscode';
import type { ProjectFields } from '../../core/projects/identity';
import { answered, inform, withoutIcons, withoutLinks } from '../shell/messages';
import { askChoice } from '../shell/prompts';
import type { Shell } from '../shell/shell';

const MOST_TITLES = 5;
const WITH_OLDER = 'Forget With Older Records';

/** Forgetting leaves no copy to undo it from, so the user confirms first. */
export async function forgetProject(shell: Shell): Promise<void> {
  const projects = await showingProgress('Looking for projects', shell.call('coach.projects'));
  if (projects.length === 0) return void inform('Etude holds nothing of any project.');
  const picked = await askChoice('Forget Project', projects.map(choiceOf));
  const project = { ...picked, project: picked.project ?? '' };
  const hasOlder =
    project.projectId !== undefined &&
    projects.some((other) => other.project === project.project && !other.projectId);

  const older = `Older records say only “${project.project}”, and may be another project’s. They stay unless you choose ${WITH_OLDER}.`;
  const answer = await confirm(shell, project, hasOlder ? older : undefined);
  const choice = { ...project, withOlder: answer === WITH_OLDER };
  // The older records were not in the list that the user has just agreed to.
  if (choice.withOlder) await confirm(shell, choice);

  const forgotten = shell.call('coach.forget', choice);
  const { waiting } = await showingProgress('Forgetting the project', forgotten);
  const except = `, except in files that cannot be written now: ${waiting.join(', ')}`;
  void inform(`${project.project} is forgotten${waiting.length > 0 ? except : ''}.`);
}

function choiceOf(value: ProjectFields) {
  const { project = '', projectId, projectRoot } = value;
  return {
    label: withoutIcons(project),
    description: withoutIcons(projectRoot ?? 'older records that have only this name'),
    detail: projectId === projectRoot ? undefined : withoutIcons(projectId ?? ''),
    value,
  };
}

async function confirm(shell: Shell, project: ProjectFields & { project: string }, older?: string) {
  const preview = await shell.call('coach.forgetPreview', project);
  const detail = [
    project.projectRoot ?? 'Every project of this name that an older version recorded.',
    'This erases from the store, the learning folder, the trash and the automatic backups:',
    `Snippets, with their file, branch and commit: ${preview.snippets}`,
    listed('Captures', preview.captures),
    listed('Your own cards made from it', preview.cards),
    listed('Files that lose their lines about it', preview.edited),
    listed('Your own writing that mentions it, and stays', preview.mentioning),
    older,
    'Your confidence, study time and other reviews stay. It cannot be undone.',
  ];
  const options = { modal: true, detail: withoutLinks(detail.filter(Boolean).join('\n\n')) };
  const buttons = older ? ['Forget', WITH_OLDER] : ['Forget'];
  const question = withoutLinks(`Forget ${project.project}?`);
  return answered(vscode.window.showWarningMessage(question, options, ...buttons));
}

function listed(what: string, titles: string[]): string {
  if (titles.length === 0) return '';
  const shown = titles.slice(0, MOST_TITLES).map((title) => `• ${title}`);
  const more = titles.length > MOST_TITLES ? [`and ${titles.length - MOST_TITLES} more`] : [];
  return [`${what}: ${titles.length}`, ...shown, ...more].join('\n');
}

function showingProgress<Result>(title: string, work: Promise<Result>): Thenable<Result> {
  const location = vscode.ProgressLocation.Notification;
  return vscode.window.withProgress({ location, title }, () => work);
}
