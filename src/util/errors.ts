export type ErrorCode =
  | 'INVALID_URL'
  | 'CONNECTION_REFUSED'
  | 'DNS_FAILURE'
  | 'UNSAFE_PORT'
  | 'TIMEOUT'
  | 'BROWSER_NOT_INSTALLED'
  | 'BROWSER_LAUNCH_FAILED'
  | 'UNKNOWN'
  | 'INVALID_ARGUMENT'
  | 'BLOCKED_REDIRECT'
  | 'NOT_A_PAGE'
  | 'PAGE_CRASHED'
  | 'TARGET_NOT_FOUND'
  | 'BUSY';

export class LensError extends Error {
  override readonly name = 'VibeLensError';

  constructor(
    readonly code: ErrorCode,
    problem: string,
    readonly nextStep: string,
    /** Text that came from the page, which must stay out of the prose. */
    readonly data?: Record<string, string | string[]>,
  ) {
    super(problem);
  }
}

/** The document that was being read is gone, or its scripts were stopped. */
export class Interrupted extends Error {}

/** Reads by shape, since an error from another realm fails `instanceof`. */
export function messageOf(error: unknown): string {
  return typeof error === 'object' && error && 'message' in error ? String(error.message) : String(error);
}

export function asLensError(error: unknown): LensError {
  if (error instanceof LensError) return error;
  return new LensError(
    'UNKNOWN',
    `The look failed: ${messageOf(error).split('\n')[0]?.slice(0, 300)}`,
    'Try again. If it fails the same way, run `vibelens doctor`.',
  );
}

export const pageDataOf = ({ data }: LensError): string[] => (data ? [`Page data: ${JSON.stringify(data)}`] : []);

export const describeError = (error: LensError): string =>
  [`[${error.code}]`, `Problem: ${error.message}`, `Next step: ${error.nextStep}`, ...pageDataOf(error)].join('\n');
