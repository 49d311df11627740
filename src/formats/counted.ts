/** `1 session`, `1,200 sessions`. For nouns whose plural adds an s. */
export function counted(count: number, noun: string): string {
  // The first use of a locale costs more than the rest of a redraw.
  const number = count < 1000 ? count : count.toLocaleString('en-US');
  return `${number} ${noun}${count === 1 ? '' : 's'}`;
}
