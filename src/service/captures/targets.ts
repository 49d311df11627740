import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { textAt, type ListedCapture } from '../../core/captures/records';
import { isSameProject } from '../../core/projects/identity';
import { isInside } from '../../core/projects/inside';
import { UserError } from '../../calls/errors';
import { readFolder } from '../../formats/captures/capture';
import { describeProject } from '../git';
import type { Host } from '../host';

/**
 * Where a rule or a skill can go, and which of those is chosen. The default is the capture's own
 * project, open or not. If that is not on this machine it is the user's own folder, and never
 * another team's file.
 */
export async function targetsFor(
  host: Host,
  capture: ListedCapture,
  names: { inProject: Record<string, string>; own: string },
  wanted: string | undefined,
) {
  const home = await foldersOf(host, capture);
  const others = host.options.trustedFolders.filter((folder) => !home.includes(folder));
  const labelOf = (folder: string) => {
    const name = basename(folder);
    const isShared = [...home, ...others].filter((each) => basename(each) === name).length > 1;
    return isShared ? `${basename(dirname(folder))}/${name}` : name;
  };
  const targetsIn = (folder: string) =>
    Object.entries(names.inProject).map(([name, detail]) => ({
      value: join(folder, name),
      label: `${labelOf(folder)}/${name}`,
      detail,
    }));
  const own = {
    value: join(homedir(), '.claude', names.own),
    label: `~/.claude/${names.own}`,
    detail: 'for you, in every project',
  };
  const inProjects = [...home, ...others].flatMap(targetsIn);
  const targets =
    capture.project && home.length === 0 ? [own, ...inProjects] : [...inProjects, own];
  const chosen = targets.find(({ value }) => value === (wanted ?? value));
  if (chosen) return { targets, target: chosen.value };
  throw new UserError(
    `${wanted} is neither in a trusted workspace, nor in the capture's project, nor your own.`,
  );
}

/** The open folders of the capture's project, or else the one that it was recorded in. */
async function foldersOf(host: Host, capture: ListedCapture): Promise<string[]> {
  const open = host.options.trustedFolders;
  if (isAbsolute(capture.path)) return open.filter((folder) => isInside(folder, capture.path));
  const failedIn = readFolder(host.read((context) => textAt(context, capture.path)));
  const recorded = await Promise.all(
    [failedIn, capture.projectRoot]
      .flatMap((folder) => (folder && isAbsolute(folder) && existsSync(folder) ? folder : []))
      .map(describeProject),
  );
  // The folder may hold another repository by now. An older capture has only a name to check by.
  const origin = recorded.find((found) =>
    capture.projectId ? isSameProject(found, capture) : basename(found.folder) === capture.project,
  );
  const wanted = origin ?? capture;
  if (!wanted.projectId) return open.filter((folder) => basename(folder) === capture.project);
  const isOwn = await Promise.all(
    open.map(async (folder) => isSameProject(await describeProject(folder), wanted)),
  );
  const own = open.filter((_folder, index) => isOwn[index]);
  return own.length > 0 || !origin ? own : [origin.folder];
}
