// Marks a picture as ours, in a comment at its end. The comment holds a hash of the rest, so a picture that someone has
// since edited is theirs, even if their editor kept the comment.
import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';

type Format = 'png' | 'jpeg';

function bigEndian(value: number, bytes: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntBE(value, 0, bytes);
  return buffer;
}

/** How a format writes a comment, and the length of the marker that ends a file. */
const FORMATS: Record<Format, { end: number; comment(text: string): Buffer }> = {
  png: {
    end: 12,
    comment(text) {
      const chunk = Buffer.from(`tEXtSoftware\0${text}`);
      return Buffer.concat([bigEndian(chunk.length - 4, 4), chunk, bigEndian(crc32(chunk), 4)]);
    },
  },
  jpeg: {
    end: 2,
    comment: (text) => Buffer.concat([bigEndian(0xfffe, 2), bigEndian(text.length + 2, 2), Buffer.from(text)]),
  },
};

const commentOn = (body: Buffer, format: Format) =>
  FORMATS[format].comment(`VibeLens ${createHash('sha256').update(body).digest('hex')}`);

export function signed(picture: Buffer, format: Format): Buffer {
  const body = picture.subarray(0, -FORMATS[format].end);
  return Buffer.concat([body, commentOn(body, format), picture.subarray(body.length)]);
}

export function isSigned(file: Buffer, format: Format): boolean {
  const { end } = FORMATS[format];
  const body = file.subarray(0, -end - commentOn(Buffer.alloc(0), format).length);
  return file.subarray(body.length, -end).equals(commentOn(body, format));
}
