import { expect, test } from 'vitest';
import { withoutRelativeLinks } from '../../../scripts/listing';

test("the extension's page keeps only the pictures and links that can load", () => {
  const remote = '![b](https://example.com/b.png) [site](https://example.com)\n';
  const readme = `See [the guide](docs/guide.md#start).\n\n![a](docs/images/a.png)\n\n${remote}`;
  expect(withoutRelativeLinks(readme)).toBe(`See the guide.\n\n${remote}`);
});
