/** Whether a request failed because the allowlist kept it from going out. */
export const isBlocked = ({ failure }: { failure: string }): boolean => failure.startsWith('blocked');
