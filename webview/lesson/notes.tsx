import { useEffect, useRef, useState } from 'preact/hooks';
import type { MilestoneView } from '../../src/core/lessons/views';
import { TextArea } from '../shared/controls';
import { useDraft } from '../shared/hooks';
import { call, readDraft } from '../shared/host';
import { Failure } from '../shared/parts';

/** What the user typed, and the saved text that they began from. */
interface Typed {
  base: string;
  text: string;
}

const PAUSE_MILLISECONDS = 700;

/** Saves as the user types. Until the store has the text, it is also kept as a draft. */
export function Notes({ lesson, milestone }: { lesson: string; milestone: MilestoneView }) {
  const { title, note: saved } = milestone;
  const key = `note:${lesson}:${title}`;
  const [typed, setTyped] = useDraft<Typed | undefined>(key, undefined);
  const [error, setError] = useState<string>();
  const saving = useRef(Promise.resolve());
  const isSaved = typed === undefined || typed.text === typed.base;

  function save(): void {
    saving.current = saving.current.then(saveOnce).then(
      () => setError(undefined),
      (failure: Error) => setError(failure.message),
    );
  }

  async function saveOnce(): Promise<void> {
    const sent = readDraft<Typed>(key);
    if (!sent || sent.text === sent.base) return;
    const stored = await call('lessons.saveNote', { lesson, milestone: title, ...sent });
    const { text } = readDraft<Typed>(key) ?? sent;
    setTyped(text === sent.text ? { base: stored, text: stored } : { base: sent.text, text });
  }

  useEffect(() => {
    const timer = setTimeout(save, PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [typed?.text]);
  useEffect(() => save, []);
  // The draft goes only when the page has the saved text, or the old one would flash back.
  useEffect(() => {
    const now = readDraft<Typed>(key);
    if (now && now.text === now.base) setTyped(undefined);
  }, [saved]);

  return (
    <div class="stack tight">
      <TextArea
        label="Notes"
        placeholder="In your own words. Saved as you type."
        value={typed?.text ?? saved}
        onInput={(text) => setTyped({ base: readDraft<Typed>(key)?.base ?? saved, text })}
        onBlur={save}
      />
      <Failure error={isSaved ? undefined : error} />
    </div>
  );
}
