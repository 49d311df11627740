import { join } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { DEFAULT_PERIOD, PERIOD_HELP, readPeriod } from '../../formats/reports/period';
import type { EtudeCommand } from '../command';
import { table } from '../output';

export function registerHistory(program: EtudeCommand): void {
  program
    .command('report')
    .description('write a learning report to the learning folder')
    .argument('[period]', 'days, weeks or months: 7d, 2w, 3m', checkPeriod, DEFAULT_PERIOD)
    .serviceAction(async (call, period: string) => {
      const report = await call('insights.report', { period });
      const { learningFolder } = await call('mirror.health');
      const file = report.file && join(learningFolder, report.file);
      const text = file ? `${report.message}\n${file}` : report.message;
      return { json: { ...report, file }, text };
    });

  program
    .command('search <words...>')
    .description('search cards, lessons, logs, notes and captures')
    .serviceAction(async (call, words: string[]) => {
      const found = await call('history.search', { query: words.join(' ') });
      const rows = found.map(({ kind, title, target }) => [kind, title, target]);
      return { json: found, text: table(['Kind', 'Title', 'Where'], rows, 'Nothing found.') };
    });
}

function checkPeriod(text: string): string {
  if (!readPeriod(text)) throw new InvalidArgumentError(PERIOD_HELP);
  return text;
}
