/** The CDNs whose files we stand in for, and whose `integrity` hashes therefore cannot hold. */
export const CDN_URL =
  /^https?:\/\/([\w-]+\.)*(unpkg\.com|jsdelivr\.net|cloudflare\.com|googleapis\.com|bootcdn\.net|bootstrapcdn\.com|jquery\.com|fontawesome\.com|datatables\.net|plot\.ly|d3js\.org|tailwindcss\.com|esm\.(sh|run)|skypack\.dev|jspm\.io)\//;

/** Chrome logs this for a first try, such as its preload, even though the next one loads. */
export const isWaivedHash = (message: string): boolean =>
  CDN_URL.test(
    /^Failed to find a valid digest in the 'integrity' attribute for resource '(.*)/.exec(message)?.[1] ?? '',
  );
