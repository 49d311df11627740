import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { defaultLimits, environment, runProcess, type RunResult } from '../process';
import { endMark, type ClaimRunner, type Snippet } from '../runner';

const psqlFlags = ['-XqAt', '-P', 'null=NULL', '-v', 'ON_ERROR_STOP=1'];

type Session = ReturnType<typeof openSession>;

/** A line such as `-- session B` sends what follows it through a connection of that name. */
export const postgres: ClaimRunner = {
  claims: (snippets, bench) =>
    snippets.map((snippet) => () => bench.withDatabase((env) => runSessions(snippet, env))),
};

async function runSessions({ parts, limits }: Snippet, env: NodeJS.ProcessEnv): Promise<RunResult> {
  const deadline = Date.now() + (limits.timeLimit ?? defaultLimits.timeLimit);
  const sessions = new Map<string, Session>();
  const result: RunResult = { outcome: 'succeeded', stdout: '', stderr: '' };
  const settle = async (session: Session, mayWait: boolean) => {
    while (result.outcome === 'succeeded' && session.state === 'busy') {
      await sleep(5);
      if (Date.now() > deadline) result.outcome = 'timed-out';
      if (mayWait && (await isBlocked(session.name, env))) break;
    }
    result.stdout += session.takeOutput();
    if (session.state === 'failed') result.outcome = 'failed';
  };
  try {
    for (const step of parts.flatMap((part) => part.split(/^(?=-- session \w+)/im))) {
      const name = /^-- session (\w+)/i.exec(step)?.[1] ?? 'A';
      const session = sessions.get(name) ?? openSession(name, env);
      sessions.set(name, session);
      await settle(session, false);
      if (result.outcome !== 'succeeded') break;
      session.send(step);
      await settle(session, sessions.size > 1);
      if (session.state === 'busy' && sessions.size > 1) result.stdout += `(${name} waits)\n`;
      for (const other of sessions.values()) await settle(other, true);
    }
    for (const session of sessions.values()) await settle(session, false);
    return { ...result, stderr: [...sessions.values()].map(({ errors }) => errors).join('') };
  } finally {
    for (const session of sessions.values()) session.close();
  }
}

function openSession(name: string, env: NodeJS.ProcessEnv) {
  const options = { env: environment({ ...env, PGAPPNAME: name }), cwd: tmpdir() };
  const child = spawn('psql', psqlFlags, options);
  let output = '';
  const session = {
    name,
    state: 'idle' as 'idle' | 'busy' | 'failed',
    errors: '',
    send(sql: string) {
      session.state = 'busy';
      child.stdin.write(`${sql}\n;\n\\echo ${endMark}\n`);
    },
    takeOutput() {
      const taken = output.replace(`${endMark}\n`, '');
      output = '';
      return taken;
    },
    close: () => child.kill(),
  };
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    output += text;
    if (output.endsWith(`${endMark}\n`)) session.state = 'idle';
    else if (output.length > defaultLimits.outputLimit) child.kill();
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => (session.errors += text));
  // psql leaves at the first error, perhaps with input unread.
  child.stdin.on('error', () => undefined);
  child.on('close', () => (session.state = 'failed'));
  return session;
}

async function isBlocked(name: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const query = `SELECT 1 FROM pg_stat_activity WHERE application_name = '${name}' AND pg_blocking_pids(pid) <> '{}'`;
  const command = { program: 'psql', args: [...psqlFlags, '-c', query], cwd: tmpdir(), env };
  return (await runProcess(command, {})).stdout !== '';
}
