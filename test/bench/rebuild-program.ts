import { openAt, type Places } from './open';

/** Rebuilds a store in a process that does nothing else, so that its peak memory means something. */
async function main(places: Places): Promise<void> {
  const [start, idle] = [performance.now(), process.memoryUsage.rss()];
  const service = await openAt(places);
  const milliseconds = performance.now() - start;
  const megabytes = (process.resourceUsage().maxRSS * 1024 - idle) / 2 ** 20;
  const { problems } = await service.call('mirror.health');
  if (problems.length > 0) throw new Error(`Unreadable: ${JSON.stringify(problems[0])}`);
  await service.call('sessions.closeAll');
  // The day's backup is a measure of its own, and must not fall into another.
  await service.call('backups.daily');
  console.log(JSON.stringify({ milliseconds, megabytes }));
  service.close();
}

void main(JSON.parse(process.argv[2]));
