import type { Offers } from '../shell/today';

const LAST = 100;

/**
 * The editor shows Today's welcome, with its Set Up Profile button, only while Today has no row.
 * Returns a function to call with the profile's state.
 */
export function offerProfile(offers: Offers): (state: 'present' | 'absent') => void {
  let known = 'present';
  offers.add(LAST, (above) => {
    if (above.length === 0 || known === 'present') return [];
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
  return (state) => {
    if (state === known) return;
    known = state;
    offers.refresh();
  };
}
