import type { z } from 'zod';
import { UserError } from '../../calls/errors';
import type { askSchema } from '../../core/tutor/asks';
import { decodeText } from '../../formats/files/encoding';
import { secretsIn, valueRemover } from '../../formats/secrets';
import { changeSubject } from '../../tutor/change-card';
import { explanationSubject } from '../../tutor/explanation';
import { followUpSubject, type OwnCode } from '../../tutor/follow-up';
import type { Subject } from '../../tutor/material';
import { subjectOf, workRoom } from '../../tutor/prepare';
import { sizeOf } from '../../tutor/room';
import type { Host } from '../host';
import { readBlobs } from '../study/blobs';
import { questionOf, requireStudy, studySources } from '../study/open-studies';
import { isNeverSent, showChange } from './change';

/** Finds what an ask is about, in the user's code or in the store. `room` is for the whole request. */
export async function readSubject(
  host: Host,
  ask: z.output<typeof askSchema>,
  { room, signal }: { room: number; signal: AbortSignal },
): Promise<Subject> {
  const left = workRoom(ask, room);
  if (ask.kind === 'card' && ask.folder) {
    const { folder } = ask;
    return changeSubject(await showChange(host, { folder }, left, signal), folder, room);
  }
  if (ask.kind === 'change') {
    const source = sourceOf(host, ask.study);
    return changeSubject(await showChange(host, source, left, signal), source.folder, room);
  }
  if (ask.kind === 'explanation') {
    const source = sourceOf(host, ask.study);
    const change = await showChange(host, source, left - sizeOf(ask.text), signal);
    // The user may repeat a value that only the code shows to be a secret.
    const secrets = source.change.code.flatMap(({ text }) => secretsIn(text));
    return explanationSubject(change, ask.text, valueRemover(secrets)(ask.text));
  }
  if (ask.kind === 'followUp') {
    const own = 'study' in ask.about ? await readOwnCode(host, ask.about) : undefined;
    return host.read((context) => followUpSubject(context, ask, { own, room: left }));
  }
  return host.read((context) => subjectOf(context, ask));
}

function sourceOf(host: Host, study: string) {
  const source = studySources.get(requireStudy(host, study));
  if (!source) throw new UserError('This study is not of a change.');
  return source;
}

/** The whole file is read, since what marks a value as a secret may be outside what is shown. */
async function readOwnCode(host: Host, ids: { study: string; question: string }): Promise<OwnCode> {
  const study = requireStudy(host, ids.study);
  const question = questionOf(study, ids.question);
  const { file, commit } = question;
  if (isNeverSent(file)) throw new UserError(`Etude never sends ${file}.`);
  const result = study.results[question.id];
  const picks = typeof result === 'object' ? result.picks : [];
  const studied = studySources.get(study)?.change.code.find((each) => each.file === file);
  if (studied && !commit) return { question, picks, text: studied.text };
  const name = `${commit ?? 'HEAD'}:${file}`;
  const content = (await readBlobs(study.record.folder, [name])).get(name);
  const text = typeof content === 'object' ? decodeText(content).value : undefined;
  return { question, picks, text: text ?? '' };
}
