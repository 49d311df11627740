import type { Opening, PageState } from '../../protocol';
import type { Call, UntypedCall } from '../../service/api';
import type { PageDefinition } from './page-definition';

/** About what the editor takes to make a tab's frame, and a page to ask for itself. */
const LONGEST_WAIT_MILLISECONDS = 200;

/** The answers that come in time. The page asks again for one that is late or fails. */
export async function openingAnswers(
  call: Call,
  page: Pick<PageDefinition, 'opening'>,
  state: PageState,
): Promise<Opening['answers']> {
  const answers: Opening['answers'] = [];
  const asked = (page.opening?.(state) ?? []).map(async ({ name, input }) => {
    answers.push({ name, input, value: await (call as UntypedCall)(name, input) });
  });
  await new Promise((resolve) => {
    const timer = setTimeout(resolve, LONGEST_WAIT_MILLISECONDS);
    void Promise.allSettled(asked)
      .then(resolve)
      .finally(() => clearTimeout(timer));
  });
  return [...answers];
}
