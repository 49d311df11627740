// Not `Intl.DateTimeFormat`, which is slow to make and to call for each day of the calendar.
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

export const DAY = 24 * 60 * 60_000;

export function dayText(day: string): string {
  const date = new Date(day).getUTCDate();
  return Number.isNaN(date) ? day : `${monthText(day)} ${date}`;
}

export function dateText(day: string): string {
  return day && `${dayText(day)}, ${day.slice(0, 4)}`;
}

export function monthText(day: string): string {
  return MONTHS[new Date(day).getUTCMonth()] ?? '';
}

export function rangeText({ fromDay, toDay }: { fromDay: string; toDay: string }): string {
  if (fromDay === toDay) return dateText(toDay);
  const isSameYear = fromDay.slice(0, 4) === toDay.slice(0, 4);
  return `${isSameYear ? dayText(fromDay) : dateText(fromDay)} to ${dateText(toDay)}`;
}

/** Labels for an axis of days, weeks or months. */
export function stepLabels(steps: { fromDay: string; toDay: string }[]): string[] {
  const isMonthly = steps.some(
    (step) => Date.parse(step.toDay) - Date.parse(step.fromDay) > 7 * DAY,
  );
  return steps.map(({ fromDay }) =>
    isMonthly ? `${monthText(fromDay)} ’${fromDay.slice(2, 4)}` : dayText(fromDay),
  );
}

export function percentText(share: number): string {
  return `${Math.round(share * 100)}%`;
}
