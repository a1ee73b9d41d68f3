import { goOnWithout } from './swallow.js';

export interface FormField {
  name: string;
  fileName?: string;
  content: Buffer;
}

export async function fieldsIn(body: Buffer | string, type: string): Promise<FormField[] | undefined> {
  const response = new Response(typeof body === 'string' ? body : new Uint8Array(body), {
    headers: { 'content-type': type },
  });
  const form = await response.formData().catch(goOnWithout('form fields'));
  if (!form) return undefined;
  return Promise.all(
    [...form].map(async ([name, value]) =>
      typeof value === 'string'
        ? { name, content: Buffer.from(value) }
        : { name, fileName: value.name, content: Buffer.from(await value.arrayBuffer()) },
    ),
  );
}

/** The boundary is new each time. The first line has it, which a recorded content type may not. */
export async function multipartFields(text: string): Promise<FormField[] | undefined> {
  const [first = ''] = text.split('\r\n', 1);
  return first.startsWith('--') ? fieldsIn(text, `multipart/form-data; boundary="${first.slice(2)}"`) : undefined;
}
