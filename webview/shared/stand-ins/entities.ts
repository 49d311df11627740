// Takes the place of markdown-it's 77 KB table of entities, which the browser already has.

/** The text is one entity, such as `&copy;`. An unknown one stays as it is. */
export function decodeHTML(entity: string): string {
  return new DOMParser().parseFromString(`<p>${entity}`, 'text/html').body.textContent ?? entity;
}

/** A browser also reads `&copyright;` as `©right;`. No entity has more than two characters. */
export function decodeHTMLStrict(entity: string): string {
  const decoded = decodeHTML(entity);
  return [...decoded].length > 2 ? entity : decoded;
}
