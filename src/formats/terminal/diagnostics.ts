export interface Diagnostic {
  source: string;
  code: string;
}

/** Tools that report another's rules, under the name that cards use. */
const SAME_TOOL: Record<string, string> = {
  oxc: 'eslint',
  oxlint: 'eslint',
  pylance: 'pyright',
  basedpyright: 'pyright',
  flake8: 'ruff',
  'go-staticcheck': 'staticcheck',
  'rust-analyzer': 'rustc',
  'ts-plugin': 'ts',
};

/** How each tool prints a rule's code in a terminal. */
const PRINTED: [source: string, pattern: RegExp][] = [
  ['ts', /\berror TS(\d+):/],
  ['eslint', /^\s*\d+:\d+\s+(?:error|warning|Error:|Warning:)\s.*\s\s([\w@/-]+)$/],
  ['eslint', /(?:^\s*[×⚠x!]|error|warning) ([\w-]+\([\w-]+\)):/],
  ['ruff', /(?:^|\.pyi?:\d+:\d+: )([A-Z]{1,5}\d{3,4}) /],
  ['pyright', /\((report[A-Z]\w+)\)$/],
  ['staticcheck', /[( ]((?:SA|ST|S|QF)\d{4})(?:\)$|: )/],
  ['go vet', /\.go:\d+:\d+: (\w+): .*\(govet\)$/],
  ['rustc', /^(?:error|warning)\[(E\d{4})\]/],
  ['rustc', /`#\[(?:warn|deny)\((\w+)\)\]`/],
  ['clippy', /rust-clippy\/[\w.-]+\/index\.html#(\w+)/],
  ['shellcheck', /\b(SC\d{4})\b/],
  ['hadolint', /\b(DL\d{4})\b/],
];

/** One name for a rule, whichever tool reports it and however that spells it. */
export function ruleOf({ source, code }: Diagnostic): string {
  // gopls gives an analyzer's name as the source, and no code of its own.
  if (code === 'default') {
    const goTool = /^[A-Z]+\d{4}$/.test(source) ? 'staticcheck' : 'go vet';
    return ruleOf({ source: goTool, code: source });
  }
  const tool = SAME_TOOL[source.toLowerCase()] ?? source.toLowerCase();
  // TanStack Query's `exhaustive-deps` is not React's rule of that name.
  if (code.startsWith('@tanstack/')) return `${tool} ${code}`;
  // ESLint writes `react/jsx-key`, oxlint `react(jsx-key)`, and Clippy `clippy::unwrap_used`.
  const bare = code.replace(/^.*(?:\/|\(|::)|\)$/g, '');
  return `${tool} ${tool === 'shellcheck' ? bare.replace(/^SC/, '') : bare}`;
}

export function diagnosticsIn(line: string): Diagnostic[] {
  return PRINTED.flatMap(([source, pattern]) => {
    const code = pattern.exec(line.trimEnd())?.[1];
    return code === undefined ? [] : [{ source, code }];
  });
}
