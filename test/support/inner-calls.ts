import * as z from 'zod';
import { failedCommand, recordFailure } from '../../src/core/captures/failures';
import { requireItem } from '../../src/core/cards/library';
import { studyCard } from '../../src/core/cards/showing';
import { markRead } from '../../src/core/cards/studying';
import { triggerHistory } from '../../src/core/coach/history';
import { rateLimit } from '../../src/core/coach/limit';
import { readFigures } from '../../src/core/insights/figures';
import { filterSchema } from '../../src/core/insights/range';
import { currentSitting } from '../../src/core/lessons/debrief-scope';
import { listResults } from '../../src/core/practice/results';
import { endSession } from '../../src/core/sessions';
import { command, query } from '../../src/core/use-case';
import { groups } from '../../src/service/api';

/** Rules that the product reaches only through larger use cases. Importing this lets tests call them. */
const innerCalls = {
  captures: { recordFailure: command(failedCommand, recordFailure) },
  cards: {
    study: query(z.any(), (context, { card, scope }) =>
      studyCard(context, requireItem(context, 'card', card), scope),
    ),
    markRead: command(z.any(), (context, { card }) =>
      markRead(context, requireItem(context, 'card', card).id),
    ),
  },
  coach: { limit: query(z.any(), rateLimit), history: query(z.any(), triggerHistory) },
  insights: { figures: query(filterSchema, readFigures) },
  lessons: { sitting: query(z.any(), currentSitting) },
  practice: { results: query(z.any(), listResults) },
  sessions: {
    end: command(z.any(), (context, { topic, id, by = 'app', ...results }) =>
      endSession(context, { topic, id }, { by, ...results }),
    ),
  },
};

for (const [group, calls] of Object.entries(innerCalls)) Object.assign(groups[group], calls);
