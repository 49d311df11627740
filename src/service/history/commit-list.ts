import { isDisabledAt } from '../../core/projects';
import { isSameProject } from '../../core/projects/identity';
import { UserError } from '../../calls/errors';
import { describeCheckout, findCheckout, git, type Project } from '../git';
import type { Host } from '../host';

export interface ListedCommit {
  id: string;
  parent: string | undefined;
  /** When it was written, which a rebase leaves alone. */
  instant: number;
  author: Author;
}

interface Author {
  name: string;
  email: string;
}

/** The workspace's repositories that Etude may read, each project once. */
export async function openProjects(host: Host): Promise<Project[]> {
  const projects: Project[] = [];
  for (const folder of host.options.trustedFolders) {
    if (host.read((context) => isDisabledAt(context, folder))) continue;
    const checkout = await findCheckout(folder);
    const project = checkout && (await describeCheckout(checkout));
    if (project && !projects.some((each) => isSameProject(each, project))) projects.push(project);
  }
  return projects;
}

/** Who git takes the user for here. What is not set is empty. */
export async function userOf({ folder }: Project): Promise<Author> {
  const read = async (key: string) => (await git(folder, ['config', key]))?.trim() ?? '';
  return { name: await read('user.name'), email: await read('user.email') };
}

/** The name counts too, since a merge on a hosting site puts another address on a commit. */
export function isBy(user: Author, { author }: ListedCommit): boolean {
  const isSame = (own: string, other: string) =>
    own !== '' && own.toLowerCase() === other.toLowerCase();
  return isSame(user.email, author.email) || isSame(user.name, author.name);
}

/** Arguments for `listCommits` with which git itself leaves out most commits by other people. */
export function authorFilter({ name, email }: Author): string[] {
  const authors = [name && `--author=${name} <`, email && `--author=<${email}>`];
  return ['--fixed-strings', '--regexp-ignore-case', ...authors.filter(Boolean)];
}

/** The commits of the current branch, without merges, newest first. */
export async function listCommits(project: Project, filter: string[]): Promise<ListedCommit[]> {
  if (project.commit === undefined) return [];
  const values = ['--no-merges', '--format=%H%x00%P%x00%at%x00%an%x00%ae', ...filter];
  const listing = await git(project.folder, ['rev-list', ...values, project.commit, '--']);
  if (listing === undefined) {
    throw new UserError(`Git could not list the commits of ${project.project}.`);
  }
  return [...listing.matchAll(/^(\w+)\0(\w+)?\0(\d+)\0(.*)\0(.*)$/gm)].map(
    ([, id = '', parent, seconds, name = '', email = '']) => ({
      id,
      parent,
      instant: Number(seconds) * 1000,
      author: { name, email },
    }),
  );
}
