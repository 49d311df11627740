import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { codeOf, messageOf, UserError } from '../../calls/errors';
import type { Call } from '../../service/api';
import type { Connect } from './connection';

export type Server = McpServer['server'];

interface Request {
  call: Call;
  server: Server;
  signal: AbortSignal;
}

interface Operation {
  description: string;
  input: z.ZodObject;
  run(input: unknown, request: Request): Promise<unknown>;
}

interface Listing {
  title: string;
  effect: keyof typeof ANNOTATIONS;
  description: string;
}

export type Tool = Listing & Operation;

type Run<Shape extends z.ZodRawShape> = (
  input: z.output<z.ZodObject<Shape>>,
  request: Request,
) => Promise<unknown>;

const ANNOTATIONS = {
  reads: { readOnlyHint: true },
  adds: { readOnlyHint: false, destructiveHint: false },
  edits: { readOnlyHint: false, destructiveHint: true },
} satisfies Record<string, ToolAnnotations>;

/** What a model can do about a failure, by its code. */
const ADVICE: Record<string, string> = {
  'lesson-active': 'Ask the user which, and call lesson with the action "close".',
  'no-session': 'Call read with the action "sessions" to see them.',
  'no-entry': 'Call read with the action "notebook" for the exact text.',
};

/** An unknown field is refused, since a misspelt one would otherwise be dropped in silence. */
export function operation<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: Run<Shape>,
): Operation {
  return { description, input: z.strictObject(shape), run };
}

export function tool<Shape extends z.ZodRawShape>(
  definition: Listing & { input: Shape; run: Run<Shape> },
): Tool {
  return { ...definition, input: z.strictObject(definition.input) };
}

/**
 * Several operations as one tool, chosen by `action`. Models' APIs refuse a union at the top of a
 * schema, so the schema offers every field, and the chosen action then checks its own.
 */
export function grouped(definition: Listing & { actions: Record<string, Operation> }): Tool {
  const { actions, ...listing } = definition;
  const entries = Object.entries(actions);
  const fields = entries.flatMap(([, { input }]) => Object.entries(input.partial().shape));
  const lines = entries.map(
    ([name, action]) => `- ${signatureOf(name, action)}: ${action.description}`,
  );
  return {
    ...listing,
    description: [listing.description, ...lines].join('\n'),
    input: z.strictObject({ action: z.enum(Object.keys(actions)), ...Object.fromEntries(fields) }),
    run(input, request) {
      const { action: name, ...given } = input as { action: string };
      const action = actions[name] as Operation;
      const parsed = action.input.safeParse(given);
      if (parsed.success) return action.run(parsed.data, request);
      const usage = `Nothing was changed. Use ${signatureOf(name, action)}.`;
      throw new UserError(`${z.prettifyError(parsed.error)}\n${usage}`);
    },
  };
}

export function registerTool(server: McpServer, connect: Connect, name: string, tool: Tool): void {
  const { title, description, input: inputSchema, effect } = tool;
  const annotations = { ...ANNOTATIONS[effect], openWorldHint: false };
  const definition = { title, description, inputSchema, annotations };
  server.registerTool(name, definition, async (input, { signal }) => {
    try {
      const call = await connect();
      const result = await tool.run(input, { call, server: server.server, signal });
      return { content: [{ type: 'text', text: JSON.stringify(result ?? { done: true }) }] };
    } catch (error) {
      if (!(error instanceof UserError)) console.error(error);
      const text = `${messageOf(error)} ${ADVICE[codeOf(error) ?? ''] ?? ''}`.trim();
      return { isError: true, content: [{ type: 'text', text }] };
    }
  });
}

function signatureOf(name: string, { input }: Operation): string {
  const fields = Object.entries<z.ZodType>(input.shape).map(([field, schema]) =>
    schema.safeParse(undefined).success ? `${field}?` : field,
  );
  return `${name}(${fields.join(', ')})`;
}
