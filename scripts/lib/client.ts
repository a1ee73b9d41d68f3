import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Report } from '../../src/look/reply.js';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
export const BUILT_SERVER = fileURLToPath(new URL('../../dist/index.js', import.meta.url));

export interface Connection {
  client: Client;
  pid: number;
  call(name: string, args: Record<string, unknown>): Promise<CallToolResult>;
}

/** Starts a Node program and talks MCP to it over stdio. */
export async function connect(
  args: string[],
  env: Record<string, string> = {},
  cwd?: string,
  client = new Client({ name: 'vibelens-scripts', version: '1' }),
): Promise<Connection> {
  // Like a host, the SDK passes on only a few variables. These choose the browser.
  const settings = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => /^(VIBELENS|PUPPETEER)_/.test(name)),
  ) as Record<string, string>;
  const transport = new StdioClientTransport({
    command: process.execPath,
    args,
    cwd,
    env: { ...settings, ...env },
    stderr: 'ignore',
  });
  await client.connect(transport);
  return {
    client,
    pid: transport.pid ?? 0,
    call: (name, given) => client.callTool({ name, arguments: given }) as Promise<CallToolResult>,
  };
}

export const textOf = ({ content }: CallToolResult): string =>
  content.map((block) => (block.type === 'text' ? block.text : '')).join('');

/** One look through the server. Throws the text of an error result. */
export async function look(
  connection: Connection,
  args: Record<string, unknown>,
): Promise<{ report: Report; images: string[] }> {
  const result = await connection.call(
    args.steps || args.mocks ? 'interact_localhost_ui' : 'inspect_localhost_ui',
    args,
  );
  if (result.isError) throw new Error(textOf(result));
  return {
    report: JSON.parse(textOf(result)) as Report,
    images: result.content.flatMap((block) => (block.type === 'image' ? block.data : [])),
  };
}
