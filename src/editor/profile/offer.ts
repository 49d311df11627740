import type { Shell } from '../shell/shell';

const LAST = 100;

/** The editor shows Today's welcome, with its Set Up Profile button, only while Today has no row. */
export function offerProfile(shell: Pick<Shell, 'offers' | 'call'>): void {
  shell.offers.add(LAST, async (above) => {
    if (above.length === 0 || (await shell.call('profile.get'))) return [];
    return [
      {
        id: 'profile',
        label: 'Set up your profile',
        description: 'Lessons need one',
        icon: 'account',
        command: ['etude.setUpProfile'],
      },
    ];
  });
}
