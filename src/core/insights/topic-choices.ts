import { stored } from '../figures';
import { listFacets } from '../history/entries';
import { listResults } from '../practice/results';
import { readPool } from '../review/pool';
import { listTries } from './own-code';
import { confidenceChanges } from './confidence';
import { readStudy } from './study';
import { readTopics } from './topics';

/** The topics of which any part of the page has something to show. */
export const listTopicChoices = stored('topic choices', (context) => {
  const topics = readTopics(context);
  const records: { topic: string }[][] = [
    readStudy(context, topics).blocks,
    listResults(context),
    readPool(context).filter(({ memory }) => memory),
    confidenceChanges(context, topics),
    listTries(context, topics),
  ];
  const names = [...records.flat().map(({ topic }) => topic), ...listFacets(context).topic];
  return [...new Set(names.map(topics.folder))]
    .map((topic) => ({ topic, name: topics.nameOf(topic) }))
    .sort((a, b) => a.name.localeCompare(b.name));
});
