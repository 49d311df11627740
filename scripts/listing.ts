const RELATIVE = String.raw`\[([^\]]*)\]\((?!https?:)[^)]*\)`;

/**
 * Markdown for the extension's page when there is no repository to point at. That page loads only
 * https addresses, so pictures are left out and links become their text.
 */
export function withoutRelativeLinks(markdown: string): string {
  return markdown
    .replace(new RegExp(`!${RELATIVE}\n*`, 'g'), '')
    .replace(new RegExp(RELATIVE, 'g'), '$1');
}
